//! Tests of one value against constants, solved as sets of its bit patterns.

use super::draft::{self, Best};
use super::preimage::{Reading, readings, source, sources};
use crate::analysis::range::Range;
use crate::analysis::set::Set;
use crate::rewrite::prelude::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "compare.preimage",
        title: "Test the operand in place of the result",
        why: "The operands for which the result passes the test form a set that one comparison can tell. \
              The operations in between are not needed.",
        llvm: "InstCombinerImpl::foldICmpBinOpWithConstant",
        roots: &[Opcode::Compare, Opcode::Composite],
        example: "%tenth = udiv i32 %x, 10\n%small = icmp ult i32 %tenth, 5",
        apply: preimage,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "compare.merge-ranges",
        title: "Merge two tests of one value",
        why: "Each test passes a set of values, and together they pass another. One test of that set is shorter.",
        llvm: "InstCombinerImpl::foldAndOrOfICmpsUsingRanges",
        roots: &[Opcode::Binary, Opcode::Select],
        example: "%low = icmp sgt i32 %x, 47\n%high = icmp slt i32 %x, 58\n%digit = and i1 %low, %high",
        apply: merge,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "compare.merge-nans",
        title: "Test two floats for NaN at once",
        why: "A comparison is unordered when either operand is a NaN. So one does for two values.",
        llvm: "InstCombinerImpl::foldLogicOfFCmps",
        roots: &[Opcode::Binary],
        example: "%a = fcmp uno float %x, 0.0\n%b = fcmp uno float %y, 0.0\n%r = or i1 %a, %b",
        apply: merge_nans,
        ..Rule::OPTIONAL
    },
];

fn preimage(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let node = &graph[root];
    let flag = root.result(node.types.len() - 1);
    let is_check = flag.result == 1;
    if graph.ty(flag).bits() != 1 || is_check && graph.uses_of(root.value()).next().is_some() {
        return None;
    }
    let tested = source(graph, flag)?;
    let is_integer_comparison = matches!(node.op, Op::Compare(predicate) if !predicate.is_float());
    if is_integer_comparison && source(graph, tested).is_none() {
        return None;
    }
    // An operation that only comparisons use goes when the last of them does.
    let users = graph.uses(tested.node);
    let is_test =
        |each: &Use| matches!(graph[each.user].op, Op::Compare(_)) && source(graph, each.user.value()).is_some();
    let will_go = (2..=4).contains(&users.len()) && users.iter().all(is_test);
    let mut best = Best::shorter(root);
    for reading in readings(cx, flag, None) {
        let is_deeper = reading.x != tested;
        // A float comparison is cheaper than a class test.
        let allows_class = !matches!(node.op, Op::Compare(predicate) if predicate.is_float());
        let is_decided = reading.yes.is_empty() || reading.no.is_empty();
        if !is_deeper && !is_check && !is_decided {
            continue;
        }
        for test in tests(cx, &reading, allows_class) {
            let is_direct = cx.node(test.node).operands.first() == Some(&reading.x);
            best.offer(cx, test);
            if is_check || is_deeper && will_go && is_direct {
                best.offer_as_long(cx, test);
            }
        }
    }
    let new = best.value?;
    cx.redirect(flag, new);
    cx.finish(note!("{} is true exactly when {} is.", flag, new))
}

/// Two flags joined by and, or or xor, perhaps with a third beside them.
pub struct Joined {
    pub op: Binary,
    pub a: Value,
    pub b: Value,
    /// `b` counts only where `a` does not decide, and may be poison elsewhere.
    pub is_guarded: bool,
    rest: Option<Value>,
}

impl Joined {
    /// The pairs of flags that a node joins: its operands, and each of them with the operands of the other.
    pub fn all(graph: &Graph, root: NodeId) -> Vec<Joined> {
        if graph[root].ty().bits() != 1 {
            return Vec::new();
        }
        let xor = || graph.binary(root.value(), Binary::Xor).map(|(a, b)| (Binary::Xor, a, b));
        let Some((op, a, b)) = graph.connective(root.value()).or_else(xor) else { return Vec::new() };
        let is_guarded = graph[root].op == Op::Select;
        let mut all = vec![Joined { op, a, b, is_guarded, rest: None }];
        for (inner, other) in [(a, b), (b, a)].into_iter().filter(|pair| !is_guarded && graph.one_use(pair.0)) {
            if let Some((p, q)) = graph.binary(inner, op) {
                all.extend([(p, q), (q, p)].map(|(a, rest)| Joined { op, a, b: other, is_guarded, rest: Some(rest) }));
            }
        }
        // (p && q) && b = p && (q && b)
        if let Some((_, p, q)) = graph.connective(a).filter(|inner| is_guarded && inner.0 == op && graph.one_use(a)) {
            all.push(Joined { op, a: q, b, is_guarded, rest: Some(p) });
        }
        all
    }

