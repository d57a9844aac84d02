//! Names that LLVM now reads as plain IR, and that its tests and old reports still have. Those that are `portable` need
//! neither AVX nor FMA.

use super::super::fused::{IN_TURN, fused};
use super::entry::*;
use super::floats::{lowest, of_lowest, on_lowest};
use crate::graph::{Access, Binary::*, Cast, Cast::*, Op, Pattern, Type, Unary};
use crate::targets::shorthand::*;

pub static INTRINSICS: &[Entry] = &[
    on_lowest("sse.add.ss", PS, &[PS; 2], |_, x| of_lowest(FAdd, x)),
    on_lowest("sse2.add.sd", PD, &[PD; 2], |_, x| of_lowest(FAdd, x)),
    on_lowest("sse.sub.ss", PS, &[PS; 2], |_, x| of_lowest(FSub, x)),
    on_lowest("sse2.sub.sd", PD, &[PD; 2], |_, x| of_lowest(FSub, x)),
    on_lowest("sse.mul.ss", PS, &[PS; 2], |_, x| of_lowest(FMul, x)),
    on_lowest("sse2.mul.sd", PD, &[PD; 2], |_, x| of_lowest(FMul, x)),
    on_lowest("sse.div.ss", PS, &[PS; 2], |_, x| of_lowest(FDiv, x)),
    on_lowest("sse2.div.sd", PD, &[PD; 2], |_, x| of_lowest(FDiv, x)),
    spelt("sse2.cvtdq2pd", PD, &[D], |ty, x| low_lanes(SiToFp, ty, x)).wide_in("avx.cvtdq2.pd.256", THE_RESULT),
    spelt("sse2.cvtps2pd", PD, &[PS], |ty, x| low_lanes(FpExt, ty, x)).wide_in("avx.cvt.ps2.pd.256", THE_RESULT),
    spelt("sse41.pmovsxbw", W, &[B], |ty, x| low_lanes(SExt, ty, x)).wide_in("avx2.pmovsxbw", THE_RESULT),
    spelt("sse41.pmovsxbd", D, &[B], |ty, x| low_lanes(SExt, ty, x)).wide_in("avx2.pmovsxbd", THE_RESULT),
    spelt("sse41.pmovsxbq", Q, &[B], |ty, x| low_lanes(SExt, ty, x)).wide_in("avx2.pmovsxbq", THE_RESULT),
    spelt("sse41.pmovsxwd", D, &[W], |ty, x| low_lanes(SExt, ty, x)).wide_in("avx2.pmovsxwd", THE_RESULT),
    spelt("sse41.pmovsxwq", Q, &[W], |ty, x| low_lanes(SExt, ty, x)).wide_in("avx2.pmovsxwq", THE_RESULT),
    spelt("sse41.pmovsxdq", Q, &[D], |ty, x| low_lanes(SExt, ty, x)).wide_in("avx2.pmovsxdq", THE_RESULT),
    spelt("sse41.pmovzxbw", W, &[B], |ty, x| low_lanes(ZExt, ty, x)).wide_in("avx2.pmovzxbw", THE_RESULT),
    spelt("sse41.pmovzxbd", D, &[B], |ty, x| low_lanes(ZExt, ty, x)).wide_in("avx2.pmovzxbd", THE_RESULT),
    spelt("sse41.pmovzxbq", Q, &[B], |ty, x| low_lanes(ZExt, ty, x)).wide_in("avx2.pmovzxbq", THE_RESULT),
    spelt("sse41.pmovzxwd", D, &[W], |ty, x| low_lanes(ZExt, ty, x)).wide_in("avx2.pmovzxwd", THE_RESULT),
    spelt("sse41.pmovzxwq", Q, &[W], |ty, x| low_lanes(ZExt, ty, x)).wide_in("avx2.pmovzxwq", THE_RESULT),
    spelt("sse41.pmovzxdq", Q, &[D], |ty, x| low_lanes(ZExt, ty, x)).wide_in("avx2.pmovzxdq", THE_RESULT),
    spelt("sse2.pmulu.dq", Q, &[D; 2], |ty, x| even_products(ZExt, ty, x)).wide("avx2.pmulu.dq"),
    spelt("sse41.pmuldq", Q, &[D; 2], |ty, x| even_products(SExt, ty, x)).wide("avx2.pmul.dq"),
    spelt("sse41.pblendw", W, &[W, W, I8], blend).immediate().wide("avx2.pblendw"),
    spelt("sse41.pblendw", W, &[W, W, I32], blend).immediate().wide("avx2.pblendw"),
    spelt("sse41.blendps", PS, &[PS, PS, I8], blend).immediate().wide("avx.blend.ps.256"),
    spelt("sse41.blendps", PS, &[PS, PS, I32], blend).immediate().wide("avx.blend.ps.256"),
    spelt("sse41.blendpd", PD, &[PD, PD, I8], blend).immediate().wide("avx.blend.pd.256"),
    spelt("sse41.blendpd", PD, &[PD, PD, I32], blend).immediate().wide("avx.blend.pd.256"),
    spelt("sse2.pshuf.d", D, &[D, I8], |_, x| shuffle_four(0, x)).immediate(),
    spelt("sse2.pshufl.w", W, &[W, I8], |_, x| shuffle_four(0, x)).immediate(),
    spelt("sse2.pshufh.w", W, &[W, I8], |_, x| shuffle_four(4, x)).immediate(),
    entry("sse41.movntdqa", Op::Load(Access::aligned(16)), Q, &[Type::PTR]),
    spelt("avx.vextractf128.ps.256", PS, &[WIDE_PS, I8], extract_half).immediate().portable(),
    spelt("avx.vinsertf128.ps.256", WIDE_PS, &[WIDE_PS, PS, I8], insert_half).immediate().portable(),
    spelt("avx.vextractf128.pd.256", PD, &[WIDE_PD, I8], extract_half).immediate().portable(),
    spelt("avx.vinsertf128.pd.256", WIDE_PD, &[WIDE_PD, PD, I8], insert_half).immediate().portable(),
    spelt("avx.vextractf128.si.256", D, &[WIDE_D, I8], extract_half).immediate().portable(),
    spelt("avx.vinsertf128.si.256", WIDE_D, &[WIDE_D, D, I8], insert_half).immediate().portable(),
    spelt("fma.vfmadd.ps", PS, &[PS; 3], |_, x| fused([false, false], unpack(x))).wide("fma.vfmadd.ps.256").portable(),
    spelt("fma.vfmadd.ss", PS, &[PS; 3], |_, x| fused_lowest([false, false], x)).portable(),
    spelt("fma.vfmadd.pd", PD, &[PD; 3], |_, x| fused([false, false], unpack(x))).wide("fma.vfmadd.pd.256").portable(),
    spelt("fma.vfmadd.sd", PD, &[PD; 3], |_, x| fused_lowest([false, false], x)).portable(),
    spelt("fma.vfmsub.ps", PS, &[PS; 3], |_, x| fused([false, true], unpack(x))).wide("fma.vfmsub.ps.256").portable(),
    spelt("fma.vfmsub.ss", PS, &[PS; 3], |_, x| fused_lowest([false, true], x)).portable(),
    spelt("fma.vfmsub.pd", PD, &[PD; 3], |_, x| fused([false, true], unpack(x))).wide("fma.vfmsub.pd.256").portable(),
    spelt("fma.vfmsub.sd", PD, &[PD; 3], |_, x| fused_lowest([false, true], x)).portable(),
    spelt("fma.vfnmadd.ps", PS, &[PS; 3], |_, x| fused([true, false], unpack(x))).wide("fma.vfnmadd.ps.256").portable(),
    spelt("fma.vfnmadd.ss", PS, &[PS; 3], |_, x| fused_lowest([true, false], x)).portable(),
    spelt("fma.vfnmadd.pd", PD, &[PD; 3], |_, x| fused([true, false], unpack(x))).wide("fma.vfnmadd.pd.256").portable(),
    spelt("fma.vfnmadd.sd", PD, &[PD; 3], |_, x| fused_lowest([true, false], x)).portable(),
    spelt("fma.vfnmsub.ps", PS, &[PS; 3], |_, x| fused([true, true], unpack(x))).wide("fma.vfnmsub.ps.256").portable(),
    spelt("fma.vfnmsub.ss", PS, &[PS; 3], |_, x| fused_lowest([true, true], x)).portable(),
    spelt("fma.vfnmsub.pd", PD, &[PD; 3], |_, x| fused([true, true], unpack(x))).wide("fma.vfnmsub.pd.256").portable(),
    spelt("fma.vfnmsub.sd", PD, &[PD; 3], |_, x| fused_lowest([true, true], x)).portable(),
    spelt("avx.vperm2f128.ps.256", WIDE_PS, &[WIDE_PS, WIDE_PS, I8], any_halves).immediate(),
    spelt("avx.vperm2f128.pd.256", WIDE_PD, &[WIDE_PD, WIDE_PD, I8], any_halves).immediate(),
    spelt("avx.vperm2f128.si.256", WIDE_D, &[WIDE_D, WIDE_D, I8], any_halves).immediate(),
    spelt("avx2.vperm2i128", WIDE_Q, &[WIDE_Q, WIDE_Q, I8], any_halves).immediate(),
    spelt("avx2.vextracti128", Q, &[WIDE_Q, I8], extract_half).immediate(),
    spelt("avx2.vinserti128", WIDE_Q, &[WIDE_Q, Q, I8], insert_half).immediate(),
    spelt("avx2.pblendd.128", D, &[D, D, I8], blend).immediate().wide("avx2.pblendd.256"),
    spelt("avx2.pblendd.128", D, &[D, D, I32], blend).immediate().wide("avx2.pblendd.256"),
    spelt("avx2.vbroadcast.ss.ps", PS, &[PS], broadcast).wide_in("avx2.vbroadcast.ss.ps.256", THE_RESULT),
    spelt("avx2.vbroadcast.sd.pd.256", WIDE_PD, &[PD], broadcast),
    spelt("avx2.pbroadcastb.128", B, &[B], broadcast).wide_in("avx2.pbroadcastb.256", THE_RESULT),
    spelt("avx2.pbroadcastw.128", W, &[W], broadcast).wide_in("avx2.pbroadcastw.256", THE_RESULT),
    spelt("avx2.pbroadcastd.128", D, &[D], broadcast).wide_in("avx2.pbroadcastd.256", THE_RESULT),
    spelt("avx2.pbroadcastq.128", Q, &[Q], broadcast).wide_in("avx2.pbroadcastq.256", THE_RESULT),
    spelt("fma.vfmsubadd.ps", PS, &[PS; 3], sum_first).wide("fma.vfmsubadd.ps.256"),
    spelt("fma.vfmsubadd.pd", PD, &[PD; 3], sum_first).wide("fma.vfmsubadd.pd.256"),
    entry("avx2.movntdqa", Op::Load(Access::aligned(32)), WIDE_Q, &[Type::PTR]),
];

