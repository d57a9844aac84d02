//! The vector operations that read or write memory.

use super::effects::{Effects, LaneOf, Performed, Results, ValueOf};
use super::{Lanes, Slice, Vector};
use crate::graph::{Layout, Simd, Type};
use smallvec::smallvec;

/// The address, `at`, is also the last of `args`. A load gives `count` values of type `ty`.
pub(super) fn transfer<E: Effects>(
    run: &mut E,
    op: Simd,
    at: LaneOf<E>,
    ty: Type,
    count: usize,
    args: &[&ValueOf<E>],
) -> Performed<E> {
    let (mut values, mut number) = (&args[..args.len() - 1], 0);
    if has_number(op)
        && let Some(last) = values.split_off_last()
    {
        number = run.lanes().as_number(last.cells[0]).ok_or_else(|| run.has_no_meaning())? as usize;
    }
    let stored = match op {
        Simd::LoadInterleaved => return Ok(deal(&run.load(at, ty.times(count * ty.lanes()))?, count)),
        Simd::LoadVectors(layout) => {
            let all = run.load(at, ty.times(count * lanes_in_memory(layout, ty)))?;
            return Ok(loaded_vectors(&all, layout, ty, values, number));
        }
        Simd::LoadFirst => return Ok(smallvec![run.load(at, ty.times(number))?.reinterpret(ty)]),
        Simd::LoadPair => {
            let both = run.load(at, ty.times(2 * ty.lanes()))?;
            return Ok(smallvec![both.part(0, ty), both.part(ty.size(), ty)]);
        }
        Simd::StoreVectors(layout) => stored_vectors(layout, values, number),
        Simd::StoreFirst => values[0].reinterpret(values[0].ty.times(number)),
        Simd::StorePair => Vector::concatenate(values),
        Simd::StoreInterleaved => interleave(values, values[0].ty.lanes()),
        _ => unreachable!("{op:?} has no effect"),
    };
    run.store(at, &stored)?;
    Ok(Results::new())
}

/// Before its address it takes a constant: a count of lanes, or the index of one.
fn has_number(op: Simd) -> bool {
    use Simd::*;
    matches!(op, LoadFirst | StoreFirst | LoadVectors(Layout::OneLane) | StoreVectors(Layout::OneLane))
}

/// The vectors whose lanes take turns in `all`.
fn deal<L: Slice>(all: &Vector<L>, count: usize) -> Results<L> {
    let ty = all.ty.times(all.ty.lanes() / count);
    (0..count).map(|vector| Vector::new(ty, |lane| all.cells[lane * count + vector])).collect()
}

/// The low lanes of the vectors, taking turns.
fn interleave<L: Slice>(vectors: &[&Vector<L>], lanes: usize) -> Vector<L> {
    let count = vectors.len();
    Vector::new(vectors[0].ty.times(count * lanes), |lane| vectors[lane % count].cells[lane / count])
}

/// How many lanes of each vector are in memory.
fn lanes_in_memory(layout: Layout, ty: Type) -> usize {
    match layout {
        Layout::InOrder => ty.lanes(),
        Layout::HalvesInOrder | Layout::HalvesInTurn => ty.lanes() / 2,
        Layout::Repeated | Layout::OneLane => 1,
    }
}

/// The results of a load that has read `all`. One of a single lane puts it into lane `place` of each of `kept`.
fn loaded_vectors<L: Slice>(
    all: &Vector<L>,
    layout: Layout,
    ty: Type,
    kept: &[&Vector<L>],
    place: usize,
) -> Results<L> {
    let lanes = lanes_in_memory(layout, ty);
    let count = all.cells.len() / lanes;
    let vector = |index: usize| match layout {
        Layout::InOrder | Layout::HalvesInOrder => Vector::new(ty.times(lanes), |lane| all.cells[index * lanes + lane]),
        Layout::HalvesInTurn => Vector::new(ty.times(lanes), |lane| all.cells[lane * count + index]),
        Layout::Repeated => Vector::new(ty, |_| all.cells[index]),
        Layout::OneLane => {
            let mut vector = kept[index].reinterpret(ty);
            vector.cells[place] = all.cells[index];
            vector
        }
    };
    (0..count).map(|index| vector(index).reinterpret(ty)).collect()
}

/// What a store puts into memory. One of a single lane takes lane `place` of each vector.
fn stored_vectors<L: Slice>(layout: Layout, vectors: &[&Vector<L>], place: usize) -> Vector<L> {
    let ty = vectors[0].ty;
    let lanes = lanes_in_memory(layout, ty);
    match layout {
        Layout::OneLane => Vector::new(ty.times(vectors.len()), |vector| vectors[vector].cells[place]),
        Layout::HalvesInTurn => interleave(vectors, lanes),
        _ => Vector::new(ty.times(vectors.len() * lanes), |lane| vectors[lane / lanes].cells[lane % lanes]),
    }
}
