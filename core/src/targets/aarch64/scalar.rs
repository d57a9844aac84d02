//! The scalar instructions, other than loads and stores.

use super::immediates::{self, arithmetic, logical, negated_arithmetic};
use crate::graph::{Binary::*, *};
use crate::isa::Table;
use crate::targets::shorthand::*;

pub const INTEGERS: [Type; 2] = [Type::I32, Type::I64];
pub const FLOATS: [Type; 2] = [Type::F32, Type::F64];
const SHIFTS: [(Binary, &str); 3] = [(Shl, "lsl"), (LShr, "lsr"), (AShr, "asr")];

pub fn rows(table: &mut Table) {
    for ty in INTEGERS {
        table.add("mov $d, $0", materialise(imm(0, ty, immediates::any)));
        sums_and_logic(table, ty);
        other_arithmetic(table, ty);
    }
    let address = |kind| materialise(slot(0, Type::I64, kind));
    table.add("add $d, sp, $0", address(SlotKind::Frame));
    table.add("adrp $d, $0; add $d, $d, $0:l", address(SlotKind::Symbol { near: true }));
    table.add("adrp $d, $0:g; ldr $d, [$d, $0:e]; add $d, $d, $0:o", address(SlotKind::Symbol { near: false }));
    let thread_local = "adrp $d, $0:t; ldr $d, [$d, $0:u]; mrs x16, tpidr_el0; add $d, $d, x16; add $d, $d, $0:o";
    table.add(thread_local, address(SlotKind::ThreadLocal));
    prefetches(table);
    conversions(table);
    floats(table);
    conditions(table);
}

fn sums_and_logic(table: &mut Table, ty: Type) {
    let (a, b) = (|| reg(0, ty), || reg(1, ty));
    let second_operands = || {
        std::iter::once((String::new(), b()))
            .chain(SHIFTS.map(|(op, name)| (format!(", {name} $2"), binary(op, b(), count(2, ty)))))
    };
    for (op, name, inverting) in
        [(Add, "add", ""), (Sub, "sub", ""), (And, "and", "bic"), (Or, "orr", "orn"), (Xor, "eor", "eon")]
    {
        for (shift, operand) in second_operands() {
            table.add(format!("{name} $d, $0, $1{shift}"), binary(op, a(), operand));
        }
        table.add(
            format!("{name} $d, $0, $1"),
            binary(op, a(), imm(1, ty, if op.is_bitwise() { logical } else { arithmetic })),
        );
        if op.is_bitwise() {
            table.add(format!("{inverting} $d, $0, $1"), binary(op, a(), not(b())));
            continue;
        }
        table.add(
            format!("{} $d, $0, $1", if op == Add { "sub" } else { "add" }),
            binary(op, a(), imm(1, ty, negated_arithmetic)),
        );
        table.add(format!("m{name} $d, $1, $2, $0"), binary(op, a(), binary(Mul, b(), reg(2, ty))));
        for (sign, extension) in [('u', Cast::ZExt), ('s', Cast::SExt)] {
            for (bits, size) in [(8, 'b'), (16, 'h')] {
                table.add(
                    format!("{name} $d, $0, $1:w, {sign}xt{size}"),
                    binary(op, a(), extended(b(), bits, sign == 's')),
                );
            }
            if ty == Type::I64 {
                let word = |index| cast(extension, reg(index, Type::I32), ty);
                let by = imm(2, ty, |bits, _| (bits <= 4).then_some(bits as i128));
                table.add(format!("{name} $d, $0, $1, {sign}xtw"), binary(op, a(), word(1)));
                table.add(format!("{name} $d, $0, $1, {sign}xtw $2"), binary(op, a(), binary(Shl, word(1), by)));
                table.add(format!("{sign}m{name}l $d, $1, $2, $0"), binary(op, a(), binary(Mul, word(1), word(2))));
            }
        }
    }
    table.add("neg $d, $0", binary(Sub, num(ty, 0), a()));
    table.add("mvn $d, $0", not(a()));
}

