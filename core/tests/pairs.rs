//! Pairs of functions: what is proved, what is wrong, and what must stay unknown.

use lanescope_core::trace::{Pair, Proof, Verification};
use lanescope_core::{explore_pair, reduce_pair, verify};

/// `header` has an `@` for the name. In a body, `; ` ends a line, and the value `%r` is returned unless it returns itself.
fn function(name: &str, header: &str, body: &str) -> String {
    let ty = header.split(" @").next().unwrap().rsplit(") ").next().unwrap().trim_start_matches("noundef ");
    let end = if body.contains("ret ") { String::new() } else { format!("\n  ret {ty} %r") };
    format!("define {} {{\n  {}{end}\n}}\n", header.replace('@', &format!("@{name}")), body.replace("; ", "\n  "))
}

fn pair(header: &str, source: &str, target: &str) -> String {
    function("src", header, source) + &function("tgt", header, target)
}

fn decide(text: &str) -> Verification {
    verify(text, None).unwrap_or_else(|error| panic!("{error}\n{text}")).next().unwrap().unwrap()
}

fn assert_proved(text: &str) {
    assert_eq!(decide(text).proof, Proof::Proved, "{text}");
}

/// Gives the arguments of the counterexample.
fn assert_wrong(text: &str) -> Vec<String> {
    match decide(text).proof {
        Proof::Wrong(example) => example.inputs.arguments,
        other => panic!("{other:?}\n{text}"),
    }
}

fn assert_unknown(text: &str, because: &str) -> u32 {
    let Verification { proof, tested, .. } = decide(text);
    assert!(matches!(&proof, Proof::Unknown { reason } if reason.contains(because)), "{proof:?}\n{text}");
    tested
}

const BYTES: &str = "i8 @(i8 %x, i8 %y)";
const CHOICE: &str = "i8 @(i1 %c, i8 %x, i8 %y)";
const FLOATS: &str = "float @(float %x, float %y)";

/// The second refines the first, and not the other way round.
const ONE_WAY: [(&str, &str, &str); 16] = [
    (BYTES, "%r = add nsw i8 %x, %y", "%r = add i8 %x, %y"),
    (BYTES, "%r = or disjoint i8 %x, %y", "%r = add nuw nsw i8 %x, %y"),
    (BYTES, "%r = lshr exact i8 %x, %y", "%r = lshr i8 %x, %y"),
    (BYTES, "%r = and i8 %x, 0", "ret i8 0"),
    (BYTES, "ret i8 poison", "ret i8 undef"),
    (BYTES, "ret i8 %x", "%r = freeze i8 %x"),
    (BYTES, "%unused = udiv i8 %x, %y; ret i8 %x", "ret i8 %x"),
    (BYTES, "%c = icmp ult i8 %x, 4; call void @llvm.assume(i1 %c); %r = and i8 %x, 3", "ret i8 %x"),
    (BYTES, "%r = call range(i8 1, 9) i8 @llvm.ctpop.i8(i8 %x)", "%r = call i8 @llvm.ctpop.i8(i8 %x)"),
    (BYTES, "%r = call i8 @llvm.umin.i8(i8 noundef %x, i8 %y)", "%r = call i8 @llvm.umin.i8(i8 %x, i8 %y)"),
    ("i1 @(i1 %a, i1 %b)", "%r = and i1 %a, %b", "%r = select i1 %a, i1 %b, i1 false"),
    (CHOICE, "br i1 %c, label %a, label %b; a:; ret i8 %x; b:; ret i8 %y", "%r = select i1 %c, i8 %x, i8 %y"),
    (CHOICE, "br i1 %c, label %a, label %b; a:; unreachable; b:; ret i8 %y", "ret i8 %y"),
    (FLOATS, "%r = fadd nnan float %x, %y", "%r = fadd float %y, %x"),
    (FLOATS, "%r = fsub float -0.0, %x", "%r = fneg float %x"),
    (
        "<2 x i8> @(<2 x i8> %v)",
        "%r = shufflevector <2 x i8> %v, <2 x i8> poison, <2 x i32> <i32 0, i32 poison>",
        "ret <2 x i8> %v",
    ),
];

