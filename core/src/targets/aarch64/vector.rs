//! The vector instructions, other than shuffles, loads and stores.

use super::immediates::{
    byte_above_ones, float, half_count, inverted_byte, inverted_byte_above_ones, right_count, shifted_byte,
};
use super::intrinsics::add_across_long;
use crate::graph::{Binary::*, *};
use crate::isa::Table;
use crate::targets::shorthand::*;

pub const INTEGERS: [Type; 4] = [V16I8, V8I16, V4I32, V2I64];
const SIGNS: [(char, Cast); 2] = [('s', Cast::SExt), ('u', Cast::ZExt)];

/// The letter for one lane of a type.
pub fn letter(ty: Type) -> char {
    ['b', 'h', 's', 'd'][ty.bits().ilog2() as usize - 3]
}

/// The arrangement of a whole register: `.4s`.
pub fn whole(ty: Type) -> String {
    format!(".{}{}", ty.lanes(), letter(ty))
}

/// The arrangement of the low half: `.2s`.
pub fn half(ty: Type) -> String {
    format!(".{}{}", ty.lanes() / 2, letter(ty))
}

pub fn three(name: &str, arrangement: &str) -> String {
    format!("{name} $d{arrangement}, $0{arrangement}, $1{arrangement}")
}

fn two(name: &str, arrangement: &str) -> String {
    format!("{name} $d{arrangement}, $0{arrangement}")
}

pub fn rows(table: &mut Table) {
    scalar_shifts(table);
    table.add_free_rows(V16I8);
    constants(table);
    [V16I8, V4F32].into_iter().for_each(|ty| bitwise(table, ty));
    for ty in INTEGERS {
        integer_arithmetic(table, ty);
        comparisons(table, ty);
    }
    for pair in INTEGERS.windows(2) {
        widening(table, pair[0], pair[1]);
        narrowing(table, pair[0], pair[1]);
    }
    [V4F32, V2F64].into_iter().for_each(|ty| floats(table, ty));
    VECTORS.into_iter().for_each(|ty| lanes(table, ty));
}

fn constants(table: &mut Table) {
    let forms: [(&str, Type, Encoding, char); 10] = [
        ("movi", V2I64, super::immediates::byte_mask, 'x'),
        ("movi", V16I8, shifted_byte, 'i'),
        ("movi", V8I16, shifted_byte, 'i'),
        ("movi", V4I32, shifted_byte, 'i'),
        ("mvni", V8I16, inverted_byte, 'i'),
        ("mvni", V4I32, inverted_byte, 'i'),
        ("movi", V4I32, byte_above_ones, 'm'),
        ("mvni", V4I32, inverted_byte_above_ones, 'm'),
        ("fmov", V4F32, float, 'f'),
        ("fmov", V2F64, float, 'f'),
    ];
    for (name, ty, encoding, view) in forms {
        table.add(format!("{name} $d{}, $0:{view}", whole(ty)), materialise(imm(0, ty, encoding)));
    }
    table.add("adrp x16, $0; ldr $d:q, [x16, $0:l]", materialise(slot(0, V16I8, SlotKind::Pooled)));
}

fn bitwise(table: &mut Table, ty: Type) {
    let (a, b, c) = (|| reg(0, ty), || reg(1, ty), || reg(2, ty));
    for (op, name, inverting) in [(And, "and", "bic"), (Or, "orr", "orn"), (Xor, "eor", "")] {
        table.add(three(name, ".16b"), plain(op, ty));
        if op != Xor {
            table.add(three(inverting, ".16b"), binary(op, a(), not(b())));
        }
    }
    table.add(two("mvn", ".16b"), not(a()));
    for lanes in [V8I16, V4I32] {
        for (op, name, encoding) in [(And, "bic", inverted_byte as Encoding), (Or, "orr", shifted_byte)] {
            table
                .add(
                    format!("{name} $d{}, $1:i", whole(lanes)),
                    node(Op::Binary(op), ty, [a(), imm(1, lanes, encoding)]),
                )
                .tied(0);
        }
    }
    let picks = [
        binary(Or, binary(And, not(a()), c()), binary(And, a(), b())),
        binary(Xor, binary(And, binary(Xor, b(), c()), a()), c()),
    ];
    let blends = VECTORS
        .into_iter()
        .filter(|each| each.is_float() == ty.is_float())
        .map(|ty| node(Op::Blend, ty, [reg(0, ty.as_int()), reg(1, ty), reg(2, ty)]));
    for meaning in picks.into_iter().chain(blends) {
        table
            .add("bsl $d.16b, $1.16b, $2.16b || bif $d.16b, $2.16b, $0.16b || bit $d.16b, $1.16b, $0.16b", meaning)
            .tied_to_any(0);
    }
}

