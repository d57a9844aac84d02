//! What a branch, an `assume` or the condition of a select says about the values under it.

use super::draft;
use crate::analysis::facts::{implies_poison, is_never_poison};
use crate::analysis::given::Given;
use crate::rewrite::prelude::*;
use Binary::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "implied.dominating",
        title: "Use a condition that is known here",
        why: "Control only comes here through a branch or an `assume` whose condition then holds. \
              That decides this value, or an operand of it.",
        llvm: "isImpliedByDomCondition, computeKnownBitsFromContext",
        roots: &[
            Opcode::Compare,
            Opcode::Binary,
            Opcode::Unary,
            Opcode::Cast,
            Opcode::Select,
            Opcode::Branch,
            Opcode::Return,
            Opcode::Assume,
            Opcode::Call,
        ],
        example: "%small = icmp ult i32 %x, 10\ncall void @llvm.assume(i1 %small)\n%r = and i32 %x, 16",
        apply: dominating,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "implied.arm",
        title: "Simplify an arm by its condition",
        why: "An arm of a select, or the second flag of an and or an or, counts only where the condition has one truth. \
              There it is something simpler.",
        llvm: "isImpliedCondition, simplifyWithOpReplaced",
        roots: &[Opcode::Select, Opcode::Binary],
        example: "%same = icmp eq i32 %x, %y\n%gap = sub i32 %x, %y\n%r = select i1 %same, i32 %gap, i32 %z",
        apply: arm,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "implied.same-arms",
        title: "Drop a select whose arms agree where it matters",
        why: "Where the compared values are equal, both arms give the same. So the other arm does for every case.",
        llvm: "InstCombinerImpl::foldSelectValueEquivalence",
        roots: &[Opcode::Select],
        example: "%four = icmp eq i32 %x, 4\n%triple = mul i32 %x, 3\n%r = select i1 %four, i32 12, i32 %triple",
        apply: same_arms,
        ..Rule::OPTIONAL
    },
];

const DEPTH: u32 = 3;

fn dominating(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let node = &graph[root];
    let has_effect = node.chain_result().is_some() || node.is_root();
    let is_scalar_integer = |ty: Type| ty.is_int() && !ty.is_vector();
    let is_flag = |&operand: &Value| graph.ty(operand) == Type::I1 && !graph.is_constant(operand);
    let flag = node.operands.iter().take(4).position(is_flag);
    let may_fold = is_scalar_integer(node.ty()) && !has_effect && !matches!(node.op, Op::Binary(Add | Sub | Mul | Shl));
    if flag.is_none() && !may_fold {
        return None;
    }
    let given = Given::at(graph, cx.setting.cfg, root);
    if given.is_empty() || cx.setting.odd_floats && flag.is_some() {
        return None;
    }
    if let Some(place) = flag
        && let Some(truth) = given.truth(node.operands[place])
    {
        let mut operands = node.operands.clone();
        operands[place] = cx.bits(Type::I1, truth.into());
        let new = cx.rebuild(root, &operands);
        return cx.replace_node(new, note!("Here {} is always {}.", node.operands[place], operands[place]));
    }
    if !may_fold {
        return None;
    }
    let new = decided(cx, &given, root.value())?;
    cx.replace(new, note!("Under the conditions that lead here, {} is {}.", root, new))
}

/// The constant or the operand that an integer is, under some conditions.
pub fn decided(cx: &mut Cx, given: &Given, value: Value) -> Option<Value> {
    let graph = cx.graph;
    let node = &graph[value.node];
    let ty = graph.ty(value);
    if !ty.is_int() || !node.op.is_lanewise() {
        return None;
    }
    let number = if ty.bits() == 1 { given.truth(value).map(u128::from) } else { given.range(value).number() };
    if let Some(number) = number {
        return Some(cx.bits(ty, number));
    }
    let (a, b) = (node.operands[0], *node.operands.last()?);
    let picks = |predicate: Predicate| match given.decide(predicate.with_equal(true), a, b) {
        Some(is_first) => Some(if is_first { a } else { b }),
        None => given.decide(predicate, a, b).map(|is_first| if is_first { a } else { b }),
    };
    let keeps = |holds: bool| holds.then_some(a);
    match node.op {
        Op::Binary(UMin) => picks(Predicate::ULT),
        Op::Binary(UMax) => picks(Predicate::UGT),
        Op::Binary(SMin) => picks(Predicate::SLT),
        Op::Binary(SMax) => picks(Predicate::SGT),
        Op::Binary(URem) => keeps(given.decide(Predicate::ULT, a, b)?),
        Op::Binary(And) => keeps(given.known(a).max(ty.bits()) & !given.known(b).ones == 0),
        Op::Binary(Or) => keeps(given.known(b).max(ty.bits()) & !given.known(a).ones == 0),
        Op::Unary(Unary::Abs) => keeps(given.range(a).smin() >= 0),
        _ => None,
    }
}

