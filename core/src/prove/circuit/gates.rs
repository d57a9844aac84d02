//! A circuit of gates on single bits. Equal gates are one, so two sides that do the same need no solver.

use rustc_hash::FxHashMap;
use std::ops::Not;

/// A gate's output, or its inverse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Wire(u32);

impl Wire {
    pub const FALSE: Wire = Wire(0);
    pub const TRUE: Wire = Wire(1);

    pub fn constant(is_set: bool) -> Self {
        Wire(is_set.into())
    }

    pub fn gate(self) -> usize {
        (self.0 >> 1) as usize
    }

    pub fn is_inverted(self) -> bool {
        self.0 & 1 != 0
    }

    pub fn inverted_if(self, condition: bool) -> Self {
        Wire(self.0 ^ u32::from(condition))
    }

    fn upright(self) -> Self {
        Wire(self.0 & !1)
    }

    /// Its 64 values, from those of each gate.
    pub fn read(self, values: &[u64]) -> u64 {
        values[self.gate()] ^ u64::from(self.is_inverted()).wrapping_neg()
    }
}

impl Not for Wire {
    type Output = Self;
    fn not(self) -> Self {
        self.inverted_if(true)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Gate {
    False,
    Input,
    And([Wire; 2]),
    Xor([Wire; 2]),
    /// The condition, then what it gives if that is set, and if it is clear.
    Choose([Wire; 3]),
    Majority([Wire; 3]),
}

impl Gate {
    pub fn inputs(&self) -> &[Wire] {
        match self {
            Gate::False | Gate::Input => &[],
            Gate::And(wires) | Gate::Xor(wires) => wires,
            Gate::Choose(wires) | Gate::Majority(wires) => wires,
        }
    }
}

pub struct Gates {
    /// Each after its inputs.
    pub all: Vec<Gate>,
    known: FxHashMap<Gate, Wire>,
}

impl Default for Gates {
    fn default() -> Self {
        Self { all: vec![Gate::False], known: FxHashMap::default() }
    }
}

impl Gates {
    pub fn input(&mut self) -> Wire {
        self.all.push(Gate::Input);
        Wire(2 * (self.all.len() as u32 - 1))
    }

    fn add(&mut self, gate: Gate) -> Wire {
        *self.known.entry(gate).or_insert_with(|| {
            self.all.push(gate);
            Wire(2 * (self.all.len() as u32 - 1))
        })
    }

    pub fn and(&mut self, a: Wire, b: Wire) -> Wire {
        let (a, b) = (a.min(b), a.max(b));
        match a {
            Wire::FALSE => a,
            Wire::TRUE => b,
            _ if a == b => a,
            _ if a == !b => Wire::FALSE,
            _ => self.add(Gate::And([a, b])),
        }
    }

    pub fn or(&mut self, a: Wire, b: Wire) -> Wire {
        !self.and(!a, !b)
    }

    pub fn xor(&mut self, a: Wire, b: Wire) -> Wire {
        let is_inverted = a.is_inverted() != b.is_inverted();
        let (a, b) = (a.min(b).upright(), a.max(b).upright());
        let upright = match a {
            Wire::FALSE => b,
            _ if a == b => Wire::FALSE,
            _ => self.add(Gate::Xor([a, b])),
        };
        upright.inverted_if(is_inverted)
    }

    pub fn choose(&mut self, condition: Wire, a: Wire, b: Wire) -> Wire {
        match () {
            () if condition.is_inverted() => self.choose(!condition, b, a),
            () if condition == Wire::FALSE || a == b => b,
            () if a == !b => self.xor(condition, b),
            () if a == Wire::TRUE || a == condition => self.or(condition, b),
            () if a == Wire::FALSE || a == !condition => self.and(!condition, b),
            () if b == Wire::TRUE || b == !condition => self.or(!condition, a),
            () if b == Wire::FALSE || b == condition => self.and(condition, a),
            () if a.is_inverted() => !self.add(Gate::Choose([condition, !a, !b])),
            () => self.add(Gate::Choose([condition, a, b])),
        }
    }

    /// Set if at least two are.
    pub fn majority(&mut self, mut wires: [Wire; 3]) -> Wire {
        wires.sort_unstable();
        let [a, b, c] = wires;
        match () {
            () if a == b || b == c => b,
            () if a == !b => c,
            () if b == !c => a,
            () if a == Wire::FALSE => self.and(b, c),
            () if a == Wire::TRUE => self.or(b, c),
            () if a.is_inverted() => !self.add(Gate::Majority([!a, !b, !c])),
            () => self.add(Gate::Majority(wires)),
        }
    }

    /// The gates that a wire depends on, each after its inputs.
    pub fn cone(&self, wire: Wire) -> Vec<usize> {
        let mut is_needed = vec![false; wire.gate() + 1];
        is_needed[wire.gate()] = true;
        for gate in (0..is_needed.len()).rev() {
            if is_needed[gate] {
                self.all[gate].inputs().iter().for_each(|input| is_needed[input.gate()] = true);
            }
        }
        (0..is_needed.len()).filter(|&gate| is_needed[gate]).collect()
    }

    /// Runs these gates on 64 inputs at once. `values` has a word for each gate, and those of the inputs are given.
    pub fn simulate(&self, gates: impl IntoIterator<Item = usize>, values: &mut [u64]) {
        for gate in gates {
            let read = |wire: Wire| wire.read(values);
            values[gate] = match self.all[gate] {
                Gate::False | Gate::Input => continue,
                Gate::And([a, b]) => read(a) & read(b),
                Gate::Xor([a, b]) => read(a) ^ read(b),
                Gate::Choose([condition, a, b]) => read(condition) & read(a) | !read(condition) & read(b),
                Gate::Majority([a, b, c]) => read(a) & read(b) | read(c) & (read(a) | read(b)),
            };
        }
    }
}
