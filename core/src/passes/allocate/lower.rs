//! The scheduled graph in the form that `regalloc2` reads: block parameters for phis, and no critical edges.

use super::{commute, physical};
use crate::graph::{BlockId, Cfg, Graph, Location, Machine, NodeId, Op, Signature, Value};
use crate::isa::{Backend, Convention, Role};
use crate::passes::select::in_register;
use regalloc2::{InstRange, Operand, OperandConstraint, OperandKind, OperandPos, PRegSet, RegClass, VReg};
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

/// Where an operand or a result of a node is.
#[derive(Clone, Copy)]
pub enum Place {
    None,
    Known(Location),
    /// Wherever the allocator puts the operand with this index.
    Allocated(usize),
}

impl Place {
    pub fn resolve(self, allocated: impl Fn(usize) -> Option<Location>) -> Option<Location> {
        match self {
            Place::None => None,
            Place::Known(location) => Some(location),
            Place::Allocated(index) => allocated(index),
        }
    }
}

type Places = SmallVec<[Place; 4]>;

pub struct Placed {
    pub id: NodeId,
    pub operands: Places,
    pub results: Places,
}

pub enum Action {
    Nothing,
    Nodes(SmallVec<[Placed; 1]>),
    /// An argument on the stack is loaded, or stored.
    Receive(Location),
    Send(Location),
    /// The results may be in any registers, and are copied to these.
    Return(NodeId, Vec<Location>),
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
    pub successors: Vec<regalloc2::Block>,
    predecessors: Vec<regalloc2::Block>,
    params: Vec<VReg>,
    /// What it hands to the parameters of its only successor.
    arguments: Vec<VReg>,
    insts: std::ops::Range<usize>,
}

#[derive(Default)]
struct Operands(SmallVec<[Operand; 4]>);

impl Operands {
    fn add(&mut self, operand: Operand) -> Place {
        self.0.push(operand);
        Place::Allocated(self.0.len() - 1)
    }
}

pub struct Lowered<'a> {
    graph: &'a Graph,
    target: &'a dyn Backend,
    convention: Convention,
    pub blocks: Vec<Block>,
    pub insts: Vec<Inst>,
    /// For each instruction that ends a block, whether it leaves the function.
    ends: Vec<Option<bool>>,
    vregs: FxHashMap<Value, VReg>,
    ties: FxHashMap<NodeId, u8>,
}

/// The value whose register holds this one, seen through the instructions that cost nothing.
pub fn holder(graph: &Graph, mut value: Value) -> Value {
    while let Op::Machine(machine) = &graph[value.node].op
        && machine.instruction.is_free()
        && let Some(&operand) = graph[value.node].operands.first()
    {
        value = operand;
    }
    value
}