#[test]
fn refinement_goes_one_way() {
    for (header, source, target) in ONE_WAY {
        assert_proved(&pair(header, source, target));
        let backwards = pair(header, target, source);
        assert!(matches!(decide(&backwards).proof, Proof::Wrong(_)), "{:?}\n{backwards}", decide(&backwards).proof);
    }
}

#[test]
fn the_source_picks_its_undefined_bits_and_the_target_does_not() {
    for (source, target) in [
        ("%r = add i8 %x, undef", "ret i8 7"),
        ("%r = xor i8 undef, undef", "ret i8 undef"),
        ("%r = shl i8 %x, undef", "ret i8 poison"),
        ("%r = mul i8 undef, 3", "ret i8 5"),
        ("%r = freeze i8 undef", "ret i8 9"),
        ("%u = or i8 undef, 0; %r = add i8 %u, %u", "ret i8 1"),
    ] {
        assert_proved(&pair(BYTES, source, target));
    }
    for (source, target) in [
        ("%r = or i8 undef, 1", "ret i8 undef"),
        ("%r = freeze i8 undef", "ret i8 undef"),
        ("%r = freeze i8 undef; %s = sub i8 %r, %r; ret i8 %s", "ret i8 1"),
        ("%r = mul i8 undef, 2", "%u = or i8 undef, 0; %r = add i8 %u, %u"),
        ("%f = freeze i8 %x; %r = xor i8 %f, %f", "%f = freeze i8 %x; %g = freeze i8 %x; %r = xor i8 %f, %g"),
    ] {
        let text = pair(BYTES, source, target);
        assert_ne!(decide(&text).proof, Proof::Proved, "{text}");
    }
    let truth = pair("i1 @()", "%r = freeze i1 undef", "ret i1 undef");
    assert_ne!(decide(&truth).proof, Proof::Proved);
}

#[test]
fn promises_in_a_header_count() {
    let with = |source: &str, target: &str, body: &str| function("src", source, body) + &function("tgt", target, body);
    let [plain, ranged, defined] = ["i8 @(i8 %x)", "i8 @(i8 range(i8 -3, 4) %x)", "i8 @(i8 noundef %x)"];
    assert_proved(&with(ranged, plain, "ret i8 %x"));
    assert_eq!(assert_wrong(&with(plain, ranged, "ret i8 %x")).len(), 1);
    assert_eq!(assert_wrong(&with(plain, defined, "ret i8 0")), ["poison"]);
    assert_eq!(assert_wrong(&with(plain, "noundef i8 @(i8 %x)", "ret i8 %x")), ["poison"]);
    assert_proved(&with(plain, "range(i8 0, 16) i8 @(i8 %x)", "%r = and i8 %x, 15"));
    assert_eq!(assert_wrong(&with(plain, "range(i8 0, 15) i8 @(i8 %x)", "%r = and i8 %x, 15")).len(), 1);
    assert_proved(&(function("src", defined, "%r = freeze i8 %x") + &function("tgt", defined, "ret i8 %x")));
    let no_nan = "i1 @(float nofpclass(nan) %x)";
    assert_proved(&pair(no_nan, "%r = fcmp oeq float %x, %x", "ret i1 true"));
    assert_unknown(&with(plain, "i8 @(i8 returned %x)", "ret i8 0"), "`returned`");
    let by_metadata = "%r = call i8 @llvm.ctpop.i8(i8 %x), !range !0";
    assert_unknown(&pair(plain, "%r = call i8 @llvm.ctpop.i8(i8 %x)", by_metadata), "`!range`");
    assert_unknown(&pair(plain, by_metadata, "ret i8 1"), "`!range` may allow that");
}

