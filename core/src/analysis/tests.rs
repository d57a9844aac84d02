//! Holds the transfer functions against the exact meaning, on every number of a small width.

use super::bits::{self, Known};
use super::range::{self, Range};
use crate::eval::fold_lane;
use crate::graph::*;
use Binary::*;

const WIDTH: u32 = 3;
const TYPE: Type = Type::int(WIDTH);

fn operations() -> Vec<(Binary, Flags)> {
    let plain = Binary::NAMES.iter().map(|named| (named.0, Flags::NONE));
    let mut all: Vec<_> = plain.filter(|(op, _)| !op.is_float() && !matches!(op, SShift | UShift)).collect();
    for flags in [Flags::NUW, Flags::NSW, Flags::NUW | Flags::NSW] {
        all.extend([Add, Sub, Mul, Shl].map(|op| (op, flags)));
    }
    all.extend([UDiv, SDiv, LShr, AShr].map(|op| (op, Flags::EXACT)));
    all.push((Or, Flags::DISJOINT));
    all
}

fn pairs<T: Copy>(items: &[T]) -> impl Iterator<Item = (T, T)> {
    items.iter().flat_map(move |&a| items.iter().map(move |&b| (a, b)))
}

fn numbers() -> Vec<u128> {
    (0..1 << WIDTH).collect()
}

fn ranges() -> Vec<Range> {
    pairs(&numbers()).map(|(start, last)| Range::new(start, last, WIDTH)).collect()
}

fn knowns() -> Vec<Known> {
    pairs(&numbers()).filter(|(zeros, ones)| zeros & ones == 0).map(|(zeros, ones)| Known { zeros, ones }).collect()
}

fn allows(known: Known, bits: u128) -> bool {
    !known.differs(Known::exactly(bits, WIDTH))
}

/// Each pair of operands, with the result unless that is poison or a trap.
fn results(op: Op, flags: Flags, ty: Type) -> Vec<(u128, u128, Option<u128>)> {
    let result = |x, y| fold_lane(&op, flags, ty, &[(TYPE, Lane::Bits(x)), (TYPE, Lane::Bits(y))])?.bits();
    pairs(&numbers()).map(|(x, y)| (x, y, result(x, y))).collect()
}

#[test]
fn known_bits_hold_of_every_result() {
    for (op, flags) in operations() {
        let results = results(Op::Binary(op), flags, TYPE);
        for (a, b) in pairs(&knowns()) {
            let known = bits::of_binary(op, flags, WIDTH, a, b);
            for &(x, y, result) in results.iter().filter(|each| allows(a, each.0) && allows(b, each.1)) {
                assert!(result.is_none_or(|bits| allows(known, bits)), "{x} {op:?} {flags:?} {y}: {known:?}");
            }
        }
    }
    for op in [Unary::Abs, Unary::CtPop, Unary::Ctlz, Unary::Cttz, Unary::BitReverse] {
        for flags in [Flags::NONE, Flags::EDGE_IS_POISON] {
            for (a, x) in knowns().into_iter().flat_map(|a| numbers().into_iter().map(move |x| (a, x))) {
                let result = fold_lane(&Op::Unary(op), flags, TYPE, &[(TYPE, Lane::Bits(x))]).and_then(Lane::bits);
                let known = bits::of_unary(op, flags, WIDTH, a);
                assert!(!allows(a, x) || result.is_none_or(|bits| allows(known, bits)), "{op:?} {x}: {known:?}");
            }
        }
    }
}

#[test]
fn ranges_hold_every_result() {
    for (op, flags) in operations() {
        let results = results(Op::Binary(op), flags, TYPE);
        for (a, b) in pairs(&ranges()) {
            let range = range::of_binary(op, flags, a, b);
            let is_safe = (flags == Flags::NUW || flags == Flags::NSW) && range::never_wraps(op, flags, a, b);
            for &(x, y, result) in results.iter().filter(|each| a.contains(each.0) && b.contains(each.1)) {
                let may_be_poison = !is_safe || op == Shl && y >= WIDTH.into();
                assert!(result.map_or(may_be_poison, |bits| range.contains(bits)), "{x} {op:?} {flags:?} {y}");
            }
        }
    }
}

#[test]
fn a_comparison_is_decided_exactly_when_all_numbers_agree() {
    for predicate in Predicate::INTEGER {
        let results = results(Op::Compare(predicate), Flags::NONE, Type::I1);
        for (a, b) in pairs(&ranges()) {
            let occurs =
                |bit| results.iter().any(|&(x, y, result)| a.contains(x) && b.contains(y) && result == Some(bit));
            assert_eq!(range::decide(predicate, a, b), (occurs(0) != occurs(1)).then(|| occurs(1)));
        }
    }
}

#[test]
fn unions_intersections_and_conversions_lose_no_number() {
    for x in numbers() {
        for (a, b) in pairs(&ranges()) {
            assert!(a.union(b).contains(x) || !a.contains(x) && !b.contains(x));
            assert!(a.intersection(b).contains(x) || !a.contains(x) || !b.contains(x));
            assert!(allows(a.known(), x) || !a.contains(x));
        }
        assert!(knowns().into_iter().all(|known| Range::from_known(known, WIDTH).contains(x) || !allows(known, x)));
    }
}

#[test]
fn sets_are_exact() {
    use super::set::Set;
    for (a, b) in pairs(&ranges()) {
        let (left, right) = (Set::from(a), Set::from(b));
        assert_eq!(left.meets(&right), a.meets(b));
        for x in numbers() {
            assert_eq!(left.union(&right).contains(x), a.contains(x) || b.contains(x));
            assert_eq!(left.intersection(&right).contains(x), a.contains(x) && b.contains(x));
            assert_eq!(left.without(&right).contains(x), a.contains(x) && !b.contains(x));
        }
    }
    let half = Format::Half;
    for limit in [0, 1, 0x3c00, 0x7c00, 0x7e00, 0x8000, 0xbc00, 0xfc00] {
        let parts = Set::around(half, limit);
        for x in 0..1 << 16 {
            let (a, b) = (half.number(x), half.number(limit));
            assert_eq!(
                parts.each_ref().map(|part| part.contains(x)),
                [a == b, a < b, a > b, a.partial_cmp(&b).is_none()]
            );
        }
    }
}
