//! NEON's intrinsics: one line each, with the operations and the instructions that only they have.

use super::vector::{three, whole};
use super::{NEON, VECTOR_BITS};
use crate::graph::Binary::*;
use crate::isa::Table;
use crate::rewrite::prelude::*;
use crate::targets::shorthand::*;
use crate::text::intrinsics::{Found, Meaning, Site, stem, suffix};
use Shape::*;

const PREFIX: &str = "llvm.aarch64.neon.";

/// An intrinsic works on many types. Its shape says how those of one call belong together.
#[derive(Clone, Copy)]
enum Shape {
    OfOne(Unary),
    OfTwo(Binary),
    /// On each pair of neighbouring lanes of two vectors.
    OnPairs(Binary),
    /// Across one vector. LLVM clears the bits above the lane, even for the signed reductions.
    Across(Binary),
    /// The sum of a vector's extended lanes.
    AcrossLong(Cast),
    PairsLong(Cast),
    /// From two vectors to one with lanes twice as wide.
    Long(&'static Operation),
    Narrowing(Cast),
    /// In this many tables.
    LookUp(usize),
    Loads(usize),
    Stores(usize),
}

struct Entry {
    /// After the prefix, and without the type suffixes.
    name: &'static str,
    shape: Shape,
    /// Unless other rows do the operation already: the types that the instruction of this name takes, and its help.
    instruction: Option<(&'static [Type], &'static str)>,
}

const fn entry(name: &'static str, shape: Shape) -> Entry {
    Entry { name, shape, instruction: None }
}

impl Entry {
    const fn on(self, types: &'static [Type], help: &'static str) -> Self {
        Self { instruction: Some((types, help)), ..self }
    }
}

const UP_TO_32: &[Type] = &[V16I8, V8I16, V4I32];
const HALVES: &str = "Takes half of the exact sum or difference";

static INTRINSICS: &[Entry] = &[
    entry("abs", OfOne(Unary::Abs)),
    entry("shsub", OfTwo(SHalfSub)).on(UP_TO_32, HALVES),
    entry("uhsub", OfTwo(UHalfSub)).on(UP_TO_32, HALVES),
    entry("shadd", OfTwo(SAverage)),
    entry("uhadd", OfTwo(UAverage)),
    entry("srhadd", OfTwo(SAverageUp)),
    entry("urhadd", OfTwo(UAverageUp)),
    entry("sqadd", OfTwo(SAddSat)),
    entry("uqadd", OfTwo(UAddSat)),
    entry("sqsub", OfTwo(SSubSat)),
    entry("uqsub", OfTwo(USubSat)),
    entry("sabd", OfTwo(SDistance)),
    entry("uabd", OfTwo(UDistance)),
    entry("sshl", OfTwo(SShift)),
    entry("ushl", OfTwo(UShift)),
    entry("smax", OfTwo(SMax)),
    entry("smin", OfTwo(SMin)),
    entry("umax", OfTwo(UMax)),
    entry("umin", OfTwo(UMin)),
    entry("fmax", OfTwo(Maximum)),
    entry("fmin", OfTwo(Minimum)),
    entry("fmaxnm", OfTwo(MaxNum)),
    entry("fminnm", OfTwo(MinNum)),
    entry("addp", OnPairs(Add)),
    entry("faddp", OnPairs(FAdd)),
    entry("smaxp", OnPairs(SMax)),
    entry("sminp", OnPairs(SMin)),
    entry("umaxp", OnPairs(UMax)),
    entry("uminp", OnPairs(UMin)),
    entry("fmaxp", OnPairs(Maximum)),
    entry("fminp", OnPairs(Minimum)),
    entry("fmaxnmp", OnPairs(MaxNum)),
    entry("fminnmp", OnPairs(MinNum)),
    entry("saddv", Across(Add)),
    entry("uaddv", Across(Add)),
    entry("faddv", Across(FAdd)),
    entry("smaxv", Across(SMax)),
    entry("sminv", Across(SMin)),
    entry("umaxv", Across(UMax)),
    entry("uminv", Across(UMin)),
    entry("fmaxv", Across(Maximum)),
    entry("fminv", Across(Minimum)),
    entry("fmaxnmv", Across(MaxNum)),
    entry("fminnmv", Across(MinNum)),
    entry("saddlv", AcrossLong(Cast::SExt)),
    entry("uaddlv", AcrossLong(Cast::ZExt)),
    entry("saddlp", PairsLong(Cast::SExt)),
    entry("uaddlp", PairsLong(Cast::ZExt)),
    entry("smull", Long(&SIGNED_PRODUCT)),
    entry("umull", Long(&UNSIGNED_PRODUCT)),
    entry("sqxtn", Narrowing(Cast::SSat)),
    entry("sqxtun", Narrowing(Cast::SUSat)),
    entry("uqxtn", Narrowing(Cast::USat)),
    entry("tbl1", LookUp(1)),
    entry("tbl2", LookUp(2)),
    entry("tbl3", LookUp(3)),
    entry("tbl4", LookUp(4)),
    entry("ld2", Loads(2)),
    entry("ld3", Loads(3)),
    entry("ld4", Loads(4)),
    entry("st2", Stores(2)),
    entry("st3", Stores(3)),
    entry("st4", Stores(4)),
];

/// `[tables…, indices]`: the byte at each index, or zero past the end.
pub static TABLE: Operation = Operation { moves: Moves::Lookup(looked_up), ..Operation::new("tbl", "", look_up) };

fn look_up(ty: Type, operands: &[Pattern]) -> Pattern {
    let (tables, indices) = operands.split_at(operands.len() - 1);
    let bytes = Type::I8.times(16 * tables.len());
    let all = Pattern::Node(Op::Parts, bytes, tables.into());
    let is_inside = compare(Predicate::ULT, indices[0].clone(), num(ty, bytes.lanes() as i128));
    select(is_inside, simd(Simd::Gather, ty, [all, indices[0].clone()]), num(ty, 0))
}

fn looked_up(steering: &Steering, byte: usize) -> Pick {
    match steering.controls[0][byte] {
        Lane::Bits(index) if (index as usize) < 16 * steering.sources => {
            Pick::From(index as usize / 16, index as usize % 16)
        }
        Lane::Poison => Pick::Nothing,
        // An undef index may be one that gives zero, but cannot give just any byte.
        _ => Pick::Zero,
    }
}

const fn product(detail: &'static str, meaning: Definition) -> Operation {
    Operation { reads: &[Reads::Beside; 2], ..Operation::new("mul_long", detail, meaning) }
}

static SIGNED_PRODUCT: Operation = product("sext", |ty, operands| long_product(Cast::SExt, ty, operands));
static UNSIGNED_PRODUCT: Operation = product("zext", |ty, operands| long_product(Cast::ZExt, ty, operands));

fn long_product(extension: Cast, ty: Type, operands: &[Pattern]) -> Pattern {
    let [a, b] = unpack(operands).map(|narrow| cast(extension, narrow, ty));
    binary(Mul, a, b)
}

/// The sum of the lanes, each extended by `ZExt` or `SExt` to twice its width, in lane 0. Any further bits are zero.
pub fn add_across_long(extension: Cast) -> Simd {
    static SIGNED: Operation = Operation::new("add_across", "sext", |ty, operands| long_sum(Cast::SExt, ty, operands));
    static UNSIGNED: Operation =
        Operation::new("add_across", "zext", |ty, operands| long_sum(Cast::ZExt, ty, operands));
    if extension == Cast::SExt { SIGNED.simd() } else { UNSIGNED.simd() }
}

fn long_sum(extension: Cast, ty: Type, operands: &[Pattern]) -> Pattern {
    let narrow = operands[0].ty();
    let wide = cast(extension, operands[0].clone(), narrow.with_bits(2 * narrow.bits()));
    simd(Simd::ReduceLow(Add, narrow.lanes() as u8), ty, [wide])
}

/// The types of a call. A missing one is a chain.
struct Types<'a> {
    site: &'a Site<'a>,
    result: Type,
    first: Type,
}

