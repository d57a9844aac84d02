//! Inversions and negations that vanish into the operations before them.

use super::draft::{self, Best};
use crate::analysis::bits::known;
use crate::rewrite::prelude::*;
use Binary::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "flip.invert",
        title: "Push an inversion into its operands",
        why: "Each operation on the way has a counterpart that gives the inverted result. \
              The inversion then meets another, a constant or a comparison, and vanishes.",
        llvm: "InstCombiner::getFreelyInverted",
        roots: &[Opcode::Binary, Opcode::Compare, Opcode::Select, Opcode::Branch],
        example: "%a = icmp slt i32 %x, %y\n%b = icmp eq i32 %z, %w\n%both = and i1 %a, %b\n%r = xor i1 %both, true",
        apply: invert,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "flip.negate",
        title: "Push a negation into its operands",
        why: "Each operation on the way has a counterpart that gives the negated result. \
              The negation then meets another, a constant or a subtraction, and vanishes.",
        llvm: "Negator::Negate, foldFNegIntoConstant",
        roots: &[Opcode::Binary, Opcode::Compare, Opcode::Unary, Opcode::Ternary],
        example: "%gap = sub i32 %x, %y\n%scaled = mul i32 %gap, %z\n%r = sub i32 0, %scaled",
        apply: negate,
        ..Rule::OPTIONAL
    },
];

const DEPTH: u32 = 4;

#[derive(Clone, Copy, PartialEq)]
enum Flip {
    Invert,
    Negate,
}

impl Flip {
    /// The operand of a value that is such a flip.
    fn operand(self, graph: &Graph, value: Value) -> Option<Value> {
        let node = &graph[value.node];
        match (self, &node.op) {
            (Flip::Invert, Op::Binary(Xor)) => graph.not(value),
            (Flip::Negate, Op::Binary(Sub)) if graph.is_number(node.operands[0], 0) => Some(node.operands[1]),
            (Flip::Negate, Op::Binary(FSub)) if node.flags.has(Flags::NSZ) && graph.is_number(node.operands[0], 0) => {
                Some(node.operands[1])
            }
            (Flip::Negate, Op::Unary(Unary::FNeg)) => Some(node.operands[0]),
            _ => None,
        }
    }

    fn plainly(self, cx: &mut Cx, value: Value) -> Value {
        let ty = cx.ty(value);
        if ty.is_float() {
            return draft::build(cx, Op::Unary(Unary::FNeg), ty, &[value]);
        }
        if self == Flip::Invert {
            return draft::binary_with(cx, Xor, value, u128::MAX);
        }
        let zero = cx.int(ty, 0);
        draft::binary(cx, Sub, zero, value)
    }

    /// A flip lies at most so far below the value, and would go with it.
    fn is_near(self, graph: &Graph, value: Value, depth: u32) -> bool {
        let node = &graph[value.node];
        let is_near = |&operand: &Value| graph.one_use(operand) && self.is_near(graph, operand, depth - 1);
        self.operand(graph, value).is_some() || depth > 0 && node.op.is_lanewise() && node.operands.iter().any(is_near)
    }

    /// The flipped value, and about how many instructions that adds.
    fn of(self, cx: &mut Cx, value: Value, depth: u32) -> (Value, i32) {
        let graph = cx.graph;
        if let Some(operand) = self.operand(graph, value) {
            return (operand, -i32::from(graph.one_use(value)));
        }
        let pushed = if depth > 0 && graph.one_use(value) { self.pushed(cx, value, depth - 1) } else { None };
        match pushed {
            Some((new, cost)) if cost <= 0 => (new, cost),
            _ => (self.plainly(cx, value), i32::from(!graph.is_constant(value))),
        }
    }

    /// The counterpart of a value's operation, on flipped operands.
    fn pushed(self, cx: &mut Cx, value: Value, depth: u32) -> Option<(Value, i32)> {
        let graph = cx.graph;
        let node = &graph[value.node];
        if cx.setting.odd_floats && graph.reads_float_mode(value.node) {
            return None;
        }
        if let (Flip::Invert, Some((op, a, b)), Op::Select) = (self, graph.connective(value), &node.op) {
            let [(a, first), (b, second)] = [a, b].map(|operand| self.of(cx, operand, depth));
            return Some((draft::guarded(cx, if op == And { Or } else { And }, a, b), first + second));
        }
        let (op, ways) = if self == Flip::Invert { inversion(graph, node)? } else { negation(cx, node)? };
        let mut best: Option<(Value, i32)> = None;
        for way in ways {
            let (mut operands, mut cost) = (Values::new(), 0);
            for &(place, is_flipped) in *way {
                let operand = node.operands[place];
                let (operand, more) = if is_flipped { self.of(cx, operand, depth) } else { (operand, 0) };
                operands.push(operand);
                cost += more;
            }
            if best.is_none_or(|best| cost < best.1) {
                best = Some((cx.make_with(op.clone(), node.flags & Flags::FAST, node.ty(), &operands), cost));
            }
        }
        best
    }
}

