//! The scalar instructions. The upper half of a register that holds an `i32` may be anything.

use super::rows::{FLOATS, INTEGERS, SIGNED, UNSIGNED, condition};
use crate::graph::{Binary::*, *};
use crate::isa::Table;
use crate::isa::patterns::*;

fn twelve_bits(bits: u128, width: u32) -> Option<i128> {
    Some(signed(bits, width)).filter(|number| (-2048..2048).contains(number))
}

/// A constant that `li` makes in two instructions at most.
fn short_constant(bits: u128, width: u32) -> Option<i128> {
    let number = signed(bits, width);
    (i32::try_from(number).is_ok() || (-2048..2048).contains(&(number >> number.trailing_zeros()))).then_some(number)
}

/// For a run of low ones, how many of 64 bits lie above it.
fn spare_bits(bits: u128, width: u32) -> Option<i128> {
    ((bits + 1).is_power_of_two() && (1..width).contains(&bits.count_ones()))
        .then(|| 64 - i128::from(bits.count_ones()))
}

pub fn rows(table: &mut Table) {
    for ty in INTEGERS.into_iter().chain(FLOATS) {
        table.add("", materialise(Pattern::Undefined(ty)));
        table.add("", node(Op::Freeze, ty, [reg(0, ty)]));
    }
    for ty in INTEGERS {
        table.add("li $d, $0", materialise(imm(0, ty, short_constant)));
        integers(table, ty);
    }
    table.add("li $d, -1; srli $d, $d, $0", materialise(imm(0, Type::I64, spare_bits)));
    let word = |kind| materialise(slot(0, Type::I64, kind));
    table.add("ld $d, $0", word(SlotKind::Pooled));
    table.add("addi $d, sp, $0", word(SlotKind::Frame));
    table.add("lla $d, $0", word(SlotKind::Symbol { near: true }));
    table.add("la $d, $0:n; addi $d, $d, $0:o", word(SlotKind::Symbol { near: false }));
    table.add("la.tls.ie $d, $0:n; add $d, $d, tp; addi $d, $d, $0:o", word(SlotKind::ThreadLocal));
    let word = || reg(0, Type::I32);
    table.add("", cast(Cast::Trunc, reg(0, Type::I64), Type::I32));
    table.add("", cast(Cast::AnyExt, word(), Type::I64));
    table.add("slli $d, $0, 32; srli $d, $d, 32", cast(Cast::ZExt, word(), Type::I64));
    table.add("sext.w $d, $0", cast(Cast::SExt, word(), Type::I64));
    table.add("", cast(Cast::SExt, word(), Type::I64));
    let scale = imm(1, Type::I64, |bits, _| (bits <= 32).then(|| 32 - bits as i128));
    table.add("slli $d, $0, 32; srli $d, $d, $1", binary(Shl, cast(Cast::ZExt, word(), Type::I64), scale));
    FLOATS.into_iter().for_each(|ty| floats(table, ty));
    table.add("fcvt.d.s $d, $0", cast(Cast::FpExt, reg(0, Type::F32), Type::F64));
    table.add("fcvt.s.d $d, $0", cast(Cast::FpTrunc, reg(0, Type::F64), Type::F32));
    comparisons(table);
    choices(table);
}

