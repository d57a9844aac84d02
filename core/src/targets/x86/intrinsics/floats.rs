//! Floats: arithmetic, comparisons, estimates, rounding and conversions. A name that ends in `ss` or `sd` works on
//! the lowest lane, and keeps the others of its first argument.

use super::super::XMM_BITS;
use super::super::avx::BY_MODE;
use super::super::extended::ROUNDINGS;
use super::super::fused::IN_TURN as FUSED_IN_TURN;
use super::super::operations::ADD_SUBTRACT;
use super::super::scalar::FLOATS;
use super::entry::*;
use crate::isa::Table;
use crate::rewrite::prelude::*;
use crate::targets::shorthand::*;
use Binary::*;
use Cast::{FpExt, FpToSiOrLeast, FpTrunc, SiToFp};
use Predicate as P;

const BESIDE: &[Reads] = &[Reads::Beside; 2];
const LOWEST: &[Reads] = &[Reads::FirstLane; 2];
const PAIRS: &str = "Adds or subtracts each pair of neighbouring lanes of two vectors";
const IN_TURN: &str = "Subtracts in the even lanes, and adds in the odd ones";
const DOT: &str =
    "Sums the products of the lanes that the immediate's high bits pick, into those that its low bits pick";
const ROUNDS: &str = "Rounds to a whole number, in the direction that the immediate gives";

