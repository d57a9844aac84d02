//! Register allocation, by `regalloc2`.

mod blocks;
mod commute;
mod copies;
mod groups;
mod liveness;
mod lower;
mod runs;
mod spare;

use crate::graph::{Bank, Code, CodeBlock, Graph, Item, Location, NodeId, Register};
use crate::isa::{Backend, Convention, Registers};
use crate::rewrite::prelude::{Phase, Rule};
use lower::{Action, Lowered};
use regalloc2::{Allocation, Edit, Function, InstOrEdit, MachineEnv, PReg, PRegSet, RegClass, RegallocOptions};

pub static RULE: Rule = Rule {
    id: "allocate",
    title: "Allocate registers",
    why: "Two values may share a register if they are never needed at the same time, and copies or spills bridge the \
          rest. Instructions can only name real registers.",
    llvm: "RegAllocGreedy",
    phases: &[Phase::Allocate],
    example: "%r = add i32 %x, %y",
    ..Rule::REQUIRED
};

/// `regalloc2`'s own checker takes time in the square of the instructions, so it is spared functions of more.
const MOST_CHECKED: usize = 10_000;

/// The unit in which `regalloc2` counts the spill area.
const SLOT_BYTES: u32 = 8;

/// The allocator's memory, kept from one function to the next.
#[derive(Default)]
pub struct Allocator {
    context: regalloc2::Ctx,
    /// The registers to choose from, with the width of the groups that they begin and whether runs are staged.
    registers: Option<((u8, bool), MachineEnv)>,
}

fn class(bank: Bank) -> RegClass {
    match bank {
        Bank::General => RegClass::Int,
        Bank::Float => RegClass::Float,
        Bank::Vector => RegClass::Vector,
    }
}

fn physical(register: Register) -> PReg {
    PReg::new(register.number().into(), class(register.bank()))
}

impl Lowered<'_> {
    /// Of a group, only its beginning.
    fn location(&self, allocation: Allocation) -> Option<Location> {
        let register = |reg: PReg| match reg.class() {
            RegClass::Int => Register(reg.hw_enc() as u8),
            RegClass::Float => Register::float(reg.hw_enc() as u8),
            RegClass::Vector => Register::vector(reg.hw_enc() as u8),
        };
        let spilled =
            || Some(Location::Spill(self.groups.staging_bytes + SLOT_BYTES * allocation.as_stack()?.index() as u32));
        allocation.as_reg().map(|reg| Location::Register(register(reg))).or_else(spilled)
    }
}

fn environment(groups: &groups::Groups, registers: &Registers) -> MachineEnv {
    let by_class = |registers: &[Register]| {
        let mut sets = [PRegSet::empty(); 3];
        for &register in registers.iter().filter(|&&register| groups.is_allocatable(register)) {
            sets[class(register.bank()) as usize].add(physical(register));
        }
        sets
    };
    MachineEnv {
        preferred_regs_by_class: by_class(&registers.volatile),
        non_preferred_regs_by_class: by_class(&registers.saved),
        scratch_by_class: [None; 3],
        fixed_stack_slots: Vec::new(),
    }
}

impl Allocator {
    pub fn allocate(
        &mut self,
        graph: &Graph,
        convention: &Convention,
        schedule: &[Vec<NodeId>],
        target: &dyn Backend,
    ) -> Result<Code, String> {
        let lowered = Lowered::new(graph, convention, schedule, target)?;
        let layout = (lowered.groups.width, lowered.groups.stages_runs);
        self.registers.take_if(|(known, _)| *known != layout);
        let (_, env) = self.registers.get_or_insert_with(|| (layout, environment(&lowered.groups, target.registers())));
        let is_checked = cfg!(debug_assertions) && lowered.insts.len() <= MOST_CHECKED;
        let options = RegallocOptions { validate_ssa: is_checked, ..RegallocOptions::default() };
        let output = regalloc2::run_with_ctx(&lowered, env, &options, &mut self.context)
            .map_err(|error| format!("register allocation failed: {error}"))?;
        if is_checked {
            let mut checker = regalloc2::checker::Checker::new(&lowered, env);
            checker.prepare(output);
            checker.run().map_err(|errors| format!("the allocation is wrong: {errors:?}"))?;
        }
        let block = |(index, block): (usize, &lower::Block)| CodeBlock {
            name: block.name.clone(),
            items: items(&lowered, output, regalloc2::Block::new(index), target.registers()),
            successors: block.successors.iter().map(|next| next.index()).collect(),
        };
        let mut blocks: Vec<CodeBlock> = lowered.blocks.iter().enumerate().map(block).collect();
        blocks::copy_returns(graph, &mut blocks);
        copies::tidy(graph, &mut blocks, target.registers(), lowered.groups.width > 1);
        let blocks = blocks::arrange(blocks);
        Ok(Code {
            blocks,
            modes_from: 0,
            vector_bytes: lowered.groups.vector_bytes,
            spill_bytes: lowered.groups.staging_bytes + SLOT_BYTES * output.num_spillslots as u32,
            volatile: target.registers().volatile.clone(),
        })
    }
}

