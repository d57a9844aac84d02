//! Running a function: effects, machine instructions and control flow.

use super::exact::{self, Effects, Lanes, split};
use super::fold::{Trap, trap};
use super::memory::Memory;
use super::{Cell, Data, Input, Meaning, State};
use crate::graph::*;
use smallvec::{SmallVec, smallvec};

pub(super) type Results = exact::Results<Cell>;

/// Why a run ended without returning.
#[derive(Clone, Debug, PartialEq)]
pub enum Stop {
    Undefined(&'static str),
    TooLong,
    /// A callee does not return, which is no fault.
    Exits,
    /// We give this construct no meaning.
    Unknown(String),
    /// It reaches a stand-in, which does not do the work of what it is named for.
    StandIn(String),
}

impl std::fmt::Display for Stop {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Stop::Undefined(what) => write!(f, "it {what}, which is undefined behaviour"),
            Stop::Exits => f.write_str("it ends in a call that does not return"),
            Stop::StandIn(name) => write!(f, "it reaches the stand-in for {name}"),
            Stop::TooLong => f.write_str("it runs for too long"),
            Stop::Unknown(construct) => write!(f, "the interpreter does not model {construct}"),
        }
    }
}

/// All that the caller of a function can see of one run.
#[derive(Clone, Debug, Default)]
pub struct Outcome {
    pub results: Vec<Data>,
    pub memory: Memory,
    /// Each call's callee and arguments, and the memory that it found.
    pub calls: Vec<(String, Vec<Data>, Memory)>,
    pub stop: Option<Stop>,
    /// The node that caused the stop, if one did.
    pub stopped_at: Option<NodeId>,
    /// Undefined bits reached an address, a divisor or a branch, so another choice of them might have been undefined
    /// behaviour. The run went on with the junk that it had.
    pub doubtful: bool,
    /// It touched memory that a real run may not, such as that at null. Here every address is valid.
    pub strays: bool,
}

/// A state of the graph, in an order in which it can run.
pub struct Program<'a> {
    pub graph: &'a Graph,
    pub ir: bool,
    constants: Vec<NodeId>,
    blocks: Vec<Vec<NodeId>>,
}

impl<'a> Program<'a> {
    /// Without a schedule, any order that the edges allow.
    pub fn new(graph: &'a Graph, ir: bool, schedule: Option<&[Vec<NodeId>]>) -> Self {
        let constants = graph.nodes().filter(|&id| graph[id].block.is_none()).collect();
        Self { graph, ir, constants, blocks: schedule.map_or_else(|| graph.listing(), <[_]>::to_vec) }
    }
}

/// What a node last gave.
#[derive(Clone, Default)]
struct Memo {
    results: Results,
    /// A hash of the results, and one of the operands that they were computed from.
    hash: u64,
    from: u64,
    /// The run in which it was last reached.
    run: u32,
}

/// Runs states of one function on one input. It remembers what each node gave, so that running the next state costs
/// little more than the nodes whose operands have changed.
pub struct Interpreter {
    pub input: Input,
    pub(super) meaning: Meaning,
    pub(super) outcome: Outcome,
    memos: Vec<Option<Box<Memo>>>,
    run: u32,
}

/// What happens after a node.
pub(super) enum Flow {
    Gives(Results),
    /// To the terminator's successor with this index.
    Goes(usize),
    Returns,
}

impl Interpreter {
    pub fn new(input: Input) -> Self {
        let meaning = Meaning { ir: true, seed: mix(input.seed.into()) | 1 };
        Self { input, meaning, outcome: Outcome::default(), memos: Vec::new(), run: 0 }
    }

    /// What a node gave in the last run, if that reached it.
    pub fn value(&self, value: Value) -> Option<&Data> {
        let memo = self.memos.get(value.node.index())?.as_ref().filter(|memo| memo.run == self.run)?;
        memo.results.get(value.result as usize)
    }

