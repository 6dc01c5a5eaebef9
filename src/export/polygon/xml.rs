//! Builds XML in which text stays text.

use std::fmt;

use quick_xml::escape::escape;

pub struct Element {
    name: &'static str,
    attributes: Vec<(&'static str, String)>,
    text: Option<String>,
    children: Vec<Element>,
}

pub fn element(name: &'static str) -> Element {
    Element {
        name,
        attributes: Vec::new(),
        text: None,
        children: Vec::new(),
    }
}

impl Element {
    pub fn with(mut self, name: &'static str, value: impl ToString) -> Element {
        self.attributes.push((name, value.to_string()));
        self
    }

    /// Sets the attribute if there is a value.
    pub fn maybe(self, name: &'static str, value: Option<impl ToString>) -> Element {
        value
            .into_iter()
            .fold(self, |element, value| element.with(name, value))
    }

    pub fn text(mut self, text: impl ToString) -> Element {
        self.text = Some(text.to_string());
        self
    }

    pub fn child(self, child: Element) -> Element {
        self.children([child])
    }

    pub fn children(mut self, children: impl IntoIterator<Item = Element>) -> Element {
        self.children.extend(children);
        self
    }

    /// Itself, unless it has no children.
    pub fn if_filled(self) -> Option<Element> {
        (!self.children.is_empty()).then_some(self)
    }

    pub fn document(&self) -> String {
        format!("<?xml version=\"1.0\" encoding=\"utf-8\" standalone=\"no\"?>\n{self:0}")
    }
}

/// XML has no way to write most control characters.
fn escaped(text: &str) -> String {
    escape(text.replace(
        |c: char| c.is_control() || c == '\u{fffe}' || c == '\u{ffff}',
        " ",
    ))
    .into_owned()
}

/// The width is the indentation.
impl fmt::Display for Element {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let indent = out.width().unwrap_or(0);
        write!(out, "{:indent$}<{}", "", self.name)?;
        for (name, value) in &self.attributes {
            write!(out, " {name}=\"{}\"", escaped(value))?;
        }
        match &self.text {
            Some(text) => writeln!(out, ">{}</{}>", escaped(text), self.name),
            None if self.children.is_empty() => writeln!(out, "/>"),
            None => {
                writeln!(out, ">")?;
                self.children
                    .iter()
                    .try_for_each(|child| write!(out, "{child:0$}", indent + 4))?;
                writeln!(out, "{:indent$}</{}>", "", self.name)
            }
        }
    }
}