#[test]
fn wide_values_floats_and_intrinsics_are_proved() {
    for (header, source, target) in [
        (
            "i128 @(i128 %x, i128 %y)",
            "%o = or i128 %x, %y; %a = and i128 %x, %y; %r = sub i128 %o, %a",
            "%r = xor i128 %x, %y",
        ),
        (
            "i64 @(i64 %x, i64 %y)",
            "%a = add i64 %x, 1; %r = mul i64 %a, %y",
            "%p = mul i64 %y, %x; %r = add i64 %y, %p",
        ),
        ("double @(double %x)", "%r = fmul double %x, 2.0", "%r = fadd double %x, %x"),
        (
            "half @(half %x)",
            "%w = fpext half %x to float; %s = call float @llvm.sqrt.f32(float %w); %r = fptrunc float %s to half",
            "%r = call half @llvm.sqrt.f16(half %x)",
        ),
        (FLOATS, "%r = fadd nsz float %x, 0.0", "ret float %x"),
        (
            "<8 x i16> @(<8 x i16> %a, <8 x i16> %b)",
            "%x = sext <8 x i16> %a to <8 x i32>; %y = sext <8 x i16> %b to <8 x i32>; %p = mul <8 x i32> %x, %y; \
             %h = lshr <8 x i32> %p, splat (i32 16); %r = trunc <8 x i32> %h to <8 x i16>",
            "%r = call <8 x i16> @llvm.x86.sse2.pmulh.w(<8 x i16> %a, <8 x i16> %b)",
        ),
        (
            "i8 @(i8 %x)",
            "switch i8 %x, label %d [i8 1, label %a i8 2, label %a]; a:; br label %d; d:; %r = phi i8 [ 1, %a ], [ 0, %0 ]",
            "%s = add i8 %x, -1; %c = icmp ult i8 %s, 2; %r = zext i1 %c to i8",
        ),
    ] {
        assert_proved(&pair(header, source, target));
    }
    assert_eq!(assert_wrong(&pair(FLOATS, "%r = fadd float %x, 0.0", "ret float %x"))[0], "-0.0");
    let needle = pair("i1 @(i64 %x)", "%r = icmp ugt i64 %x, 987654321987", "%r = icmp uge i64 %x, 987654321987");
    assert_eq!(assert_wrong(&needle), [format!("{:#x}", 987_654_321_987u64)]);
}

#[test]
fn a_nan_has_no_payload_that_the_operands_lack() {
    let with_nan = |bits: &str| {
        let target =
            format!("%s = fadd float %x, %y; %n = fcmp uno float %s, 0.0; %r = select i1 %n, float {bits}, float %s");
        decide(&pair(FLOATS, "%r = fadd float %x, %y", &target)).proof
    };
    assert_eq!(with_nan("0xFFF8000000000000"), Proof::Proved);
    assert_ne!(with_nan("0x7FFC000000000000"), Proof::Proved);
}

#[test]
fn calls_must_be_the_same_and_may_not_return() {
    let used = |value: &str| format!("call void @use(i8 {value}); ret i8 0");
    assert_proved(&pair(
        BYTES,
        &format!("%t = mul i8 %x, 2; {}", used("%t")),
        &format!("%t = shl i8 %x, 1; {}", used("%t")),
    ));
    assert_wrong(&pair(BYTES, &used("%x"), &used("%y")));
    assert_unknown(&pair(BYTES, &used("%x"), "ret i8 0"), "callees");
    let (divide, call) = ("%r = udiv i8 %x, %y", "call void @guard(i8 %y)");
    assert_proved(&pair(BYTES, &format!("{divide}; {call}"), &format!("{call}; {divide}")));
    assert_ne!(decide(&pair(BYTES, &format!("{call}; {divide}"), &format!("{divide}; {call}"))).proof, Proof::Proved);
}

