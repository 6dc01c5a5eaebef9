//! `setter doctor`

use serde_json::Value;

use crate::judge::Judge;

/// With only the base system's programs to find, which is quick.
fn doctor(judge: &Judge, without: &str, args: &[&str]) -> String {
    std::fs::create_dir_all(judge.path("bin")).unwrap();
    let _ = std::os::unix::fs::symlink("/usr/bin/gcc", judge.path("bin/gcc"));
    let mut command = judge.setter();
    command.env("PATH", judge.path("bin"));
    command.env("SETTER_SANDBOX_WITHOUT", without);
    let output = command.arg("doctor").args(args).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn unenforced(judge: &Judge, without: &str) -> Vec<String> {
    let report: Value = serde_json::from_str(&doctor(judge, without, &["--json"])).unwrap();
    assert!(report["clock"]["fastest_ms"].as_f64().unwrap() > 0.0);
    let protections = report["protections"].as_array().unwrap().iter();
    (protections.filter(|each| each["missing"].is_string()))
        .map(|each| each["name"].as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn it_names_compilers_what_to_install_and_what_is_not_enforced() {
    let judge = Judge::new(None);
    let added = "[languages.zig]\nextensions = [\"zig\"]\nrun = \"zig run {entry}\"\n";
    judge.write("setter.toml", added);
    let text = doctor(&judge, "landlock", &[]);
    let line = |start: &str| {
        text.lines()
            .find(|line| line.trim().starts_with(start))
            .unwrap()
    };
    assert!(
        line("C ").contains("found") && line("C ").contains("gcc"),
        "{text}"
    );
    assert!(line("Kotlin").contains("apt install kotlin"), "{text}");
    assert!(line("zig").contains("missing"), "{text}");
    assert!(line("files").contains("not enforced"), "{text}");
    assert!(line("network").contains("cannot open sockets"), "{text}");
    assert!(line("clock").contains('%'), "{text}");
}

#[test]
fn each_missing_mechanism_takes_its_protections_along() {
    let judge = Judge::new(None);
    assert!(unenforced(&judge, "").is_empty());
    let all = ["files", "network", "metadata", "signals"];
    assert_eq!(unenforced(&judge, "landlock,seccomp"), all);
    assert_eq!(unenforced(&judge, "linux").len(), all.len() + 1);
}
