//! The intrinsics and types that clang and rustc emit beyond plain arithmetic.

use super::{FLOATS, Suite, splat, types};
use lanescope_core::Target;
use lanescope_lab::types::Ty;

const INTEGERS: &str = "i8, i32, i64, i24, i128, <16 x i8>, <4 x i32>, <2 x i64>, <3 x i16>";
const I1: Ty = Ty::int(1);

/// The type of halves with the shape of `ty`.
fn halves(ty: Ty) -> String {
    if ty.count == 0 { "half".into() } else { format!("<{} x half>", ty.count) }
}

/// There, LLVM's code for halves and atomics calls functions that GCC 12's library lacks.
fn passes_with_no_llvm_on_riscv(suite: &Suite) {
    let (riscv, others): (Vec<Target>, Vec<Target>) = Target::ALL.iter().partition(|&&target| target == Target::Rvv);
    suite.passes_on(&others);
    suite.runs_right(&riscv, false);
}

#[test]
fn overflow_and_three_way_comparison() {
    let mut suite = Suite::default();
    for t in types(INTEGERS) {
        let (both, flags, suffix) = (format!("{t} %a, {t} %b"), t.of(I1), t.suffix());
        let pair = format!("{{ {t}, {flags} }}");
        for name in ["sadd", "uadd", "ssub", "usub", "smul", "umul"] {
            let call = format!("%p = call {pair} @llvm.{name}.with.overflow.{suffix}({both})");
            let parts = format!("%v = extractvalue {pair} %p, 0; %o = extractvalue {pair} %p, 1");
            suite.add(t, &both, &format!("{call}; {parts}; %r = select {flags} %o, {t} %a, {t} %v"));
        }
        let sign = t.of(Ty::int(8));
        for name in ["scmp", "ucmp"] {
            suite.call(sign, &format!("llvm.{name}.{}.{suffix}", sign.suffix()), &[t, t], "");
        }
        for name in ["sshl.sat", "ushl.sat"] {
            let count = format!("%n = and {t} %b, {}", splat(t, 7));
            suite.add(t, &both, &format!("{count}; %r = call {t} @llvm.{name}.{suffix}({t} %a, {t} %n)"));
        }
        for name in ["smul.fix", "umul.fix.sat", "smul.fix.sat"].into_iter().filter(|_| matches!(t.bits, 8 | 32)) {
            suite.call(t, &format!("llvm.{name}.{suffix}"), &[t, t], ", i32 3");
        }
    }
    suite.passes_on(Target::ALL);
}

#[test]
fn wide_integers() {
    let mut suite = Suite::default();
    for t in types("i128, i65, i100, <2 x i128>") {
        let both = format!("{t} %a, {t} %b");
        for op in ["udiv", "sdiv", "urem", "srem"] {
            let divisor = format!("%short = lshr {t} %b, {}; %odd = or {t} %short, {}", splat(t, 40), splat(t, 1));
            suite.add(t, &both, &format!("{divisor}; %r = {op} {t} %a, %odd"));
        }
        for name in ["fshl", "fshr"] {
            suite.call(t, &format!("llvm.{name}.{}", t.suffix()), &[t, t, t], "");
        }
        for float in [32, 64].map(|bits| t.of(Ty::float(bits))) {
            for (to_float, to_integer) in [("sitofp", "fptosi"), ("uitofp", "fptoui")] {
                suite.add(float, &both, &format!("%r = {to_float} {t} %a to {float}"));
                suite.add(t, &format!("{float} %a"), &format!("%r = {to_integer} {float} %a to {t}"));
            }
        }
    }
    suite.passes_on(Target::ALL);
}

