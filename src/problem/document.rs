//! What the jury says about a problem's statements, besides their text.

use std::collections::BTreeMap;

use crate::diagnostic::Place;
use crate::program::Program;

#[derive(Clone, Debug, Default)]
pub struct Presentation {
    /// Whether the list of declared constraints is left out.
    pub omits_constraints: bool,
    /// By the [`constraint_key`] of the constraint.
    pub wordings: BTreeMap<String, Wording>,
    /// Where each constraint is typed, by the same key.
    pub constraint_places: BTreeMap<String, Place>,
    pub testing_tool: Option<TestingTool>,
}

/// What is printed in place of the generated words of one constraint.
#[derive(Clone, Debug, Default)]
pub struct Wording {
    /// Whether it is left out in every language.
    pub is_hidden: bool,
    /// Each language's code, its line of Markdown, and where that is typed.
    pub texts: Vec<(String, String, Place)>,
}

/// An attachment with which contestants try their solutions of an interactive problem.
#[derive(Clone, Debug)]
pub struct TestingTool {
    pub program: Program,
    pub args: Vec<ToolArg>,
    pub place: Place,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ToolArg {
    Text(String),
    /// The name of a file that holds the sample.
    Input,
    /// The words that start the solution.
    Solution,
}

/// The same for all ways of spacing a constraint.
pub fn constraint_key(constraint: &str) -> String {
    constraint.split_whitespace().collect()
}
