//! Turns reports into text for people and for programs. Nothing here prints.

pub mod github;
pub mod html;
pub mod junit;
pub mod terminal;
