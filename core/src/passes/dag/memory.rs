//! Loads and stores of just the bytes that are needed, in the type that they are needed in.

use super::{COMBINE, EARLY, LATE};
use crate::analysis::demanded;
use crate::isa::patterns::holder;
use crate::rewrite::{Note, prelude::*};

pub static RULES: &[Rule] = &[
    Rule {
        id: "dag.load-type",
        title: "Load in the type that is used",
        why: "A load can read fewer of its bytes, extend them, or put them in another kind of register. Its only user \
              then has nothing left to do.",
        llvm: "DAGCombiner::reduceLoadWidth, visitBITCAST",
        phases: EARLY,
        roots: &[Opcode::Bitcast, Opcode::Cast, Opcode::Binary, Opcode::Extract],
        example: "%byte = load i8, ptr %p\n%r = sext i8 %byte to i32",
        apply: retype_load,
        ..COMBINE
    },
    Rule {
        id: "dag.load-variable-lane",
        title: "Load a variable lane directly",
        why: "In memory, a lane is at its index times its size, and masking the index keeps a poison one inside the \
              vector. The vector need not pass through a register and the stack.",
        llvm: "TargetLowering::scalarizeExtractedVectorLoad",
        phases: &[Phase::Combine1],
        roots: &[Opcode::Extract],
        example: "%v = load <4 x i32>, ptr %p\n%r = extractelement <4 x i32> %v, i32 %lane",
        apply: load_variable_lane,
        ..COMBINE
    },
    Rule {
        id: "dag.load-parts",
        title: "Load each part that is extended",
        why: "Each extension reads its own few lanes of the loaded vector, so it can have its own load of those. On a \
              target that extends straight from memory, that saves the shuffles that would bring the lanes down.",
        llvm: "DAGCombiner::CombineExtLoad",
        phases: &[Phase::Combine2],
        roots: &[Opcode::Load],
        example: "%v = load <8 x i16>, ptr %p\n%r = sext <8 x i16> %v to <8 x i32>",
        apply: load_parts,
        ..COMBINE
    },
    Rule {
        id: "dag.store-type",
        title: "Store a value as it is",
        why: "Memory takes the same bytes whichever register they come from, and a store can leave out the high ones. \
              The cast before it is not needed.",
        llvm: "DAGCombiner::visitSTORE",
        phases: LATE,
        roots: &[Opcode::Store],
        example: "%low = trunc i64 %x to i32\nstore i32 %low, ptr %p\n%r = add i64 %x, 1",
        apply: retype_store,
        ..COMBINE
    },
    Rule {
        id: "dag.merge-loads",
        title: "Merge loads of neighbouring lanes",
        why: "The lanes are loaded from neighbouring addresses with nothing written in between, so one wider load \
              gives the same bytes. It replaces a load and an insert for each lane.",
        llvm: "X86's EltsFromConsecutiveLoads",
        phases: &[Phase::Combine2],
        roots: &[Opcode::Insert],
        example: "%q = getelementptr i32, ptr %p, i64 1\n%a = load i32, ptr %p\n%b = load i32, ptr %q\n\
                  %one = insertelement <4 x i32> %v, i32 %a, i64 2\n%two = insertelement <4 x i32> %one, i32 %b, i64 3\n\
                  %r = insertelement <4 x i32> %two, i32 %x, i64 0",
        apply: merge_lane_loads,
        ..COMBINE
    },
    Rule {
        id: "dag.load-one-lane",
        title: "Load only the lane that is read",
        why: "Only one lane of the loaded vector is read, so loading that lane alone gives the same. A scalar load can \
              fold into the insert or the splat that wants it.",
        llvm: "TargetLowering::scalarizeExtractedVectorLoad, X86's combineTargetShuffle",
        phases: &[Phase::Combine2],
        roots: &[Opcode::Shuffle],
        example: "%v = load <4 x i32>, ptr %p\n%r = shufflevector <4 x i32> %v, <4 x i32> poison, <4 x i32> splat (i32 0)",
        target: Target::Neon,
        apply: load_one_lane,
        ..COMBINE
    },
];

