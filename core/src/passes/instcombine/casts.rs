//! Pairs of casts, and arithmetic that is done wider than it needs to be.

use super::dies_with;
use crate::analysis::bits;
use crate::rewrite::prelude::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "cast.pair",
        title: "Merge two casts",
        why: "The table of cast pairs says that one cast, or none, gives the same value as these two. \
              The type in the middle, which may fit no register, is gone.",
        llvm: "CastInst::isEliminableCastPair",
        phases: Phase::ANY_TYPE,
        roots: &[Opcode::Cast, Opcode::Bitcast],
        example: "%wide = zext i8 %x to i16\n%wider = sext i16 %wide to i32",
        apply: pair,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "cast.round-trip",
        title: "Drop a truncation that is undone",
        why: "Extending a truncated value only resets its top bits. If they were right already, nothing needs doing, \
              and otherwise one mask clears them.",
        llvm: "InstCombinerImpl::visitZExt",
        roots: &[Opcode::Cast],
        example: "%low = trunc i32 %x to i8\n%back = zext i8 %low to i32",
        apply: round_trip,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "cast.narrow",
        title: "Compute in the narrow type",
        why: "The low bits of this expression depend only on the low bits of its inputs. \
              Computing just those saves the casts, and fits more lanes in a register.",
        llvm: "canEvaluateTruncated",
        roots: &[Opcode::Cast],
        example: "%a = zext <8 x i16> %x to <8 x i32>\n%b = zext <8 x i16> %y to <8 x i32>\n\
                  %sum = add <8 x i32> %a, %b\n%low = trunc <8 x i32> %sum to <8 x i16>",
        apply: narrow,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "cast.extend-last",
        title: "Extend after the operation",
        why: "Bitwise operations, minima and maxima give the same before and after an extension. \
              One extension of the result replaces one of each operand.",
        llvm: "InstCombinerImpl::foldCastedBitwiseLogic",
        roots: &[Opcode::Binary],
        example: "%a = sext <4 x i16> %x to <4 x i32>\n%b = sext <4 x i16> %y to <4 x i32>\n%both = and <4 x i32> %a, %b",
        apply: extend_last,
        ..Rule::OPTIONAL
    },
];

/// What two casts in a row amount to.
#[derive(Clone, Debug, PartialEq)]
pub enum Merged {
    Nothing,
    One(Op),
}

/// The table of cast pairs: `first` goes from `from` to `middle`, and `second` on to `to`.
fn merge(first: &Op, second: &Op, from: Type, middle: Type, to: Type) -> Option<Merged> {
    use Cast::*;
    let (first, second) = match (first, second) {
        (Op::Bitcast, Op::Bitcast) => return Some(if from == to { Merged::Nothing } else { Merged::One(Op::Bitcast) }),
        (Op::Cast(first), Op::Cast(second)) => (*first, *second),
        _ => return None,
    };
    let one = |cast| Some(Merged::One(Op::Cast(cast)));
    let change = |widen, narrow| match from.bits().cmp(&to.bits()) {
        std::cmp::Ordering::Equal => Some(Merged::Nothing),
        std::cmp::Ordering::Less => one(widen),
        std::cmp::Ordering::Greater => one(narrow),
    };
    let resize = |extension| change(extension, Trunc);
    let digits = from.bits() - u32::from(first == SiToFp);
    let exact = || middle.format().is_some_and(|format| digits <= format.fraction_bits() + 1);
    match (first, second) {
        (ZExt, ZExt | SExt) | (SExt, SExt) | (Trunc, Trunc) => one(first),
        (ZExt | SExt, Trunc) => resize(first),
        (FpExt, FpExt | FpTrunc) => change(FpExt, FpTrunc),
        (FpExt, FpToSi | FpToUi) | (SExt, SiToFp) | (ZExt, IntToPtr) => one(second),
        (ZExt, UiToFp | SiToFp) => one(UiToFp),
        (SiToFp | UiToFp, FpExt | FpTrunc) if exact() => one(first),
        // A number that the last cast cannot hold was poison, and so may become anything.
        (SiToFp, FpToSi) if exact() => resize(SExt),
        (SiToFp | UiToFp, FpToSi | FpToUi) if exact() => resize(ZExt),
        (PtrToInt, Trunc) => one(PtrToInt),
        (PtrToInt, ZExt) if middle.bits() >= 64 => one(PtrToInt),
        (Trunc, IntToPtr) if middle.bits() >= 64 => one(IntToPtr),
        (PtrToInt, IntToPtr) if middle.bits() >= 64 => Some(Merged::Nothing),
        (IntToPtr, PtrToInt) if from.bits().min(to.bits()) <= 64 => resize(ZExt),
        _ => None,
    }
}

/// What a cast and the cast that feeds it amount to, and the value before both.
pub fn merged(graph: &Graph, second: NodeId) -> Option<(Merged, Value)> {
    let first = &graph[graph[second].operands.first()?.node];
    let source = *first.operands.first()?;
    Some((merge(&first.op, &graph[second].op, graph.ty(source), first.ty(), graph[second].ty())?, source))
}

fn pair(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let ty = graph[root].ty();
    let (merged, source) = merged(graph, root)?;
    let middle = graph.ty(graph[root].operands[0]);
    match merged {
        Merged::Nothing => cx.replace(source, note!("The casts of {} to {} and back cancel.", source, middle)),
        Merged::One(op) => {
            let cast = cx.make(op, ty, &[source]);
            cx.replace(cast, note!("One cast takes {} straight to {}, without the {} between.", source, ty, middle))
        }
    }
}

