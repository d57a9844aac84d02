//! Gathers what the page shows of one step.

use crate::lanes::Wiring;
use crate::pair::Pairs;
use crate::picture::sequence::{Layout, Sequence};
use crate::picture::subject::{NodeValues, Subject};
use crate::protocol::{Account, Fate, Frame, Position, Query, Refusal, Selection, Spotlight, StateText};
use crate::run::{Engine, Run};
use crate::strips::{self, Lettering};
use crate::{clip, diff, values};
use lanescope_core::link::StepName;
use lanescope_core::states::States;
use lanescope_core::trace::{Entry, NodeId, Reasoning, Step};
use rustc_hash::FxHashSet;

const LISTED: usize = 24;
const MOST_PREVIEWS: usize = 8;
/// A function that has had more nodes than this gets no listing of its order and registers.
const MOST_LISTED_NODES: usize = 40_000;

/// How one frame of a run follows on from another.
#[derive(Default)]
pub struct Frames {
    sequence: Sequence,
    /// Made ahead of time. They all follow on from the last frame.
    previews: Vec<(Query, Frame, Option<Layout>)>,
    pairs: Pairs,
}

impl Frames {
    /// The frame that the user sees next.
    pub fn next(&mut self, run: &mut Run, query: &Query) -> Frame {
        let made = std::mem::take(&mut self.previews).into_iter().find(|(asked, ..)| asked == query);
        if let Some(picture) = self.pairs.picture(run, query) {
            let position = run.clamp(query.position);
            return Frame { position, name: name(run, position.step), pair: Some(picture.into()), ..Frame::default() };
        }
        let (frame, layout) = match made {
            Some((_, frame, layout)) => (frame, layout),
            None => make(run, &self.sequence, query),
        };
        self.sequence.show(layout);
        frame
    }

    /// What [`Self::next`] will give if this query is the next.
    pub fn preview(&mut self, run: &mut Run, query: &Query) -> Frame {
        let (frame, layout) = make(run, &self.sequence, query);
        if self.previews.len() < MOST_PREVIEWS {
            self.previews.push((query.clone(), frame.clone(), layout));
        }
        frame
    }
}

fn make(run: &mut Run, sequence: &Sequence, asked: &Query) -> (Frame, Option<Layout>) {
    run.travel.may_go_far = asked.patient || asked.diff || asked.inputs.is_some();
    let run = &*run;
    let position = run.clamp(asked.position);
    let number = position.step;
    let origin = asked.selected.filter(|&id| run.has_node(id));
    let pointed = asked.pointed.and_then(|spotlight| run.node_under(spotlight, number));
    let query = Query {
        position,
        selected: origin.map(|id| run.follow(id, number).node),
        pointed: Some(Spotlight { node: pointed, line: None }),
        inputs: None,
        pair: None,
        ..*asked
    };
    let (values, trial) = values::run_on(run, number, asked);
    let step = run.step(number).filter(|_| position.declined.is_none());
    let (lettering, wiring) = step.map(|step| strips::wiring(run, number, step)).unwrap_or_default();
    let subject = Subject::new(run, &query, values.as_ref(), lettering);
    let (scene, layout) = subject.scene(sequence);
    let refused_in = position.declined.map(|index| run.trace.declined[index as usize].phase);
    let frame = Frame {
        position,
        name: name(run, number),
        phase: refused_in.or(step.map(|step| step.phase)),
        scopes: subject.root().map(|id| run.scopes(id)).unwrap_or_default(),
        account: step.map(|step| account(run, number, step, wiring)),
        declined: refusals(run, position),
        scene,
        diff: asked.diff.then(|| diff::lines(&run.text(number.saturating_sub(1)), &run.text(number))),
        selection: origin.map(|id| selection(run, id, number, values.as_ref(), subject.lettering.take())),
        pointed,
        trial,
        lacks_lanes: run.travel.was_refused.take(),
        state: run.engine.as_ref().and_then(Engine::states).map(|states| state_text(states, number)),
        pair: None,
    };
    (frame, layout)
}

