//! The languages of statements: their codes, and the English names that Polygon and CMS use.

const NAMES: &str = "af:afrikaans ar:arabic az:azerbaijani be:belarusian bg:bulgarian bn:bengali \
    bs:bosnian ca:catalan cs:czech da:danish de:german el:greek en:english es:spanish et:estonian \
    fa:persian fi:finnish fil:filipino fr:french ga:irish he:hebrew hi:hindi hr:croatian \
    hu:hungarian hy:armenian id:indonesian is:icelandic it:italian ja:japanese ka:georgian \
    kk:kazakh ko:korean ky:kyrgyz lb:luxembourgish lt:lithuanian lv:latvian mk:macedonian \
    mn:mongolian ms:malay nl:dutch no:norwegian pl:polish pt:portuguese ro:romanian ru:russian \
    si:sinhala sk:slovak sl:slovene sl:slovenian sr:serbian sv:swedish ta:tamil tg:tajik th:thai \
    tk:turkmen tr:turkish uk:ukrainian ur:urdu uz:uzbek vi:vietnamese zh:chinese";

fn pairs() -> impl Iterator<Item = (&'static str, &'static str)> {
    NAMES.split(' ').filter_map(|pair| pair.split_once(':'))
}

pub fn spoken_language(code: &str) -> Option<&'static str> {
    let base = code.split(['-', '_']).next()?;
    pairs().find_map(|(code, name)| code.eq_ignore_ascii_case(base).then_some(name))
}

pub fn code_of_spoken_language(name: &str) -> Option<&'static str> {
    pairs().find_map(|(code, own)| own.eq_ignore_ascii_case(name).then_some(code))
}
