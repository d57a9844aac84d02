//! Dropping the work that goes into lanes that nobody reads.

use crate::analysis::bits;
use crate::analysis::demanded::{self, LaneSet, all, contains};
use crate::analysis::neutral::{self, Side};
use crate::rewrite::{Arg, prelude::*};

pub static RULES: &[Rule] = &[Rule {
    id: "lanes.demanded",
    title: "Drop lanes that nobody reads",
    why: "A lane that no user reads may hold anything, so it can become poison, unless a division needs it. Inserts, \
          operands and whole shuffles that only served such lanes fall away.",
    llvm: "SimplifyDemandedVectorElts",
    phases: Phase::COMBINERS,
    roots: &[
        Opcode::Shuffle,
        Opcode::Insert,
        Opcode::Extract,
        Opcode::Binary,
        Opcode::Select,
        Opcode::Gep,
        Opcode::Simd,
        Opcode::Intrinsic,
        Opcode::Machine,
    ],
    example: "%with = insertelement <4 x i32> %v, i32 %x, i64 3\n%sum = add <4 x i32> %with, %w\n\
              %r = shufflevector <4 x i32> %sum, <4 x i32> poison, <4 x i32> <i32 1, i32 0, i32 1, i32 0>",
    apply: drop_lanes,
    ..Rule::OPTIONAL
}];

/// How many nodes deep one step goes.
const DEPTH: u32 = 6;

fn drop_lanes(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, node) = (cx.graph, &cx.graph[root]);
    if node.types.len() != 1 || !node.operands.iter().any(|&value| graph.ty(value).is_vector()) || !node.ty().is_data()
    {
        return None;
    }
    // A lane-wise operation hands its demand on unchanged, so the walk from the node that narrowed it gets here.
    // Only if several users share it is there something to add.
    if node.op.is_lanewise() && node.op != Op::Select && graph.uses(root).len() < 2 && node.op.opcode() != Opcode::Gep {
        return None;
    }
    let mut walk = Walk { cx, found: None };
    let simpler = walk.simplify(root.value(), demanded::of(graph, root.value()), DEPTH)?;
    let (value, lanes) = walk.found?;
    cx.replace(
        simpler,
        match lanes {
            0 => note!("No lane of {} is read.", value),
            _ => note!("Of {}, only {} can be seen.", value, Arg::lanes(lanes)),
        },
    )
}

fn reads_only_zeros(graph: &Graph, vector: Value, lanes: LaneSet) -> bool {
    lanes != 0 && bits::known_in(graph, vector, lanes).number(graph.ty(vector).bits()) == Some(0)
}

/// An instruction may take its zeros from an insert that is there anyway. The constant below that would cost more, and
/// the shuffle combiner would bring the insert back.
fn has_zeros_at_hand(graph: &Graph, user: &Node, operand: Value, lanes: LaneSet) -> bool {
    user.op.opcode() == Opcode::Machine
        && !graph.one_use(operand)
        && !graph.is_constant(operand)
        && reads_only_zeros(graph, operand, lanes)
}

struct Walk<'a, 'b> {
    cx: &'a mut Cx<'b>,
    /// The first value that was simplified, and its demanded lanes.
    found: Option<(Value, LaneSet)>,
}

