//! Reassociation: sums as linear combinations, and chains of one operation as lists of operands.

use super::draft::{self, Best};
use super::has_holes;
use crate::eval::fold_lane;
use crate::rewrite::prelude::*;
use Binary::*;
use smallvec::SmallVec;

pub static RULES: &[Rule] = &[
    Rule {
        id: "reassociate.sum",
        title: "Collect like terms",
        why: "A sum can be taken in any order, which floats allow under `reassoc` and `nsz`. \
              Terms that cancel or merge leave fewer operations.",
        llvm: "InstCombinerImpl::visitAdd, FAddCombine",
        roots: &[Opcode::Binary, Opcode::Compare],
        example: "%a = add i32 %x, 3\n%b = add i32 %y, 4\n%r = sub i32 %a, %b",
        apply: sum,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "reassociate.chain",
        title: "Regroup a chain of one operation",
        why: "The operation is associative and commutative, so any two of its operands can meet first. \
              Constants then fold, and repeated operands merge.",
        llvm: "InstCombinerImpl::SimplifyAssociativeOrCommutative",
        roots: &[Opcode::Binary],
        example: "%a = mul i32 %x, 3\n%b = mul i32 %y, 5\n%r = mul i32 %a, %b",
        apply: chain,
        ..Rule::OPTIONAL
    },
];

const DEPTH: u32 = 4;
const MOST_TERMS: usize = 8;

/// Floats can be regrouped only where every operation allows it.
fn may_regroup(node: &Node) -> bool {
    !node.ty().is_float() || node.flags.has(Flags::REASSOC | Flags::NSZ) || node.op == Op::Unary(Unary::FNeg)
}

/// A sum of values with factors, and a constant. The numbers are bits of a lane, integer or float.
struct Sum<'a> {
    graph: &'a Graph,
    ty: Type,
    terms: SmallVec<[(Value, u128); MOST_TERMS]>,
    constant: u128,
    /// How often a constant came in or two terms met. A sum in which little did cannot get shorter.
    merges: u32,
    /// The fast-math flags that all its operations have.
    flags: Flags,
    /// Whether to look into values that have other uses, and whether there was one.
    opens_shared: bool,
    met_shared: bool,
}

impl<'a> Sum<'a> {
    fn new(graph: &'a Graph, ty: Type, opens_shared: bool) -> Self {
        let terms = SmallVec::new();
        Self { graph, ty, terms, constant: 0, merges: 0, flags: Flags::FAST, opens_shared, met_shared: false }
    }

    /// The float operation, if the sum is of floats.
    fn op(&self, op: Binary) -> Binary {
        match op {
            _ if !self.ty.is_float() => op,
            Add => FAdd,
            Sub => FSub,
            _ => FMul,
        }
    }

    fn one(&self) -> u128 {
        self.ty.format().map_or(1, |format| format.nearest(1.0))
    }

    fn negated(&self, bits: u128) -> u128 {
        self.ty.format().map_or(bits.wrapping_neg() & ones(self.ty.bits()), |format| bits ^ format.sign())
    }

    fn is_negative(&self, bits: u128) -> bool {
        bits & sign_bit(self.ty.bits()) != 0
    }

    fn is_zero(&self, bits: u128) -> bool {
        bits == 0 || self.negated(bits) == 0
    }

    /// A float must stay normal, or be an exact zero.
    fn compute(&self, op: Binary, a: u128, b: u128) -> Option<u128> {
        let Some(format) = self.ty.format() else {
            return Some(if op == Add { a.wrapping_add(b) } else { a.wrapping_mul(b) } & ones(self.ty.bits()));
        };
        let bits = fold_pair(self.op(op), self.ty, a, b)?;
        let is_exact_zero = self.is_zero(bits) && (op == Add || self.is_zero(a));
        (format.class(bits) & class::NORMAL != 0 || is_exact_zero).then_some(bits)
    }

    fn add(&mut self, value: Value, factor: u128, depth: u32) -> Option<()> {
        let graph = self.graph;
        if let Some(bits) = graph.splat(value) {
            self.constant = self.compute(Add, self.constant, self.compute(Mul, bits, factor)?)?;
            self.merges += 1;
            return Some(());
        }
        if depth > 0 && self.open(value, factor, depth)? {
            return Some(());
        }
        self.merges += u32::from(graph.is_constant(value));
        let Some(place) = self.terms.iter().position(|term| term.0 == value) else {
            self.terms.push((value, factor));
            return (self.terms.len() <= MOST_TERMS && !has_holes(graph, value)).then_some(());
        };
        self.terms[place].1 = self.compute(Add, self.terms[place].1, factor)?;
        self.merges += 2;
        Some(())
    }