pub static INTRINSICS: &[Entry] = &[
    entry("sse.sqrt.ps", Op::Unary(Unary::Sqrt), PS, &[PS]).wide("avx.sqrt.ps.256"),
    entry("sse2.sqrt.pd", Op::Unary(Unary::Sqrt), PD, &[PD]).wide("avx.sqrt.pd.256"),
    spelt("sse.sqrt.ss", PS, &[PS], lowest_root),
    spelt("sse2.sqrt.sd", PD, &[PD], lowest_root),
    lanewise("sse.min.ps", Lesser, &[PS; 2]).wide("avx.min.ps.256"),
    lanewise("sse2.min.pd", Lesser, &[PD; 2]).wide("avx.min.pd.256"),
    lanewise("sse.max.ps", Greater, &[PS; 2]).wide("avx.max.ps.256"),
    lanewise("sse2.max.pd", Greater, &[PD; 2]).wide("avx.max.pd.256"),
    on_lowest("sse.min.ss", PS, &[PS; 2], |_, x| of_lowest(Lesser, x)),
    on_lowest("sse2.min.sd", PD, &[PD; 2], |_, x| of_lowest(Lesser, x)),
    on_lowest("sse.max.ss", PS, &[PS; 2], |_, x| of_lowest(Greater, x)),
    on_lowest("sse2.max.sd", PD, &[PD; 2], |_, x| of_lowest(Greater, x)),
    crossing("sse.rcp.ps", RECIPROCAL.simd(), PS, &[PS]).wide("avx.rcp.ps.256"),
    crossing("sse.rsqrt.ps", RECIPROCAL_ROOT.simd(), PS, &[PS]).wide("avx.rsqrt.ps.256"),
    on_lowest("sse.rcp.ss", PS, &[PS], |_, x| lowest_estimate(&RECIPROCAL, x)),
    on_lowest("sse.rsqrt.ss", PS, &[PS], |_, x| lowest_estimate(&RECIPROCAL_ROOT, x)),
    crossing("sse3.hadd.ps", Simd::Pairwise(FAdd), PS, &[PS; 2]).wide("avx.hadd.ps.256").by(
        "haddps $d, $1",
        usual,
        PAIRS,
    ),
    crossing("sse3.hadd.pd", Simd::Pairwise(FAdd), PD, &[PD; 2]).wide("avx.hadd.pd.256").by(
        "haddpd $d, $1",
        usual,
        PAIRS,
    ),
    crossing("sse3.hsub.ps", Simd::Pairwise(FSub), PS, &[PS; 2]).wide("avx.hsub.ps.256").by(
        "hsubps $d, $1",
        usual,
        PAIRS,
    ),
    crossing("sse3.hsub.pd", Simd::Pairwise(FSub), PD, &[PD; 2]).wide("avx.hsub.pd.256").by(
        "hsubpd $d, $1",
        usual,
        PAIRS,
    ),
    crossing("sse3.addsub.ps", ADD_SUBTRACT.simd(), PS, &[PS; 2]).wide("avx.addsub.ps.256").by(
        "addsubps $d, $1",
        usual,
        IN_TURN,
    ),
    crossing("sse3.addsub.pd", ADD_SUBTRACT.simd(), PD, &[PD; 2]).wide("avx.addsub.pd.256").by(
        "addsubpd $d, $1",
        usual,
        IN_TURN,
    ),
    opaque("sse41.dpps", PS, &[PS, PS, I8], dot_product).wide("avx.dp.ps.256").immediate().by(
        "dpps $d, $1, $2",
        usual,
        DOT,
    ),
    opaque("sse41.dppd", PD, &[PD, PD, I8], dot_product).immediate().by("dppd $d, $1, $2", usual, DOT),
    spelt("sse.cmp.ps", PS, &[PS, PS, I8], compare_all).wide("avx.cmp.ps.256").immediate().reading(BESIDE),
    spelt("sse2.cmp.pd", PD, &[PD, PD, I8], compare_all).wide("avx.cmp.pd.256").immediate().reading(BESIDE),
    on_lowest("sse.cmp.ss", PS, &[PS, PS, I8], compare_lowest).immediate(),
    on_lowest("sse2.cmp.sd", PD, &[PD, PD, I8], compare_lowest).immediate(),
    test("sse.comieq.ss", &[PS; 2], |_, x| holds(P::OEQ, x)),
    test("sse2.comieq.sd", &[PD; 2], |_, x| holds(P::OEQ, x)),
    test("sse.ucomieq.ss", &[PS; 2], |_, x| holds(P::OEQ, x)),
    test("sse2.ucomieq.sd", &[PD; 2], |_, x| holds(P::OEQ, x)),
    test("sse.comineq.ss", &[PS; 2], |_, x| holds(P::UNE, x)),
    test("sse2.comineq.sd", &[PD; 2], |_, x| holds(P::UNE, x)),
    test("sse.ucomineq.ss", &[PS; 2], |_, x| holds(P::UNE, x)),
    test("sse2.ucomineq.sd", &[PD; 2], |_, x| holds(P::UNE, x)),
    test("sse.comilt.ss", &[PS; 2], |_, x| holds(P::OLT, x)),
    test("sse2.comilt.sd", &[PD; 2], |_, x| holds(P::OLT, x)),
    test("sse.ucomilt.ss", &[PS; 2], |_, x| holds(P::OLT, x)),
    test("sse2.ucomilt.sd", &[PD; 2], |_, x| holds(P::OLT, x)),
    test("sse.comile.ss", &[PS; 2], |_, x| holds(P::OLE, x)),
    test("sse2.comile.sd", &[PD; 2], |_, x| holds(P::OLE, x)),
    test("sse.ucomile.ss", &[PS; 2], |_, x| holds(P::OLE, x)),
    test("sse2.ucomile.sd", &[PD; 2], |_, x| holds(P::OLE, x)),
    test("sse.comigt.ss", &[PS; 2], |_, x| holds(P::OGT, x)),
    test("sse2.comigt.sd", &[PD; 2], |_, x| holds(P::OGT, x)),
    test("sse.ucomigt.ss", &[PS; 2], |_, x| holds(P::OGT, x)),
    test("sse2.ucomigt.sd", &[PD; 2], |_, x| holds(P::OGT, x)),
    test("sse.comige.ss", &[PS; 2], |_, x| holds(P::OGE, x)),
    test("sse2.comige.sd", &[PD; 2], |_, x| holds(P::OGE, x)),
    test("sse.ucomige.ss", &[PS; 2], |_, x| holds(P::OGE, x)),
    test("sse2.ucomige.sd", &[PD; 2], |_, x| holds(P::OGE, x)),
    rounding("sse41.round.ps", &[PS, I32], round_all).wide("avx.round.ps.256").by("roundps $d, $0, $1", of_one, ROUNDS),
    rounding("sse41.round.pd", &[PD, I32], round_all).wide("avx.round.pd.256").by("roundpd $d, $0, $1", of_one, ROUNDS),
    rounding("sse41.round.ss", &[PS, PS, I32], round_lowest).by(
        "roundss $d, $1, $2",
        |row| row.tied(0).memory(1, 4),
        ROUNDS,
    ),
    rounding("sse41.round.sd", &[PD, PD, I32], round_lowest).by(
        "roundsd $d, $1, $2",
        |row| row.tied(0).memory(1, 8),
        ROUNDS,
    ),
    entry("sse2.cvtdq2ps", Op::Cast(SiToFp), PS, &[D]).wide("avx.cvtdq2.ps.256"),
    entry("sse2.cvttps2dq", Op::Cast(FpToSiOrLeast), D, &[PS]).wide("avx.cvtt.ps2dq.256"),
    crossing("sse2.cvttpd2dq", Simd::Narrow(FpToSiOrLeast), D, &[PD]).wide_in("avx.cvtt.pd2dq.256", THE_ARGUMENT),
    crossing("sse2.cvtpd2ps", Simd::Narrow(FpTrunc), PS, &[PD]).wide_in("avx.cvt.pd2.ps.256", THE_ARGUMENT),
    crossing("sse2.cvtps2dq", TO_NEAREST.simd(), D, &[PS]).wide("avx.cvt.ps2dq.256"),
    crossing("sse2.cvtpd2dq", TO_NEAREST_NARROW.simd(), D, &[PD]).wide_in("avx.cvt.pd2dq.256", THE_ARGUMENT),
    spelt("sse.cvtss2si", I32, &[PS], lowest_to_nearest).reading(LOWEST),
    spelt("sse.cvtss2si64", I64, &[PS], lowest_to_nearest).reading(LOWEST),
    spelt("sse2.cvtsd2si", I32, &[PD], lowest_to_nearest).reading(LOWEST),
    spelt("sse2.cvtsd2si64", I64, &[PD], lowest_to_nearest).reading(LOWEST),
    spelt("sse.cvttss2si", I32, &[PS], lowest_towards_zero).reading(LOWEST),
    spelt("sse.cvttss2si64", I64, &[PS], lowest_towards_zero).reading(LOWEST),
    spelt("sse2.cvttsd2si", I32, &[PD], lowest_towards_zero).reading(LOWEST),
    spelt("sse2.cvttsd2si64", I64, &[PD], lowest_towards_zero).reading(LOWEST),
    on_lowest("sse2.cvtsd2ss", PS, &[PS, PD], |ty, x| converted(FpTrunc, ty, x)),
    on_lowest("sse2.cvtss2sd", PD, &[PD, PS], |ty, x| converted(FpExt, ty, x)),
    on_lowest("sse.cvtsi2ss", PS, &[PS, I32], |ty, x| converted(SiToFp, ty, x)),
    on_lowest("sse.cvtsi642ss", PS, &[PS, I64], |ty, x| converted(SiToFp, ty, x)),
    on_lowest("sse2.cvtsi2sd", PD, &[PD, I32], |ty, x| converted(SiToFp, ty, x)),
    on_lowest("sse2.cvtsi642sd", PD, &[PD, I64], |ty, x| converted(SiToFp, ty, x)),
    crossing("fma.vfmaddsub.ps", FUSED_IN_TURN.simd(), PS, &[PS; 3]).wide("fma.vfmaddsub.ps.256"),
    crossing("fma.vfmaddsub.pd", FUSED_IN_TURN.simd(), PD, &[PD; 3]).wide("fma.vfmaddsub.pd.256"),
];

