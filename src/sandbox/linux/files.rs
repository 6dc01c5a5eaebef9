//! Which files a program may read and write, as Landlock rulesets.

use std::collections::VecDeque;
use std::fs;
use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use landlock::{
    ABI, Access, AccessFs, BitFlags, PathBeneath, PathFd, Ruleset, RulesetAttr, RulesetCreatedAttr,
    Scope,
};

use rustix::fs::{Mode, OFlags};

use crate::sandbox::wire::{Kind, Order};

/// Versions of Landlock's interface. The first forbids moving a file between folders, which compilers do.
const ALLOWS_MOVES: i32 = 2;
pub const GUARDS_TRUNCATION: i32 = 3;
pub const SCOPES_SIGNALS: i32 = 6;

/// Enough for the programs of a problem to take turns.
const KEPT_RULESETS: usize = 32;

/// What compilers and runtimes read. Every entry makes every run a little dearer.
const SYSTEM: &[&str] = &[
    "/bin",
    "/lib",
    "/lib64",
    "/usr",
    "/nix/store",
    "/gnu/store",
    "/sys/devices/system/cpu",
    "/sys/kernel/mm/transparent_hugepage",
    "/dev/random",
    "/dev/urandom",
    "/dev/zero",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/etc/ssl/openssl.cnf",
    "/etc/pki/tls/openssl.cnf",
    "/etc/crypto-policies",
];

/// Landlock itself keeps other processes' memory, environment and open files closed.
const PROC: &[&str] = &["/proc"];
/// A copy of a solution could read what another wrote in its name or its command line.
const PROC_FOR_COPIES: &[&str] = &["/proc/cpuinfo", "/proc/meminfo", "/proc/stat", "/proc/sys"];

/// Runtimes keep settings in `/etc`, in folders whose names begin with these.
const SETTINGS: &[&str] = &["java", "mono", "python", "pypy", "kotlin"];

pub fn probe() -> Result<i32, String> {
    const ASK_VERSION: libc::c_ulong = 1;
    // SAFETY: with this flag the call reads no memory and creates nothing.
    let version = unsafe {
        libc::syscall(
            libc::SYS_landlock_create_ruleset,
            0usize,
            0usize,
            ASK_VERSION,
        )
    };
    match version as i32 {
        version @ ALLOWS_MOVES.. => Ok(version),
        0.. => Err("this kernel's Landlock is too old; it takes Linux 5.19".to_owned()),
        _ => Err(match io::Error::last_os_error().raw_os_error() {
            Some(libc::EOPNOTSUPP) => "Landlock is turned off; add it to the kernel's lsm= option",
            _ => "Landlock is not available; it takes Linux 5.19, and a container must allow it",
        }
        .to_owned()),
    }
}

/// Adds the caller's own folder in `/proc` to a ruleset. Allocates nothing.
pub fn allow_own_process(ruleset: BorrowedFd) -> io::Result<()> {
    /// The kernel's `landlock_path_beneath_attr`.
    #[repr(C, packed)]
    struct Rule(u64, i32);
    const PATH_BENEATH: libc::c_ulong = 1;
    let flags = OFlags::PATH | OFlags::CLOEXEC;
    let Ok(folder) = rustix::fs::open(c"/proc/self", flags, Mode::empty()) else {
        return Ok(());
    };
    let access = AccessFs::ReadFile | AccessFs::ReadDir;
    let rule = Rule(access.bits(), folder.as_raw_fd());
    let (call, ruleset) = (libc::SYS_landlock_add_rule, ruleset.as_raw_fd());
    // SAFETY: the call only reads the rule, which has the layout that this kind of rule has.
    match unsafe { libc::syscall(call, ruleset, PATH_BENEATH, &raw const rule, 0) } {
        0 => Ok(()),
        _ => Err(io::Error::last_os_error()),
    }
}

struct Grant {
    place: PathFd,
    access: BitFlags<AccessFs>,
}

/// The device and inode of the working directory and of each readable path. Rules hold on to inodes, not names.
type Identities = Vec<Option<(u64, u64)>>;

pub struct Rulesets {
    abi: ABI,
    hidden: Vec<PathBuf>,
    system: Vec<Grant>,
    /// The most recently used comes first.
    kept: VecDeque<(Identities, OwnedFd)>,
}

