//! Drafting that folds as it goes, and counting what a draft would save.

use crate::analysis::neutral::{Side, is_neutral};
use crate::eval::fold_lanes;
use crate::rewrite::prelude::*;
use Binary::*;
use smallvec::SmallVec;
use std::cmp::Ordering;

/// No more nodes than this are counted as saved.
const MOST_SAVED: usize = 24;

/// The lanes of a constant, which may be a draft.
pub fn lanes<'a>(cx: &'a Cx, value: Value) -> Option<&'a [Lane]> {
    if let Op::Const(lanes) = &cx.node(value.node).op { Some(lanes) } else { None }
}

/// As [`Graph::splat`], of what may be a draft.
pub fn splat(cx: &Cx, value: Value) -> Option<u128> {
    lanes(cx, value).filter(|lanes| !lanes.contains(&Lane::Undef)).and_then(common_bits)
}

/// What an operation comes to, if that is a constant or one of its operands.
pub fn simplified(cx: &mut Cx, op: &Op, ty: Type, operands: &[Value]) -> Option<Value> {
    if operands.iter().all(|&operand| lanes(cx, operand).is_some()) {
        let constants: Vec<_> = operands.iter().filter_map(|&each| Some((cx.ty(each), lanes(cx, each)?))).collect();
        let folded = fold_lanes(&Node::new(op.clone(), &[ty], &[], None), &constants, true).filter(|_| !ty.is_ptr())?;
        return Some(cx.constant(ty, folded));
    }
    match (op, operands) {
        (&Op::Binary(op), &[a, b]) => simplified_binary(cx, op, a, b),
        (&Op::Compare(predicate), &[a, b]) if a == b && !predicate.is_float() => {
            Some(cx.bits(ty, predicate.accepts(Some(Ordering::Equal)).into()))
        }
        (Op::Select, &[_, yes, no]) if yes == no => Some(yes),
        (Op::Select, &[condition, yes, no]) => Some(if splat(cx, condition)? == 0 { no } else { yes }),
        _ => None,
    }
}

fn simplified_binary(cx: &mut Cx, op: Binary, a: Value, b: Value) -> Option<Value> {
    let ty = cx.ty(a);
    match op {
        And | Or | SMin | SMax | UMin | UMax if a == b => return Some(a),
        Xor | Sub | USubSat | SSubSat | URem | SRem if a == b => return Some(cx.int(ty, 0)),
        _ => {}
    }
    for (constant, side, other) in [(b, Side::Right, a), (a, Side::Left, b)] {
        let Some(bits) = splat(cx, constant) else { continue };
        if is_neutral(op, Flags::NONE, ty, bits, side, false) {
            return Some(other);
        }
        let absorbs = match op {
            And | Mul | UMin => bits == 0,
            Or | UMax | UAddSat => bits == ones(ty.bits()),
            Shl | LShr | AShr | UDiv | SDiv | URem | SRem | USubSat => bits == 0 && side == Side::Left,
            _ => false,
        };
        if absorbs {
            return Some(cx.bits(ty, bits));
        }
    }
    None
}

/// An operation without flags, unless it can be folded.
pub fn build(cx: &mut Cx, op: Op, ty: Type, operands: &[Value]) -> Value {
    if let Some(simple) = simplified(cx, &op, ty, operands) {
        return simple;
    }
    match *operands {
        [a, b] if op.commutes() && lanes(cx, a).is_some() => cx.make(op, ty, &[b, a]),
        _ => cx.make(op, ty, operands),
    }
}

pub fn binary(cx: &mut Cx, op: Binary, a: Value, b: Value) -> Value {
    build(cx, Op::Binary(op), cx.ty(a), &[a, b])
}

/// `a op bits`.
pub fn binary_with(cx: &mut Cx, op: Binary, a: Value, bits: u128) -> Value {
    let b = cx.bits(cx.ty(a), bits);
    binary(cx, op, a, b)
}

/// `a predicate bits`.
pub fn test(cx: &mut Cx, predicate: Predicate, a: Value, bits: u128) -> Value {
    let b = cx.bits(cx.ty(a), bits);
    cx.compare(predicate, a, b)
}

