//! Text file tests. For each file under `inputs/`, a snapshot holds its code for SSE4.1, NEON and RISC-V; for the five
//! cases it holds the steps too. After a change that is meant, accept the new ones with `INSTA_UPDATE=always cargo test`.

use lanescope_core::trace::{Problem, Verdict};
use lanescope_core::{Options, Target, explore};
use std::fmt::Write;
use std::path::Path;

fn snapshot(source: &str, with_steps: bool) -> String {
    let mut text = String::new();
    for target in [Target::Sse41, Target::Neon, Target::Rvv] {
        let mut options = Options::default();
        options.target = Some(target);
        let mut exploration = explore(source, &options).unwrap();
        let trace = exploration.trace();
        _ = writeln!(text, "== {}", target.name());
        for (number, step) in (1..).zip(&trace.steps) {
            let rule = &trace.rules[step.rule as usize];
            let verdict = exploration.check(number);
            assert!(!matches!(verdict, Verdict::Failed(_)), "step {number}, {}: {verdict:?}\n{source}", rule.id);
            if with_steps && !rule.routine {
                _ = writeln!(text, "{} {}: {}", trace.phases[step.phase as usize].id, rule.id, step.explanation);
            }
        }
        match &trace.problem {
            Some(Problem::Refused(error)) if error.message.contains("target") => _ = writeln!(text, "refused: {error}"),
            problem => assert_eq!(*problem, None, "{source}"),
        }
        let code = trace.assembly.iter().filter(|line| line.instruction || line.text.starts_with(".LBB"));
        code.for_each(|line| _ = writeln!(text, "{}", line.text));
    }
    text
}

fn test_folder(name: &str, with_steps: bool) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/inputs").join(name);
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let text = snapshot(&std::fs::read_to_string(&path).unwrap(), with_steps);
        insta::with_settings!({ snapshot_path => format!("snapshots/{name}"), prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(path.file_stem().unwrap().to_str().unwrap(), text);
        });
    }
}

#[test]
fn five_cases() {
    test_folder("five-cases", true);
}

#[test]
fn reports() {
    test_folder("reports", false);
}

#[test]
fn kernels() {
    test_folder("kernels", false);
}

#[test]
fn language() {
    test_folder("language", false);
}
