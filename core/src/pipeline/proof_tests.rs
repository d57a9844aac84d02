//! The tests of the prover that need steps: wrong rules, and generated functions.

use super::Exploration;
use super::wrong_rules::{WRONG, culprit, explore, explore_with, rule_of, wrong};
use crate::prove::compare_with_interpreter;
use crate::rewrite::OwnedRule;
use crate::rewrite::prelude::*;
use crate::trace::{Proof, Verdict};
use Binary::*;
use Phase::*;
use lanescope_lab::generate::Generator;
use std::panic::AssertUnwindSafe;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// What the prover says of the first step of a rule.
fn proof_of(rule: &Rule) -> Proof {
    let mut exploration = explore(rule.example, rule.target, std::slice::from_ref(rule));
    let step = (1..=exploration.last()).find(|&step| rule_of(&exploration, step) == rule.id);
    exploration.prove(step.unwrap_or_else(|| panic!("`{}` does not fire", rule.id)))
}

#[test]
fn no_wrong_rule_is_proved_and_those_within_reach_are_refuted() {
    let mut unknown = Vec::new();
    for rule in &WRONG {
        match proof_of(rule) {
            Proof::Wrong(_) => {}
            Proof::Unknown { .. } => unknown.push(rule.id),
            Proof::Proved => panic!("`{}` is proved", rule.id),
        }
    }
    assert_eq!(unknown, ["drops a call", "moves with a copy's promise"]);
}

/// Gives the root another constant as its last operand, once.
fn with_constant(cx: &mut Cx, root: NodeId, op: Op, old: u128, new: u128) -> Answer {
    let node = Some(&cx.graph[root]).filter(|node| node.op == op)?;
    let &last = node.operands.last()?;
    let mut lanes = cx.graph.lanes(last)?.to_vec();
    let place = lanes.iter().rposition(|&lane| lane == Lane::Bits(old)).filter(|&place| place == lanes.len() - 1)?;
    lanes[place] = Lane::Bits(new);
    let mut operands = node.operands.clone();
    *operands.last_mut()? = cx.constant(cx.ty(last), lanes);
    let new = cx.draft(op, node.flags, &node.types, &operands);
    cx.replace_node(new, note!("Wrong."))
}

fn with_flags(cx: &mut Cx, root: NodeId, op: Op, flags: Flags) -> Answer {
    let node = Some(&cx.graph[root]).filter(|node| node.op == op && node.flags == Flags::NONE)?;
    let new = cx.draft(op, flags, &node.types, &node.operands);
    cx.replace_node(new, note!("Wrong."))
}

fn first_operand(cx: &mut Cx, root: NodeId, op: Op) -> Answer {
    let node = Some(&cx.graph[root]).filter(|node| node.op == op)?;
    cx.replace(node.operands[0], note!("Wrong."))
}