    /// Runs until the function returns, or has entered `fuel` blocks.
    pub fn run(&mut self, program: &Program, fuel: usize) -> Outcome {
        self.run_watched(program, fuel, &mut |_| {})
    }

    /// As [`Self::run`], with the blocks in the order in which they were entered.
    pub fn run_with_path(&mut self, program: &Program, fuel: usize) -> (Outcome, Vec<BlockId>) {
        let mut path = Vec::new();
        let outcome = self.run_watched(program, fuel, &mut |block| path.push(block));
        (outcome, path)
    }

    fn run_watched(&mut self, program: &Program, fuel: usize, enter: &mut dyn FnMut(BlockId)) -> Outcome {
        let stop = self.start(program).and_then(|()| self.follow(program, fuel, enter)).err();
        Outcome { stop, ..std::mem::take(&mut self.outcome) }
    }

    pub(super) fn start(&mut self, program: &Program) -> Result<(), Stop> {
        if std::mem::replace(&mut self.meaning.ir, program.ir) != program.ir {
            self.memos.clear();
        }
        if self.run.is_multiple_of(64) {
            let run = self.run;
            self.memos.iter_mut().for_each(|memo| drop(memo.take_if(|memo| memo.run != run)));
        }
        self.run += 1;
        self.memos.resize(program.graph.len(), None);
        self.outcome = Outcome { memory: self.input.memory(), ..Outcome::default() };
        program.constants.iter().try_for_each(|&id| self.visit(program.graph, id).map(drop))
    }

    fn follow(&mut self, program: &Program, fuel: usize, enter: &mut dyn FnMut(BlockId)) -> Result<(), Stop> {
        let graph = program.graph;
        let (mut from, mut block) = (BlockId::ENTRY, BlockId::ENTRY);
        for _ in 0..fuel {
            enter(block);
            let nodes = &program.blocks[block.index()];
            let (phis, rest) = nodes.split_at(nodes.partition_point(|&id| graph[id].op.is_phi()));
            let incoming = |&id: &NodeId| {
                let at = graph[id].op.predecessors()?.iter().position(|&each| each == from)?;
                Some(self.value(graph[id].operands[at])?.reinterpret(graph[id].ty()))
            };
            let values: Option<Vec<Data>> = phis.iter().map(incoming).collect();
            for (&id, value) in phis.iter().zip(values.ok_or(Stop::Undefined("reads a value that is not there"))?) {
                self.remember(id, smallvec![value], 0);
            }
            for &id in rest {
                match self.visit(graph, id).inspect_err(|_| self.outcome.stopped_at = Some(id))? {
                    Some(Flow::Goes(index)) => (from, block) = (block, graph[id].op.successors()[index]),
                    Some(Flow::Returns) => return Ok(()),
                    _ => {}
                }
            }
        }
        Err(Stop::TooLong)
    }

    fn remember(&mut self, id: NodeId, results: Results, from: u64) {
        self.memos[id.index()] = Some(Box::new(Memo { hash: stable_hash(&results[..]), results, from, run: self.run }));
    }

    /// Runs one node. Only a terminator has a flow.
    fn visit(&mut self, graph: &Graph, id: NodeId) -> Result<Option<Flow>, Stop> {
        let node = &graph[id];
        let mut from = 1;
        for value in &node.operands {
            let memo = self.memos[value.node.index()].as_ref().filter(|memo| memo.run == self.run);
            from = mix(from ^ memo.ok_or(Stop::Undefined("reads a value that is not there"))?.hash)
                + u64::from(value.result) % 2;
        }
        let uses_memory =
            matches!(node.op, Op::Symbol(..) | Op::Argument { passing: Passing { indirect: Some(_), .. }, .. });
        let repeatable = node.chain_result().is_none() && !node.is_root() && !uses_memory;
        if let Some(memo) = self.memos[id.index()].as_mut().filter(|memo| memo.from == from) {
            memo.run = self.run;
            return Ok(None);
        }
        let memos = std::mem::take(&mut self.memos);
        let data = |value: &Value| memos[value.node.index()].as_ref()?.results.get(value.result as usize);
        let args: SmallVec<[&Data; 4]> = node.operands.iter().filter_map(data).collect();
        let flow = self.execute(node, &args);
        drop(args);
        self.memos = memos;
        let mut flow = flow?;
        if self.meaning.ir {
            self.keep_promises(graph, node, &mut flow);
        }
        match flow {
            Flow::Gives(results) => {
                self.remember(id, results, if repeatable && !self.outcome.doubtful { from } else { 0 })
            }
            flow => return Ok(Some(flow)),
        }
        Ok(None)
    }

