//! Loads, stores and fences.

use super::super::RDI;
use super::entry::*;
use crate::graph::*;
use crate::isa::Table;
use crate::targets::shorthand::*;

pub static INTRINSICS: &[Entry] = &[
    entry("sse3.ldu.dq", Op::Load(Access::aligned(1)), B, &[Type::PTR]),
    crossing("sse2.maskmov.dqu", Simd::StoreBySign, VOID, &[B, B, Type::PTR]),
    entry("sse.sfence", Op::Fence(Fence::Named("sfence")), VOID, &[]),
    entry("sse2.lfence", Op::Fence(Fence::Named("lfence")), VOID, &[]),
    entry("sse2.mfence", Op::Fence(Fence::Named("mfence")), VOID, &[]),
];

pub fn rows(table: &mut Table) {
    let store = simd(Simd::StoreBySign, Type::CHAIN, [reg(0, B), reg(1, B), Pattern::Address]);
    table.add("lea_q %rdi, $a; maskmovdqu $0, $1", store).clobbers(RDI);
}
