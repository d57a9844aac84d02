//! The scheduled graph in the form that `regalloc2` reads: block parameters for phis, and no critical edges.

use super::groups::Groups;
use super::{class, commute, liveness, physical, runs, spare};
use crate::graph::{
    Bank, BlockId, Blocks, Cfg, Fence, Graph, Item, Location, Machine, NodeId, Op, Register, Value, Values,
};
use crate::isa::{Backend, Convention, Role};
use crate::passes::select::in_register;
use regalloc2::{InstRange, Operand, OperandConstraint, OperandKind, OperandPos, PReg, PRegSet, RegClass, VReg};
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

/// Where an operand or a result of a node is.
#[derive(Clone, Copy)]
enum Place {
    None,
    Known(Location),
    /// Wherever the allocator puts the operand with this index, which takes this many registers.
    Allocated(u32, u8),
}

impl Place {
    fn resolve(self, allocated: impl Fn(usize) -> Option<Location>) -> Option<Location> {
        match self {
            Place::None => None,
            Place::Known(location) => Some(location),
            Place::Allocated(index, width) => allocated(index as usize).map(|location| location.widened(width)),
        }
    }
}

/// A node, and where in the list of all places its operands begin, its results begin, and they end.
pub struct Placed {
    id: NodeId,
    bounds: [u32; 3],
}

/// The entry or a call. The copies bring arguments to and from where they are staged.
pub struct Boundary {
    pub before: Vec<(Location, Location)>,
    pub nodes: Vec<Placed>,
    pub after: Vec<(Location, Location)>,
}

pub enum Action {
    Nothing,
    Node(Placed),
    Boundary(Box<Boundary>),
    /// A value of this many registers is copied from a place that is not allocated, or to one.
    Receive(Location, u8),
    Send(Location, u8),
    /// A value of one register gets a second name.
    Copy,
    /// The results may be in any registers, and are copied to these.
    Return(NodeId, Box<[Location]>),
    /// `regalloc2` ties only one result of an instruction to an operand. A post-indexed lane load ties two, so its
    /// general registers are allocated here, and its vector register in the next instruction. Copies between the two
    /// touch one class of registers each, and so can go after or before the real instruction.
    FirstHalf,
}

pub struct Inst {
    pub action: Action,
    operands: Operands,
    clobbers: PRegSet,
}

#[derive(Default)]
pub struct Block {
    pub name: String,
    pub successors: SmallVec<[regalloc2::Block; 4]>,
    predecessors: SmallVec<[regalloc2::Block; 4]>,
    params: Vec<VReg>,
    /// What it hands to the parameters of its only successor.
    arguments: Vec<VReg>,
    insts: std::ops::Range<usize>,
}

#[derive(Default)]
struct Operands(SmallVec<[Operand; 4]>);

impl Operands {
    fn add(&mut self, operand: Operand, width: u8) -> Place {
        self.0.push(operand);
        Place::Allocated(self.0.len() as u32 - 1, width)
    }

    /// One of them wants this value in a certain register.
    fn fixes(&self, vreg: VReg) -> bool {
        self.0.iter().any(|each| each.vreg() == vreg && matches!(each.constraint(), OperandConstraint::FixedReg(_)))
    }
}

pub struct Lowered<'a> {
    graph: &'a Graph,
    target: &'a dyn Backend,
    convention: &'a Convention,
    pub blocks: Vec<Block>,
    pub insts: Vec<Inst>,
    places: Vec<Place>,
    /// For each instruction that ends a block, whether it leaves the function.
    ends: Vec<Option<bool>>,
    vregs: FxHashMap<Value, VReg>,
    /// How many more virtual registers there are, which hold copies.
    copies: usize,
    ties: FxHashMap<NodeId, u8>,
    /// The first register of each run.
    runs: FxHashMap<NodeId, Register>,
    /// The values that are not allocated, with their registers.
    spare: FxHashMap<Value, Register>,
    incoming: Incoming,
    pub groups: Groups,
    /// The bank in which scalar floats live.
    floats: Bank,
}

/// For each edge, what it hands to the phis at its end.
type Incoming = FxHashMap<(BlockId, BlockId), Values>;

