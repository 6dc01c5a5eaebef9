//! Builds programs, and the libraries and precompiled headers that they use.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use super::command::Placeholders;
use super::compile::{Built, Plan};
use super::prerequisites::{libraries_of, library, library_digest, precompiled};
use super::{Demand, Digest, Engine, Operation, Parts, Series, Toolchain, Worker};
use crate::program::config::Language;
use crate::program::{Constant, Constants, Program, name_entry_after_its_class};
use crate::units::MIB;

/// How libraries and headers are built.
const SHARED: BuildOptions = BuildOptions {
    mode: Mode::Jury,
    constants: None,
};

/// A precompiled header costs about as much as it saves in this many builds.
const BUILDS_WITHOUT_HEADER: usize = 2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Mode {
    /// As a judge would build a solution.
    #[default]
    Normal,
    /// For a validator, generator, checker or interactor.
    Jury,
    Sanitize,
}

#[derive(Clone, Copy, Default)]
pub struct BuildOptions<'a> {
    pub mode: Mode,
    /// Become macros, in a language that has them, where the program names them.
    pub constants: Option<&'a Constants>,
}

/// A program that is ready to run.
#[derive(Debug)]
pub struct Executable {
    pub language: Arc<Language>,
    /// Holds its sources and, for a compiled language, `program`.
    pub folder: PathBuf,
    /// The CPU time that building it took, whenever that was.
    pub build_time: Duration,
    pub(super) toolchain: Arc<Toolchain>,
    pub(super) placeholders: Placeholders,
    pub(super) parts: Parts,
}

#[derive(Clone, Debug)]
pub enum BuildFailure {
    /// The compiler's message.
    Rejected(String),
    Missing {
        tool: String,
        install: String,
    },
    /// A failure of ours, which says nothing of the program.
    Internal(String),
}

impl From<io::Error> for BuildFailure {
    fn from(error: io::Error) -> BuildFailure {
        BuildFailure::Internal(error.to_string())
    }
}

impl Engine {
    pub async fn build(
        &self,
        program: &Program,
        options: BuildOptions<'_>,
    ) -> Result<Arc<Executable>, BuildFailure> {
        let (plan, parts) = self.plan(program, options).await?;
        // These change no build, but its runs read them from it.
        let language = &program.language;
        let of_runs = (
            language.time_factor,
            language.extra_memory,
            &language.out_of_memory,
        );
        self.builds
            .get(Digest::of(&(parts.digest(), of_runs)), || {
                self.build_once(plan, parts, options.mode)
            })
            .await
    }

    async fn plan(
        &self,
        program: &Program,
        options: BuildOptions<'_>,
    ) -> Result<(Plan, Parts), BuildFailure> {
        let language = &program.language;
        let toolchain = self.toolchain(language).await?;
        let flags = flags(program, options);
        let links_statically = options.mode != Mode::Sanitize && cfg!(target_os = "linux");
        let static_flags = if links_statically {
            language.static_flags.clone()
        } else {
            Vec::new()
        };
        let mut parts = Parts::new("build")
            .with("the language's commands", language)
            .with("the flags or macros", &(&flags, &static_flags));
        for tool in &toolchain.tools {
            parts = parts.with_digest(format!("the version of {}", tool.name), tool.fingerprint);
        }
        for file in &program.files {
            parts = parts.with(
                &file.name,
                &(
                    Digest::of_bytes(&file.bytes),
                    file.compiled,
                    file.executable,
                ),
            );
        }
        for (name, source) in libraries_of(program) {
            parts = parts.with_digest(format!("the {name} library"), library_digest(name, source));
        }
        let plan = Plan {
            program: program.clone(),
            toolchain,
            flags,
            static_flags,
            libraries: Vec::new(),
            macros: macros(program, options)
                .map(|(name, _)| name.clone())
                .collect(),
            read: Vec::new(),
        };
        Ok((plan, parts))
    }

