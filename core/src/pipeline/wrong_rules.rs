//! The test of the step checker: rules that are wrong on purpose, each of which must be caught at its own step.

use super::Exploration;
use super::phases::Compiler;
use crate::Options;
use crate::rewrite::OwnedRule;
use crate::rewrite::prelude::*;
use crate::trace::{Proof, Verdict};
use Binary::*;
use Phase::*;
use std::sync::Arc;

pub(super) const fn wrong(
    id: &'static str,
    phases: &'static [Phase],
    example: &'static str,
    apply: fn(&mut Cx, NodeId) -> Answer,
) -> Rule {
    Rule { id, phases, example, apply, ..Rule::OPTIONAL }
}

const fn on_neon(rule: Rule) -> Rule {
    Rule { target: Target::Neon, ..rule }
}

/// Replaces the root by the same node with another operation, if it does `from`.
fn swap(cx: &mut Cx, root: NodeId, from: Op, to: Op) -> Answer {
    let node = Some(&cx.graph[root]).filter(|node| node.op == from)?;
    let new = cx.draft(to, node.flags, &node.types, &node.operands);
    cx.replace_node(new, note!("Wrong."))
}

fn binary(cx: &mut Cx, root: NodeId, from: Binary, to: Binary) -> Answer {
    swap(cx, root, Op::Binary(from), Op::Binary(to))
}

/// Replaces the root by one of its operands, if it has this opcode.
fn bypass(cx: &mut Cx, root: NodeId, opcode: Opcode, operand: usize) -> Answer {
    let node = Some(&cx.graph[root]).filter(|node| node.op.opcode() == opcode)?;
    cx.replace(node.operands[operand], note!("Wrong."))
}

fn promise(cx: &mut Cx, root: NodeId, flags: Flags) -> Answer {
    let node = Some(&cx.graph[root]).filter(|node| node.op.opcode() == Opcode::Binary && node.flags == Flags::NONE)?;
    let new = cx.draft(node.op.clone(), flags, &node.types, &node.operands);
    cx.replace_node(new, note!("Wrong."))
}

/// Edits the machine instruction whose template starts with `mnemonic`.
fn machine(cx: &mut Cx, root: NodeId, mnemonic: &str, edit: fn(&mut Machine, &mut Values)) -> Answer {
    let node = &cx.graph[root];
    let Op::Machine(mut machine) = node.op else { return None };
    if !machine.instruction.text.starts_with(mnemonic) {
        return None;
    }
    let mut operands = node.operands.clone();
    edit(&mut machine, &mut operands);
    let new = cx.draft(Op::Machine(machine), node.flags, &node.types, &operands);
    cx.replace_node(new, note!("Wrong."))
}

const BRANCH: &str =
    "store i8 0, ptr %p\nbr i1 %c, label %yes, label %no\nyes:\nstore i8 1, ptr %p\nbr label %no\nno:\nret void";

