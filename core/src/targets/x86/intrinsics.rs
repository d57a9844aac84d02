//! x86's intrinsics: one line each, with the operations and the instructions that only they have.

use super::operations::{MULTIPLY_ADD_PAIRS, PICK_BYTES, add_products, shift_all, shift_of};
use super::{SSE2, SSE41, SSSE3};
use crate::graph::Binary::*;
use crate::isa::{Row, Table};
use crate::rewrite::prelude::*;
use crate::targets::shorthand::*;
use crate::text::intrinsics::{Found, Meaning, Site};

const B: Type = V16I8;
const W: Type = V8I16;
const D: Type = V4I32;
const Q: Type = V2I64;
const PS: Type = V4F32;
const PD: Type = V2F64;
const I32: Type = Type::I32;

struct Entry {
    /// After `llvm.x86.`. Its first word says which feature it needs.
    name: &'static str,
    op: Op,
    result: Type,
    params: &'static [Type],
    /// The last argument must be a constant.
    has_immediate: bool,
    /// Unless another row does the operation already.
    instruction: Option<OwnRow>,
}

/// Slot `n` of the template is argument `n`.
struct OwnRow {
    text: &'static str,
    constraints: fn(Row) -> Row,
    help: &'static str,
}

const fn entry(name: &'static str, op: Op, result: Type, params: &'static [Type]) -> Entry {
    Entry { name, op, result, params, has_immediate: false, instruction: None }
}

const fn lanewise(name: &'static str, op: Binary, params: &'static [Type; 2]) -> Entry {
    entry(name, Op::Binary(op), params[0], params)
}

const fn crossing(name: &'static str, op: Simd, result: Type, params: &'static [Type]) -> Entry {
    entry(name, Op::Simd(op), result, params)
}

impl Entry {
    const fn immediate(mut self) -> Self {
        self.has_immediate = true;
        self
    }

    const fn by(mut self, text: &'static str, constraints: fn(Row) -> Row, help: &'static str) -> Self {
        self.instruction = Some(OwnRow { text, constraints, help });
        self
    }

    fn needs(&self) -> Feature {
        match self.name.split('.').next() {
            Some("ssse3") => SSSE3,
            Some("sse41") => SSE41,
            _ => SSE2,
        }
    }
}

/// The first operand is overwritten, and the second may be in memory.
fn usual(row: Row) -> Row {
    row.tied(0).memory(1, 16)
}

fn free(row: Row) -> Row {
    row
}

const TESTS: &str = "Sets the flags from a bitwise and";

