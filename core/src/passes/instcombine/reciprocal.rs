//! Division of floats by a power of two.

use crate::rewrite::prelude::*;

pub static RULES: &[Rule] = &[Rule {
    id: "float.reciprocal",
    title: "Multiply by an exact reciprocal",
    why: "Dividing by a power of two only changes the exponent, and so does multiplying by its reciprocal. \
          A multiplication is faster.",
    llvm: "InstCombinerImpl::foldFDivConstantDivisor",
    roots: &[Opcode::Binary],
    example: "%quarter = fdiv float %x, 4.0",
    apply: multiply,
    ..Rule::OPTIONAL
}];

/// x / 2ⁿ → x * 2⁻ⁿ
fn multiply(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, ty) = (cx.graph, cx.graph[root].ty());
    let (x, divisor) = graph.binary_with(root.value(), Binary::FDiv)?;
    let factor = cx.bits(ty, exact_reciprocal(ty, divisor)?);
    let new = cx.binary_flagged(Binary::FMul, graph[root].flags, x, factor);
    cx.replace(new, note!("{} is a power of two, so this is fmul with {}.", graph[root].operands[1], factor))
}

/// The bits of 2⁻ⁿ, given those of 2ⁿ, with either sign.
fn exact_reciprocal(ty: Type, bits: u128) -> Option<u128> {
    let format = ty.format()?;
    let divisor = format.number(bits);
    // The shift drops a double's sign and its 11 bits of exponent: 4.0 is 0x4010_0000_0000_0000, and leaves 0.
    let has_fraction = divisor.to_bits() << 12 != 0;
    let both_are_normal = (1e-30..1e30).contains(&divisor.abs());
    let reciprocal = format.nearest(divisor.recip());
    if has_fraction || !both_are_normal || divisor == 1.0 || format.number(reciprocal) != divisor.recip() {
        return None;
    }
    Some(reciprocal)
}
