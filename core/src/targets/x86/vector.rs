//! The vector instructions, other than shuffles.

use super::intrinsics::BLEND_BY_SIGN;
use super::operations::{MULTIPLY_ADD_PAIRS, PICK_BYTES, multiply_halves, shift_all};
use super::{SSE2, SSE41, SSE42, SSSE3, XMM_BITS, XMM0};
use crate::graph::{Binary::*, *};
use crate::isa::{Row, Table};
use crate::targets::shorthand::*;

pub const INTEGERS: [(Type, char); 4] = [(V16I8, 'b'), (V8I16, 'w'), (V4I32, 'd'), (V2I64, 'q')];

pub const FLOAT_ARITHMETIC: [(Binary, &str); 6] =
    [(FAdd, "add"), (FSub, "sub"), (FMul, "mul"), (FDiv, "div"), (Lesser, "min"), (Greater, "max")];

pub const COMPARISONS: [(Predicate, &str); 8] = [
    (Predicate::OEQ, "eq"),
    (Predicate::UNE, "neq"),
    (Predicate::OLT, "lt"),
    (Predicate::OLT.inverse(), "nlt"),
    (Predicate::OLE, "le"),
    (Predicate::OLE.inverse(), "nle"),
    (Predicate::UNO, "unord"),
    (Predicate::ORD, "ord"),
];

/// The usual form: the first operand is overwritten, and the second may be in memory.
pub fn two<'a>(table: &'a mut Table, mnemonic: &str, meaning: Pattern) -> Row<'a> {
    let bytes = meaning.ty().bytes();
    table.add(format!("{mnemonic} $d, $1"), meaning).tied(0).memory(1, bytes)
}

pub fn rows(table: &mut Table) {
    table.add("pxor $d, $d", materialise(num(V16I8, 0)));
    table.add_free_rows(V16I8);
    at_size(table, XMM_BITS);
    conversions(table);
    lanes(table);
}

/// The rows that do the same to each half of a register of this many bits.
pub fn at_size(table: &mut Table, size: u32) {
    let [bytes, words, floats, doubles] = [V16I8, V4I32, V4F32, V2F64].map(|ty| ty.filling(size));
    table.add("pcmpeqd $d, $d", materialise(num(bytes, -1)));
    table.add("movaps $d, $0", materialise(slot(0, bytes, SlotKind::Pooled)));
    table.add("movups $d, $a", load(bytes));
    table.add("movups $a, $0", store(bytes, reg(0, bytes)));
    bitwise(table, bytes);
    bitwise(table, floats);
    float_arithmetic(table, floats, "ps");
    float_arithmetic(table, doubles, "pd");
    integer_arithmetic(table, size);
    crossing(table, size);
    by_signs(table, size);
    table.add("cvtdq2ps $d, $0", cast(Cast::SiToFp, reg(0, words), floats)).memory(0, size / 8);
    for conversion in [Cast::FpToSi, Cast::FpToSiOrLeast] {
        table.add("cvttps2dq $d, $0", cast(conversion, reg(0, floats), words)).memory(0, size / 8);
    }
}

pub fn bitwise(table: &mut Table, ty: Type) {
    let rows = [
        ("and", plain(And, ty)),
        ("or", plain(Or, ty)),
        ("xor", plain(Xor, ty)),
        ("andn", binary(And, not(reg(0, ty)), reg(1, ty))),
    ];
    // On a scalar too, it reads a whole register.
    let bytes = ty.size().max(XMM_BITS) / 8;
    for (name, meaning) in rows {
        two(table, &if ty.is_float() { format!("{name}ps") } else { format!("p{name}") }, meaning).memory(1, bytes);
    }
}

pub fn float_arithmetic(table: &mut Table, ty: Type, suffix: &str) {
    for (op, name) in FLOAT_ARITHMETIC {
        two(table, &format!("{name}{suffix}"), plain(op, ty));
    }
    table.add(format!("sqrt{suffix} $d, $0"), unary(Unary::Sqrt, reg(0, ty))).memory(0, ty.bytes());
    for (predicate, name) in COMPARISONS {
        two(table, &format!("cmp{name}{suffix}"), mask(predicate, reg(0, ty), reg(1, ty)));
    }
}

