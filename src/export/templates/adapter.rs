// Lets the program above serve a judge with another protocol: hands it the arguments and streams
// that it expects, and translates its verdict when it exits.

/// What the program sees as `std`.
pub mod adapted_std {
    pub use std::*;

    pub mod env {
        pub use std::env::*;
        use std::ffi::OsString;
        use std::vec::IntoIter;

        pub fn args_os() -> IntoIter<OsString> {
            super::super::call().arguments.into_iter()
        }

        pub fn args() -> IntoIter<String> {
            let texts = args_os().map(|argument| argument.to_string_lossy().into_owned());
            texts.collect::<Vec<_>>().into_iter()
        }
    }

    pub mod process {
        pub use super::super::conclude as exit;
        pub use std::process::*;
    }
}

use std::ffi::OsString;
use std::fs::{self, File, OpenOptions};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{self, Termination};
use std::sync::{Arc, Mutex};
use std::{env, panic};

const NULL: &str = if cfg!(windows) { "NUL" } else { "/dev/null" };

#[derive(Clone, Default)]
struct Call {
    arguments: Vec<OsString>,
    folder: PathBuf,
    own_folder: bool,
    as_kattis: bool,
    lacks_header: bool,
    /// The judge's own standard output and error.
    out: Option<Arc<File>>,
    err: Option<Arc<File>>,
}

enum Outcome {
    Earned(f64),
    Rejected,
    Failed,
}

static CALL: Mutex<Option<Call>> = Mutex::new(None);

fn call() -> Call {
    CALL.lock().unwrap().clone().unwrap_or_default()
}

/// Puts `file` in the place of a standard stream, and returns what was there.
#[cfg(unix)]
fn redirect(stream: i32, file: File) -> File {
    use std::os::unix::io::{AsRawFd, FromRawFd};
    extern "C" {
        fn dup(old: i32) -> i32;
        fn dup2(old: i32, new: i32) -> i32;
    }
    // SAFETY: both descriptors are open, and nothing else owns the copy.
    unsafe {
        let saved = File::from_raw_fd(dup(stream));
        dup2(file.as_raw_fd(), stream);
        saved
    }
}

#[cfg(windows)]
fn redirect(stream: i32, file: File) -> File {
    use std::os::windows::io::{FromRawHandle, IntoRawHandle, RawHandle};
    extern "system" {
        fn GetStdHandle(which: i32) -> RawHandle;
        fn SetStdHandle(which: i32, handle: RawHandle) -> i32;
    }
    // SAFETY: once it is replaced, nothing else uses the old handle.
    unsafe {
        let saved = File::from_raw_handle(GetStdHandle(-10 - stream));
        SetStdHandle(-10 - stream, file.into_raw_handle());
        saved
    }
}

#[cfg(unix)]
fn path_of(file: File) -> OsString {
    use std::os::unix::io::IntoRawFd;
    format!("/proc/self/fd/{}", file.into_raw_fd()).into()
}

#[cfg(windows)]
fn path_of(_: File) -> OsString {
    NULL.into()
}

fn writable<P: AsRef<Path>>(path: P) -> io::Result<File> {
    OpenOptions::new().write(true).open(path)
}

fn make_folder() -> Option<PathBuf> {
    let parents = [PathBuf::from("."), env::temp_dir(), "/dev/shm".into()];
    let name = |attempt: usize| format!("feedback-{}-{}", process::id(), attempt);
    let mut folders = (0..300).map(|attempt| parents[attempt / 100].join(name(attempt)));
    folders.find(|folder| fs::create_dir(folder).is_ok())
}

/// Puts the path of a copy without the file's first bytes in place of `path`, and gives those bytes.
fn take_header(path: &mut OsString, size: i32, copy: PathBuf) -> io::Result<Vec<u8>> {
    let (mut whole, mut header) = (File::open(&path)?, Vec::new());
    (&mut whole).take(size as u64).read_to_end(&mut header)?;
    io::copy(&mut whole, &mut File::create(&copy)?)?;
    *path = copy.into();
    Ok(header)
}

