//! The worklist driver, and its diagnosis of rules that never finish.

use super::context::{Decision, Ruling};
use super::worklist::Worklist;
use super::{Arg, Cx, Note, Phase, Rule, RuleSet, Setting};
use crate::Diagnostic;
use crate::graph::{Committed, Edit, Graph, NodeId};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

/// No function may ever have had more nodes than this.
const MOST_NODES: usize = 6_000_000;

/// A phase may take this many steps before it needs fuel.
const FREE_STEPS: u32 = 2000;

/// What the rules did and declined to do. The graph's journal has the changes themselves.
#[derive(Default)]
pub struct History {
    pub steps: Vec<Step>,
    pub declined: Vec<Declined>,
}

/// Its tables are kept from one phase and function to the next, since most are too small to be worth allocating for.
/// After a phase that was stopped, it is of no more use.
#[derive(Default)]
pub struct Driver {
    worklist: Worklist,
    seen: Seen,
    declined: FxHashSet<(&'static str, NodeId)>,
    edit: Edit,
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

impl Driver {
    /// Applies the rules until none matches.
    pub fn run(
        &mut self,
        graph: &mut Graph,
        history: &mut History,
        rules: &RuleSet,
        setting: Setting,
    ) -> Result<(), Stopped> {
        let Self { worklist, seen, declined, edit } = self;
        if history.steps.capacity() == 0 {
            // Room that is never used is never touched, whereas growing leaves the old copy behind.
            history.steps.reserve(graph.len().max(32));
            graph.reserve((2 * graph.len()).max(48));
        }
        worklist.fill(graph, matches!(setting.phase, Phase::LegaliseOps | Phase::Select));
        let (first_state, mut fuel) = (graph.state(), None);
        declined.clear();
        seen.clear();
        seen.record(graph);
        while let Some(root) = worklist.pop() {
            let mut candidates = rules.starting_from(graph[root].op.opcode()).iter();
            while candidates.len() > 0 && graph.is_alive(root) {
                let mut cx = Cx::new(graph, setting, edit, root);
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
                let Some(done) = graph.commit(edit) else { continue };
                resolve_drafts(&mut note, &done, first_draft);
                let mut replaced = SmallVec::new();
                edit.replace.iter().for_each(|(old, new)| replaced.push((old.node, new.node)));
                for &old in edit.remove.iter().filter(|&&old| graph[old].is_root()) {
                    replaced.extend(graph[old].block.and_then(|block| graph.terminator(block)).map(|new| (old, new)));
                }
                replaced.dedup_by_key(|pair: &mut (NodeId, NodeId)| pair.0);
                worklist.push(graph, root);
                worklist.follow(graph);
                let (phase, next, waiting) = (setting.phase, worklist.peek(graph), worklist.len() as u32);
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
                if graph.state() - first_state > FREE_STEPS {
                    fuel = Some(fuel.unwrap_or_else(|| fuel_for(graph)).checked_sub(1).ok_or(Stopped::Runaway)?);
                }
                break;
            }
        }
        Ok(())
    }
}

/// How many more steps a phase may take.
fn fuel_for(graph: &Graph) -> u64 {
    graph.nodes().map(|id| 100 * (graph[id].ty().lanes() + graph[id].operands.len()) as u64).sum()
}

fn resolve_drafts(note: &mut Note, done: &Committed, first_draft: usize) {
    for arg in &mut note.args {
        if let Arg::Value(value) = *arg {
            *arg = done.resolve(value, first_draft).map_or(Arg::Word("a value that is not needed"), Arg::Value);
        }
    }
}

/// The states of this phase.
#[derive(Default)]
struct Seen {
    /// The last state with each fingerprint.
    last: FxHashMap<u64, u32>,
    /// For a state that was not the first with its fingerprint, the one before.
    earlier: FxHashMap<u32, u32>,
}

impl Seen {
    fn clear(&mut self) {
        self.last.clear();
        self.earlier.clear();
    }

    /// Notes the present state, and gives the earlier one that it repeats.
    fn record(&mut self, graph: &mut Graph) -> Option<u32> {
        let now = graph.state();
        let alike = self.last.insert(graph.fingerprint(), now)?;
        self.earlier.insert(now, alike);
        let mut structure = |state| {
            graph.seek(state);
            graph.structure(|id| graph.shape(id))
        };
        std::iter::successors(Some(alike), |state| self.earlier.get(state).copied())
            .find(|&earlier| structure(earlier) == structure(now))
    }
}
