//! Running allocated code: each instruction reads and writes the registers that it was given, and nothing else.

use super::exact::Lanes;
use super::run::{Flow, Outcome, Stop};
use super::{Data, Interpreter, Program};
use crate::graph::{Cast, Code, Item, Location, Mode, Op, Type, signed};
use rustc_hash::FxHashMap;

/// What each register, and each register's worth of the stack, holds.
struct Places {
    held: FxHashMap<Location, Data>,
    vector_bytes: u32,
}

impl Places {
    fn read(&self, place: Location, ty: Type, junk: impl Fn(Type) -> Data) -> Data {
        let count = ty.registers(self.vector_bytes);
        let each = if count > 1 { ty.times(ty.lanes() / usize::from(count)) } else { ty };
        let part = |index| match self.held.get(&place.part(index, self.vector_bytes)) {
            Some(held) => held.reinterpret(each),
            None => junk(each),
        };
        Data { ty, cells: (0..count).flat_map(|index| part(index).cells).collect() }
    }

    fn write(&mut self, place: Location, value: Data) {
        let (ty, count) = (value.ty, value.ty.registers(self.vector_bytes));
        if count == 1 {
            self.held.insert(place, value);
            return;
        }
        for (index, cells) in (0..).zip(value.cells.chunks(ty.lanes() / usize::from(count))) {
            let part = Data { ty: ty.times(cells.len()), cells: cells.to_vec() };
            self.held.insert(place.part(index, self.vector_bytes), part);
        }
    }

    fn has_sign(&self, place: Location) -> bool {
        let word = self.held.get(&place).map(|held| held.slice(0, 64).bits);
        word.is_some_and(|bits| signed(bits, 32) == signed(bits, 64))
    }

    fn copy(&mut self, from: Location, to: Location) {
        for index in 0..from.width(to) {
            let [from, to] = [from, to].map(|end| end.part(index, self.vector_bytes));
            match self.held.get(&from).cloned() {
                Some(value) => self.held.insert(to, value),
                None => self.held.remove(&to),
            };
        }
    }
}

impl Interpreter {
    /// Runs the code as it is in a state.
    pub fn run_code(&mut self, program: &Program, code: &Code, state: u32, fuel: usize) -> Outcome {
        let stop = self.start(program).and_then(|()| self.follow_code(program, code, state, fuel)).err();
        Outcome { stop, ..std::mem::take(&mut self.outcome) }
    }

    fn follow_code(&mut self, program: &Program, code: &Code, state: u32, fuel: usize) -> Result<(), Stop> {
        let graph = program.graph;
        let mut places = Places { held: FxHashMap::default(), vector_bytes: code.vector_bytes };
        let mut in_force = None::<Mode>;
        let mut block = &code.blocks[0];
        for _ in 0..fuel {
            let mut next = 0;
            for item in &block.items {
                let before = in_force;
                in_force = in_force.filter(|&mode| !item.outdates(mode));
                let (node, operands, results) = match item {
                    Item::Node { id, operands, results } => {
                        let is_met = |demand: Mode| before.is_some_and(|mode| demand.admits(mode));
                        if state >= code.modes_from && !graph.placed_mode(*id, operands).is_none_or(is_met) {
                            return Err(Stop::Undefined("runs a vector instruction in the wrong mode"));
                        }
                        (&graph[*id], operands, results)
                    }
                    &Item::Move { from, to } => {
                        places.copy(from, to);
                        continue;
                    }
                    Item::Mode { mode, states } => {
                        in_force = states.contains(&state).then_some(*mode).or(in_force);
                        continue;
                    }
                };
                let mut args = Vec::new();
                for (&value, place) in
                    node.operands.iter().zip(operands).filter(|(value, _)| graph.ty(**value).is_data())
                {
                    let ty = graph.ty(value);
                    let junk = |ty: Type| Data::new(ty, |lane| self.meaning.undefined(ty.bits(), lane));
                    args.push(match (place, &graph[value.node].op) {
                        (&Some(place), _) => places.read(place, ty, junk),
                        (None, Op::Alloca(slot)) => self.slot_address(slot, ty),
                        (None, _) => self.value(value).cloned().unwrap_or_else(|| junk(ty)),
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
                    Op::Call(_) => {
                        in_force = None;
                        &code.volatile
                    }
                    _ => &[],
                };
                places.held.retain(|place, _| !matches!(place, Location::Register(each) if destroyed.contains(each)));
                for (mut value, place) in values.into_iter().zip(results) {
                    if let (Op::Machine(machine), Type::I32) = (&node.op, value.ty) {
                        let has_sign = |place: &Option<Location>| place.is_none_or(|place| places.has_sign(place));
                        let passes_sign = machine
                            .instruction
                            .passes_sign_from()
                            .is_some_and(|slots| operands[slots].iter().all(has_sign));
                        let cast = if passes_sign { Cast::SExt } else { machine.instruction.upper.cast() };
                        value = Data::new(Type::I64, |_| self.meaning.cast(cast, Type::I32, Type::I64, value.cells[0]));
                    }
                    if let Some(place) = *place {
                        places.write(place, value);
                    }
                }
            }
            block = &code.blocks[block.successors[next]];
        }
        Err(Stop::TooLong)
    }
}
