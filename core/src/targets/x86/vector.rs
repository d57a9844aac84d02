//! The vector instructions, other than shuffles.

use super::{SSE41, SSSE3};
use crate::graph::{Binary::*, *};
use crate::isa::patterns::*;
use crate::isa::{Row, Table};

const INTEGERS: [(Type, char); 4] = [(V16I8, 'b'), (V8I16, 'w'), (V4I32, 'd'), (V2I64, 'q')];
const XMM0: Register = Register::vector(0);

/// The usual form: the first operand is overwritten, and the second may be in memory.
fn two<'a>(table: &'a mut Table, mnemonic: &str, meaning: Pattern) -> Row<'a> {
    let bytes = meaning.ty().bytes();
    table.add(format!("{mnemonic} $d, $1"), meaning).tied(0).memory(1, bytes)
}

pub fn rows(table: &mut Table) {
    table.add("pxor $d, $d", materialise(num(V16I8, 0)));
    table.add("pcmpeqd $d, $d", materialise(num(V16I8, -1)));
    table.add("movaps $d, $0", materialise(slot(0, V16I8, SlotKind::Pooled)));
    table.add("movups $d, $a", load(V16I8));
    table.add("movups $a, $0", store(V16I8, reg(0, V16I8)));
    table.add_free_rows();
    bitwise(table, V16I8);
    bitwise(table, V4F32);
    float_arithmetic(table, V4F32, "ps");
    float_arithmetic(table, V2F64, "pd");
    integer_arithmetic(table);
    crossing(table);
    conversions(table);
    lanes(table);
}

pub fn bitwise(table: &mut Table, ty: Type) {
    let rows = [
        ("and", plain(And, ty)),
        ("or", plain(Or, ty)),
        ("xor", plain(Xor, ty)),
        ("andn", binary(And, not(reg(0, ty)), reg(1, ty))),
    ];
    for (name, meaning) in rows {
        two(table, &if ty.is_float() { format!("{name}ps") } else { format!("p{name}") }, meaning).memory(1, 16);
    }
}

pub fn float_arithmetic(table: &mut Table, ty: Type, suffix: &str) {
    for (op, name) in [(FAdd, "add"), (FSub, "sub"), (FMul, "mul"), (FDiv, "div"), (Lesser, "min"), (Greater, "max")] {
        two(table, &format!("{name}{suffix}"), plain(op, ty));
    }
    table.add(format!("sqrt{suffix} $d, $0"), unary(Unary::Sqrt, reg(0, ty))).memory(0, ty.bytes());
    for (predicate, name, inverse) in [
        (Predicate::OEQ, "eq", "neq"),
        (Predicate::OLT, "lt", "nlt"),
        (Predicate::OLE, "le", "nle"),
        (Predicate::UNO, "unord", "ord"),
    ] {
        for (predicate, name) in [(predicate, name), (predicate.inverse(), inverse)] {
            two(table, &format!("cmp{name}{suffix}"), mask(predicate, reg(0, ty), reg(1, ty)));
        }
    }
}

