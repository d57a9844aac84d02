//! Selects that are another operation in disguise.

use super::has_holes;
use crate::rewrite::prelude::*;
use std::cmp::Ordering;

pub static RULES: &[Rule] = &[
    Rule {
        id: "select.min-max",
        title: "Recognise a minimum or a maximum",
        why: "The select picks between the two integers that were compared. \
              As one operation it needs no mask, and often one instruction.",
        llvm: "matchSelectPattern",
        roots: &[Opcode::Select],
        example: "%less = icmp slt <4 x i32> %x, %y\n%min = select <4 x i1> %less, <4 x i32> %x, <4 x i32> %y",
        apply: min_max,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "select.abs",
        title: "Recognise an absolute value",
        why: "The select negates the value exactly when it is negative. As one operation it needs no comparison.",
        llvm: "matchSelectPattern",
        roots: &[Opcode::Select],
        example: "%minus = sub i32 0, %x\n%negative = icmp slt i32 %x, 0\n%size = select i1 %negative, i32 %minus, i32 %x",
        apply: abs,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "select.saturate",
        title: "Recognise saturating arithmetic",
        why: "The select replaces the result by the nearest limit exactly when it would wrap around. \
              Vector units do that in one instruction.",
        llvm: "canonicalizeSaturatedSubtract",
        roots: &[Opcode::Select],
        example: "%more = icmp ugt <8 x i16> %x, %y\n%rest = sub <8 x i16> %x, %y\n\
                  %out = select <8 x i1> %more, <8 x i16> %rest, <8 x i16> zeroinitializer",
        apply: saturate,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "select.extend",
        title: "Extend the condition",
        why: "A choice between zero and one, or zero and all ones, is the condition itself, extended. \
              No constant has to be made.",
        llvm: "InstCombinerImpl::visitSelectInst",
        roots: &[Opcode::Select],
        example: "%mask = select <4 x i1> %c, <4 x i32> splat (i32 -1), <4 x i32> zeroinitializer",
        apply: extend,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "select.condition",
        title: "Use what the condition says",
        why: "Inside each arm of a select, the condition's value is known. \
              An inversion of it, or a second test of it, is not needed.",
        llvm: "InstCombinerImpl::visitSelectInst",
        roots: &[Opcode::Select],
        example: "%inner = select i1 %c, i32 %x, i32 %y\n%outer = select i1 %c, i32 %inner, i32 %z",
        apply: condition,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "select.to-shuffle",
        title: "Turn a constant select into a shuffle",
        why: "With a constant condition, each lane always comes from the same side. \
              As a shuffle it can merge with other shuffles.",
        llvm: "canonicalizeSelectToShuffle",
        roots: &[Opcode::Select],
        example: "%mix = select <2 x i1> <i1 true, i1 false>, <2 x i64> %x, <2 x i64> %y",
        apply: to_shuffle,
        ..Rule::OPTIONAL
    },
];

/// `select (a predicate b), yes, no` on integers.
#[derive(Clone, Copy)]
struct Choice {
    predicate: Predicate,
    a: Value,
    b: Value,
    yes: Value,
    no: Value,
}

/// The four ways to write the same select, with the comparison turned round or inverted.
fn choices(graph: &Graph, root: NodeId) -> impl Iterator<Item = Choice> {
    let choice = graph.select(root.value()).and_then(|[condition, yes, no]| {
        let (predicate, a, b) =
            graph.comparison(condition).filter(|found| graph.ty(found.1) == graph.ty(yes) && graph.ty(yes).is_int())?;
        Some(Choice { predicate, a, b, yes, no })
    });
    let inverted = |it: Choice| [it, Choice { predicate: it.predicate.inverse(), yes: it.no, no: it.yes, ..it }];
    let swapped = |it: Choice| [it, Choice { predicate: it.predicate.swapped(), a: it.b, b: it.a, ..it }];
    choice.into_iter().flat_map(inverted).flat_map(swapped)
}

/// The number in every lane, all of them defined.
fn exact_number(graph: &Graph, value: Value) -> Option<u128> {
    graph
        .number(value)
        .filter(|_| graph.lanes(value).is_some_and(|lanes| lanes.iter().all(|lane| lane.bits().is_some())))
}

fn min_max(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let picks_limit = |it: &Choice| (it.b == it.no && !has_holes(graph, it.b)) || picks_neighbour(graph, it);
    let Choice { predicate, a, no, .. } =
        choices(graph, root).find(|it| !it.predicate.is_equality() && it.yes == it.a && picks_limit(it))?;
    let op = match (predicate.is_signed(), predicate.accepts(Some(Ordering::Less))) {
        (true, true) => Binary::SMin,
        (true, false) => Binary::SMax,
        (false, true) => Binary::UMin,
        (false, false) => Binary::UMax,
    };
    let new = cx.binary(op, a, no);
    cx.replace(new, note!("{} is the {} of {} and {}.", root, op, a, no))
}

