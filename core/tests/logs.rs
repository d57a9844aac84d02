//! The importer, on logs of a real LLVM 22 and on small ones written in its formats.

use lanescope_core::log::{self, Log, Reader};
use lanescope_core::trace::{Node, Problem, Step, Trace};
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

fn rule<'a>(trace: &'a Trace, step: &Step) -> &'a str {
    &trace.rules[step.rule as usize].id
}

fn rules(trace: &Trace) -> Vec<&str> {
    trace.steps.iter().map(|step| rule(trace, step)).collect()
}

fn shown(trace: &Trace, state: u32) -> impl Iterator<Item = &Node> {
    trace.nodes.iter().filter(move |node| node.exists_in(state) && !node.inline)
}

/// Each node of a state as its label and the labels of its operands, which does not depend on any name.
fn shape(trace: &Trace, state: u32) -> Vec<String> {
    let describe = |node: &Node| {
        let operands = node.operands_in(state).into_iter().map(|it| trace.nodes[it.node as usize].label.as_str());
        format!("{}({})", node.label, operands.collect::<Vec<_>>().join(", "))
    };
    let mut nodes: Vec<String> = shown(trace, state).filter(|node| node.label != "value").map(describe).collect();
    nodes.sort();
    nodes
}

fn lit<'a>(log: &'a str, step: &Step) -> Vec<&'a str> {
    let (first, last) = step.log_lines.unwrap();
    log.lines().take(last as usize).skip(first as usize - 1).collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split([' ', ',', '(', ')']).map(|word| word.trim_end_matches('.'))
}

fn only_lines(log: &str, keep: impl Fn(&str) -> bool) -> String {
    log.lines().map(|line| if keep(line) { format!("{line}\n") } else { "\n".into() }).collect()
}

fn report(trace: &Trace) -> &str {
    let Some(Problem::Loop { report, .. }) = &trace.problem else { panic!("no loop") };
    report
}

const FINISHED: &str = include_str!("logs/finished.instcombine.log");
const NAMED: &str = include_str!("logs/named.instcombine.log");
const NUMBERED: &str = include_str!("logs/numbered.instcombine.log");
const BLOCKS: &str = include_str!("logs/blocks.aarch64.log");
const COMBINER_ONLY: &str = include_str!("logs/combiner-only.aarch64.log");
const REDUCE_START: &str = include_str!("logs/reduce-start.riscv.log");

#[test]
fn erasing_a_chain_of_like_instructions_is_no_loop() {
    assert_eq!(rules(&trace(FINISHED)), ["llvm.replace"; 6]);
    for (end, _) in FINISHED.match_indices("IC: Visiting") {
        assert_eq!(trace(&FINISHED[..end]).problem, None, "cut at {end}");
    }
}

/// InstCombine changes an operand of `%r` again and again.
fn changing_in_place(times: usize) -> String {
    let change = "IC: Visiting:   %r = or i8 %a, %b\nIC: Mod =   %r = or i8 %a, %b\n    New =   %r = or i8 %a, %b\n";
    format!("INSTCOMBINE ITERATION #1 on f\nADD:   ret i8 %r\nADD:   %r = or i8 %a, %b\n{}", change.repeat(times))
}

#[test]
fn repeats_are_a_loop_only_if_they_last_to_the_end() {
    let cut_off = changing_in_place(8);
    assert!(report(&trace(&cut_off)).contains("period of 1 step"));
    let quiet = "IC: Visiting:   %r = or i8 %a, %b\nIC: Visiting:   ret i8 %r\n";
    let finished = trace(&format!("{cut_off}{quiet}\nINSTCOMBINE ITERATION #2 on f\n{quiet}"));
    assert_eq!((finished.steps.len(), finished.problem), (8, None));
}

#[test]
fn an_instcombine_loop_of_numbered_values_is_found() {
    let swap = |old, new| {
        format!(
            "IC: Visiting:   %2 = {old}\nIC: Old =   %2 = {old}\n    New =   <badref> = {new}\nADD:   %2 = {new}\n\
             IC: ERASE   %3 = {old}\n"
        )
    };
    let (add, sub) = ("add i8 %0, 1", "sub i8 %0, -1");
    let turns = (swap(add, sub) + &swap(sub, add)).repeat(50);
    let trace = trace(&format!("INSTCOMBINE ITERATION #1 on f\nADD:   ret i8 %2\nADD:   %2 = {add}\n{turns}"));
    assert!(report(&trace).contains("period of 2 steps"));
}