pub(super) static WRONG: [Rule; 26] = [
    wrong("adds nsw", &[InstCombine], "%r = add <4 x i32> %x, %y", |cx, root| promise(cx, root, Flags::NSW)),
    wrong("adds nnan", &[InstCombine], "%r = fmul double %x, %y", |cx, root| promise(cx, root, Flags::NNAN)),
    wrong("takes +0 as neutral", &[InstCombine], "%r = fadd float %x, 0.0", |cx, root| {
        bypass(cx, root, Opcode::Binary, 0)
    }),
    wrong("drops a freeze", &[InstCombine], "%y = shl i8 %x, %n\n%r = freeze i8 %y", |cx, root| {
        bypass(cx, root, Opcode::Freeze, 0)
    }),
    wrong("makes undef poison", &[InstCombine], "%r = insertelement <2 x i8> undef, i8 %x, i8 0", |cx, root| {
        let (vector, scalar, lane) = cx.graph.insert_of(root.value())?;
        let poison = cx.poison(cx.ty(vector));
        let new = cx.insert(poison, scalar, lane);
        cx.replace(new, note!("Wrong."))
    }),
    wrong(
        "lets poison past a select",
        &[InstCombine],
        "%y = icmp samesign ult i8 %a, %b\n%r = select i1 %c, i1 %y, i1 false",
        |cx, root| {
            let [condition, yes, _] = cx.graph.select(root.value())?;
            let new = cx.binary(And, condition, yes);
            cx.replace(new, note!("Wrong."))
        },
    ),
    wrong(
        "divides by what may be zero",
        &[InstCombine],
        "%d = select i1 %c, i8 %y, i8 1\n%r = udiv i8 %x, %d",
        |cx, root| {
            let (x, divisor) = cx.graph.binary(root.value(), UDiv)?;
            let [condition, y, _] = cx.graph.select(divisor)?;
            let quotient = cx.binary(UDiv, x, y);
            let new = cx.select(condition, quotient, x);
            cx.replace(new, note!("Wrong."))
        },
    ),
    wrong(
        "forwards past an alias",
        &[InstCombine],
        "store i64 1, ptr %p\nstore i64 2, ptr %q\n%r = load i64, ptr %p",
        |cx, root| {
            cx.graph.plain_load(root.value())?;
            let one = cx.int(Type::I64, 1);
            cx.replace(one, note!("Wrong."))
        },
    ),
    wrong("drops a call", &[InstCombine], "call void @g(i32 %x)", |cx, root| bypass(cx, root, Opcode::Call, 0)),
    wrong(
        "moves with a copy's promise",
        &[Build],
        "call void @llvm.memmove.p0.p0.i64(ptr %p, ptr %q, i64 200, i1 false)",
        |cx, root| swap(cx, root, Op::Bulk(Bulk::Move, Access::aligned(1)), Op::Bulk(Bulk::Copy, Access::aligned(1))),
    ),
    wrong("turns a branch round", &[Build], BRANCH, |cx, root| {
        swap(cx, root, Op::Branch([BlockId(1), BlockId(2)]), Op::Branch([BlockId(2), BlockId(1)]))
    }),
    wrong("shifts for a signed division", &[Combine1], "%r = sdiv i32 %x, 4", |cx, root| {
        let (x, _) = cx.graph.binary(root.value(), SDiv)?;
        let new = cx.binary_with(AShr, x, 2u8);
        cx.replace(new, note!("Wrong."))
    }),
    wrong("forgets NaN in a comparison", &[Combine1], "%r = fcmp une float %x, %y", |cx, root| {
        swap(cx, root, Op::Compare(Predicate::UNE), Op::Compare(Predicate::ONE))
    }),
    wrong("drops a store", &[Combine1], "store <4 x i16> %v, ptr %p", |cx, root| bypass(cx, root, Opcode::Store, 0)),
    wrong("extends with junk", &[LegaliseTypes], "%r = zext <4 x i8> %x to <4 x i32>", |cx, root| {
        swap(cx, root, Op::Cast(Cast::ZExt), Op::Cast(Cast::AnyExt))
    }),
    wrong("loses the carry", &[LegaliseTypes], "%r = add i128 %x, %y", |cx, root| binary(cx, root, Add, Xor)),
    wrong("loses the sign", &[Combine2], "%r = ashr <8 x i16> %x, splat (i16 15)", |cx, root| {
        binary(cx, root, AShr, LShr)
    }),
    wrong(
        "takes one wrong lane",
        &[Combine2],
        "%r = shufflevector <4 x i32> %a, <4 x i32> %b, <4 x i32> <i32 0, i32 4, i32 1, i32 5>",
        |cx, root| swap(cx, root, Op::Shuffle([0, 4, 1, 5].into()), Op::Shuffle([0, 4, 1, 7].into())),
    ),
    wrong(
        "takes minps for minnum",
        &[LegaliseOps],
        "%r = call <4 x float> @llvm.minnum(<4 x float> %x, <4 x float> %y)",
        |cx, root| binary(cx, root, MinNum, Lesser),
    ),
    on_neon(wrong(
        "does not saturate",
        &[LegaliseOps],
        "%r = call <4 x i32> @llvm.sadd.sat(<4 x i32> %x, <4 x i32> %y)",
        |cx, root| binary(cx, root, SAddSat, Add),
    )),
    wrong(
        "is off by one in an immediate",
        &[Combine3],
        "%r = shufflevector <4 x i32> %a, <4 x i32> %a, <4 x i32> <i32 2, i32 0, i32 3, i32 1>",
        |cx, root| machine(cx, root, "pshufd", |machine, _| machine.immediate |= 1),
    ),
    on_neon(wrong(
        "compares without the sign",
        &[Combine3],
        "%r = call <16 x i8> @llvm.smin(<16 x i8> %x, <16 x i8> %y)",
        |cx, root| binary(cx, root, SMin, UMin),
    )),
    wrong("commutes a subtraction", &[Select], "%r = sub <4 x i32> %x, %y", |cx, root| {
        machine(cx, root, "psubd", |_, operands| operands.sort_by_key(|&operand| std::cmp::Reverse(operand)))
    }),
    on_neon(wrong(
        "loses an offset",
        &[Select],
        "%at = getelementptr i8, ptr %p, i64 8\n%r = load i64, ptr %at",
        |cx, root| machine(cx, root, "ldr", |machine, _| machine.address = Some(Address::Offset(0))),
    )),
    on_neon(wrong(
        "steps too far",
        &[Select],
        "%v = load i64, ptr %p\nstore i64 %v, ptr %q\n%r = getelementptr i8, ptr %p, i64 8",
        |cx, root| {
            machine(cx, root, "ldr", |machine, _| {
                machine.address = machine.address.filter(|it| !it.is_post_indexed()).or(Some(Address::PostConstant(16)))
            })
        },
    )),
    Rule {
        roots: &[Opcode::Jump],
        ..wrong("returns too early", &[Combine1], BRANCH, |cx, root| {
            let chain = cx.graph[root].operands[0];
            let start = cx.graph[chain.node].operands.first().copied()?;
            let new = cx.draft(Op::Return(None), Flags::NONE, &[], &[start]);
            cx.replace_node(new, note!("Wrong."))
        })
    },
];

