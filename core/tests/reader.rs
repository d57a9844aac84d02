//! What goes in: pasted text, mistakes, and the limits.

use lanescope_core::trace::Problem;
use lanescope_core::{Diagnostic, MAX_SOURCE_BYTES, Options, Output, Target, assemble, decode, optimise};
use std::path::{Path, PathBuf};

fn pasted(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/inputs/pasted").join(name)
}

fn compile(path: &Path, target: Option<Target>) -> Result<Output, Diagnostic> {
    let mut options = Options::default();
    options.target = target;
    assemble(&decode(&std::fs::read(path).unwrap())?, &options)
}

fn instructions(output: &Output) -> Vec<&str> {
    assert_eq!(output.problems, []);
    let code = output.text.lines().map(|line| line.split("# ").next().unwrap().split("//").next().unwrap().trim());
    code.filter(|line| !line.is_empty() && !line.starts_with('.') && !line.ends_with(':')).collect()
}

fn opt(source: &str) -> Output {
    optimise(source, &Options::default()).unwrap_or_else(|error| panic!("{error:?} in\n{source}"))
}

/// The error as `line:column: message (hint)`.
fn error(source: &str) -> String {
    let error = optimise(source, &Options::default()).map(|output| output.text).expect_err(source);
    let (line, column) = error.span.unwrap_or_default().position(source);
    format!("{line}:{column}: {}{}", error.message, error.hint.map(|hint| format!(" ({hint})")).unwrap_or_default())
}

fn refusal(source: &str) -> String {
    match &assemble(source, &Options::default()).unwrap().problems[..] {
        [(_, Problem::Refused(error))] => error.message.clone(),
        other => panic!("{other:?} for\n{source}"),
    }
}

#[test]
fn every_way_of_pasting_gives_the_same_instructions() {
    let files: Vec<_> = pasted("same-as-clean").read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert_eq!(files.len(), 10);
    for &target in Target::ALL {
        let clean = compile(&pasted("same-as-clean/clean.ll"), Some(target)).unwrap();
        assert!(instructions(&clean).len() > 3);
        for path in &files {
            assert_eq!(instructions(&compile(path, Some(target)).unwrap()), instructions(&clean), "{path:?}");
        }
    }
}

#[test]
fn clang_output_compiles_for_its_own_triple() {
    let has = |name, mnemonic| {
        instructions(&compile(&pasted(name), None).unwrap()).iter().any(|line| line.starts_with(mnemonic))
    };
    assert!(has("clang-O0.ll", "pmovmskb") && has("clang-debug-info.ll", "ld1"));
    assert!(!opt(&std::fs::read_to_string(pasted("clang-O0.ll")).unwrap()).text.contains("alloca"));
}

#[test]
fn what_is_not_ir_is_named() {
    for (name, cause) in [
        ("bitcode", "llvm-dis"),
        ("c-source", "clang -O1 -S -emit-llvm"),
        ("cut-off", "cut off"),
        ("mask-out-of-range", "index 8 is out of range"),
        ("misspelt-value", "did you mean `%turned`?"),
        ("wrong-type", "has the type <4 x i32>, but <2 x i64> is expected"),
    ] {
        let error = compile(&pasted(&format!("refused/{name}.ll")), None).unwrap_err();
        assert!(format!("{error} {:?}", error.hint).contains(cause), "{name}: {error:?}");
    }
    assert!(error("pub fn twice(x: u32) -> u32 { x * 2 }").contains("rustc -O"));
}

#[test]
fn repairs_are_noted_and_leave_positions_true() {
    let function = |value| format!("define i8 @f() {{\n  ret i8 {value}\n}}\n");
    let marked = |mark: &str, value| function(value).lines().map(|line| format!("{mark}{line}\n")).collect::<String>();
    for (source, note) in [
        (
            format!("*** IR Dump Before ***\n{}; *** IR Dump After ***\n{}", function("1"), function("2")),
            "took the last",
        ),
        (format!("@@ -1,3 +1,3 @@ f\n{}{}", marked("-", "1"), marked("+", "2")), "diff"),
        ("@@ -1,3 +1,3 @@\n define i8 @f() {\n-  ret i8 1\n+  ret i8 2\n }\n".into(), "diff"),
        (format!("Voilà:\n```c\nint x;\n```\nand\n```\n{}```\n", function("2")), "Markdown"),
        (marked("> ", "2"), "quotes"),
    ] {
        let output = opt(&source);
        assert_eq!(output.text, function("2"));
        assert!(output.notes.iter().any(|each| each.contains(note)), "{:?}", output.notes);
    }
    assert!(error(&format!("Voilà:\n```\n{}```", function("%x"))).starts_with("4:10: the value `%x` is not defined"));
}