fn integer_arithmetic(table: &mut Table, bits: u32) {
    // With the feature that brings each of the four widths.
    const NO: Feature = Feature("none");
    let operations = [
        (Add, "padd", [SSE2, SSE2, SSE2, SSE2]),
        (Sub, "psub", [SSE2, SSE2, SSE2, SSE2]),
        (Mul, "pmull", [NO, SSE2, SSE41, NO]),
        (SMulHigh, "pmulh", [NO, SSE2, NO, NO]),
        (UMulHigh, "pmulhu", [NO, SSE2, NO, NO]),
        (SAddSat, "padds", [SSE2, SSE2, NO, NO]),
        (UAddSat, "paddus", [SSE2, SSE2, NO, NO]),
        (SSubSat, "psubs", [SSE2, SSE2, NO, NO]),
        (USubSat, "psubus", [SSE2, SSE2, NO, NO]),
        (UAverageUp, "pavg", [SSE2, SSE2, NO, NO]),
        (SMin, "pmins", [SSE41, SSE2, SSE41, NO]),
        (SMax, "pmaxs", [SSE41, SSE2, SSE41, NO]),
        (UMin, "pminu", [SSE2, SSE41, SSE41, NO]),
        (UMax, "pmaxu", [SSE2, SSE41, SSE41, NO]),
    ];
    for (index, (ty, size)) in INTEGERS.into_iter().enumerate() {
        let ty = ty.filling(bits);
        for (op, name, features) in operations {
            two(table, &format!("{name}{size}"), plain(op, ty)).needs(features[index]);
        }
        two(table, &format!("pcmpeq{size}"), mask(Predicate::EQ, reg(0, ty), reg(1, ty)))
            .needs([SSE2, SSE2, SSE2, SSE41][index]);
        two(table, &format!("pcmpgt{size}"), mask(Predicate::SGT, reg(0, ty), reg(1, ty)))
            .needs([SSE2, SSE2, SSE2, SSE42][index]);
        table
            .add(format!("pabs{size} $d, $0"), unary(Unary::Abs, reg(0, ty)))
            .memory(0, ty.bytes())
            .needs([SSSE3, SSSE3, SSSE3, NO][index]);
        table.add(format!("padd{size} $d, $d"), binary(Shl, reg(0, ty), num(ty, 1))).tied(0);
        for (op, name, features) in [
            (Shl, "psll", [NO, SSE2, SSE2, SSE2]),
            (LShr, "psrl", [NO, SSE2, SSE2, SSE2]),
            (AShr, "psra", [NO, SSE2, SSE2, NO]),
        ] {
            table
                .add(format!("{name}{size} $d, $1"), binary(op, reg(0, ty), count(1, ty)))
                .tied(0)
                .needs(features[index]);
            two(table, &format!("{name}{size}"), simd(shift_all(op), ty, [reg(0, ty), reg(1, V2I64)]))
                .memory(1, V2I64.bytes())
                .needs(features[index]);
        }
    }
}

fn crossing(table: &mut Table, size: u32) {
    let rows = [
        ("pshufb", PICK_BYTES.simd(), V16I8, V16I8, SSSE3),
        ("packsswb", Simd::Pack(Cast::SSat), V8I16, V16I8, SSE2),
        ("packssdw", Simd::Pack(Cast::SSat), V4I32, V8I16, SSE2),
        ("packuswb", Simd::Pack(Cast::SUSat), V8I16, V16I8, SSE2),
        ("packusdw", Simd::Pack(Cast::SUSat), V4I32, V8I16, SSE41),
        ("pmaddwd", MULTIPLY_ADD_PAIRS.simd(), V8I16, V4I32, SSE2),
        ("psadbw", Simd::SumDistances, V16I8, V2I64, SSE2),
        ("pmuludq", multiply_halves(Cast::ZExt), V2I64, V2I64, SSE2),
        ("pmuldq", multiply_halves(Cast::SExt), V2I64, V2I64, SSE41),
    ];
    for (name, op, from, ty, feature) in rows {
        let [from, ty] = [from, ty].map(|each| each.filling(size));
        two(table, name, simd(op, ty, [reg(0, from), reg(1, from)])).needs(feature);
        if let Simd::Pack(_) = op {
            table
                .add(format!("{name} $d, $d"), simd(op, ty, [reg(0, from), Pattern::Undefined(from)]))
                .tied(0)
                .needs(feature);
        }
    }
}

