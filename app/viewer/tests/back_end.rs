//! What the back end says of its choices, and runs on the user's own values.

mod common;

use common::{Page, at, input, options};
use lanescope_core::Target;
use lanescope_core::trace::{EntryKind, Inputs, Listing, Reasoning, Turn, Verdict};
use lanescope_viewer::protocol::{Analysis, Frame, Place, Query, Reply, Request};
use lanescope_viewer::radix::Radix;

const MULTIPLY_ADD: &str = include_str!("../../../static/examples/multiply-add.ll");

fn reasoning(source: &str, target: Target, rule: &str) -> Reasoning {
    let mut page = Page::default();
    let step = page.open(source, options(target, None), Place::Rule(rule.into())).landing.position.step;
    page.frame(at(step)).account.unwrap().reasoning.unwrap()
}

#[test]
fn a_selection_step_has_its_row_and_the_rivals_with_their_costs() {
    let Reasoning::Selection(rows) = reasoning(MULTIPLY_ADD, Target::Neon, "select.pattern") else { panic!() };
    let rows: Vec<_> =
        rows.iter().map(|row| (row.template.as_str(), row.pattern.as_str(), row.nodes, row.cost)).collect();
    assert_eq!(
        rows,
        [("mla $d.4s, $1.4s, $2.4s", "add($0, mul($1, $2))", 2, 1), ("add $d.4s, $0.4s, $1.4s", "add($0, $1)", 1, 2)]
    );
}

#[test]
fn without_patterns_the_kernels_still_compile_and_selection_holds() {
    let (mut longer, mut shorter) = (0, 0);
    for entry in std::fs::read_dir("../../core/tests/inputs/kernels").unwrap() {
        let source = std::fs::read_to_string(entry.unwrap().path()).unwrap();
        for target in [Target::Sse41, Target::Neon, Target::Rvv] {
            let (mut page, mut naive) = (Page::default(), options(target, None));
            let default = page.open(&source, naive.clone(), Place::End);
            naive.disabled.push("select.pattern".into());
            let overview = page.open(&source, naive, Place::End);
            assert_eq!(overview.problem, default.problem);
            assert!(overview.rules.iter().all(|rule| rule.id != "select.pattern"));
            let is_selection = |step: &u32| overview.rule_of(*step).unwrap().id == "select.instruction";
            for step in (1..=overview.last_step()).filter(is_selection).step_by(7) {
                let Reply::Verdicts(verdicts) = page.ask(Analysis::Check { first: step, last: step }) else { panic!() };
                assert!(!matches!(verdicts[0].1, Verdict::Failed(_)), "{source}");
            }
            longer += usize::from(overview.assembly.len() > default.assembly.len());
            shorter += usize::from(overview.assembly.len() < default.assembly.len());
        }
    }
    assert!(longer > 5 && longer > 3 * shorter, "{longer} longer, {shorter} shorter");
}

#[test]
fn the_order_gives_a_reason_for_each_instruction() {
    let Reasoning::Schedule(listing) = reasoning(MULTIPLY_ADD, Target::Sse41, "schedule") else { panic!() };
    let entries: Vec<_> =
        listing.entries.iter().skip(4).map(|entry| (entry.text.as_str(), entry.remark.as_str())).collect();
    assert_eq!(
        entries,
        [("pmulld", "%sum (paddd) needs it"), ("paddd", "the end of the block needs it"), ("ret", "it ends the block")]
    );
}

fn allocation(source: &str, target: Target) -> Listing {
    let Reasoning::Allocation(listing) = reasoning(source, target, "allocate") else { panic!() };
    listing
}

#[test]
fn live_ranges_run_from_write_to_last_read_and_never_share_a_place() {
    let listing = allocation(MULTIPLY_ADD, Target::Neon);
    assert_eq!(listing.places, ["v0", "v1", "v2"]);
    let text = |index: u32| listing.entries[index as usize].text.as_str();
    let in_v2: Vec<_> =
        listing.ranges.iter().filter(|it| it.place == 2).map(|it| (text(it.first), text(it.last))).collect();
    assert_eq!(in_v2, [("argument", "mla"), ("mla", "copy")]);

    let pressure = include_str!("../../../core/tests/inputs/language/O2.register_pressure.ll");
    assert!(
        [EntryKind::Spill, EntryKind::Reload]
            .iter()
            .all(|&kind| allocation(pressure, Target::Sse41).entries.iter().any(|it| it.kind == kind))
    );
    for (source, target) in [pressure, &input("page/loop.ll")]
        .into_iter()
        .flat_map(|it| [Target::Sse41, Target::Neon, Target::Rvv].map(|target| (it, target)))
    {
        let listing = allocation(source, target);
        assert!(listing.ranges.windows(2).all(|pair| pair[0].place != pair[1].place || pair[0].last <= pair[1].first));
        assert!(
            listing.places.iter().all(|place| !place.is_empty() && !place.contains(['\t', '%'])),
            "{:?}",
            listing.places
        );
        // Nothing is read before it is written.
        assert!(
            listing
                .ranges
                .iter()
                .all(|range| range.first > 0 || listing.places[range.place as usize].starts_with("in "))
        );
    }
}