fn prepare(call: &mut Call) -> io::Result<()> {
    let given = |at: usize| env::args_os().nth(at).unwrap_or_else(|| NULL.into());
    let (mut input, mut output, mut answer) = (given(1), given(2), given(3));
    call.as_kattis = Path::new(&answer).is_dir();
    call.folder = ".".into();
    if call.as_kattis {
        call.folder = given(3).into();
        answer = given(2);
        output = if INTERACTS {
            call.folder.join("tout").into()
        } else {
            "/dev/stdin".into()
        };
    } else if let Some(folder) = (!FEEDBACK_HERE).then(make_folder).flatten() {
        call.folder = folder;
        call.own_folder = true;
    }
    if CMS && INTERACTS {
        // In the order in which the solution opens them, or both would wait.
        call.out = Some(redirect(1, writable(given(2))?).into());
        input = path_of(redirect(0, File::open(given(1))?));
        output = NULL.into();
    } else if CMS {
        std::mem::swap(&mut output, &mut answer);
    }
    if INPUT_HEADER > 0 {
        take_header(&mut input, INPUT_HEADER, call.folder.join("input"))?;
    }
    if OUTPUT_HEADER > 0 {
        let expected = take_header(&mut answer, OUTPUT_HEADER, call.folder.join("answer"))?;
        let found = take_header(&mut output, OUTPUT_HEADER, call.folder.join("output"))?;
        call.lacks_header = found != expected;
    }
    if !INTERACTS {
        let printed = if SPEAKS_CMS {
            File::create(call.folder.join("stdout.txt"))?
        } else {
            writable(NULL)?
        };
        call.out = Some(redirect(1, printed).into());
        if SPEAKS_KATTIS && (OUTPUT_HEADER > 0 || !call.as_kattis) {
            redirect(0, File::open(&output)?);
        }
    }
    if !KEEPS_STDERR || call.lacks_header {
        let log = File::create(call.folder.join("stderr.txt")).or_else(|_| writable(NULL))?;
        call.err = Some(redirect(2, log).into());
    }
    call.arguments.extend(if MANAGES {
        env::args_os().skip(1).collect()
    } else if SPEAKS_KATTIS {
        vec![input, answer, call.folder.join("").into()]
    } else if SPEAKS_CMS {
        vec![input, answer, output]
    } else {
        vec![input, output, answer]
    });
    Ok(())
}

/// The start of a file in the feedback folder, as one line.
fn read(name: &str) -> Option<String> {
    let mut bytes = Vec::new();
    let file = File::open(call().folder.join(name)).ok()?;
    file.take(500).read_to_end(&mut bytes).ok()?;
    let shown = |&b: &u8| if b.is_ascii_graphic() { b as char } else { ' ' };
    let text: String = bytes.iter().map(shown).collect();
    Some(text.trim().to_string()).filter(|text| !text.is_empty())
}

/// `None` when the program failed.
fn outcome(status: i32) -> Option<Outcome> {
    let number = |text: &str| text.split(&[' ', ')'][..]).next()?.parse::<f64>().ok();
    let said = read("stderr.txt").unwrap_or_default();
    let percent = said.strip_prefix("partially correct (");
    let share = match (SPEAKS_KATTIS, status) {
        _ if call().lacks_header => return Some(Outcome::Rejected),
        _ if SPEAKS_CMS && (status != 0 || said.starts_with("Judge Failure;")) => return None,
        _ if SPEAKS_CMS => match number(&read("stdout.txt")?)? {
            share if share == 0.0 => return Some(Outcome::Rejected),
            share => share,
        },
        (true, 42) => match (read("score_multiplier.txt"), read("score.txt")) {
            (Some(share), _) => number(&share)?,
            (_, Some(points)) if WORTH > 0.0 => number(&points)? / WORTH,
            _ => 1.0,
        },
        (false, _) if percent.is_some() => number(percent?)? / 100.0,
        (false, 0) => 1.0,
        (false, 7) => match number(said.trim_start_matches("points "))? {
            points if points == 0.0 => return Some(Outcome::Rejected),
            points if points <= FRACTIONS_UP_TO => points,
            points => points / if WORTH > 0.0 { WORTH } else { points },
        },
        (true, 43) | (false, 1 | 2 | 4 | 8) => return Some(Outcome::Rejected),
        _ => return None,
    };
    match share {
        _ if share.is_nan() || share < 0.0 => None,
        _ if WHOLE && share < 1.0 => Some(Outcome::Rejected),
        _ => Some(Outcome::Earned(share.min(1.0))),
    }
}

