//! Exact sets of bit patterns, as lists of intervals.

use super::range::Range;
use crate::graph::*;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Set {
    /// The first and the last of each run, in rising order, with gaps between them.
    runs: Vec<(u128, u128)>,
}

impl From<Range> for Set {
    fn from(range: Range) -> Self {
        let mut set = Self::default();
        set.add_range(range);
        set
    }
}

impl Set {
    pub fn between(first: u128, last: u128) -> Self {
        Self { runs: if first <= last { vec![(first, last)] } else { Vec::new() } }
    }

    /// The integers that compare so with a number.
    pub fn satisfying(predicate: Predicate, bits: u128, width: u32) -> Self {
        Range::satisfying(predicate, Range::exactly(bits, width)).map_or(Self::default(), Self::from)
    }

    pub fn of_classes(format: Format, classes: u16) -> Self {
        let mut set = Self::default();
        for index in (0..class::STRETCHES.len()).filter(|&index| class::STRETCHES[index] & classes != 0) {
            let (first, last) = format.stretch(index);
            set.add(first, last);
        }
        set
    }

    /// The floats that are equal to a number, less, greater and unordered, as in [`Predicate::outcomes`].
    pub fn around(format: Format, bits: u128) -> [Self; 4] {
        let (sign, infinity) = (format.sign(), format.infinity());
        if format.is_nan(bits) {
            return [Self::default(), Self::default(), Self::default(), Self::between(0, ones(format.bits()))];
        }
        let numbers = Self::of_classes(format, class::ALL & !class::NAN);
        let is_zero = bits & !sign == 0;
        let equal = if is_zero { Self::of_classes(format, class::ZERO) } else { Self::between(bits, bits) };
        let further = Self::between(bits + 1, bits & sign | infinity);
        let rest = numbers.without(&equal).without(&further);
        let unordered = Self::of_classes(format, class::NAN);
        if bits & sign == 0 { [equal, rest, further, unordered] } else { [equal, further, rest, unordered] }
    }

    pub fn runs(&self) -> &[(u128, u128)] {
        &self.runs
    }

    pub fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }

    pub fn contains(&self, bits: u128) -> bool {
        self.runs.iter().any(|run| run.0 <= bits && bits <= run.1)
    }

    pub fn add(&mut self, mut first: u128, mut last: u128) {
        self.runs.retain(|run| {
            let is_apart = run.1.saturating_add(1) < first || last.saturating_add(1) < run.0;
            if !is_apart {
                (first, last) = (first.min(run.0), last.max(run.1));
            }
            is_apart
        });
        let place = self.runs.iter().take_while(|run| run.0 < first).count();
        self.runs.insert(place, (first, last));
    }

    pub fn add_range(&mut self, range: Range) {
        if range.start <= range.last {
            return self.add(range.start, range.last);
        }
        self.add(0, range.last);
        self.add(range.start, ones(range.width));
    }

    pub fn union(&self, other: &Set) -> Self {
        let mut set = self.clone();
        other.runs.iter().for_each(|run| set.add(run.0, run.1));
        set
    }

    pub fn intersection(&self, other: &Set) -> Self {
        let mut runs = Vec::new();
        for a in &self.runs {
            runs.extend(other.runs.iter().map(|b| (a.0.max(b.0), a.1.min(b.1))).filter(|run| run.0 <= run.1));
        }
        Self { runs }
    }

    pub fn without(&self, other: &Set) -> Self {
        let (mut gaps, mut next) = (Vec::new(), Some(0));
        for run in &other.runs {
            gaps.extend(next.filter(|&next| next < run.0).map(|next| (next, run.0 - 1)));
            next = run.1.checked_add(1);
        }
        gaps.extend(next.map(|next| (next, u128::MAX)));
        self.intersection(&Self { runs: gaps })
    }

    pub fn meets(&self, other: &Set) -> bool {
        self.runs.iter().any(|a| other.runs.iter().any(|b| a.0 <= b.1 && b.0 <= a.1))
    }

    /// The least range that holds all of this set and none of `other`, if there is one.
    pub fn apart_from(&self, other: &Set, width: u32) -> Option<Range> {
        let count = self.runs.len();
        let hull = |first: usize| Range::new(self.runs[first].0, self.runs[(first + count - 1) % count].1, width);
        (0..count).map(hull).find(|&hull| !Self::from(hull).meets(other))
    }
}
