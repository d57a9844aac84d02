//! Masked and atomic accesses become plain loads and stores, and fences keep their order.

use super::BUILD;
use super::passing::{in_registers, split};
use crate::rewrite::prelude::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "build.length",
        title: "Put the length of an access into its mask",
        why: "Lanes from the length on are not touched, just as if they were masked off, and a stride gives each lane \
              an address. What is left is an ordinary masked access.",
        llvm: "ExpandVectorPredication",
        roots: &[Opcode::Masked],
        example: "%n = and i32 %x, 3\n%v = call <4 x i32> @llvm.vp.load.v4i32.p0(ptr %p, <4 x i1> %m, i32 %n)\n\
                  %r = call <4 x i32> @llvm.vp.merge.v4i32(<4 x i1> %m, <4 x i32> %v, <4 x i32> %w, i32 %n)",
        apply: drop_length,
        ..BUILD
    },
    Rule {
        id: "build.masked",
        title: "Do a masked access lane by lane",
        why: "A lane that is masked off must not be touched, since its address may be invalid. Each such lane is \
              sent to a spare stack slot instead, which needs no branch.",
        llvm: "ScalarizeMaskedMemIntrin",
        roots: &[Opcode::Masked],
        example: "%r = call <4 x i32> @llvm.masked.load.v4i32.p0(ptr %p, <4 x i1> %m, <4 x i32> %x)",
        apply: lower_masked,
        ..BUILD
    },
    Rule {
        id: "build.atomic",
        title: "Put fences round an atomic access",
        why: "An aligned load or store of one register is indivisible already. Its order with other threads comes \
              from fences, which cost nothing where the processor keeps that order by itself.",
        llvm: "AtomicExpandImpl::bracketInstWithFences",
        roots: &[Opcode::Load, Opcode::Store],
        example: "%r = load atomic i32, ptr %p acquire, align 4",
        apply: lower_atomic,
        ..BUILD
    },
    Rule {
        id: "build.barrier",
        title: "Take empty assembly for a barrier",
        why: "No instruction runs, so each output is the input that is tied to it. A barrier keeps the inputs alive, \
              and lets no access of memory move past it.",
        llvm: "SelectionDAGBuilder::visitInlineAsm",
        roots: &[Opcode::Call],
        example: "%r = call i32 asm sideeffect \"\", \"=r,0\"(i32 %x)",
        apply: lower_barrier,
        ..BUILD
    },
];

fn drop_length(cx: &mut Cx, root: NodeId) -> Answer {
    let node = &cx.graph[root];
    let Op::Masked(masked) = node.op else { return None };
    let its = masked.operands(&node.operands[1..])?;
    let (length, flags) = (its.length?, cx.ty(its.mask));
    let indices = |cx: &mut Cx, lane| cx.constant(flags.of(lane), (0..flags.lanes() as u128).map(Lane::Bits));
    let (places, end) = (indices(cx, Type::I32), cx.make(Op::Splat, flags.of(Type::I32), &[length]));
    let is_counted = cx.compare(Predicate::ULT, places, end);
    let mask = cx.binary(Binary::And, its.mask, is_counted);
    let (mut address, mut spread) = (its.address, masked.spread);
    if let Some(stride) = its.stride {
        // address + lane * stride
        let stride = cx.resize(Cast::SExt, stride, 64);
        let [base, stride] = [address, stride].map(|scalar| cx.make(Op::Splat, flags.of(Type::I64), &[scalar]));
        let places = indices(cx, Type::I64);
        let offsets = cx.binary(Binary::Mul, places, stride);
        (address, spread) = (cx.binary(Binary::Add, base, offsets), Spread::Scattered);
    }
    let vector = its.vector.unwrap_or_else(|| cx.poison(node.ty()));
    let op = Op::Masked(Masked::new(masked.is_store, spread, masked.align));
    let plain = cx.draft(op, Flags::NONE, &node.types, &[node.operands[0], vector, address, mask]);
    cx.replace_node(plain, note!("The mask of {} now leaves out the lanes from {} on.", root, length))
}

/// Whether a lane of a mask is set.
#[derive(Clone, Copy, PartialEq)]
enum Selected {
    Never,
    Always,
    If(Value),
}

fn selected(cx: &mut Cx, mask: Value, lane: usize, spread: Spread) -> Selected {
    match cx.graph.lanes(mask).map(|lanes| lanes[lane]) {
        Some(Lane::Bits(1)) => Selected::Always,
        Some(_) => Selected::Never,
        // There the flag is also needed as a number.
        None if spread == Spread::Packed => Selected::If(cx.extract(mask, lane)),
        None => Selected::If(gathered_flag(cx, mask, lane).unwrap_or_else(|| cx.extract(mask, lane))),
    }
}

/// A flag as one bit of a number, where one instruction gathers them all.
fn gathered_flag(cx: &mut Cx, mask: Value, lane: usize) -> Option<Value> {
    let (count, bytes) = (cx.ty(mask).lanes() as u32, cx.target().vectors().shortest(Type::I8));
    if !(2..=32).contains(&count) || !cx.table().has(Op::Simd(Simd::SignMask), bytes, Type::I32) {
        return None;
    }
    let bits = cx.bitcast(mask, Type::int(count));
    let word = cx.resize(Cast::ZExt, bits, 32);
    let (bit, zero) = (cx.binary_with(Binary::And, word, 1u32 << lane), cx.int(Type::I32, 0));
    Some(cx.compare(Predicate::NE, bit, zero))
}

