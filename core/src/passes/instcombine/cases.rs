//! Values that depend only on two flags, or on how two values compare. Each case is worked out.

use super::draft::{self, Best};
use super::has_holes;
use crate::eval::fold_lane;
use crate::rewrite::prelude::*;
use smallvec::SmallVec;

pub static RULES: &[Rule] = &[Rule {
    id: "cases.table",
    title: "Work out every case",
    why: "The value depends only on a few conditions, so its result in each case is a constant. \
          That table has a shorter form.",
    llvm: "foldICmpAddOpConst, foldAndOrOfICmps, foldSelectToCmp",
    roots: &[Opcode::Binary, Opcode::Compare, Opcode::Select, Opcode::Cast, Opcode::Unary, Opcode::Ternary],
    example: "%less = icmp slt i32 %x, %y\n%same = icmp eq i32 %x, %y\n%r = or i1 %less, %same",
    apply: table,
    ..Rule::OPTIONAL
}];

const DEPTH: u32 = 4;

/// The flags and the three-way comparisons that a value is made of, besides constants.
type Leaves = SmallVec<[Value; 4]>;

/// Collects the leaves, unless the value depends on something else.
fn collect(cx: &Cx, value: Value, depth: u32, leaves: &mut Leaves) -> bool {
    let graph = cx.graph;
    let node = &graph[value.node];
    let before = leaves.len();
    match &node.op {
        Op::Const(_) => return graph.splat(value).is_some() && !node.ty().is_ptr(),
        Op::Cast(Cast::IntToPtr | Cast::PtrToInt) => {}
        _ if depth == 0 || cx.setting.odd_floats && graph.reads_float_mode(value.node) => {}
        Op::Binary(_) | Op::Compare(_) | Op::Select | Op::Cast(_) | Op::Unary(_) | Op::Ternary(_) => {
            if node.operands.iter().rev().all(|&operand| collect(cx, operand, depth - 1, leaves)) {
                return true;
            }
            leaves.truncate(before);
        }
        _ => {}
    }
    let is_leaf = graph.ty(value).bits() == 1 || matches!(&node.op, Op::Composite(it) if it.three_way().is_some());
    if is_leaf && !leaves.contains(&value) {
        leaves.push(value);
    }
    is_leaf
}

fn evaluate(graph: &Graph, value: Value, leaves: &[Value], given: &[Lane]) -> Option<Lane> {
    if let Some(place) = leaves.iter().position(|&leaf| leaf == value) {
        return Some(given[place]);
    }
    if let Some(bits) = graph.splat(value) {
        return Some(Lane::Bits(bits));
    }
    let node = &graph[value.node];
    let mut operands = [(Type::I1, Lane::Poison); 3];
    for (slot, &operand) in operands.iter_mut().zip(&node.operands) {
        *slot = (graph.ty(operand), evaluate(graph, operand, leaves, given)?);
    }
    fold_lane(&node.op, node.flags, node.ty(), operands.get(..node.operands.len())?)
}

/// What the cases are.
enum Cases {
    /// The ways in which two values can be ordered, as in [`Predicate::outcomes`].
    Orders(Value, Value),
    /// Bit 0 of a case is the first flag, and bit 1 the second.
    Flags(Value, Value),
}

/// A leaf's value in one order of `a` and `b`, if those are what it compares.
fn in_order(graph: &Graph, leaf: Value, a: Value, b: Value, case: usize) -> Option<Lane> {
    let node = &graph[leaf.node];
    let is_swapped = node.operands[..] == [b, a];
    if !is_swapped && node.operands[..] != [a, b] {
        return None;
    }
    let holds = |predicate: Predicate| {
        u128::from(if is_swapped { predicate.swapped() } else { predicate }.outcomes() >> case & 1)
    };
    match &node.op {
        Op::Compare(_) if node.flags.has(Flags::NNAN) && case == 3 => Some(Lane::Poison),
        &Op::Compare(predicate) => Some(Lane::Bits(holds(predicate))),
        Op::Composite(composite) => {
            let greater = Predicate::UGT.with_sign(composite.three_way()?);
            Some(Lane::Bits(holds(greater).wrapping_sub(holds(greater.swapped())) & ones(node.ty().bits())))
        }
        _ => None,
    }
}

/// The root's value in each order of the two values that all leaves compare.
fn by_orders(cx: &Cx, root: Value, leaves: &[Value]) -> Option<(Cases, Vec<Lane>)> {
    let graph = cx.graph;
    let [a, b] = graph[leaves[0].node].operands[..] else { return None };
    let is_float = graph.ty(a).is_float();
    if has_holes(graph, b) || is_float && cx.setting.odd_floats {
        return None;
    }
    let case = |case: usize| {
        let given: Vec<Lane> = leaves.iter().map(|&leaf| in_order(graph, leaf, a, b, case)).collect::<Option<_>>()?;
        evaluate(graph, root, leaves, &given)
    };
    let results = (0..if is_float { 4 } else { 5 }).map(case).collect::<Option<_>>()?;
    let passes_poison = evaluate(graph, root, leaves, &vec![Lane::Poison; leaves.len()])? == Lane::Poison;
    passes_poison.then_some((Cases::Orders(a, b), results))
}

