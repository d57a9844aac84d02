//! The targets' own intrinsics, and the instructions that do several at once.

use super::{Suite, mixed, splat, types};
use lanescope_core::Target;
use lanescope_lab::intrinsics::{self, Intrinsic};
use lanescope_lab::platform;
use lanescope_lab::types::{Ty, ty};

/// The constants to try as an intrinsic's last argument.
fn last_arguments(intrinsic: &Intrinsic) -> Vec<String> {
    let (&last, others) = intrinsic.params.split_last().unwrap();
    match intrinsic.range.clone().map(|range| range.into_inner()) {
        // Each bit of such an immediate may have a meaning of its own.
        Some((0, 255)) => (0..12).map(|step| splat(last, step * 0x6b % 256)).collect(),
        Some((0, most @ ..32)) if intrinsic.name.contains("x86") => (0..=most).map(|each| splat(last, each)).collect(),
        Some((least, most)) => [least, least + 1, (least + most) / 2, most].map(|each| splat(last, each)).into(),
        None if others.is_empty() || last.is_float() => Vec::new(),
        None if intrinsic.name.contains("shl") => [3, -3, -i64::from(last.bits), last.bits.into()]
            .into_iter()
            .map(|count| splat(last, count))
            .chain([mixed(last, &[-100, 0, 17, -1])])
            .collect(),
        None => vec![splat(last, 3), mixed(last, &[-100, 0, 17, 5])],
    }
}

fn intrinsics_of(target: Target) -> Suite {
    let mut suite = Suite::default();
    for intrinsic in intrinsics::of(target) {
        let (name, returns, params) = (&intrinsic.name, intrinsic.returns, &intrinsic.params[..]);
        let (&last, others) = params.split_last().unwrap();
        let start = suite.0.len();
        if intrinsic.range.is_none() {
            suite.call(returns, name, params, "");
        }
        for constant in last_arguments(&intrinsic) {
            suite.call(returns, name, others, &format!(", {last} {constant}"));
        }
        for case in &mut suite.0[start..] {
            case.links = intrinsic.is_unknown;
            case.text = case.text.replacen(") {", &format!("){} {{", platform::of(target).extensions), 1);
        }
    }
    suite
}

#[test]
fn neon_intrinsics() {
    intrinsics_of(Target::Neon).passes_on(&[Target::Neon]);
}

#[test]
fn x86_intrinsics() {
    for &target in Target::ALL.iter().filter(|target| target.architecture() == "x86_64") {
        intrinsics_of(target).passes_on(&[target]);
    }
}

/// Masking leaves few different characters, so that many match and some are zero.
#[test]
fn x86_string_comparisons_in_every_mode() {
    let (mut suite, bytes) = (Suite::default(), ty("<16 x i8>"));
    let params = format!("{bytes} %a, {bytes} %b, i32 %m, i32 %n");
    for mode in 0..128 {
        let few = mixed(bytes, if mode & 1 == 0 { &[-125] } else { &[3, -128] });
        let start = format!(
            "%x = and {bytes} %a, {few}; %y = and {bytes} %b, {few}; %i = srem i32 %m, 5; %j = srem i32 %n, 19"
        );
        let ended = format!("({bytes} %x, {bytes} %y, i8 {mode})");
        let counted = format!("({bytes} %x, i32 %i, {bytes} %y, i32 %j, i8 {mode})");
        suite.add("i32", &params, &format!("{start}; %r = call i32 @llvm.x86.sse42.pcmpistri128{ended}"));
        suite.add(bytes, &params, &format!("{start}; %r = call {bytes} @llvm.x86.sse42.pcmpestrm128{counted}"));
    }
    suite.passes_on(&[Target::Sse42]);
}

