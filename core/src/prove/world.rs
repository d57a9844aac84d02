//! Running one node on terms.

use super::history::{Address, History};
use super::lanes::{Symbol, Symbolic, Symbols};
use super::terms::{Assignment, Role, Side, Term, Terms};
use crate::eval::exact::{self, Bits, Effects, Lanes, Results, Vector};
use crate::eval::{Cell, Data, Input, ignores_flags};
use crate::graph::*;
use rustc_hash::FxHashMap;
use smallvec::smallvec;
use std::sync::Arc;

/// Every load is held against every store before it, so their number has a bound.
const MOST_STORED_BYTES: usize = 1024;

/// Why there is no proof.
pub type Obstacle = String;

/// What both sides are given.
pub struct Givens<'a> {
    pub lanes: Symbolic<'a>,
    types: Vec<Type>,
    parameters: FxHashMap<u32, Symbols<'a>>,
    /// The address of each global and each stack slot.
    globals: FxHashMap<String, Term<'a>>,
    slots: FxHashMap<u32, Term<'a>>,
    constants: FxHashMap<Term<'a>, Arc<Global>>,
}

impl<'a> Givens<'a> {
    pub fn new(terms: &'a Terms, ir: bool, signature: &Signature) -> Self {
        Self {
            lanes: Symbolic { terms, ir },
            types: signature.params.iter().map(|param| param.ty).collect(),
            parameters: FxHashMap::default(),
            globals: FxHashMap::default(),
            slots: FxHashMap::default(),
            constants: FxHashMap::default(),
        }
    }

    pub fn parameter(&mut self, index: u32) -> Result<Symbols<'a>, Obstacle> {
        let ty = *self.types.get(index as usize).ok_or_else(|| unmodelled("an argument that has no parameter"))?;
        if !ty.is_data() {
            return Err(unmodelled("one of the function's types"));
        }
        Ok(self.parameters.entry(index).or_insert_with(|| self.lanes.input(ty)).clone())
    }

    /// Set if a lane of an argument is poison.
    pub fn has_poison(&self) -> Term<'a> {
        let mut bits: Vec<Term> = self.parameters.values().flat_map(|it| &it.cells).map(|lane| lane.poison).collect();
        bits.sort_unstable();
        self.lanes.terms.any(bits)
    }

    /// The arguments that a model gives. Those of which it says nothing are as in `rest`.
    pub fn input(&self, model: &Assignment<'a>, mut rest: Input) -> Input {
        let value = |term: Term<'a>| model.get(&term).and_then(|constant| constant.value()).unwrap_or(0);
        let cell = |lane: Symbol<'a>| match value(lane.poison) {
            0 => Cell::known(value(lane.bits)),
            _ => Cell::poisoned(lane.bits.width()),
        };
        for (&index, symbols) in &self.parameters {
            rest.arguments[index as usize] = Data::new(symbols.ty, |lane| cell(symbols.cells[lane]));
        }
        rest
    }

    fn address(&self) -> Term<'a> {
        self.lanes.terms.variable(Role::Input, 64)
    }

    fn global(&mut self, global: &Arc<Global>) -> Term<'a> {
        let address = self.globals.get(&global.name).copied().unwrap_or_else(|| self.address());
        self.globals.insert(global.name.clone(), address);
        self.constants.insert(address, global.clone());
        address
    }

    fn slot(&mut self, slot: &StackSlot) -> Term<'a> {
        let address = self.slots.get(&slot.number).copied().unwrap_or_else(|| self.address());
        *self.slots.entry(slot.number).or_insert(address)
    }
}

pub fn unmodelled(what: &str) -> Obstacle {
    format!("the prover does not model {what}")
}