/// `address + selected * size`
fn step_past(cx: &mut Cx, address: Value, selected: Selected, size: u32) -> Value {
    match selected {
        Selected::Never => address,
        Selected::Always => cx.binary_with(Binary::Add, address, size),
        Selected::If(condition) => {
            let count = cx.resize(Cast::ZExt, condition, 64);
            let step = cx.binary_with(Binary::Mul, count, size);
            cx.binary(Binary::Add, address, step)
        }
    }
}

/// The address to use for each lane, unless it is known to be masked off.
fn lane_addresses(cx: &mut Cx, node: &Node, spread: Spread) -> Vec<Option<Value>> {
    let [vector, base, mask] = [1, 2, 3].map(|operand| node.operands[operand]);
    let size = cx.ty(vector).lane().bytes();
    let spare = cx.stack_slot(StackSlot::added(0, StackSlot::ALIGN, "spare".into()));
    let (mut addresses, mut next) = (Vec::new(), base);
    for lane in 0..cx.ty(vector).lanes() {
        let own = match spread {
            Spread::InPlace => cx.offset(base, lane as i64 * i64::from(size)),
            Spread::Scattered | Spread::Strided => cx.extract(base, lane),
            Spread::Packed => next,
        };
        let selected = selected(cx, mask, lane, spread);
        addresses.push(match selected {
            Selected::Never => None,
            Selected::Always => Some(own),
            Selected::If(condition) => Some(cx.select(condition, own, spare)),
        });
        if spread == Spread::Packed {
            next = step_past(cx, next, selected, size);
        }
    }
    addresses
}

fn lower_masked(cx: &mut Cx, root: NodeId) -> Answer {
    let node = &cx.graph[root];
    let (&Op::Masked(masked), &[mut chain, vector, base, mask]) = (&node.op, &node.operands[..]) else { return None };
    let ty = cx.ty(vector);
    let is_full = cx.graph.lanes(mask).is_some_and(|lanes| lanes.iter().all(|&lane| lane == Lane::Bits(1)));
    if is_full && masked.spread != Spread::Scattered {
        let access = Access::aligned(masked.align);
        let plain =
            if masked.is_store { cx.store(access, chain, vector, base) } else { cx.load(access, ty, chain, base).0 };
        return cx.replace_node(plain.node, note!("Every lane of {} is selected, so it is a plain access.", root));
    }
    let access = Access::aligned(masked.align).offset(ty.lane().bytes());
    let addresses = lane_addresses(cx, node, masked.spread);
    let why = note!("{} reaches memory one lane at a time, and only where {} is set.", root, mask);
    if masked.is_store {
        for (lane, address) in addresses.into_iter().enumerate() {
            let Some(address) = address else { continue };
            let value = cx.extract(vector, lane);
            chain = cx.store(access, chain, value, address);
        }
        return cx.replace(chain, why);
    }
    let (mut loaded, mut chains) = (cx.poison(ty), vec![chain]);
    for (lane, address) in addresses.into_iter().enumerate() {
        let Some(address) = address else { continue };
        let (value, after) = cx.load(access, ty.lane(), chain, address);
        loaded = cx.insert(loaded, value, lane);
        chains.push(after);
    }
    let after = cx.join(&chains[usize::from(chains.len() > 1)..]);
    cx.redirect(root.result(1), after);
    let result = cx.select(mask, loaded, vector);
    cx.replace(result, why)
}

/// The fences before and after an access.
fn fences(is_store: bool, order: Order) -> [Option<Fence>; 2] {
    let fence = |order| Some(Fence::Ordering(order));
    match (is_store, order) {
        (_, Order::Unordered | Order::Monotonic) => [None, None],
        (false, Order::Sequential) => [Some(Fence::BeforeLoad), fence(Order::Acquire)],
        (false, _) => [None, fence(Order::Acquire)],
        (true, Order::Sequential) => [fence(Order::Release), fence(Order::Sequential)],
        (true, _) => [fence(Order::Release), None],
    }
}

fn lower_atomic(cx: &mut Cx, root: NodeId) -> Answer {
    let node = &cx.graph[root];
    let (Op::Load(access) | Op::Store(access)) = node.op else { return None };
    let order = access.atomic?.order;
    let is_store = matches!(node.op, Op::Store(_));
    let [before, after] = fences(is_store, order);
    let fenced = |cx: &mut Cx, fence: Option<Fence>, chain| match fence {
        Some(fence) => cx.make(Op::Fence(fence), Type::CHAIN, &[chain]),
        None => chain,
    };
    let plain = Access { atomic: None, ..access };
    let mut chain = fenced(cx, before, node.operands[0]);
    if is_store {
        chain = cx.store(plain, chain, node.operands[1], node.operands[2]);
    } else {
        let (value, loaded) = cx.load(plain, node.ty(), chain, node.operands[1]);
        cx.redirect(root.value(), value);
        chain = loaded;
    }
    let chain = fenced(cx, after, chain);
    cx.redirect(root.result(node.types.len() - 1), chain);
    cx.finish(note!("{} is a volatile access, with the fences that `{}` needs.", root, order.name()))
}

fn lower_barrier(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, node) = (cx.graph, &cx.graph[root]);
    let Op::Call(call) = &node.op else { return None };
    let barrier = call.barrier.as_ref()?;
    let (&chain, arguments) = node.operands.split_first()?;
    let mut operands = vec![chain];
    for &value in arguments.iter().filter(|value| graph[value.node].block.is_some()) {
        operands.extend(split(cx, value, in_registers(cx, cx.ty(value))));
    }
    let fence = cx.make(Op::Fence(Fence::Barrier), Type::CHAIN, &operands);
    let results = barrier.ties.iter().map(|&argument| arguments[argument]);
    for (index, result) in results.chain([fence]).enumerate() {
        cx.redirect(root.result(index), result);
    }
    cx.finish(note!("{} has no instruction, so only its place among the effects is left.", root))
}
