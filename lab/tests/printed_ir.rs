//! What `opt` prints must be IR that LLVM 22 accepts, whatever went in.

use lanescope_core::{Options, Target, decode, optimise};
use lanescope_lab::execute::merge;
use lanescope_lab::generate::Generator;
use lanescope_lab::linked::verify;
use lanescope_lab::tools::run;
use std::path::Path;
use std::process::Command;

fn assert_llvm_accepts_the_output(name: &str, source: &str) {
    let output = optimise(source, &Options::default()).unwrap_or_else(|error| panic!("{name}: {error:?}"));
    assert!(output.problems.is_empty(), "{name}: {:?}", output.problems);
    verify(&output.text).unwrap_or_else(|error| panic!("{name}: {error}"));
}

#[test]
fn pasted_and_unusual_text() {
    assert_llvm_accepts_the_output("unusual.ll", include_str!("../src/unusual.ll"));
    let pasted = Path::new(env!("CARGO_MANIFEST_DIR")).join("../core/tests/inputs/pasted");
    let entries =
        [pasted.clone(), pasted.join("same-as-clean")].into_iter().flat_map(|folder| folder.read_dir().unwrap());
    let files: Vec<_> = entries.map(|entry| entry.unwrap().path()).filter(|path| path.is_file()).collect();
    assert_eq!(files.len(), 12);
    for path in files {
        assert_llvm_accepts_the_output(&path.display().to_string(), &decode(&std::fs::read(&path).unwrap()).unwrap());
    }
}

#[test]
fn generated_functions() {
    for target in [Target::Sse41, Target::Neon] {
        let generator = Generator::new(target);
        let texts: Vec<String> = (0..1500).map(|seed| generator.function(seed).text).collect();
        assert_llvm_accepts_the_output(target.name(), &merge(texts.iter().map(String::as_str)));
    }
}

#[test]
fn output_of_rustc() {
    let program = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/programs/ordinary.rs");
    for flags in [&["-Copt-level=0"][..], &["-Copt-level=2", "-g"]] {
        let ir =
            run(Command::new("rustc").args(flags).args(["--edition=2024", "--emit=llvm-ir=-"]).arg(&program)).unwrap();
        assert_llvm_accepts_the_output(&flags.join(" "), &decode(&ir).unwrap());
    }
}