fn say(stream: &Option<Arc<File>>, text: &str) {
    if let Some(file) = stream {
        let _ = (&**file).write_all(text.as_bytes());
    }
}

pub fn conclude(status: i32) -> ! {
    let _ = io::stdout().flush();
    if VALIDATES {
        let is_valid = status == VALID || status == ALSO_VALID;
        process::exit(if is_valid { 0 } else { 3 });
    }
    let call = call();
    let outcome = outcome(status).unwrap_or(Outcome::Failed);
    let message = read("judgemessage.txt").or_else(|| read("stderr.txt"));
    let line = |start: &str| format!("{} '{}'\n", start, message.clone().unwrap_or_default());
    if call.own_folder {
        let _ = fs::remove_dir_all(&call.folder);
    }
    let (status, text) = match outcome {
        Outcome::Failed if FAILS_SILENTLY => (3, String::new()),
        Outcome::Failed => (3, line("FAIL")),
        Outcome::Rejected if call.as_kattis => (43, String::new()),
        Outcome::Earned(_) if call.as_kattis => (42, String::new()),
        Outcome::Rejected if CMS => (0, tell_cms(&call, 0.0)),
        Outcome::Earned(share) if CMS => (0, tell_cms(&call, share)),
        Outcome::Rejected => (1, line("wrong answer")),
        Outcome::Earned(share) if RELAYS => {
            let noted = format!("setter-points {}\n", share * 100.0);
            let tout = env::args_os().nth(2).unwrap_or_default();
            match fs::write(tout, if share < 1.0 { &noted[..] } else { "" }) {
                Ok(()) => (0, line("ok")),
                Err(_) => (3, line("FAIL")),
            }
        }
        Outcome::Earned(share) if share < 1.0 => (7, line(&format!("points {}", share * 100.0))),
        Outcome::Earned(_) => (0, line("ok")),
    };
    say(&call.err, &text);
    process::exit(status)
}

fn tell_cms(call: &Call, share: f64) -> String {
    say(&call.out, &format!("{:.12}\n", share));
    let word = match share {
        _ if share == 1.0 => "success",
        _ if share > 0.0 => "partial",
        _ => "wrong",
    };
    format!("translate:{}\n", word)
}

pub fn run<T: Termination>(main: fn() -> T) -> ! {
    let mut call = Call::default();
    call.arguments.push("jury".into());
    if !VALIDATES && prepare(&mut call).is_err() {
        process::exit(3);
    }
    if VALIDATES {
        let _ = io::stdin().read_exact(&mut [0; INPUT_HEADER as usize]);
    }
    call.arguments.extend(ARGS.iter().map(OsString::from));
    let lacks_header = call.lacks_header;
    *CALL.lock().unwrap() = Some(call);
    if lacks_header {
        conclude(0);
    }
    // An ExitCode tells its number only by its debug text.
    let code = panic::catch_unwind(|| format!("{:?}", main().report())).unwrap_or_default();
    let digits: String = code.chars().filter(char::is_ascii_digit).collect();
    conclude(digits.parse().unwrap_or(-1))
}
