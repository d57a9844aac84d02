//! The scalar instructions. Templates are in Intel's operand order; see `syntax` for the spelling.

use super::{R11, RAX, RCX, RDX};
use crate::graph::{Binary::*, *};
use crate::isa::Table;
use crate::targets::shorthand::*;

pub const INTEGERS: [(Type, char); 2] = [(Type::I32, 'l'), (Type::I64, 'q')];
pub const FLOATS: [(Type, &str); 2] = [(Type::F32, "ss"), (Type::F64, "sd")];

pub fn signed32(bits: u128, width: u32) -> Option<i128> {
    Some(signed(bits, width)).filter(|&number| i32::try_from(number).is_ok())
}

pub fn rows(table: &mut Table) {
    for (ty, size) in INTEGERS {
        constants(table, ty, size);
        arithmetic(table, ty, size);
        shifts(table, ty, size);
    }
    conversions(table);
    memory(table);
    floats(table);
}

fn constants(table: &mut Table, ty: Type, size: char) {
    table.add("xor_l $d:l, $d:l", materialise(num(ty, 0)));
    table.add("mov_l $d:l, $0", materialise(imm(0, ty, |bits, _| (bits < 1 << 32).then_some(bits as i128))));
    if ty == Type::I64 {
        table.add(format!("mov_{size} $d, $0"), materialise(imm(0, ty, signed32)));
        table.add("movabs_q $d, $0", materialise(imm(0, ty, |bits, _| Some(signed(bits, 64)))));
        table.add("lea_q $d, $0", materialise(slot(0, ty, SlotKind::Frame)));
        table.add("lea_q $d, $0", materialise(slot(0, ty, SlotKind::Symbol { near: true })));
        table.add("mov_q $d, $0:g; add_q $d, $0:o", materialise(slot(0, ty, SlotKind::Symbol { near: false })));
        table.add("mov_q $d, $0:t; add_q $d, $0:o; add_q $d, %fs:0", materialise(slot(0, ty, SlotKind::ThreadLocal)));
    }
}

fn arithmetic(table: &mut Table, ty: Type, size: char) {
    let (a, b, constant) = (|| reg(0, ty), || reg(1, ty), |index| imm(index, ty, signed32));
    table.add(format!("add_{size} $d, $1 || lea_{size} $d, [$0:q+$1:q]"), binary(Add, a(), b()));
    table.add(format!("add_{size} $d, $1 || lea_{size} $d, [$0:q+$1]"), binary(Add, a(), constant(1)));
    table.add(format!("add_{size} $d, $a"), binary(Add, a(), load(ty))).tied(0);
    table.add(format!("lea_{size} $d, [$0:q+$1:q+$2]"), binary(Add, binary(Add, a(), b()), constant(2)));
    let scaled = || binary(Shl, b(), imm(2, ty, |bits, _| (1..=3).contains(&bits).then(|| 1 << bits)));
    table.add(format!("lea_{size} $d, [$0:q+$1:q*$2]"), binary(Add, a(), scaled()));
    table.add(format!("lea_{size} $d, [$0:q+$1:q*$2+$3]"), binary(Add, binary(Add, a(), scaled()), constant(3)));
    for (op, name) in [(Sub, "sub"), (And, "and"), (Or, "or"), (Xor, "xor"), (Mul, "imul")] {
        table.add(format!("{name}_{size} $d, $1"), plain(op, ty)).tied(0).memory(1, ty.bytes());
        if op != Mul {
            table.add(format!("{name}_{size} $d, $1"), binary(op, a(), constant(1))).tied(0);
        }
    }
    table.add(format!("imul_{size} $d, $0, $1"), binary(Mul, a(), constant(1)));
    table.add(format!("neg_{size} $d"), binary(Sub, num(ty, 0), a())).tied(0);
    table.add(format!("not_{size} $d"), not(a())).tied(0);
    table.add(format!("bswap_{size} $d"), unary(Unary::BSwap, a())).tied(0);
    let spread_sign = if ty == Type::I32 { "cltd/cdq" } else { "cqto/cqo" };
    for (quotient, remainder, text) in [
        (UDiv, URem, format!("xor_l %edx, %edx; div_{size} $1")),
        (SDiv, SRem, format!("{spread_sign}; idiv_{size} $1")),
    ] {
        // The upper half of the dividend is set up first, so neither register may hold the divisor.
        table.add(&text, plain(quotient, ty)).fixed(0, RAX).result(RAX).clobbers(RDX);
        table.add(&text, plain(remainder, ty)).fixed(0, RAX).result(RDX).clobbers(RAX);
    }
    if ty == Type::I64 {
        table.add("mul_q $1", plain(UMulHigh, ty)).fixed(0, RAX).result(RDX).clobbers(RAX);
        table.add("imul_q $1", plain(SMulHigh, ty)).fixed(0, RAX).result(RDX).clobbers(RAX);
    }
    let (width, spare) = (ty.bits(), if ty == Type::I32 { "%r11d" } else { "%r11" });
    let scan =
        |name: &str, if_zero: u32| format!("{name}_{size} $d, $0; mov_l %r11d, #{if_zero}; cmove_{size} $d, {spare}");
    table.add(scan("bsf", width), unary(Unary::Cttz, a())).clobbers(R11);
    table
        .add(format!("{}; xor_{size} $d, #{}", scan("bsr", 2 * width - 1), width - 1), unary(Unary::Ctlz, a()))
        .clobbers(R11);
}

