//! Where things lie on the stack: outgoing arguments lowest, then stack slots, the protector's word, and spills.

use super::uppers::Uppers;
use crate::graph::Sorting;
use crate::graph::{Code, Function, Item, Location, NodeId, Op, Protector, Register, StackSlot};
use crate::isa::{Backend, Frame};
use rustc_hash::FxHashMap;

/// Immediates reach no further on every target.
const MOST_BYTES: u64 = (1 << 24) - 4096;

/// A register, and an offset from where it points.
pub type Place = (Register, i32);

pub struct Layout {
    pub frame: Frame,
    pub slots: FxHashMap<NodeId, Place>,
    /// The word that a write past the end of a slot would change.
    pub guard: Option<Place>,
    stack_pointer: Register,
    spills: i32,
    incoming: Place,
}

impl Layout {
    pub fn new(function: &Function, code: &Code, uppers: &Uppers, target: &dyn Backend) -> Result<Self, String> {
        let (graph, demands) = (&function.graph, function.demands);
        let mut frame = Frame { no_red_zone: demands.no_red_zone, probes: demands.probes, ..Frame::default() };
        let mut size = 0;
        for item in code.blocks.iter().flat_map(|block| &block.items) {
            let written = match item {
                Item::Node { id, results, .. } => {
                    frame.calls |= matches!(graph[*id].op, Op::Call(_));
                    &results[..]
                }
                // Whole registers are stored, whatever the argument's size.
                &Item::Move { from, to: to @ Location::Outgoing(offset) } => {
                    size = size.max(u64::from(offset + code.vector_bytes * u32::from(from.width(to))));
                    &[]
                }
                Item::Move { to, .. } => &[Some(*to)],
                Item::Mode { .. } => &[],
            };
            for register in written.iter().flatten().filter_map(|location| location.register()) {
                if target.registers().saved.contains(&register) && !frame.saved.contains(&register) {
                    frame.saved.push(register);
                }
            }
        }
        frame.saved.order_by(|&each| each);
        let (mut slots, mut copies) = (Vec::new(), Vec::new());
        for id in graph.nodes() {
            let Op::Alloca(slot) = &graph[id].op else { continue };
            if let Some((_, offset)) = slot.incoming {
                copies.push((id, offset));
            } else {
                size = size.next_multiple_of(slot.align.into());
                slots.push((id, size));
                size += slot.size.max(1);
            }
        }
        let needed = if slots.is_empty() { Protector::Always } else { Protector::WithSlots };
        let guard = (demands.protector >= needed).then(|| size.next_multiple_of(8));
        frame.calls |= guard.is_some();
        frame.realign = uppers.reach_stack.then_some(code.vector_bytes);
        let align = frame.realign.unwrap_or(StackSlot::ALIGN).into();
        let spills = guard.map_or(size, |guard| guard + 8).next_multiple_of(align);
        let total = (spills + u64::from(code.spill_bytes)).next_multiple_of(align);
        if total > MOST_BYTES {
            return Err(format!(
                "cannot compile a stack frame of {total} bytes: the limit is {MOST_BYTES}, 4 KiB under 16 MiB"
            ));
        }
        frame.locals = total as u32;
        let (locals, incoming) = target.syntax().layout(&frame);
        let stack_pointer = target.registers().stack_pointer;
        let base = target.registers().frame_pointer.filter(|_| frame.realign.is_some()).unwrap_or(stack_pointer);
        let local = |offset: u64| (stack_pointer, locals + offset as i32);
        let slots = slots.into_iter().map(|(id, offset)| (id, local(offset)));
        let slots =
            slots.chain(copies.into_iter().map(|(id, offset)| (id, (base, incoming + offset as i32)))).collect();
        let (guard, spills, incoming) = (guard.map(local), locals + spills as i32, (base, incoming));
        Ok(Self { frame, slots, guard, stack_pointer, spills, incoming })
    }

    /// Of a register, that register.
    pub fn place(&self, location: Location) -> Place {
        match location {
            Location::Register(register) => (register, 0),
            Location::Spill(offset) => (self.stack_pointer, self.spills + offset as i32),
            Location::Incoming(offset) => (self.incoming.0, self.incoming.1 + offset as i32),
            Location::Outgoing(offset) => (self.stack_pointer, offset as i32),
        }
    }
}
