//! The vector instructions that work on each lane alone.

use super::operations::NARROW;
use super::rows::*;
use super::{V0, VECTORS, modes};
use crate::graph::{Binary::*, *};
use crate::isa::Table;
use crate::isa::patterns::*;

pub fn rows(table: &mut Table) {
    for ty in vectors() {
        let rows = &mut Rows::new(table, ty);
        if ty.is_float() {
            floats(rows)
        } else {
            integers(rows)
        }
        let half = ty.with_bits(ty.bits() / 2);
        if half.bits() >= 8 {
            widening(&mut rows.with(modes::with_wide(half), true), half);
        }
        if ty.bits() < 64 && 2 * ty.size() <= VECTORS.most {
            narrowing(&mut rows.with(modes::with_wide(ty), false));
        }
    }
}

/// The `.vv` form of an operation, that with a scalar, and with `encoding` that with an immediate.
fn forms(rows: &mut Rows, name: &str, op: Binary, encoding: Option<Encoding>) {
    let (ty, (x, f)) = (rows.ty, letters(rows.ty));
    rows.add(format!("v{f}{name}.vv $d, $0, $1"), plain(op, ty));
    rows.add(format!("v{f}{name}.v{x} $d, $0, $1"), binary(op, reg(0, ty), scalar(1, ty)));
    if let Some(encoding) = encoding {
        rows.add(format!("v{name}.vi $d, $0, $1"), binary(op, reg(0, ty), immediate(1, ty, encoding)));
    }
}

/// A comparison of vectors, and of a vector with a scalar if there is one. `>` is `<` with the vectors swapped.
fn comparison(rows: &mut Rows, predicate: Predicate, name: &str, has_scalar: bool) {
    let ty = rows.ty;
    let text = match name.contains('g') {
        true => format!("vm{}.vv $d, $1, $0", name.replace('g', "l")),
        false => format!("vm{name}.vv $d, $0, $1"),
    };
    rows.unmasked(text, compare(predicate, reg(0, ty), reg(1, ty)));
    if has_scalar {
        let text = format!("vm{name}.v{} $d, $0, $1", letters(ty).0);
        rows.unmasked(&text, compare(predicate, reg(0, ty), scalar(1, ty)));
        rows.unmasked(text, compare(predicate.swapped(), scalar(1, ty), reg(0, ty)));
    }
}

fn integers(rows: &mut Rows) {
    let (ty, a) = (rows.ty, reg(0, rows.ty));
    for (op, name) in [(Add, "add"), (And, "and"), (Or, "or"), (Xor, "xor"), (SAddSat, "sadd"), (UAddSat, "saddu")] {
        forms(rows, name, op, Some(five_bits));
    }
    for (op, name) in [(Shl, "sll"), (LShr, "srl"), (AShr, "sra")] {
        forms(rows, name, op, Some(five_unsigned_bits));
    }
    let pairs = [
        ([SDiv, UDiv], "div"),
        ([SRem, URem], "rem"),
        ([SMulHigh, UMulHigh], "mulh"),
        ([SMin, UMin], "min"),
        ([SMax, UMax], "max"),
        ([SSubSat, USubSat], "ssub"),
    ];
    for ([with_sign, without], name) in pairs {
        forms(rows, name, with_sign, None);
        forms(rows, &format!("{name}u"), without, None);
    }
    forms(rows, "sub", Sub, None);
    forms(rows, "mul", Mul, None);
    rows.add("vrsub.vx $d, $0, $1", binary(Sub, scalar(1, ty), a.clone()));
    rows.add("vrsub.vi $d, $0, $1", binary(Sub, immediate(1, ty, five_bits), a.clone()));
    for (op, keeps_sum, keeps_factor) in [(Add, "vmacc", "vmadd"), (Sub, "vnmsac", "vnmsub")] {
        let text = format!("{keeps_sum}.vv $d, $1, $2 || {keeps_factor}.vv $d, $2, $0 || {keeps_factor}.vv $d, $1, $0");
        rows.unmasked(text, binary(op, a.clone(), binary(Mul, reg(1, ty), reg(2, ty)))).tied_to_any(0);
    }
    for (ratio, name) in [2, 4, 8].into_iter().filter(|ratio| ty.bits() >= 8 * ratio).map(|ratio| (ratio, "ext.vf")) {
        for (extend, letter) in [(Cast::ZExt, 'z'), (Cast::AnyExt, 'z'), (Cast::SExt, 's')] {
            let meaning = cast(extend, reg(0, ty.with_bits(ty.bits() / ratio)), ty);
            rows.with(rows.mode, true).add(format!("v{letter}{name}{ratio} $d, $0"), meaning);
        }
    }
    for sign in [SIGNED, UNSIGNED].into_iter().filter(|_| ty.bits() >= 32) {
        let text = format!("vfcvt.rtz.x{}.f.v $d, $0", sign.suffix);
        rows.add(text, cast(sign.to_int, reg(0, float(ty, ty.bits())), ty));
    }
    let name = |predicate| format!("s{}", condition(predicate));
    for predicate in Predicate::INTEGER {
        let (own, equal) = (name(predicate), predicate.accepts(Some(std::cmp::Ordering::Equal)));
        comparison(rows, predicate, &own, !own.contains("ge"));
        // Only `<=` and `>` take an immediate, so the others take the number before.
        let (name, encoding): (_, Encoding) = match own.contains("lt") || own.contains("ge") {
            false => (own, five_bits),
            true if predicate.is_signed() => (name(predicate.with_equal(!equal)), before),
            true => (name(predicate.with_equal(!equal)), |bits, width| before(bits, width).filter(|_| bits != 0)),
        };
        rows.unmasked(format!("vm{name}.vi $d, $0, $1"), compare(predicate, a.clone(), immediate(1, ty, encoding)));
    }
}

