//! The formulas, held against arithmetic on numbers that are wide enough never to wrap.

use super::{Arithmetic, Exact, Formula, Number};
use crate::graph::{Binary::*, *};

fn compute(op: Arithmetic, flags: Flags, [from, to]: [Type; 2], operands: &[u128]) -> Exact<Number> {
    let numbers: Vec<Number> = operands.iter().map(|&bits| Number::new(from.bits(), bits)).collect();
    Formula { op, flags, from, to }.compute(&numbers)
}

/// The true result on two bytes, if the operation has one.
fn unbounded(op: Binary, a: u8, b: u8) -> Option<i32> {
    let [x, y, sx, sy] = [a.into(), b.into(), i32::from(a as i8), i32::from(b as i8)];
    let by_signed_count = |number: i32| if sy < 0 { number >> (-sy).min(31) } else { number << sy.min(8) };
    Some(match op {
        UDiv => i32::checked_div(x, y)?,
        URem => i32::checked_rem(x, y)?,
        SDiv => sx.checked_div(sy)?,
        SRem => sx.checked_rem(sy)?,
        SMin => sx.min(sy),
        UMax => x.max(y),
        SAddSat => (sx + sy).clamp(-128, 127),
        SSubSat => (sx - sy).clamp(-128, 127),
        UAddSat => (x + y).min(255),
        USubSat => (x - y).max(0),
        SMulHigh => (sx * sy) >> 8,
        UMulHigh => (x * y) >> 8,
        SAverage => (sx + sy) >> 1,
        UAverage => (x + y) >> 1,
        SAverageUp => (sx + sy + 1) >> 1,
        UAverageUp => (x + y + 1) >> 1,
        SHalfSub => (sx - sy) >> 1,
        UHalfSub => (x - y) >> 1,
        SDistance => (sx - sy).abs(),
        UDistance => (x - y).abs(),
        SShift => by_signed_count(sx),
        UShift => by_signed_count(x),
        _ => return None,
    })
}

fn pairs_of_bytes() -> impl Iterator<Item = (u8, u8)> {
    (0..=255).flat_map(|a| (0..=255).map(move |b| (a, b)))
}

#[test]
fn bytes_give_the_true_result() {
    for &(op, _) in Binary::NAMES {
        for (a, b) in pairs_of_bytes() {
            let Some(expected) = unbounded(op, a, b) else { continue };
            let exact = compute(Arithmetic::Binary(op), Flags::NONE, [Type::I8; 2], &[a.into(), b.into()]);
            assert_eq!(exact.bits.bits, u128::from(expected as u8), "{op:?} on {a} and {b}");
        }
    }
}

#[test]
fn a_promise_is_broken_exactly_if_the_true_result_does_not_fit() {
    let shift: fn(i32, i32) -> i32 = |x, y| if (0..8).contains(&y) { x << y } else { i32::MAX };
    for (op, true_result) in [(Shl, shift), (Add, |x, y| x + y), (Sub, |x, y| x - y), (Mul, |x, y| x * y)] {
        for (a, b) in pairs_of_bytes() {
            let is_poison =
                |flags| compute(Arithmetic::Binary(op), flags, [Type::I8; 2], &[a.into(), b.into()]).poison.is_set();
            let (plain, with_sign) = (true_result(a.into(), b.into()), true_result((a as i8).into(), (b as i8).into()));
            assert_eq!(is_poison(Flags::NUW), u8::try_from(plain).is_err(), "{op:?} nuw on {a} and {b}");
            assert_eq!(is_poison(Flags::NSW), i8::try_from(with_sign).is_err(), "{op:?} nsw on {a} and {b}");
        }
    }
}

#[test]
fn the_widest_product_has_its_high_half() {
    let high = |op, a, b| compute(Arithmetic::Binary(op), Flags::NONE, [Type::int(128); 2], &[a, b]).bits.bits;
    assert_eq!(high(UMulHigh, u128::MAX, u128::MAX), u128::MAX - 1);
    assert_eq!(high(SMulHigh, u128::MAX, 5), u128::MAX);
}

#[test]
fn floats_compare_and_convert_as_the_processor_does() {
    let positive = [0.0, 0.5, 1.0, 127.75, 128.0, 128.75, 255.75, 256.0, 6e4, f64::INFINITY, f64::NAN];
    let numbers = || positive.into_iter().flat_map(|number| [number, -number]);
    for (format, x) in Format::ALL.into_iter().flat_map(|format| numbers().map(move |x| (format, x))) {
        for (predicate, y) in Predicate::floats().flat_map(|predicate| numbers().map(move |y| (predicate, y))) {
            let operands = [x, y].map(|number| format.nearest(number));
            let exact = compute(Arithmetic::Compare(predicate), Flags::NONE, [format.ty(), Type::I1], &operands);
            assert_eq!(exact.bits.is_set(), predicate.accepts(x.partial_cmp(&y)), "{x} {} {y}", predicate.name());
        }
        for (cast, expected) in [(Cast::FpToSiSat, x as i8 as u8), (Cast::FpToUiSat, x as u8)] {
            let exact = compute(Arithmetic::Cast(cast), Flags::NONE, [format.ty(), Type::I8], &[format.nearest(x)]);
            assert_eq!(exact.bits.bits, expected.into(), "{cast:?} of {x}");
        }
        for (cast, range) in [(Cast::FpToSi, -128.0..128.0), (Cast::FpToUi, 0.0..256.0)] {
            let exact = compute(Arithmetic::Cast(cast), Flags::NONE, [format.ty(), Type::I8], &[format.nearest(x)]);
            let expected = range.contains(&x.trunc()).then(|| u128::from(x as i32 as u8));
            assert_eq!((!exact.poison.is_set()).then_some(exact.bits.bits), expected, "{cast:?} of {x}");
        }
    }
}
