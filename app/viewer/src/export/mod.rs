//! A run as files.

mod dot;
mod markdown;
mod markup;
mod pair;

use crate::protocol::{Failure, Format, Position};
use crate::run::{Run, Saved};
use crate::what_if;
use lanescope_core::trace::Trace;
use lanescope_core::{Diagnostic, log};
use serde::Serialize;

/// `refuted` stands in where no check fails.
pub fn export(
    run: &mut Run,
    position: Position,
    format: Format,
    refuted: Option<Failure>,
) -> Result<String, Diagnostic> {
    let position = run.clamp(position);
    Ok(match format {
        Format::Markdown { url } => {
            let failure = run.first_failure(position.step).or(refuted);
            markdown::report(run, position, failure, &url)
        }
        Format::PairReport { url, pair, verified } => pair::report(run, &pair, verified.as_deref(), &url),
        Format::Dot(side) => dot::graph(run, position, side),
        Format::Trace => {
            let failure = run.first_failure(position.step).or(refuted);
            trace_file(&run.trace, Saved { position: Some(position), failure })?
        }
        Format::Module => module(run)?,
        Format::PhaseExcerpt => log::phase_excerpt(&run.trace, run.step(position.step).map_or(0, |step| step.phase)),
    })
}

/// The trace, with the place that it was saved at and the check that failed.
fn trace_file(trace: &Trace, saved: Saved) -> Result<String, Diagnostic> {
    #[derive(Serialize)]
    struct File<'a> {
        #[serde(flatten)]
        trace: &'a Trace,
        saved: Saved,
    }
    let json = serde_json::to_string(&File { trace, saved });
    Ok(json.map_err(|error| Diagnostic::new(error.to_string()))? + "\n")
}

/// A comment at the top names each function that is left out.
fn module(run: &Run) -> Result<String, Diagnostic> {
    let output = what_if::module(&run.trace.source, &run.asked)?;
    let comment = |(name, cause)| format!("/* {} */\n", format!("@{name} is left out: {cause}").replace("*/", "* /"));
    let comments: String = what_if::left_out(&output).into_iter().map(comment).collect();
    Ok(what_if::replay_comment(&run.asked) + &comments + &output.text)
}