pub(super) fn explore(source: &str, target: Target, first: &[Rule]) -> Exploration {
    explore_with(source, target, first.iter().map(|&rule| rule.into()).collect())
}

pub(super) fn explore_with(source: &str, target: Target, first: Vec<OwnedRule>) -> Exploration {
    let options = Options { target: Some(target), ..Options::default() };
    let machine = super::Machine::new(&options, &crate::text::Module::default(), None);
    let compiler = Compiler::with_rules(&options, machine, first).unwrap();
    let mut module = super::read(source).unwrap();
    Exploration::new(Default::default(), module.functions.remove(0), 0, &module.globals, true, &compiler)
}

pub(super) fn rule_of(exploration: &Exploration, step: u32) -> &str {
    &exploration.rules[exploration.run.history.steps[step as usize - 1].rule].id
}

fn is_proved(exploration: &mut Exploration, rule: &str) -> bool {
    let step = (1..=exploration.last()).find(|&step| rule_of(exploration, step) == rule).unwrap();
    exploration.prove(step) == Proof::Proved
}

/// The rule of the first step that fails its check.
pub(super) fn culprit(exploration: &mut Exploration) -> Option<&str> {
    let mut steps = 1..=exploration.run.history.steps.len() as u32;
    let step = steps.find(|&step| matches!(exploration.check(step), Verdict::Failed(_)))?;
    Some(rule_of(exploration, step))
}

#[test]
fn each_wrong_rule_is_caught_at_its_own_step() {
    let mut missed = Vec::new();
    for rule in &WRONG {
        assert_eq!(culprit(&mut explore(rule.example, rule.target, &[])), None, "without `{}`", rule.id);
        let mut exploration = explore(rule.example, rule.target, std::slice::from_ref(rule));
        if culprit(&mut exploration) != Some(rule.id) {
            missed.push((rule.id, (1..=exploration.last()).any(|step| rule_of(&exploration, step) == rule.id)));
        }
    }
    assert_eq!(missed, [], "each with whether it fired");
}

#[test]
fn a_wrong_schedule_is_caught_at_its_own_step() {
    let mut exploration =
        explore("store i64 %x, ptr %p\nstore i64 %y, ptr %p2\nstore i32 7, ptr %p", Target::Neon, &[]);
    let entry = &mut exploration.run.schedule.as_mut().unwrap()[0];
    let last_store = entry.len() - 2;
    entry.swap(last_store - 1, last_store);
    assert_eq!(culprit(&mut exploration), Some(crate::passes::schedule::RULE.id));
    assert!(!is_proved(&mut exploration, crate::passes::schedule::RULE.id));
}

