//! Writes formulas as TeX that LaTeX, MathJax and KaTeX all take.

use super::commands::{FUNCTIONS, FUNCTIONS_WITH_LIMITS, SIZES};
use super::environment::{Layout, Table};
use super::{Class, Font, Node, Scripts, Symbol, symbols};

/// LaTeX's `matrix` takes no more.
const MATRIX_COLUMNS: usize = 10;

pub fn row(nodes: &[Node]) -> String {
    fenced_row(nodes, false)
}

fn fenced_row(nodes: &[Node], fenced: bool) -> String {
    let mut out = String::new();
    let mut previous = Class::Open;
    for node in nodes {
        let mut class = node.class();
        if class == Class::Binary && !matches!(previous, Class::Ordinary | Class::Close) {
            class = Class::Ordinary;
        }
        let spaced = |class| matches!(class, Class::Binary | Class::Relation);
        let written = match node {
            Node::Sized(0, middle) if fenced => format!(r"\middle{}", symbol(middle)),
            other => atom(other),
        };
        let name = out.trim_end_matches(|c: char| c.is_ascii_alphabetic());
        let after_command = name.len() < out.len() && name.ends_with('\\');
        if !out.is_empty()
            && (spaced(class) != spaced(previous)
                || previous == Class::Punctuation
                || (after_command || matches!(previous, Class::Operator))
                    && written.starts_with(char::is_alphanumeric))
        {
            out.push(' ');
        }
        out.push_str(&written);
        previous = class;
    }
    // Markdown ends no formula after a space.
    if out.ends_with(' ') {
        out.push_str("{}");
    }
    out
}

fn braced(node: &Node) -> String {
    format!("{{{}}}", row(node.as_row()))
}

fn symbol(symbol: &Symbol) -> String {
    match (symbol.command, symbol.glyph) {
        (Some(command), _) => format!(r"\{command}"),
        (None, '−') => "-".into(),
        (None, '∗') => "*".into(),
        (None, glyph) => glyph.into(),
    }
}

fn atom(node: &Node) -> String {
    match node {
        Node::Number(digits) | Node::Constant(digits) => digits.clone(),
        Node::Symbol(plain) => symbol(plain),
        Node::Negated(relation) => format!(r"\not{}", symbol(relation)),
        Node::Function { name, limits } => {
            match FUNCTIONS
                .iter()
                .chain(&FUNCTIONS_WITH_LIMITS)
                .any(|known| known == name)
            {
                true => format!(r"\{name}"),
                false => format!(r"\operatorname{}{{{name}}}", if *limits { "*" } else { "" }),
            }
        }
        Node::Text(content) => text(content, None),
        Node::Space(command, _) => format!(r"\{command}"),
        Node::Group(_) => braced(node),
        Node::Scripts(attached) => scripts(attached),
        Node::Call(command, arguments) if command.is_switch() => {
            format!(r"{{\{} {}}}", command.name, row(arguments[0].as_row()))
        }
        Node::Call(command, arguments) => {
            format!(
                r"\{}{}",
                command.name,
                arguments.iter().map(braced).collect::<String>()
            )
        }
        Node::Root { index, body } if index.is_empty() => format!(r"\sqrt{}", braced(body)),
        Node::Root { index, body } => match row(index) {
            index if index.contains(']') => format!(r"\sqrt[{{{index}}}]{}", braced(body)),
            index => format!(r"\sqrt[{index}]{}", braced(body)),
        },
        Node::Font(font, body) => match &**body {
            Node::Text(content) => text(content, Some(*font)),
            body => format!(r"\{}{}", font.commands().0, braced(body)),
        },
        Node::Colour(colour, body) => format!(r"\textcolor{{{colour}}}{}", braced(body)),
        Node::Fenced { open, body, close } => {
            let [open, close] = [open, close].map(|side| side.as_ref().map_or(".".into(), symbol));
            format!(r"\left{open} {} \right{close}", fenced_row(body, true))
        }
        Node::Sized(size, delimiter) => {
            let side = match delimiter.class {
                Class::Open => "l",
                Class::Close => "r",
                _ => "",
            };
            format!(
                r"\{}{side}{}",
                SIZES[usize::from(size.saturating_sub(1))],
                symbol(delimiter)
            )
        }
        Node::Table(cells) => table(cells),
    }
}

