//! The machine that an input says that it is for, and what the notes say of it.

use lanescope_core::link::Link;
use lanescope_core::trace::{Problem, Trace};
use lanescope_core::{Options, Symptom, Target, assemble, explore, reduce};

const ARM_TRIPLE: &str = "target triple = \"aarch64-unknown-linux-gnu\"\n";

/// Its code tells whether `popcnt` is on.
fn counter(name: &str, attributes: &str) -> String {
    format!("define i32 @{name}(i32 %x) {attributes} {{\n  %n = call i32 @llvm.ctpop.i32(i32 %x)\n  ret i32 %n\n}}\n")
}

fn after(lines: &str) -> String {
    format!("{lines}\n{}", counter("f", ""))
}

fn options(target: Option<Target>, mattr: &[&str]) -> Options {
    let mut options = Options::default();
    options.target = target;
    options.mattr = mattr.iter().map(|word| word.to_string()).collect();
    options
}

fn trace(source: &str, options: &Options) -> Trace {
    explore(source, options).unwrap_or_else(|error| panic!("{error:?} in\n{source}")).trace()
}

fn target(source: &str) -> &'static str {
    trace(source, &Options::default()).options.target.unwrap().name()
}

fn has_popcnt(source: &str, options: &Options) -> bool {
    trace(source, options).assembly.iter().any(|line| line.text.contains("popcnt"))
}

#[track_caller]
fn assert_noted(source: &str, options: &Options, words: &str) {
    let notes = assemble(source, options).unwrap().notes;
    assert!(notes.iter().any(|note| note.contains(words)), "{notes:?} for\n{source}");
    assert_eq!(trace(source, options).notes, notes);
}

#[test]
fn a_command_picks_the_target() {
    for (lines, wanted) in [
        ("; RUN: llc < %s -mtriple=x86_64-- | FileCheck %s", "sse2"),
        ("; RUN: llc < %s -mtriple=x86_64-- -mattr=+ssse3", "ssse3"),
        ("; RUN: llc < %s -mtriple x86_64 --mcpu nehalem", "sse4.2"),
        ("; RUN: llc -march=x86-64 -mcpu=nehalem -mattr=-sse4.2", "sse4.1"),
        ("; RUN: llc -march=arm64 %s", "neon"),
        ("; RUN: llc -mcpu=neoverse-n1 %s", "neon"),
        ("; RUN: llc -o - %s \\\n; RUN:   -mtriple=riscv64 -mattr=+v", "rvv"),
        ("; RUN: opt -S -passes=instcombine -mtriple=x86_64 %s", "sse4.1"),
        ("; RUN: llc -mtriple=i686\n; RUN: llc -mtriple=x86_64 -mattr=+avx512f\n; RUN: llc -mattr=+ssse3", "ssse3"),
        ("$ build/bin/llc-22 -mtriple=aarch64 bug.ll", "neon"),
        ("; clang -march=armv8-a made this", "sse4.1"),
    ] {
        assert_eq!(target(&after(lines)), wanted, "{lines}");
    }
    let report = format!("With `llc -O2 -mattr=+sse4.2`, this is slow:\n```llvm\n{}```\n", counter("f", ""));
    assert_eq!(target(&report), "sse4.2");
    assert_noted(&report, &Options::default(), "Followed `-mattr=+sse4.2` on line 1, which gives the target sse4.2.");
}