/// The operands of a counterpart: for each, its place among the old ones and whether it is flipped.
type Way = &'static [(usize, bool)];

const ONLY: Way = &[(0, true)];
const FIRST: Way = &[(0, true), (1, false)];
const SECOND: Way = &[(0, false), (1, true)];
const SECOND_FIRST: Way = &[(1, true), (0, false)];
const BOTH: Way = &[(0, true), (1, true)];
const NEITHER: Way = &[(0, false), (1, false)];
const SWAPPED: Way = &[(1, false), (0, false)];
const ARMS: Way = &[(0, false), (1, true), (2, true)];

fn inversion(graph: &Graph, node: &Node) -> Option<(Op, &'static [Way])> {
    let same = node.op.clone();
    let top = || graph.lanes(node.operands[0]).map(|_| known(graph, node.operands[0]));
    Some(match node.op {
        Op::Compare(predicate) => (Op::Compare(predicate.inverse()), &[NEITHER]),
        // ~(a + b) = ~a - b, ~(a - b) = ~a + b
        Op::Binary(Add) => (Op::Binary(Sub), &[FIRST, SECOND_FIRST]),
        Op::Binary(Sub) => (Op::Binary(Add), &[FIRST]),
        Op::Binary(Xor) => (same, &[FIRST, SECOND]),
        // ~(a >> b) = ~a >> b, with the sign
        Op::Binary(AShr) => (same, &[FIRST]),
        Op::Binary(LShr) if top()?.is_non_negative(node.ty().bits()) => (Op::Binary(AShr), &[FIRST]),
        // ~(a & b) = ~a | ~b, ~min(a, b) = max(~a, ~b)
        Op::Binary(And) => (Op::Binary(Or), &[BOTH]),
        Op::Binary(Or) => (Op::Binary(And), &[BOTH]),
        Op::Binary(SMin) => (Op::Binary(SMax), &[BOTH]),
        Op::Binary(SMax) => (Op::Binary(SMin), &[BOTH]),
        Op::Binary(UMin) => (Op::Binary(UMax), &[BOTH]),
        Op::Binary(UMax) => (Op::Binary(UMin), &[BOTH]),
        Op::Cast(Cast::SExt | Cast::Trunc) | Op::Unary(Unary::BSwap | Unary::BitReverse) => (same, &[ONLY]),
        Op::Select => (same, &[ARMS]),
        _ => return None,
    })
}

fn negation(cx: &Cx, node: &Node) -> Option<(Op, &'static [Way])> {
    let graph = cx.graph;
    let same = node.op.clone();
    let width = node.ty().bits();
    let takes_sign = || graph.splat(node.operands[1]) == Some((width - 1).into());
    let extends_flag = || graph.ty(node.operands[0]).bits() == 1;
    let is_safe_divisor = |lane: &Lane| lane.bits().is_some_and(|bits| bits != 1 && bits != sign_bit(width));
    let ignores_zero_sign = node.flags.has(Flags::NSZ);
    Some(match node.op {
        // -(a - b) = b - a, -(a + b) = -a - b
        Op::Binary(Sub) => (same, &[SWAPPED]),
        Op::Binary(FSub) if ignores_zero_sign => (same, &[SWAPPED]),
        Op::Binary(Add) => (Op::Binary(Sub), &[FIRST, SECOND_FIRST]),
        Op::Binary(FAdd) if ignores_zero_sign => (Op::Binary(FSub), &[FIRST, SECOND_FIRST]),
        // -(a * b) = -a * b = a * -b
        Op::Binary(Mul | FMul | FDiv) => (same, &[SECOND, FIRST]),
        Op::Binary(Shl) => (same, &[FIRST]),
        Op::Binary(CopySign) => (same, &[SECOND]),
        Op::Binary(SDiv) if graph.lanes(node.operands[1])?.iter().all(is_safe_divisor) => (same, &[SECOND]),
        // 0 or 1 becomes 0 or -1, and the other way round.
        Op::Binary(LShr) if takes_sign() => (Op::Binary(AShr), &[NEITHER]),
        Op::Binary(AShr) if takes_sign() => (Op::Binary(LShr), &[NEITHER]),
        Op::Cast(Cast::ZExt) if extends_flag() => (Op::Cast(Cast::SExt), &[&[(0, false)]]),
        Op::Cast(Cast::SExt) if extends_flag() => (Op::Cast(Cast::ZExt), &[&[(0, false)]]),
        // -min(a, b) = max(-a, -b)
        Op::Binary(MinNum) => (Op::Binary(MaxNum), &[BOTH]),
        Op::Binary(MaxNum) => (Op::Binary(MinNum), &[BOTH]),
        Op::Binary(Minimum) => (Op::Binary(Maximum), &[BOTH]),
        Op::Binary(Maximum) => (Op::Binary(Minimum), &[BOTH]),
        Op::Cast(Cast::Trunc | Cast::FpExt | Cast::FpTrunc) => (same, &[ONLY]),
        Op::Math(Math::Sin | Math::Tan | Math::Sinh | Math::Tanh | Math::Asin | Math::Atan) => (same, &[ONLY]),
        Op::Composite(ref composite) if composite.three_way().is_some() => (same, &[SWAPPED]),
        Op::Select => (same, &[ARMS]),
        Op::Insert => (same, &[&[(0, true), (1, true), (2, false)]]),
        Op::Shuffle(_) => (same, &[BOTH]),
        _ => return None,
    })
}

