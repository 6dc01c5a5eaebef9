//! The jury's programs and the graders of a Hydro problem, with the keys that name them.

use crate::export::bundle::{self, Adapter, Role, Wishes};
use crate::export::grading::Grading;
use crate::export::job::{Job, Planned};
use crate::export::jury::{self, Uniform};
use crate::export::package::Package;
use crate::export::yaml::Map;
use crate::export::{comparer, graders, names, scripts};
use crate::problem::{JuryProgram, Protocol};
use crate::program::config::Imports;
use crate::program::{Program, SourceFile};

const MAX_PASSES: u32 = 20;

/// For each ending of a grader: the file that Hydro saves a submission as, and its languages.
const LANGUAGES: [(&str, &str, &[&str]); 5] = [
    ("c", "foo.c", &["c"]),
    ("cpp", "foo.cc", &["cc", "cc.cc20o2"]),
    ("java", "Main.java", &["java"]),
    ("py", "foo.py", &["py.py3"]),
    ("rs", "foo.rs", &["rs"]),
];

pub fn add_judge(job: &Job, role: Role, data: &mut Package) -> Planned<Map> {
    let uniform = Uniform::of(job)?;
    let (name, config) = (role.name(), Map::new());
    let config = config.maybe("checker_type", (role == Role::Checker).then_some("testlib"));
    let Some(judge) = uniform.single(job, role)? else {
        let comparer = comparer::program(job, &[uniform.comparison], false)?;
        let file = format!("{name}.cc.cc14o2");
        data.add(&file, comparer.entry().bytes.to_vec());
        return Ok(config.with(name, file));
    };
    let has_passes = job.problem.judging.passes > 1;
    if has_passes {
        check_passes(job, judge)?;
    }
    let is_static = job.options.static_jury && jury::is_compiled(&judge.program);
    let adapter = Adapter {
        cms: role == Role::Manager,
        feedback_here: has_passes,
        fails_silently: role == Role::Checker,
        ..jury::adapter(job, judge, role, None)
    };
    let is_plain = jury::is_plain_testlib(job, judge, Grading::of(job)?.gives_parts);
    let wishes = Wishes {
        constants: None,
        adapter: (!is_plain).then_some(&adapter),
        keep_testlib: !is_static && jury::has_stock_testlib(judge),
    };
    let program = jury::single_file(job, &judge.program, name, wishes)?;
    if !is_static {
        jury::warn_of_rustc(job, &program);
        return Ok(config.with(name, add_source(job, &program, name, data)?));
    }
    data.add_executable(format!("{name}.bin"), jury::static_binary(job, &program)?);
    let launcher = include_str!("../templates/launcher.c");
    let source = format!("#define PROGRAM \"./{name}.bin\"\n{launcher}");
    data.add(format!("{name}.c"), source);
    Ok(config
        .with(name, format!("{name}.c"))
        .with("judge_extra_files", vec![format!("{name}.bin")]))
}

fn check_passes(job: &Job, judge: &JuryProgram) -> Planned<()> {
    let keeps_state =
        judge.program.mentions("state.txt") || bundle::uses_checker_library(&judge.program);
    if judge.protocol == Protocol::Testlib {
        return job.refuse("its passes follow Polygon's protocol, which Hydro lacks");
    } else if job.problem.judging.passes > MAX_PASSES {
        return job.refuse(format!("Hydro allows at most {MAX_PASSES} passes"));
    } else if !keeps_state {
        let reason = format!(
            "between passes Hydro keeps only the feedback file state.txt, which {} does not use",
            judge.program.name
        );
        return job.refuse(reason);
    }
    job.warn(
        "Hydro lets a solution read state.txt, in which the jury keeps its notes between passes",
    );
    Ok(())
}

/// Adds a program under the name that selects a compiler which takes and optimises it, and gives
/// that name. Hydro brings its own `testlib.h`.
pub fn add_source(job: &Job, program: &Program, stem: &str, data: &mut Package) -> Planned<String> {
    let language = match (program.language.imports, program.language.id.as_str()) {
        (Imports::Rust, _) => match job.check_compiles(program, Some("2015")) {
            Ok(()) => "rs",
            Err(error) => {
                let reason = format!(
                    "Hydro builds Rust as edition 2015, in which {} does not compile\n{error}",
                    program.name
                );
                return job.refuse_with(reason, "pass --static to ship it as a static binary");
            }
        },
        (Imports::C, "c") => "c",
        (Imports::C, _) if job.check_compiles(program, Some("c++14")).is_ok() => "cc.cc14o2",
        (Imports::C, _) => "cc.cc20o2",
        (_, "python" | "pypy") => "py.py3",
        _ => {
            return job.refuse(format!(
                "{} is in {}, which is not known to work as a jury program on Hydro",
                program.name, program.language.name
            ));
        }
    };
    let name = format!("{stem}.{language}");
    // Hydro has no entry for C that optimises.
    let head: &[u8] = if language == "c" {
        b"#pragma GCC optimize(\"O2\")\n"
    } else {
        b""
    };
    data.add(&name, [head, &program.entry().bytes].concat());
    Ok(name)
}

/// Hydro links nothing by itself. It runs `compile.sh` in place of its own command, and starts
/// what that leaves as `foo` or `Main.jar`.
pub fn add_graders(job: &Job, data: &mut Package) -> Planned<Map> {
    let graders = graders::of(job, |ending| LANGUAGES.iter().any(|row| row.0 == ending))?;
    if graders.is_empty() {
        return Ok(Map::new());
    }
    let mut script = String::from("set -e\ncase $HYDRO_LANG in\n");
    let (mut files, mut allowed) = (vec!["compile.sh".to_owned()], Vec::new());
    for (ending, submitted, languages) in LANGUAGES {
        let Some(grader) = graders.iter().find(|grader| grader.ending == ending) else {
            continue;
        };
        let source = grader.only_source(job)?;
        let solution = format!("{}.{ending}", names::of_task(job.problem));
        let mut program = Program::from_text(&source.name, grader.language.clone(), b"");
        program.judge_macros = job.problem.judge_macros.clone();
        program.files.push(SourceFile {
            name: solution.clone(),
            ..program.entry().clone()
        });
        let compile = scripts::command(&grader.language.build, &program, "foo");
        let build = match ending {
            "py" => format!(
                "cp {} __main__.py\n  python3 -m py_compile {solution}\n  python3 -m zipfile -c foo __main__.py {solution}",
                scripts::quoted(&[&source.name])
            ),
            "java" => {
                let Some(launcher) = grader.java_launcher(source, "Main") else {
                    return job.refuse(
                        "Hydro saves a submission as Main.java, which is the grader's name too",
                    );
                };
                format!(
                    "{compile}\n  printf %s {} >Main.java\n  javac Main.java\n  jar cf Main.jar *.class",
                    scripts::quoted(&[launcher])
                )
            }
            _ => compile,
        };
        let pattern = languages.join(" | ");
        script += &format!(
            "{pattern})\n  [ {submitted} = {solution} ] || mv {submitted} {solution}\n  {build} ;;\n"
        );
        allowed.extend_from_slice(languages);
        for file in grader.files() {
            data.add(&file.name, file.bytes.to_vec());
            if !files.contains(&file.name) {
                files.push(file.name.clone());
            }
        }
    }
    data.add(
        "compile.sh",
        script + "*)\n  echo \"this language has no grader\" >&2\n  exit 1 ;;\nesac\n",
    );
    Ok(Map::new()
        .with("user_extra_files", files)
        .with("langs", allowed))
}
