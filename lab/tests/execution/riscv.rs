//! What RISC-V does with masks, lengths, strides, segments and lanes of two widths.

use super::{Suite, splat, types};
use lanescope_core::Target;
use lanescope_lab::types::Ty;

const I1: Ty = Ty::int(1);
const VECTORS: &str = "<1 x i8>, <16 x i8>, <32 x i8>, <3 x i16>, <8 x i32>, <2 x i64>, <4 x float>, <5 x double>";

/// A pointer argument may be misaligned, so accesses go by `%at`.
const ALIGNED: &str = "%word = ptrtoint ptr %p to i64; %low = and i64 %word, 7; %back = sub i64 0, %low; \
                       %at = getelementptr i8, ptr %p, i64 %back";

/// Defines `%all`, which has `%s` in every lane.
fn spread(t: Ty) -> String {
    let first = format!("%one = insertelement {t} poison, {} %s, i64 0", t.lane());
    format!("{first}; %all = shufflevector {t} %one, {t} poison, {} zeroinitializer", t.of(Ty::int(32)))
}

/// Defines `%n`, a length that a vector of this type allows, from `%any`.
fn length(t: Ty) -> String {
    format!("%n = urem i32 %any, {}", t.count + 1)
}

/// `%r` is `%some` in the lanes that are enabled, and `%v` in the others.
fn merged(t: Ty) -> String {
    format!("%r = call {t} @llvm.vp.merge.{}({} %m, {t} %some, {t} %v, i32 %n)", t.suffix(), t.of(I1))
}

#[test]
fn accesses_with_masks_lengths_and_strides() {
    let mut suite = Suite::default();
    for t in types(VECTORS) {
        let (flags, suffix, lane, size) = (t.of(I1), t.suffix(), t.lane(), t.bits / 8);
        let (bytes, pointers, count) = (t.of(Ty::int(8)), t.of(Ty::PTR), t.count);
        let params = format!("{flags} %m, {t} %v, {bytes} %i, i32 %any");
        let indices = |from: Ty, extension: &str| {
            let (near, wide) = (t.of(from), t.of(Ty::int(64)));
            let resized = if from.bits == 8 { "bitcast" } else { "zext" };
            format!(
                "%few = and {bytes} %i, {}; %near = {resized} {bytes} %few to {near}; \
                 %far = {extension} {near} %near to {wide}; %each = getelementptr {lane}, ptr %at, {wide} %far",
                splat(bytes, 7)
            )
        };
        let every_third: Vec<String> = (0..count).map(|lane| format!("i32 {}", 3 * (count - lane))).collect();
        let strided = format!("%each = getelementptr {lane}, ptr %at, <{count} x i32> <{}>", every_third.join(", "));
        let (here, each) = (format!("ptr align {size} %at"), format!("{pointers} align {size} %each"));
        let scattered = |start: &str| {
            [format!("{start}.gather.{suffix}.v{count}p0"), format!("{start}.scatter.{suffix}.v{count}p0")]
        };
        let in_place =
            |start: &str, end: &str| ["load", "store"].map(|name| format!("{start}.{name}.{suffix}.p0{end}"));
        let mut places = vec![
            (in_place("masked", ""), String::new(), here.clone()),
            (
                ["expandload", "compressstore"].map(|name| format!("masked.{name}.{suffix}")),
                String::new(),
                here.clone(),
            ),
            (scattered("masked"), strided, each.clone()),
            (in_place("vp", ""), String::new(), here.clone()),
            (scattered("vp"), indices(Ty::int(8), "sext"), each.clone()),
            (in_place("experimental.vp.strided", ".i32"), String::new(), format!("{here}, i32 {}", 2 * size)),
        ];
        places.extend([8, 16].map(|bits| (scattered("masked"), indices(Ty::int(bits), "zext"), each.clone())));
        for ([load, store], addresses, place) in places {
            for mask in ["%m", "splat (i1 true)"] {
                let (loaded, last) = match load.contains("vp.") {
                    true => (
                        format!("%some = call {t} @llvm.{load}({place}, {flags} {mask}, i32 %n); {}", merged(t)),
                        ", i32 %n",
                    ),
                    false => (format!("%r = call {t} @llvm.{load}({place}, {flags} {mask}, {t} %v)"), ""),
                };
                let stored = format!("call void @llvm.{store}({t} %v, {place}, {flags} {mask}{last})");
                for (returns, access) in [(t.to_string(), loaded), ("void".into(), stored)] {
                    let body = format!("{ALIGNED}; {}; {addresses}; {access}", length(t));
                    suite.add(returns, &format!("ptr %p, {params}"), &body);
                }
            }
        }
    }
    suite.runs_right(&[Target::Rvv, Target::Neon], false);
}

