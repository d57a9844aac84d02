//! A run as files.

mod dot;
mod markdown;

use crate::protocol::{Format, Position};
use crate::run::{Run, Saved};
use crate::what_if;
use lanescope_core::trace::Trace;
use lanescope_core::{Diagnostic, log};
use serde::Serialize;

pub fn export(run: &mut Run, position: Position, format: Format) -> Result<String, Diagnostic> {
    let position = run.clamp(position);
    Ok(match format {
        Format::Markdown { url } => markdown::report(run, position, &url),
        Format::Dot(side) => dot::graph(run, position, side),
        Format::Trace => trace_file(run, position)?,
        Format::Module => module(run)?,
        Format::PhaseExcerpt => log::phase_excerpt(&run.trace, run.step(position.step).map_or(0, |step| step.phase)),
    })
}

/// The trace, with the place that it was saved at and the check that failed.
fn trace_file(run: &mut Run, position: Position) -> Result<String, Diagnostic> {
    #[derive(Serialize)]
    struct File<'a> {
        #[serde(flatten)]
        trace: &'a Trace,
        saved: Saved,
    }
    let saved = Saved { position: Some(position), failure: run.first_failure(position.step) };
    let json = serde_json::to_string(&File { trace: &run.trace, saved });
    Ok(json.map_err(|error| Diagnostic::new(error.to_string()))? + "\n")
}

/// A comment at the top names each function that is left out.
fn module(run: &Run) -> Result<String, Diagnostic> {
    let output = what_if::module(&run.trace.source, &run.asked)?;
    let comment = |(name, cause)| format!("/* {} */\n", format!("@{name} is left out: {cause}").replace("*/", "* /"));
    let comments: String = what_if::left_out(&output).into_iter().map(comment).collect();
    Ok(what_if::replay_comment(&run.asked) + &comments + &output.text)
}
