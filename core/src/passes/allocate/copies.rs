//! Tidying up after the allocator: removing copies, and preferring low registers.
//!
//! `regalloc2` splits a value's life rather than move its neighbour, which is costly in a short function whose result
//! wants the register of an argument. So results are allocated freely and copied into place, and here each value that
//! lives within one block is moved to the register that it is copied to or from, if that is free for long enough.

use crate::graph::{CodeBlock, Fence, Graph, Item, Location, Op, Register, RegisterSet as Set};
use crate::isa::Registers;

/// A value that lives for more items than this stays where it is, which keeps the work linear.
const LONGEST: usize = 256;

/// What one item does to the registers.
#[derive(Clone, Copy, Default)]
struct Effect {
    reads: Set,
    writes: Set,
    /// Read and written as one operand.
    tied: Set,
    /// No other register would do.
    pinned: Set,
    /// Written while the operands are still needed.
    early: Set,
}

fn set(location: Option<Location>) -> Set {
    location.map_or(0, Location::set)
}

fn set_of(registers: &[Register]) -> Set {
    registers.iter().fold(0, |set, register| set | register.set())
}

fn effect(graph: &Graph, item: &Item, registers: &Registers) -> Effect {
    let (id, operands, results) = match item {
        Item::Node { id, operands, results } => (*id, operands, results),
        &Item::Move { from, to } => {
            return Effect { reads: from.set(), writes: to.set(), ..Effect::default() };
        }
        Item::Mode { .. } => return Effect::default(),
    };
    let [reads, writes] = [operands, results].map(|places| places.iter().fold(0, |all, &place| all | set(place)));
    let machine = match &graph[id].op {
        Op::Machine(machine) => machine,
        Op::Call(_) | Op::Fence(Fence::Clearing(_)) => {
            let others = if matches!(graph[id].op, Op::Call(_)) { set_of(&registers.volatile) } else { 0 };
            let lost = others | Set::from(u32::MAX) << Register::vector(0).0;
            return Effect { reads, writes: writes | lost, pinned: Set::MAX, ..Effect::default() };
        }
        _ => return Effect { reads, writes, pinned: reads | writes, ..Effect::default() },
    };
    let (wants, stepped) =
        (&machine.instruction.registers, machine.address.is_some_and(|address| address.is_post_indexed()));
    let tied = set(results[..].first().copied().flatten().filter(|_| wants.tied.is_some()))
        | set(results.last().copied().flatten().filter(|_| stepped));
    let clobbers = set_of(&wants.clobbers);
    let pinned = wants.fixed.iter().fold(set_of(&wants.results), |pinned, (_, register)| pinned | register.set());
    let in_run = wants.run.as_ref().map_or(0, |run| {
        let read = run.slots.clone().filter_map(|slot| machine.operand_of(slot)).map(|operand| operands[operand]);
        read.chain(results[..run.results.into()].iter().copied()).fold(0, |all, place| all | set(place))
    });
    let early = clobbers | if wants.early || clobbers != 0 { writes } else { 0 };
    Effect { reads, writes: writes | clobbers, tied, pinned: pinned | in_run | clobbers, early }
}

/// The register or group like `own` that begins with `first`, if there is one.
fn in_place_of(own: Register, first: Register) -> Option<Register> {
    (first.bank() == own.bank() && first.number().is_multiple_of(own.width())).then(|| first.widened(own.width()))
}

/// Copies from each source to its target, as if all at once. Every other volatile register is free.
pub fn in_parallel(mut copies: Vec<(Register, Register)>, registers: &Registers, items: &mut Vec<Item>) {
    let used = copies.iter().fold(0, |used, &(from, to)| used | set_of(&[from, to]));
    let mut copy = |from, to| items.push(Item::Move { from: Location::Register(from), to: Location::Register(to) });
    copies.retain(|(from, to)| from != to);
    while let Some(&(first, _)) = copies.first() {
        if let Some(ready) = copies.iter().position(|&(_, to)| copies.iter().all(|&(from, _)| from != to)) {
            let (from, to) = copies.remove(ready);
            copy(from, to);
        } else if let Some(spare) =
            registers.volatile.iter().filter_map(|&each| in_place_of(first, each)).find(|each| used & each.set() == 0)
        {
            copy(first, spare);
            copies.iter_mut().filter(|(from, _)| *from == first).for_each(|(from, _)| *from = spare);
        }
    }
}

