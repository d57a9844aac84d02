//! A short seeded run of what `./x fuzz` does at length.

use lanescope_core::Target;
use lanescope_lab::fuzz::{Fuzzer, Stages};
use lanescope_lab::mutate::ReaderFuzzer;

#[test]
fn generated_functions_hold_at_every_step_and_run_right() {
    // One long function that no input runs can outweigh a hundred others, so steps are counted over all targets.
    let (mut held, mut not_checked) = (0, 0);
    for (&target, first) in Target::ALL.iter().zip((0..).step_by(1000)) {
        let mut fuzzer = Fuzzer::new(target, Stages::Both);
        let findings = fuzzer.run(first..first + 100).unwrap();
        if let Some(finding) = findings.first().map(|finding| fuzzer.shrink(finding)) {
            panic!("{}, seed {}: {}\n{}", target.name(), finding.seed, finding.what, finding.text);
        }
        let tally = fuzzer.tally;
        assert!(tally.runs > 500, "too little was run: {tally:?}");
        held += tally.steps_held;
        not_checked += tally.steps_not_checked;
    }
    assert!(held > 4 * not_checked, "{held} steps held, and {not_checked} were not checked");
}

#[test]
fn damaged_text_is_refused_or_printed_as_ir() {
    let mut reader = ReaderFuzzer::default();
    if let Some(finding) = (0..5000).find_map(|seed| reader.attempt(seed)) {
        panic!("seed {}: {}\n{}", finding.seed, finding.what, finding.text);
    }
    assert!((200..4000).contains(&reader.accepted), "{} texts were accepted", reader.accepted);
}
