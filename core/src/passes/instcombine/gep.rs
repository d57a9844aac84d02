//! `getelementptr`, scalar and vector.

use super::scalarise::splat_source;
use crate::rewrite::prelude::*;
use std::sync::Arc;

pub static RULES: &[Rule] = &[
    Rule {
        id: "gep.zero-size-index",
        title: "Zero an index over an empty type",
        why: "The index is multiplied by a size of zero, so its value cannot matter. \
              Once it is zero, whatever computed it may be dead.",
        llvm: "InstCombinerImpl::visitGetElementPtrInst",
        roots: &[Opcode::Gep],
        example: "%cell = getelementptr [0 x i32], ptr %p, i64 %row, i64 %column",
        apply: zero_size_index,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "gep.constant-offset",
        title: "Add constant offsets together",
        why: "Constant indices come to a fixed number of bytes. \
              Two such steps are one, and a step of no bytes is none.",
        llvm: "InstCombinerImpl::visitGEPOfGEP",
        roots: &[Opcode::Gep],
        example: "%row = getelementptr [4 x i32], ptr %p, i64 2\n%cell = getelementptr i32, ptr %row, i64 1",
        apply: constant_offsets,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "gep.splat-operand",
        title: "Let getelementptr broadcast a scalar",
        why: "A vector getelementptr uses a scalar operand in every lane. So the splat is not needed.",
        llvm: "InstCombinerImpl::visitGetElementPtrInst",
        roots: &[Opcode::Gep],
        example: "%one = insertelement <2 x ptr> poison, ptr %p, i64 0\n\
                  %both = shufflevector <2 x ptr> %one, <2 x ptr> poison, <2 x i32> zeroinitializer\n\
                  %cells = getelementptr i32, <2 x ptr> %both, <2 x i64> %at",
        apply: splat_operand,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "gep.index-width",
        title: "Bring an index to pointer width",
        why: "An index is sign-extended or truncated to 64 bits in any case. \
              As an instruction of its own, the cast can be shared or folded away.",
        llvm: "InstCombinerImpl::visitGetElementPtrInst",
        roots: &[Opcode::Gep],
        example: "%cell = getelementptr i32, ptr %p, i32 %at",
        apply: index_width,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "gep.constant-last",
        title: "Add constant offsets last",
        why: "Offsets can be added in any order. With the variable one first, the two constant ones fold.",
        llvm: "shouldCanonicalizeGEPToPtrAdd, InstCombinerImpl::visitGEPOfGEP",
        roots: &[Opcode::Gep],
        example: "%a = getelementptr i8, ptr %p, i64 4\n%b = getelementptr i32, ptr %a, i64 %i\n\
                  %c = getelementptr i8, ptr %b, i64 8",
        apply: constant_last,
        ..Rule::OPTIONAL
    },
];

/// The stride of each index that has one, with the index's place among the operands.
fn strides(node: &Node) -> impl Iterator<Item = (usize, u64)> {
    let steps = if let Op::Gep(gep) = &node.op { &gep.steps[..] } else { &[] };
    (1..)
        .zip(steps)
        .filter_map(|(place, step)| if let GepStep::Stride(stride) = step { Some((place, *stride)) } else { None })
}

fn with_operand(cx: &mut Cx, root: NodeId, place: usize, value: Value) -> Value {
    let mut operands = cx.graph[root].operands.clone();
    operands[place] = value;
    cx.rebuild(root, &operands).value()
}

fn zero_size_index(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let node = &graph[root];
    // Demanded lanes makes unused lanes poison. Writing zeros back into them would never end.
    let strict = cx.replays(Replay::GepZeroLoop);
    let is_zero = |lanes: &[Lane]| lanes.iter().all(|lane| lane.bits().map_or(!strict, |bits| bits == 0));
    let (place, _) = strides(node)
        .find(|&(place, stride)| stride == 0 && !graph.lanes(node.operands[place]).is_some_and(is_zero))?;
    let index = node.operands[place];
    let zero = cx.int(graph.ty(index), 0);
    let gep = with_operand(cx, root, place, zero);
    cx.replace(gep, note!("The index {} steps over a type of no size, so it may as well be zero.", index))
}

