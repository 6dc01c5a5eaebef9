//! The keys of `problem.toml`.

use crate::formats::native::{
    CHANNELS, COMPARISONS, ORDERS, POINTS, PROTOCOLS, SCORE_MODES, SCORINGS, words,
};
use crate::typed_toml::Shape::{
    self, AnyOf, Boolean, Choice, Integer, List, Map, Number, Table, Text,
};
use crate::typed_toml::{Format, Key, TEXTS, optional, required};

pub const VERDICTS: &[&str] = &["AC", "WA", "TLE", "MLE", "OLE", "RTE", "rejected"];

const OUTPUT_ONLY: &str = "an output-only task is marked with `only = true` under [output]";

const SCALAR: Shape = AnyOf(&[Text, Number]);
const SOLUTION: Shape = AnyOf(&[Text, Table(SOLUTION_KEYS)]);

pub const FORMAT: Format = Format {
    shape: Table(&[
        required("format", Integer, "The version of this format.", "1"),
        required("title", Text, "The problem's title.", "\"My Problem\""),
        optional(
            "titles",
            Map(&Text),
            "The title in other languages, by language code.",
        ),
        optional("authors", TEXTS, "Who made the problem."),
        optional("source", Text, "The contest that it comes from."),
        optional("source-url", Text, "Where that contest is found."),
        optional("license", Text, "Such as CC BY-SA 4.0."),
        optional("uuid", Text, "The identity that Kattis packages carry."),
        optional(
            "score-mode",
            Choice(&words(&SCORE_MODES)),
            "How CMS joins the scores of a contestant's submissions.",
        ),
        optional(
            "limits",
            Table(LIMITS),
            "What a solution may use on one test.",
        ),
        optional(
            "constants",
            Map(&SCALAR),
            "Values that jury programs, constraints and statements share.",
        ),
        optional("input", Table(INPUT), "What a valid input is."),
        optional("output", Table(OUTPUT), "What a right output is."),
        optional(
            "grader",
            Table(GRADER),
            "The judge's code that calls each solution.",
        ),
        super::documents::STATEMENT,
        optional("generate", List(&Table(GENERATE)), "Generated tests."),
        optional(
            "subtask",
            List(&Table(SUBTASK)),
            "Groups of tests that earn points.",
        ),
        required(
            "solutions",
            Table(SOLUTIONS),
            "Every solution, under what is expected of it.",
            "{ reference = \"solutions/FILE\" }",
        ),
        optional(
            "stress",
            Table(&[optional(
                "run",
                TEXTS,
                "Generator commands with {seed}, {LOW..HIGH} and {a|b}.",
            )]),
            "Where searches get inputs.",
        ),
        optional(
            "harden",
            Table(&[optional(
                "dismiss",
                TEXTS,
                "Surviving mutants that are no longer shown.",
            )]),
            "What harden leaves alone.",
        ),
    ]),
    refusals: &[("output-only", OUTPUT_ONLY), ("submit-answer", OUTPUT_ONLY)],
};

const LIMITS: &[Key] = &[
    optional(
        "time",
        SCALAR,
        "CPU time, such as \"1s\", \"1500ms\" or 1.5.",
    ),
    optional("memory", SCALAR, "Peak memory, such as \"256MiB\"."),
    optional(
        "output",
        SCALAR,
        "The size of the output, such as \"8MiB\".",
    ),
    optional(
        "accepted-margin",
        Number,
        "Accepted solutions should be this many times faster than the limit.",
    ),
    optional(
        "too-slow-margin",
        Number,
        "Too-slow solutions should take this many times the limit.",
    ),
    optional(
        "checker-time",
        SCALAR,
        "CPU time for one run of a checker or an interactor.",
    ),
    optional(
        "generator-time",
        SCALAR,
        "CPU time for one run of a generator or a validator.",
    ),
];

const INPUT: &[Key] = &[
    optional(
        "validator",
        TEXTS,
        "A program that exits with 0 or 42 on a valid input.",
    ),
    optional("validator-args", TEXTS, "Arguments for the validator."),
    optional(
        "cross-check",
        Boolean,
        "Whether the validator is held against the declaration.",
    ),
    optional(
        "unreachable",
        TEXTS,
        "Bounds that no test can reach, such as \"u = n\".",
    ),
    optional("layout", Text, "The input's lines, one to a line."),
    optional(
        "constraints",
        TEXTS,
        "What holds of the values in the layout.",
    ),
    optional(
        "file",
        Text,
        "The file that solutions read in place of stdin.",
    ),
];

