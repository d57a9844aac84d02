//! The fused multiplications and additions. Each overwrites any one of its three operands, and the digits in its name
//! say which: in `132`, the first operand times the third, plus the second.

use super::low_lane::LOW_LANE;
use super::scalar::FLOATS;
use super::{FMA, XMM_BITS, YMM_BITS};
use crate::graph::*;
use crate::isa::{Row, Table};
use crate::targets::shorthand::*;

/// Each name, with whether it negates the product and whether it negates the addend.
const SIGNS: [(&str, [bool; 2]); 4] =
    [("vfmadd", [false, false]), ("vfmsub", [false, true]), ("vfnmadd", [true, false]), ("vfnmsub", [true, true])];

/// `[a, b, c]`: a × b − c in the even lanes, and a × b + c in the odd ones.
pub static IN_TURN: Operation = Operation { reads: &[Reads::Beside; 3], ..Operation::new("fmaddsub", "", in_turn) };

fn in_turn(ty: Type, operands: &[Pattern]) -> Pattern {
    let [differences, sums] = [true, false].map(|subtracts| fused([false, subtracts], unpack(operands)));
    shuffle(differences, sums, (0..ty.lanes()).map(|lane| lane + lane % 2 * ty.lanes()))
}

fn negated_if(is_negated: bool, value: Pattern) -> Pattern {
    if is_negated { unary(Unary::FNeg, value) } else { value }
}

/// ±a × b ± c, rounded once
pub fn fused([negates_product, negates_addend]: [bool; 2], [a, b, c]: [Pattern; 3]) -> Pattern {
    let ty = a.ty();
    node(Op::Ternary(Ternary::Fma), ty, [negated_if(negates_product, a), b, negated_if(negates_addend, c)])
}

/// The row on three registers, of which the second may be in memory.
fn of_three<'a>(table: &'a mut Table, name: &str, suffix: &str, meaning: Pattern) -> Row<'a> {
    let forms = [("132", "$2, $1"), ("213", "$0, $2"), ("231", "$0, $1")];
    let text = forms.map(|(order, operands)| format!("{name}{order}{suffix} $d, {operands}")).join(" || ");
    let bytes = meaning.ty().bytes();
    table.add(text, meaning).tied_to_any(0).memory(1, bytes).needs(FMA)
}

pub fn rows(table: &mut Table) {
    let vectors = [XMM_BITS, YMM_BITS].map(|size| [(V4F32.filling(size), "ps"), (V2F64.filling(size), "pd")]);
    for (ty, suffix) in vectors.into_iter().flatten().chain(FLOATS) {
        let [a, b, c] = [0, 1, 2].map(|slot| move || reg(slot, ty));
        for (name, signs) in SIGNS {
            of_three(table, name, suffix, fused(signs, [a(), b(), c()]));
            if signs[0] {
                let second_negated = fused([false, signs[1]], [a(), unary(Unary::FNeg, b()), c()]);
                of_three(table, name, suffix, second_negated);
            }
            let text = format!("{name}132{suffix} $d, $1, $a || {name}231{suffix} $d, $0, $a");
            table.add(text, fused(signs, [load(ty), a(), b()])).tied_to_any(0).needs(FMA);
            let text = format!("{name}213{suffix} $d, $1, $a || {name}213{suffix} $d, $0, $a");
            table.add(text, fused(signs, [a(), b(), load(ty)])).tied_to_any(0).needs(FMA);
            if !ty.is_vector() {
                in_low_lane(table, name, suffix, signs, ty);
            }
        }
        if ty.is_vector() {
            of_three(table, "vfmaddsub", suffix, own(&IN_TURN, ty, [a(), b(), c()]));
            of_three(table, "vfmsubadd", suffix, own(&IN_TURN, ty, [a(), b(), unary(Unary::FNeg, c())]));
        }
    }
}

/// The destination gives the first factor or the addend, and keeps its other lanes.
fn in_low_lane(table: &mut Table, name: &str, suffix: &str, signs: [bool; 2], ty: Type) {
    let vector = || reg(0, vector_of(ty));
    let kept = || extract(vector(), num(Type::I64, 0));
    let (b, c) = (|| reg(1, ty), || reg(2, ty));
    let mut forms = vec![("213", fused(signs, [kept(), b(), c()])), ("231", fused(signs, [b(), c(), kept()]))];
    forms.extend(signs[0].then(|| ("213", fused(signs, [b(), kept(), c()]))));
    forms.extend(signs[0].then(|| ("213", fused([false, signs[1]], [kept(), unary(Unary::FNeg, b()), c()]))));
    for (order, scalar) in forms {
        let meaning = own(&LOW_LANE, vector_of(ty), [vector(), scalar]);
        table.add(format!("{name}{order}{suffix} $d, $1, $2"), meaning).tied(0).memory(2, ty.bytes()).needs(FMA);
    }
}
