//! Which system calls a program may make, as seccomp filters.
//!
//! The main filter is installed once, in the helper, and every job inherits it. A refused call fails with an
//! error rather than killing the program, as runtimes try many that they can do without.

use std::io;
use std::os::fd::{FromRawFd, OwnedFd};

use libc::{EACCES, ENOSYS, ENOTTY, EOPNOTSUPP, EPERM, c_long, sock_filter};

/// The kernel's `AUDIT_ARCH_*` for this build, where the filters are known to fit.
const ARCHITECTURE: Option<u32> = if cfg!(target_arch = "x86_64") {
    Some(0xc000_003e)
} else if cfg!(target_arch = "aarch64") {
    Some(0xc000_00b7)
} else {
    None
};

/// `fchmodat2`. It and all later calls, those yet to come too, look as they do on an older kernel.
const FIRST_UNKNOWN: u32 = 452;

const REFUSED: &[(i32, &[c_long])] = &[
    // The network and local servers.
    (
        EACCES,
        &[libc::SYS_socket, libc::SYS_connect, libc::SYS_bind],
    ),
    // Landlock does not guard metadata.
    (EPERM, &[libc::SYS_fchown, libc::SYS_fchownat]),
    // Tools that copy files take this to mean that there is nothing to preserve.
    (
        EOPNOTSUPP,
        &[
            libc::SYS_setxattr,
            libc::SYS_lsetxattr,
            libc::SYS_fsetxattr,
            libc::SYS_removexattr,
            libc::SYS_lremovexattr,
            libc::SYS_fremovexattr,
        ],
    ),
    #[cfg(target_arch = "x86_64")]
    (
        EPERM,
        &[
            libc::SYS_chown,
            libc::SYS_lchown,
            libc::SYS_utime,
            libc::SYS_utimes,
            libc::SYS_futimesat,
        ],
    ),
    // Other processes, namespaces, and the user's keys.
    (
        EPERM,
        &[
            libc::SYS_ptrace,
            libc::SYS_process_vm_readv,
            libc::SYS_process_vm_writev,
            libc::SYS_pidfd_getfd,
            libc::SYS_setpriority,
            libc::SYS_ioprio_set,
            libc::SYS_unshare,
            libc::SYS_setns,
            libc::SYS_open_by_handle_at,
            libc::SYS_add_key,
            libc::SYS_request_key,
            libc::SYS_keyctl,
        ],
    ),
    // Memory that no process is charged for, or that outlives the run.
    (
        ENOSYS,
        &[
            libc::SYS_memfd_create,
            libc::SYS_memfd_secret,
            libc::SYS_shmget,
            libc::SYS_shmat,
            libc::SYS_shmctl,
            libc::SYS_msgget,
            libc::SYS_msgsnd,
            libc::SYS_msgrcv,
            libc::SYS_msgctl,
            libc::SYS_semget,
            libc::SYS_semop,
            libc::SYS_semtimedop,
            libc::SYS_semctl,
            libc::SYS_mq_open,
            libc::SYS_mq_unlink,
        ],
    ),
    // Calls whose requests a filter cannot see, and parts of the kernel that no contest needs.
    (
        ENOSYS,
        &[
            libc::SYS_clone3,
            libc::SYS_openat2,
            libc::SYS_io_uring_setup,
            libc::SYS_bpf,
            libc::SYS_perf_event_open,
            libc::SYS_userfaultfd,
            libc::SYS_syslog,
        ],
    ),
    // It fills a disk faster than the folder is watched.
    (EOPNOTSUPP, &[libc::SYS_fallocate]),
    // It seems to succeed, but the job stays one process group.
    (0, &[libc::SYS_setsid]),
];

/// The helper makes these for a program, if the file is in the program's folder.
const PROXIED: &[c_long] = &[
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    libc::SYS_utimensat,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chmod,
];

/// On any thread but 0, the caller itself, these seem to succeed and do nothing: Mono complains on standard
/// output when they fail.
const SCHEDULING: &[c_long] = &[
    libc::SYS_sched_setaffinity,
    libc::SYS_sched_setattr,
    libc::SYS_sched_setparam,
    libc::SYS_sched_setscheduler,
];

/// Calls that open a file, and which of their arguments holds the flags.
const OPENING: &[(c_long, u32)] = &[
    (libc::SYS_openat, 2),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_open, 1),
];

/// Calls that make a folder, and which of their arguments holds the mode.
const MAKING_FOLDERS: &[(c_long, u32)] = &[
    (libc::SYS_mkdirat, 2),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_mkdir, 1),
];

const NEW_NAMESPACES: i32 = libc::CLONE_NEWUSER
    | libc::CLONE_NEWNS
    | libc::CLONE_NEWPID
    | libc::CLONE_NEWNET
    | libc::CLONE_NEWIPC
    | libc::CLONE_NEWUTS
    | libc::CLONE_NEWCGROUP;