impl<'a> Lowered<'a> {
    pub fn new(
        graph: &'a Graph,
        signature: &Signature,
        schedule: &[Vec<NodeId>],
        target: &'a dyn Backend,
    ) -> Result<Self, String> {
        let (cfg, convention) = (Cfg::of(graph), target.convention(signature, Role::Callee)?);
        let ties = commute::choose(graph, schedule, &convention);
        let mut lowered = Self {
            graph,
            target,
            convention,
            blocks: Vec::new(),
            insts: Vec::new(),
            ends: Vec::new(),
            vregs: FxHashMap::default(),
            ties,
        };
        // An edge from a branch gets a block of its own wherever copies may have to go on it.
        let has_phis = |block: BlockId| schedule[block.index()].first().is_some_and(|&id| graph[id].op.is_phi());
        let targets = |block: BlockId| graph.terminator(block).map_or_else(Vec::new, |id| graph[id].op.successors());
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
            let arguments =
                if let [only] = all[..] { lowered.arguments(block, &schedule[only.index()]) } else { Vec::new() };
            lowered.end(Block { name: name.clone(), successors, params, arguments, ..Block::default() }, start);
            for to in edges {
                let (start, arguments) = (lowered.insts.len(), lowered.arguments(block, &schedule[to.index()]));
                lowered.push(Action::Nothing, Operands::default());
                let (name, successors) =
                    (format!("{name} to {}", graph.block(to).name), vec![regalloc2::Block::new(numbers[to.index()])]);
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

    fn end(&mut self, block: Block, start: usize) {
        self.ends.resize(self.insts.len() - 1, None);
        self.ends.push(Some(block.successors.is_empty()));
        self.blocks.push(Block { insts: start..self.insts.len(), ..block });
    }

    fn arguments(&mut self, from: BlockId, successor: &[NodeId]) -> Vec<VReg> {
        let graph = self.graph;
        let incoming = |&id: &NodeId| {
            Some(graph[id].operands[graph[id].op.predecessors()?.iter().position(|&block| block == from)?])
        };
        successor.iter().map_while(incoming).map(|value| self.vreg(value)).collect()
    }

    fn vreg(&mut self, value: Value) -> VReg {
        let (value, next) = (holder(self.graph, value), self.vregs.len());
        let ty = self.graph.ty(value);
        *self
            .vregs
            .entry(value)
            .or_insert(VReg::new(next, if ty.is_vector() || ty.is_float() { RegClass::Float } else { RegClass::Int }))
    }

    fn push(&mut self, action: Action, operands: Operands) {
        self.insts.push(Inst { action, operands, clobbers: PRegSet::empty() });
    }

    fn argument_location(&self, id: NodeId) -> Option<Location> {
        let Op::Argument { param, part, .. } = self.graph[id].op else { return None };
        Some(self.convention.params[param as usize].locations[usize::from(part)])
    }

    /// One instruction defines all the arguments that arrive in registers.
    fn receive(&mut self, nodes: &[NodeId]) {
        let (mut operands, mut placed) = (Operands::default(), SmallVec::new());
        for &id in nodes {
            let Some(location) = self.argument_location(id) else { continue };
            if let Location::Register(register) = location {
                operands.add(Operand::reg_fixed_def(self.vreg(id.value()), physical(register)));
            }
            placed.push(Placed { id, operands: Places::new(), results: smallvec![Place::Known(location)] });
        }
        self.push(Action::Nodes(placed), operands);
    }

    fn node(&mut self, id: NodeId) -> Result<(), String> {
        let node = &self.graph[id];
        match &node.op {
            Op::Machine(machine) if holder(self.graph, id.value()) == id.value() => self.machine(id, machine),
            Op::Argument { .. } => {
                if let Some(from @ Location::Incoming(_)) = self.argument_location(id) {
                    let operand = Operand::reg_def(self.vreg(id.value()));
                    self.push(Action::Receive(from), Operands(smallvec![operand]));
                }
            }
            Op::Call(call) => {
                let convention = self.target.convention(&call.signature, Role::Caller)?;
                let arguments: Vec<Location> =
                    convention.params.into_iter().flat_map(|param| param.locations).collect();
                self.call(id, &arguments, &convention.result.map_or_else(Vec::new, |result| result.locations));
            }
            Op::Return(_) | Op::Unreachable => {
                let operands =
                    Operands(node.operands[1..].iter().map(|&value| Operand::reg_use(self.vreg(value))).collect());
                let places = self.convention.result.iter().flat_map(|result| &result.locations).take(operands.0.len());
                self.push(Action::Return(id, places.copied().collect()), operands);
            }
            Op::Jump(_) => self.push(Action::Nothing, Operands::default()),
            _ => {}
        }
        Ok(())
    }

    /// A call, whose operands and results have fixed places.
    fn call(&mut self, id: NodeId, inputs: &[Location], outputs: &[Location]) {
        let (node, mut operands) = (&self.graph[id], Operands::default());
        let mut clobbers = self
            .target
            .registers()
            .volatile
            .iter()
            .map(|&register| physical(register))
            .fold(PRegSet::empty(), PRegSet::with);
        for (&value, &location) in node.operands[1..].iter().zip(inputs) {
            let vreg = self.vreg(value);
            match location {
                Location::Register(register) => drop(operands.add(Operand::reg_fixed_use(vreg, physical(register)))),
                stack => self.push(Action::Send(stack), Operands(smallvec![Operand::reg_use(vreg)])),
            }
        }
        for (result, &location) in outputs.iter().enumerate() {
            if let Location::Register(register) = location {
                operands.add(Operand::reg_fixed_def(self.vreg(id.result(result)), physical(register)));
                clobbers.remove(physical(register));
            }
        }
        // Only half of a callee-saved vector register is saved.
        self.target
            .registers()
            .saved
            .iter()
            .filter(|register| register.is_vector())
            .for_each(|&register| clobbers.add(physical(register)));
        let known =
            |locations: &[Location]| locations.iter().map(|&location| Place::Known(location)).collect::<Places>();
        let placed = Placed {
            id,
            operands: std::iter::once(Place::None).chain(known(inputs)).collect(),
            results: known(outputs),
        };

        self.insts.push(Inst { action: Action::Nodes(smallvec![placed]), operands, clobbers });
    }

    fn machine(&mut self, id: NodeId, machine: &Machine) {
        let (graph, node, wants) = (self.graph, &self.graph[id], &machine.instruction.registers);
        let values = node.types.iter().filter(|ty| ty.is_data()).count();
        let stepped = machine.address.is_some_and(|address| address.is_post_indexed()).then(|| values - 1);
        let chosen = self.ties.get(&id).copied().or(wants.tied);
        let tied = if wants.any_tie { chosen } else { wants.tied }.and_then(|slot| machine.operand_of(slot));
        let is_swapped = chosen != wants.tied && !wants.any_tie;
        let mut placed = Placed {
            id,
            operands: smallvec![Place::None; node.operands.len()],
            results: smallvec![Place::None; values],
        };
        let in_halves = stepped.is_some() && tied.is_some();
        let mut start = 0;
        for is_address_half in [true, false].into_iter().filter(|&first| in_halves || !first) {
            let mut operands = Operands::default();
            let belongs = |is_address: bool| !in_halves || is_address == is_address_half;
            for index in (0..node.operands.len())
                .filter(|&index| belongs(index >= machine.base_operand()) && in_register(graph, id, index))
            {
                let fixed = wants.fixed.iter().find(|&&(slot, _)| machine.operand_of(slot) == Some(index));
                let source = if is_swapped { 1 - index } else { index };
                let vreg = self.vreg(node.operands[source]);
                placed.operands[index] = operands.add(match fixed {
                    Some(&(_, register)) => Operand::reg_fixed_use(vreg, physical(register)),
                    None if !wants.clobbers.is_empty() && Some(index) != tied => Operand::reg_use_at_end(vreg),
                    None => Operand::reg_use(vreg),
                });
            }
            for result in (0..values).filter(|&result| belongs(Some(result) == stepped)) {
                let reused = if Some(result) == stepped { Some(machine.base_operand()) } else { tied };
                let constraint = match (reused.map(|operand| placed.operands[operand]), wants.results.get(result)) {
                    (Some(Place::Allocated(index)), _) => OperandConstraint::Reuse(index),
                    (_, Some(&register)) => OperandConstraint::FixedReg(physical(register)),
                    _ => OperandConstraint::Reg,
                };
                let when = if wants.early { OperandPos::Early } else { OperandPos::Late };
                placed.results[result] =
                    operands.add(Operand::new(self.vreg(id.result(result)), constraint, OperandKind::Def, when));
            }
            // The second half counts its operands on from the first.
            let own = placed
                .operands
                .iter_mut()
                .enumerate()
                .filter(|(index, _)| *index < machine.base_operand())
                .map(|(_, place)| place);
            for place in own.chain(placed.results.first_mut()).filter(|_| start > 0) {
                if let Place::Allocated(index) = place {
                    *index += start;
                }
            }
            start = operands.0.len();
            let clobbers =
                wants.clobbers.iter().map(|&register| physical(register)).fold(PRegSet::empty(), PRegSet::with);
            self.insts.push(Inst { action: Action::FirstHalf, operands, clobbers });
        }
        if let Some(inst) = self.insts.last_mut() {
            inst.action = Action::Nodes(smallvec![placed]);
        }
    }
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
        self.vregs.len()
    }

    fn spillslot_size(&self, class: RegClass) -> usize {
        if class == RegClass::Int { 1 } else { 2 }
    }
}
