//! Sequences of IR states: reading dumps and reports, the identity of nodes, and the verdicts on steps.

use lanescope_core::states::{States, has_dumps, has_versions};
use lanescope_core::trace::{Inputs, Proof, Trace, Verdict};
use lanescope_core::{Options, assemble};
use proptest::prelude::*;

fn dumps(unit: &str, states: &[&str]) -> String {
    let dump = |(number, state): (usize, &&str)| format!("*** IR Dump After Pass{number} on {unit} ***\n{state}\n");
    states.iter().enumerate().map(dump).collect()
}

fn read(states: &[&str]) -> States {
    States::read(&dumps("f", states), None).unwrap()
}

/// The labels of the instructions that a step removes, and of those that it makes.
fn changes(trace: &Trace, step: usize) -> [Vec<&str>; 2] {
    let step = &trace.steps[step - 1];
    let labels = |ids: &Vec<u32>| {
        let nodes = ids.iter().map(|&id| &trace.nodes[id as usize]);
        nodes.filter(|node| !node.inline).map(|node| node.label.as_str()).collect()
    };
    [labels(&step.removed), labels(&step.created)]
}

fn is_wrong(states: &States) -> bool {
    matches!(states.prove(1), Proof::Wrong(_)) || matches!(states.check(1), Verdict::Failed(_))
}

const SUM: &str = "define i32 @f(ptr %0, i32 %1) {
  %3 = add i32 %1, 0
  br label %4

4:
  %5 = phi i32 [ 0, %2 ], [ %11, %4 ]
  %6 = phi i32 [ 0, %2 ], [ %10, %4 ]
  %7 = getelementptr i32, ptr %0, i32 %5
  %8 = load i32, ptr %7
  %9 = mul i32 %8, 4
  %10 = add i32 %6, %9
  %11 = add i32 %5, 1
  %12 = icmp slt i32 %11, %3
  br i1 %12, label %4, label %13

13:
  ret i32 %10
}";

/// Without its first instruction, so that every number is one less.
fn renumbered() -> String {
    let mut text = SUM.replace("  %3 = add i32 %1, 0\n", "").replace("%3", "%1");
    for number in 4..=13 {
        text = text.replace(&format!("%{number}"), &format!("%{}", number - 1));
        text = text.replace(&format!("\n{number}:"), &format!("\n{}:", number - 1));
    }
    text
}

#[test]
fn nodes_keep_their_identity_and_their_names_when_llvm_numbers_them_anew() {
    let shifted = renumbered().replace("mul i32 %7, 4", "shl i32 %7, 2");
    let states = read(&[SUM, &renumbered(), &shifted]);
    let trace = states.trace();
    assert_eq!(changes(&trace, 1), [vec!["add"], vec![]]);
    assert_eq!(changes(&trace, 2), [["mul"], ["shl"]]);
    assert_eq!(trace.steps[0].explanation, "Pass1 replaces %v3 (add) with %1.");
    assert_eq!(trace.blocks, ["2", "b4", "b13"]);
    let changed: Vec<&str> =
        states.changed_lines(2).iter().map(|&at| states.module(2).lines().nth(at as usize - 1).unwrap()).collect();
    assert_eq!(changed, ["  %v9 = shl i32 %v8, 2"]);
    assert!(assemble(states.module(2), &Options::default()).unwrap().problems.is_empty());
    assert_eq!(Trace::from_json(&serde_json::to_string(&trace).unwrap()).unwrap(), trace);
}

#[test]
fn a_value_without_a_node_keeps_its_name_too() {
    let sum = "call { i8, i1 } @llvm.uadd.with.overflow.i8(i8 %x, i8 %x)";
    let function = |first: &str, [pair, flag]: [u8; 2]| {
        format!(
            "define i1 @f(i8 %x) {{\n{first}%{pair} = {sum}\n%{flag} = extractvalue {{ i8, i1 }} %{pair}, 1\nret i1 %{flag}\n}}"
        )
    };
    let states = read(&[&function("%1 = add i8 %x, 1\n", [2, 3]), &function("", [1, 2])]);
    assert!(states.changed_lines(1).is_empty(), "{}\n{}", states.text(0), states.text(1));
}

