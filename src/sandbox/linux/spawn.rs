//! Starts a confined program. Whatever can be inherited is set up once, in the helper itself.

use std::convert::Infallible;
use std::ffi::{CString, OsStr, c_char, c_int, c_void};
use std::fs::{self, File};
use std::io::{self, Read};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, FromRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::ptr;

use rustix::process::{Resource, Rlimit, Signal, setrlimit};
use rustix::thread::{CapabilitySet, CapabilitySets};

use super::files::{self, Rulesets};
use super::metadata::Proxy;
use super::system_calls::{Filter, Password};
use super::{Kernel, machine_memory, processes};
use crate::sandbox::helper::{hand_over, resource_limits, within_ours};
use crate::sandbox::meter::MOST_THREADS;
use crate::sandbox::wire::{Kind, Order};
use crate::sandbox::{Job, platform};

const CHILD_STACK: usize = 64 << 10;
/// The kernel adds up resident pages lazily, so two readings can differ.
const COUNTER_ERROR: u64 = 1 << 20;

struct Spawner {
    /// Readable when a child has ended.
    exits: OwnedFd,
    proxy: Option<Proxy>,
    rulesets: Option<Rulesets>,
    password: Password,
    has_seccomp: bool,
    filters_signals: bool,
    machine_memory: u64,
    /// The helper's peak memory when it last looked.
    own_peak: u64,
    stack: Box<[MaybeUninit<u128>]>,
}

pub fn take_over_process() -> io::Result<Box<dyn platform::Spawner>> {
    close_inherited_descriptors();
    let exits = take_over_signals()?;
    // Orphans become our children, to be counted and killed.
    rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;
    rustix::thread::set_no_new_privs(true)?;
    setrlimit(Resource::Core, within_ours(Resource::Core, 0))?;
    // These two are comforts: a name in `top`, and a job as first choice when the machine runs out of memory.
    let _ = rustix::thread::set_name(c"setter-sandbox");
    let _ = fs::write("/proc/self/oom_score_adj", "1000");

    let kernel = Kernel::probe();
    let has_seccomp = kernel.seccomp.is_ok();
    drop_capabilities(has_seccomp && kernel.landlock.is_ok())?;
    let mut random = [[0; 4]; 2];
    File::open("/dev/urandom")?.read_exact(random.as_flattened_mut())?;
    let password = random.map(u32::from_ne_bytes);
    let mut proxy = None;
    if has_seccomp {
        let guard_truncation = !kernel.has_landlock(files::GUARDS_TRUNCATION);
        match Filter::main(password, guard_truncation, true).install_with_listener() {
            Ok(listener) => proxy = Some(Proxy { listener, password }),
            Err(_) => Filter::main(password, guard_truncation, false).install()?,
        }
    }
    Ok(Box::new(Spawner {
        exits,
        proxy,
        password,
        has_seccomp,
        filters_signals: has_seccomp && !kernel.has_landlock(files::SCOPES_SIGNALS),
        rulesets: kernel.landlock.ok().map(Rulesets::new),
        machine_memory: machine_memory(),
        own_peak: 0,
        stack: Box::new_uninit_slice(CHILD_STACK / size_of::<u128>()),
    }))
}

impl platform::Spawner for Spawner {
    fn wakers(&self) -> [BorrowedFd<'_>; 2] {
        let exits = self.exits.as_fd();
        [exits, self.proxy.as_ref().map_or(exits, Proxy::calls)]
    }

    fn attend(&mut self, [exited, called]: [bool; 2], job: &Job) -> bool {
        if called && let Some(proxy) = &self.proxy {
            proxy.answer(&job.dir);
        }
        if exited {
            let _ = rustix::io::read(&self.exits, &mut [0; size_of::<libc::signalfd_siginfo>()]);
        }
        exited
    }