fn integers(table: &mut Table, ty: Type) {
    let (w, a) = (if ty == Type::I32 { "w" } else { "" }, || reg(0, ty));
    let names =
        [(Add, "add"), (Sub, "sub"), (Mul, "mul"), (SDiv, "div"), (UDiv, "divu"), (SRem, "rem"), (URem, "remu")];
    for (op, name) in names {
        table.add(format!("{name}{w} $d, $0, $1"), plain(op, ty));
    }
    table.add(format!("addi{w} $d, $0, $1"), binary(Add, a(), imm(1, ty, twelve_bits)));
    table.add(format!("neg{w} $d, $0"), binary(Sub, num(ty, 0), a()));
    for (op, name) in [(Shl, "sll"), (LShr, "srl"), (AShr, "sra")] {
        table.add(format!("{name}i{w} $d, $0, $1"), binary(op, a(), count(1, ty)));
        for by in [reg(1, ty), binary(And, reg(1, ty), num(ty, (ty.bits() - 1).into()))] {
            table.add(format!("{name}{w} $d, $0, $1"), binary(op, a(), by));
        }
    }
    let positive = imm(1, ty, |bits, width| twelve_bits(bits, width).filter(|&number| number >= 0));
    table.add("andi $d, $0, $1", binary(And, a(), positive));
    for (op, name) in [(And, "and"), (Or, "or"), (Xor, "xor")] {
        table.add(format!("{name} $d, $0, $1"), plain(op, ty)).upper(Extension::Any);
        table.add(format!("{name}i $d, $0, $1"), binary(op, a(), imm(1, ty, twelve_bits))).upper(Extension::Any);
    }
    table.add("not $d, $0", not(a())).upper(Extension::Any);
    table.add("slli $d, $0, $1; srli $d, $d, $1", binary(And, a(), imm(1, ty, spare_bits)));
    if ty == Type::I64 {
        table.add("mulh $d, $0, $1", plain(SMulHigh, ty));
        table.add("mulhu $d, $0, $1", plain(UMulHigh, ty));
    }
    for (memory, size) in [(Type::I8, 'b'), (Type::I16, 'h'), (Type::I32, 'w'), (Type::I64, 'd')] {
        if memory.bits() <= ty.bits() {
            table.add(format!("l{size} $d, $a"), load_as(memory, ty, memory != ty));
            table.add(format!("s{size} $0, $a"), store(memory, a()));
        }
        if memory.bits() < ty.bits() {
            table.add(format!("l{size}u $d, $a"), load_as(memory, ty, false));
        }
    }
}

fn floats(table: &mut Table, ty: Type) {
    let (f, size, int) = if ty == Type::F32 { ('s', 'w', Type::I32) } else { ('d', 'd', Type::I64) };
    table.add(format!("fmv.{size}.x $d, zero"), materialise(num(ty, 0)));
    if ty == Type::F32 {
        let upper_bits = imm(0, ty, |bits, width| bits.is_multiple_of(4096).then(|| signed(bits, width)));
        table.add("li t0, $0; fmv.w.x $d, t0", materialise(upper_bits));
    }
    table.add(format!("fl{size} $d, $0, t0"), materialise(slot(0, ty, SlotKind::Pooled)));
    table.add(format!("fl{size} $d, $a"), load(ty));
    table.add(format!("fs{size} $0, $a"), store(ty, reg(0, ty)));
    table.add(format!("fmv.{size}.x $d, $0"), node(Op::Bitcast, ty, [reg(0, int)]));
    table.add(format!("fmv.x.{size} $d, $0"), node(Op::Bitcast, int, [reg(0, ty)]));
    let names = [(FAdd, "add"), (FSub, "sub"), (FMul, "mul"), (FDiv, "div"), (MinNum, "min"), (MaxNum, "max")];
    for (op, name) in names.into_iter().chain([(CopySign, "sgnj")]) {
        table.add(format!("f{name}.{f} $d, $0, $1"), plain(op, ty));
    }
    for (op, name) in [(Minimum, "min"), (Maximum, "max")] {
        let tests = format!("feq.{f} t0, $0, $0; beqz t0, 1f; feq.{f} t0, $1, $1; beqz t0, 1f");
        table.add(format!("fadd.{f} $d, $0, $1; {tests}; f{name}.{f} $d, $0, $1; 1:"), plain(op, ty)).early();
    }
    for (op, name) in [(Unary::FNeg, "neg"), (Unary::FAbs, "abs"), (Unary::Sqrt, "sqrt")] {
        table.add(format!("f{name}.{f} $d, $0"), unary(op, reg(0, ty)));
    }
    let negated = |index| unary(Unary::FNeg, reg(index, ty));
    for (name, a, c) in
        [("madd", reg(0, ty), reg(2, ty)), ("nmsub", negated(0), reg(2, ty)), ("msub", reg(0, ty), negated(2))]
    {
        table.add(format!("f{name}.{f} $d, $0, $1, $2"), node(Op::Ternary(Ternary::Fma), ty, [a, reg(1, ty), c]));
    }
    for (int, width) in [(Type::I32, 'w'), (Type::I64, 'l')] {
        for sign in [SIGNED, UNSIGNED] {
            table.add(format!("fcvt.{f}.{width}{} $d, $0", sign.suffix), cast(sign.to_float, reg(0, int), ty));
            table.add(format!("fcvt.{width}{}.{f} $d, $0, rtz", sign.suffix), cast(sign.to_int, reg(0, ty), int));
        }
    }
    let ordered = [
        (Predicate::OEQ, format!("feq.{f} $d, $0, $1")),
        (Predicate::OLT, format!("flt.{f} $d, $0, $1")),
        (Predicate::OLE, format!("fle.{f} $d, $0, $1")),
        (Predicate::OGT, format!("flt.{f} $d, $1, $0")),
        (Predicate::OGE, format!("fle.{f} $d, $1, $0")),
        (Predicate::ONE, format!("flt.{f} t0, $0, $1; flt.{f} $d, $1, $0; or $d, $d, t0")),
        (Predicate::ORD, format!("feq.{f} t0, $0, $0; feq.{f} $d, $1, $1; and $d, $d, t0")),
    ];
    ordered.iter().for_each(|(predicate, text)| with_inverse(table, text, *predicate, reg(0, ty), reg(1, ty)));
}