fn incoming(graph: &Graph, schedule: &[Vec<NodeId>]) -> Incoming {
    let mut incoming = Incoming::default();
    for (to, nodes) in (0..).map(BlockId).zip(schedule) {
        for (phi, predecessors) in nodes.iter().map_while(|&id| Some((id, graph[id].op.predecessors()?))) {
            for (&from, &value) in predecessors.iter().zip(&graph[phi].operands) {
                incoming.entry((from, to)).or_default().push(value);
            }
        }
    }
    incoming
}

impl<'a> Lowered<'a> {
    pub fn new(
        graph: &'a Graph,
        convention: &'a Convention,
        schedule: &[Vec<NodeId>],
        target: &'a dyn Backend,
    ) -> Result<Self, String> {
        let (cfg, ties) = (Cfg::of(graph), commute::choose(graph, schedule, convention));
        liveness::check(graph, &cfg)?;
        let nodes: usize = schedule.iter().map(Vec::len).sum();
        let groups = Groups::new(graph, target.registers());
        let mut lowered = Self {
            graph,
            target,
            convention,
            blocks: Vec::with_capacity(cfg.order.len()),
            // Room that is never used is never touched, whereas growing leaves the old copy behind.
            insts: Vec::with_capacity(2 * nodes),
            places: Vec::with_capacity(5 * nodes),
            ends: Vec::new(),
            vregs: FxHashMap::with_capacity_and_hasher(nodes, Default::default()),
            copies: 0,
            ties,
            runs: runs::choose(graph, &cfg, schedule, convention, target.registers(), &groups),
            spare: spare::assign(graph, schedule, &groups),
            incoming: incoming(graph, schedule),
            groups,
            floats: target
                .registers()
                .volatile
                .iter()
                .map(|each| each.bank())
                .find(|&bank| bank == Bank::Float)
                .unwrap_or(Bank::Vector),
        };
        // An edge from a branch gets a block of its own wherever copies may have to go on it.
        let has_phis = |block: BlockId| schedule[block.index()].first().is_some_and(|&id| graph[id].op.is_phi());
        let targets = |block: BlockId| graph.terminator(block).map_or_else(Blocks::new, |id| graph[id].op.successors());
        let is_split = |from: BlockId, to: BlockId| {
            targets(from).len() > 1
                && (cfg.predecessors[to.index()].len() > 1 || has_phis(to) || cfg.successors[from.index()].len() == 1)
        };
        let (mut numbers, mut count) = (vec![0; graph.block_count()], 0);
        for &block in &cfg.order {
            numbers[block.index()] = count;
            count += 1 + targets(block).into_iter().filter(|&to| is_split(block, to)).count();
        }
        for &block in &cfg.order {
            let (name, start, nodes) = (&graph.block(block).name, lowered.insts.len(), &schedule[block.index()]);
            let params =
                nodes.iter().take_while(|&&id| graph[id].op.is_phi()).map(|id| lowered.vreg(id.value())).collect();
            if block == BlockId::ENTRY {
                lowered.receive(nodes);
            }
            nodes.iter().try_for_each(|&id| lowered.node(id))?;
            let (own, mut edges) = (lowered.blocks.len(), Vec::new());
            let successor = |&to: &BlockId| {
                edges.extend(is_split(block, to).then_some(to));
                regalloc2::Block::new(if is_split(block, to) { own + edges.len() } else { numbers[to.index()] })
            };
            let (all, successors) = (targets(block), targets(block).iter().map(successor).collect());
            let arguments = if let [only] = all[..] { lowered.arguments(block, only) } else { Vec::new() };
            lowered.end(Block { name: name.clone(), successors, params, arguments, ..Block::default() }, start);
            for to in edges {
                let (start, arguments) = (lowered.insts.len(), lowered.arguments(block, to));
                lowered.push(Action::Nothing, Operands::default());
                let (name, successors) = (
                    [name, " to ", &graph.block(to).name].concat(),
                    smallvec![regalloc2::Block::new(numbers[to.index()])],
                );
                lowered.end(Block { name, successors, arguments, ..Block::default() }, start);
            }
        }
        for from in 0..lowered.blocks.len() {
            for to in lowered.blocks[from].successors.clone() {
                lowered.blocks[to.index()].predecessors.push(regalloc2::Block::new(from));
            }
        }
        Ok(lowered)
    }