impl Rulesets {
    pub fn new(version: i32) -> Rulesets {
        Rulesets {
            abi: ABI::from(version.min(SCOPES_SIGNALS)),
            hidden: Vec::new(),
            system: Vec::new(),
            kept: VecDeque::new(),
        }
    }

    pub fn for_order(&mut self, order: &Order) -> io::Result<BorrowedFd<'_>> {
        if self.system.is_empty() || self.hidden != order.hidden {
            self.hidden.clone_from(&order.hidden);
            self.system = self.system_grants();
            self.kept.clear();
        }
        let identities: Identities = (std::iter::once(&order.job.dir).chain(&order.job.read))
            .map(|path| fs::metadata(path).ok().map(|file| (file.dev(), file.ino())))
            .collect();
        if order.kind == Kind::Copy {
            // Its process adds a rule of its own, so no later job may match it.
            let ruleset = self.build(order).map_err(io::Error::other)?;
            self.kept.push_front((Vec::new(), ruleset));
            self.kept.truncate(KEPT_RULESETS);
            return Ok(self.kept[0].1.as_fd());
        }
        let known = self.kept.iter().position(|kept| kept.0 == identities);
        let entry = match known.and_then(|index| self.kept.remove(index)) {
            Some(entry) => entry,
            None => (identities, self.build(order).map_err(io::Error::other)?),
        };
        self.kept.push_front(entry);
        self.kept.truncate(KEPT_RULESETS);
        Ok(self.kept[0].1.as_fd())
    }

    fn build(&self, order: &Order) -> Result<OwnedFd, Box<dyn std::error::Error + Send + Sync>> {
        let everything = AccessFs::from_all(self.abi);
        let mut grants = vec![Grant {
            place: PathFd::new(&order.job.dir)?,
            access: everything & !(AccessFs::MakeBlock | AccessFs::MakeChar),
        }];
        let proc = match order.kind {
            Kind::Copy => PROC_FOR_COPIES,
            _ => PROC,
        };
        for path in proc {
            self.grant_reading(Path::new(path), &mut grants);
        }
        for path in &order.job.read {
            self.grant_reading(path, &mut grants);
        }
        let mut ruleset = Ruleset::default().handle_access(everything)?;
        if self.abi >= ABI::V6 {
            ruleset = ruleset.scope(Scope::Signal | Scope::AbstractUnixSocket)?;
        }
        let mut ruleset = ruleset.create()?;
        for grant in self.system.iter().chain(&grants) {
            ruleset = ruleset.add_rule(PathBeneath::new(&grant.place, grant.access))?;
        }
        Ok(Option::from(ruleset).ok_or("the kernel made no Landlock ruleset")?)
    }

    fn system_grants(&self) -> Vec<Grant> {
        let settings = entries(Path::new("/etc")).filter(|path| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            SETTINGS.iter().any(|prefix| name.starts_with(prefix))
        });
        let mut paths: Vec<PathBuf> = (SYSTEM.iter().map(PathBuf::from).chain(settings))
            .filter_map(|path| path.canonicalize().ok())
            .collect();
        paths.sort();
        paths.dedup_by(|path, outer| path.starts_with(outer));
        let mut grants = Vec::new();
        for path in paths {
            self.grant_reading(&path, &mut grants);
        }
        grants.extend(PathFd::new("/dev/null").map(|place| Grant {
            place,
            access: AccessFs::ReadFile | AccessFs::WriteFile,
        }));
        grants
    }

    /// Landlock can only allow, so a folder that holds a hidden one is granted entry by entry.
    fn grant_reading(&self, path: &Path, grants: &mut Vec<Grant>) {
        let is_folder = path.is_dir();
        if is_folder
            && let Ok(real) = path.canonicalize()
            && (self.hidden.iter()).any(|hidden| *hidden != real && hidden.starts_with(&real))
        {
            for entry in entries(&real) {
                if !entry.is_symlink() && !self.hidden.contains(&entry) {
                    self.grant_reading(&entry, grants);
                }
            }
        } else if let Ok(place) = PathFd::new(path) {
            let mut access = AccessFs::ReadFile | AccessFs::Execute;
            access.set(AccessFs::ReadDir, is_folder);
            grants.push(Grant { place, access });
        }
    }
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let listing = fs::read_dir(folder).into_iter().flatten();
    listing.flatten().map(|entry| entry.path())
}
