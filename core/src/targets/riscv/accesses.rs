//! Masked, strided and indexed accesses, which RISC-V does a whole vector at a time.

use super::operations::{COUNT_BEFORE, COUNT_FLAGS};
use super::pieces::{self, joined, piece};
use super::{VECTORS, strides};
use crate::rewrite::prelude::*;

const BUILD: Rule = Rule { phases: &[Phase::Build], roots: &[Opcode::Masked], target: Target::Rvv, ..Rule::OPTIONAL };

pub static RULES: &[Rule] = &[
    Rule {
        id: "rvv.access.induction",
        title: "Count a vector of indices in a scalar",
        why: "Each round of the loop adds the same to every lane, so the vector is its first value plus a scalar \
              count. The addresses made from it are then a start and a stride.",
        llvm: "RISCVGatherScatterLowering::matchStridedRecurrence",
        example: "define <2 x i8> @f(ptr %p) {\nentry:\n  br label %loop\nloop:\n  \
                  %i = phi <2 x i64> [ <i64 0, i64 3>, %entry ], [ %next, %loop ]\n  \
                  %n = phi i32 [ 0, %entry ], [ %more, %loop ]\n  %at = getelementptr i8, ptr %p, <2 x i64> %i\n  \
                  %v = call <2 x i8> @llvm.masked.gather.v2i8.v2p0(<2 x ptr> %at, <2 x i1> splat (i1 true), \
                  <2 x i8> poison)\n  \
                  %next = add <2 x i64> %i, splat (i64 6)\n  %more = add i32 %n, 1\n  %done = icmp eq i32 %more, 3\n  \
                  br i1 %done, label %end, label %loop\nend:\n  ret <2 x i8> %v\n}",
        apply: |cx, root| {
            let (masked, its, _) = parts(cx, root).filter(|found| found.0.spread == Spread::Scattered)?;
            let phi = line(cx, masked, its.address, its.vector)?.induction?;
            strides::count_in_a_scalar(cx, phi)
        },
        ..BUILD
    },
    Rule {
        id: "rvv.access",
        title: "Reach chosen lanes with one instruction",
        why: "A vector load or store touches only the lanes that its mask and its length allow, side by side, a stride \
              apart, or each at its own offset. One instruction does a whole register, where each lane would \
              take several.",
        llvm: "RISCVTargetLowering::lowerMaskedLoad, lowerMaskedGather, RISCVGatherScatterLowering",
        example: "%r = call <4 x i32> @llvm.masked.load.v4i32.p0(ptr align 4 %p, <4 x i1> %m, <4 x i32> %x)",
        apply: access,
        ..BUILD
    },
];

/// An access that an instruction can do, and the type of its vector. A lane that is not aligned may trap.
fn parts(cx: &Cx, root: NodeId) -> Option<(Masked, MaskedOperands<Value>, Type)> {
    let node = &cx.graph[root];
    let Op::Masked(masked) = node.op else { return None };
    let its = masked.operands(&node.operands[1..])?;
    let ty = its.vector.map_or(node.ty(), |vector| cx.ty(vector));
    let has_pointers = cx.graph.types_around(root).any(Type::is_ptr);
    (ty.bits() <= 64 && 8 * masked.align >= ty.bits() && !has_pointers).then_some((masked, its, ty))
}

/// A strided store may write its lanes in any order, so they must not overlap.
fn line(cx: &mut Cx, masked: Masked, addresses: Value, vector: Option<Value>) -> Option<strides::Line> {
    let line = strides::line(cx, addresses)?;
    let Some(stored) = vector.filter(|_| masked.is_store) else { return Some(line) };
    (strides::number(cx, line.stride)?.unsigned_abs() >= cx.ty(stored).lane().bytes().into()).then_some(line)
}

/// Where the lanes lie, as an instruction takes it.
struct Place {
    spread: Spread,
    base: Value,
    /// The stride, or the offsets.
    step: Option<Value>,
}

fn place(cx: &mut Cx, masked: Masked, its: &MaskedOperands<Value>, size: u32) -> Place {
    let (base, stride) = match (masked.spread, its.stride) {
        (_, Some(stride)) => (its.address, cx.resize(Cast::SExt, stride, 64)),
        (Spread::Scattered, _) => {
            match line(cx, masked, its.address, its.vector).filter(|line| line.induction.is_none()) {
                Some(line) => (line.start, line.stride),
                None => {
                    let (base, offsets) = strides::base_and_offsets(cx, its.address);
                    return Place { spread: Spread::Scattered, base, step: Some(offsets) };
                }
            }
        }
        _ => return Place { spread: Spread::InPlace, base: its.address, step: None },
    };
    match strides::number(cx, stride) == Some(size.into()) {
        true => Place { spread: Spread::InPlace, base, step: None },
        false => Place { spread: Spread::Strided, base, step: Some(stride) },
    }
}