static INTRINSICS: &[Entry] = &[
    crossing("sse2.packsswb.128", Simd::Pack(Cast::SSat), B, &[W, W]),
    crossing("sse2.packssdw.128", Simd::Pack(Cast::SSat), W, &[D, D]),
    crossing("sse2.packuswb.128", Simd::Pack(Cast::SUSat), B, &[W, W]),
    crossing("sse41.packusdw", Simd::Pack(Cast::SUSat), W, &[D, D]),
    crossing("ssse3.pshuf.b.128", PICK_BYTES.simd(), B, &[B, B]),
    crossing("sse41.insertps", INSERT_PS.simd(), PS, &[PS, PS, Type::I8]).immediate(),
    // Before LLVM 3.6 the immediate was an i32, which many of LLVM's own tests still write.
    crossing("sse41.insertps", INSERT_PS.simd(), PS, &[PS, PS, I32]).immediate(),
    crossing("sse41.pblendvb", BLEND_BY_SIGN.simd(), B, &[B; 3]),
    crossing("sse41.blendvps", BLEND_BY_SIGN.simd(), PS, &[PS; 3]),
    crossing("sse41.blendvpd", BLEND_BY_SIGN.simd(), PD, &[PD; 3]),
    crossing("sse2.pmovmskb.128", Simd::SignMask, I32, &[B]),
    crossing("sse.movmsk.ps", Simd::SignMask, I32, &[PS]),
    crossing("sse2.movmsk.pd", Simd::SignMask, I32, &[PD]),
    crossing("sse2.psad.bw", Simd::SumDistances, Q, &[B, B]),
    crossing("sse2.pmadd.wd", MULTIPLY_ADD_PAIRS.simd(), D, &[W, W]),
    crossing("ssse3.pmadd.ub.sw.128", MULTIPLY_ADD_BYTES.simd(), W, &[B, B]).by(
        "pmaddubsw $d, $1",
        usual,
        "Multiplies lanes and adds neighbouring products",
    ),
    crossing("sse41.ptestz", DISJOINT.simd(), I32, &[Q, Q]).by(
        "ptest $0, $1; sete $d:b; movzbl/movzx $d, $d:b",
        free,
        TESTS,
    ),
    crossing("sse41.ptestc", COVERS.simd(), I32, &[Q, Q]).by(
        "ptest $0, $1; setb $d:b; movzbl/movzx $d, $d:b",
        free,
        TESTS,
    ),
    crossing("sse41.ptestnzc", NEITHER.simd(), I32, &[Q, Q]).by(
        "ptest $0, $1; seta $d:b; movzbl/movzx $d, $d:b",
        free,
        TESTS,
    ),
    crossing("sse2.psll.w", shift_all(Shl), W, &[W, W]),
    crossing("sse2.psll.d", shift_all(Shl), D, &[D, D]),
    crossing("sse2.psll.q", shift_all(Shl), Q, &[Q, Q]),
    crossing("sse2.pslli.w", shift_all(Shl), W, &[W, I32]),
    crossing("sse2.pslli.d", shift_all(Shl), D, &[D, I32]),
    crossing("sse2.pslli.q", shift_all(Shl), Q, &[Q, I32]),
    crossing("sse2.psrl.w", shift_all(LShr), W, &[W, W]),
    crossing("sse2.psrl.d", shift_all(LShr), D, &[D, D]),
    crossing("sse2.psrl.q", shift_all(LShr), Q, &[Q, Q]),
    crossing("sse2.psrli.w", shift_all(LShr), W, &[W, I32]),
    crossing("sse2.psrli.d", shift_all(LShr), D, &[D, I32]),
    crossing("sse2.psrli.q", shift_all(LShr), Q, &[Q, I32]),
    crossing("sse2.psra.w", shift_all(AShr), W, &[W, W]),
    crossing("sse2.psra.d", shift_all(AShr), D, &[D, D]),
    crossing("sse2.psrai.w", shift_all(AShr), W, &[W, I32]),
    crossing("sse2.psrai.d", shift_all(AShr), D, &[D, I32]),
    entry("ssse3.pabs.b.128", Op::Unary(Unary::Abs), B, &[B]),
    entry("ssse3.pabs.w.128", Op::Unary(Unary::Abs), W, &[W]),
    entry("ssse3.pabs.d.128", Op::Unary(Unary::Abs), D, &[D]),
    entry("sse.sqrt.ps", Op::Unary(Unary::Sqrt), PS, &[PS]),
    entry("sse2.sqrt.pd", Op::Unary(Unary::Sqrt), PD, &[PD]),
    lanewise("sse.min.ps", Lesser, &[PS; 2]),
    lanewise("sse2.min.pd", Lesser, &[PD; 2]),
    lanewise("sse.max.ps", Greater, &[PS; 2]),
    lanewise("sse2.max.pd", Greater, &[PD; 2]),
    lanewise("sse2.pavg.b", UAverageUp, &[B; 2]),
    lanewise("sse2.pavg.w", UAverageUp, &[W; 2]),
    lanewise("sse2.pmulh.w", SMulHigh, &[W; 2]),
    lanewise("sse2.pmulhu.w", UMulHigh, &[W; 2]),
    lanewise("sse2.padds.b", SAddSat, &[B; 2]),
    lanewise("sse2.padds.w", SAddSat, &[W; 2]),
    lanewise("sse2.paddus.b", UAddSat, &[B; 2]),
    lanewise("sse2.paddus.w", UAddSat, &[W; 2]),
    lanewise("sse2.psubs.b", SSubSat, &[B; 2]),
    lanewise("sse2.psubs.w", SSubSat, &[W; 2]),
    lanewise("sse2.psubus.b", USubSat, &[B; 2]),
    lanewise("sse2.psubus.w", USubSat, &[W; 2]),
    lanewise("sse2.pmaxs.w", SMax, &[W; 2]),
    lanewise("sse2.pmins.w", SMin, &[W; 2]),
    lanewise("sse2.pmaxu.b", UMax, &[B; 2]),
    lanewise("sse2.pminu.b", UMin, &[B; 2]),
    lanewise("sse41.pmaxsb", SMax, &[B; 2]),
    lanewise("sse41.pmaxsd", SMax, &[D; 2]),
    lanewise("sse41.pminsb", SMin, &[B; 2]),
    lanewise("sse41.pminsd", SMin, &[D; 2]),
    lanewise("sse41.pmaxuw", UMax, &[W; 2]),
    lanewise("sse41.pmaxud", UMax, &[D; 2]),
    lanewise("sse41.pminuw", UMin, &[W; 2]),
    lanewise("sse41.pminud", UMin, &[D; 2]),
];

