//! The lines between `***` that head each dump: LLVM's own, and those that `lanescope llvm` adds.

/// How a run of LLVM went wrong.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Fault {
    /// Its last state is one that it had before, and it goes round for ever.
    Loop,
    /// It does not come to an end, although no state is seen to repeat.
    Runaway,
    Crash,
}

const FAULTS: [(Fault, &str); 3] =
    [(Fault::Loop, "LLVM loops: "), (Fault::Runaway, "LLVM does not end: "), (Fault::Crash, "LLVM crashes: ")];

/// A line of a sequence that is no IR. `Display` writes it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Banner<'a> {
    /// What the program says of itself.
    Version(&'a str),
    Start,
    /// `cause` is a pass, or `visit 7`. `unit` is a function, `[module]`, `(f, g)` or a loop, and may be empty.
    After {
        cause: &'a str,
        unit: &'a str,
    },
    Before {
        cause: &'a str,
        unit: &'a str,
    },
    Deleted {
        cause: &'a str,
        unit: &'a str,
    },
    Fault(Fault, &'a str),
    /// A pass that changed nothing, or was not followed.
    Quiet,
}

impl<'a> Banner<'a> {
    pub(super) fn read(line: &'a str) -> Option<Self> {
        let text = line.trim_start_matches([';', '#', ' ', '\u{feff}']).strip_prefix("*** ")?;
        let text = text.trim_end().trim_end_matches(':').strip_suffix("***")?.trim_end();
        if let Some(version) = text.strip_prefix("LLVM is ") {
            return Some(Self::Version(version));
        }
        if let Some(fault) =
            FAULTS.iter().find_map(|(fault, start)| Some(Self::Fault(*fault, text.strip_prefix(start)?)))
        {
            return Some(fault);
        }
        let text = text.strip_prefix("IR ")?;
        if ["no change", "filtered out", "(invalidated)"].iter().any(|end| text.ends_with(end)) {
            return Some(Self::Quiet);
        }
        let (head, unit) = text.split_once(" on ").unwrap_or((text, ""));
        let cause = |start: &str| head.strip_prefix(start).map(str::trim);
        Some(match () {
            () if head == "Dump At Start" => Self::Start,
            () if let Some(cause) = cause("Dump After") => Self::After { cause, unit },
            () if let Some(cause) = cause("Dump Before") => Self::Before { cause, unit },
            () if let Some(cause) = cause("Deleted After") => Self::Deleted { cause, unit },
            () => Self::Quiet,
        })
    }
}

impl std::fmt::Display for Banner<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let on = |unit: &str| if unit.is_empty() { String::new() } else { format!(" on {unit}") };
        let text = match *self {
            Self::Version(version) => format!("LLVM is {version}"),
            Self::Start => "IR Dump At Start".into(),
            Self::After { cause, unit } => format!("IR Dump After {cause}{}", on(unit)),
            Self::Before { cause, unit } => format!("IR Dump Before {cause}{}", on(unit)),
            Self::Deleted { cause, unit } => format!("IR Deleted After {cause}{}", on(unit)),
            Self::Fault(fault, report) => {
                let start = FAULTS.iter().find(|(known, _)| *known == fault).map_or("", |(_, start)| start);
                format!("{start}{report}")
            }
            Self::Quiet => "IR Pass ignored".into(),
        };
        writeln!(f, "; *** {} ***", text.replace(['\n', '\r'], " "))
    }
}