/// Removes the copies to the mask register of what it holds already.
fn keep_mask(graph: &Graph, items: &mut Vec<Item>, mask: Location, registers: &Registers) {
    let mut same = None;
    items.retain(|item| {
        match *item {
            Item::Move { from, to } if to == mask => return same.replace(from) != Some(from),
            Item::Move { from, to } if from == mask => same = Some(to),
            _ => same = same.filter(|same| effect(graph, item, registers).writes & (same.set() | mask.set()) == 0),
        }
        true
    });
}

pub fn tidy(graph: &Graph, blocks: &mut [CodeBlock], registers: &Registers, has_groups: bool) {
    if let Some(mask) = registers.mask {
        blocks.iter_mut().for_each(|block| keep_mask(graph, &mut block.items, Location::Register(mask), registers));
    }
    let effects: Vec<Vec<Effect>> =
        blocks.iter().map(|block| block.items.iter().map(|item| effect(graph, item, registers)).collect()).collect();
    let live_out =
        |live_in: &[Set], block: &CodeBlock| block.successors.iter().fold(0, |live, &next| live | live_in[next]);
    let (mut live_in, mut changed) = (vec![0; blocks.len()], true);
    while std::mem::take(&mut changed) {
        for (index, block) in blocks.iter().enumerate().rev() {
            let live = effects[index]
                .iter()
                .rev()
                .fold(live_out(&live_in, block), |live, effect| live & !effect.writes | effect.reads);
            changed |= std::mem::replace(&mut live_in[index], live) != live;
        }
    }
    let mask = registers.mask.map_or(0, Register::set);
    for (block, effects) in blocks.iter_mut().zip(effects) {
        let mut live = vec![live_out(&live_in, block); effects.len()];
        for at in (1..effects.len()).rev() {
            live[at - 1] = live[at] & !effects[at].writes | effects[at].reads;
        }
        let mut tidier = Tidier { items: &mut block.items, effects, live, has_groups, mask };
        let orders = [None, Some(&registers.volatile[..])];
        // A value that makes way can free a register for one before it.
        if tidier.sweep(&orders) {
            tidier.sweep(&orders);
        }
        // Where results may not overlap their operands, a value in a low register is often what keeps a copy.
        if registers.mask.is_some() && (0..tidier.items.len()).any(|at| tidier.copy_at(at).is_some()) {
            let reversed: Vec<Register> = registers.volatile.iter().rev().copied().collect();
            tidier.sweep(&[Some(&reversed), None, Some(&registers.volatile)]);
        }
        let mut live = tidier.live.into_iter();
        block.items.retain(|item| {
            let live = live.next().unwrap_or_default();
            !matches!(*item, Item::Move { from, to: to @ Location::Register(_) } if from == to || set(Some(to)) & live == 0)
        });
    }
}

struct Tidier<'a> {
    items: &'a mut [Item],
    effects: Vec<Effect>,
    /// The registers that are live after each item.
    live: Vec<Set>,
    has_groups: bool,
    /// An instruction that is steered by this register may not write it.
    mask: Set,
}

