//! The intrinsics that have a meaning in the graph, by name, with their signatures.

use crate::Target;
use crate::graph::*;
use std::sync::Arc;

/// What a call gives and takes.
pub struct Site<'a> {
    pub results: &'a [Type],
    pub params: &'a [Type],
    /// The last argument, if it is a constant.
    pub last: Option<u128>,
    /// The alignments of the first two arguments.
    pub aligns: [u32; 2],
}

pub struct Meaning {
    /// `None` if the call gives its first argument.
    pub op: Option<Op>,
    pub flags: Flags,
    /// How many of the arguments are operands.
    pub operands: usize,
}

/// `None` for a name that we do not model. The error says what the intrinsic takes.
type Found = Result<Option<Meaning>, String>;

pub fn recognise(name: &str, site: &Site) -> Found {
    if let Some(rest) = name.strip_prefix("llvm.x86.") {
        x86(rest, site)
    } else if let Some(rest) = name.strip_prefix("llvm.aarch64.neon.") {
        neon(stem(rest), site)
    } else {
        generic(stem(&name["llvm.".len()..]), site)
    }
}

/// The name without its type suffixes.
fn stem(mut name: &str) -> &str {
    while let Some((rest, suffix)) = name.rsplit_once('.')
        && let [b'v' | b'i' | b'f' | b'p', b'0'..=b'9', ..] = suffix.as_bytes()
    {
        name = rest;
    }
    name
}

/// A type as it stands in the name of an intrinsic.
pub fn suffix(ty: Type) -> String {
    let lanes = if ty.is_vector() { format!("v{}", ty.lanes()) } else { String::new() };
    match ty.kind {
        Kind::Ptr => format!(".{lanes}p0"),
        _ => format!(".{lanes}{}{}", if ty.is_float() { 'f' } else { 'i' }, ty.bits()),
    }
}

const REDUCTIONS: [(&str, Binary); 15] = {
    use Binary::*;
    [
        ("add", Add),
        ("mul", Mul),
        ("and", And),
        ("or", Or),
        ("xor", Xor),
        ("smin", SMin),
        ("smax", SMax),
        ("umin", UMin),
        ("umax", UMax),
        ("fadd", FAdd),
        ("fmul", FMul),
        ("fmin", MinNum),
        ("fmax", MaxNum),
        ("fminimum", Minimum),
        ("fmaximum", Maximum),
    ]
};

pub fn reduction_name(op: Binary) -> &'static str {
    REDUCTIONS.iter().find(|each| each.1 == op).map_or(op.name(), |each| each.0)
}

/// It takes a last `i1` that says whether its edge case is poison.
pub fn has_edge(op: Unary) -> bool {
    matches!(op, Unary::Abs | Unary::Ctlz | Unary::Cttz)
}

fn named<T: Copy>(names: &[(T, &str)], name: &str) -> Option<T> {
    names.iter().find(|each| each.1 == name).map(|each| each.0)
}

