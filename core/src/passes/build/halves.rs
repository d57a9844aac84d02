//! No target computes with halves. The DAG holds them as integers, and does their arithmetic on floats.

use super::BUILD;
use crate::passes::operations::float::copy_sign;
use crate::passes::types::incoming;
use crate::rewrite::prelude::*;
use Binary::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "build.half-arithmetic",
        title: "Compute with halves as floats",
        why: "No instruction computes with halves. A float has more than twice a half's digits, so rounding first to a float and then to a half gives what \
              one rounding would.",
        llvm: "DAGTypeLegalizer::SoftPromoteHalfResult",
        roots: &[
            Opcode::Unary,
            Opcode::Binary,
            Opcode::Ternary,
            Opcode::Math,
            Opcode::Compare,
            Opcode::Cast,
            Opcode::Reduce,
        ],
        example: "%h = fptrunc float %x to half\n%square = fmul half %h, %h\n%r = fpext half %square to float",
        apply: compute_as_floats,
        ..BUILD
    },
    Rule {
        id: "build.half-conversion",
        title: "Convert a half",
        why: "The target may convert a vector of four halves at once. If not, the exponent and the fraction are moved \
              with integer operations.",
        llvm: "SelectionDAGLegalize::ExpandNode for FP16_TO_FP and FP_TO_FP16",
        // A combine may take one lane out of a conversion that was left whole.
        phases: &[Phase::Build, Phase::LegaliseTypes],
        roots: &[Opcode::Cast],
        example: "%h = bitcast i16 %x to half\n%r = fpext half %h to float",
        apply: convert,
        ..BUILD
    },
    Rule {
        id: "build.half-bits",
        title: "Hold halves as integers",
        why: "No register holds halves. This operation only moves its lanes, so it does the same to 16-bit integers.",
        llvm: "DAGTypeLegalizer::SoftPromoteHalfResult",
        routine: true,
        example: "%h = load half, ptr %p\n%r = fpext half %h to float",
        apply: move_as_integers,
        ..BUILD
    },
];

const HALF: Format = Format::Half;

fn is_half(ty: Type) -> bool {
    ty.lane() == Type::F16
}

fn as_bits(cx: &mut Cx, value: Value) -> Value {
    let ty = cx.ty(value);
    if is_half(ty) { cx.bitcast(value, ty.as_int()) } else { value }
}

/// Halves as the wider floats `lane`. Any other value stays as it is.
fn widen(cx: &mut Cx, value: Value, lane: Type) -> Value {
    let ty = cx.ty(value);
    if !is_half(ty) {
        return value;
    }
    let bits = as_bits(cx, value);
    let float = cx.cast(Cast::FromHalf, bits, ty.of(Type::F32));
    if lane == Type::F32 { float } else { cx.cast(Cast::FpExt, float, ty.of(lane)) }
}

fn narrow(cx: &mut Cx, float: Value) -> Value {
    let ty = cx.ty(float).of(Type::F16);
    let bits = cx.cast(Cast::ToHalf, float, ty.as_int());
    cx.bitcast(bits, ty)
}

fn compute_as_floats(cx: &mut Cx, root: NodeId) -> Answer {
    if !cx.graph.types_around(root).any(is_half) {
        return None;
    }
    let node = &cx.graph[root];
    let (x, ty) = (node.operands[0], node.ty());
    if let Some(bits) = change_sign(cx, node) {
        let result = cx.bitcast(bits, ty);
        return cx.replace(result, note!("{} changes only the sign bit of a half.", root));
    }
    let result = match node.op {
        Op::Cast(Cast::FpExt) => widen(cx, x, ty.lane()),
        Op::Cast(Cast::FpTrunc) => narrow(cx, x),
        // The product of two halves is exact in a double, and so is all of the sum that can matter.
        Op::Ternary(Ternary::Fma) => {
            let [a, b, c] = [0, 1, 2].map(|operand| widen(cx, node.operands[operand], Type::F64));
            let product = cx.binary(FMul, a, b);
            let sum = cx.binary(FAdd, product, c);
            narrow(cx, sum)
        }
        Op::Ternary(Ternary::FMulAdd) => {
            let product = cx.binary(FMul, x, node.operands[1]);
            cx.binary(FAdd, product, node.operands[2])
        }
        // Each partial result is rounded to a half.
        Op::Reduce(op @ (FAdd | FMul)) => {
            let vector = *node.operands.last()?;
            let mut terms = node.operands[..node.operands.len() - 1].to_vec();
            terms.extend((0..cx.ty(vector).lanes()).map(|lane| cx.extract(vector, lane)));
            terms.into_iter().reduce(|total, term| cx.binary(op, total, term))?
        }
        _ => {
            let operands: Values = node.operands.iter().map(|&value| widen(cx, value, Type::F32)).collect();
            let wide = cx.make(node.op.clone(), if is_half(ty) { ty.of(Type::F32) } else { ty }, &operands);
            if is_half(ty) { narrow(cx, wide) } else { wide }
        }
    };
    cx.replace(result, note!("{} is done on wider floats.", root))
}

