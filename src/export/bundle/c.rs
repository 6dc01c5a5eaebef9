//! Bundles C and C++: pastes the program's own headers in, and defines its constants.

use std::collections::BTreeSet;

use super::{Adapter, Wishes, byte_literal, bytes_of, check_size, find, folder_of, parse, walk};
use crate::engine::shielded;
use crate::program::libraries::is_library;
use crate::program::{Constants, INCLUDE_FOLDER, Program, SourceFile};

pub fn bundle(program: &Program, constants: &Constants, wishes: Wishes) -> Result<Vec<u8>, String> {
    let mut paster = Paster {
        files: &program.files,
        keep_testlib: wishes.keep_testlib,
        constants: constants.keys().cloned().collect(),
        pasted_once: BTreeSet::new(),
    };
    let mut body = Vec::new();
    for file in program.files.iter().filter(|file| file.compiled) {
        paster.paste(file, 0, &mut body)?;
    }
    let mut text = String::new();
    if !constants.is_empty() && program.mentions("getenv") {
        text += &environment(constants);
    }
    if let Some(adapter) = wishes.adapter {
        text += &settings(adapter);
        text += include_str!("../templates/adapter.h");
        hand_over_main(&mut body)?;
    }
    // After all that we add, as a constant may share its name with a word in a system header.
    for (name, value) in constants {
        text += &format!("#define {name} {}\n", value.c_literal());
    }
    Ok([text.into_bytes(), body].concat())
}

struct Paster<'a> {
    files: &'a [SourceFile],
    keep_testlib: bool,
    constants: Vec<String>,
    pasted_once: BTreeSet<&'a str>,
}

impl<'a> Paster<'a> {
    fn paste(
        &mut self,
        file: &'a SourceFile,
        depth: usize,
        out: &mut Vec<u8>,
    ) -> Result<(), String> {
        check_size(out.len(), depth)?;
        let text = bytes_of(file);
        if depth > 0 && is_guarded(text) && !self.pasted_once.insert(&file.name) {
            return Ok(());
        }
        let comments = comments(text)?;
        let mut start = 0;
        for line in text.split_inclusive(|&byte| byte == b'\n') {
            let next = comments.partition_point(|comment| comment.end <= start);
            let is_comment = comments
                .get(next)
                .is_some_and(|comment| comment.start < start);
            start += line.len();
            match self.included(line, file).filter(|_| !is_comment) {
                Some(header) if header.is_testlib() || is_library(header) => {
                    out.extend(self.library(header, depth)?);
                }
                Some(header) => self.paste(header, depth + 1, out)?,
                None if is_pragma_once(line) => {}
                None => out.extend(line),
            }
        }
        if !out.ends_with(b"\n") {
            out.push(b'\n');
        }
        Ok(())
    }

    /// What stands for the inclusion of a header that is not the author's, and knows no constants.
    fn library(&mut self, header: &'a SourceFile, depth: usize) -> Result<Vec<u8>, String> {
        let mut text = Vec::new();
        if self.keep_testlib && header.is_testlib() {
            text.extend(b"#include \"testlib.h\"\n");
        } else {
            self.paste(header, depth + 1, &mut text)?;
        }
        if self.constants.is_empty() {
            return Ok(text);
        }
        Ok(shielded(text, &self.constants))
    }

    fn included(&self, line: &[u8], from: &SourceFile) -> Option<&'a SourceFile> {
        let mut parts = directive(line, "include")?.split(|byte| b"\"<>".contains(byte));
        let name = match (parts.next()?, parts.next()?) {
            (b"", name) => str::from_utf8(name).ok()?,
            _ => return None,
        };
        [folder_of(&from.name), INCLUDE_FOLDER, ""]
            .iter()
            .find_map(|folder| find(self.files, folder, name))
    }
}

/// What follows `#name` on this line.
fn directive<'a>(line: &'a [u8], name: &str) -> Option<&'a [u8]> {
    let rest = line.trim_ascii().strip_prefix(b"#")?.trim_ascii();
    Some(rest.strip_prefix(name.as_bytes())?.trim_ascii())
}

