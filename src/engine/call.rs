//! A worker's part of a run: lays out the files, starts the programs and keeps what they left.
//!
//! A result comes back only if the machine was not at fault, and the worker's folders are empty
//! afterwards.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::data::DataWriter;
use super::{Arg, Call, Data, Digest, Launch, Run, Worker};
use crate::sandbox::machine::{self, DiskWatch};
use crate::sandbox::{self, Exit, Job, Limit, Outcome, Stdin, Talk};

/// With less free space than this, a write of the program's may have failed.
const ROOM: u64 = 1 << 20;
/// With more data than this, starting a program is a small part of a run.
const MOST_FORKED_BYTES: u64 = 64 << 10;

/// Whether the machine may be why a run failed.
fn is_accident(outcome: &Outcome) -> bool {
    match outcome.exceeded {
        // A program that was not idle, yet ran out of wall time, was held up by the machine.
        Some(Limit::Wall) => outcome.cpu * 20 > outcome.wall,
        Some(_) => false,
        None => outcome.exit == Exit::Signal(libc::SIGKILL),
    }
}

impl Launch {
    fn job(&self, dir: &Path) -> io::Result<Job> {
        let mut job = self.executable.job(dir, &self.limits)?;
        for (name, value) in &self.env {
            job.env.push((name.into(), value.into()));
        }
        Ok(job)
    }

    /// Tracebacks name the cache's folders, which mean nothing to a setter and differ between runs.
    fn remove_paths(&self, outcome: &mut Outcome, dir: &Path) {
        if outcome.stderr.contains('/') {
            for folder in [&self.executable.folder, dir] {
                let prefix = format!("{}/", folder.display());
                outcome.stderr = outcome.stderr.replace(&prefix, "");
            }
        }
    }
}

impl Call {
    pub(super) fn data(&self) -> impl Iterator<Item = &Data> {
        self.stdin
            .iter()
            .chain(self.files.iter().map(|(_, data)| data))
    }

    pub(super) fn carry_out(
        &self,
        worker: &mut Worker,
        main: &Launch,
        partner: Option<&Launch>,
    ) -> io::Result<Run> {
        let run = self.start_anew(worker, main, partner);
        sandbox::empty_folder(&worker.folders[0])?;
        if partner.is_some() {
            sandbox::empty_folder(&worker.folders[1])?;
        }
        run
    }

    /// The run as a fork of a program that is started already. `None` if it needs an ordinary run.
    pub(super) fn fork(&self, worker: &mut Worker, launch: &Launch) -> Option<Run> {
        let executable = &launch.executable;
        let is_small = |data: &Data| data.len() <= MOST_FORKED_BYTES;
        if !executable.can_fork() || self.alone || self.next_second || !self.data().all(is_small) {
            return None;
        }
        let limits = &launch.limits;
        let folder = executable.folder.as_os_str();
        let key = Digest::of(&(folder, &self.args, limits.memory, limits.output));
        let mut server = (worker.forks).take(key, &worker.launcher, &worker.cache, |dir| {
            let mut job = executable.server_job(dir, limits)?;
            self.add_arguments(&mut job)?;
            Ok(job)
        })?;

        let dir = server.folder.path();
        let mut attempt = || {
            let disk = DiskWatch::start();
            self.place_files(dir, None)?;
            let mut input = Vec::new();
            if let Some(data) = &self.stdin {
                data.copy_to(&mut input)?;
            }
            let env = launch.env.iter().map(|(name, value)| (&**name, &**value));
            let mut run = None;
            if let Some((mut outcome, output)) = server.process.run(env, &input, limits.cpu)? {
                disk.require_room(dir, ROOM)?;
                launch.remove_paths(&mut outcome, dir);
                run = Some(Run {
                    outcome,
                    stdout: Data::from_bytes(output),
                    files: self.left_files(dir, worker)?,
                    partners: Vec::new(),
                    lasting: false,
                    installed: None,
                });
            }
            sandbox::empty_folder(dir)?;
            io::Result::Ok(run)
        };
        let (run, server) = match attempt() {
            Ok(run) => (run, Some(server)),
            Err(_) => (None, None),
        };
        worker.forks.give_back(key, server, run.is_some());
        run
    }