#[test]
fn attributes_raise_the_level_and_never_lower_it() {
    for (attributes, wanted, note) in [
        (r#""target-cpu"="x86-64" "target-features"="+sse2""#, "sse4.1", "promise only sse2"),
        (r#""target-features"="+sse4.2""#, "sse4.2", "give the target sse4.2."),
        (r#""target-cpu"="westmere""#, "sse4.2", "give the target sse4.2 +pclmul."),
        (r#""target-features"="+popcnt""#, "sse4.1", "give the target sse4.1 +popcnt."),
        (r#""target-features"="-sse4.1""#, "sse4.1", "sse4.1 is switched off"),
        (r#""target-cpu"="abacus""#, "sse4.1", "the processor `abacus` is not known"),
    ] {
        let source = counter("f", attributes);
        assert_eq!(target(&source), wanted, "{attributes}");
        assert_noted(&source, &Options::default(), note);
    }
}

#[test]
fn each_function_has_its_own_features_and_those_alike_share_a_note() {
    let fast = r#""target-cpu"="nehalem""#;
    let source = counter("a", fast) + &counter("b", "") + &counter("c", fast);
    let output = assemble(&source, &Options::default()).unwrap();
    assert_eq!(output.text.matches("popcnt").count(), 2);
    assert!(matches!(&output.notes[..], [note] if note.starts_with("For @a and 1 more, ")), "{:?}", output.notes);
}

#[test]
fn the_options_have_the_last_word() {
    let (plain, rich) = (counter("f", ""), counter("f", r#""target-cpu"="nehalem""#));
    assert!(!has_popcnt(&plain, &Options::default()));
    assert!(has_popcnt(&plain, &options(Some(Target::Sse2), &["+popcnt"])));
    assert!(!has_popcnt(&plain, &options(None, &["+popcnt", "-popcnt"])));
    assert!(has_popcnt(&rich, &Options::default()));
    assert!(!has_popcnt(&rich, &options(None, &["-popcnt"])));
    assert!(!has_popcnt(&rich, &options(Some(Target::Sse41), &[])));
    assert!(has_popcnt(&counter("f", r#""target-features"="+popcnt""#), &options(Some(Target::Sse2), &[])));
    assert_eq!(trace(&plain, &options(None, &["+sse4.2"])).options.target, Some(Target::Sse42));
}

#[test]
fn no_mismatch_is_silent() {
    let (chosen, none) = (options(Some(Target::Sse2), &[]), Options::default());
    for (source, options, note) in [
        (after(ARM_TRIPLE), &chosen, "The input is for aarch64, but"),
        (after("; RUN: llc -mtriple=aarch64"), &chosen, "line 1 asks for neon, but the code is for sse2"),
        (after("; RUN: llc -mattr=+avx2"), &chosen, "asks for avx2, but the code is for sse2"),
        (after("; RUN: llc -mattr=+avx"), &none, "avx2 is not asked for"),
        (after("; RUN: llc -mattr=+avx512f"), &none, "AVX-512 is asked for"),
        (after("; RUN: llc -mtriple=aarch64 -mattr=+sve2"), &none, "SVE is asked for"),
        (after("; RUN: llc -mtriple=powerpc64le"), &none, "powerpc64le, for which Lanescope has no target"),
        (after("; RUN: llc -mtriple=x86_64-pc-windows-msvc"), &none, "is for windows, but"),
        (after("; RUN: llc -mtriple=x86_64"), &none, "`--skip-instcombine`"),
        (counter("f", r#""target-features"="+sse4.2""#), &chosen, "allows sse4.2, but the code is for sse2"),
        (counter("f", r#""target-cpu"="neoverse-n1""#), &chosen, "the attributes are for aarch64"),
        (counter("f", ""), &options(None, &["+warp"]), "Ignored `+warp`"),
    ] {
        assert_noted(&source, options, note);
    }
    let agreeing = after("; RUN: llc -mattr=+avx2\n; RUN: llc -mtriple=x86_64");
    assert_eq!(assemble(&agreeing, &chosen).unwrap().notes, [""; 0]);
}

#[test]
fn what_no_target_has_is_named() {
    let refusal = |source: &str| match trace(source, &Options::default()).problem {
        Some(Problem::Refused(error)) => error.message,
        other => panic!("{other:?} for\n{source}"),
    };
    assert!(refusal(include_str!("inputs/reported/wasm-all-lanes-below.ll")).contains("no target for wasm32"));
    assert!(refusal(include_str!("inputs/reported/scalable-widening-subtract.ll")).contains("scalable vector"));
    assert_noted(include_str!("inputs/reported/avx512-select-by-bit-mask.ll"), &Options::default(), "AVX-512");
    let by_processor =
        "define <16 x i32> @f(<16 x i32> %v) \"target-cpu\"=\"skylake-avx512\" {\n  ret <16 x i32> %v\n}";
    assert!(refusal(by_processor).contains("AVX-512"));
}

#[test]
fn the_options_of_a_trace_give_its_code_again() {
    for source in [
        after("; RUN: llc -mtriple=x86_64 -mattr=+popcnt"),
        after("; RUN: llc -mcpu=nehalem -mattr=-popcnt"),
        format!("; RUN: llc -mattr=-sse4.1\n{}", counter("f", r#""target-cpu"="nehalem""#)),
    ] {
        let first = trace(&source, &Options::default());
        assert_eq!(trace(&source, &first.options).assembly, first.assembly, "{source}");
    }
}

#[test]
fn a_function_lists_its_extensions() {
    let source = counter("f", r#""target-cpu"="goldmont""#);
    let exploration = explore(&source, &options(None, &["-aes"])).unwrap();
    let states: Vec<_> = exploration.extensions().iter().map(|it| (&*it.name, it.is_on, it.is_in_input)).collect();
    assert_eq!(states[..3], [("pclmul", true, true), ("aes", false, true), ("bmi", false, false)]);
    for &target in Target::ALL {
        let exploration = explore(&source, &options(Some(target), &[])).unwrap();
        assert!(exploration.extensions().iter().all(|it| !it.summary.is_empty()), "{target:?}");
    }
}

#[test]
fn an_extension_of_neon_comes_from_a_processor_a_version_or_the_options() {
    let dot = "%r = call <4 x i32> @llvm.aarch64.neon.udot.v4i32.v16i8(<4 x i32> %s, <16 x i8> %a, <16 x i8> %b)";
    let compiles = |flags: &str, mattr: &[&str]| {
        trace(&format!("; RUN: llc -mtriple=aarch64 {flags}\n{dot}"), &options(None, mattr)).problem.is_none()
    };
    assert!(compiles("-mcpu=neoverse-n1", &[]) && compiles("-mattr=+v8.4a", &[]) && compiles("", &["+dotprod"]));
    assert!(!compiles("", &[]) && !compiles("-mcpu=cortex-a53", &[]) && !compiles("-mattr=+v8.4a", &["-dotprod"]));
}

#[test]
fn instcombine_can_be_skipped() {
    let source = "define i32 @f(i32 %x) {\n  %y = add i32 %x, 0\n  ret i32 %y\n}";
    let phase_of_fold = |skip_instcombine| {
        let mut options = Options::default();
        options.skip_instcombine = skip_instcombine;
        let trace = trace(source, &options);
        let fold = trace.steps.iter().find(|step| trace.rules[step.rule as usize].id == "neutral.operand").unwrap();
        fold.phase
    };
    assert_eq!(phase_of_fold(false), 0);
    assert!(phase_of_fold(true) > 0);
}

#[test]
fn a_link_carries_the_new_options_and_goes_on_following() {
    let mut options = options(None, &["+aes", "-popcnt"]);
    options.skip_instcombine = true;
    let link = Link::new(after("; RUN: llc -mtriple=aarch64"), options);
    assert_eq!(Link::read(&link.to_url("")), Ok((link, vec![])));
}

/// Each line has the target that the version compiled for, and a link of its making that names none.
#[test]
fn a_released_link_keeps_the_target_that_it_had() {
    let lines: Vec<_> = include_str!("links/0.1/no-target.tsv").lines().filter_map(|it| it.split_once('\t')).collect();
    let mut moved = 0;
    for &(had, url) in &lines {
        let (link, _) = Link::read(url).unwrap();
        assert_eq!(trace(&link.source, &link.options).options.target, Target::named(had), "{}", link.source);
        moved += usize::from(target(&link.source) != had);
    }
    assert_eq!((lines.len(), moved), (4, 3));
}

#[test]
fn a_reduced_input_keeps_its_command() {
    let source = "; RUN: llc -mtriple=aarch64\ndefine i32 @f(i32 %x) {\n  %y = add i32 %x, 0\n  ret i32 %y\n}";
    let reduced = reduce(source, &Options::default(), &Symptom::Fires("neutral.operand".into())).unwrap();
    assert_eq!(target(&reduced), "neon");
}
