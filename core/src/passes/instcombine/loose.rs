//! Identities of real numbers, which hold of floats only under `reassoc`.

use super::draft::{self, if_shorter};
use super::orders;
use crate::rewrite::prelude::*;
use Binary::*;

pub static RULES: &[Rule] = &[Rule {
    id: "reassociate.factor",
    title: "Factor floats as if they were exact",
    why: "Under `reassoc`, an identity of real numbers may be used although it rounds otherwise. \
          Here it saves an operation.",
    llvm: "factorizeFAddFSub, InstCombinerImpl::foldFMulReassoc",
    roots: &[Opcode::Binary, Opcode::Unary],
    example: "%a = fmul fast float %x, %y\n%b = fmul fast float %x, %z\n%r = fadd fast float %a, %b",
    apply: factor,
    ..Rule::OPTIONAL
}];

fn factor(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let node = &graph[root];
    if !node.flags.has(Flags::REASSOC) {
        return None;
    }
    let (left, right) = (&graph[node.operands[0].node], &graph[node.operands.last()?.node]);
    let flags = node.flags & left.flags & right.flags;
    if !flags.has(Flags::REASSOC) || left.op != right.op {
        return None;
    }
    let (x, y) = (*left.operands.first()?, *right.operands.first()?);
    let ty = node.ty();
    let inner = |cx: &mut Cx, op: Binary, a: Value, b: Value| {
        draft::simplified(cx, &Op::Binary(op), ty, &[a, b]).unwrap_or_else(|| cx.binary_flagged(op, flags, a, b))
    };
    let new = match (&node.op, &left.op) {
        // a * c ± b * c → (a ± b) * c, a / c ± b / c → (a ± b) / c
        (&Op::Binary(outer @ (FAdd | FSub)), &Op::Binary(op @ (FMul | FDiv))) if flags.has(Flags::NSZ) => {
            let partner = |common: Value| orders(op, y, right.operands[1]).find(|pair| pair.1 == common);
            let (a, (b, common)) =
                orders(op, x, left.operands[1]).find_map(|(a, common)| Some((a, partner(common)?)))?;
            let rest = inner(cx, outer, a, b);
            cx.binary_flagged(op, flags, rest, common)
        }
        // √x * √x → x
        (Op::Binary(FMul), Op::Unary(Unary::Sqrt)) if x == y && flags.has(Flags::NNAN | Flags::NSZ) => x,
        // √x * √y → √(x * y), √x / √y → √(x / y)
        (&Op::Binary(op @ (FMul | FDiv)), Op::Unary(Unary::Sqrt)) if flags.has(Flags::NNAN | Flags::NSZ) => {
            let under = inner(cx, op, x, y);
            cx.make_with(left.op.clone(), flags, ty, &[under])
        }
        // √(x * x) → |x|
        (Op::Unary(Unary::Sqrt), Op::Binary(FMul)) if left.operands[1] == x => {
            cx.make_with(Op::Unary(Unary::FAbs), flags, ty, &[x])
        }
        // eˣ * eʸ → eˣ⁺ʸ, eˣ / eʸ → eˣ⁻ʸ
        (&Op::Binary(op @ (FMul | FDiv)), Op::Math(Math::Exp | Math::Exp2)) if flags.has(Flags::FAST) => {
            let power = inner(cx, if op == FMul { FAdd } else { FSub }, x, y);
            cx.make_with(left.op.clone(), flags, ty, &[power])
        }
        _ => return None,
    };
    let new = if_shorter(cx, root, new)?;
    cx.replace(new, note!("As real numbers, {} and {} are equal.", root, new))
}
