//! `ptest` and `vtestps`, which set the flags from a bitwise and of two vectors.

use super::SSE41;
use crate::graph::Binary::*;
use crate::passes::dag::bits::sign_test;
use crate::rewrite::prelude::*;
use crate::targets::shorthand::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "x86.test-all",
        title: "Test all lanes at once",
        why: "The question is only whether some bits are zero, or one, in every lane. So registers can be combined \
              first, and one test of the last answers it.",
        llvm: "X86's MatchVectorAllEqualTest",
        phases: &[Phase::Combine1],
        roots: &[Opcode::Compare, Opcode::Reduce],
        example: "%any = call i32 @llvm.vector.reduce.or.v8i32(<8 x i32> %v)\n%r = icmp eq i32 %any, 0",
        apply: test_all,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "x86.test-operands",
        title: "Let a test do the logic before it",
        why: "A test makes both the `and` and the `and not` of its operands, and sets a flag for each. Reading the \
              right flag saves the operation before it.",
        llvm: "X86's combinePTESTCC",
        phases: &[Phase::Combine2],
        roots: &[Opcode::Simd],
        example: "%not = xor <2 x i64> %a, splat (i64 -1)\n%r = call i32 @llvm.x86.sse41.ptestz(<2 x i64> %not, <2 x i64> %b)",
        apply: absorb_logic,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "x86.bit-to-sign",
        title: "Test a bit by shifting it to the sign",
        why: "A blend reads only the sign of each lane, and so does the instruction that gathers signs. One shift \
              puts the tested bit there, with no constant and no comparison.",
        llvm: "X86's combineSelect, combineMOVMSK",
        phases: &[Phase::Combine2],
        roots: &[Opcode::Mask],
        example: "%bit = and <4 x i32> %x, splat (i32 4)\n%clear = icmp eq <4 x i32> %bit, zeroinitializer\n\
                  %r = select <4 x i1> %clear, <4 x i32> %a, <4 x i32> %b",
        apply: bit_to_sign,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "x86.invert-signs",
        title: "Invert the signs after gathering them",
        why: "The gathered signs of an inverted vector are the inverted signs. An `xor` of the number needs no vector \
              of ones, and a comparison can take it in.",
        llvm: "X86's combineMOVMSK",
        phases: &[Phase::Combine2, Phase::Combine3],
        roots: &[Opcode::Simd],
        example: "%more = icmp ugt <4 x i32> %x, %y\n%r = call i1 @llvm.vector.reduce.or.v4i1(<4 x i1> %more)",
        apply: invert_signs,
        ..Rule::OPTIONAL
    },
];

/// What one instruction can tell of `[a, b]`. Each gives 0 or 1.
pub struct Tests {
    /// `a & b` is zero.
    pub disjoint: Operation,
    /// `!a & b` is zero.
    pub covers: Operation,
    pub neither: Operation,
}

impl Tests {
    const fn new(name: &'static str) -> Self {
        const fn test(name: &'static str, detail: &'static str, meaning: Definition) -> Operation {
            Operation { gives: Gives::AtMost(1), ..Operation::new(name, detail, meaning) }
        }
        Self {
            disjoint: test(name, "no bit of both", disjoint),
            covers: test(name, "all bits of the second", covers),
            neither: test(name, "some but not all", neither),
        }
    }

