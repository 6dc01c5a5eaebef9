//! Runs programs confined, limited and measured.
//!
//! Three kinds of process take part. The **harness** owns a [`Launcher`] for each worker thread, and all pipes.
//! A launcher starts a small **helper** (this executable again), which runs one job at a time: so every process
//! below a helper belongs to its job, and a program never inherits the harness's memory or descriptors. The
//! **program** and its descendants are all dead by the time the helper reports, or when the harness dies.

mod channel;
mod counters;
mod dialogue;
mod excerpt;
mod fifos;
mod folder;
mod fork_server;
mod helper;
mod job;
mod launcher;
mod link;
#[cfg(target_os = "linux")]
mod linux;
pub mod machine;
mod meter;
mod os_text;
mod platform;
mod portable;
mod wire;

pub use dialogue::{Partner, Wiring};
pub use folder::empty_folder;
pub use fork_server::ForkServer;
pub use helper::serve_if_helper;
pub use job::{Exit, Job, Limit, Limits, Outcome, Stdin};
pub use launcher::{Cancel, Launcher, Talk};
pub use platform::available_memory;

/// One thing that the sandbox guards against, and whether it can on this machine.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Protection {
    pub name: &'static str,
    pub guards: &'static str,
    /// Why it is not enforced.
    pub missing: Option<String>,
}

/// Why each mechanism cannot be used here, if it cannot.
pub struct Gaps {
    files: Option<String>,
    system_calls: Option<String>,
    signals: Option<String>,
    watching: Option<String>,
}

/// Lists the protections. It is cheap and starts no process.
pub fn protections() -> Vec<Protection> {
    let gaps = platform::gaps();
    [
        (
            "files",
            "programs read only their input and runtime, and write only in their own folder",
            gaps.files,
        ),
        (
            "network",
            "programs cannot open sockets",
            gaps.system_calls.clone(),
        ),
        (
            "metadata",
            "programs cannot change the mode, owner or times of other files",
            gaps.system_calls,
        ),
        (
            "signals",
            "programs cannot signal other processes",
            gaps.signals,
        ),
        (
            "processes",
            "child processes count towards the limits, and none outlives its run",
            gaps.watching,
        ),
    ]
    .into_iter()
    .map(|(name, guards, missing)| Protection {
        name,
        guards,
        missing,
    })
    .collect()
}