/// These keep even a NaN's other bits, so they cannot go through a conversion.
fn change_sign(cx: &mut Cx, node: &Node) -> Option<Value> {
    let x = as_bits(cx, node.operands[0]);
    Some(match node.op {
        Op::Unary(Unary::FNeg) => cx.binary_with(Xor, x, HALF.sign()),
        Op::Unary(Unary::FAbs) => cx.binary_with(And, x, !HALF.sign()),
        Op::Binary(CopySign) => {
            let other = as_bits(cx, node.operands[1]);
            copy_sign(cx, x, other)
        }
        _ => return None,
    })
}

fn convert(cx: &mut Cx, root: NodeId) -> Answer {
    let (cast @ (Cast::FromHalf | Cast::ToHalf), x) = cx.graph.any_cast(root.value())? else { return None };
    let (ty, source) = (cx.graph[root].ty(), cx.ty(x));
    let four = Type::F32.times(4);
    let has_instructions = cx.table().has(Op::Simd(Simd::Extend(Cast::FromHalf, 0)), four.recut(Type::I16), four);
    let from_doubles = || cx.table().has(Op::Simd(Simd::Narrow(cast)), four.recut(Type::F64), four.recut(Type::I16));
    if !has_instructions || (source.lane() == Type::F64 && !from_doubles()) {
        let result = if cast == Cast::FromHalf { from_bits(cx, x) } else { to_bits(cx, x)? };
        return cx.replace(result, note!("No instruction does {}, so it is done on the bits.", root));
    }
    if ty.is_vector() {
        return None;
    }
    let lanes = if source == Type::F64 { 2 } else { four.lanes() };
    let nothing = cx.poison(source.times(lanes));
    let vector = cx.insert(nothing, x, 0);
    let converted = cx.cast(cast, vector, ty.times(lanes));
    let result = cx.extract(converted, 0);
    cx.replace(result, note!("{} is done in the first lane of a vector.", root))
}

/// `a < bound ? x : y`, where the top bit of `a` is clear.
fn below(cx: &mut Cx, a: Value, bound: u128, x: Value, y: Value) -> Value {
    let bound = cx.bits(cx.ty(a), bound);
    let is_below = cx.compare(Predicate::SLT, a, bound);
    cx.select(is_below, x, y)
}

/// What to add to a half's exponent, once that is in the place of the wider format's.
fn extra_bias(format: Format) -> u128 {
    u128::from(format.bias() - HALF.bias()) << format.fraction_bits()
}

/// The float that the bits of a half stand for.
fn from_bits(cx: &mut Cx, half: Value) -> Value {
    let (format, ty) = (Format::Single, cx.ty(half).of(Type::F32));
    let bits = cx.resize(Cast::ZExt, half, format.bits());
    let magnitude = cx.binary_with(And, bits, HALF.sign() - 1);

    // 0x3c00 << 13 = 0x0780_0000, and with the extra bias 0x3f80_0000: both are 1.0.
    let moved = cx.binary_with(Shl, magnitude, format.fraction_bits() - HALF.fraction_bits());
    let normal = cx.binary_with(Add, moved, extra_bias(format));
    let not_finite = cx.binary_with(Or, moved, format.infinity());

    // A denormal counts multiples of the least half.
    let count = cx.cast(Cast::SiToFp, magnitude, ty);
    let least = cx.bits(ty, format.nearest(HALF.number(1)));
    let denormal = cx.binary(FMul, count, least);
    let denormal = cx.bitcast(denormal, ty.as_int());

    let large = below(cx, magnitude, HALF.infinity(), normal, not_finite);
    let unsigned = below(cx, magnitude, 1 << HALF.fraction_bits(), denormal, large);
    let sign = cx.binary_with(And, bits, HALF.sign());
    let sign = cx.binary_with(Shl, sign, format.bits() - HALF.bits());
    let whole = cx.binary(Or, unsigned, sign);
    cx.bitcast(whole, ty)
}