/// Replaces the root by a load that takes the place of `old`, from `offset` bytes further on.
pub(super) fn reload(cx: &mut Cx, old: Value, offset: u32, access: Access, ty: Type) -> Value {
    let node = &cx.graph[old.node];
    cx.at(old.node);
    let address = cx.offset(node.operands[1], offset.into());
    let (value, chain) = cx.load(access.offset(offset), ty, node.operands[0], address);
    cx.redirect(old.node.result(1), chain);
    value
}

fn retype_load(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, node) = (cx.graph, &cx.graph[root]);
    let (ty, mut loaded, is_late) = (node.ty(), node.operands[0], cx.setting.phase == Phase::Combine2);
    if node.op == Op::Binary(Binary::AShr) {
        loaded =
            graph.binary(loaded, Binary::Shl).filter(|&(_, by)| by == node.operands[1] && graph.one_use(loaded))?.0;
    }
    if node.op == Op::Extract && graph.one_use(loaded) {
        loaded = graph.through_bitcasts(loaded);
    }
    let (_, _, old) = graph.plain_load(loaded).filter(|_| graph.one_use(loaded))?;
    let held = old.memory(graph.ty(loaded)).size();
    let narrow = |bits: u32, signed: bool| {
        (is_late && !ty.is_vector() && matches!(bits, 8 | 16 | 32) && bits <= held).then_some(Access {
            narrow: (bits % ty.bits()) as u8,
            signed: signed && bits < ty.bits(),
            ..old
        })
    };
    let (offset, access) = match node.op {
        Op::Bitcast
            if old.narrow == 0
                && held % 8 == 0
                && !(ty.is_vector() && (ty.bits() < 8 || graph.ty(loaded).is_vector())) =>
        {
            (0, old)
        }
        Op::Cast(Cast::Trunc) if !ty.is_vector() => (0, narrow(held.min(32), old.signed)?),
        Op::Cast(Cast::ZExt) if old.narrow == 0 || !old.signed => (0, narrow(held, false)?),
        Op::Cast(Cast::AnyExt) => (0, narrow(held, old.signed)?),
        Op::Cast(Cast::SExt) => (0, narrow(held, old.signed || old.narrow == 0)?),
        Op::Binary(Binary::And) => (
            0,
            narrow(graph.number(node.operands[1]).filter(|&mask| (mask + 1).is_power_of_two())?.count_ones(), false)?,
        ),
        Op::Binary(Binary::AShr) => {
            (0, narrow(ty.bits().checked_sub(graph.number(node.operands[1])?.min(128) as u32)?, true)?)
        }
        Op::Extract if is_late => {
            let (vector, lane) = graph.extract(root.value())?;
            let bits = graph.ty(vector).bits();
            (lane as u32 * bits / 8, Access { narrow: (bits % ty.bits()) as u8, ..old })
        }
        _ => return None,
    };
    let value = reload(cx, loaded, offset, access, ty);
    cx.replace(value, note!("{} is all that uses {}, so the load can give {} itself.", root, loaded, ty))
}

fn load_variable_lane(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let [vector, index] = graph
        .operands_of(root.value(), &Op::Extract)
        .filter(|&[vector, index]| graph.one_use(vector) && !graph.is_constant(index))?;
    let ((chain, base, access), ty) = (graph.plain_load(vector)?, graph.ty(vector));
    let is_near = graph[vector.node].block == graph[root].block && graph.path(vector.node, index.node, None).is_none();
    if !is_near || ty.bits() < 8 || !ty.bits().is_power_of_two() {
        return None;
    }
    let (bound, lane) =
        (if ty.lanes().is_power_of_two() { Binary::And } else { Binary::UMin }, cx.resize(Cast::ZExt, index, 64));
    let lane = cx.binary_with(bound, lane, ty.lanes() as u128 - 1);
    let offset = cx.binary_with(Binary::Shl, lane, (ty.bits() / 8).ilog2());
    let address = cx.binary(Binary::Add, base, offset);
    let (value, chain) = cx.load(access.offset(ty.bits() / 8), ty.lane(), chain, address);
    cx.redirect(vector.node.result(1), chain);
    cx.replace(value, note!("Only lane {} of {} is used, so only that is loaded.", index, vector))
}

