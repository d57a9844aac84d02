//! Vector work of which only one lane is wanted.

use super::dies_with;
use crate::analysis::lanes::{Source, history};
use crate::rewrite::prelude::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "extract.scalarise",
        title: "Compute only the lane that is extracted",
        why: "The operation treats each lane alone, and that lane of all its operands but one is at hand as a scalar. \
          The scalar operation needs no vectors to be built.",
        llvm: "cheapToScalarize",
        roots: &[Opcode::Extract],
        example: "%in = insertelement <4 x float> %v, float %x, i64 0\n%product = fmul <4 x float> %in, %w\n\
              %lane = extractelement <4 x float> %product, i64 0",
        near_miss: "%sum = add <4 x i32> %v, %w\n%lane = extractelement <4 x i32> %sum, i64 1",
        apply: scalarise,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "extract.any-lane",
        title: "Know a lane whatever its index",
        why: "The vector is a splat, or the lane was inserted or extracted at this very index. \
          So the index need not be known, and nothing has to go through memory.",
        llvm: "simplifyExtractElementInst",
        roots: &[Opcode::Extract, Opcode::Insert],
        example: "%with = insertelement <4 x i32> %v, i32 %x, i32 %at\n%back = extractelement <4 x i32> %with, i32 %at",
        apply: any_lane,
        ..Rule::OPTIONAL
    },
];

/// The scalar that a shuffle of an insert puts in every lane that it defines.
pub fn splat_source(graph: &Graph, value: Value) -> Option<Value> {
    let (input, _, mask) = graph.shuffle(value)?;
    let (_, scalar, lane) = graph.insert_of(input)?;
    mask.iter().all(|&index| index == NO_LANE || index == lane as i32).then_some(scalar)
}

fn any_lane(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let operands = &graph[root].operands;
    let vector = operands[0];
    let index = *operands.last()?;
    if graph.is_constant(index) {
        return None;
    }
    let earlier = graph.operands_of::<3>(vector, &Op::Insert).filter(|earlier| earlier[2] == index);
    let new = match (&operands[..], earlier) {
        // extract(insert(v, x, i), i) → x
        ([_, _], Some([_, scalar, _])) => scalar,
        // extract(splat(x), i) → x
        ([_, _], None) if graph.lanes(vector).is_some_and(|lanes| !lanes.contains(&Lane::Undef)) => {
            cx.bits(graph[root].ty(), graph.number(vector)?)
        }
        ([_, _], None) => splat_source(graph, vector)?,
        // insert(insert(v, x, i), y, i) → insert(v, y, i)
        (&[_, scalar, _], Some([before, ..])) => cx.rebuild(root, &[before, scalar, index]).value(),
        // insert(v, extract(v, i), i) → v
        _ if graph.operands_of(operands[1], &Op::Extract) == Some([vector, index]) => vector,
        _ => return None,
    };
    cx.replace(new, note!("Whichever lane {} names, {} is {}.", index, root, new))
}

fn can_scalarise(node: &Node) -> bool {
    node.op.is_lanewise() && node.op != Op::Freeze
}

fn scalarise(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let (vector, lane) =
        graph.extract(root.value()).filter(|found| can_scalarise(&graph[found.0.node]) && graph.one_use(found.0))?;
    let mut extracts = Vec::new();
    let new = computed(cx, vector, lane, 4, &mut extracts);
    if extracts.len() > 1 {
        return cx.decline(note!(
            "Lane {} of {} would take {} extracts in place of one.",
            lane,
            vector,
            extracts.len()
        ));
    }
    cx.replace(new, note!("Only lane {} of {} is used, so only that is computed.", lane, vector))
}

/// One lane of a lane-wise operation, as the scalar operation. `extracts` gathers the vectors that it has to read.
fn computed(cx: &mut Cx, vector: Value, lane: usize, depth: u32, extracts: &mut Vec<Value>) -> Value {
    let node = &cx.graph[vector.node];
    let operands: Values =
        node.operands.iter().map(|&operand| scalar(cx, operand, vector.node, lane, depth, extracts)).collect();
    cx.make_with(node.op.clone(), node.flags, node.ty().lane(), &operands)
}

fn scalar(cx: &mut Cx, vector: Value, user: NodeId, lane: usize, depth: u32, extracts: &mut Vec<Value>) -> Value {
    let graph = cx.graph;
    let ty = graph.ty(vector);
    if !ty.is_vector() {
        return vector;
    }
    for place in history(graph, vector, lane as u32 * ty.bits(), ty.bits()).take(8) {
        match place {
            Source::Constant(bits) => return cx.constant(ty.lane(), [bits]),
            Source::Bits(value, 0) if graph.ty(value) == ty.lane() => return value,
            Source::Bits(..) => {}
        }
    }
    let before = extracts.len();
    if depth > 0 && can_scalarise(&graph[vector.node]) && dies_with(graph, vector, user) {
        let new = computed(cx, vector, lane, depth - 1, extracts);
        if extracts.len() <= before + 1 {
            return new;
        }
        extracts.truncate(before);
    }
    if !extracts.contains(&vector) {
        extracts.push(vector);
    }
    cx.extract(vector, lane)
}