    /// The whole, with `merged` in place of the pair.
    pub fn with(&self, cx: &mut Cx, merged: Value) -> Value {
        match self.rest {
            None => merged,
            Some(rest) if self.is_guarded => draft::guarded(cx, self.op, rest, merged),
            Some(rest) => draft::binary(cx, self.op, rest, merged),
        }
    }
}

fn merge(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let mut best = Best::shorter(root);
    for joined in Joined::all(graph, root) {
        for x in sources(graph, joined.a).filter(|&x| sources(graph, joined.b).any(|y| x == y)) {
            let Some(reading) = merged(cx, &joined, x, false).or_else(|| merged(cx, &joined, x, true)) else {
                continue;
            };
            for test in tests(cx, &reading, true) {
                let whole = joined.with(cx, test);
                best.offer(cx, whole);
            }
        }
    }
    let new = best.value?;
    cx.replace(new, note!("{} passes the same values as {}.", root, new))
}

/// The pair as one test of `x`. The flag that is read second need only be understood where the first does not decide.
fn merged(cx: &Cx, joined: &Joined, x: Value, is_swapped: bool) -> Option<Reading> {
    // a | b = ~(~a & ~b)
    let turn = |reading: Reading| if joined.op == Binary::Or { reading.inverted() } else { reading };
    let read = |flag, within| readings(cx, flag, within).into_iter().find(|reading| reading.x == x).map(turn);
    let (first, second) = if is_swapped { (joined.b, joined.a) } else { (joined.a, joined.b) };
    let a = read(first, None)?;
    if joined.op == Binary::Xor {
        let b = read(second, None)?;
        let differ = a.yes.intersection(&b.no).union(&a.no.intersection(&b.yes));
        return Some(Reading { x, yes: differ, no: a.yes.intersection(&b.yes).union(&a.no.intersection(&b.no)) });
    }
    let b = read(second, Some((x, &a.yes)))?;
    let everything = Set::between(0, ones(cx.ty(x).bits()));
    let no = if is_swapped && joined.is_guarded { everything.without(&b.yes) } else { a.no.union(&b.no) };
    Some(turn(Reading { x, yes: b.yes, no }))
}

/// The ways to tell the two sets of a reading apart.
fn tests(cx: &mut Cx, reading: &Reading, allows_class: bool) -> Vec<Value> {
    let Reading { x, yes, no } = reading;
    let ty = cx.ty(*x);
    if yes.is_empty() || no.is_empty() {
        return vec![cx.bits(ty.with_bits(1), no.is_empty().into())];
    }
    let Some(format) = ty.format() else {
        return interval_test(cx, *x, yes, no).or_else(|| twin_test(cx, reading)).into_iter().collect();
    };
    let mut found = Vec::from_iter(float_test(cx, *x, yes, no));
    let [yes_size, no_size] = [yes, no].map(|set| without_bit(set, format.sign()));
    let magnitude = cx.unary(Unary::FAbs, *x);
    found.extend(float_test(cx, magnitude, &yes_size, &no_size));
    let classes_of = |set: &Set| {
        (0..10).map(|bit| 1 << bit).filter(|&class| set.meets(&Set::of_classes(format, class))).sum::<u16>()
    };
    let classes = classes_of(yes);
    if allows_class && classes & classes_of(no) == 0 {
        let mask = cx.bits(Type::I32, classes.into());
        found.push(cx.make(Composite::class_test(ty, format, classes), ty.with_bits(1), &[*x, mask]));
    }
    found
}

