//! Joins the graphs of the states into the nodes of one trace, each with its birth, its edits and its death.

use super::identity::{Identity, lasting_name};
use super::naming::{Aliases, Namer, is_numbered_local};
use crate::graph::{BlockId, Graph, NodeId, Op, Type, Value};
use crate::pipeline;
use crate::trace::{self, Edit, Operand, Step, Trace};
use rustc_hash::{FxHashMap, FxHashSet};

/// What the nodes and blocks of one state are in the trace.
#[derive(Default)]
pub struct Places {
    pub nodes: Vec<trace::NodeId>,
    pub blocks: Vec<u32>,
}

impl Places {
    fn operand(&self, value: Value) -> Operand {
        Operand { node: self.nodes[value.node.index()], result: value.result }
    }
}

pub struct Recorder {
    pub trace: Trace,
    pub namer: Namer,
}

/// The last state that could be read.
#[derive(Clone, Copy)]
pub struct Earlier<'a> {
    pub graph: &'a Graph,
    pub places: &'a Places,
}

impl Recorder {
    /// Adds the state with this number. The step says which nodes it touches.
    pub fn add(&mut self, state: u32, graph: &Graph, module: &str, earlier: Earlier) -> (Step, Places, Aliases) {
        let identity = Identity::of(earlier.graph, graph);
        let (mut places, mut aliases, mut step) = (Places::default(), Aliases::default(), Step::default());
        self.place_blocks(graph, &identity, earlier, &mut places, &mut aliases);
        for old in &identity.nodes {
            let fresh = (self.trace.nodes.len() + step.created.len()) as u32;
            places.nodes.push(old.map_or(fresh, |old| earlier.places.nodes[old.index()]));
            step.created.extend(old.is_none().then_some(fresh));
        }
        for id in graph.nodes().filter(|id| identity.nodes[id.index()].is_none()) {
            let node = self.node(graph, id, &places);
            self.trace.nodes.push(trace::Node { born: state, ..node });
        }
        let kept: FxHashSet<NodeId> = identity.nodes.iter().flatten().copied().collect();
        for old in earlier.graph.nodes().filter(|old| !kept.contains(old)) {
            let id = earlier.places.nodes[old.index()];
            self.trace.nodes[id as usize].died = Some(state);
            step.removed.push(id);
        }
        let in_trace = |&(old, new): &(NodeId, NodeId)| (earlier.places.nodes[old.index()], places.nodes[new.index()]);
        step.replaced = identity.rewritten.iter().map(in_trace).collect();
        for (new, old) in graph.nodes().filter_map(|new| Some((new, identity.nodes[new.index()]?))) {
            self.edit(state, [(earlier.graph, earlier.places, old), (graph, &places, new)], &mut step);
        }
        self.add_namesakes(&mut step);
        if !self.namer.is_off {
            self.name_values(state, graph, &places, &step, &mut aliases);
        }
        self.namer.name_the_rest(module, &mut aliases);
        (step, places, aliases)
    }

    /// The entry block keeps its number, which no label spells out.
    fn place_blocks(
        &mut self,
        graph: &Graph,
        identity: &Identity,
        earlier: Earlier,
        places: &mut Places,
        aliases: &mut Aliases,
    ) {
        for (block, old) in (0..).map(BlockId).zip(&identity.blocks) {
            let name = format!("%{}", graph.block(block).name);
            let is_renamed = is_numbered_local(&name) && block != BlockId::ENTRY;
            let place = old.and_then(|old| earlier.places.blocks.get(old.index()).copied()).unwrap_or_else(|| {
                let shown = if is_renamed { self.namer.fresh('b', &name) } else { name.clone() };
                self.trace.blocks.push(shown[1..].into());
                self.trace.blocks.len() as u32 - 1
            });
            places.blocks.push(place);
            if block == BlockId::ENTRY || self.namer.is_off {
                aliases.insert(name.clone(), name);
            } else if is_renamed {
                aliases.insert(name, format!("%{}", self.trace.blocks[place as usize]));
            }
        }
    }

