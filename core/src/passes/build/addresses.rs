//! Pointers become integers, and `getelementptr` becomes arithmetic.

use crate::rewrite::prelude::*;
use std::sync::Arc;

const BUILD: Rule = Rule { phases: &[Phase::Build], routine: true, ..Rule::REQUIRED };

pub static RULES: &[Rule] = &[
    Rule {
        id: "build.pointers",
        title: "Make pointers integers",
        why: "On these targets a pointer is a 64-bit integer in a general register. As integers, addresses are open \
              to every rule on arithmetic.",
        llvm: "TargetLowering::getPointerTy",

        example: "%r = load i32, ptr %p",
        apply: retype_pointers,
        ..BUILD
    },
    Rule {
        id: "build.pointer-cast",
        title: "Drop a pointer cast",
        why: "Pointers are integers now, so the cast at most changes the width. Usually nothing is left of it.",
        llvm: "SelectionDAGBuilder::visitPtrToInt",
        roots: &[Opcode::Cast],
        example: "%r = ptrtoint ptr %p to i64",
        apply: drop_pointer_cast,
        ..BUILD
    },
    Rule {
        id: "build.gep",
        title: "Spell out an address",
        why: "A getelementptr is its base plus each index times the size that it steps over. As adds and shifts, it \
              can be matched to the target's addressing modes.",
        llvm: "SelectionDAGBuilder::visitGetElementPtr",
        roots: &[Opcode::Gep],
        routine: false,
        example: "%r = getelementptr [4 x i32], ptr %p, i64 %row, i64 3",
        apply: lower_gep,
        ..BUILD
    },
    Rule {
        id: "build.aligned-slot",
        title: "Align a stack slot by hand",
        why: "A larger slot holds an address with the stricter alignment, which rounding up finds. The frame itself \
              then needs only the stack's own 16 bytes.",
        roots: &[Opcode::Alloca],
        example: "%slot = alloca [64 x i8], align 64\n%r = call i32 @use(ptr %slot)",
        apply: align_slot,
        ..BUILD
    },
];

fn retype_pointers(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    if graph.types_around(root).all(|ty| !ty.is_ptr()) {
        return None;
    }
    let mut pointers: Vec<NodeId> = graph.nodes().filter(|&id| graph[id].types.iter().any(|ty| ty.is_ptr())).collect();

    pointers.order_by(|&id| graph.position(id));
    for &id in &pointers {
        let node = &graph[id];
        let types: Types = node.types.iter().map(|ty| ty.without_pointers()).collect();
        cx.at(if node.block.is_some() { id } else { graph.terminator(BlockId::ENTRY)? });
        let retyped = cx.draft(node.op.clone(), node.flags, &types, &node.operands);
        cx.redirect_node(id, retyped);
    }
    cx.finish(note!("Every value of pointer type becomes an i64: {} in all.", pointers.len()))
}

fn drop_pointer_cast(cx: &mut Cx, root: NodeId) -> Answer {
    let (Cast::PtrToInt | Cast::IntToPtr, x) = cx.graph.any_cast(root.value())? else { return None };
    let resized = cx.resize(Cast::ZExt, x, cx.graph[root].ty().bits());
    cx.replace(resized, note!("{} is just {}.", root, resized))
}

fn lower_gep(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, node) = (cx.graph, &cx.graph[root]);
    let (Op::Gep(gep), ty) = (&node.op, node.ty()) else { return None };
    let spread = |cx: &mut Cx, value: Value| if cx.ty(value) == ty { value } else { cx.make(Op::Splat, ty, &[value]) };
    let (mut address, mut offset) = (node.operands[0], 0u64);
    for (&index, step) in node.operands[1..].iter().zip(&gep.steps) {
        match (*step, graph.signed_number(index)) {
            (GepStep::Field(bytes), _) => offset = offset.wrapping_add(bytes),
            (GepStep::Stride(size), Some(count)) => offset = offset.wrapping_add(size.wrapping_mul(count as u64)),
            (GepStep::Stride(0), None) => {}
            (GepStep::Stride(size), None) => {
                let mut bytes = cx.resize(Cast::SExt, index, 64);
                if size > 1 {
                    let (op, by) =
                        if size.is_power_of_two() { (Binary::Shl, size.ilog2().into()) } else { (Binary::Mul, size) };
                    bytes = cx.binary_with(op, bytes, by);
                }
                if cx.ty(address) != cx.ty(bytes) {
                    (address, bytes) = (spread(cx, address), spread(cx, bytes));
                }
                address = cx.binary(Binary::Add, address, bytes);
            }
        }
    }
    if offset != 0 {
        address = cx.binary_with(Binary::Add, address, offset);
    }
    let address = spread(cx, address);
    cx.replace(
        address,
        note!(
            "{} is {} plus its scaled indices, of which {} bytes are constant.",
            root,
            node.operands[0],
            offset as i64
        ),
    )
}

fn align_slot(cx: &mut Cx, root: NodeId) -> Answer {
    let Op::Alloca(slot) = &cx.graph[root].op else { return None };
    let align = u64::from(slot.align);
    if slot.align <= StackSlot::ALIGN {
        return None;
    }
    let roomy = cx.make(
        Op::Alloca(Arc::new(StackSlot { size: slot.size + align, align: StackSlot::ALIGN, ..(**slot).clone() })),
        Type::I64,
        &[],
    );
    let past = cx.binary_with(Binary::Add, roomy, align - 1);
    let aligned = cx.binary_with(Binary::And, past, !(align - 1));
    cx.replace(aligned, note!("{} is rounded up to a multiple of {} inside a larger slot.", root, slot.align))
}