fn other_arithmetic(table: &mut Table, ty: Type) {
    let (a, b) = (|| reg(0, ty), || reg(1, ty));
    for (op, name) in [(Mul, "mul"), (UDiv, "udiv"), (SDiv, "sdiv")].into_iter().chain(SHIFTS) {
        table.add(format!("{name} $d, $0, $1"), plain(op, ty));
    }
    for (op, name) in SHIFTS {
        for by in [count(1, ty), binary(And, b(), num(ty, (ty.bits() - 1).into()))] {
            table.add(format!("{name} $d, $0, $1"), binary(op, a(), by));
        }
    }
    let funnel = |op, high, low, by| node(Op::Ternary(op), ty, [high, low, by]);
    let rest = imm(2, ty, |bits, width| (1..width.into()).contains(&bits).then(|| i128::from(width) - bits as i128));
    table.add("extr $d, $0, $1, $2", funnel(Ternary::FShr, a(), b(), count(2, ty)));
    table.add("extr $d, $0, $1, $2", funnel(Ternary::FShl, a(), b(), rest));
    table.add("ror $d, $0, $1", funnel(Ternary::FShr, a(), a(), b()));
    for (op, name) in [(Unary::Ctlz, "clz"), (Unary::BitReverse, "rbit"), (Unary::BSwap, "rev")] {
        table.add(format!("{name} $d, $0"), unary(op, a()));
    }
    // The field must end inside the register, which these two bounds ensure together.
    let (low_half, short_mask): (Encoding, Encoding) = (
        |bits, width| (bits <= (width / 2).into()).then_some(bits as i128),
        |bits, width| {
            ((bits + 1).is_power_of_two() && (1..=width / 2).contains(&bits.count_ones()))
                .then(|| bits.count_ones().into())
        },
    );
    table.add("ubfx $d, $0, $1, $2", binary(And, binary(LShr, a(), imm(1, ty, low_half)), imm(2, ty, short_mask)));
    table.add("ubfiz $d, $0, $1, $2", binary(Shl, binary(And, a(), imm(2, ty, short_mask)), imm(1, ty, low_half)));
    table.add("sxtb $d, $0:w", extended(a(), 8, true));
    table.add("sxth $d, $0:w", extended(a(), 16, true));
    table.add("sbfx $d, $0, #0, #1", extended(a(), 1, true));
    if ty == Type::I64 {
        for (sign, extension, high) in [('u', Cast::ZExt, UMulHigh), ('s', Cast::SExt, SMulHigh)] {
            let word = |index| cast(extension, reg(index, Type::I32), ty);
            table.add(format!("{sign}mulh $d, $0, $1"), plain(high, ty));
            table.add(format!("{sign}mull $d, $0, $1"), binary(Mul, word(0), word(1)));
            table.add(format!("{sign}bfiz $d, $0:x, $1, #32"), binary(Shl, word(0), imm(1, ty, low_half)));
        }
    }
}

fn conversions(table: &mut Table) {
    let word = || reg(0, Type::I32);
    table.add("", cast(Cast::Trunc, reg(0, Type::I64), Type::I32));
    table.add("", cast(Cast::AnyExt, word(), Type::I64));
    table.add("mov $d:w, $0", cast(Cast::ZExt, word(), Type::I64));
    table.add("", cast(Cast::ZExt, word(), Type::I64));
    table.add("sxtw $d, $0", cast(Cast::SExt, word(), Type::I64));
    for (int, float) in INTEGERS.into_iter().flat_map(|int| FLOATS.map(|float| (int, float))) {
        for (sign, to_float, to_int) in [('s', Cast::SiToFp, Cast::FpToSi), ('u', Cast::UiToFp, Cast::FpToUi)] {
            table.add(format!("{sign}cvtf $d, $0"), cast(to_float, reg(0, int), float));
            table.add(format!("fcvtz{sign} $d, $0"), cast(to_int, reg(0, float), int));
        }
        if int.bits() == float.bits() {
            table.add("fmov $d, $0", node(Op::Bitcast, float, [reg(0, int)]));
            table.add("fmov $d, $0", node(Op::Bitcast, int, [reg(0, float)]));
        }
    }
    table.add("fcvt $d, $0", cast(Cast::FpExt, reg(0, Type::F32), Type::F64));
    table.add("fcvt $d, $0", cast(Cast::FpTrunc, reg(0, Type::F64), Type::F32));
}

fn floats(table: &mut Table) {
    for ty in FLOATS {
        table.add("movi $d:d, #0", materialise(num(ty, 0)));
        table.add("fmov $d, $0:f", materialise(imm(0, ty, immediates::float)));
        if ty == Type::F32 {
            table.add("movi $d:v.2s, $0:i", materialise(imm(0, ty, immediates::shifted_byte)));
        }
        table.add("adrp x16, $0; ldr $d, [x16, $0:l]", materialise(slot(0, ty, SlotKind::Pooled)));
        super::vector::float_arithmetic(table, ty, "");
        for (op, name) in [(And, "and"), (Or, "orr"), (Xor, "eor")] {
            table.add(format!("{name} $d:v.8b, $0:v.8b, $1:v.8b"), plain(op, ty));
        }
        let picked = binary(Xor, binary(And, binary(Xor, reg(1, ty), reg(0, ty)), reg(2, ty)), reg(0, ty));
        table.add("bit $d:v.8b, $1:v.8b, $2:v.8b", picked).tied(0);
        let negated = |index| unary(Unary::FNeg, reg(index, ty));
        for (name, a, c) in
            [("fmadd", reg(0, ty), reg(2, ty)), ("fmsub", negated(0), reg(2, ty)), ("fnmsub", reg(0, ty), negated(2))]
        {
            table.add(format!("{name} $d, $0, $1, $2"), node(Op::Ternary(Ternary::Fma), ty, [a, reg(1, ty), c]));
        }
    }
}