/// `x < 10 ? x : 9` is a minimum too: at the one value in between, both arms agree.
fn picks_neighbour(graph: &Graph, &Choice { predicate, b, no, .. }: &Choice) -> bool {
    let Some(bound) = exact_number(graph, b) else { return false };
    let Some(limit) = exact_number(graph, no) else { return false };
    // With the sign bit flipped, signed numbers are in unsigned order: in 8 bits, -128 is 0 and 127 is 255.
    let flip = if predicate.is_signed() { sign_bit(graph.ty(b).bits()) } else { 0 };
    let (bound, limit) = (bound ^ flip, limit ^ flip);
    let changes_below = predicate.accepts(Some(Ordering::Less)) != predicate.accepts(Some(Ordering::Equal));
    let neighbour = if changes_below { bound.checked_sub(1) } else { bound.checked_add(1) };
    neighbour == Some(limit)
}

fn abs(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let is_abs = |&Choice { predicate, a, b, yes, no }: &Choice| {
        let bound = exact_number(graph, b).map(|bits| signed(bits, graph.ty(b).bits()));
        let if_negative = matches!((predicate, bound), (Predicate::SLT, Some(0 | 1)) | (Predicate::SLE, Some(-1 | 0)));
        if_negative
            && no == a
            && graph.binary(yes, Binary::Sub).is_some_and(|(zero, x)| x == a && graph.is_number(zero, 0))
    };
    let x = choices(graph, root).find(is_abs)?.a;
    let new = cx.unary(Unary::Abs, x);
    cx.replace(new, note!("{} is the absolute value of {}.", root, x))
}

fn saturate(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let (op, x, y) = choices(graph, root).find_map(|Choice { predicate, a, b, yes, no }| match predicate {
        _ if graph.is_constant(a) || graph.is_constant(b) => None,
        // a > b ? a - b : 0 → usub.sat(a, b)
        Predicate::UGT | Predicate::UGE if graph.is_number(no, 0) && graph.binary(yes, Binary::Sub) == Some((a, b)) => {
            Some((Binary::USubSat, a, b))
        }
        // x + y ≥ x ? x + y : -1 → uadd.sat(x, y)
        Predicate::UGE if graph.is_number(no, -1) && yes == a => {
            graph.binary(a, Binary::Add).filter(|&(x, y)| b == x || b == y).map(|(x, y)| (Binary::UAddSat, x, y))
        }
        _ => None,
    })?;
    let new = cx.binary(op, x, y);
    cx.replace(new, note!("{} is {} of {} and {}.", root, op, x, y))
}

fn extend(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let ty = graph[root].ty();
    let [condition, yes, no] = graph.select(root.value())?;
    if !ty.is_int() || graph.ty(condition) != ty.with_bits(1) {
        return None;
    }
    let (inverted, set) = match (graph.number(yes)?, graph.number(no)?) {
        (set, 0) => (false, set),
        // The inversion must be able to vanish into a comparison.
        (0, set) if ty.bits() == 1 || graph.one_use(condition) && graph.comparison(condition).is_some() => (true, set),
        _ => return None,
    };
    let cast = match set {
        // c ? 1 : 0 → zext c
        1 => Cast::ZExt,
        // c ? -1 : 0 → sext c
        _ if set == ones(ty.bits()) => Cast::SExt,
        _ => return None,
    };
    let flag = if inverted { cx.not(condition) } else { condition };
    let new = cx.resize(cast, flag, ty.bits());
    cx.replace(new, note!("Choosing between {} and {} only extends {}.", yes, no, flag))
}

fn condition(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let [condition, yes, no] = graph.select(root.value())?;
    let arm = |value: Value, side: usize| {
        graph.select(value).filter(|inner| inner[0] == condition).map_or(value, |inner| inner[side])
    };
    let same_when_equal =
        |it: &Choice| it.predicate == Predicate::EQ && it.yes == it.b && it.no == it.a && !graph.is_constant(it.a);
    let new = if let Some(plain) = graph.not(condition) {
        cx.rebuild(root, &[plain, no, yes]).value()
    } else if (arm(yes, 1), arm(no, 2)) != (yes, no) {
        cx.rebuild(root, &[condition, arm(yes, 1), arm(no, 2)]).value()
    } else {
        choices(graph, root).find(same_when_equal)?.a
    };
    cx.replace(new, note!("Given what {} says in each arm, {} is {}.", condition, root, new))
}

fn to_shuffle(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let [condition, yes, no] = graph.select(root.value())?;
    let lanes = graph.lanes(condition).filter(|_| graph.ty(condition).is_vector())?;
    let pick = |(index, lane): (i32, &Lane)| match lane {
        Lane::Poison => NO_LANE,
        Lane::Bits(0) => index + lanes.len() as i32,
        _ => index,
    };
    let mask: Vec<i32> = (0..).zip(lanes).map(pick).collect();
    let new = cx.shuffle(yes, no, mask.iter().copied());
    cx.replace(new, note!("The condition {} is the mask {}.", condition, &mask[..]))
}