fn by_flags(graph: &Graph, root: Value, leaves: &[Value]) -> Option<(Cases, Vec<Lane>)> {
    let (&a, &b) = (leaves.first()?, leaves.last()?);
    if leaves.len() > 2 || graph.ty(a).bits() != 1 || graph.ty(b) != graph.ty(a) {
        return None;
    }
    let case = |first: Lane, second: Lane| evaluate(graph, root, leaves, &[first, second]);
    for other in [Lane::Bits(0), Lane::Bits(1)] {
        if case(Lane::Poison, other)? != Lane::Poison || a != b && case(other, Lane::Poison)? != Lane::Poison {
            return None;
        }
    }
    let results = (0..4).map(|bits| case(Lane::Bits(bits & 1), Lane::Bits(bits >> 1))).collect::<Option<_>>()?;
    Some((Cases::Flags(a, b), results))
}

/// A flag that is true in the cases of `yes`, and false in those of `no`.
fn condition(cx: &mut Cx, cases: &Cases, yes: u8, no: u8) -> Option<Value> {
    let suits = |set: u8| set & yes == yes && set & no == 0;
    match *cases {
        Cases::Orders(a, b) => {
            let predicate = match cx.ty(a).is_float() {
                true => Predicate::floats().find(|predicate| suits(predicate.outcomes())),
                false => Predicate::INTEGER.into_iter().find(|predicate| suits(predicate.outcomes())),
            };
            Some(cx.compare(predicate?, a, b))
        }
        Cases::Flags(a, b) => {
            let (not_a, not_b) = (cx.not(a), cx.not(b));
            let plain = [(0b1010, a), (0b1100, b), (0b0101, not_a), (0b0011, not_b)];
            if let Some(&(_, flag)) = plain.iter().find(|each| suits(each.0)) {
                return Some(flag);
            }
            for (inverts, first, second) in [(0, 0, 1), (0, 2, 1), (0, 0, 3), (15, 0, 1)] {
                let ((p, x), (q, y)) = (plain[first], plain[second]);
                let ops = [(p & q, Binary::And), (p | q, Binary::Or), (p ^ q, Binary::Xor)];
                if let Some(&(_, op)) = ops.iter().find(|each| suits(each.0 ^ inverts)) {
                    let joined = cx.binary(op, x, y);
                    return Some(if inverts == 0 { joined } else { cx.not(joined) });
                }
            }
            None
        }
    }
}

/// `flag ? yes : no`
fn choice(cx: &mut Cx, flag: Value, ty: Type, yes: u128, no: u128) -> Value {
    let is_extension = ty.is_int() && no == 0 && cx.ty(flag) == ty.with_bits(1);
    match yes {
        1 if is_extension => cx.resize(Cast::ZExt, flag, ty.bits()),
        _ if is_extension && yes == ones(ty.bits()) => cx.resize(Cast::SExt, flag, ty.bits()),
        _ => {
            let (yes, no) = (cx.bits(ty, yes), cx.bits(ty, no));
            cx.select(flag, yes, no)
        }
    }
}

fn table(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let ty = graph[root].ty();
    let mut leaves = Leaves::new();
    if !collect(cx, root.value(), DEPTH, &mut leaves) || leaves.is_empty() || leaves[0] == root.value() {
        return None;
    }
    let (cases, results) = by_orders(cx, root.value(), &leaves).or_else(|| by_flags(graph, root.value(), &leaves))?;
    let giving = |bits: u128| results.iter().rfold(0, |set, &lane| set << 1 | u8::from(lane == Lane::Bits(bits)));
    let mut values: Vec<u128> = Vec::new();
    for bits in results.iter().filter_map(|lane| lane.bits()) {
        if !values.contains(&bits) {
            values.push(bits);
        }
    }
    let mut best = Best::shorter(root);
    match (&values[..], &cases) {
        (&[only], _) => best.value = Some(cx.bits(ty, only)),
        (&[p, q], _) => {
            for (yes, no) in [(p, q), (q, p)] {
                // The other way round it is an extension, which other rules look for.
                if ty.is_int() && yes == 0 && (no == 1 || no == ones(ty.bits())) {
                    continue;
                }
                let Some(flag) = condition(cx, &cases, giving(yes), giving(no)) else { continue };
                let new = choice(cx, flag, ty, yes, no);
                best.offer(cx, new);
            }
        }
        (&[0, _, _], &Cases::Orders(a, b))
            if ty.is_int() && graph.ty(a).is_int() && graph.ty(a).of(ty.lane()) == ty =>
        {
            let signs = [giving(1), giving(ones(ty.bits()))];
            let orders = [Predicate::UGT, Predicate::ULT, Predicate::SGT, Predicate::SLT];
            let order = orders.into_iter().find(|order| signs == [order.outcomes(), order.swapped().outcomes()])?;
            let operands = if order.with_sign(false) == Predicate::UGT { [a, b] } else { [b, a] };
            let new = cx.make(Composite::three_way_comparison(order.is_signed(), graph.ty(a), ty), ty, &operands);
            best.offer(cx, new);
        }
        _ => {}
    }
    let new = best.value?;
    let why = if draft::lanes(cx, new).is_some() { "{} is {} in every case." } else { "Case by case, {} is {}." };
    cx.replace(new, note!(why, root, new))
}
