//! Arithmetic on integers, and tests of their bits.

use super::super::bit_tests::{BITS, SIGN_BITS};
use super::super::operations::{MULTIPLY_ADD_PAIRS, add_products};
use super::entry::*;
use crate::graph::{Binary::*, *};
use crate::targets::shorthand::*;

const BESIDE: &[Reads] = &[Reads::Beside; 2];
const PAIRS: &str = "Adds or subtracts each pair of neighbouring lanes of two vectors";
const SATURATED_PAIRS: &str = "Adds or subtracts each pair of neighbouring lanes, stopping at the signed limits";
const SIGNS: &str = "Negates each lane where the source is negative, and clears it where the source is zero";

/// The least unsigned word in lane 0, and its place in lane 1.
pub static LEAST_WORD: Operation = Operation::new("phminposuw", "", least_and_place);

pub static INTRINSICS: &[Entry] = &[
    crossing("sse2.packsswb.128", Simd::Pack(Cast::SSat), B, &[W, W]).wide("avx2.packsswb"),
    crossing("sse2.packssdw.128", Simd::Pack(Cast::SSat), W, &[D, D]).wide("avx2.packssdw"),
    crossing("sse2.packuswb.128", Simd::Pack(Cast::SUSat), B, &[W, W]).wide("avx2.packuswb"),
    crossing("sse41.packusdw", Simd::Pack(Cast::SUSat), W, &[D, D]).wide("avx2.packusdw"),
    crossing("sse2.psad.bw", Simd::SumDistances, Q, &[B, B]).wide("avx2.psad.bw"),
    crossing("sse2.pmadd.wd", MULTIPLY_ADD_PAIRS.simd(), D, &[W, W]).wide("avx2.pmadd.wd"),
    opaque("ssse3.pmadd.ub.sw.128", W, &[B, B], |ty, x| add_products(SAddSat, [Cast::ZExt, Cast::SExt], ty, x))
        .wide("avx2.pmadd.ub.sw")
        .reading(BESIDE)
        .by("pmaddubsw $d, $1", usual, "Multiplies lanes and adds neighbouring products"),
    opaque("ssse3.pmul.hr.sw.128", W, &[W, W], rounded_product).wide("avx2.pmul.hr.sw").reading(BESIDE).by(
        "pmulhrsw $d, $1",
        usual,
        "Multiplies signed fractions of 15 bits, and rounds",
    ),
    crossing("ssse3.phadd.w.128", Simd::Pairwise(Add), W, &[W, W]).wide("avx2.phadd.w").by(
        "phaddw $d, $1",
        usual,
        PAIRS,
    ),
    crossing("ssse3.phadd.d.128", Simd::Pairwise(Add), D, &[D, D]).wide("avx2.phadd.d").by(
        "phaddd $d, $1",
        usual,
        PAIRS,
    ),
    crossing("ssse3.phsub.w.128", Simd::Pairwise(Sub), W, &[W, W]).wide("avx2.phsub.w").by(
        "phsubw $d, $1",
        usual,
        PAIRS,
    ),
    crossing("ssse3.phsub.d.128", Simd::Pairwise(Sub), D, &[D, D]).wide("avx2.phsub.d").by(
        "phsubd $d, $1",
        usual,
        PAIRS,
    ),
    crossing("ssse3.phadd.sw.128", Simd::Pairwise(SAddSat), W, &[W, W]).wide("avx2.phadd.sw").by(
        "phaddsw $d, $1",
        usual,
        SATURATED_PAIRS,
    ),
    crossing("ssse3.phsub.sw.128", Simd::Pairwise(SSubSat), W, &[W, W]).wide("avx2.phsub.sw").by(
        "phsubsw $d, $1",
        usual,
        SATURATED_PAIRS,
    ),
    opaque("ssse3.psign.b.128", B, &[B, B], apply_sign).wide("avx2.psign.b").reading(BESIDE).by(
        "psignb $d, $1",
        usual,
        SIGNS,
    ),
    opaque("ssse3.psign.w.128", W, &[W, W], apply_sign).wide("avx2.psign.w").reading(BESIDE).by(
        "psignw $d, $1",
        usual,
        SIGNS,
    ),
    opaque("ssse3.psign.d.128", D, &[D, D], apply_sign).wide("avx2.psign.d").reading(BESIDE).by(
        "psignd $d, $1",
        usual,
        SIGNS,
    ),
    crossing("sse41.phminposuw", LEAST_WORD.simd(), W, &[W]).by(
        "phminposuw $d, $0",
        of_one,
        "Gives the least unsigned word, and the index of the first lane that holds it",
    ),
    opaque("sse41.mpsadbw", W, &[B, B, I8], sliding_distances).wide("avx2.mpsadbw").immediate().by(
        "mpsadbw $d, $1, $2",
        usual,
        "Sums the absolute differences between four bytes of the source and each of eight runs of the destination",
    ),
    // Before LLVM 3.6 the immediate was an i32.
    opaque("sse41.mpsadbw", W, &[B, B, I32], sliding_distances).wide("avx2.mpsadbw").immediate(),
    test("sse41.ptestz", &BITS.disjoint, &[Q; 2]).wide("avx.ptestz.256"),
    test("sse41.ptestc", &BITS.covers, &[Q; 2]).wide("avx.ptestc.256"),
    test("sse41.ptestnzc", &BITS.neither, &[Q; 2]).wide("avx.ptestnzc.256"),
    test("avx.vtestz.ps", &SIGN_BITS.disjoint, &[PS; 2]).wide("avx.vtestz.ps.256"),
    test("avx.vtestc.ps", &SIGN_BITS.covers, &[PS; 2]).wide("avx.vtestc.ps.256"),
    test("avx.vtestnzc.ps", &SIGN_BITS.neither, &[PS; 2]).wide("avx.vtestnzc.ps.256"),
    test("avx.vtestz.pd", &SIGN_BITS.disjoint, &[PD; 2]).wide("avx.vtestz.pd.256"),
    test("avx.vtestc.pd", &SIGN_BITS.covers, &[PD; 2]).wide("avx.vtestc.pd.256"),
    test("avx.vtestnzc.pd", &SIGN_BITS.neither, &[PD; 2]).wide("avx.vtestnzc.pd.256"),
    entry("ssse3.pabs.b.128", Op::Unary(Unary::Abs), B, &[B]).wide("avx2.pabs.b"),
    entry("ssse3.pabs.w.128", Op::Unary(Unary::Abs), W, &[W]).wide("avx2.pabs.w"),
    entry("ssse3.pabs.d.128", Op::Unary(Unary::Abs), D, &[D]).wide("avx2.pabs.d"),
    lanewise("sse2.pavg.b", UAverageUp, &[B; 2]).wide("avx2.pavg.b"),
    lanewise("sse2.pavg.w", UAverageUp, &[W; 2]).wide("avx2.pavg.w"),
    lanewise("sse2.pmulh.w", SMulHigh, &[W; 2]).wide("avx2.pmulh.w"),
    lanewise("sse2.pmulhu.w", UMulHigh, &[W; 2]).wide("avx2.pmulhu.w"),
    lanewise("sse2.padds.b", SAddSat, &[B; 2]).wide("avx2.padds.b"),
    lanewise("sse2.padds.w", SAddSat, &[W; 2]).wide("avx2.padds.w"),
    lanewise("sse2.paddus.b", UAddSat, &[B; 2]).wide("avx2.paddus.b"),
    lanewise("sse2.paddus.w", UAddSat, &[W; 2]).wide("avx2.paddus.w"),
    lanewise("sse2.psubs.b", SSubSat, &[B; 2]).wide("avx2.psubs.b"),
    lanewise("sse2.psubs.w", SSubSat, &[W; 2]).wide("avx2.psubs.w"),
    lanewise("sse2.psubus.b", USubSat, &[B; 2]).wide("avx2.psubus.b"),
    lanewise("sse2.psubus.w", USubSat, &[W; 2]).wide("avx2.psubus.w"),
    lanewise("sse2.pmaxs.w", SMax, &[W; 2]).wide("avx2.pmaxs.w"),
    lanewise("sse2.pmins.w", SMin, &[W; 2]).wide("avx2.pmins.w"),
    lanewise("sse2.pmaxu.b", UMax, &[B; 2]).wide("avx2.pmaxu.b"),
    lanewise("sse2.pminu.b", UMin, &[B; 2]).wide("avx2.pminu.b"),
    lanewise("sse41.pmaxsb", SMax, &[B; 2]).wide("avx2.pmaxs.b"),
    lanewise("sse41.pmaxsd", SMax, &[D; 2]).wide("avx2.pmaxs.d"),
    lanewise("sse41.pminsb", SMin, &[B; 2]).wide("avx2.pmins.b"),
    lanewise("sse41.pminsd", SMin, &[D; 2]).wide("avx2.pmins.d"),
    lanewise("sse41.pmaxuw", UMax, &[W; 2]).wide("avx2.pmaxu.w"),
    lanewise("sse41.pmaxud", UMax, &[D; 2]).wide("avx2.pmaxu.d"),
    lanewise("sse41.pminuw", UMin, &[W; 2]).wide("avx2.pminu.w"),
    lanewise("sse41.pminud", UMin, &[D; 2]).wide("avx2.pminu.d"),
];

