//! Running allocated code: each instruction reads and writes the registers that it was given, and nothing else.

use super::run::{Flow, Outcome, Stop};
use super::{Data, Interpreter, Program};
use crate::graph::{Code, Item, Location, Op, Type};
use rustc_hash::FxHashMap;

impl Interpreter {
    pub fn run_code(&mut self, program: &Program, code: &Code, fuel: usize) -> Outcome {
        let stop = self.start(program).and_then(|()| self.follow_code(program, code, fuel)).err();
        Outcome { stop, ..std::mem::take(&mut self.outcome) }
    }

    fn follow_code(&mut self, program: &Program, code: &Code, fuel: usize) -> Result<(), Stop> {
        let graph = program.graph;
        let mut places: FxHashMap<Location, Data> = FxHashMap::default();
        let mut block = &code.blocks[0];
        for _ in 0..fuel {
            let mut next = 0;
            for item in &block.items {
                let (node, operands, results) = match item {
                    Item::Node { id, operands, results } => (&graph[*id], operands, results),
                    Item::Move { from, to } => {
                        match places.get(from).cloned() {
                            Some(value) => places.insert(*to, value),
                            None => places.remove(to),
                        };
                        continue;
                    }
                };
                let mut args = Vec::new();
                for (&value, place) in
                    node.operands.iter().zip(operands).filter(|(value, _)| graph.ty(**value).is_data())
                {
                    let ty = graph.ty(value);
                    let junk = || Data::new(ty, |lane| self.meaning.junk(ty.bits(), lane));
                    args.push(match (place, &graph[value.node].op) {
                        (Some(place), _) => places.get(place).map_or_else(junk, |held| held.reinterpret(ty)),
                        (None, Op::Alloca(slot)) => {
                            Data::splat(ty, super::memory::Memory::address_of_slot(slot).into())
                        }
                        (None, _) => self.value(value).cloned().unwrap_or_else(junk),
                    });
                }
                let values = match self.execute(node, &args.iter().collect::<Vec<_>>())? {
                    Flow::Gives(values) => values,
                    Flow::Returns => return Ok(()),
                    Flow::Goes(index) => {
                        next = index;
                        break;
                    }
                };
                let destroyed = match &node.op {
                    Op::Machine(machine) => &machine.instruction.registers.clobbers[..],
                    Op::Call(_) => &code.volatile,
                    _ => &[],
                };
                places.retain(|place, _| !matches!(place, Location::Register(each) if destroyed.contains(each)));
                for (mut value, place) in values.into_iter().zip(results) {
                    // An instruction that writes half of a general register clears the other half.
                    if value.ty == Type::I32 && matches!(node.op, Op::Machine(_)) {
                        value = Data::new(Type::I64, |_| value.cells[0]);
                    }
                    places.extend(place.map(|place| (place, value)));
                }
            }
            block = &code.blocks[block.successors[next]];
        }
        Err(Stop::TooLong)
    }
}
