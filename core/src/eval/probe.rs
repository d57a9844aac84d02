//! Finding where a node takes its lanes from by running it on marked ones.
//!
//! This serves the nodes whose moves depend on constants in registers: masked slides, merges and gathers.

use super::run::Flow;
use super::{Cell, Data, Input, Interpreter};
use crate::graph::{Graph, Moves, NodeId, Op, Pattern, Pick, Simd, Value, ones};

/// How many instructions may go into making a constant.
const DEPTH: u32 = 6;

fn only_moves(op: &Op) -> bool {
    match op {
        Op::Select | Op::Splat | Op::Simd(Simd::Gather | Simd::Compress) => true,
        _ => op.own().is_some_and(|own| !matches!(own.moves, Moves::No)),
    }
}

fn pattern_only_moves(pattern: &Pattern) -> bool {
    match pattern {
        Pattern::Node(op, _, operands) => only_moves(op) && operands.iter().all(pattern_only_moves),
        _ => true,
    }
}

/// The source of each lane, if every one is an operand's lane, zero or undefined.
pub fn probe(graph: &Graph, id: NodeId) -> Option<Vec<Pick>> {
    let (node, ty) = (&graph[id], graph[id].ty());
    let moves = match &node.op {
        Op::Machine(machine) => machine.instruction.mode.is_some() && pattern_only_moves(&machine.instruction.meaning),
        op => only_moves(op) && *op != Op::Splat && node.operands.iter().any(|&value| graph.ty(value).is_flags()),
    };
    if !moves || !ty.is_vector() {
        return None;
    }
    let mut interpreter = Interpreter::new(Input::default());
    interpreter.meaning.ir = false;
    let constants: Vec<Option<Data>> =
        node.operands.iter().map(|&value| interpreter.constant(graph, value, DEPTH)).collect();
    // With an operand marked, each of its lanes holds its own index, xor `flip`. The other variables are undefined.
    let mut run = |marked: Option<usize>, flip: u128| {
        let argument = |(index, constant): (usize, &Option<Data>)| {
            let own = graph.ty(node.operands[index]);
            let lanes = if own.size() == ty.size() && own.is_vector() { ty } else { own };
            let mark = |lane: usize| Cell::known((lane as u128 ^ flip) & ones(lanes.bits()));
            let lane = |lane| if marked == Some(index) { mark(lane) } else { mark(lane).blurred(lanes.bits()) };
            constant.clone().unwrap_or_else(|| Data::new(lanes, lane))
        };
        interpreter.result(graph, id, constants.iter().enumerate().map(argument).collect())
    };
    let unmarked =
        |cell: &Cell| if cell.is_known() { (cell.bits == 0).then_some(Pick::Zero) } else { Some(Pick::Nothing) };
    let mut picks: Vec<Pick> = run(None, 0)?.cells.iter().map(unmarked).collect::<Option<_>>()?;
    for operand in (0..constants.len()).filter(|&operand| constants[operand].is_none()) {
        let (plain, flipped) = (run(Some(operand), 0)?, run(Some(operand), u128::MAX)?);
        let mut is_read = false;
        for ((pick, plain), flipped) in picks.iter_mut().zip(plain.cells).zip(flipped.cells) {
            if plain.is_known() && flipped.is_known() && plain.bits ^ flipped.bits == ones(ty.bits()) {
                (*pick, is_read) = (Pick::From(operand, plain.bits as usize), true);
            }
        }
        // A variable that gives no lane must be a mask or an index.
        if !is_read {
            return None;
        }
    }
    Some(picks)
}

impl Interpreter {
    fn result(&mut self, graph: &Graph, id: NodeId, arguments: Vec<Data>) -> Option<Data> {
        let Flow::Gives(mut results) = self.execute(&graph[id], &arguments.iter().collect::<Vec<_>>()).ok()? else {
            return None;
        };
        results.pop()
    }

    /// The value of a constant, or of the instructions that make one.
    fn constant(&mut self, graph: &Graph, value: Value, depth: u32) -> Option<Data> {
        let node = &graph[value.node];
        let is_pure = matches!(node.op, Op::Const(_) | Op::Materialise | Op::Machine(_)) && node.types.len() == 1;
        let depth = depth.checked_sub(1).filter(|_| is_pure && node.ty().is_data())?;
        let arguments =
            node.operands.iter().map(|&operand| self.constant(graph, operand, depth)).collect::<Option<_>>()?;
        self.result(graph, value.node, arguments)
    }
}

#[cfg(test)]
mod tests {
    use crate::trace::MaskLane::{self, From};
    use crate::{Options, Target, explore};

    #[test]
    fn a_masked_slide_shows_where_its_lanes_come_from() {
        let source = "%r = shufflevector <4 x i32> %a, <4 x i32> %b, <4 x i32> <i32 0, i32 4, i32 2, i32 6>";
        let trace = explore(source, &Options { target: Some(Target::Rvv), ..Options::default() }).unwrap().trace();
        let slide = trace.nodes.iter().rfind(|node| node.label == "vslideup.vi (masked)").unwrap();
        let expected: [MaskLane; 4] = [(2, 0), (0, 0), (2, 2), (0, 2)].map(|(operand, lane)| From { operand, lane });
        assert_eq!(slide.mask.as_deref(), Some(&expected[..]));
    }
}
