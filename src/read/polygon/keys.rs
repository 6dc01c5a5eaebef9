//! Every element and attribute of `problem.xml` that is known, so that no other goes unreported.
//!
//! Each of these is read elsewhere in this folder, or changes neither a test nor a verdict.

use super::Package;
use crate::diagnostic::Diagnostic;
use crate::read::xml::Element;

/// An element's name, its attributes and the elements inside it.
const KNOWN: [(&str, &str, &str); 44] = [
    (
        "problem",
        "revision short-name url uuid-from-history",
        "names statements tutorials judging files assets properties stresses tags documents \
         materials",
    ),
    ("names", "", "name"),
    ("name", "language value", ""),
    ("statements", "latex-pdf-mode", "statement"),
    ("statement", "charset language mathjax path type", ""),
    ("tutorials", "latex-pdf-mode", "tutorial"),
    ("tutorial", "charset language mathjax path type", ""),
    (
        "judging",
        "cpu-name cpu-speed input-file output-file run-count treat-points-from-checker-as-percent",
        "testset",
    ),
    (
        "testset",
        "name",
        "time-limit memory-limit test-count input-path-pattern output-path-pattern \
         answer-path-pattern tests groups",
    ),
    ("tests", "", "test"),
    (
        "test",
        "method cmd sample description group points from-file verdict testset",
        "",
    ),
    ("groups", "", "group"),
    (
        "group",
        "name points points-policy feedback-policy",
        "dependencies",
    ),
    ("dependencies", "", "dependency"),
    ("dependency", "group", ""),
    ("files", "", "resources attachments executables"),
    ("resources", "", "file"),
    ("attachments", "", "file"),
    ("file", "path type for-types main", "stages assets"),
    ("stages", "", "stage"),
    ("stage", "name", ""),
    ("asset", "name", ""),
    ("executables", "", "executable"),
    ("executable", "", "source binary"),
    ("source", "path type", ""),
    ("binary", "path type", ""),
    ("copy", "path type", ""),
    (
        "assets",
        "",
        "checker interactor validators validator solutions scorer asset",
    ),
    ("checker", "name type", "source binary copy testset"),
    ("interactor", "", "source binary copy runs"),
    ("runs", "", "run"),
    ("validators", "", "validator"),
    ("validator", "", "source binary testset"),
    ("scorer", "type", "source binary"),
    ("solutions", "", "solution"),
    ("solution", "tag note", "source binary extra-tags"),
    ("extra-tags", "", "extra-tag"),
    ("extra-tag", "tag group testset", ""),
    ("properties", "", "property"),
    ("property", "name value", ""),
    ("tags", "", "tag"),
    ("tag", "value", ""),
    ("documents", "", "document"),
    ("document", "path type", ""),
];

impl Package<'_> {
    /// Reports what `problem.xml` holds and setter does not use.
    pub(super) fn report_unused(&mut self) {
        add_unknown(self.root, &mut self.problem.notes);
        if let Some(scorer) = self.root.find("assets/scorer") {
            self.skip(
                scorer,
                "the scorer is not run, so the scores are those of the groups",
            );
        }
        if let Some(stress) = self.root.find("stresses/list/stress") {
            self.skip(stress, "the stress tests are not run");
        }
        let unused = [
            ("tags/tag", "the problem's tags"),
            (
                "documents/document",
                "the description and other documents of problem.xml",
            ),
            ("materials/material", "the materials of problem.xml"),
        ];
        for (path, what) in unused {
            if self.root.find(path).is_some() {
                self.problem.extras.push(what.to_owned());
            }
        }
    }
}

fn add_unknown(element: &Element, notes: &mut Vec<Diagnostic>) {
    let Some((name, attributes, children)) = KNOWN.iter().find(|(name, ..)| *name == element.name)
    else {
        return;
    };
    let mut warn = |place: &Element, what: String, typed: &str, known: &str| {
        let warning = Diagnostic::warning(format!("the unknown {what} of <{name}> is ignored"));
        if notes.iter().all(|note| note.message != warning.message) {
            let warning = warning.suggest(typed, known.split_whitespace());
            notes.push(place.place(warning));
        }
    };
    let is_among = |known: &str, typed: &str| known.split_whitespace().any(|own| own == typed);
    for typed in element.attribute_names() {
        if !is_among(attributes, typed) {
            warn(element, format!("attribute `{typed}`"), typed, attributes);
        }
    }
    let is_known = |child: &&Element| is_among(children, &child.name);
    for child in element.children.iter().filter(|child| !is_known(child)) {
        let typed = &child.name;
        warn(child, format!("part <{typed}>"), typed, children);
    }
    for child in element.children.iter().filter(is_known) {
        add_unknown(child, notes);
    }
}
