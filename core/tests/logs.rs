//! The importer, on logs of a real LLVM 22.

use lanescope_core::log::{self, Log, Reader};
use lanescope_core::trace::{Problem, Trace};
use std::path::{Path, PathBuf};

fn logs_in(directory: &Path) -> Vec<(PathBuf, String)> {
    let mut paths: Vec<PathBuf> = directory.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths.into_iter().map(|path| (path.clone(), std::fs::read_to_string(path).unwrap())).collect()
}

/// Our own logs, and those in the directory `LANESCOPE_LOGS`.
fn logs() -> Vec<(PathBuf, String)> {
    let extra = std::env::var_os("LANESCOPE_LOGS").map(PathBuf::from);
    logs_in(&extra.unwrap_or_else(|| Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/logs")))
}

fn trace(text: &str) -> Trace {
    Log::read(text).unwrap().trace(None).unwrap()
}

fn labels(trace: &Trace, nodes: &[u32]) -> Vec<String> {
    let mut labels: Vec<String> = nodes.iter().map(|&id| trace.nodes[id as usize].label.clone()).collect();
    labels.sort();
    labels
}

const POST_INCREMENT: &str = include_str!("logs/post-increment.aarch64.log");

#[test]
fn every_log_opens_and_its_excerpt_gives_the_same_trace() {
    for (path, text) in logs() {
        assert!(log::is_log(&text), "{path:?}");
        let trace = trace(&text);
        assert_eq!(trace.problem, None, "{path:?}");
        assert!(!trace.nodes.is_empty(), "{path:?}");
        assert_eq!(Trace::from_json(&serde_json::to_string(&trace).unwrap()).as_ref(), Ok(&trace), "{path:?}");
        assert_eq!(self::trace(&trace.source).steps, trace.steps, "{path:?}");
    }
}

#[test]
fn logged_steps_alone_explain_most_combine_phases() {
    let (mut phases, mut explained) = (0, 0);
    for (path, text) in logs() {
        let trace = trace(&text);
        for (index, phase) in (0..).zip(&trace.phases).filter(|(_, phase)| phase.id.contains("combine-")) {
            let mut steps = trace.steps.iter().filter(|step| step.phase == index);
            phases += 1;
            match steps.find(|step| trace.rules[step.rule as usize].id == "llvm.not-in-log") {
                Some(step) => println!("{path:?} {}: lines {:?}", phase.id, step.log_lines),
                None => explained += 1,
            }
        }
    }
    println!("{explained} of {phases} combine phases need no resynchronising");
    assert!(phases > 0 && explained * 10 >= phases * 7);
}

#[test]
fn the_post_increment_combine_is_one_step() {
    let trace = trace(POST_INCREMENT);
    let step = &trace.steps[0];
    assert_eq!(labels(&trace, &step.created), ["AArch64ISD::LD1LANEpost"]);
    assert_eq!(labels(&trace, &step.removed), ["add", "insert_vector_elt", "load"]);
    let (first, last) = step.log_lines.unwrap();
    let line = |number: u32| POST_INCREMENT.lines().nth(number as usize - 1).unwrap();
    assert!(line(first).starts_with("Combining: t11") && line(last).starts_with("With: t19"));

    let phase = self::trace(&log::phase_excerpt(&trace, step.phase));
    assert_eq!(phase.steps.len(), 1);
    assert_eq!(phase.steps[0].log_lines, step.log_lines);
}

#[test]
fn instcombine_steps_follow_renamed_values() {
    let trace = trace(include_str!("logs/in-place.instcombine.log"));
    let rules: Vec<&str> = trace.steps.iter().map(|step| trace.rules[step.rule as usize].id.as_str()).collect();
    assert_eq!(
        rules,
        ["llvm.modify", "llvm.modify", "llvm.replace", "llvm.erase", "llvm.modify", "llvm.modify", "llvm.erase"]
    );
    let end = trace.steps.len() as u32;
    let left: Vec<u32> = (0..)
        .zip(&trace.nodes)
        .filter(|(_, node)| node.exists_in(end) && !node.inline && node.label != "value")
        .map(|(id, _)| id)
        .collect();
    assert_eq!(labels(&trace, &left), ["add", "insertelement", "ret", "shufflevector"]);
}

#[test]
fn timestamps_noise_and_chunking_do_no_harm() {
    let noisy: String = POST_INCREMENT.lines().map(|line| format!("2026-01-02T03:04:05.678Z {line}\r\n")).collect();
    let mut reader = Reader::default();
    noisy.as_bytes().chunks(7).for_each(|chunk| reader.push(chunk));
    reader.push(b"\xff\xfe other output\nCombining: t3: i6");
    assert_eq!(reader.finish().unwrap().trace(None).unwrap().steps, trace(POST_INCREMENT).steps);
}

#[test]
fn a_log_cut_anywhere_opens_and_is_no_loop() {
    for (path, text) in logs().into_iter().take(40) {
        for end in (0..text.len()).step_by(text.len() / 40 + 1) {
            if let Ok(log) = Log::read(&text[..text.floor_char_boundary(end)]) {
                assert_eq!(log.trace(None).unwrap().problem, None, "{path:?} cut at {end}");
            }
        }
    }
}

#[test]
fn a_log_without_dumps_still_has_its_steps() {
    let is_combiner =
        |line: &&str| ["Combining", "Replacing", "With", " ... into"].iter().any(|word| line.starts_with(word));
    let text: String = POST_INCREMENT.lines().filter(is_combiner).map(|line| format!("{line}\n")).collect();
    let trace = trace(&text);
    assert!(trace.steps.iter().any(|step| labels(&trace, &step.created).contains(&"AArch64ISD::LD1LANEpost".into())));
}

/// A real log's start, then folds that take the node through `forms` in turn, with fresh 16-bit numbers.
fn looping(forms: &[&str], steps: u32) -> String {
    let mut text = POST_INCREMENT[..POST_INCREMENT.find("Combining:").unwrap()].to_string();
    let mut current = "t14: i64 = add t2, Constant:i64<4>".to_string();
    for step in 0..steps {
        let next = format!("t{}: i64 = {}", (18 + step) % 65536, forms[step as usize % forms.len()]);
        text += &format!("\nCombining: {current}\nCreating new node: {next}\n ... into: {next}\n");
        current = next;
    }
    text + "\nCombining: t1"
}

#[test]
fn a_loop_is_found_with_its_period() {
    let (add, sub, or) = ("add t2, Constant:i64<4>", "sub t2, Constant:i64<-4>", "or t2, Constant:i64<4>");
    let cases =
        [(&[sub, add][..], 12), (&[sub, add], 70_001), (&[sub, or, add], 500), (&["add t2, t6", "add t6, t2"], 99)];
    for (forms, steps) in cases {
        let trace = trace(&looping(forms, steps));
        for trace in [&trace, &self::trace(&trace.source)] {
            let Some(Problem::Loop { first, last, .. }) = trace.problem else {
                panic!("no loop in {forms:?} × {steps}")
            };
            assert_eq!((last - first + 1) as usize, forms.len());
            assert!(trace.steps.len() <= forms.len() + 1);
        }
        assert!(trace.source.len() < 5000);
    }
}

#[test]
fn other_text_is_refused() {
    assert!(!log::is_log("; Combining: t1: i32 = add t2, t3\ndefine void @f() {\n  ret void\n}\n"));
    assert!(Log::read("hello\n").unwrap_err().message.contains("no SelectionDAG or InstCombine"));
    assert!(Log::read(POST_INCREMENT).unwrap().trace(Some("nope")).unwrap_err().message.contains("`nope`"));
}