    async fn build_once(
        &self,
        mut plan: Plan,
        parts: Parts,
        mode: Mode,
    ) -> Result<Arc<Executable>, BuildFailure> {
        let series = self.series(
            format!("build {}", plan.program.path.display()),
            parts.clone(),
            true,
        );
        name_entry_after_its_class(&mut plan.program);
        let placeholders = Placeholders::new(&plan.program, plan.flags.clone());
        let (language, toolchain) = (plan.program.language.clone(), plan.toolchain.clone());
        let built: Built = match self.recall(&series, Digest::of(&())) {
            Some(done) => done.value,
            None => {
                Box::pin(self.add_prerequisites(&mut plan, mode)).await?;
                self.compile(&series, plan, mode).await?
            }
        };
        let (folder, _) = built.result.map_err(BuildFailure::Rejected)?;
        let folder = self.cache.build_folder(&folder);
        Ok(Arc::new(Executable {
            language,
            folder,
            build_time: built.cpu,
            toolchain,
            placeholders,
            parts,
        }))
    }

    async fn compile(&self, series: &Series, plan: Plan, mode: Mode) -> io::Result<Built> {
        // Other work waits for builds, and most of all for the jury's.
        let size: usize = plan.program.files.iter().map(|file| file.bytes.len()).sum();
        let duration = Duration::from_secs(if mode == Mode::Jury { 2000 } else { 1000 })
            + Duration::from_micros(size as u64);
        let operation = Operation {
            key: Digest::of(&()),
            subject: "",
            demand: Demand {
                duration,
                memory: 512 * MIB,
                alone: false,
            },
        };
        Ok(self
            .perform(series, operation, || {
                move |worker: &mut Worker| plan.carry_out(worker)
            })
            .await?
            .value)
    }

    async fn add_prerequisites(&self, plan: &mut Plan, mode: Mode) -> Result<(), BuildFailure> {
        let language = plan.program.language.clone();
        for (name, source) in libraries_of(&plan.program).collect::<Vec<_>>() {
            let library = self
                .build(&library(name, source, &language), SHARED)
                .await?;
            plan.libraries.push(format!(
                "--extern={name}={}/lib{name}.rlib",
                library.folder.display()
            ));
            plan.read.push(library.folder.clone());
        }
        let included = |header: &&String| {
            memchr::memmem::find(&plan.program.entry().bytes, header.as_bytes()).is_some()
        };
        let Some(header) = language.precompile.iter().find(included) else {
            return Ok(());
        };
        let header = precompiled(header, &language, mode);
        // Without it the build is slower, and otherwise the same.
        if self.is_worth_building(&header).await?
            && let Ok(header) = self.build(&header, SHARED).await
        {
            plan.flags.push(format!("-I{}", header.folder.display()));
            plan.read.push(header.folder.clone());
        }
        Ok(())
    }

    /// Whether a precompiled header is there already, or enough builds want it.
    async fn is_worth_building(&self, header: &Program) -> Result<bool, BuildFailure> {
        self.header_users.fetch_add(1, Ordering::Relaxed);
        // While this waits for a worker, the builds that were asked for beside it are counted too.
        let first = Demand {
            duration: Duration::MAX,
            ..Demand::default()
        };
        self.scheduler.run(first, |_| Ok(())).await?;
        let series = self.series(String::new(), self.plan(header, SHARED).await?.1, true);
        let is_built = self.recall::<Built>(&series, Digest::of(&())).is_some();
        Ok(is_built || self.header_users.load(Ordering::Relaxed) > BUILDS_WITHOUT_HEADER)
    }
}

fn flags(program: &Program, options: BuildOptions) -> Vec<String> {
    let language = &program.language;
    let is_one_unit = program.files.iter().filter(|file| file.compiled).count() == 1;
    let mut flags = language.flags.clone();
    if options.mode != Mode::Jury || is_one_unit {
        flags.extend_from_slice(flags_for(language, options.mode));
    }
    let define = language.define.as_deref().unwrap_or_default();
    flags.extend(macros(program, options).map(|(name, value)| {
        define
            .replace("{name}", name)
            .replace("{value}", &value.c_literal())
    }));
    flags
}

fn macros<'a>(
    program: &'a Program,
    options: BuildOptions<'a>,
) -> impl Iterator<Item = (&'a String, &'a Constant)> {
    let constants = options
        .constants
        .filter(|_| program.language.define.is_some());
    constants
        .into_iter()
        .flatten()
        .filter(|(name, _)| program.mentions(name))
}

pub(super) fn flags_for(language: &Language, mode: Mode) -> &[String] {
    match mode {
        Mode::Normal => &[],
        Mode::Jury => &language.jury_flags,
        Mode::Sanitize => &language.sanitize_flags,
    }
}
