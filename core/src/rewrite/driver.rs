//! The worklist driver, and its diagnosis of rules that never finish.

use super::context::{Decision, Ruling};
use super::{Arg, Cx, Note, Phase, Rule, RuleSet, Setting};
use crate::Diagnostic;
use crate::graph::{Change, Committed, Edit, Graph, NodeId};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use std::collections::BinaryHeap;

/// No function may ever have had more nodes than this.
const MOST_NODES: usize = 6_000_000;

/// What the rules did and declined to do. The graph's journal has the changes themselves.
#[derive(Default)]
pub struct History {
    pub steps: Vec<Step>,
    pub declined: Vec<Declined>,
}

pub struct Step {
    pub phase: Phase,
    pub rule: &'static Rule,
    pub root: Option<NodeId>,
    pub note: Note,
    pub replaced: SmallVec<[(NodeId, NodeId); 2]>,
    /// The next few nodes on the worklist, and its length.
    pub next: SmallVec<[NodeId; 4]>,
    pub waiting: u32,
    pub alternatives: Vec<(Vec<&'static str>, u32)>,
}

impl Step {
    /// A step that works on the whole function, and changes no node.
    pub fn whole(phase: Phase, rule: &'static Rule, note: Note) -> Self {
        let (replaced, next) = (SmallVec::new(), SmallVec::new());
        Self { phase, rule, root: None, note, replaced, next, waiting: 0, alternatives: Vec::new() }
    }
}

pub struct Declined {
    pub state: u32,
    pub phase: Phase,
    pub rule: &'static Rule,
    pub root: NodeId,
    pub note: Note,
}

/// Why a phase did not reach its fixed point.
pub enum Stopped {
    Refused(Diagnostic),
    /// The steps from this one to the last lead back to the state before it.
    Loop(u32),
    Cycle(Vec<NodeId>),
    Runaway,
}

/// Nodes to visit, operands before users, or the reverse where rules want to see operands that are still generic.
struct Worklist {
    heap: BinaryHeap<(u64, NodeId)>,
    queued: Vec<bool>,
    users_first: bool,
}

impl Worklist {
    fn push(&mut self, graph: &Graph, id: NodeId) {
        if self.queued.len() <= id.index() {
            self.queued.resize(graph.len(), false);
        }
        if graph.is_alive(id) && graph[id].block.is_some() && !std::mem::replace(&mut self.queued[id.index()], true) {
            self.heap.push((if self.users_first { graph.position(id) } else { !graph.position(id) }, id));
        }
    }

    fn pop(&mut self) -> Option<NodeId> {
        let (_, id) = self.heap.pop()?;
        self.queued[id.index()] = false;
        Some(id)
    }

    /// The three greatest entries of a heap are among its first seven.
    fn peek(&self, graph: &Graph) -> SmallVec<[NodeId; 4]> {
        let mut top: SmallVec<[(u64, NodeId); 7]> = self.heap.iter().take(7).copied().collect();
        top.sort_unstable();
        top.iter().rev().take(3).map(|entry| entry.1).filter(|&id| graph.is_alive(id)).collect()
    }

    /// Queues every node that the last step may have given a new chance.
    fn follow(&mut self, graph: &Graph) {
        for change in graph.changes(graph.state()) {
            match *change {
                Change::Add(id) => self.push(graph, id),
                Change::Point { at, to, .. } => {
                    self.push(graph, to.node);
                    self.push_with_users(graph, at.user);
                }
                Change::Remove(id) => {
                    graph[id].operands.iter().for_each(|value| self.push_with_users(graph, value.node))
                }
            }
        }
    }