    /// Each test, with the condition codes for "true" and "false".
    pub fn with_codes(&'static self) -> [(&'static Operation, [&'static str; 2]); 3] {
        [(&self.disjoint, ["e", "ne"]), (&self.covers, ["b", "ae"]), (&self.neither, ["a", "be"])]
    }
}

pub static BITS: Tests = Tests::new("ptest");
/// On floats, of which only the signs count.
pub static SIGN_BITS: Tests = Tests::new("vtest");

fn tested(operand: &Pattern) -> Pattern {
    let (bits, int) = (operand.clone(), operand.ty().as_int());
    if operand.ty().is_float() { binary_with(AShr, view(bits, int), (int.bits() - 1).into()) } else { bits }
}

fn disjoint(_: Type, operands: &[Pattern]) -> Pattern {
    let [a, b] = [&operands[0], &operands[1]].map(tested);
    let lane = b.ty().lane();
    compare(Predicate::EQ, node(Op::Reduce(Or), lane, [binary(And, a, b)]), num(lane, 0))
}

fn covers(ty: Type, operands: &[Pattern]) -> Pattern {
    let [a, b] = [&operands[0], &operands[1]].map(tested);
    disjoint(ty, &[not(a), b])
}

fn neither(ty: Type, operands: &[Pattern]) -> Pattern {
    binary_with(Xor, binary(Or, disjoint(ty, operands), covers(ty, operands)), 1)
}

/// Whether the bits `bits` of every lane of `vector` are all ones, or all zeros.
struct Question {
    vector: Value,
    bits: u128,
    wants_ones: bool,
    /// The root is true if they are not.
    is_negated: bool,
}

fn of_flags(cx: &mut Cx, root: NodeId) -> Option<Question> {
    let (graph, node) = (cx.graph, &cx.graph[root]);
    let (&Op::Reduce(op @ (And | Or)), &[flags]) = (&node.op, &node.operands[..]) else { return None };
    if node.ty() != Type::I1 || !graph.one_use(flags) || !cx.target().has(SSE41) {
        return None;
    }
    let is_negated = op == Or;
    if let Some(vector) = graph.cast(flags, Cast::Trunc) {
        return Some(Question { vector, bits: 1, wants_ones: op == And, is_negated });
    }
    let wanted = if is_negated { Predicate::NE } else { Predicate::EQ };
    let (_, a, b) = graph.comparison(flags).filter(|found| found.0 == wanted)?;
    let wants_ones = graph.is_number(b, -1);
    let vector = if wants_ones || graph.is_number(b, 0) { a } else { cx.binary(Xor, a, b) };
    Some(Question { vector, bits: u128::MAX, wants_ones, is_negated })
}

fn of_comparison(graph: &Graph, root: NodeId) -> Option<Question> {
    let (predicate, scalar, bound) = graph.comparison(root.value()).filter(|found| found.0.is_equality())?;
    let (scalar, bits) = graph.binary_with(scalar, And).unwrap_or((scalar, ones(graph.ty(scalar).bits())));
    let reduced = graph.cast(scalar, Cast::Trunc).unwrap_or(scalar);
    let wants_ones = graph.number(bound)? != 0;
    let [vector] = graph.operands_of(reduced, &Op::Reduce(if wants_ones { And } else { Or }))?;
    let is_extreme = !wants_ones || graph.number(bound) == Some(bits);
    (is_extreme && graph.one_use(reduced)).then_some(Question {
        vector,
        bits,
        wants_ones,
        is_negated: predicate == Predicate::NE,
    })
}

fn test_all(cx: &mut Cx, root: NodeId) -> Answer {
    let question = of_comparison(cx.graph, root).or_else(|| of_flags(cx, root))?;
    let Question { vector, bits, wants_ones, is_negated } = question;
    let ty = cx.ty(vector);
    if !matches!(ty.bits(), 8 | 16 | 32 | 64) || !ty.lanes().is_power_of_two() || ty.lanes() == 1 {
        return None;
    }
    let vector = cx.fold_halves(if wants_ones { And } else { Or }, vector, cx.target().vectors().most);
    let (ty, holds) = (cx.ty(vector), if is_negated { Predicate::NE } else { Predicate::EQ });
    let bits = cx.bits(ty, bits);
    let value = if ty.size() >= SEGMENT.size() && cx.target().has(SSE41) {
        let operands = [vector, bits].map(|value| cx.as_lanes(value, 64));
        let test = cx.simd(if wants_ones { &BITS.covers } else { &BITS.disjoint }.simd(), Type::I32, &operands);
        let zero = cx.int(Type::I32, 0);
        cx.compare(holds.inverse(), test, zero)
    } else {
        // A short vector is compared as one number, and a whole register byte by byte.
        let pieces = if ty.size() < SEGMENT.size() { Type::int(ty.size()) } else { V16I8 };
        let [vector, bits] = [vector, bits].map(|value| cx.bitcast(value, pieces));
        let (found, zero) = (cx.binary(And, vector, bits), cx.int(pieces, 0));
        let flags = cx.compare(holds, found, if wants_ones { bits } else { zero });
        if pieces.is_vector() {
            cx.make(Op::Reduce(if is_negated { Or } else { And }), Type::I1, &[flags])
        } else {
            flags
        }
    };
    cx.replace(value, note!("{} asks the same of every lane, so one test of {} decides it.", root, ty))
}

fn absorb_logic(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, node) = (cx.graph, &cx.graph[root]);
    let own = node.op.own()?;
    let is_among = |tests: &&Tests| [&tests.disjoint, &tests.covers, &tests.neither].contains(&own);
    let Tests { disjoint, covers, neither } = [&BITS, &SIGN_BITS].into_iter().find(is_among)?;
    let ty = graph.ty(node.operands[0]);
    let [a, b] = [0, 1].map(|operand| graph.through_bitcasts(node.operands[operand]));
    let is_full = |value| graph.is_number(value, -1);
    let (test, operands) = match (graph.not(a), graph.not(b)) {
        _ if own == disjoint && is_full(b) && !is_full(a) => (disjoint, [a, a]),
        _ if own == disjoint && is_full(a) && !is_full(b) => (disjoint, [b, b]),
        _ if own == disjoint && a == b => graph.binary(a, And).map(|(x, y)| (disjoint, [x, y]))?,
        (Some(x), _) if own == neither => (neither, [x, b]),
        (Some(x), _) => (if own == covers { disjoint } else { covers }, [x, b]),
        (_, Some(y)) if own == disjoint => (covers, [y, a]),
        // All lanes of x == 0 are set if x is zero.
        _ if own == covers && is_full(b) && ty.is_int() => {
            let (_, x, zero) = graph.comparison(a).filter(|found| found.0 == Predicate::EQ)?;
            graph.is_number(zero, 0).then_some((disjoint, [x, x]))?
        }
        _ => return None,
    };
    let operands = operands.map(|value| cx.bitcast(value, ty));
    let value = cx.simd(test.simd(), Type::I32, &operands);
    cx.replace(value, note!("{} can read what {} and {} are made of.", root, a, b))
}