/// Offers the root with its own flip pushed down, or with one put on top and another pushed down.
fn offer_whole(cx: &mut Cx, flip: Flip, root: NodeId, best: &mut Best) {
    let new = match flip.operand(cx.graph, root.value()) {
        Some(operand) => flip.operand(cx.graph, operand).or_else(|| Some(flip.pushed(cx, operand, DEPTH)?.0)),
        None => flip.pushed(cx, root.value(), DEPTH).map(|(flipped, _)| flip.plainly(cx, flipped)),
    };
    if let Some(new) = new {
        best.offer(cx, new);
    }
}

/// Offers another operation in place of the root, with some operands flipped.
fn offer_with(cx: &mut Cx, flip: Flip, root: NodeId, op: Op, way: Way, best: &mut Best) {
    let node = &cx.graph[root];
    let mut operands = Values::new();
    for &(place, is_flipped) in way {
        operands.push(if is_flipped { flip.of(cx, node.operands[place], DEPTH).0 } else { node.operands[place] });
    }
    let new = cx.make_with(op, node.flags & Flags::FAST, node.ty(), &operands);
    best.offer(cx, new);
}

fn invert(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let node = &graph[root];
    let flip = Flip::Invert;
    if let Op::Branch([yes, no]) = node.op {
        let condition = Some(node.operands[1]).filter(|&condition| flip.is_near(graph, condition, 2))?;
        let (opposite, cost) = flip.of(cx, condition, DEPTH);
        if cost >= 0 {
            return None;
        }
        let branch = cx.draft(Op::Branch([no, yes]), Flags::NONE, &node.types, &[node.operands[0], opposite]);
        return cx
            .replace_node(branch, note!("The branch on {} swaps its targets, and tests {}.", condition, opposite));
    }
    if !flip.is_near(graph, root.value(), 2) {
        return None;
    }
    let mut best = Best::shorter(root);
    match node.op {
        // a < b = ~a > ~b
        Op::Compare(predicate) if graph.ty(node.operands[0]).is_int() => {
            offer_with(cx, flip, root, Op::Compare(predicate.swapped()), BOTH, &mut best);
        }
        // a - b = ~b - ~a
        Op::Binary(Sub) => offer_with(cx, flip, root, Op::Binary(Sub), &[(1, true), (0, true)], &mut best),
        Op::Binary(Xor) => offer_with(cx, flip, root, Op::Binary(Xor), BOTH, &mut best),
        Op::Select => offer_with(cx, flip, root, Op::Select, &[(0, true), (2, false), (1, false)], &mut best),
        _ => {}
    }
    if node.ty().is_int() {
        offer_whole(cx, flip, root, &mut best);
    }
    let new = best.value?;
    cx.replace(new, note!("{} needs fewer inversions as {}.", root, new))
}

fn negate(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let node = &graph[root];
    let flip = Flip::Negate;
    if !flip.is_near(graph, root.value(), 3) {
        return None;
    }
    let mut best = Best::shorter(root);
    let same = node.op.clone();
    let (op, ways): (Op, &[Way]) = match node.op {
        // a - b = a + -b, a + b = a - -b
        Op::Binary(Sub) => (Op::Binary(Add), &[SECOND]),
        Op::Binary(FSub) => (Op::Binary(FAdd), &[SECOND]),
        Op::Binary(Add) => (Op::Binary(Sub), &[SECOND, &[(1, false), (0, true)]]),
        Op::Binary(FAdd) => (Op::Binary(FSub), &[SECOND, &[(1, false), (0, true)]]),
        // a * b = -a * -b
        Op::Binary(Mul | FMul | FDiv) => (same, &[BOTH]),
        Op::Ternary(Ternary::Fma | Ternary::FMulAdd) => (same, &[&[(0, true), (1, true), (2, false)]]),
        // a < b = -a > -b
        Op::Compare(predicate)
            if predicate.is_float() || predicate.is_equality() && !graph.ty(node.operands[0]).is_ptr() =>
        {
            (Op::Compare(predicate.swapped()), &[BOTH])
        }
        Op::Unary(Unary::Abs | Unary::FAbs) => (same, &[ONLY]),
        _ => (same, &[]),
    };
    for way in ways {
        offer_with(cx, flip, root, op.clone(), way, &mut best);
    }
    if !node.ty().is_ptr() {
        offer_whole(cx, flip, root, &mut best);
    }
    let new = best.value?;
    cx.replace(new, note!("{} needs fewer negations as {}.", root, new))
}