impl Walk<'_, '_> {
    /// A simpler value that agrees with `value` in the demanded lanes.
    fn simplify(&mut self, value: Value, demand: LaneSet, depth: u32) -> Option<Value> {
        let graph = self.cx.graph;
        let (node, ty) = (&graph[value.node], graph.ty(value));
        if !ty.is_data() || ty.lanes() > 128 {
            return None;
        }
        if let Some(simpler) = self.without_node(value, demand) {
            self.found.get_or_insert((value, demand));
            let deeper =
                graph.def(simpler).and_then(|_| self.simplify(simpler, demand, depth.min(DEPTH - 1).checked_sub(1)?));
            return deeper.or(Some(simpler));
        }
        let is_root = depth == DEPTH;
        let is_own = graph.one_use(value) && ty.is_vector() && demand != all(ty) && node.block == self.cx.block();
        if !(is_root || is_own) || depth == 0 || node.types.len() != 1 || node.op.is_phi() {
            return None;
        }
        let mut thinned = None;
        if let Op::Shuffle(mask) = &node.op
            && (0..mask.len()).any(|lane| !contains(demand, lane) && mask[lane] != NO_LANE)
        {
            let kept = |lane| if contains(demand, lane) { mask[lane] } else { NO_LANE };
            thinned = Some(Op::Shuffle((0..mask.len()).map(kept).collect()));
            self.found.get_or_insert((value, demand));
        }
        let mut simplified: Option<Values> = None;
        for (index, operand) in node.operands.iter().enumerate() {
            if graph.is_poison(*operand) {
                continue;
            }
            let lanes = demanded::of_operand(graph, value.node, index, demand);
            // An instruction must read some register there, and the other operand's is the cheapest.
            let is_repeated =
                node.op.opcode() == Opcode::Machine && node.operands.iter().filter(|&each| each == operand).count() > 1;
            // A wider view of what is computed anyway is free.
            let is_free =
                node.op == Op::Simd(Simd::View) && graph.ty(*operand).lanes() < ty.lanes() && !graph.one_use(*operand);
            if lanes != all(graph.ty(*operand))
                && !is_repeated
                && !is_free
                && !has_zeros_at_hand(graph, node, *operand, lanes)
                && !self.keeps_constant(node, *operand)
                && let Some(simpler) = self.simplify(*operand, lanes, depth - 1)
            {
                simplified.get_or_insert_with(|| node.operands.clone())[index] = simpler;
            }
        }
        if thinned.is_none() && simplified.is_none() {
            return None;
        }
        let op = thinned.unwrap_or_else(|| node.op.clone());
        Some(self.cx.make_with(op, node.flags, ty, simplified.as_ref().unwrap_or(&node.operands)))
    }

    /// In the DAG, a constant's unread lanes may be what makes it cheap to build, or lets other nodes share it. Only
    /// a constant whose lanes are moved, or say which lanes to move, gains by losing them.
    fn keeps_constant(&self, user: &Node, operand: Value) -> bool {
        let graph = self.cx.graph;
        let moves = matches!(user.op, Op::Shuffle(_) | Op::Insert) || user.op.is_lookup();
        !self.cx.is_ir()
            && graph.is_constant(operand)
            && !(moves && graph.number(operand).is_none() && graph.one_use(operand))
    }

    /// What can stand in for a value without its node, whoever else uses that.
    fn without_node(&mut self, value: Value, demand: LaneSet) -> Option<Value> {
        let graph = self.cx.graph;
        let (node, ty) = (&graph[value.node], graph.ty(value));
        let demanded_lanes = || (0..ty.lanes()).filter(|&lane| contains(demand, lane));
        if let Op::Const(lanes) = &node.op {
            let kept = |lane: usize| if contains(demand, lane) { lanes[lane] } else { Lane::Poison };
            let changes = (0..lanes.len()).any(|lane| kept(lane) != lanes[lane]);
            return changes.then(|| self.cx.constant(ty, (0..lanes.len()).map(kept)));
        }
        match node.op {
            _ if demand == 0 => Some(self.cx.poison(ty)),
            _ if demand == all(ty) => None,
            Op::Insert => {
                graph.insert_of(value).filter(|&(_, _, lane)| !contains(demand, lane)).map(|(vector, ..)| vector)
            }
            Op::Shuffle(ref mask) if graph.ty(node.operands[0]) == ty => {
                let in_place = |side: usize| {
                    demanded_lanes().all(|lane| [NO_LANE, (side * ty.lanes() + lane) as i32].contains(&mask[lane]))
                };
                (0..2).find(|&side| in_place(side)).map(|side| node.operands[side])
            }
            Op::Binary(op) => {
                let lanes = graph.lanes(node.operands[1])?;
                let is_neutral = |bits| neutral::is_neutral(op, node.flags, ty, bits, Side::Right, false);
                demanded_lanes().all(|lane| lanes[lane].bits().is_some_and(is_neutral)).then(|| node.operands[0])
            }
            _ => None,
        }
    }
}
