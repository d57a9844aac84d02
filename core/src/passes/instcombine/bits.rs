//! Folds that follow from known bits, and from the bits that a user looks at.

use super::implied::decided;
use super::unread::unread;
use crate::analysis::bits::known;
use crate::analysis::given::Given;
use crate::rewrite::prelude::*;
use Binary::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "bits.known",
        title: "Replace a value whose bits are all known",
        why: "Whatever the operands are, every bit of the result comes out the same. So it is a constant.",
        llvm: "InstCombinerImpl::SimplifyDemandedBits",
        roots: &[Opcode::Binary, Opcode::Cast, Opcode::Unary],
        example: "%high = shl i32 %x, 8\n%low = trunc i32 %high to i8",
        apply: all_known,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "bits.in-range",
        title: "Drop a clamp of a value that is in range",
        why: "What is known of the operand keeps it within the limit. So the operand is the result.",
        llvm: "InstCombinerImpl::SimplifyDemandedUseBits",
        roots: &[Opcode::Binary, Opcode::Unary],
        example: "%rest = urem i32 %x, 10\n%r = call i32 @llvm.abs.i32(i32 %rest, i1 false)",
        apply: in_range,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "bits.unread",
        title: "Skip an operation on bits that nobody reads",
        why: "The user drops every bit that its operand's last operation changes. It can read the value from before.",
        llvm: "InstCombinerImpl::SimplifyDemandedUseBits",
        roots: &[Opcode::Binary, Opcode::Cast, Opcode::Compare, Opcode::Ternary],
        example: "%marked = or i32 %x, 256\n%byte = trunc i32 %marked to i8",
        apply: unread,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "bits.unsigned",
        title: "Use the unsigned form on values that are not negative",
        why: "With the sign bit clear, the signed and the unsigned operation agree. \
              The unsigned one needs no correction for the sign.",
        llvm: "InstCombinerImpl::visitSDiv",
        roots: &[Opcode::Binary, Opcode::Cast],
        example: "%byte = zext i8 %x to i32\n%quarter = sdiv i32 %byte, 4",
        apply: unsigned,
        ..Rule::OPTIONAL
    },
];

fn all_known(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let ty = graph[root].ty();
    let drops_bits =
        matches!(graph[root].op, Op::Binary(And | Or | Shl | LShr | AShr | UDiv | URem | SRem) | Op::Unary(_));
    let is_cut = graph[root].op == Op::Cast(Cast::Trunc) || graph[root].flags.has(Flags::NNEG);
    if !ty.is_int() || !drops_bits && !is_cut {
        return None;
    }
    let bits = known(graph, root.value());
    if bits.zeros ^ bits.ones != ones(ty.bits()) {
        return None;
    }
    let constant = cx.bits(ty, bits.ones);
    cx.replace(constant, note!("Every bit of {} is known: it is {}.", root, constant))
}

fn in_range(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    if !matches!(graph[root].op, Op::Unary(Unary::Abs) | Op::Binary(UMin | UMax | SMin | SMax | URem)) {
        return None;
    }
    let new = decided(cx, &Given::nothing(graph), root.value())?;
    cx.replace(new, note!("Given the ranges of its operands, {} is {}.", root, new))
}

fn unsigned(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let node = &graph[root];
    let (op, signed_operands) = match node.op {
        Op::Cast(Cast::SExt) => (Op::Cast(Cast::ZExt), 1),
        Op::Binary(AShr) => (Op::Binary(LShr), 1),
        Op::Binary(SDiv) => (Op::Binary(UDiv), 2),
        Op::Binary(SRem) => (Op::Binary(URem), 2),
        _ => return None,
    };
    let is_non_negative = |&x: &Value| known(graph, x).is_non_negative(graph.ty(x).bits());
    if !node.operands[..signed_operands].iter().all(is_non_negative) {
        return None;
    }
    let new = cx.make_with(op, node.flags, node.ty(), &node.operands);
    cx.replace(new, note!("{} is never negative.", node.operands[0]))
}