/// The bits of the half that is nearest to a float or a double.
fn to_bits(cx: &mut Cx, float: Value) -> Option<Value> {
    let ty = cx.ty(float);
    let (format, integer) = (ty.format()?, ty.as_int());
    let bits = cx.bitcast(float, integer);
    let magnitude = cx.binary_with(And, bits, format.sign() - 1);

    // Just under half of the last place is added, and one more if that place is odd, so ties go to even.
    let lost = format.fraction_bits() - HALF.fraction_bits();
    let kept = cx.binary_with(LShr, magnitude, lost);
    let odd = cx.binary_with(And, kept, 1u8);
    let rounded = cx.binary_with(Add, magnitude, ones(lost - 1).wrapping_sub(extra_bias(format)));
    let rounded = cx.binary(Add, rounded, odd);
    let normal = cx.binary_with(LShr, rounded, lost);

    // Added to a power of two whose last place is the least half, a denormal is rounded by the addition.
    let power = format.nearest(HALF.number(1) * 2f64.powi(format.fraction_bits() as i32));
    let positive = cx.bitcast(magnitude, ty);
    let sum = cx.binary_with(FAdd, positive, power);
    let sum = cx.bitcast(sum, integer);
    let denormal = cx.binary_with(Sub, sum, power);

    let [infinity, nan] = [HALF.infinity(), HALF.quiet_nan()].map(|bits| cx.bits(integer, bits));
    let not_finite = below(cx, magnitude, format.infinity() + 1, infinity, nan);
    let too_large = format.nearest(2f64.powi(HALF.bias() as i32 + 1));
    let large = below(cx, magnitude, too_large, normal, not_finite);
    let least_normal = format.nearest(HALF.number(1 << HALF.fraction_bits()));
    let unsigned = below(cx, magnitude, least_normal, denormal, large);
    let sign = cx.binary_with(LShr, bits, format.bits() - HALF.bits());
    let sign = cx.binary_with(And, sign, HALF.sign());
    let whole = cx.binary(Or, unsigned, sign);
    Some(cx.resize(Cast::Trunc, whole, HALF.bits()))
}

/// Each half is left as a bitcast of integers, which its users look through, and which dies with the last of them.
fn move_as_integers(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, node) = (cx.graph, &cx.graph[root]);
    if !graph.types_around(root).any(is_half) {
        return None;
    }
    let operands: Values = match node.op {
        Op::Const(_) | Op::Intrinsic(_) => return None,
        Op::Bitcast => return drop_wrapper(cx, root),
        Op::Phi(_) => incoming(cx, root, as_bits)?.into(),
        _ if only_moves(&node.op) => node.operands.iter().map(|&value| as_bits(cx, value)).collect(),
        _ => return cx.refuse("cannot compile this operation on the type half".into()),
    };
    let types: Types = node.types.iter().map(|&ty| if is_half(ty) { ty.as_int() } else { ty }).collect();
    let moved = cx.draft(node.op.clone(), Flags::NONE, &types, &operands);
    for (index, &ty) in node.types.iter().enumerate() {
        let result = cx.bitcast(moved.result(index), ty);
        cx.redirect(root.result(index), result);
    }
    cx.finish(note!("{} moves the bits of its halves as integers.", root))
}

fn only_moves(op: &Op) -> bool {
    use Opcode::*;
    let is_transfer = op.opcode() == Simd && op.effect() != Effect::None;
    is_transfer || matches!(op.opcode(), Select | Freeze | Extract | Insert | Shuffle | Build | Splat | Load | Store)
}

/// bitcast(bitcast(x)) → bitcast(x), where the middle type has halves
fn drop_wrapper(cx: &mut Cx, root: NodeId) -> Answer {
    let node = &cx.graph[root];
    let x = node.operands[0];
    if !is_half(cx.ty(x)) || !matches!(cx.graph[x.node].op, Op::Bitcast | Op::Const(_)) {
        return None;
    }
    let direct = cx.bitcast(x, node.ty());
    cx.redirect(root.value(), direct);
    cx.finish(note!("{} reads the bits of {} directly.", root, x))
}