/// Pairs of values that are equal where a condition has this truth. The second of each may be a draft.
fn equalities(cx: &mut Cx, condition: Value, truth: bool) -> Vec<(Value, Value)> {
    let graph = cx.graph;
    let mut pairs = vec![(condition, cx.bits(graph.ty(condition), truth.into()))];
    let equal = if truth { Predicate::EQ } else { Predicate::NE };
    let Some((_, a, b)) = graph.comparison(condition).filter(|found| found.0 == equal && graph.ty(found.1).is_int())
    else {
        return pairs;
    };
    if graph.is_constant(b) && !is_never_poison(graph, b) {
        return pairs;
    }
    pairs.push((a, b));
    // x | y = 0 and x & y = -1 say what both are.
    if let Some((op @ (And | Or), x, y)) = graph.any_binary(a)
        && graph.is_number(b, if op == Or { 0 } else { -1 })
    {
        pairs.extend([(x, b), (y, b)]);
    }
    pairs
}

/// Puts values in place of those that equal them.
struct Substitution<'a> {
    condition: Value,
    pairs: &'a [(Value, Value)],
    /// The result must be poison wherever the value without its flags is, and not only be as good as it.
    is_exact: bool,
}

impl Substitution<'_> {
    /// The value after the substitution, and the value as it was but without the flags on the way.
    fn apply(&self, cx: &mut Cx, value: Value, depth: u32) -> Option<(Value, Value)> {
        let graph = cx.graph;
        if let Some(pair) = self.pairs.iter().find(|pair| pair.0 == value && !graph.is_constant(value)) {
            return Some((pair.1, value));
        }
        let node = &graph[value.node];
        let is_plain = node.op.is_lanewise() && node.op != Op::Freeze && !node.ty().is_float() && !node.ty().is_ptr();
        if depth == 0 || !is_plain || graph.reads_float_mode(value.node) {
            return Some((value, value));
        }
        let (mut changed, mut bare) = (Values::new(), Values::new());
        for &operand in &node.operands {
            let (new, old) = self.apply(cx, operand, depth - 1)?;
            changed.push(new);
            bare.push(old);
        }
        if changed == node.operands {
            return Some((value, value));
        }
        let simple = draft::simplified(cx, &node.op, node.ty(), &changed);
        if self.is_exact {
            let may_be_lost = |each: Value| match draft::lanes(cx, each) {
                Some(lanes) => lanes.iter().any(|lane| lane.bits().is_none()),
                None if simple.is_none_or(|simple| simple == each) || node.op == Op::Select => false,
                None => graph.def(each).is_none() || !implies_poison(graph, each, self.condition),
            };
            if changed.iter().any(|&each| may_be_lost(each)) {
                return None;
            }
        }
        let new = match simple {
            Some(simple) => simple,
            // With other operands, a division might trap where it is not chosen.
            None if node.op.can_trap() => return Some((value, value)),
            None => cx.make(node.op.clone(), node.ty(), &changed),
        };
        Some((new, cx.make(node.op.clone(), node.ty(), &bare)))
    }
}

/// `loose` is computed as `exact` is, but perhaps with more flags.
fn is_same(cx: &Cx, exact: Value, loose: Value, depth: u32) -> bool {
    let (a, b) = (cx.node(exact.node), cx.node(loose.node));
    if exact == loose {
        return true;
    }
    if let (Op::Const(lanes), Op::Const(others)) = (&a.op, &b.op) {
        return a.ty() == b.ty() && lanes.iter().zip(others.iter()).all(|(x, y)| x == y || *y == Lane::Poison);
    }
    let is_alike =
        a.op == b.op && a.op.is_lanewise() && a.op != Op::Freeze && a.ty() == b.ty() && a.flags == Flags::NONE;
    let pair = |(&x, &y): (&Value, &Value)| is_same(cx, x, y, depth - 1);
    let in_order = || a.operands.iter().zip(&b.operands).all(pair);
    depth > 0 && is_alike && (in_order() || a.op.commutes() && a.operands.iter().rev().zip(&b.operands).all(pair))
}