/// The lanes of one vector that a mask names.
fn pick(vector: &Pattern, mask: impl IntoIterator<Item = usize>) -> Pattern {
    shuffle(vector.clone(), vector.clone(), mask)
}

fn low_lanes(widening: Cast, ty: Type, operands: &[Pattern]) -> Pattern {
    cast(widening, pick(&operands[0], 0..ty.lanes()), ty)
}

fn even_products(extension: Cast, ty: Type, operands: &[Pattern]) -> Pattern {
    let [a, b] = unpack(operands).map(|each| extended(view(each, ty), 32, extension == SExt));
    binary(Mul, a, b)
}

/// Each bit of the immediate takes its lane from `b`.
fn blend(ty: Type, operands: &[Pattern]) -> Pattern {
    let [a, b] = unpack(operands);
    let immediate = immediate_of(operands);
    shuffle(a, b, (0..ty.lanes()).map(|lane| lane + (immediate >> (lane % 8) & 1) * ty.lanes()))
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

/// Each half has four bits of the immediate: two pick a half of the operands, and the highest clears it.
fn any_halves(ty: Type, operands: &[Pattern]) -> Pattern {
    let [a, b] = unpack(operands);
    let (lanes, half) = (ty.lanes(), ty.lanes() / 2);
    let field = |lane: usize| immediate_of(operands) >> (lane / half * 4);
    let picked = shuffle(a, b, (0..lanes).map(|lane| (field(lane) & 3) * half + lane % half));
    shuffle(picked, num(ty, 0), (0..lanes).map(|lane| if field(lane) & 8 == 0 { lane } else { lanes }))
}

fn broadcast(ty: Type, operands: &[Pattern]) -> Pattern {
    pick(&operands[0], vec![0; ty.lanes()])
}

/// a × b + c in the even lanes, and a × b − c in the odd ones
fn sum_first(ty: Type, operands: &[Pattern]) -> Pattern {
    let [a, b, c] = unpack(operands);
    own(&IN_TURN, ty, [a, b, unary(Unary::FNeg, c)])
}

fn fused_lowest(negations: [bool; 2], operands: &[Pattern]) -> Pattern {
    in_lane_zero(operands[0].clone(), fused(negations, unpack(operands).map(|each| lowest(&each))))
}