#[test]
fn every_state_has_values_and_lanes_under_the_ids_of_the_trace() {
    let shuffle = |extra: &str, from: &str| {
        format!(
            "define <2 x i8> @f(<2 x i8> %v) {{\n{extra}%r = shufflevector <2 x i8> {from}, <2 x i8> poison, <2 x i32> <i32 1, i32 0>\nret <2 x i8> %r\n}}"
        )
    };
    let states = read(&[&shuffle("%w = add <2 x i8> %v, splat (i8 1)\n", "%w"), &shuffle("", "%v")]);
    let trace = states.trace();
    let id = |name: &str| trace.nodes.iter().position(|node| node.name.as_deref() == Some(name)).unwrap() as u32;
    let mut inputs = Inputs::default();
    inputs.arguments = vec!["3, 4".into()];
    for (state, lanes, source) in [(0, ["5", "4"], "%w"), (1, ["4", "3"], "%v")] {
        let values = states.values(state, &inputs).unwrap();
        assert_eq!(values.nodes.iter().find(|(node, _)| *node == id("%r")).unwrap().1, lanes);
        let fact = format!("{:?}", states.lanes(state, id("%r"))[0].source);
        assert!(fact.contains(&format!("node: {},", id(source))) && fact.contains("lane: 1"), "{fact}");
    }
    assert!(is_wrong(&states));
}

#[test]
fn a_step_in_a_loop_is_proved_where_it_stands() {
    assert_eq!(read(&[SUM, &renumbered()]).prove(1), Proof::Proved);
    assert_eq!(read(&[SUM, &SUM.replace("mul i32 %8, 4", "shl i32 %8, 2")]).prove(1), Proof::Proved);
    assert!(is_wrong(&read(&[SUM, &SUM.replace("mul i32 %8, 4", "shl i32 %8, 3")])));
}

#[test]
fn what_is_wrong_or_only_promised_is_never_proved() {
    for (old, new) in [
        ("mul i32", "mul nsw i32"),
        ("[ 0, %2 ], [ %10", "[ 1, %2 ], [ %10"),
        ("ret i32 %10", "ret i32 %11"),
        ("add i32 %6, %9", "add i32 %5, %9"),
        ("label %4, label %13", "label %13, label %4"),
        ("load i32, ptr %7", "load i32, ptr %0"),
        ("load i32, ptr %7", "load i32, ptr %7, !noundef !0"),
        ("load i32, ptr %7", "load i32, ptr %7, !range !0"),
        ("getelementptr", "getelementptr inbounds"),
        ("ptr %0, i32 %1", "ptr nonnull %0, i32 %1"),
        ("ptr %0, i32 %1", "ptr %0, i32 noundef %1"),
        ("  ret", "  %unused = udiv i32 1, %1\n  ret"),
        ("  ret", "  store i32 0, ptr %0\n  ret"),
    ] {
        assert!(SUM.contains(old), "{old}");
        assert_ne!(read(&[SUM, &SUM.replace(old, new)]).prove(1), Proof::Proved, "{new}");
    }
}

#[test]
fn what_llvm_may_have_known_is_never_called_wrong() {
    let internal = ["define internal i8 @f(i8 %x) {\nret i8 %x\n}", "define internal i8 @f(i8 %x) {\nret i8 7\n}"];
    assert!(is_wrong(&read(&internal)));
    assert!(!is_wrong(&States::read(&dumps("[module]", &internal), None).unwrap()));

    let table = ["define i8 @f() {\nret i8 7\n}", "define i8 @f() {\n%r = load i8, ptr @table\nret i8 %r\n}"];
    assert!(!is_wrong(&read(&table)));

    let globals = "@a = global i8 0\n@b = global i8 0\n";
    let both = format!("{globals}define ptr @f() {{\n%unused = load i8, ptr @a\nret ptr @b\n}}");
    assert!(!is_wrong(&read(&[&both, &format!("{globals}define ptr @f() {{\nret ptr @b\n}}")])));
    assert!(is_wrong(&read(&[&both, &format!("{globals}define ptr @f() {{\nret ptr @a\n}}")])));

    let slot = "define i8 @f(i64 %i) {\n%s = alloca i8\nstore i8 1, ptr %s\n%p = getelementptr i8, ptr %s, i64 %i\n\
        store i8 2, ptr %p\n%r = load i8, ptr %s\nret i8 %r\n}";
    assert!(!is_wrong(&read(&[slot, &slot.replace("ret i8 %r", "ret i8 2")])));
    assert!(is_wrong(&read(&[slot, &slot.replace("ret i8 %r", "ret i8 1")])));

    let fewer = read(&["define i8 @f(i8 %x) {\nret i8 1\n}", "define i8 @f() {\nret i8 1\n}"]);
    assert!(matches!(fewer.check(1), Verdict::NotChecked { reason } if reason.contains("type of the function")));
}