/// Each is wrong on one value of an argument, or of one of its lanes, and that is no value that a test would try.
static NEEDLES: [Rule; 10] = [
    wrong("is off by one in a bound", &[InstCombine], "%r = icmp ult i32 %x, 1000003", |cx, root| {
        with_constant(cx, root, Op::Compare(Predicate::ULT), 1_000_003, 1_000_004)
    }),
    wrong(
        "takes a decrement for no wrap",
        &[InstCombine],
        "%y = xor i64 %x, 81985529216486895\n%r = sub i64 %y, 1",
        |cx, root| with_flags(cx, root, Op::Binary(Sub), Flags::NUW),
    ),
    wrong(
        "forgets that zero has leading zeros",
        &[InstCombine],
        "%y = add i32 %x, 305419896\n%r = call i32 @llvm.ctlz.i32(i32 %y, i1 false)",
        |cx, root| with_flags(cx, root, Op::Unary(Unary::Ctlz), Flags::EDGE_IS_POISON),
    ),
    wrong(
        "forgets the least value in a magnitude",
        &[InstCombine],
        "%y = mul i32 %x, 747796405\n%z = xor i32 %y, 99991\n%r = call i32 @llvm.abs.i32(i32 %z, i1 false)",
        |cx, root| with_flags(cx, root, Op::Unary(Unary::Abs), Flags::EDGE_IS_POISON),
    ),
    wrong(
        "drops the guard of a divisor",
        &[InstCombine],
        "%y = sub i32 %x, 86400017\n%d = call i32 @llvm.umax.i32(i32 %y, i32 1)\n%r = urem i32 7, %d",
        |cx, root| first_operand(cx, root, Op::Binary(UMax)),
    ),
    wrong("moves a bound by one float", &[Combine1], "%r = fcmp olt float %x, 1234.5", |cx, root| {
        with_constant(cx, root, Op::Compare(Predicate::OLT), 0x449a_5000, 0x449a_5001)
    }),
    wrong(
        "takes +0 as neutral after a change of bits",
        &[Combine1],
        "%y = xor i64 %x, 20261229\n%f = bitcast i64 %y to double\n%r = fadd double %f, 0.0",
        |cx, root| first_operand(cx, root, Op::Binary(FAdd)),
    ),
    wrong(
        "does not saturate at one value",
        &[LegaliseTypes],
        "%y = xor i128 %x, 170141183460469231731687303715\n%r = call i128 @llvm.uadd.sat.i128(i128 %y, i128 1)",
        |cx, root| {
            let (x, one) = cx.graph.binary(root.value(), UAddSat)?;
            let new = cx.binary(Add, x, one);
            cx.replace(new, note!("Wrong."))
        },
    ),
    wrong(
        "is off by one in the last lane",
        &[Combine2],
        "%c = icmp sgt <4 x i32> %x, splat (i32 70001)\n%r = sext <4 x i1> %c to <4 x i32>",
        |cx, root| with_constant(cx, root, Op::Mask(Predicate::SGT), 70_001, 70_000),
    ),
    wrong("is off by one in an instruction", &[Select], "%r = icmp sgt i64 %x, 123456789", |cx, root| {
        let op =
            Some(cx.graph[root].op.clone()).filter(|op| matches!(op, Op::Machine(it) if !it.instruction.is_free()))?;
        with_constant(cx, root, op, 123_456_789, 123_456_790)
    }),
];

#[test]
fn rules_that_are_wrong_on_one_value_pass_the_tests_and_are_refuted() {
    for rule in &NEEDLES {
        assert!(matches!(proof_of(rule), Proof::Wrong(_)), "`{}`: {:?}", rule.id, proof_of(rule));
        let mut exploration = explore(rule.example, rule.target, std::slice::from_ref(rule));
        assert_eq!(culprit(&mut exploration), None, "sampling finds `{}`", rule.id);
    }
}

#[test]
fn the_terms_of_generated_functions_give_what_the_interpreter_does() {
    let (mut in_ir, mut in_machine_code) = (0, 0);
    for &target in Target::ALL {
        let generator = Generator::for_target_named(target.name()).unwrap();
        let options = crate::Options { target: Some(target), ..Default::default() };
        for seed in 0..150 {
            let text = generator.function(seed).text;
            let exploration: Exploration = super::explore(&text, &options).unwrap();
            let selected = (0..=exploration.last()).rfind(|&state| exploration.phase(state) <= Select).unwrap();
            for (state, count) in [(0, &mut in_ir), (selected, &mut in_machine_code)] {
                let function = exploration.at(state);
                let compared =
                    compare_with_interpreter(&exploration.program(&function.graph, state), &exploration.signature);
                *count += compared.unwrap_or_else(|why| panic!("{}, state {state}: {why}\n{text}", target.name()));
            }
        }
    }
    assert!(in_ir > 5000 && in_machine_code > 5000, "{in_ir} and {in_machine_code} lanes were compared");
}

