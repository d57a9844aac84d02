//! The bits that are known of a number, and what each operation makes of them.

use crate::graph::*;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Known {
    pub zeros: u128,
    pub ones: u128,
}

impl Known {
    pub fn exactly(bits: u128, width: u32) -> Self {
        Self { zeros: !bits & ones(width), ones: bits }
    }

    /// Only that the value is at most `limit`.
    pub fn at_most(limit: u128, width: u32) -> Self {
        Self { zeros: ones(width) & !ones(128 - limit.leading_zeros()), ones: 0 }
    }

    /// The top bits that two numbers share, which all between them have too.
    pub fn between(least: u128, most: u128, width: u32) -> Self {
        let shared = Self::at_most(least ^ most, width).zeros;
        Self { zeros: !least & shared, ones: least & shared }
    }

    /// What is known of a value that is one or the other.
    pub fn common(self, other: Self) -> Self {
        Self { zeros: self.zeros & other.zeros, ones: self.ones & other.ones }
    }

    /// What is known of a value of which both hold.
    pub fn with(self, other: Self) -> Self {
        let zeros = self.zeros | other.zeros;
        Self { zeros, ones: (self.ones | other.ones) & !zeros }
    }

    pub fn inverted(self) -> Self {
        Self { zeros: self.ones, ones: self.zeros }
    }

    /// The bits that are known, either way.
    pub fn mask(self) -> u128 {
        self.zeros | self.ones
    }

    /// The value, if every bit is known.
    pub fn number(self, width: u32) -> Option<u128> {
        (self.mask() == ones(width)).then_some(self.ones)
    }

    /// The greatest value that it may have, unsigned.
    pub fn max(self, width: u32) -> u128 {
        !self.zeros & ones(width)
    }

    pub fn leading_zeros(self, width: u32) -> u32 {
        self.max(width).leading_zeros() - (128 - width)
    }

    pub fn trailing_zeros(self) -> u32 {
        self.zeros.trailing_ones()
    }

    /// How many of the top bits are known and alike.
    pub fn sign_bits(self, width: u32) -> u32 {
        self.leading_zeros(width).max(self.inverted().leading_zeros(width))
    }

    pub fn is_non_negative(self, width: u32) -> bool {
        self.zeros & sign_bit(width) != 0
    }

    pub fn is_negative(self, width: u32) -> bool {
        self.ones & sign_bit(width) != 0
    }

    /// Some bit is set in one and clear in the other.
    pub fn differs(self, other: Self) -> bool {
        self.ones & other.zeros | self.zeros & other.ones != 0
    }

    fn low_zeros(count: u32, width: u32) -> Self {
        Self { zeros: ones(count.min(width)), ones: 0 }
    }

    fn only(self, mask: u128) -> Self {
        Self { zeros: self.zeros & mask, ones: self.ones & mask }
    }
}

/// The known bits of `a op b`, wherever that is not poison.
pub fn of_binary(op: Binary, flags: Flags, width: u32, a: Known, b: Known) -> Known {
    use Binary::*;
    let (most_a, most_b) = (a.max(width), b.max(width));
    let sign = sign_bit(width);
    let at_most = |limit: u128| Known::at_most(limit, width);
    let at_least = |limit: u128| Known::between(limit.min(ones(width)), ones(width), width);
    let promised = |flag: Flags, known: Known| if flags.has(flag) { known } else { Known::default() };
    match op {
        And => Known { zeros: a.zeros | b.zeros, ones: a.ones & b.ones },
        Or => Known { zeros: a.zeros & b.zeros, ones: a.ones | b.ones },
        Xor => Known { zeros: a.zeros & b.zeros | a.ones & b.ones, ones: a.zeros & b.ones | a.ones & b.zeros },
        Shl | LShr | AShr => of_shift(op, flags, width, a, b),
        Add => sum(a, b, 0, width)
            .with(promised(Flags::NSW, a.common(b).only(sign)))
            .with(promised(Flags::NUW, at_least(a.ones.saturating_add(b.ones)))),
        // a - b = a + ~b + 1
        Sub => sum(a, b.inverted(), 1, width)
            .with(promised(Flags::NSW, a.common(b.inverted()).only(sign)))
            .with(promised(Flags::NUW, at_most(most_a.saturating_sub(b.ones)))),
        Mul => {
            let same_sign = of_binary(Xor, flags, width, a, b).zeros & sign;
            let bounded = product(a, b, width).with(at_most(most_a.saturating_mul(most_b)));
            bounded.with(promised(Flags::NSW, Known { zeros: same_sign, ones: 0 }))
        }
        UDiv => at_most(most_a / b.ones.max(1)),
        SDiv if a.common(b).is_non_negative(width) => at_most(most_a / b.ones.max(1)),
        // A multiple of b is taken away, which leaves the bits below b's lowest.
        URem => at_most(most_a.min(most_b.saturating_sub(1))).with(a.only(ones(b.trailing_zeros()))),
        SRem if a.is_non_negative(width) => at_most(most_a).with(a.only(ones(b.trailing_zeros()))),
        SRem => a.only(ones(b.trailing_zeros())),
        USubSat => at_most(most_a),
        UAddSat => at_least(a.ones.saturating_add(b.ones)),
        SAddSat => a.common(b).only(sign),
        SSubSat => a.common(b.inverted()).only(sign),
        UMin => a.common(b).with(at_most(most_a.min(most_b))),
        UMax => a.common(b).with(at_least(a.ones.max(b.ones))),
        SMin => a.common(b).with(Known { zeros: 0, ones: (a.ones | b.ones) & sign }),
        SMax => a.common(b).with(Known { zeros: (a.zeros | b.zeros) & sign, ones: 0 }),
        UAverage | UAverageUp | UDistance => at_most(most_a.max(most_b)),
        _ => Known::default(),
    }
}

