//! The command line as a script sees it: output, diagnostics and exit status.

use std::io::Write;
use std::process::{Command, Stdio};

const TURN: &str = "define <4 x i32> @turn(<4 x i32> %v) {
  %same = add <4 x i32> %v, zeroinitializer
  %r = shufflevector <4 x i32> %same, <4 x i32> poison, <4 x i32> <i32 1, i32 0, i32 3, i32 2>
  ret <4 x i32> %r
}
";
const ATOMIC: &str = "define i32 @bump(ptr %p) {\n  %old = atomicrmw add ptr %p, i32 1 seq_cst\n  ret i32 %old\n}\n";
const EMPTY_CELLS: &str = "%all = getelementptr [0 x i8], <2 x ptr> %p, <2 x i64> zeroinitializer, <2 x i64> %at
%one = extractelement <2 x ptr> %all, i64 0";

#[derive(Debug)]
struct Run {
    status: i32,
    out: String,
    err: String,
}

fn start(arguments: &str, input: impl AsRef<[u8]>) -> std::process::Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lanescope"));
    command.args(arguments.split_whitespace()).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    // A usage error ends the program before it reads anything.
    _ = child.stdin.take().unwrap().write_all(input.as_ref());
    child
}

fn run(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    let output = start(arguments, input).wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

/// The output of a run that succeeds and has nothing to remark.
fn quiet(arguments: &str, input: impl AsRef<[u8]>) -> String {
    let run = run(arguments, input);
    assert!(run.status == 0 && run.err.is_empty(), "{arguments}: {run:?}");
    run.out
}

#[test]
fn a_check_of_a_large_function_says_what_it_left_out() {
    let calls: String = (0..1100).map(|at| format!("%v{} = call i32 @g(i32 %v{at})\n", at + 1)).collect();
    let run = run("check -", calls);
    assert_eq!(run.status, 0);
    assert!(run.out.contains("0 failed") && run.out.contains("held several at a time"), "{run:?}");
    assert!(!run.err.contains('\r'), "progress is only for a terminal");
}

#[test]
fn opt_prints_ir_and_rules_can_be_switched_off() {
    assert!(!quiet("opt -", TURN).contains(" add "));
    assert!(quiet("opt --disable neutral.operand,lanes.demanded -", TURN).contains(" add "));
}

#[test]
fn asm_follows_the_option_then_the_triple() {
    let for_arm = format!("target triple = \"aarch64-unknown-linux-gnu\"\n{TURN}");
    assert!(quiet("asm -", TURN).contains("%xmm0"));
    assert!(quiet("asm -", &for_arm).contains("rev64"));
    let overruled = run("asm --target sse2 -", &for_arm);
    assert!(overruled.out.contains("%xmm0") && overruled.err.contains("The input is for aarch64"), "{overruled:?}");
    let intel = quiet("asm --intel -", TURN);
    assert!(intel.contains(".intel_syntax") && !intel.contains("%xmm0"));
}

#[test]
fn one_function_that_is_refused_does_not_stop_the_others() {
    let both = run("asm -", format!("{ATOMIC}{TURN}"));
    assert!(both.status == 1 && both.out.contains("turn:") && !both.out.contains("bump:"), "{both:?}");
    assert!(
        both.err.contains("@bump") && both.err.contains("atomicrmw") && both.err.contains("<stdin>:2:"),
        "{both:?}"
    );
    assert_eq!(quiet("asm --function @turn -", format!("{ATOMIC}{TURN}")), both.out);
}

#[test]
fn an_error_has_a_caret_and_a_hint() {
    let run = run("opt -", TURN.replace("> %same,", "> %sane,"));
    assert_eq!((run.status, run.out.as_str()), (1, ""));
    let lines: Vec<&str> = run.err.lines().collect();
    assert_eq!(lines[..2], ["error: the value `%sane` is not defined", " --> <stdin>:3:32"]);
    assert_eq!(lines[4].find("^^^^^"), lines[3].find("%sane"));
    assert!(run.err.contains("help: did you mean `%same`?"));
}

#[test]
fn wrong_usage_is_status_2_and_bad_input_is_status_1() {
    for (arguments, status, says) in [
        ("asm", 2, "<INPUT>"),
        ("asm --target avx512 -", 2, "sse4.1"),
        ("asm --replay nothing -", 2, "gep-zero-loop"),
        ("asm --disable cast.pear -", 2, "did you mean `cast.pair`?"),
        ("asm no-such-file.ll", 1, "cannot read no-such-file.ll"),
        ("asm --function other -", 1, "@turn"),
        ("link --step 9999 -", 1, "no step 9999"),
        ("reduce -", 1, "nothing to reduce"),
        ("asm http://localhost/#v1.AAAA", 1, "link"),
    ] {
        let run = run(arguments, TURN);
        assert!(run.status == status && run.out.is_empty() && run.err.contains(says), "{arguments}: {run:?}");
    }
}

#[test]
fn a_rule_at_fault_is_status_3() {
    let looping = run("opt --replay gep-zero-loop -", EMPTY_CELLS);
    assert!(
        looping.status == 3 && looping.err.contains("gep.zero-size-index") && looping.err.contains("lanes.demanded")
    );
    let flip = "%r = fsub <2 x float> zeroinitializer, %x";
    let wrong = run("check --replay fsub-left-neutral -", flip);
    assert!(wrong.status == 3 && wrong.out.contains(" 1 failed"), "{wrong:?}");
    assert!(
        ["step 1 (neutral.operand", "with <2 x float> %x = ", "wrong lanes"]
            .iter()
            .all(|part| wrong.err.contains(part))
    );
    assert_eq!(run("check -", flip).status, 0);
}

#[test]
fn check_and_steps_go_through_every_function() {
    let two = TURN.to_owned() + &TURN.replace("@turn", "@again");
    let checked = quiet("check -", &two);
    assert!(
        checked.lines().count() == 2 && checked.lines().all(|line| line.ends_with("0 not checked, 0 failed")),
        "{checked}"
    );
    let steps = quiet("steps -", &two);
    assert!(
        steps.starts_with("@turn (sse4.1): ")
            && steps.contains("\n@again ")
            && steps.contains("    1  neutral.operand: ")
    );
}

#[test]
fn declined_rewrites_are_listed_on_request() {
    let lane = "%sum = add <4 x i32> %v, %w\n%lane = extractelement <4 x i32> %sum, i64 1";
    assert!(run("steps --declined -", lane).out.contains("extract.scalarise declined: "));
    assert!(!run("steps -", lane).out.contains("declined"));
}

#[test]
fn a_link_and_a_trace_bring_their_own_options() {
    let assembly = quiet("asm --target neon -", TURN);
    let link = quiet("link --target neon --step 1 --base http://localhost/here/ -", TURN);
    assert!(link.starts_with("http://localhost/here/#v1."));
    assert_eq!(quiet(&format!("asm {link}"), ""), assembly);
    assert_eq!(quiet("asm -", &link), assembly);
    assert_eq!(quiet(&format!("asm --target sse2 {link}"), ""), quiet("asm --target sse2 -", TURN));

    let trace = quiet("steps --json --target neon -", TURN);
    assert_eq!(quiet("steps --json -", &trace), trace);
    assert_eq!(quiet("steps -", &trace), quiet("steps --target neon -", TURN));
    assert_eq!(quiet("asm -", &trace), assembly);
}

#[test]
fn steps_reads_a_log_of_llvm() {
    let log = "INSTCOMBINE ITERATION #1 on f\nADD:   %x = add i32 %a, 0\nIC: ERASE   %x = add i32 %a, 0\n";
    assert!(quiet("steps -", log).starts_with("@f (LLVM's own): 1 step\n"));
    assert!(quiet("steps -", log).contains("- %x: "), "nodes keep LLVM's names");
    let run = run("asm -", log);
    assert!(run.status == 1 && run.err.contains("lanescope steps"), "{run:?}");
}

#[test]
fn reduce_keeps_a_rule_firing() {
    let reduced = quiet("reduce --fires neutral.operand -", TURN);
    assert!(reduced.contains(" add ") && !reduced.contains("shufflevector"), "{reduced}");
}

#[test]
fn rules_are_listed_as_text_and_as_json() {
    let rules: Vec<serde_json::Value> = serde_json::from_str(&quiet("rules --json", "")).unwrap();
    assert_eq!(rules.len(), quiet("rules", "").lines().count());
    assert!(rules.iter().any(|rule| rule["id"] == "cast.pair" && rule["optional"] == true));
    let required = rules.iter().find(|rule| rule["optional"] == false).unwrap()["id"].as_str().unwrap();
    assert_eq!(run(&format!("asm --disable {required} -"), TURN).status, 2);
}

#[test]
fn utf16_is_read() {
    let bytes: Vec<u8> = format!("\u{feff}{TURN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(quiet("opt -", bytes), quiet("opt -", TURN));
}

#[test]
fn a_closed_pipe_is_no_error() {
    let many: String = (0..2000).map(|index| TURN.replace("@turn", &format!("@turn{index}"))).collect();
    let mut child = start("opt -", many);
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn features_and_the_skipping_of_instcombine_travel_in_links_and_traces() {
    let count = "%same = add i32 %x, 0\n%n = call i32 @llvm.ctpop.i32(i32 %same)";
    let flags = "-t sse2 --mattr -aes,+popcnt --skip-instcombine";
    for carrier in [run(&format!("link {flags} -"), count).out, run(&format!("steps --json {flags} -"), count).out] {
        assert!(run("asm -", &carrier).out.contains("popcnt"));
        assert!(!run("asm --mattr -popcnt -", &carrier).out.contains("popcnt"));
        assert!(run("opt -", &carrier).out.contains("add i32 %x, 0"));
    }
    assert_eq!(run("asm --mattr popcnt -", count).status, 2);
}

const WRONG_PAIR: &str = "define i1 @src(i8 %x) {
  %a = add i8 %x, 1
  %c = icmp sgt i8 %a, %x
  ret i1 %c
}
define i1 @tgt(i8 %x) {
  ret i1 true
}
";

#[test]
fn verify_says_proved_wrong_or_unknown_with_its_status() {
    let wrong = run("verify -", WRONG_PAIR);
    let said = "@src => @tgt: wrong: they differ in the result\n  with i8 %x = 127\n  @src: 0\n  @tgt: 1\n";
    assert_eq!((wrong.status, wrong.out.as_str()), (3, said));
    let right = WRONG_PAIR.replace("add i8", "add nsw i8");
    assert_eq!(quiet("verify -", &right), "@src => @tgt: proved. Arguments may be poison, but not undef.\n");
    assert_eq!(run("verify --source tgt --against @src -", &right).status, 3);
    assert!(quiet("verify --smt-lib -", &right).ends_with("(check-sat)\n"));
    assert!(quiet("reduce -", WRONG_PAIR).contains("define i1 @tgt(i8 %x)"));

    let load = "define i8 @src_load(ptr %p) {\n  %v = load i8, ptr %p\n  ret i8 %v\n}\n";
    let beyond = load.to_owned() + &load.replace("src", "tgt");
    let unknown = run("verify -", right + &beyond);
    assert!(
        unknown.status == 4 && unknown.out.contains("unknown: ") && unknown.out.contains("no proof"),
        "{unknown:?}"
    );
    assert_eq!(run("verify -", beyond + WRONG_PAIR).status, 3);
    for (arguments, status, says) in [
        ("verify -", 1, "no pair"),
        ("verify --source turn -", 2, "--against"),
        ("verify --source turn --against other -", 1, "no function @other"),
    ] {
        let run = run(arguments, TURN);
        assert!(run.status == status && run.out.is_empty() && run.err.contains(says), "{arguments}: {run:?}");
    }
}

#[test]
fn check_counts_each_step_once_with_proofs_and_without() {
    let counts = |arguments| {
        let json: serde_json::Value = serde_json::from_str(&quiet(arguments, TURN)).unwrap();
        assert_eq!(json[0]["function"], "turn");
        ["proved", "held", "not_checked", "failed"].map(|field| json[0][field].as_u64().unwrap())
    };
    let [_, steps, ..] = counts("check --json -");
    assert_eq!(counts("check --json -"), [0, steps, 0, 0]);
    assert_eq!(counts("check --prove --json -"), [steps - 1, 1, 0, 0]);
    assert!(quiet("check --prove -", TURN).ends_with("  1 held, not proved: the prover does not read assembly text\n"));
}

/// The option that names a file with these rules.
fn rules_in(name: &str, text: &str) -> String {
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::write(&path, text).unwrap();
    format!("--rules {}", path.display())
}

#[test]
fn a_rule_from_a_file_fires_declines_and_travels_in_a_link() {
    let rules = rules_in(
        "mask.rules",
        "\u{feff}Name: mask\r\nPre: isPowerOf2(C)\r\n%r = urem %x, C\r\n=>\r\n%r = and %x, C - 1\r\n",
    );
    let [eight, six] =
        [8, 6].map(|number| format!("define i32 @f(i32 %x) {{\n%r = urem i32 %x, {number}\nret i32 %r\n}}"));
    let steps = quiet(&format!("steps {rules} -"), &eight);
    assert!(steps.contains("1  user.mask: "), "{steps}");
    assert!(
        quiet(&format!("steps --declined {rules} -"), six).contains("user.mask declined: The guard `isPowerOf2(C)`")
    );
    assert_eq!(quiet("steps -", quiet(&format!("link {rules} -"), &eight)), steps);
    assert!(!quiet(&format!("steps {rules} --disable user.mask -"), &eight).contains("user.mask"));
    assert_eq!(run(&format!("steps {rules} --disable user.musk -"), &eight).status, 2);
    assert!(quiet(&format!("rules {rules}"), "").starts_with("user.mask: proved at i8"));
}

#[test]
fn rules_that_are_malformed_wrong_or_at_odds_are_named() {
    let source = "define i32 @f(i32 %x) {\n%r = mul i32 %x, 3\nret i32 %r\n}";
    let malformed = run(&format!("opt {} -", rules_in("malformed.rules", "Name: a\n%x * 3 => mull %x, 3")), source);
    assert!(malformed.status == 1 && malformed.err.contains("malformed.rules:2:11") && malformed.err.contains("`mul`"));

    // No sample has the one value at which this is wrong.
    let wrong = rules_in("wrong.rules", "Name: off\ni32 %x * 3 => %x == 123456789 ? 0 : (%x << 1) + %x");
    let compiled = run(&format!("opt {wrong} --disable algebra.factor,reassociate.sum -"), source);
    assert!(
        compiled.status == 0 && compiled.err.contains("warning: user.off runs, although it is wrong"),
        "{compiled:?}"
    );
    let checked = run(&format!("check {wrong} --disable algebra.factor,reassociate.sum -"), source);
    assert!(checked.status == 3 && checked.err.contains("step 1 (user.off,"), "{checked:?}");

    let both = rules_in("both.rules", "Name: a\n%x * 3 => (%x << 1) + %x\n\nName: b\n(%x << 1) + %x => %x * 3");
    for (command, input, status) in [("opt", source, 3), ("opt", TURN, 0), ("check", TURN, 3)] {
        let run = run(&format!("{command} {both} -"), input);
        assert!(run.status == status && run.err.contains("user.a and user.b would never finish"), "{run:?}");
    }
}
