//! `verify`.

use crate::input::Input;
use crate::progress::Progress;
use crate::report::{Outcome, Status, counterexample};
use lanescope_core::trace::{Pair, Proof, Verification};
use std::io::Write;

const ASSUMPTION: &str = "Arguments may be poison, but not undef.";

pub fn run(input: &Input, pair: Option<&Pair>, out: &mut dyn Write) -> Outcome {
    let reporter = input.reporter();
    let mut pairs = lanescope_core::verify(input.ir()?, pair).map_err(|error| reporter.fail(&error))?;
    let mut status = Status::Done;
    while let Some(found) = Progress::during("proving", || pairs.next()) {
        status = status.max(match found {
            Ok(verification) => {
                reporter.notes(&verification.notes);
                report(&verification, out)?
            }
            Err(error) => {
                reporter.fail(&error);
                Status::Invalid
            }
        });
        out.flush()?;
    }
    Ok(status)
}

fn report(verification: &Verification, out: &mut dyn Write) -> Outcome {
    let Pair { source, target, .. } = &verification.pair;
    write!(out, "@{source} => @{target}: ")?;
    match &verification.proof {
        Proof::Proved => {
            writeln!(out, "proved. {ASSUMPTION}")?;
            return Ok(Status::Done);
        }
        Proof::Wrong(example) => {
            let names = [source, target].map(|name| format!("@{name}"));
            writeln!(out, "wrong: they differ in {}", example.place)?;
            writeln!(out, "{}", counterexample(example, &verification.parameters, names))?;
            return Ok(Status::Wrong);
        }
        Proof::Unknown { reason } => writeln!(out, "unknown: {reason}")?,
        other => writeln!(out, "{other:?}")?,
    }
    if verification.tested > 0 {
        writeln!(out, "  It held on {} inputs, which is a test and no proof.", verification.tested)?;
    }
    Ok(Status::Undecided)
}

/// Prints the question for one pair: the one that is named, or else the only one.
pub fn smt_lib(input: &Input, pair: Option<&Pair>, out: &mut dyn Write) -> Outcome {
    let query = lanescope_core::smt_lib(input.ir()?, pair).map_err(|error| input.reporter().fail(&error))?;
    out.write_all(query.as_bytes())?;
    Ok(Status::Done)
}
