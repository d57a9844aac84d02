//! Inputs whose work could run away: each ends in code, or in a refusal that names its limit.

use lanescope_core::trace::Problem;
use lanescope_core::{Options, Replay, Target, assemble, explore};

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|at| line(at) + "\n").collect()
}

fn refusal(source: &str) -> Option<String> {
    match assemble(source, &Options::default()).unwrap().problems.pop()? {
        (_, Problem::Refused(error)) => Some(error.message),
        other => panic!("{other:?}"),
    }
}

#[test]
fn values_that_live_through_many_blocks_are_bounded() {
    let function = |count: usize| {
        let loads = lines(count, |at| format!("%v{at} = load volatile i32, ptr %p"));
        let blocks = lines(count, |at| {
            format!("b{at}:\nstore volatile i32 %v{at}, ptr %p\nbr i1 %c, label %end, label %b{}", at + 1)
        });
        format!(
            "define void @f(ptr %p, i1 %c) {{\n{loads}br label %b0\n{blocks}b{count}:\nret void\nend:\nret void\n}}"
        )
    };
    assert_eq!(refusal(&function(100)), None);
    assert!(refusal(&function(2500)).unwrap().contains("live across too many blocks"));
}

#[test]
fn parameters_are_bounded() {
    let params: Vec<String> = (0..8193).map(|at| format!("i8 %a{at}")).collect();
    let found = refusal(&format!("define void @f({}) {{ ret void }}", params.join(", ")));
    assert!(found.unwrap().contains("the limit is 8192"));
}

#[test]
fn a_loop_is_found_in_a_function_whose_fingerprints_keep_agreeing() {
    let example = include_str!("../../static/examples/zero-size-gep.one-lane.ll");
    let sums =
        lines(1500, |at| format!("%far{} = getelementptr i8, ptr %far{at}, i64 {}", at + 1, ["3", "%by"][at % 2]));
    let start = "%far0 = alloca i8\n%by = load volatile i64, ptr %far0\n";
    let source = example.replacen("{\n", &format!("{{\n{start}{sums}store volatile i8 0, ptr %far1500\n"), 1);
    let mut options = Options::default();
    (options.target, options.replays) = (Some(Target::Neon), vec![Replay::GepZeroLoop]);
    assert!(matches!(explore(&source, &options).unwrap().trace().problem, Some(Problem::Loop { .. })));
}
