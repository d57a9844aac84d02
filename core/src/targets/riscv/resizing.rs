//! The vector instructions whose results have lanes twice as wide as their operands, or half as wide.

use super::operations::NARROW;
use super::rows::*;
use super::{VECTORS, modes};
use crate::graph::{Binary::*, *};
use crate::isa::Table;
use crate::isa::patterns::*;

pub fn rows(table: &mut Table) {
    for ty in vectors() {
        let (rows, half) = (&mut Rows::new(table, ty), ty.with_bits(ty.bits() / 2));
        if half.bits() >= 8 {
            let widening = if ty.is_float() { widening_floats } else { widening_integers };
            widening(&mut rows.with(modes::with_wide(half), true), half);
        }
        if ty.bits() < 64 && 2 * ty.size() <= VECTORS.most {
            narrowing(&mut rows.with(modes::with_wide(ty), false));
        }
    }
}

/// A sum, a difference and a product of operands that `extend` widens from `half`. `u` ends their names.
fn arithmetic(rows: &mut Rows, half: Type, extend: Cast, u: &str, [add, sub, mul]: [Binary; 3]) {
    let (ty, f) = (rows.ty, letters(half).1);
    for (form, b) in vector_or_scalar(1, half) {
        let (a, b) = (cast(extend, reg(0, half), ty), cast(extend, b, ty));
        for (op, name) in [(add, "add"), (sub, "sub"), (mul, "mul")] {
            rows.unmasked(format!("v{f}w{name}{u}.v{form} $d, $0, $1"), binary(op, a.clone(), b.clone()));
            if op != mul {
                rows.overwriting(format!("v{f}w{name}{u}.w{form} $d, $0, $1"), binary(op, reg(0, ty), b.clone()));
            }
        }
    }
}

fn widening_integers(rows: &mut Rows, half: Type) {
    let ty = rows.ty;
    for Sign { suffix: u, extend, to_int, .. } in [SIGNED, UNSIGNED] {
        if ty.bits() == 64 {
            rows.add(format!("vfwcvt.rtz.x{u}.f.v $d, $0"), cast(to_int, reg(0, ty.of(Type::F32)), ty));
        }
        arithmetic(rows, half, extend, u, [Add, Sub, Mul]);
    }
    let (with_sign, without) = (Cast::SExt, Cast::ZExt);
    let product = |(first, a), (second, b)| binary(Mul, cast(first, a, ty), cast(second, b, ty));
    for (form, b) in vector_or_scalar(1, half) {
        rows.unmasked(format!("vwmulsu.v{form} $d, $0, $1"), product((with_sign, reg(0, half)), (without, b.clone())));
        let signs = [
            ("", with_sign, with_sign),
            ("u", without, without),
            ("su", with_sign, without),
            ("us", without, with_sign),
        ];
        for (name, first, second) in signs.into_iter().filter(|each| form == 'x' || each.0 != "us") {
            let sum = binary(Add, reg(0, ty), product((first, b.clone()), (second, reg(2, half))));
            rows.overwriting(format!("vwmacc{name}.v{form} $d, $1, $2"), sum);
        }
    }
    // a + b + b × (2ⁿ - 1) has a in its low half and b in its high half.
    let [low, high] = [0, 1].map(|index| cast(Cast::ZExt, reg(index, half), ty));
    let both = binary(Or, low, binary(Shl, high, num(ty, half.bits().into())));
    rows.unmasked("vwaddu.vv $d, $0, $1; li t0, -1; vwmaccu.vx $d, t0, $1", both);
}

fn widening_floats(rows: &mut Rows, integers: Type) {
    let (ty, half) = (rows.ty, rows.ty.of(Type::F32));
    for Sign { suffix: u, to_float, .. } in [SIGNED, UNSIGNED] {
        rows.add(format!("vfwcvt.f.x{u}.v $d, $0"), cast(to_float, reg(0, integers), ty));
    }
    if ty.kind != Kind::F64 {
        return;
    }
    let wide = |x| cast(Cast::FpExt, x, ty);
    rows.add("vfwcvt.f.f.v $d, $0", wide(reg(0, half)));
    arithmetic(rows, half, Cast::FpExt, "", [FAdd, FSub, FMul]);
    for (name, _, negates_product, negates_sum) in FUSED {
        for (form, x) in vector_or_scalar(1, half) {
            for [x, y] in factors(wide(x), wide(reg(2, half)), negates_product) {
                let meaning = node(Op::Ternary(Ternary::Fma), ty, [x, y, negated_if(negates_sum, reg(0, ty))]);
                rows.overwriting(format!("vfw{name}.v{form} $d, $1, $2"), meaning);
            }
        }
    }
}

fn narrowing(rows: &mut Rows) {
    let (ty, wide) = (rows.ty, rows.ty.with_bits(2 * rows.ty.bits()));
    if ty.is_float() {
        rows.add("vfncvt.f.f.w $d, $0", cast(Cast::FpTrunc, reg(0, ty.of(Type::F64)), ty));
    } else {
        let truncated = |x| simd(NARROW.simd(), ty, [x]);
        rows.add("vnsrl.wi $d, $0, 0", truncated(reg(0, wide)));
        for (op, name) in [(LShr, "vnsrl"), (AShr, "vnsra")] {
            let mut amounts = vec![('i', immediate(1, wide, five_unsigned_bits)), ('x', scalar(1, wide))];
            for extend in [Cast::ZExt, Cast::SExt] {
                amounts.extend(vector_or_scalar(1, ty).map(|(form, by)| (form, cast(extend, by, wide))));
            }
            for (form, by) in amounts {
                rows.unmasked(format!("{name}.w{form} $d, $0, $1"), truncated(binary(op, reg(0, wide), by)));
            }
        }
        // With no shift, nothing is rounded.
        let (most, x) = (ones(ty.bits() - 1) as i128, || reg(0, wide));
        rows.unmasked("vnclipu.wi $d, $0, 0", truncated(binary_with(UMin, x(), 2 * most + 1)));
        rows.unmasked("vnclip.wi $d, $0, 0", truncated(binary_with(SMin, binary_with(SMax, x(), !most), most)));
        rows.unmasked("vnclip.wi $d, $0, 0", truncated(binary_with(SMax, binary_with(SMin, x(), most), !most)));
    }
    for Sign { suffix: u, to_float, to_int, .. } in [SIGNED, UNSIGNED] {
        if ty.is_float() {
            rows.add(format!("vfncvt.f.x{u}.w $d, $0"), cast(to_float, reg(0, wide), ty));
        } else if wide.bits() >= 32 {
            rows.add(format!("vfncvt.rtz.x{u}.f.w $d, $0"), cast(to_int, reg(0, float(ty, wide.bits())), ty));
        }
    }
}
