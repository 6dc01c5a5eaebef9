//! Turns reports into text for people and for programs. Nothing here prints.

pub mod html;
pub mod terminal;