fn load_parts(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let (chain, address, access) = graph.plain_load(root.value())?;
    let mut vector = root.value();
    while let Some(user) = graph.only_user(vector).filter(|&user| {
        graph[user].op == Op::Bitcast
            || graph.insert_of(user.value()).is_some_and(|(rest, _, lane)| lane == 0 && graph.is_undefined(rest))
    }) {
        vector = user.value();
    }
    let (source, loaded) = (graph.ty(vector), access.memory(graph[root].ty()).bytes());
    let part = |each: Use| {
        let (Op::Simd(Simd::Extend(cast, first)), ty) = (&graph[each.user].op, graph[each.user].ty()) else {
            return None;
        };
        let (offset, bytes) = (u32::from(*first) * source.bits() / 8, ty.lanes() as u32 * source.bits() / 8);
        let from_memory = cx.table().rows(&Op::Simd(Simd::Extend(Cast::SExt, 0)), ty).any(|row| row.memory.is_some());
        // A part that is the whole would be the same load again.
        let is_part = offset + bytes <= loaded && bytes < loaded;
        (from_memory && is_part && graph[each.user].block == graph[root].block)
            .then_some((each.user, *cast, offset, bytes))
    };
    let parts: Vec<_> = graph
        .uses_of(vector)
        .map(part)
        .collect::<Option<_>>()
        .filter(|parts: &Vec<_>| parts.iter().any(|part| part.2 > 0))?;
    let mut chains = Vec::new();
    for &(user, cast, offset, bytes) in &parts {
        let (piece, address) = (Type::int(8 * bytes), cx.offset(address, offset.into()));
        let (scalar, after) = cx.load(
            Access { narrow: if bytes < 4 { 16 } else { 0 }, ..access.offset(offset) },
            holder(piece),
            chain,
            address,
        );
        let nothing = cx.poison(source.recut(piece));
        let lanes = cx.insert(nothing, scalar, 0);
        let lanes = cx.bitcast(lanes, source);
        let extended = cx.simd(Simd::Extend(cast, 0), graph[user].ty(), &[lanes]);
        cx.redirect(user.value(), extended);
        chains.push(after);
    }
    let chain = cx.join(&chains);
    cx.redirect(root.result(1), chain);
    cx.finish(note!("{} is only extended, in {} parts.", root, parts.len()))
}

fn retype_store(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, node) = (cx.graph, &cx.graph[root]);
    let (&Op::Store(mut access), &[chain, value, address]) = (&node.op, &node.operands[..]) else { return None };
    let (ty, made) = (graph.ty(value), &graph[value.node]);
    let bits = access.memory(ty).size();
    let why: Note = note!("{} can store its bytes without {}.", root, value);
    if graph.is_undefined(value) && !access.volatile {
        return cx.replace(chain, note!("{} stores undefined bits, for which those in memory will do.", root));
    }
    let stored = match made.op {
        _ if ty.is_vector() => return None,
        Op::Cast(Cast::Trunc) if graph.extract(made.operands[0]).is_none() => made.operands[0],
        Op::Cast(Cast::ZExt | Cast::SExt | Cast::AnyExt) if bits <= 32 => made.operands[0],
        Op::Bitcast if access.narrow == 0 => made.operands[0],
        Op::Const(ref lanes) if ty.is_float() => cx.constant(ty.as_int(), [lanes[0]]),
        _ => return None,
    };
    access.narrow = (bits % cx.ty(stored).bits()) as u8;
    let chain = cx.store(access, chain, stored, address);
    cx.replace(chain, why)
}