#[test]
fn rounding_and_saturating_conversions() {
    let mut suite = Suite::default();
    for t in types(FLOATS) {
        for name in ["floor", "ceil", "trunc", "round", "roundeven", "rint", "nearbyint"] {
            suite.call(t, &format!("llvm.{name}.{}", t.suffix()), &[t], "");
        }
        let pair = format!("{{ {t}, {t} }}");
        for member in 0..2 {
            let parts = format!("%p = call {pair} @llvm.modf.{}({t} %a)", t.suffix());
            suite.add(t, &format!("{t} %a"), &format!("{parts}; %r = extractvalue {pair} %p, {member}"));
        }
        for classes in [0x3, 0x204, 0x60, 0x198] {
            suite.call(t.of(I1), &format!("llvm.is.fpclass.{}", t.suffix()), &[t], &format!(", i32 {classes}"));
        }
    }
    for t in types("float, double, <4 x float>, <2 x double>") {
        for integer in [8, 19, 32, 64, 128].map(|bits| t.of(Ty::int(bits))) {
            for name in ["fptosi", "fptoui"] {
                suite.call(integer, &format!("llvm.{name}.sat.{}.{}", integer.suffix(), t.suffix()), &[t], "");
            }
        }
    }
    suite.passes_on(Target::ALL);
}

#[test]
fn half_precision() {
    let mut suite = Suite::default();
    for bits in types("i16, <4 x i16>, <8 x i16>, <7 x i16>") {
        let (h, float) = (halves(bits), bits.of(Ty::float(32)));
        let both = format!("{bits} %a, {bits} %b");
        let read = format!("%x = bitcast {bits} %a to {h}; %y = bitcast {bits} %b to {h}");
        let widened = |text: String| format!("{read}; %h = {text}; %r = fpext {h} %h to {float}");
        for op in ["fadd", "fmul", "fdiv"] {
            suite.add(float, &both, &widened(format!("{op} {h} %x, %y")));
        }
        suite.add(float, &both, &widened(format!("fneg {h} %x")));
        suite.add(float, &both, &widened(format!("sitofp {bits} %a to {h}")));
        suite.add(bits.of(I1), &both, &format!("{read}; %r = fcmp olt {h} %x, %y"));
        let double = bits.of(Ty::float(64));
        let through = format!("%d = fpext {h} %x to {double}; %r = fptrunc {double} %d to {float}");
        suite.add(float, &both, &format!("{read}; {through}"));
        for wide in [float, double] {
            let round_trip = format!("%h = fptrunc {wide} %a to {h}; %r = fpext {h} %h to {wide}");
            suite.add(wide, &format!("{wide} %a"), &round_trip);
        }
    }
    // With no InstCombine before it, the DAG takes the one lane out of each conversion.
    let first = suite.0.len();
    let widen = "%h = bitcast <1 x i16> %a to <1 x half>; %v = fpext <1 x half> %h to <1 x float>";
    suite.add("float", "<1 x i16> %a", &format!("{widen}; %r = extractelement <1 x float> %v, i64 0"));
    let narrow = "%h = fptrunc <1 x float> %a to <1 x half>; %v = bitcast <1 x half> %h to <1 x i16>";
    suite.add("i16", "<1 x float> %a", &format!("{narrow}; %r = extractelement <1 x i16> %v, i64 0"));
    suite.0[first..].iter_mut().for_each(|case| case.options.skip_instcombine = true);
    passes_with_no_llvm_on_riscv(&suite);
}