#[test]
fn operations_with_masks_and_lengths() {
    let mut suite = Suite::default();
    for t in types(VECTORS) {
        let (flags, suffix, lane) = (t.of(I1), t.suffix(), t.lane());
        let params = format!("{flags} %m, {t} %v, {t} %w, {lane} %s, i32 %any");
        let mut add = |returns: Ty, body: String| suite.add(returns, &params, &format!("{}; {body}", length(t)));
        let spread = spread(t);
        let names = if t.is_float() { "fadd fmin fmax" } else { "add and or xor smin smax umin umax" };
        for mask in ["%m", "splat (i1 true)"] {
            for name in names.split(' ') {
                add(
                    lane,
                    format!(
                        "%r = call {lane} @llvm.vp.reduce.{name}.{suffix}({lane} %s, {t} %v, {flags} {mask}, i32 %n)"
                    ),
                );
            }
            for source in ["%w", "%all"] {
                add(
                    t,
                    format!(
                        "{spread}; %r = call {t} @llvm.vp.merge.{suffix}({flags} {mask}, {t} {source}, {t} %v, i32 %n)"
                    ),
                );
            }
        }
        add(t, format!("%r = call {t} @llvm.experimental.vector.compress.{suffix}({t} %v, {flags} %m, {t} %w)"));
        for name in ["sdiv", "udiv", "srem", "urem"].into_iter().filter(|_| !t.is_float()) {
            for divisor in ["%w", "%all"] {
                let call = format!("call {t} @llvm.vp.{name}.{suffix}({t} %v, {t} {divisor}, {flags} %m, i32 %n)");
                add(t, format!("{spread}; %some = {call}; {}", merged(t)));
            }
        }
        let (kind, predicates) = if t.is_float() { ("fcmp", ["olt", "ugt"]) } else { ("icmp", ["slt", "ugt"]) };
        for predicate in predicates {
            let call =
                format!("@llvm.vp.{kind}.{suffix}({t} %v, {t} %w, metadata !\"{predicate}\", {flags} %m, i32 %n)");
            let merge = format!("@llvm.vp.merge.{}({flags} %m, {flags} %holds, {flags} %m, i32 %n)", flags.suffix());
            add(flags, format!("%holds = call {flags} {call}; %r = call {flags} {merge}"));
        }
        let bits = Ty::int(t.count);
        add(bits, format!("%bits = bitcast {flags} %m to {bits}; %r = call {bits} @llvm.ctpop.{bits}({bits} %bits)"));
    }
    suite.runs_right(&[Target::Rvv], false);
}

#[test]
fn segments() {
    let mut suite = Suite::default();
    for t in types("<2 x i8>, <16 x i8>, <4 x i16>, <8 x i32>, <2 x double>, <8 x i64>") {
        for count in (2..=8).filter(|count| count * t.size() <= 1024) {
            let (whole, all) =
                (t.times(count * t.count), format!("{{ {} }}", vec![t.to_string(); count as usize].join(", ")));
            let fields: String =
                (0..count).map(|field| format!("%f{field} = extractvalue {all} %all, {field}; ")).collect();
            let suffix = whole.suffix();
            let loaded = format!(
                "{ALIGNED}; %v = load {whole}, ptr %at, align 8; \
                 %all = call {all} @llvm.vector.deinterleave{count}.{suffix}({whole} %v); {fields}"
            );
            let turned: Vec<String> = (0..count).map(|field| format!("{t} %f{}", (field + 1) % count)).collect();
            let stored = format!(
                "%w = call {whole} @llvm.vector.interleave{count}.{suffix}({}); store {whole} %w, ptr %at, align 8",
                turned.join(", ")
            );
            suite.add(t, "ptr %p", &format!("{loaded}%r = freeze {t} %f1"));
            suite.add("void", "ptr %p", &format!("{loaded}{stored}"));
            // A wider vector beside them changes how their registers are found.
            let wide = "<16 x i64>";
            suite.add(wide, &format!("ptr %p, {wide} %x"), &format!("{loaded}{stored}; %r = add {wide} %x, %x"));
        }
    }
    suite.runs_right(&[Target::Rvv], false);
}

