//! The one test of every rule's declaration.

use crate::trace::Verdict;
use crate::{Options, explore, rules};

#[test]
fn every_rule_fires_on_its_example_and_declines_its_near_miss() {
    let mut faults = Vec::new();
    for rule in rules() {
        let options = Options { target: rule.target, ..Options::default() };
        for (source, should_fire) in
            std::iter::once((&rule.example, true)).chain(rule.near_miss.iter().map(|miss| (miss, false)))
        {
            let mut exploration = explore(source, &options).unwrap_or_else(|error| panic!("{}: {error}", rule.id));
            let trace = exploration.trace();
            let is_this = |index: u32| trace.rules[index as usize].id == rule.id;
            let taken: Vec<&str> = trace.steps.iter().map(|step| trace.rules[step.rule as usize].id.as_str()).collect();
            if should_fire && !taken.contains(&rule.id.as_str()) {
                faults.push(format!("{} does not fire on its example, which takes {taken:?}", rule.id));
            }
            if !should_fire && !trace.declined.iter().any(|declined| is_this(declined.rule)) {
                faults.push(format!("{} does not decline its near miss, which takes {taken:?}", rule.id));
            }
            // What needs a stand-in is refused in the end, and cannot be run.
            if rule.id == "build.stand-in" {
                continue;
            }
            faults.extend(trace.problem.iter().map(|problem| format!("{}: {problem:?}", rule.id)));
            for (number, step) in (1..).zip(&trace.steps) {
                match exploration.check(number) {
                    Verdict::Held { .. } if step.explanation.ends_with('.') && !step.explanation.contains("{}") => {}
                    verdict => faults.push(format!("{}: step {number}, `{}`: {verdict:?}", rule.id, step.explanation)),
                }
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn rule_ids_are_unique_and_declarations_are_whole() {
    let rules = rules();
    for (index, rule) in rules.iter().enumerate() {
        assert!(rules[..index].iter().all(|earlier| earlier.id != rule.id), "{} is declared twice", rule.id);
        assert!(!rule.title.is_empty() && rule.why.contains(". ") && !rule.phases.is_empty(), "{}", rule.id);
    }
}

#[test]
fn lanes_that_a_select_clears_stay_zero_beside_an_undefined_arm() {
    let source = "%shifted = lshr <4 x i32> %x, <i32 undef, i32 poison, i32 undef, i32 undef>\n\
                  %r = select <4 x i1> %on, <4 x i32> %shifted, <4 x i32> zeroinitializer";
    crate::Target::ALL.iter().for_each(|&target| assert_every_step_holds(source, target));
}

#[test]
fn a_select_on_an_undefined_condition_may_pick_the_arm_that_breaks_its_promise() {
    let source = "%on = icmp ugt <2 x i8> <i8 undef, i8 undef>, <i8 0, i8 1>\n\
                  %r = select nnan <2 x i1> %on, <2 x float> %x, <2 x float> splat (float 0x7FF8000000000000)";
    let mut exploration = explore(source, &Options::default()).unwrap();
    let verdicts: Vec<_> = exploration.check_all().collect();
    assert!(verdicts.iter().all(|(_, verdict)| matches!(verdict, Verdict::Held { .. })), "{verdicts:?}");
}

#[test]
fn a_function_compiles_in_a_module_as_it_does_alone() {
    let function = |n: usize| match n % 50 {
        7 => format!("define fp128 @f{n}(fp128 %x) {{\n  ret fp128 %x\n}}\n"),
        _ => format!(
            "define <4 x i32> @f{n}(<4 x i32> %x, <4 x i32> %y) {{\n  %a = add <4 x i32> %x, splat (i32 {n})\n  \
 %r = shufflevector <4 x i32> %a, <4 x i32> %y, <4 x i32> <i32 {}, i32 {}, i32 5, i32 2>\n  ret <4 x i32> %r\n}}\n",
            n % 8,
            n / 8 % 8
        ),
    };
    let source: String = (0..120).map(function).collect();
    let code = |name: Option<String>| {
        let output = crate::assemble(&source, &Options { function: name, ..Options::default() }).unwrap();
        let lines = output.text.lines().filter(|line| !line.contains("GNU-stack")).map(str::to_owned);
        (lines.collect::<Vec<_>>(), output.problems.into_iter().map(|(name, _)| name).collect::<Vec<_>>())
    };
    let alone: Vec<String> = (0..120).flat_map(|n| code(Some(format!("f{n}"))).0).collect();
    assert_eq!(code(None), (alone, ["f7", "f57", "f107"].map(String::from).into()));
    let broken = crate::assemble(&(source.clone() + "define void @late() {\n  ret i32 0\n}\n"), &Options::default());
    assert!(broken.unwrap_err().span.is_some_and(|span| span.start as usize > source.len()));
}

fn assert_every_step_holds(source: &str, target: crate::Target) {
    assert_every_step_holds_without(source, target, &[]);
}

fn assert_every_step_holds_without(source: &str, target: crate::Target, disabled: &[&str]) {
    let disabled = disabled.iter().map(|&id| id.into()).collect();
    let mut exploration = explore(source, &Options { target: Some(target), disabled, ..Options::default() }).unwrap();
    let trace = exploration.trace();
    assert_eq!(trace.problem, None, "{target:?}");
    for step in 1..=trace.steps.len() as u32 {
        assert!(matches!(exploration.check(step), Verdict::Held { .. }), "{target:?}, step {step}");
    }
}

#[test]
fn an_insert_whose_load_cannot_be_folded_keeps_its_own_lanes() {
    for (lane, vector, index) in [("double", "<2 x double>", 1), ("double", "<2 x double>", 0), ("i16", "<8 x i16>", 3)]
    {
        let source = format!(
            "declare <4 x i32> @other()
             define {vector} @f(ptr %p) {{
               %lane = load {lane}, ptr %p, align 1
               %words = call <4 x i32> @other()
               %cast = bitcast <4 x i32> %words to {vector}
               %r = insertelement {vector} %cast, {lane} %lane, i64 {index}
               ret {vector} %r
             }}"
        );
        crate::Target::ALL.iter().for_each(|&target| assert_every_step_holds(&source, target));
    }
}

#[test]
fn a_pair_of_loads_may_have_two_types() {
    let source = "%q = getelementptr i8, ptr %p, i64 16\n%words = load <4 x i32>, ptr %p\n%longs = load <2 x i64>, ptr %q\n\
                  %sum = add <4 x i32> %words, %x\n%cast = bitcast <4 x i32> %sum to <2 x i64>\n\
                  %r = shl <2 x i64> %cast, %longs";
    assert_every_step_holds(source, crate::Target::Neon);
}

#[test]
fn an_undefined_lane_of_a_mask_hides_no_bits() {
    let source =
        "%r = select i1 %c, <8 x i16> %x, <8 x i16> <i16 0, i16 0, i16 poison, i16 undef, i16 0, i16 0, i16 0, i16 0>";
    assert_every_step_holds_without(source, crate::Target::Sse2, &["fold.known-bits"]);
}

#[test]
fn a_row_of_several_nodes_is_selected_where_floats_may_round_otherwise() {
    let source = "define i32 @f(float %x, float %y, i32 %a, i32 %b) \"denormal-fp-math\"=\"preserve-sign\" {
                    %less = fcmp olt float %x, %y
                    %r = select i1 %less, i32 %a, i32 %b
                    ret i32 %r
                  }";
    crate::Target::ALL.iter().for_each(|&target| assert_every_step_holds(source, target));
}

#[test]
fn a_load_that_is_extended_both_whole_and_in_parts_stays() {
    let source = "%bytes = load <8 x i8>, ptr %p, align 1
                  %words = zext <8 x i8> %bytes to <8 x i16>
                  %longs = sext <8 x i8> %bytes to <8 x i32>
                  store <8 x i16> %words, ptr %q
                  store <8 x i32> %longs, ptr %r";
    assert_every_step_holds(source, crate::Target::Sse41);
}