/// Each way to set the flags, with the condition codes for "true" and "false". A row reads them at once, so that
/// the flags never live from one node to another.
fn flag_setters() -> Vec<(&'static str, Pattern, [&'static str; 2])> {
    let codes = [
        ["eq", "ne"],
        ["ne", "eq"],
        ["hi", "ls"],
        ["hs", "lo"],
        ["lo", "hs"],
        ["ls", "hi"],
        ["gt", "le"],
        ["ge", "lt"],
        ["lt", "ge"],
        ["le", "gt"],
    ];
    let word = || reg(0, Type::I32);
    let mut setters = vec![("cmp $0, #0", word(), codes[1]), ("tst $0, #1", extended(word(), 1, false), codes[1])];
    for (ty, (predicate, code)) in
        INTEGERS.into_iter().flat_map(|ty| Predicate::INTEGER.into_iter().zip(codes).map(move |each| (ty, each)))
    {
        for (text, other) in [
            ("cmp $0, $1", reg(1, ty)),
            ("cmp $0, $1", imm(1, ty, arithmetic)),
            ("cmn $0, $1", imm(1, ty, negated_arithmetic)),
        ] {
            setters.push((text, compare(predicate, reg(0, ty), other), code));
        }
        for other in [reg(1, ty), imm(1, ty, logical)].into_iter().filter(|_| predicate.is_equality()) {
            setters.push(("tst $0, $1", compare(predicate, binary(And, reg(0, ty), other), num(ty, 0)), code));
        }
    }
    let ordered = [
        (Predicate::OEQ, codes[0]),
        (Predicate::OGT, codes[6]),
        (Predicate::OGE, codes[7]),
        (Predicate::OLT, ["mi", "pl"]),
        (Predicate::OLE, codes[5]),
        (Predicate::ORD, ["vc", "vs"]),
    ];
    for (ty, (predicate, [yes, no])) in FLOATS.into_iter().flat_map(|ty| ordered.map(|each| (ty, each))) {
        for (predicate, code) in [(predicate, [yes, no]), (predicate.inverse(), [no, yes])] {
            setters.push(("fcmp $0, $1", compare(predicate, reg(0, ty), reg(1, ty)), code));
            setters.push(("fcmp $0, #0.0", compare(predicate, reg(0, ty), num(ty, 0)), code));
        }
    }
    setters
}

fn conditions(table: &mut Table) {
    let long = |slot| reg(slot, Type::I64);
    let borrow = cast(Cast::ZExt, compare(Predicate::ULT, long(2), long(3)), Type::I64);
    table.add("cmp $2, $3; sbc $d, $0, $1", binary(Sub, binary(Sub, long(0), long(1)), borrow));
    table.add("cbnz|cbz $0, $t", branch(reg(0, Type::I32)));
    for ty in INTEGERS {
        table.add("cbz|cbnz $0, $t", branch(compare(Predicate::EQ, reg(0, ty), num(ty, 0))));
        table.add("cbnz|cbz $0, $t", branch(compare(Predicate::NE, reg(0, ty), num(ty, 0))));
    }
    for (text, condition, [yes, no]) in flag_setters() {
        table.add(format!("{text}; b.{yes}|b.{no} $t"), branch(condition.clone()));
        let next = slot_count(&condition);
        for ty in INTEGERS.into_iter().chain(FLOATS) {
            let chosen = select(condition.clone(), reg(next, ty), reg(next + 1, ty));
            table.add(
                format!("{text}; {}csel $d, ${next}, ${}, {yes}", if ty.is_float() { "f" } else { "" }, next + 1),
                chosen,
            );
        }
        for ty in INTEGERS {
            table.add(
                format!("{text}; csel $d, ${next}, $d:z, {yes}"),
                select(condition.clone(), reg(next, ty), num(ty, 0)),
            );
            table.add(
                format!("{text}; csel $d, ${next}, $d:z, {no}"),
                select(condition.clone(), num(ty, 0), reg(next, ty)),
            );
        }
        if matches!(condition, Pattern::Node(Op::Compare(_), ..)) {
            for (ty, flag) in
                [(Type::I32, condition.clone()), (Type::I64, cast(Cast::ZExt, condition.clone(), Type::I64))]
            {
                table.add(format!("{text}; csetm $d, {yes}"), binary(Sub, num(ty, 0), flag.clone()));
                table.add(format!("{text}; cinc $d, ${next}, {yes}"), binary(Add, reg(next, ty), flag));
            }
            table.add(format!("{text}; cset $d, {yes}"), condition);
        }
    }
    for ty in FLOATS {
        for (predicate, first, second) in [(Predicate::ONE, "mi", "le"), (Predicate::UEQ, "eq", "vc")] {
            table.add(
                format!("fcmp $0, $1; cset $d, {first}; csinc $d, $d, wzr, {second}"),
                compare(predicate, reg(0, ty), reg(1, ty)),
            );
        }
    }
}

fn prefetches(table: &mut Table) {
    for (is_write, is_data, kind) in [(false, true, "pld"), (true, true, "pst"), (false, false, "pli")] {
        for (locality, cache) in (0..).zip(["l1strm", "l3keep", "l2keep", "l1keep"]) {
            let hint = Op::Prefetch(Prefetch { is_write, locality, is_data });
            table
                .add(format!("prfm {kind}{cache}, $a"), node(hint, Type::CHAIN, [Pattern::Address]))
                .addressing(super::memory::BASE);
        }
    }
}