    /// The kernel starts it at the helper's own. Where it has not risen above that, the pages that the child
    /// touched are the better figure.
    fn peak_memory(&mut self, usage: &libc::rusage) -> u64 {
        let reported = usage.ru_maxrss as u64 * 1024;
        if reported > self.own_peak {
            self.own_peak = processes::own_peak() + COUNTER_ERROR;
        }
        if reported > self.own_peak {
            return reported;
        }
        reported.min((usage.ru_minflt + usage.ru_majflt) as u64 * rustix::param::page_size() as u64)
    }

    fn spawn(&mut self, order: &Order, streams: &[OwnedFd]) -> io::Result<i32> {
        let job = &order.job;
        let arguments = Strings::new(job.command.iter().map(|word| word.as_bytes().to_vec()))?;
        let environment = Strings::new(
            (job.env.iter())
                .map(|(name, value)| [name.as_bytes(), b"=", value.as_bytes()].concat()),
        )?;
        let [stack, file_size, cpu] = resource_limits(&job.limits, self.machine_memory);
        // This limit counts all of the user's threads, so it can only be a backstop.
        let tasks = u64::from(rustix::system::sysinfo().procs) + 2 * MOST_THREADS as u64;
        let tasks = (Resource::Nproc, within_ours(Resource::Nproc, tasks));
        let mut plan = Plan {
            arguments: &arguments.pointers,
            environment: &environment.pointers,
            dir: CString::new(OsStr::as_bytes(job.dir.as_ref()))?,
            streams,
            numbers: &order.descriptors,
            limits: [stack, file_size, cpu, tasks],
            password: self.password,
            ruleset: (self.rulesets.as_mut().map(|all| all.for_order(order))).transpose()?,
            signal_filter: self.filters_signals.then(Filter::signals),
            is_copy: order.kind == Kind::Copy,
            copy_filter: (self.has_seccomp && order.kind == Kind::Copy).then(Filter::copies),
            failure: None,
        };
        let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
        let top = self.stack.as_mut_ptr_range().end.cast();
        // SAFETY: the child runs on its own aligned stack, and this thread, the only one, sleeps until the child
        // has called exec or ended. So `plan` outlives its use and is not shared. No signal has a handler.
        let pid = check(unsafe { libc::clone(child, top, flags, (&raw mut plan).cast()) })?;
        match plan.failure {
            None => Ok(pid),
            Some(error) => {
                rustix::process::wait(rustix::process::WaitOptions::empty())?;
                Err(error)
            }
        }
    }
}

/// A list as `execve` takes it.
struct Strings {
    pointers: Vec<*const c_char>,
    _owned: Vec<CString>,
}

impl Strings {
    fn new(strings: impl Iterator<Item = Vec<u8>>) -> io::Result<Strings> {
        let owned = strings.map(CString::new).collect::<Result<Vec<_>, _>>()?;
        let pointers = owned.iter().map(|each| each.as_ptr()).chain([ptr::null()]);
        Ok(Strings {
            pointers: pointers.collect(),
            _owned: owned,
        })
    }
}

/// All that the child needs, ready made: it shares the helper's memory, so it must not allocate.
struct Plan<'a> {
    arguments: &'a [*const c_char],
    environment: &'a [*const c_char],
    dir: CString,
    streams: &'a [OwnedFd],
    /// Those that the program knows `streams` by.
    numbers: &'a [c_int],
    limits: [(Resource, Rlimit); 4],
    password: Password,
    ruleset: Option<BorrowedFd<'a>>,
    signal_filter: Option<Filter>,
    is_copy: bool,
    copy_filter: Option<Filter>,
    failure: Option<io::Error>,
}

extern "C" fn child(plan: *mut c_void) -> c_int {
    // SAFETY: `spawn` passes its plan, and does not touch it until this process has left its memory.
    let plan = unsafe { &mut *plan.cast::<Plan>() };
    let Err(error) = plan.execute();
    plan.failure = Some(error);
    127
}

