//! The vector instructions that move lanes: between registers, and to and from scalars.

use super::operations::{
    COUNT_BEFORE, COUNT_FLAGS, ENABLED, FIRST_LANE, INDICES, SLIDE_DOWN, SLIDE_IN_FIRST, SLIDE_IN_LAST, SLIDE_UP,
};
use super::rows::*;
use super::{V0, modes};
use crate::graph::{Binary::*, *};
use crate::isa::Table;
use crate::isa::patterns::*;

pub fn rows(table: &mut Table) {
    for ty in vectors().chain(lengths(Type::FLAG)) {
        table.add("", materialise(Pattern::Undefined(ty)));
        table.add("", simd(Simd::View, ty, [reg(0, ty)]));
        let size = if ty.is_flags() { "m".into() } else { format!("e{}", ty.bits()) };
        let pooled = materialise(slot(0, ty, SlotKind::Pooled));
        table.add(format!("lla t0, $0; vl{size}.v $d, (t0)"), pooled).mode(modes::access(ty));
        if ty.is_flags() {
            flags(table, ty);
            continue;
        }
        let rows = &mut Rows::new(table, ty);
        scalars(rows);
        slides(rows);
    }
}

fn flags(table: &mut Table, ty: Type) {
    let (mode, a, b) = (modes::flags(ty), || reg(0, ty), || reg(1, ty));
    table.add("vlm.v $d, $a", load(ty)).mode(modes::access(ty));
    table.add("vsm.v $0, $a", store(ty, a())).mode(modes::access(ty));
    table.add("vmclr.m $d", materialise(num(ty, 0))).mode(mode);
    table.add("vmset.m $d", materialise(num(ty, 1))).mode(mode);
    table.add("vmnot.m $d, $0", not(a())).mode(mode);
    for (op, name, inverting) in [(And, "and", "andn"), (Or, "or", "orn"), (Xor, "xor", "xnor")] {
        table.add(format!("vm{name}.mm $d, $0, $1"), plain(op, ty)).mode(mode);
        table.add(format!("vm{inverting}.mm $d, $0, $1"), binary(op, a(), not(b()))).mode(mode);
    }
    if ty.lanes() <= 64 {
        let word = Type::int(ty.size().max(8)).times(1);
        let written = simd(Simd::View, ty, [in_lane_zero(Pattern::Undefined(word), reg(0, holder(word)))]);
        table.add("vmv.s.x $d, $0", written).mode(modes::at_least(word.bits()));
    }
    table.add("vcpop.m $d, $0", simd(COUNT_FLAGS.simd(), Type::I32, [a()])).mode(modes::exact(mode));
}

