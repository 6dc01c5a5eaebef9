//! Turns results into text and files, for people and for programs. Nothing here prints.

pub mod data_folder;
pub mod github;
pub mod html;
pub mod junit;
pub mod terminal;
