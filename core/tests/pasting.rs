//! Reports as people paste them, and tokens that no space sets apart.

use lanescope_core::link::is_link;
use lanescope_core::{Options, Output, optimise};

const NEGATE: &str = "define i8 @f(i8 %x) {\n  %r = sub i8 0, %x\n  ret i8 %r\n}\n";

fn opt(source: &str) -> Output {
    optimise(source, &Options::default()).unwrap_or_else(|error| panic!("{error:?} in\n{source}"))
}

fn line_of_error(source: &str) -> usize {
    optimise(source, &Options::default()).unwrap_err().span.unwrap().position(source).0
}

#[test]
fn a_token_ends_where_it_does_in_llvm() {
    for (tight, spaced) in [
        ("%r = add <8x i16> %a, splat (i16-1)", "%r = add <8 x i16> %a, splat (i16 -1)"),
        ("%r = fmul <2 x float> %a,<float-1.5,float 2.0>", "%r = fmul <2 x float> %a, <float -1.5, float 2.0>"),
        ("%r=add i32%a,7", "%r = add i32 %a, 7"),
        ("%r = select i1 %c, i32 1, i32-2", "%r = select i1 %c, i32 1, i32 -2"),
        ("%1 = zext i8 %0to i32", "%1 = zext i8 %0 to i32"),
    ] {
        assert_eq!(opt(tight).text, opt(spaced).text);
    }
    assert_eq!(opt(&format!("!0 = !{{}} !1 = !{{i32 1}} {}", NEGATE.replace('\n', " "))).text, NEGATE);
    let reported = include_str!("inputs/reported/lanes-without-spaces.ll");
    assert!(opt(reported).text.contains("xor <4 x i16> %v, splat (i16 -1)"));
}

#[test]
fn a_string_may_run_over_lines_unless_it_has_lost_its_quote() {
    assert!(opt(&format!("@s = constant [3 x i8] c\"a\nb\"\n{NEGATE}")).text.contains("[3 x i8]"));
    assert_eq!(line_of_error(&format!("@s = constant [1 x i8] c\"a\n@t = constant [1 x i8] c\"b\"\n{NEGATE}")), 1);
}

#[test]
fn the_ir_is_found_in_a_report() {
    let url = "https://example.org/project/issues/12#issuecomment-3";
    let coloured = NEGATE.replace("define", "\x1b[1;32mdefine\x1b[0m").replace("%r =", "%\x1b[33mr\x1b[m =");
    for (source, note) in [
        (format!("{url}\n\nThis is slow:\n\n```llvm\n{NEGATE}```\n"), "Markdown"),
        (format!("{url}\n\nThis is slow, says @someone:\n\n{NEGATE}\nf:\n  negb %dil\n  ret\n"), "for prose"),
        (format!("[X86] Slow negation #12\n{NEGATE}It should be one instruction.\n"), "for prose"),
        (format!("```\n{NEGATE}```\ngives\n```\n%0:gr8 = COPY $dil\n%1 = NEG8r %0\n```\n"), "fence at line 8"),
        (format!("```\n$ cat bug.ll\n{NEGATE}```\n~~~asm\nnegb %dil\n~~~\n"), "fence at line 8"),
        (coloured.replace('\x1b', "^["), "colour"),
        (coloured, "colour"),
    ] {
        let output = opt(&source);
        assert!(!is_link(&source), "{source}");
        assert_eq!(output.text, NEGATE, "{source}");
        assert!(output.notes.iter().any(|each| each.contains(note)), "{:?} for\n{source}", output.notes);
    }
    assert!(is_link(url));
}

#[test]
fn a_mistake_in_a_report_keeps_its_line() {
    let wrong = NEGATE.replace("ret i8 %r", "ret i8 %q");
    assert_eq!(line_of_error(&format!("See this:\n\n{wrong}\nThanks!")), 5);
    assert_eq!(line_of_error(&wrong.replace("sub", "\x1b[31msub\x1b[0m")), 3);
}

#[test]
fn every_version_of_a_function_is_read() {
    let reported = opt(include_str!("inputs/reported/same-name-in-two-fences.md"));
    assert!(reported.text.contains("@times_eight(") && reported.text.contains("@times_eight.2("), "{}", reported.text);

    let version = |value, group| {
        format!("@k = global i8 {value}\ndefine i8 @f() #0 {{\n  %r = load i8, ptr @k\n  ret i8 %r\n}}\n{group}\n")
    };
    let (first, second) = (version(1, "attributes #0 = { cold }"), version(2, "attributes #0 = { hot }"));
    for source in [format!("```\n{first}```\n```\n{second}```"), format!("It was:\n{first}It is now:\n{second}")] {
        let text = opt(&source).text;
        let (before, after) = text.split_once("@f.2(").unwrap();
        assert!(before.contains("load i8, ptr @k,") || before.contains("load i8, ptr @k\n"), "{text}");
        assert!(after.contains("load i8, ptr @k.2") && text.contains("cold") && text.contains("hot"), "{text}");
    }
}

#[test]
fn the_notation_of_alive2_is_named() {
    let error = optimise(include_str!("inputs/reported/alive-printed-function.txt"), &Options::default()).unwrap_err();
    assert!(error.message.contains("Alive2"), "{error:?}");
}