fn is_pragma_once(line: &[u8]) -> bool {
    directive(line, "pragma").is_some_and(|rest| rest.starts_with(b"once"))
}

/// Whether a second inclusion adds nothing.
fn is_guarded(text: &[u8]) -> bool {
    let lines = text.split(|&byte| byte == b'\n');
    let directives: Vec<&[u8]> = lines.filter(|line| directive(line, "").is_some()).collect();
    if let [first, second, ..] = directives[..]
        && let Some(guard) = directive(first, "ifndef")
        && directive(second, "define") == Some(guard)
    {
        return true;
    }
    directives.into_iter().any(is_pragma_once)
}

fn comments(text: &[u8]) -> Result<Vec<std::ops::Range<usize>>, String> {
    let mut ranges = Vec::new();
    walk(&parse(text, tree_sitter_cpp::LANGUAGE.into())?, |node| {
        if matches!(node.kind(), "comment" | "raw_string_literal") {
            ranges.push(node.byte_range());
        }
        true
    });
    Ok(ranges)
}

fn environment(constants: &Constants) -> String {
    let put = |(name, value)| {
        format!(
            "  putenv((char *){});\n",
            byte_literal(format!("{name}={value}").as_bytes())
        )
    };
    format!(
        "#ifndef _DEFAULT_SOURCE\n#define _DEFAULT_SOURCE\n#endif\n#include <stdlib.h>\n\
         __attribute__((constructor(101))) static void setter_constants(void) {{\n{}}}\n",
        constants.iter().map(put).collect::<String>()
    )
}

fn settings(adapter: &Adapter) -> String {
    let switches = adapter
        .switches()
        .map(|(name, on)| (name, u8::from(on).to_string()));
    let reals = adapter
        .reals()
        .map(|(name, value)| (name, format!("{value:?}")));
    let integers = adapter
        .integers()
        .map(|(name, value)| (name, value.to_string()));
    let args = (
        "ARGS",
        adapter
            .args
            .iter()
            .map(|arg| byte_literal(arg.as_bytes()) + ", ")
            .collect(),
    );
    let all = switches
        .into_iter()
        .chain(reals)
        .chain(integers)
        .chain([args]);
    all.map(|(name, value)| format!("#define SETTER_{name} {}\n", value.trim_end()))
        .collect()
}

/// Renames `main`, and adds the function by which the adapter calls it.
fn hand_over_main(text: &mut Vec<u8>) -> Result<(), String> {
    let (mut edits, mut parameters) = (Vec::new(), 0);
    walk(&parse(text, tree_sitter_cpp::LANGUAGE.into())?, |node| {
        let part = |field| {
            node.child_by_field_name("declarator")?
                .child_by_field_name(field)
        };
        if node.kind() == "function_definition"
            && let (Some(name), Some(list)) = (part("declarator"), part("parameters"))
            && &text[name.byte_range()] == b"main"
        {
            let end = node.end_byte() - 1;
            // Only the real `main` may run off its end.
            edits.extend([(name.byte_range(), "setter_main"), (end..end, "return 0; ")]);
            parameters = memchr::memchr_iter(b',', &text[list.byte_range()]).count();
        }
        !matches!(
            node.kind(),
            "function_definition" | "field_declaration_list"
        )
    });
    if edits.is_empty() {
        return Err("its `main` cannot be found".into());
    }
    let arguments =
        ["", "argc, SETTER_ARGV(argv)", "argc, SETTER_ARGV(argv), 0"][parameters.min(2)];
    for (range, new) in edits.into_iter().rev() {
        text.splice(range, new.bytes());
    }
    let start = format!(
        "\nstatic setter_int setter_start(setter_int argc, char **argv) {{\n  \
         (void)argc, (void)argv;\n  return setter_main({arguments});\n}}\n"
    );
    text.extend(start.bytes());
    Ok(())
}
