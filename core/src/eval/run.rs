//! Running a function: effects, machine instructions and control flow.

use super::exact::{self, Lanes};
use super::fold::{Trap, trap};
use super::memory::Memory;
use super::transfer::transfer;
use super::{Cell, Data, Input, Meaning, State};
use crate::graph::*;
use smallvec::{SmallVec, smallvec};

pub(super) type Results = SmallVec<[Data; 1]>;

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
    /// Undefined bits reached an address, a divisor or a branch, so another choice of them might have been undefined
    /// behaviour. The run went on with the junk that it had.
    pub doubtful: bool,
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
                match self.visit(graph, id)? {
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
        match flow? {
            Flow::Gives(results) => {
                self.remember(id, results, if repeatable && !self.outcome.doubtful { from } else { 0 })
            }
            flow => return Ok(Some(flow)),
        }
        Ok(None)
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
            Op::Param(index) if ty.is_data() => return one(self.input.arguments[*index as usize].clone()),
            // The address for results in memory, or a register that may hold a variable argument.
            &Op::Argument { param, .. } if param as usize >= self.input.arguments.len() => {
                return one(Data::splat(ty, Memory::RESULT.into()));
            }
            &Op::Argument { param, part, passing } if passing.indirect == Some(part) => {
                let (address, value) = (Memory::argument(param), &self.input.arguments[param as usize]);
                for (part, offset) in passing.in_memory() {
                    self.outcome.memory.store(address + u64::from(offset), &self.meaning.split(value, passing, part));
                }
                return one(Data::splat(ty, address.into()));
            }
            &Op::Argument { param, part, passing } => {
                return one(self.meaning.split(&self.input.arguments[param as usize], passing, part));
            }
            Op::Symbol(global, offset) => {
                return one(Data::splat(
                    ty,
                    self.outcome.memory.address_of(global).wrapping_add_signed(*offset).into(),
                ));
            }
            Op::Alloca(slot) => return one(self.slot_address(slot, ty)),
            &Op::Masked(masked) => return self.masked(masked, args).map(Flow::Gives),
            Op::Composite(composite) => {
                let result = |pattern| self.pattern(pattern, args, None, 1).map(|mut results| results.remove(0));
                return composite.results.iter().map(result).collect::<Result<_, _>>().map(Flow::Gives);
            }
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
            Op::Machine(machine) => return self.machine(node, machine, args),
            op => {
                let mut results = self.operation(op, node.flags, ty, node.types.len().max(2) - 1, args)?;
                // The second vector of a pair may have other lanes than the first.
                for (data, &own) in results.iter_mut().zip(&node.types).skip(1) {
                    *data = data.reinterpret(own);
                }
                return Ok(Flow::Gives(results));
            }
        }
        Ok(Flow::Gives(Results::new()))
    }

    /// An operation that a machine instruction's pattern may hold too. An interleaved load gives `count` vectors.
    fn operation(&mut self, op: &Op, flags: Flags, ty: Type, count: usize, args: &[&Data]) -> Result<Results, Stop> {
        let mut address = || args.last().map_or(Ok(0), |last| self.settle(last.cells[0]).map(|bits| bits as u64));
        match *op {
            Op::Prefetch(_) => Ok(Results::new()),
            Op::Load(access) => {
                let at = address()?;
                let value = self.outcome.memory.load(at, access.memory(ty));
                let cast = if access.signed { Cast::SExt } else { Cast::ZExt };
                Ok(smallvec![match access.narrow {
                    0 => value,
                    _ => Data::new(ty, |_| self.meaning.cast(cast, value.ty, ty, value.cells[0])),
                }])
            }
            Op::Store(access) => {
                let at = address()?;
                self.outcome.memory.store(at, &args[0].reinterpret(access.memory(args[0].ty)));
                Ok(Results::new())
            }
            Op::Simd(Simd::StoreBySign) => self.store_by_sign(args),
            Op::Simd(simd) if simd.effect() != Effect::None => {
                let at = address()?;
                Ok(transfer(&mut self.outcome.memory, simd, at, ty, count, args))
            }
            _ => {
                match trap(op, args) {
                    Trap::Yes => return Err(Stop::Undefined("divides by zero, or overflows in a division")),
                    Trap::Maybe => self.outcome.doubtful = true,
                    Trap::No => {}
                }
                let result = exact::apply(&self.meaning, op, flags, ty, args);
                Ok(smallvec![result.ok_or_else(|| Stop::Unknown("one of the function's types".into()))?])
            }
        }
    }

    /// The bits of a lane that control flow or an access depends on.
    pub(super) fn settle(&mut self, cell: Cell) -> Result<u128, Stop> {
        self.outcome.doubtful |= !cell.is_known();
        if cell.state == State::Poison { Err(Stop::Undefined("depends on poison")) } else { Ok(cell.bits) }
    }

    fn machine(&mut self, node: &Node, machine: &Machine, args: &[&Data]) -> Result<Flow, Stop> {
        let (given, rest) = args.split_at(args.len() - machine.address.map_or(0, Address::operands));
        let word = |at: usize| rest[at].slice(0, 64);
        let sum = |extra: u128, sources: &[Cell]| {
            Data::new(Type::I64, |_| Cell::derived(word(0).bits.wrapping_add(extra), 64, sources))
        };
        let base = || sum(0, &[word(0)]);
        let (address, stepped) = match machine.address {
            None => (None, None),
            Some(Address::Offset(offset)) => (Some(sum(offset as u128, &[word(0)])), None),
            Some(Address::Indexed { shift, offset }) => {
                (Some(sum((word(1).bits << shift).wrapping_add(offset as u128), &[word(0), word(1)])), None)
            }
            Some(Address::PostConstant(step)) => (Some(base()), Some(sum(step as u128, &[word(0)]))),
            Some(Address::PostRegister) => (Some(base()), Some(sum(word(1).bits, &[word(0), word(1)]))),
        };
        let count = node.types.iter().filter(|ty| ty.is_data()).count() - usize::from(stepped.is_some());
        let loaded;
        let mut slots: SmallVec<[&Data; 4]> = given.into();
        if let (Some(form), Some(address)) = (machine.folded_load(), &address) {
            let at = self.settle(address.cells[0])? as u64;
            loaded = self.outcome.memory.load(at, Type::I8.times(form.bytes.into()));
            slots.insert(form.slot.into(), &loaded);
        }
        let results = match &machine.instruction.meaning {
            Pattern::Shuffle(shuffle) => {
                smallvec![exact::shuffle_bytes(&self.meaning, shuffle.mask(machine.immediate), &slots)]
            }
            pattern => self.pattern(pattern, &slots, address.as_ref(), count)?,
        };
        if machine.targets.is_some() {
            return Ok(Flow::Goes(usize::from(self.settle(results[0].cells[0])? == 0)));
        }
        Ok(Flow::Gives(
            results.iter().chain(&stepped).zip(&node.types).map(|(data, &ty)| data.reinterpret(ty)).collect(),
        ))
    }

    fn pattern(
        &mut self,
        pattern: &Pattern,
        slots: &[&Data],
        address: Option<&Data>,
        count: usize,
    ) -> Result<Results, Stop> {
        Ok(match pattern {
            Pattern::Slot(index, slot) => smallvec![slots[usize::from(*index)].reinterpret(slot.ty)],
            &Pattern::Number(ty, number) => smallvec![Data::splat(ty, number as u128)],
            &Pattern::Undefined(ty) => smallvec![Data::new(ty, |lane| self.meaning.undefined(ty.bits(), lane))],
            Pattern::Address => address.cloned().into_iter().collect(),
            Pattern::Node(op, ty, operands) => {
                let mut args = Vec::with_capacity(operands.len());
                for operand in operands {
                    args.extend(self.pattern(operand, slots, address, 1)?);
                }
                match op {
                    Op::Branch(_) => args.into(),
                    _ => self.operation(op, Flags::NONE, *ty, count, &args.iter().collect::<Vec<_>>())?,
                }
            }
            Pattern::Shuffle(_) => unreachable!("a shuffle is a whole instruction"),
        })
    }
}
