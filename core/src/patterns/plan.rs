//! Works out the nodes of a replacement, without drafting any, so that it can still be turned down.

use super::binding::{Binding, Bound};
use crate::graph::*;
use crate::notation::{Form, TermId};
use crate::rewrite::{Cx, Note, note};
use crate::text::intrinsics::{Recogniser, Site, recognise};
use smallvec::SmallVec;

/// A node with more uses than this is taken to outlive the rewrite.
const MOST_USES: usize = 4;

#[derive(Clone, PartialEq)]
pub enum Made {
    Old(Bound),
    /// An index into [`Plan::nodes`].
    New(usize),
}

pub struct Planned {
    pub op: Op,
    flags: Flags,
    pub ty: Type,
    operands: SmallVec<[Made; 3]>,
    /// The graph has such a node already, outside the match.
    twin: Option<NodeId>,
}

pub struct Plan {
    pub nodes: Vec<Planned>,
    pub result: Made,
}

struct Planner<'a> {
    graph: &'a Graph,
    binding: &'a Binding<'a>,
    root: NodeId,
    intrinsics: Recogniser,
    /// The flags that every term of the source that offers them did have.
    carried: Flags,
    made: Vec<Option<Made>>,
    nodes: Vec<Planned>,
}

impl Plan {
    /// The error says why the replacement cannot be made.
    pub fn new(graph: &Graph, binding: &Binding, root: NodeId, intrinsics: Recogniser) -> Result<Self, Note> {
        let case = binding.case;
        let lacking =
            |id: TermId| Some(case[id].carried.without(graph[binding.bound[id].as_ref()?.value()?.node].flags));
        let carried = case.ids().filter_map(lacking).fold(case.carried(), Flags::without);
        let made = vec![None; case.terms.len()];
        let mut planner = Planner { graph, binding, root, intrinsics, carried, made, nodes: Vec::new() };
        let result = planner.make(case.target)?;
        let last = if let Made::New(index) = result { index } else { usize::MAX };
        if planner.nodes.iter().enumerate().any(|(index, node)| node.twin == Some(root) && index != last) {
            return Err(note!("The replacement holds {} itself, so the rule would never end.", root));
        }
        Ok(Self { nodes: planner.nodes, result })
    }

    /// It would put the root in its own place.
    pub fn changes_nothing(&self, root: NodeId) -> bool {
        matches!(self.result, Made::New(index) if self.nodes[index].twin == Some(root))
    }

    /// If there would be more instructions than before, a matched one that has to stay. A division counts as two.
    pub fn survivor(&self, cx: &Cx, binding: &Binding, root: NodeId) -> Option<NodeId> {
        let (graph, block) = (cx.graph, cx.graph[root].block);
        // Work that was done outside a loop is not worth an instruction inside it.
        let is_in_loop = block.is_some_and(|block| cx.setting.cfg.in_loop[block.index()]);
        let all = self.nodes.iter().flat_map(|node| &node.operands).chain([&self.result]);
        let kept: SmallVec<[Value; 8]> =
            all.filter_map(|made| if let Made::Old(bound) = made { bound.value() } else { None }).collect();
        let mut matched: SmallVec<[NodeId; 8]> = instructions(binding).map(|(_, value)| value.node).collect();
        matched.order_by(|&id| std::cmp::Reverse(graph.position(id)));
        let (mut dying, mut survivor) = (SmallVec::<[NodeId; 8]>::from_slice(&[root]), None);
        for id in matched {
            let uses = graph.uses(id);
            if dying.contains(&id) || kept.contains(&id.value()) {
                continue;
            }
            let counts = !is_in_loop || graph[id].block == block;
            if counts && uses.len() <= MOST_USES && uses.iter().all(|each| dying.contains(&each.user)) {
                dying.push(id);
            } else {
                survivor.get_or_insert(id);
            }
        }
        let cost = |op: &Op| 1 + usize::from(op.can_trap());
        let spent: usize = self.nodes.iter().map(|node| cost(&node.op)).sum();
        let saved: usize = dying.iter().map(|&id| cost(&graph[id].op)).sum();
        (spent > saved).then_some(survivor.unwrap_or(root))
    }

    pub fn draft(self, cx: &mut Cx) -> Value {
        let mut drafts: Vec<Value> = Vec::new();
        let value = |cx: &mut Cx, drafts: &[Value], made: Made| match made {
            Made::New(index) => drafts[index],
            Made::Old(Bound::Constant(ty, lanes)) => cx.make(Op::Const(lanes), ty, &[]),
            Made::Old(Bound::Value(value) | Bound::Opposite(value)) => value,
        };
        for node in self.nodes {
            let operands: Values = node.operands.into_iter().map(|made| value(cx, &drafts, made)).collect();
            drafts.push(cx.make_with(node.op, node.flags, node.ty, &operands));
        }
        value(cx, &drafts, self.result)
    }
}

