//! Writes formulas in Typst's own notation, which needs no package.

use super::commands::{delimiter_height, fill};
use super::environment::{Layout, Table};
use super::{Class, Font, Node, Symbol};
use crate::statement::escape::typst_string;

pub fn row(nodes: &[Node]) -> String {
    let mut out = String::new();
    for node in nodes {
        let written = atom(node);
        // Typst keeps a space beside text, and elsewhere needs one only to keep words apart.
        if out.ends_with(char::is_alphanumeric) && written.starts_with(char::is_alphanumeric) {
            out.push(' ');
        }
        out.push_str(&written);
    }
    if out.is_empty() { "\"\"".into() } else { out }
}

fn glyph(symbol: &Symbol) -> String {
    match symbol.glyph {
        letter if letter.is_alphabetic() => letter.into(),
        // Escaped brackets do not grow by themselves, as in TeX.
        other => format!("\\{other}"),
    }
}

fn classed(class: Class, content: String) -> String {
    let class = match class {
        Class::Ordinary => "normal",
        Class::Operator => "large",
        Class::Binary => "binary",
        Class::Relation => "relation",
        Class::Open => "opening",
        Class::Close => "closing",
        Class::Punctuation => "punctuation",
    };
    format!("class(\"{class}\", {content})")
}

fn atom(node: &Node) -> String {
    match node {
        Node::Number(digits) | Node::Constant(digits) => typst_string(digits),
        Node::Symbol(symbol) if "|‖/\\.:&".contains(symbol.glyph) => {
            classed(symbol.class, glyph(symbol))
        }
        Node::Symbol(symbol) => glyph(symbol),
        Node::Negated(symbol) => {
            let slash = "#h(-0.64em);class(\"normal\", \\/)#h(0.14em);";
            classed(
                symbol.class,
                classed(Class::Ordinary, glyph(symbol)) + slash,
            )
        }
        Node::Function { name, limits } => format!("op({}, limits: #{limits})", typst_string(name)),
        Node::Text(text) => format!("#words({});", typst_string(text)),
        Node::Space(_, width) => format!("#h({width}em / 18);"),
        Node::Group(nodes) => match &nodes[..] {
            [Node::Symbol(symbol)] => classed(Class::Ordinary, glyph(symbol)),
            nodes => row(nodes),
        },
        Node::Scripts(scripts) => {
            let braces = matches!(&scripts.base, Node::Call(command, _) if command.takes_limits());
            let base = atom(&scripts.base);
            let mut out = match scripts.limits.or(braces.then_some(true)) {
                Some(true) => format!("attach(limits({base})"),
                None if scripts.base.class() == Class::Operator => format!("attach({base}"),
                _ => format!("attach(scripts({base})"),
            };
            for (side, script) in [('b', &scripts.below), ('t', &scripts.above)] {
                out.extend(
                    script
                        .iter()
                        .map(|script| format!(", {side}: {}", row(script.as_row()))),
                );
            }
            out + ")"
        }
        Node::Call(command, arguments) => fill(
            command.typst,
            &Vec::from_iter(arguments.iter().map(|it| row(it.as_row()))),
        ),
        Node::Root { index, body } if index.is_empty() => format!("sqrt({})", atom(body)),
        Node::Root { index, body } => format!("root({}, {})", row(index), atom(body)),
        Node::Font(font, body) => styled(*font, body),
        Node::Colour(colour, body) => {
            let colour = colour.replace("cyan", "aqua").replace("magenta", "fuchsia");
            format!("#text(fill: {colour}, ${}$);", atom(body))
        }
        Node::Fenced { open, body, close } => {
            let [open, close] =
                [open, close].map(|side| side.as_ref().map(glyph).unwrap_or_default());
            format!("lr({open}{}{close})", row(body))
        }
        Node::Sized(0, symbol) => format!("mid({})", glyph(symbol)),
        Node::Sized(size, symbol) => {
            let grown = format!(
                "stretch({}, size: #{}em)",
                glyph(symbol),
                delimiter_height(*size)
            );
            classed(symbol.class, grown)
        }
        Node::Table(cells) => table(cells),
    }
}

fn styled(font: Font, body: &Node) -> String {
    let template = match (font, body) {
        (Font::Mono, Node::Text(text)) => return format!("#raw({});", typst_string(text)),
        (Font::Bold, Node::Text(_)) => "#strong[①];",
        (Font::Italic, Node::Text(_)) => "#emph[①];",
        (Font::Roman, _) => "upright(①)",
        (Font::Italic, _) => "italic(①)",
        (Font::Bold, _) => "upright(bold(①))",
        (Font::BoldItalic, _) => "bold(①)",
        (Font::Sans, _) => "upright(sans(①))",
        (Font::Mono, _) => "mono(①)",
        (Font::Blackboard, _) => "bb(①)",
        (Font::Script, _) => "cal(①)",
        (Font::Fraktur, _) => "frak(①)",
    };
    fill(template, &[atom(body)])
}

fn table(table: &Table) -> String {
    let lines = |cell: &dyn Fn(usize, String) -> String, between: &str, below: &str| {
        let line = |cells: &Vec<Vec<Node>>| {
            let cells = cells
                .iter()
                .enumerate()
                .map(|(column, nodes)| cell(column, row(nodes)));
            cells.collect::<Vec<_>>().join(between)
        };
        table.rows.iter().map(line).collect::<Vec<_>>().join(below)
    };
    if matches!(
        table.layout,
        Layout::Aligned | Layout::Gathered | Layout::Substack
    ) {
        return lines(&|_, cell| cell, "&", " \\ ");
    }
    let align = |column, cell| match table.alignment(column) {
        'l' => format!("&{cell}"),
        'r' => format!("{cell}&"),
        _ => cell,
    };
    let inner = |rules: &[usize], count: usize| {
        let inner = rules.iter().filter(|&&rule| rule > 0 && rule < count);
        inner.map(|rule| format!("{rule},")).collect::<String>()
    };
    let matrix = format!(
        "mat(delim: #none, column-gap: #1em, row-gap: #0.35em, augment: #(hline: ({}), vline: ({})), {};)",
        inner(&table.rules, table.rows.len()),
        inner(&table.column_rules(), table.width()),
        lines(&align, ", ", "; "),
    );
    if table.layout == Layout::Cases {
        format!("lr(\\{{{matrix})")
    } else {
        matrix
    }
}