    fn start_anew(
        &self,
        worker: &mut Worker,
        main: &Launch,
        partner: Option<&Launch>,
    ) -> io::Result<Run> {
        let dir = worker.folders[0].clone();
        let disk = DiskWatch::start();
        self.data().try_for_each(Data::check)?;
        let mut job = main.job(&dir)?;
        let own_arguments = self.add_arguments(&mut job)?;
        self.place_files(&dir, Some(&mut job))?;
        if self.next_second {
            wait_for_next_second();
        }
        let stdin = match &self.stdin {
            Some(data) => data.as_stdin(),
            None => Stdin::Empty,
        };
        let mut stdout = DataWriter::new(&worker.cache, worker.store);
        let (mut outcome, partners) = match partner {
            None => (worker.launcher.run(job, stdin, &mut stdout)?, Vec::new()),
            Some(partner) => {
                let talk = Talk {
                    wiring: self.wiring,
                    transcript: self.transcript,
                    stdin,
                    own_arguments,
                    accepting: self.accepting,
                };
                let folders = self.partner_folders(&worker.folders[1])?;
                let jobs = folders.iter().map(|folder| partner.job(folder));
                let jobs = jobs.collect::<io::Result<_>>()?;
                let mut dialogue = worker.launcher.converse(job, jobs, &talk)?;
                stdout.write_all(&dialogue.text)?;
                for (ended, folder) in dialogue.solutions.iter_mut().zip(&folders) {
                    partner.remove_paths(&mut ended.outcome, folder);
                }
                (dialogue.jury, dialogue.solutions)
            }
        };
        main.remove_paths(&mut outcome, &dir);
        self.data().try_for_each(Data::check)?;

        disk.require_room(&dir, ROOM)?;
        let writes_files = !self.collect.is_empty();
        if main.measured && (writes_files || outcome.exit != Exit::Code(0)) {
            disk.require_writing(&dir)?;
        }
        machine::blame_shell_limits(&main.limits, &outcome, main.measured)?;
        let mut lasting = !is_accident(&outcome) && (main.measured || outcome.exceeded.is_none());
        for (launch, ended) in partner.into_iter().cycle().zip(&partners) {
            let was_killed_on_purpose = ended.outlived && !outcome.exited_with(self.accepting);
            if !was_killed_on_purpose {
                machine::blame_shell_limits(&launch.limits, &ended.outcome, launch.measured)?;
                if is_accident(&ended.outcome) {
                    lasting = false;
                }
            }
        }
        Ok(Run {
            outcome,
            stdout: stdout.finish()?,
            files: self.left_files(&dir, worker)?,
            partners,
            lasting,
            installed: None,
        })
    }

    /// One copy must not guess the folder of another, as it could learn the sizes of files there.
    fn partner_folders(&self, parent: &Path) -> io::Result<Vec<PathBuf>> {
        if self.wiring.copies() == 1 {
            return Ok(vec![parent.to_owned()]);
        }
        let mut folders = Vec::new();
        for _ in 0..self.wiring.copies() {
            let folder = tempfile::Builder::new().rand_bytes(16).tempdir_in(parent)?;
            folders.push(folder.keep());
        }
        Ok(folders)
    }

    /// Returns how many words it added.
    fn add_arguments(&self, job: &mut Job) -> io::Result<usize> {
        let before = job.command.len();
        for arg in &self.args {
            match arg {
                Arg::Text(text) => job.command.push(text.into()),
                Arg::Path(name) => job.command.push(job.dir.join(name).into()),
                Arg::Command(executable) => {
                    let inner = executable.job(&job.dir, &job.limits)?;
                    job.command.extend(inner.command);
                    job.read.extend(inner.read);
                    for (name, value) in inner.env {
                        match job.env.iter_mut().find(|(own, _)| *own == name) {
                            None => job.env.push((name, value)),
                            Some((_, own)) if name == "PATH" || name == "PYTHONPATH" => {
                                own.extend([":".as_ref(), value.as_os_str()]);
                            }
                            Some(_) => {}
                        }
                    }
                }
            }
        }
        Ok(job.command.len() - before)
    }

    /// Stored files are linked, where there is a `job` that can be allowed to read them.
    fn place_files(&self, dir: &Path, mut job: Option<&mut Job>) -> io::Result<()> {
        for (name, data) in &self.files {
            let path = dir.join(name);
            if let Some((folder, _)) = name.rsplit_once('/') {
                fs::create_dir_all(dir.join(folder))?;
            }
            match (data.path(), &mut job) {
                _ if name.ends_with('/') => {}
                // The sandbox keeps the target read-only; a file in a folder is the program's to change.
                (Some(stored), Some(job)) if !name.contains('/') => {
                    std::os::unix::fs::symlink(stored, path)?;
                    job.read.push(stored.to_owned());
                }
                _ => data.copy_to(&mut File::create_new(path)?)?,
            }
        }
        Ok(())
    }

    /// Only regular files count, so that a link cannot make us read on a program's behalf.
    fn left_files(&self, dir: &Path, worker: &Worker) -> io::Result<BTreeMap<String, Data>> {
        let mut files = BTreeMap::new();
        if self.collect.is_empty() {
            return Ok(files);
        }
        for entry in walkdir::WalkDir::new(dir) {
            let entry = match entry.map_err(io::Error::from) {
                Ok(entry) => entry,
                // The program's own doing, unlike a lack of memory or descriptors.
                Err(error) if is_out_of_reach(&error) => continue,
                Err(error) => return Err(error),
            };
            let name = entry.path().strip_prefix(dir).ok().and_then(Path::to_str);
            if let Some(name) = name
                && entry.file_type().is_file()
                && self.collect.iter().any(|prefix| name.starts_with(prefix))
            {
                let mut writer = worker.data_writer();
                io::copy(&mut File::open(entry.path())?, &mut writer)?;
                files.insert(name.to_owned(), writer.finish()?);
            }
        }
        Ok(files)
    }
}

fn is_out_of_reach(error: &io::Error) -> bool {
    use io::ErrorKind::{InvalidFilename, PermissionDenied};
    matches!(error.kind(), PermissionDenied | InvalidFilename)
}

fn wait_for_next_second() {
    let now = SystemTime::now().duration_since(SystemTime::UNIX_EPOCH);
    let passed = u64::from(now.unwrap_or_default().subsec_millis());
    std::thread::sleep(Duration::from_millis(1010 - passed));
}