impl Tidier<'_> {
    /// Improves every item, once for each order of the registers. True if a value moves.
    fn sweep(&mut self, orders: &[Option<&[Register]>]) -> bool {
        let mut has_moved = false;
        for &order in orders {
            (0..self.items.len()).for_each(|at| has_moved |= self.improve(at, order));
        }
        has_moved
    }

    /// Moves the values that the item at `start` defines: to remove a copy, or to the first free one of `lower`.
    /// True if one moves.
    fn improve(&mut self, start: usize, lower: Option<&[Register]>) -> bool {
        let mut has_moved = false;
        let effect = self.effects[start];
        let mut defined = effect.writes & !effect.tied & !effect.pinned;
        while defined & self.live[start] != 0 {
            let first = Register(defined.trailing_zeros() as u8);
            let own = self.registers(start, true).find(|each| each.first() == first).unwrap_or(first);
            defined &= !own.set();
            let Some((end, own)) = self.life(start, own) else { continue };
            let (from, to) = (self.copy_at(start).map(|copy| copy.0), self.copy_at(end).map(|copy| copy.1));
            let (busy, overwritten) = self.conflicts(start, end, own);
            let earlier = lower.unwrap_or_default().iter().copied().take_while(|&register| register != first);
            let candidates = [from, to].into_iter().flatten().chain(earlier);
            // A copy that is only read can share its source's register, for as long as that keeps its value.
            let is_free = |other: &Register| {
                (if Some(other.first()) == from.map(Register::first) { overwritten } else { busy }) & other.set() == 0
                    && self.lines_up(start, false, *other)
                    && self.lines_up(end, true, *other)
            };
            let others = candidates.filter_map(|other| in_place_of(own, other));
            if let Some(other) = others.filter(|&other| other != own).find(is_free) {
                self.rename(start, end, own, other);
                has_moved = true;
            }
        }
        has_moved
    }

    /// The registers that an item reads, or those that it writes.
    fn registers(&self, at: usize, writes: bool) -> impl Iterator<Item = Register> {
        let (list, one) = match &self.items[at] {
            Item::Node { operands, results, .. } => (&(if writes { results } else { operands })[..], None),
            Item::Move { from, to } => (&[][..], Some(if writes { *to } else { *from })),
            Item::Mode { .. } => (&[][..], None),
        };
        list.iter().copied().chain([one]).flatten().filter_map(Location::register)
    }

    /// Whether each group that an item reads, or writes, begins where `own` does or lies apart from it. The groups of
    /// one instruction may overlap in no other way.
    fn lines_up(&self, at: usize, writes: bool, own: Register) -> bool {
        !self.has_groups
            || self.registers(at, writes).all(|each| each.first() == own.first() || each.set() & own.set() == 0)
    }

    fn copy_at(&self, at: usize) -> Option<(Register, Register)> {
        match self.items[at] {
            Item::Move { from: Location::Register(from), to: Location::Register(to) } if from != to => Some((from, to)),
            _ => None,
        }
    }

    /// Where the value that `start` puts in a register is last read, and the widest group that it is read as; unless it
    /// cannot be moved.
    fn life(&self, start: usize, own: Register) -> Option<(usize, Register)> {
        let set = own.set();
        for (at, effect) in self.effects.iter().enumerate().skip(start + 1).take(LONGEST) {
            if effect.pinned & effect.reads & set != 0 {
                return None;
            }
            if self.has_groups {
                let mut views = self.registers(at, false).filter(|each| each.first() == own.first());
                if let Some(wider) = views.find(|each| each.width() > own.width()) {
                    return self.life(start, wider);
                }
                if !self.lines_up(at, false, own) || (at != start + 1 && !self.lines_up(at - 1, true, own)) {
                    return None;
                }
            }
            let lost = effect.writes & !effect.tied;
            if self.live[at] & set == 0 || lost & set != 0 {
                return (self.live[at] & set & !lost == 0).then_some((at, own));
            }
        }
        None
    }

    /// The registers that hold other values during a value's life, and those of them that it could not even share.
    fn conflicts(&self, start: usize, end: usize, own: Register) -> (Set, Set) {
        let (first, last) = (self.effects[start], self.effects[end]);
        let at_start = first.writes | first.pinned & self.mask | if first.early != 0 { first.reads } else { 0 };
        let at_end = last.early | if last.tied & own.set() != 0 { last.writes | self.live[end] } else { last.tied };
        let overwritten =
            self.effects[start + 1..end].iter().fold(at_start | at_end, |set, effect| set | effect.writes);
        let busy = self.live[start..end].iter().fold(overwritten, |set, live| set | live);
        let is_changed = self.effects[start + 1..=end].iter().any(|effect| effect.tied & own.set() != 0);
        (busy, if is_changed { busy } else { overwritten })
    }

    fn rename(&mut self, start: usize, end: usize, own: Register, other: Register) {
        let moved = |set: &mut Set| *set = *set & !own.set() | (*set & own.set()) >> own.first().0 << other.first().0;
        let place = |location: &mut Location| {
            if let Some(register) = location.register().filter(|register| register.first() == own.first()) {
                *location = Location::Register(other.widened(register.width()));
            }
        };
        for at in start..=end {
            let effect = &mut self.effects[at];
            let (reads, writes) = (at > start, at < end || effect.tied & own.set() != 0);
            let (operands, results): (
                &mut dyn Iterator<Item = &mut Location>,
                &mut dyn Iterator<Item = &mut Location>,
            ) = match &mut self.items[at] {
                Item::Node { operands, results, .. } => {
                    (&mut operands.iter_mut().flatten(), &mut results.iter_mut().flatten())
                }
                Item::Move { from, to } => (&mut std::iter::once(from), &mut std::iter::once(to)),
                Item::Mode { .. } => continue,
            };
            if reads {
                operands.for_each(place);
                moved(&mut effect.reads);
            }
            if writes {
                results.for_each(place);
                [&mut effect.writes, &mut effect.tied, &mut effect.early].into_iter().for_each(moved);
            }

            // A copy of a register to itself passes its value on.
            if matches!(self.items[at], Item::Move { from, to } if from == to) {
                *effect = Effect::default();
            }
        }
        for at in (start + 1..=end).rev() {
            self.live[at - 1] = self.live[at] & !self.effects[at].writes | self.effects[at].reads;
        }
    }
}
