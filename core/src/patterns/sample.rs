//! Tries a case on numbers. That decides whether a pair carries over to other types, and finds constants for examples.

use super::Typing;
use super::binding::{Binding, Bound};
use crate::graph::{Lane, Type, mix, ones, sign_bit};
use crate::notation::{Case, Form, TermId, Test};

const FLOATS: [f64; 10] = [2.0, 3.0, 0.5, -4.0, 1.0, -1.0, 0.0, -0.0, f64::INFINITY, f64::NAN];

/// How many lanes a test tries in all.
const TESTED_LANES: usize = 1024;
/// How many lanes are drawn in the search for constants.
const MOST_DRAWN: usize = 8000;

#[derive(Default)]
pub struct Sampler {
    state: u64,
    /// The number that was drawn last. Guards often ask for its neighbours.
    last: u128,
}

impl Sampler {
    fn below(&mut self, limit: u32) -> u32 {
        self.state += 1;
        (mix(mix(self.state)) % u64::from(limit)) as u32
    }

    fn number(&mut self, ty: Type) -> u128 {
        let width = ty.bits();
        let small = u128::from(self.below(10));
        let bit = 1u128 << self.below(width);
        let noise = (0..4).fold(0, |bits: u128, _| bits << 32 | u128::from(self.below(u32::MAX)));
        let bits = match (self.below(12), ty.format()) {
            (..=7, Some(format)) => format.nearest(FLOATS[small as usize]),
            (0 | 1, _) => small,
            (2, _) => small.wrapping_neg(),
            (3, _) => bit,
            (4, _) => bit - 1,
            (5, _) => bit.wrapping_neg(),
            (6, _) => sign_bit(width) - small % 2,
            (7, _) => u128::from(width).wrapping_sub(if small < 5 { small } else { self.last }),
            (8, _) => self.last.wrapping_add(small % 3).wrapping_sub(1),
            (9, _) => (!self.last).wrapping_add(small % 2),
            _ => noise,
        };
        self.last = bits & ones(width);
        self.last
    }

    /// A value for each variable, and for each constant that `given` has none for.
    fn draw(&mut self, case: &Case, typing: &Typing, given: &[Option<Bound>]) -> Vec<Option<Bound>> {
        let mut bound = vec![None; case.terms.len()];
        for id in case.ids().filter(|&id| case[id].is_leaf()) {
            let ty = typing.of(case, id);
            let is_splat = case[id].is_constant || self.below(2) == 0;
            let first = self.number(ty);
            let mut lanes: Vec<Lane> =
                (0..ty.lanes()).map(|_| Lane::Bits(if is_splat { first } else { self.number(ty) })).collect();
            if !case[id].is_constant && self.below(16) == 0 {
                lanes[0] = Lane::Poison;
            }
            let fixed = given.get(id).cloned().flatten().filter(|_| case[id].is_constant);
            bound[id] = Some(fixed.unwrap_or(Bound::Constant(ty, lanes.into())));
        }
        bound
    }

    /// Constants on which the guards that speak only of constants hold, or with `holds` unset, on which one fails.
    pub fn constants(&mut self, case: &Case, typing: &Typing, holds: bool) -> Option<Vec<Option<Bound>>> {
        let suits = |bound: &Vec<Option<Bound>>| {
            let binding = Binding::new(case, typing, bound);
            let is_whole =
                |id| binding.constant(id).is_some_and(|lanes| lanes.iter().all(|lane| *lane != Lane::Poison));
            let mut formulas = case.ids().filter(|&id| case[id].is_constant && !case[id].operands.is_empty());
            let mut guards = case.guards.iter().filter(|guard| case[guard.term].is_constant);
            guards.all(|guard| binding.truth(guard.term) == Some(true)) == holds
                && formulas.all(|id| !(case[id].in_source || holds && case[id].in_target) || is_whole(id))
        };
        let has_choice = case.terms.iter().any(|term| term.is_leaf() && term.is_constant);
        let draws = if has_choice { MOST_DRAWN / widest(case, typing) } else { 1 };
        let mut bound = (0..draws).map(|_| self.draw(case, typing, &[])).find(suits)?;
        case.ids().filter(|&id| !case[id].is_constant).for_each(|id| bound[id] = None);
        Some(bound)
    }
}

/// Whether the target fails to refine the source on some input, with the constants that are given. `None` if no input
/// passed the guards.
pub fn fails_a_test(case: &Case, typing: &Typing, given: &[Option<Bound>]) -> Option<bool> {
    let (mut sampler, mut has_held) = (Sampler::default(), false);
    let rounds = if given.is_empty() { 8 } else { 1 };
    for _ in 0..rounds * (TESTED_LANES / widest(case, typing)).max(8) {
        let bound = sampler.draw(case, typing, given);
        let binding = Binding::new(case, typing, &bound);
        let is_excused = case.guards.iter().any(|guard| !passes(&binding, guard.term));
        let Some(before) = binding.constant(case.source).filter(|_| !is_excused) else { continue };
        let format = binding.ty(case.source).format();
        let is_nan = |lane: &Lane| format.zip(lane.bits()).is_some_and(|(format, bits)| format.is_nan(bits));
        let refines = |(before, after): (&Lane, &Lane)| {
            before == after || *before == Lane::Poison || is_nan(before) && is_nan(after)
        };
        if !binding.constant(case.target).is_some_and(|after| before.iter().zip(after.iter()).all(refines)) {
            return Some(true);
        }
        has_held = true;
    }
    has_held.then_some(false)
}

fn widest(case: &Case, typing: &Typing) -> usize {
    case.ids().map(|id| typing.of(case, id).lanes()).max().unwrap_or(1)
}

fn passes(binding: &Binding, guard: TermId) -> bool {
    let term = &binding.case[guard];
    match term.form {
        Form::Test(Test::NeverPoison) => {
            binding.constant(term.operands[0]).is_some_and(|lanes| !lanes.contains(&Lane::Poison))
        }
        _ => binding.truth(guard) == Some(true),
    }
}