#[test]
fn x86_intrinsics_on_memory() {
    let (mut suite, bytes) = (Suite::default(), ty("<16 x i8>"));
    let (params, odd) = (format!("{bytes} %a, i32 %n, ptr %p"), "%q = getelementptr i8, ptr %p, i64 3");
    let load = format!("{odd}; %b = call {bytes} @llvm.x86.sse3.ldu.dq(ptr %q)");
    suite.add(bytes, &params, &format!("{load}; store {bytes} %a, ptr %p; %r = add {bytes} %a, %b"));
    for name in ["pcmpestri128", "pcmpestric128"] {
        let call = format!("call i32 @llvm.x86.sse42.{name}({bytes} %a, i32 %n, {bytes} %b, i32 %n, i8 20)");
        suite.add("i32", &params, &format!("{load}; %i = {call}; %r = add i32 %i, %n"));
    }
    let masked = format!("call void @llvm.x86.sse2.maskmov.dqu({bytes} %a, {bytes} %b, ptr %q)");
    for fence in ["sse.sfence", "sse2.lfence", "sse2.mfence"] {
        let after = format!("call void @llvm.x86.{fence}(); %old = load i32, ptr %p; %r = add i32 %old, %n");
        suite.add("i32", &params, &format!("{load}; {masked}; {after}"));
    }
    for bits in [8, 16, 32] {
        let call = format!("call i32 @llvm.x86.sse42.crc32.32.{bits}(i32 %n, i{bits} %b)");
        suite.add("i32", &params, &format!("{odd}; %b = load i{bits}, ptr %q, align 1; %r = {call}"));
    }
    suite.passes_on(&[Target::Sse42]);
}

/// Indices are masked, so that they stay inside the buffer.
#[test]
fn avx_masked_moves_and_gathers() {
    let mut suite = Suite::default();
    let sizes = [(128, ""), (256, ".256")];
    for (lane, family, letters) in
        [("i32", "avx2", "d"), ("i64", "avx2", "q"), ("float", "avx", "ps"), ("double", "avx", "pd")]
    {
        let lane = ty(lane);
        for (bits, end) in sizes {
            let t = lane.times(bits / lane.bits);
            let (signs, name) =
                (t.of(Ty::int(lane.bits)), |verb| format!("@llvm.x86.{family}.mask{verb}.{letters}{end}"));
            let store = format!("call void {}(ptr %p, {signs} %m, {t} %a)", name("store"));
            let load = format!("%r = call {t} {}(ptr %p, {signs} %n)", name("load"));
            suite.add(t, &format!("{t} %a, {signs} %m, {signs} %n, ptr %p"), &format!("{store}; {load}"));
            for (index, letter) in [(Ty::int(32), 'd'), (Ty::int(64), 'q')] {
                let count = bits / lane.bits.max(index.bits);
                let [t, indices] = [lane, index].map(|each| each.times(count.max(128 / each.bits)));
                let small =
                    format!("%j = and {indices} %i, {}; %q = getelementptr i8, ptr %p, i64 8", splat(indices, 7));
                let near = format!("{small}; %k = add {indices} %j, {}", splat(indices, -2));
                let arguments = format!("{t} %a, ptr %q, {indices} %k, {t} %m, i8 4");
                let gather = format!("%r = call {t} @llvm.x86.avx2.gather.{letter}.{letters}{end}({arguments})");
                suite.add(t, &format!("{t} %a, {indices} %i, {t} %m, ptr %p"), &format!("{near}; {gather}"));
            }
        }
    }
    suite.passes_on(&[Target::Avx2]);
}

/// The bits of a NaN are free, so the halves are read back as floats.
#[test]
fn f16c_rounds_in_each_direction() {
    let mut suite = Suite::default();
    for direction in 0..5 {
        let narrow = format!("%h = call <8 x i16> @llvm.x86.vcvtps2ph.256(<8 x float> %a, i32 {direction})");
        let back = "%f = bitcast <8 x i16> %h to <8 x half>; %r = fpext <8 x half> %f to <8 x float>";
        suite.add("<8 x float>", "<8 x float> %a", &format!("{narrow}; {back}"));
    }
    suite.passes_on(&[Target::Avx2]);
}

#[test]
fn values_outlive_the_clearing_of_their_registers() {
    let mut suite = Suite::default();
    for name in ["vzeroupper", "vzeroall"] {
        let body = format!("%x = add <8 x i32> %a, %b; call void @llvm.x86.avx.{name}(); %r = sub <8 x i32> %x, %c");
        suite.add("<8 x i32>", "<8 x i32> %a, <8 x i32> %b, <8 x i32> %c", &body);
    }
    suite.passes_on(&[Target::Avx2]);
}

