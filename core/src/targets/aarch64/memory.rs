//! Loads and stores, and the addresses that each kind takes.

use super::scalar::{FLOATS, INTEGERS};
use super::vector::{letter, whole};
use crate::graph::*;
use crate::isa::Table;
use crate::targets::shorthand::*;

/// `ldr` and `str`: an offset, an index, or a small constant step.
pub const PLAIN: u8 = 0;
/// `ld1` and `st1`: the base alone, or a step that is a register or the size of the access.
pub const STRUCTURE: u8 = 1;
/// `ldp` and `stp`: a small offset.
pub const PAIR: u8 = 2;
/// An `ld1` or `st1` that is only worth it for a register step.
const STEPPED: u8 = 3;
/// Those of several registers: the base alone.
pub const BASE: u8 = 4;

pub fn accepts(addressing: u8, address: Address, bytes: u32) -> bool {
    let scaled = |offset: i32, range: std::ops::Range<i32>| {
        offset % bytes as i32 == 0 && range.contains(&(offset / bytes as i32))
    };
    match (addressing, address) {
        (PLAIN, Address::Offset(offset)) => (-256..256).contains(&offset) || scaled(offset, 0..4096),
        (PLAIN, Address::Indexed { shift, offset: 0 }) => shift == 0 || 1 << shift == bytes,
        (PLAIN, Address::PostConstant(step)) => (-256..256).contains(&step),
        (STRUCTURE, Address::PostConstant(step)) => step == bytes as i32,
        (STRUCTURE | STEPPED, Address::PostRegister) | (STRUCTURE | BASE, Address::Offset(0)) => true,
        (PAIR, Address::Offset(offset)) => scaled(offset, -64..64),
        _ => false,
    }
}

pub fn rows(table: &mut Table) {
    scalars(table);
    table.add("ldr $d:q, $a", load(V16I8));
    table.add("str $0:q, $a", store(V16I8, reg(0, V16I8)));
    table.add("ld1 { $d.16b }, $a", load(V16I8)).addressing(STEPPED);
    table.add("st1 { $0.16b }, $a", store(V16I8, reg(0, V16I8))).addressing(STEPPED);
    for (ty, view) in INTEGERS.into_iter().chain(FLOATS).map(|ty| (ty, "")).chain([(V16I8, ":q")]) {
        table.add(format!("ldp $d{view}, $e{view}, $a"), simd(Simd::LoadPair, ty, [Pattern::Address])).addressing(PAIR);
        table
            .add(
                format!("stp $0{view}, $1{view}, $a"),
                simd(Simd::StorePair, Type::CHAIN, [reg(0, ty), reg(1, ty), Pattern::Address]),
            )
            .addressing(PAIR);
    }
    VECTORS.into_iter().for_each(|ty| lanes(table, ty));
}

fn scalars(table: &mut Table) {
    for ty in INTEGERS.into_iter().chain(FLOATS) {
        table.add("ldr $d, $a", load(ty));
        table.add("str $0, $a", store(ty, reg(0, ty)));
    }
    for ty in INTEGERS {
        table.add(format!("str {}zr, $a", if ty == Type::I32 { 'w' } else { 'x' }), store(ty, num(ty, 0)));
        for (memory, size, with_sign) in [(Type::I8, "b", "sb"), (Type::I16, "h", "sh"), (Type::I32, "", "sw")]
            .into_iter()
            .filter(|each| each.0 != ty)
        {
            table.add(format!("ldr{size} $d:w, $a"), load_as(memory, ty, false));
            table.add(format!("ldr{with_sign} $d, $a"), load_as(memory, ty, true));
            table.add(format!("str{size} $0:w, $a"), store(memory, reg(0, ty)));
            table.add(format!("str{size} wzr, $a"), store(memory, num(ty, 0)));
        }
    }
}

fn lanes(table: &mut Table, ty: Type) {
    let (size, loaded) = (letter(ty), || load(ty.lane()));
    for rest in [Pattern::Undefined(ty), num(ty, 0)] {
        table.add(format!("ldr $d:{size}, $a"), in_lane_zero(rest, loaded()));
    }
    table.add(format!("str $0:{size}, $a"), store(ty.lane(), extract(reg(0, ty), num(Type::I64, 0))));
    table
        .add(format!("ld1 {{ $d.{size} }}[$1:n], $a"), insert(reg(0, ty), loaded(), lane(1, ty)))
        .tied(0)
        .addressing(STRUCTURE);
    table.add(format!("ld1r {{ $d{} }}, $a", whole(ty)), node(Op::Splat, ty, [loaded()])).addressing(STRUCTURE);
    table
        .add(format!("st1 {{ $0.{size} }}[$1:n], $a"), store(ty.lane(), extract(reg(0, ty), lane(1, ty))))
        .addressing(STRUCTURE);
}