pub fn probe() -> Result<(), String> {
    if ARCHITECTURE.is_none() {
        return Err("there is no seccomp filter for this processor".to_owned());
    }
    // SAFETY: the kernel checks the null pointer, and installs nothing.
    unsafe { libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, 0, 0usize) };
    match io::Error::last_os_error().raw_os_error() {
        Some(libc::EFAULT) => Ok(()),
        _ => Err("the kernel or the container does not offer seccomp".to_owned()),
    }
}

/// Random numbers that only the helper knows. Passed as the last two arguments, which these calls ignore, they
/// let it do what the filter that it shares with programs refuses to them.
pub type Password = [u32; 2];

pub struct Filter(Vec<sock_filter>);

impl Filter {
    /// With `proxied`, it must be installed by [`Filter::install_with_listener`].
    pub fn main(password: Password, guard_truncation: bool, proxied: bool) -> Filter {
        let mut filter = Filter(vec![
            load(4),
            jump(libc::BPF_JEQ, ARCHITECTURE.unwrap_or(0), 1, 0),
            fail(ENOSYS),
            load(0),
            jump(libc::BPF_JGE, FIRST_UNKNOWN, 0, 1),
            fail(ENOSYS),
        ]);
        for &(error, calls) in REFUSED {
            for &call in calls {
                filter.on(call, &[fail(error)]);
            }
        }
        let on_itself_only = |error| [argument(0), equal(0, 0, 1), ALLOW, fail(error)];
        filter.on(libc::SYS_prlimit64, &on_itself_only(EPERM));
        for &call in SCHEDULING {
            filter.on(call, &on_itself_only(0));
        }
        let namespaces = jump(libc::BPF_JSET, NEW_NAMESPACES as u32, 1, 0);
        filter.on(
            libc::SYS_clone,
            &[argument(0), namespaces, ALLOW, fail(EPERM)],
        );
        let helper_only = |otherwise| {
            let (low, high) = (equal(password[0], 0, 3), equal(password[1], 0, 1));
            [argument(4), low, argument(5), high, ALLOW, otherwise]
        };
        // As with `setsid`, no program can leave its process group.
        filter.on(libc::SYS_setpgid, &helper_only(fail(0)));
        for &call in PROXIED {
            filter.on(call, &helper_only(if proxied { ASK } else { fail(EPERM) }));
        }
        // A folder closed to its owner could not be measured.
        let owner_bits = |index, bits| {
            [
                argument(index),
                mask(0o700),
                equal(bits, 0, 1),
                ALLOW,
                fail(EPERM),
            ]
        };
        filter.on(libc::SYS_umask, &owner_bits(0, 0));
        for &(call, mode) in MAKING_FOLDERS {
            filter.on(call, &owner_bits(mode, 0o700));
        }
        // Runtimes use connected pairs as pipes; one of datagrams could send to any local address.
        filter.on(
            libc::SYS_socketpair,
            &[
                argument(1),
                mask(0xf),
                equal(libc::SOCK_STREAM as u32, 1, 0),
                equal(libc::SOCK_SEQPACKET as u32, 0, 1),
                ALLOW,
                fail(EACCES),
            ],
        );
        // Only requests about terminals and pipes (0x54), and the helper's to its listener (0x21). Others set
        // attributes of files, or type into a terminal.
        filter.on(
            libc::SYS_ioctl,
            &[
                argument(1),
                equal(libc::TIOCSTI as u32, 5, 0),
                equal(libc::TIOCLINUX as u32, 4, 0),
                mask(0xff00),
                equal(0x2100, 1, 0),
                equal(0x5400, 0, 1),
                ALLOW,
                fail(ENOTTY),
            ],
        );
        if guard_truncation {
            filter.on(libc::SYS_truncate, &[fail(EACCES)]);
            for &(call, flags) in OPENING {
                let mode = mask((libc::O_TRUNC | libc::O_WRONLY | libc::O_RDWR) as u32);
                let writing = |mode: i32, skip| equal((libc::O_TRUNC | mode) as u32, skip, 0);
                let truncating = jump(libc::BPF_JSET, libc::O_TRUNC as u32, 0, 1);
                let (write, both) = (writing(libc::O_WRONLY, 3), writing(libc::O_RDWR, 2));
                let body = [
                    argument(flags),
                    mode,
                    write,
                    both,
                    truncating,
                    fail(EACCES),
                    ALLOW,
                ];
                filter.on(call, &body);
            }
        }
        filter.0.push(ALLOW);
        filter
    }

