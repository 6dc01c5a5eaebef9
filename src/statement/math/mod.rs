//! Formulas: LaTeX mathematics read into a tree, and written as MathML, Typst or TeX again.
//!
//! Only what `amsmath` and `amssymb` define is written, so a formula that is read without an error
//! compiles wherever a judge takes TeX, and can do nothing there but typeset.
//!
//! No crate serves: one tree has to give all three forms, and to set constants. `math-core` and
//! `pulldown-latex` give only MathML, and `mitex` gives only Typst.

mod call;
mod commands;
mod environment;
mod mathml;
mod number;
mod parse;
mod symbols;
mod tex;
mod typst;
mod value;

use std::ops::Range;

use commands::{Command, Font};
use environment::Table;
pub use parse::token_at;
use symbols::{Class, Symbol};
pub use value::Bound;

use crate::diagnostic::Diagnostic;
use crate::program::Constants;

#[derive(Clone, Debug, PartialEq)]
pub struct Formula(Vec<Node>);

/// What is wrong with which bytes of a formula.
#[derive(Debug)]
pub struct Mistake {
    pub span: Range<usize>,
    pub diagnostic: Diagnostic,
}

#[derive(Clone, Debug, PartialEq)]
enum Node {
    Number(String),
    /// The value of a numeric constant, until its neighbours show how to set it.
    Constant(String),
    Symbol(Symbol),
    /// A relation after `\not`.
    Negated(Symbol),
    /// A name such as `log`; with `limits`, displays set its scripts below and above it.
    Function {
        name: String,
        limits: bool,
    },
    Text(String),
    /// The command and its width in 18ths of an em.
    Space(&'static str, i8),
    Group(Vec<Node>),
    Scripts(Box<Scripts>),
    Call(&'static Command, Vec<Node>),
    Root {
        index: Vec<Node>,
        body: Box<Node>,
    },
    Font(Font, Box<Node>),
    Colour(&'static str, Box<Node>),
    Fenced {
        open: Option<Symbol>,
        body: Vec<Node>,
        close: Option<Symbol>,
    },
    /// A delimiter from `\big` (1) to `\Bigg` (4); 0 is `\middle`.
    Sized(u8, Symbol),
    Table(Table),
}

#[derive(Clone, Debug, PartialEq)]
struct Scripts {
    base: Node,
    below: Option<Node>,
    above: Option<Node>,
    /// What `\limits` or `\nolimits` said.
    limits: Option<bool>,
}

impl Formula {
    pub fn parse(source: &str, constants: &Constants) -> Result<Formula, Mistake> {
        parse::formula(source, constants).map(Formula)
    }

    pub fn to_mathml(&self, display: bool) -> String {
        mathml::formula(&self.0, display)
    }

    pub fn to_tex(&self) -> String {
        // Two dollars with nothing between them would open a display.
        Some(tex::row(&self.0))
            .filter(|tex| !tex.is_empty())
            .unwrap_or("{}".into())
    }

    pub fn to_typst(&self) -> String {
        typst::row(&self.0)
    }

    /// Turns `0 ≤ k ≤ 0` into `k = 0`.
    pub fn close_range(&mut self) {
        let parts: Vec<&[Node]> = self.0.split(|node| node.is_glyph('≤')).collect();
        if let ([low, value, high], Some(equals)) = (&parts[..], symbols::typed('='))
            && low == high
        {
            self.0 = [value, &[Node::Symbol(equals)][..], low].concat();
        }
    }

    /// Whether it compares things, as a constraint does.
    pub fn is_relation(&self) -> bool {
        self.0.iter().any(|node| node.class() == Class::Relation)
    }
}

/// The TeX command for a character that only mathematics fonts have, such as `≤`.
pub fn command_for(glyph: char) -> Option<&'static str> {
    symbols::typed(glyph).and_then(|symbol| symbol.command)
}

impl Node {
    fn class(&self) -> Class {
        match self {
            Node::Symbol(symbol) | Node::Negated(symbol) | Node::Sized(_, symbol) => symbol.class,
            Node::Function { .. } => Class::Operator,
            Node::Scripts(scripts) => scripts.base.class(),
            Node::Call(command, _) => command.class,
            _ => Class::Ordinary,
        }
    }

    /// Its nodes without the braces around them.
    fn as_row(&self) -> &[Node] {
        match self {
            Node::Group(nodes) => nodes,
            other => std::slice::from_ref(other),
        }
    }

    fn is_glyph(&self, glyph: char) -> bool {
        matches!(self, Node::Symbol(symbol) if symbol.glyph == glyph)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::program::Constant;

    fn parse(source: &str) -> Result<Formula, Mistake> {
        let constants = [
            ("N", "100000"),
            ("M", "200000"),
            ("MOD", "1000000007"),
            ("PRIME", "998244353"),
            ("LOW", "-1000000000"),
            ("EPS", "0.000001"),
            ("K", "18"),
            ("WORD", "a_b"),
        ];
        let constants = constants.map(|(name, value)| {
            let kind = if name == "WORD" {
                Constant::Text
            } else {
                Constant::Decimal
            };
            (name.to_owned(), kind(value.to_owned()))
        });
        Formula::parse(source, &constants.into())
    }

    fn tex(source: &str) -> String {
        parse(source).unwrap().to_tex()
    }

    #[test]
    fn constants_are_set_well() {
        assert_eq!(tex(r"n \le {{N}}"), r"n \le 10^5");
        assert_eq!(tex("{{ M }}"), r"2 \cdot 10^5");
        assert_eq!(tex(r"x \bmod {{PRIME}}"), r"x \bmod 998\,244\,353");
        assert_eq!(tex("{{LOW}} < {{MOD}}"), "-10^9 < 10^9 + 7");
        assert_eq!(tex("{{EPS}}"), "10^{-6}");
        assert_eq!(tex("10^{{K}} + 2^{{{K}}}"), "10^{18} + 2^{18}");
        assert_eq!(tex("{{WORD}}"), r"\text{a}\_\text{b}");
    }

    #[test]
    fn constants_keep_their_value_among_operators() {
        assert_eq!(tex("x - {{MOD}}"), r"x - 1\,000\,000\,007");
        assert_eq!(tex("x / {{M}}"), r"x/200\,000");
        assert_eq!(tex("{{N}}^2"), r"{100\,000}^2");
        assert_eq!(tex("2{{K}}"), r"2 \cdot 18");
        assert_eq!(tex("x - {{LOW}}"), "x - (-10^9)");
    }

    #[test]
    fn a_range_of_one_value_is_an_equation() {
        for (range, closed) in [
            (r"18 \le k \le {{K}}", "k = 18"),
            (r"1 \le k \le 2", r"1 \le k \le 2"),
        ] {
            let mut formula = parse(range).unwrap();
            formula.close_range();
            assert_eq!(formula.to_tex(), closed);
        }
    }

    #[test]
    fn what_latex_lacks_is_rewritten() {
        assert_eq!(tex(r"a \lt b ≤ α"), r"a < b \le \alpha");
        assert_eq!(tex(r"{n \choose k}"), r"{\binom{n}{k}}");
        assert_eq!(tex(r"\text{if $x$ is 5\%}"), r"\text{if }x\text{ is 5}\%");
    }

    #[test]
    fn written_tex_reads_back_the_same() {
        let sources = [
            r"\sum\limits_{i=1}^{n} a_i' \cdot \left\lfloor \frac{x}{2} \right\rfloor",
            r"\sqrt[n+1]{x} \equiv \operatorname{lcm}(a, b) \pmod{m}",
            r"\begin{cases} 1 & \text{if } x \\ \mathbb{R} & \texttt{no} \end{cases}",
            r"\begin{array}{l|r} \hline a & b \\ {}[c] & d \\ \hline \end{array}",
            r"\bigl( \overline{ab} \bigr) \not\in \{ x \mid \textcolor{red}{y} \}",
        ];
        for source in sources {
            let once = tex(source);
            assert_eq!(tex(&once), once, "{source}");
        }
    }

    #[test]
    fn mistakes_point_at_their_cause() {
        let cases = [
            (r"1 + \input{x}", r"\input"),
            (r"\text{a \write18{x}}", r"\write"),
            ("a^b^c", "^"),
            ("a + {b", "{"),
            (r"\left( a", r"\left"),
            ("n < {{MAX_M}}", "{{MAX_M}}"),
            ("50 % 7", "%"),
            (r"\frac{a}", r"\frac"),
        ];
        for (source, cause) in cases {
            assert_eq!(&source[parse(source).unwrap_err().span], cause, "{source}");
        }
        assert!(parse(&"{".repeat(5000)).is_err());
        assert!(parse(&r"\sqrt".repeat(5000)).is_err());
        assert!(parse(&r"\bf ".repeat(5000)).is_err());
    }
}
