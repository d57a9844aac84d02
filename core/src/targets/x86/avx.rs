//! The instructions that AVX, AVX2 and F16C add, other than shuffles. Those on 256 bits mostly come from SSE's rows.

use super::operations::{PICK_LANES, shift_each};
use super::vector::{self, INTEGERS, signs_of};
use super::{F16C, XMM_BITS, XMM15, YMM_BITS, extended};
use crate::graph::{Binary::*, *};
use crate::isa::Table;
use crate::targets::shorthand::*;

/// The addressing of a gather, whose index is a vector among its operands.
pub const HAS_OWN_INDEX: u8 = 1;

/// The bit of a conversion's immediate that leaves the direction to the rounding mode.
pub const BY_MODE: usize = 4;

const SIZES: [u32; 2] = [XMM_BITS, YMM_BITS];

/// The type of a `ymm` register with lanes like these.
pub const fn wide(ty: Type) -> Type {
    ty.filling(YMM_BITS)
}

pub fn rows(table: &mut Table) {
    let bytes = wide(V16I8);
    // Writing an `xmm` register clears the upper half.
    table.add("vpxor $d:x, $d:x, $d:x", materialise(num(bytes, 0)));
    table.add("", materialise(Pattern::Undefined(bytes)));
    // Copies may leave out an upper half that was never written, so that its bits could differ from use to use.
    table.add("vmovaps $d, $0", node(Op::Freeze, bytes, [reg(0, bytes)]));
    for ty in [V16I8, bytes] {
        table.add("", view(reg(0, V16I8), ty));
    }
    vector::at_size(table, YMM_BITS);
    for (ty, suffix) in [(V4F32, "ps"), (V2F64, "pd")] {
        extended::rounding(table, wide(ty), suffix);
    }
    for (ty, name) in [(wide(V4I32), "vpermd"), (wide(V4F32), "vpermps")] {
        for op in [PICK_LANES.simd(), Simd::Gather] {
            table.add(format!("{name} $d, $1, $0"), simd(op, ty, [reg(0, ty), reg(1, ty.as_int())])).memory(0, 32);
        }
    }
    for ty in [V4I32, V4F32] {
        table.add("vpermilps $d, $0, $1", simd(Simd::Gather, ty, [reg(0, ty), reg(1, V4I32)])).memory(1, ty.bytes());
    }
    comparisons(table);
    conversions(table);
    for size in SIZES {
        shifts(table, size);
        masked(table, size);
    }
    gathers(table);
}

/// The predicates that SSE lacks.
fn comparisons(table: &mut Table) {
    let (greater, not_less) = (Predicate::OGT, Predicate::OGE);
    let more = [
        (greater, "gt"),
        (greater.inverse(), "ngt"),
        (not_less, "ge"),
        (not_less.inverse(), "nge"),
        (Predicate::ONE, "neq_oq"),
        (Predicate::UEQ, "eq_uq"),
    ];
    let vectors = SIZES.into_iter().flat_map(|size| [(V4F32.filling(size), "ps"), (V2F64.filling(size), "pd")]);
    for (ty, suffix) in vectors.chain(super::scalar::FLOATS) {
        for (predicate, name) in more {
            // With both spellings given, `_` is only a letter.
            let text = format!("vcmp{name}{suffix}/vcmp{name}{suffix} $d, $0, $1");
            table.add(text, mask(predicate, reg(0, ty), reg(1, ty))).memory(1, ty.bytes());
        }
    }
}

