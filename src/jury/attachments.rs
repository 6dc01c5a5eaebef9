//! The files that contestants get beside the statement. Nothing else of a problem is public.

use super::{Case, Jury};
use crate::diagnostic::Diagnostic;
use crate::engine::Data;
use crate::problem::{Content, Task, Test};

impl Jury {
    /// The setter's own attachments and those that the kind of task brings, by relative path.
    pub async fn attachments(&self) -> Result<Vec<(String, Data)>, Diagnostic> {
        let mut files = Vec::new();
        for file in &self.problem.attachments {
            let data = self.load(&Content::Exact(file.path.clone())).await?;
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
                if example.answer.len() > 0 {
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
        Ok(files)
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
