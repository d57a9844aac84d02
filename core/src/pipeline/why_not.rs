//! Why no rule fires at a node, and what is known of it.

use super::phases::PHASES;
use super::{Exploration, describe};
use crate::analysis::{bits, demanded, range};
use crate::graph::Sorting;
use crate::graph::{Cfg, Graph, NodeId, Value};
use crate::rewrite::{Note, Phase, Reply, RuleIndex, Setting, ask};
use crate::trace::{self, Miss, WhyNot};
use crate::{Target, targets};

/// How near a rule came to firing. One that missed has the number of terms that it matched.
const FIRES: u32 = u32::MAX;
const DECLINES: u32 = u32::MAX - 1;

impl Exploration {
    /// Asks the rules of each phase that had this state before it.
    pub fn why_not(&self, state: u32, node: trace::NodeId) -> WhyNot {
        let is_obstructed = self.obstacle(state).is_some();
        let (mut function, root) = (self.at(state), NodeId(node));
        let odd_floats = function.demands.odd_floats;
        let graph = &mut function.graph;
        if root.index() >= graph.len() || !graph.is_alive(root) || is_obstructed {
            return WhyNot::default();
        }
        let options = &self.heading.options;
        let backend = targets::backend(options.target.unwrap_or(Target::DEFAULT), self.features.clone(), false);
        let (cfg, no_convention) = (Cfg::of(graph), Default::default());
        let mut found: Vec<(RuleIndex, u32, Miss)> = Vec::new();
        for phase in self.phases_at(state) {
            let is_ir = phase == Phase::InstCombine;
            graph.is_ir = is_ir;
            let setting = Setting {
                phase,
                target: (!is_ir).then_some(&*backend),
                replays: &options.replays,
                rules: &self.rules,
                signature: &self.signature,
                odd_floats,
                convention: if is_ir { &no_convention } else { &self.run.convention },
                cfg: &cfg,
            };
            for rule in self.rules.starting_from(phase, graph[root].op.opcode()).iter().map(|each| each.index) {
                // The rules of other phases rely on the order in which nodes are visited, so only the record can tell.
                let reply = match Phase::COMBINERS.contains(&phase) {
                    true => ask(graph, setting, &self.rules[rule], root),
                    false => self.recorded(phase, rule, root),
                };
                found.extend(self.miss(graph, rule, reply).map(|(nearness, miss)| (rule, nearness, miss)));
            }
        }
        found.order_by(|each| std::cmp::Reverse(each.1));
        let mut seen = rustc_hash::FxHashSet::default();
        let misses = found.into_iter().filter(|each| seen.insert(each.0)).map(|each| each.2).collect();
        graph.is_ir = self.phase(state) == Phase::InstCombine;
        WhyNot { facts: facts(graph, root.value()), misses }
    }

    fn phases_at(&self, state: u32) -> impl Iterator<Item = Phase> {
        let range = self.phase(state)..=self.phase(state.saturating_add(1));
        let is_skipped = self.heading.options.skip_instcombine;
        let phases = PHASES.iter().map(|stage| stage.phase);
        phases.filter(move |phase| range.contains(phase) && !(is_skipped && *phase == Phase::InstCombine))
    }

    fn recorded(&self, phase: Phase, rule: RuleIndex, root: NodeId) -> Reply {
        let history = &self.run.history;
        if history.steps.iter().any(|step| (step.phase, step.rule, step.root) == (phase, rule, Some(root))) {
            return Reply::Fires;
        }
        let declined = history.declined.iter().find(|each| (each.phase, each.rule, each.root) == (phase, rule, root));
        declined.map_or(Reply::Silent, |each| Reply::Declines(each.note.clone()))
    }

    /// `None` for a pattern that starts from another operation, and for a rule that is tried on every node.
    fn miss(&self, graph: &Graph, index: RuleIndex, reply: Reply) -> Option<(u32, Miss)> {
        let rule = &self.rules[index];
        let told = |note: &Note| (describe::note(graph, note), note.nodes().last().map(|id| id.0));
        let (nearness, (reason, node)) = match reply {
            Reply::Fires => (FIRES, ("It applies here, unless another rule changes this node first.".into(), None)),
            Reply::Declines(note) => (DECLINES, told(&note)),
            Reply::Misses(progress, note) => (progress + 1, told(&note)),
            Reply::Silent if !rule.pattern.is_empty() || rule.roots.is_empty() => return None,
            Reply::Silent => (0, ("It is written in Rust, and finds nothing to do here.".into(), None)),
        };
        let pattern = (!rule.pattern.is_empty()).then(|| rule.pattern.to_string());
        let (id, title) = (rule.id.to_string(), rule.title.to_string());
        Some((nearness, Miss { rule: id, title, pattern, reason, node, fires: nearness == FIRES }))
    }
}

fn facts(graph: &Graph, value: Value) -> Vec<(String, String)> {
    let ty = graph[value.node].ty();
    if !ty.is_data() {
        return Vec::new();
    }
    let mut facts = vec![("Uses", graph.uses_of(value).count().to_string())];
    if ty.is_int() {
        let (known, range) = (bits::known(graph, value), range::range(graph, value));
        let digit = |bit: u32| ['?', '0', '1', '?'][(known.zeros >> bit & 1 | (known.ones >> bit & 1) << 1) as usize];
        let byte = |bit: u32| (bit > 0 && bit.is_multiple_of(8)).then_some(' ');
        facts.push(("Bits", (0..ty.bits()).rev().flat_map(|bit| [digit(bit)].into_iter().chain(byte(bit))).collect()));
        facts.push(("Sign bits", bits::sign_bits(graph, value).to_string()));
        facts.push(("Unsigned", format!("{} to {}", range.umin(), range.umax())));
        facts.push(("Signed", format!("{} to {}", range.smin(), range.smax())));
    }
    if ty.is_vector() {
        let demand = demanded::of(graph, value);
        let read: Vec<String> =
            (0..ty.lanes()).filter(|&lane| demanded::contains(demand, lane)).map(|lane| lane.to_string()).collect();
        let lanes = match read.len() {
            0 => "none".into(),
            all if all == ty.lanes() => "all".into(),
            _ => read.join(", "),
        };
        facts.push(("Lanes read", lanes));
    }
    facts.into_iter().map(|(label, value)| (label.into(), value)).collect()
}
