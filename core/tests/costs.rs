//! Code that was reported to be too long, and what AVX2 asks of a function as a whole.

use lanescope_core::{Options, Target, assemble};

/// Without labels, directives, comments and the return.
fn instructions(source: &str, target: Option<Target>) -> Vec<String> {
    let mut options = Options::default();
    options.target = target;
    let output = assemble(source, &options).unwrap();
    assert_eq!(output.problems, []);
    let lines = output.text.lines().filter_map(|line| line.strip_prefix('\t'));
    let code = lines.map(|line| line.split(" #").next().unwrap().split("\t#").next().unwrap().replace('\t', " "));
    code.filter(|line| !line.starts_with(['.', '#', '/']) && !line.starts_with("ret")).collect()
}

fn reported(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/inputs/reported/{name}.ll", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn reported_functions_are_as_short_as_their_reports_ask() {
    for (name, target, most) in [
        ("avx-function-wide-argument", None, 1),
        ("bytes-divided-by-table", Some(Target::Sse2), 29),
        ("half-register-compare-mask", Some(Target::Neon), 1),
        ("masked-store-of-positives", Some(Target::Sse2), 25),
        ("vector-result-through-sret", Some(Target::Sse2), 5),
    ] {
        let code = instructions(&reported(name), target);
        let constant_operands = code.iter().filter(|line| line.contains("(%rip)") && !line.starts_with("mov")).count();
        assert!(code.len() + constant_operands <= most, "{name}: {code:#?}");
    }
}

fn avx2(source: &str) -> Vec<String> {
    instructions(source, Some(Target::Avx2))
}

#[test]
fn upper_halves_are_cleared_only_where_no_value_is_in_them() {
    let doubled = "%v = load <8 x i32>, ptr %p\n%w = add <8 x i32> %v, %v";
    let clears = |code: Vec<String>| code.iter().filter(|line| *line == "vzeroupper").count();
    assert_eq!(
        clears(avx2(&format!("define void @f(ptr %p) {{\n{doubled}\nstore <8 x i32> %w, ptr %p\nret void\n}}"))),
        1
    );
    assert_eq!(clears(avx2(&format!("define <8 x i32> @f(ptr %p) {{\n{doubled}\nret <8 x i32> %w\n}}"))), 0);
    assert_eq!(clears(avx2("define <4 x i32> @f(<4 x i32> %v) {\n%w = add <4 x i32> %v, %v\nret <4 x i32> %w\n}")), 0);
}

#[test]
fn a_wide_value_is_spilt_to_an_aligned_slot_and_the_callee_finds_clean_halves() {
    let code = avx2("declare void @g()\ndefine <8 x i32> @f(<8 x i32> %v) {\ncall void @g()\nret <8 x i32> %v\n}");
    let place = |start: &str| {
        code.iter().position(|line| line.starts_with(start)).unwrap_or_else(|| panic!("{start}: {code:#?}"))
    };
    assert!(place("andq $-32, %rsp") < place("vmovaps %ymm0"));
    assert!(place("vmovaps %ymm0") < place("vzeroupper") && place("vzeroupper") < place("call"));
}