fn integer_arithmetic(table: &mut Table) {
    // With the level at which each of the four widths arrives.
    const NO: u8 = u8::MAX;
    let operations = [
        (Add, "padd", [0, 0, 0, 0]),
        (Sub, "psub", [0, 0, 0, 0]),
        (Mul, "pmull", [NO, 0, SSE41, NO]),
        (SMulHigh, "pmulh", [NO, 0, NO, NO]),
        (UMulHigh, "pmulhu", [NO, 0, NO, NO]),
        (SAddSat, "padds", [0, 0, NO, NO]),
        (UAddSat, "paddus", [0, 0, NO, NO]),
        (SSubSat, "psubs", [0, 0, NO, NO]),
        (USubSat, "psubus", [0, 0, NO, NO]),
        (UAverageUp, "pavg", [0, 0, NO, NO]),
        (SMin, "pmins", [SSE41, 0, SSE41, NO]),
        (SMax, "pmaxs", [SSE41, 0, SSE41, NO]),
        (UMin, "pminu", [0, SSE41, SSE41, NO]),
        (UMax, "pmaxu", [0, SSE41, SSE41, NO]),
    ];
    for (index, (ty, size)) in INTEGERS.into_iter().enumerate() {
        for (op, name, levels) in operations {
            two(table, &format!("{name}{size}"), plain(op, ty)).level(levels[index]);
        }
        two(table, &format!("pcmpeq{size}"), mask(Predicate::EQ, reg(0, ty), reg(1, ty)))
            .level([0, 0, 0, SSE41][index]);
        two(table, &format!("pcmpgt{size}"), mask(Predicate::SGT, reg(0, ty), reg(1, ty))).level([0, 0, 0, NO][index]);
        table
            .add(format!("pabs{size} $d, $0"), unary(Unary::Abs, reg(0, ty)))
            .memory(0, 16)
            .level([SSSE3, SSSE3, SSSE3, NO][index]);
        table.add(format!("padd{size} $d, $d"), binary(Shl, reg(0, ty), num(ty, 1))).tied(0);
        for (op, name, levels) in
            [(Shl, "psll", [NO, 0, 0, 0]), (LShr, "psrl", [NO, 0, 0, 0]), (AShr, "psra", [NO, 0, 0, NO])]
        {
            table
                .add(format!("{name}{size} $d, $1"), binary(op, reg(0, ty), count(1, ty)))
                .tied(0)
                .level(levels[index]);
            two(table, &format!("{name}{size}"), simd(Simd::ShiftAll(op), ty, [reg(0, ty), reg(1, V2I64)]))
                .level(levels[index]);
        }
    }
}

fn crossing(table: &mut Table) {
    let rows = [
        ("pshufb", Simd::PickBytes, V16I8, V16I8, SSSE3),
        ("packsswb", Simd::Pack(Cast::SSat), V8I16, V16I8, 0),
        ("packssdw", Simd::Pack(Cast::SSat), V4I32, V8I16, 0),
        ("packuswb", Simd::Pack(Cast::SUSat), V8I16, V16I8, 0),
        ("packusdw", Simd::Pack(Cast::SUSat), V4I32, V8I16, SSE41),
        ("pmaddwd", Simd::MultiplyAddPairs, V8I16, V4I32, 0),
        ("pmaddubsw", Simd::MultiplyAddBytes, V16I8, V8I16, SSSE3),
        ("psadbw", Simd::SumDistances, V16I8, V2I64, 0),
        ("pmuludq", Simd::MultiplyHalves(Cast::ZExt), V2I64, V2I64, 0),
        ("pmuldq", Simd::MultiplyHalves(Cast::SExt), V2I64, V2I64, SSE41),
    ];
    for (name, op, from, ty, level) in rows {
        two(table, name, simd(op, ty, [reg(0, from), reg(1, from)])).level(level);
        if let Simd::Pack(_) = op {
            table
                .add(format!("{name} $d, $d"), simd(op, ty, [reg(0, from), Pattern::Undefined(from)]))
                .tied(0)
                .level(level);
        }
    }
    for ty in VECTORS {
        let (name, int) =
            (["pblendvb", "pblendvb", "blendvps", "blendvpd"][ty.bits().ilog2() as usize - 3], ty.as_int());
        let by_sign = [
            binary(AShr, reg(2, int), num(int, (ty.bits() - 1).into())),
            mask(Predicate::SLT, reg(2, int), num(int, 0)),
        ];
        let masks = by_sign.into_iter().filter(|_| ty.bits() != 16).chain([reg(2, int)]);
        let meanings = masks.map(|mask| node(Op::Blend, ty, [mask, reg(1, ty), reg(0, ty)]));
        for meaning in
            meanings.chain((ty.bits() != 16).then(|| simd(Simd::BlendBySign, ty, [reg(0, ty), reg(1, ty), reg(2, ty)])))
        {
            table.add(format!("{name} $d, $1, $2"), meaning).tied(0).fixed(2, XMM0).memory(1, 16).level(SSE41);
        }
        if let Some(name) = [Some("pmovmskb"), None, Some("movmskps"), Some("movmskpd")][ty.bits().ilog2() as usize - 3]
        {
            let spread = binary(AShr, reg(0, int), num(int, (ty.bits() - 1).into()));
            for operand in [reg(0, ty), spread, mask(Predicate::SLT, reg(0, int), num(int, 0))] {
                table.add(format!("{name} $d, $0"), simd(Simd::SignMask, Type::I32, [operand]));
            }
        }
    }
    for (test, code) in [(BitTest::Disjoint, "e"), (BitTest::Covers, "b"), (BitTest::Neither, "a")] {
        let text = format!("ptest $0, $1; set{code} $d:b; movzbl/movzx $d, $d:b");
        table.add(text, simd(Simd::Test(test), Type::I32, [reg(0, V2I64), reg(1, V2I64)])).level(SSE41);
    }
}

