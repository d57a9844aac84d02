//! Deciding a claim: picking the source's choices, and asking the solver about each lane.

use super::circuit::{Answer, Effort, solve};
use super::claim::{Claim, Demand};
use super::terms::{Assignment, Role, Shape, Side, Term};
use super::witness::{Strategy, guess, may_stand_for};
use crate::eval::exact::Bits;
use rustc_hash::{FxHashMap, FxHashSet};

/// How often the search for the source's choices may add one.
const MOST_ROUNDS: usize = 40;

pub enum Decision<'a> {
    Holds,
    /// With values for the inputs and for the target's choices.
    Fails(Assignment<'a>),
    Open,
}

pub struct Decider {
    pub effort: Effort,
    /// The forms of the terms that cannot be set, and of those that were too hard.
    impossible: FxHashSet<Shape>,
    too_hard: FxHashSet<Shape>,
}

impl Decider {
    pub fn new(effort: u64) -> Self {
        Self { effort: Effort { left: effort }, impossible: FxHashSet::default(), too_hard: FxHashSet::default() }
    }

    pub fn decide<'a>(&mut self, claim: &Claim<'a>) -> Decision<'a> {
        let mut decision = Decision::Holds;
        let Some(groups) = groups(&claim.demands) else { return Decision::Open };
        for group in groups {
            match self.decide_group(&group) {
                Decision::Holds => {}
                Decision::Open => decision = Decision::Open,
                fails => return fails,
            }
        }
        decision
    }

    fn decide_group<'a>(&mut self, group: &Group<'a>) -> Decision<'a> {
        if group.choices.is_empty() {
            return self.decide_with(group, Assignment::default());
        }
        let whole = group.choices[0].terms.all(group.demands.iter().map(|demand| demand.whole()));
        let mut guesses: Vec<Assignment> = Vec::new();
        for strategy in [Strategy::Alike, Strategy::Undo, Strategy::Ones, Strategy::Zeros] {
            let guessed = guess(&group.demands, &group.choices, strategy);
            if guesses.contains(&guessed) {
                continue;
            }
            match self.decide_with(group, guessed.clone()) {
                Decision::Holds => return Decision::Holds,
                Decision::Fails(model) if matches!(self.choose_for(group, whole, &model), Answer::Impossible) => {
                    return Decision::Fails(model);
                }
                _ => guesses.push(guessed),
            }
        }
        self.search(group, whole, guesses)
    }

    /// Once the choices are made, each demand stands alone.
    fn decide_with<'a>(&mut self, group: &Group<'a>, mut choices: Assignment<'a>) -> Decision<'a> {
        for demand in &group.demands {
            if demand.holds.terms.are_spent() {
                return Decision::Open;
            }
            let [excuse, holds] = [demand.excuse, demand.holds].map(|term| with_choices(term, &mut choices));
            let near = related(excuse, holds);
            let answer = match self.solve(!near & !holds) {
                Answer::Possible(_) if near != excuse => self.solve(!excuse & !holds),
                answer => answer,
            };
            match answer {
                Answer::Impossible => {}
                Answer::Possible(model) => return Decision::Fails(model),
                Answer::GaveUp => return Decision::Open,
            }
        }
        Decision::Holds
    }

    /// Looks for inputs on which no choice so far will do, then for a choice that does on those, and so on.
    fn search<'a>(&mut self, group: &Group<'a>, whole: Term<'a>, guesses: Vec<Assignment<'a>>) -> Decision<'a> {
        let mut none_will_do = whole.terms.all(guesses.into_iter().map(|guessed| failure(whole, guessed)));
        for _ in 0..MOST_ROUNDS {
            let model = match self.solve(none_will_do) {
                Answer::Impossible => return Decision::Holds,
                Answer::Possible(model) => model,
                Answer::GaveUp => break,
            };
            match self.choose_for(group, whole, &model) {
                Answer::Impossible => return Decision::Fails(model),
                Answer::Possible(choices) => none_will_do = none_will_do & failure(whole, choices),
                Answer::GaveUp => break,
            }
        }
        Decision::Open
    }

    /// Choices under which the demands are met on the inputs of a model.
    fn choose_for<'a>(&mut self, group: &Group<'a>, whole: Term<'a>, model: &Assignment<'a>) -> Answer<Assignment<'a>> {
        let mut values = model.clone();
        let keep_choices = |leaf: Term<'a>| if leaf.has_choice() { leaf } else { leaf.like(0) };
        match self.solve(whole.substitute(&mut values, |_| true, keep_choices)) {
            Answer::Possible(found) => Answer::Possible(generalised(&group.choices, &found, whole, &values)),
            other => other,
        }
    }

    /// One hard term does not take all of the effort, since another may fail at once.
    fn solve<'a>(&mut self, goal: Term<'a>) -> Answer<Assignment<'a>> {
        if goal.is_zero() {
            return Answer::Impossible;
        }
        let shape = goal.shape();
        if self.impossible.contains(&shape) {
            return Answer::Impossible;
        } else if self.too_hard.contains(&shape) || self.effort.left == 0 || goal.terms.are_spent() {
            return Answer::GaveUp;
        }
        let answer = self.effort.within(self.effort.left - self.effort.left / 4, |effort| solve(goal, effort));
        match answer {
            Answer::Impossible => _ = self.impossible.insert(shape),
            Answer::GaveUp => _ = self.too_hard.insert(shape),
            Answer::Possible(_) => {}
        }
        answer
    }
}

