use super::*;
use crate::Target;
use crate::graph::{
    ANY_BYTE, ByteMask, Machine, Pick, Routing, SEGMENT_BYTES, Type, WIDEST_BYTES, ZERO_BYTE, counted_together, mix,
};

/// The bytes that a plan gives on registers of so many bytes, worked out from the instructions' masks.
fn result(plan: &Plan, sources: &[Routing], bytes: usize) -> Routing {
    let inner = if matches!(plan.step, Step::Low) { SEGMENT_BYTES } else { bytes };
    let operands: Vec<Routing> = plan.operands.iter().map(|operand| result(operand, sources, inner)).collect();
    let through = |pick| if let Pick::From(operand, byte) = pick { operands[operand].pick(byte) } else { pick };
    let entry = |halves: &[ByteMask; 2], place: usize| halves[place / SEGMENT_BYTES][place % SEGMENT_BYTES];
    let own = |operand: usize, place: usize| operands[operand].pick(place);
    let byte = |place: usize| match &plan.step {
        Step::Source(source) => sources[*source].pick(place),
        Step::Zero => Pick::Zero,
        Step::Anything => Pick::Nothing,
        Step::Low => own(0, place),
        &Step::Shuffle(instruction, immediate) => {
            through(Machine { immediate, ..Machine::new(instruction) }.shuffle_mask().unwrap().pick(place))
        }
        Step::Keep(halves) => match entry(halves, place) {
            0 => own(0, place),
            ZERO_BYTE => Pick::Zero,
            _ => Pick::Nothing,
        },
        Step::Pick(halves) => own(usize::from(entry(halves, place) != 0), place),
        Step::Lookup(halves) => through(Routing::repeating(&halves[place / SEGMENT_BYTES], bytes).pick(place)),
        Step::Across(mask) => through(mask.pick(place)),
        Step::Or => match (own(0, place), own(1, place)) {
            (Pick::Zero, other) | (other, Pick::Zero) => other,
            _ => Pick::Nothing,
        },
        Step::Pack(width) => {
            let half = width / 2;
            let (operand, lane) = counted_together(Type::int(8 * *width as u32).times(bytes / width), place / half);
            let fits = (half..*width).all(|high| own(operand, lane * width + high) == Pick::Zero);
            if fits { own(operand, lane * width + place % half) } else { Pick::Nothing }
        }
        Step::Then(inner) => result(inner, &operands, bytes).pick(place),
    };
    Routing::new(bytes, byte)
}

/// A mask of lanes of some width over one source or two, of which some may be zero or free.
fn random_mask(seed: u64, bytes: usize) -> Routing {
    let width = 1 << (seed % 4);
    let (sources, lanes) = (if seed.is_multiple_of(3) { 1 } else { 2 }, bytes / width);
    Routing::of_lanes(bytes, width, |lane| {
        let random = mix(seed * 32 + lane as u64);
        match (seed % 5, random % 6) {
            (0 | 1, 0) => Pick::Zero,
            (1 | 2, 1 | 2) => Pick::Nothing,
            _ => Pick::From((random >> 8) as usize % sources, (random >> 16) as usize % lanes),
        }
    })
}

fn assert_each_gives(plans: &Plans, mask: &Routing, target: Target) {
    let sources = [0, 1].map(|source| Routing::new(mask.bytes(), |byte| Pick::From(source, byte)));
    assert!(!plans.is_empty(), "{target:?} has no plan for {mask:?}");
    for plan in plans.iter() {
        assert!(result(plan, &sources, mask.bytes()).gives(mask), "{target:?} {mask:?}: {plan:?}");
    }
}

#[test]
fn every_mask_has_a_plan_that_gives_it() {
    for &target in Target::ALL {
        let backend =
            crate::targets::backend(target, crate::targets::machines::Switches::of(target).features(target), false);
        for seed in 0..600u64 {
            let float = seed % 7 == 0;
            if let Some(planner) = backend.shuffles() {
                let mask = random_mask(seed, SEGMENT_BYTES);
                let goal = Goal { mask: mask.half(0), zeros: 0, float };
                assert_each_gives(&planner.plans(goal, Context::default(), u32::MAX), &mask, target);
            }
            if let Some(planner) = backend.wide_shuffles() {
                let mask = random_mask(seed, WIDEST_BYTES);
                let goal = WideGoal { mask, float };
                assert_each_gives(&planner.plans(goal, 0, Context::default(), u32::MAX), &mask, target);
            }
        }
    }
}

#[test]
fn packed_masks_have_the_widest_lanes_that_their_bytes_have() {
    for seed in 0..20_000u64 {
        let width = 1 << (seed % 4);
        let mask: ByteMask = std::array::from_fn(|byte| {
            let (of_lane, own) = (mix(seed * 32 + (byte / width) as u64), mix(seed * 32 + 16 + byte as u64));
            match (of_lane % 6, own % 40) {
                (_, 0) => (own >> 8) as u8 % 33,
                (0, _) | (_, ..10) => ANY_BYTE,
                (1, _) => ZERO_BYTE,
                _ => ((of_lane >> 8) as usize % (32 / width) * width + byte % width) as u8,
            }
        });
        assert_eq!(masks::Packed::of(&mask).widest_lanes(), Routing::from(mask).widest_lanes(), "{mask:?}");
    }
}