fn shifts(table: &mut Table, ty: Type, size: char) {
    let (a, masked) = (|| reg(0, ty), || binary(And, reg(1, ty), num(ty, (ty.bits() - 1).into())));
    for (op, name) in [(Shl, "shl"), (LShr, "shr"), (AShr, "sar")] {
        table.add(format!("{name}_{size} $d, $1"), binary(op, a(), count(1, ty))).tied(0);
        for by in [reg(1, ty), masked()] {
            table.add(format!("{name}_{size} $d, $1:b"), binary(op, a(), by)).tied(0).fixed(1, RCX);
        }
    }
    for (op, rotate, double, kept) in [(Ternary::FShl, "rol", "shld", 0), (Ternary::FShr, "ror", "shrd", 1)] {
        let funnel = |high, low, by| node(Op::Ternary(op), ty, [high, low, by]);
        table.add(format!("{rotate}_{size} $d, $1"), funnel(a(), a(), count(1, ty))).tied(0);
        table.add(format!("{rotate}_{size} $d, $1:b"), funnel(a(), a(), reg(1, ty))).tied(0).fixed(1, RCX);
        let text = format!("{double}_{size} $d, ${}, $2", 1 - kept);
        table.add(&text, funnel(a(), reg(1, ty), count(2, ty))).tied(kept);
        table.add(text + ":b", funnel(a(), reg(1, ty), reg(2, ty))).tied(kept).fixed(2, RCX);
    }
}

fn conversions(table: &mut Table) {
    let (word, long) = (|| reg(0, Type::I32), || reg(0, Type::I64));
    table.add("", cast(Cast::Trunc, long(), Type::I32));
    table.add("", cast(Cast::AnyExt, word(), Type::I64));
    table.add("mov_l $d:l, $0", cast(Cast::ZExt, word(), Type::I64));
    table.add("", cast(Cast::ZExt, word(), Type::I64));
    table.add("mov_l $d:l, $0:l", extended(long(), 32, false));
    table.add("movslq/movsxd $d, $0", cast(Cast::SExt, word(), Type::I64));
    for (ty, size) in INTEGERS {
        for (bits, view) in [(8, 'b'), (16, 'w')] {
            table.add(format!("movz{view}l/movzx $d:l, $0:{view}"), extended(reg(0, ty), bits, false));
            table.add(format!("movs{view}{size}/movsx $d, $0:{view}"), extended(reg(0, ty), bits, true));
        }
        for (float, name) in FLOATS {
            table.add(format!("cvtsi2{name} $d, $0"), cast(Cast::SiToFp, reg(0, ty), float));
            for op in [Cast::FpToSi, Cast::FpToSiOrLeast] {
                table.add(format!("cvtt{name}2si $d, $0"), cast(op, reg(0, float), ty)).memory(0, float.bytes());
            }
            if float.bits() == ty.bits() {
                let text = if ty == Type::I32 { "movd $d, $0" } else { "movq $d, $0" };
                table.add(text, node(Op::Bitcast, float, [reg(0, ty)]));
                table.add(text, node(Op::Bitcast, ty, [reg(0, float)]));
            }
        }
    }
    table.add("cvtss2sd $d, $0", cast(Cast::FpExt, reg(0, Type::F32), Type::F64)).memory(0, 4);
    table.add("cvtsd2ss $d, $0", cast(Cast::FpTrunc, reg(0, Type::F64), Type::F32)).memory(0, 8);
}

fn memory(table: &mut Table) {
    for (ty, size) in INTEGERS {
        table.add(format!("mov_{size} $d, $a"), load(ty));
        for (memory, view) in [(Type::I8, 'b'), (Type::I16, 'w')] {
            table.add(format!("movz{view}l/movzx $d:l, $a"), load_as(memory, ty, false));
            table.add(format!("movs{view}{size}/movsx $d, $a"), load_as(memory, ty, true));
        }
        for (memory, view) in [(Type::I8, 'b'), (Type::I16, 'w'), (Type::I32, 'l'), (Type::I64, 'q')]
            .into_iter()
            .filter(|each| each.0.bits() <= ty.bits())
        {
            table.add(format!("mov_{view} $a, $0:{view}"), store(memory, reg(0, ty)));
            let encodings: [Encoding; 4] = [
                |bits, _| Some(signed(bits, 8)),
                |bits, _| Some(signed(bits, 16)),
                |bits, _| Some(signed(bits, 32)),
                signed32,
            ];
            table.add(
                format!("mov_{view} $a, $0"),
                store(memory, imm(0, ty, encodings[memory.bytes().ilog2() as usize])),
            );
        }
    }
    for (locality, cache) in (0..).zip(["nta", "t2", "t1", "t0"]) {
        for is_write in [false, true] {
            let hint = Op::Prefetch(Prefetch { is_write, locality, is_data: true });
            table.add(format!("prefetch{cache} $a"), node(hint, Type::CHAIN, [Pattern::Address]));
        }
    }
    table.add("mov_l $d:l, $a", load_as(Type::I32, Type::I64, false));
    table.add("movslq/movsxd $d, $a", load_as(Type::I32, Type::I64, true));
}

fn floats(table: &mut Table) {
    for (ty, name) in FLOATS {
        table.add("xorps $d, $d", materialise(num(ty, 0)));
        table.add(format!("mov{name} $d, $0"), materialise(slot(0, ty, SlotKind::Pooled)));
        table.add(format!("mov{name} $d, $a"), load(ty));
        table.add(format!("mov{name} $a, $0"), store(ty, reg(0, ty)));
        super::vector::float_arithmetic(table, ty, name);
        super::vector::bitwise(table, ty);
    }
}