/// Only the vector unit shifts by a count that may be negative, so scalars go there and back.
fn scalar_shifts(table: &mut Table) {
    let forms = [(Type::I64, 'd', "d0, d0, d1"), (Type::I32, 's', "v0.2s, v0.2s, v1.2s")];
    for (ty, view, operands) in forms {
        for op in [SShift, UShift] {
            let text = format!("fmov {view}0, $0; fmov {view}1, $1; {} {operands}; fmov $d, {view}0", op.name());
            table.add(text, plain(op, ty)).clobbers(Register::vector(0)).clobbers(Register::vector(1));
        }
    }
}

fn integer_arithmetic(table: &mut Table, ty: Type) {
    let (all, size, a, b) = (whole(ty), letter(ty), || reg(0, ty), || reg(1, ty));
    let any_width = [
        (Add, "add"),
        (Sub, "sub"),
        (SAddSat, "sqadd"),
        (UAddSat, "uqadd"),
        (SSubSat, "sqsub"),
        (USubSat, "uqsub"),
        (SShift, "sshl"),
        (UShift, "ushl"),
        (Shl, "ushl"),
    ];
    let extremes = [(SMin, "smin"), (SMax, "smax"), (UMin, "umin"), (UMax, "umax")];
    let narrow = [
        (Mul, "mul"),
        (SAverage, "shadd"),
        (UAverage, "uhadd"),
        (SAverageUp, "srhadd"),
        (UAverageUp, "urhadd"),
        (SDistance, "sabd"),
        (UDistance, "uabd"),
    ];
    for (op, name) in any_width.into_iter().chain(extremes.into_iter().chain(narrow).filter(|_| ty.bits() < 64)) {
        table.add(three(name, &all), plain(op, ty));
    }
    table.add(two("neg", &all), binary(Sub, num(ty, 0), a()));
    table.add(two("abs", &all), unary(Unary::Abs, a()));
    table.add(format!("shl $d{all}, $0{all}, $1"), binary(Shl, a(), count(1, ty)));
    for (op, sign) in [(LShr, 'u'), (AShr, 's')] {
        table.add(format!("{sign}shr $d{all}, $0{all}, $1"), binary(op, a(), imm(1, ty, right_count)));
        table
            .add(format!("{sign}sra $d{all}, $1{all}, $2"), binary(Add, a(), binary(op, b(), imm(2, ty, right_count))))
            .tied(0);
    }
    table.add(three("addp", &all), simd(Simd::Pairwise(Add), ty, [a(), b()]));
    if ty == V16I8 {
        table.add(two("cnt", &all), unary(Unary::CtPop, a()));
        table.add(two("rbit", &all), unary(Unary::BitReverse, a()));
    }
    if ty.bits() == 64 {
        return;
    }
    table.add(two("clz", &all), unary(Unary::Ctlz, a()));
    // A lane of 16 bits would have to be in one of the first 16 registers, which a row cannot ask for.
    let one_lane = |first: u8| splat(ty, extract(reg(first, ty), lane(first + 1, ty)));
    if ty == V4I32 {
        table.add("mul $d.4s, $0.4s, $1.s[$2:n]", binary(Mul, a(), one_lane(1)));
    }
    for (op, name) in [(Add, "mla"), (Sub, "mls")] {
        table.add(format!("{name} $d{all}, $1{all}, $2{all}"), binary(op, a(), binary(Mul, b(), reg(2, ty)))).tied(0);
        if ty == V4I32 {
            table
                .add(format!("{name} $d.4s, $1.4s, $2.s[$3:n]"), binary(op, a(), binary(Mul, b(), one_lane(2))))
                .tied(0);
        }
    }
    for (op, name) in [(SDistance, "saba"), (UDistance, "uaba")] {
        table.add(format!("{name} $d{all}, $1{all}, $2{all}"), binary(Add, a(), binary(op, b(), reg(2, ty)))).tied(0);
    }
    for (op, name) in extremes {
        table.add(three(&format!("{name}p"), &all), simd(Simd::Pairwise(op), ty, [a(), b()]));
    }
    for (op, name) in extremes.into_iter().chain([(Add, "add")]) {
        for (count, arrangement) in
            [(ty.lanes(), &all), (ty.lanes() / 2, &half(ty))].into_iter().filter(|each| each.0 > 2)
        {
            table.add(format!("{name}v $d:{size}, $0{arrangement}"), simd(Simd::ReduceLow(op, count as u8), ty, [a()]));
        }
    }
}

