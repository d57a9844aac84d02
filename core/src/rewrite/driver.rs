//! The worklist driver, and its diagnosis of rules that never finish.

use super::context::{Decision, Ruling};
use super::seen::Seen;
use super::worklist::Worklist;
use super::{Arg, Cx, Need, Note, Phase, RuleIndex, Setting};
use crate::Diagnostic;
use crate::graph::{Committed, Edit, Graph, NodeId, Op, Rigour};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

/// No function may ever have had more nodes than this, which keeps it within 2 GiB of memory.
const MOST_NODES: usize = 1_200_000;

/// At one time a function may have this many nodes, and some more for each that it began with and each case of a
/// `switch`. Only vectors of thousands of lanes that are taken apart come near it.
const FREE_LIVE_NODES: usize = 100_000;
const LIVE_NODES_PER_INPUT: usize = 32;

/// A phase may take this many steps before it needs fuel.
const FREE_STEPS: u32 = 2000;

/// What the rules did and declined to do. The graph's journal has the changes themselves.
#[derive(Default)]
pub struct History {
    pub steps: Vec<Step>,
    pub declined: Vec<Declined>,
    most_live_nodes: usize,
}

/// Its tables are kept from one phase and function to the next, since most are too small to be worth allocating for.
/// After a phase that was stopped, it is of no more use.
#[derive(Default)]
pub struct Driver {
    worklist: Worklist,
    seen: Seen,
    declined: FxHashSet<(RuleIndex, NodeId)>,
    edit: Edit,
}

pub struct Step {
    pub phase: Phase,
    pub rule: RuleIndex,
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
    pub fn whole(phase: Phase, rule: RuleIndex, note: Note) -> Self {
        let (replaced, next) = (SmallVec::new(), SmallVec::new());
        Self { phase, rule, root: None, note, replaced, next, waiting: 0, alternatives: Vec::new() }
    }
}

pub struct Declined {
    pub state: u32,
    pub phase: Phase,
    pub rule: RuleIndex,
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
    pub fn run(&mut self, graph: &mut Graph, history: &mut History, setting: Setting) -> Result<(), Stopped> {
        let Self { worklist, seen, declined, edit } = self;
        let rules = setting.rules;
        graph.is_ir = setting.phase == Phase::InstCombine;
        if history.steps.capacity() == 0 {
            // Room that is never used is never touched, whereas growing leaves the old copy behind.
            history.steps.reserve(graph.len().max(32));
            graph.reserve((2 * graph.len()).max(48));
            history.most_live_nodes = most_live_nodes(graph);
        }
        worklist.fill(graph, matches!(setting.phase, Phase::LegaliseOps | Phase::Select));
        let rigour = Rigour { cfg: setting.cfg, exact_vectors: setting.phase < Phase::Select };
        debug_assert_eq!(graph.verify(rigour), Ok(()), "before {:?}", setting.phase);
        let (first_state, mut fuel) = (graph.state(), None);
        declined.clear();
        seen.clear();
        seen.record(graph);
        while let Some(root) = worklist.pop() {
            let mut candidates = rules.starting_from(setting.phase, graph[root].op.opcode()).iter();
            let is_guarded = setting.odd_floats && computes_with_floats(graph, root);
            while candidates.len() > 0 && graph.is_alive(root) {
                let mut cx = Cx::new(graph, &setting, edit, root);
                let answer = candidates.find_map(|&candidate| {
                    if is_guarded && candidate.need == Need::Optional {
                        return None;
                    }
                    cx.reset();
                    let decision = rules.apply(candidate, &mut cx, root)?;
                    Some((cx.credited.unwrap_or(candidate.index), decision))
                });
                let alternatives = cx.alternatives;
                let (rule, mut note) = match answer {
                    None => break,
                    Some((rule, Decision(Ruling::Rewrite(note)))) => (rule, note),
                    Some((rule, Decision(Ruling::Declined(note)))) => {
                        if declined.insert((rule, root)) {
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
                debug_assert_eq!(graph.verify_step(rigour), Ok(()), "after {}", rules[rule].id);
                if let Some(state) = seen.record(graph) {
                    return Err(Stopped::Loop(state + 1));
                }
                if let Some(refusal) = too_large(graph, history.most_live_nodes) {
                    return Err(Stopped::Refused(Diagnostic { span: graph[root].origin.span, ..refusal }));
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

fn most_live_nodes(input: &Graph) -> usize {
    let cases = |id: NodeId| if let Op::Switch(switch) = &input[id].op { switch.cases.len() } else { 0 };
    let cases: usize = input.blocks().filter_map(|block| input.terminator(block)).map(cases).sum();
    FREE_LIVE_NODES + LIVE_NODES_PER_INPUT * (input.live() + cases)
}

fn too_large(graph: &Graph, most_live: usize) -> Option<Diagnostic> {
    if graph.live() > most_live {
        let why = format!("the function is too large once its vectors are taken apart: its limit is {most_live} nodes");
        return Some(Diagnostic::new(why).hint("use fewer lanes, or lanes of 8, 16, 32 or 64 bits"));
    }
    let why = || format!("the function is too large: compiling it takes more than the limit of {MOST_NODES} nodes");
    (graph.len() > MOST_NODES).then(|| Diagnostic::new(why()).hint("split it into several functions"))
}

/// Whether a rule that starts here may compute a float operation, drop one, or apply it to other values.
pub(super) fn computes_with_floats(graph: &Graph, root: NodeId) -> bool {
    let operands = graph[root].operands.iter().map(|value| value.node);
    operands.chain([root]).any(|id| graph.reads_float_mode(id))
}

/// How many more steps a phase may take.
fn fuel_for(graph: &Graph) -> u64 {
    graph.nodes().map(|id| 100 * (graph[id].ty().lanes() + graph[id].operands.len()) as u64).sum()
}

fn resolve_drafts(note: &mut Note, done: &Committed, first_draft: usize) {
    for arg in &mut note.args {
        if let Arg::Value(value) = *arg {
            *arg = done.resolve(value, first_draft).map_or("a value that is not needed".into(), Arg::Value);
        }
    }
}
