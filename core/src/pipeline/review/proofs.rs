//! Proves a rule at a number of types.

use super::super::values::parameters;
use super::super::{read_for_proof, sides_of};
use crate::graph::Flags;
use crate::notation::Case;
use crate::patterns::{Instance, Reading, Typing, UserRule};
use crate::prove::{ALWAYS_UNDEFINED, EFFORT, Functions, TOO_HARD};
use crate::trace::{self, Counterexample, Pair, Parameter, Proof, Review};

/// The first is tried first, so that a counterexample is short.
const WIDTHS: [u32; 6] = [8, 16, 32, 64, 4, 1];
const COUNTS: [usize; 5] = [0, 2, 4, 8, 16];
const MOST_SCALAR_TYPINGS: usize = 9;
const MOST_PROOFS: usize = 400;
/// After this many that reach the solver's limit, the others get a small effort, and in the end none.
const MOST_HARD_PROOFS: usize = 6;

pub enum Finding {
    Proved,
    /// Its guards never hold at these types.
    Idle,
    Unknown(String),
    Wrong(Box<(Counterexample, Vec<Parameter>, trace::Instance)>),
}

/// Proves a case with each choice of the flags that it carries.
pub fn prove(case: &Case, typing: &Typing, effort: u64) -> Finding {
    let mut choices = vec![Flags::NONE];
    let carried = case.carried().without(Flags::LOOSE);
    for flag in
        Flags::NAMES.map(|each| each.0).into_iter().chain([Flags::EDGE_IS_POISON]).filter(|&flag| carried.has(flag))
    {
        choices.extend(choices.clone().into_iter().map(|flags| flags | flag));
    }
    let mut finding = Finding::Idle;
    for carried in choices {
        let pair = Instance { case, typing, constants: &[], carried }.pair();
        finding = match (prove_pair(&pair, effort), finding) {
            ((Proof::Wrong(example), parameters), _) => {
                return Finding::Wrong(Box::new((
                    example,
                    parameters,
                    trace::Instance { types: typing.name(case), pair },
                )));
            }
            ((Proof::Unknown { reason }, _), finding) if reason == ALWAYS_UNDEFINED => finding,
            ((Proof::Unknown { reason }, _), _) | (_, Finding::Unknown(reason)) => Finding::Unknown(reason),
            _ => Finding::Proved,
        };
    }
    finding
}

fn prove_pair(text: &str, effort: u64) -> (Proof, Vec<Parameter>) {
    let proved = read_for_proof(text).and_then(|module| {
        let [source, target] = sides_of(&module, &Pair::new("src", "tgt"))?;
        Ok((Functions { source, target, text }.verify(effort).0, parameters(source)))
    });
    proved.unwrap_or_else(|error| (Proof::Unknown { reason: error.message }, Vec::new()))
}

/// Several widths, and a vector.
fn typings(case: &Case) -> Vec<Typing> {
    let mut typings = Typing::all(case, &WIDTHS, &COUNTS);
    typings.truncate(MOST_SCALAR_TYPINGS);
    if typings.is_empty() {
        typings.extend(Typing::all(case, &[128, 64, 8], &COUNTS).into_iter().take(1));
    }
    let vector = Typing::all(case, &WIDTHS, &COUNTS[1..]).into_iter().next();
    typings.extend(vector.filter(|vector| !typings.contains(vector)));
    typings
}

#[derive(Default)]
struct Tally {
    proved: Vec<String>,
    unknown: Vec<String>,
    not_carried: Vec<String>,
    reason: Option<String>,
    /// A case was proved at no type.
    is_open: bool,
    proofs: usize,
    hard: usize,
}

pub fn review(rule: &UserRule, readings: &[Reading]) -> Review {
    let mut tally = Tally::default();
    let wrong = readings.iter().find_map(|reading| tally.add(rule, reading));
    let Tally { mut proved, mut unknown, mut not_carried, reason, is_open, .. } = tally;
    // Of a pair's readings, one that is proved is enough. Of cases, all must be.
    if readings.iter().any(|reading| reading.is_carried) {
        not_carried.retain(|name| !proved.contains(name));
        unknown.retain(|name| !proved.contains(name));
    }
    proved.retain(|name| !unknown.contains(name));
    let mut review = Review {
        proof: Proof::Proved,
        parameters: Vec::new(),
        proved_at: proved,
        notes: Vec::new(),
        wrong: None,
        fights: Vec::new(),
    };
    if let Some(wrong) = wrong {
        let (example, parameters, instance) = *wrong;
        review.proved_at.retain(|name| *name != instance.types);
        return Review { proof: Proof::Wrong(example), parameters, wrong: Some(instance), ..review };
    }
    if is_open || review.proved_at.is_empty() {
        let reason = reason.unwrap_or_else(|| "it can fire at none of the types that were tried".into());
        review.proof = Proof::Unknown { reason };
    } else if let Some(reason) = reason.filter(|_| !unknown.is_empty()) {
        review.notes.push(format!("It is not proved at {}: {reason}.", unknown.join(", ")));
    }
    if !not_carried.is_empty() {
        review.notes.push(format!("It does not carry over to {}, and is declined there.", not_carried.join(", ")));
    }
    review
}

impl Tally {
    /// Gives what shows the reading to be wrong.
    fn add(
        &mut self,
        rule: &UserRule,
        reading: &Reading,
    ) -> Option<Box<(Counterexample, Vec<Parameter>, trace::Instance)>> {
        let (case, mut is_proved) = (&reading.case, false);
        for typing in typings(case) {
            let name = typing.name(case);
            let list = match self.prove(case, &typing) {
                Finding::Proved => {
                    is_proved = true;
                    &mut self.proved
                }
                Finding::Idle => continue,
                Finding::Unknown(reason) => {
                    self.reason.get_or_insert(reason);
                    &mut self.unknown
                }
                Finding::Wrong(_) if reading.is_carried && !rule.carries_over(case, &typing, &[]) => {
                    &mut self.not_carried
                }
                Finding::Wrong(wrong) => return Some(wrong),
            };
            if !list.contains(&name) {
                list.push(name);
            }
        }
        self.is_open |= !is_proved && !reading.is_carried;
        None
    }

    fn prove(&mut self, case: &Case, typing: &Typing) -> Finding {
        self.proofs += 1;
        if self.proofs > MOST_PROOFS || self.hard > 4 * MOST_HARD_PROOFS {
            return Finding::Unknown("the rule has too many cases to prove them all".into());
        }
        let finding = prove(case, typing, if self.hard < MOST_HARD_PROOFS { EFFORT / 10 } else { EFFORT / 1000 });
        self.hard += usize::from(matches!(&finding, Finding::Unknown(reason) if reason.starts_with(TOO_HARD)));
        finding
    }
}