fn bit_to_sign(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, ty) = (cx.graph, cx.graph[root].ty());
    let (predicate, masked, zero) = graph.comparison(root.value()).filter(|found| found.0.is_equality())?;
    let (x, bit) =
        graph.binary_with(masked, And).filter(|&(_, bit)| bit.is_power_of_two() && graph.is_number(zero, 0))?;
    let reads_sign = |each: &Use| match graph[each.user].op {
        Op::Blend => {
            each.operand == 0
                && cx.target().has(SSE41)
                && !graph[each.user].operands.iter().any(|&arm| graph.is_constant(arm))
        }
        Op::Simd(Simd::SignMask) => true,
        _ => false,
    };
    if ty.bits() == 16 || !graph.one_use(masked) || !graph.uses(root).iter().all(reads_sign) {
        return None;
    }
    let (raised, zero) = (cx.binary_with(Shl, x, ty.bits() - 1 - bit.ilog2()), cx.int(ty, 0));
    let mask = cx.make(
        Op::Mask(if predicate == Predicate::EQ { Predicate::SGE } else { Predicate::SLT }),
        ty,
        &[raised, zero],
    );
    cx.replace(mask, note!("Only the signs of {} are read, and it tests one bit of {}.", root, x))
}

fn invert_signs(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let [mask] = graph.operands_of(root.value(), &Op::Simd(Simd::SignMask))?;
    let (ty, inner) = (graph.ty(mask), graph.through_bitcasts(mask));
    let tested = || sign_test(graph, inner).filter(|&(x, is_negative)| !is_negative && graph.ty(x).bits() == ty.bits());
    let x = graph.not(inner).or_else(|| Some(tested()?.0)).filter(|_| graph.one_use(inner))?;
    let x = cx.bitcast(x, ty);
    let signs = cx.rebuild(root, &[x]).value();
    let inverted = cx.binary_with(Xor, signs, ones(ty.lanes() as u32));
    cx.replace(inverted, note!("{} has the opposite signs of {}.", mask, x))
}
