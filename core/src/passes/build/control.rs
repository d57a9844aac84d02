//! Switches, assumptions and block copies.

use super::BUILD;
use super::calls::library_call;
use crate::rewrite::prelude::*;
use rustc_hash::FxHashMap;
use std::cmp::Ordering;

/// A longer block of memory is left to the C library.
const MOST_INLINE_BYTES: u128 = 128;
/// The longest block that `memcpy.inline` and `memset.inline` may have, since they cannot be left to it.
const MOST_FORCED_BYTES: u128 = 64 << 10;

pub static RULES: &[Rule] = &[
    Rule {
        id: "build.constant-compare",
        title: "Replace a comparison that ignores its operands",
        why: "The predicates `true` and `false` give the same whatever is compared. No target has an instruction for them.",
        llvm: "SelectionDAG::FoldSetCC",
        roots: &[Opcode::Compare],
        example: "define i1 @f(float %x, float %y) \"denormal-fp-math\"=\"preserve-sign\" {\n\
                  %never = fcmp false float %x, %y\nret i1 %never\n}",
        apply: |cx, root| {
            let (predicate, ..) = cx.graph.comparison(root.value())?;
            let outcome = predicate.accepts(None);
            let orders = [Ordering::Less, Ordering::Equal, Ordering::Greater];
            if orders.into_iter().any(|order| predicate.accepts(Some(order)) != outcome) {
                return None;
            }
            let constant = cx.bits(cx.graph[root].ty(), outcome.into());
            cx.replace(constant, note!("{} is always {}.", root, predicate.name()))
        },
        ..BUILD
    },
    Rule {
        id: "build.switch",
        title: "Turn a switch into branches",
        why: "Comparing the value with each case reaches the same block as the switch. Halving long lists keeps the \
              number of comparisons logarithmic.",
        llvm: "SelectionDAGBuilder::visitSwitch",
        roots: &[Opcode::Switch],
        example: "define i32 @f(i32 %x) {\nentry:\n  switch i32 %x, label %end [ i32 1, label %one i32 2, label %one ]\n\
                  one:\n  br label %end\nend:\n  %r = phi i32 [ 7, %one ], [ %x, %entry ]\n  ret i32 %r\n}",
        apply: lower_switch,
        ..BUILD
    },
    Rule {
        id: "build.assume",
        title: "Drop an assumption",
        why: "An assumption does nothing at run time. Its condition need not be computed.",
        llvm: "SelectionDAGBuilder::visitIntrinsicCall",
        roots: &[Opcode::Assume],
        routine: true,
        example: "%small = icmp ult i32 %x, 50\ncall void @llvm.assume(i1 %small)\n%r = mul i32 %x, %x",
        apply: |cx, root| cx.replace(cx.graph[root].operands[0], note!("{} makes no code.", root)),
        ..BUILD
    },
    Rule {
        id: "build.memory-block",
        title: "Copy or fill a block of memory",
        why: "Loading every byte before storing any is right even if the blocks overlap. For a short block of known \
              length that beats calling the C library, which does the others.",
        llvm: "SelectionDAG::getMemcpy",
        roots: &[Opcode::Bulk],
        example: "define void @f(ptr %to, ptr %from) {\n  \
                  call void @llvm.memmove.p0.p0.i64(ptr %to, ptr %from, i64 24, i1 false)\n  ret void\n}",
        apply: lower_block,
        ..BUILD
    },
];