fn merge_lane_loads(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let (below, second, second_lane) = graph.insert_of(root.value())?;
    let ty = graph.ty(below);
    let inner = graph.through_bitcasts(below);
    let (rest, first, first_lane) = graph
        .insert_of(inner)
        .filter(|_| graph.one_use(below) && graph.one_use(inner) && graph.ty(inner).bits() == ty.bits())?;
    let (low, high) = if first_lane < second_lane { (first, second) } else { (second, first) };
    let load = |value| {
        graph
            .plain_load(value)
            .filter(|load| graph.one_use(value) && load.2.memory(graph.ty(value)).bits() == ty.bits())
    };
    let ((chain, address, access), (other_chain, other_address, _)) = (load(low)?, load(high)?);
    let ((base, offset), (other_base, other_offset)) =
        (graph.base_and_offset(address), graph.base_and_offset(other_address));
    if first_lane ^ second_lane != 1
        || ty.size() != SEGMENT.size()
        || ty.bits() == 64 && ty.lanes() > 2
        || (chain, base, offset.wrapping_add((ty.bits() / 8).into())) != (other_chain, other_base, other_offset)
    {
        return None;
    }
    let pair = if ty.bits() == 64 {
        ty
    } else if ty.is_float() {
        Type::F64
    } else {
        Type::int(2 * ty.bits())
    };
    let access = Access { narrow: if pair.size() < 32 { 16 } else { 0 }, signed: false, ..access };
    let mut value = reload(cx, low, 0, access, if pair.is_vector() { pair } else { holder(pair) });
    cx.redirect(high.node.result(1), value.node.result(1));
    cx.at(root);
    if pair != ty {
        let rest = cx.bitcast(rest, ty.recut(pair));
        value = cx.insert(rest, value, first_lane / 2);
    }
    let value = cx.bitcast(value, ty);
    cx.replace(value, note!("{} and {} are neighbours in memory and in the vector.", low, high))
}

fn load_one_lane(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let ((a, b, mask), ty) = (graph.shuffle(root.value())?, graph[root].ty());
    let (count, bytes) = (ty.lanes(), ty.bits() / 8);
    for (side, vector, other) in [(0, a, b), (1, b, a)] {
        let loaded = graph.through_bitcasts(vector);
        let Some((_, _, access)) = graph.plain_load(loaded).filter(|_| graph.one_use(vector) && graph.one_use(loaded))
        else {
            continue;
        };
        let read = demanded::of_operand(graph, root, side, demanded::all(ty));
        let places: Vec<usize> = (0..count).filter(|&lane| mask[lane] as usize / count == side).collect();
        let broadcasts = cx.table().has(Op::Splat, holder(ty), ty) || cx.target().wide_shuffles().is_some();
        let is_splat = graph.is_undefined(other) && broadcasts && places.len() > 1;
        let stays = |lane: usize| mask[lane] == NO_LANE || mask[lane] as usize % count == lane || places == [lane];
        if read.count_ones() != 1
            || !(is_splat
                || (places.len() == 1
                    && (0..count).all(stays)
                    && cx.table().rows(&Op::Insert, ty).any(|row| row.slots.len() >= 2)))
        {
            continue;
        }
        let access = Access { narrow: (ty.bits() % holder(ty).bits()) as u8, ..access };
        let scalar = reload(cx, loaded, read.trailing_zeros() * bytes, access, holder(ty));
        cx.at(root);
        let value = if is_splat { cx.make(Op::Splat, ty, &[scalar]) } else { cx.insert(other, scalar, places[0]) };
        return cx.replace(value, note!("{} reads only lane {} of {}.", root, read.trailing_zeros(), loaded));
    }
    None
}