impl Types<'_> {
    /// It takes these, and gives one value.
    fn takes(&self, params: &[Type]) -> bool {
        self.site.results.len() == 1 && self.site.params == params
    }

    fn doubles(&self) -> bool {
        self.first.is_int() && self.result.is_int() && self.result.bits() == 2 * self.first.bits()
    }
}

impl Shape {
    /// Whether a call fits, and what to say that the intrinsic takes if it does not.
    fn check(self, types: &Types) -> (bool, &'static str) {
        let &Types { site, result, first } = types;
        let suits = |op: Binary, ty: Type| if op.is_float() { ty.is_float() } else { ty.is_int() };
        let reduces = types.takes(&[first]) && first.is_vector() && !result.is_vector();
        match self {
            OfOne(_) => (types.takes(&[result]) && result.is_int(), "the type that it returns"),
            OfTwo(op) => (types.takes(&[result; 2]) && suits(op, result), "two of the type that it returns"),
            OnPairs(op) => {
                let fits = types.takes(&[result; 2]) && suits(op, result) && result.lanes() > 1;
                (fits, "two vectors of the type that it returns")
            }
            Across(op) => {
                let holds =
                    result == first.lane() || (!op.is_float() && result.is_int() && result.bits() > first.bits());
                (reduces && suits(op, first) && holds, "a vector, and returns a scalar that holds a lane")
            }
            AcrossLong(_) => {
                let fits = reduces && first.is_int() && result.is_int() && result.bits() >= 2 * first.bits();
                (fits, "a vector, and returns a wider integer")
            }
            PairsLong(_) => {
                let fits = types.takes(&[first]) && types.doubles() && result.size() == first.size();
                (fits, "a vector, and returns half as many lanes of twice the width")
            }
            Long(_) => {
                let fits = types.takes(&[first; 2]) && types.doubles() && result.lanes() == first.lanes();
                (fits, "two vectors, with lanes half as wide as its result's")
            }
            Narrowing(_) => {
                let halves = first.is_int() && result.is_int() && first.bits() == 2 * result.bits();
                let fits = types.takes(&[first]) && halves && result.lanes() == first.lanes();
                (fits, "a vector with lanes twice as wide as its result's")
            }
            LookUp(count) => {
                let fits = types.takes(&[vec![V16I8; count], vec![result]].concat()) && result.lane() == Type::I8;
                (fits, "tables of <16 x i8>, then indices of the type that it returns")
            }
            Loads(count) => {
                let fits = site.results == vec![result; count] && site.params == [Type::PTR];
                (fits, "a pointer, and returns a struct of like vectors")
            }
            Stores(count) => {
                let fits = site.results.is_empty() && site.params == [vec![first; count], vec![Type::PTR]].concat();
                (fits, "vectors of one type, then a pointer")
            }
        }
    }