#[test]
fn a_loose_body_becomes_a_function() {
    let output = opt("%3 = call i16 @g(i8 %b, ptr @table)\n%4 = sub i16 %3, %a");
    assert!(output.text.starts_with("define i16 @pasted(i8 %b, i16 %a) {\n  %3 = call i16 @g(i8 %b, ptr @table)\n"));
    assert!(output.text.contains("declare i16 @g(i8, ptr)") && output.text.contains("@table = external global"));
    assert_eq!(output.notes.len(), 2);
}

#[test]
fn a_global_or_a_declaration_may_go_on_over_indented_lines() {
    let text = opt("@g = global i8 0,\n  align 4\ndeclare void @h() nounwind\n  cold\n  %r = load i8, ptr @g").text;
    assert!(
        text.starts_with("@g = global i8 0, align 4\n\ndeclare void @h() nounwind cold\n\ndefine i8 @pasted()"),
        "{text}"
    );
}

#[test]
fn mistakes_are_shown_where_they_are() {
    let in_function = |body: &str| format!("define i32 @f(i32 %x, i1 %c) {{\n{}\n}}", body.replace("; ", "\n"));
    let bodies = [
        "%y = ad i32 %x, 1; ret i32 %y",
        "%y = add i32 %x, 1",
        "%y = add %x, %x; ret i32 %y",
        "%y = add i32 x, 1; ret i32 %y",
        "%y = fadd i32 %x, %x; ret i32 %y",
        "%y = and nsw i32 %x, 1; ret i32 %y",
        "%x = add i32 1, 1; ret i32 %x",
        "%y = add i32 %y, 1; ret i32 %y",
        "%y = add <2 x i32> 1, 1; ret i32 0",
        "%y = add <2 x i32> <i32 1>, undef; ret i32 0",
        "%y = fadd float 0.1, 1.0; ret i32 0",
        "%y = zext i32 %x to i8; ret i32 0",
        "%y = bitcast i32 %x to i64; ret i32 0",
        "%y = icmp olt i32 %x, 1; ret i32 0",
        "%y = load i32, ptr null, align 3; ret i32 %y",
        "%y = getelementptr { i8 }, ptr null, i64 0, i32 1; ret i32 0",
        "%y = getelementptr %struct.gone, ptr null, i64 1; ret i32 0",
        "%y = call i32 @llvm.smax.i32(i32 %x); ret i32 %y",
        "%y = call i32 @llvm.x86.sse2.pmovmskb.128(<4 x i32> undef); ret i32 %y",
        "ret i64 0",
        "br label %don; done:; ret i32 0",
        "entry:; br label %entry",
        "br i1 %c, label %a, label %b; a:; %y = add i32 %x, 1; br label %b; b:; ret i32 %y",
        "br i1 %c, label %a, label %b; a:; br label %b; b:; %y = phi i32 [ 1, %a ]; ret i32 %y",
        "switch i32 %x, label %a [ i32 1, label %a i32 1, label %a ]; a:; ret i32 0",
    ];
    let mut report: String = bodies.iter().map(|body| format!("{body}\n    {}\n", error(&in_function(body)))).collect();
    for source in [
        "",
        "@g = global i8 0\n@g = global i8 1",
        "@s = constant [2 x i8] c\"abc\"",
        "%t = type { %t }\n%p = alloca %t",
    ] {
        report += &format!("{source:?}\n    {}\n", error(source));
    }
    insta::assert_snapshot!(report);
}

#[test]
fn constants_are_printed_as_llvm_prints_them() {
    for (ty, written, printed) in [
        ("i8", "255", "-1"),
        ("i16", "u0xFF", "255"),
        ("i128", "-170141183460469231731687303715884105728", "-170141183460469231731687303715884105728"),
        ("float", "-1.5", "-1.500000e+00"),
        ("float", "0x7FF4000000000000", "0x7FF4000000000000"),
        ("double", "0.1234567891", "0x3FBF9ADD37A756DF"),
        ("<2 x i1>", "<i1 1, i1 true>", "splat (i1 true)"),
        ("<2 x i8>", "bitcast (i16 258 to <2 x i8>)", "<i8 2, i8 1>"),
        ("ptr", "getelementptr ({ i8, [4 x i32] }, ptr @g, i64 1, i32 1, i64 2)", "getelementptr (i8, ptr @g, i64 32)"),
        ("half", "1.0", "0xH3C00"),
    ] {
        let text = opt(&format!("define {ty} @f() {{ ret {ty} {written} }}")).text;
        assert!(text.contains(&format!("ret {ty} {printed}\n")), "{text}");
    }
}

#[test]
fn a_number_does_not_run_into_the_word_before_it() {
    let text = opt("%one = add i32 0, 1\n%r = atomicrmw add ptr %p, i32%one seq_cst").text;
    assert!(text.contains("i32 1 seq_cst"), "{text}");
}

