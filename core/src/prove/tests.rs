//! Whole functions as terms, held against the interpreter.

use super::function::Behaviour;
use super::terms::{Assignment, Kind, Side, Term, Terms, Unknown};
use super::world::Givens;
use crate::eval::exact::Bits;
use crate::eval::{Input, Interpreter, Memory, Program, State};
use crate::graph::{Op, Signature};

/// Runs a state both ways on some inputs, and gives the number of lanes that were compared.
///
/// Nothing is compared if it has a loop, a call, a global or a stack slot, or a result that the two do not share.
pub fn compare_with_interpreter(program: &Program, signature: &Signature) -> Result<usize, String> {
    let (graph, terms) = (program.graph, Terms::default());
    if graph.nodes().any(|id| matches!(graph[id].op, Op::Call(_) | Op::Symbol(..) | Op::Alloca(_) | Op::Math(_))) {
        return Ok(0);
    }
    let mut givens = Givens::new(&terms, program.ir, signature);
    let Ok(behaviour) = Behaviour::of(graph, &mut givens, Side::Source) else { return Ok(0) };
    let mut compared = 0;
    for seed in 0..6 {
        let (input, mut values) = (Input::seeded(signature, seed), Assignment::default());
        for (index, argument) in (0..).zip(&input.arguments) {
            let lanes = givens.parameter(index)?.cells.into_iter().zip(&argument.cells);
            values.extend(lanes.map(|(lane, cell)| (lane.bits, lane.bits.like(cell.bits))));
        }
        let memory = input.memory();
        let outcome = Interpreter::new(input).run(program, 10_000);
        let mut value = |term| value_of(term, &mut values, &memory);
        if outcome.doubtful {
            continue;
        }
        if (value(behaviour.trapped) != 0) != outcome.stop.is_some() {
            return Err(format!("on input {seed}, only one has undefined behaviour: {:?}", outcome.stop));
        }
        let lanes = behaviour
            .results
            .iter()
            .zip(&outcome.results)
            .flat_map(|(ours, theirs)| ours.cells.iter().zip(&theirs.cells));
        for (lane, cell) in lanes.filter(|(_, cell)| cell.state != State::MaybePoison) {
            let (bits, is_poison) = (value(lane.bits), value(lane.poison) != 0);
            if is_poison != (cell.state == State::Poison) || (bits ^ cell.bits) & !cell.unknown != 0 {
                return Err(format!("on input {seed}, {bits:#x} with poison {is_poison} is not {cell:x?}"));
            }
            compared += 1;
        }
    }
    Ok(compared)
}

/// Every choice is zero.
fn value_of<'a>(term: Term<'a>, values: &mut Assignment<'a>, memory: &Memory) -> u128 {
    let leaf = |leaf: Term<'a>| match leaf.kind() {
        Kind::Unknown(Unknown::Byte) => leaf.like(memory.byte(leaf.operand(1).value().unwrap() as u64).bits),
        _ => leaf.like(0),
    };
    term.substitute(values, |_| true, leaf).value().unwrap()
}