fn lower_switch(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, node) = (cx.graph, &cx.graph[root]);
    let (Op::Switch(switch), home) = (&node.op, node.block?) else { return None };
    let mut cases = switch.cases.clone();
    cases.order_by(|&each| each);
    let (value, mut from, mut count) = (node.operands[1], FxHashMap::<BlockId, Vec<BlockId>>::default(), 0usize);
    let mut pending = vec![(home, &cases[..])];
    while let Some((block, cases)) = pending.pop() {
        cx.in_block(block);
        let chain = if block == home { node.operands[0] } else { cx.make(Op::Start, Type::CHAIN, &[]) };
        let mut test = |cx: &mut Cx, rest| {
            count += 1;
            let next = cx.new_block(format!("{}.case{count}", graph.block(home).name));
            pending.push((next, rest));
            next
        };
        let (predicate, number, targets) = match *cases {
            [] => {
                cx.draft(Op::Jump(switch.default), Flags::NONE, &[], &[chain]);
                from.entry(switch.default).or_default().push(block);
                continue;
            }
            [(number, target)] => (Predicate::EQ, number, [target, switch.default]),
            [(number, target), ref rest @ ..] if rest.len() < 4 => (Predicate::EQ, number, [target, test(cx, rest)]),
            _ => {
                let (low, high) = cases.split_at(cases.len() / 2);
                (Predicate::ULT, high[0].0, [test(cx, low), test(cx, high)])
            }
        };
        let number = cx.bits(graph.ty(value), number);
        let condition = cx.compare(predicate, value, number);
        cx.draft(Op::Branch(targets), Flags::NONE, &[], &[chain, condition]);
        targets[usize::from(targets[0] == targets[1])..]
            .iter()
            .for_each(|&target| from.entry(target).or_default().push(block));
    }
    for phi in cx.setting.cfg.successors[home.index()].iter().flat_map(|&block| graph.phis(block)) {
        let node = &graph[phi];
        let incoming = node.op.predecessors()?.iter().zip(&node.operands);
        let (blocks, values): (Vec<BlockId>, Values) = incoming
            .flat_map(|(block, &value)| {
                (if *block == home { &from[&node.block.unwrap_or(home)][..] } else { std::slice::from_ref(block) })
                    .iter()
                    .map(move |&block| (block, value))
            })
            .unzip();
        cx.at(phi);
        let widened = cx.make_with(Op::Phi(blocks.into()), node.flags, node.ty(), &values);
        cx.redirect(phi.value(), widened);
    }
    cx.remove(root);
    cx.finish(note!("The {} cases of {} become comparisons of {} in {} new blocks.", cases.len(), root, value, count))
}

fn lower_block(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, node) = (cx.graph, &cx.graph[root]);
    let (&Op::Bulk(bulk, access), &[mut chain, target, source, length]) = (&node.op, &node.operands[..]) else {
        return None;
    };
    let is_forced = node.flags.has(Flags::INLINE);
    let most = if is_forced { MOST_FORCED_BYTES } else { MOST_INLINE_BYTES };
    let Some(size) = graph.number(length).filter(|&size| size <= most).map(|size| size as u32) else {
        let name = ["memcpy", "memmove", "memset"][bulk as usize];
        if is_forced {
            let limit = MOST_FORCED_BYTES >> 10;
            return cx
                .refuse(format!("cannot compile `{name}.inline` unless its length is a constant, up to {limit} KiB"));
        }
        let source = if bulk == Bulk::Set { cx.resize(Cast::ZExt, source, 32) } else { source };
        let arguments = [target, source, cx.resize(Cast::ZExt, length, 64)];
        let (_, chain) = library_call(cx, name, node.op.clone(), chain, &arguments, None)?;
        return cx.replace(chain, note!("A length of {} is left to `{}`.", length, name));
    };
    // The last piece may overlap the one before it.
    let widest = cx.target().registers().vector_bytes;
    let step = 1 << size.clamp(1, widest).ilog2();
    let ty = if step > Type::I64.bytes() { Type::I8.times(step as usize) } else { Type::int(8 * step) };
    let access = Access { align: 1, ..access };
    let offsets: Vec<i64> = (0..size.div_ceil(step)).map(|piece| (piece * step).min(size - step).into()).collect();
    // Only a move's blocks may overlap, and it is never longer than one batch.
    for batch in offsets.chunks(MOST_INLINE_BYTES as usize / widest as usize) {
        let mut values = Vec::new();
        for &offset in batch {
            values.push(if bulk != Bulk::Set {
                let address = cx.offset(source, offset);
                let (value, after) = cx.load(access, ty, chain, address);
                chain = after;
                value
            } else if ty.is_vector() {
                cx.make(Op::Splat, ty, &[source])
            } else {
                let byte = cx.resize(Cast::ZExt, source, ty.bits());
                cx.binary_with(Binary::Mul, byte, u128::MAX / 255)
            });
        }
        for (&offset, value) in batch.iter().zip(values) {
            let address = cx.offset(target, offset);
            chain = cx.store(access, chain, value, address);
        }
    }
    cx.replace(chain, note!("The {} bytes are written as {} × {}.", size, offsets.len(), ty))
}
