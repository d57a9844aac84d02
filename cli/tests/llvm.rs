//! `lanescope llvm`, on a real LLVM 22 and on wrappers that make it go wrong at its fifth visit.
#![cfg(unix)]

use lanescope_core::link::Link;
use lanescope_core::states::States;
use lanescope_core::trace::{Problem, Trace};
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

/// The first visit turns the `mul` into a `shl`, and no other changes anything.
const MIX: &str = "define i32 @mix(i32 %a, i32 %b, i32 %c) {
  %m = mul i32 %a, 8
  %d = udiv i32 %m, %b
  %e = sub i32 %d, %c
  %x = xor i32 %e, %a
  %r = lshr i32 %x, %b
  ret i32 %r
}
";

#[derive(Debug)]
struct Run {
    status: i32,
    out: String,
    err: String,
}

fn finish(command: &mut Command, input: &str) -> Run {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

fn lanescope(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lanescope"));
    command.args(arguments.split_whitespace());
    command
}

fn run(arguments: &str, input: &str) -> Run {
    finish(&mut lanescope(arguments), input)
}

fn wrapped(wrapper: &str, flags: &str) -> Run {
    run(&format!("llvm --opt tests/wrappers/{wrapper} {flags} -"), MIX)
}

fn input(path: &str) -> String {
    std::fs::read_to_string(format!("../core/tests/inputs/{path}")).unwrap()
}

fn last_function(text: &str) -> &str {
    let start = text.rfind("\ndefine ").unwrap();
    &text[start..start + text[start..].find("\n}").unwrap()]
}

fn instcombine(source: &str, flags: &[&str]) -> Run {
    finish(Command::new("opt-22").args(["-passes=instcombine<no-verify-fixpoint>", "-S"]).args(flags), source)
}

#[test]
fn each_visit_that_changes_something_is_listed_and_proved() {
    let run = run("llvm -", MIX);
    assert_eq!((run.status, &*run.err), (0, ""));
    assert!(run.out.starts_with("@mix (") && run.out.contains("LLVM version 2"), "{run:?}");
    assert!(run.out.contains("Visit 1 replaces %m (mul) with a new `shl`."), "{run:?}");
    assert!(run.out.contains("+ %m = shl i32 %a, 3\n       proved\n") && run.out.contains("1 proved"), "{run:?}");
}

#[test]
fn bisection_finds_the_states_that_trying_every_count_finds() {
    for path in ["language/O0.saturate.ll", "language/O0.through_the_stack.ll", "five-cases/shuffle-bitcast.chain.ll"] {
        let source = input(path);
        let trace = Trace::from_json(&run("llvm --opt opt-22 --json -", &source).out).unwrap();
        let mut expected: Vec<String> = Vec::new();
        for last in 0..45 {
            let range = if last == 0 { "0".into() } else { format!("0-{last}") };
            let state = instcombine(&source, &[&format!("-debug-counter=instcombine-visit={range}")]).out;
            expected.push(last_function(&state).into());
        }
        expected.push(last_function(&instcombine(&source, &[]).out).into());
        let found: Vec<&str> = trace.source.split("*** IR Dump").skip(1).map(last_function).collect();
        expected.insert(0, found[0].into());
        expected.dedup();
        assert!(found.len() > 1, "{path}");
        assert_eq!(found, expected, "{path}");
    }
}

/// The runs of `opt`, with the one for its version, and the visits that it makes.
fn runs_and_visits(name: &str, source: &str) -> (usize, usize) {
    let tally = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::write(&tally, "").unwrap();
    let run = finish(lanescope("llvm --opt tests/wrappers/counts -").env("RUNS", &tally), source);
    assert_eq!(run.status, 0, "{run:?}");
    let visits = run.out.split_once(" of ").unwrap().1.split(' ').next().unwrap().parse().unwrap();
    (std::fs::read_to_string(tally).unwrap().lines().count(), visits)
}

/// A chain in which every `period`th instruction can be folded.
fn chain(length: usize, period: usize) -> String {
    let line = |at: usize| match at % period {
        0 => format!("  %v{at} = mul i32 %v{}, 8\n", at - 1),
        _ => format!("  %v{at} = call i32 @llvm.fshl.i32(i32 %v{}, i32 %a, i32 %b)\n", at - 1),
    };
    let body: String = (1..length).map(line).collect();
    format!("define i32 @chain(i32 %v0, i32 %a, i32 %b) {{\n{body}  ret i32 %v{}\n}}\n", length - 1)
}

#[test]
fn there_are_no_more_runs_than_visits_and_for_few_changes_far_fewer() {
    let (runs, visits) = runs_and_visits("dense", &chain(50, 2));
    assert!(visits >= 50 && runs <= visits, "{runs} runs for {visits} visits");
    let (runs, visits) = runs_and_visits("sparse", &chain(2000, 600));
    assert!(visits >= 2000 && runs < 50, "{runs} runs for {visits} visits");
}

#[test]
fn a_wrong_step_is_named_linked_and_reduced() {
    let run = wrapped("corrupts", "");
    assert_eq!(run.status, 3);
    assert!(run.err.contains("step 2 (llvm.visit") && run.err.contains("Visit 5 replaces %x (xor)"), "{run:?}");
    assert!(run.out.contains("1 proved, 0 held, 0 not checked, 1 failed") && !run.err.contains("repair"), "{run:?}");

    let url = wrapped("corrupts", "--link --base https://example.org/").out;
    let (link, _) = Link::read(&url).unwrap();
    assert!(url.starts_with("https://example.org/#v1.") && link.options.states);
    assert_eq!(link.step.unwrap().index, 2);
    let mut without_llvm = lanescope("check --prove --json -");
    let checked = finish(without_llvm.env("PATH", ""), &url);
    assert!(checked.status == 3 && checked.out.contains("\"failed\": 1"), "{checked:?}");

    let reduced = wrapped("corrupts", "--reduce");
    assert!(reduced.status == 3 && reduced.out.contains("xor"), "{reduced:?}");
    assert!(reduced.out.matches(" = ").count() < MIX.matches(" = ").count(), "{reduced:?}");
}

#[test]
fn a_loop_is_found_and_one_turn_is_kept() {
    let run = wrapped("alternates", "--json");
    assert!(run.status == 3 && run.err.contains("It loops: visits 5 to 6 lead back"), "{run:?}");
    let trace = Trace::from_json(&run.out).unwrap();
    assert!(matches!(trace.problem, Some(Problem::Loop { first: 2, last: 3, .. })), "{:?}", trace.problem);
    assert_eq!(States::read(&trace.source, None).unwrap().trace(), trace);
}

#[test]
fn a_hang_a_crash_and_a_flood_are_placed() {
    for (wrapper, flags, words) in [
        ("hangs", "--timeout 5", "At visit 5, hangs hangs: it has not ended after 5 s"),
        ("crashes", "", "At visit 5, crashes crashes (signal 6), and says: opt: Fold.cpp:7: Assertion"),
        ("floods", "", "At visit 5, floods writes more than 16 MiB"),
    ] {
        let run = wrapped(wrapper, flags);
        assert!(run.status == 3 && run.err.contains(words), "{run:?}");
        assert!(run.out.contains("Visit 1 replaces") && run.out.contains("1 proved"), "{run:?}");
    }
    let trace = Trace::from_json(&wrapped("crashes", "--json").out).unwrap();
    assert!(matches!(trace.problem, Some(Problem::Crash { .. })));
    let reduced = wrapped("crashes", "--reduce");
    assert!(reduced.out.contains("udiv") && reduced.out.matches(" = ").count() == 1, "{reduced:?}");
}

#[test]
fn what_keeps_it_from_starting_is_explained() {
    for (run, words) in [
        (run("llvm --opt no-such-opt -", MIX), "cannot find the program `no-such-opt`"),
        (finish(lanescope("llvm -").env("PATH", ""), MIX), "cannot find `opt`, `opt-22` or a later one"),
        (wrapped("lacks-counters", ""), "(LLVM version 20.1.0) has no debug counters"),
        (run("llvm -", &MIX.replace("ret i32 %r", "ret i32 %q")), "<stdin>:7:11: error: use of undefined value '%q'"),
        (run("llvm -f other -", MIX), "the input defines no function @other"),
        (run("llvm --reduce -", MIX), "there is nothing to reduce"),
        (run("llvm --llc llc-22 --mtriple nonsense -", MIX), "fails before any combine"),
    ] {
        assert!(run.status == 1 && run.err.contains(words), "{run:?}");
    }
    let skipped = run("llvm -", &MIX.replace(") {", ") noinline optnone {"));
    assert!(skipped.status == 0 && skipped.err.contains("optnone"), "{skipped:?}");
}

#[test]
fn llvm_gets_one_function_at_a_time_with_all_that_it_needs() {
    let module = "$shared = comdat any
@table = internal constant [2 x i32] [i32 5, i32 7]
@other = alias i32 (i32), ptr @shared
define linkonce_odr i32 @shared(i32 %x) #0 section \"s\" comdat {
  %r = add i32 %x, 0
  ret i32 %r
}
define i32 @\"a $(name)\"(i32 %x) {
  %unused = call i32 @shared(i32 %x)
  %kept = call i32 @other(i32 %x)
  %five = load i32, ptr @table, !range !0
  ret i32 %five
}
attributes #0 = { nounwind willreturn memory(none) }
!0 = !{i32 0, i32 9}
";
    let run = run("llvm -", &format!("It miscompiles:\n```llvm\n{module}```\n"));
    assert_eq!(run.status, 0, "{run:?}");
    for words in ["@shared (", "@a $(name) (", "- %unused = call", "+ ret i32 5"] {
        assert!(run.out.contains(words), "{words}: {run:?}");
    }
}

