//! Writes formulas as MathML Core, which browsers show without scripts.

use super::commands::{delimiter_height, fill};
use super::environment::{Layout, Table};
use super::{Class, Font, Node, Scripts, Symbol};
use crate::statement::escape::html;

/// What the spacing and the letters of a node depend on.
#[derive(Clone, Copy, Default)]
struct Context {
    font: Option<Font>,
    in_script: bool,
    after_operand: bool,
    before_operand: bool,
    after_relation: bool,
    before_relation: bool,
}

pub fn formula(nodes: &[Node], display: bool) -> String {
    let display = if display { " display=block" } else { "" };
    format!("<math{display}>{}</math>", row(nodes, Context::default()))
}

fn row(nodes: &[Node], context: Context) -> String {
    let mut out = String::from("<mrow>");
    for (index, node) in nodes.iter().enumerate() {
        let before = index.checked_sub(1).map(|index| nodes[index].class());
        let after = nodes.get(index + 1).map(Node::class);
        let context = Context {
            after_operand: matches!(before, Some(Class::Ordinary | Class::Close)),
            before_operand: matches!(after, Some(Class::Ordinary | Class::Operator)),
            after_relation: before == Some(Class::Relation),
            before_relation: after == Some(Class::Relation),
            ..context
        };
        out += &atom(node, context);
    }
    out + "</mrow>"
}

/// An operator with spaces before and after it, in 18ths of an em.
fn operator(text: &str, attributes: &str, before: u8, after: u8) -> String {
    let [before, after] = [before, after].map(|space| match space {
        0 => "0".to_owned(),
        _ => format!("{:.2}em", f32::from(space) / 18.0),
    });
    format!(
        "<mo{attributes} lspace={before} rspace={after}>{}</mo>",
        html(text)
    )
}

fn symbol(symbol: &Symbol, suffix: &str, context: Context) -> String {
    let (before, after) = match symbol.class {
        Class::Ordinary if symbol.glyph == '′' => return "<mi class=prime>′</mi>".into(),
        Class::Ordinary => return letter(symbol.glyph, context.font),
        Class::Operator => return format!("<mo>{}</mo>", symbol.glyph),
        _ if context.in_script => (0, 0),
        Class::Binary if context.after_operand => (4, 4),
        Class::Relation if context.after_relation => (0, 5),
        Class::Relation if context.before_relation => (5, 0),
        Class::Relation => (5, 5),
        Class::Punctuation => (0, 3),
        _ => (0, 0),
    };
    operator(
        &format!("{}{suffix}", symbol.glyph),
        " stretchy=false",
        before,
        after,
    )
}

fn letter(glyph: char, font: Option<Font>) -> String {
    let slanted = matches!(font, None | Some(Font::Italic | Font::BoldItalic))
        && (glyph.is_ascii_alphabetic() || glyph.is_lowercase());
    let glyph = font
        .and_then(|font| in_alphabet(glyph, font))
        .unwrap_or(glyph);
    let variant = if slanted { "" } else { " mathvariant=normal" };
    format!("<mi{variant}>{}</mi>", html(&glyph.to_string()))
}

/// A letter of one of Unicode's mathematical alphabets, some of which lie in an older block.
fn in_alphabet(glyph: char, font: Font) -> Option<char> {
    let (first, older) = match font {
        Font::Blackboard => (0x1d538, "CℂHℍNℕPℙQℚRℝZℤ"),
        Font::Script => (0x1d49c, "BℬEℰFℱHℋIℐLℒMℳRℛeℯgℊoℴ"),
        Font::Fraktur => (0x1d504, "CℭHℌIℑRℜZℨ"),
        _ => return None,
    };
    let index = ('A'..='Z')
        .chain('a'..='z')
        .position(|letter| letter == glyph)?;
    older
        .chars()
        .skip_while(|&old| old != glyph)
        .nth(1)
        .or(char::from_u32(first + index as u32))
}

fn fence(glyph: char, attributes: &str) -> String {
    operator(
        &glyph.to_string(),
        &format!(" stretchy=true symmetric=true{attributes}"),
        0,
        0,
    )
}

