//! Loads, stores and fences.

use super::super::RDI;
use super::entry::*;
use crate::isa::Table;
use crate::rewrite::prelude::*;
use crate::targets::shorthand::*;

const PTR: Type = Type::PTR;

/// What is longer in a gather of 256 bits whose lanes and indices differ in width.
const THE_INDICES: u8 = 0b01000;
const THE_LANES: u8 = 0b10011;

pub static INTRINSICS: &[Entry] = &[
    entry("sse3.ldu.dq", Op::Load(Access::aligned(1)), B, &[PTR]).wide("avx.ldu.dq.256"),
    crossing("sse2.maskmov.dqu", Simd::StoreBySign, VOID, &[B, B, PTR]),
    entry("sse.sfence", Op::Fence(Fence::Named("sfence")), VOID, &[]),
    entry("sse2.lfence", Op::Fence(Fence::Named("lfence")), VOID, &[]),
    entry("sse2.mfence", Op::Fence(Fence::Named("mfence")), VOID, &[]),
    entry("avx.vzeroupper", Op::Fence(Fence::Clearing("vzeroupper")), VOID, &[]),
    entry("avx.vzeroall", Op::Fence(Fence::Clearing("vzeroall")), VOID, &[]),
    masked_load("avx.maskload.ps", PS, &[PTR, D]).wide("avx.maskload.ps.256"),
    masked_store("avx.maskstore.ps", &[PTR, D, PS]).wide("avx.maskstore.ps.256"),
    masked_load("avx.maskload.pd", PD, &[PTR, Q]).wide("avx.maskload.pd.256"),
    masked_store("avx.maskstore.pd", &[PTR, Q, PD]).wide("avx.maskstore.pd.256"),
    masked_load("avx2.maskload.d", D, &[PTR, D]).wide("avx2.maskload.d.256"),
    masked_store("avx2.maskstore.d", &[PTR, D, D]).wide("avx2.maskstore.d.256"),
    masked_load("avx2.maskload.q", Q, &[PTR, Q]).wide("avx2.maskload.q.256"),
    masked_store("avx2.maskstore.q", &[PTR, Q, Q]).wide("avx2.maskstore.q.256"),
    gather("avx2.gather.d.d", &[D, PTR, D, D, I8]).wide("avx2.gather.d.d.256"),
    gather("avx2.gather.q.d", &[D, PTR, Q, D, I8]).wide_in("avx2.gather.q.d.256", THE_INDICES),
    gather("avx2.gather.d.ps", &[PS, PTR, D, PS, I8]).wide("avx2.gather.d.ps.256"),
    gather("avx2.gather.q.ps", &[PS, PTR, Q, PS, I8]).wide_in("avx2.gather.q.ps.256", THE_INDICES),
    gather("avx2.gather.d.q", &[Q, PTR, D, Q, I8]).wide_in("avx2.gather.d.q.256", THE_LANES),
    gather("avx2.gather.q.q", &[Q, PTR, Q, Q, I8]).wide("avx2.gather.q.q.256"),
    gather("avx2.gather.d.pd", &[PD, PTR, D, PD, I8]).wide_in("avx2.gather.d.pd.256", THE_LANES),
    gather("avx2.gather.q.pd", &[PD, PTR, Q, PD, I8]).wide("avx2.gather.q.pd.256"),
];

const fn masked_load(name: &'static str, result: Type, params: &'static [Type]) -> Entry {
    crossing(name, Simd::LoadBySign, result, params).ordered(&[1, 0])
}

const fn masked_store(name: &'static str, params: &'static [Type]) -> Entry {
    crossing(name, Simd::StoreBySign, VOID, params).ordered(&[2, 1, 0])
}

/// Its arguments are the lanes to keep, the base, the indices, the mask and the scale.
const fn gather(name: &'static str, params: &'static [Type]) -> Entry {
    crossing(name, Simd::GatherBySign, params[0], params).immediate().ordered(&[0, 2, 3, 4, 1]).opened(open_gather)
}

/// No register is as narrow as its scale.
fn open_gather(cx: &mut Cx, node: &Node) -> Option<Value> {
    const SCALE: usize = 4;
    let mut operands = node.operands.clone();
    operands[SCALE] = cx.resize(Cast::ZExt, operands[SCALE], 32);
    Some(cx.draft(Op::Simd(Simd::GatherBySign), Flags::NONE, &node.types, &operands).value())
}

pub fn rows(table: &mut Table) {
    let store = simd(Simd::StoreBySign, Type::CHAIN, [reg(0, B), reg(1, B), Pattern::Address]);
    table.add("lea_q %rdi, $a; maskmovdqu $0, $1", store).clobbers(RDI);
}