#[test]
fn the_data_layout_is_honoured_or_refused() {
    let field = "define ptr @f() { ret ptr getelementptr ({ i8, i64 }, ptr @g, i64 0, i32 1) }";
    assert!(opt(field).text.contains("i64 4)"));
    assert!(opt(&format!("target triple = \"x86_64-linux-gnu\"\n{field}")).text.contains("i64 8)"));
    assert!(assemble(field, &Options::default()).unwrap().text.contains("$8"));
    assert!(opt(&format!("target datalayout = \"e-i64:32\"\n{field}")).text.contains("i64 4)"));
    let low_half = "define i8 @f() {\n  %v = bitcast i16 1 to <2 x i8>\n  %r = extractelement <2 x i8> %v, i64 0\n  ret i8 %r\n}\n";
    for (setting, cause) in [
        ("datalayout = \"E\"", "big-endian"),
        ("datalayout = \"e-p:32:32\"", "64-bit pointers"),
        ("triple = \"aarch64_be-linux-gnu\"", "big-endian"),
        ("triple = \"i686-linux-gnu\"", "64-bit pointers"),
    ] {
        let source = format!("target {setting}\n{low_half}");
        assert!(refusal(&source).contains(cause) && opt(&source).text.ends_with(low_half), "{setting}");
    }
}

#[test]
fn what_we_do_not_model_is_printed_back_and_refused_by_name() {
    for (instruction, named) in [
        ("%r = atomicrmw add ptr %p, i32 1 seq_cst, align 4", "atomicrmw"),
        ("%r = load bfloat, ptr %p, align 2", "the type bfloat"),
        ("%r = load <vscale x 4 x i32>, ptr %p, align 16", "vscale"),
        ("%r = call i32 asm \"nop\", \"=r\"()", "inline assembly"),
        ("%r = call i32 asm \"\", \"=r\"()", "inline assembly"),
        ("%r = cmpxchg ptr %p, i32 0, i32 1 seq_cst seq_cst, align 4", "cmpxchg"),
        ("%r = call i32 @llvm.x86.avx512.cvtss2usi32(<4 x float> zeroinitializer)", "avx512.cvtss2usi32"),
        ("call void @g(ptr inalloca(i64) %p)", "inalloca"),
        ("store ptr dso_local_equivalent @f, ptr %p, align 8", "a constant expression"),
    ] {
        let source = format!("define void @f(ptr %p) {{\n  {instruction}\n  ret void\n}}\n");
        assert!(opt(&source).text.starts_with(&source), "{instruction}");
        assert!(refusal(&source).contains(named), "{instruction}: {}", refusal(&source));
    }
}

#[test]
fn the_limits_are_refused_with_a_message_on_a_small_stack() {
    let work = || {
        let nested = |depth: usize| format!("%p = alloca {}i8{}", "[1 x ".repeat(depth), "]".repeat(depth));
        let adds = |count: usize| {
            (0..count).map(|index| format!("%{} = mul i8 %{index}, %x\n", index + 1)).collect::<String>()
        };
        let named: String = (0..1000).map(|index| format!("%t{index} = type {{ %t{} }}\n", index + 1)).collect();
        let splats: String =
            (0..3000).map(|index| format!("store <4096 x i16> splat (i16 {index}), ptr %p\n")).collect();
        for (source, limit) in [
            (" ".repeat(MAX_SOURCE_BYTES + 1), "16 MiB"),
            (adds(200_001), "200000 instructions"),
            ("%v = load <4097 x i8>, ptr %p".into(), "4096"),
            (nested(257), "256 levels"),
            (nested(100_000), "256 levels"),
            (format!("call void @f(i64 {}1)", "add (i64 ".repeat(100_000)), "256 levels"),
            (format!("%v = load ptr, ptr {}@g", "bitcast (ptr ".repeat(100_000)), "256 levels"),
            (format!("declare void @f()\n%v = alloca i8{}", "()".repeat(100_000)), "256 levels"),
            (named + "%t1000 = type { i8 }\n%p = alloca %t0", "256 levels"),
            (splats, "lanes in all"),
        ] {
            assert!(error(&source).contains(limit), "{}", error(&source));
        }
        let sum = format!("ret i64 {}ptrtoint (ptr @g to i64){}", "add (i64 ".repeat(250), ", i64 1)".repeat(250));
        assert!(opt(&sum).text.contains("ptrtoint (ptr @g to i64)"));
        assert!(opt(&nested(256)).text.contains("alloca"));
        assert!(opt("%v = load <4096 x i8>, ptr %p").text.contains("4096"));
        assert_eq!(opt(&adds(50_000)).text.lines().count(), 50_003);
    };
    std::thread::Builder::new().stack_size(512 << 10).spawn(work).unwrap().join().unwrap();
}
