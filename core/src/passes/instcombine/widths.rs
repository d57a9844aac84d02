//! Arithmetic that gives the same in another type, with fewer casts around it.

use super::draft::{self, Best, if_shorter};
use crate::analysis::bits::known;
use crate::analysis::range::{Range, never_wraps, range};
use crate::eval::fold_lane;
use crate::rewrite::prelude::*;
use Binary::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "cast.widen",
        title: "Compute in the wide type",
        why: "The low bits of this expression come out the same in the type that its inputs were cut from. \
              At most a mask then takes the place of the casts.",
        llvm: "canEvaluateZExtd",
        roots: &[Opcode::Cast],
        example: "%a = trunc i32 %x to i8\n%b = trunc i32 %y to i8\n%sum = add i8 %a, %b\n%r = zext i8 %sum to i32",
        apply: widen,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "cast.exact-arithmetic",
        title: "Compute before converting",
        why: "The operands are small enough that the operation neither wraps nor rounds, in either type. \
              One conversion of the result replaces one of each operand.",
        llvm: "InstCombinerImpl::narrowMathIfNoOverflow, foldFBinOpOfIntCasts",
        roots: &[Opcode::Binary],
        example: "%a = and i32 %x, 255\n%b = and i32 %y, 255\n%p = sitofp i32 %a to float\n\
                  %q = sitofp i32 %b to float\n%r = fadd float %p, %q",
        apply: exact_arithmetic,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "cast.narrow-float",
        title: "Compute in the narrow float",
        why: "The wide format has over twice the digits, so rounding to it first changes nothing. \
              The extensions are not needed.",
        llvm: "InstCombinerImpl::visitFPTrunc",
        roots: &[Opcode::Cast, Opcode::Compare],
        example: "%a = fpext float %x to double\n%b = fpext float %y to double\n%sum = fadd double %a, %b\n\
                  %r = fptrunc double %sum to float",
        apply: narrow_float,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "cast.exact",
        title: "Skip a conversion that loses nothing",
        why: "Every value that can occur fits the type in the middle exactly. One cast, or none, gives the same.",
        llvm: "isKnownExactCastIntToFP",
        roots: &[Opcode::Cast, Opcode::Unary],
        example: "%a = and i32 %x, 255\n%f = sitofp i32 %a to float\n%r = fpext float %f to double",
        apply: exact_cast,
        ..Rule::OPTIONAL
    },
];

/// A value of `ty` whose low bits are those of `value`.
fn widened(cx: &mut Cx, value: Value, ty: Type, depth: u32) -> Option<Value> {
    let graph = cx.graph;
    let node = &graph[value.node];
    let first = match node.op {
        Op::Const(_) => return draft::simplified(cx, &Op::Cast(Cast::ZExt), ty, &[value]),
        Op::Cast(cast @ (Cast::Trunc | Cast::ZExt | Cast::SExt)) => {
            let extension = if cast == Cast::SExt { cast } else { Cast::ZExt };
            return Some(cx.resize(extension, node.operands[0], ty.bits()));
        }
        _ if depth == 0 || !graph.one_use(value) => return None,
        Op::Binary(Add | Sub | Mul | And | Or | Xor) => 0,
        Op::Binary(Shl) if graph.is_constant(node.operands[1]) => 0,
        Op::Select => 1,
        _ => return None,
    };
    let mut operands = node.operands.clone();
    for operand in &mut operands[first..] {
        *operand = widened(cx, *operand, ty, depth - 1)?;
    }
    Some(cx.make(node.op.clone(), ty, &operands))
}

fn widen(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let ty = graph[root].ty();
    let (cast @ (Cast::ZExt | Cast::SExt), narrow) = graph.any_cast(root.value())? else { return None };
    // A vector has more lanes to a register while they are narrow.
    if ty.bits() > 64 || ty.is_vector() && !matches!(graph[narrow.node].op, Op::Binary(And | Or | Xor)) {
        return None;
    }
    let width = graph.ty(narrow).bits();
    let wide = widened(cx, narrow, ty, 4)?;
    let is_masked = graph.binary(narrow, And).is_some_and(|(_, mask)| graph.splat(mask).is_some());
    let new = match cast {
        Cast::ZExt if is_masked => wide,
        Cast::ZExt => cx.binary_with(And, wide, ones(width)),
        _ => {
            let top = cx.binary_with(Shl, wide, ty.bits() - width);
            cx.binary_with(AShr, top, ty.bits() - width)
        }
    };
    let new = if_shorter(cx, root, new)?;
    cx.replace(new, note!("{} is computed as {}, of which the low {} bits are kept.", narrow, ty, width))
}

