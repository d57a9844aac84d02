//! The vector operations that read or write memory.

use super::run::Results;
use super::{Data, Memory};
use crate::graph::{Simd, Type};
use smallvec::smallvec;

/// The address, `at`, is also the last of `args`. A load gives `count` values of type `ty`.
pub(super) fn transfer(memory: &mut Memory, op: Simd, at: u64, ty: Type, count: usize, args: &[&Data]) -> Results {
    let number = |operand: usize| args[operand].cells[0].bits as usize;
    let stored = match op {
        Simd::LoadInterleaved => {
            let all = memory.load(at, ty.times(count * ty.lanes()));
            return (0..count).map(|vector| Data::new(ty, |lane| all.cells[lane * count + vector])).collect();
        }
        Simd::LoadFirst => return smallvec![memory.load(at, ty.times(number(0))).reinterpret(ty)],
        Simd::LoadPair => {
            return [0, ty.bytes()].iter().map(|&offset| memory.load(at.wrapping_add(offset.into()), ty)).collect();
        }
        Simd::StoreFirst => args[0].reinterpret(args[0].ty.times(number(1))),
        Simd::StorePair => Data::concatenate(&args[..2]),
        Simd::StoreInterleaved => {
            let (count, each) = (args.len() - 1, args[0].ty);
            Data::new(each.times(count * each.lanes()), |lane| args[lane % count].cells[lane / count])
        }
        _ => unreachable!("{op:?} has no effect"),
    };
    memory.store(at, &stored);
    Results::new()
}
