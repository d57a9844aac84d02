//! Rare meetings of rules, which one random function in many thousands holds.

use super::ir::{call, inserts, mask, with_bits};
use super::{Suite, mixed, splat, types};
use lanescope_core::Target;
use lanescope_lab::types::ty;

#[test]
fn one_lane_is_narrowed_with_saturation() {
    let mut suite = Suite::default();
    let (wide, narrow) = (ty("<1 x i32>"), ty("<1 x i16>"));
    let raised = call(wide, "smax", "%a", &splat(wide, -32768));
    let clamped = call(wide, "smin", "%x", &splat(wide, 32767));
    suite.add(narrow, "<1 x i32> %a", &format!("%x = {raised}; %y = {clamped}; %r = trunc {wide} %y to {narrow}"));
    suite.add("<1 x i8>", "<1 x double> %a", "%r = fptoui <1 x double> %a to <1 x i8>");
    suite.passes_on(Target::ALL);
}

#[test]
fn a_half_that_is_read_alone_does_not_loop() {
    let mut suite = Suite::default();
    let zero = "<4 x float> zeroinitializer";
    let parts = format!("{zero}, {zero}, {zero}, <4 x float> %one, <4 x float> %v, <4 x float> %v, <4 x float> %v");
    let body = format!(
        "%one = insertelement {zero}, float %x, i64 2; %r = call <28 x float> @llvm.vector.interleave7.v28f32({parts})"
    );
    suite.add("<28 x float>", "float %x, <4 x float> %v", &body);
    let merged = "call <8 x i8> @llvm.vp.merge.v8i8(<8 x i1> %m, <8 x i8> %a, <8 x i8> %b, i32 %length)";
    let body = format!("%length = and i32 %n, 7; %v = {merged}; %r = extractelement <8 x i8> %v, i64 6");
    suite.add("i8", "<8 x i1> %m, <8 x i8> %a, <8 x i8> %b, i32 %n", &body);
    // LLVM 22 cannot interleave seven vectors.
    suite.runs_right(&[Target::Avx2], false);
}

#[test]
fn one_float_is_converted_with_saturation() {
    let mut suite = Suite::default();
    for (cast, lane) in [("fptoui", "i16"), ("fptosi", "i8"), ("fptosi", "i64")] {
        let converted = format!("call <1 x {lane}> @llvm.{cast}.sat.v1{lane}.v1f64(<1 x double> %a)");
        suite.add(lane, "<1 x double> %a", &format!("%v = {converted}; %r = extractelement <1 x {lane}> %v, i64 0"));
    }
    suite.passes_on(Target::ALL);
}

#[test]
fn the_low_half_of_a_wide_integer_says_nothing_of_its_sign() {
    let mut suite = Suite::default();
    for wide in ["i65", "i100"] {
        let shifted = format!("%x = zext i64 %a to {wide}; %y = zext i64 %b to {wide}; %up = shl {wide} %y, 64");
        suite.add("i1", "i64 %a, i64 %b", &format!("{shifted}; %r = icmp sge {wide} %x, %up"));
        suite.add(
            "i64",
            "i64 %a, i64 %b",
            &format!("{shifted}; %z = ashr {wide} %up, 40; %r = trunc {wide} %z to i64"),
        );
    }
    suite.passes_on(Target::ALL);
}

#[test]
fn one_lane_is_divided_by_a_constant() {
    let mut suite = Suite::default();
    for vector in ["<1 x i8>", "<1 x i16>", "<1 x i32>", "<1 x i64>"].map(ty) {
        for (op, divisor) in [("sdiv", 10), ("srem", 5), ("udiv", 7), ("urem", 10)] {
            suite.add(vector, &format!("{vector} %a"), &format!("%r = {op} {vector} %a, {}", splat(vector, divisor)));
        }
    }
    suite.passes_on(Target::ALL);
}

#[test]
fn a_reduction_of_flags_keeps_its_start() {
    let mut suite = Suite::default();
    for op in ["and", "or", "xor", "add"] {
        let reduced = format!("%all = call i1 @llvm.vector.reduce.{op}.v2i1(<2 x i1> %flags)");
        suite.add("i1", "<2 x i1> %flags, i1 %start", &format!("{reduced}; %r = {op} i1 %start, %all"));
    }
    suite.passes_on(Target::ALL);
}

#[test]
fn a_lane_that_is_not_chosen_may_be_poison() {
    let mut suite = Suite::default();
    let chosen = "select <2 x i1> %less, <2 x i64> splat (i64 6), <2 x i64> <i64 7, i64 poison>";
    let body = format!("%less = icmp ult <2 x i64> %a, %b; %r = {chosen}");
    suite.add("<2 x i64>", "<2 x i64> %a, <2 x i64> %b", &body);
    suite.passes_on(Target::ALL);
}

#[test]
fn a_merge_with_a_constant_is_rebuilt_as_cheaply_as_it_was_weighed() {
    let mut suite = Suite::default();
    let words = "%words = trunc <4 x i64> %v to <4 x i16>; %low = bitcast <4 x i16> %words to i64";
    let body = format!("{words}; %r = insertelement <2 x i64> splat (i64 1), i64 %low, i32 0");
    suite.add("<2 x i64>", "<4 x i64> %v", &body);
    suite.passes_on(Target::ALL);
}

