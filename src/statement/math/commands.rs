//! The commands of formulas other than symbols, as data.

use super::Class;

/// A command with arguments. In its templates, `①` and `②` stand for them.
#[derive(Debug, PartialEq)]
pub struct Command {
    pub name: &'static str,
    pub mathml: &'static str,
    pub typst: &'static str,
    pub class: Class,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Font {
    Roman,
    Italic,
    Bold,
    BoldItalic,
    Sans,
    Mono,
    Blackboard,
    Script,
    Fraktur,
}

const fn command(name: &'static str, mathml: &'static str, typst: &'static str) -> Command {
    Command {
        name,
        mathml,
        typst,
        class: Class::Ordinary,
    }
}

macro_rules! over {
    ($name:literal, $mark:literal, $stretchy:literal, $typst:literal) => {
        command(
            $name,
            concat!(
                "<mover accent=true>①<mo stretchy=",
                $stretchy,
                ">",
                $mark,
                "</mo></mover>"
            ),
            concat!($typst, "(①)"),
        )
    };
}

macro_rules! binomial {
    ($attribute:literal) => {
        concat!(
            "<mrow",
            $attribute,
            "><mo>(</mo><mfrac linethickness=0>①②</mfrac><mo>)</mo></mrow>"
        )
    };
}

#[rustfmt::skip]
pub const COMMANDS: &[Command] = &[
    command("frac", "<mfrac>①②</mfrac>", "frac(①, ②)"),
    command("dfrac", "<mfrac displaystyle=true>①②</mfrac>", "display(frac(①, ②))"),
    command("tfrac", "<mfrac displaystyle=false>①②</mfrac>", "inline(frac(①, ②))"),
    command("binom", binomial!(""), "binom(①, ②)"),
    command("dbinom", binomial!(" displaystyle=true"), "display(binom(①, ②))"),
    command("tbinom", binomial!(" displaystyle=false"), "inline(binom(①, ②))"),
    command("overset", "<mover>②①</mover>", "attach(limits(②), t: ①)"),
    command("underset", "<munder>②①</munder>", "attach(limits(②), b: ①)"),
    over!("hat", "^", false, "hat"),
    over!("widehat", "^", true, "hat"),
    over!("tilde", "~", false, "tilde"),
    over!("widetilde", "~", true, "tilde"),
    over!("bar", "¯", false, "macron"),
    over!("dot", "˙", false, "dot"),
    over!("ddot", "¨", false, "dot.double"),
    over!("check", "ˇ", false, "caron"),
    over!("breve", "˘", false, "breve"),
    over!("acute", "´", false, "acute"),
    over!("grave", "`", false, "grave"),
    command("vec", "<mover accent=true>①<mo class=arrow stretchy=false>→</mo></mover>", "arrow(①)"),
    over!("overrightarrow", "→", true, "arrow"),
    over!("overleftarrow", "←", true, "arrow.l"),
    over!("overbrace", "⏞", true, "overbrace"),
    command("underbrace", "<munder accentunder=true>①<mo>⏟</mo></munder>", "underbrace(①)"),
    command("overline", "<mrow class=overline>①</mrow>", "overline(①)"),
    command("underline", "<mrow class=underline>①</mrow>", "underline(①)"),
    command("boxed", "<mrow class=boxed>①</mrow>", "#box(stroke: 0.4pt, inset: (x: 2pt), outset: (y: 3pt), $①$);"),
    command("phantom", "<mphantom>①</mphantom>", "#hide($①$);"),
    command("pmod", "<mrow><mspace width=.5em /><mo stretchy=false>(</mo><mo lspace=0 rspace=.33em>mod</mo>①<mo stretchy=false>)</mo></mrow>", "#h(0.5em); \\( op(\"mod\") #h(0.16em); ① \\)"),
    command("mod", "<mrow><mo lspace=.67em rspace=.33em>mod</mo>①</mrow>", "#h(0.5em); op(\"mod\") #h(0.16em); ①"),
    command("mathord", "①", "class(\"normal\", ①)"),
    command("displaystyle", "<mstyle displaystyle=true scriptlevel=0>①</mstyle>", "display(①)"),
    command("textstyle", "<mstyle displaystyle=false scriptlevel=0>①</mstyle>", "inline(①)"),
    command("scriptstyle", "<mstyle displaystyle=false scriptlevel=1>①</mstyle>", "script(①)"),
    Command { class: Class::Binary, ..command("bmod", "<mo lspace=.28em rspace=.28em>mod</mo>", "class(\"binary\", op(\"mod\"))") },
    Command { class: Class::Binary, ..command("mathbin", "<mrow class=mathbin>①</mrow>", "class(\"binary\", ①)") },
    Command { class: Class::Operator, ..command("mathop", "<mrow class=mathop>①</mrow>", "op(①, limits: #true)") },
    Command { class: Class::Relation, ..command("mathrel", "<mrow class=mathrel>①</mrow>", "class(\"relation\", ①)") },
    Command { class: Class::Relation, ..command("stackrel", "<mover>②①</mover>", "attach(limits(②), t: ①)") },
    Command { class: Class::Relation, ..command("xrightarrow", "<mover><mo minsize=1.5em>→</mo>①</mover>", "attach(stretch(→, size: #150%), t: ①)") },
    Command { class: Class::Relation, ..command("xleftarrow", "<mover><mo minsize=1.5em>←</mo>①</mover>", "attach(stretch(←, size: #150%), t: ①)") },
];

/// Each font's command, its command for text, and the switch of plain TeX.
pub const FONTS: [(Font, &str, Option<&str>, Option<&str>); 9] = [
    (Font::Roman, "mathrm", Some("textrm"), Some("rm")),
    (Font::Italic, "mathit", Some("textit"), Some("it")),
    (Font::Bold, "mathbf", Some("textbf"), Some("bf")),
    (Font::BoldItalic, "boldsymbol", None, None),
    (Font::Sans, "mathsf", Some("textsf"), Some("sf")),
    (Font::Mono, "mathtt", Some("texttt"), Some("tt")),
    (Font::Blackboard, "mathbb", None, None),
    (Font::Script, "mathcal", None, Some("cal")),
    (Font::Fraktur, "mathfrak", None, None),
];

/// Names that browsers' renderers and popular packages add, and what they stand for.
pub const SYNONYMS: [(&str, &str); 26] = [
    ("lt", "<"),
    ("gt", ">"),
    ("coloneqq", ":="),
    ("degree", r"^\circ"),
    ("N", r"\mathbb{N}"),
    ("Z", r"\mathbb{Z}"),
    ("Q", r"\mathbb{Q}"),
    ("R", r"\mathbb{R}"),
    ("lcm", r"\operatorname{lcm}"),
    ("mex", r"\operatorname{mex}"),
    ("sgn", r"\operatorname{sgn}"),
    ("argmin", r"\operatorname*{argmin}"),
    ("argmax", r"\operatorname*{argmax}"),
    ("dag", r"\dagger"),
    ("ddag", r"\ddagger"),
    ("bigtriangleup", r"\triangle"),
    ("thinspace", r"\,"),
    ("enspace", r"\;\:"),
    (">", r"\:"),
    ("\n", r"\ "),
    ("nonumber", ""),
    ("notag", ""),
    ("allowbreak", ""),
    ("nobreak", ""),
    ("strut", ""),
    ("mathstrut", ""),
];

pub const FUNCTIONS: [&str; 22] = [
    "arccos", "arcsin", "arctan", "arg", "cos", "cosh", "cot", "coth", "csc", "deg", "dim", "exp",
    "hom", "ker", "lg", "ln", "log", "sec", "sin", "sinh", "tan", "tanh",
];

pub const FUNCTIONS_WITH_LIMITS: [&str; 10] = [
    "det", "gcd", "inf", "lim", "liminf", "limsup", "max", "min", "Pr", "sup",
];

pub const SPACES: [(&str, i8); 7] = [
    (",", 3),
    (":", 4),
    (";", 5),
    ("!", -3),
    (" ", 6),
    ("quad", 18),
    ("qquad", 36),
];

pub const SIZES: [&str; 4] = ["big", "Big", "bigg", "Bigg"];

/// The colours that TeX's `color` package names.
pub const COLOURS: [&str; 8] = [
    "red", "green", "blue", "cyan", "magenta", "yellow", "black", "white",
];

pub fn named(name: &str) -> Option<&'static Command> {
    COMMANDS.iter().find(|command| command.name == name)
}

/// Puts written arguments into a template.
pub fn fill(template: &str, arguments: &[String]) -> String {
    let mut filled = String::new();
    for character in template.chars() {
        match character {
            '①' => filled.push_str(&arguments[0]),
            '②' => filled.push_str(&arguments[1]),
            other => filled.push(other),
        }
    }
    filled
}

impl Command {
    pub fn arity(&self) -> usize {
        self.mathml.matches(['①', '②']).count()
    }

    /// Whether it takes the rest of its group rather than an argument.
    pub fn is_switch(&self) -> bool {
        self.name.ends_with("style")
    }

    /// Whether scripts on it always go below and above.
    pub fn takes_limits(&self) -> bool {
        self.name.ends_with("brace")
    }
}

impl Font {
    /// Its command in mathematics, and in text if it has one.
    pub fn commands(self) -> (&'static str, Option<&'static str>) {
        let row = FONTS.iter().find(|row| row.0 == self).unwrap_or(&FONTS[0]);
        (row.1, row.2)
    }
}

/// The height of a sized delimiter, in ems.
pub fn delimiter_height(size: u8) -> f32 {
    f32::from(size + 1) * 6.0 / 10.0
}
