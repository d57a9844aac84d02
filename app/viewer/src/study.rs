//! The analyst's answers about the user's own rules, and the marking of exercises.

use crate::protocol::{Effect, Exercise, Finding, Goal, Mark, Seed, Study, describe};
use crate::run::Run;
use crate::{count, diff, what_if};
use lanescope_core::trace::{Proof, Review, Trace, UserRule, Verdict};
use lanescope_core::{Diagnostic, Exploration, Options};

/// The effect of a rule takes a run of its own, so only so many rules get one.
const MOST_EFFECTS: usize = 20;

pub fn answer(study: Study) -> Finding {
    match study {
        Study::Read(text) => Finding::Rules(lanescope_core::read_rules(&text)),
        Study::Review(options, id) => Finding::Review(lanescope_core::review_rule(&options, &id).map(Box::new)),
        Study::Mark(exercise) => Finding::Marks(mark(&exercise)),
    }
}

pub fn start_rule(run: &Run, seed: Seed) -> Result<String, Diagnostic> {
    match seed {
        Seed::Node { state, node } => run.own_engine()?.rule_from_node(state, node),
        Seed::Step(step) => run.own_engine()?.rule_from_step(step),
        Seed::Pair(pair) => lanescope_core::rule_from_pair(&run.trace.source, &pair),
    }
}

/// For each of the user's rules that fired.
pub fn effects(trace: &Trace) -> Result<Vec<Effect>, Diagnostic> {
    let has_fired = |index: u32| trace.steps.iter().any(|step| step.rule == index);
    let fired = (0..).zip(&trace.rules).filter(|(index, rule)| what_if::is_users(&rule.id) && has_fired(*index));
    fired.take(MOST_EFFECTS).map(|(_, rule)| effect(trace, &rule.id)).collect()
}

fn effect(ours: &Trace, rule: &str) -> Result<Effect, Diagnostic> {
    let mut options = ours.options.clone();
    options.disabled.push(rule.into());
    let other = lanescope_core::explore(&ours.source, &options)?.trace();
    let body = |trace: &Trace| what_if::assembly_text(&what_if::body(trace.assembly.clone(), |line| line));
    let diff = diff::lines(&body(&other), &body(ours));
    let without = other.problem.map_or(Ok(what_if::instructions(&other.assembly)), Err);
    Ok(Effect { rule: rule.into(), without, diff })
}

fn met(text: impl Into<String>) -> Mark {
    Mark { is_met: true, text: text.into() }
}

fn unmet(text: impl Into<String>) -> Mark {
    Mark { is_met: false, text: text.into() }
}

/// By proof, then by result.
fn mark(Exercise { source, options, goals }: &Exercise) -> Vec<Mark> {
    let mut engine = match lanescope_core::explore(source, options) {
        Ok(engine) => engine,
        Err(error) => return vec![unmet(format!("The exercise's own IR has an error: {error}."))],
    };
    let trace = engine.trace();
    let reviews = review_each(options);
    let fault = proof_fault(&reviews).or_else(|| wrong_firing(&mut engine, &trace));
    let mut marks = vec![fault.map_or_else(|| met("Every rule is proved."), unmet)];
    marks.push(fight(&reviews).map_or_else(|| met("No rule fights another."), unmet));
    marks.extend(goals.iter().map(|goal| reach(goal, &engine, &trace)));
    marks
}

/// The rules that are switched on. One with an error has no review.
fn review_each(options: &Options) -> Vec<(String, Option<Review>)> {
    let review = |rule: UserRule| match rule.error {
        Some(_) => (rule.id, None),
        None => (rule.id.clone(), lanescope_core::review_rule(options, &rule.id)),
    };
    let rules = lanescope_core::read_rules(&options.rules).into_iter();
    rules.filter(|rule| !options.disabled.contains(&rule.id)).map(review).collect()
}

fn proof_fault(reviews: &[(String, Option<Review>)]) -> Option<String> {
    if reviews.is_empty() {
        return Some("There is no rule yet.".into());
    }
    reviews.iter().find_map(|(id, review)| match review.as_ref().map(|review| &review.proof) {
        Some(Proof::Proved) => None,
        Some(Proof::Wrong(_)) => Some(format!("`{id}` is wrong.")),
        Some(_) => Some(format!("`{id}` is not proved.")),
        None => Some(format!("`{id}` has an error.")),
    })
}

/// A rule is proved at a few types, and may fire at another.
fn wrong_firing(engine: &mut Exploration, trace: &Trace) -> Option<String> {
    // A run that does not end meets no goal, and may have very many steps.
    if trace.problem.is_some() {
        return None;
    }
    for (number, step) in (1..).zip(&trace.steps) {
        let id = &trace.rules[step.rule as usize].id;
        if what_if::is_users(id) && is_wrong(engine, number) {
            return Some(format!("`{id}` is wrong at step {number}."));
        }
    }
    None
}

fn is_wrong(engine: &mut Exploration, step: u32) -> bool {
    match engine.prove(step) {
        Proof::Proved => false,
        Proof::Wrong(_) => true,
        _ => matches!(engine.check(step), Verdict::Failed(_)),
    }
}

fn fight(reviews: &[(String, Option<Review>)]) -> Option<String> {
    let first = reviews.iter().find_map(|(_, review)| review.as_ref()?.fights.first())?;
    Some(crate::review::fight(first))
}

fn reach(goal: &Goal, engine: &Exploration, trace: &Trace) -> Mark {
    let aim = match goal {
        Goal::Instructions(0) => "No instruction but `ret`".into(),
        Goal::Instructions(most) => format!("At most {} beside `ret`", count(*most, "instruction")),
        Goal::Assembly(most) => format!("At most {} of assembly", count(*most, "instruction")),
        Goal::Without(operation) => format!("No `{operation}`"),
        Goal::NoLoop => "No loop".into(),
    };
    if let Some(problem) = &trace.problem {
        return unmet(format!("{aim}: {}.", describe(problem).0.to_ascii_lowercase()));
    }
    let ir = combined_ir(engine, trace);
    let (found, most) = match goal {
        Goal::Instructions(most) => (instructions(&ir).filter(|line| !line.starts_with("ret ")).count(), *most),
        Goal::Assembly(most) => (what_if::instructions(&trace.assembly), *most),
        Goal::Without(name) => (instructions(&ir).filter(|line| performs(line, name)).count(), 0),
        Goal::NoLoop => (0, 0),
    };
    match found {
        _ if found <= most => met(format!("{aim}.")),
        1 => unmet(format!("{aim}: there is 1.")),
        _ => unmet(format!("{aim}: there are {found}.")),
    }
}

fn combined_ir(engine: &Exploration, trace: &Trace) -> String {
    let steps = trace.steps.iter().take_while(|step| trace.phases[step.phase as usize].id == "instcombine");
    engine.text(steps.count() as u32)
}

/// The printer indents each by two spaces, and the cases of a `switch` by more.
fn instructions(ir: &str) -> impl Iterator<Item = &str> {
    ir.lines().filter_map(|line| line.strip_prefix("  ")).filter(|line| !line.starts_with([' ', ']']))
}

/// `name` is an opcode, or an intrinsic's name such as `ctpop`.
fn performs(instruction: &str, name: &str) -> bool {
    let operation = instruction.split_once(" = ").map_or(instruction, |(_, operation)| operation);
    operation.split(' ').next() == Some(name) || operation.contains(&format!("@llvm.{name}."))
}