#[test]
fn wrong_registers_are_caught_at_their_own_step() {
    let faults: [fn(&mut Vec<Item>); 2] = [
        |items| items.retain(|item| !matches!(item, Item::Move { .. })),
        |items| {
            items.iter_mut().for_each(|item| {
                if let Item::Node { operands, .. } = item {
                    operands.reverse()
                }
            })
        },
    ];
    for fault in faults {
        let mut exploration =
            explore("define i64 @f(i64 %x, i64 %y) {\n%r = sub i64 %y, %x\nret i64 %r\n}", Target::Sse2, &[]);
        fault(&mut exploration.run.code.as_mut().unwrap().blocks[0].items);
        assert_eq!(culprit(&mut exploration), Some(crate::passes::allocate::RULE.id));
        assert!(!is_proved(&mut exploration, crate::passes::allocate::RULE.id));
    }
}

#[test]
fn a_vsetivli_that_is_needed_is_missed_at_the_step_that_removes_it() {
    let source = "%sum = add <4 x i32> %x, %y\n%same = mul <4 x i32> %sum, %y\n%r = zext <4 x i32> %same to <4 x i64>";
    let mut exploration = explore(source, Target::Rvv, &[]);
    assert_eq!(culprit(&mut exploration), None);
    let mut exploration = explore(source, Target::Rvv, &[]);
    let code = exploration.run.code.as_mut().unwrap();
    let last = code.blocks[0].items.iter_mut().rfind(|item| matches!(item, Item::Mode { .. }));
    let Some(Item::Mode { states, .. }) = last else { panic!("no mode is set") };
    states.end = code.modes_from + 1;
    assert_eq!(culprit(&mut exploration), Some("mode.reuse"));
}

#[test]
fn a_division_before_a_call_that_guards_it_is_caught() {
    let mut exploration = explore("%unused = call i32 @guard(i32 %y)\n%r = udiv i32 %x, %y", Target::Neon, &[]);
    let graph = exploration.function.get_mut().graph.clone();
    let entry = &mut exploration.run.schedule.as_mut().unwrap()[0];
    let call = entry.iter().position(|&id| matches!(graph[id].op, Op::Call(_))).unwrap();
    assert!(matches!(graph[entry[call + 1]].op, Op::Machine(_)), "the division follows the call");
    entry.swap(call, call + 1);
    assert_eq!(culprit(&mut exploration), Some(crate::passes::schedule::RULE.id));
    assert!(!is_proved(&mut exploration, crate::passes::schedule::RULE.id));
}

#[test]
fn a_check_of_a_large_function_takes_steps_in_runs_and_still_finds_the_wrong_one() {
    static LATE: Rule = wrong("subtracts", &[Combine2], "", |cx, root| binary(cx, root, Sub, Add));
    let calls: String = (0..1200).map(|at| format!("%v{} = call i32 @g(i32 %v{at})\n", at + 1)).collect();
    let mut exploration = explore(&(calls + "%r = sub i32 %v1200, %v0"), Target::Neon, std::slice::from_ref(&LATE));
    let verdicts: Vec<_> = exploration.check_all().collect();
    assert!(verdicts.iter().flat_map(|(run, _)| run.clone()).eq(1..=exploration.last()));
    assert!(verdicts.len() < exploration.last() as usize * 2 / 3, "{} verdicts", verdicts.len());
    let failed = verdicts.iter().filter(|(_, verdict)| matches!(verdict, Verdict::Failed(_)));
    let culprits: Vec<_> = failed.flat_map(|(run, _)| run.clone()).map(|step| rule_of(&exploration, step)).collect();
    assert_eq!(culprits, [LATE.id]);
}

#[test]
fn a_rule_that_is_made_at_run_time_takes_steps_and_is_dropped_with_its_run() {
    let word = Arc::new(String::from("made"));
    let captured = word.clone();
    let apply = move |cx: &mut Cx, root: NodeId| {
        let (x, _) = cx.graph.binary(root.value(), Sub)?;
        cx.replace(x, note!("It was {} just now.", captured.to_string()))
    };
    let rule = OwnedRule {
        id: format!("user.{word}").into(),
        apply: crate::rewrite::Apply::closure(apply),
        ..Rule::OPTIONAL.into()
    };
    let mut exploration = explore_with("%r = sub i32 %x, %y", Target::DEFAULT, vec![rule]);
    assert_eq!(culprit(&mut exploration), Some("user.made"));
    assert_eq!(exploration.trace().steps[0].explanation, "It was made just now.");
    drop(exploration);
    assert_eq!(Arc::strong_count(&word), 1);
}
