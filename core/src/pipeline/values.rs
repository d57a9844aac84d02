//! Running one state of a function on the user's own values.

use super::Exploration;
use crate::Diagnostic;
use crate::eval::{Input, Interpreter, Memory, Outcome, Program, typed};
use crate::graph::{BlockId, Function, Graph, Kind, NodeId, Op, Type, Value};
use crate::trace::{Inputs, Parameter, Region, Turn, Values};
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;

/// How many blocks a run may enter.
const FUEL: usize = 20_000;
/// The most lanes shown of the memory behind one pointer.
const MOST_LANES: u64 = 1024;

/// The memory behind a pointer parameter.
struct Pointee {
    parameter: usize,
    address: u64,
    /// The lanes that the function reads or writes there.
    lane: Type,
    /// How many bytes are typed or used.
    length: u64,
}

impl Exploration {
    pub fn parameters(&self) -> Vec<Parameter> {
        parameters(&self.function.borrow())
    }

    pub fn random_inputs(&self, seed: u32) -> Inputs {
        Input::seeded(&self.signature, seed).show()
    }

    /// Runs a state. The error says which argument, or whose memory, cannot be read.
    pub fn values(&self, state: u32, inputs: &Inputs) -> Result<Values, Diagnostic> {
        let (input, pointees) = self.prepare(inputs)?;
        if let Some(reason) = self.obstacle(state) {
            return Ok(Values { stopped: Some(reason.into()), ..Values::default() });
        }
        let initial = input.memory();
        let graph = &self.at(state).graph;
        let program = self.program(graph, state);
        let mut interpreter = Interpreter::new(input);
        let (mut outcome, path) = interpreter.run_with_path(&program, FUEL);
        let doubt = || outcome.doubtful.then(|| "an address, a divisor or a branch depends on undefined bits".into());
        let stopped = outcome.stop.as_ref().map(|stop| stop.to_string()).or_else(doubt);

        let mut stale = FxHashSet::default();
        if let Some(cut) = inputs.turn.as_ref().and_then(|turn| Cut::of(&path, turn)) {
            outcome = interpreter.run(&program, cut.end);
            stale = cut.skipped;
        }
        let is_current = |id: &NodeId| graph[*id].block.is_none_or(|block| !stale.contains(&block));
        let shown = |id: NodeId| Some((id.0, interpreter.value(id.value())?.show()));
        Ok(Values {
            nodes: graph.nodes().filter(is_current).filter_map(shown).collect(),
            result: (!outcome.results.is_empty())
                .then(|| outcome.results.iter().flat_map(|result| result.show()).collect()),
            written: written(&outcome),
            stopped,
            stopped_at: outcome.stopped_at.map(|id| id.0),
            memory: pointees.iter().map(|pointee| pointee.region(&initial, &outcome.memory)).collect(),
            entered: entries(&path),
        })
    }

    /// What memory holds at an address when a run on these inputs begins.
    pub fn initial_byte(&self, inputs: &Inputs, address: u64) -> u8 {
        let has_typed_memory = inputs.memory.iter().any(|text| !text.is_empty());
        let memory = match has_typed_memory.then(|| self.prepare(inputs)) {
            Some(Ok((input, _))) => input.memory(),
            _ => Memory::new(inputs.seed.into()),
        };
        memory.byte(address).bits as u8
    }

    /// Reads the arguments and the memory. A trial run tells which lanes typed numbers are meant as, and a second one
    /// how far the function goes with them.
    fn prepare(&self, inputs: &Inputs) -> Result<(Input, Vec<Pointee>), Diagnostic> {
        let mut input = Input::parse(&self.function.borrow(), inputs)?;
        let mut pointees = self.pointees(&input);
        let mut given = FxHashMap::default();
        for pointee in &mut pointees {
            let Some(text) = inputs.memory.get(pointee.parameter) else { continue };
            let bytes = typed::bytes(text, pointee.lane).map_err(|why| {
                let name = &self.function.borrow().param_names[pointee.parameter];
                Diagnostic::new(format!("the memory behind {name}: {why}"))
            })?;
            pointee.lane = typed::lane_type(text).0.unwrap_or(pointee.lane);
            pointee.length = bytes.len() as u64;
            given.extend((0..).map(|at| pointee.address.wrapping_add(at)).zip(bytes));
        }
        input.given = Arc::new(given);
        if !inputs.memory.is_empty() {
            for (pointee, used) in pointees.iter_mut().zip(self.pointees(&input)) {
                pointee.length = pointee.length.max(used.length);
            }
        }
        Ok((input, pointees))
    }

