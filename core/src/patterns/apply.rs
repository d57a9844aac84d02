//! Applies one case at one node: match, guards, replacement.

use super::Typing;
use super::binding::{Binding, Bound};
use super::guard::Guards;
use super::matcher::{self, Cause, Stop};
use super::plan::Plan;
use crate::analysis::given::Given;
use crate::graph::{Graph, NodeId, Op};
use crate::notation::{Case, Form, TermId, head, reached};
use crate::rewrite::{Answer, Arg, Cx, Note, note};
use crate::text::intrinsics::Recogniser;

/// What the owner of a case adds to it.
pub struct Policy<'a> {
    pub intrinsics: Recogniser,
    /// Why this replacement is not to be made, although the rule allows it.
    pub objection: &'a dyn Fn(&Cx, &Binding, &Plan) -> Option<Note>,
}

/// The first of the cases that rewrites, or else the first that declines.
#[derive(Default)]
pub struct Attempt {
    rewrite: Option<(Plan, Note)>,
    decline: Option<Note>,
}

impl Attempt {
    /// Tries a case, unless an earlier one has rewritten.
    pub fn add(&mut self, cx: &mut Cx, root: NodeId, case: &Case, policy: &Policy) {
        if self.rewrite.is_some() {
            return;
        }
        let stop = matcher::search(cx.graph, case, root, &mut |bound| self.consider(cx, root, case, bound, policy));
        if let Some(stop) = stop.filter(|stop| cx.is_asked() && starts_here(cx.graph, root, case, stop)) {
            cx.missed(stop.progress, explain(case, &stop));
        }
    }

    pub fn finish(self, cx: &mut Cx) -> Answer {
        match self.rewrite {
            Some((plan, note)) => {
                let new = plan.draft(cx);
                cx.replace(new, note)
            }
            None => cx.decline(self.decline?),
        }
    }

    fn consider(
        &mut self,
        cx: &Cx,
        root: NodeId,
        case: &Case,
        bound: &[Option<Bound>],
        policy: &Policy,
    ) -> Result<bool, (TermId, Cause)> {
        let typing = typing(cx.graph, case, bound).map_err(|term| (term, Cause::Type))?;
        let binding = Binding::new(case, &typing, bound);
        if let Some(term) = case.ids().find(|&id| is_other_constant(&binding, id)) {
            return Err((term, Cause::Differs));
        }
        if cx.setting.odd_floats && case.ids().any(|id| binding.ty(id).is_float()) {
            return Ok(false);
        }
        match permitted(cx, root, &binding, policy) {
            Ok(plan) if plan.changes_nothing(root) => {}
            Ok(plan) => self.rewrite = Some((plan, explanation(cx.graph, root, &binding))),
            Err(note) => _ = self.decline.get_or_insert(note),
        }
        Ok(self.rewrite.is_some())
    }
}

/// The error is a term that cannot have its type.
fn typing(graph: &Graph, case: &Case, bound: &[Option<Bound>]) -> Result<Typing, TermId> {
    let mut typing = Typing::new(case);
    let is_refused =
        |&id: &TermId| bound[id].as_ref().is_some_and(|own| !typing.assign(case, &case[id], own.ty(graph)));
    match case.ids().rev().find(is_refused) {
        Some(term) => Err(term),
        None => typing.misfit(case).map_or(Ok(typing), Err),
    }
}

/// The term is a formula in the source, and the constant in its place is not its value.
fn is_other_constant(binding: &Binding, id: TermId) -> bool {
    let is_formula = !binding.case[id].is_leaf() && !matches!(binding.case[id].form, Form::Literal(_));
    match &binding.bound[id] {
        Some(Bound::Constant(_, lanes)) if is_formula => binding.constant(id).as_ref() != Some(lanes),
        _ => false,
    }
}

