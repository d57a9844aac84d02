//! The vocabulary: operators, operations, flags, types and the functions that are short for a formula.

use super::{Form, Literal, Test};
use crate::graph::{Binary, Cast, Flags, Op, Predicate, Ternary, Type, Unary};

/// Each operator with its precedence. As in Rust, the bitwise ones bind more tightly than comparisons.
pub static OPERATORS: [(&str, u8, Form); 25] = {
    use Binary::*;
    const fn binary(op: Binary) -> Form {
        Form::Op(Op::Binary(op))
    }
    const fn compare(predicate: Predicate) -> Form {
        Form::Op(Op::Compare(predicate))
    }
    [
        ("||", 1, Form::Logic(Or)),
        ("&&", 2, Form::Logic(And)),
        ("==", 3, compare(Predicate::EQ)),
        ("!=", 3, compare(Predicate::NE)),
        ("<", 3, compare(Predicate::SLT)),
        ("<=", 3, compare(Predicate::SLE)),
        (">", 3, compare(Predicate::SGT)),
        (">=", 3, compare(Predicate::SGE)),
        ("u<", 3, compare(Predicate::ULT)),
        ("u<=", 3, compare(Predicate::ULE)),
        ("u>", 3, compare(Predicate::UGT)),
        ("u>=", 3, compare(Predicate::UGE)),
        ("|", 4, binary(Or)),
        ("^", 5, binary(Xor)),
        ("&", 6, binary(And)),
        ("<<", 7, binary(Shl)),
        (">>", 7, binary(AShr)),
        ("u>>", 7, binary(LShr)),
        ("+", 8, binary(Add)),
        ("-", 8, binary(Sub)),
        ("*", 9, binary(Mul)),
        ("/", 9, binary(SDiv)),
        ("/u", 9, binary(UDiv)),
        ("%", 9, binary(SRem)),
        ("%u", 9, binary(URem)),
    ]
};

/// Functions that are short for a formula in `%0` and `%1`.
pub const FORMULAS: [(&str, &str); 16] = [
    ("isPowerOf2", "ctpop(%0) == 1"),
    ("isPowerOf2OrZero", "ctpop(%0) u<= 1"),
    ("isSignBit", "%0 == SMIN"),
    ("isMask", "%0 & (%0 + 1) == 0"),
    ("isShiftedMask", "%0 != 0 && (%0 | (%0 - 1)) & ((%0 | (%0 - 1)) + 1) == 0"),
    ("isNonNegative", "%0 >= 0"),
    ("isNegative", "%0 < 0"),
    ("isNonZero", "%0 != 0"),
    ("MaskedValueIsZero", "%0 & %1 == 0"),
    ("haveNoCommonBits", "%0 & %1 == 0"),
    ("log2", "width(%0) - 1 - ctlz(%0)"),
    ("countLeadingZeros", "ctlz(%0)"),
    ("countTrailingZeros", "cttz(%0)"),
    ("popcount", "ctpop(%0)"),
    ("max", "smax(%0, %1)"),
    ("min", "smin(%0, %1)"),
];

/// Questions that the analyses answer. Those about overflow have a formula too.
pub const TESTS: [(&str, Test, &str); 12] = {
    use Binary::*;
    const SIGNED_PRODUCT: &str = "%1 == -1 ? %0 != SMIN : %1 == 0 || %0 * %1 / (%1 == 0 || %1 == -1 ? 1 : %1) == %0";
    [
        ("hasOneUse", Test::OneUse, ""),
        ("isConstant", Test::Constant, ""),
        ("isSplat", Test::Splat, ""),
        ("isNeverPoison", Test::NeverPoison, ""),
        ("WillNotOverflowUnsignedAdd", Test::Fits(Add, Flags::NUW), "%0 u<= ~%1"),
        ("WillNotOverflowUnsignedSub", Test::Fits(Sub, Flags::NUW), "%0 u>= %1"),
        ("WillNotOverflowUnsignedMul", Test::Fits(Mul, Flags::NUW), "%0 u<= -1 /u umax(%1, 1)"),
        ("WillNotOverflowUnsignedShl", Test::Fits(Shl, Flags::NUW), "%0 u<= -1 u>> %1"),
        ("WillNotOverflowSignedAdd", Test::Fits(Add, Flags::NSW), "sadd.sat(%0, %1) == %0 + %1"),
        ("WillNotOverflowSignedSub", Test::Fits(Sub, Flags::NSW), "ssub.sat(%0, %1) == %0 - %1"),
        ("WillNotOverflowSignedMul", Test::Fits(Mul, Flags::NSW), SIGNED_PRODUCT),
        ("WillNotOverflowSignedShl", Test::Fits(Shl, Flags::NSW), "%0 << %1 >> %1 == %0"),
    ]
};

pub const LITERALS: [(&str, Literal); 9] = [
    ("true", Literal::Int(-1)),
    ("false", Literal::Int(0)),
    ("zeroinitializer", Literal::Int(0)),
    ("poison", Literal::Poison),
    ("undef", Literal::Undef),
    ("SMIN", Literal::Least),
    ("SMAX", Literal::Greatest),
    ("inf", Literal::Float(f64::INFINITY)),
    ("nan", Literal::Float(f64::NAN)),
];

