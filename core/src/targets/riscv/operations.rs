//! RISC-V's own operations.

use crate::graph::{Binary::*, *};
use crate::isa::patterns::*;

/// `[vector]`: each lane cut to half its width. Unlike `trunc`s, two in a row are not merged.
pub static NARROW: Operation = Operation {
    reads: &[Reads::Beside],
    ..Operation::new("trunc", "", |ty, operands| cast(Cast::Trunc, operands[0].clone(), ty))
};

/// `[vector]`: lane 0, sign-extended.
pub static FIRST_LANE: Operation = Operation {
    reads: &[Reads::FirstLane],
    gives: Gives::SignExtended,
    ..Operation::new("first_lane", "sext", |ty, operands| {
        cast(Cast::SExt, view(operands[0].clone(), operands[0].ty().lane()), ty)
    })
};

/// Each lane holds its own index.
pub static INDICES: Operation = Operation::new("step_vector", "", |ty, _| indices(ty));

fn indices(ty: Type) -> Pattern {
    numbers(ty, |lane| lane as u128)
}

/// `[flags]`: how many are set.
pub static COUNT_FLAGS: Operation = Operation {
    gives: Gives::AtMost(255),
    ..Operation::new("count_mask", "", |ty, operands| {
        let bytes = cast(Cast::ZExt, operands[0].clone(), operands[0].ty().of(Type::I8));
        node(Op::Reduce(Add), ty, [bytes])
    })
};

/// `[flags]`: for each lane, how many are set before it.
pub static COUNT_BEFORE: Operation = Operation::new("count_mask", "before each lane", |ty, operands| {
    let (lanes, zero) = (ty.lanes(), || num(ty, 0));
    let moved_up = |x: Pattern, by: usize| shuffle(zero(), x, lanes - by..2 * lanes - by);
    let ones = cast(Cast::ZExt, operands[0].clone(), ty);
    (0..lanes.ilog2()).fold(moved_up(ones, 1), |sums, power| binary(Add, sums.clone(), moved_up(sums, 1 << power)))
});

/// `[vector]`: a flag for each lane that is not zero. It stands for that comparison until types are legal.
pub static TO_FLAGS: Operation = Operation {
    reads: &[Reads::Beside],
    ..Operation::new("to_mask", "", |_, operands| compare(Predicate::NE, operands[0].clone(), num(operands[0].ty(), 0)))
};

/// `[rest, vector, flags, length]`: the lanes of `vector` below the length whose flag is set, and `rest`'s others.
/// With a length of more lanes than there are, all are undefined.
pub static ENABLED: Operation = Operation {
    reads: &[Reads::Beside, Reads::Beside, Reads::Beside, Reads::All],
    ..Operation::new("select", "up to a length", |ty, operands| {
        let [rest, vector, flags, length] = unpack(operands);
        let fits = compare(Predicate::ULE, length.clone(), num(Type::I64, ty.lanes() as i128));
        select(fits, up_to(length, select(flags, vector, rest.clone()), rest), Pattern::Undefined(ty))
    })
};

const fn division(name: &'static str, meaning: Definition) -> Operation {
    Operation { reads: &[Reads::Beside, Reads::Beside], ..Operation::new(name, "with no trap", meaning) }
}

/// `[a, b]`: divisions that are never undefined behaviour. A lane in which they would be is undefined.
pub static DIVISIONS: [(Binary, Operation); 4] = [
    (SDiv, division("sdiv", |_, operands| divide(SDiv, operands))),
    (UDiv, division("udiv", |_, operands| divide(UDiv, operands))),
    (SRem, division("srem", |_, operands| divide(SRem, operands))),
    (URem, division("urem", |_, operands| divide(URem, operands))),
];

fn divide(op: Binary, operands: &[Pattern]) -> Pattern {
    let ([a, b], ty) = (unpack(operands), operands[0].ty());
    let is = |x: &Pattern, number| compare(Predicate::EQ, x.clone(), num(ty, number));
    let mut fails = is(&b, 0);
    if matches!(op, SDiv | SRem) {
        fails = binary(Or, fails, binary(And, is(&a, sign_bit(ty.bits()) as i128), is(&b, -1)));
    }
    select(fails.clone(), Pattern::Undefined(ty), binary(op, a, select(fails, num(ty, 1), b)))
}

const fn slide(way: &'static str, meaning: Definition, picker: Picker) -> Operation {
    let reads = &[Reads::Moved, Reads::Moved, Reads::All, Reads::All];
    Operation { reads, moves: Moves::Slide(picker), ..Operation::new("slide", way, meaning) }
}

/// `[rest, vector, by, end]`: the lanes of `vector`, moved up. Lanes below `by`, and from `end` on, are `rest`'s.
pub static SLIDE_UP: Operation = slide("up", slide_up, slid_up);

fn slide_up(ty: Type, operands: &[Pattern]) -> Pattern {
    let [rest, vector, by, end] = unpack(operands);
    let places = ty.of(Type::I64);
    let by = splat(places, by);
    let moved = simd(Simd::Gather, ty, [vector, binary(Sub, indices(places), by.clone())]);
    let slid = select(compare(Predicate::ULT, indices(places), by), rest.clone(), moved);
    up_to(end, slid, rest)
}

fn slid_up(steering: &Steering, lane: usize) -> Pick {
    let [by, end] = amounts(steering);
    if (by..end).contains(&lane) { Pick::From(1, lane - by) } else { Pick::From(0, lane) }
}

/// `[rest, vector, by, end]`: the lanes of `vector`, moved down. Lanes from `end` on are `rest`'s.
pub static SLIDE_DOWN: Operation = slide("down", slide_down, slid_down);

fn slide_down(ty: Type, operands: &[Pattern]) -> Pattern {
    let [rest, vector, by, end] = unpack(operands);
    let places = ty.of(Type::I64);
    let moved = simd(Simd::Gather, ty, [vector, binary(UAddSat, indices(places), splat(places, by))]);
    up_to(end, moved, rest)
}

fn slid_down(steering: &Steering, lane: usize) -> Pick {
    let [by, end] = amounts(steering);
    match lane.saturating_add(by) {
        _ if lane >= end => Pick::From(0, lane),
        from if from < steering.ty.lanes() => Pick::From(1, from),
        _ => Pick::Nothing,
    }
}

fn amounts(steering: &Steering) -> [usize; 2] {
    steering.controls.map(|lanes| lanes[0].bits().unwrap_or(0) as usize)
}

/// The lanes of `body` below lane `end`, and those of `tail` from there on.
fn up_to(end: Pattern, body: Pattern, tail: Pattern) -> Pattern {
    let places = body.ty().of(Type::I64);
    select(compare(Predicate::ULT, indices(places), splat(places, end)), body, tail)
}

const fn slide_in(way: &'static str, meaning: Definition) -> Operation {
    Operation { moves: Moves::Fixed, ..Operation::new("slide", way, meaning) }
}

/// `[vector, scalar]`: the lanes move down by one, and the scalar takes the last.
pub static SLIDE_IN_LAST: Operation = slide_in("a scalar in last", |ty, operands| {
    let [vector, scalar] = unpack(operands);
    shuffle(vector, splat(ty, scalar), 1..=ty.lanes())
});

/// `[vector, scalar]`: the lanes move up by one, and the scalar takes the first.
pub static SLIDE_IN_FIRST: Operation = slide_in("a scalar in first", |ty, operands| {
    let [vector, scalar] = unpack(operands);
    shuffle(splat(ty, scalar), vector, ty.lanes() - 1..2 * ty.lanes() - 1)
});
