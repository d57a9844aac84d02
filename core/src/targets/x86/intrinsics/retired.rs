//! Names that LLVM now reads as plain IR, and that its tests and old reports still have. Those of AVX need no AVX.

use super::entry::*;
use super::floats::{lowest, of_lowest, on_lowest};
use crate::graph::{Access, Binary::*, Cast, Cast::*, Op, Pattern, Ternary, Type, Unary};
use crate::targets::shorthand::*;

const WIDE_PS: Type = Type::F32.times(8);
const WIDE_PD: Type = Type::F64.times(4);
const WIDE_D: Type = Type::I32.times(8);

pub static INTRINSICS: &[Entry] = &[
    on_lowest("sse.add.ss", PS, &[PS; 2], |_, x| of_lowest(FAdd, x)),
    on_lowest("sse2.add.sd", PD, &[PD; 2], |_, x| of_lowest(FAdd, x)),
    on_lowest("sse.sub.ss", PS, &[PS; 2], |_, x| of_lowest(FSub, x)),
    on_lowest("sse2.sub.sd", PD, &[PD; 2], |_, x| of_lowest(FSub, x)),
    on_lowest("sse.mul.ss", PS, &[PS; 2], |_, x| of_lowest(FMul, x)),
    on_lowest("sse2.mul.sd", PD, &[PD; 2], |_, x| of_lowest(FMul, x)),
    on_lowest("sse.div.ss", PS, &[PS; 2], |_, x| of_lowest(FDiv, x)),
    on_lowest("sse2.div.sd", PD, &[PD; 2], |_, x| of_lowest(FDiv, x)),
    spelt("sse2.cvtdq2pd", PD, &[D], |ty, x| low_lanes(SiToFp, ty, x)),
    spelt("sse2.cvtps2pd", PD, &[PS], |ty, x| low_lanes(FpExt, ty, x)),
    spelt("sse41.pmovsxbw", W, &[B], |ty, x| low_lanes(SExt, ty, x)),
    spelt("sse41.pmovsxbd", D, &[B], |ty, x| low_lanes(SExt, ty, x)),
    spelt("sse41.pmovsxbq", Q, &[B], |ty, x| low_lanes(SExt, ty, x)),
    spelt("sse41.pmovsxwd", D, &[W], |ty, x| low_lanes(SExt, ty, x)),
    spelt("sse41.pmovsxwq", Q, &[W], |ty, x| low_lanes(SExt, ty, x)),
    spelt("sse41.pmovsxdq", Q, &[D], |ty, x| low_lanes(SExt, ty, x)),
    spelt("sse41.pmovzxbw", W, &[B], |ty, x| low_lanes(ZExt, ty, x)),
    spelt("sse41.pmovzxbd", D, &[B], |ty, x| low_lanes(ZExt, ty, x)),
    spelt("sse41.pmovzxbq", Q, &[B], |ty, x| low_lanes(ZExt, ty, x)),
    spelt("sse41.pmovzxwd", D, &[W], |ty, x| low_lanes(ZExt, ty, x)),
    spelt("sse41.pmovzxwq", Q, &[W], |ty, x| low_lanes(ZExt, ty, x)),
    spelt("sse41.pmovzxdq", Q, &[D], |ty, x| low_lanes(ZExt, ty, x)),
    spelt("sse2.pmulu.dq", Q, &[D; 2], |_, x| even_products(ZExt, x)),
    spelt("sse41.pmuldq", Q, &[D; 2], |_, x| even_products(SExt, x)),
    spelt("sse41.pblendw", W, &[W, W, I8], blend).immediate(),
    spelt("sse41.pblendw", W, &[W, W, I32], blend).immediate(),
    spelt("sse41.blendps", PS, &[PS, PS, I8], blend).immediate(),
    spelt("sse41.blendps", PS, &[PS, PS, I32], blend).immediate(),
    spelt("sse41.blendpd", PD, &[PD, PD, I8], blend).immediate(),
    spelt("sse41.blendpd", PD, &[PD, PD, I32], blend).immediate(),
    spelt("sse2.pshuf.d", D, &[D, I8], |_, x| shuffle_four(0, x)).immediate(),
    spelt("sse2.pshufl.w", W, &[W, I8], |_, x| shuffle_four(0, x)).immediate(),
    spelt("sse2.pshufh.w", W, &[W, I8], |_, x| shuffle_four(4, x)).immediate(),
    entry("sse41.movntdqa", Op::Load(Access::aligned(16)), Q, &[Type::PTR]),
    spelt("avx.vextractf128.ps.256", PS, &[WIDE_PS, I8], extract_half).immediate(),
    spelt("avx.vinsertf128.ps.256", WIDE_PS, &[WIDE_PS, PS, I8], insert_half).immediate(),
    spelt("avx.vextractf128.pd.256", PD, &[WIDE_PD, I8], extract_half).immediate(),
    spelt("avx.vinsertf128.pd.256", WIDE_PD, &[WIDE_PD, PD, I8], insert_half).immediate(),
    spelt("avx.vextractf128.si.256", D, &[WIDE_D, I8], extract_half).immediate(),
    spelt("avx.vinsertf128.si.256", WIDE_D, &[WIDE_D, D, I8], insert_half).immediate(),
    spelt("fma.vfmadd.ps", PS, &[PS; 3], |_, x| fused([false, false], unpack(x))),
    spelt("fma.vfmadd.ss", PS, &[PS; 3], |_, x| fused_lowest([false, false], x)),
    spelt("fma.vfmadd.pd", PD, &[PD; 3], |_, x| fused([false, false], unpack(x))),
    spelt("fma.vfmadd.sd", PD, &[PD; 3], |_, x| fused_lowest([false, false], x)),
    spelt("fma.vfmsub.ps", PS, &[PS; 3], |_, x| fused([false, true], unpack(x))),
    spelt("fma.vfmsub.ss", PS, &[PS; 3], |_, x| fused_lowest([false, true], x)),
    spelt("fma.vfmsub.pd", PD, &[PD; 3], |_, x| fused([false, true], unpack(x))),
    spelt("fma.vfmsub.sd", PD, &[PD; 3], |_, x| fused_lowest([false, true], x)),
    spelt("fma.vfnmadd.ps", PS, &[PS; 3], |_, x| fused([true, false], unpack(x))),
    spelt("fma.vfnmadd.ss", PS, &[PS; 3], |_, x| fused_lowest([true, false], x)),
    spelt("fma.vfnmadd.pd", PD, &[PD; 3], |_, x| fused([true, false], unpack(x))),
    spelt("fma.vfnmadd.sd", PD, &[PD; 3], |_, x| fused_lowest([true, false], x)),
    spelt("fma.vfnmsub.ps", PS, &[PS; 3], |_, x| fused([true, true], unpack(x))),
    spelt("fma.vfnmsub.ss", PS, &[PS; 3], |_, x| fused_lowest([true, true], x)),
    spelt("fma.vfnmsub.pd", PD, &[PD; 3], |_, x| fused([true, true], unpack(x))),
    spelt("fma.vfnmsub.sd", PD, &[PD; 3], |_, x| fused_lowest([true, true], x)),
];

