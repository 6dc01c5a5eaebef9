//! The exported C++ validator gives the verdicts that ours does.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};

use generators::Rng;

use super::{INPUT_PIECES, all_formats, constrained, declare, features, garbled, tiny};
use crate::declaration::Declaration;

fn compile(folder: &Path, source: &str, flags: &[&str]) -> std::path::PathBuf {
    let (path, binary) = (folder.join("validator.cpp"), folder.join("validator"));
    fs::write(&path, source).unwrap();
    let mut compiler = Command::new("g++");
    compiler
        .args(["-std=c++17", "-Wall", "-Wextra", "-pedantic", "-Werror"])
        .args(flags);
    let output = compiler.arg(&path).arg("-o").arg(&binary).output().unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    binary
}

fn status(binary: &Path, arguments: &[String], input: &[u8]) -> Option<i32> {
    let path = binary.with_extension("in");
    fs::write(&path, input).unwrap();
    let mut command = Command::new(binary);
    command
        .args(arguments)
        .stdin(File::open(path).unwrap())
        .stderr(Stdio::null());
    command.status().unwrap().code()
}

/// One program that holds many validators and runs the one that its argument names, to compile only once.
fn combined(declarations: &[Declaration]) -> String {
    const OWN_PART: &str = "// The declaration.";
    let everything = declare("n\na[n]", &["a + n > 0", "clockwise(a, a)"]).to_cpp();
    let mut source = everything.split_once(OWN_PART).unwrap().0.to_owned();
    let mut main = String::from("}\nint main(int, char **arguments) {\n");
    for (index, declaration) in declarations.iter().enumerate() {
        let whole = declaration.to_cpp();
        let own = whole
            .split_once(OWN_PART)
            .unwrap()
            .1
            .split_once("int main()")
            .unwrap()
            .0;
        source += &format!("namespace v{index} {{{own}");
        main +=
            &format!("if (std::atoi(arguments[1]) == {index}) declared::v{index}::validate();\n");
    }
    source + &main + "return VALID;\n}\n"
}

/// Inputs with one digit changed, which keep the layout and so get as far as the constraints.
fn near_misses(declaration: &Declaration, rng: &mut Rng) -> Vec<Vec<u8>> {
    let mut inputs: Vec<Vec<u8>> = declaration.enumerate().step_by(10).take(8).collect();
    inputs.extend((0..8).map(|seed| tiny(declaration, seed)));
    let mut changed = Vec::new();
    for mut input in inputs.iter().cycle().take(48).cloned() {
        let at = rng.int(0..input.len());
        if input[at].is_ascii_digit() {
            input[at] = rng.int(b'0'..=b'4');
        }
        changed.push(input);
    }
    changed
}

#[test]
fn it_agrees_on_valid_broken_and_garbled_inputs() {
    let formats: Vec<_> = all_formats().collect();
    let declarations: Vec<_> = formats.iter().map(|format| format.declaration()).collect();
    let folder = tempfile::tempdir().unwrap();
    let binary = compile(
        folder.path(),
        &combined(&declarations),
        &["-D_GLIBCXX_ASSERTIONS", "-static"],
    );
    let mut rng = Rng::new(3);
    let with_broken = 2..features().len();
    for (index, (format, declaration)) in formats.iter().zip(&declarations).enumerate() {
        let mut inputs: Vec<Vec<u8>> = (0..4).map(|seed| tiny(declaration, seed)).collect();
        inputs.extend([format.valid.clone().into(), format.invalid.clone().into()]);
        for round in 0..12 {
            inputs.push(garbled(&inputs[round % 5], &INPUT_PIECES, &mut rng));
        }
        if with_broken.contains(&index) && index % 3 == 2 {
            inputs.extend(
                declaration
                    .broken_inputs(0)
                    .into_iter()
                    .map(|broken| broken.bytes),
            );
        }
        if index + constrained().len() >= formats.len() {
            inputs.extend(near_misses(declaration, &mut rng));
        }
        for input in inputs {
            let ours = if declaration.is_valid(&input) { 42 } else { 43 };
            assert_eq!(
                status(&binary, &[index.to_string()], &input),
                Some(ours),
                "{}: {}",
                format.name,
                input.escape_ascii()
            );
        }
    }
}

#[test]
fn it_stands_alone_and_agrees_on_arithmetic_past_128_bits() {
    let constraints = [
        "floor(a^3 / b) % 7 <= 3 or (c - a^3 * b) % (b^2 * c) < abs(b^2 * c) / 2",
        "max(a * b * c, -a^4) - min(b^3, c) + gcd(a, c) != 0",
        "s != '??/\"\\'",
    ];
    let declaration = declare("a b c s:word", &constraints);
    let folder = tempfile::tempdir().unwrap();
    let binary = compile(
        folder.path(),
        &declaration.to_cpp(),
        &["-DVALID=0", "-DINVALID=1"],
    );
    let mut rng = Rng::new(4);
    let mut verdicts = [0, 0];
    for round in 0..200 {
        let [a, b, c] = [(); 3].map(|()| {
            i128::from(rng.log_uniform(0..=i64::MAX)) * *rng.pick(&[1, -1, 1 << 50, -(1 << 32)])
        });
        let input = format!("{a} {b} {c} {}\n", if round == 0 { "??/\"\\" } else { "x" });
        let ours = i32::from(!declaration.is_valid(input.as_bytes()));
        assert_eq!(
            status(&binary, &[], input.as_bytes()),
            Some(ours),
            "{input}"
        );
        verdicts[ours as usize] += 1;
    }
    assert!(verdicts.iter().all(|count| *count > 20), "{verdicts:?}");
}
