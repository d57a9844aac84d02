//! Compiles a rule's own two sides, to see whether it fires and whether the rules then come to an end.

use super::super::phases::{Compiler, Run};
use super::super::{describe, open, record};
use crate::Options;
use crate::graph::Flags;
use crate::notation::Case;
use crate::patterns::{Instance, Sampler, Side, Typing};
use crate::rewrite::{Note, Phase, Step, Stopped};
use crate::text::Purpose;
use crate::trace::{Fight, Problem};

const WIDTHS: [u32; 4] = [32, 8, 16, 64];
const CONSTANTS_TRIED: usize = 4;
/// A run that never repeats itself is blamed on the rules of its last steps.
const LAST_STEPS: usize = 8;
const MOST_FIGHTS: usize = 4;
pub const NOT_RUN: &str = "No loops were looked for, since its two sides are not valid IR";

pub struct Example {
    pub side: Side,
    /// It defines `@f`.
    pub text: String,
}

#[derive(Default)]
pub struct Outcome {
    pub fights: Vec<Fight>,
    /// Why the rule never fired.
    pub note: Option<String>,
}

/// Both sides, on scalars and on vectors, with a few choices of constants that pass the guards.
pub fn examples(case: &Case) -> Vec<Example> {
    let (mut examples, mut sampler) = (Vec::<Example>::new(), Sampler::default());
    for counts in [[0, 4, 2, 8, 16], [4, 8, 16, 2, 0]] {
        let mut typings = Typing::all(case, &WIDTHS, &counts).into_iter().take(4);
        let Some(typing) = typings.find(|typing| sampler.constants(case, typing, true).is_some()) else { continue };
        for round in 0..CONSTANTS_TRIED {
            let Some(constants) = sampler.constants(case, &typing, true) else { break };
            let carried = if round % 2 == 0 { Flags::NONE } else { case.carried() };
            for side in [Side::Source, Side::Target] {
                let text = Instance { case, typing: &typing, constants: &constants, carried }.function(side, "f", true);
                if examples.iter().all(|earlier| earlier.text != text) {
                    examples.push(Example { side, text });
                }
            }
        }
    }
    examples
}

pub fn run(options: &Options, id: &str, examples: Vec<Example>) -> Outcome {
    let renamed = |(number, example): (usize, &Example)| example.text.replacen("@f(", &format!("@f{number}("), 1);
    let module: String = examples.iter().enumerate().map(renamed).collect();
    let (module, compiler) = match open(&module, options, Purpose::Code) {
        Ok(opened) => opened,
        Err(error) => return Outcome { fights: Vec::new(), note: Some(format!("{NOT_RUN}: {error}.")) },
    };
    let (mut outcome, mut has_fired) = (Outcome::default(), false);
    for (mut function, example) in module.functions.into_iter().zip(examples) {
        let run = compiler.run(&mut function, 0, Phase::Combine3);
        if example.side == Side::Source && outcome.note.is_none() {
            outcome.note = hindrance(&compiler, &run, id, |note| describe::note(&function.graph, note));
        }
        let rules = culprits(&compiler, &run);
        // A loop is to the point if the rule is in it, or led to it.
        let is_involved = run.history.steps.iter().any(|step| compiler.rules[step.rule].id == id);
        has_fired |= is_involved;
        if !is_involved || outcome.fights.iter().any(|fight| fight.rules == rules) {
            continue;
        }
        if let Some(Problem::Loop { report, .. } | Problem::Runaway { report }) =
            record::problem(&function, &run, &compiler.rules)
        {
            outcome.fights.push(Fight { rules, example: example.text, report });
        }
        if outcome.fights.len() == MOST_FIGHTS {
            break;
        }
    }
    outcome.note.take_if(|_| has_fired);
    outcome
}

/// The ids of the rules that kept the run from ending, in order.
fn culprits(compiler: &Compiler, run: &Run) -> Vec<String> {
    let steps = &run.history.steps;
    let endless: &[Step] = match run.stopped {
        Some(Stopped::Loop(first)) => &steps[first as usize - 1..],
        Some(Stopped::Runaway) => &steps[steps.len().saturating_sub(LAST_STEPS)..],
        _ => &[],
    };
    let mut ids: Vec<String> = endless.iter().map(|step| compiler.rules[step.rule].id.to_string()).collect();
    ids.sort();
    ids.dedup();
    ids
}

/// What came of the rule's own pattern, if the rule did not fire on it.
fn hindrance(compiler: &Compiler, run: &Run, id: &str, describe: impl Fn(&Note) -> String) -> Option<String> {
    const START: &str = "It does not fire on its own pattern";
    if let Some(declined) = run.history.declined.iter().find(|each| compiler.rules[each.rule].id == id) {
        return Some(format!("{START}. {}", describe(&declined.note)));
    }
    let is_rewrite = |step: &&Step| Phase::COMBINERS.contains(&step.phase) && step.root.is_some();
    let first = run.history.steps.iter().find(is_rewrite);
    Some(match first {
        Some(step) => format!("{START}, which {} changes first.", compiler.rules[step.rule].id),
        None => format!("{START}, or changes nothing."),
    })
}