/// The lanes of one vector that a mask names.
fn pick(vector: &Pattern, mask: impl IntoIterator<Item = usize>) -> Pattern {
    shuffle(vector.clone(), vector.clone(), mask)
}

fn low_lanes(widening: Cast, ty: Type, operands: &[Pattern]) -> Pattern {
    cast(widening, pick(&operands[0], 0..ty.lanes()), ty)
}

fn even_products(extension: Cast, operands: &[Pattern]) -> Pattern {
    let [a, b] = unpack(operands).map(|each| cast(extension, pick(&each, [0, 2]), Q));
    binary(Mul, a, b)
}

/// Each bit of the immediate takes its lane from `b`.
fn blend(ty: Type, operands: &[Pattern]) -> Pattern {
    let [a, b] = unpack(operands);
    let immediate = immediate_of(operands);
    shuffle(a, b, (0..ty.lanes()).map(|lane| lane + (immediate >> lane & 1) * ty.lanes()))
}

/// Two bits of the immediate choose each of the four lanes from `first` on.
fn shuffle_four(first: usize, operands: &[Pattern]) -> Pattern {
    let immediate = immediate_of(operands);
    let source = |lane: usize| match lane.checked_sub(first) {
        Some(place @ 0..4) => first + (immediate >> (2 * place) & 3),
        _ => lane,
    };
    pick(&operands[0], (0..operands[0].ty().lanes()).map(source))
}

fn extract_half(ty: Type, operands: &[Pattern]) -> Pattern {
    let first = immediate_of(operands) % 2 * ty.lanes();
    pick(&operands[0], first..first + ty.lanes())
}

fn insert_half(ty: Type, operands: &[Pattern]) -> Pattern {
    let (lanes, half) = (ty.lanes(), ty.lanes() / 2);
    let twice = pick(&operands[1], (0..lanes).map(|lane| lane % half));
    let is_replaced = |lane: usize| lane / half == immediate_of(operands) % 2;
    shuffle(operands[0].clone(), twice, (0..lanes).map(|lane| if is_replaced(lane) { lanes + lane } else { lane }))
}

/// ±a × b ± c, rounded once
fn fused([negates_product, negates_addend]: [bool; 2], [a, b, c]: [Pattern; 3]) -> Pattern {
    let signed = |is_negated: bool, value: Pattern| if is_negated { unary(Unary::FNeg, value) } else { value };
    let ty = a.ty();
    node(Op::Ternary(Ternary::Fma), ty, [signed(negates_product, a), b, signed(negates_addend, c)])
}

fn fused_lowest(negations: [bool; 2], operands: &[Pattern]) -> Pattern {
    in_lane_zero(operands[0].clone(), fused(negations, unpack(operands).map(|each| lowest(&each))))
}
