//! Terms, gates and the float circuits, held against plain numbers and the processor's own floats.

use super::blast::{Blaster, Detail};
use super::{Answer, Effort, facts, read, soft_float, solve};
use crate::eval::exact::{Arithmetic, Bits, Floats, Formula, Number};
use crate::graph::{Binary, Flags, Format, Unary, mix, ones, sign_bit};
use crate::prove::terms::{Assignment, FloatOp, Role, Term, Terms};

struct Random(u64);

impl Random {
    fn next(&mut self) -> u64 {
        self.0 += 1;
        mix(mix(self.0))
    }

    fn below(&mut self, end: usize) -> usize {
        (self.next() % end as u64) as usize
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    fn wide(&mut self) -> u128 {
        u128::from(self.next()) << 64 | u128::from(self.next())
    }

    fn integer(&mut self, width: u32) -> u128 {
        let (place, wide) = (self.below(width as usize) as u32, self.wide());
        let choices = [
            0,
            1,
            2,
            3,
            u128::MAX,
            sign_bit(width),
            1 << place,
            ones(place),
            place.into(),
            wide,
            wide >> (127 - place),
        ];
        self.pick(&choices) & ones(width)
    }

    /// Often near `near`, so that sums cancel, and often with few bits, so that results are ties.
    fn float(&mut self, format: Format, near: u128) -> u128 {
        let (fraction, infinity) = (format.fraction_bits(), format.infinity());
        let one = format.nearest(1.0);
        let exponent = self.wide() & infinity;
        let moderate = one + ((self.below(15) as u128) << fraction);
        let close = (near & infinity).saturating_sub((self.below(fraction as usize + 4) as u128) << fraction);
        let exponent = self.pick(&[
            0,
            1 << fraction,
            one,
            moderate,
            moderate,
            infinity - (1 << fraction),
            infinity,
            close,
            close,
            exponent,
            exponent,
        ]);
        let (low, high) = (self.integer(fraction), self.integer(fraction).reverse_bits() >> (128 - fraction));
        let fraction = self.pick(&[low, high, low | high, near & ones(fraction)]);
        self.pick(&[0, format.sign()]) | exponent | fraction
    }
}

/// A term's value by way of gates, on each of up to 64 assignments of these variables.
fn through_gates<'a>(term: Term<'a>, variables: &[Term<'a>], rows: &[Vec<u128>]) -> Vec<u128> {
    let mut blaster = Blaster::new(Detail::Large, usize::MAX);
    let inputs: Vec<_> = variables.iter().map(|&variable| blaster.word(variable).unwrap()).collect();
    let word = blaster.word(term).unwrap();
    let mut values = vec![0; blaster.gates.all.len()];
    for (lane, row) in rows.iter().enumerate() {
        for (wires, bits) in inputs.iter().zip(row) {
            wires
                .iter()
                .enumerate()
                .for_each(|(place, wire)| values[wire.gate()] |= ((bits >> place & 1) as u64) << lane);
        }
    }
    blaster.gates.simulate(0..values.len(), &mut values);
    let in_lane =
        |lane: usize| word.iter().rev().fold(0, |high, wire| high << 1 | u128::from(wire.read(&values) >> lane & 1));
    assert_eq!(in_lane(0), read(&word, &values));
    (0..rows.len()).map(in_lane).collect()
}

fn by_substitution<'a>(term: Term<'a>, variables: &[Term<'a>], row: &[u128]) -> u128 {
    let mut values: Assignment = variables.iter().zip(row).map(|(&it, &bits)| (it, it.like(bits))).collect();
    term.evaluate(&mut values)
}

/// The same seed gives the same expression, whatever the bit vectors are.
fn expression<B: Floats>(seed: u64, leaves: &[B]) -> B {
    let (mut random, mut values, width) = (Random(seed << 20), leaves.to_vec(), leaves[0].width());
    let integers: Vec<Binary> = Binary::NAMES.iter().map(|each| each.0).filter(|op| !op.is_float()).collect();
    for _ in 0..2 + random.below(8) {
        let constant = leaves[0].like(random.integer(width));
        let [a, b, c] = [(); 3].map(|()| values[values.len() - 1 - random.below(values.len().min(4))]);
        let (b, with_sign) = (random.pick(&[b, b, constant]), random.below(2) == 0);
        let (a, b) = random.pick(&[(a, b), (a, b), (b, a)]);
        let other = 1 + random.below(128) as u32;
        let ty = crate::graph::Type::int(width);
        let formula = Formula { op: Arithmetic::Binary(random.pick(&integers)), flags: Flags::NONE, from: ty, to: ty };
        values.push(match random.below(22) {
            0 | 1 => a + b,
            2 | 3 => a - b,
            4 | 5 => a * b,
            6 => !a,
            7 => a & b,
            8 => a | b,
            9 => a ^ b,
            10 => a.shift_left(a.like(random.below(width as usize) as u128)),
            11 => a.shift_right(a.like(random.below(width as usize) as u128), with_sign),
            12 => a.resize(other, with_sign).resize(width, random.below(2) == 0),
            13 => a.equals(b).resize(width, with_sign),
            14 => a.less(b, with_sign).choose(c, a),
            15 => a.is(random.integer(width)).choose(constant, !constant),
            16 => random.pick(&[B::count_ones, B::leading_zeros, B::reverse])(a),
            17 => (a.resize(other, with_sign) * b.resize(other, with_sign)).resize(width, false),
            18 => random.pick(&[B::quotient, B::remainder, B::shift_left])(a, b),
            _ => formula.compute(&[a, b]).bits,
        });
    }
    values[values.len() - 1]
}

#[test]
fn a_simplified_term_and_its_gates_give_what_numbers_do() {
    let mut random = Random(0);
    for seed in 0..6000 {
        let width = if seed % 20 == 0 { random.pick(&[33, 64, 65, 128]) } else { random.pick(&[1, 2, 3, 8, 9, 16]) };
        let terms = Terms::default();
        let variables = [(); 3].map(|()| terms.variable(Role::Input, width));
        let term = expression(seed, &variables);
        let rows: Vec<Vec<u128>> = (0..32).map(|_| (0..3).map(|_| random.integer(width)).collect()).collect();
        for (row, found) in rows.iter().zip(through_gates(term, &variables, &rows)) {
            let numbers: Vec<Number> = row.iter().map(|&bits| Number::new(width, bits)).collect();
            let expected = expression(seed, &numbers).bits;
            assert_eq!(
                [found, by_substitution(term, &variables, row)],
                [expected; 2],
                "seed {seed}, i{width}, {row:?}"
            );
        }
    }
}

#[test]
fn the_solver_agrees_with_trying_every_input() {
    let (mut possible, mut impossible) = (0, 0);
    for seed in 0..150 {
        let terms = Terms::default();
        // The bits that play no part keep it from trying them all itself.
        let variables = [(); 2].map(|()| terms.variable(Role::Input, 40));
        let leaves =
            variables.map(|wide| (wide.extract(0, 6) ^ wide.extract(6, 6) ^ wide.extract(34, 6)).resize(12, true));
        let wanted = Random(seed).integer(12);
        let has = |a, b| expression(seed, &[a, b].map(|bits| Number::new(6, bits).resize(12, true))).bits == wanted;
        let goal = expression(seed, &leaves).is(wanted);
        match solve(goal, &mut Effort { left: 100_000_000 }) {
            Answer::Possible(mut model) => {
                let [a, b] = leaves.map(|leaf| leaf.evaluate(&mut model));
                assert!(has(a, b), "seed {seed}");
                possible += 1;
            }
            Answer::Impossible => {
                assert!(!(0..64).any(|a| (0..64).any(|b| has(a, b))), "seed {seed}");
                impossible += 1;
            }
            Answer::GaveUp => panic!("seed {seed} is too hard"),
        }
    }
    assert!(possible > 30 && impossible > 30, "{possible} and {impossible}");
}

/// Each with the widths of its operands and its result.
fn float_operations(format: Format) -> Vec<(FloatOp, Vec<u32>, u32)> {
    use Unary::*;
    let bits = format.bits();
    let binary = [Binary::FAdd, Binary::FMul, Binary::FDiv, Binary::FRem]
        .map(|op| (FloatOp::Binary(op, format), vec![bits; 2], bits));
    let rounding = [Floor, Ceil, Trunc, Round, RoundEven].map(|how| (FloatOp::Round(how, format), vec![bits], bits));
    let mut all = [&binary[..], &rounding].concat();
    all.extend([(FloatOp::Fused(format), vec![bits; 3], bits), (FloatOp::SquareRoot(format), vec![bits], bits)]);
    all.extend(Format::ALL.map(|to| (FloatOp::Reformat(format, to), vec![bits], to.bits())));
    for (width, with_sign) in [(1, true), (8, false), (32, true), (64, false), (64, true), (128, false)] {
        all.push((FloatOp::FromInteger { format, with_sign }, vec![width], bits));
        all.push((FloatOp::ToInteger { format, with_sign }, vec![bits], width));
    }
    all
}

/// Operands for which the result is defined.
fn float_operands(random: &mut Random, op: FloatOp, format: Format, widths: &[u32], result: u32) -> Vec<u128> {
    let first = random.float(format, 0);
    let second = random.float(format, first);
    let product =
        Number::new(format.bits(), first).float_binary(Binary::FMul, Number::new(format.bits(), second), format);
    match op {
        FloatOp::FromInteger { .. } => vec![random.integer(widths[0])],
        FloatOp::ToInteger { with_sign, .. } => {
            let whole = Number::new(result, random.integer(result)).to_float(format, with_sign).bits;
            let fits = format.number(whole) < 2f64.powi((result - u32::from(with_sign)) as i32)
                && format.number(whole).is_finite();
            vec![if fits { whole } else { 0 }]
        }
        _ => [first, second, random.float(format, product.bits)][..widths.len()].to_vec(),
    }
}

#[test]
fn float_circuits_agree_with_the_processor() {
    let mut random = Random(0);
    for format in Format::ALL {
        for (op, widths, result) in float_operations(format) {
            let rows: Vec<Vec<u128>> =
                (0..20_000).map(|_| float_operands(&mut random, op, format, &widths, result)).collect();
            let numbers = |row: &[u128]| {
                widths.iter().zip(row).map(|(&width, &bits)| Number::new(width, bits)).collect::<Vec<_>>()
            };
            let expected: Vec<u128> = rows.iter().map(|row| op.apply(result, &numbers(row)).bits).collect();
            for (row, &expected) in rows.iter().zip(&expected) {
                assert_eq!(soft_float::expand(op, result, &numbers(row)).bits, expected, "{op:?} of {row:x?}");
            }
            let terms = Terms::default();
            let variables: Vec<Term> = widths.iter().map(|&width| terms.variable(Role::Input, width)).collect();
            // This is the way that a proof takes, with the signs and the NaNs settled outside the circuit.
            let term = op.apply(result, &variables);
            for (rows, expected) in rows.chunks(64).zip(expected.chunks(64)).take(4) {
                assert_eq!(through_gates(term, &variables, rows), expected, "{op:?} of {rows:x?}");
            }
        }
    }
}

#[test]
fn every_fact_about_a_large_operation_is_true() {
    let terms = Terms::default();
    let variables @ [a, b] = [(); 2].map(|()| terms.variable(Role::Input, 16));
    let floats = [Binary::FAdd, Binary::FMul, Binary::FDiv].map(|op| a.float_binary(op, b, Format::Half));
    let parts = floats.into_iter().chain([a * b, a.quotient(b), a.remainder(b)]).flat_map(Term::parts);
    let all: Vec<Term> = parts.flat_map(facts::about).collect();
    assert_eq!(all.len(), 17);
    let (truth, mut random) = (terms.all(all), Random(0));
    for _ in 0..3000 {
        let float = random.float(Format::Half, 0);
        let row = [(); 2].map(|()| {
            let integer = random.integer(16);
            random.pick(&[integer, float, 0x3c00, 0xbc00])
        });
        assert_eq!(by_substitution(truth, &variables, &row), 1, "{row:x?}");
    }
}
