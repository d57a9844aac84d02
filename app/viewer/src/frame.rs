//! Gathers what the page shows of one step.

use crate::protocol::{Account, Frame, Query, Refusal, Selection};
use crate::run::Run;
use crate::sequence::Layout;
use crate::{diff, lanes};
use lanescope_core::link::StepName;
use lanescope_core::trace::{NodeId, Step};
use rustc_hash::{FxHashMap, FxHashSet};

/// The lanes of each node, for the typed inputs.
pub type NodeValues = FxHashMap<NodeId, Vec<String>>;

const LISTED: usize = 24;

impl Run {
    pub(crate) fn make_frame(&mut self, query: &Query) -> (Frame, Layout) {
        let step = query.step.min(self.last_step());
        let selected =
            query.selected.filter(|&id| (id as usize) < self.trace.nodes.len()).map(|id| self.follow(id, step));
        let shown_refusal =
            query.declined.filter(|&index| self.trace.declined.get(index as usize).is_some_and(|it| it.state == step));
        self.travel.may_go_far = query.patient || query.diff || query.inputs.is_some();
        let (values, values_fault) = self.values(step, query);
        let query = Query { step, selected, declined: shown_refusal, inputs: None, ..*query };
        let (scene, layout) = self.scene(&query, values.as_ref());
        let frame = Frame {
            step,
            name: StepName::of(&self.trace, step, |state| self.state_hash(state)),
            account: self.step(step).map(|it| self.account(step, it)),
            declined: self.refusals(step, shown_refusal),
            shown_refusal,
            scene,
            diff: query.diff.then(|| diff::lines(&self.text(step.saturating_sub(1)), &self.text(step))),
            selection: selected.map(|id| self.selection(id, step, values.as_ref())),
            values_fault,
            lacks_lanes: self.travel.was_refused.take(),
        };
        (frame, layout)
    }

    /// Dying nodes have their values from before the step, all others from after it.
    fn values(&self, step: u32, query: &Query) -> (Option<NodeValues>, Option<String>) {
        let (Some(engine), Some(inputs)) = (&self.engine, &query.inputs) else { return (None, None) };
        match engine.values(step, inputs) {
            Ok(after) => {
                let before = engine.values(step.saturating_sub(1), inputs).unwrap_or_default();
                (Some(before.nodes.into_iter().chain(after.nodes).collect()), after.stopped)
            }
            Err(error) => (None, Some(error.message)),
        }
    }

    fn titles(&self, nodes: &[NodeId]) -> Vec<(NodeId, String)> {
        nodes.iter().take(LISTED).map(|&id| (id, crate::clip(&self.title(id), 32))).collect()
    }

    fn account(&self, number: u32, step: &Step) -> Account {
        Account {
            rule: self.rule(step.rule),
            phase: self.trace.phases[step.phase as usize].title.clone(),
            explanation: step.explanation.clone(),
            worklist: self.titles(&step.worklist),
            waiting: step.waiting,
            alternatives: step.alternatives.clone(),
            log_lines: step.log_lines,
            wiring: lanes::wiring(self, number, step),
        }
    }

    fn refusals(&self, state: u32, shown: Option<u32>) -> Vec<Refusal> {
        let mut seen = FxHashSet::default();
        let here = (0..).zip(&self.trace.declined).filter(|(_, it)| it.state == state);
        here.filter(|(index, it)| {
            seen.len() < LISTED && seen.insert((it.rule, it.nodes.first())) || Some(*index) == shown
        })
        .map(|(index, it)| Refusal {
            index,
            rule: self.rule(it.rule),
            reason: it.reason.clone(),
            nodes: self.titles(&it.nodes),
        })
        .collect()
    }

    fn selection(&self, id: NodeId, step: u32, values: Option<&NodeValues>) -> Selection {
        let node = self.node(id);
        let state = [step, step.saturating_sub(1)].into_iter().find(|&state| node.exists_in(state));
        let edits = node.edits.iter().map(|edit| (edit.step, "Changed")).filter(|&(step, _)| step != node.born);
        let mut events: Vec<_> = std::iter::once((node.born, "Made"))
            .chain(edits.take(LISTED))
            .chain(node.died.map(|step| (step, "Removed")))
            .collect();
        events.dedup();
        let cause = |number| {
            self.step(number).map_or("The input".into(), |step| self.trace.rules[step.rule as usize].title.clone())
        };
        Selection {
            node: id,
            present: state.is_some(),
            text: self.node_text(id, step),
            source_line: self.source_line(id),
            lanes: state.and_then(|state| lanes::strip(self, state, id)),
            value: values.and_then(|values| values.get(&id).cloned()),
            history: events.into_iter().map(|(number, verb)| (number, verb.into(), cause(number))).collect(),
        }
    }
}
