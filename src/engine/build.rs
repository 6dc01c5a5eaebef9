//! Builds programs, and the libraries and precompiled headers that they use.
//!
//! All that a build can read is among the parts of its key.

use std::io;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use super::command::{CommandWords, macro_constants};
use super::compile::{Built, Plan};
use super::prerequisites::{libraries_of, library, library_digest, precompiled, runtime};
use super::{Demand, Digest, Engine, Executable, Operation, Parts, Series, Worker};
use crate::program::{Constants, Program, name_entry_after_its_class};
use crate::units::MIB;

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
    /// As `Normal`, with what a debugger needs.
    Debug,
    /// As `Normal`, and each run counts the edges that it takes, where the language can.
    Count,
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
    /// The `constants` that the program names become macros, in a language that has them.
    pub async fn build(
        &self,
        program: &Program,
        mode: Mode,
        constants: Option<&Constants>,
    ) -> Result<Arc<Executable>, BuildFailure> {
        let program = &mut program.clone();
        name_entry_after_its_class(program);
        let (plan, parts) = self.plan(program, mode, constants).await?;
        // These change no build, but its runs read them from it.
        let language = &program.language;
        let of_runs = (
            language.time_factor,
            language.extra_memory,
            &language.out_of_memory,
        );
        let key = Digest::of(&(parts.digest(), of_runs));
        let build = || self.build_once(plan, parts, mode);
        self.builds.get(key, build).await
    }

    async fn plan(
        &self,
        program: &Program,
        mode: Mode,
        constants: Option<&Constants>,
    ) -> Result<(Plan, Parts), BuildFailure> {
        let language = &program.language;
        let toolchain = self.toolchain(language).await?;
        let mut words = CommandWords::of(program, constants);
        words.flags.extend(mode_flags(program, mode));
        let mut static_flags = Vec::new();
        if cfg!(target_os = "linux") && !matches!(mode, Mode::Sanitize | Mode::Debug) {
            static_flags.clone_from(&language.static_flags);
        }
        let has_runtime = self.links_runtime(program, mode).await?;
        let all_flags = (&words.flags, &words.macros, &static_flags, has_runtime);
        let mut parts = Parts::new("build")
            .with("the language's commands", language)
            .with("the flags or macros", &all_flags);
        for tool in &toolchain.tools {
            parts = parts.with_digest(format!("the version of {}", tool.name), tool.fingerprint);
        }
        for file in &program.files {
            let state = (
                Digest::of_bytes(&file.bytes),
                file.compiled,
                file.executable,
            );
            parts = parts.with(&file.name, &state);
        }
        for (name, source) in libraries_of(program) {
            parts = parts.with_digest(format!("the {name} library"), library_digest(name, source));
        }
        let parts = self.with_outside_files(parts, program, &toolchain).await?;
        let macros = macro_constants(program, constants).into_iter();
        let plan = Plan {
            program: program.clone(),
            toolchain,
            words,
            static_flags,
            macros: macros.map(|(name, _)| name.clone()).collect(),
            has_runtime,
            uses: Vec::new(),
        };
        Ok((plan, parts))
    }

    /// Counting needs the runtime. Forking only gains by it, so there a missing C compiler is no error.
    async fn links_runtime(&self, program: &Program, mode: Mode) -> Result<bool, BuildFailure> {
        let language = &program.language;
        if mode == Mode::Count && language.can_count() {
            return Ok(true);
        }
        if !self.forks || mode == Mode::Jury || language.link_flags.is_empty() {
            return Ok(false);
        }
        match self.toolchain(&runtime(language).language).await {
            Ok(_) => Ok(true),
            Err(BuildFailure::Missing { .. }) => Ok(false),
            Err(failure) => Err(failure),
        }
    }

    async fn build_once(
        &self,
        mut plan: Plan,
        parts: Parts,
        mode: Mode,
    ) -> Result<Arc<Executable>, BuildFailure> {
        let label = format!("build {}", plan.program.path.display());
        let series = self.series(label, parts.clone(), true);
        let (words, has_runtime) = (plan.words.clone(), plan.has_runtime);
        let (language, toolchain) = (plan.program.language.clone(), plan.toolchain.clone());
        let built: Built = match self.recall(&series, Digest::of(&())) {
            Some(done) => done.value,
            None => {
                Box::pin(self.add_prerequisites(&mut plan, mode)).await?;
                self.compile(&series, plan, mode).await?
            }
        };
        let (folder, files) = built.result.map_err(BuildFailure::Rejected)?;
        let folder = self.cache.build_folder(&folder);
        Ok(Arc::new(Executable {
            is_counted: mode == Mode::Count && language.can_count(),
            language,
            folder,
            build_time: built.cpu,
            toolchain,
            words,
            files,
            integrity: self.cache.integrity().clone(),
            is_checked: false.into(),
            has_runtime,
            parts,
        }))
    }

    async fn compile(&self, series: &Series, plan: Plan, mode: Mode) -> io::Result<Built> {
        // Other work waits for builds, and most of all for the jury's.
        let size: usize = plan.program.files.iter().map(|file| file.bytes.len()).sum();
        let duration = Duration::from_secs(if mode == Mode::Jury { 2000 } else { 1000 })
            + Duration::from_micros(size as u64);
        let mut demand = Demand::taking(duration);
        demand.memory = 512 * MIB;
        let operation = Operation::new(Digest::of(&()), "", demand);
        let work = move |worker: &mut Worker| plan.carry_out(worker);
        self.perform(series, operation, || work).await
    }

    async fn add_prerequisites(&self, plan: &mut Plan, mode: Mode) -> Result<(), BuildFailure> {
        let language = plan.program.language.clone();
        for (name, source) in libraries_of(&plan.program).collect::<Vec<_>>() {
            let library = library(name, source, &language);
            let library = self.build(&library, Mode::Jury, None).await?;
            let folder = library.folder.display();
            let flag = format!("--extern={name}={folder}/lib{name}.rlib");
            plan.words.libraries.push(flag);
            plan.uses.push(library);
        }
        if plan.has_runtime {
            let runtime = self.build(&runtime(&language), Mode::Jury, None).await?;
            for flag in &language.link_flags {
                let flag = flag.replace("{runtime}", &runtime.folder.to_string_lossy());
                plan.words.flags.push(flag);
            }
            plan.uses.push(runtime);
        }
        let included = |header: &&String| {
            let mut compiled = plan.program.files.iter().filter(|file| file.compiled);
            compiled.any(|file| memchr::memmem::find(&file.bytes, header.as_bytes()).is_some())
        };
        let Some(header) = language.precompile.iter().find(included) else {
            return Ok(());
        };
        let header = precompiled(header, &language, mode);
        // Without it the build is slower, and otherwise the same.
        if self.is_worth_building(&header).await?
            && let Ok(header) = self.build(&header, Mode::Jury, None).await
        {
            plan.words
                .flags
                .push(format!("-I{}", header.folder.display()));
            plan.uses.push(header);
        }
        Ok(())
    }

    /// Whether a precompiled header is there already, or enough builds want it.
    async fn is_worth_building(&self, header: &Program) -> Result<bool, BuildFailure> {
        self.header_users.fetch_add(1, Ordering::Relaxed);
        // While this waits for a worker, the builds that were asked for beside it are counted too.
        let first = Demand::taking(Duration::MAX);
        self.scheduler.run(first, |_| Ok(())).await?;
        let series = self.series(
            String::new(),
            self.plan(header, Mode::Jury, None).await?.1,
            true,
        );
        let is_built = self.recall::<Built>(&series, Digest::of(&())).is_some();
        Ok(is_built || self.header_users.load(Ordering::Relaxed) > BUILDS_WITHOUT_HEADER)
    }
}

/// What follows the language's own flags.
fn mode_flags(program: &Program, mode: Mode) -> Vec<String> {
    let language = &program.language;
    let is_one_unit = program.files.iter().filter(|file| file.compiled).count() == 1;
    match mode {
        Mode::Jury if is_one_unit => language.jury_flags.clone(),
        Mode::Normal | Mode::Jury => Vec::new(),
        Mode::Sanitize => [&language.sanitize_flags[..], &language.debug_flags].concat(),
        Mode::Debug => language.debug_flags.clone(),
        Mode::Count if language.can_count() => language.count_flags.clone(),
        Mode::Count => Vec::new(),
    }
}