#[test]
fn what_is_beyond_the_prover_is_tested_and_a_pass_is_unknown() {
    let sum = |start: &str| {
        format!(
            "br label %loop; loop:; %i = phi i8 [ 0, %0 ], [ %j, %loop ]; %s = phi i8 [ {start}, %0 ], [ %r, %loop ]; \
             %r = add i8 %s, %y; %j = add i8 %i, 1; %c = icmp eq i8 %j, %x; br i1 %c, label %end, label %loop; end:"
        )
    };
    assert!(assert_unknown(&pair(BYTES, &sum("0"), "%r = mul i8 %x, %y"), "loops") > 100);
    assert_wrong(&pair(BYTES, &sum("1"), "%r = mul i8 %x, %y"));

    let [late, early] = ["store i8 1, ptr %p; %r = load i8, ptr %q", "%r = load i8, ptr %q; store i8 1, ptr %p"];
    assert_wrong(&pair("i8 @(ptr %p, ptr %q)", late, early));
    assert!(assert_unknown(&pair("i8 @(ptr noalias %p, ptr %q)", late, early), "memory") > 100);
    let index = |cast: &str| format!("%i = {cast} i8 %x to i64; %r = getelementptr nuw i8, ptr %p, i64 %i");
    assert_unknown(&pair("ptr @(ptr %p, i8 %x)", &index("sext"), &index("zext")), "memory");

    let three = "float @(float %x, float %y, float %z)";
    let sums = |a, b, c| format!("%s = fadd reassoc nsz float {a}, {b}; %r = fadd reassoc nsz float %s, {c}");
    assert!(assert_unknown(&pair(three, &sums("%x", "%y", "%z"), &sums("%z", "%y", "%x")), "fast-math") > 0);
    assert_unknown(&pair(FLOATS, "%r = fadd float %x, %y", "%r = fadd reassoc float %x, %y"), "fast-math");
}

#[test]
fn a_difference_that_the_language_allows_is_no_counterexample() {
    let or_null = "%a = select i1 %c, ptr %p, ptr null";
    let far = "%e = getelementptr inbounds i8, ptr %p, i64 %n; %r = icmp ugt ptr %e, %p";
    let table = "@table = constant [2 x i8] [i8 5, i8 5]\n";
    let entry = "%e = getelementptr i8, ptr @table, i64 %n";
    for text in [
        pair(FLOATS, "%s = fadd float %x, %y; %r = fsub fast float %y, %s", "%r = fneg fast float %x"),
        pair("i8 @(i1 %c, ptr %p)", &format!("{or_null}; %r = load i8, ptr %a"), "%r = load i8, ptr %p"),
        pair("nonnull ptr @(i1 %c, ptr %p)", &format!("{or_null}; ret ptr %a"), "ret ptr %p"),
        pair("i1 @(ptr %p, i64 %n)", far, "%m = add nsw i64 %n, 1; %r = icmp sgt i64 %m, 1"),
        table.to_owned() + &pair("i8 @(i64 %n)", &format!("{entry}; %r = load i8, ptr %e"), "ret i8 5"),
        table.to_owned() + &pair("i8 @(i8 %x)", "store i8 %x, ptr @table; ret i8 0", "ret i8 0"),
    ] {
        assert!(matches!(decide(&text).proof, Proof::Unknown { .. }), "{:?}\n{text}", decide(&text).proof);
    }
    assert_wrong(&pair(FLOATS, "%r = fadd fast float %x, %y", "%r = fsub fast float %x, %y"));
    assert_wrong(&(table.to_owned() + &pair("i8 @(i64 %n)", &format!("{entry}; %r = load i8, ptr %e"), "ret i8 6")));
}

#[test]
fn a_source_that_is_always_undefined_is_pointed_out() {
    for source in [
        "%r = udiv i8 %x, 0",
        "%r = urem i8 %x, undef",
        "%c = icmp ult i8 %x, 0; call void @llvm.assume(i1 %c); ret i8 1",
    ] {
        assert_unknown(&pair(BYTES, source, "ret i8 %y"), "undefined behaviour on every input");
    }
}

