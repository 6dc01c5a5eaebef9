//! Tells Python 2 from Python 3. Older packages do not say, as `.py` once meant Python 2.

use std::collections::BTreeSet;

use tree_sitter::{Node, Parser};

/// Built-in functions that Python 3 lacks.
const REMOVED: [&str; 3] = ["raw_input", "xrange", "unichr"];

pub fn is_python2(source: &[u8]) -> bool {
    let text = String::from_utf8_lossy(source);
    let shebang = text
        .lines()
        .next()
        .filter(|line| line.starts_with("#!"))
        .unwrap_or("");
    if shebang.contains("python2") || shebang.contains("pypy2") {
        return true;
    }
    if shebang.contains('3')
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
