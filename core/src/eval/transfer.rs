//! The vector operations that read or write memory.

use super::run::Results;
use super::{Data, Memory};
use crate::graph::{Layout, Simd, Type};
use smallvec::smallvec;

/// The address, `at`, is also the last of `args`. A load gives `count` values of type `ty`.
pub(super) fn transfer(memory: &mut Memory, op: Simd, at: u64, ty: Type, count: usize, args: &[&Data]) -> Results {
    let number = |operand: usize| args[operand].cells[0].bits as usize;
    let stored = match op {
        Simd::LoadInterleaved => return deal(&memory.load(at, ty.times(count * ty.lanes())), count),
        Simd::LoadVectors(layout) => return load_vectors(memory, layout, at, ty, count, args),
        Simd::StoreVectors(layout) => stored_vectors(layout, &args[..args.len() - 1]),
        Simd::LoadFirst => return smallvec![memory.load(at, ty.times(number(0))).reinterpret(ty)],
        Simd::LoadPair => {
            return [0, ty.bytes()].iter().map(|&offset| memory.load(at.wrapping_add(offset.into()), ty)).collect();
        }
        Simd::StoreFirst => args[0].reinterpret(args[0].ty.times(number(1))),
        Simd::StorePair => Data::concatenate(&args[..2]),
        Simd::StoreInterleaved => interleave(&args[..args.len() - 1], args[0].ty.lanes()),
        _ => unreachable!("{op:?} has no effect"),
    };
    memory.store(at, &stored);
    Results::new()
}

/// The vectors whose lanes take turns in `all`.
fn deal(all: &Data, count: usize) -> Results {
    let ty = all.ty.times(all.ty.lanes() / count);
    (0..count).map(|vector| Data::new(ty, |lane| all.cells[lane * count + vector])).collect()
}

/// The low lanes of the vectors, taking turns.
fn interleave(vectors: &[&Data], lanes: usize) -> Data {
    let count = vectors.len();
    Data::new(vectors[0].ty.times(count * lanes), |lane| vectors[lane % count].cells[lane / count])
}

/// How many lanes of each vector are in memory.
fn lanes_in_memory(layout: Layout, ty: Type) -> usize {
    match layout {
        Layout::InOrder => ty.lanes(),
        Layout::HalvesInOrder | Layout::HalvesInTurn => ty.lanes() / 2,
        Layout::Repeated | Layout::OneLane => 1,
    }
}

fn load_vectors(memory: &mut Memory, layout: Layout, at: u64, ty: Type, count: usize, args: &[&Data]) -> Results {
    let lanes = lanes_in_memory(layout, ty);
    let all = memory.load(at, ty.times(count * lanes));
    let vector = |index: usize| match layout {
        Layout::InOrder | Layout::HalvesInOrder => Data::new(ty.times(lanes), |lane| all.cells[index * lanes + lane]),
        Layout::HalvesInTurn => Data::new(ty.times(lanes), |lane| all.cells[lane * count + index]),
        Layout::Repeated => Data::new(ty, |_| all.cells[index]),
        Layout::OneLane => {
            let mut kept = args[index].reinterpret(ty);
            kept.cells[args[count].cells[0].bits as usize] = all.cells[index];
            kept
        }
    };
    (0..count).map(|index| vector(index).reinterpret(ty)).collect()
}

/// What a store puts into memory, from the operands before its address.
fn stored_vectors(layout: Layout, args: &[&Data]) -> Data {
    let ty = args[0].ty;
    let lanes = lanes_in_memory(layout, ty);
    match layout {
        Layout::OneLane => {
            let count = args.len() - 1;
            let lane = args[count].cells[0].bits as usize;
            Data::new(ty.times(count), |vector| args[vector].cells[lane])
        }
        Layout::HalvesInTurn => interleave(args, lanes),
        _ => Data::new(ty.times(args.len() * lanes), |lane| args[lane / lanes].cells[lane % lanes]),
    }
}