#[test]
fn work_that_could_run_away_ends_in_unknown() {
    let doubled: String = (0..200).map(|at| format!("%v{} = mul i8 %v{at}, %v{at}; ", at + 1)).collect();
    let body = format!("%v0 = xor i8 %x, undef; {doubled}ret i8 %v200");
    assert_unknown(&pair(BYTES, &body, &body), "too large");
    let wide = "<4096 x i8>";
    let exact = format!("%r = udiv exact {wide} %x, %y");
    let rounded = format!("%q = urem {wide} %x, %y; %d = sub {wide} %x, %q; %r = udiv {wide} %d, %y");
    assert_unknown(&pair(&format!("{wide} @({wide} %x, {wide} %y)"), &exact, &rounded), "limit");
}

#[test]
fn pairs_are_found_by_their_names_and_must_have_one_type() {
    let names = ["tgt_a", "src", "src_a", "tgt", "src2", "fold_src", "fold_tgt", "source"].map(String::from);
    let expected = [Pair::new("src", "tgt"), Pair::new("src_a", "tgt_a"), Pair::new("fold_src", "fold_tgt")];
    assert_eq!(Pair::among(&names), expected);

    let text = function("src", BYTES, "ret i8 0") + &function("tgt", "i8 @(i8 %x)", "ret i8 0");
    let error = verify(&text, None).unwrap().next().unwrap().unwrap_err();
    assert_eq!(error.message, "@tgt has the type i8 (i8), but @src has i8 (i8, i8)");
    assert_eq!(error.span.unwrap().position(&text), (4, 11));
    let error = verify(&pair("i8 @(i8 range(i16 0, 1) %x)", "ret i8 0", "ret i8 0"), None).err().unwrap();
    assert!(error.message.contains("`range`") && error.span.is_some());
    let with_half = pair(BYTES, "ret i8 0", "ret i8 0") + &function("src_alone", BYTES, "ret i8 0");
    assert_eq!(decide(&with_half).notes, ["@src_alone has no partner, and was left out."]);
}

#[test]
fn a_counterexample_runs_on_both_graphs() {
    let text = pair(BYTES, "%r = call i8 @llvm.ctpop.i8(i8 %x)", "%r = call range(i8 1, 9) i8 @llvm.ctpop.i8(i8 %x)");
    let Proof::Wrong(example) = decide(&text).proof else { panic!("it is not wrong") };
    let sides = explore_pair(&text, &Pair::new("src", "tgt")).unwrap();
    assert!(sides[1].trace().nodes.iter().any(|node| node.label == "range(1, 9)"));
    let results = sides.map(|side| side.values(0, &example.inputs).unwrap().result.unwrap());
    assert_eq!(results, [["0"], ["poison"]]);
}

#[test]
fn reducing_takes_away_what_the_two_have_in_common() {
    let around = |fold: &str| {
        format!(
            "%a = mul i8 %x, %y; %b = xor i8 %a, %z; call void @use(i8 %a); {fold}; %w = zext i1 %c to i8; %r = add i8 %w, %z"
        )
    };
    let header = "i8 @(i8 %x, i8 %y, i8 noundef %z)";
    let (source, target) = (around("%n = add i8 %b, 1; %c = icmp sgt i8 %n, %b"), around("%c = icmp eq i8 %b, %b"));
    let text = pair(header, &source, &target) + &function("other", BYTES, "ret i8 0");
    let small = reduce_pair(&text, &Pair::new("src", "tgt")).unwrap();
    let header = "i1 @(i8 %in1)";
    let source = function("src", header, "%n = add i8 %in1, 1; %c = icmp sgt i8 %n, %in1; ret i1 %c");
    assert_eq!(small, source + "\n" + &function("tgt", header, "%c = icmp eq i8 %in1, %in1; ret i1 %c"));
    assert_eq!(assert_wrong(&small), ["127"]);

    let right = pair(BYTES, "ret i8 %x", "ret i8 %x");
    assert!(reduce_pair(&right, &Pair::new("src", "tgt")).unwrap_err().message.contains("nothing to reduce"));
}
