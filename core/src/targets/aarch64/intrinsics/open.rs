//! What a call becomes in the DAG, which holds a scalar or a vector of 64 bits at the low end of a whole register.

use super::super::VECTOR_BITS;
use super::entry::{Does, Entry};
use super::shape::Shape;
use super::{across, find, transfers};
use crate::rewrite::prelude::*;
use crate::targets::intrinsics::build;
use crate::targets::shorthand::*;
use Binary::{SAddSat, SSubSat, UAddSat, USubSat};

pub fn open(cx: &mut Cx, root: NodeId) -> Option<Value> {
    let node = &cx.graph[root];
    let Op::Intrinsic(intrinsic) = &node.op else { return None };
    let (_, entry) = find(&intrinsic.name)?;
    match (&entry.does, entry.shape) {
        // Only the vector unit saturates.
        (Does::Binary(SAddSat | UAddSat | SSubSat | USubSat), _) if !node.ty().is_vector() => {
            Some(on_registers(cx, node, entry))
        }
        (Does::Unary(_) | Does::Binary(_) | Does::Cast(_), _) => None,
        (&Does::Simd(simd), _) if simd.effect() != Effect::None => Some(transfers::open(cx, root, simd)),
        (_, Shape::Across | Shape::AcrossLong | Shape::OnPairs) => across::open(cx, node),
        (Does::Tree(operation), _) => Some(spell_out(cx, node, entry, operation)),
        _ => Some(on_registers(cx, node, entry)),
    }
}

/// The intrinsic's operation on the registers that hold its operands.
fn on_registers(cx: &mut Cx, node: &Node, entry: &Entry) -> Value {
    let operands = padded_operands(cx, node, entry, |ty| entry.register(ty));
    let whole = cx.make(node.op.meaning().clone(), entry.register(node.ty()), &operands);
    low_part(cx, whole, node.ty())
}

/// The operands, each in the type that `holder` gives for its own. An immediate is left alone, if it is an `i32`.
fn padded_operands(cx: &mut Cx, node: &Node, entry: &Entry, holder: impl Fn(Type) -> Type) -> Values {
    let mut operands = Values::new();
    for (place, &value) in node.operands.iter().enumerate() {
        let whole = holder(cx.ty(value));
        operands.push(match cx.graph.number(value).filter(|_| entry.shape.immediate() == Some(place)) {
            Some(count) if matches!(entry.shape, Shape::ShiftingLeft) => cx.bits(whole, count),
            Some(_) => value,
            None => padded(cx, value, whole),
        });
    }
    operands
}

/// The nodes of a meaning, on as many lanes as make the widest type fill a register.
fn spell_out(cx: &mut Cx, node: &Node, entry: &Entry, operation: &Operation) -> Value {
    let widest = node.ty().bits().max(cx.ty(node.operands[0]).bits());
    let holder = |ty: Type| match entry.keeps_scalars && !ty.is_vector() {
        true => ty,
        false => ty.times((VECTOR_BITS / widest) as usize),
    };
    let operands = padded_operands(cx, node, entry, holder);
    let slots: Vec<Pattern> = (0..).zip(&operands).map(|(index, &value)| reg(index, cx.ty(value))).collect();
    let whole = build(cx, &(operation.meaning)(holder(node.ty()), &slots), &operands);
    low_part(cx, whole, node.ty())
}

/// A scalar or a vector in the low lanes of a vector of type `whole`.
pub fn padded(cx: &mut Cx, value: Value, whole: Type) -> Value {
    let ty = cx.ty(value);
    if ty == whole {
        return value;
    }
    if !ty.is_vector() {
        let nothing = cx.poison(whole);
        return cx.insert(nothing, value, 0);
    }
    let count = ty.lanes() as i32;
    cx.permute(value, (0..whole.lanes() as i32).map(|lane| if lane < count { lane } else { NO_LANE }))
}

/// The low lanes of a vector, or the lowest as a scalar.
pub fn low_part(cx: &mut Cx, whole: Value, ty: Type) -> Value {
    if cx.ty(whole) == ty {
        return whole;
    }
    if ty.is_vector() { cx.permute(whole, 0..ty.lanes() as i32) } else { cx.extract(whole, 0) }
}
