//! Reads a program with the headers of `common/`, and with the `params.h` of `info.toml`.
//!
//! `params.h` is never read from the disk, where an older one may lie.

use std::path::Path;
use std::sync::Arc;

use super::info::{Param, ParamValue};
use crate::diagnostic::Diagnostic;
use crate::program::config::Config;
use crate::program::{Grader, INCLUDE_FOLDER, Loader, Program, SourceFile};
use crate::read::Site;

const PARAMS: &str = "params.h";

/// A problem lies in the folder of its category, beside which is `common/`.
const LEVELS_BELOW_TOP: usize = 3;

pub struct Sources<'a> {
    site: &'a Site,
    /// With `common/` as an include folder.
    config: Config,
    params: SourceFile,
}

impl<'a> Sources<'a> {
    pub fn new(site: &'a Site, params: &[Param]) -> Result<Sources<'a>, Diagnostic> {
        let mut config = (*site.config).clone();
        let real = site.boundary.resolve(&site.folder)?;
        let above = real.ancestors().take(LEVELS_BELOW_TOP + 1);
        if let Some(common) = above.map(|top| top.join("common")).find(|it| it.is_dir()) {
            config.include.insert(0, site.boundary.resolve(&common)?);
            config.boundary = Some(site.boundary.clone());
        }
        let params = SourceFile {
            name: PARAMS.to_owned(),
            bytes: Arc::from(params.iter().map(definition).collect::<String>().as_bytes()),
            compiled: false,
            executable: false,
        };
        Ok(Sources {
            site,
            config,
            params,
        })
    }

    pub fn load(&self, path: &Path) -> Result<Program, Diagnostic> {
        let loader = Loader {
            config: &self.config,
            boundary: &self.site.boundary,
        };
        let mut program = loader.load(&self.site.name_of(path), path, None)?;
        if program.language.id == "cpp" {
            program.language = program.language.with_standard("gnu++17");
        }
        if program.mentions(PARAMS) {
            self.add_params(&mut program);
        }
        Ok(program)
    }

    /// Names the files from the problem's folder, so that `../params.h` leads to the header.
    fn add_params(&self, program: &mut Program) {
        let folder = program.name.strip_suffix(&program.entry().name);
        let folder = folder.unwrap_or("").to_owned();
        for file in &mut program.files {
            if !Path::new(&file.name).starts_with(INCLUDE_FOLDER) {
                file.name.insert_str(0, &folder);
            }
        }
        program.files.retain(|file| file.name != PARAMS);
        program.files.push(self.params.clone());
    }

    /// What is built with a solution that has `function = true`.
    pub fn grader(&self) -> Result<Grader, Diagnostic> {
        let mut files = self
            .load(&self.site.folder.join("grader/grader.cpp"))?
            .files;
        // `grader/` is an include folder of such solutions.
        let headers = files.iter().skip(1).filter_map(|file| {
            Some(SourceFile {
                name: file.name.strip_prefix("grader/")?.to_owned(),
                ..file.clone()
            })
        });
        files.extend(headers.collect::<Vec<_>>());
        Ok(Grader {
            entry: Some(files[0].name.clone()),
            files,
            solution_stem: None,
        })
    }
}

fn definition(param: &Param) -> String {
    let name = &param.name;
    match &param.value {
        ParamValue::Integer(number) => format!("#define {name} (long long){number}\n"),
        ParamValue::Decimal(number) => format!("#define {name} {number:?}\n"),
        ParamValue::Text(text) => format!("#define {name} \"{text}\"\n"),
    }
}
