//! Runs of neighbouring vector registers, which `regalloc2` does not know.
//!
//! Each instruction that needs one is given its run beforehand, and the allocator then sees fixed registers. Any choice
//! is correct, since the allocator copies what is in the way. This one guesses which run needs the fewest copies.

use super::groups::Groups;
use crate::graph::{Cfg, Graph, Location, NodeId, Op, Register, Run, Type, Value};
use crate::isa::{Convention, Registers};
use rustc_hash::FxHashMap;

/// A value that a run holds.
struct Member {
    value: Value,
    /// How many registers of the run lie before it.
    index: u8,
    is_result: bool,
}

/// Times count the nodes of the function, in the order of its blocks.
#[derive(Default)]
struct Chooser {
    /// When each value is made, and when it is last read.
    lives: FxHashMap<Value, (usize, usize)>,
    /// The register in which a value is, or else had better be.
    homes: FxHashMap<Value, Register>,
    /// When the last value that was given each register is last read.
    busy_until: FxHashMap<Register, usize>,
}

fn run_of(graph: &Graph, id: NodeId) -> Option<&'static Run> {
    let Op::Machine(machine) = &graph[id].op else { return None };
    machine.instruction.registers.run.as_ref()
}

/// The type of the vectors in an instruction's run, if it has one.
pub fn member_type(graph: &Graph, id: NodeId) -> Option<Type> {
    let (Op::Machine(machine), run) = (&graph[id].op, run_of(graph, id)?) else { return None };
    Some(if run.results > 0 { graph[id].ty() } else { machine.instruction.slots[usize::from(run.slots.start)].ty })
}

/// The first register of the run of each instruction that has one.
pub fn choose(
    graph: &Graph,
    cfg: &Cfg,
    schedule: &[Vec<NodeId>],
    convention: &Convention,
    registers: &Registers,
    groups: &Groups,
) -> FxHashMap<NodeId, Register> {
    let mut firsts = FxHashMap::default();
    if !schedule.iter().flatten().any(|&id| run_of(graph, id).is_some()) {
        return firsts;
    }
    let order: Vec<NodeId> = cfg.order.iter().flat_map(|block| &schedule[block.index()]).copied().collect();
    let mut chooser = Chooser::default();
    chooser.measure_lives(graph, &order);
    chooser.follow_convention(graph, &order, convention);
    for (now, &id) in order.iter().enumerate() {
        let Some(run) = run_of(graph, id) else { continue };
        if groups.stages_runs {
            firsts.insert(id, Register::vector(0));
            continue;
        }
        let members = members(graph, id, run, groups.width);
        let is_free =
            |each: Register| each.is_vector() && registers.volatile.contains(&each) && groups.is_allocatable(each);
        let fits = |first: &Register| (0..run.length()).all(|index| is_free(first.after(index * groups.width)));
        let candidates = registers.volatile.iter().copied().filter(fits);
        let cost = |&first: &Register| members.iter().map(|member| chooser.cost(member, first, now)).sum::<u32>();
        let first = candidates.min_by_key(cost).expect("a target with runs has room for them");
        members.iter().for_each(|member| chooser.place(member, first, now));
        firsts.insert(id, first);
    }
    firsts
}

fn members(graph: &Graph, id: NodeId, run: &Run, width: u8) -> Vec<Member> {
    let Op::Machine(machine) = &graph[id].op else { return Vec::new() };
    let operands = run.slots.clone().filter_map(|slot| machine.operand_of(slot));
    let operand = |(index, at): (u8, usize)| Member {
        value: graph.holder(graph[id].operands[at]),
        index: index * width,
        is_result: false,
    };
    let result = |index: u8| Member { value: id.result(index.into()), index: index * width, is_result: true };
    (0..).zip(operands).map(operand).chain((0..run.results).map(result)).collect()
}

impl Chooser {
    /// A value that leaves its block may be needed again by a loop, so it is taken to live to the end.
    fn measure_lives(&mut self, graph: &Graph, order: &[NodeId]) {
        for (now, &id) in order.iter().enumerate() {
            for value in graph[id].operands.iter().map(|&value| graph.holder(value)) {
                let end = if graph[value.node].block == graph[id].block { now } else { order.len() };
                self.lives.entry(value).and_modify(|life| life.1 = life.1.max(end));
            }
            self.lives.extend((0..graph[id].types.len()).map(|result| (id.result(result), (now, now))));
        }
    }

    fn life(&self, value: Value) -> (usize, usize) {
        self.lives.get(&value).copied().unwrap_or_default()
    }

    /// Arguments are in their registers from the start, and results are wanted in theirs.
    fn follow_convention(&mut self, graph: &Graph, order: &[NodeId], convention: &Convention) {
        for &id in order {
            match graph[id].op {
                Op::Argument { param, part, .. } => {
                    if let Location::Register(register) = convention.params[param as usize].locations[usize::from(part)]
                    {
                        self.homes.insert(id.value(), register.first());
                        self.busy_until.insert(register.first(), self.life(id.value()).1);
                    }
                }
                Op::Return(_) => {
                    for (&value, place) in graph[id].operands[1..].iter().zip(&convention.results) {
                        let Some(register) = place.register() else { continue };
                        self.homes.entry(graph.holder(value)).or_insert(register.first());
                    }
                }
                _ => {}
            }
        }
    }

    /// One for a copy of the value itself, and two for a value that must make way and come back.
    fn cost(&self, member: &Member, first: Register, now: usize) -> u32 {
        let register = first.after(member.index);
        let home = self.homes.get(&member.value).copied();
        if home == Some(register) && !member.is_result {
            return 0;
        }
        let needed_from = match home {
            Some(_) if !member.is_result => now - 1,
            _ => self.life(member.value).0,
        };
        let is_taken = self.busy_until.get(&register).is_some_and(|&until| until > needed_from);
        u32::from(home.is_some_and(|home| home != register)) + 2 * u32::from(is_taken)
    }

    /// An operand that has a home elsewhere is only copied into the run, for this one instruction.
    fn place(&mut self, member: &Member, first: Register, now: usize) {
        let register = first.after(member.index);
        if member.is_result {
            self.homes.remove(&member.value);
        }
        let home = *self.homes.entry(member.value).or_insert(register);
        let end = if home == register { self.life(member.value).1 } else { now };
        let until = self.busy_until.entry(register).or_default();
        *until = end.max(*until);
    }
}