/// (a × b + 2^14) >> 15
fn rounded_product(ty: Type, operands: &[Pattern]) -> Pattern {
    let [a, b] = unpack(operands).map(|each| cast(Cast::SExt, each, ty.with_bits(32)));
    let rounded = binary_with(Add, binary(Mul, a, b), 1 << 14);
    cast(Cast::Trunc, binary_with(LShr, rounded, 15), ty)
}

/// a × clamp(b, -1, 1)
fn apply_sign(_: Type, operands: &[Pattern]) -> Pattern {
    let [a, b] = unpack(operands);
    binary(Mul, a, binary_with(SMax, binary_with(SMin, b, 1), -1))
}

/// With its index below each word, the least of all is the first of the least. Its halves then trade places.
fn least_and_place(ty: Type, operands: &[Pattern]) -> Pattern {
    let wide = ty.with_bits(32);
    let raised = binary_with(Shl, cast(Cast::ZExt, operands[0].clone(), wide), 16);
    let least = node(Op::Reduce(UMin), I32, [binary(Or, raised, numbers(wide, |lane| lane as u128))]);
    shuffle(view(least, ty.times(2)), num(ty.times(2), 0), [1, 0, 2, 2, 2, 2, 2, 2])
}

/// Bits 0 and 1 of the immediate pick four bytes of `b`. Bit 2 starts the runs of `a` at byte 4. The next three
/// bits do the same in the upper half.
fn sliding_distances(ty: Type, operands: &[Pattern]) -> Pattern {
    let [a, b] = unpack(operands);
    let field = |lane: usize| immediate_of(operands) >> (lane / 8 * 3);
    let distances = |byte: usize| {
        let start = |lane: usize| lane / 8 * SEGMENT_BYTES + byte;
        let of_runs = permute(a.clone(), (0..ty.lanes()).map(|lane| start(lane) + (field(lane) & 4) + lane % 8));
        let of_four = permute(b.clone(), (0..ty.lanes()).map(|lane| start(lane) + 4 * (field(lane) & 3)));
        cast(Cast::ZExt, binary(UDistance, of_runs, of_four), ty)
    };
    (1..4).map(distances).fold(distances(0), |sum, term| binary(Add, sum, term))
}

const fn test(name: &'static str, test: &'static Operation, params: &'static [Type]) -> Entry {
    crossing(name, test.simd(), I32, params)
}
