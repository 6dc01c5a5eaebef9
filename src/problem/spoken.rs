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

/// ISO 639-1, then the longer codes of languages that have none there.
const CODES: &str = "aa ab af ak am an ar as av ay az ba be bg bi bm bn bo br bs ca ce ch co cr cs \
    cu cv cy da de dv dz ee el en eo es et eu fa ff fi fj fo fr fy ga gd gl gn gu gv ha he hi ho hr \
    ht hu hy hz ia id ie ig ii ik io is it iu ja jv ka kg ki kj kk kl km kn ko kr ks ku kv kw ky la \
    lb lg li ln lo lt lu lv mg mh mi mk ml mn mr ms mt my na nb nd ne ng nl nn no nr nv ny oc oj om \
    or os pa pi pl ps pt qu rm rn ro ru rw sa sc sd se sg si sk sl sm sn so sq sr ss st su sv sw ta \
    te tg th ti tk tl tn to tr ts tt tw ty ug uk ur uz ve vi vo wa wo xh yi yo za zh zu \
    ast ceb ckb cnr crh fil gsw haw hsb kaa nds sah und yue";

const SCRIPTS: [&str; 5] = ["arab", "cyrl", "hans", "hant", "latn"];

/// Whether this names a language, perhaps with a script and a region. A draft's `old` does not.
pub fn is_language_code(code: &str) -> bool {
    let code = code.to_ascii_lowercase();
    let mut parts = code.split(['-', '_']);
    let is_region = |part: &str| {
        part == "419" || (part.len() == 2 && part.bytes().all(|it| it.is_ascii_lowercase()))
    };
    let language = parts.next().unwrap_or_default();
    CODES.split(' ').any(|known| known == language)
        && parts.all(|part| is_region(part) || SCRIPTS.contains(&part))
}

/// Whether two codes differ at most in letter case, and in `-` for `_`.
pub fn is_same_language(one: &str, other: &str) -> bool {
    one.replace('_', "-")
        .eq_ignore_ascii_case(&other.replace('_', "-"))
}