/// Changes a node in the way that a number picks, if that leaves it well formed.
fn damage(cx: &mut Cx, root: NodeId, way: u64) -> Answer {
    let (graph, mut node) = (cx.graph, cx.graph[root].clone());
    let count = node.operands.len().max(1) as u64;
    let [first, second] = [way >> 8, way >> 16].map(|bits| (bits % count) as usize);
    let &operand = node.operands.get(first).filter(|_| !node.op.is_phi() && node.block.is_some())?;
    match (way % 5, &mut node.op) {
        (0, _) if graph.ty(operand) == graph.ty(node.operands[second]) => node.operands.swap(first, second),
        (1, _) if node.types[..] == [graph.ty(operand)] => return cx.replace(operand, note!("Wrong.")),
        (2, _) => {
            let is_alike = |earlier: &&Value| graph.ty(**earlier) == graph.ty(operand);
            let maker = Some(&graph[operand.node]).filter(|maker| !maker.op.is_phi() && maker.types.len() == 1)?;
            node.operands[first] = *maker.operands.iter().find(is_alike)?;
        }
        (3, Op::Binary(_) | Op::Insert | Op::Select | Op::Compare(_)) => {
            let mut lanes = graph.lanes(operand)?.to_vec();
            let place = (way >> 24) as usize % lanes.len();
            lanes[place] = [Lane::Undef, Lane::Bits(0), Lane::Bits(1)][(way >> 40) as usize % 3];
            node.operands[first] = cx.constant(graph.ty(operand), lanes);
        }
        (4, Op::Binary(Add | Sub | Mul | Shl)) => node.flags = Flags::NSW,
        (4, Op::Cast(cast @ Cast::ZExt)) => *cast = Cast::SExt,
        (4, Op::Machine(Machine { address: Some(Address::Offset(offset)), .. })) => *offset += 16,
        _ => return None,
    }
    let new = cx.draft(node.op, node.flags, &node.types, &node.operands);
    cx.replace_node(new, note!("Wrong."))
}

#[test]
fn no_random_damage_that_fails_its_test_is_proved() {
    static PHASES: [[Phase; 1]; 6] = [[InstCombine], [Combine1], [LegaliseTypes], [Combine2], [Combine3], [Select]];
    let (mut failed, mut proved) = (0, 0);
    for seed in 0..700 {
        let target = Target::ALL[mix(seed) as usize % Target::ALL.len()];
        let text = Generator::for_target_named(target.name()).unwrap().function(seed).text;
        let has_fired = AtomicBool::new(false);
        let apply = move |cx: &mut Cx, root: NodeId| {
            let way = mix(mix(seed) + u64::from(root.0));
            if way >> 62 != 0 || has_fired.load(Relaxed) {
                return None;
            }
            damage(cx, root, way).inspect(|_| has_fired.store(true, Relaxed))
        };
        let phases = PHASES[seed as usize % PHASES.len()][..].into();
        let rule = OwnedRule {
            id: "damage".into(),
            phases,
            apply: crate::rewrite::Apply::closure(apply),
            ..Rule::OPTIONAL.into()
        };
        // What follows may trip over the damage, which is no fault of the prover's.
        let explored = std::panic::catch_unwind(AssertUnwindSafe(|| explore_with(&text, target, vec![rule])));
        let Ok(mut exploration) = explored else { continue };
        let Some(step) = (1..=exploration.last()).find(|&step| rule_of(&exploration, step) == "damage") else {
            continue;
        };
        let (verdict, is_proved) = (exploration.check(step), exploration.prove(step) == Proof::Proved);
        let has_failed = matches!(verdict, Verdict::Failed(_));
        assert!(
            !(has_failed && is_proved),
            "seed {seed}, step {step} on {}: {verdict:?}\n{}\n{}",
            target.name(),
            exploration.text(step - 1),
            exploration.text(step)
        );
        failed += u32::from(has_failed);
        proved += u32::from(is_proved);
    }
    assert!(failed > 100 && proved > 50, "{failed} failed, and {proved} were proved");
}