const fn on_lanes(name: &'static str, meaning: Definition) -> Operation {
    Operation { reads: &[Reads::Beside], ..Operation::new(name, "", meaning) }
}

/// The estimates differ from one processor to another.
pub static RECIPROCAL: Operation = on_lanes("rcp", |ty, x| unknown::<1>("rcp", ty, unpack(x)));
pub static RECIPROCAL_ROOT: Operation = on_lanes("rsqrt", |ty, x| unknown::<1>("rsqrt", ty, unpack(x)));

/// Its meaning is that of the default rounding mode. It stays one node, so that the code follows any other.
static TO_NEAREST: Operation =
    on_lanes("cvtp2si", |ty, x| cast(FpToSiOrLeast, unary(Unary::RoundEven, x[0].clone()), ty));

/// The same, into the low half.
static TO_NEAREST_NARROW: Operation = Operation::new("cvtp2si", "into the low half", |ty, x| {
    simd(Simd::Narrow(FpToSiOrLeast), ty, [unary(Unary::RoundEven, x[0].clone())])
});

pub fn rows(table: &mut Table) {
    on_vectors(table, XMM_BITS);
    table.add("rcpss $d, $0", own(&RECIPROCAL, Type::F32, [reg(0, Type::F32)])).memory(0, 4);
    table.add("rsqrtss $d, $0", own(&RECIPROCAL_ROOT, Type::F32, [reg(0, Type::F32)])).memory(0, 4);
    for (float, name) in FLOATS {
        for int in [I32, I64] {
            table.add(format!("cvt{name}2si $d, $0"), own(&TO_NEAREST, int, [reg(0, float)])).memory(0, float.bytes());
        }
    }
}

