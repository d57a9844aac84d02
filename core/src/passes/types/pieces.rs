//! Loads and stores of a vector that does not fill its last register, whose bytes move there in scalar pieces.

use crate::isa::patterns::holder;
use crate::rewrite::prelude::*;

/// The offsets and sizes, in bytes, of the largest powers of two that make up `bytes`: 7 is 4, 2 and 1.
pub(super) fn pieces(bytes: u32) -> impl Iterator<Item = (u32, u32)> {
    let sizes = (0..=bytes.ilog2()).rev().map(|power| 1 << power);
    sizes.filter(move |size| bytes & size != 0).map(move |size| (bytes & !(2 * size - 1), size))
}

/// Bytes of one register that are moved at once.
struct Piece {
    /// From the start of the whole vector.
    offset: u32,
    /// The register itself, or a scalar.
    ty: Type,
    /// For a scalar, its place among lanes of its own type.
    lane: usize,
    access: Access,
}

/// The pieces of the register with this index.
fn pieces_of(whole: Type, register: Type, index: u32, access: Access) -> impl Iterator<Item = Piece> {
    let start = index * register.bytes();
    pieces((whole.bytes() - start).min(register.bytes())).map(move |(within, size)| {
        let float = Format::NATIVE.into_iter().map(Format::ty).find(|float| whole.is_float() && float.bytes() == size);
        let ty = if size == register.bytes() { register } else { float.unwrap_or(Type::int(8 * size)) };
        let narrow = if size < 4 { 8 * size as u8 } else { 0 };
        let access = Access { narrow, ..access.offset(start + within) };
        Piece { offset: start + within, ty, lane: (within / size) as usize, access }
    })
}

/// The type in which the register with this index is moved: its halves, if it has them and is not full.
fn unit(cx: &Cx, whole: Type, register: Type, index: u32) -> Type {
    let is_full = (index + 1) * register.bytes() <= whole.bytes();
    if is_full || !cx.target().vectors().has_halves(register) { register } else { register.times(register.lanes() / 2) }
}

/// The indices of the units that hold bytes of that register.
fn units_of(whole: Type, register: Type, index: u32, unit: Type) -> std::ops::Range<u32> {
    let each = register.bytes() / unit.bytes();
    index * each..whole.bytes().div_ceil(unit.bytes()).min((index + 1) * each)
}

/// Gives the registers, and redirects the chain.
pub(super) fn load(cx: &mut Cx, root: NodeId, access: Access) -> Vec<Value> {
    let (node, whole) = (&cx.graph[root], cx.graph[root].ty());
    let register = cx.target().vectors().register(whole);
    let (mut parts, mut chains) = (Vec::new(), Vec::new());
    for index in 0..whole.bytes().div_ceil(register.bytes()) {
        let unit = unit(cx, whole, register, index);
        let load = |index| load_register(cx, node, access, unit, index, &mut chains);
        let units: Values = units_of(whole, register, index, unit).map(load).collect();
        parts.push(if let [low, high] = units[..] { cx.concatenate(low, high) } else { cx.view(units[0], register) });
    }
    let chain = cx.join(&chains);
    cx.redirect(root.result(1), chain);
    parts
}

fn load_register(
    cx: &mut Cx,
    node: &Node,
    access: Access,
    register: Type,
    index: u32,
    chains: &mut Vec<Value>,
) -> Value {
    let mut part = cx.poison(register);
    for piece in pieces_of(node.ty(), register, index, access) {
        let address = cx.offset(node.operands[1], piece.offset.into());
        let before = chains.last().copied().filter(|_| access.volatile).unwrap_or(node.operands[0]);
        let held = if piece.ty == register { register } else { holder(piece.ty) };
        let (value, chain) = cx.load(piece.access, held, before, address);
        chains.push(chain);
        part = if piece.ty == register { value } else { put_in(cx, part, value, &piece) };
    }
    part
}

fn put_in(cx: &mut Cx, part: Value, scalar: Value, piece: &Piece) -> Value {
    let register = cx.ty(part);
    let lanes = cx.bitcast(part, register.recut(piece.ty));
    let lanes = cx.insert(lanes, scalar, piece.lane);
    cx.bitcast(lanes, register)
}

/// Gives the chain.
pub(super) fn store(cx: &mut Cx, node: &Node, access: Access, parts: Vec<Value>) -> Value {
    let (whole, register) = (cx.ty(node.operands[1]), cx.ty(parts[0]));
    let mut chain = node.operands[0];
    for (index, part) in (0..).zip(parts) {
        let unit = unit(cx, whole, register, index);
        for (half, index) in units_of(whole, register, index, unit).enumerate() {
            let held = if unit == register { part } else { cx.half(part, half) };
            for piece in pieces_of(whole, unit, index, access) {
                let address = cx.offset(node.operands[2], piece.offset.into());
                let value = take_out(cx, held, &piece);
                chain = cx.store(piece.access, chain, value, address);
            }
        }
    }
    chain
}

fn take_out(cx: &mut Cx, part: Value, piece: &Piece) -> Value {
    let lanes = cx.bitcast(part, cx.ty(part).recut(piece.ty));
    if piece.ty.is_vector() { lanes } else { cx.extract_as(lanes, piece.lane, holder(piece.ty)) }
}