fn conversions(table: &mut Table) {
    let extend = |table: &mut Table, name: &str, cast: Cast, from: Type, ty: Type| {
        let meaning = simd(Simd::Extend(cast, 0), ty, [reg(0, from)]);
        let row = table.add(format!("{name} $d, $0"), meaning).memory(0, ty.lanes() as u32 * from.bits() / 8);
        if cast == Cast::FromHalf {
            row.needs(F16C);
        }
    };
    for (index, (from, narrow)) in INTEGERS.into_iter().enumerate() {
        for (ty, to) in INTEGERS.into_iter().skip(index + 1) {
            extend(table, &format!("vpmovsx{narrow}{to}"), Cast::SExt, from, wide(ty));
        }
    }
    extend(table, "vcvtdq2pd", Cast::SiToFp, V4I32, wide(V2F64));
    extend(table, "vcvtps2pd", Cast::FpExt, V4F32, wide(V2F64));
    let narrowings = [
        ("vcvtpd2ps", Cast::FpTrunc, V4F32),
        ("vcvttpd2dq", Cast::FpToSi, V4I32),
        ("vcvttpd2dq", Cast::FpToSiOrLeast, V4I32),
    ];
    for (name, cast, ty) in narrowings {
        table.add(format!("{name} $d, $0"), simd(Simd::Narrow(cast), ty, [reg(0, wide(V2F64))])).memory(0, 32);
    }
    for floats in SIZES.map(|size| V4F32.filling(size)) {
        extend(table, "vcvtph2ps", Cast::FromHalf, V8I16, floats);
        let halves = simd(Simd::Narrow(Cast::ToHalf), V8I16, [reg(0, floats)]);
        table.add(format!("vcvtps2ph $d, $0, #{BY_MODE}"), halves).needs(F16C);
    }
}

fn shifts(table: &mut Table, size: u32) {
    let all = [(Shl, "ll", 'd'), (LShr, "rl", 'd'), (AShr, "ra", 'd'), (Shl, "ll", 'q'), (LShr, "rl", 'q')];
    for (op, name, width) in all {
        let ty = if width == 'd' { V4I32 } else { V2I64 }.filling(size);
        for meaning in [plain(op, ty), simd(shift_each(op), ty, [reg(0, ty), reg(1, ty)])] {
            table.add(format!("vps{name}v{width} $d, $0, $1"), meaning).memory(1, ty.bytes());
        }
    }
}

const MASKED: [(Type, &str, &str); 4] = [(V4I32, "p", "d"), (V2I64, "p", "q"), (V4F32, "", "ps"), (V2F64, "", "pd")];

fn masked(table: &mut Table, size: u32) {
    for (ty, domain, lanes) in MASKED {
        let (ty, name) = (ty.filling(size), format!("v{domain}maskmov{lanes}"));
        for signs in signs_of(0, ty.as_int()) {
            table.add(format!("{name} $d, $0, $a"), simd(Simd::LoadBySign, ty, [signs, Pattern::Address]));
        }
        for signs in signs_of(1, ty.as_int()) {
            let store = simd(Simd::StoreBySign, Type::CHAIN, [reg(0, ty), signs, Pattern::Address]);
            table.add(format!("{name} $a, $1, $0"), store);
        }
    }
}

/// A gather clears its mask as it goes, so it gets a copy.
fn gathers(table: &mut Table) {
    for (lane, domain, lanes) in MASKED {
        for ((index, letter), size) in INTEGERS[2..].iter().flat_map(|index| SIZES.map(|size| (index, size))) {
            let count = size / lane.bits().max(index.bits());
            let [ty, indices] = [lane, *index].map(|each| each.filling((count * each.bits()).max(XMM_BITS)));
            let spare = if ty.size() == XMM_BITS { "%xmm15" } else { "%ymm15" };
            let text = format!("vmovaps {spare}, $2; v{domain}gather{letter}{lanes} $d, [$a+$1*$3], {spare}");
            let scale = imm(3, Type::I32, |bits, _| matches!(bits, 1 | 2 | 4 | 8).then_some(bits as i128));
            // An integer mask comes from generic IR, and a float one from an intrinsic.
            for mask in [ty.as_int(), ty].into_iter().take(1 + usize::from(ty.is_float())) {
                let operands = [reg(0, ty), reg(1, indices), reg(2, mask), scale.clone(), Pattern::Address];
                table
                    .add(&text, simd(Simd::GatherBySign, ty, operands))
                    .tied(0)
                    .clobbers(XMM15)
                    .addressing(HAS_OWN_INDEX);
            }
        }
    }
}