fn scalars(rows: &mut Rows) {
    let (ty, (x, f)) = (rows.ty, letters(rows.ty));
    let (flags, rest) = (|| reg(2, ty.of(Type::FLAG)), || reg(0, ty));
    let mut sources = vec![("", 'i', immediate(1, ty, five_bits)), ("", 'x', general(1, ty))];
    sources.extend(ty.is_float().then(|| (f, x, scalar(1, ty))));
    for (f, form, source) in sources.into_iter().chain([("", 'v', reg(1, ty))]) {
        rows.unmasked(format!("v{f}merge.v{form}m $d, $0, $1, v0"), select(flags(), source, rest())).fixed(2, V0);
    }
    let (keeping, all) = (Mode { keeps_tail: true, ..rows.mode }, num(ty.of(Type::FLAG), 1));
    for (form, source) in vector_or_scalar(1, ty) {
        let f = if form == 'f' { f } else { "" };
        let enabled = |flags| own(&ENABLED, ty, [rest(), source.clone(), flags, reg(2, Type::I64)]);
        rows.unmasked(format!("v{f}mv.v.{form} $d, $1"), enabled(all.clone())).mode(keeping).tied(0).counted(2);
        let merge = rows.unmasked(format!("v{f}merge.v{form}m $d, $0, $1, v0"), enabled(reg(3, ty.of(Type::FLAG))));
        merge.mode(keeping).tied(0).counted(2).fixed(3, V0);
    }
    rows.unmasked("vmv.v.i $d, $0", materialise(immediate(0, ty, five_bits)));
    rows.unmasked("vmv.v.x $d, $0", materialise(general(0, ty)));
    rows.unmasked(format!("v{f}mv.v.{x} $d, $0"), scalar(0, ty));
    // The copy keeps undefined lanes from following whatever else comes to lie in their register.
    rows.unmasked("vmv.v.v $d, $0", node(Op::Freeze, ty, [rest()]));
    let (condition, copy) = (compare(Predicate::NE, reg(0, Type::I64), num(Type::I64, 0)), super::registers(ty));
    let text = format!("bnez $0, 1f; vmv{copy}r.v $d, $2; 1: || beqz $0, 1f; vmv{copy}r.v $d, $1; 1:");
    rows.unmasked(text, select(condition, reg(1, ty), reg(2, ty))).mode(modes::valid()).tied_to_any(1);
    let (mode, lane) = (modes::first_lane(ty), |index| reg(index, holder(ty)));
    rows.unmasked(format!("v{f}mv.s.{x} $d, $0"), in_lane_zero(Pattern::Undefined(ty), lane(0))).mode(mode);
    let keeping = Mode { keeps_tail: true, ..mode };
    rows.unmasked(format!("v{f}mv.s.{x} $d, $1"), in_lane_zero(rest(), lane(1))).mode(keeping).tied(0);
    let first =
        if ty.bits() < 32 { simd(FIRST_LANE.simd(), Type::I32, [rest()]) } else { extract(rest(), num(Type::I64, 0)) };
    rows.unmasked(format!("v{f}mv.{x}.s $d, $0"), first).mode(Mode { lanes: Mode::ANY_LANES, ..mode });
    let exact = modes::exact(rows.mode);
    rows.unmasked(format!("v{f}slide1down.v{x} $d, $0, $1"), simd(SLIDE_IN_LAST.simd(), ty, [rest(), lane(1)]))
        .mode(exact);
    rows.unmasked(format!("v{f}slide1up.v{x} $d, $0, $1"), simd(SLIDE_IN_FIRST.simd(), ty, [rest(), lane(1)])).early();
}

fn slides(rows: &mut Rows) {
    let (ty, mode) = (rows.ty, rows.mode);
    let (source, all) = (reg(0, ty), num(Type::I64, ty.lanes() as i128));
    let amounts = || [('i', imm(1, Type::I64, five_unsigned_bits)), ('x', reg(1, Type::I64))];
    let keeping = Mode { keeps_tail: true, ..mode };
    for (slide, name) in [(SLIDE_UP.simd(), "up"), (SLIDE_DOWN.simd(), "down")] {
        let rows = &mut rows.with(mode, slide == SLIDE_UP.simd());
        for (form, by) in amounts() {
            let text = format!("vslide{name}.v{form} $d, $0, $1");
            let slid = |rest, end| simd(slide, ty, [rest, source.clone(), by.clone(), end]);
            // A masked slide up leaves its low lanes alone, whatever the mask: they are undefined here.
            rows.add(&text, slid(Pattern::Undefined(ty), all.clone()));
            rows.unmasked(&text, slid(Pattern::Undefined(ty), num(Type::I64, 1))).mode(modes::from_one(mode));
            rows.unmasked(&text, slid(reg(2, ty), all.clone())).tied(2);
            rows.unmasked(text, slid(reg(2, ty), lane_count(3))).mode(keeping).tied(2).counted(3);
        }
    }
    let low = simd(SLIDE_DOWN.simd(), ty, [reg(1, ty), source.clone(), num(Type::I64, 0), lane_count(2)]);
    rows.unmasked("vmv.v.v $d, $0", low).mode(keeping).tied(1).counted(2);
    if ty.is_int() {
        rows.unmasked("vid.v $d", simd(INDICES.simd(), ty, []));
        rows.unmasked("viota.m $d, $0", own(&COUNT_BEFORE, ty, [reg(0, ty.of(Type::FLAG))])).early();
    }
    for (form, index) in amounts().into_iter().chain([('v', reg(1, ty.as_int()))]) {
        rows.with(mode, true)
            .add(format!("vrgather.v{form} $d, $0, $1"), simd(Simd::Gather, ty, [source.clone(), index]));
    }
    let packed = simd(Simd::Compress, ty, [source, reg(1, ty.of(Type::FLAG))]);
    rows.with(modes::exact(mode), true).unmasked("vcompress.vm $d, $0, $1", packed);
}
