//! Zipped packages, and damaged files of every kind.

use std::io::{Cursor, Write};

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::fixtures::*;
use crate::support::Tree;

/// A zip of `p/` with `prefix` before each name, and whatever `more` adds.
fn zipped(
    tree: &Tree,
    prefix: &str,
    more: impl FnOnce(&mut ZipWriter<Cursor<Vec<u8>>>),
) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for name in listing(tree, "p") {
        let (path, name) = (tree.path(&format!("p/{name}")), format!("{prefix}{name}"));
        match std::fs::read_link(&path) {
            Ok(target) => zip
                .add_symlink(name, target.to_str().unwrap(), SimpleFileOptions::default())
                .unwrap(),
            Err(_) => add(&mut zip, &name, &std::fs::read(path).unwrap()),
        }
    }
    more(&mut zip);
    zip.finish().unwrap().into_inner()
}

fn add(zip: &mut ZipWriter<Cursor<Vec<u8>>>, name: &str, bytes: &[u8]) {
    zip.start_file(name, SimpleFileOptions::default()).unwrap();
    zip.write_all(bytes).unwrap();
}

#[test]
fn a_zip_verifies_like_its_folder() {
    let tree = legacy_subtasks();
    for (file, prefix) in [("flat.zip", ""), ("wrapped.KPP", "sum/")] {
        tree.write(file, zipped(&tree, prefix, |_| {}));
        assert_eq!(solution(&verified(&tree, file), "small.c")["score"], 30.0);
    }
}

#[test]
fn nothing_is_written_or_read_outside_the_archive() {
    let tree = kattis("");
    tree.write("elsewhere/kept.in", "1 2\n");
    let elsewhere = tree.path("elsewhere").display().to_string();
    let link_out = |zip: &mut ZipWriter<_>| {
        zip.add_symlink("data/secret", &elsewhere, SimpleFileOptions::default())
            .unwrap()
    };
    let archives = [
        (
            zipped(&tree, "", |zip| add(zip, "../up.txt", b"")),
            "leads outside",
        ),
        (
            zipped(&tree, "", |zip| add(zip, &format!("{elsewhere}/new"), b"")),
            "leads outside",
        ),
        (zipped(&tree, "", link_out), "leads outside"),
        (
            zipped(&tree, "", |zip| {
                link_out(zip);
                add(zip, "data/secret/new", b"");
            }),
            "cannot unpack",
        ),
    ];
    for (archive, message) in archives {
        tree.write("a.zip", archive)
            .setter("verify a.zip")
            .exits(2)
            .says(message);
    }
    assert_eq!(listing(&tree, "elsewhere"), ["kept.in"]);
}

#[test]
fn limits_hold_whatever_the_archive_claims() {
    let tree = kattis("");
    tree.write("deep.zip", zipped(&tree, &"a/".repeat(40), |_| {}));
    tree.setter("verify deep.zip").exits(2).says("32 levels");

    let honest = zipped(&tree, "", |zip| add(zip, "large", &[b'x'; 5000]));
    // The last entry's size stands 24 bytes into its record in the directory.
    let size_at = honest
        .windows(4)
        .rposition(|mark| mark == b"PK\x01\x02")
        .unwrap()
        + 24;
    for (claimed, message) in [
        (4_000_000_000u32, "more than the limit"),
        (10, "cannot unpack"),
    ] {
        let mut archive = honest.clone();
        archive[size_at..size_at + 4].copy_from_slice(&claimed.to_le_bytes());
        tree.write("a.zip", archive)
            .setter("verify a.zip")
            .exits(2)
            .says(message);
    }
    tree.write("cut.zip", &honest[..honest.len() / 2]);
    tree.setter("verify cut.zip")
        .exits(2)
        .says("not a whole zip");
}