/// What happens after a node.
#[derive(Clone)]
pub enum Flow<'a> {
    Gives(Results<Symbol<'a>>),
    /// To each block when its condition is set.
    Goes(Vec<(BlockId, Term<'a>)>),
    Returns(Vec<Symbols<'a>>),
}

/// One byte that a run reads or writes.
#[derive(Clone, Copy)]
pub struct Access<'a> {
    pub when: Term<'a>,
    pub address: Address<'a>,
}

pub struct World<'a, 'g> {
    pub givens: &'g mut Givens<'a>,
    pub history: History<'a>,
    /// Set if the run gets here.
    pub when: Term<'a>,
    /// Set if it has had undefined behaviour.
    pub trapped: Term<'a>,
    pub accesses: Vec<Access<'a>>,
}

impl<'a, 'g> World<'a, 'g> {
    pub fn new(givens: &'g mut Givens<'a>, history: History<'a>) -> Self {
        let terms = givens.lanes.terms;
        Self { givens, history, when: terms.truth(true), trapped: terms.truth(false), accesses: Vec::new() }
    }

    /// The error says why a node cannot be run.
    pub fn admit(&self, node: &Node) -> Result<(), Obstacle> {
        let terms = self.lanes().terms;
        if terms.are_spent() {
            return Err("the expressions grow too large".into());
        }
        if let Some(what) = beyond_reach(node) {
            return Err(unmodelled(&what));
        }
        // A source without its flags does less than it may, which is safe.
        if terms.side.get() == Side::Target && ignores_flags(node) {
            let names: Vec<&str> = node.flags.names().collect();
            return Err(unmodelled(&format!("`{}` on this operation", names.join(" "))));
        }
        Ok(())
    }

    /// Runs a node other than a phi on its operands, chains left out.
    pub fn run(&mut self, node: &Node, args: &[&Symbols<'a>]) -> Result<Flow<'a>, Obstacle> {
        self.admit(node)?;
        let (lanes, ty) = (self.lanes(), node.ty());
        let one = |value| Ok(Flow::Gives(smallvec![value]));
        match node.op.meaning() {
            Op::Start | Op::Join => {}
            &Op::Param(index) => return one(self.givens.parameter(index)?),
            &Op::Argument { param, part, passing } => {
                return one(exact::split(&lanes, &self.givens.parameter(param)?, passing, part));
            }
            Op::Symbol(global, offset) => {
                let address = self.givens.global(global);
                return one(Vector::new(ty, |_| Symbol::plain(address + address.like(*offset as u128))));
            }
            Op::Alloca(slot) => return one(Vector::new(ty, |_| Symbol::plain(self.givens.slot(slot)))),
            // Lanes that depend on one undefined value stay in step.
            Op::Freeze => {
                let (role, mut done) = (Role::Frozen(lanes.terms.side.get()), Assignment::default());
                return one(Vector::new(ty, |at| lanes.freeze(args[0].lane(at).repicked(role, &mut done))));
            }
            Op::Assume => {
                let condition = self.settle(args[0].cells[0]);
                self.trap_if(condition.is(0));
            }
            Op::Call(call) => return self.call(call, args).map(Flow::Gives),
            Op::Return(delivery) => return Ok(Flow::Returns(self.returned(delivery.as_deref(), args))),
            op if op.is_terminator() => return self.branch(node, args).map(Flow::Goes),
            _ => return Ok(Flow::Gives(self.perform(node, args)?.into_iter().map(with_lanes_apart).collect())),
        }
        Ok(Flow::Gives(Results::new()))
    }

    fn trap_if(&mut self, condition: Term<'a>) {
        self.trapped = self.trapped | (self.when & condition);
    }

    /// The bits of a lane that control flow or an access depends on. In IR, they must be neither poison nor open.
    fn settle(&mut self, lane: Symbol<'a>) -> Term<'a> {
        if self.lanes().ir {
            let again = lane.again(&mut Assignment::default());
            self.trap_if(lane.poison | !lane.bits.equals(again.bits));
        }
        lane.bits
    }

    fn branch(&mut self, node: &Node, args: &[&Symbols<'a>]) -> Result<Vec<(BlockId, Term<'a>)>, Obstacle> {
        let always = self.lanes().terms.truth(true);
        let conditions = match &node.op {
            Op::Unreachable => {
                self.trap_if(always);
                Vec::new()
            }
            Op::Jump(_) => vec![always],
            Op::Switch(switch) => {
                let value = self.settle(args[0].cells[0]);
                let cases = || switch.cases.iter().map(|case| value.is(case.0));
                cases().chain([!value.terms.any(cases())]).collect()
            }
            op => {
                let lane =
                    if let Op::Branch(_) = op { args[0].cells[0] } else { self.perform(node, args)?[0].cells[0] };
                let is_clear = self.settle(lane).is(0);
                vec![!is_clear, is_clear]
            }
        };
        Ok(node.op.successors().into_iter().zip(conditions).collect())
    }

    fn returned(&self, delivery: Option<&Delivery>, mut args: &[&Symbols<'a>]) -> Vec<Symbols<'a>> {
        match delivery {
            Some(Delivery::Registers(all)) => all.iter().map(|&passing| self.received(passing, &mut args)).collect(),
            _ => args.iter().map(|&value| value.clone()).collect(),
        }
    }

    /// Takes the parts of one value from the front of `args`.
    fn received(&self, passing: Passing, args: &mut &[&Symbols<'a>]) -> Symbols<'a> {
        exact::join(&self.lanes(), args.split_off(..usize::from(passing.parts)).unwrap_or_default(), passing)
    }

    fn call(&mut self, call: &Arc<Call>, mut args: &[&Symbols<'a>]) -> Result<Results<Symbol<'a>>, Obstacle> {
        let lanes = self.lanes();
        let arguments: Vec<Symbols> = match &call.passing {
            Some((passings, _)) => passings.iter().map(|&passing| self.received(passing, &mut args)).collect(),
            None => args.iter().map(|&value| value.clone()).collect(),
        };
        let results = match (&call.stands_for, &call.signature.results[..]) {
            (Some(op), [result]) => {
                let operands: Vec<&Symbols> = arguments.iter().collect();
                self.guard(op, &operands)?;
                vec![exact::apply(&lanes, op, Flags::NONE, result.ty, &operands).ok_or_else(|| self.has_no_meaning())?]
            }
            _ => {
                let (results, returns) = self.history.call(lanes, self.when, call, arguments);
                self.when = self.when & returns;
                results
            }
        };
        let Some((_, Delivery::Registers(all))) = &call.passing else { return Ok(results.into()) };
        let mut parts = Results::new();
        for (&passing, result) in all.iter().zip(&results) {
            parts.extend((0..passing.parts).map(|part| exact::split(&lanes, result, passing, part)));
        }
        Ok(parts)
    }

    /// The address of each byte of a value.
    fn access(&mut self, address: Symbol<'a>, ty: Type) -> Vec<Address<'a>> {
        let first = Address::of(self.settle(address));
        let addresses: Vec<Address> = (0..ty.bytes()).map(|byte| first.plus(byte)).collect();
        self.accesses.extend(addresses.iter().map(|&address| Access { when: self.when, address }));
        addresses
    }
}

/// What a node is, if it has no meaning here.
pub fn beyond_reach(node: &Node) -> Option<String> {
    let is_indirect = |passing: &Passing| passing.indirect.is_some();
    let in_memory = |delivery: &Delivery| matches!(delivery, Delivery::Memory(..));
    let what = match node.op.meaning() {
        Op::Opaque(opaque) => &opaque.construct,
        Op::StandIn(_) => "a stand-in",
        Op::Load(access) | Op::Store(access) if access.volatile => "volatile and atomic accesses",
        Op::Bulk(..) => "memcpy, memmove and memset",
        Op::Masked(_) => "masked accesses",
        Op::Simd(simd) if simd.is_masked() => "masked accesses",
        Op::Fence(_) | Op::Builtin(_) => "fences, traps and variable arguments",
        Op::Alloca(slot) if slot.incoming.is_some() => "values that are passed in memory",
        Op::Argument { passing, .. } if is_indirect(passing) => "values that are passed in memory",
        Op::Return(Some(delivery)) if in_memory(delivery) => "values that are passed in memory",
        Op::Call(call) => match &call.passing {
            _ if call.barrier.is_some() => "inline assembly",
            _ if matches!(call.stands_for, Some(Op::Bulk(..))) => "memcpy, memmove and memset",
            _ if call.signature.params.iter().any(|param| matches!(param.duty, Duty::Copy { .. })) => "`byval`",
            Some((all, delivery)) if all.iter().any(is_indirect) || in_memory(delivery) => {
                "values that are passed in memory"
            }
            _ => return None,
        },
        _ if node.types.contains(&Type::OPAQUE) => "one of the function's types",
        _ => return None,
    };
    Some(what.into())
}

/// Copies of an undefined lane, as a shuffle makes them, are each undefined on their own.
fn with_lanes_apart(mut value: Symbols) -> Symbols {
    let mut seen = rustc_hash::FxHashSet::default();
    for lane in value.cells.iter_mut().filter(|lane| lane.has_undefined()) {
        if !seen.insert(lane.bits) {
            *lane = lane.again(&mut Assignment::default());
        }
    }
    value
}

/// What a further use of a value may see.
pub fn seen_again<'a>(value: &Symbols<'a>) -> Symbols<'a> {
    let mut done = Assignment::default();
    let again = |&lane: &Symbol<'a>| if lane.has_undefined() { lane.again(&mut done) } else { lane };
    Vector { ty: value.ty, cells: value.cells.iter().map(again).collect() }
}

impl<'a> Effects for World<'a, '_> {
    type Lanes = Symbolic<'a>;
    type Stop = Obstacle;

    fn lanes(&self) -> Symbolic<'a> {
        self.givens.lanes
    }

    fn load(&mut self, address: Symbol<'a>, ty: Type) -> Result<Symbols<'a>, Obstacle> {
        let (lanes, addresses) = (self.lanes(), self.access(address, ty));
        let byte = |at: usize| {
            let Address { base, offset } = addresses[at];
            let constant = self.givens.constants.get(&base).and_then(|global| global.constant_byte(offset));
            constant.map_or_else(|| self.history.memory.read(lanes, addresses[at]), |byte| lanes.number(8, byte.into()))
        };
        Ok(seen_again(&Vector::new(Type::I8.times(addresses.len()), byte)).reinterpret(ty))
    }

    fn store(&mut self, address: Symbol<'a>, value: &Symbols<'a>) -> Result<(), Obstacle> {
        for (at, address) in (0..).zip(self.access(address, value.ty)) {
            self.history.memory.write(self.when, address, value.slice(8 * at, 8));
        }
        if self.history.memory.stored_bytes() > MOST_STORED_BYTES {
            return Err(format!("it stores more than {MOST_STORED_BYTES} bytes"));
        }
        Ok(())
    }

    fn masked_access(&mut self, _: Simd, _: Type, _: &[&Symbols<'a>]) -> exact::Performed<Self> {
        Err(unmodelled("masked accesses"))
    }

    fn guard(&mut self, op: &Op, args: &[&Symbols<'a>]) -> Result<(), Obstacle> {
        match *op {
            Op::NoUndef => args[0].cells.iter().for_each(|&lane| _ = self.settle(lane)),
            Op::Binary(op) if op.can_trap() => {
                for (a, b) in args[0].cells.iter().zip(&args[1].cells) {
                    // A dividend that is poison may be the least value.
                    let dividend = a.poison.choose(!a.bits.greatest(), a.bits);
                    self.trap_if(b.poison | exact::traps(op, dividend, b.bits));
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn has_no_meaning(&self) -> Obstacle {
        unmodelled("one of the function's operations")
    }
}