    /// For kernels whose Landlock does not confine signals: a job may signal only its first process and its
    /// group. [`Filter::set_process`] completes it.
    pub fn signals() -> Filter {
        let mut filter = Filter(vec![load(0)]);
        for call in [libc::SYS_kill, libc::SYS_tgkill, libc::SYS_tkill] {
            let (own, group) = (equal(PROCESS, 1, 0), equal(0, 0, 1));
            filter.on(call, &[argument(0), own, group, ALLOW, fail(EPERM)]);
        }
        for call in [
            libc::SYS_rt_sigqueueinfo,
            libc::SYS_rt_tgsigqueueinfo,
            libc::SYS_pidfd_send_signal,
        ] {
            filter.on(call, &[fail(EPERM)]);
        }
        // The owner of a descriptor is sent signals about it.
        const F_SETOWN_EX: u32 = 15;
        let (owner, extended) = (equal(libc::F_SETOWN as u32, 2, 0), equal(F_SETOWN_EX, 1, 0));
        filter.on(
            libc::SYS_fcntl,
            &[argument(1), owner, extended, ALLOW, fail(EPERM)],
        );
        filter.0.push(ALLOW);
        filter
    }

    /// For the copies of one solution, which can all read the same files: locks on those, and news of
    /// who opens them, would carry data from one copy to another.
    pub fn copies() -> Filter {
        let mut filter = Filter(vec![load(0)]);
        for call in [
            libc::SYS_flock,
            libc::SYS_inotify_add_watch,
            libc::SYS_fanotify_init,
        ] {
            filter.on(call, &[fail(ENOSYS)]);
        }
        let mut body = vec![argument(1)];
        for command in [
            libc::F_SETLK,
            libc::F_SETLKW,
            libc::F_OFD_SETLK,
            libc::F_OFD_SETLKW,
            libc::F_SETLEASE,
            libc::F_NOTIFY,
        ] {
            body.extend([equal(command as u32, 0, 1), fail(libc::ENOLCK)]);
        }
        body.push(ALLOW);
        filter.on(libc::SYS_fcntl, &body);
        filter.0.push(ALLOW);
        filter
    }

    /// Allocates nothing.
    pub fn set_process(&mut self, pid: i32) {
        for instruction in self.0.iter_mut().filter(|each| each.k == PROCESS) {
            instruction.k = pid as u32;
        }
    }

    /// Allocates nothing.
    pub fn install(&mut self) -> io::Result<()> {
        (self
            .install_with(FULL_SPEED)
            .or_else(|_| self.install_with(0)))
        .map(drop)
    }

    /// Fails on an old kernel, and where a container has a listener of its own.
    pub fn install_with_listener(&mut self) -> io::Result<OwnedFd> {
        let listener = self.install_with(FULL_SPEED | libc::SECCOMP_FILTER_FLAG_NEW_LISTENER)?;
        // SAFETY: with this flag, the call returns a new descriptor.
        Ok(unsafe { OwnedFd::from_raw_fd(listener) })
    }

    fn install_with(&mut self, flags: libc::c_ulong) -> io::Result<i32> {
        let program = libc::sock_fprog {
            len: self.0.len() as u16,
            filter: self.0.as_mut_ptr(),
        };
        let mode = libc::SECCOMP_SET_MODE_FILTER;
        // SAFETY: `program` points to as many instructions as it says, and the kernel copies them.
        match unsafe { libc::syscall(libc::SYS_seccomp, mode, flags, &raw const program) } {
            -1 => Err(io::Error::last_os_error()),
            result => Ok(result as i32),
        }
    }

    /// Every path through `body` must return.
    fn on(&mut self, call: c_long, body: &[sock_filter]) {
        self.0.push(equal(call as u32, 0, body.len() as u8));
        self.0.extend_from_slice(body);
    }
}

/// Stands for the job's first process.
const PROCESS: u32 = 0x7654_3210;

/// Without it, some kernels slow filtered programs down to guard against speculation.
const FULL_SPEED: libc::c_ulong = libc::SECCOMP_FILTER_FLAG_SPEC_ALLOW;

const ASK: sock_filter = instruction(libc::BPF_RET, libc::SECCOMP_RET_USER_NOTIF);
const ALLOW: sock_filter = instruction(libc::BPF_RET, libc::SECCOMP_RET_ALLOW);

const fn instruction(code: u32, k: u32) -> sock_filter {
    sock_filter {
        code: code as u16,
        jt: 0,
        jf: 0,
        k,
    }
}

fn fail(error: i32) -> sock_filter {
    instruction(libc::BPF_RET, libc::SECCOMP_RET_ERRNO | error as u32)
}

/// Loads a word of `seccomp_data`: the call's number is at 0, the architecture at 4.
fn load(offset: u32) -> sock_filter {
    instruction(libc::BPF_LD | libc::BPF_W | libc::BPF_ABS, offset)
}

/// Loads the low half of an argument.
fn argument(index: u32) -> sock_filter {
    load(16 + 8 * index)
}

fn mask(bits: u32) -> sock_filter {
    instruction(libc::BPF_ALU | libc::BPF_AND, bits)
}

fn equal(value: u32, skip_if_so: u8, skip_if_not: u8) -> sock_filter {
    jump(libc::BPF_JEQ, value, skip_if_so, skip_if_not)
}

fn jump(test: u32, value: u32, skip_if_so: u8, skip_if_not: u8) -> sock_filter {
    sock_filter {
        jt: skip_if_so,
        jf: skip_if_not,
        ..instruction(libc::BPF_JMP | test, value)
    }
}