/// Damages each file in turn, and reads the package without running any of it.
fn survives_damage(tree: &Tree, package: &str, files: &[&str]) {
    let cases = std::env::var("PROPTEST_CASES").map_or(25, |cases| cases.parse().unwrap());
    let pieces = [
        "",
        "\n",
        "-",
        ":",
        "0",
        "-1",
        "1e999",
        "99999999999999999999",
        "[",
        "{",
        "}",
        "\"",
        "*a",
        "&a ",
        "~",
        "<",
        "/>",
        "%",
        "../",
        "é",
        "\0",
    ];
    let edit = (
        any::<prop::sample::Index>(),
        0..6usize,
        prop::sample::select(pieces.to_vec()),
    );
    for file in files {
        let whole = std::fs::read(tree.path(file)).unwrap();
        let config = Config {
            cases,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..Config::default()
        };
        let result =
            TestRunner::new(config).run(&prop::collection::vec(edit.clone(), 1..4), |edits| {
                let mut bytes = whole.clone();
                for (at, length, piece) in edits {
                    let at = at.index(bytes.len() + 1);
                    bytes.splice(at..(at + length).min(bytes.len()), piece.bytes());
                }
                let ran = tree
                    .write(file, bytes)
                    .setter(&format!("generate {package} --test no-such-test"));
                prop_assert!(
                    ran.status == 2 && ran.stderr.contains("error"),
                    "{}",
                    ran.text()
                );
                Ok(())
            });
        result.unwrap_or_else(|failure| panic!("{file}: {failure}"));
        tree.write(file, whole);
    }
}

#[test]
fn damaged_files_give_errors_and_never_a_crash() {
    let tree = legacy_subtasks();
    tree.write(
        "p/problem.yaml",
        "type: scoring\nname: {en: A}\nconstants: {n: 5}\nlimits: {memory: 64, time_limit: 1.5}\n",
    );
    tree.write("p/domjudge-problem.ini", "name=\"A\"\ntimelimit='2'\n");
    tree.write(
        "p/submissions/submissions.yaml",
        "'*/s{m,u}*':\n  score: [0, 100]\n  secret/g1: {permitted: [AC]}\n",
    );
    tree.write("p/generators/echo.c", ECHO);
    let listed = "data:\n  secret:\n    data:\n      - a: &a {generate: 'echo.c {{n}} {seed:1}', count: 1..=3}\n      - b: {include: [sample], data: [c: *a]}\n  sample: {data: {'1': {in: 1 2}}}\n";
    tree.write("p/generators/generators.yaml", listed);
    tree.setter("generate p --test no-such-test")
        .says("no-such-test");
    let files = [
        "p/problem.yaml",
        "p/domjudge-problem.ini",
        "p/data/secret/g1/testdata.yaml",
        "p/submissions/submissions.yaml",
        "p/generators/generators.yaml",
    ];
    survives_damage(&tree, "p", &files);

    let tree = polygon(crate::polygon::GROUPED_TESTS, crate::polygon::GROUPS);
    survives_damage(&tree, "p", &["p/problem.xml"]);
    tree.write("p.zip", zipped(&tree, "", |_| {}));
    survives_damage(&tree, "p.zip", &["p.zip"]);
}

#[test]
fn a_zip_takes_the_configuration_above_it() {
    let tree = kattis("limits:\n  time_limit: 1\n");
    tree.write("p.zip", zipped(&tree, "", |_| {}))
        .write("setter.toml", "[languages.c]\ntime-factor = 3");
    assert_eq!(
        solution(&verified(&tree, "p.zip"), "sum.c")["time_limit_ms"],
        3000.0
    );
}

#[test]
fn findings_name_the_file_within_the_zip() {
    let tree = kattis("");
    for (name, text, status) in [
        ("submissions/accepted/sum.c", "wrong", 1),
        ("problem.yaml", "[", 2),
    ] {
        tree.write(&format!("p/{name}"), text);
        tree.write("p.zip", zipped(&tree, "", |_| {}));
        tree.setter("verify p.zip")
            .exits(status)
            .says(&format!("--> p.zip/{name}"));
    }
}