    /// `allocated` says where the instruction's operand with an index went.
    pub fn item(&self, placed: &Placed, allocated: impl Fn(usize) -> Option<Location>) -> Item {
        let [operands, results] = [0, 1].map(|side| {
            let places = &self.places[placed.bounds[side] as usize..placed.bounds[side + 1] as usize];
            places.iter().map(|place| place.resolve(&allocated)).collect()
        });
        Item::Node { id: placed.id, operands, results }
    }

    fn place(&mut self, id: NodeId, operands: &[Place], results: &[Place]) -> Placed {
        let bounds = [&[], operands, results].map(|places| {
            self.places.extend_from_slice(places);
            self.places.len() as u32
        });
        Placed { id, bounds }
    }

    fn end(&mut self, block: Block, start: usize) {
        self.ends.resize(self.insts.len() - 1, None);
        self.ends.push(Some(block.successors.is_empty()));
        self.blocks.push(Block { insts: start..self.insts.len(), ..block });
    }

    fn arguments(&mut self, from: BlockId, to: BlockId) -> Vec<VReg> {
        let values = self.incoming.get(&(from, to)).cloned().unwrap_or_default();
        values.into_iter().map(|value| self.vreg(value)).collect()
    }

    fn vreg(&mut self, value: Value) -> VReg {
        let (value, next) = (self.graph.holder(value), self.vregs.len() + self.copies);
        let ty = self.graph.ty(value);
        let scalars = if ty.is_float() { self.floats } else { Bank::General };
        *self.vregs.entry(value).or_insert(VReg::new(next, class(if ty.is_vector() { Bank::Vector } else { scalars })))
    }

    fn push(&mut self, action: Action, operands: Operands) {
        self.insts.push(Inst { action, operands, clobbers: PRegSet::empty() });
    }

    /// The register that a place is, if the allocator has it to give.
    fn allocatable(&self, place: Location) -> Option<PReg> {
        place.register().filter(|&register| self.groups.is_allocatable(register)).map(physical)
    }

    /// Where a value is, if it has spare registers.
    fn spare_place(&self, value: Value) -> Option<Location> {
        if self.spare.is_empty() {
            return None;
        }
        let home = self.spare.get(&self.graph.holder(value))?;
        Some(Location::Register(home.widened(self.groups.count(self.graph.ty(value)))))
    }

    fn move_directly(&mut self, from: Location, to: Location) {
        let copy = Boundary { before: vec![(from, to)], nodes: Vec::new(), after: Vec::new() };
        self.push(Action::Boundary(copy.into()), Operands::default());
    }

    fn send(&mut self, value: Value, to: Location) {
        if let Some(from) = self.spare_place(value) {
            return self.move_directly(from, to);
        }
        let operand = Operand::reg_use(self.vreg(value));
        self.push(Action::Send(to, self.groups.count(self.graph.ty(value))), Operands(smallvec![operand]));
    }

    fn copy(&mut self, from: VReg) -> VReg {
        let to = VReg::new(self.vregs.len() + self.copies, from.class());
        self.copies += 1;
        self.push(Action::Copy, Operands(smallvec![Operand::reg_use(from), Operand::reg_def(to)]));
        to
    }

    /// Ends with one instruction that defines all the values that arrive in registers, and one for each of the others.
    fn arrive(&mut self, mut inst: Inst, values: impl Iterator<Item = (Value, Location)>) {
        let mut others = Vec::new();
        for (value, place) in values {
            match self.allocatable(place) {
                Some(register) => {
                    inst.operands.add(Operand::reg_fixed_def(self.vreg(value), register), 1);
                    inst.clobbers.remove(register);
                }
                None => others.push((value, place)),
            }
        }
        self.insts.push(inst);
        for (value, from) in others {
            let operand = Operand::reg_def(self.vreg(value));
            self.push(Action::Receive(from, self.groups.count(self.graph.ty(value))), Operands(smallvec![operand]));
        }
    }

