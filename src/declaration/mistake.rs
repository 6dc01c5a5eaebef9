//! What is wrong with a declaration, and where.

use std::ops::Range;

/// A range of bytes in the layout or in one constraint.
pub type Span = Range<usize>;

/// The text that a mistake lies in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Layout,
    /// An index into the constraints passed to the call that failed.
    Constraint(usize),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    pub part: Part,
    pub span: Span,
    pub message: String,
    pub help: Option<String>,
}

impl Mistake {
    /// A mistake in the layout, until [`Mistake::within`] says otherwise.
    pub(super) fn new(span: &Span, message: impl Into<String>) -> Self {
        Self {
            part: Part::Layout,
            span: span.clone(),
            message: message.into(),
            help: None,
        }
    }

    pub(super) fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    pub(super) fn within(mut self, part: Part) -> Self {
        self.part = part;
        self
    }

    /// Proposes the known name nearest to `name`, or else gives the `fallback` advice.
    pub(super) fn suggest<'a>(
        self,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
        fallback: impl Into<String>,
    ) -> Self {
        let lower = name.to_lowercase();
        let nearest = known
            .into_iter()
            .filter(|other| *other != name)
            .map(|other| {
                let distance = strsim::osa_distance(&lower, &other.to_lowercase());
                (distance, other)
            })
            .min()
            .filter(|(distance, _)| *distance <= name.len() / 3);
        match nearest {
            Some((_, other)) => self.help(format!("did you mean `{other}`?")),
            None => self.help(fallback),
        }
    }
}
