//! The vector instructions that load and store.

use super::rows::*;
use super::{V0, VECTORS, modes, registers};
use crate::graph::*;
use crate::isa::Table;
use crate::isa::patterns::*;

/// The vectors of a segment access take no more registers than this.
pub const SEGMENT_REGISTERS: usize = 8;

pub fn rows(table: &mut Table) {
    for ty in vectors() {
        let (rows, bits) = (&mut Rows { table, ty, mode: modes::access(ty), early: false }, ty.bits());
        plain(rows);
        segments(rows);
        some_lanes(rows, Spread::InPlace, [format!("vle{bits}"), format!("vse{bits}")], None);
        some_lanes(rows, Spread::Strided, [format!("vlse{bits}"), format!("vsse{bits}")], Some(Type::I64));
        for width in [8, 16, 32, 64].into_iter().filter(|&width| ty.with_bits(width).size() <= VECTORS.most) {
            let offsets = ty.with_bits(width);
            let rows = &mut rows.with(modes::indexed(ty, offsets), width < bits);
            some_lanes(rows, Spread::Scattered, [format!("vluxei{width}"), format!("vsoxei{width}")], Some(offsets));
        }
    }
}

fn plain(rows: &mut Rows) {
    let (ty, bits) = (rows.ty, rows.ty.bits());
    let (loads, stores) = (format!("vle{bits}.v $d, $a"), format!("vse{bits}.v $0, $a"));
    rows.unmasked(&loads, load(ty));
    rows.unmasked(&stores, store(ty, reg(0, ty)));
    rows.unmasked(&loads, simd(Simd::LoadFirst, ty, [lane_count(0), Pattern::Address])).counted(0);
    let first = simd(Simd::StoreFirst, Type::CHAIN, [reg(0, ty), lane_count(1), Pattern::Address]);
    rows.unmasked(&stores, first).counted(1);
    let one = store(ty.lane(), extract(reg(0, ty), num(Type::I64, 0)));
    let rows = &mut rows.with(modes::access(ty.times(1)), false);
    rows.unmasked(stores, one);
    rows.unmasked(loads, in_lane_zero(Pattern::Undefined(ty), load(ty.lane())));
}

fn segments(rows: &mut Rows) {
    let (ty, bits) = (rows.ty, rows.ty.bits());
    for count in (2..=SEGMENT_REGISTERS as u8 / registers(ty)).filter(|_| ty.lanes() > 1) {
        let load = simd(Simd::LoadInterleaved, ty, [Pattern::Address]);
        rows.unmasked(format!("vlseg{count}e{bits}.v $d, $a"), load).run(Run { slots: 0..0, results: count });
        let operands = (0..count).map(|index| reg(index, ty)).chain([Pattern::Address]).collect();
        let store = Pattern::Node(Op::Simd(Simd::StoreInterleaved), Type::CHAIN, operands);
        rows.unmasked(format!("vsseg{count}e{bits}.v $0, $a"), store).run(Run { slots: 0..count, results: 0 });
    }
}

/// A load and a store with a mask and a length. `step` is the type of their stride or their offsets.
fn some_lanes(rows: &mut Rows, spread: Spread, [load, store]: [String; 2], step: Option<Type>) {
    let (ty, flags) = (rows.ty, rows.ty.of(Type::FLAG));
    let (vector, stepping) = if step.is_some() { (2, ", $1") } else { (1, "") };
    let access = |op, result, vector, flags| {
        let operands = [vector, flags, reg(0, Type::I64)].into_iter().chain(step.map(|step| reg(1, step)));
        Pattern::Node(Op::Simd(op), result, operands.chain([Pattern::Address]).collect())
    };
    let loading = |kept, flags| access(Simd::LoadLanes(spread), ty, kept, flags);
    rows.unmasked(format!("{load}.v $d, $a{stepping}"), loading(Pattern::Undefined(ty), num(flags, 1))).counted(0);
    let keeping = Mode { keeps_masked: true, ..rows.mode };
    let masked =
        rows.unmasked(format!("{load}.v $d, $a{stepping}, v0.t"), loading(reg(vector, ty), reg(vector + 1, flags)));
    masked.mode(keeping).counted(0).tied(vector).fixed(vector + 1, V0);
    let storing = |flags| access(Simd::StoreLanes(spread), Type::CHAIN, reg(vector, ty), flags);
    rows.with(rows.mode, false).counted(&format!("{store}.v ${vector}, $a{stepping}"), None, &storing);
}