#[test]
fn ir_may_be_pasted_in_any_way() {
    for name in ["only-the-body", "metadata-filtered-out", "added-in-a-diff", "no-break-spaces"] {
        let run = run("llvm -", &input(&format!("pasted/same-as-clean/{name}.ll")));
        assert!(run.status == 0 && run.out.contains("changes %filled"), "{name}: {run:?}");
    }
}

#[test]
fn llc_names_the_combine_that_forms_a_post_indexed_load() {
    let source = input("five-cases/post-increment.forms.ll");
    let with_command = format!("; RUN: llc -mtriple=aarch64 < %s\n{source}");
    for (flags, source) in [("-t neon -", &source), ("- -- -mtriple=aarch64", &source), ("-", &with_command)] {
        let run = run(&format!("llvm --llc llc-22 {flags}"), source);
        assert!(run.status == 0 && run.out.contains("combines changes the code"), "{run:?}");
        assert!(run.out.contains("- add x0, x0, #4") && run.out.contains("+ ld1 { v0.s }[2], [x0], #4"), "{run:?}");
    }
    let json: serde_json::Value =
        serde_json::from_str(&run("llvm --llc llc-22 -t neon --json -", &source).out).unwrap();
    let combine = json[0]["steps"][0]["combine"].as_u64().unwrap();
    let forms = |count: u64| {
        let flags = ["-mtriple=aarch64".into(), format!("-debug-counter=dagcombine=0-{}", count - 1)];
        finish(Command::new("llc-22").args(flags), &source).out.contains("[x0], #4")
    };
    assert!(forms(combine) && !forms(combine - 1));
}

#[test]
fn the_dumps_of_a_whole_pipeline_are_steps() {
    let flags = ["-O2", "-print-changed", "-disable-output"];
    let dumps = finish(Command::new("opt-22").args(flags), &input("language/O0.saturate.ll")).err;
    let listed = run("steps -", &dumps);
    assert!(listed.status == 0 && listed.out.contains("SROAPass takes out"), "{listed:?}");
    let (link, _) = Link::read(&run("link --step 1 -", &dumps).out).unwrap();
    assert!(link.options.states && link.source.len() < dumps.len());

    let report = format!("It was\n```\n{MIX}```\nand is now\n```\n{}```\n", MIX.replace("xor", "or"));
    assert_eq!((run("check -", &report).status, run("check --states -", &report).status), (0, 3));
}
