//! Deciding whether one function refines another: by proof where that can be done, and else by testing.

use super::claim::Claim;
use super::decide::{Decider, Decision};
use super::function::Behaviour;
use super::terms::{Side, Term, Terms};
use super::world::{Givens, Obstacle, unmodelled};
use super::{LOOSE, TOO_HARD};
use crate::eval::{CALLS, Input, Sample, Trial, doubt, has_loose_flags};
use crate::graph::{Function, Graph, NodeId, Type};
use crate::trace::{Counterexample, Proof, Verdict};

/// In propagations of the solver. Most pairs are decided with the first, before they are tested.
const QUICK_EFFORT: u64 = 20_000;
pub const EFFORT: u64 = 30_000_000;

pub const ALWAYS_UNDEFINED: &str = "the source has undefined behaviour on every input, so any target would refine it";

/// Two functions with one signature, and the text that they were read from.
#[derive(Clone, Copy)]
pub struct Functions<'f> {
    pub source: &'f Function,
    pub target: &'f Function,
    pub text: &'f str,
}

struct Sides<'a> {
    givens: Givens<'a>,
    source: Behaviour<'a>,
    target: Behaviour<'a>,
}

impl<'a> Sides<'a> {
    fn claim(&self, excuse: Term<'a>) -> Result<Claim<'a>, Obstacle> {
        self.source.refined_by(&self.target, &self.givens, excuse)
    }
}

impl<'f> Functions<'f> {
    /// The finding, and for an unknown one the number of inputs on which the target refined the source.
    pub fn verify(self, effort: u64) -> (Proof, u32) {
        if let Err(reason) = self.admit() {
            return (Proof::Unknown { reason }, 0);
        }
        let (terms, trial) = (Terms::default(), Trial::new(self.source, self.target));
        let sides = self.run(&terms);
        let attempt = |effort| match &sides {
            Ok(sides) => self.prove(sides, &trial, effort).unwrap_or_else(|reason| Proof::Unknown { reason }),
            Err(reason) => Proof::Unknown { reason: reason.clone() },
        };
        let quick = attempt(QUICK_EFFORT);
        let Proof::Unknown { reason } = &quick else { return (self.doubted(quick), 0) };
        let Sample { held, failure, obstacle } = trial.sample();
        let proof = match failure {
            Some(example) => Proof::Wrong(example),
            None if reason == TOO_HARD => attempt(effort),
            None => quick,
        };
        match (proof, obstacle) {
            (Proof::Unknown { reason }, Some(why)) if held == 0 && reason != ALWAYS_UNDEFINED => {
                (Proof::Unknown { reason: format!("{reason}, and no input could be tested: {why}") }, 0)
            }
            (unknown @ Proof::Unknown { .. }, _) => (unknown, held),
            (proof, _) => (self.doubted(proof), 0),
        }
    }

    /// Tries a proof, and runs only what the solver finds against it.
    pub fn decide(self, effort: u64) -> Proof {
        let (terms, trial) = (Terms::default(), Trial::new(self.source, self.target));
        let proof = self.admit().and_then(|()| self.prove(&self.run(&terms)?, &trial, effort));
        self.doubted(proof.unwrap_or_else(|reason| Proof::Unknown { reason }))
    }

    /// Runs the two on seeded inputs until about `work` nodes have been run. It tries no proof.
    pub fn test(self, work: usize) -> Verdict {
        if let Err(reason) = self.admit() {
            return Verdict::NotChecked { reason };
        }
        let Sample { held, failure, obstacle } = Trial::new(self.source, self.target).sample_within(work);
        match failure.map(|example| self.doubted(Proof::Wrong(example))) {
            Some(Proof::Wrong(example)) => Verdict::Failed(example),
            Some(Proof::Unknown { reason }) => Verdict::NotChecked { reason },
            _ if held > 0 => Verdict::Held { inputs: held },
            _ => Verdict::NotChecked { reason: format!("no input could be tested: {}", obstacle.unwrap_or_default()) },
        }
    }

    /// What follows if the two differ on an input like this one.
    pub fn refute(self, input: &Input) -> Option<Proof> {
        let example = Trial::new(self.source, self.target).refute(input)?;
        Some(self.doubted(Proof::Wrong(example)))
    }

    /// Whether their nodes have their usual meanings, and say all that the target promises.
    pub fn is_modelled(self) -> bool {
        self.admit().is_ok() && self.admit_promises().is_ok()
    }