    fn node(&self, graph: &Graph, id: NodeId, places: &Places) -> trace::Node {
        let mut node = pipeline::plain_node(graph, id);
        for block in node.block.iter_mut().chain(&mut node.successors).chain(&mut node.predecessors) {
            *block = places.blocks[*block as usize];
        }
        // The detail of a phi or a branch ends with its blocks.
        if matches!(graph[id].op, Op::Phi(_) | Op::Jump(_) | Op::Branch(_)) {
            let blocks = node.successors.iter().chain(&node.predecessors);
            let blocks: Vec<String> = blocks.map(|&block| format!("%{}", self.trace.blocks[block as usize])).collect();
            node.detail = format!("{}{}", node.detail.split('%').next().unwrap_or_default(), blocks.join(", "));
        }
        node.operands = graph[id].operands.iter().map(|&value| places.operand(value)).collect();
        node.span = None;
        node
    }

    /// Brings the operands of a node that is kept up to date.
    fn edit(&mut self, state: u32, sides: [(&Graph, &Places, NodeId); 2], step: &mut Step) {
        let [(before, old_places, old), (after, places, new)] = sides;
        let id = places.nodes[new.index()];
        for (operand, (&from, &to)) in (0..).zip(before[old].operands.iter().zip(&after[new].operands)) {
            let is_data = after.ty(to) != Type::CHAIN;
            let (from, to) = (old_places.operand(from), places.operand(to));
            if from == to {
                continue;
            }
            self.trace.nodes[id as usize].edits.push(Edit { step: state, operand, to });
            if is_data {
                step.replaced.push((from.node, to.node));
            } else {
                step.matched.push(id);
            }
        }
    }

    /// LLVM often gives a new instruction the name of the one that it replaces.
    fn add_namesakes(&self, step: &mut Step) {
        let name = |id: &u32| {
            let name = self.trace.nodes[*id as usize].name.as_deref()?;
            (!is_numbered_local(stem(name))).then_some((name, *id))
        };
        let removed: FxHashMap<&str, u32> = step.removed.iter().filter_map(name).collect();
        let namesakes = step.created.iter().filter_map(name).filter_map(|(name, new)| Some((*removed.get(name)?, new)));
        step.replaced.extend(namesakes);
        let mut seen = FxHashSet::default();
        step.replaced.retain(|&(old, _)| seen.insert(old));
    }

    /// A numbered value keeps the name that it has, or takes that of the one that it replaces.
    fn name_values(&mut self, state: u32, graph: &Graph, places: &Places, step: &Step, aliases: &mut Aliases) {
        let forerunners: FxHashMap<u32, u32> = step.replaced.iter().map(|&(old, new)| (new, old)).collect();
        let is_numbered = |&id: &NodeId| lasting_name(graph, id).is_none() && !matches!(graph[id].op, Op::Param(_));
        let mut numbered: Vec<(u32, &str)> = graph
            .nodes()
            .filter(is_numbered)
            .filter_map(|id| Some((places.nodes[id.index()], graph.name(id)?)))
            .collect();
        numbered.sort_by_key(|&(id, _)| self.trace.nodes[id as usize].born);
        let mut in_use: FxHashSet<String> = graph.nodes().filter_map(|id| graph.name(id)).map(Into::into).collect();
        for (id, name) in numbered {
            let is_new = self.trace.nodes[id as usize].born == state;
            let bearer = if is_new { forerunners.get(&id).copied() } else { Some(id) };
            let known = bearer.and_then(|id| self.trace.nodes[id as usize].name.as_deref()).map(stem);
            let known = known.filter(|known| known.starts_with("%v") && !in_use.contains(*known)).map(String::from);
            let alias = aliases.entry(stem(name).into());
            let alias = alias.or_insert_with(|| known.unwrap_or_else(|| self.namer.fresh('v', stem(name))));
            in_use.insert(alias.clone());
            if is_new {
                self.trace.nodes[id as usize].name = Some(format!("{alias}{}", &name[stem(name).len()..]));
            }
        }
    }
}

/// Without the path of a member: `%7` of `%7.1`.
fn stem(name: &str) -> &str {
    name.split('.').next().unwrap_or_default()
}