    /// Adds the parts of a value, if it is linear in them.
    fn open(&mut self, value: Value, factor: u128, depth: u32) -> Option<bool> {
        let graph = self.graph;
        let node = &graph[value.node];
        if !matches!(node.op, Op::Binary(_) | Op::Unary(Unary::FNeg)) || !may_regroup(node) {
            return Some(false);
        }
        let (a, b) = (node.operands[0], *node.operands.last()?);
        let minus = self.negated(factor);
        let (first, second) = match node.op {
            Op::Binary(Add | FAdd) => (factor, Some(factor)),
            Op::Binary(Or) if node.flags.has(Flags::DISJOINT) => (factor, Some(factor)),
            Op::Binary(Sub | FSub) => (factor, Some(minus)),
            Op::Unary(_) => (minus, None),
            // ~a = -a + -1
            Op::Binary(Xor) if graph.splat(b) == Some(ones(self.ty.bits())) => (minus, Some(factor)),
            Op::Binary(Xor) if graph.splat(b) == Some(sign_bit(self.ty.bits())) => (factor, Some(factor)),
            Op::Binary(Mul | FMul) if let Some(by) = graph.splat(b) => (self.compute(Mul, factor, by)?, None),
            Op::Binary(Shl) if let Some(by) = graph.splat(b).filter(|&by| by < self.ty.bits().into()) => {
                (self.compute(Mul, factor, 1 << by)?, None)
            }
            _ => return Some(false),
        };
        if depth < DEPTH && graph.uses(value.node).len() > 1 {
            self.met_shared = true;
            if !self.opens_shared {
                return Some(false);
            }
        }
        if node.op != Op::Unary(Unary::FNeg) {
            self.flags = self.flags & node.flags;
        }
        self.merges += u32::from(second.is_none() && factor != self.one());
        self.add(a, first, depth - 1)?;
        second.map_or(Some(()), |second| self.add(b, second, depth - 1))?;
        Some(true)
    }

    /// `total ± part`, where each has a flag that says that it stands for its negation.
    fn join(&self, cx: &mut Cx, total: Option<(Value, bool)>, part: (Value, bool)) -> Option<(Value, bool)> {
        let Some(total) = total else { return Some(part) };
        let (op, a, b) = match (total.1, part.1) {
            (false, true) => (Sub, total.0, part.0),
            (true, false) => (Sub, part.0, total.0),
            _ => (Add, total.0, part.0),
        };
        Some((flagged(cx, self.op(op), self.flags, a, b), total.1 && part.1))
    }

    /// Terms with the same factor are added before they are multiplied.
    fn draft(&self, cx: &mut Cx) -> Value {
        let size = |factor: u128| if self.is_negative(factor) { self.negated(factor) } else { factor };
        let mut total = None;
        for (place, &(_, factor)) in self.terms.iter().enumerate() {
            if self.is_zero(factor) || self.terms[..place].iter().any(|term| size(term.1) == size(factor)) {
                continue;
            }
            let mut group = None;
            for term in self.terms.iter().filter(|term| size(term.1) == size(factor)) {
                group = self.join(cx, group, (term.0, self.is_negative(term.1)));
            }
            let Some((mut value, mut is_negated)) = group else { continue };
            if size(factor) != self.one() {
                let is_alone = self.is_zero(self.constant)
                    && self.terms.iter().all(|term| self.is_zero(term.1) || size(term.1) == size(factor));
                let by =
                    cx.bits(self.ty, if is_negated && is_alone { self.negated(size(factor)) } else { size(factor) });
                value = flagged(cx, self.op(Mul), self.flags, value, by);
                is_negated &= !is_alone;
            }
            total = self.join(cx, total, (value, is_negated));
        }
        let constant = cx.bits(self.ty, self.constant);
        match total {
            Some((value, false)) if self.is_zero(self.constant) => value,
            _ => self.join(cx, total, (constant, false)).map_or(constant, |whole| whole.0),
        }
    }
}

fn fold_pair(op: Binary, ty: Type, a: u128, b: u128) -> Option<u128> {
    fold_lane(&Op::Binary(op), Flags::NONE, ty, &[(ty, Lane::Bits(a)), (ty, Lane::Bits(b))])?.bits()
}

fn flagged(cx: &mut Cx, op: Binary, flags: Flags, a: Value, b: Value) -> Value {
    let ty = cx.ty(a);
    let flags = if ty.is_float() { flags } else { Flags::NONE };
    draft::simplified(cx, &Op::Binary(op), ty, &[a, b]).unwrap_or_else(|| cx.binary_flagged(op, flags, a, b))
}

fn sum(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let node = &graph[root];
    let (a, b) = (node.operands[0], node.operands[1]);
    let ty = graph.ty(a);
    let is_equation = matches!(node.op, Op::Compare(predicate) if predicate.is_equality() && ty.is_int());
    let is_sum = matches!(node.op, Op::Binary(Add | Sub | Mul | Shl | Xor | Or | FAdd | FSub | FMul));
    let is_deep = [a, b].iter().any(|operand| matches!(graph[operand.node].op, Op::Binary(_) | Op::Unary(Unary::FNeg)));
    if !is_equation && !is_sum || !is_deep || ty.bits() == 1 || ty.is_float() && cx.setting.odd_floats {
        return None;
    }
    let mut best = Best::shorter(root);
    for opens_shared in [false, true] {
        let mut sum = Sum::new(graph, ty, opens_shared);
        let is_read = match is_equation {
            true => sum.add(a, 1, DEPTH - 1).and_then(|()| sum.add(b, ones(ty.bits()), DEPTH - 1)).is_some(),
            false => sum.open(root.value(), sum.one(), DEPTH) == Some(true),
        };
        if is_read && sum.merges >= if is_equation { 2 } else { 1 } {
            let new = if is_equation { equation(cx, &node.op, &sum) } else { sum.draft(cx) };
            best.offer(cx, new);
        }
        if !sum.met_shared {
            break;
        }
    }
    let new = best.value?;
    cx.replace(new, note!("With like terms collected, {} is {}.", root, new))
}