#[test]
fn combining_a_chain_of_like_nodes_without_dumps_is_no_loop() {
    let fold = |number: u32| {
        let (operand, new) = (number - 1, 100 - number);
        format!("Combining: t{number}: i8 = mul t{operand}, t2\n ... into: t{new}: i8 = shl t{operand}, t2\n")
    };
    let trace = trace(&(10..30).rev().map(fold).collect::<String>());
    assert_eq!(trace.problem, None);
    assert_eq!(rules(&trace).iter().filter(|&&id| id == "llvm.combine").count(), 20);
}

#[test]
fn a_shared_loop_keeps_its_count() {
    let original = trace(&looping(&["sub t2, Constant:i64<-4>", "add t2, Constant:i64<4>"], 20_000));
    assert!(report(&original).contains("9999 times"));
    let shared = trace(&original.source);
    assert_eq!(report(&shared), report(&original));
    assert_eq!(shared.source, original.source);
    assert_eq!(report(&trace(&log::phase_excerpt(&original, 0))), report(&original));
}

#[test]
fn a_dead_load_hands_on_its_chain() {
    let text = include_str!("logs/with-chain.x86.log");
    for trace in [trace(text), trace(&text[..text.find("Optimized").unwrap()])] {
        assert_eq!(rules(&trace), ["llvm.combine"]);
        assert_eq!(shape(&trace, 1), ["EntryToken()", "X86ISD::RET_GLUE(EntryToken, 0)"]);
    }
}

#[test]
fn each_result_goes_to_the_node_that_the_log_names() {
    let trace = trace(
        "Legalized selection DAG: %bb.0 'f:'\n  t0: ch,glue = EntryToken\n  t2: i8,i8 = udivrem t0, t0\n\
         t3: ch = RET t0, t2, t2:1\nLegalizing: t2: i8,i8 = udivrem t0, t0\n ... replacing: t2: i8,i8 = udivrem t0, t0\n\
         with:      t4: i8 = udiv t0, t0\n      and:      t5: i8 = urem t0, t0\n",
    );
    assert!(shape(&trace, 1).contains(&"RET(EntryToken, udiv, urem)".into()));
}

#[test]
fn a_result_that_the_log_leaves_open_gets_no_edge() {
    let load = "t2: i8,ch = load t1, undef:i64";
    let trace = trace(&format!(
        "Initial selection DAG: %bb.0 'f:'\n  t0: ch,glue = EntryToken\n  t1: ch = store t0, undef:i64\n  {load}\n\
         t3: ch = RET t2:1, t2\nCombining: {load}\nReplacing.1 {load}\nWith: t4: i8,ch = load t0, undef:i64\n"
    ));
    assert_eq!(
        shape(&trace, 1),
        ["EntryToken()", "RET(?, load)", "load(EntryToken, undef)", "store(EntryToken, undef)"]
    );
}

#[test]
fn what_is_folded_before_the_first_worklist_is_in_the_first_state() {
    let trace = trace(include_str!("logs/folded-operand.instcombine.log"));
    assert_eq!(rules(&trace), ["llvm.replace"]);
    assert_eq!(shape(&trace, 0), ["load(getelementptr inbounds nuw (i8, ptr @g, i64 8))", "mul(load, 4)", "ret(mul)"]);
    assert!(trace.notes[0].contains("1 instruction, from line 4"), "{:?}", trace.notes);
}

#[test]
fn what_is_folded_before_a_later_worklist_is_a_step() {
    let (sum, dead) = ("%2 = add i8 1, 2", "%2 = mul i8 %0, %0");
    let trace = trace(&format!(
        "INSTCOMBINE ITERATION #1 on f\nADD:   ret i8 %2\nADD:   %3 = mul i8 %0, %0\nADD:   {sum}\n\
         IC: Visiting:   ret i8 %2\nINSTCOMBINE ITERATION #2 on f\nIC: ConstFold to: i8 3 from:   {sum}\n\
         ADD:   ret i8 3\nIC: DCE:   {dead}\n"
    ));
    assert_eq!(rules(&trace), ["llvm.replace", "llvm.erase"]);
    assert_eq!(shape(&trace, 2), ["ret(i8 3)"]);
}

