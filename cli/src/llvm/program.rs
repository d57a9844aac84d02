//! Finding a program of LLVM, and running it within bounds of time and output.

use lanescope_core::{Diagnostic, MAX_SOURCE_BYTES};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::Duration;
use subprocess::{Exec, Redirection};

/// The first version whose release builds have debug counters, and one that will do as the last for some years.
const VERSIONS: std::ops::RangeInclusive<u32> = 22..=40;
const MOST_OUTPUT: usize = MAX_SOURCE_BYTES;
const VERSION_TIME: Duration = Duration::from_secs(10);
/// How many lines of a complaint are passed on. A stack dump follows them.
const MOST_QUOTED: usize = 6;

const GET_LLVM: &str = "install LLVM 22 or later, as with `apt-get install llvm-22`";

pub struct Program {
    path: PathBuf,
    /// Such as `Debian LLVM version 22.1.8`.
    pub version: String,
}

/// What a run that ends well has written.
pub struct Output {
    pub text: String,
    pub remarks: String,
}

/// Why a run gave no output.
#[derive(Clone, Debug, PartialEq)]
pub enum Mishap {
    /// How it ended, and the first lines of what it said.
    Crash(String, Vec<String>),
    Hang(Duration),
    Flood,
}

impl Program {
    pub fn named(name: &Path) -> Result<Self, Diagnostic> {
        let missing = |_| Diagnostic::new(format!("cannot find the program `{}`", name.display())).hint(GET_LLVM);
        let mut program = Self { path: which::which(name).map_err(missing)?, version: String::new() };
        let said = program.run(&["--version".into()], "", VERSION_TIME)?.map(|output| output.text).unwrap_or_default();
        let version = said.lines().find(|line| line.contains("LLVM version")).map(str::trim);
        program.version = version.unwrap_or("an LLVM that does not say its version").into();
        Ok(program)
    }

    /// The newest `opt` that has counters by its name, or else the plain one.
    pub fn opt_on_path() -> Result<Self, Diagnostic> {
        let mut names = VERSIONS.rev().map(|version| format!("opt-{version}")).chain(["opt".into()]);
        let missing = || {
            let message = format!("cannot find `opt`, `opt-{}` or a later one on the path", VERSIONS.start());
            Diagnostic::new(message).hint(format!("{GET_LLVM}, or name the program with --opt"))
        };
        Self::named(&names.find_map(|name| which::which(name).ok()).ok_or_else(missing)?)
    }

    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn lacks_counters(&self) -> Diagnostic {
        let message = format!("`{}` ({}) has no debug counters to stop it with", self.name(), self.version);
        Diagnostic::new(message)
            .hint(format!("{GET_LLVM}. An earlier one has them only if it is built with assertions"))
    }

    /// The error says that it could not be run at all.
    pub fn run(&self, arguments: &[String], input: &str, time: Duration) -> Result<Result<Output, Mishap>, Diagnostic> {
        let unable = |error| Diagnostic::new(format!("cannot run `{}`: {error}", self.path.display()));
        self.try_to_run(arguments, input, time).map_err(unable)
    }

    fn try_to_run(&self, arguments: &[String], input: &str, time: Duration) -> std::io::Result<Result<Output, Mishap>> {
        // Naming the frames of a stack dump can take longer than the run.
        let command = Exec::cmd(&self.path).args(arguments).env("LLVM_DISABLE_SYMBOLIZATION", "1");
        let mut job =
            command.stdin(input.as_bytes().to_vec()).stdout(Redirection::Pipe).stderr(Redirection::Pipe).start()?;
        let read = job.communicate()?.limit_time(time).limit_size(MOST_OUTPUT).read_string();
        let ending = match read {
            Ok((text, remarks)) if text.len() + remarks.len() >= MOST_OUTPUT => Err(Mishap::Flood),
            Ok((text, remarks)) => match job.wait_timeout(time)? {
                Some(status) if status.success() => Ok(Output { text, remarks }),
                Some(status) => Err(Mishap::Crash(status.to_string(), complaint(&remarks))),
                None => Err(Mishap::Hang(time)),
            },
            Err(error) if error.kind() == ErrorKind::TimedOut => Err(Mishap::Hang(time)),
            Err(error) => return Err(error),
        };
        job.kill()?;
        Ok(ending)
    }
}

/// What it said before its request for a bug report, its stack or its counters.
fn complaint(remarks: &str) -> Vec<String> {
    let is_said =
        |line: &&str| !["PLEASE submit", "Stack dump", "Counters and"].iter().any(|end| line.starts_with(end));
    remarks.lines().take_while(is_said).take(MOST_QUOTED).map(|line| line.chars().take(300).collect()).collect()
}

impl Mishap {
    /// Whether the two look like one fault. The numbers of nodes may differ.
    pub fn is_like(&self, other: &Self) -> bool {
        let gist = |lines: &[String]| lines.first().map(|line| line.replace(|each: char| each.is_ascii_digit(), ""));
        match (self, other) {
            (Self::Crash(status, said), Self::Crash(same, also)) => status == same && gist(said) == gist(also),
            _ => self == other,
        }
    }
}

/// As the rest of a sentence about the program, on one line.
impl std::fmt::Display for Mishap {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Crash(status, said) if said.is_empty() => write!(f, "crashes ({status})"),
            Self::Crash(status, said) => write!(f, "crashes ({status}), and says: {}", said[0]),
            Self::Hang(time) => write!(f, "hangs: it has not ended after {} s, which --timeout sets", time.as_secs()),
            Self::Flood => write!(f, "writes more than {} MiB", MOST_OUTPUT >> 20),
        }
    }
}