fn comparisons(table: &mut Table, ty: Type) {
    use Predicate as P;
    let (all, a, b) = (whole(ty), || reg(0, ty), || reg(1, ty));
    let (prefix, zero) = if ty.is_float() { ("fcm", "#0.0") } else { ("cm", "#0") };
    let ordered =
        if ty.is_float() { [P::OEQ, P::OGT, P::OGE, P::OLT, P::OLE] } else { [P::EQ, P::SGT, P::SGE, P::SLT, P::SLE] };
    for (index, (predicate, name)) in ordered.into_iter().zip(["eq", "gt", "ge", "lt", "le"]).enumerate() {
        table.add(format!("{prefix}{name} $d{all}, $0{all}, {zero}"), mask(predicate, a(), num(ty, 0)));
        if index < 3 {
            table.add(three(&format!("{prefix}{name}"), &all), mask(predicate, a(), b()));
        }
    }
    if ty.is_int() {
        table.add(three("cmhi", &all), mask(P::UGT, a(), b()));
        table.add(three("cmhs", &all), mask(P::UGE, a(), b()));
        table.add(three("cmtst", &all), mask(P::NE, binary(And, a(), b()), num(ty, 0)));
        table.add(format!("cmtst $d{all}, $0{all}, $0{all}"), mask(P::NE, a(), num(ty, 0)));
    }
}

fn widening(table: &mut Table, narrow: Type, wide: Type) {
    let to = whole(wide);
    for (sign, extension) in SIGNS {
        let pairs = |index| simd(Simd::AddPairsLong(extension), wide, [reg(index, narrow)]);
        table.add(format!("{sign}addlp $d{to}, $0{}", whole(narrow)), pairs(0));
        table.add(format!("{sign}adalp $d{to}, $1{}", whole(narrow)), binary(Add, reg(0, wide), pairs(1))).tied(0);
        table.add(
            format!("{sign}addlv $d:{}, $0{}", letter(wide), whole(narrow)),
            simd(add_across_long(extension), wide, [reg(0, narrow)]),
        );
        for (high, from, first) in [("", half(narrow), 0), ("2", whole(narrow), wide.lanes() as u8)] {
            let long = |index| simd(Simd::Extend(extension, first), wide, [reg(index, narrow)]);
            table.add(format!("{sign}shll{high} $d{to}, $0{from}, #0"), long(0));
            table.add(format!("{sign}shll{high} $d{to}, $0{from}, $1"), binary(Shl, long(0), imm(1, wide, half_count)));
            table.add(format!("{sign}mull{high} $d{to}, $0{from}, $1{from}"), binary(Mul, long(0), long(1)));
            for (op, name, accumulate) in [(Add, "add", "mlal"), (Sub, "sub", "mlsl")] {
                table.add(format!("{sign}{name}l{high} $d{to}, $0{from}, $1{from}"), binary(op, long(0), long(1)));
                table.add(format!("{sign}{name}w{high} $d{to}, $0{to}, $1{from}"), binary(op, reg(0, wide), long(1)));
                let product = binary(Mul, long(1), long(2));
                table
                    .add(
                        format!("{sign}{accumulate}{high} $d{to}, $1{from}, $2{from}"),
                        binary(op, reg(0, wide), product),
                    )
                    .tied(0);
            }
            let distance = unary(Unary::Abs, binary(Sub, long(0), long(1)));
            table.add(format!("{sign}abdl{high} $d{to}, $0{from}, $1{from}"), distance);
            let op = if extension == Cast::SExt { SDistance } else { UDistance };
            let distance = |slot| {
                simd(Simd::Extend(Cast::ZExt, first), wide, [binary(op, reg(slot, narrow), reg(slot + 1, narrow))])
            };
            table.add(format!("{sign}abdl{high} $d{to}, $0{from}, $1{from}"), distance(0));
            let text = format!("{sign}abal{high} $d{to}, $1{from}, $2{from}");
            table.add(text, binary(Add, reg(0, wide), distance(1))).tied(0);
        }
    }
}