#[test]
fn arithmetic_in_the_lowest_lane() {
    let mut suite = Suite::default();
    for t in types("<4 x float>, <2 x double>") {
        let (lane, params) = (t.lane(), format!("{t} %a, {t} %b, i32 %n, ptr %p"));
        let indices = Ty::int(32).times(t.count);
        let kept: Vec<i64> = (0..t.count).map(|at| if at == 0 { 0 } else { t.count + at }.into()).collect();
        let blend = format!("%r = shufflevector {t} %new, {t} %a, {indices} {}", mixed(indices, &kept));
        let insert = format!("%r = insertelement {t} %a, {lane} %new, i64 0");
        let scalars = format!("%x = extractelement {t} %a, i64 0; %y = load {lane}, ptr %p");
        for op in ["fadd", "fsub", "fmul", "fdiv"] {
            for (vectors, lanes) in [("%a, %b", "%x, %y"), ("%b, %a", "%y, %x")] {
                suite.add(t, &params, &format!("%new = {op} {t} {vectors}; {blend}"));
                suite.add(t, &params, &format!("{scalars}; %new = {op} {lane} {lanes}; {insert}"));
            }
        }
        for name in ["sqrt", "floor"] {
            suite.add(t, &params, &format!("%new = call {t} @llvm.{name}.{}({t} %b); {blend}", t.suffix()));
        }
        suite.add(t, &params, &format!("%new = sitofp i32 %n to {lane}; {insert}"));
    }
    suite.passes_on(&[Target::Sse2, Target::Sse41, Target::Avx2]);
}

#[test]
fn neon_loads_and_stores_of_several_registers() {
    let mut suite = Suite::default();
    for (t, count) in intrinsics::neon_vectors().chain([ty("<1 x i64>")]).flat_map(|t| (2..=4).map(move |n| (t, n))) {
        let (whole, suffix) = (format!("{{ {} }}", vec![t.to_string(); count].join(", ")), t.suffix());
        let vectors: String = (0..count).map(|index| format!("{t} %a{index}, ")).collect();
        // The registers arrive in the wrong order, and so must be moved.
        let params = (0..count).rev().map(|index| format!("{t} %a{index}, ")).collect::<String>() + "ptr %p";
        let [first_lane, last_lane] = [0, t.count - 1].map(|lane| format!("{vectors}i64 {lane}, "));
        // Each field is stored, and the first operand is still needed afterwards.
        let store_field = |field| {
            format!(
                "%v{field} = extractvalue {whole} %all, {field}; %p{field} = getelementptr {t}, ptr %p, i64 {field}; \
                 store {t} %v{field}, ptr %p{field}, align 8; "
            )
        };
        let fields: String = (0..count).map(store_field).collect();
        for (name, arguments) in [("1xN", ""), ("N", ""), ("Nr", ""), ("Nlane", &first_lane), ("Nlane", &last_lane)] {
            let name = name.replace('N', &count.to_string());
            let load = format!("call {whole} @llvm.aarch64.neon.ld{name}.{suffix}.p0({arguments}ptr %from)");
            let body = format!("%from = getelementptr i8, ptr %p, i64 72; %all = {load}; {fields}%r = freeze {t} %a0");
            suite.add(t, &params, &body);
        }
        for (name, arguments) in [("1xN", &vectors), ("N", &vectors), ("Nlane", &first_lane), ("Nlane", &last_lane)] {
            let name = name.replace('N', &count.to_string());
            suite.add(
                "void",
                &params,
                &format!("call void @llvm.aarch64.neon.st{name}.{suffix}.p0({arguments}ptr %p)"),
            );
        }
    }
    suite.passes_on(&[Target::Neon]);
}

