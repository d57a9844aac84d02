//! Attributes and linkage: what is not honoured, or known to be harmless, is refused by name.

use lanescope_core::trace::Problem;
use lanescope_core::{Options, assemble, explore, optimise};

fn refusals(source: &str) -> Vec<String> {
    let message = |(_, problem)| match problem {
        Problem::Refused(error) => error.span.map(|_| error.message).expect("a refusal has a place"),
        other => panic!("{other:?}"),
    };
    let output = assemble(source, &Options::default()).unwrap_or_else(|error| panic!("{error} in\n{source}"));
    output.problems.into_iter().map(message).collect()
}

fn assert_refused(source: &str, named: &str) {
    let found = refusals(source);
    assert!(found.len() == 1 && found[0].contains(named), "{found:?} for\n{source}");
}

fn opt(source: &str) -> String {
    optimise(source, &Options::default()).unwrap().text
}

#[test]
fn a_function_attribute_is_refused_in_place_or_in_a_group() {
    for (attribute, named) in [
        ("naked", "naked"),
        ("safestack", "safestack"),
        ("sanitize_address", "sanitize_address"),
        ("returns_twice", "returns_twice"),
        ("invented_tomorrow", "invented_tomorrow"),
        ("\"interrupt\"", "interrupt"),
        ("\"patchable-function-entry\"=\"2\"", "patchable-function-entry"),
        ("\"sign-return-address\"=\"all\"", "sign-return-address"),
        ("\"target-features\"=\"+sse2,+soft-float\"", "target-features"),
    ] {
        let grouped = format!("define void @f() #0 {{\n  ret void\n}}\n\nattributes #0 = {{ nounwind {attribute} }}\n");
        for source in [format!("define void @f() {attribute} {{\n  ret void\n}}\n"), grouped] {
            assert_refused(&source, named);
            assert_eq!(opt(&source), source);
        }
    }
    let harmless = "define void @f() uwtable(sync) memory(argmem: read) \"sign-return-address\"=\"none\" { ret void }";
    assert_eq!(refusals(harmless), [""; 0]);
}

#[test]
fn a_call_is_refused_for_what_its_callee_declares() {
    let caller = "define void @f(ptr %p) {\n  call void @g(ptr %p)\n  ret void\n}\n";
    for (declaration, named) in [
        ("declare void @g(ptr byval([8192 x i8]))", "byval"),
        ("declare void @g(ptr inreg)", "inreg"),
        ("declare void @g(ptr) returns_twice", "returns_twice"),
        ("declare preserve_mostcc void @g(ptr)", "preserve_mostcc"),
        ("declare void @g(ptr) #0\nattributes #0 = { \"dontcall-error\" }", "dontcall-error"),
    ] {
        assert_refused(&format!("{caller}{declaration}"), named);
    }
    assert_eq!(refusals(&format!("{caller}declare void @g(ptr) sanitize_address")), [""; 0]);
}

#[test]
fn a_definition_that_cannot_be_written_is_named() {
    for (source, named) in [
        ("@g = internal global i64 sub (i64 ptrtoint (ptr @h to i64), i64 1)", "@g: its initialiser"),
        ("@g = appending global [1 x i8] zeroinitializer", "`appending`"),
        ("@g = addrspace(1) global i8 0", "`addrspace`"),
        ("@g = global i8 0, code_model \"large\"", "`code_model`"),
        ("@g = global i8 0, partition \"p\"", "`partition`"),
        ("@g = global i8 0 #0\nattributes #0 = { \"bss-section\"=\"b\" }", "bss-section"),
        ("@g = global i8 0, !associated !0\n!0 = !{ptr @g}", "`!associated`"),
        ("@g = global i8 1, section \".bss\"", "only zeros"),
        ("$g = comdat largest\n@g = global i8 0, comdat", "`largest`"),
        ("@g = ifunc void (), ptr @f\ndefine ptr @f() { ret ptr null }", "`ifunc`"),
        ("@g = alias i8, ptr @elsewhere", "@elsewhere, which is not in this file"),
        ("@.data = global i8 0", "keeps its name"),
        ("@\"a\\0Ab\" = global i8 0", "cannot hold its name"),
        ("@g = global i8 0\n@\"\\01g\" = global i8 0", "same name"),
        ("module asm \"nop\"", "`module asm`"),
        ("define void @.LBB0_1() { ret void }", "keeps its name"),
        ("define void @f() { ret void }\n!0 = !{i32 1, !\"override-stack-alignment\", i32 8}", "override-stack"),
        ("define <16 x i32> @f(<16 x i32> %x) \"target-features\"=\"+avx512f\" { ret <16 x i32> %x }", "AVX-512"),
        (
            "define void @f(ptr %p, i64 %n) {\ncall void @llvm.memset.inline.p0.i64(ptr %p, i8 0, i64 %n, i1 false)\nret void\n}",
            "memset.inline",
        ),
    ] {
        assert_refused(source, named);
    }
    let beside_a_function =
        explore("@g = addrspace(1) global i8 0\ndefine void @f() { ret void }", &Options::default());
    assert!(beside_a_function.unwrap().trace().notes[0].contains("cannot define @g"));
}

#[test]
fn floats_are_not_folded_under_another_environment() {
    let function =
        |attribute: &str, body: &str| format!("define i1 @f() {attribute} {{\n  %r = {body}\n  ret i1 %r\n}}\n");
    let denormal = "fcmp oeq float 0x36A0000000000000, 0.000000e+00";
    for attribute in ["\"denormal-fp-math\"=\"preserve-sign\"", "\"denormal-fp-math-f32\"=\"ieee,dynamic\"", "strictfp"]
    {
        assert!(opt(&function(attribute, denormal)).contains("fcmp"), "{attribute}");
        assert!(opt(&function(attribute, "icmp eq i32 1, 1")).contains("ret i1 true"), "{attribute}");
    }
    assert!(opt(&function("\"denormal-fp-math\"=\"ieee,ieee\"", denormal)).contains("ret i1 false"));
    assert_refused(&function("strictfp", denormal), "strictfp");
}

#[test]
fn what_states_no_alignment_gets_the_preferred_one() {
    for (variable, power) in [("[5 x i32]", 4), ("[4 x i32]", 2), ("{ i8, i8 }", 3), ("i16", 1)] {
        let text = assemble(&format!("@g = global {variable} zeroinitializer"), &Options::default()).unwrap().text;
        assert!(text.contains(&format!(".p2align\t{power}\n")), "{text}");
    }
    assert!(opt("define void @f() {\n%s = alloca { i8, i8 }\ncall void @g(ptr %s)\nret void\n}").contains("align 8"));
}

#[test]
fn a_division_stays_after_a_call_whichever_block_uses_it() {
    let source = "define i32 @f(i32 %x, i32 %y) {\nentry:\n  br label %work\nend:\n  ret i32 %q\nwork:\n  \
                  call void @g()\n  %q = udiv i32 %x, %y\n  br label %end\n}\n";
    let (ir, code) = (opt(source), assemble(source, &Options::default()).unwrap().text);
    for text in [ir, code] {
        assert!(text.find("call").unwrap() < text.find("div").unwrap(), "{text}");
    }
}