/// `a and b` or `a or b` as a select, which hides the poison of `b` where `a` decides.
pub fn guarded(cx: &mut Cx, op: Binary, a: Value, b: Value) -> Value {
    let decided = cx.bits(cx.ty(a), (op == Or).into());
    match splat(cx, b) {
        Some(bit) if bit == u128::from(op == Or) => decided,
        Some(_) => a,
        None if op == Or => cx.select(a, decided, b),
        None => cx.select(a, b, decided),
    }
}

/// What a replacement is made of.
#[derive(Default)]
struct Needs {
    /// Each draft, with the node that does the same already.
    drafts: SmallVec<[(NodeId, Option<NodeId>); 8]>,
    kept: SmallVec<[NodeId; 8]>,
    added: i32,
}

impl Needs {
    /// The node of the graph that this one is, or will turn out to be.
    fn visit(&mut self, cx: &Cx, id: NodeId) -> Option<NodeId> {
        if id.index() < cx.graph.len() {
            self.kept.push(id);
            return Some(id);
        }
        if let Some(seen) = self.drafts.iter().find(|seen| seen.0 == id) {
            return seen.1;
        }
        let mut node = cx.node(id).clone();
        let mut may_exist = true;
        for operand in &mut node.operands {
            match self.visit(cx, operand.node) {
                Some(found) => operand.node = found,
                None => may_exist = false,
            }
        }
        let found = if may_exist { cx.graph.find(&node) } else { None };
        self.added += i32::from(found.is_none() && node.block.is_some());
        self.kept.extend(found);
        self.drafts.push((id, found));
        found
    }
}

/// How many instructions fewer there are once `new` has replaced the root.
pub fn saving(cx: &Cx, root: NodeId, new: Value) -> i32 {
    let mut needs = Needs::default();
    needs.visit(cx, new.node);
    if needs.kept.contains(&root) {
        return -1;
    }
    dying(cx, root, &needs.kept).len() as i32 - needs.added
}

/// The root, and the instructions that go with it unless they are `kept`.
pub fn dying(cx: &Cx, root: NodeId, kept: &[NodeId]) -> SmallVec<[NodeId; 8]> {
    let graph = cx.graph;
    let block = graph[root].block;
    // Work that was done outside a loop is not worth an instruction inside it.
    let in_loop = block.is_some_and(|block| cx.setting.cfg.in_loop[block.index()]);
    let mut dead: SmallVec<[NodeId; 8]> = smallvec::smallvec![root];
    for next in 0..MOST_SAVED {
        let Some(&user) = dead.get(next) else { break };
        for &Value { node: id, .. } in graph[user].operands.iter().take(8) {
            let node = &graph[id];
            let is_instruction = !node.operands.is_empty() && node.block.is_some() && node.chain_result().is_none();
            let counts = is_instruction && (!in_loop || node.block == block);
            let is_unused = || graph.uses(id).iter().all(|each| dead.contains(&each.user));
            if counts && !kept.contains(&id) && !dead.contains(&id) && is_unused() {
                dead.push(id);
            }
        }
    }
    dead
}

/// The best of several replacements for a node.
pub struct Best {
    root: NodeId,
    /// What the next must save, to be taken.
    least: i32,
    pub value: Option<Value>,
}

impl Best {
    /// It takes only a replacement that leaves fewer instructions.
    pub fn shorter(root: NodeId) -> Self {
        Self { root, least: 1, value: None }
    }

    /// Unless it has one already, it takes this replacement even if that leaves as many.
    pub fn offer_as_long(&mut self, cx: &Cx, new: Value) {
        if self.value.is_none() && saving(cx, self.root, new) >= 0 {
            self.value = Some(new);
        }
    }

    pub fn offer(&mut self, cx: &Cx, new: Value) {
        let saved = saving(cx, self.root, new);
        if saved >= self.least {
            (self.least, self.value) = (saved + 1, Some(new));
        }
    }
}

/// `new`, if it leaves fewer instructions than the root does.
pub fn if_shorter(cx: &Cx, root: NodeId, new: Value) -> Option<Value> {
    (saving(cx, root, new) > 0).then_some(new)
}