/// One instruction does several intrinsics.
#[test]
fn neon_intrinsics_that_fuse() {
    let mut suite = Suite::default();
    for (narrow, wide) in [("<4 x i16>", "<4 x i32>"), ("<2 x i32>", "<2 x i64>")].map(|(a, b)| (ty(a), ty(b))) {
        let (whole, suffix) = (narrow.times(2 * narrow.count), wide.suffix());
        let mask = |lanes: std::ops::Range<u32>| {
            let lanes: Vec<i64> = lanes.map(i64::from).collect();
            let indices = Ty::int(32).times(lanes.len() as u32);
            format!("{indices} {}", mixed(indices, &lanes))
        };
        for (sum, first) in ["sqadd", "sqsub"].into_iter().flat_map(|sum| [(sum, 0), (sum, narrow.count)]) {
            let half = mask(first..first + narrow.count);
            let body = format!(
                "%x = shufflevector {whole} %a, {whole} poison, {half}; \
                 %y = shufflevector {whole} %b, {whole} poison, {half}; \
                 %p = call {wide} @llvm.aarch64.neon.sqdmull.{suffix}({narrow} %x, {narrow} %y); \
                 %r = call {wide} @llvm.aarch64.neon.{sum}.{suffix}({wide} %s, {wide} %p)"
            );
            suite.add(wide, &format!("{wide} %s, {whole} %a, {whole} %b"), &body);
        }
        for (sign, first) in ["s", "u"].into_iter().flat_map(|sign| [(sign, 0), (sign, narrow.count)]) {
            let (half, params) = (mask(first..first + narrow.count), format!("{wide} %s, {whole} %a, {whole} %b"));
            let halves = format!(
                "%x = shufflevector {whole} %a, {whole} poison, {half}; \
                 %y = shufflevector {whole} %b, {whole} poison, {half}"
            );
            let call = |name: &str, t: Ty| {
                format!("call {t} @llvm.aarch64.neon.{sign}{name}.{}({narrow} %x, {narrow} %y)", t.suffix())
            };
            let distance = format!("{halves}; %d = {}", call("abd", narrow));
            suite.add(wide, &params, &format!("{halves}; %p = {}; %r = sub {wide} %s, %p", call("mull", wide)));
            suite.add(narrow, &params, &format!("{distance}; %r = add {narrow} %d, %x"));
            suite.add(wide, &params, &format!("{distance}; %r = zext {narrow} %d to {wide}"));
            suite.add(wide, &params, &format!("{distance}; %w = zext {narrow} %d to {wide}; %r = add {wide} %s, %w"));
        }
        for name in ["srshl", "urshl"] {
            let shift = format!("@llvm.aarch64.neon.{name}.{suffix}({wide} %b, {wide} {})", splat(wide, -5));
            suite.add(
                wide,
                &format!("{wide} %a, {wide} %b"),
                &format!("%x = call {wide} {shift}; %r = add {wide} %x, %a"),
            );
        }
    }
    suite.passes_on(&[Target::Neon]);
}

/// Several runs of registers are live at once, and share members in another order.
#[test]
fn neon_runs_of_registers_that_overlap() {
    let (mut suite, t) = (Suite::default(), ty("<16 x i8>"));
    let whole = format!("{{ {t}, {t}, {t}, {t} }}");
    for loads in [1, 3, 9] {
        let mut body = format!("%s0 = and {t} %a, {}", splat(t, 63));
        for load in 0..loads {
            body += &format!("; %p{load} = getelementptr i8, ptr %p, i64 {}", 8 * load);
            body += &format!("; %l{load} = call {whole} @llvm.aarch64.neon.ld4.v16i8.p0(ptr %p{load})");
            body.extend((0..4).map(|field| format!("; %v{load}.{field} = extractvalue {whole} %l{load}, {field}")));
        }
        // No load can be put off past this.
        body += &format!("; store {t} %a, ptr %p");
        for load in 0..loads {
            let other = loads - 1 - load;
            let tables = format!("{t} %v{load}.3, {t} %v{other}.0, {t} %v{load}.1, {t} %v{load}.1");
            body +=
                &format!("; %t{load} = call {t} @llvm.aarch64.neon.tbx4.v16i8({t} %v{load}.2, {tables}, {t} %s{load})");
            body += &format!("; %s{} = lshr {t} %t{load}, {}", load + 1, splat(t, 2));
        }
        suite.add(t, &format!("{t} %a, ptr %p"), &format!("{body}; %r = add {t} %s{loads}, %v0.0"));
    }
    for [a, b, c] in [["a", "a", "a"], ["a", "b", "a"], ["b", "a", "a"]] {
        let (params, vectors) = (format!("{t} %a, {t} %b, ptr %p"), format!("{t} %{a}, {t} %{b}, {t} %{c}"));
        let three = format!("{{ {t}, {t}, {t} }}");
        let load = format!("%all = call {three} @llvm.aarch64.neon.ld3lane.v16i8.p0({vectors}, i64 3, ptr %p)");
        suite.add(t, &params, &format!("{load}; %v = extractvalue {three} %all, 2; %r = sub {t} %v, %a"));
        suite.add("void", &params, &format!("call void @llvm.aarch64.neon.st3.v16i8.p0({vectors}, ptr %p)"));
        for (name, first) in [("tbl3", String::new()), ("tbx3", format!("{t} %a, "))] {
            suite.add(t, &params, &format!("%r = call {t} @llvm.aarch64.neon.{name}.v16i8({first}{vectors}, {t} %b)"));
        }
    }
    suite.passes_on(&[Target::Neon]);
}
