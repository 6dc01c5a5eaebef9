//! A command of `generators.yaml`: its generator, its counts and its seed.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use sha2::{Digest, Sha512};

use super::{Expansion, Inherited, Yaml};
use crate::diagnostic::Diagnostic;
use crate::problem::Generation;
use crate::program::Program;
use crate::read::kattis::programs::Load;
use crate::read::{parts, split_command};

const MAX_COUNT: i64 = 1000;
const MAX_RETRIES: f64 = 100.0;

impl Expansion<'_, '_, '_> {
    pub(super) fn generation(
        &mut self,
        command: &Yaml,
        count: i64,
        entry: &Yaml,
        inherited: Inherited,
    ) -> Result<Generation, Diagnostic> {
        let mut text = self.package.with_constants(command.text()?);
        if entry.get("count").is_some() {
            text = text.replace("{count}", &count.to_string());
        }
        let words = split_command(&text)
            .ok_or_else(|| command.error("a quote is not closed in this command"))?;
        let (name, args) = words
            .split_first()
            .ok_or_else(|| command.error("this command is empty"))?;
        let seed = seed_of(inherited.salt.map_or(Ok(""), Yaml::text)?, count, &text);
        let attempt = |retry: u32| {
            args.iter()
                .map(|arg| fill(arg, (seed + retry) % (1 << 31)))
                .collect()
        };
        let attempts = inherited
            .retries
            .map_or(Ok(1.0), Yaml::number)?
            .min(MAX_RETRIES) as u32;
        let mut generation = Generation::new(self.generator(name, command)?, attempt(0));
        generation.retries = (1..attempts)
            .map(attempt)
            .filter(|args| *args != generation.args)
            .collect();
        generation.files = vec!["testcase.in".to_owned()];
        generation.constants = Some(Arc::default());
        Ok(generation)
    }

    fn generator(&mut self, name: &str, command: &Yaml) -> Result<usize, Diagnostic> {
        if let Some(&index) = self.generators.get(name) {
            return Ok(index);
        }
        let folder = self.package.path("generators");
        let listed = self.root.get("generators").and_then(|all| all.get(name));
        let names = listed.map_or(Ok(vec![name.to_owned()]), Yaml::words)?;
        let paths: Vec<PathBuf> = names.iter().map(|name| folder.join(name)).collect();
        if let Some(missing) = paths.iter().find(|path| !path.exists()) {
            let name = self.package.site.name_of(missing);
            return Err(command.error(format!("there is no {name}")));
        }
        let program = match paths.first() {
            Some(first) => self.package.program(first, Load::WithImports)?,
            None => None,
        };
        let Some(mut program) = program else {
            let message = format!("cannot tell the language of the generator `{name}`");
            return Err(command.error(message));
        };
        for path in &paths[1..] {
            self.add_dependency(&mut program, path)?;
        }
        self.package.fill_constants(&mut program);
        let generators = &mut self.package.problem.generators;
        generators.push(program);
        self.generators
            .insert(name.to_owned(), generators.len() - 1);
        Ok(generators.len() - 1)
    }

    /// BAPCtools copies the files that a generator lists into one folder.
    fn add_dependency(&self, program: &mut Program, path: &Path) -> Result<(), Diagnostic> {
        self.package.site.boundary.resolve(path)?;
        let file = path.file_name().unwrap_or_default().to_string_lossy();
        let name = Path::new(&program.entry().name)
            .with_file_name(&*file)
            .to_string_lossy()
            .into_owned();
        if program.files.iter().all(|own| own.name != name) {
            let file = parts::source_file(&name, path, program.language.owns(path))?;
            program.files.push(file);
        }
        Ok(())
    }
}

pub fn count_values(entry: &Yaml) -> Result<Vec<i64>, Diagnostic> {
    let Some(count) = entry.get("count") else {
        return Ok(vec![1]);
    };
    let refuse = || {
        count.error(format!(
            "`count` must be a number, a list or a range such as 2..=5, for 1 to {MAX_COUNT} tests"
        ))
    };
    let integer = |text: &str| text.trim().parse::<i64>().map_err(|_| refuse());
    let values: Vec<i64> = if count.is_list() {
        let values = count.items().iter().map(|item| integer(item.text()?));
        values.collect::<Result<_, _>>()?
    } else {
        let text = count.text()?;
        let (low, high) = text.split_once("..=").unwrap_or(("1", text));
        (integer(low)?..=integer(high)?)
            .take(MAX_COUNT as usize + 1)
            .collect()
    };
    if (1..=MAX_COUNT).contains(&(values.len() as i64)) {
        Ok(values)
    } else {
        Err(refuse())
    }
}

/// Each value of `{count}`, with what it adds to the test's name.
pub fn counts_of(entry: &Yaml) -> Result<Vec<(i64, String)>, Diagnostic> {
    let values = count_values(entry)?;
    if entry.get("count").is_none() {
        return Ok(vec![(1, String::new())]);
    }
    let mut width = 0;
    // Only consecutive values are padded.
    if let (Some(&low), Some(&high)) = (values.iter().min(), values.iter().max())
        && high.abs_diff(low) == values.len() as u64 - 1
    {
        width = low.to_string().len().max(high.to_string().len());
    }
    let with_suffix = |value| (value, format!("-{value:0width$}"));
    Ok(values.into_iter().map(with_suffix).collect())
}

fn seed_of(salt: &str, count: i64, command: &str) -> u32 {
    let index = if count == 1 {
        String::new()
    } else {
        format!(":{}", i128::from(count) - 1)
    };
    let hash = Sha512::digest([salt, &index, command.trim()].concat());
    u32::from_be_bytes([hash[60], hash[61], hash[62], hash[63]]) % (1 << 31)
}

/// Fills in `{name}`, `{seed}` and `{seed:N}`.
fn fill(arg: &str, seed: u32) -> String {
    let arg = arg.replace("{name}", "testcase");
    let filled = arg.split_once("{seed").and_then(|(before, rest)| {
        let (label, after) = rest.split_once('}')?;
        let digits = label
            .strip_prefix(':')
            .is_some_and(|digits| digits.bytes().all(|byte| byte.is_ascii_digit()));
        (label.is_empty() || digits).then(|| format!("{before}{seed}{after}"))
    });
    filled.unwrap_or(arg)
}