    /// A pattern may reach a node from its user. Many users are left alone, which keeps a step's cost bounded.
    fn push_with_users(&mut self, graph: &Graph, id: NodeId) {
        self.push(graph, id);
        if graph.uses(id).len() <= 4 && graph[id].block.is_some() {
            graph.uses(id).iter().for_each(|each| self.push(graph, each.user));
        }
    }
}

/// Applies the rules until none matches.
pub fn run(graph: &mut Graph, history: &mut History, rules: &RuleSet, setting: Setting) -> Result<(), Stopped> {
    graph.renumber();
    let mut worklist = Worklist {
        heap: BinaryHeap::new(),
        queued: Vec::new(),
        users_first: matches!(setting.phase, Phase::LegaliseOps | Phase::Select),
    };
    let mut fuel = 2000;
    for id in graph.nodes() {
        worklist.push(graph, id);
        fuel += 100 * (graph[id].ty().lanes() + graph[id].operands.len()) as u64;
    }
    let mut seen = Seen::default();
    seen.record(graph);
    let (mut declined, mut edit) = (FxHashSet::default(), Edit::default());
    while let Some(root) = worklist.pop() {
        let mut candidates = rules.starting_from(graph[root].op.opcode()).iter();
        while graph.is_alive(root) {
            let mut cx = Cx::new(graph, setting, &mut edit, root);
            let answer = candidates.find_map(|&rule| {
                cx.reset();
                Some((rule, (rule.apply)(&mut cx, root)?))
            });
            let alternatives = cx.alternatives;
            let (rule, mut note) = match answer {
                None => break,
                Some((rule, Decision(Ruling::Rewrite(note)))) => (rule, note),
                Some((rule, Decision(Ruling::Declined(note)))) => {
                    if declined.insert((rule.id, root)) {
                        history.declined.push(Declined {
                            state: graph.state(),
                            phase: setting.phase,
                            rule,
                            root,
                            note,
                        });
                    }
                    continue;
                }
                Some((_, Decision(Ruling::Refused(why)))) => {
                    let refusal = Diagnostic { span: graph[root].origin.span, ..Diagnostic::new(why) };
                    return Err(Stopped::Refused(refusal));
                }
            };
            let first_draft = graph.len();
            let Some(done) = graph.commit(&mut edit) else { continue };
            resolve_drafts(&mut note, &done, first_draft);
            let mut replaced: SmallVec<_> = edit.replace.iter().map(|(old, new)| (old.node, new.node)).collect();
            for &old in edit.remove.iter().filter(|&&old| graph[old].is_root()) {
                replaced.extend(graph[old].block.and_then(|block| graph.terminator(block)).map(|new| (old, new)));
            }
            replaced.dedup_by_key(|pair: &mut (NodeId, NodeId)| pair.0);
            worklist.push(graph, root);
            worklist.follow(graph);
            let (phase, next, waiting) = (setting.phase, worklist.peek(graph), worklist.heap.len() as u32);
            history.steps.push(Step { phase, rule, root: Some(root), note, replaced, next, waiting, alternatives });
            if let Some(cycle) = done.cycle {
                return Err(Stopped::Cycle(cycle));
            }
            if let Some(state) = seen.record(graph) {
                return Err(Stopped::Loop(state + 1));
            }
            if graph.len() > MOST_NODES {
                let why = format!("the function is too large: compiling it takes more than {MOST_NODES} nodes");
                return Err(Stopped::Refused(Diagnostic::new(why)));
            }
            fuel = fuel.checked_sub(1).ok_or(Stopped::Runaway)?;
            break;
        }
    }
    Ok(())
}

fn resolve_drafts(note: &mut Note, done: &Committed, first_draft: usize) {
    for arg in &mut note.args {
        if let Arg::Value(value) = *arg {
            *arg = done.resolve(value, first_draft).map_or(Arg::Word("a value that is not needed"), Arg::Value);
        }
    }
}

/// The states of this phase, by fingerprint.
#[derive(Default)]
struct Seen(FxHashMap<u64, SmallVec<[u32; 2]>>);

impl Seen {
    /// Notes the present state, and gives the earlier one that it repeats.
    fn record(&mut self, graph: &mut Graph) -> Option<u32> {
        let (now, states) = (graph.state(), self.0.entry(graph.fingerprint()).or_default());
        let mut structure = |state| {
            graph.seek(state);
            graph.structure(|id| graph.shape(id))
        };
        let repeated = states.iter().rev().copied().find(|&earlier| structure(earlier) == structure(now));
        states.push(now);
        repeated
    }
}
