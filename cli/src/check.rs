//! `check`.

use crate::input::Input;
use crate::progress::Progress;
use crate::report::{Failure, Outcome, Status, counterexample, say};
use crate::states::{Judgement, judge_all};
use crate::steps::{finish, name};
use lanescope_core::states::States;
use lanescope_core::trace::{Counterexample, Parameter, Proof, Trace, Verdict};
use lanescope_core::{Exploration, Options};
use std::collections::{BTreeMap, HashSet};
use std::io::Write;

const IN_RUNS: &str = "the function is too large to check each step, but they held several at a time";

#[derive(Clone, Copy)]
pub struct Style {
    pub prove: bool,
    pub json: bool,
}

/// What became of the steps of one function. Each is counted once.
#[derive(Default)]
pub struct Tally {
    proved: u32,
    held: u32,
    /// Of those that held, why each was not proved.
    unproved: BTreeMap<String, u32>,
    unchecked: BTreeMap<String, u32>,
    failures: Vec<(u32, Counterexample)>,
}

/// The steps of one function, with what became of them.
pub struct Checked {
    pub trace: Trace,
    pub parameters: Vec<Parameter>,
    pub tally: Tally,
}

pub fn run(input: &Input, style: Style, out: &mut dyn Write) -> Outcome {
    let (mut status, mut objects, mut said) = (input.status_of_rules, Vec::new(), HashSet::new());
    for checked in check_each(input, style.prove)? {
        let checked = checked?;
        input.reporter().new_notes(&checked.trace.notes, &mut said);
        status = status.max(checked.report_failures());
        if style.json {
            objects.push(checked.tally.json(name(&checked.trace)));
        } else {
            checked.tally.write(&checked.trace, style.prove, out)?;
            out.flush()?;
        }
        status = status.max(finish(input, &checked.trace));
    }
    if style.json {
        writeln!(out, "{:#}", serde_json::Value::Array(objects))?;
    }
    Ok(status)
}

fn check_each(input: &Input, prove: bool) -> Result<Box<dyn Iterator<Item = Result<Checked, Failure>> + '_>, Failure> {
    if input.options.states {
        let check = move |states: States| Checked::of_states(&states, &judge_all(&states, prove));
        return Ok(Box::new(input.each_states()?.map(move |states| states.map(check))));
    }
    let check = move |mut exploration: Exploration| {
        let trace = exploration.trace();
        let tally = Tally::of(&mut exploration, &trace, prove);
        Ok(Checked { trace, parameters: exploration.parameters(), tally })
    };
    Ok(Box::new(input.explore_each()?.map(check)))
}

impl Checked {
    pub fn of_states(states: &States, judgements: &[Judgement]) -> Self {
        let mut tally = Tally::default();
        for (step, judgement) in (1..).zip(judgements) {
            tally.add(step, judgement.proof.clone(), &judgement.verdict, true);
        }
        Self { trace: states.trace(), parameters: states.parameters(), tally }
    }

    pub fn first_failure(&self) -> Option<u32> {
        self.tally.failures.first().map(|(step, _)| *step)
    }

    pub fn report_failures(&self) -> Status {
        for (step, example) in &self.tally.failures {
            say(failure(&self.parameters, &self.trace, *step, example));
        }
        if self.tally.failures.is_empty() { Status::Done } else { Status::Wrong }
    }
}

impl Tally {
    /// Every step is tested, even one that is proved, since the two can each catch a fault of the other.
    fn of(exploration: &mut Exploration, trace: &Trace, prove: bool) -> Self {
        let count = trace.steps.len();
        let is_users =
            |step: u32| trace.rules[trace.steps[step as usize - 1].rule as usize].id.starts_with(Options::USER_RULE);
        let progress = Progress::start("checking");
        let verdicts: Vec<_> = exploration
            .check_all()
            .inspect(|(steps, _)| progress.say(|| format!("checking step {} of {count}", steps.end())))
            .collect();
        let mut tally = Self::default();
        for (steps, verdict) in verdicts {
            let is_alone = steps.start() == steps.end();
            for step in steps {
                progress.say(|| format!("proving step {step} of {count}"));
                let has_failed = matches!(verdict, Verdict::Failed(_));
                // A user's rule may be wrong on a single value, which only the prover finds.
                let proof = ((prove || is_users(step)) && !has_failed).then(|| exploration.prove(step));
                let proof = proof.filter(|proof| prove || matches!(proof, Proof::Wrong(_)));
                tally.add(step, proof, &verdict, is_alone);
            }
        }
        tally
    }

    fn add(&mut self, step: u32, proof: Option<Proof>, verdict: &Verdict, is_alone: bool) {
        let count = |reasons: &mut BTreeMap<String, u32>, reason: &str| *reasons.entry(reason.into()).or_default() += 1;
        match (proof, verdict) {
            (_, Verdict::Failed(example)) => self.failures.push((step, example.clone())),
            (Some(Proof::Wrong(example)), _) => self.failures.push((step, example)),
            (Some(Proof::Proved), _) => self.proved += 1,
            (proof, Verdict::Held { .. }) if is_alone => {
                self.held += 1;
                if let Some(Proof::Unknown { reason }) = proof {
                    count(&mut self.unproved, &reason);
                }
            }
            (_, Verdict::Held { .. }) => count(&mut self.unchecked, IN_RUNS),
            (_, Verdict::NotChecked { reason }) => count(&mut self.unchecked, reason),
            (_, other) => count(&mut self.unchecked, &format!("{other:?}")),
        }
    }

    fn skipped(&self) -> u32 {
        self.unchecked.values().sum()
    }

    fn json(&self, function: &str) -> serde_json::Value {
        serde_json::json!({
            "function": function,
            "proved": self.proved,
            "held": self.held,
            "not_checked": self.skipped(),
            "failed": self.failures.len(),
        })
    }

    pub fn write(&self, trace: &Trace, with_proofs: bool, out: &mut dyn Write) -> std::io::Result<()> {
        write!(out, "@{}: {} steps: ", name(trace), trace.steps.len())?;
        if with_proofs {
            write!(out, "{} proved, ", self.proved)?;
        }
        writeln!(out, "{} held, {} not checked, {} failed", self.held, self.skipped(), self.failures.len())?;
        for (reason, count) in &self.unproved {
            writeln!(out, "  {count} held, not proved: {reason}")?;
        }
        for (reason, count) in &self.unchecked {
            writeln!(out, "  {count} not checked: {reason}")?;
        }
        Ok(())
    }
}

fn failure(parameters: &[Parameter], trace: &Trace, number: u32, example: &Counterexample) -> String {
    let step = &trace.steps[number as usize - 1];
    let (rule, phase) = (&trace.rules[step.rule as usize].id, &trace.phases[step.phase as usize].title);
    let title = format!("error: in @{}: step {number} ({rule}, in {phase}) changes {}", name(trace), example.place);
    let values = counterexample(example, parameters, ["before", "after"].map(String::from));
    format!("{title}\n  {}\n{values}", step.explanation)
}