fn items(lowered: &Lowered, output: &regalloc2::Output, block: regalloc2::Block, registers: &Registers) -> Vec<Item> {
    let mut items = Vec::with_capacity(lowered.block_insns(block).len() + 2);
    let location = |allocation| lowered.location(allocation);
    // The first half of an instruction that is allocated in two, and the copies that must wait until after it.
    let mut first_half: Option<(regalloc2::Inst, Vec<Item>)> = None;
    let mut widths = groups::Widths::new(lowered.groups.width);
    for each in output.block_insts_and_edits(lowered, block) {
        let inst = match each {
            InstOrEdit::Inst(inst) => inst,
            InstOrEdit::Edit(&Edit::Move { from, to }) => {
                let is_general = from.as_reg().or(to.as_reg()).is_some_and(|reg| reg.class() == RegClass::Int);
                let Some((from, to)) = location(from).zip(location(to)) else { continue };
                let width = widths.of(from, &items);
                let list = first_half.as_mut().filter(|_| is_general).map_or(&mut items, |(_, waiting)| waiting);
                list.push(Item::Move { from: from.widened(width), to: to.widened(width) });
                continue;
            }
        };
        let own = |width| location(output.inst_allocs(inst)[0]).map(|own| own.widened(width));
        match &lowered.insts[inst.index()].action {
            Action::Nothing => {}
            Action::FirstHalf => first_half = Some((inst, Vec::new())),
            &Action::Receive(from, width) => items.extend(own(width).map(|to| Item::Move { from, to })),
            &Action::Send(to, width) => items.extend(own(width).map(|from| Item::Move { from, to })),
            Action::Copy => {
                let to = location(output.inst_allocs(inst)[1]);
                items.extend(own(1).zip(to).map(|(from, to)| Item::Move { from, to }));
            }
            Action::Return(id, places) => {
                let copy = |(&from, to): (&Allocation, &Location)| {
                    let to = to.register()?;
                    Some((location(from)?.register()?.widened(to.width()), to))
                };
                let copies = output.inst_allocs(inst).iter().zip(places).filter_map(copy);
                copies::in_parallel(copies.collect(), registers, &mut items);
                let operands = std::iter::once(None).chain(places.iter().copied().map(Some)).collect();
                items.push(Item::Node { id: *id, operands, results: Default::default() });
            }
            Action::Node(node) => {
                let (before, waiting) = first_half
                    .take()
                    .map_or((&[][..], Vec::new()), |(inst, waiting)| (output.inst_allocs(inst), waiting));
                let allocations = |index: usize| {
                    before.get(index).copied().unwrap_or_else(|| output.inst_allocs(inst)[index - before.len()])
                };
                items.push(lowered.item(node, |index| location(allocations(index))));
                items.extend(waiting);
            }
            Action::Boundary(boundary) => {
                let copy = |&(from, to): &(Location, Location)| Item::Move { from, to };
                items.extend(boundary.before.iter().map(copy));
                items.extend(boundary.nodes.iter().map(|node| lowered.item(node, |_| None)));
                items.extend(boundary.after.iter().map(copy));
            }
        }
    }
    items
}