fn with_inverse(table: &mut Table, text: &str, predicate: Predicate, a: Pattern, b: Pattern) {
    table.add(text, compare(predicate, a.clone(), b.clone()));
    table.add(format!("{text}; xori $d, $d, 1"), compare(predicate.inverse(), a, b));
}

/// Only whole registers are compared.
fn comparisons(table: &mut Table) {
    let (ty, a, b) = (Type::I64, || reg(0, Type::I64), || reg(1, Type::I64));
    for (predicate, test) in [(Predicate::EQ, "seqz"), (Predicate::NE, "snez")] {
        table.add(format!("{test} $d, $0"), compare(predicate, a(), num(ty, 0)));
        table.add(format!("xori $d, $0, $1; {test} $d, $d"), compare(predicate, a(), imm(1, ty, twelve_bits)));
        table.add(format!("xor $d, $0, $1; {test} $d, $d"), compare(predicate, a(), b()));
    }
    // Above `c` is not below `c + 1`. Adding one to all ones would wrap.
    let next = imm(1, ty, |bits, width| twelve_bits(bits, width).filter(|&c| c != -1 && c < 2047).map(|c| c + 1));
    for (u, less) in [("", Predicate::SLT), ("u", Predicate::ULT)] {
        table.add(format!("slt{u} $d, zero, $0"), compare(less.swapped(), a(), num(ty, 0)));
        with_inverse(table, &format!("slti{u} $d, $0, $1"), less, a(), imm(1, ty, twelve_bits));
        with_inverse(table, &format!("slti{u} $d, $0, $1"), less.with_equal(true), a(), next.clone());
        with_inverse(table, &format!("slt{u} $d, $0, $1"), less, a(), b());
        with_inverse(table, &format!("slt{u} $d, $1, $0"), less.swapped(), a(), b());
    }
}

/// There is no conditional move, so a select jumps over a copy.
fn choices(table: &mut Table) {
    let name = |predicate| format!("b{}", condition(predicate));
    table.add("bnez|beqz $0, $t", branch(reg(0, Type::I64)));
    for predicate in Predicate::INTEGER {
        let (yes, no) = (name(predicate), name(predicate.inverse()));
        let test = || compare(predicate, reg(0, Type::I64), reg(1, Type::I64));
        table.add(format!("{yes}|{no} $0, $1, $t"), branch(test()));
        for ty in INTEGERS.into_iter().chain(FLOATS) {
            let copy = if ty.is_float() { "fmv.d" } else { "mv" };
            let text = format!("{yes} $0, $1, 1f; {copy} $d, $3; 1: || {no} $0, $1, 1f; {copy} $d, $2; 1:");
            table.add(text, select(test(), reg(2, ty), reg(3, ty))).tied_to_any(2).upper(Extension::Any);
        }
    }
}