fn state_text(states: &States, state: u32) -> StateText {
    StateText { module: states.module(state).into(), changed: states.changed_lines(state).into() }
}

fn name(run: &Run, step: u32) -> StepName {
    StepName::of(&run.trace, step, |state| run.state_hash(state))
}

fn titles(run: &Run, nodes: impl IntoIterator<Item = NodeId>) -> Vec<(NodeId, String)> {
    nodes.into_iter().take(LISTED).map(|id| (id, clip(&run.title(id), 32))).collect()
}

fn account(run: &Run, number: u32, step: &Step, wiring: Option<(Wiring, Wiring)>) -> Account {
    let is_affordable = !step.matched.is_empty() || run.trace.nodes.len() <= MOST_LISTED_NODES;
    let engine = run.engine.as_ref().and_then(Engine::own).filter(|_| is_affordable && run.travel.reaches(number));
    let reasoning = engine.and_then(|engine| engine.reasoning(number));
    let entry = |entry: &Entry| entry.node.map(|id| (clip(&run.name(id), 16), run.source_line(id))).unwrap_or_default();
    let entries = match &reasoning {
        Some(Reasoning::Schedule(listing) | Reasoning::Allocation(listing)) => {
            listing.entries.iter().map(entry).collect()
        }
        _ => Vec::new(),
    };
    let wrapper = step.created.iter().find(|&&id| run.is_wrapper(id) && !run.is_bitcast(id));
    Account {
        rule: run.rule(step.rule),
        explanation: step.explanation.clone(),
        wrapper: wrapper.map(|&id| run.node(id).label.clone()),
        worklist: titles(run, step.worklist.iter().copied()),
        waiting: step.waiting,
        alternatives: step.alternatives.clone(),
        log_lines: step.log_lines,
        wiring,
        reasoning,
        entries,
    }
}

fn refusals(run: &Run, position: Position) -> Vec<Refusal> {
    let mut seen = FxHashSet::default();
    let mut refusals = Vec::new();
    for (index, it) in (0..).zip(&run.trace.declined).filter(|(_, it)| it.state == position.step) {
        let is_listed = seen.len() < LISTED && seen.insert((it.rule, it.nodes.first()));
        if is_listed || Some(index) == position.declined {
            let nodes = titles(run, it.nodes.iter().copied());
            refusals.push(Refusal { index, rule: run.rule(it.rule), reason: it.reason.clone(), nodes });
        }
    }
    refusals
}

/// `origin` is the node that the user chose, perhaps at another step.
fn selection(run: &Run, origin: NodeId, step: u32, values: Option<&NodeValues>, lettering: Lettering) -> Selection {
    let followed = run.follow(origin, step);
    let (id, node) = (followed.node, run.node(followed.node));
    let state = [step, step.saturating_sub(1)].into_iter().find(|&state| node.exists_in(state));
    let cause = |number| run.rule_of(number).map_or("The input".into(), |rule| rule.title.clone());
    let fate = followed.folded_at.zip(run.source_line(origin));
    let mut operands: Vec<NodeId> = node.operands_in(step).iter().map(|operand| operand.node).collect();
    operands.retain(|&operand| !run.node(operand).inline);
    operands.dedup();

    let edits = node.edits.iter().filter(|edit| edit.step != node.born).map(|edit| (edit.step, "Changed"));
    let mut events = vec![(node.born, "Made")];
    events.extend(edits.take(LISTED));
    events.extend(node.died.map(|step| (step, "Removed")));
    events.dedup();
    Selection {
        node: id,
        state,
        of_input: (run.node(origin).born == 0).then_some(origin),
        text: run.node_text(id, step),
        source_line: run.source_line(id),
        location: run.location(id),
        fate: fate.map(|(step, line)| Fate { line, step, title: cause(step) }),
        operands: titles(run, operands),
        scopes: run.scopes(id),
        lanes: state.and_then(|state| strips::strip(run, state, id, lettering)),
        value: values.and_then(|values| values.get(&id).cloned()),
        history: events.into_iter().map(|(number, verb)| (number, verb.into(), cause(number))).collect(),
    }
}
