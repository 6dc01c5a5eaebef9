//! The files that contestants get beside the statement. Nothing else of a problem is public.
//!
//! None of them is handed out if it holds a private grader or a secret header.

use std::io::{self, Read};

use memchr::memmem;

use super::{Case, Jury};
use crate::diagnostic::Diagnostic;
use crate::engine::Data;
use crate::problem::{Task, Test};
use crate::program::Content;

/// An attachment is searched in parts of this size.
const PART_BYTES: u64 = 1 << 20;
/// A shorter line of a header, such as `OK`, is no secret.
const SECRET_BYTES: usize = 8;

impl Jury {
    /// The setter's own attachments and those that the kind of task brings, by relative path.
    pub async fn attachments(&self) -> Result<Vec<(String, Data)>, Diagnostic> {
        let mut files = Vec::new();
        for file in &self.problem.attachments {
            let data = self.load(&Content::Exact(file.path.clone())).await?;
            self.check_public(&file.name, &data)?;
            files.push((file.name.clone(), data));
        }
        for (name, data) in self.task_attachments().await? {
            if files.iter().all(|(own, _)| *own != name) {
                files.push((name, data));
            }
        }
        Ok(files)
    }

    /// For each language, the public grader and the skeleton; the examples to run them on; and the
    /// inputs of an output-only task.
    pub async fn task_attachments(&self) -> Result<Vec<(String, Data)>, Diagnostic> {
        let (problem, mut files) = (&self.problem, Vec::new());
        for handout in &problem.handouts {
            let sources = match &handout.skeleton {
                Some(skeleton) => skeleton.with_grader(&handout.grader).files,
                None => handout.grader.files.clone(),
            };
            for file in sources {
                let name = format!("{}/{}", handout.language.id, file.name);
                files.push((name, Data::from_bytes(&file.bytes[..])));
            }
        }
        if !problem.handouts.is_empty() {
            for (index, test) in problem.tests.iter().filter(|test| test.sample).enumerate() {
                let example = self.example(test).await?;
                files.push((format!("examples/{:02}.in", index + 1), example.input));
                if !example.answer.is_empty() {
                    files.push((format!("examples/{:02}.out", index + 1), example.answer));
                }
            }
        }
        if let Task::OutputOnly = problem.judging.task {
            for (index, test) in problem.tests.iter().enumerate() {
                let input = self.input(&test.name, &test.input).await?;
                files.push((format!("input_{index:03}.txt"), input));
            }
        }
        for (name, data) in &files {
            self.check_public(name, data)?;
        }
        Ok(files)
    }

    /// Refuses to give contestants a file that holds a private grader, or a line of the headers.
    pub fn check_public(&self, name: &str, data: &Data) -> Result<(), Diagnostic> {
        let problem = &self.problem;
        if problem.handouts.is_empty() {
            return Ok(());
        }
        let (headers, mut secrets) = (&problem.judging.headers, Vec::new());
        for line in headers.input.lines().chain(headers.output.lines()) {
            if line.trim().len() >= SECRET_BYTES {
                secrets.push(("a line of the secret headers", line.trim().as_bytes()));
            }
        }
        let public = || problem.handouts.iter().flat_map(|own| &own.grader.files);
        for file in problem.graders.values().flat_map(|grader| &grader.files) {
            let text = file.bytes.trim_ascii();
            if text.len() >= SECRET_BYTES && public().all(|own| own.bytes != file.bytes) {
                secrets.push(("the private grader", text));
            }
        }
        let Some(what) = find_secret(data, &secrets)? else {
            return Ok(());
        };
        let error = Diagnostic::error(format!("contestants get {name}, which holds {what}"));
        let help = "take it out; in a grader, put it between comments that say BEGIN SECRET and \
                    END SECRET";
        Err(error.in_file(&problem.spec).help(help))
    }

    /// A sample's input and answer in the form in which contestants are shown them.
    pub async fn example(&self, test: &Test) -> Result<Case, Diagnostic> {
        let mut case = self.case(test).await?;
        for (shown, data) in test.shown.iter().zip([&mut case.input, &mut case.answer]) {
            if let Some(shown) = shown {
                *data = self.load(shown).await?;
            }
        }
        Ok(case)
    }
}

/// The name of one of the secrets that the data holds.
fn find_secret<'a>(data: &Data, secrets: &[(&'a str, &[u8])]) -> io::Result<Option<&'a str>> {
    let Some(longest) = secrets.iter().map(|(_, secret)| secret.len()).max() else {
        return Ok(None);
    };
    let (mut from, mut part) = (data.open()?, Vec::new());
    while from.by_ref().take(PART_BYTES).read_to_end(&mut part)? > 0 {
        for (what, secret) in secrets {
            if memmem::find(&part, secret).is_some() {
                return Ok(Some(what));
            }
        }
        // A secret may start in one part and end in the next.
        part.drain(..part.len().saturating_sub(longest));
    }
    Ok(None)
}