/// Every operation of IR that has a name of its own, but for comparisons and shuffles, which need more than a name.
pub fn operations() -> impl Iterator<Item = (&'static str, Op)> {
    let binary = Binary::NAMES[..=Binary::CopySign as usize].iter().map(|&(op, name)| (name, Op::Binary(op)));
    let unary = Unary::NAMES.iter().map(|&(op, name)| (name, Op::Unary(op)));
    let ternary = Ternary::NAMES.iter().map(|&(op, name)| (name, Op::Ternary(op)));
    let casts = Cast::NAMES[..=Cast::SiToFp as usize].iter().map(|&(op, name)| (name, Op::Cast(op)));
    let others = [
        ("select", Op::Select),
        ("freeze", Op::Freeze),
        ("bitcast", Op::Bitcast),
        ("extractelement", Op::Extract),
        ("insertelement", Op::Insert),
        // `trunc` alone is the cast.
        ("ftrunc", Op::Unary(Unary::Trunc)),
        ("vector.reduce.add", Op::Reduce(Binary::Add)),
        ("vector.reduce.mul", Op::Reduce(Binary::Mul)),
        ("vector.reduce.and", Op::Reduce(Binary::And)),
        ("vector.reduce.or", Op::Reduce(Binary::Or)),
        ("vector.reduce.xor", Op::Reduce(Binary::Xor)),
        ("vector.reduce.smin", Op::Reduce(Binary::SMin)),
        ("vector.reduce.smax", Op::Reduce(Binary::SMax)),
        ("vector.reduce.umin", Op::Reduce(Binary::UMin)),
        ("vector.reduce.umax", Op::Reduce(Binary::UMax)),
    ];
    binary.chain(casts).chain(others).chain(unary).chain(ternary)
}

pub fn operation(name: &str) -> Option<Op> {
    operations().find(|each| each.0 == name).map(|each| each.1)
}

/// The operation of an intrinsic such as `llvm.ctpop.i8`, if it has one.
pub fn intrinsic(name: &str) -> Option<Op> {
    let mut stem = name.strip_prefix("llvm.")?;
    while let Some((rest, suffix)) = stem.rsplit_once('.')
        && let [b'v' | b'i' | b'f', b'0'..=b'9', ..] = suffix.as_bytes()
    {
        stem = rest;
    }
    operation(if stem == "trunc" { "ftrunc" } else { stem })
}

/// Every word that can begin an operand.
pub fn all() -> impl Iterator<Item = &'static str> {
    let functions = FORMULAS.iter().map(|each| each.0).chain(TESTS.iter().map(|each| each.0));
    let others = ["icmp", "fcmp", "shufflevector", "call", "width", "splat", "true", "false", "poison", "SMIN", "SMAX"];
    operations().map(|each| each.0).chain(functions).chain(others)
}

pub fn arity(op: &Op) -> usize {
    match op {
        Op::Ternary(_) | Op::Select | Op::Insert => 3,
        Op::Binary(_) | Op::Compare(_) | Op::Extract | Op::Shuffle(_) => 2,
        _ => 1,
    }
}

pub fn flag(word: &str) -> Option<Flags> {
    let named = Flags::NAMES.iter().find(|each| each.1 == word).map(|each| each.0);
    named.or((word == "fast").then_some(Flags::FAST))
}

/// The flags that IR allows on an operation.
pub fn allowed_flags(op: &Op) -> Flags {
    use Binary::*;
    match *op {
        Op::Binary(Add | Sub | Mul | Shl) | Op::Cast(Cast::Trunc) => Flags::NUW | Flags::NSW,
        Op::Binary(UDiv | SDiv | LShr | AShr) => Flags::EXACT,
        Op::Binary(Or) => Flags::DISJOINT,
        Op::Cast(Cast::ZExt | Cast::UiToFp) => Flags::NNEG,
        Op::Unary(Unary::Abs | Unary::Ctlz | Unary::Cttz) => Flags::EDGE_IS_POISON,
        Op::Compare(predicate) if !predicate.is_float() => Flags::SAMESIGN,
        Op::Binary(op) if op.is_float() => Flags::FAST,
        Op::Unary(op) if op.is_float() => Flags::FAST,
        Op::Compare(_) | Op::Select | Op::Cast(Cast::FpExt | Cast::FpTrunc) => Flags::FAST,
        Op::Ternary(Ternary::Fma | Ternary::FMulAdd) => Flags::FAST,
        _ => Flags::NONE,
    }
}

pub fn predicate(word: &str, is_float: bool) -> Option<Predicate> {
    let mut all = Predicate::INTEGER.into_iter().chain(Predicate::floats());
    all.find(|predicate| predicate.is_float() == is_float && predicate.name() == word)
}

pub fn scalar_type(word: &str) -> Option<Type> {
    match word {
        "half" => Some(Type::F16),
        "float" => Some(Type::F32),
        "double" => Some(Type::F64),
        _ => word.strip_prefix('i')?.parse().ok().filter(|bits| (1..=Type::MOST_BITS).contains(bits)).map(Type::int),
    }
}
