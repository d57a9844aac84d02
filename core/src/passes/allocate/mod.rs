//! Register allocation, by `regalloc2`.

mod blocks;
mod commute;
mod copies;
mod lower;

use crate::graph::{Code, CodeBlock, Graph, Item, Location, NodeId, Register, Signature};
use crate::isa::{Backend, Registers};
use crate::rewrite::prelude::{Phase, Rule};
use lower::{Action, Lowered};
use regalloc2::{Allocation, Edit, InstOrEdit, MachineEnv, PReg, PRegSet, RegClass, RegallocOptions};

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

/// The allocator's memory, kept from one function to the next.
#[derive(Default)]
pub struct Allocator(regalloc2::Ctx);

fn physical(register: Register) -> PReg {
    PReg::new(register.number().into(), if register.is_vector() { RegClass::Float } else { RegClass::Int })
}

fn location(allocation: Allocation) -> Option<Location> {
    let register = |reg: PReg| {
        if reg.class() == RegClass::Int { Register(reg.hw_enc() as u8) } else { Register::vector(reg.hw_enc() as u8) }
    };
    allocation
        .as_reg()
        .map(|reg| Location::Register(register(reg)))
        .or_else(|| Some(Location::Spill(8 * allocation.as_stack()?.index() as u32)))
}

impl Allocator {
    pub fn allocate(
        &mut self,
        graph: &Graph,
        signature: &Signature,
        schedule: &[Vec<NodeId>],
        target: &dyn Backend,
    ) -> Result<Code, String> {
        let lowered = Lowered::new(graph, signature, schedule, target)?;
        let by_class = |registers: &[Register]| {
            let of_class = |class| {
                registers
                    .iter()
                    .map(|&register| physical(register))
                    .filter(|reg| reg.class() == class)
                    .fold(PRegSet::empty(), PRegSet::with)
            };
            [RegClass::Int, RegClass::Float, RegClass::Vector].map(of_class)
        };
        let env = MachineEnv {
            preferred_regs_by_class: by_class(&target.registers().volatile),
            non_preferred_regs_by_class: by_class(&target.registers().saved),
            scratch_by_class: [None; 3],
            fixed_stack_slots: Vec::new(),
        };
        let options = RegallocOptions { validate_ssa: cfg!(debug_assertions), ..RegallocOptions::default() };
        let output = regalloc2::run_with_ctx(&lowered, &env, &options, &mut self.0)
            .map_err(|error| format!("register allocation failed: {error}"))?;
        if cfg!(test) {
            let mut checker = regalloc2::checker::Checker::new(&lowered, &env);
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
        copies::tidy(graph, &mut blocks, target.registers());
        let blocks = blocks::arrange(blocks);
        Ok(Code {
            blocks,
            spill_bytes: 8 * output.num_spillslots as u32,
            volatile: target.registers().volatile.clone(),
        })
    }
}

fn items(lowered: &Lowered, output: &regalloc2::Output, block: regalloc2::Block, registers: &Registers) -> Vec<Item> {
    let mut items = Vec::new();
    // The first half of an instruction that is allocated in two, and the copies that must wait until after it.
    let mut first_half: Option<(regalloc2::Inst, Vec<Item>)> = None;
    for each in output.block_insts_and_edits(lowered, block) {
        let inst = match each {
            InstOrEdit::Inst(inst) => inst,
            InstOrEdit::Edit(&Edit::Move { from, to }) => {
                let is_general = from.as_reg().or(to.as_reg()).is_some_and(|reg| reg.class() == RegClass::Int);
                let list = first_half.as_mut().filter(|_| is_general).map_or(&mut items, |(_, waiting)| waiting);
                list.extend(location(from).zip(location(to)).map(|(from, to)| Item::Move { from, to }));
                continue;
            }
        };
        let own = || location(output.inst_allocs(inst)[0]);
        match &lowered.insts[inst.index()].action {
            Action::Nothing => {}
            Action::FirstHalf => first_half = Some((inst, Vec::new())),
            &Action::Receive(from) => items.extend(own().map(|to| Item::Move { from, to })),
            &Action::Send(to) => items.extend(own().map(|from| Item::Move { from, to })),
            Action::Return(id, places) => {
                let register =
                    |location| if let Some(Location::Register(register)) = location { Some(register) } else { None };
                let sources = output.inst_allocs(inst).iter().map(|&allocation| register(location(allocation)));
                let copies = sources.zip(places).filter_map(|(from, &to)| from.zip(register(Some(to))));
                copies::in_parallel(copies.collect(), registers, &mut items);
                let operands = std::iter::once(None).chain(places.iter().copied().map(Some)).collect();
                items.push(Item::Node { id: *id, operands, results: Default::default() });
            }
            Action::Nodes(nodes) => {
                let (before, waiting) = first_half
                    .take()
                    .map_or((&[][..], Vec::new()), |(inst, waiting)| (output.inst_allocs(inst), waiting));
                let allocations = |index: usize| {
                    before.get(index).copied().unwrap_or_else(|| output.inst_allocs(inst)[index - before.len()])
                };
                let locate = |places: &[lower::Place]| {
                    places.iter().map(|place| place.resolve(|index| location(allocations(index)))).collect()
                };
                items.extend(nodes.iter().map(|node| Item::Node {
                    id: node.id,
                    operands: locate(&node.operands),
                    results: locate(&node.results),
                }));
                items.extend(waiting);
            }
        }
    }
    items
}