fn generic(name: &str, site: &Site) -> Found {
    let ty = site.results.first().copied().unwrap_or(Type::CHAIN);
    let is = |float: bool| site.results.len() == 1 && if float { ty.is_float() } else { ty.is_int() };
    let alike = |count: usize, float: bool| {
        let class = if float { "floating-point" } else { "integer" };
        (is(float) && site.params == vec![ty; count], format!("{count} of the {class} type that it returns"))
    };
    let reduced = ["vector.reduce.", "experimental.vector.reduce.v2.", "experimental.vector.reduce."]
        .iter()
        .find_map(|start| name.strip_prefix(start));
    let (mut flags, mut operands) = (Flags::NONE, site.params.len());
    let (op, (valid, needs)) = match name {
        _ if let Some(op) = named(&Binary::NAMES[Binary::SMin as usize..=Binary::CopySign as usize], name) => {
            (Op::Binary(op), alike(2, op.is_float()))
        }
        _ if let Some(op) = named(Unary::NAMES, name).filter(|&op| has_edge(op)) => {
            (flags, operands) =
                (if site.last == Some(1) && operands == 2 { Flags::EDGE_IS_POISON } else { Flags::NONE }, 1);
            let valid = is(false) && (site.params == [ty, Type::I1] && site.last.is_some() || site.params == [ty]);
            (Op::Unary(op), (valid, "the integer type that it returns, then `i1 true` or `i1 false`".into()))
        }
        "bswap" if ty.bits() % 16 != 0 => return Err("an integer with an even number of bytes".into()),
        _ if let Some(op) = named(Unary::NAMES, name).filter(|&op| op != Unary::FNeg) => {
            (Op::Unary(op), alike(1, op.is_float()))
        }
        _ if let Some(op) = named(Ternary::NAMES, name) => {
            (Op::Ternary(op), alike(3, matches!(op, Ternary::FMulAdd | Ternary::Fma)))
        }
        _ if let Some(&(_, op)) = REDUCTIONS.iter().find(|each| Some(each.0) == reduced) => {
            let start = matches!(op, Binary::FAdd | Binary::FMul);
            let valid = site.params.split_last().is_some_and(|(vector, rest)| {
                is(op.is_float()) && vector.is_vector() && vector.lane() == ty && rest == &[ty][..usize::from(start)]
            });
            let needs =
                format!("{}a vector of the type that it returns", if start { "a start value and " } else { "" });
            (Op::Reduce(op), (valid, needs))
        }
        "memcpy" | "memcpy.inline" | "memmove" | "memset" | "memset.inline" => {
            let bulk = match &name[..6] {
                "memcpy" => Bulk::Copy,
                "memset" => Bulk::Set,
                _ => Bulk::Move,
            };
            let (source, align) = match bulk {
                Bulk::Set => (Type::I8, site.aligns[0]),
                _ => (Type::PTR, site.aligns[0].min(site.aligns[1])),
            };
            // Before LLVM 7, an alignment stood before the last argument.
            let valid = matches!(site.params, [Type::PTR, second, length, Type::I1] | [Type::PTR, second, length, Type::I32, Type::I1]
                if *second == source && length.is_int() && !length.is_vector());
            (flags, operands) = (if name.ends_with(".inline") { Flags::INLINE } else { Flags::NONE }, 3);
            let op = Op::Bulk(bulk, Access { volatile: site.last == Some(1), ..Access::aligned(align) });
            let needs = format!("ptr, {source}, a length and a constant i1, and returns void");
            (op, (valid && site.last.is_some() && site.results.is_empty(), needs))
        }
        "assume" => {
            (Op::Assume, (site.params == [Type::I1] && site.results.is_empty(), "one i1, and returns void".into()))
        }
        "expect" if alike(2, false).0 => return Ok(Some(Meaning { op: None, flags, operands: 1 })),
        _ => return Ok(None),
    };
    if valid { Ok(Some(Meaning { op: Some(op), flags, operands })) } else { Err(needs) }
}

fn target(name: String, op: Op, needs: Target, site: &Site) -> Found {
    let op = Some(Op::Intrinsic(Arc::new(Intrinsic { name, op, needs })));
    Ok(Some(Meaning { op, flags: Flags::NONE, operands: site.params.len() }))
}