pub fn on_vectors(table: &mut Table, size: u32) {
    let (floats, doubles) = (PS.filling(size), PD.filling(size));
    table.add("rcpps $d, $0", own(&RECIPROCAL, floats, [reg(0, floats)])).whole_in_memory(0);
    table.add("rsqrtps $d, $0", own(&RECIPROCAL_ROOT, floats, [reg(0, floats)])).whole_in_memory(0);
    table.add("cvtps2dq $d, $0", own(&TO_NEAREST, floats.as_int(), [reg(0, floats)])).whole_in_memory(0);
    table.add("cvtpd2dq $d, $0", own(&TO_NEAREST_NARROW, D, [reg(0, doubles)])).whole_in_memory(0);
}

pub const fn on_lowest(name: &'static str, result: Type, params: &'static [Type], meaning: Definition) -> Entry {
    spelt(name, result, params, meaning).reading(&[Reads::Beside, Reads::FirstLane])
}

/// Of a scalar, that itself.
pub fn lowest(value: &Pattern) -> Pattern {
    if value.ty().is_vector() { extract(value.clone(), num(I64, 0)) } else { value.clone() }
}

pub fn of_lowest(op: Binary, operands: &[Pattern]) -> Pattern {
    in_lane_zero(operands[0].clone(), binary(op, lowest(&operands[0]), lowest(&operands[1])))
}

fn lowest_root(_: Type, operands: &[Pattern]) -> Pattern {
    in_lane_zero(operands[0].clone(), unary(Unary::Sqrt, lowest(&operands[0])))
}

fn lowest_estimate(estimate: &'static Operation, operands: &[Pattern]) -> Pattern {
    in_lane_zero(operands[0].clone(), own(estimate, Type::F32, [lowest(&operands[0])]))
}

