//! The parts of a file in which `%` and `\` mean nothing: code, addresses and comment environments.

use super::Expander;

impl Expander<'_> {
    /// Carries out `command` if it takes its text as it stands.
    pub(super) fn verbatim(&mut self, command: &str) -> bool {
        match &command[1..] {
            "verb" | "lstinline" | "mintinline" | "Verb" => {
                self.eat('*');
                if command != r"\verb" {
                    self.option();
                }
                if command == r"\mintinline" {
                    self.argument();
                }
                let opener = self.rest().chars().next().unwrap_or('|');
                self.eat(opener);
                let code = self.raw_until(&opener.to_string().replace('{', "}"));
                self.store("code", code);
            }
            "url" | "href" => {
                self.skip_spaces();
                self.eat('{');
                let address = self.raw_until("}");
                let address = self.plain(&address, 0).replace(['\\', '{'], "");
                self.emit(&format!("{command}{{{address}}}"));
            }
            "lstinputlisting" | "verbatiminput" | "VerbatimInput" | "inputminted" => {
                let options = self.option().unwrap_or_default();
                if command == r"\inputminted" {
                    self.argument();
                }
                let name = self.plain_argument();
                if let Some((_, code)) = self.read_file(&name) {
                    self.store_lines(&code, &options);
                }
            }
            "exmp" => {
                self.emit(command);
                for _ in 0..2 {
                    self.skip_spaces();
                    self.eat('{');
                    let typed = self.raw_until("}");
                    self.emit("{");
                    self.store_lines(
                        &typed.replace("%\n", "").replace('~', " ").replace('\\', ""),
                        "",
                    );
                    self.emit("}");
                }
            }
            _ => return false,
        }
        true
    }

    /// Reads the whole of an environment that has just begun, if it is code or a comment.
    pub(super) fn verbatim_environment(&mut self, name: &str) -> bool {
        let bare = name.trim_end_matches('*');
        let is_code = matches!(
            bare,
            "verbatim" | "Verbatim" | "lstlisting" | "minted" | "alltt"
        );
        if !is_code && !self.excluded.contains(name) {
            return false;
        }
        let takes_options = is_code && !matches!(bare, "verbatim" | "alltt");
        let options = if takes_options && self.eat('[') {
            self.until("]")
        } else {
            String::new()
        };
        if bare == "minted" {
            self.argument();
        }
        let text = self.raw_until(&format!(r"\end{{{name}}}"));
        if is_code {
            let text = text
                .split_once('\n')
                .filter(|(first, _)| first.trim().is_empty())
                .map_or(&*text, |it| it.1);
            self.store_lines(text, &options);
        }
        true
    }

    fn raw_until(&mut self, closer: &str) -> String {
        let Some(length) = self.rest().find(closer) else {
            self.fail(format!("this has no `{closer}` to end it"), "add one");
            self.frames.pop();
            return String::new();
        };
        let text = self.take(length);
        self.take(closer.len());
        text
    }

    /// Keeps the lines that the options of a listing select.
    fn store_lines(&mut self, code: &str, options: &str) {
        let (mut first, mut last) = (Some(1_usize), Some(usize::MAX));
        for (key, value) in options
            .split(',')
            .filter_map(|option| option.split_once('='))
        {
            match key.trim() {
                "firstline" => first = value.trim().parse().ok(),
                "lastline" => last = value.trim().parse().ok(),
                "linerange" => first = None,
                _ => {}
            }
        }
        let (Some(first), Some(last)) = (first, last) else {
            let message = "it is unclear which lines of this listing TeX prints";
            return self.fail(message.into(), "give `firstline` and `lastline` as numbers");
        };
        let lines: Vec<&str> = code
            .lines()
            .take(last)
            .skip(first.saturating_sub(1))
            .collect();
        self.store("block", lines.join("\n").trim_end().to_owned());
    }

    fn store(&mut self, kind: &str, code: String) {
        self.added_bytes += code.len();
        if self.added_bytes > super::MAX_ADDED_BYTES {
            self.fail(
                "the listings add more than 4 MiB".into(),
                "attach them instead",
            );
            return self.frames.clear();
        }
        self.emit(&format!(r"\stored{kind}{{{}}}", self.out.code.len()));
        self.out.code.push(code);
    }
}