fn conversions(table: &mut Table) {
    let mut one = |name: &str, op: Op, from: Type, ty: Type, level: u8| {
        let bytes = if let Op::Simd(Simd::Extend(..)) = op { from.bits() * ty.lanes() as u32 / 8 } else { 16 };
        table.add(format!("{name} $d, $0"), node(op, ty, [reg(0, from)])).memory(0, bytes).level(level);
    };
    for (index, (from, narrow)) in INTEGERS.into_iter().enumerate() {
        for (ty, wide) in INTEGERS.into_iter().skip(index + 1) {
            one(&format!("pmovsx{narrow}{wide}"), Op::Simd(Simd::Extend(Cast::SExt, 0)), from, ty, SSE41);
        }
    }
    one("cvtdq2ps", Op::Cast(Cast::SiToFp), V4I32, V4F32, 0);
    one("cvttps2dq", Op::Cast(Cast::FpToSi), V4F32, V4I32, 0);
    one("cvttps2dq", Op::Cast(Cast::FpToSiOrLeast), V4F32, V4I32, 0);
    one("cvtdq2pd", Op::Simd(Simd::Extend(Cast::SiToFp, 0)), V4I32, V2F64, 0);
    one("cvtps2pd", Op::Simd(Simd::Extend(Cast::FpExt, 0)), V4F32, V2F64, 0);
    one("cvtpd2ps", Op::Simd(Simd::Narrow(Cast::FpTrunc)), V2F64, V4F32, 0);
    one("cvttpd2dq", Op::Simd(Simd::Narrow(Cast::FpToSi)), V2F64, V4I32, 0);
}

fn lanes(table: &mut Table) {
    let (first, second) = (|| num(Type::I64, 0), || num(Type::I64, 1));
    for (ty, name) in [(V4I32, "movd"), (V2I64, "movq"), (V4F32, "movss"), (V2F64, "movsd")] {
        for rest in [Pattern::Undefined(ty), num(ty, 0)] {
            table.add(format!("{name} $d, $a"), in_lane_zero(rest.clone(), load(ty.lane())));
            if ty.is_int() {
                table.add(format!("{name} $d, $0"), in_lane_zero(rest, reg(0, ty.lane())));
            }
        }
        table.add(format!("{name} $a, $0"), store(ty.lane(), extract(reg(0, ty), first())));
        if ty.is_int() {
            table.add(format!("{name} $d, $0"), extract(reg(0, ty), first()));
        }
    }
    for ty in [V2I64, V2F64] {
        for (name, at) in [("movlps", first()), ("movhps", second())] {
            table.add(format!("{name} $d, $a"), insert(reg(0, ty), load(ty.lane()), at)).tied(0);
        }
        table.add("movhps $a, $0", store(ty.lane(), extract(reg(0, ty), second())));
    }
    table.add("extractps $a, $0, $1", store(Type::F32, extract(reg(0, V4F32), lane(1, V4F32)))).level(SSE41);
    for (ty, size) in INTEGERS {
        let level = if ty == V8I16 { 0 } else { SSE41 };
        table.add(format!("pextr{size} $d, $0, $1"), extract(reg(0, ty), lane(1, ty))).level(level);
        table.add(format!("pextr{size} $a, $0, $1"), store(ty.lane(), extract(reg(0, ty), lane(1, ty)))).level(SSE41);
        table
            .add(format!("pinsr{size} $d, $1, $2"), insert(reg(0, ty), reg(1, holder(ty)), lane(2, ty)))
            .tied(0)
            .level(level);
        table
            .add(format!("pinsr{size} $d, $a, $1"), insert(reg(0, ty), load(ty.lane()), lane(1, ty)))
            .tied(0)
            .level(level);
        if ty.bits() < 32 {
            table.add("movd $d, $0", in_lane_zero(Pattern::Undefined(ty), reg(0, Type::I32)));
            table
                .add(format!("pinsr{size} $d, $a, #0"), in_lane_zero(Pattern::Undefined(ty), load(ty.lane())))
                .level(level);
        }
    }
}
