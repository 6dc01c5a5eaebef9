//! Starting out: templates, watching, editors, help and the docs' examples.

#[path = "../support/mod.rs"]
mod support;

mod docs;
mod manual;
mod new;
mod watch;
