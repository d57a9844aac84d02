//! The vector instructions that work on each lane alone.

use super::V0;
use super::operations::DIVISIONS;
use super::rows::*;
use crate::graph::{Binary::*, *};
use crate::isa::Table;
use crate::isa::patterns::*;

pub fn rows(table: &mut Table) {
    for ty in vectors() {
        let rows = &mut Rows::new(table, ty);
        if ty.is_float() { floats(rows) } else { integers(rows) }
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
    for ((_, division), name) in DIVISIONS.iter().zip(["div", "divu", "rem", "remu"]) {
        for (form, b) in vector_or_scalar(1, ty) {
            rows.add(format!("v{name}.v{form} $d, $0, $1"), own(division, ty, [a.clone(), b]));
        }
    }
    // The rounding mode of fixed-point instructions belongs to no caller, and each row that needs it sets it.
    for (op, u, rounding) in [(SAverage, "", 2), (UAverage, "u", 2), (SAverageUp, "", 0), (UAverageUp, "u", 0)] {
        for (form, b) in vector_or_scalar(1, ty) {
            rows.unmasked(format!("csrwi vxrm, {rounding}; vaadd{u}.v{form} $d, $0, $1"), binary(op, a.clone(), b));
        }
    }
    forms(rows, "sub", Sub, None);
    forms(rows, "mul", Mul, None);
    rows.add("vrsub.vx $d, $0, $1", binary(Sub, scalar(1, ty), a.clone()));
    rows.add("vrsub.vi $d, $0, $1", binary(Sub, immediate(1, ty, five_bits), a.clone()));
    for (op, keeps_sum, keeps_factor) in [(Add, "vmacc", "vmadd"), (Sub, "vnmsac", "vnmsub")] {
        let text = format!("{keeps_sum}.vv $d, $1, $2 || {keeps_factor}.vv $d, $2, $0 || {keeps_factor}.vv $d, $1, $0");
        rows.unmasked(text, binary(op, a.clone(), binary(Mul, reg(1, ty), reg(2, ty)))).tied_to_any(0);
        let text = format!("{keeps_sum}.vx $d, $0, $2 || {keeps_factor}.vx $d, $0, $1");
        rows.unmasked(text, binary(op, reg(1, ty), binary(Mul, reg(2, ty), scalar(0, ty)))).tied_to_any(1);
        for (form, x) in vector_or_scalar(1, ty) {
            rows.accumulating(
                &format!("{keeps_sum}.v{form} $d, $1, $2"),
                binary(op, a.clone(), binary(Mul, reg(2, ty), x)),
            );
        }
    }
    for (ratio, name) in [2, 4, 8].into_iter().filter(|ratio| ty.bits() >= 8 * ratio).map(|ratio| (ratio, "ext.vf")) {
        for (extend, letter) in [(Cast::ZExt, 'z'), (Cast::AnyExt, 'z'), (Cast::SExt, 's')] {
            let meaning = cast(extend, reg(0, ty.with_bits(ty.bits() / ratio)), ty);
            rows.with(rows.mode, true).add(format!("v{letter}{name}{ratio} $d, $0"), meaning);
        }
    }
    for sign in [SIGNED, UNSIGNED].into_iter().filter(|_| ty.bits() >= 32) {
        let text = format!("vfcvt.rtz.x{}.f.v $d, $0", sign.suffix);
        let source = || reg(0, float(ty, ty.bits()));
        // The conversion saturates, but takes a NaN for a large number.
        let saturating = format!("vmfne.vv v0, $0, $0; {text}; vmerge.vim $d, $d, 0, v0");
        rows.unmasked(saturating, cast(sign.saturating, source(), ty)).clobbers(V0);
        rows.add(text, cast(sign.to_int, source(), ty));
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

fn floats(rows: &mut Rows) {
    let (ty, a) = (rows.ty, reg(0, rows.ty));
    let names = [(FAdd, "add"), (FSub, "sub"), (FMul, "mul"), (FDiv, "div"), (MinNum, "min"), (MaxNum, "max")];
    names.into_iter().chain([(CopySign, "sgnj")]).for_each(|(op, name)| forms(rows, name, op, None));
    rows.unmasked("vfsgnjn.vv $d, $0, $1", binary(CopySign, a.clone(), unary(Unary::FNeg, reg(1, ty))));
    rows.add("vfrsub.vf $d, $0, $1", binary(FSub, scalar(1, ty), a.clone()));
    rows.add("vfrdiv.vf $d, $0, $1", binary(FDiv, scalar(1, ty), a.clone()));
    for (op, name) in [(Minimum, "min"), (Maximum, "max")] {
        let nans = "vmfne.vv v0, $0, $0; vmerge.vvm $d, $d, $0, v0; vmfne.vv v0, $1, $1; vmerge.vvm $d, $d, $1, v0";
        rows.unmasked(format!("vf{name}.vv $d, $0, $1; {nans}"), plain(op, ty)).early().clobbers(V0);
    }
    for (op, name) in [(Unary::FNeg, "neg"), (Unary::FAbs, "abs"), (Unary::Sqrt, "sqrt")] {
        rows.add(format!("vf{name}.v $d, $0"), unary(op, a.clone()));
    }
    fused(rows);
    for sign in [SIGNED, UNSIGNED] {
        rows.add(format!("vfcvt.f.x{}.v $d, $0", sign.suffix), cast(sign.to_float, reg(0, ty.as_int()), ty));
    }
    for predicate in [Predicate::OEQ, Predicate::UNE, Predicate::OLT, Predicate::OLE, Predicate::OGT, Predicate::OGE] {
        comparison(rows, predicate, &format!("f{}", &predicate.name()[1..]), true);
    }
}

/// `±(x × y) ± sum`, which may overwrite the sum or a factor.
fn fused(rows: &mut Rows) {
    let ty = rows.ty;
    for (keeps_sum, keeps_factor, negates_product, negates_sum) in FUSED {
        let fma = |[x, y]: [Pattern; 2], sum| {
            node(Op::Ternary(Ternary::Fma), ty, [x, y, negated_if(negates_sum, reg(sum, ty))])
        };
        let (keeps_sum, keeps_factor) = (format!("vf{keeps_sum}"), format!("vf{keeps_factor}"));
        for (form, x) in vector_or_scalar(1, ty) {
            for factors in factors(x, reg(2, ty), negates_product) {
                rows.accumulating(&format!("{keeps_sum}.v{form} $d, $1, $2"), fma(factors, 0));
            }
        }
        for factors in factors(reg(1, ty), reg(2, ty), negates_product) {
            let text =
                format!("{keeps_sum}.vv $d, $1, $2 || {keeps_factor}.vv $d, $2, $0 || {keeps_factor}.vv $d, $1, $0");
            rows.unmasked(text, fma(factors, 0)).tied_to_any(0);
        }
        for factors in factors(scalar(0, ty), reg(2, ty), negates_product) {
            let text = format!("{keeps_sum}.vf $d, $0, $2 || {keeps_factor}.vf $d, $0, $1");
            rows.unmasked(text, fma(factors, 1)).tied_to_any(1);
        }
    }
}
