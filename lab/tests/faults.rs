//! Modules at the edges of the language, each of which once gave wrong code, code that did not link, or no answer.

use lanescope_core::trace::{Problem, Verdict};
use lanescope_core::{Options, Target, assemble, explore, optimise};
use lanescope_lab::execute::{Case, Plan, faults};
use lanescope_lab::linked::{self, Linked};
use lanescope_lab::options;

fn file(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/faults/{name}.ll", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn code(source: &str, target: Target) -> String {
    let output = assemble(source, &options(target)).unwrap();
    assert_eq!(output.problems, []);
    output.text
}

fn opt(source: &str) -> String {
    optimise(source, &Options::default()).unwrap().text
}

fn refusals(source: &str, target: Target) -> Vec<String> {
    let message = |(_, problem)| match problem {
        Problem::Refused(error) => error.message,
        other => panic!("{other:?}"),
    };
    assemble(source, &options(target)).unwrap().problems.into_iter().map(message).collect()
}

#[test]
fn programs_exit_as_they_should() {
    for (name, status) in [
        ("available-externally", 5),
        ("div-before-call", 3),
        ("global-ctors", 42),
        ("global-preferred-align", 0),
        ("intel-keyword-variable", 42),
        ("label-collision", 42),
        ("select-nnan", 1),
    ] {
        for options in linked::dialects() {
            assert_eq!(Linked::new(&file(name), &options).unwrap().run("").unwrap(), status, "{name}, {options:?}");
        }
    }
}

#[test]
fn minnum_orders_zeros_except_on_x86() {
    for (target, sign) in [(Target::Sse2, 0), (Target::Neon, 1), (Target::Rvv, 1)] {
        assert_eq!(Linked::new(&file("minnum-signed-zero"), &options(target)).unwrap().run("").unwrap(), sign);
    }
}

#[test]
fn libraries_link_and_export_what_they_should() {
    for (name, exported, imported) in [
        ("hidden-visibility", &["get"][..], &[][..]),
        ("large-symbol-offset", &["f", "g", "h"], &[]),
        ("non-ascii-symbol", &["f"], &["größe"]),
    ] {
        for options in linked::dialects() {
            let library = Linked::new(&file(name), &options).unwrap().library().unwrap();
            assert_eq!((library.exported, library.imported), (strings(exported), strings(imported)), "{name}");
        }
    }
    for options in linked::dialects() {
        let symbols = Linked::new(&file("x86-quoted-callee"), &options).unwrap().symbols().unwrap();
        assert_eq!((symbols.exported, symbols.imported), (strings(&["a@b", "f"]), strings(&[])));
    }
}

fn strings(names: &[&str]) -> Vec<String> {
    names.iter().map(|&name| name.into()).collect()
}

#[test]
fn every_definition_is_written_or_named() {
    let source = file("dropped-definitions");
    let symbols = Linked::new(&source, &options(Target::Sse2)).unwrap().symbols();
    assert_eq!(symbols.unwrap().exported, ["as_number", "f", "g", "h", "other", "plain", "points", "tls"]);
    let unwritable = source.replace("half 1.0", "i32 ptrtoint (ptr @plain to i32)");
    assert_eq!(refusals(&unwritable, Target::Sse2), ["cannot define @h: its initialiser is not plain data"]);
}

#[test]
fn the_code_shows_what_was_asked_for() {
    for (name, target, present, absent) in [
        ("ignored-function-attributes", Target::Sse2, &[".p2align\t6", ".section\t.mytext,\"ax\""][..], ", -"),
        ("memcpy-inline", Target::Sse2, &["144(%rsi)", "144(%rdi)"], "call"),
        ("rvv-fastcc", Target::Rvv, &["mv\ta0, t3"], "(sp)"),
        ("rvv-variant-cc", Target::Rvv, &[".variant_cc\tf\n", ".variant_cc\tg\n"], ".weak"),
        ("scalar-sshl", Target::Neon, &["sshl\td0, d0, d1"], "\tbl\t"),
    ] {
        let text = code(&file(name), target);
        assert!(present.iter().all(|each| text.contains(each)) && !text.contains(absent), "{text}");
    }
}

#[test]
fn opt_promises_no_more_than_its_input() {
    assert!(opt(&file("default-alignment")).contains("load i64, ptr %p, align 4"));
    assert!(opt(&file("memcpy-inline")).contains("@llvm.memcpy.inline.p0.p0.i64(ptr"));
    linked::verify(&opt(&file("promote-invoke"))).unwrap();
}

#[test]
fn every_step_holds_and_the_code_runs_right() {
    for (name, disabled) in [
        ("insert-redundant-poison", None),
        ("funnel-shift-i96", None),
        ("rvv-mask-constant-empty", Some("rvv.constant.mask")),
    ] {
        for &target in Target::ALL {
            let mut case = Case::new("f".into(), file(name), false);
            case.options = options(target);
            case.options.disabled.extend(disabled.map(String::from));
            let mut exploration = explore(&case.text, &case.options).unwrap();
            for step in 1..=exploration.trace().steps.len() as u32 {
                assert!(matches!(exploration.check(step), Verdict::Held { .. }), "{name}, step {step}");
            }
            assert_eq!(faults(Plan { target, inputs: 24, beside_llvm: false, support: "" }, &[case]).unwrap(), [""; 0]);
        }
    }
}

#[test]
fn a_refusal_names_its_limit() {
    assert!(refusals(&file("frame-limit"), Target::Sse2)[0].contains("the limit is 16773120"));
    assert!(refusals(&file("wide-vector-abort"), Target::Sse2)[0].contains("too large"));
}

#[test]
fn a_branch_reaches_over_a_mebibyte() {
    for (target, stores) in [(Target::Neon, 55_000), (Target::Rvv, 110_000)] {
        let store =
            |index: u64| format!("store volatile i64 {}, ptr %p\n", 0x1234_5678_9abc_def1 + index * 0x1_0001_0001);
        // The first turn goes through the stores and far back; the second jumps over them.
        let source = format!(
            "define i32 @main() {{\nentry:\n%p = alloca i64\nbr label %head\nhead:\n\
             %turn = phi i32 [ 0, %entry ], [ %next, %long ]\n%next = add i32 %turn, 21\n\
             %first = icmp eq i32 %turn, 0\nbr i1 %first, label %long, label %done\n\
             long:\n{}br label %head\ndone:\nret i32 %next\n}}",
            (0..stores).map(store).collect::<String>()
        );
        assert_eq!(Linked::new(&source, &options(target)).unwrap().run("").unwrap(), 42);
    }
}