fn x86(name: &str, site: &Site) -> Found {
    use {Binary::*, Simd::*};
    const B: Type = Type::I8.times(16);
    const W: Type = Type::I16.times(8);
    const D: Type = Type::I32.times(4);
    const Q: Type = Type::I64.times(2);
    const PS: Type = Type::F32.times(4);
    const PD: Type = Type::F64.times(2);
    let lanewise = |op: Binary, ty: Type| (Op::Binary(op), ty, vec![ty, ty]);
    let simd = |op: Simd, result: Type, params: &[Type]| (Op::Simd(op), result, params.to_vec());
    let Some((level, rest)) = name.split_once('.') else { return Ok(None) };
    let mut parts = rest.split('.');
    let (mnemonic, width) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    let sized = [("b", B), ("w", W), ("d", D), ("q", Q), ("ps", PS), ("pd", PD)].iter().find(|each| each.0 == width);
    let (op, result, params) = match (level, mnemonic, sized.map(|each| each.1)) {
        ("sse2", "packsswb", _) => simd(Pack(Cast::SSat), B, &[W, W]),
        ("sse2", "packssdw", _) => simd(Pack(Cast::SSat), W, &[D, D]),
        ("sse2", "packuswb", _) => simd(Pack(Cast::SUSat), B, &[W, W]),
        ("sse41", "packusdw", _) => simd(Pack(Cast::SUSat), W, &[D, D]),
        ("ssse3", "pshuf", _) if rest == "pshuf.b.128" => simd(PickBytes, B, &[B, B]),
        ("ssse3", "pmadd", _) if rest == "pmadd.ub.sw.128" => simd(MultiplyAddBytes, W, &[B, B]),
        ("ssse3", "pabs", Some(ty @ (B | W | D))) if rest.ends_with(".128") => (Op::Unary(Unary::Abs), ty, vec![ty]),
        ("sse41", "insertps", _) if site.last.is_none() => return Err("a constant as its last argument".into()),
        // Before LLVM 3.6 the immediate was an i32, which many of LLVM's own tests still write.
        ("sse41", "insertps", _) if site.params.last() == Some(&Type::I32) => simd(InsertPs, PS, &[PS, PS, Type::I32]),
        ("sse41", "insertps", _) => simd(InsertPs, PS, &[PS, PS, Type::I8]),
        ("sse41", "pblendvb", _) => simd(BlendBySign, B, &[B; 3]),
        ("sse41", "blendvps", _) => simd(BlendBySign, PS, &[PS; 3]),
        ("sse41", "blendvpd", _) => simd(BlendBySign, PD, &[PD; 3]),
        ("sse2", "pmovmskb", _) => simd(SignMask, Type::I32, &[B]),
        ("sse", "movmsk", Some(ty @ PS)) | ("sse2", "movmsk", Some(ty @ PD)) => simd(SignMask, Type::I32, &[ty]),
        ("sse2", "pmadd", _) if width == "wd" => simd(MultiplyAddPairs, D, &[W, W]),
        ("sse2", "psad", _) if width == "bw" => simd(SumDistances, Q, &[B, B]),
        ("sse41", "ptestz", _) => simd(Test(BitTest::Disjoint), Type::I32, &[Q, Q]),
        ("sse41", "ptestc", _) => simd(Test(BitTest::Covers), Type::I32, &[Q, Q]),
        ("sse41", "ptestnzc", _) => simd(Test(BitTest::Neither), Type::I32, &[Q, Q]),
        ("sse2", "psll" | "psrl" | "pslli" | "psrli", Some(ty @ (W | D | Q)))
        | ("sse2", "psra" | "psrai", Some(ty @ (W | D))) => {
            let op = match &mnemonic[..4] {
                "psll" => Shl,
                "psrl" => LShr,
                _ => AShr,
            };
            simd(ShiftAll(op), ty, &[ty, if mnemonic.ends_with('i') { Type::I32 } else { ty }])
        }
        ("sse", "min", Some(ty @ PS)) | ("sse2", "min", Some(ty @ PD)) => lanewise(Lesser, ty),
        ("sse", "max", Some(ty @ PS)) | ("sse2", "max", Some(ty @ PD)) => lanewise(Greater, ty),
        ("sse", "sqrt", Some(ty @ PS)) | ("sse2", "sqrt", Some(ty @ PD)) => (Op::Unary(Unary::Sqrt), ty, vec![ty]),
        ("sse2", "pavg", Some(ty @ (B | W))) => lanewise(UAverageUp, ty),
        ("sse2", "pmulh", Some(W)) => lanewise(SMulHigh, W),
        ("sse2", "pmulhu", Some(W)) => lanewise(UMulHigh, W),
        ("sse2", "padds", Some(ty @ (B | W))) => lanewise(SAddSat, ty),
        ("sse2", "paddus", Some(ty @ (B | W))) => lanewise(UAddSat, ty),
        ("sse2", "psubs", Some(ty @ (B | W))) => lanewise(SSubSat, ty),
        ("sse2", "psubus", Some(ty @ (B | W))) => lanewise(USubSat, ty),
        ("sse2", "pmaxs", Some(W)) => lanewise(SMax, W),
        ("sse2", "pmins", Some(W)) => lanewise(SMin, W),
        ("sse2", "pmaxu", Some(B)) => lanewise(UMax, B),
        ("sse2", "pminu", Some(B)) => lanewise(UMin, B),
        ("sse41", "pmaxsb", _) => lanewise(SMax, B),
        ("sse41", "pmaxsd", _) => lanewise(SMax, D),
        ("sse41", "pminsb", _) => lanewise(SMin, B),
        ("sse41", "pminsd", _) => lanewise(SMin, D),
        ("sse41", "pmaxuw", _) => lanewise(UMax, W),
        ("sse41", "pmaxud", _) => lanewise(UMax, D),
        ("sse41", "pminuw", _) => lanewise(UMin, W),
        ("sse41", "pminud", _) => lanewise(UMin, D),
        _ => return Ok(None),
    };
    if site.results != [result] || site.params != params {
        let params: Vec<String> = params.iter().map(Type::to_string).collect();
        return Err(format!("({}), and returns {result}", params.join(", ")));
    }
    let needs = match level {
        "ssse3" => Target::Ssse3,
        "sse41" => Target::Sse41,
        _ => Target::Sse2,
    };
    target(format!("llvm.x86.{name}"), op, needs, site)
}