/// The bytes that a `getelementptr` adds in one lane, if its indices are constants.
fn lane_offset(graph: &Graph, node: &Node, lane: usize) -> Option<i64> {
    let Op::Gep(gep) = &node.op else { return None };
    gep.steps.iter().zip(&node.operands[1..]).try_fold(0i64, |sum, (step, &index)| {
        Some(sum.wrapping_add(match *step {
            GepStep::Field(offset) => offset as i64,
            GepStep::Stride(stride) => {
                let lanes = graph.lanes(index)?;
                // An undefined index may be zero.
                let bits = lanes[lane % lanes.len()].bits().unwrap_or(0);
                (signed(bits, graph.ty(index).bits()) as i64).wrapping_mul(stride as i64)
            }
        }))
    })
}

/// The bytes that a scalar `getelementptr` adds, if its indices are constants.
pub fn constant_offset(graph: &Graph, node: &Node) -> Option<i64> {
    lane_offset(graph, node, 0).filter(|_| !node.ty().is_vector())
}

fn constant_offsets(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let node = &graph[root];
    let (ty, base) = (node.ty(), node.operands[0]);
    let offsets = |node: &Node| (0..ty.lanes()).map(|lane| lane_offset(graph, node, lane)).collect::<Option<Vec<_>>>();
    let (own, inner) = (offsets(node)?, &graph[base.node]);
    if own.iter().all(|&offset| offset == 0) && graph.ty(base) == ty {
        return cx.replace(base, note!("{} adds nothing to {}.", root, base));
    }
    if let (Op::Symbol(global, offset), false) = (&inner.op, ty.is_vector()) {
        let symbol = cx.make(Op::Symbol(global.clone(), offset.wrapping_add(own[0])), ty, &[]);
        return cx.replace(symbol, note!("{} bytes from {} is a constant address.", own[0], base));
    }
    let sums = offsets(inner).filter(|_| graph.one_use(base))?.into_iter().zip(own);
    let bytes = cx.constant(ty.as_int(), sums.map(|(a, b)| Lane::Bits((a.wrapping_add(b) as u64).into())));
    let op = Op::Gep(Arc::new(Gep { element: "i8".into(), steps: vec![GepStep::Stride(1)] }));
    let gep = cx.make_with(op, node.flags & inner.flags & Flags::INBOUNDS, ty, &[inner.operands[0], bytes]);
    cx.replace(gep, note!("{} and {} together add {} bytes to {}.", base, root, bytes, inner.operands[0]))
}

fn splat_operand(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let operands = &graph[root].operands;
    // The result must stay a vector.
    let vectors = operands.iter().filter(|&&operand| graph.ty(operand).is_vector()).count();
    if vectors < 2 {
        return None;
    }
    let (place, scalar) =
        operands.iter().enumerate().find_map(|(place, &operand)| Some((place, splat_source(graph, operand)?)))?;
    let gep = with_operand(cx, root, place, scalar);
    cx.replace(gep, note!("Every lane of {} is {}.", operands[place], scalar))
}

fn index_width(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let node = &graph[root];
    let (place, _) = strides(node).find(|&(place, _)| graph.ty(node.operands[place]).bits() != 64)?;
    let (index, ty) = (node.operands[place], graph.ty(node.operands[place]));
    let cast = if ty.bits() < 64 { Cast::SExt } else { Cast::Trunc };
    let wide =
        super::fold(cx, Op::Cast(cast), ty.with_bits(64), &[index]).unwrap_or_else(|| cx.resize(cast, index, 64));
    let gep = with_operand(cx, root, place, wide);
    cx.replace(gep, note!("The index {} goes from {} to the width of a pointer.", index, ty))
}

/// ((p + c) + i) + d → (p + i) + (c + d)
fn constant_last(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let last = constant_offset(graph, &graph[root])?;
    let middle = graph[root].operands[0];
    let variable = Some(&graph[middle.node]).filter(|node| matches!(node.op, Op::Gep(_)))?;
    let inner = &graph[variable.operands[0].node];
    let first = constant_offset(graph, inner)?;
    let mut operands = variable.operands.clone();
    operands[0] = inner.operands[0];
    let moved = cx.make(variable.op.clone(), Type::PTR, &operands);
    let bytes = cx.int(Type::I64, first.wrapping_add(last));
    let op = Op::Gep(Arc::new(Gep { element: "i8".into(), steps: vec![GepStep::Stride(1)] }));
    let new = cx.make(op, Type::PTR, &[moved, bytes]);
    let new = super::draft::if_shorter(cx, root, new)?;
    cx.replace(new, note!("The constant offsets around {} come to {} bytes.", middle, bytes))
}