/// `sum = 0`, with the negative terms on the right.
fn equation(cx: &mut Cx, op: &Op, sum: &Sum) -> Value {
    let [mut left, mut right] = [false; 2].map(|opens_shared| Sum::new(sum.graph, sum.ty, opens_shared));
    for &(value, factor) in sum.terms.iter().filter(|term| term.1 != 0) {
        if sum.is_negative(factor) {
            right.terms.push((value, sum.negated(factor)))
        } else {
            left.terms.push((value, factor))
        }
    }
    if left.terms.is_empty() {
        left.constant = sum.constant
    } else {
        right.constant = sum.negated(sum.constant)
    }
    let sides = [left.draft(cx), right.draft(cx)];
    draft::build(cx, op.clone(), sum.ty.with_bits(1), &sides)
}

/// The operands of a chain, each with whether it divides.
struct Chain {
    op: Binary,
    operands: SmallVec<[(Value, bool); 16]>,
    flags: Flags,
}

impl Chain {
    fn open(&mut self, graph: &Graph, value: Value, divides: bool, depth: u32) {
        let node = &graph[value.node];
        let is_quotient = self.op == FMul && node.op == Op::Binary(FDiv) && node.flags.has(Flags::ARCP);
        let is_link =
            (node.op == Op::Binary(self.op) || is_quotient) && (may_regroup(node) || node.flags.has(Flags::REASSOC));
        if depth == 0 || !is_link || depth < DEPTH && !graph.one_use(value) {
            return self.operands.push((value, divides));
        }
        self.flags = self.flags & node.flags;
        self.open(graph, node.operands[0], divides, depth - 1);
        self.open(graph, node.operands[1], divides != is_quotient, depth - 1);
    }

    /// Drops the operands that repeat or cancel.
    fn thin_out(&mut self) {
        let mut kept: SmallVec<[(Value, bool); 16]> = SmallVec::new();
        for &(value, divides) in &self.operands {
            let twin = kept.iter().position(|&each| each == (value, divides != (self.op == FMul)));
            match (self.op, twin) {
                (Xor, Some(twin)) => drop(kept.remove(twin)),
                (FMul, Some(twin)) if self.flags.has(Flags::NNAN) => drop(kept.remove(twin)),
                (And | Or | SMin | SMax | UMin | UMax, Some(_)) => {}
                _ => kept.push((value, divides)),
            }
        }
        self.operands = kept;
    }
}

fn chain(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let ty = graph[root].ty();
    let op = match graph[root].op {
        Op::Binary(op @ (Mul | And | Or | Xor | SMin | SMax | UMin | UMax | FMul)) => op,
        Op::Binary(FDiv) => FMul,
        _ => return None,
    };
    let mut chain = Chain { op, operands: SmallVec::new(), flags: Flags::FAST };
    chain.open(graph, root.value(), false, DEPTH);
    let count = chain.operands.len();
    if count < 3 || ty.is_float() && cx.setting.odd_floats {
        return None;
    }
    chain.thin_out();
    let (constants, variables): (Vec<_>, Vec<_>) = chain.operands.iter().partition(|each| graph.is_constant(each.0));
    if chain.operands.len() == count && constants.len() < 2
        || constants.iter().any(|each: &(Value, bool)| has_holes(graph, each.0))
    {
        return None;
    }
    let neutral = cx.bits(ty, crate::analysis::neutral::value(op, Flags::NONE, ty)?);
    let apply = |cx: &mut Cx, total: Value, &(value, divides): &(Value, bool)| {
        flagged(cx, if divides { FDiv } else { op }, chain.flags, total, value)
    };
    let constant = constants.iter().fold(neutral, |total, each| apply(cx, total, each));
    let is_normal =
        |lane: &Lane| ty.format().zip(lane.bits()).is_none_or(|(format, bits)| format.class(bits) & class::NORMAL != 0);
    if !draft::lanes(cx, constant)?.iter().all(is_normal) {
        return None;
    }
    let product = variables.iter().filter(|each| !each.1).fold(neutral, |total, each| apply(cx, total, each));
    let product = apply(cx, product, &(constant, false));
    let whole = variables.iter().filter(|each| each.1).fold(product, |total, each| apply(cx, total, each));
    let new = draft::if_shorter(cx, root, whole)?;
    cx.replace(new, note!("Regrouped, {} is {}.", root, new))
}