    /// `first` is the type of the first argument.
    fn op(self, first: Type) -> Op {
        match self {
            OfOne(op) => Op::Unary(op),
            OfTwo(op) => Op::Binary(op),
            OnPairs(op) => Op::Simd(Simd::Pairwise(op)),
            Across(op) => Op::Simd(Simd::ReduceLow(op, first.lanes() as u8)),
            AcrossLong(extension) => Op::Simd(add_across_long(extension)),
            PairsLong(extension) => Op::Simd(Simd::AddPairsLong(extension)),
            Long(own) => Op::Simd(own.simd()),
            Narrowing(cast) => Op::Cast(cast),
            LookUp(_) => Op::Simd(TABLE.simd()),
            Loads(_) => Op::Simd(Simd::LoadInterleaved),
            Stores(_) => Op::Simd(Simd::StoreInterleaved),
        }
    }

    /// The types that stand in its name.
    fn suffixes(self, &Types { result, first, .. }: &Types) -> Vec<Type> {
        match self {
            Across(_) | AcrossLong(_) | PairsLong(_) => vec![result, first],
            Loads(_) => vec![result, Type::PTR],
            Stores(_) => vec![first, Type::PTR],
            _ => vec![result],
        }
    }

    /// Types that no register holds are valid IR, and mean nothing to any back end.
    fn can_hold(self, ty: Type) -> bool {
        if ty.is_vector() {
            return matches!(ty.size(), 64 | VECTOR_BITS) && matches!(ty.bits(), 8 | 16 | 32 | 64);
        }
        let takes_scalars = matches!(self, OfOne(_) | OfTwo(_) | Across(_) | AcrossLong(_));
        ty == Type::PTR || (takes_scalars && matches!(ty.bits(), 32 | 64))
    }
}

/// The entry for an intrinsic's whole name.
fn find(name: &str) -> Option<&'static Entry> {
    let short = stem(name.strip_prefix(PREFIX)?);
    INTRINSICS.iter().find(|entry| entry.name == short)
}

pub fn recognise(name: &str, site: &Site) -> Found {
    let [result, first] = [site.results, site.params].map(|types| types.first().copied().unwrap_or(Type::CHAIN));
    let entry = match find(name) {
        // Before LLVM 9, `addp` took floats too.
        Some(entry) if entry.name == "addp" && result.is_float() => find("llvm.aarch64.neon.faddp"),
        found => found,
    };
    let Some(&Entry { name, shape, .. }) = entry else { return Ok(None) };
    let types = Types { site, result, first };
    if let (false, takes) = shape.check(&types) {
        return Err(takes.into());
    }
    if !site.results.iter().chain(site.params).all(|&ty| shape.can_hold(ty)) {
        return Ok(None);
    }
    let suffixes: String = shape.suffixes(&types).into_iter().map(suffix).collect();
    let intrinsic = Intrinsic { name: format!("{PREFIX}{name}{suffixes}"), op: shape.op(first), needs: NEON };
    Ok(Some(Meaning::of_target(intrinsic, site)))
}