/// The integer of type `ty` that `cast` turns into this value, and its range.
fn converted(cx: &mut Cx, value: Value, cast: Cast, ty: Type) -> Option<(Value, Range)> {
    let graph = cx.graph;
    let (twin, back) = match cast {
        Cast::ZExt => (Cast::SExt, Cast::Trunc),
        Cast::SExt => (Cast::ZExt, Cast::Trunc),
        Cast::UiToFp => (Cast::SiToFp, Cast::FpToUi),
        _ => (Cast::UiToFp, Cast::FpToSi),
    };
    if let Some(bits) = graph.splat(value) {
        let narrow = fold_lane(&Op::Cast(back), Flags::NONE, ty, &[(graph.ty(value), Lane::Bits(bits))])?;
        let again = fold_lane(&Op::Cast(cast), Flags::NONE, graph.ty(value), &[(ty, narrow)])?;
        let number = narrow.bits().filter(|_| again == Lane::Bits(bits))?;
        return Some((cx.bits(ty, number), Range::exactly(number, ty.bits())));
    }
    let (own, x) = graph.any_cast(value).filter(|found| graph.ty(found.1) == ty)?;
    let range = range(graph, x);
    // Without a sign, the two casts agree.
    let has_no_sign = range.smin() >= 0 || graph[value.node].flags.has(Flags::NNEG);
    (own == cast || own == twin && has_no_sign).then_some((x, range))
}

/// Every integer of the range is a number of this format.
fn is_exact(range: Range, with_sign: bool, format: Format) -> bool {
    let size = if with_sign { range.smin().unsigned_abs().max(range.smax().unsigned_abs()) } else { range.umax() };
    size <= 2 << format.fraction_bits()
}

fn exact_arithmetic(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let ty = graph[root].ty();
    let (op, a, b) = graph.any_binary(root.value())?;
    let (own, x) = graph.any_cast(a).or(graph.any_cast(b))?;
    let (op, casts) = match (op, own) {
        (Add | Sub | Mul | UDiv | URem, Cast::ZExt | Cast::SExt) => (op, [Cast::ZExt, Cast::SExt]),
        (FAdd, Cast::UiToFp | Cast::SiToFp) => (Add, [Cast::SiToFp, Cast::UiToFp]),
        (FSub, Cast::UiToFp | Cast::SiToFp) => (Sub, [Cast::SiToFp, Cast::UiToFp]),
        (FMul, Cast::UiToFp | Cast::SiToFp) => (Mul, [Cast::SiToFp, Cast::UiToFp]),
        _ => return None,
    };
    let narrow = graph.ty(x);
    // Vector units multiply floats and wide lanes better than narrow integers.
    if narrow.bits() == 1 || op == Mul && ty.is_vector() {
        return None;
    }
    let mut best = Best::shorter(root);
    for cast in casts {
        let Some(((x, left), (y, right))) = converted(cx, a, cast, narrow).zip(converted(cx, b, cast, narrow)) else {
            continue;
        };
        let with_sign = matches!(cast, Cast::SExt | Cast::SiToFp);
        let flag = if with_sign { Flags::NSW } else { Flags::NUW };
        let (fits, flag) =
            if op.can_trap() { (!with_sign, Flags::NONE) } else { (never_wraps(op, flag, left, right), flag) };
        // 0 * -1 is -0 as a float.
        let may_give_minus_zero = |p: Range, q: Range| op == Mul && with_sign && p.contains(0) && q.smin() < 0;
        let rounds_alike = ty.format().is_none_or(|format| {
            [(left, right), (right, left)]
                .iter()
                .all(|&(p, q)| is_exact(p, with_sign, format) && !may_give_minus_zero(p, q))
        });
        if fits && rounds_alike {
            let result = cx.binary_flagged(op, flag, x, y);
            let new = cx.cast(cast, result, ty);
            best.offer(cx, new);
            // With a constant there is no cast to save, but the integer operation is faster and may fold.
            if ty.is_float() && !ty.is_vector() {
                best.offer_as_long(cx, new);
            }
        }
    }
    let new = best.value?;
    cx.replace(new, note!("{} is exact as {}.", root, narrow))
}