fn narrowing(table: &mut Table, narrow: Type, wide: Type) {
    let (low, all, from, nothing) = (half(narrow), whole(narrow), whole(wide), || Pattern::Undefined(wide));
    for (cast, name) in [(Cast::SSat, "sqxtn"), (Cast::SUSat, "sqxtun"), (Cast::USat, "uqxtn")] {
        table.add(format!("{name} $d{low}, $0{from}"), simd(Simd::Pack(cast), narrow, [reg(0, wide), nothing()]));
        table
            .add(
                format!("{name} $d{low}, $0{from}; {name}2 $d{all}, $1{from}"),
                simd(Simd::Pack(cast), narrow, [reg(0, wide), reg(1, wide)]),
            )
            .early();
    }
    let shifted = |index| binary(LShr, reg(index, wide), imm(index + 1, wide, half_count));
    table.add(format!("shrn $d{low}, $0{from}, $1"), simd(Simd::Pack(Cast::Trunc), narrow, [shifted(0), nothing()]));
    let text = format!("shrn $d{low}, $0{from}, $1; shrn2 $d{all}, $2{from}, $3");
    table.add(text, simd(Simd::Pack(Cast::Trunc), narrow, [shifted(0), shifted(2)])).early();
}

pub fn float_arithmetic(table: &mut Table, ty: Type, arrangement: &str) {
    for (op, name) in [
        (FAdd, "fadd"),
        (FSub, "fsub"),
        (FMul, "fmul"),
        (FDiv, "fdiv"),
        (MinNum, "fminnm"),
        (MaxNum, "fmaxnm"),
        (Minimum, "fmin"),
        (Maximum, "fmax"),
    ] {
        table.add(three(name, arrangement), plain(op, ty));
        if ty.is_vector() && !matches!(op, FSub | FMul | FDiv) {
            table.add(three(&format!("{name}p"), arrangement), simd(Simd::Pairwise(op), ty, [reg(0, ty), reg(1, ty)]));
        }
        if ty == V4F32 && !matches!(op, FAdd | FSub | FMul | FDiv) {
            table.add(format!("{name}v $d:s, $0.4s"), simd(Simd::ReduceLow(op, 4), ty, [reg(0, ty)]));
        }
    }
    for (op, name) in [(Unary::FNeg, "fneg"), (Unary::FAbs, "fabs"), (Unary::Sqrt, "fsqrt")] {
        table.add(two(name, arrangement), unary(op, reg(0, ty)));
    }
    table.add(three("fabd", arrangement), unary(Unary::FAbs, plain(FSub, ty)));
}

