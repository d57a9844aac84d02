//! The prover on generated functions, and beside `z3`.

use lanescope_core::trace::Proof;
use lanescope_core::{Target, optimise, smt_lib, verify};
use lanescope_lab::fuzz::{Fuzzer, Stages};
use lanescope_lab::generate::Generator;
use lanescope_lab::tools::run;
use std::process::Command;

#[test]
fn most_steps_of_generated_functions_are_proved_and_none_is_refuted() {
    for (&target, first) in Target::ALL.iter().zip((0..).step_by(1000)) {
        let mut fuzzer = Fuzzer::new(target, Stages::Prove);
        let findings = fuzzer.run(first..first + 12).unwrap();
        assert!(findings.is_empty(), "{}: {findings:?}", target.name());
        let tally = fuzzer.tally;
        assert!(tally.steps_proved > tally.steps_not_proved, "{}: {tally:?}", target.name());
    }
}

/// One small change, which mostly makes a function another.
fn changed(function: &str) -> Option<String> {
    let changes =
        [(" add ", " sub "), (" xor ", " or "), (" sext ", " zext "), (" ashr ", " lshr "), (" fadd ", " fsub ")];
    let (old, new) = changes.into_iter().find(|(old, _)| function.contains(old))?;
    Some(function.replacen(old, new, 1))
}

/// Its limit is in its own units of work, so it gives the same answers on any machine.
fn z3(query: &str) -> String {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, query).unwrap();
    let answer = run(Command::new("z3").args(["-smt2", "rlimit=2000000"]).arg(file.path())).unwrap();
    String::from_utf8(answer).unwrap().trim().to_owned()
}

#[test]
fn z3_agrees_on_exported_queries() {
    let (generator, options) = (Generator::new(Target::DEFAULT), lanescope_lab::options(Target::DEFAULT));
    let (mut proved, mut wrong) = (0, 0);
    for case in (0..2500).map(|seed| generator.function(seed)).filter(|case| case.text.starts_with("define")) {
        let combined = optimise(&case.text, &options).unwrap().text;
        for target in [Some(combined.clone()), changed(&combined)].into_iter().flatten() {
            let renamed = |text: &str, name: &str| text.replace(&format!("@{}(", case.name), &format!("@{name}("));
            let text = renamed(&case.text, "src") + &renamed(&target, "tgt");
            // The others are settled before any solver is asked, or are too large for this one.
            let Some(query) = smt_lib(&text, None).ok().filter(|query| (10..1500).contains(&query.lines().count()))
            else {
                continue;
            };
            match (verify(&text, None).unwrap().next().unwrap().unwrap().proof, z3(&query).as_str()) {
                (Proof::Proved, "unsat") => proved += 1,
                (Proof::Wrong(_), "sat") => wrong += 1,
                (Proof::Unknown { .. }, "sat" | "unsat") | (_, "unknown") => {}
                (ours, theirs) => panic!("z3 says {theirs}, and we say {ours:?}:\n{text}"),
            }
            if proved >= 25 && wrong >= 10 {
                return;
            }
        }
    }
    panic!("only {proved} proofs and {wrong} counterexamples were confirmed");
}