#[test]
fn lanes_of_two_widths() {
    let mut suite = Suite::default();
    for half in types("<2 x i8>, <8 x i16>, <8 x i32>, <4 x float>") {
        let t = half.of(if half.is_float() { Ty::float(64) } else { Ty::int(2 * half.bits) });
        let (lane, suffix) = (half.lane(), t.suffix());
        let params = format!("{half} %a, {half} %b, {lane} %s, {t} %w");
        let spread = spread(half);
        let (f, extensions) = if t.is_float() { ("f", &["fpext"][..]) } else { ("", &["sext", "zext"][..]) };
        let pairs = extensions.iter().flat_map(|first| extensions.iter().map(move |second| (first, second)));
        for ((first, second), source) in pairs.flat_map(|pair| [(pair, "%b"), (pair, "%all")]) {
            let start = format!("{spread}; %x = {first} {half} %a to {t}; %y = {second} {half} {source} to {t}");
            let mut add = |returns: Ty, body: String| suite.add(returns, &params, &format!("{start}; {body}"));
            for (name, left) in [("add", "%x"), ("sub", "%x"), ("mul", "%x"), ("add", "%w"), ("sub", "%w")] {
                add(t, format!("%r = {f}{name} {t} {left}, %y"));
            }
            if t.is_float() {
                for (factor, sum) in [("%x", "%w"), ("%nx", "%w"), ("%x", "%nw"), ("%nx", "%nw")] {
                    for operands in [format!("{t} {factor}, {t} %y"), format!("{t} %y, {t} {factor}")] {
                        add(
                            t,
                            format!(
                                "%nx = fneg {t} %x; %nw = fneg {t} %w; \
                                 %r = call {t} @llvm.fma.{suffix}({operands}, {t} {sum})"
                            ),
                        );
                    }
                }
                add(t.lane(), format!("%r = call double @llvm.vector.reduce.fadd.{suffix}(double 1.0, {t} %x)"));
                continue;
            }
            add(t, format!("%m = mul {t} %x, %y; %r = add {t} %m, %w"));
            add(t.lane(), format!("%r = call {} @llvm.vector.reduce.add.{suffix}({t} %x)", t.lane()));
            for shift in ["lshr", "ashr"] {
                add(half, format!("%moved = {shift} {t} %w, %y; %r = trunc {t} %moved to {half}"));
            }
            for bias in [0, 1] {
                let sum = format!("%sum = add {t} %x, %y; %more = add {t} %sum, {}", splat(t, bias));
                add(half, format!("{sum}; %mean = lshr {t} %more, {}; %r = trunc {t} %mean to {half}", splat(t, 1)));
            }
        }
        let most = (1i64 << (half.bits - 1)) - 1;
        let clamps =
            [[("smin", most), ("smax", !most)], [("smax", !most), ("smin", most)], [("umin", 2 * most + 1); 2]];
        for [(inner, first), (outer, second)] in clamps.into_iter().filter(|_| !t.is_float()) {
            let clamp =
                |name, value, limit| format!("call {t} @llvm.{name}.{suffix}({t} {value}, {t} {})", splat(t, limit));
            let (once, twice) = (clamp(inner, "%w", first), clamp(outer, "%once", second));
            suite.add(half, &params, &format!("%once = {once}; %twice = {twice}; %r = trunc {t} %twice to {half}"));
        }
    }
    suite.passes_on(&[Target::Rvv]);
}

#[test]
fn multiply_adds_roundings_and_reductions_of_floats() {
    let mut suite = Suite::default();
    for t in types("<2 x float>, <8 x float>, <4 x double>, <4 x i32>") {
        let (lane, suffix) = (t.lane(), t.suffix());
        let params = format!("{t} %a, {t} %b, {t} %c, {lane} %s");
        let spread = spread(t);
        // The result is wanted in the register of `%a`, so each order overwrites another operand.
        for [x, y, sum] in [["a", "b", "c"], ["b", "a", "c"], ["b", "c", "a"], ["a", "all", "b"], ["all", "b", "a"]] {
            if !t.is_float() {
                for name in ["add", "sub"] {
                    suite.add(t, &params, &format!("{spread}; %m = mul {t} %{x}, %{y}; %r = {name} {t} %{sum}, %m"));
                }
                continue;
            }
            let negated: String = ["a", "b", "c", "all"].map(|name| format!("%n{name} = fneg {t} %{name}; ")).concat();
            for [nx, ny, ns] in
                [["", "", ""], ["n", "", ""], ["", "n", ""], ["", "", "n"], ["n", "", "n"], ["", "n", "n"]]
            {
                let call = format!("call {t} @llvm.fma.{suffix}({t} %{nx}{x}, {t} %{ny}{y}, {t} %{ns}{sum})");
                suite.add(t, &params, &format!("{spread}; {negated}%r = {call}"));
            }
        }
        if !t.is_float() {
            continue;
        }
        for name in ["floor", "ceil", "trunc", "round", "roundeven"] {
            suite.call(t, &format!("llvm.{name}.{suffix}"), &[t], "");
            for whole in [16, 32, 64].map(|bits| t.of(Ty::int(bits))) {
                suite.add(
                    whole,
                    &params,
                    &format!("%w = call {t} @llvm.{name}.{suffix}({t} %a); %r = fptosi {t} %w to {whole}"),
                );
            }
        }
        suite.add(t, &params, &format!("%n = fneg {t} %b; %r = call {t} @llvm.copysign.{suffix}({t} %a, {t} %n)"));
        for (name, whole) in [("fptosi", t.bits), ("fptoui", t.bits), ("fptosi", 8), ("fptoui", 16)] {
            let whole = t.of(Ty::int(whole));
            suite.call(whole, &format!("llvm.{name}.sat.{}.{suffix}", whole.suffix()), &[t], "");
        }
        for name in ["llrint", "llround"] {
            let whole = t.of(Ty::int(64));
            suite.call(whole, &format!("llvm.{name}.{}.{suffix}", whole.suffix()), &[t], "");
        }
        for name in ["minimum", "maximum"] {
            let total = format!("call {lane} @llvm.vector.reduce.f{name}.{suffix}({t} %a)");
            suite.add(lane, &params, &format!("%r = {total}"));
            suite.add(
                lane,
                &params,
                &format!("%t = {total}; %r = call {lane} @llvm.{name}.{}({lane} %t, {lane} %s)", lane.suffix()),
            );
        }
    }
    suite.add(
        "double",
        "<19 x double> %v",
        "%r = call double @llvm.vector.reduce.fadd.v19f64(double 1.0, <19 x double> %v)",
    );
    suite.runs_right(&[Target::Rvv], false);
}