    fn receive(&mut self, nodes: &[NodeId]) {
        let argument = |&id: &NodeId| Some((id, self.convention.location_of(&self.graph[id].op)?));
        let (ids, places): (Vec<NodeId>, Vec<Location>) = nodes.iter().filter_map(argument).unzip();
        let home = |(id, place): (&NodeId, &Location)| place.register().and(self.spare_place(id.value()));
        let homes: Vec<Option<Location>> = ids.iter().zip(&places).map(home).collect();
        let stages = self.groups.stage(&places, &homes);
        let nodes = ids.iter().zip(&places).map(|(&id, &place)| self.place(id, &[], &[Place::Known(place)])).collect();
        let action =
            Action::Boundary(Boundary { before: Vec::new(), nodes, after: differing(&places, &stages) }.into());
        let inst = Inst { action, operands: Operands::default(), clobbers: PRegSet::empty() };
        let allocated = ids.iter().map(|id| id.value()).zip(stages).zip(homes).filter(|(_, home)| home.is_none());
        let arrivals = allocated.map(|(arrival, _)| arrival);
        self.arrive(inst, arrivals.filter(|(_, place)| !matches!(place, Location::Incoming(_))));
    }

    /// An argument on the stack stays there until the schedule wants it.
    fn fetch(&mut self, id: NodeId) {
        let Some(from @ Location::Incoming(_)) = self.convention.location_of(&self.graph[id].op) else { return };
        if let Some(to) = self.spare_place(id.value()) {
            return self.move_directly(from, to);
        }
        let operand = Operand::reg_def(self.vreg(id.value()));
        self.push(Action::Receive(from, self.groups.count(self.graph[id].ty())), Operands(smallvec![operand]));
    }

    fn node(&mut self, id: NodeId) -> Result<(), String> {
        let node = &self.graph[id];
        match &node.op {
            Op::Machine(machine) if self.graph.holder(id.value()) == id.value() => self.machine(id, machine),
            Op::Call(call) => {
                let convention = self.target.convention(&call.signature, Role::Caller)?;
                let arguments: Vec<Location> =
                    convention.params.into_iter().flat_map(|param| param.locations).collect();
                self.call(id, &arguments, &convention.results);
            }
            Op::Return(_) | Op::Unreachable => {
                let operands =
                    Operands(node.operands[1..].iter().map(|&value| Operand::reg_use(self.vreg(value))).collect());
                let places = self.convention.results.iter().take(operands.0.len());
                self.push(Action::Return(id, places.copied().collect()), operands);
            }
            Op::Fence(Fence::Clearing(_)) => {
                let vectors = self.target.registers().volatile.iter().filter(|register| register.is_vector());
                let clobbers = vectors.map(|&register| physical(register)).fold(PRegSet::empty(), PRegSet::with);
                let action = Action::Node(self.place(id, &[Place::None], &[]));
                self.insts.push(Inst { action, operands: Operands::default(), clobbers });
            }
            Op::Fence(_) | Op::StandIn(_) => self.anywhere(id),
            Op::Argument { .. } => self.fetch(id),
            Op::Jump(_) => self.push(Action::Nothing, Operands::default()),
            _ => {}
        }
        Ok(())
    }

    /// A node that takes its operands and leaves its results wherever they happen to be.
    fn anywhere(&mut self, id: NodeId) {
        let (graph, node) = (self.graph, &self.graph[id]);
        let mut operands = Operands::default();
        let mut add = |value: Value, operand: fn(VReg) -> Operand| match graph.ty(value) {
            ty if ty.is_data() => operands.add(operand(self.vreg(value)), self.groups.count(ty)),
            _ => Place::None,
        };
        let inputs: Vec<Place> = node.operands.iter().map(|&value| add(value, Operand::any_use)).collect();
        let outputs: Vec<Place> = (0..node.types.len() - 1).map(|at| add(id.result(at), Operand::any_def)).collect();
        let placed = self.place(id, &inputs, &outputs);
        self.push(Action::Node(placed), operands);
    }

    /// A call, whose operands and results have fixed places.
    fn call(&mut self, id: NodeId, inputs: &[Location], outputs: &[Location]) {
        let (node, mut operands, registers) = (&self.graph[id], Operands::default(), self.target.registers());
        // Only half of a callee-saved vector register is saved.
        let lost = registers.volatile.iter().chain(registers.saved.iter().filter(|register| register.is_vector()));
        let clobbers = lost.map(|&register| physical(register)).fold(PRegSet::empty(), PRegSet::with);
        let stages = self.groups.stage(inputs, &[]);
        for (&value, &stage) in node.operands[1..].iter().zip(&stages) {
            match self.allocatable(stage) {
                Some(register) => drop(operands.add(Operand::reg_fixed_use(self.vreg(value), register), 1)),
                None => self.send(value, stage),
            }
        }
        let known = |locations: &[Location]| locations.iter().copied().map(Place::Known).collect::<Vec<_>>();
        let nodes = vec![self.place(id, &[vec![Place::None], known(inputs)].concat(), &known(outputs))];
        let action = Action::Boundary(Boundary { before: differing(&stages, inputs), nodes, after: Vec::new() }.into());
        self.arrive(
            Inst { action, operands, clobbers },
            (0..).map(|result| id.result(result)).zip(outputs.iter().copied()),
        );
    }