    /// The question as SMT-LIB, to which `unsat` means that the target refines the source.
    pub fn query(self) -> Result<String, Obstacle> {
        self.admit()?;
        self.admit_promises()?;
        let terms = Terms::default();
        let claim = self.run(&terms)?.claim(terms.truth(false))?;
        Ok(super::smt::query(terms.all(claim.demands.iter().map(|demand| demand.whole()))))
    }

    fn has_node(self, test: impl Fn(&Graph, NodeId) -> bool) -> bool {
        [&self.source.graph, &self.target.graph].iter().any(|graph| graph.nodes().any(|id| test(graph, id)))
    }

    /// The error says why the two cannot even be run.
    fn admit(self) -> Result<(), Obstacle> {
        let has_odd_floats = self.source.demands.odd_floats || self.target.demands.odd_floats;
        if has_odd_floats && self.has_node(Graph::reads_float_mode) {
            return Err(unmodelled("other rounding modes, or denormals that are taken for zero"));
        }
        if self.source.foreign_layout {
            return Err(unmodelled("the data layout"));
        }
        Ok(())
    }

    /// A promise that is ignored in the source only makes a proof harder. In the target, it might be broken.
    fn admit_promises(self) -> Result<(), Obstacle> {
        self.ignored_word(self.target).map_or(Ok(()), |word| Err(unmodelled(&format!("`{word}`"))))
    }

    fn ignored_word(self, function: &Function) -> Option<&'f str> {
        let span = function.promises.ignored?;
        Some(self.text.get(span.start as usize..span.end as usize).unwrap_or_default())
    }

    fn run<'a>(self, terms: &'a Terms) -> Result<Sides<'a>, Obstacle> {
        if self.has_node(|graph, id| graph.types_around(id).any(Type::is_ptr)) {
            return Err(unmodelled("pointers and memory"));
        }
        let mut givens = Givens::new(terms, true, &self.source.signature);
        let source = Behaviour::of(&self.source.graph, &mut givens, Side::Source)?;
        let target = Behaviour::of(&self.target.graph, &mut givens, Side::Target)?;
        Ok(Sides { givens, source, target })
    }

    fn prove(self, sides: &Sides, trial: &Trial, effort: u64) -> Result<Proof, Obstacle> {
        let mut decider = Decider::new(effort);
        let refute = |model| trial.refute(&sides.givens.input(&model, Input::seeded(&self.source.signature, 0)));
        let model = match decider.decide(&sides.claim(sides.givens.lanes.terms.truth(false))?) {
            Decision::Holds => return self.confirm(sides, &mut decider),
            Decision::Fails(model) => model,
            Decision::Open => return Err(TOO_HARD.into()),
        };
        let mut example: Option<Counterexample> = refute(model);
        // The interpreter takes frozen poison for any bits at all, so it sees more where there is none.
        if example.is_none()
            && let Decision::Fails(model) = decider.decide(&sides.claim(sides.givens.has_poison())?)
        {
            example = refute(model);
        }
        match example {
            Some(example) => Ok(Proof::Wrong(example)),
            None if has_loose_flags(&self.source.graph) || has_loose_flags(&self.target.graph) => Err(LOOSE.into()),
            None => Err("the solver found inputs on which the two differ, but a run did not confirm that".into()),
        }
    }

    /// Whether a claim that holds says what the user asked.
    fn confirm(self, sides: &Sides, decider: &mut Decider) -> Result<Proof, Obstacle> {
        self.admit_promises()?;
        let (trapped, mut always_traps) = (sides.source.trapped, Claim::default());
        always_traps.demand_defined(trapped, trapped.terms.truth(true));
        match decider.decide(&always_traps) {
            Decision::Holds => Err(ALWAYS_UNDEFINED.into()),
            Decision::Fails(_) => Ok(Proof::Proved),
            Decision::Open => Err(TOO_HARD.into()),
        }
    }

    /// A difference that the language may allow after all is no counterexample.
    fn doubted(self, proof: Proof) -> Proof {
        let Proof::Wrong(example) = &proof else { return proof };
        let by_word = self.ignored_word(self.source).map(|word| format!("the source's `{word}` may allow that"));
        let by_nodes = || doubt(&self.source.graph, &self.target.graph, example.place == CALLS).map(String::from);
        match by_word.or_else(by_nodes) {
            Some(doubt) => Proof::Unknown { reason: format!("they can differ in {}, but {doubt}", example.place) },
            None => proof,
        }
    }
}