const OUTPUT: &[Key] = &[
    optional(
        "compare",
        Choice(&words(&COMPARISONS)),
        "How white space counts.",
    ),
    optional(
        "order",
        Choice(&words(&ORDERS)),
        "Whether the tokens, or the lines, may come in any order.",
    ),
    optional("ignore-case", Boolean, "Whether letter case is ignored."),
    optional(
        "tolerance",
        Number,
        "The absolute or relative error allowed in numbers.",
    ),
    optional(
        "absolute-tolerance",
        Number,
        "The absolute error allowed in numbers.",
    ),
    optional(
        "relative-tolerance",
        Number,
        "The relative error allowed in numbers.",
    ),
    optional("checker", Text, "A program that judges outputs."),
    optional("interactor", Text, "A program that talks to solutions."),
    optional(
        "manager",
        Text,
        "A program that talks to several copies of a solution.",
    ),
    optional(
        "processes",
        Integer,
        "How many copies of a solution the manager talks to.",
    ),
    optional(
        "channel",
        Choice(&words(&CHANNELS)),
        "How each copy reaches the manager.",
    ),
    optional(
        "only",
        Boolean,
        "Whether contestants hand in outputs, and no program.",
    ),
    optional(
        "protocol",
        Choice(&words(&PROTOCOLS)),
        "How the checker or interactor is called.",
    ),
    optional(
        "args",
        TEXTS,
        "Further arguments for the checker or interactor.",
    ),
    optional(
        "points",
        Choice(&words(&POINTS)),
        "What a testlib program's `points X` means.",
    ),
    optional(
        "probe",
        Boolean,
        "Whether the checker is tried on malformed output.",
    ),
    optional(
        "passes",
        Integer,
        "The most passes of a multi-pass problem.",
    ),
    optional(
        "file",
        Text,
        "The file that solutions write in place of stdout.",
    ),
];

const GRADER: &[Key] = &[
    required(
        "name",
        Text,
        "The name by which a grader imports the solution.",
        "\"towers\"",
    ),
    required(
        "private",
        TEXTS,
        "The judge's grader in each language.",
        "[\"grader/grader.cpp\"]",
    ),
    optional(
        "public",
        TEXTS,
        "The graders that contestants get, if not the private ones less their secret lines.",
    ),
    optional(
        "skeleton",
        TEXTS,
        "A solution to fill in, for each language.",
    ),
    optional(
        "input-header",
        Text,
        "Secret lines that the private grader reads first.",
    ),
    optional(
        "output-header",
        Text,
        "Secret lines that the private grader prints first.",
    ),
];

const GENERATE: &[Key] = &[
    required(
        "name",
        Text,
        "The tests are secret/NAME, or secret/NAME-01 and so on.",
        "\"random\"",
    ),
    optional(
        "run",
        Text,
        "A generator and its arguments, with {seed}, {index} and {CONSTANT}.",
    ),
    optional(
        "from",
        Text,
        "In place of run: a short input for steps to start from.",
    ),
    optional(
        "steps",
        TEXTS,
        "Steps that grow or change the input, as harden writes them.",
    ),
    optional(
        "where",
        TEXTS,
        "Constraints on an input drawn from the declaration.",
    ),
    optional("version", Integer, "The version of the built-in generator."),
    optional(
        "seed",
        Integer,
        "The seed of the first test; later ones count up.",
    ),
    optional("count", Integer, "How many tests."),
    optional("subtask", TEXTS, "The subtasks that these tests join."),
];

const SUBTASK: &[Key] = &[
    required(
        "name",
        Text,
        "What reports and solutions call it.",
        "\"small\"",
    ),
    required("points", Number, "The most that it earns.", "30"),
    optional(
        "tests",
        TEXTS,
        "Patterns over test names, such as \"secret/small-*\".",
    ),
    optional(
        "scoring",
        Choice(&words(&SCORINGS)),
        "How its tests earn its points.",
    ),
    optional(
        "requires",
        TEXTS,
        "Earlier subtasks that must be passed first.",
    ),
    optional(
        "constants",
        Map(&SCALAR),
        "Replace constants for its tests.",
    ),
    optional(
        "constraints",
        TEXTS,
        "Added to the declared input for its tests.",
    ),
    optional(
        "validator",
        TEXTS,
        "A further validator, for its tests only.",
    ),
    optional(
        "validator-args",
        TEXTS,
        "Arguments for the validator on its tests.",
    ),
];

const SOLUTIONS: &[Key] = &[
    required(
        "reference",
        SOLUTION,
        "The accepted solution that writes the answers.",
        "\"solutions/FILE\"",
    ),
    optional("accepted", List(&SOLUTION), "AC on every test."),
    optional(
        "partial",
        List(&SOLUTION),
        "Earn the score or the subtask verdicts that they declare.",
    ),
    optional(
        "wrong-answer",
        List(&SOLUTION),
        "WA on some test, and otherwise AC.",
    ),
    optional(
        "time-limit",
        List(&SOLUTION),
        "TLE on some test, and otherwise AC.",
    ),
    optional(
        "memory-limit",
        List(&SOLUTION),
        "MLE on some test, and otherwise AC.",
    ),
    optional(
        "runtime-error",
        List(&SOLUTION),
        "RTE on some test, and otherwise AC.",
    ),
    optional("rejected", List(&SOLUTION), "Fail in any way."),
    optional(
        "brute-force",
        List(&SOLUTION),
        "May run out of time or memory, and are never wrong.",
    ),
    optional(
        "other",
        List(&SOLUTION),
        "Are run, and held only to what they declare.",
    ),
];

const SOLUTION_KEYS: &[Key] = &[
    required(
        "file",
        Text,
        "The program's file or folder.",
        "\"solutions/FILE\"",
    ),
    optional(
        "language",
        Text,
        "Its language, where the file name does not tell it, such as \"pypy\".",
    ),
    optional("score", List(&Number), "Its score, or [low, high]."),
    optional(
        "subtasks",
        Map(&List(&Choice(VERDICTS))),
        "Its verdict, or allowed verdicts, by subtask.",
    ),
];
