//! Answers what the first picture does not need: checks, proofs, comparisons, reductions, exports, and
//! the review of the user's rules.
//!
//! It is a wasm module of its own. The page's module must not call it, or the first download would hold it too.

use crate::open::{Opener, ReadFile};
use crate::protocol::{Analysis, Open, Reply, Request, RunNumber, Verified};
use crate::run::Run;
use crate::{cost, export, names, reduce, rival, study, what_if};
use lanescope_core::Diagnostic;
use lanescope_core::trace::{Pair, Proof};
use std::ops::RangeInclusive;

/// Steps are proved for about so many milliseconds before the page hears of them, and can ask for others.
const PROVING_SLICE: f64 = 200.0;

/// Gives the time in milliseconds.
pub type Clock = fn() -> f64;

pub struct Analyst {
    held: Option<(RunNumber, Run)>,
    opener: Opener,
    clock: Clock,
}

impl Analyst {
    pub fn new(clock: Clock) -> Self {
        Self { held: None, opener: Opener::default(), clock }
    }

    /// A request about another run than the one that is held is refused.
    pub fn answer(&mut self, number: RunNumber, request: Request, file: ReadFile) -> Reply {
        let reply = match request {
            Request::Open(open) => self.open(number, *open, file),
            Request::Analysis(analysis) => self.analyse(number, analysis),
            Request::Demangle(names) => Ok(Reply::Demangled(names::demangle_each(names))),
            Request::Study(study) => Ok(Reply::Studied(study::answer(study))),
            _ => Err(Diagnostic::new("this worker draws no pictures")),
        };
        reply.unwrap_or_else(Reply::Failed)
    }

    fn open(&mut self, number: RunNumber, open: Open, file: ReadFile) -> Result<Reply, Diagnostic> {
        self.held = Some((number, self.opener.open(open, file)?));
        Ok(Reply::Held)
    }

    fn analyse(&mut self, number: RunNumber, analysis: Analysis) -> Result<Reply, Diagnostic> {
        let run = crate::run::held(&mut self.held, number)?;
        Ok(match analysis {
            Analysis::Check { first, last } => {
                Reply::Verdicts(run.steps_among(first, last).map(|step| (step, run.check(step))).collect())
            }
            Analysis::Prove { first, last } => {
                let steps = run.steps_among(first, last);
                Reply::Proofs(prove(run, steps, self.clock)?)
            }
            Analysis::Verify(pair) => Reply::Verified(Box::new(verify(&run.trace.source, &pair))),
            Analysis::Compare(options) => {
                let mut other = what_if::compare(&run.trace, &options)?;
                other.cost = (!other.assembly.is_empty()).then(|| cost::of(&other.assembly, options.target).into());
                Reply::Comparison(other)
            }
            Analysis::Against(other) => Reply::Comparison(rival::compare(&run.trace, &other)?),
            Analysis::Cost => Reply::Cost(cost::of(&run.trace.assembly, run.trace.options.target)),
            Analysis::Regression => Reply::Regression(what_if::regression(&run.trace)),
            Analysis::Survey => Reply::Survey(what_if::survey(&run.trace.source, &run.asked)?),
            Analysis::Export { position, format, refuted } => {
                Reply::Text(export::export(run, position, format, refuted)?)
            }
            Analysis::Reduce(symptom) => Reply::Text(reduce::reduce(&run.trace, symptom)?),
            Analysis::Effects => Reply::Effects(study::effects(&run.trace)?),
            Analysis::WhyNot { state, node } => Reply::WhyNot(run.own_engine()?.why_not(state, node)),
            Analysis::StartRule(seed) => Reply::Text(study::start_rule(run, seed)?),
        })
    }
}

/// The first of the steps, and as many more as there is time for.
fn prove(run: &mut Run, steps: RangeInclusive<u32>, clock: Clock) -> Result<Vec<(u32, Proof)>, Diagnostic> {
    let engine = run.engine.as_mut().ok_or_else(|| Diagnostic::new("this recording cannot be proved"))?;
    let deadline = clock() + PROVING_SLICE;
    let mut proofs = Vec::new();
    for step in steps {
        proofs.push((step, engine.prove(step)));
        if clock() >= deadline {
            break;
        }
    }
    Ok(proofs)
}

fn verify(source: &str, pair: &Pair) -> Verified {
    lanescope_core::verify(source, Some(pair))?.next().expect("a pair that is named gets an answer")
}
