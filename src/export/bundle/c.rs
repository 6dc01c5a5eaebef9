//! Bundles C and C++: pastes the program's own headers in, and defines its constants.

use std::collections::BTreeSet;

use super::{
    Adapter, Wishes, apply, byte_literal, check_size, find, folder_of, parse, text_of, walk,
};
use crate::problem::{Constants, INCLUDE_FOLDER, Program, SourceFile};

pub fn bundle(program: &Program, constants: &Constants, wishes: Wishes) -> Result<String, String> {
    let mut paster = Paster {
        files: &program.files,
        keep_testlib: wishes.keep_testlib,
        pasted_once: BTreeSet::new(),
    };
    let mut body = String::new();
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
        body = hand_over_main(&body)?;
    }
    // After all that we add, as a constant may share its name with a word in a system header.
    for (name, value) in constants {
        text += &format!("#define {name} {}\n", value.c_literal());
    }
    Ok(text + &body)
}

struct Paster<'a> {
    files: &'a [SourceFile],
    keep_testlib: bool,
    pasted_once: BTreeSet<&'a str>,
}

impl<'a> Paster<'a> {
    fn paste(
        &mut self,
        file: &'a SourceFile,
        depth: usize,
        out: &mut String,
    ) -> Result<(), String> {
        check_size(out, depth)?;
        let text = text_of(file);
        if depth > 0 && is_guarded(&text) && !self.pasted_once.insert(&file.name) {
            return Ok(());
        }
        let comments = comments(&text)?;
        let mut start = 0;
        for line in text.split_inclusive('\n') {
            let next = comments.partition_point(|comment| comment.end <= start);
            let is_comment = comments
                .get(next)
                .is_some_and(|comment| comment.start < start);
            start += line.len();
            match self.included(line, file).filter(|_| !is_comment) {
                Some(header) if self.keep_testlib && header.is_testlib() => {
                    out.push_str("#include \"testlib.h\"\n")
                }
                Some(header) => self.paste(header, depth + 1, out)?,
                None if directive(line, "pragma").is_some_and(|rest| rest.starts_with("once")) => {}
                None => out.push_str(line),
            }
        }
        if !out.ends_with('\n') {
            out.push('\n');
        }
        Ok(())
    }

    fn included(&self, line: &str, from: &SourceFile) -> Option<&'a SourceFile> {
        let name = directive(line, "include")?
            .strip_prefix(['"', '<'])?
            .split(['"', '>'])
            .next()?;
        [folder_of(&from.name), INCLUDE_FOLDER, ""]
            .iter()
            .find_map(|folder| find(self.files, folder, name))
    }
}

/// What follows `#name` on this line.
fn directive<'a>(line: &'a str, name: &str) -> Option<&'a str> {
    Some(
        line.trim_start()
            .strip_prefix('#')?
            .trim_start()
            .strip_prefix(name)?
            .trim(),
    )
}

/// Whether a second inclusion adds nothing.
fn is_guarded(text: &str) -> bool {
    let directives: Vec<&str> = text
        .lines()
        .filter(|line| directive(line, "").is_some())
        .collect();
    let guard = directives
        .first()
        .and_then(|line| directive(line, "ifndef"));
    directives
        .iter()
        .any(|line| directive(line, "pragma").is_some_and(|rest| rest.starts_with("once")))
        || (guard.is_some()
            && guard == directives.get(1).and_then(|line| directive(line, "define")))
}

fn comments(text: &str) -> Result<Vec<std::ops::Range<usize>>, String> {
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
    let statuses = adapter
        .statuses()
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
        .chain(statuses)
        .chain([args]);
    all.map(|(name, value)| format!("#define SETTER_{name} {}\n", value.trim_end()))
        .collect()
}

/// Renames `main`, and adds the function by which the adapter calls it.
fn hand_over_main(text: &str) -> Result<String, String> {
    let (mut edits, mut parameters) = (Vec::new(), 0);
    walk(&parse(text, tree_sitter_cpp::LANGUAGE.into())?, |node| {
        let part = |field| {
            node.child_by_field_name("declarator")?
                .child_by_field_name(field)
        };
        if node.kind() == "function_definition"
            && let (Some(name), Some(list)) = (part("declarator"), part("parameters"))
            && &text[name.byte_range()] == "main"
        {
            edits.push((name.byte_range(), "setter_main".to_owned()));
            // Only the real `main` may run off its end.
            edits.push((
                node.end_byte() - 1..node.end_byte() - 1,
                "return 0; ".to_owned(),
            ));
            parameters = text[list.byte_range()].matches(',').count();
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
    Ok(format!(
        "{}\nstatic setter_int setter_start(setter_int argc, char **argv) {{\n  \
         (void)argc, (void)argv;\n  return setter_main({arguments});\n}}\n",
        apply(text, edits)
    ))
}