/// (p0 + p1) + (p2 + p3) in each half, where a product that is not picked counts as +0.
fn dot_product(ty: Type, operands: &[Pattern]) -> Pattern {
    let [a, b] = unpack(operands);
    let immediate = immediate_of(operands);
    let count = vector_of(ty).lanes();
    let picked = |vector: Pattern, bits: usize| {
        let from = |lane: usize| if bits >> (lane % count) & 1 != 0 { lane } else { ty.lanes() };
        shuffle(vector, num(ty, 0), (0..ty.lanes()).map(from))
    };
    // Each round adds neighbours, and repeats the sums.
    let mut sums = picked(binary(FMul, a, b), immediate >> 4);
    for _ in 0..count.ilog2() {
        sums = simd(Simd::Pairwise(FAdd), ty, [sums.clone(), sums]);
    }
    picked(sums, immediate)
}

/// Bit 2 of the immediate inverts the answer. Bit 3 comes with AVX, and inverts it for unordered operands alone.
fn compare_all(ty: Type, operands: &[Pattern]) -> Pattern {
    let [a, b] = unpack(operands);
    let immediate = immediate_of(operands);
    let (ult, ule) = (P::OGE.inverse(), P::OGT.inverse());
    let predicates = if immediate & 8 == 0 { [P::OEQ, P::OLT, P::OLE, P::UNO] } else { [P::UEQ, ult, ule, P::FALSE] };
    let plain = predicates[immediate & 3];
    let predicate = if immediate & 4 == 0 { plain } else { plain.inverse() };
    node(Op::Bitcast, ty, [mask(predicate, a, b)])
}

fn compare_lowest(ty: Type, operands: &[Pattern]) -> Pattern {
    let kept = (1..ty.lanes()).map(|lane| ty.lanes() + lane);
    shuffle(compare_all(ty, operands), operands[0].clone(), [0].into_iter().chain(kept))
}

/// `comi` and `ucomi` differ only in the exceptions that they raise.
const fn test(name: &'static str, params: &'static [Type], meaning: Definition) -> Entry {
    spelt(name, I32, params, meaning).reading(LOWEST).at_most(1)
}

fn holds(predicate: Predicate, operands: &[Pattern]) -> Pattern {
    compare(predicate, lowest(&operands[0]), lowest(&operands[1]))
}

const fn rounding(name: &'static str, params: &'static [Type], meaning: Definition) -> Entry {
    let reads: &[Reads] = if params.len() == 2 { &[Reads::Beside] } else { &[Reads::Beside, Reads::FirstLane] };
    opaque(name, params[0], params, meaning).immediate().reading(reads).opened(open_rounding)
}

/// One that follows the rounding mode stays one node, so that the code does too.
fn open_rounding(cx: &mut Cx, node: &Node) -> Option<Value> {
    let immediate = cx.graph.number(*node.operands.last()?)?;
    if immediate as usize & BY_MODE != 0 {
        return None;
    }
    spell_out(cx, node)
}

fn direction(operands: &[Pattern]) -> Unary {
    let immediate = immediate_of(operands);
    if immediate & BY_MODE != 0 { Unary::RoundEven } else { ROUNDINGS[immediate & 3] }
}

fn round_all(_: Type, operands: &[Pattern]) -> Pattern {
    unary(direction(operands), operands[0].clone())
}

fn round_lowest(_: Type, operands: &[Pattern]) -> Pattern {
    in_lane_zero(operands[0].clone(), unary(direction(operands), lowest(&operands[1])))
}

fn lowest_to_nearest(ty: Type, operands: &[Pattern]) -> Pattern {
    own(&TO_NEAREST, ty, [lowest(&operands[0])])
}

fn lowest_towards_zero(ty: Type, operands: &[Pattern]) -> Pattern {
    cast(FpToSiOrLeast, lowest(&operands[0]), ty)
}

fn converted(conversion: Cast, ty: Type, operands: &[Pattern]) -> Pattern {
    in_lane_zero(operands[0].clone(), cast(conversion, lowest(&operands[1]), ty.lane()))
}