/// Products of the first operand's unsigned bytes and the second's signed ones, added in pairs with saturation.
static MULTIPLY_ADD_BYTES: Operation = Operation {
    reads: &[Reads::Beside; 2],
    ..Operation::new("pmaddubsw", "", |ty, operands| add_products(SAddSat, [Cast::ZExt, Cast::SExt], ty, operands))
};

/// `[vector, source, immediate]`. From the top, the immediate has two bits for the lane of `source` to take, two for
/// the lane to put it in, and one for each lane that is then cleared.
static INSERT_PS: Operation =
    Operation { moves: Moves::Choice(inserted_lane), ..Operation::new("insertps", "", insert_ps) };

fn insert_ps(ty: Type, operands: &[Pattern]) -> Pattern {
    let [vector, source, immediate] = unpack(operands);
    let immediate = splat(D, immediate);
    let field = |low: i128| binary_with(And, binary_with(LShr, immediate.clone(), low), 3);
    let lanes = numbers(D, |lane| lane as u128);
    let taken = simd(Simd::Gather, ty, [source, field(6)]);
    let inserted = select(compare(Predicate::EQ, lanes.clone(), field(4)), taken, vector);
    let is_cleared = binary_with(And, binary(LShr, immediate, lanes), 1);
    select(is_cleared, num(ty, 0), inserted)
}

fn inserted_lane(steering: &Steering, lane: usize) -> Pick {
    let immediate = steering.controls[0][0].bits().unwrap_or(0) as usize;
    match lane {
        _ if immediate >> lane & 1 != 0 => Pick::Zero,
        _ if immediate >> 4 & 3 == lane => Pick::From(1, immediate >> 6 & 3),
        _ => Pick::From(0, lane),
    }
}

/// `[if clear, if set, mask]`, by the top bit of each lane of the mask.
pub static BLEND_BY_SIGN: Operation = Operation {
    reads: &[Reads::Beside; 3],
    moves: Moves::Choice(blended_lane),
    ..Operation::new("blendv", "", blend_by_sign)
};

fn blend_by_sign(ty: Type, operands: &[Pattern]) -> Pattern {
    let [if_clear, if_set, mask] = unpack(operands);
    let sign = binary_with(LShr, view(mask, ty.as_int()), (ty.bits() - 1).into());
    select(sign, if_set, if_clear)
}

fn blended_lane(steering: &Steering, lane: usize) -> Pick {
    let mask = steering.controls[0][lane].bits().unwrap_or(0);
    Pick::From(usize::from(mask & sign_bit(steering.ty.bits()) != 0), lane)
}

const fn test(meaning: Definition) -> Operation {
    Operation { gives: Gives::AtMost(1), ..Operation::new("ptest", "", meaning) }
}