    /// The place of the vector with this index in an instruction's run.
    fn in_run(&self, id: NodeId, index: usize) -> Option<Register> {
        let width = self.groups.count(runs::member_type(self.graph, id)?);
        Some(self.runs[&id].after(index as u8 * width).widened(width))
    }

    /// The register that an operand must be in.
    fn fixed_operand(&self, id: NodeId, machine: &Machine, operand: usize) -> Option<Register> {
        let wants = &machine.instruction.registers;
        let is_operand = |slot: u8| machine.operand_of(slot) == Some(operand);
        if let Some(index) = wants.run.as_ref().and_then(|run| run.slots.clone().position(is_operand)) {
            return self.in_run(id, index);
        }
        wants.fixed.iter().find(|&&(slot, _)| is_operand(slot)).map(|&(_, register)| register)
    }

    /// The register that a result comes out in.
    fn fixed_result(&self, id: NodeId, machine: &Machine, result: usize) -> Option<Register> {
        let wants = &machine.instruction.registers;
        match &wants.run {
            Some(run) if result < run.results.into() => self.in_run(id, result),
            _ => wants.results.get(result).copied(),
        }
    }

    fn machine(&mut self, id: NodeId, machine: &Machine) {
        let (graph, node, wants) = (self.graph, &self.graph[id], &machine.instruction.registers);
        let values = node.types.iter().filter(|ty| ty.is_data()).count();
        let stepped = machine.address.is_some_and(|address| address.is_post_indexed()).then(|| values - 1);
        let chosen = self.ties.get(&id).copied().or(wants.tied);
        let tied = if wants.any_tie { chosen } else { wants.tied }.and_then(|slot| machine.operand_of(slot));
        let is_swapped = chosen != wants.tied && !wants.any_tie;
        let [mut inputs, mut outputs]: [SmallVec<[Place; 8]>; 2] =
            [smallvec![Place::None; node.operands.len()], smallvec![Place::None; values]];
        let in_halves = stepped.is_some() && tied.is_some();
        let mut start = 0;
        for is_address_half in [true, false].into_iter().filter(|&first| in_halves || !first) {
            let mut operands = Operands::default();
            let belongs = |is_address: bool| !in_halves || is_address == is_address_half;
            for index in (0..node.operands.len())
                .filter(|&index| belongs(index >= machine.base_operand()) && in_register(graph, id, index))
            {
                let fixed = self.fixed_operand(id, machine, index);
                let source = if is_swapped { 1 - index } else { index };
                if let Some(register) = fixed.filter(|&fixed| !self.groups.is_allocatable(fixed)) {
                    self.send(node.operands[source], Location::Register(register));
                    inputs[index] = Place::Known(Location::Register(register));
                    continue;
                }
                if let Some(place) = self.spare_place(node.operands[source]) {
                    inputs[index] = Place::Known(place);
                    continue;
                }
                let vreg = self.vreg(node.operands[source]);
                let outlasts = !wants.clobbers.is_empty() || (wants.early && tied.is_some());
                let operand = match fixed {
                    // Beside a tied operand, `regalloc2` would fill a value's second register after the instruction.
                    Some(register) if tied.is_some() && operands.fixes(vreg) => {
                        Operand::reg_fixed_use(self.copy(vreg), physical(register))
                    }
                    Some(register) => Operand::reg_fixed_use(vreg, physical(register)),
                    None if outlasts && Some(index) != tied => Operand::reg_use_at_end(vreg),
                    None => Operand::reg_use(vreg),
                };
                inputs[index] = operands.add(operand, self.groups.count(graph.ty(node.operands[source])));
            }
            for result in (0..values).filter(|&result| belongs(Some(result) == stepped)) {
                let fixed = self.fixed_result(id, machine, result);
                let staged = fixed.filter(|&fixed| !self.groups.is_allocatable(fixed)).map(Location::Register);
                if let Some(place) = staged.or_else(|| self.spare_place(id.result(result))) {
                    outputs[result] = Place::Known(place);
                    continue;
                }
                let reused = if Some(result) == stepped { Some(machine.base_operand()) } else { tied };
                let constraint = match (reused.map(|operand| inputs[operand]), fixed) {
                    (Some(Place::Allocated(index, _)), _) => OperandConstraint::Reuse(index as usize),
                    (_, Some(register)) => OperandConstraint::FixedReg(physical(register)),
                    _ => OperandConstraint::Reg,
                };
                let when = if wants.early && tied.is_none() { OperandPos::Early } else { OperandPos::Late };
                let operand = Operand::new(self.vreg(id.result(result)), constraint, OperandKind::Def, when);
                outputs[result] = operands.add(operand, self.groups.count(node.types[result]));
            }
            // The second half counts its operands on from the first.
            let own = inputs
                .iter_mut()
                .enumerate()
                .filter(|(index, _)| *index < machine.base_operand())
                .map(|(_, place)| place);
            for place in own.chain(outputs.first_mut()).filter(|_| start > 0) {
                if let Place::Allocated(index, _) = place {
                    *index += start as u32;
                }
            }
            start = operands.0.len();
            let clobbers =
                wants.clobbers.iter().map(|&register| physical(register)).fold(PRegSet::empty(), PRegSet::with);
            self.insts.push(Inst { action: Action::FirstHalf, operands, clobbers });
        }
        let placed = self.place(id, &inputs, &outputs);
        if let Some(inst) = self.insts.last_mut() {
            inst.action = Action::Node(placed);
        }
        for (result, place) in outputs.into_iter().enumerate().filter(|_| wants.run.is_some()) {
            let Place::Known(from) = place else { continue };
            let operand = Operand::reg_def(self.vreg(id.result(result)));
            self.push(Action::Receive(from, from.width(from)), Operands(smallvec![operand]));
        }
    }
}

