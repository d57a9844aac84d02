//! Loads and stores of two to four neighbouring registers.

use super::super::VECTOR_BITS;
use super::super::memory::BASE;
use super::super::vector::{half, letter, whole};
use super::entry::*;
use super::open::{low_part, padded};
use super::shape::Shape::{self, *};
use crate::graph::Layout::*;
use crate::graph::Simd::{LoadInterleaved, LoadVectors, StoreInterleaved, StoreVectors};
use crate::isa::Table;
use crate::rewrite::prelude::*;
use crate::targets::shorthand::*;

pub static INTRINSICS: &[Entry] = &[
    transfer("ld1x2", Loads(2), LoadVectors(InOrder)),
    transfer("ld1x3", Loads(3), LoadVectors(InOrder)),
    transfer("ld1x4", Loads(4), LoadVectors(InOrder)),
    transfer("ld2", Loads(2), LoadInterleaved),
    transfer("ld3", Loads(3), LoadInterleaved),
    transfer("ld4", Loads(4), LoadInterleaved),
    transfer("ld2r", Loads(2), LoadVectors(Repeated)),
    transfer("ld3r", Loads(3), LoadVectors(Repeated)),
    transfer("ld4r", Loads(4), LoadVectors(Repeated)),
    transfer("ld2lane", LoadsLane(2), LoadVectors(OneLane)),
    transfer("ld3lane", LoadsLane(3), LoadVectors(OneLane)),
    transfer("ld4lane", LoadsLane(4), LoadVectors(OneLane)),
    transfer("st1x2", Stores(2), StoreVectors(InOrder)),
    transfer("st1x3", Stores(3), StoreVectors(InOrder)),
    transfer("st1x4", Stores(4), StoreVectors(InOrder)),
    transfer("st2", Stores(2), StoreInterleaved),
    transfer("st3", Stores(3), StoreInterleaved),
    transfer("st4", Stores(4), StoreInterleaved),
    transfer("st2lane", StoresLane(2), StoreVectors(OneLane)),
    transfer("st3lane", StoresLane(3), StoreVectors(OneLane)),
    transfer("st4lane", StoresLane(4), StoreVectors(OneLane)),
];

/// Lanes of any kind will do.
const fn transfer(name: &'static str, shape: Shape, simd: Simd) -> Entry {
    entry(name, shape, &[], Does::Simd(simd))
}

/// The transfer of whole registers that does `simd` on vectors of this type in their low halves.
pub fn on_halves(simd: Simd, ty: Type) -> Simd {
    // Vectors of one lane take turns by following one another.
    let in_turn = if ty.lanes() == 1 { HalvesInOrder } else { HalvesInTurn };
    match simd {
        LoadInterleaved => LoadVectors(in_turn),
        StoreInterleaved => StoreVectors(in_turn),
        LoadVectors(InOrder) => LoadVectors(HalvesInOrder),
        StoreVectors(InOrder) => StoreVectors(HalvesInOrder),
        _ => simd,
    }
}

/// Redirects all results but the first, which it gives.
pub fn open(cx: &mut Cx, root: NodeId, simd: Simd) -> Value {
    let node = &cx.graph[root];
    let ty = if node.ty().is_vector() { node.ty() } else { cx.ty(node.operands[1]) };
    let bits = if ty.lane() == Type::F16 { ty.as_int() } else { ty };
    let register = vector_of(bits);
    let simd = if ty.size() < VECTOR_BITS { on_halves(simd, ty) } else { simd };
    let mut operands = Values::from_slice(&node.operands);
    for operand in &mut operands {
        if cx.ty(*operand).is_vector() {
            let plain = cx.bitcast(*operand, bits);
            *operand = padded(cx, plain, register);
        }
    }
    let count = node.types.len() - 1;
    let types: Types = std::iter::repeat_n(register, count).chain([Type::CHAIN]).collect();
    let transfer = cx.draft(Op::Simd(simd), Flags::NONE, &types, &operands);
    let mut results = Values::new();
    for result in 0..count {
        let plain = low_part(cx, transfer.result(result), bits);
        results.push(cx.bitcast(plain, ty));
    }
    results.push(transfer.result(count));
    for (result, &value) in results.iter().enumerate().skip(1) {
        cx.redirect(root.result(result), value);
    }
    results[0]
}

pub fn rows(table: &mut Table) {
    for ty in VECTORS {
        for count in 2..=4 {
            rows_of(table, ty, count);
        }
    }
}

fn rows_of(table: &mut Table, ty: Type, count: u8) {
    let list = |first: u8, view: &str| {
        let names: Vec<String> = (first..first + count).map(|name| format!("${}{view}", char::from(name))).collect();
        format!("{{ {} }}", names.join(", "))
    };
    let mut add = |text: String, simd: Simd, slots: &[Pattern]| {
        let is_load = simd.effect() == Effect::Reads;
        let meaning = Pattern::Node(
            Op::Simd(simd),
            if is_load { ty } else { Type::CHAIN },
            [slots, &[Pattern::Address]].concat(),
        );
        let run = Run { slots: 0..count.min(slots.len() as u8), results: if is_load { count } else { 0 } };
        table.add(text + ", $a", meaning).addressing(BASE).run(run);
    };
    let vectors: Vec<Pattern> = (0..count).map(|slot| reg(slot, ty)).collect();
    let mut forms = vec![
        (count, whole(ty), LoadInterleaved, StoreInterleaved),
        (1, whole(ty), LoadVectors(InOrder), StoreVectors(InOrder)),
        (1, half(ty), LoadVectors(HalvesInOrder), StoreVectors(HalvesInOrder)),
    ];
    if ty.lanes() > 2 {
        forms.push((count, half(ty), LoadVectors(HalvesInTurn), StoreVectors(HalvesInTurn)));
    }
    for (turns, view, load, store) in forms {
        add(format!("ld{turns} {}", list(b'd', &view)), load, &[]);
        add(format!("st{turns} {}", list(b'0', &view)), store, &vectors);
    }
    add(format!("ld{count}r {}", list(b'd', &whole(ty))), LoadVectors(Repeated), &[]);
    let (view, with_lane) = (format!(".{}", letter(ty)), [vectors, vec![lane(count, ty)]].concat());
    add(format!("ld{count} {}[${count}:n]", list(b'd', &view)), LoadVectors(OneLane), &with_lane);
    add(format!("st{count} {}[${count}:n]", list(b'0', &view)), StoreVectors(OneLane), &with_lane);
}