fn floats(table: &mut Table, ty: Type) {
    let (all, size, int) = (whole(ty), letter(ty), ty.as_int());
    float_arithmetic(table, ty, &all);
    comparisons(table, ty);
    let factors = |first: u8| {
        [
            (format!("${first}{all}"), reg(first, ty)),
            (format!("${first}:v.{size}[0]"), splat(ty, reg(first, ty.lane()))),
            (format!("${first}.{size}[${}:n]", first + 1), splat(ty, extract(reg(first, ty), lane(first + 1, ty)))),
        ]
    };
    for (text, factor) in factors(1).into_iter().skip(1) {
        table.add(format!("fmul $d{all}, $0{all}, {text}"), binary(FMul, reg(0, ty), factor));
    }
    for (name, other) in [("fmla", reg(1, ty)), ("fmls", unary(Unary::FNeg, reg(1, ty)))] {
        for (text, factor) in factors(2) {
            for [a, b] in [[other.clone(), factor.clone()], [factor, other.clone()]] {
                table
                    .add(
                        format!("{name} $d{all}, $1{all}, {text}"),
                        node(Op::Ternary(Ternary::Fma), ty, [a, b, reg(0, ty)]),
                    )
                    .tied(0);
            }
        }
    }
    let (scalar, in_lane) = (|slot| reg(slot, ty.lane()), |slot: u8| extract(reg(slot, ty), lane(slot + 1, ty)));
    table.add(format!("fmul $d, $0, $1.{size}[$2:n]"), binary(FMul, scalar(0), in_lane(1)));
    let fused = node(Op::Ternary(Ternary::Fma), ty.lane(), [scalar(1), in_lane(2), scalar(0)]);
    table.add(format!("fmla $d, $1, $2.{size}[$3:n]"), fused).tied(0);
    let pair = [0, 1].map(|lane| extract(reg(0, ty), num(Type::I64, lane)));
    table.add(format!("faddp $d, $0.2{size}"), node(Op::Binary(FAdd), ty.lane(), pair));
    for (sign, to_float, to_int) in [('s', Cast::SiToFp, Cast::FpToSi), ('u', Cast::UiToFp, Cast::FpToUi)] {
        table.add(two(&format!("{sign}cvtf"), &all), cast(to_float, reg(0, int), ty));
        table.add(two(&format!("fcvtz{sign}"), &all), cast(to_int, reg(0, ty), int));
        table.add(
            format!("{sign}cvtf $d, $0:{size}"),
            cast(to_float, extract(reg(0, int), num(Type::I64, 0)), ty.lane()),
        );
        let converted = cast(to_int, scalar(0), int.lane());
        table.add(format!("fcvtz{sign} $d:{size}, $0"), in_lane_zero(Pattern::Undefined(int), converted));
    }
    if ty == V2F64 {
        table.add("fcvtl $d.2d, $0.2s", simd(Simd::Extend(Cast::FpExt, 0), ty, [reg(0, V4F32)]));
        table.add("fcvtl2 $d.2d, $0.4s", simd(Simd::Extend(Cast::FpExt, 2), ty, [reg(0, V4F32)]));
        table.add("fcvtn $d.2s, $0.2d", simd(Simd::Narrow(Cast::FpTrunc), V4F32, [reg(0, ty)]));
    }
}

fn lanes(table: &mut Table, ty: Type) {
    let (all, size, scalar) = (whole(ty), letter(ty), |index| reg(index, holder(ty)));
    let from_lane = || extract(reg(0, ty), lane(1, ty));
    table.add(format!("dup $d{all}, $0.{size}[$1:n]"), splat(ty, from_lane()));
    let source = if ty.is_float() { format!(":v.{size}[0]") } else { String::new() };
    table.add(format!("dup $d{all}, $0{source}"), splat(ty, scalar(0)));
    table.add(format!("mov $d.{size}[$2:n], $1{source}"), insert(reg(0, ty), scalar(1), lane(2, ty))).tied(0);
    table.add(format!("{} $d, $0.{size}[$1:n]", if ty.bits() < 32 { "umov" } else { "mov" }), from_lane());
    if ty.is_float() {
        return;
    }
    let view = letter(holder(ty));
    table.add(format!("fmov $d:{view}, $0"), in_lane_zero(Pattern::Undefined(ty), scalar(0)));
    if ty.bits() >= 32 {
        table.add(format!("fmov $d:{view}, $0"), in_lane_zero(num(ty, 0), scalar(0)));
        table.add(format!("fmov $d, $0:{view}"), extract(reg(0, ty), num(Type::I64, 0)));
    }
    match ty.bits() {
        8 | 16 => table.add(format!("smov $d, $0.{size}[$1:n]"), extended(from_lane(), ty.bits(), true)),
        32 => table.add("smov $d, $0.s[$1:n]", cast(Cast::SExt, from_lane(), Type::I64)),
        _ => table.add("mov $d, $0.s[0]", cast(Cast::Trunc, extract(reg(0, ty), num(Type::I64, 0)), Type::I32)),
    };
}
