use super::*;
use crate::Target;
use crate::graph::{ANY_BYTE, ByteMask, Machine, SEGMENT_BYTES, ZERO_BYTE, byte_of, mix, source_of};

/// The bytes that a plan gives, worked out from the instructions' masks.
fn result(plan: &Plan, sources: &[ByteMask]) -> ByteMask {
    let operands: Vec<ByteMask> = plan.operands.iter().map(|operand| result(operand, sources)).collect();
    let pick = |from: u8| {
        if from >= ZERO_BYTE {
            return from;
        }
        let (operand, byte) = source_of(from);
        operands[operand][byte]
    };
    std::array::from_fn(|byte| match &plan.step {
        Step::Source(source) => sources[*source][byte],
        Step::Zero => ZERO_BYTE,
        Step::Anything => ANY_BYTE,
        Step::Shuffle(instruction, immediate) => {
            pick(Machine { immediate: *immediate, ..Machine::new(instruction) }.shuffle_mask().unwrap()[byte])
        }
        Step::Keep(mask) => {
            if mask[byte] == 0 {
                operands[0][byte]
            } else {
                mask[byte]
            }
        }
        Step::Pick(mask) => operands[usize::from(mask[byte] != 0)][byte],
        Step::Lookup(mask) => pick(mask[byte]),
        Step::Or if operands[0][byte] == ZERO_BYTE => operands[1][byte],
        Step::Or => {
            if operands[1][byte] == ZERO_BYTE {
                operands[0][byte]
            } else {
                ANY_BYTE
            }
        }
        Step::Pack(width) => {
            let (half, lane) = (width / 2, byte / (width / 2) * width);
            let fits = (half..*width).all(|high| pick((lane + high) as u8) == ZERO_BYTE);
            if fits { pick((lane + byte % half) as u8) } else { ANY_BYTE }
        }
        Step::Then(inner) => result(inner, &operands)[byte],
    })
}

#[test]
fn every_mask_has_a_plan_that_gives_it() {
    let sources = [0, 1].map(|source| std::array::from_fn(|byte| byte_of(source, byte)));
    for &target in Target::ALL {
        let backend =
            crate::targets::backend(target, crate::targets::machines::Switches::of(target).features(target), false);
        let Some(planner) = backend.shuffles() else { continue };
        for seed in 0..600u64 {
            let width = 1 << (seed % 4);
            let bytes = if seed % 3 == 0 { SEGMENT_BYTES } else { 2 * SEGMENT_BYTES };
            let mask: ByteMask = std::array::from_fn(|byte| {
                let random = mix(seed * 16 + (byte / width) as u64);
                match (seed % 5, random % 6) {
                    (0 | 1, 0) => ZERO_BYTE,
                    (1 | 2, 1 | 2) => ANY_BYTE,
                    _ => ((random >> 8) as usize % (bytes / width) * width + byte % width) as u8,
                }
            });
            let plans = planner.plans(Goal { mask, zeros: 0, float: seed % 7 == 0 }, Context::default(), u32::MAX);
            assert!(!plans.is_empty(), "{target:?} has no plan for {mask:?}");
            for plan in plans.iter() {
                let found = result(plan, &sources);
                assert!(
                    mask.iter().zip(found).all(|(&wanted, got)| wanted == ANY_BYTE || wanted == got),
                    "{target:?} {mask:?}: {plan:?}"
                );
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
        assert_eq!(masks::Packed::of(&mask).widest_lanes(), crate::graph::widest_lanes(&mask), "{mask:?}");
    }
}