#[test]
fn steps_name_values_as_their_lines_do() {
    let mut named = 0;
    for text in [include_str!("logs/functions.instcombine.log"), NUMBERED, FINISHED] {
        let log = Log::read(text).unwrap();
        for trace in log.functions().iter().map(|name| log.trace(Some(name)).unwrap()) {
            for step in &trace.steps {
                let lit = lit(text, step);
                let removed = step.removed.iter().filter_map(|&id| trace.nodes[id as usize].name.as_deref());
                for name in words(&step.explanation).chain(removed).filter(|word| word.starts_with('%')) {
                    assert!(lit.iter().any(|line| words(line).any(|word| word == name)), "{name} is not in {lit:#?}");
                    named += 1;
                }
            }
        }
    }
    assert!(named > 40);
}

#[test]
fn a_renumbered_value_is_drawn_under_its_first_number() {
    let trace = trace(FINISHED);
    assert_eq!(trace.steps[3].explanation, "%2 (add, drawn as v5) is replaced by %0.");
    assert_eq!(trace.nodes[trace.steps[3].removed[0] as usize].name.as_deref(), Some("v5"));
}

/// The two logs are of one function, with and without its names. Instructions die, sink, and take over names.
#[test]
fn numbered_values_are_followed_like_named_ones() {
    let (named, numbered) = (trace(NAMED), trace(NUMBERED));
    assert_eq!(rules(&numbered), rules(&named));
    assert!(!rules(&named).contains(&"llvm.not-in-log"));
    let end = named.steps.len() as u32;
    for state in 0..=end {
        assert_eq!(shape(&numbered, state), shape(&named, state), "state {state}");
    }
    let output_of_llvm = "add(lshr, -3); add(shl, 5); br(); br(value); getelementptr(value, i64 4); load(getelementptr); \
        load(value); load(value); lshr(value, 4); phi(0, ptrtoint); ptrtoint(load); ptrtoint(load); ret(sub); \
        shl(value, 2); store(add, value); store(add, value); store(load, value); sub(phi, ptrtoint)";
    assert_eq!(shape(&named, end).join("; "), output_of_llvm);
}

#[test]
fn the_type_legalisers_replacements_are_steps() {
    // An excerpt may lack the visits.
    let without_visits = only_lines(REDUCE_START, |line| !line.starts_with("Legalizing node"));
    for text in [REDUCE_START, &without_visits] {
        let trace = trace(text);
        let replacements = trace.steps.iter().filter(|step| rule(&trace, step) == "llvm.legalise-types");
        let ends: Vec<u32> = replacements.clone().map(|step| step.log_lines.unwrap().1).collect();
        assert_eq!(ends, [155, 192]);
        for step in replacements {
            assert!(labels(&trace, &step.removed).contains(&"any_extend".into()));
        }
        let unlogged = trace.steps.iter().filter(|step| rule(&trace, step) == "llvm.not-in-log");
        assert!(unlogged.flat_map(|step| lit(text, step)).all(|line| !line.contains("with: ")));
    }
}

/// Every node is what some line says it is, and uses only what a line prints it with or a step puts in its place.
fn assert_supported(trace: &Trace, lines: &str) {
    let name = |id: u32| trace.nodes[id as usize].name.as_deref().unwrap();
    for state in 0..=trace.steps.len() as u32 {
        for node in shown(trace, state).filter(|node| node.label != "(not printed)") {
            let definition = format!("{}: {} = {}", node.name.as_ref().unwrap(), node.types.join(","), node.label);
            let prints: Vec<&str> = lines.lines().filter_map(|line| Some(line.split_once(&definition)?.1)).collect();
            assert!(!prints.is_empty(), "no line prints {definition}");
            for operand in node.operands_in(state).iter().filter(|it| !trace.nodes[it.node as usize].inline) {
                let is_operand = |word: &str| word.split(':').next() == Some(name(operand.node));
                let is_printed = prints.iter().any(|print| words(print).any(is_operand));
                let is_heir = trace.steps.iter().flat_map(|step| &step.replaced).any(|&(_, new)| new == operand.node);
                assert!(is_printed || is_heir, "no line gives {definition} the operand {}", name(operand.node));
            }
        }
    }
}

#[test]
fn dags_without_dumps_are_kept_apart() {
    let log = Log::read(COMBINER_ONLY).unwrap();
    let whole = log.trace(Some("unnamed")).unwrap();
    // Five functions, of which two have four blocks.
    assert_eq!(whole.functions.len(), 1 + 11);
    assert_eq!(rules(&whole).iter().filter(|&&id| id == "llvm.build").count(), 10);
    for state in 0..=whole.steps.len() as u32 {
        let is_root = |node: &&Node| node.label == "br" || node.label == "AArch64ISD::RET_GLUE";
        assert!(shown(&whole, state).filter(is_root).count() <= 1, "state {state}");
    }
    for name in &whole.functions[1..] {
        let dag = log.trace(Some(name)).unwrap();
        assert!(dag.source.ends_with("EntryToken\n"), "{name} ends with a whole pass");
        assert_supported(&dag, &dag.source);
    }
}