#[test]
fn sums_under_a_mask() {
    let mut suite = Suite::default();
    for t in types("<4 x i16>, <8 x i64>, <4 x float>, <4 x double>") {
        let (flags, suffix) = (t.of(I1), t.suffix());
        let params = format!("{flags} %m, {t} %v, {t} %a, {t} %b, {} %s, i32 %any", t.lane());
        for x in ["%a", "%all"] {
            let mut sums =
                ["add", "sub"].map(|name| format!("%p = mul {t} {x}, %b; %some = {name} {t} %v, %p")).to_vec();
            if t.is_float() {
                let fused = |(x, sum)| format!("%some = call {t} @llvm.fma.{suffix}({t} {x}, {t} %b, {t} {sum})");
                let forms = [(x, "%v"), ("%nx", "%v"), (x, "%nv"), ("%nx", "%nv")].map(fused);
                sums = forms.map(|sum| format!("%nx = fneg {t} {x}; %nv = fneg {t} %v; {sum}")).to_vec();
            }
            for sum in sums {
                for choice in [merged(t), format!("%r = select {flags} %m, {t} %some, {t} %v")] {
                    suite.add(t, &params, &format!("{}; {}; {sum}; {choice}", length(t), spread(t)));
                }
            }
        }
    }
    suite.runs_right(&[Target::Rvv], false);
}

#[test]
fn masks_in_memory_and_counts_of_bits() {
    let mut suite = Suite::default();
    for t in types("<8 x i64>, <16 x i64>, <32 x i32>, <128 x i8>, <256 x i8>") {
        let (flags, suffix) = (t.of(I1), t.suffix());
        let tested = format!("%v = load {t}, ptr %p, align 1; %m = icmp sgt {t} %v, zeroinitializer");
        let stored = format!(
            "%old = load {flags}, ptr %q, align 1; %new = add {flags} %m, %old; store {flags} %new, ptr %q, align 1"
        );
        suite.add("void", "ptr %p, ptr %q", &format!("{tested}; {stored}"));
        for name in ["and", "or", "xor"] {
            suite.add(
                I1,
                "ptr %p",
                &format!("{tested}; %r = call i1 @llvm.vector.reduce.{name}.{}({flags} %m)", flags.suffix()),
            );
        }
        for name in ["ctlz", "cttz"].into_iter().filter(|_| t.bits >= 32) {
            suite.call(t, &format!("llvm.{name}.{suffix}"), &[t], ", i1 false");
        }
    }
    for (from, to) in [("<4 x i64>", "<4 x i8>"), ("<8 x i32>", "<8 x i16>")] {
        let [t, narrow] = [from, to].map(lanescope_lab::types::ty);
        let most = (1i64 << (narrow.bits - 1)) - 1;
        for (least, greatest) in [(!most, most), (0, 2 * most + 1)] {
            let limit = |name, value, bound| {
                format!("call {t} @llvm.{name}.{}({t} {value}, {t} {})", t.suffix(), splat(t, bound))
            };
            let (raised, both) = (limit("smax", "%v", least), limit("smin", "%raised", greatest));
            suite.add(
                narrow,
                &format!("{t} %v"),
                &format!("%raised = {raised}; %both = {both}; %r = trunc {t} %both to {narrow}"),
            );
        }
    }
    suite.passes_on(&[Target::Rvv]);
}
