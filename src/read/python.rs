//! Tells Python 2 from Python 3. Older packages do not say, as `.py` once meant Python 2.

use std::collections::BTreeSet;

use tree_sitter::{Node, Parser};

use crate::files;

/// Built-in functions that Python 3 lacks.
const REMOVED: [&str; 3] = ["raw_input", "xrange", "unichr"];

/// The first line, if it starts with `#!`.
fn shebang(source: &[u8]) -> String {
    let line = source.split(|&byte| byte == b'\n').next().unwrap_or(source);
    let line = files::decode(line, files::UTF_8).text;
    if line.starts_with("#!") {
        line
    } else {
        String::new()
    }
}

pub fn asks_for_python2(source: &[u8]) -> bool {
    let shebang = shebang(source);
    shebang.contains("python2") || shebang.contains("pypy2")
}

pub fn is_python2(source: &[u8]) -> bool {
    if asks_for_python2(source) {
        return true;
    }
    let text = files::decode(source, files::UTF_8).text;
    if shebang(source).contains('3')
        || !(text.contains("print") || REMOVED.iter().any(|name| text.contains(name)))
    {
        return false;
    }
    let mut parser = Parser::new();
    let tree = parser
        .set_language(&tree_sitter_python::LANGUAGE.into())
        .ok()
        .and_then(|()| parser.parse(source, None));
    let Some(tree) = tree else { return false };
    let (mut called, mut defined) = (BTreeSet::new(), BTreeSet::new());
    let name_in = |node: Node, field| {
        node.child_by_field_name(field)
            .and_then(|name| name.utf8_text(source).ok())
    };
    let mut waiting = vec![tree.root_node()];
    while let Some(node) = waiting.pop() {
        match node.kind() {
            "print_statement" if !is_call(node, source) => return true,
            "call" => called.extend(name_in(node, "function")),
            "assignment" => defined.extend(name_in(node, "left")),
            "function_definition" => defined.extend(name_in(node, "name")),
            _ => {}
        }
        waiting.extend(node.named_children(&mut node.walk()));
    }
    REMOVED
        .iter()
        .any(|name| called.contains(name) && !defined.contains(name))
}

/// The grammar takes some calls, such as `print (*row)`, for statements.
fn is_call(print: Node, source: &[u8]) -> bool {
    let rest = &source[print.byte_range()]["print".len()..];
    rest.trim_ascii_start().starts_with(b"(") && rest.ends_with(b")")
}

#[cfg(test)]
mod tests {
    use super::is_python2;

    #[test]
    fn only_what_python_3_cannot_run_counts() {
        for old in [
            "print 1",
            "if 1: print 'a',",
            "print(raw_input())",
            "#!/usr/bin/python2\n",
        ] {
            assert!(is_python2(old.as_bytes()), "{old}");
        }
        for new in [
            "print (1)",
            "print (*a)",
            "'''\nprint the sum\n'''",
            "xrange = range\nxrange(2)",
            "# print x",
        ] {
            assert!(!is_python2(new.as_bytes()), "{new}");
        }
    }
}
