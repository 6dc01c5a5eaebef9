//! A grader: the judge's files that are built together with a solution.

use std::path::Path;
use std::sync::Arc;

use super::{Program, SourceFile};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Grader {
    /// They replace the solution's files of the same name.
    pub files: Vec<SourceFile>,
    /// The file in which the program starts. Without one, a file called `main` is that, or else
    /// the solution's own entry.
    pub entry: Option<String>,
    /// What the solution's file is renamed to, less its ending, so that the grader can import it.
    pub solution_stem: Option<String>,
}

impl Grader {
    fn starts_in(&self, file: &SourceFile) -> bool {
        if let Some(entry) = &self.entry {
            return *entry == file.name;
        }
        let stem = Path::new(&file.name).file_stem().unwrap_or_default();
        file.compiled && (stem.eq_ignore_ascii_case("main") || stem == "__main__")
    }
}

impl Program {
    /// The program as its author wrote it, with no grader.
    pub fn own(&self) -> &Program {
        match &self.submitted {
            Some(submitted) => &submitted.0,
            None => self,
        }
    }

    pub fn grader(&self) -> Option<&Grader> {
        self.submitted.as_ref().map(|submitted| &submitted.1)
    }

    /// The author's program joined with `grader`, in place of any that it had.
    pub fn with_grader(&self, grader: &Grader) -> Program {
        let own = self.own();
        let mut files = own.files.clone();
        if let (Some(stem), Some(ending)) = (&grader.solution_stem, own.language.extensions.first())
        {
            let renamed = Path::new(&files[0].name).with_file_name(format!("{stem}.{ending}"));
            files[0].name = renamed.to_string_lossy().into_owned();
        }
        for file in &grader.files {
            match files.iter_mut().find(|own| own.name == file.name) {
                Some(own) => *own = file.clone(),
                None if grader.starts_in(file) => files.insert(0, file.clone()),
                None => files.push(file.clone()),
            }
        }
        Program {
            files,
            judge_macros: self.judge_macros.clone(),
            submitted: Some(Arc::new((own.clone(), grader.clone()))),
            ..own.clone()
        }
    }

    /// The same program with other bytes in the author's entry file.
    pub fn with_own_source(&self, bytes: &[u8]) -> Program {
        let mut own = self.own().clone();
        own.files[0].bytes = bytes.into();
        match self.grader() {
            Some(grader) => own.with_grader(grader),
            None => own,
        }
    }
}