fn differing(from: &[Location], to: &[Location]) -> Vec<(Location, Location)> {
    from.iter().copied().zip(to.iter().copied()).filter(|(from, to)| from != to).collect()
}

impl regalloc2::Function for Lowered<'_> {
    fn num_insts(&self) -> usize {
        self.insts.len()
    }

    fn num_blocks(&self) -> usize {
        self.blocks.len()
    }

    fn entry_block(&self) -> regalloc2::Block {
        regalloc2::Block::new(0)
    }

    fn block_insns(&self, block: regalloc2::Block) -> InstRange {
        let insts = &self.blocks[block.index()].insts;
        InstRange::new(regalloc2::Inst::new(insts.start), regalloc2::Inst::new(insts.end))
    }

    fn block_succs(&self, block: regalloc2::Block) -> &[regalloc2::Block] {
        &self.blocks[block.index()].successors
    }

    fn block_preds(&self, block: regalloc2::Block) -> &[regalloc2::Block] {
        &self.blocks[block.index()].predecessors
    }

    fn block_params(&self, block: regalloc2::Block) -> &[VReg] {
        &self.blocks[block.index()].params
    }

    fn is_ret(&self, inst: regalloc2::Inst) -> bool {
        self.ends[inst.index()] == Some(true)
    }

    fn is_branch(&self, inst: regalloc2::Inst) -> bool {
        self.ends[inst.index()] == Some(false)
    }

    fn branch_blockparams(&self, block: regalloc2::Block, _: regalloc2::Inst, _: usize) -> &[VReg] {
        &self.blocks[block.index()].arguments
    }

    fn inst_operands(&self, inst: regalloc2::Inst) -> &[Operand] {
        &self.insts[inst.index()].operands.0
    }

    fn inst_clobbers(&self, inst: regalloc2::Inst) -> PRegSet {
        self.insts[inst.index()].clobbers
    }

    fn num_vregs(&self) -> usize {
        self.vregs.len() + self.copies
    }

    fn spillslot_size(&self, class: RegClass) -> usize {
        let group_bytes = self.groups.vector_bytes * u32::from(self.groups.width);
        if class == RegClass::Vector { (group_bytes / super::SLOT_BYTES) as usize } else { 1 }
    }
}