    /// Makes poison of what `nofpclass` rules out.
    fn keep_promises(&mut self, graph: &Graph, node: &Node, flow: &mut Flow) {
        match (&node.op, flow) {
            (&Op::Param(index), Flow::Gives(results)) => results[0].exclude(graph.excluded.of_param(index)),
            (Op::Call(call), Flow::Gives(results)) => {
                results.iter_mut().zip(&call.signature.results).for_each(|(data, typed)| data.exclude(typed.excluded));
            }
            (Op::Return(_), _) => self.outcome.results.iter_mut().for_each(|data| data.exclude(graph.excluded.result)),
            _ => {}
        }
    }

    /// Runs a node on its operands, chains left out.
    pub(super) fn execute(&mut self, node: &Node, args: &[&Data]) -> Result<Flow, Stop> {
        let ty = node.ty();
        let one = |data| Ok(Flow::Gives(smallvec![data]));
        match node.op.meaning() {
            Op::Builtin(Builtin::Trap) | Op::Fence(Fence::Trap) => return Err(Stop::Exits),
            Op::Builtin(Builtin::LoadRelative) => return one(self.load_relative(args[0], args[1])?),
            Op::Builtin(_) => return Err(Stop::Unknown("variable arguments".into())),
            Op::Start | Op::Join | Op::Fence(_) => {}
            Op::Param(index) if ty.is_data() => return one(self.argument(*index)),
            // The address for results in memory, or a register that may hold a variable argument.
            &Op::Argument { param, .. } if param as usize >= self.input.arguments.len() => {
                return one(Data::splat(ty, Memory::RESULT.into()));
            }
            &Op::Argument { param, part, passing } if passing.indirect == Some(part) => {
                let (address, value) = (Memory::argument(param), self.argument(param));
                for (part, offset) in passing.in_memory() {
                    self.outcome
                        .memory
                        .store(address + u64::from(offset), &split(&self.meaning, &value, passing, part));
                }
                return one(Data::splat(ty, address.into()));
            }
            &Op::Argument { param, part, passing } => {
                return one(split(&self.meaning, &self.argument(param), passing, part));
            }
            Op::Symbol(global, offset) => {
                return one(Data::splat(
                    ty,
                    self.outcome.memory.address_of(global).wrapping_add_signed(*offset).into(),
                ));
            }
            Op::Alloca(slot) => return one(self.slot_address(slot, ty)),
            &Op::Masked(masked) if masked.has_length => return self.predicated(masked, ty, args).map(Flow::Gives),
            &Op::Masked(masked) => return self.masked(masked, args).map(Flow::Gives),
            Op::StandIn(name) => return Err(Stop::StandIn(name.to_string())),
            &Op::Bulk(bulk, _) => self.bulk(bulk, args)?,
            Op::Assume if self.settle(args[0].cells[0])? == 0 => return Err(Stop::Undefined("assumes what is false")),
            Op::Assume => {}
            Op::Call(call) if let Some(barrier) = &call.barrier => {
                return Ok(Flow::Gives(barrier.ties.iter().map(|&argument| args[argument].clone()).collect()));
            }
            Op::Call(call) => {
                let results = self.call(call, args);
                let exits = self.input.last_call == Some(self.outcome.calls.len());
                return if exits { Err(Stop::Exits) } else { Ok(Flow::Gives(results)) };
            }
            Op::Jump(_) => return Ok(Flow::Goes(0)),
            Op::Branch(_) => return Ok(Flow::Goes(usize::from(self.settle(args[0].cells[0])? == 0))),
            Op::Switch(switch) => {
                let value = self.settle(args[0].cells[0])?;
                return Ok(Flow::Goes(
                    switch.cases.iter().position(|case| case.0 == value).unwrap_or(switch.cases.len()),
                ));
            }
            Op::Return(delivery) => {
                self.outcome.results = self.returned(delivery.as_deref(), args);
                return Ok(Flow::Returns);
            }
            Op::Unreachable => return Err(Stop::Undefined("reaches `unreachable`")),
            Op::Opaque(opaque) => return Err(Stop::Unknown(opaque.construct.clone())),
            Op::Machine(Machine { targets: Some(_), .. }) => {
                let condition = self.perform(node, args)?[0].cells[0];
                return Ok(Flow::Goes(usize::from(self.settle(condition)? == 0)));
            }
            _ => return self.perform(node, args).map(Flow::Gives),
        }
        Ok(Flow::Gives(Results::new()))
    }

