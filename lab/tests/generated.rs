//! A short seeded run of what `./x fuzz` does at length.

use lanescope_core::Target;
use lanescope_lab::fuzz::{Fuzzer, Stages};
use lanescope_lab::mutate::ReaderFuzzer;

#[test]
fn generated_functions_hold_at_every_step_and_run_right() {
    for (&target, first) in Target::ALL.iter().zip((0..).step_by(1000)) {
        let mut fuzzer = Fuzzer::new(target, Stages::Both);
        let findings = fuzzer.run(first..first + 100).unwrap();
        if let Some(finding) = findings.first().map(|finding| fuzzer.shrink(finding)) {
            panic!("{}, seed {}: {}\n{}", target.name(), finding.seed, finding.what, finding.text);
        }
        let tally = fuzzer.tally;
        assert!(tally.runs > 500 && tally.steps_held > 4 * tally.steps_not_checked, "too little was tested: {tally:?}");
    }
}

#[test]
fn damaged_text_is_refused_or_printed_as_ir() {
    let mut reader = ReaderFuzzer::default();
    if let Some(finding) = (0..5000).find_map(|seed| reader.attempt(seed)) {
        panic!("seed {}: {}\n{}", finding.seed, finding.what, finding.text);
    }
    assert!((200..4000).contains(&reader.accepted), "{} texts were accepted", reader.accepted);
}