fn same_arms(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let [condition, yes, no] = graph.select(root.value())?;
    let (predicate, ..) = graph.comparison(condition).filter(|found| found.0.is_equality())?;
    let truth = predicate == Predicate::EQ;
    let (special, general) = if truth { (yes, no) } else { (no, yes) };
    let mut pairs = equalities(cx, condition, truth);
    for _ in 0..2 {
        let [exact, loose] = [true, false].map(|is_exact| Substitution { condition, pairs: &pairs, is_exact });
        if let Some((there, bare)) = exact.apply(cx, general, DEPTH)
            && let Some((wanted, _)) = loose.apply(cx, special, DEPTH)
            && is_same(cx, there, wanted, DEPTH)
            && draft::saving(cx, root, bare) >= 0
        {
            return cx.replace(bare, note!("Where {} picks {}, {} is the same.", condition, special, general));
        }
        let (a, b) = pairs.get_mut(1).filter(|pair| !graph.is_constant(pair.1))?;
        std::mem::swap(a, b);
    }
    None
}

/// Simpler forms of a value that counts only where the condition has this truth.
fn simpler(cx: &mut Cx, value: Value, condition: Value, truth: bool) -> Vec<Value> {
    let graph = cx.graph;
    let node = &graph[value.node];
    if !node.op.is_lanewise() {
        return Vec::new();
    }
    let mut found = Vec::new();
    let inner = graph.select(value).filter(|inner| graph.ty(inner[0]) == graph.ty(condition));
    let is_worth_asking = node.ty().bits() == 1
        || matches!(node.op, Op::Binary(UMin | UMax | SMin | SMax | URem | And) | Op::Unary(Unary::Abs));
    if (inner.is_some() || is_worth_asking) && !cx.setting.odd_floats {
        let given = Given::that(graph, condition, truth);
        found.extend(decided(cx, &given, value));
        found.extend(inner.and_then(|[flag, yes, no]| Some(if given.truth(flag)? { yes } else { no })));
        if let Some((op, a, b)) = graph.connective(value) {
            let is_neutral = |flag: Value| given.truth(flag) == Some(op == And);
            found.extend([(a, b), (b, a)].into_iter().find(|pair| is_neutral(pair.0)).map(|pair| pair.1));
        }
    }
    let pairs = equalities(cx, condition, truth);
    let substitution = Substitution { condition, pairs: &pairs, is_exact: false };
    found.extend(substitution.apply(cx, value, DEPTH).map(|both| both.0).filter(|&new| new != value));
    found
}

fn arm(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let node = &graph[root];
    let connective = graph.connective(root.value());
    let (condition, places) = match connective {
        _ if node.op == Op::Select => (node.operands[0], [(1, true), (2, false)]),
        Some((op, a, _)) => (a, [(1, op == And), (0, op == And)]),
        None => return None,
    };
    for (place, truth) in places {
        let old = node.operands[place];
        let condition = if place == 0 { node.operands[1] } else { condition };
        for new in simpler(cx, old, condition, truth) {
            let whole = match connective {
                // The new flag may be poison where it does not count.
                Some((op, ..)) => draft::guarded(cx, op, condition, new),
                None => {
                    let mut operands = node.operands.clone();
                    operands[place] = new;
                    cx.rebuild(root, &operands).value()
                }
            };
            // A constant flag makes a select an and or an or.
            let is_simpler = node.ty().bits() == 1 && draft::lanes(cx, new).is_some();
            if draft::saving(cx, root, whole) >= i32::from(!is_simpler) {
                return cx.replace(whole, note!("Where {} lets it count, {} is {}.", condition, old, new));
            }
        }
    }
    // a && b → b, if b is true only where a is
    let (op, a, b) = connective.filter(|_| node.op == Op::Select && !cx.setting.odd_floats)?;
    if Given::that(graph, b, op == And).truth(a) != Some(op == And) || !implies_poison(graph, b, a) {
        return None;
    }
    cx.replace(b, note!("{} says all that {} does.", b, a))
}
