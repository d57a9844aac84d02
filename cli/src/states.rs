//! Listing and judging a sequence of IR states.

use crate::diff::changed_lines;
use crate::input::Input;
use crate::progress::Progress;
use crate::report::{Outcome, Status};
use crate::steps::{finish, name};
use lanescope_core::link::Link;
use lanescope_core::states::States;
use lanescope_core::trace::{Proof, Verdict};
use std::collections::HashSet;
use std::io::Write;

/// What became of one step.
pub struct Judgement {
    pub verdict: Verdict,
    pub proof: Option<Proof>,
}

impl Judgement {
    /// Every step is tested, even one that is then proved, since the two can each catch a fault of the other.
    pub fn of(states: &States, step: u32, prove: bool) -> Self {
        let verdict = states.check(step);
        let proof = (prove && !matches!(verdict, Verdict::Failed(_))).then(|| states.prove(step));
        Self { verdict, proof }
    }

    pub fn is_wrong(&self) -> bool {
        matches!(self.verdict, Verdict::Failed(_)) || matches!(self.proof, Some(Proof::Wrong(_)))
    }

    fn in_words(&self) -> String {
        match (&self.verdict, &self.proof) {
            _ if self.is_wrong() => "WRONG".into(),
            (_, Some(Proof::Proved)) => "proved".into(),
            (Verdict::Held { inputs }, _) => format!("held on {inputs} inputs, which is a test and no proof"),
            (Verdict::NotChecked { reason }, _) => format!("not checked: {reason}"),
            (other, _) => format!("{other:?}"),
        }
    }
}

pub fn judge_all(states: &States, prove: bool) -> Vec<Judgement> {
    let (count, progress) = (states.trace().steps.len() as u32, Progress::start("checking"));
    let judge = |step| {
        progress.say(|| format!("checking step {step} of {count}"));
        Judgement::of(states, step, prove)
    };
    (1..=count).map(judge).collect()
}

/// `steps`, for an input that is a sequence of states.
pub fn list(input: &Input, out: &mut dyn Write) -> Outcome {
    let (mut status, mut said) = (Status::Done, HashSet::new());
    for (index, states) in input.each_states()?.enumerate() {
        let states = states?;
        let trace = states.trace();
        input.reporter().new_notes(&trace.notes, &mut said);
        let (gap, count) = (if index == 0 { "" } else { "\n" }, trace.steps.len());
        writeln!(out, "{gap}@{} (LLVM's own): {count} step{}", name(&trace), if count == 1 { "" } else { "s" })?;
        write_steps(&states, &[], out)?;
        status = status.max(finish(input, &trace));
    }
    Ok(status)
}

/// Each step with the lines that it changes, and with its judgement if there is one.
pub fn write_steps(states: &States, judgements: &[Judgement], out: &mut dyn Write) -> std::io::Result<()> {
    let trace = states.trace();
    for (number, step) in (1..).zip(&trace.steps) {
        writeln!(out, "{number:5}  {}", step.explanation)?;
        for line in changed_lines(states.text(number - 1), states.text(number)) {
            writeln!(out, "         {line}")?;
        }
        if let Some(judgement) = judgements.get(number as usize - 1) {
            writeln!(out, "       {}", judgement.in_words())?;
        }
    }
    out.flush()
}

pub fn link(states: &States) -> Link {
    let trace = states.trace();
    Link::new(trace.source, trace.options)
}