fn before(bits: u128, width: u32) -> Option<i128> {
    Some(signed(bits, width) - 1).filter(|number| (-16..16).contains(number))
}

/// As many floats of this width as `ty` has lanes.
fn float(ty: Type, bits: u32) -> Type {
    ty.of(if bits == 32 { Type::F32 } else { Type::F64 })
}

fn floats(rows: &mut Rows) {
    let (ty, a) = (rows.ty, reg(0, rows.ty));
    let names = [(FAdd, "add"), (FSub, "sub"), (FMul, "mul"), (FDiv, "div"), (MinNum, "min"), (MaxNum, "max")];
    names.into_iter().chain([(CopySign, "sgnj")]).for_each(|(op, name)| forms(rows, name, op, None));
    rows.add("vfrsub.vf $d, $0, $1", binary(FSub, scalar(1, ty), a.clone()));
    rows.add("vfrdiv.vf $d, $0, $1", binary(FDiv, scalar(1, ty), a.clone()));
    for (op, name) in [(Minimum, "min"), (Maximum, "max")] {
        let nans = "vmfne.vv v0, $0, $0; vmerge.vvm $d, $d, $0, v0; vmfne.vv v0, $1, $1; vmerge.vvm $d, $d, $1, v0";
        rows.unmasked(format!("vf{name}.vv $d, $0, $1; {nans}"), plain(op, ty)).early().clobbers(V0);
    }
    for (op, name) in [(Unary::FNeg, "neg"), (Unary::FAbs, "abs"), (Unary::Sqrt, "sqrt")] {
        rows.add(format!("vf{name}.v $d, $0"), unary(op, a.clone()));
    }
    let fma = |x, y, sum| node(Op::Ternary(Ternary::Fma), ty, [x, y, sum]);
    let text = "vfmacc.vv $d, $1, $2 || vfmadd.vv $d, $2, $0 || vfmadd.vv $d, $1, $0";
    rows.unmasked(text, fma(reg(1, ty), reg(2, ty), a.clone())).tied_to_any(0);
    rows.unmasked("vfnmsac.vv $d, $1, $2", fma(unary(Unary::FNeg, reg(1, ty)), reg(2, ty), a.clone())).tied(0);
    rows.unmasked("vfmsac.vv $d, $1, $2", fma(reg(1, ty), reg(2, ty), unary(Unary::FNeg, a.clone()))).tied(0);
    for [x, y] in [[scalar(1, ty), reg(2, ty)], [reg(2, ty), scalar(1, ty)]] {
        rows.unmasked("vfmacc.vf $d, $1, $2", fma(x, y, a.clone())).tied(0);
    }
    for sign in [SIGNED, UNSIGNED] {
        rows.add(format!("vfcvt.f.x{}.v $d, $0", sign.suffix), cast(sign.to_float, reg(0, ty.as_int()), ty));
    }
    for predicate in [Predicate::OEQ, Predicate::UNE, Predicate::OLT, Predicate::OLE, Predicate::OGT, Predicate::OGE] {
        comparison(rows, predicate, &format!("f{}", &predicate.name()[1..]), true);
    }
}

