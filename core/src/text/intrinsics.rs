//! LLVM's own intrinsics that have a meaning in the graph, and the way to ask a target about its own.

use super::{composite, memory};
use crate::graph::*;
use std::sync::Arc;

/// What a call gives and takes.
pub struct Site<'a> {
    pub results: &'a [Type],
    pub params: &'a [Type],
    /// For each argument, the number that it has in every defined lane, if it is such a constant.
    pub constants: &'a [Option<u128>],
    /// The last argument, if it is a constant.
    pub last: Option<u128>,
    /// The alignments of the first two arguments, where the call states them.
    pub aligns: [Option<u32>; 2],
    /// That of `vp.icmp` or `vp.fcmp`, which is not among `params`.
    pub predicate: Option<&'static str>,
}

pub struct Meaning {
    /// `None` if the call gives its first argument.
    pub op: Option<Op>,
    pub flags: Flags,
    /// The argument that each operand is.
    pub operands: Vec<usize>,
}

/// `None` for a name that we do not model. The error says what the intrinsic takes.
pub type Found = Result<Option<Meaning>, String>;

/// Finds a target's intrinsic by its whole name.
pub type Recogniser = fn(&str, &Site) -> Found;

impl Meaning {
    /// A target's intrinsic, all of whose arguments are operands.
    pub fn of_target(intrinsic: Intrinsic, site: &Site) -> Self {
        let operands =
            if intrinsic.order.is_empty() { (0..site.params.len()).collect() } else { intrinsic.order.into() };
        Self { op: Some(Op::Intrinsic(Arc::new(intrinsic))), flags: Flags::NONE, operands }
    }
}

pub fn recognise(name: &str, site: &Site, of_target: Recogniser) -> Found {
    match of_target(name, site)? {
        None => match stem(&name["llvm.".len()..]) {
            "prefetch" => memory::prefetch(site),
            short if let Some(builtin) = named(Builtin::NAMES, short) => memory::builtin(builtin, site),
            short
                if short.contains("vp.")
                    && let Some(masked) = memory::predicated(short) =>
            {
                memory::with_length(masked, site)
            }
            short if short.starts_with("masked.") => memory::masked(short, site),
            short => {
                generic(short, site)?.map_or_else(|| composite::recognise(name, short, site), |found| Ok(Some(found)))
            }
        },
        found => Ok(found),
    }
}

/// The name without its type suffixes.
pub fn stem(mut name: &str) -> &str {
    while let Some((rest, suffix)) = name.rsplit_once('.')
        && let [b'v' | b'i' | b'f' | b'p', b'0'..=b'9', ..] = suffix.as_bytes()
    {
        name = rest;
    }
    name
}

pub(super) const REDUCTIONS: [(&str, Binary); 15] = {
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

pub(super) fn named<T: Copy>(names: &[(T, &str)], name: &str) -> Option<T> {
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
                Bulk::Set => (Type::I8, site.aligns[0].unwrap_or(1)),
                _ => (Type::PTR, site.aligns[0].unwrap_or(1).min(site.aligns[1].unwrap_or(1))),
            };
            // Before LLVM 7, an alignment stood before the last argument.
            let valid = matches!(site.params, [Type::PTR, second, length, Type::I1] | [Type::PTR, second, length, Type::I32, Type::I1]
                if *second == source && length.is_int() && !length.is_vector());
            (flags, operands) = (if name.ends_with(".inline") { Flags::INLINE } else { Flags::NONE }, 3);
            let op = Op::Bulk(bulk, Access { volatile: site.last == Some(1), ..Access::aligned(align) });
            let needs = format!("ptr, {source}, a length and a constant i1, and returns void");
            (op, (valid && site.last.is_some() && site.results.is_empty(), needs))
        }
        "fptosi.sat" | "fptoui.sat" => {
            let cast = if name == "fptosi.sat" { Cast::FpToSiSat } else { Cast::FpToUiSat };
            let valid = is(false) && matches!(site.params, [from] if from.is_float() && from.of(ty) == ty);
            (Op::Cast(cast), (valid, "a float with as many lanes as the integer that it returns".into()))
        }
        "assume" => {
            (Op::Assume, (site.params == [Type::I1] && site.results.is_empty(), "one i1, and returns void".into()))
        }
        _ if let Some(op) = named(Math::NAMES, name) => match op {
            Math::Pow | Math::Atan2 => (Op::Math(op), alike(2, true)),
            Math::Powi | Math::Ldexp => {
                let exponent = if op == Math::Powi { Type::I32 } else { ty.of(Type::I32) };
                if site.params.get(1).is_some_and(|&own| own.is_int() && own != exponent) {
                    return Ok(None);
                }
                (
                    Op::Math(op),
                    (is(true) && site.params == [ty, exponent], "the float that it returns, and an integer".into()),
                )
            }
            _ => (Op::Math(op), alike(1, true)),
        },
        "expect" | "expect.with.probability" | "threadlocal.address" | "ssa.copy"
            if site.params.first() == Some(&ty) =>
        {
            return Ok(Some(Meaning { op: None, flags, operands: vec![0] }));
        }
        _ => return Ok(None),
    };
    if valid { Ok(Some(Meaning { op: Some(op), flags, operands: (0..operands).collect() })) } else { Err(needs) }
}
