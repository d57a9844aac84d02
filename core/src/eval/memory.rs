//! The memory of one run. Every address is valid, and holds a byte that the seed decides until it is written.

use super::{Cell, Data};
use crate::graph::{Datum, Global, StackSlot, Type, mix};
use rustc_hash::FxHashMap;
use std::sync::Arc;

const GLOBALS: u64 = 0x6000 << 32;
const GLOBAL_SPACING: u64 = 1 << 30;
const NEAR_NULL: u64 = 1 << 20;
const STACK: u64 = 0x7000 << 32;

/// The bytes that a user has typed, by address.
pub type Given = Arc<FxHashMap<u64, u8>>;

#[derive(Clone, Debug, Default)]
pub struct Memory {
    seed: u64,
    given: Option<Given>,
    written: FxHashMap<u64, Cell>,
    globals: Vec<(u64, Arc<Global>)>,
}

impl Memory {
    /// Where a result that is too large for the registers goes: in the caller's stack, away from every slot.
    pub const RESULT: u64 = STACK + (1 << 44) - (1 << 20);

    /// Where an argument lies that is passed by its address.
    pub fn argument(index: u32) -> u64 {
        Self::RESULT - ((u64::from(index) + 1) << 17)
    }

    pub fn new(seed: u64) -> Self {
        Self { seed, ..Self::default() }
    }

    pub fn holding(self, given: Given) -> Self {
        Self { given: Some(given), ..self }
    }

    pub fn address_of(&mut self, global: &Arc<Global>) -> u64 {
        let address = GLOBALS + u64::from(global.number % 0x4000) * GLOBAL_SPACING;
        if self.globals.iter().all(|(known, _)| *known != address) {
            self.globals.push((address, global.clone()));
        }
        address
    }

    pub fn address_of_slot(slot: &StackSlot) -> u64 {
        STACK + (u64::from(slot.number) << 24)
    }

    fn is_stack(address: u64) -> bool {
        address >> 44 == STACK >> 44
    }

    /// Whether an address is null, or that plus or minus a small offset.
    pub fn is_near_null(address: u64) -> bool {
        (address as i64).unsigned_abs() < NEAR_NULL
    }

    /// Whether the language would allow an access here, as far as can be told, and we know what it finds.
    pub fn is_ordinary(&self, address: u64, is_write: bool) -> bool {
        let distance = |start: u64| address.abs_diff(start);
        let Some((start, global)) = self.globals.iter().find(|(start, _)| distance(*start) < GLOBAL_SPACING / 2) else {
            return !Self::is_near_null(address);
        };
        let size = global.data.as_ref().map_or(u64::MAX, |data| data.iter().map(Datum::size).sum());
        let Some(offset) = address.checked_sub(*start).filter(|&offset| offset < size) else { return false };
        let is_known = global.data.is_none() || global.constant_byte(offset).is_some();
        !global.constant || (!is_write && is_known)
    }

    pub fn byte(&self, address: u64) -> Cell {
        if let Some(&cell) = self.written.get(&address) {
            return cell;
        }
        if let Some(&byte) = self.given.as_ref().and_then(|given| given.get(&address)) {
            return Cell::known(byte.into());
        }
        let constant = |(start, global): &(u64, Arc<Global>)| global.constant_byte(address.checked_sub(*start)?);
        if let Some(byte) = self.globals.iter().find_map(constant) {
            return Cell::known(byte.into());
        }
        let word = match self.seed % 4 {
            // Small whole floats and doubles, whose sums are exact in any order.
            1 => u64::from(((mix(self.seed ^ (address / 4)) % 7) as f32 - 3.0).to_bits()) << ((address & 4) * 8),
            2 if self.seed % 8 == 2 => ((mix(self.seed ^ (address / 8)) % 7) as f64 - 3.0).to_bits(),
            _ => mix(self.seed ^ (address / 8)),
        };
        let cell = Cell::known((word >> (address % 8 * 8) & 255).into());
        if Self::is_stack(address) { cell.blurred(8) } else { cell }
    }

    pub fn load(&self, address: u64, ty: Type) -> Data {
        Data::new(Type::I8.times(ty.bytes() as usize), |at| self.byte(address.wrapping_add(at as u64))).reinterpret(ty)
    }

    pub fn store(&mut self, address: u64, value: &Data) {
        for at in 0..value.ty.bytes() {
            self.written.insert(address.wrapping_add(at.into()), value.slice(8 * at, 8));
        }
    }

    /// The addresses outside the stack that have been written.
    pub fn written(&self) -> impl Iterator<Item = u64> {
        self.written.keys().copied().filter(|&address| !Self::is_stack(address))
    }

    /// Does what an unknown callee may do: it overwrites everything outside the stack.
    pub fn scramble(&mut self) {
        self.seed = mix(self.seed) & !7 | self.seed & 7;
        self.given = None;
        self.written.retain(|&address, _| Self::is_stack(address));
    }
}