#[test]
fn masked_accesses() {
    let mut suite = Suite::default();
    for t in types("<4 x i32>, <2 x double>, <16 x i8>, <3 x i16>, <8 x float>") {
        let (flags, suffix, pointers) = (t.of(I1), t.suffix(), t.of(Ty::PTR));
        let params = format!("ptr %p, {flags} %m, {t} %v, {} %i", t.of(Ty::int(8)));
        let addresses = format!(
            "%near = and {0} %i, {1}; %each = getelementptr {2}, ptr %p, {0} %near",
            t.of(Ty::int(8)),
            splat(t.of(Ty::int(8)), 7),
            t.lane()
        );
        let places = [
            (format!("load.{suffix}.p0"), format!("store.{suffix}.p0"), "ptr %p".to_owned()),
            (format!("expandload.{suffix}"), format!("compressstore.{suffix}"), "ptr %p".to_owned()),
            (
                format!("gather.{suffix}.v{}p0", t.count),
                format!("scatter.{suffix}.v{}p0", t.count),
                format!("{pointers} align {} %each", t.bits / 8),
            ),
        ];
        for (load, store, place) in places {
            let loaded = format!("%r = call {t} @llvm.masked.{load}({place}, {flags} %m, {t} %v)");
            suite.add(t, &params, &format!("{addresses}; {loaded}"));
            let stored = format!("call void @llvm.masked.{store}({t} %v, {place}, {flags} %m)");
            suite.add("void", &params, &format!("{addresses}; {stored}"));
        }
    }
    suite.passes_on(Target::ALL);
}

#[test]
fn whole_vector_intrinsics() {
    let mut suite = Suite::default();
    for t in types("<4 x i32>, <8 x i8>, <2 x double>") {
        let (long, flags) = (t.times(2 * t.count), t.of(I1));
        let (own, of_long) = (t.suffix(), long.suffix());
        suite.call(t, &format!("llvm.vector.reverse.{own}"), &[t], "");
        suite.call(t, &format!("llvm.vector.splice.{own}"), &[t, t], ", i32 -1");
        suite.call(long, &format!("llvm.vector.interleave2.{of_long}"), &[t, t], "");
        let second = format!(", i64 {}", t.count);
        suite.call(t, &format!("llvm.vector.extract.{own}.{of_long}"), &[long], &second);
        suite.call(long, &format!("llvm.vector.insert.{of_long}.{own}"), &[long, t], &second);
        suite.call(t, &format!("llvm.experimental.vector.compress.{own}"), &[t, flags, t], "");
        let dealt = format!("%p = call {{ {t}, {t} }} @llvm.vector.deinterleave2.{of_long}({long} %a)");
        suite.add(t, &format!("{long} %a"), &format!("{dealt}; %r = extractvalue {{ {t}, {t} }} %p, 1"));
    }
    // The lanes of a partial reduction are free, so only their sum is compared.
    let partial = "%p = call <4 x i32> @llvm.vector.partial.reduce.add.v4i32.v16i32(<4 x i32> %a, <16 x i32> %b)";
    let total = "%r = call i32 @llvm.vector.reduce.add.v4i32(<4 x i32> %p)";
    suite.add("i32", "<4 x i32> %a, <16 x i32> %b", &format!("{partial}; {total}"));
    suite.passes_on(Target::ALL);
}

#[test]
fn atomic_accesses_hints_and_barriers() {
    let mut suite = Suite::default();
    for t in types("i8, i32, i64, double") {
        for (load, store) in [("monotonic", "unordered"), ("acquire", "release"), ("seq_cst", "seq_cst")] {
            let stored = format!("store atomic {t} %v, ptr %p {store}, align 8; fence acq_rel");
            let body = format!("{stored}; %r = load atomic {t}, ptr %q {load}, align 8");
            suite.add(t, &format!("ptr %p, ptr %q, {t} %v"), &body);
        }
    }
    for (is_write, locality) in [(0, 0), (0, 3), (1, 2)] {
        let hint = format!("call void @llvm.prefetch.p0(ptr %p, i32 {is_write}, i32 {locality}, i32 1)");
        suite.add("i32", "ptr %p", &format!("{hint}; %r = load i32, ptr %p"));
    }
    let swap = "%p = call { i64, i64 } asm \"\", \"=r,=r,1,0,~{memory}\"(i64 %a, i64 %b)";
    suite.add("i64", "i64 %a, i64 %b", &format!("{swap}; %r = extractvalue {{ i64, i64 }} %p, 0"));
    passes_with_no_llvm_on_riscv(&suite);
}
