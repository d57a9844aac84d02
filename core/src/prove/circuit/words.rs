//! Arithmetic out of gates. A word is a list of wires, lowest first.

use super::gates::{Gates, Wire};
use std::collections::VecDeque;

pub type Word = Vec<Wire>;

pub fn constant(width: usize, bits: u128) -> Word {
    (0..width).map(|place| Wire::constant(bits >> place & 1 != 0)).collect()
}

/// A sum, as the bits that are to be added in each column. Their order is then of no account, and low columns are the
/// same gates whatever the width.
pub struct Columns {
    bits: Vec<Vec<Wire>>,
    constant: u128,
}

impl Columns {
    pub fn new(width: usize) -> Self {
        Self { bits: vec![Vec::new(); width], constant: 0 }
    }

    /// Adds a word times a constant. A run of ones is one addition and one subtraction, as 0b0111 is 0b1000 - 0b0001.
    pub fn add(&mut self, word: &[Wire], mut times: u128) {
        for shift in 0..self.bits.len() {
            if times & 1 != 0 {
                let subtracts = times & 2 != 0;
                (shift..).zip(word).for_each(|(column, &wire)| self.add_bit(column, wire, subtracts));
                times = if subtracts { times.wrapping_add(1) } else { times - 1 };
            }
            times >>= 1;
        }
    }

    /// -b = ~b - 1
    fn add_bit(&mut self, column: usize, wire: Wire, subtracts: bool) {
        let Some(bits) = self.bits.get_mut(column) else { return };
        let weight = 1 << column;
        if subtracts {
            self.constant = self.constant.wrapping_sub(weight);
        }
        match wire.inverted_if(subtracts) {
            Wire::FALSE => {}
            Wire::TRUE => self.constant = self.constant.wrapping_add(weight),
            wire => bits.push(wire),
        }
    }

    pub fn total(self, gates: &mut Gates) -> Word {
        let (mut word, mut carries) = (Word::new(), Vec::new());
        for (place, mut bits) in (0..).zip(self.bits) {
            bits.sort_unstable();
            let mut column: VecDeque<Wire> = bits.into_iter().chain(carries.drain(..)).collect();
            if self.constant.unbounded_shr(place) & 1 != 0 {
                column.push_front(Wire::TRUE);
            }
            while column.len() > 1 {
                let three = [(); 3].map(|()| column.pop_front().unwrap_or(Wire::FALSE));
                let half = gates.xor(three[0], three[1]);
                column.push_back(gates.xor(half, three[2]));
                carries.extend(Some(gates.majority(three)).filter(|&carry| carry != Wire::FALSE));
            }
            word.push(column.pop_front().unwrap_or(Wire::FALSE));
        }
        word
    }
}

impl Gates {
    pub fn inputs(&mut self, width: usize) -> Word {
        (0..width).map(|_| self.input()).collect()
    }

    pub fn bitwise(&mut self, a: &[Wire], b: &[Wire], gate: fn(&mut Self, Wire, Wire) -> Wire) -> Word {
        a.iter().zip(b).map(|(&a, &b)| gate(self, a, b)).collect()
    }

    pub fn choose_word(&mut self, condition: Wire, a: &[Wire], b: &[Wire]) -> Word {
        a.iter().zip(b).map(|(&a, &b)| self.choose(condition, a, b)).collect()
    }

    pub fn any(&mut self, wires: &[Wire]) -> Wire {
        wires.iter().fold(Wire::FALSE, |any, &wire| self.or(any, wire))
    }

    pub fn equal(&mut self, a: &[Wire], b: &[Wire]) -> Wire {
        let differences = self.bitwise(a, b, Self::xor);
        !self.any(&differences)
    }

    /// Whether `a - b` borrows. A sign counts the other way round.
    pub fn less(&mut self, a: &[Wire], b: &[Wire], with_sign: bool) -> Wire {
        (0..a.len()).fold(Wire::FALSE, |borrow, place| {
            let is_sign = with_sign && place == a.len() - 1;
            self.majority([a[place].inverted_if(!is_sign), b[place].inverted_if(is_sign), borrow])
        })
    }

    /// The low `width` bits of the unsigned product.
    pub fn multiply(&mut self, a: &[Wire], b: &[Wire], width: usize) -> Word {
        let mut columns = Columns::new(width);
        for (row, &x) in a.iter().enumerate() {
            for (column, &y) in (row..width).zip(b) {
                columns.bits[column].extend(Some(self.and(x, y)).filter(|&both| both != Wire::FALSE));
            }
        }
        columns.total(self)
    }

    /// The quotient and the remainder, by long division.
    pub fn divide(&mut self, a: &[Wire], b: &[Wire]) -> (Word, Word) {
        let (mut quotient, mut rest) = (vec![Wire::FALSE; a.len()], Word::new());
        // What is left is less than the divisor, unless that is zero.
        let has_one = b.contains(&Wire::TRUE);
        let longest =
            b.iter().rposition(|&wire| wire != Wire::FALSE).filter(|_| has_one).map_or(a.len(), |top| top + 1);
        for place in (0..a.len()).rev() {
            rest.insert(0, a[place]);
            let (mut difference, mut borrow) = (Word::new(), Wire::FALSE);
            for (&x, &y) in rest.iter().zip(b) {
                let half = self.xor(x, y);
                difference.push(self.xor(half, borrow));
                borrow = self.majority([!x, y, borrow]);
            }
            let is_longer = self.any(&b[rest.len()..]);
            quotient[place] = self.and(!borrow, !is_longer);
            rest = self.choose_word(quotient[place], &difference, &rest);
            rest.truncate(longest);
        }
        rest.resize(a.len(), Wire::FALSE);
        (quotient, rest)
    }

    /// `filler` comes in from the top.
    pub fn shift_right(&mut self, a: &[Wire], count: &[Wire], filler: Wire) -> Word {
        let stages = a.len().next_power_of_two().ilog2() as usize;
        let mut word = a.to_vec();
        for (stage, &is_set) in count[..stages].iter().enumerate() {
            let shifted: Word = (0..a.len()).map(|at| *word.get(at + (1 << stage)).unwrap_or(&filler)).collect();
            word = self.choose_word(is_set, &shifted, &word);
        }
        let is_too_far = self.any(&count[stages..]);
        self.choose_word(is_too_far, &vec![filler; a.len()], &word)
    }

    pub fn shift_left(&mut self, a: &[Wire], count: &[Wire]) -> Word {
        let reversed: Word = a.iter().rev().copied().collect();
        self.shift_right(&reversed, count, Wire::FALSE).into_iter().rev().collect()
    }
}