/// Each instruction of the source, with the value that it matched.
fn instructions<'b>(binding: &'b Binding) -> impl Iterator<Item = (TermId, Value)> + 'b {
    let ids = binding.case.ids().filter(|&id| binding.case[id].is_instruction());
    ids.filter_map(|id| Some((id, binding.bound[id].as_ref()?.value()?)))
}

impl Planner<'_> {
    fn make(&mut self, id: TermId) -> Result<Made, Note> {
        if let Some(made) = &self.made[id] {
            return Ok(made.clone());
        }
        let made = self.make_afresh(id)?;
        Ok(self.made[id].insert(made).clone())
    }

    fn make_afresh(&mut self, id: TermId) -> Result<Made, Note> {
        let (binding, term) = (self.binding, &self.binding.case[id]);
        let ty = binding.ty(id);
        // Other users of a `freeze` must see the value that the replacement does.
        if let Some(bound) = binding.bound[id].as_ref().filter(|_| term.is_leaf() || term.op() == Some(&Op::Freeze))
            && id != binding.case.source
        {
            return Ok(Made::Old(bound.clone()));
        }
        if let Some(lanes) = binding.constant(id) {
            return Ok(Made::Old(Bound::Constant(ty, lanes)));
        }
        if term.is_constant {
            return Err(note!("`{}` has no value for these constants.", binding.case.show(id)));
        }
        let operands: SmallVec<[Made; 3]> =
            term.operands.iter().map(|&each| self.make(each)).collect::<Result<_, _>>()?;
        let (op, flags) = match (&term.form, binding.operation(id)) {
            (Form::Call(name), _) => (self.intrinsic(name, id)?, Flags::NONE),
            (_, Some((op, _))) if Some(&op) != term.op() => (op, Flags::NONE),
            (_, Some((op, flags))) => (op, flags | term.carried & self.carried),
            (_, None) => return Ok(operands[0].clone()),
        };
        let mut node = Planned { op, flags, ty, operands, twin: None };
        if let Some((_, value)) = instructions(binding).find(|&(id, value)| self.can_stand_for(id, value, &node)) {
            return Ok(Made::Old(Bound::Value(value)));
        }
        node.twin = self.twin(&node);
        self.nodes.push(node);
        Ok(Made::New(self.nodes.len() - 1))
    }

    /// A matched node does what the planned one would. Flags beyond the rule's own make it more poisonous, which does
    /// no harm only where the source is then poison too.
    fn can_stand_for(&self, id: TermId, value: Value, planned: &Planned) -> bool {
        let (node, term) = (&self.graph[value.node], &self.binding.case[id]);
        if value.node == self.root || node.op != planned.op || node.ty() != planned.ty || !node.flags.has(planned.flags)
        {
            return false;
        }
        let extra = node.flags.without(planned.flags);
        let is_harmless = term.is_strict && extra & (term.flags | Flags::NSZ | Flags::LOOSE) == Flags::NONE;
        let own = || node.operands.iter().map(|&operand| Made::Old(Bound::of(self.graph, operand)));
        let wanted = || planned.operands.iter().cloned();
        (extra == Flags::NONE || is_harmless) && (own().eq(wanted()) || node.op.commutes() && own().rev().eq(wanted()))
    }

    fn twin(&self, planned: &Planned) -> Option<NodeId> {
        let existing = |made: &Made| match made {
            Made::New(index) => self.nodes[*index].twin.map(NodeId::value),
            Made::Old(Bound::Constant(ty, lanes)) => {
                self.graph.find(&Node::new(Op::Const(lanes.clone()), &[*ty], &[], None)).map(NodeId::value)
            }
            Made::Old(bound) => bound.value(),
        };
        let operands: Values = planned.operands.iter().map(existing).collect::<Option<_>>()?;
        let node = Node::new(planned.op.clone(), &[planned.ty], &operands, self.graph[self.root].block);
        self.graph.find(&Node { flags: planned.flags, ..node })
    }

    fn intrinsic(&self, name: &str, id: TermId) -> Result<Op, Note> {
        let (binding, operands) = (self.binding, &self.binding.case[id].operands);
        let params: Vec<Type> = operands.iter().map(|&operand| binding.ty(operand)).collect();
        let constants: Vec<Option<u128>> = operands.iter().map(|&each| common_bits(&binding.constant(each)?)).collect();
        let last = constants.last().copied().flatten();
        let site = Site {
            results: &[binding.ty(id)],
            params: &params,
            constants: &constants,
            last,
            aligns: [None; 2],
            predicate: None,
        };
        let meaning =
            recognise(name, &site, self.intrinsics).map_err(|needs| note!("@{} takes {}.", name.to_owned(), needs))?;
        let whole = meaning.filter(|meaning| meaning.operands.iter().copied().eq(0..params.len()));
        let op = whole.and_then(|meaning| meaning.op).filter(|op| op.effect() == Effect::None);
        op.ok_or_else(|| note!("@{} is not an intrinsic that a rule can make.", name.to_owned()))
    }
}