#[test]
fn the_zeros_above_a_shifted_product_stay_zeros() {
    let mut suite = Suite::default();
    let t = ty("<8 x i16>");
    for (bits, by, kept) in [(40, 30, 16), (40, 24, 16), (33, 18, 16), (64, 20, 32), (48, 20, 32)] {
        let (w, result) = (with_bits(t, bits), with_bits(t, kept));
        let product = format!("%x = sext {t} %a to {w}; %y = sext {t} %b to {w}; %p = mul {w} %x, %y");
        let body = format!("{product}; %w = lshr {w} %p, {}; %r = trunc {w} %w to {result}", splat(w, by));
        suite.add(result, &format!("{t} %a, {t} %b"), &body);
    }
    // LLVM 22 for x86 loses the sign of such a product.
    suite.runs_right(Target::ALL, false);
}

#[test]
fn an_index_may_be_converted_from_a_float() {
    let mut suite = Suite::default();
    for (t, floats) in types("<2 x i64>, <4 x i32>").zip(types("<2 x double>, <4 x float>")) {
        let (int, float) = (t.lane(), floats.lane());
        let small = format!("%low = and {t} %b, {}; %at = sitofp {t} %low to {floats}", splat(t, t.count - 1));
        // The way through memory keeps the two conversions from cancelling.
        let hidden =
            format!("store volatile {floats} %at, ptr %p, align 1; %f = load volatile {floats}, ptr %p, align 1");
        let look_up = |n: u32| {
            let index = format!("%f{n} = extractelement {floats} %f, i32 {n}; %i{n} = fptosi {float} %f{n} to {int}");
            format!("{index}; %s{n} = extractelement {t} %a, {int} %i{n}; ")
        };
        let look_ups: String = (0..t.count).map(look_up).collect();
        let body = format!("{small}; {hidden}; {look_ups}{}", inserts(t, 0..t.count));
        suite.add(t, &format!("{t} %a, {t} %b, ptr %p"), &body);
    }
    suite.passes_on(Target::ALL);
}

#[test]
fn a_load_that_is_extended_and_cut_again_is_a_plain_one() {
    let mut suite = Suite::default();
    let extended = "%v = load <4 x i32>, ptr %p, align 1; %wide = sext <4 x i32> %v to <4 x i65>";
    let moved = "%last = extractelement <4 x i65> %wide, i32 3; %w = insertelement <4 x i65> %a, i65 %last, i64 0";
    suite.add(
        "<4 x i32>",
        "ptr %p, <4 x i65> %a",
        &format!("{extended}; {moved}; %r = trunc <4 x i65> %w to <4 x i32>"),
    );
    suite.passes_on(Target::ALL);
}

#[test]
fn zeros_that_are_taken_from_an_insert_do_not_loop() {
    let mut suite = Suite::default();
    let set = "%set = insertelement <5 x i1> %flags, i1 %flag, i64 %at";
    let cleared =
        format!("shufflevector <5 x i1> %set, <5 x i1> zeroinitializer, {}", mask([5, 1, 7, 3, 4].into_iter()));
    let stored = "%wide = sext <5 x i1> %some to <5 x i32>; store <5 x i32> %wide, ptr %p, align 1";
    let body = format!("%at = and i64 %n, 3; {set}; %some = {cleared}; {stored}");
    suite.add("void", "<5 x i1> %flags, i1 %flag, i64 %n, ptr %p", &body);
    suite.passes_on(Target::ALL);
}

#[test]
fn a_shuffle_that_is_still_read_is_not_counted_as_saved() {
    let mut suite = Suite::default();
    let spread = mask((0..32).map(|lane| if lane % 4 == 0 { lane / 4 } else { 32 }));
    let counts = mixed(ty("<32 x i8>"), &std::array::from_fn::<_, 32, _>(|lane| if lane == 17 { 8 } else { 0 }));
    let evens = mask((0..16).map(|lane| 2 * lane)).replace("<i32 0, i32 2,", "<i32 poison, i32 poison,");
    let body = [
        &format!("%spread = shufflevector <32 x i8> %v, <32 x i8> undef, {spread}"),
        &format!("%shifted = shl <32 x i8> %spread, {counts}"),
        "%words = bitcast <32 x i8> %shifted to <16 x i16>",
        &format!("%evens = shufflevector <16 x i16> %words, <16 x i16> %words, {evens}"),
        "%bytes = bitcast <16 x i16> %evens to <32 x i8>",
        "%byte = extractelement <32 x i8> %shifted, i64 16",
        "%r = insertelement <32 x i8> %bytes, i8 %byte, i64 16",
    ];
    suite.add("<32 x i8>", "<32 x i8> %v", &body.join("; "));
    suite.passes_on(&[Target::Avx2]);
}

#[test]
fn a_variable_that_is_assigned_to_itself_keeps_its_value() {
    let mut suite = Suite::default();
    for copies in 1..5 {
        let copy = |n| format!("%v{n} = load i32, ptr %slot; store i32 %v{n}, ptr %slot; ");
        let copies: String = (0..copies).map(copy).collect();
        let body = format!("%slot = alloca i32; store i32 %a, ptr %slot; {copies}%r = load i32, ptr %slot");
        suite.add("i32", "i32 %a", &body);
    }
    suite.passes_on(&[Target::Neon]);
}