/// 1 if `a & b` is zero.
static DISJOINT: Operation = test(|_, operands| share_no_bit(operands[0].clone(), &operands[1]));
/// 1 if `!a & b` is zero.
static COVERS: Operation = test(|_, operands| share_no_bit(not(operands[0].clone()), &operands[1]));
/// 1 if neither is.
static NEITHER: Operation = test(|ty, operands| {
    let [disjoint, covers] = [&DISJOINT, &COVERS].map(|test| (test.meaning)(ty, operands));
    binary_with(Xor, binary(Or, disjoint, covers), 1)
});

fn share_no_bit(a: Pattern, b: &Pattern) -> Pattern {
    let whole = Type::int(b.ty().size());
    compare(Predicate::EQ, view(binary(And, a, b.clone()), whole), num(whole, 0))
}

pub fn recognise(name: &str, site: &Site) -> Found {
    let Some(short) = name.strip_prefix("llvm.x86.") else { return Ok(None) };
    let mut named = INTRINSICS.iter().filter(|entry| entry.name == short);
    let Some(usual) = named.clone().next() else { return Ok(None) };
    if usual.has_immediate && site.last.is_none() {
        return Err("a constant as its last argument".into());
    }
    let Some(entry) = named.find(|entry| site.results == [entry.result] && site.params == entry.params) else {
        let params: Vec<String> = usual.params.iter().map(Type::to_string).collect();
        return Err(format!("({}), and returns {}", params.join(", "), usual.result));
    };
    let intrinsic = Intrinsic { name: name.into(), op: entry.op.clone(), needs: entry.needs() };
    Ok(Some(Meaning::of_target(intrinsic, site)))
}

pub fn rows(table: &mut Table) {
    for entry in INTRINSICS {
        let Some(instruction) = &entry.instruction else { continue };
        let slots = (0..).zip(entry.params).map(|(index, &ty)| reg(index, ty)).collect();
        let row = table.add(instruction.text, Pattern::Node(entry.op.clone(), entry.result, slots));
        (instruction.constraints)(row).needs(entry.needs());
    }
}

/// The line of help on the first instruction of an intrinsic's own row.
pub fn help(mnemonic: &str) -> Option<&'static str> {
    let mut rows = INTRINSICS.iter().filter_map(|entry| entry.instruction.as_ref());
    rows.find(|row| row.text.split(' ').next() == Some(mnemonic)).map(|row| row.help)
}

pub fn open(cx: &mut Cx, root: NodeId) -> Option<Value> {
    let node = &cx.graph[root];
    let own = node.op.meaning().own()?;
    if *own == INSERT_PS {
        return Some(open_insert(cx, node));
    }
    Some(open_shift(cx, shift_of(own)?, node))
}

/// One shuffle moves the lane, and a second clears others.
fn open_insert(cx: &mut Cx, node: &Node) -> Value {
    let immediate = cx.graph.number(node.operands[2]).unwrap_or(0) as i32;
    let (from, to) = (immediate >> 6 & 3, immediate >> 4 & 3);
    let mask = (0..4).map(|lane| if lane == to { 4 + from } else { lane });
    let moved = cx.shuffle(node.operands[0], node.operands[1], mask);
    let zero = cx.int(PS, 0);
    cx.shuffle(moved, zero, (0..4).map(|lane| lane + 4 * (immediate >> lane & 1)))
}

/// By a constant it is a plain shift, and any other count goes into a vector register.
fn open_shift(cx: &mut Cx, op: Binary, node: &Node) -> Value {
    let (vector, count, ty) = (node.operands[0], node.operands[1], node.ty());
    let held = cx.ty(count);
    let low_bits = |lanes: &[Lane]| regroup(lanes, held.bits(), held.size().min(64))[0].bits();
    match cx.graph.lanes(count).and_then(low_bits) {
        Some(by) if by < ty.bits().into() || op == AShr => cx.binary_with(op, vector, by.min((ty.bits() - 1).into())),
        Some(_) => cx.int(ty, 0),
        None => {
            let zero = cx.int(D, 0);
            let count = if held.is_vector() { count } else { cx.insert(zero, count, 0) };
            let count = cx.bitcast(count, Q);
            cx.simd(shift_all(op), ty, &[vector, count])
        }
    }
}