const PIPELINE: &str = "*** IR Dump At Start ***
target triple = \"aarch64-unknown-linux-gnu\"
%pair = type { i8, i8 }
define void @still() {
  ret void
}
define ptr @f(ptr %p) #0 {
  %q = getelementptr %pair, ptr %p, i64 0, i32 1
  ret ptr %q
}
attributes #0 = { \"target-features\"=\"+dotprod\" }
*** IR Dump After QuietPass on f omitted because no change ***
warning: something else
; *** IR Dump After LICMPass on loop %top in function f ***

; Preheader:
  br label %top
; *** IR Dump After FoldPass on f ***
define ptr @f(ptr %p) #3 {
  %q = getelementptr i8, ptr %p, i64 1
  ret ptr %q
}
; *** IR Dump After SamePass on f ***
define ptr @f(ptr %p) #4 {
  %q = getelementptr i8, ptr %p, i64 1
  ret ptr %q
}
*** IR Dump After NewPass on f ***
define ptr @f(ptr %p) {
  %q = frobnicate ptr %p
  ret ptr %q
}
*** IR Dump After LastPass on f ***
define ptr @f(ptr %p) {
  ret ptr %p
}
# *** IR Dump After Greedy (greedy) ***:
# Machine code for function f: NoPHIs
";

#[test]
fn dumps_are_sorted_by_function_and_nothing_is_dropped_in_silence() {
    assert!(has_dumps(PIPELINE) && !has_dumps(&dumps("f", &[SUM])));
    let states = States::read(&PIPELINE.replace('\n', "\r\n"), None).unwrap();
    let trace = states.trace();
    assert_eq!(
        (trace.options.function.as_deref(), &trace.functions[..]),
        (Some("f"), &["still".into(), "f".into()][..])
    );
    let rules: Vec<&str> = trace.steps.iter().map(|step| &*trace.rules[step.rule as usize].id).collect();
    assert_eq!(rules, ["llvm.FoldPass", "llvm.NewPass", "llvm.LastPass"]);
    assert!(trace.steps[0].explanation.contains("Of LICMPass, LLVM printed only a loop"));
    assert!(trace.steps[1].explanation.contains("cannot be read") && trace.steps[1].explanation.contains("frobnicate"));
    for words in ["State 2 cannot be read", "machine code (1)", "`warning: something else`"] {
        assert!(trace.notes.iter().any(|note| note.contains(words)), "{words}: {:?}", trace.notes);
    }
    assert!(states.module(1).contains("aarch64") && states.module(1).contains("attributes #3 = { \"target-features\""));
    assert_eq!(states.prove(1), Proof::Proved);
    assert!(matches!(states.check(2), Verdict::NotChecked { .. }) && matches!(states.check(3), Verdict::Failed(_)));

    let again = States::read(&trace.source, None).unwrap().trace();
    assert_eq!((&again.steps, &again.nodes), (&trace.steps, &trace.nodes));
    assert!(States::read(PIPELINE, Some("still")).unwrap().trace().steps.is_empty());
    assert!(States::read(PIPELINE, Some("g")).is_err());
}

#[test]
fn a_report_shows_before_and_after() {
    let report = include_str!("inputs/reported/same-name-in-two-fences.md");
    assert!(has_versions(report) && !has_dumps(report));
    let states = States::read(report, None).unwrap();
    assert_eq!(changes(&states.trace(), 1), [["mul"], ["shl"]]);
    assert_eq!(states.prove(1), Proof::Proved);
}

proptest! {
    #[test]
    fn damaged_dumps_are_read_or_refused(cuts in prop::collection::vec((0..2000usize, 0..40usize, "[\"%@;{}é:\n]?"), 1..4)) {
        let mut text = format!("{PIPELINE}{}", dumps("f", &[SUM, &renumbered()]));
        for (at, length, new) in cuts {
            let [start, end] = [at, at + length].map(|at| text.floor_char_boundary(at));
            text.replace_range(start..end, &new);
        }
        if let Ok(states) = States::read(&text, None) {
            let trace = Trace::from_json(&serde_json::to_string(&states.trace()).unwrap()).unwrap();
            for step in 0..trace.steps.len() as u32 + 2 {
                states.prove(step);
                prop_assert!(states.module(step).contains(states.text(step)));
            }
        }
    }
}