impl Plan<'_> {
    fn execute(&mut self) -> io::Result<Infallible> {
        let [low, high] = self.password;
        // SAFETY: the call takes only integers.
        check(unsafe { libc::syscall(libc::SYS_setpgid, 0, 0, 0, 0, low, high) } as c_int)?;
        rustix::process::set_parent_process_death_signal(Some(Signal::KILL))?;
        rustix::process::chdir(self.dir.as_c_str())?;
        for (resource, limit) in self.limits {
            setrlimit(resource, limit)?;
        }
        if let Some(ruleset) = self.ruleset {
            if self.is_copy {
                files::allow_own_process(ruleset)?;
            }
            let call = libc::SYS_landlock_restrict_self;
            // SAFETY: the call takes only integers.
            check(unsafe { libc::syscall(call, ruleset.as_raw_fd(), 0) } as c_int)?;
        }
        if let Some(filter) = &mut self.signal_filter {
            filter.set_process(rustix::process::getpid().as_raw_pid());
            filter.install()?;
        }
        if let Some(filter) = &mut self.copy_filter {
            filter.install()?;
        }
        // Last, as a number may be that of a descriptor which was needed until now.
        for (stream, &number) in self.streams.iter().zip(self.numbers) {
            hand_over(stream.as_raw_fd(), number)?;
        }
        // SAFETY: the set is initialised before it is read. Both lists end with a null pointer, and their strings
        // live in `spawn`.
        unsafe {
            let mut none = MaybeUninit::uninit();
            libc::sigemptyset(none.as_mut_ptr());
            libc::sigprocmask(libc::SIG_SETMASK, none.as_ptr(), ptr::null_mut());
            let (arguments, environment) = (self.arguments.as_ptr(), self.environment.as_ptr());
            libc::execve(self.arguments[0], arguments, environment);
        }
        Err(io::Error::last_os_error())
    }
}

/// Whoever started the harness may have left descriptors open, which programs must not get.
fn close_inherited_descriptors() {
    let listing = fs::read_dir("/proc/self/fd").into_iter().flatten();
    let open: Vec<c_int> = listing
        .filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok())
        .collect();
    for descriptor in open.into_iter().filter(|&descriptor| descriptor > 2) {
        // SAFETY: nothing in this process owns a descriptor yet. That of the listing is closed, so it just fails.
        unsafe { libc::close(descriptor) };
    }
}

/// Blocks every signal, so that the helper lives to clean up, and forgets handlers, so that programs start with
/// the defaults. Returns a descriptor for `SIGCHLD`.
fn take_over_signals() -> io::Result<OwnedFd> {
    let mut set = MaybeUninit::uninit();
    // SAFETY: the set is initialised before it is read, and the new descriptor has no other owner.
    unsafe {
        libc::sigfillset(set.as_mut_ptr());
        libc::sigprocmask(libc::SIG_SETMASK, set.as_ptr(), ptr::null_mut());
        for signal in 1..=libc::SIGRTMAX() {
            libc::signal(signal, libc::SIG_DFL);
        }
        libc::sigemptyset(set.as_mut_ptr());
        libc::sigaddset(set.as_mut_ptr(), libc::SIGCHLD);
        let flags = libc::SFD_CLOEXEC | libc::SFD_NONBLOCK;
        check(libc::signalfd(-1, set.as_ptr(), flags)).map(|raw| OwnedFd::from_raw_fd(raw))
    }
}

/// Where Landlock bounds it, root keeps the right to read: the project and the compilers may be another user's.
fn drop_capabilities(keep_reading: bool) -> io::Result<()> {
    let mut kept = rustix::thread::capabilities(None)?.permitted & CapabilitySet::DAC_READ_SEARCH;
    if !keep_reading {
        kept = CapabilitySet::empty();
    }
    let sets = CapabilitySets {
        effective: kept,
        permitted: kept,
        inheritable: CapabilitySet::empty(),
    };
    Ok(rustix::thread::set_capabilities(None, sets)?)
}

fn check(result: c_int) -> io::Result<c_int> {
    match result {
        -1 => Err(io::Error::last_os_error()),
        _ => Ok(result),
    }
}