/// How many lanes of the piece that begins at `first` lie below the length, of the `most` that it has.
fn length_of_piece(cx: &mut Cx, length: Option<Value>, first: usize, most: usize, is_last: bool) -> Value {
    let Some(length) = length else { return cx.int(Type::I64, most as i64) };
    let mut left = pieces::length(cx, length);
    if first > 0 {
        left = cx.binary_with(Binary::USubSat, left, first as u128);
    }
    if is_last { left } else { cx.binary_with(Binary::UMin, left, most as u128) }
}

fn access(cx: &mut Cx, root: NodeId) -> Answer {
    let (masked, its, whole) = parts(cx, root)?;
    let (is_full, is_packed) = (cx.graph.splat(its.mask) == Some(1), masked.spread == Spread::Packed);
    if is_full && its.length.is_none() && masked.spread != Spread::Scattered {
        return None;
    }
    if [Some(its.mask), its.length].into_iter().flatten().any(|value| cx.graph.is_number(value, 0)) {
        return leave_out(cx, root, its.vector.filter(|_| !masked.is_store));
    }
    let ty = if whole.kind == Kind::F16 { whole.as_int() } else { whole };
    let vector = match its.vector.filter(|_| masked.is_store || !is_full) {
        Some(vector) => cx.bitcast(vector, ty),
        None => cx.poison(ty),
    };
    let Place { spread, mut base, step } = place(cx, masked, &its, ty.lane().bytes());
    let offsets = step.filter(|_| spread == Spread::Scattered).map_or(ty, |offsets| cx.ty(offsets));
    let count = VECTORS.register(ty).lanes().min(VECTORS.register(offsets).lanes());
    let (register, size) = (ty.times(count), cx.int(Type::I64, ty.lane().bytes().into()));
    let (mut chain, mut loaded) = (cx.graph[root].operands[0], Vec::new());
    for first in (0..ty.lanes()).step_by(count) {
        let (own, flags) = (piece(cx, vector, first, count), pieces::flags(cx, its.mask, first, count, is_packed));
        let left = ty.lanes() - first;
        let (mut operands, passed) = if is_packed {
            let (data, all, length) = packed(cx, masked, own, flags);
            (vec![chain, data, all, length], length)
        } else {
            let length = length_of_piece(cx, its.length, first, left.min(count), left <= count);
            (vec![chain, own, flags, length], cx.int(Type::I64, count as i64))
        };
        operands
            .extend(step.map(|step| if spread == Spread::Scattered { piece(cx, step, first, count) } else { step }));
        operands.push(base);
        if masked.is_store {
            chain = cx.simd(Simd::StoreLanes(spread), Type::CHAIN, &operands);
        } else {
            let load = cx.draft(Op::Simd(Simd::LoadLanes(spread)), Flags::NONE, &[register, Type::CHAIN], &operands);
            loaded.push(if is_packed { expanded(cx, load.value(), flags, own) } else { load.value() });
            chain = load.result(1);
        }
        if spread != Spread::Scattered {
            let bytes = cx.binary(Binary::Mul, step.unwrap_or(size), passed);
            base = cx.binary(Binary::Add, base, bytes);
        }
    }
    let why = note!("{} reaches {} lanes at a time, where {} is set.", root, count.min(ty.lanes()), its.mask);
    if masked.is_store {
        return cx.replace(chain, why);
    }
    cx.redirect(root.result(1), chain);
    let value = joined(cx, loaded, ty.lanes());
    let value = cx.bitcast(value, whole);
    cx.replace(value, why)
}

/// An access of no lane. A load gives `kept`, if it has that.
fn leave_out(cx: &mut Cx, root: NodeId, kept: Option<Value>) -> Answer {
    let node = &cx.graph[root];
    if node.ty().is_data() {
        let value = kept.unwrap_or_else(|| cx.poison(node.ty()));
        cx.redirect(root.value(), value);
    }
    cx.redirect(root.result(node.types.len() - 1), node.operands[0]);
    cx.finish(note!("{} reaches no lane at all.", root))
}

/// The vector, the flags and the length with which as many lanes move as `flags` selects.
fn packed(cx: &mut Cx, masked: Masked, vector: Value, flags: Value) -> (Value, Value, Value) {
    let ty = cx.ty(vector);
    let data = if masked.is_store { cx.simd(Simd::Compress, ty, &[vector, flags]) } else { cx.poison(ty) };
    let count = cx.simd(COUNT_FLAGS.simd(), Type::I32, &[flags]);
    (data, cx.int(cx.ty(flags), 1), pieces::length(cx, count))
}

/// The first lanes of `loaded`, dealt out to the lanes of `rest` that `flags` selects.
fn expanded(cx: &mut Cx, loaded: Value, flags: Value, rest: Value) -> Value {
    let ty = cx.ty(loaded);
    let indices = cx.simd(COUNT_BEFORE.simd(), ty.as_int(), &[flags]);
    let dealt = cx.simd(Simd::Gather, ty, &[loaded, indices]);
    cx.select(flags, dealt, rest)
}