#[test]
fn without_dumps_the_graph_is_the_one_that_they_would_show() {
    let dumped = Log::read(BLOCKS).unwrap().trace(Some("first")).unwrap();
    let undumped = Log::read(COMBINER_ONLY).unwrap().trace(Some("unnamed:dag.1")).unwrap();
    assert_eq!(rules(&undumped), ["llvm.combine"; 2]);
    for state in 0..=2 {
        assert_eq!(shape(&undumped, state), shape(&dumped, state), "state {state}");
    }
}

#[test]
fn a_function_that_is_compiled_again_and_again_is_no_loop() {
    let first = Log::read(COMBINER_ONLY).unwrap().trace(Some("unnamed:dag.1")).unwrap().source;
    let first = only_lines(&first, |line| !line.starts_with('#'));
    let trace = trace(&first.repeat(6));
    assert_eq!((trace.functions.len(), trace.problem), (1 + 6, None));
}

#[test]
fn a_function_without_dumps_is_not_taken_for_the_one_before() {
    let log = Log::read(&format!("{POST_INCREMENT}{COMBINER_ONLY}")).unwrap();
    assert_eq!(log.functions()[1..], ["unnamed"]);
    assert_eq!(log.trace(None).unwrap().steps, trace(POST_INCREMENT).steps);
}

#[test]
fn a_node_that_is_printed_only_later_is_drawn_whole() {
    let trace = trace(BLOCKS);
    let created = labels(&trace, &trace.steps[0].created);
    assert_eq!(created, ["add", "mul", "srl", "srl", "srl", "sub", "truncate", "zero_extend"]);
    assert_supported(&trace, &trace.source);
    for (path, text) in logs() {
        assert!(self::trace(&text).nodes.iter().all(|node| !node.label.is_empty()), "{path:?}");
    }
}

#[test]
fn a_block_can_be_picked_and_shared() {
    let log = Log::read(BLOCKS).unwrap();
    assert_eq!(log.functions(), ["first", "branchy"]);
    let whole = log.trace(Some("branchy")).unwrap();
    let blocks = ["branchy:bb.0.entry", "branchy:bb.2.else", "branchy:bb.1.then", "branchy:bb.3.join"];
    assert_eq!(whole.functions[2..], blocks);

    let told = |trace: &Trace| -> Vec<_> {
        let steps = trace.steps.iter().filter(|step| rule(trace, step) != "llvm.build");
        steps.map(|step| (step.log_lines, step.explanation.clone())).collect()
    };
    let mut steps = Vec::new();
    for name in blocks {
        let block = log.trace(Some(name)).unwrap();
        assert_eq!(block.functions, whole.functions);
        assert_eq!(block.source.matches("Initial selection DAG").count(), 1);
        let reopened = |source: &str| Log::read(source).unwrap().trace(block.options.function.as_deref()).unwrap();
        assert_eq!(reopened(&block.source).steps, block.steps);
        assert!(!reopened(&log::phase_excerpt(&block, 0)).steps.is_empty());
        steps.extend(told(&block));
    }
    assert_eq!(steps, told(&whole));
    assert_eq!(log.trace(Some("branchy:bb.2")), log.trace(Some("branchy:bb.2.else")));
    assert!(log.trace(Some("branchy:bb.9")).unwrap_err().message.contains("no function or block `branchy:bb.9`"));
}

#[test]
fn the_excerpt_of_a_second_visit_keeps_its_name() {
    let second = Log::read(&NAMED.repeat(2)).unwrap().trace(Some("moves (2)")).unwrap();
    assert_eq!(Log::read(&second.source).unwrap().trace(Some("moves (2)")).unwrap().steps, second.steps);
}

#[test]
fn a_byte_order_mark_names_the_encoding() {
    let text = NAMED.trim_start().replace("moves", "m😀ves").replace('\n', "\r\n");
    let marked = format!("\u{feff}{text}");
    let utf16 = |unit: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(unit).collect::<Vec<u8>>();
    for bytes in [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), marked.clone().into_bytes()] {
        for size in [1, 3, 1 << 16] {
            let mut reader = Reader::default();
            bytes.chunks(size).for_each(|chunk| reader.push(chunk));
            assert_eq!(reader.finish().unwrap().trace(Some("m😀ves")).unwrap(), trace(&text));
        }
    }
}
