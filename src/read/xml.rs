//! An XML document as a tree that remembers its lines. Declared entities are never expanded.

use std::path::Path;
use std::rc::Rc;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::diagnostic::Diagnostic;
use crate::files;

const MAX_DEPTH: usize = 64;
const MAX_ELEMENTS: usize = 1_000_000;
const MAX_ATTRIBUTES: usize = 100;

#[derive(Debug)]
pub struct Element {
    file: Rc<Path>,
    line: usize,
    pub name: String,
    attributes: Vec<(String, String)>,
    text: String,
    pub children: Vec<Element>,
}

impl Element {
    /// The root element of a file, which is decoded as its declaration says.
    pub fn read(file: &Path) -> Result<Element, Diagnostic> {
        let bytes = files::read_limited(file, files::MAX_TEXT_BYTES)?;
        let start = files::decode(&bytes[..bytes.len().min(200)], files::UTF_8).text;
        let stated = match Reader::from_str(&start).read_event() {
            Ok(Event::Decl(declaration)) => (declaration.encoding().and_then(Result::ok))
                .and_then(|label| files::Encoding::for_label(label.as_bytes())),
            _ => None,
        };
        let decoded = files::decode(&bytes, stated.unwrap_or(files::UTF_8));
        match decoded.fault(file) {
            Some(fault) => Err(fault),
            None => Element::parse(file, &files::with_lf(&decoded.text)),
        }
    }

    /// The root element of `text`, which came from `file`.
    pub fn parse(file: &Path, text: &str) -> Result<Element, Diagnostic> {
        let shared: Rc<Path> = file.into();
        let mut reader = Reader::from_str(text);
        reader.config_mut().expand_empty_elements = true;
        let mut open: Vec<Element> = Vec::new();
        let (mut line, mut counted, mut elements) = (1, 0, 0);
        loop {
            let position = (reader.buffer_position() as usize).clamp(counted, text.len());
            line += memchr::memchr_iter(b'\n', &text.as_bytes()[counted..position]).count();
            counted = position;
            let refuse = |message: String| Diagnostic::error(message).in_file(file).on_line(line);
            let invalid = |cause: String| refuse(format!("this is not valid XML: {cause}"));
            let content = match reader
                .read_event()
                .map_err(|error| invalid(error.to_string()))?
            {
                Event::Start(start) => {
                    elements += 1;
                    if open.len() >= MAX_DEPTH || elements > MAX_ELEMENTS {
                        let limits = format!("{MAX_ELEMENTS} elements or {MAX_DEPTH} levels");
                        return Err(refuse(format!("this file is over the limit of {limits}")));
                    }
                    open.push(Element {
                        file: shared.clone(),
                        line,
                        name: start.name().0.to_owned(),
                        attributes: attributes_of(&start).map_err(invalid)?,
                        text: String::new(),
                        children: Vec::new(),
                    });
                    continue;
                }
                Event::End(_) => match (open.pop(), open.last_mut()) {
                    (Some(done), Some(parent)) => {
                        parent.children.push(done);
                        continue;
                    }
                    (done, _) => return done.ok_or_else(|| invalid("this ends no element".into())),
                },
                Event::Text(text) => text.xml10_content().into_owned(),
                Event::CData(text) => text.xml10_content().into_owned(),
                Event::GeneralRef(name) => {
                    let escaped = format!("&{};", name.xml10_content());
                    quick_xml::escape::unescape(&escaped)
                        .map_err(|error| invalid(error.to_string()))?
                        .into_owned()
                }
                Event::Eof => return Err(invalid("the file ends too early".into())),
                _ => continue,
            };
            if let Some(element) = open.last_mut() {
                element.text.push_str(&content);
            }
        }
    }

    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        self.place(Diagnostic::error(message))
    }

    pub fn place(&self, diagnostic: Diagnostic) -> Diagnostic {
        diagnostic.in_file(&*self.file).on_line(self.line)
    }

    /// The elements at a path of names, such as `tests/test`.
    pub fn all(&self, path: &str) -> Vec<&Element> {
        path.split('/').fold(vec![self], |found, name| {
            found
                .iter()
                .flat_map(|element| &element.children)
                .filter(|child| child.name == name)
                .collect()
        })
    }

    pub fn find(&self, path: &str) -> Option<&Element> {
        self.all(path).first().copied()
    }

    pub fn require(&self, path: &str) -> Result<&Element, Diagnostic> {
        self.find(path)
            .ok_or_else(|| self.error(format!("<{}> has no <{path}>", self.name)))
    }

    /// An empty attribute is as good as absent.
    pub fn get(&self, name: &str) -> Option<&str> {
        let found = self.attributes.iter().find(|(own, _)| own == name);
        found
            .map(|(_, value)| value.as_str())
            .filter(|value| !value.is_empty())
    }

    pub fn attribute_names(&self) -> impl Iterator<Item = &str> {
        self.attributes.iter().map(|(name, _)| name.as_str())
    }

    pub fn is(&self, flag: &str) -> bool {
        self.get(flag)
            .is_some_and(|value| value.eq_ignore_ascii_case("true"))
    }

    pub fn text(&self) -> &str {
        self.text.trim()
    }

    /// `text`, which stands in this element, as a number of zero or more.
    pub fn number(&self, text: &str) -> Result<f64, Diagnostic> {
        match text.trim().parse() {
            Ok(number) if (0.0..1e15).contains(&number) => Ok(number),
            _ => Err(self.error(format!(
                "expected a number in <{}>, not `{text}`",
                self.name
            ))),
        }
    }
}

fn attributes_of(start: &BytesStart) -> Result<Vec<(String, String)>, String> {
    let mut attributes = Vec::new();
    for attribute in start.attributes() {
        let attribute = attribute.map_err(|error| error.to_string())?;
        if attributes.len() == MAX_ATTRIBUTES {
            return Err(format!(
                "this element is over the limit of {MAX_ATTRIBUTES} attributes"
            ));
        }
        let value = attribute
            .normalized_value(XmlVersion::Implicit1_0)
            .map_err(|error| error.to_string())?;
        attributes.push((attribute.key.0.to_owned(), value.into_owned()));
    }
    Ok(attributes)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Result<Element, Diagnostic> {
        Element::parse(Path::new("a.xml"), text)
    }

    #[test]
    fn escapes_are_resolved_and_lines_kept() {
        let root = parse(
            "<?xml version='1.0'?>\n<a>\n<b c='&lt;&#65;'/>\n<b> 1 &amp; <![CDATA[<2>]]></b></a>",
        )
        .unwrap();
        let found = root.all("b");
        assert_eq!((found[0].get("c"), found[0].line), (Some("<A"), 3));
        assert_eq!((found[1].text(), found[1].line), ("1 & <2>", 4));
    }

    #[test]
    fn declared_entities_and_deep_nesting_are_refused() {
        assert!(parse("<!DOCTYPE a [<!ENTITY b 'c'>]><a>&b;</a>").is_err());
        assert!(
            parse(&"<a>".repeat(100_000))
                .unwrap_err()
                .message
                .contains("64 levels")
        );
        assert!(parse("<a><b></a>").is_err());
    }
}