/// The float of type `ty` that this one is an extension of.
fn unextended(cx: &mut Cx, value: Value, ty: Type) -> Option<Value> {
    let graph = cx.graph;
    if let Some(x) = graph.cast(value, Cast::FpExt) {
        return (graph.ty(x).bits() <= ty.bits())
            .then(|| if graph.ty(x) == ty { x } else { cx.cast(Cast::FpExt, x, ty) });
    }
    let (wide, narrow) = (graph.ty(value).format()?, ty.format()?);
    let is_kept = |bits: u128| narrow.number(narrow.nearest(wide.number(bits))) == wide.number(bits);
    if !graph.lanes(value)?.iter().all(|lane| lane.bits().is_some_and(is_kept)) {
        return None;
    }
    draft::simplified(cx, &Op::Cast(Cast::FpTrunc), ty, &[value])
}

fn narrow_float(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let (id, ty) = match graph[root].op {
        Op::Cast(Cast::FpTrunc) => (graph[root].operands[0].node, graph[root].ty()),
        Op::Compare(_) => (root, graph.ty(graph.cast(graph[root].operands[0], Cast::FpExt)?)),
        _ => return None,
    };
    let node = &graph[id];
    // These give the same whether their operands are rounded or their result.
    let commutes = matches!(node.op, Op::Select | Op::Unary(Unary::FNeg | Unary::FAbs) | Op::Binary(CopySign));
    if !matches!(node.op, Op::Binary(_) | Op::Unary(_) | Op::Select | Op::Compare(_)) || cx.setting.odd_floats {
        return None;
    }
    let mut operands = node.operands.clone();
    for operand in &mut operands[usize::from(node.op == Op::Select)..] {
        *operand = match unextended(cx, *operand, ty) {
            Some(narrow) => narrow,
            None if commutes && node.op != Op::Binary(CopySign) => {
                draft::build(cx, Op::Cast(Cast::FpTrunc), ty, &[*operand])
            }
            None => return None,
        };
    }
    // The narrow result may overflow where the wide one does not.
    let new = cx.make_with(node.op.clone(), node.flags.without(Flags::NINF), graph[root].ty(), &operands);
    let new = if_shorter(cx, root, new)?;
    cx.replace(new, note!("{} gives the same on {}.", id, ty))
}

fn exact_cast(cx: &mut Cx, root: NodeId) -> Answer {
    use Cast::*;
    let graph = cx.graph;
    let node = &graph[root];
    let (ty, middle) = (node.ty(), node.operands[0]);
    let (first, x) = graph.any_cast(middle)?;
    let is_exact = || {
        let format = graph.ty(middle).format()?;
        let range = range(graph, x);
        // Zeros at the bottom need no digits, as long as the exponent has room.
        let spare =
            if format == Format::Half { 0 } else { known(graph, x).trailing_zeros().min(range.width - 1).min(64) };
        let by = Range::exactly(spare.into(), range.width);
        let digits =
            crate::analysis::range::of_binary(if first == SiToFp { AShr } else { LShr }, Flags::NONE, range, by);
        is_exact(digits, first == SiToFp, format).then_some(())
    };
    let new = match (first, &node.op) {
        (SiToFp | UiToFp, Op::Unary(op)) if op.is_rounding() => middle,
        (SiToFp | UiToFp, Op::Cast(FpExt | FpTrunc)) => is_exact().map(|()| cx.cast(first, x, ty))?,
        (SiToFp | UiToFp, Op::Cast(FpToSi | FpToUi)) => {
            is_exact().map(|()| cx.resize(if first == SiToFp { SExt } else { ZExt }, x, ty.bits()))?
        }
        // No half is as large as 2¹⁶.
        (FpToSi | FpToUi, Op::Cast(Trunc))
            if graph.ty(x).bits() == 16 && ty.bits() >= 16 + u32::from(first == FpToSi) =>
        {
            cx.cast(first, x, ty)
        }
        _ => return None,
    };
    cx.replace(new, note!("{} holds every value of {} exactly.", middle, x))
}