/// The ways in which slot `index` may give a vector of type `ty` of which only the signs are read.
pub fn signs_of(index: u8, ty: Type) -> [Pattern; 3] {
    let int = ty.as_int();
    let spread = binary_with(AShr, reg(index, int), (ty.bits() - 1).into());
    [reg(index, ty), spread, mask(Predicate::SLT, reg(index, int), num(int, 0))]
}

fn by_signs(table: &mut Table, size: u32) {
    for ty in VECTORS.map(|ty| ty.filling(size)) {
        let width = ty.bits().ilog2() as usize - 3;
        let name = ["pblendvb", "pblendvb", "blendvps", "blendvpd"][width];
        // A word has the signs of two bytes, so it must be a whole mask.
        let has_own_lanes = ty.bits() != 16;
        let [whole, spread, negative] = signs_of(2, ty.as_int());
        let masks = [spread, negative].into_iter().filter(|_| has_own_lanes).chain([whole]);
        let meanings = masks.map(|mask| node(Op::Blend, ty, [mask, reg(1, ty), reg(0, ty)]));
        let intrinsic = has_own_lanes.then(|| own(&BLEND_BY_SIGN, ty, [reg(0, ty), reg(1, ty), reg(2, ty)]));
        for meaning in meanings.chain(intrinsic) {
            table.add(format!("{name} $d, $1, $2"), meaning).tied(0).fixed(2, XMM0).memory(1, ty.bytes()).needs(SSE41);
        }
        let name = ["pmovmskb", "", "movmskps", "movmskpd"][width];
        for operand in signs_of(0, ty).into_iter().filter(|_| has_own_lanes) {
            table.add(format!("{name} $d, $0"), simd(Simd::SignMask, Type::I32, [operand]));
        }
    }
}

fn conversions(table: &mut Table) {
    let mut one = |name: &str, op: Op, from: Type, ty: Type, feature: Feature| {
        let bytes = if let Op::Simd(Simd::Extend(..)) = op { from.bits() * ty.lanes() as u32 / 8 } else { 16 };
        table.add(format!("{name} $d, $0"), node(op, ty, [reg(0, from)])).memory(0, bytes).needs(feature);
    };
    for (index, (from, narrow)) in INTEGERS.into_iter().enumerate() {
        for (ty, wide) in INTEGERS.into_iter().skip(index + 1) {
            one(&format!("pmovsx{narrow}{wide}"), Op::Simd(Simd::Extend(Cast::SExt, 0)), from, ty, SSE41);
        }
    }
    one("cvtdq2pd", Op::Simd(Simd::Extend(Cast::SiToFp, 0)), V4I32, V2F64, SSE2);
    one("cvtps2pd", Op::Simd(Simd::Extend(Cast::FpExt, 0)), V4F32, V2F64, SSE2);
    one("cvtpd2ps", Op::Simd(Simd::Narrow(Cast::FpTrunc)), V2F64, V4F32, SSE2);
    one("cvttpd2dq", Op::Simd(Simd::Narrow(Cast::FpToSi)), V2F64, V4I32, SSE2);
    one("cvttpd2dq", Op::Simd(Simd::Narrow(Cast::FpToSiOrLeast)), V2F64, V4I32, SSE2);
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
    table.add("extractps $a, $0, $1", store(Type::F32, extract(reg(0, V4F32), lane(1, V4F32)))).needs(SSE41);
    for (ty, size) in INTEGERS {
        let feature = if ty == V8I16 { SSE2 } else { SSE41 };
        table.add(format!("pextr{size} $d, $0, $1"), extract(reg(0, ty), lane(1, ty))).needs(feature);
        table.add(format!("pextr{size} $a, $0, $1"), store(ty.lane(), extract(reg(0, ty), lane(1, ty)))).needs(SSE41);
        table
            .add(format!("pinsr{size} $d, $1, $2"), insert(reg(0, ty), reg(1, holder(ty)), lane(2, ty)))
            .tied(0)
            .memory(1, ty.lane().bytes())
            .needs(feature);
        table
            .add(format!("pinsr{size} $d, $a, $1"), insert(reg(0, ty), load(ty.lane()), lane(1, ty)))
            .tied(0)
            .needs(feature);
        if ty.bits() < 32 {
            table.add("movd $d, $0", in_lane_zero(Pattern::Undefined(ty), reg(0, Type::I32)));
            table
                .add(format!("pinsr{size} $d, $a, #0"), in_lane_zero(Pattern::Undefined(ty), load(ty.lane())))
                .needs(feature);
        }
    }
}