/// The operations that NEON does lane by lane, on pairs (with a `p`), or across a vector (with a `v`).
const NEON_BINARY: [(Binary, &str); 25] = {
    use Binary::*;
    [
        (SAverage, "shadd"),
        (UAverage, "uhadd"),
        (SAverageUp, "srhadd"),
        (UAverageUp, "urhadd"),
        (SHalfSub, "shsub"),
        (UHalfSub, "uhsub"),
        (SAddSat, "sqadd"),
        (UAddSat, "uqadd"),
        (SSubSat, "sqsub"),
        (USubSat, "uqsub"),
        (SDistance, "sabd"),
        (UDistance, "uabd"),
        (SShift, "sshl"),
        (UShift, "ushl"),
        (SMax, "smax"),
        (SMin, "smin"),
        (UMax, "umax"),
        (UMin, "umin"),
        (Maximum, "fmax"),
        (Minimum, "fmin"),
        (MaxNum, "fmaxnm"),
        (MinNum, "fminnm"),
        (Add, "add"),
        (FAdd, "fadd"),
        (Add, "sadd"),
    ]
};

fn neon(name: &str, site: &Site) -> Found {
    let (result, first) = (site.results.first().copied(), site.params.first().copied());
    let (result, first) = (result.unwrap_or(Type::CHAIN), first.unwrap_or(Type::CHAIN));
    let in_register =
        |ty: Type| ty.is_vector() && matches!(ty.size(), 64 | 128) && matches!(ty.bits(), 8 | 16 | 32 | 64);
    let extension = if name.starts_with('s') { Cast::SExt } else { Cast::ZExt };
    let folding = |end: char| {
        let op = if name == "uaddv" { Some(Binary::Add) } else { named(&NEON_BINARY[14..], name.strip_suffix(end)?) };
        op.filter(|_| name != "saddp" && name != "addv" && (name != "uaddv" || end == 'v'))
    };
    let fits = |op: Binary, ty: Type| if op.is_float() { ty.is_float() } else { ty.is_int() };
    let gives = |params: &[Type]| site.results.len() == 1 && site.params == params;
    let doubled = first.is_int() && result.is_int() && result.bits() == 2 * first.bits();
    let count = name.bytes().last().map_or(0, |digit| usize::from(digit.wrapping_sub(b'0')));
    let (op, suffixes, valid, needs) = match name {
        _ if let Some(op) = named(&NEON_BINARY[..22], name) => {
            (Op::Binary(op), vec![result], gives(&[result; 2]) && fits(op, result), "two of the type that it returns")
        }
        _ if let Some(mut op) = folding('p') => {
            // Before LLVM 9, `addp` took floats too.
            op = if op == Binary::Add && result.is_float() { Binary::FAdd } else { op };
            let valid = gives(&[result; 2]) && fits(op, result) && result.lanes() > 1;
            (Op::Simd(Simd::Pairwise(op)), vec![result], valid, "two vectors of the type that it returns")
        }
        _ if let Some(op) = folding('v') => {
            let wide =
                if op.is_float() { result == first.lane() } else { result.is_int() && result.bits() >= first.bits() };
            let valid = gives(&[first]) && fits(op, first) && first.is_vector() && wide && !result.is_vector();
            // LLVM clears the bits above the lane, even for the signed reductions.
            let cast = if op.is_float() { Cast::FpExt } else { Cast::ZExt };
            (
                Op::Simd(Simd::Across(op, cast)),
                vec![result, first],
                valid,
                "a vector, and returns a scalar that holds a lane",
            )
        }
        "saddlv" | "uaddlv" => {
            let valid =
                gives(&[first]) && first.is_int() && first.is_vector() && result == Type::int(result.bits().max(1));
            let valid = valid && result.bits() >= 2 * first.bits();
            (
                Op::Simd(Simd::AddAcrossLong(extension)),
                vec![result, first],
                valid,
                "a vector, and returns a wider integer",
            )
        }
        "saddlp" | "uaddlp" => {
            let valid = gives(&[first]) && doubled && result.size() == first.size();
            let needs = "a vector, and returns half as many lanes of twice the width";
            (Op::Simd(Simd::AddPairsLong(extension)), vec![result, first], valid, needs)
        }
        "smull" | "umull" => {
            let valid = gives(&[first; 2]) && doubled && result.lanes() == first.lanes();
            (
                Op::Simd(Simd::MultiplyLong(extension)),
                vec![result],
                valid,
                "two vectors, with lanes half as wide as its result's",
            )
        }
        "sqxtn" | "sqxtun" | "uqxtn" => {
            let cast = named(&[(Cast::SSat, "sqxtn"), (Cast::SUSat, "sqxtun")], name).unwrap_or(Cast::USat);
            let halved = first.is_int() && result.is_int() && first.bits() == 2 * result.bits();
            let valid = gives(&[first]) && halved && result.lanes() == first.lanes();
            (Op::Simd(Simd::Convert(cast)), vec![result], valid, "a vector with lanes twice as wide as its result's")
        }
        "abs" => (Op::Unary(Unary::Abs), vec![result], gives(&[result]) && result.is_int(), "the type that it returns"),
        "tbl1" | "tbl2" | "tbl3" | "tbl4" => {
            let params = [vec![Type::I8.times(16); count], vec![result]].concat();
            let valid = gives(&params) && result.lane() == Type::I8;
            (
                Op::Simd(Simd::Table),
                vec![result],
                valid,
                "tables of <16 x i8>, then indices of the type that it returns",
            )
        }
        "ld2" | "ld3" | "ld4" => {
            let valid = site.results == vec![result; count] && site.params == [Type::PTR];
            (
                Op::Simd(Simd::LoadInterleaved),
                vec![result, Type::PTR],
                valid,
                "a pointer, and returns a struct of like vectors",
            )
        }
        "st2" | "st3" | "st4" => {
            let valid = site.results.is_empty() && site.params == [vec![first; count], vec![Type::PTR]].concat();
            (Op::Simd(Simd::StoreInterleaved), vec![first, Type::PTR], valid, "vectors of one type, then a pointer")
        }
        _ => return Ok(None),
    };
    if !valid {
        return Err(needs.into());
    }
    // Types that no NEON register holds are valid IR, and mean nothing to any back end.
    let across = matches!(op, Op::Simd(Simd::Across(..) | Simd::AddAcrossLong(_)));
    let scalar = matches!(op, Op::Binary(_) | Op::Unary(_)) || across;
    let held =
        |&ty: &Type| in_register(ty) || ty == Type::PTR || scalar && !ty.is_vector() && matches!(ty.bits(), 32 | 64);
    if !site.results.iter().chain(site.params).all(held) {
        return Ok(None);
    }
    let name = if op == Op::Simd(Simd::Pairwise(Binary::FAdd)) { "faddp" } else { name };
    let suffixes: String = suffixes.into_iter().map(suffix).collect();
    target(format!("llvm.aarch64.neon.{name}{suffixes}"), op, Target::Neon, site)
}
