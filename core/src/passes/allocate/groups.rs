//! Register groups, which `regalloc2` does not know.
//!
//! It is given only the first register of each aligned group that is as wide as the function's widest vector, so a
//! value may spread over the rest. [`super::copies`] then closes the gaps that narrower values leave.

use crate::graph::{Graph, Item, Location, Register, RegisterSet, SEGMENT, Type};
use crate::isa::Registers;
use rustc_hash::FxHashMap;

pub struct Groups {
    pub width: u8,
    /// How much of a vector register the function uses.
    pub vector_bytes: u32,
    /// The bytes at the start of the spill area through which arguments pass that find no group.
    pub staging_bytes: u32,
    /// A run has vectors narrower than a group, so no run is allocated. All go through the lowest registers.
    pub stages_runs: bool,
    registers: &'static Registers,
}

/// The most registers that a run of groups takes.
const LONGEST_RUN: u8 = 8;

impl Groups {
    pub fn new(graph: &Graph, registers: &'static Registers) -> Self {
        // The reader may leave a constant that nothing uses, of any type.
        let placed = graph.nodes().filter(|&id| graph[id].block.is_some());
        let widest =
            placed.flat_map(|id| graph[id].types.iter().copied()).max_by_key(|ty| ty.bytes()).unwrap_or(SEGMENT);
        let vector_bytes = widest.bytes().clamp(SEGMENT.bytes(), registers.vector_bytes);
        let width = registers.count(widest);
        let is_narrow = |id| super::runs::member_type(graph, id).is_some_and(|ty| registers.count(ty) < width);
        let stages_runs = width > 1 && graph.nodes().any(is_narrow);
        Self { width, vector_bytes, staging_bytes: 0, stages_runs, registers }
    }

    /// How many registers a value takes.
    pub fn count(&self, ty: Type) -> u8 {
        self.registers.count(ty)
    }

    /// Whether the allocator may hand it out.
    pub fn is_allocatable(&self, register: Register) -> bool {
        if !register.is_vector() {
            return true;
        }
        let has_mask = |mask: Register| register.widened(self.width).set() & mask.set() != 0;
        let is_for_runs = self.stages_runs && register.number() < LONGEST_RUN;
        register.number().is_multiple_of(self.width) && !is_for_runs && !self.registers.mask.is_some_and(has_mask)
    }

    /// For the places of a call's arguments, where the allocator is to see each. One in the middle of a group goes by
    /// way of a group that no argument touches, or else of the stack, unless `homes` has another place for it.
    pub fn stage(&mut self, places: &[Location], homes: &[Option<Location>]) -> Vec<Location> {
        let taken: RegisterSet = places.iter().fold(0, |taken, place| taken | place.set());
        let is_free = |register: &Register| {
            register.is_vector() && self.is_allocatable(*register) && register.widened(self.width).set() & taken == 0
        };
        let (mut free, mut bytes) = (self.registers.volatile.iter().copied().filter(is_free), 0);
        let stage = |(index, &place): (usize, &Location)| match place.register() {
            _ if let Some(&Some(home)) = homes.get(index) => home,
            Some(own) if !self.is_allocatable(own) && Some(own) != self.registers.mask => match free.next() {
                Some(group) => Location::Register(group.widened(own.width())),
                None => {
                    let size = self.registers.vector_bytes * u32::from(own.width());
                    bytes += size;
                    Location::Spill(bytes - size)
                }
            },
            _ => place,
        };
        let stages = places.iter().enumerate().map(stage).collect();
        self.staging_bytes = self.staging_bytes.max(bytes);
        stages
    }
}

/// How many registers the value in each place takes, which a copy that `regalloc2` asks for does not say.
pub struct Widths {
    widest: u8,
    known: FxHashMap<Location, u8>,
    /// How many of the block's items it has taken in.
    read: usize,
}

impl Widths {
    pub fn new(widest: u8) -> Self {
        Self { widest, known: FxHashMap::default(), read: 0 }
    }

    /// A value from another block counts as the widest.
    pub fn of(&mut self, place: Location, items: &[Item]) -> u8 {
        for item in items[std::mem::replace(&mut self.read, items.len())..].iter().filter(|_| self.widest > 1) {
            match item {
                Item::Node { results, .. } => {
                    self.known.extend(results.iter().flatten().map(|&to| (to.first(), to.width(to))))
                }
                &Item::Move { from, to } => drop(self.known.insert(to.first(), from.width(to))),
                Item::Mode { .. } => {}
            }
        }
        self.known.get(&place).copied().unwrap_or(self.widest)
    }
}
