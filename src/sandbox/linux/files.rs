//! Which files a program may read and write, as Landlock rulesets.

use std::collections::VecDeque;
use std::fs;
use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use landlock::{
    ABI, Access, AccessFs, BitFlags, PathBeneath, PathFd, Ruleset, RulesetAttr, RulesetCreatedAttr,
    Scope,
};

use crate::sandbox::wire::Order;

/// Versions of Landlock's interface. The first forbids moving a file between folders, which compilers do.
const ALLOWS_MOVES: i32 = 2;
pub const GUARDS_TRUNCATION: i32 = 3;
pub const SCOPES_SIGNALS: i32 = 6;

/// Enough for the programs of a problem to take turns.
const KEPT_RULESETS: usize = 32;

/// What compilers and runtimes read. Landlock itself keeps other processes' memory, environment and open files
/// in `/proc` closed. Every entry makes every run a little dearer.
const SYSTEM: &[&str] = &[
    "/bin",
    "/lib",
    "/lib64",
    "/usr",
    "/nix/store",
    "/gnu/store",
    "/proc",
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
