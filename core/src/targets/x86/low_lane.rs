//! The scalar float instructions write the lowest lane of a register, and keep the others.

use super::extended::{QUIET, ROUNDINGS};
use super::intrinsics::{RECIPROCAL, RECIPROCAL_ROOT};
use super::scalar::FLOATS;
use super::vector::{COMPARISONS, FLOAT_ARITHMETIC};
use crate::isa::{Row, Table};
use crate::rewrite::prelude::*;
use crate::targets::shorthand::*;

pub static RULES: &[Rule] = &[Rule {
    id: "x86.low-lane",
    title: "Compute in the lowest lane",
    why: "Only the lowest lane is new, and a scalar instruction keeps the other lanes of its destination. That saves \
          the blend, and often a copy.",
    llvm: "X86's scalar_math_patterns",
    phases: &[Phase::Combine2],
    roots: &[Opcode::Insert, Opcode::Shuffle],
    example: "%sum = fadd <4 x float> %x, %y\n\
              %r = shufflevector <4 x float> %sum, <4 x float> %x, <4 x i32> <i32 0, i32 5, i32 6, i32 7>",
    apply: |cx, root| if cx.graph[root].op == Op::Insert { from_insert(cx, root) } else { from_blend(cx, root) },
    ..Rule::OPTIONAL
}];

/// `[vector, scalar]`: an insert into lane 0, which is not to become a shuffle.
pub static LOW_LANE: Operation = Operation {
    reads: &[Reads::Beside],
    ..Operation::new("low_lane", "", |_, operands| in_lane_zero(operands[0].clone(), operands[1].clone()))
};

pub fn rows(table: &mut Table) {
    for (ty, suffix) in FLOATS {
        let (kept, source) = (|| extract(reg(0, vector_of(ty)), num(Type::I64, 0)), || reg(1, ty));
        table
            .add(format!("mov{suffix} $d, $1"), own(&LOW_LANE, vector_of(ty), [reg(0, vector_of(ty)), source()]))
            .tied(0);
        for (op, name) in FLOAT_ARITHMETIC {
            add(table, format!("{name}{suffix} $d, $1"), binary(op, kept(), source()), ty);
        }
        for (predicate, name) in COMPARISONS {
            add(table, format!("cmp{name}{suffix} $d, $1"), mask(predicate, kept(), source()), ty);
        }
        add(table, format!("sqrt{suffix} $d, $1"), unary(Unary::Sqrt, source()), ty);
        for (direction, op) in ROUNDINGS.into_iter().enumerate() {
            let text = format!("round{suffix} $d, $1, #{}", QUIET | direction);
            add(table, text, unary(op, source()), ty).needs(super::SSE41);
        }
        for (int, size) in [(Type::I32, 'l'), (Type::I64, 'q')] {
            add(table, format!("cvtsi2{suffix}_{size} $d, $1"), cast(Cast::SiToFp, reg(1, int), ty), int);
        }
    }
    let (float, double) = (Type::F32, Type::F64);
    add(table, "rcpss $d, $1".into(), own(&RECIPROCAL, float, [reg(1, float)]), float);
    add(table, "rsqrtss $d, $1".into(), own(&RECIPROCAL_ROOT, float, [reg(1, float)]), float);
    add(table, "cvtss2sd $d, $1".into(), cast(Cast::FpExt, reg(1, float), double), float);
    add(table, "cvtsd2ss $d, $1".into(), cast(Cast::FpTrunc, reg(1, double), float), double);
}

/// `source` is the type of slot 1.
fn add(table: &mut Table, text: String, scalar: Pattern, source: Type) -> Row<'_> {
    let ty = vector_of(scalar.ty());
    table.add(text, own(&LOW_LANE, ty, [reg(0, ty), scalar])).tied(0).memory(1, source.bytes())
}

/// Whether an instruction does a node's operation in the lowest lane. One of several operands must be the destination.
fn has_form(cx: &Cx, ty: Type, node: &Node, is_destination: impl Fn(Value) -> bool) -> bool {
    let does_it = |row: &Instruction| match &row.meaning {
        Pattern::Node(_, _, operands) => matches!(&operands[1], Pattern::Node(op, ..) if *op == node.op),
        _ => false,
    };
    if !cx.table().rows(&Op::Simd(LOW_LANE.simd()), ty).any(does_it) {
        return false;
    }
    match node.operands[..] {
        [a, b] => is_destination(a) || (node.op.commutes() && is_destination(b)),
        [_, _, _] => node.operands.iter().any(|&value| is_destination(value)),
        _ => true,
    }
}

// insert(v, v[0] op x, 0), insert(v, op(x), 0)
fn from_insert(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, ty) = (cx.graph, cx.graph[root].ty());
    let (vector, scalar, 0) = graph.insert_of(root.value())? else { return None };
    // A vector that is being put together from scalars has no lanes to keep.
    let is_being_built = graph.is_constant(vector) || graph.insert_of(vector).is_some();
    if is_being_built || !graph.one_use(scalar) {
        return None;
    }
    if !has_form(cx, ty, &graph[scalar.node], |value| graph.extract(value) == Some((vector, 0))) {
        return None;
    }
    let merged = cx.simd(LOW_LANE.simd(), ty, &[vector, scalar]);
    cx.replace(merged, note!("{} can be computed in the lowest lane of {}.", scalar, vector))
}

// shuffle(v op w, v, <0, 5, 6, 7>) → insert(v, v[0] op w[0], 0)
fn from_blend(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let (a, b, mask) = graph.shuffle(root.value())?;
    let count = mask.len() as i32;
    let (new, vector, first_kept) = match mask[0] {
        0 => (a, b, count),
        lane if lane == count => (b, a, 0),
        _ => return None,
    };
    if !(1..count).all(|lane| mask[lane as usize] == first_kept + lane) || graph.is_constant(vector) {
        return None;
    }
    let computed = graph.through_bitcasts(new);
    let node = &graph[computed.node];
    if !graph.one_use(new) || !graph.one_use(computed) || node.block != graph[root].block {
        return None;
    }
    // The result of a comparison has integer lanes, and a conversion's operand may have.
    let ty = graph.ty(*node.operands.first()?);
    let destination = graph.through_bitcasts(vector);
    let is_destination = |value| graph.through_bitcasts(value) == destination;
    if ty.lanes() != mask.len() || !has_form(cx, ty, node, is_destination) {
        return None;
    }
    let lowest: Values = node.operands.iter().map(|&value| cx.extract(value, 0)).collect();
    let scalar = cx.make_with(node.op.clone(), node.flags, ty.lane(), &lowest);
    let kept = cx.bitcast(vector, ty);
    let merged = cx.simd(LOW_LANE.simd(), ty, &[kept, scalar]);
    let merged = cx.bitcast(merged, graph[root].ty());
    cx.replace(merged, note!("Only the lowest lane of {} is used, beside the others of {}.", computed, vector))
}
