//! Each replay shows its bug on every input of the right shape, on no other, and reduces to a few instructions.

use lanescope_core::trace::{Problem, Trace, Verdict};
use lanescope_core::{Options, Replay, Symptom, Target, assemble, explore, optimise, reduce};
use std::path::Path;

fn read(path: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/inputs").join(path)).unwrap()
}

fn options(replay: Replay, switched_on: bool) -> Options {
    let mut options = Options::default();
    options.target = Some(if replay == Replay::PostIncrementCycle { Target::Neon } else { Target::Sse41 });
    options.replays.extend(switched_on.then_some(replay));
    options
}

/// The classic input first, then the others of its shape, one function each.
fn inputs(replay: Replay) -> Vec<String> {
    let classic = match replay {
        Replay::PostIncrementCycle => Some("post-increment.cycle"),
        Replay::ShuffleBitcastOrder => Some("shuffle-bitcast.chain"),
        Replay::GepZeroLoop => Some("zero-size-gep.one-lane"),
        Replay::FsubLeftNeutral => Some("neutral.fsub-left"),
        _ => None,
    };
    let all = classic.map(|name| read(&format!("five-cases/{name}.ll"))).unwrap_or_default()
        + &read(&format!("replays/{}.ll", replay.name()));
    all.split_inclusive("\n}\n").map(str::to_owned).collect()
}

#[test]
fn the_shuffle_combiner_loops_at_256_bits_too() {
    let bytes: Vec<String> = (0..32).map(|byte| format!("i32 {}", byte / 16 * 16 + byte * 7 % 16)).collect();
    let source = format!(
        "define <4 x i64> @f(<32 x i8> %v) {{
           %moved = shufflevector <32 x i8> %v, <32 x i8> poison, <32 x i32> <{}>
           %words = bitcast <32 x i8> %moved to <4 x i64>
           %sum = add <4 x i64> %words, <i64 1, i64 2, i64 3, i64 4>
           %r = shufflevector <4 x i64> %sum, <4 x i64> poison, <4 x i32> <i32 0, i32 0, i32 2, i32 2>
           ret <4 x i64> %r
         }}",
        bytes.join(", ")
    );
    let [with_bug, without] = [true, false].map(|switched_on| {
        let mut options = options(Replay::ShuffleZeroLoop, switched_on);
        options.target = Some(Target::Avx2);
        explore(&source, &options).unwrap().trace().problem
    });
    assert!(matches!(with_bug, Some(Problem::Loop { .. })), "{with_bug:?}");
    assert_eq!(without, None);
}

fn rule(trace: &Trace, step: u32) -> &str {
    &trace.rules[trace.steps[step as usize - 1].rule as usize].id
}

/// What went wrong in a run, in a few words.
fn diagnosis(source: &str, options: &Options) -> String {
    let mut exploration = explore(source, options).unwrap();
    let trace = exploration.trace();
    let last = trace.steps.len() as u32;
    match trace.problem {
        Some(Problem::Loop { first, last, .. }) => {
            let rules: std::collections::BTreeSet<_> = (first..=last).map(|step| rule(&trace, step)).collect();
            format!("loop of {}", Vec::from_iter(rules).join(" and "))
        }
        Some(Problem::Cycle { .. }) => "cycle".into(),
        Some(other) => format!("{other:?}"),
        None => match (1..=last).find(|&step| matches!(exploration.check(step), Verdict::Failed(_))) {
            Some(step) => format!("{} fails its check", rule(&trace, step)),
            None if optimise(source, options).unwrap().text.contains("i128") => "i128 stays".into(),
            None => "nothing".into(),
        },
    }
}

fn expected(replay: Replay) -> &'static str {
    match replay {
        Replay::PostIncrementCycle => "cycle",
        Replay::ShuffleZeroLoop => "loop of lanes.demanded and x86.shuffle.merge",
        Replay::ShuffleBitcastOrder => "i128 stays",
        Replay::GepZeroLoop => "loop of gep.zero-size-index and lanes.demanded",
        _ => "neutral.operand fails its check",
    }
}

#[test]
fn each_replay_shows_its_bug_on_three_inputs_which_are_fine_without_it() {
    for &replay in Replay::ALL {
        let inputs = inputs(replay);
        assert!(inputs.len() >= 3, "{replay:?}");
        for source in inputs {
            assert_eq!(diagnosis(&source, &options(replay, true)), expected(replay), "{source}");
            assert_eq!(diagnosis(&source, &options(replay, false)), "nothing", "{source}");
        }
    }
}

#[test]
fn a_replay_leaves_the_inputs_of_the_others_alone() {
    for (&replay, &other) in Replay::ALL.iter().flat_map(|replay| Replay::ALL.iter().map(move |other| (replay, other)))
    {
        for source in inputs(other).iter().filter(|_| other != replay) {
            let [with, without] = [true, false].map(|on| assemble(source, &options(replay, on)).unwrap());
            assert_eq!((with.text, with.problems), (without.text, without.problems), "{replay:?} on {source}");
        }
    }
}

/// The function with fifty more instructions, in a loop and around it, that all reach a store.
fn padded(source: &str) -> String {
    let operations = ["mul", "xor", "sub", "add", "udiv"];
    let step =
        |index: usize| format!("  %pad{} = {} i64 %pad{index}, %pad{}\n", index + 1, operations[index % 5], index / 3);
    let work: String = (1..47).map(step).collect::<String>().replace("udiv", "or");
    let pad = format!(
        "entry:\n  br label %spin\nspin:\n  %pad1 = phi i64 [ 1, %entry ], [ %pad47, %spin ]\n{work}  \
         store volatile i64 %pad47, ptr %sink\n  br i1 false, label %spin, label %rest\nrest:\n"
    );
    source.replacen(") {\n", &format!(", i64 %pad0, ptr %sink) {{\n{pad}"), 1)
}

#[test]
fn each_padded_input_reduces_to_ten_instructions() {
    let instructions = |text: &str| text.lines().filter(|line| line.starts_with("  ")).count();
    for &replay in Replay::ALL {
        let (source, options) = (padded(&inputs(replay)[0]), options(replay, true));
        let symptom = match replay {
            Replay::FsubLeftNeutral => Symptom::FailedCheck,
            Replay::ShuffleBitcastOrder => Symptom::Fires("bitcast.shuffle-to-extract".into()),
            _ => Symptom::Problem,
        };
        let reduced = reduce(&source, &options, &symptom).unwrap();
        assert!(instructions(&source) > 50 && instructions(&reduced) <= 10, "{replay:?}:\n{reduced}");
        assert_eq!(diagnosis(&reduced, &options), expected(replay), "{reduced}");
    }
}

#[test]
fn reducing_needs_a_symptom_and_finds_the_function_that_has_it() {
    let options = options(Replay::GepZeroLoop, true);
    let fine = read("five-cases/neutral.fsub-left.ll");
    assert!(reduce(&fine, &options, &Symptom::Problem).unwrap_err().message.contains("nothing to reduce"));
    let reduced = reduce(&(fine + &inputs(Replay::GepZeroLoop)[0]), &options, &Symptom::Problem).unwrap();
    assert!(reduced.contains("@one_lane") && !reduced.contains("@fsub_left"), "{reduced}");
}