const UPPER: &str = "define void @upper(ptr %to, ptr %from, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %join ]
  %p = getelementptr i8, ptr %from, i64 %i
  %c = load i8, ptr %p
  %is_lower = icmp uge i8 %c, 97
  br i1 %is_lower, label %change, label %join
change:
  %big = sub i8 %c, 32
  br label %join
join:
  %out = phi i8 [ %big, %change ], [ %c, %loop ]
  %q = getelementptr i8, ptr %to, i64 %i
  store i8 %out, ptr %q
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}";

fn upper_on(memory: &str, turn: Option<u32>, radix: Radix, at_end: bool) -> Frame {
    let mut page = Page::default();
    let last = page.open(UPPER, options(Target::Sse41, None), Place::End).last_step();
    let mut inputs = Inputs::default();
    inputs.arguments = ["0x1000", "0x20000", "3"].map(Into::into).into();
    inputs.memory = ["0, 0, 0", memory].map(Into::into).into();
    inputs.turn = turn.map(|number| {
        let mut turn = Turn::default();
        (turn.block, turn.number) = (1, number);
        turn
    });
    page.frame(Query { inputs: Some(inputs), radix, whole: true, ..at(if at_end { last } else { 0 }) })
}

#[test]
fn typed_memory_is_read_and_shown_before_and_after() {
    for at_end in [false, true] {
        let trial = upper_on(r#""a-z""#, None, Radix::Characters, at_end).trial.unwrap();
        assert_eq!(trial.fault, None);
        assert_eq!(
            (trial.memory[0].before.join(" "), trial.memory[0].after.join(" ")),
            ("0x00 0x00 0x00".into(), "'A' '-' 'Z'".into())
        );
        assert_eq!(
            trial.loops.iter().map(|(scope, turns)| (scope.name.as_str(), *turns)).collect::<Vec<_>>(),
            [("loop", 3)]
        );
    }
    let wide = upper_on("i16: 0x6162, 200", None, Radix::Unsigned, false).trial.unwrap();
    assert_eq!((wide.memory[0].after.join(" "), wide.memory[1].ty.as_str()), ("66 65 168".into(), "i16"));
    let fault = |text| upper_on(text, None, Radix::Auto, false).trial.unwrap().fault.unwrap();
    assert_eq!(fault("1, 300"), "the memory behind %from: `300` is not a value of type i8");
    assert!(fault("\"open").starts_with("the memory behind %from: the string cannot be read"));
}

#[test]
fn an_iteration_shows_its_own_values_and_none_from_a_branch_that_it_skips() {
    let values = |turn| {
        let frame = upper_on(r#""a-z""#, Some(turn), Radix::Unsigned, false);
        let of = |name: &str| frame.scene.nodes.iter().find(|node| node.name == name).unwrap().value.concat();
        [of("%i"), of("%big"), of("%out"), frame.trial.as_ref().unwrap().memory[0].after.join(" ")]
    };
    assert_eq!(values(1), ["0", "65", "65", "65 0 0"]);
    assert_eq!(values(2), ["1", "", "45", "65 45 0"]);
    assert_eq!(values(3), ["2", "90", "90", "65 45 90"]);
}

#[test]
fn rolled_values_let_every_kernel_finish() {
    let source = input("kernels/plain.ll");
    for function in Page::default().open(&source, options(Target::Sse41, None), Place::Input).functions {
        let mut page = Page::default();
        if page.open(&source, options(Target::Sse41, Some(&function)), Place::Input).problem.is_some() {
            continue;
        }
        for seed in [0, 7, u32::MAX] {
            let Reply::Inputs(inputs) = page.ask(Request::Roll { seed }) else { panic!() };
            let trial = page.frame(Query { inputs: Some(inputs), ..at(0) }).trial.unwrap();
            assert!(trial.fault.is_none() && !trial.loops.is_empty(), "@{function}: {:?}", trial.fault);
        }
    }
}