fn with_choices<'a>(term: Term<'a>, choices: &mut Assignment<'a>) -> Term<'a> {
    term.substitute(choices, Term::has_choice, |leaf| leaf)
}

/// Set where these choices do not do.
///
/// What the source picks once must do for whatever the target's undefined bits are. So each try then meets its own.
fn failure<'a>(whole: Term<'a>, mut choices: Assignment<'a>) -> Term<'a> {
    let fails = !with_choices(whole, &mut choices);
    if !whole.has(Role::Frozen(Side::Source)) {
        return fails;
    }
    let role = Role::Undefined(Side::Target);
    let fresh = |leaf: Term<'a>| if leaf.is_variable() { leaf.terms.variable(role, leaf.width()) } else { leaf };
    fails.substitute(&mut Assignment::default(), |part| part.has(role), fresh)
}

/// For each choice, a part of the claim that has the value found, since that may do for other inputs too.
fn generalised<'a>(
    choices: &[Term<'a>],
    found: &Assignment<'a>,
    whole: Term<'a>,
    values: &Assignment<'a>,
) -> Assignment<'a> {
    let parts = whole.parts();
    let term_for = |choice: Term<'a>| {
        let value = found.get(&choice).copied().unwrap_or(choice.like(0));
        let has_value = |part: &&Term<'a>| values.get(part) == Some(&value) && may_stand_for(choice, **part);
        parts.iter().rfind(has_value).copied().unwrap_or(value)
    };
    choices.iter().map(|&choice| (choice, term_for(choice))).collect()
}

/// The alternatives of an excuse that share a variable with what must hold, or with an earlier one that does.
fn related<'a>(excuse: Term<'a>, holds: Term<'a>) -> Term<'a> {
    if excuse.is_zero() || holds.is_all_ones() {
        return excuse;
    }
    let variables = |term: Term<'a>| term.parts().into_iter().filter(|part| part.is_variable()).collect::<Vec<_>>();
    let mut near: FxHashSet<Term> = variables(holds).into_iter().collect();
    let (mut kept, mut keeps_all) = (excuse.truth(false), true);
    for alternative in excuse.alternatives() {
        if excuse.terms.are_spent() {
            return excuse;
        }
        let own = variables(alternative);
        if own.iter().any(|variable| near.contains(variable)) {
            kept = kept | alternative;
            near.extend(own);
        } else {
            keeps_all = false;
        }
    }
    if keeps_all { excuse } else { kept }
}

/// Demands that share choices, and so cannot be met one by one.
#[derive(Default)]
struct Group<'a> {
    demands: Vec<Demand<'a>>,
    choices: Vec<Term<'a>>,
}

/// `None` if it takes too long to find them.
fn groups<'a>(demands: &[Demand<'a>]) -> Option<Vec<Group<'a>>> {
    let mut groups: Vec<Group> = Vec::new();
    let mut group_of: FxHashMap<Term, usize> = FxHashMap::default();
    for &demand in demands {
        if demand.holds.terms.are_spent() {
            return None;
        }
        let mut group = Group::default();
        for choice in demand.whole().choices() {
            match group_of.get(&choice) {
                Some(&earlier) => {
                    let Group { demands, choices } = std::mem::take(&mut groups[earlier]);
                    group.demands.extend(demands);
                    group.choices.extend(choices);
                }
                None => group.choices.push(choice),
            }
        }
        group.demands.push(demand);
        group_of.extend(group.choices.iter().map(|&choice| (choice, groups.len())));
        groups.push(group);
    }
    Some(groups)
}