    /// The bits of a computed NaN are open, and defined all the same.
    fn demand_defined(&mut self, value: &Data) -> Result<(), Stop> {
        if value.cells.iter().any(|cell| cell.state == State::Poison) {
            return Err(Stop::Undefined("has poison where it promises `noundef`"));
        }
        let is_defined = |cell: &Cell| cell.state == State::Nan || cell.is_known();
        self.outcome.doubtful |= !value.cells.iter().all(is_defined);
        Ok(())
    }

    /// The bits of a lane that control flow or an access depends on.
    pub(super) fn settle(&mut self, cell: Cell) -> Result<u128, Stop> {
        self.outcome.doubtful |= !cell.is_known();
        if cell.state == State::Poison { Err(Stop::Undefined("depends on poison")) } else { Ok(cell.bits) }
    }

    /// The address of an access.
    pub(super) fn place(&mut self, cell: Cell, is_write: bool) -> Result<u64, Stop> {
        let address = self.settle(cell)? as u64;
        self.outcome.strays |= !self.outcome.memory.is_ordinary(address, is_write);
        Ok(address)
    }

    /// An argument, which from the DAG on has undefined bits where it had poison.
    fn argument(&self, index: u32) -> Data {
        let given = &self.input.arguments[index as usize];
        let lane = |at: usize| match given.cells[at] {
            Cell { state: State::Poison, .. } => self.meaning.poison(given.ty.bits(), at),
            cell => cell,
        };
        Data::new(given.ty, lane)
    }
}

impl Effects for Interpreter {
    type Lanes = Meaning;
    type Stop = Stop;

    fn lanes(&self) -> Meaning {
        self.meaning
    }

    fn load(&mut self, address: Cell, ty: Type) -> Result<Data, Stop> {
        let address = self.place(address, false)?;
        Ok(self.outcome.memory.load(address, ty))
    }

    fn store(&mut self, address: Cell, value: &Data) -> Result<(), Stop> {
        let address = self.place(address, true)?;
        self.outcome.memory.store(address, value);
        Ok(())
    }

    fn masked_access(&mut self, op: Simd, ty: Type, args: &[&Data]) -> Result<Results, Stop> {
        match op {
            Simd::LoadLanes(spread) => self.access_lanes(false, spread, args),
            Simd::StoreLanes(spread) => self.access_lanes(true, spread, args),
            _ => self.access_by_sign(op, ty, args),
        }
    }

    fn guard(&mut self, op: &Op, args: &[&Data]) -> Result<(), Stop> {
        if *op == Op::NoUndef {
            return self.demand_defined(args[0]);
        }
        match trap(op, args) {
            Trap::Yes => return Err(Stop::Undefined("divides by zero, or overflows in a division")),
            Trap::Maybe => self.outcome.doubtful = true,
            Trap::No => {}
        }
        Ok(())
    }

    fn has_no_meaning(&self) -> Stop {
        Stop::Unknown("one of the function's types".into())
    }
}