fn atom(node: &Node, context: Context) -> String {
    let whole = |node: &Node| row(node.as_row(), context);
    match node {
        Node::Number(digits) | Node::Constant(digits) => format!("<mn>{digits}</mn>"),
        Node::Symbol(plain) => symbol(plain, "", context),
        Node::Negated(relation) => symbol(relation, "\u{338}", context),
        Node::Function { name, limits } => {
            let movable = if *limits { " movablelimits=true" } else { "" };
            let space = |wanted| if wanted { 3 } else { 0 };
            operator(
                name,
                movable,
                space(context.after_operand),
                space(context.before_operand),
            )
        }
        Node::Text(text) => format!("<mtext>{}</mtext>", html(text).replace(' ', "\u{a0}")),
        Node::Space(_, width) => {
            format!(
                "<mspace style=\"margin-left:{:.2}em\"></mspace>",
                f32::from(*width) / 18.0
            )
        }
        Node::Group(nodes) => match &nodes[..] {
            [Node::Symbol(single)] => letter(single.glyph, context.font),
            nodes => row(nodes, context),
        },
        Node::Scripts(attached) => scripts(attached, context),
        Node::Call(command, arguments) => {
            fill(command.mathml, &Vec::from_iter(arguments.iter().map(whole)))
        }
        Node::Root { index, body } if index.is_empty() => format!("<msqrt>{}</msqrt>", whole(body)),
        Node::Root { index, body } => {
            format!("<mroot>{}{}</mroot>", whole(body), row(index, context))
        }
        Node::Font(font, body) => {
            let body = row(
                body.as_row(),
                Context {
                    font: Some(*font),
                    ..context
                },
            );
            format!("<mrow class={}>{body}</mrow>", font.commands().0)
        }
        Node::Colour(colour, body) => format!("<mrow mathcolor={colour}>{}</mrow>", whole(body)),
        Node::Fenced { open, body, close } => {
            let [open, close] =
                [open, close].map(|side| side.map(|it| fence(it.glyph, "")).unwrap_or_default());
            let body = row(body, context);
            let inside = &body["<mrow>".len()..body.len() - "</mrow>".len()];
            format!("<mrow>{open}{inside}{close}</mrow>")
        }
        Node::Sized(0, middle) => fence(middle.glyph, ""),
        Node::Sized(size, delimiter) => {
            let height = delimiter_height(*size);
            fence(
                delimiter.glyph,
                &format!(" minsize={height}em maxsize={height}em"),
            )
        }
        Node::Table(cells) => table(cells, context),
    }
}

fn scripts(scripts: &Scripts, context: Context) -> String {
    let limits = scripts.limits.unwrap_or(match &scripts.base {
        Node::Function { limits, .. } => *limits,
        Node::Symbol(symbol) => symbol.class == Class::Operator && !"∫∬∭∮".contains(symbol.glyph),
        Node::Call(command, _) => command.takes_limits(),
        _ => false,
    });
    let mut base = atom(&scripts.base, context);
    if scripts.limits == Some(true) {
        base =
            base.replace(" movablelimits=true", "")
                .replacen("<mo", "<mo movablelimits=false", 1);
    }
    let tag = match (&scripts.below, &scripts.above) {
        (Some(_), Some(_)) => ["msubsup", "munderover"],
        (Some(_), None) => ["msub", "munder"],
        (None, Some(_)) => ["msup", "mover"],
        (None, None) => return base,
    }[usize::from(limits)];
    let small = Context {
        in_script: true,
        ..context
    };
    let attached = [&scripts.below, &scripts.above].into_iter().flatten();
    let attached: String = attached.map(|script| row(script.as_row(), small)).collect();
    format!("<{tag}>{base}{attached}</{tag}>")
}

fn table(table: &Table, context: Context) -> String {
    let mut out = String::from(match table.layout {
        Layout::Aligned => "<mtable class=aligned displaystyle=true>",
        Layout::Gathered => "<mtable displaystyle=true>",
        Layout::Substack => "<mtable class=substack>",
        _ => "<mtable>",
    });
    let column_rules = table.column_rules();
    for (index, cells) in table.rows.iter().enumerate() {
        out += "<mtr>";
        for (column, cell) in cells.iter().enumerate() {
            let rules = [
                (table.rules.contains(&index), " above"),
                (table.rules.contains(&(index + 1)), " below"),
                (column_rules.contains(&column), " before"),
                (column_rules.contains(&(column + 1)), " after"),
            ];
            let rules: String = rules
                .iter()
                .filter(|rule| rule.0)
                .map(|rule| rule.1)
                .collect();
            // An empty operand spaces a leading operator as if the line had not been split.
            let continued = table.layout == Layout::Aligned && column % 2 == 1;
            let operand = continued.then_some(Node::Group(Vec::new()));
            let cell = row(
                &Vec::from_iter(operand.into_iter().chain(cell.clone())),
                context,
            );
            out += &format!(
                "<mtd class=\"{}{rules}\">{cell}</mtd>",
                table.alignment(column)
            );
        }
        out += "</mtr>";
    }
    out += "</mtable>";
    if table.layout == Layout::Cases {
        format!("<mrow>{}{out}</mrow>", fence('{', ""))
    } else {
        out
    }
}
