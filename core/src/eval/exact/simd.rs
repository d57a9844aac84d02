//! The shared operations that cross lanes.

use super::vector::Site;
use super::{Lanes, Vector};
use crate::graph::{Binary, Flags, Simd, Type, counted_together};

pub(super) fn apply<M: Lanes>(site: &Site<M>, op: Simd) -> Option<Vector<M::Lane>> {
    let Site { lanes, ty, args, .. } = *site;
    let (first, last) = (*args.first()?, *args.last()?);
    let convert = |cast, lane| lanes.cast(cast, first.ty, ty, lane);
    let binary = |op, a, b| lanes.binary(op, Flags::NONE, ty, a, b);
    let undefined = |at| lanes.undefined(ty.bits(), at);
    let of_both = |at| {
        let (operand, lane) = counted_together(first.ty, at);
        args[operand].cells[lane]
    };
    let any_order = |op: Binary| if op.is_float() { site.flags | Flags::REASSOC } else { site.flags };
    Some(match op {
        Simd::Pack(cast) => site.each(|at| convert(cast, of_both(at))),
        Simd::Extend(cast, start) => site.each(|at| convert(cast, first.cells[usize::from(start) + at])),
        Simd::Narrow(cast) => site.each(|at| match first.cells.get(at) {
            Some(&lane) => convert(cast, lane),
            None => lanes.number(ty.bits(), 0),
        }),
        Simd::SignMask => site.each(|_| sign_mask(site)),
        Simd::SumDistances => site.each(|at| sum_distances(site, 8 * at)),
        Simd::Pairwise(op) => site.each(|at| binary(op, of_both(2 * at), of_both(2 * at + 1))),
        Simd::AddPairsLong(cast) => site.each(|at| {
            let [even, odd] = [2 * at, 2 * at + 1].map(|from| convert(cast, first.cells[from]));
            binary(Binary::Add, even, odd)
        }),
        Simd::ReduceLow(op, count) => {
            let total = reduce_by_pairs(site, op, &first.cells[..count.into()]);
            in_lane_zero(site, lanes.fit(first.ty, ty, total))
        }
        Simd::ReduceFrom(op) => in_lane_zero(site, reduce_from(site, op, any_order(op))),
        Simd::SumInOrder => in_lane_zero(site, reduce_from(site, Binary::FAdd, site.flags)),
        Simd::View => first.reinterpret(ty),
        Simd::Gather => site.each(|at| lanes.pick(first, last.ty, last.lane(at), undefined(at))),
        Simd::Unknown(function) => {
            let operands = |at: usize| args.iter().map(|arg| arg.lane(at)).collect::<Vec<_>>();
            let cells = (0..ty.lanes()).map(|at| lanes.unknown(function, ty.bits(), &operands(at)));
            Vector { ty, cells: cells.collect::<Option<_>>()? }
        }
        Simd::Compress => compress(site),
        _ => return None,
    })
}

fn in_lane_zero<M: Lanes>(site: &Site<M>, lane: M::Lane) -> Vector<M::Lane> {
    site.each(|at| if at == 0 { lane } else { site.lanes.undefined(site.ty.bits(), at) })
}

fn sign_mask<M: Lanes>(site: &Site<M>) -> M::Lane {
    let vector = site.args[0];
    let (width, count) = (vector.ty.bits(), vector.cells.len() as u32);
    let signs = Vector::new(vector.ty.with_bits(1), |at| vector.slice((at as u32 + 1) * width - 1, 1));
    site.lanes.fit(Type::int(count), site.ty, signs.slice(0, count))
}

/// Of the eight bytes from `start` on. The sum fits in 16 bits.
fn sum_distances<M: Lanes>(site: &Site<M>, start: usize) -> M::Lane {
    let Site { lanes, args, .. } = *site;
    let mut sum = lanes.number(16, 0);
    for at in start..start + 8 {
        let distance = lanes.binary(Binary::UDistance, Flags::NONE, Type::I8, args[0].cells[at], args[1].cells[at]);
        sum = lanes.binary(Binary::Add, Flags::NONE, Type::I16, sum, lanes.fit(Type::I8, Type::I16, distance));
    }
    lanes.fit(Type::I16, site.ty, sum)
}

/// `(a op b) op (c op d)`. There are as many lanes as a power of two.
fn reduce_by_pairs<M: Lanes>(site: &Site<M>, op: Binary, cells: &[M::Lane]) -> M::Lane {
    if let [only] = cells {
        return *only;
    }
    let (low, high) = cells.split_at(cells.len() / 2);
    let [low, high] = [low, high].map(|half| reduce_by_pairs(site, op, half));
    site.lanes.binary(op, site.flags, site.args[0].ty, low, high)
}

/// `((start op a) op b) op c`.
fn reduce_from<M: Lanes>(site: &Site<M>, op: Binary, flags: Flags) -> M::Lane {
    let (vector, start) = (site.args[0], site.args[1]);
    vector.cells.iter().fold(start.cells[0], |total, &lane| site.lanes.binary(op, flags, site.ty, total, lane))
}

/// From the last lane to the first, each one that is kept pushes the others up.
fn compress<M: Lanes>(site: &Site<M>) -> Vector<M::Lane> {
    let (lanes, width) = (site.lanes, site.ty.bits());
    let mut packed = site.each(|at| lanes.undefined(width, at));
    for (&lane, &flag) in site.args[0].cells.iter().zip(&site.args[1].cells).rev() {
        let pushed = |at: usize| if at == 0 { lane } else { packed.cells[at - 1] };
        packed = site.each(|at| lanes.select(width, flag, pushed(at), packed.cells[at]));
    }
    packed
}