pub fn rows(table: &mut Table) {
    for entry in INTRINSICS {
        let Some((types, _)) = entry.instruction else { continue };
        for &ty in types {
            table.add(three(entry.name, &whole(ty)), node(entry.shape.op(ty), ty, [reg(0, ty), reg(1, ty)]));
        }
    }
}

pub fn help(mnemonic: &str) -> Option<&'static str> {
    let (_, help) = INTRINSICS.iter().find(|entry| entry.name == mnemonic)?.instruction?;
    Some(help)
}

/// Most of this is for vectors of 64 bits, which the DAG holds in whole registers.
pub fn open(cx: &mut Cx, root: NodeId) -> Option<Value> {
    let node = &cx.graph[root];
    let Op::Intrinsic(intrinsic) = &node.op else { return None };
    let (ty, operands) = (node.ty(), &node.operands[..]);
    let (a, last) = (operands[0], operands[operands.len() - 1]);
    let shape = find(&intrinsic.name)?.shape;
    Some(match shape {
        Loads(_) if ty.size() < VECTOR_BITS => load_halves(cx, root),
        Stores(_) if cx.ty(operands[1]).size() < VECTOR_BITS => store_halves(cx, operands),
        Long(own) => {
            let extension = if *own == SIGNED_PRODUCT { Cast::SExt } else { Cast::ZExt };
            let [x, y] = [a, last].map(|value| cx.cast(extension, value, ty));
            cx.binary(Mul, x, y)
        }
        Across(op) if op.is_float() => {
            let mut vector = widened(cx, a);
            for _ in 0..cx.ty(a).lanes().ilog2() {
                vector = cx.simd(Simd::Pairwise(op), cx.ty(vector), &[vector, vector]);
            }
            cx.extract(vector, 0)
        }
        Across(op) => {
            let total = cx.make(Op::Reduce(op), cx.ty(a).lane(), &[a]);
            cx.resize(Cast::ZExt, total, ty.bits())
        }
        AcrossLong(extension) => {
            let lanes = cx.resize(extension, a, 2 * cx.ty(a).bits());
            let total = cx.make(Op::Reduce(Add), cx.ty(lanes).lane(), &[lanes]);
            cx.resize(Cast::ZExt, total, ty.bits())
        }
        OnPairs(op) if ty.size() < VECTOR_BITS => {
            let both = cx.shuffle(a, last, 0..2 * ty.lanes() as i32);
            let pairs = cx.simd(Simd::Pairwise(op), vector_of(ty), &[both, both]);
            low_lanes(cx, pairs, ty)
        }
        PairsLong(_) | LookUp(_) => {
            let operands: Values = operands.iter().map(|&value| widened(cx, value)).collect();
            let whole = cx.make(intrinsic.op.clone(), vector_of(ty), &operands);
            low_lanes(cx, whole, ty)
        }
        _ => return None,
    })
}

/// A vector at the low end of a whole register.
fn widened(cx: &mut Cx, value: Value) -> Value {
    let ty = cx.ty(value);
    let lanes = (0..vector_of(ty).lanes() as i32).map(|lane| if lane < ty.lanes() as i32 { lane } else { NO_LANE });
    if ty.size() == VECTOR_BITS { value } else { cx.permute(value, lanes) }
}

fn low_lanes(cx: &mut Cx, value: Value, ty: Type) -> Value {
    if cx.ty(value) == ty { value } else { cx.permute(value, 0..ty.lanes() as i32) }
}

/// An interleaved load of half registers, as one load and a shuffle for each. It gives the first.
fn load_halves(cx: &mut Cx, root: NodeId) -> Value {
    let node = &cx.graph[root];
    let (count, lanes) = (node.types.len() - 1, node.ty().lanes());
    let (all, chain) = cx.load(Access::aligned(1), node.ty().times(count * lanes), node.operands[0], node.operands[1]);
    let pick = |vector| cx.permute(all, (0..lanes).map(|lane| (lane * count + vector) as i32));
    let mut results: Values = (0..count).map(pick).collect();
    results.push(chain);
    for (result, &value) in results.iter().enumerate().skip(1) {
        cx.redirect(root.result(result), value);
    }
    results[0]
}

fn store_halves(cx: &mut Cx, operands: &[Value]) -> Value {
    let vectors = &operands[1..operands.len() - 1];
    let (count, lanes) = (vectors.len(), cx.ty(vectors[0]).lanes());
    let [low, high] = [0, 2].map(|first| {
        cx.shuffle(vectors[first.min(count - 1)], vectors[(first + 1).min(count - 1)], 0..2 * lanes as i32)
    });
    let all = cx.shuffle(low, high, (0..count * lanes).map(|lane| (lane % count * lanes + lane / count) as i32));
    cx.store(Access::aligned(1), operands[0], all, operands[operands.len() - 1])
}