/// Results from lanes half as wide, of which `half` is the integer type.
fn widening(rows: &mut Rows, half: Type) {
    let ty = rows.ty;
    if ty.kind == Kind::F64 {
        rows.add("vfwcvt.f.f.v $d, $0", cast(Cast::FpExt, reg(0, ty.of(Type::F32)), ty));
    }
    for Sign { suffix: u, extend, to_float, to_int } in [SIGNED, UNSIGNED] {
        if ty.is_float() {
            rows.add(format!("vfwcvt.f.x{u}.v $d, $0"), cast(to_float, reg(0, half), ty));
            continue;
        }
        if ty.bits() == 64 {
            rows.add(format!("vfwcvt.rtz.x{u}.f.v $d, $0"), cast(to_int, reg(0, ty.of(Type::F32)), ty));
        }
        let wide = |index| cast(extend, reg(index, half), ty);
        for (op, name) in [(Add, "add"), (Sub, "sub"), (Mul, "mul")] {
            rows.unmasked(format!("vw{name}{u}.vv $d, $0, $1"), binary(op, wide(0), wide(1)));
            if op != Mul {
                rows.unmasked(format!("vw{name}{u}.wv $d, $0, $1"), binary(op, reg(0, ty), wide(1))).tied(0);
            }
        }
        let sum = binary(Add, reg(0, ty), binary(Mul, wide(1), wide(2)));
        rows.unmasked(format!("vwmacc{u}.vv $d, $1, $2"), sum).tied(0);
    }
    if ty.is_int() {
        // a + b + b × (2ⁿ - 1) has a in its low half and b in its high half.
        let [low, high] = [0, 1].map(|index| cast(Cast::ZExt, reg(index, half), ty));
        let both = binary(Or, low, binary(Shl, high, num(ty, half.bits().into())));
        rows.unmasked("vwaddu.vv $d, $0, $1; li t0, -1; vwmaccu.vx $d, t0, $1", both);
    }
}

/// Results from lanes twice as wide.
fn narrowing(rows: &mut Rows) {
    let (ty, wide) = (rows.ty, rows.ty.with_bits(2 * rows.ty.bits()));
    if ty.is_float() {
        rows.unmasked("vfncvt.f.f.w $d, $0", cast(Cast::FpTrunc, reg(0, ty.of(Type::F64)), ty));
    } else {
        let truncated = |x| simd(NARROW.simd(), ty, [x]);
        rows.unmasked("vnsrl.wi $d, $0, 0", truncated(reg(0, wide)));
        for (op, name) in [(LShr, "vnsrl"), (AShr, "vnsra")] {
            for (form, by) in [('i', immediate(1, wide, five_unsigned_bits)), ('x', scalar(1, wide))] {
                rows.unmasked(format!("{name}.w{form} $d, $0, $1"), truncated(binary(op, reg(0, wide), by)));
            }
        }
    }
    for Sign { suffix: u, to_float, to_int, .. } in [SIGNED, UNSIGNED] {
        if ty.is_float() {
            rows.unmasked(format!("vfncvt.f.x{u}.w $d, $0"), cast(to_float, reg(0, wide), ty));
        } else if wide.bits() >= 32 {
            rows.unmasked(format!("vfncvt.rtz.x{u}.f.w $d, $0"), cast(to_int, reg(0, float(ty, wide.bits())), ty));
        }
    }
}