fn round_trip(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let ty = graph[root].ty();
    let (extension @ (Cast::ZExt | Cast::SExt), low) = graph.any_cast(root.value())? else { return None };
    let x = graph.cast(low, Cast::Trunc)?;
    let kept = graph.ty(low).bits();
    let width = graph.ty(x).bits();
    let flags = graph[low.node].flags;
    let loses_nothing = match extension {
        Cast::ZExt => flags.has(Flags::NUW) || bits::known(graph, x).leading_zeros(width) >= width - kept,
        _ => flags.has(Flags::NSW) || bits::sign_bits(graph, x) > width - kept,
    };
    if loses_nothing {
        let resized = cx.resize(extension, x, ty.bits());
        return cx.replace(resized, note!("{} fits in {} bits, so truncating it loses nothing.", x, kept));
    }
    // zext(trunc(x)) → x & mask
    if extension != Cast::ZExt || graph.ty(x) != ty || !graph.one_use(low) {
        return None;
    }
    let masked = cx.binary_with(Binary::And, x, ones(kept));
    cx.replace(masked, note!("Truncating {} and extending it again keeps its low {} bits.", x, kept))
}

fn narrow(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let ty = graph[root].ty();
    let wide = graph.cast(root.value(), Cast::Trunc)?;
    if !matches!(graph[wide.node].op, Op::Binary(_) | Op::Select) {
        return None;
    }
    // No target has arithmetic on odd widths, so that would only be widened again.
    if ty.bits() < 8 || !ty.bits().is_power_of_two() {
        return None;
    }
    let mut saved = 1;
    let narrow = narrowed(cx, wide, root, ty, 5, &mut saved)?;
    if saved <= 0 {
        return None;
    }
    cx.replace(narrow, note!("Only the low {} bits of {} are used, so it is computed as {}.", ty.bits(), wide, ty))
}

/// The low bits of `value`, as `ty`. `saved` counts the casts that go, less those that are new.
fn narrowed(cx: &mut Cx, value: Value, user: NodeId, ty: Type, depth: u32, saved: &mut i32) -> Option<Value> {
    let graph = cx.graph;
    let node = &graph[value.node];
    let width = graph.ty(value).bits();
    let dies = dies_with(graph, value, user);
    let fits = |x: Value| bits::known(graph, x).leading_zeros(width) >= width - ty.bits();
    let fits_signed = |x: Value| bits::sign_bits(graph, x) > width - ty.bits();
    let short = |count: Value| bits::known(graph, count).max(width) < ty.bits().into();
    let commutes_with_trunc = match (&node.op, &node.operands[..]) {
        (Op::Const(_), _) => return super::fold(cx, Op::Cast(Cast::Trunc), ty, &[value]),
        (&Op::Cast(cast @ (Cast::ZExt | Cast::SExt | Cast::Trunc)), &[x]) => {
            *saved += i32::from(dies) - i32::from(graph.ty(x) != ty);
            return Some(cx.resize(cast, x, ty.bits()));
        }
        _ if !dies || depth == 0 => false,
        (Op::Select, _) => true,
        (&Op::Binary(op), &[a, b]) => match op {
            Binary::Add | Binary::Sub | Binary::Mul | Binary::And | Binary::Or | Binary::Xor => true,
            Binary::Shl => short(b),
            Binary::LShr => short(b) && fits(a),
            Binary::AShr => short(b) && fits_signed(a),
            Binary::UDiv | Binary::URem | Binary::UMin | Binary::UMax => fits(a) && fits(b),
            Binary::SMin | Binary::SMax => fits_signed(a) && fits_signed(b),
            _ => false,
        },
        _ => false,
    };
    if !commutes_with_trunc {
        *saved -= 1;
        return Some(cx.cast(Cast::Trunc, value, ty));
    }
    let mut operands = node.operands.clone();
    for operand in operands.iter_mut().skip(usize::from(node.op == Op::Select)) {
        *operand = narrowed(cx, *operand, value.node, ty, depth - 1, saved)?;
    }
    Some(cx.make(node.op.clone(), ty, &operands))
}

/// ext(x) op ext(y) → ext(x op y)
fn extend_last(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let (op, a, b) = super::binary_parts(graph, root)?;
    let (cast @ (Cast::ZExt | Cast::SExt), x) = graph.any_cast(a)? else { return None };
    let y = graph.cast(b, cast)?;
    if graph.ty(x) != graph.ty(y) || !graph.one_use(a) || !graph.one_use(b) {
        return None;
    }
    let op = match (op, cast) {
        (Binary::And | Binary::Or | Binary::Xor, _) => op,
        _ if graph.ty(x).bits() < 8 => return None,
        (Binary::SMin, Cast::ZExt) => Binary::UMin,
        (Binary::SMax, Cast::ZExt) => Binary::UMax,
        (Binary::UMin | Binary::UMax | Binary::SMin | Binary::SMax, _) => op,
        _ => return None,
    };
    let narrow = cx.binary(op, x, y);
    let wide = cx.cast(cast, narrow, graph[root].ty());
    cx.replace(wide, note!("The {} of {} and {} is taken first, and extended once.", op, x, y))
}
