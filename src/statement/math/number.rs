//! Sets the values of constants as people write them: 10⁵, 2·10⁵, 10⁹ + 7, 998 244 353.

use super::{Class, Node, Scripts, symbols};

/// How loosely the parts of a number may hold together without changing what the formula means.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Room {
    Digits,
    Power,
    Product,
    Sum,
}

/// Replaces the constants of a row.
pub fn set_all(row: Vec<Node>) -> Vec<Node> {
    let mut set: Vec<Node> = Vec::with_capacity(row.len());
    let mut nodes = row.into_iter().peekable();
    while let Some(node) = nodes.next() {
        let Node::Constant(value) = node else {
            set.push(node);
            continue;
        };
        let ends_a_value = |node: &Node| {
            matches!(node.class(), Class::Ordinary | Class::Close)
                && !matches!(node, Node::Text(_) | Node::Space(..))
                && !matches!(node, Node::Symbol(symbol) if "|/…⋯".contains(symbol.glyph))
        };
        if set.last().is_some_and(ends_a_value) {
            set.push(symbol('⋅'));
        }
        let before = room_after(set.last());
        let after = room_before(nodes.peek());
        let number = number(&value, if before < after { before } else { after });
        let follows_operator = set.last().is_some_and(|node| node.class() == Class::Binary);
        let enclosed = value.starts_with('-') && (follows_operator || after == Room::Digits);
        set.extend(enclose(number, enclosed));
    }
    set
}

/// A constant that is a whole argument.
pub fn alone(value: &str) -> Node {
    Node::Group(number(value, Room::Sum))
}

/// A constant that carries a script.
pub fn base(value: &str) -> Node {
    Node::Group(enclose(number(value, Room::Digits), value.starts_with('-')))
}

fn enclose(nodes: Vec<Node>, wanted: bool) -> Vec<Node> {
    if wanted {
        [vec![symbol('(')], nodes, vec![symbol(')')]].concat()
    } else {
        nodes
    }
}

fn room_after(previous: Option<&Node>) -> Room {
    match previous {
        None | Some(Node::Text(_) | Node::Space(..)) => Room::Sum,
        Some(node) if node.is_glyph('+') => Room::Sum,
        Some(node) if "−±⋅×".chars().any(|glyph| node.is_glyph(glyph)) => Room::Product,
        Some(node) => match node.class() {
            Class::Relation | Class::Punctuation | Class::Open => Room::Sum,
            _ => Room::Power,
        },
    }
}

fn room_before(next: Option<&Node>) -> Room {
    match next {
        None | Some(Node::Text(_) | Node::Space(..)) => Room::Sum,
        Some(node) if node.is_glyph('!') => Room::Digits,
        Some(node) if "+−.".chars().any(|glyph| node.is_glyph(glyph)) => Room::Sum,
        Some(node) => match node.class() {
            Class::Relation | Class::Punctuation | Class::Close => Room::Sum,
            _ => Room::Product,
        },
    }
}

fn symbol(glyph: char) -> Node {
    symbols::typed(glyph).map_or(Node::Text(glyph.into()), Node::Symbol)
}

fn number(value: &str, room: Room) -> Vec<Node> {
    match value.strip_prefix('-') {
        Some(magnitude) => {
            let room = if room == Room::Sum {
                Room::Product
            } else {
                room
            };
            [vec![symbol('−')], number(magnitude, room)].concat()
        }
        None => round(value, room).unwrap_or_else(|| digits(value)),
    }
}

/// A round number as a power of ten, if there is room for that.
fn round(value: &str, room: Room) -> Option<Vec<Node>> {
    let (decimal, exponent) = value.split_once(['e', 'E']).unwrap_or((value, "0"));
    let (whole, fraction) = decimal.split_once('.').unwrap_or((decimal, ""));
    let all = format!("{whole}{fraction}");
    let significant = all.trim_start_matches('0');
    let lead = significant.trim_end_matches('0');
    let exponent = exponent.parse::<i32>().ok()? as isize + significant.len() as isize
        - 1
        - fraction.len() as isize;
    let power = || {
        let magnitude = Node::Number(exponent.abs().to_string());
        let above = if exponent < 0 {
            vec![symbol('−'), magnitude]
        } else {
            vec![magnitude]
        };
        let (base, above) = (Node::Number("10".into()), Some(Node::Group(above)));
        Node::Scripts(Box::new(Scripts {
            base,
            below: None,
            above,
            limits: None,
        }))
    };
    let times = |factor: String| vec![Node::Number(factor), symbol('⋅'), power()];
    let offset = significant.get(1..)?.trim_start_matches('0');
    match lead.len() {
        _ if exponent.abs() < 4 => None,
        1 if lead == "1" && room >= Room::Power => Some(vec![power()]),
        1 if room >= Room::Product && exponent != 4 => Some(times(lead.into())),
        2 if room >= Room::Product && exponent != 4 => {
            Some(times(format!("{}.{}", &lead[..1], &lead[1..])))
        }
        _ if room == Room::Sum
            && value == significant
            && value.starts_with('1')
            && exponent >= 6
            && offset.len() <= 2 =>
        {
            Some(vec![power(), symbol('+'), Node::Number(offset.into())])
        }
        _ => None,
    }
}

/// The digits, in groups of three when there are many.
fn digits(value: &str) -> Vec<Node> {
    if value.len() <= 4 || !value.bytes().all(|byte| byte.is_ascii_digit()) {
        return vec![Node::Number(value.into())];
    }
    let groups = value.as_bytes().rchunks(3).rev();
    let spaced = groups.flat_map(|group| {
        let digits = group.iter().copied().map(char::from).collect();
        [Node::Space(",", 3), Node::Number(digits)]
    });
    spaced.skip(1).collect()
}