fn permitted(cx: &Cx, root: NodeId, binding: &Binding, policy: &Policy) -> Result<Plan, Note> {
    let (graph, case) = (cx.graph, binding.case);
    let reads_values = case.guards.iter().any(|guard| !case[guard.term].is_constant);
    let given = if reads_values && cx.is_ir() { Given::at(graph, cx.setting.cfg, root) } else { Given::nothing(graph) };
    let guards = Guards { graph, binding, given: &given };
    for guard in &case.guards {
        let templates = match guards.decide(guard.term) {
            Some(true) => continue,
            Some(false) => &FAILS,
            None => &NOT_SHOWN,
        };
        return Err(with_names(graph, templates, vec![guard.text.clone().into()], binding, guard.term));
    }
    for guard in &case.guards {
        if let Some(value) = guards.doubtful_value(guard.term) {
            return Err(note!(
                "The guard `{}` holds only if {} is not poison, which is not known.",
                guard.text.clone(),
                value
            ));
        }
    }
    let plan = Plan::new(graph, binding, root, policy.intrinsics)?;
    (policy.objection)(cx, binding, &plan).map_or(Ok(plan), Err)
}

/// A sentence, then the same with the values of up to four names.
type Templates = [&'static str; 5];

macro_rules! templates {
    ($start:literal) => {
        [
            concat!($start, "."),
            concat!($start, ", where {} is {}."),
            concat!($start, ", where {} is {} and {} is {}."),
            concat!($start, ", where {} is {}, {} is {} and {} is {}."),
            concat!($start, ", where {} is {}, {} is {}, {} is {} and {} is {}."),
        ]
    };
}

const FAILS: Templates = templates!("The guard `{}` does not hold");
const NOT_SHOWN: Templates = templates!("The guard `{}` cannot be shown to hold");
const BECOMES: Templates = templates!("{} is `{}`, and becomes `{}`");

fn explanation(graph: &Graph, root: NodeId, binding: &Binding) -> Note {
    let case = binding.case;
    with_names(
        graph,
        &BECOMES,
        vec![root.into(), case.show(case.source).into(), case.show(case.target).into()],
        binding,
        case.source,
    )
}

/// A note that goes on to give the values of the names in a term.
fn with_names(graph: &Graph, templates: &Templates, mut args: Vec<Arg>, binding: &Binding, term: TermId) -> Note {
    let case = binding.case;
    let is_reached = reached(&case.terms, [term], |_, _| true);
    let name_in_graph = |id: TermId| graph.name(binding.bound[id].as_ref()?.value()?.node);
    let is_renamed = |&id: &TermId| name_in_graph(id) != case[id].name.as_deref();
    let leaves = case.ids().filter(|&id| is_reached[id] && case[id].is_leaf()).filter(is_renamed);
    let named = leaves.filter_map(|id| Some([case.show(id).into(), binding.bound[id].as_ref()?.into()]));
    let named: Vec<[Arg; 2]> = named.take(templates.len() - 1).collect();
    let template = templates[named.len()];
    args.extend(named.into_iter().flatten());
    Note { template, args: args.into() }
}

/// The case is for the root's kind of operation.
fn starts_here(graph: &Graph, root: NodeId, case: &Case, stop: &Stop) -> bool {
    let is_same_kind = |op: &Op| head(op) == head(&graph[root].op);
    stop.progress > 0 || case[case.source].op().is_some_and(is_same_kind)
}

fn explain(case: &Case, stop: &Stop) -> Note {
    let (source, term, found) = (case.show(case.source), case.show(stop.term), &stop.found);
    match &stop.cause {
        Cause::Differs if stop.term == case.source => note!("{} is not `{}`.", found, source),
        Cause::Differs if case[stop.term].form == Form::Constant => {
            note!("In `{}`, {} is a constant, and {} is not.", source, term, found)
        }
        Cause::Differs => note!("In `{}`, {} stands where `{}` is wanted.", source, found, term),
        Cause::Lacks(flags) => {
            let names: Vec<&str> = flags.names().collect();
            let lacking =
                if names.is_empty() { "the argument `true`".into() } else { format!("`{}`", names.join(" ")) };
            note!("In `{}`, {} lacks {}.", source, found, lacking)
        }
        Cause::Taken(earlier) => note!("In `{}`, `{}` would be both {} and {}.", source, term, earlier, found),
        Cause::Type => note!("`{}` matches, but the types of {} do not suit `{}`.", source, found, term),
    }
}