/// Renderers disagree on escapes inside text, so special characters are set outside it.
fn text(content: &str, font: Option<Font>) -> String {
    let (math, command) = font.map_or(("", None), Font::commands);
    let command = command.unwrap_or("text");
    let escape = |glyph: char| match glyph {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => Some(format!(r"\{glyph}")),
        '\\' => Some(r"\backslash{}".to_owned()),
        '^' => Some(r"\hat{\ }".to_owned()),
        '~' => Some(r"{\sim}".to_owned()),
        _ if glyph.is_alphanumeric() => None,
        _ => symbols::typed(glyph)?
            .command
            .map(|command| format!(r"{{\{command}}}")),
    };
    let mut out = String::new();
    for piece in content.split_inclusive(|glyph| escape(glyph).is_some()) {
        let special = piece
            .chars()
            .next_back()
            .and_then(|last| Some((last, escape(last)?)));
        let plain = &piece[..piece.len() - special.as_ref().map_or(0, |it| it.0.len_utf8())];
        if !plain.is_empty() {
            out += &format!(r"\{command}{{{}}}", plain.replace(char::is_control, " "));
        }
        match special {
            Some((_, escaped)) if math.is_empty() => out += &escaped,
            Some((_, escaped)) => out += &format!(r"\{math}{{{escaped}}}"),
            None => {}
        }
    }
    out
}

fn scripts(scripts: &Scripts) -> String {
    let mut out = atom(&scripts.base);
    out += scripts
        .limits
        .map_or("", |limits| if limits { r"\limits" } else { r"\nolimits" });
    for (mark, script) in [('_', &scripts.below), ('^', &scripts.above)] {
        let Some(nodes) = script.as_ref().map(Node::as_row) else {
            continue;
        };
        match row(nodes) {
            _ if mark == '^' && !nodes.is_empty() && nodes.iter().all(|it| it.is_glyph('′')) => {
                out += &"'".repeat(nodes.len());
            }
            short if short.len() == 1 => out += &format!("{mark}{short}"),
            long => out += &format!("{mark}{{{long}}}"),
        }
    }
    out
}

fn table(table: &Table) -> String {
    let rule = |row| {
        if table.rules.contains(&row) {
            r"\hline "
        } else {
            ""
        }
    };
    let lines = table.rows.iter().enumerate().map(|(index, cells)| {
        let line = cells
            .iter()
            .map(|cell| row(cell))
            .collect::<Vec<_>>()
            .join(" & ");
        // A bracket or a star would be read as an option of what precedes it.
        let guard = if line.starts_with(['[', '*']) {
            "{}"
        } else {
            ""
        };
        format!("{}{guard}{line}", rule(index))
    });
    let mut body = lines.collect::<Vec<_>>().join(r" \\ ");
    if table.rules.contains(&table.rows.len()) {
        body += r" \\ \hline";
    }
    let (name, columns) = match &table.layout {
        Layout::Substack => return format!(r"\substack{{{body}}}"),
        Layout::Array(columns) => ("array", format!("{{{columns}}}")),
        Layout::Matrix if table.width() > MATRIX_COLUMNS => {
            ("array", format!("{{{}}}", "c".repeat(table.width())))
        }
        Layout::Matrix => ("matrix", String::new()),
        Layout::Cases => ("cases", String::new()),
        Layout::Aligned => ("aligned", String::new()),
        Layout::Gathered => ("gathered", String::new()),
    };
    format!(r"\begin{{{name}}}{columns} {body} \end{{{name}}}")
}