/// One comparison, perhaps after an addition.
fn interval_test(cx: &mut Cx, x: Value, yes: &Set, no: &Set) -> Option<Value> {
    let width = cx.ty(x).bits();
    let inside = yes.apart_from(no, width)?;
    let outside = no.apart_from(&inside.into(), width)?;
    if width == 1 {
        return Some(if inside.start == 1 { x } else { cx.not(x) });
    }
    // Where the interval may start, and where the rest may.
    let starts = Range::new(outside.last.wrapping_add(1), inside.start, width);
    let ends = Range::new(inside.last.wrapping_add(1), outside.start, width);
    let sign = sign_bit(width);
    let (predicate, bits) = match () {
        () if inside.span() == 0 => (Predicate::EQ, inside.start),
        () if outside.span() == 0 => (Predicate::NE, outside.start),
        () if starts.contains(sign) && ends.contains(0) => (Predicate::SLT, 0),
        () if starts.contains(0) && ends.contains(sign) => (Predicate::SGT, u128::MAX),
        () if starts.contains(sign) => (Predicate::SLT, ends.start),
        () if ends.contains(sign) => (Predicate::SGT, inside.start.wrapping_sub(1)),
        () if starts.contains(0) => (Predicate::ULT, ends.start),
        () if ends.contains(0) => (Predicate::UGT, inside.start - 1),
        // start ≤ x ≤ last → x - start < last - start + 1
        () => {
            let moved = draft::binary_with(cx, Binary::Add, x, inside.start.wrapping_neg());
            return Some(draft::test(cx, Predicate::ULT, moved, inside.span() + 1));
        }
    };
    Some(draft::test(cx, predicate, x, bits))
}

/// Two intervals that differ in one bit are one, once that bit is cleared: x = 4 or x = 6 → x & ~2 = 4.
fn twin_test(cx: &mut Cx, &Reading { x, ref yes, ref no }: &Reading) -> Option<Value> {
    let twin_bit = |set: &Set| {
        let &[a, b] = set.runs() else { return None };
        let bit = a.0 ^ b.0;
        (bit.is_power_of_two() && a.1 ^ b.1 == bit && a.0 ^ a.1 < bit).then_some(bit)
    };
    let (set, bit) = [yes, no].into_iter().find_map(|set| Some((set, twin_bit(set)?)))?;
    let (first, last) = set.runs()[0];
    let one = Set::between(first, last);
    let others = Set::between(0, ones(cx.ty(x).bits())).without(&one);
    let cleared = draft::binary_with(cx, Binary::And, x, !bit);
    if set == yes { interval_test(cx, cleared, &one, &others) } else { interval_test(cx, cleared, &others, &one) }
}

/// The set with the top bit cleared in each member.
fn without_bit(set: &Set, sign: u128) -> Set {
    let mut cleared = set.intersection(&Set::between(0, sign - 1));
    set.intersection(&Set::between(sign, u128::MAX))
        .runs()
        .iter()
        .for_each(|run| cleared.add(run.0 ^ sign, run.1 ^ sign));
    cleared
}

/// A comparison with zero, or with a number at the end of a run.
fn float_test(cx: &mut Cx, x: Value, yes: &Set, no: &Set) -> Option<Value> {
    let format = cx.ty(x).format().filter(|_| !cx.setting.odd_floats)?;
    let mut limits = vec![0];
    limits.extend(yes.runs().iter().chain(no.runs()).flat_map(|run| [run.0, run.1]));
    // Of two neighbours, the rounder is more likely the one that was written.
    let (limit, outcomes) = limits
        .into_iter()
        .filter_map(|limit| {
            let parts = Set::around(format, limit);
            let [holds, fails] =
                [yes, no].map(|set| parts.iter().rfold(0, |all, part| all << 1 | u8::from(part.meets(set))));
            (holds & fails == 0).then_some((limit, holds))
        })
        .max_by_key(|found| found.0.trailing_zeros())?;
    let predicate = Predicate::floats().find(|predicate| predicate.outcomes() == outcomes)?;
    Some(draft::test(cx, predicate, x, limit))
}

fn merge_nans(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let mut best = Best::shorter(root);
    for joined in Joined::all(graph, root).iter().filter(|joined| joined.op != Binary::Xor) {
        let wanted = if joined.op == Binary::And { Predicate::ORD } else { Predicate::UNO };
        let tested = |flag: Value| {
            let (predicate, x, y) = graph.comparison(flag)?;
            let is_number = |bits: u128| graph.ty(x).format().is_some_and(|format| !format.is_nan(bits));
            (predicate == wanted && (x == y || graph.splat(y).is_some_and(is_number))).then_some(x)
        };
        if let Some((x, y)) = tested(joined.a).zip(tested(joined.b))
            && graph.ty(x) == graph.ty(y)
        {
            let both = cx.compare(wanted, x, y);
            let whole = joined.with(cx, both);
            best.offer(cx, whole);
        }
    }
    let new = best.value?;
    cx.replace(new, note!("{} looks for a NaN in both operands of {}.", root, new))
}