    /// What the function as it was written does behind each pointer.
    fn pointees(&self, input: &Input) -> Vec<Pointee> {
        let pointers =
            input.arguments.iter().enumerate().filter(|(_, it)| it.ty.kind == Kind::Ptr && !it.ty.is_vector());
        let pointee = |(parameter, pointer): (usize, &crate::eval::Data)| Pointee {
            parameter,
            address: pointer.cells[0].bits as u64,
            lane: Type::I8,
            length: 0,
        };
        let mut pointees: Vec<Pointee> = pointers.map(pointee).collect();
        if pointees.is_empty() || self.obstacle(0).is_some() {
            return pointees;
        }
        let graph = &self.at(0).graph;
        let mut interpreter = Interpreter::new(input.clone());
        interpreter.run(&Program::new(graph, true, None), FUEL);
        for (id, pointer, ty) in graph.nodes().filter_map(|id| access(graph, id)) {
            let was_reached = graph[id].operands.iter().skip(1).all(|&operand| interpreter.value(operand).is_some());
            let Some(address) = interpreter.value(pointer).filter(|_| was_reached) else { continue };
            let address = address.cells[0].bits as u64;
            let is_behind = |it: &&mut Pointee| address.wrapping_sub(it.address) < typed::MOST_BYTES as u64;
            let Some(pointee) = pointees.iter_mut().filter(is_behind).max_by_key(|it| it.address) else { continue };
            if pointee.length == 0 && ty.bits().is_multiple_of(8) {
                pointee.lane = ty.lane();
            }
            pointee.length = pointee.length.max(address.wrapping_sub(pointee.address) + u64::from(ty.bytes()));
        }
        pointees
    }
}

pub(super) fn parameters(function: &Function) -> Vec<Parameter> {
    let named = function.param_names.iter().zip(&function.signature.params);
    named.map(|(name, param)| Parameter { name: name.clone(), ty: param.ty.to_string() }).collect()
}

/// For a load or a store: itself, its address and the type that it moves.
fn access(graph: &Graph, id: NodeId) -> Option<(NodeId, Value, Type)> {
    let node = &graph[id];
    let ty = match node.op {
        Op::Load(_) => node.ty(),
        Op::Store(_) => graph.ty(node.operands[1]),
        _ => return None,
    };
    Some((id, *node.operands.last()?, ty)).filter(|_| ty.is_data())
}

impl Pointee {
    fn region(&self, before: &Memory, after: &Memory) -> Region {
        let size = u64::from(self.lane.bytes());
        let lanes = self.length.div_ceil(size);
        let read = |memory: &Memory| -> Vec<String> {
            let lane = |index: u64| memory.load(self.address.wrapping_add(index * size), self.lane).show();
            (0..lanes.min(MOST_LANES)).flat_map(lane).collect()
        };
        Region {
            parameter: self.parameter as u32,
            ty: self.lane.to_string(),
            before: read(before),
            after: read(after),
            more: lanes.saturating_sub(MOST_LANES) as u32,
        }
    }
}

fn written(outcome: &Outcome) -> Vec<(u64, String)> {
    let byte = |address| (address, outcome.memory.byte(address).show(Type::I8));
    let mut written: Vec<(u64, String)> = outcome.memory.written().map(byte).collect();
    written.sort();
    written
}

/// How often each block was entered, by its number.
fn entries(path: &[BlockId]) -> Vec<u32> {
    let mut counts = vec![0; path.iter().map(|block| block.index() + 1).max().unwrap_or(0)];
    path.iter().for_each(|block| counts[block.index()] += 1);
    counts
}

/// Where one turn of a loop ends in the path of a run.
struct Cut {
    end: usize,
    /// The blocks that earlier turns went through, and this one did not.
    skipped: FxHashSet<BlockId>,
}

impl Cut {
    fn of(path: &[BlockId], turn: &Turn) -> Option<Self> {
        let starts: Vec<usize> = (0..path.len()).filter(|&index| path[index].0 == turn.block).collect();
        let number = (turn.number as usize).clamp(1, starts.len().max(1));
        let start = *starts.get(number - 1)?;
        let end = starts.get(number).copied().unwrap_or(path.len());
        let mut skipped: FxHashSet<BlockId> = path[starts[0]..start].iter().copied().collect();
        for block in &path[start..end] {
            skipped.remove(block);
        }
        Some(Self { end, skipped })
    }
}