/// A carry that is the same in the least and in the greatest sum is the same in all.
fn sum(a: Known, b: Known, carry: u128, width: u32) -> Known {
    let least = a.ones.wrapping_add(b.ones).wrapping_add(carry);
    let most = a.max(width).wrapping_add(b.max(width)).wrapping_add(carry);
    let certain = a.mask() & b.mask() & !(least ^ most);
    Known { zeros: !least & certain, ones: least & certain }
}

/// Above the zeros at the bottom, as many bits are known as both factors have.
fn product(a: Known, b: Known, width: u32) -> Known {
    let run = |x: Known| x.mask().trailing_ones() - x.trailing_zeros();
    let certain = a.trailing_zeros() + b.trailing_zeros() + run(a).min(run(b));
    Known::exactly(a.ones.wrapping_mul(b.ones), width).only(ones(certain.min(width)))
}

fn shifted(op: Binary, width: u32, a: Known, by: u32) -> Known {
    let with_sign = |bits: u128| (signed(bits, width) >> by) as u128;
    let moved = match op {
        Binary::Shl => Known { zeros: a.zeros << by | ones(by), ones: a.ones << by },
        Binary::LShr => Known { zeros: a.zeros >> by | !ones(width - by), ones: a.ones >> by },
        _ => Known { zeros: with_sign(a.zeros), ones: with_sign(a.ones) },
    };
    moved.only(ones(width))
}

fn of_shift(op: Binary, flags: Flags, width: u32, a: Known, count: Known) -> Known {
    let most = count.max(width).min((width - 1).into()) as u32;
    let least = count.ones.min(most.into()) as u32;
    let mut common = shifted(op, width, a, least);
    // With nothing known of the operand, the least count shifts in the fewest zeros.
    let last = if a == Known::default() { least } else { most };
    for by in (least + 1..=last).filter(|&by| !count.differs(Known::exactly(by.into(), width))) {
        common = common.common(shifted(op, width, a, by));
    }
    if flags.has(Flags::NSW) { common.with(a.only(sign_bit(width))) } else { common }
}

/// The known bits of an integer operation, wherever it is not poison.
pub fn of_unary(op: Unary, flags: Flags, width: u32, a: Known) -> Known {
    let between = |least: u32, most: u32| Known::between(least.into(), most.max(least).into(), width);
    let has_edge = !flags.has(Flags::EDGE_IS_POISON);
    let most_zeros = width - u32::from(!has_edge);
    let moved =
        |how: fn(u128) -> u128| Known { zeros: how(a.zeros) >> (128 - width), ones: how(a.ones) >> (128 - width) };
    match op {
        Unary::BSwap => moved(u128::swap_bytes),
        Unary::BitReverse => moved(u128::reverse_bits),
        Unary::CtPop => between(a.ones.count_ones(), a.max(width).count_ones()),
        Unary::Ctlz => between(a.leading_zeros(width), most_zeros.min(a.ones.leading_zeros() - (128 - width))),
        Unary::Cttz => between(a.trailing_zeros(), most_zeros.min(a.ones.trailing_zeros())),
        Unary::Abs if a.is_non_negative(width) => a,
        Unary::Abs if a.is_negative(width) => sum(Known::exactly(0, width), a.inverted(), 1, width),
        Unary::Abs if has_edge && a.ones & ones(width - 1) == 0 => Known::low_zeros(a.trailing_zeros(), width),
        Unary::Abs => Known::low_zeros(a.trailing_zeros(), width).with(Known::at_most(ones(width - 1), width)),
        _ => Known::default(),
    }
}

pub fn of_funnel(op: Ternary, width: u32, high: Known, low: Known, count: Known) -> Known {
    let Some(count) = count.number(width) else { return Known::default() };
    let by = (count % u128::from(width)) as u32;
    if by == 0 {
        return if op == Ternary::FShl { high } else { low };
    }
    let left = if op == Ternary::FShl { by } else { width - by };
    let high = shifted(Binary::Shl, width, high, left);
    let low = shifted(Binary::LShr, width, low, width - left);
    of_binary(Binary::Or, Flags::NONE, width, high, low)
}
