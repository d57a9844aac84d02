//! The patterns that the DAG combiner recognises, and their near misses. Random functions seldom hold them.

use super::ir::{call, inserts, mask, reduce, with_bits};
use super::{Suite, mixed, splat, types};
use lanescope_core::Target;
use lanescope_lab::types::{Ty, ty};

const VECTORS: &str =
    "<16 x i8>, <8 x i16>, <4 x i32>, <2 x i64>, <8 x i8>, <2 x i32>, <32 x i8>, <16 x i16>, <8 x i32>";
const EXTENSIONS: [&str; 2] = ["zext", "sext"];

#[test]
fn arithmetic_in_wider_lanes() {
    let mut suite = Suite::default();
    for (t, ratio) in types(VECTORS).flat_map(|t| [(t, 2), (t, 4)]).filter(|(t, ratio)| t.size() * ratio <= 512) {
        let Some(w) = (t.bits * ratio <= 128).then(|| with_bits(t, t.bits * ratio)) else { continue };
        let (both, one) = (format!("{t} %a, {t} %b"), splat(w, 1));
        for [first, second] in [["zext", "zext"], ["sext", "sext"], ["zext", "sext"]] {
            let start = format!("%x = {first} {t} %a to {w}; %y = {second} {t} %b to {w}");
            let mut bodies = vec![
                format!("%d = sub {w} %x, %y; %w = call {w} @llvm.abs.{}({w} %d, i1 false)", w.suffix()),
                format!("%w = mul {w} %x, %y"),
                format!("%w = sub {w} %x, %y"),
                format!("%w = mul {w} %x, {}", mixed(w, &[3, 100, 0, 77])),
            ];
            for shift in ["lshr", "ashr"] {
                bodies.push(format!("%s = add {w} %x, %y; %w = {shift} {w} %s, {one}"));
                bodies.push(format!("%s = add {w} %x, %y; %u = add {w} %s, {one}; %w = {shift} {w} %u, {one}"));
                bodies.push(format!("%p = mul {w} %x, %y; %w = {shift} {w} %p, {}", splat(w, t.bits + ratio / 4)));
            }
            for body in bodies {
                suite.add(t, &both, &format!("{start}; {body}; %r = trunc {w} %w to {t}"));
                if w.bits <= 64 {
                    suite.add(w, &both, &format!("{start}; {}", body.replace("%w =", "%r =")));
                }
            }
        }
    }
    // LLVM 22 for x86 loses the sign of a shifted 64-bit product of 16-bit lanes.
    suite.runs_right(Target::ALL, false);
}

#[test]
fn saturating_truncations() {
    let mut suite = Suite::default();
    for t in types("<16 x i8>, <8 x i16>, <4 x i32>, <4 x i8>, <16 x i16>, <3 x i16>") {
        for w in [2, 4].into_iter().filter(|ratio| t.bits * ratio <= 64).map(|ratio| with_bits(t, t.bits * ratio)) {
            let (half, params) = (1i64 << (t.bits - 1), format!("{w} %a, {t} %b"));
            for (least, most) in [(-half, half - 1), (0, 2 * half - 1), (-half + 1, half - 1), (0, half - 1)] {
                let [least, most] = [least, most].map(|limit| splat(w, limit));
                for [inner, outer] in [
                    [("smax", &least), ("smin", &most)],
                    [("smin", &most), ("smax", &least)],
                    [("smax", &least), ("umin", &most)],
                ] {
                    let (x, y) = (call(w, inner.0, "%a", inner.1), call(w, outer.0, "%x", outer.1));
                    suite.add(t, &params, &format!("%x = {x}; %y = {y}; %r = trunc {w} %y to {t}"));
                }
            }
            let capped = call(w, "umin", "%a", &splat(w, 2 * half - 1));
            suite.add(t, &params, &format!("%x = {capped}; %r = trunc {w} %x to {t}"));
            let less = call(w, "usub.sat", "%x", "%a");
            suite.add(t, &params, &format!("%x = zext {t} %b to {w}; %y = {less}; %r = trunc {w} %y to {t}"));
        }
    }
    suite.passes_on(Target::ALL);
}

#[test]
fn division_by_constants() {
    let mut suite = Suite::default();
    let divisors: [&[i64]; 5] = [&[5, 14, 25, 100], &[7, 1, -1, 16], &[1, 2, 4, -128], &[3, 9, -5], &[6]];
    for (t, divisor) in types(VECTORS).chain(types("i32, i64")).flat_map(|t| divisors.map(|each| (t, mixed(t, each)))) {
        let flags = t.of(ty("i1"));
        for (rem, div, exact_product) in [("urem", "udiv", "nuw"), ("srem", "sdiv", "nsw")] {
            // Few random numbers are multiples, so every other lane is made one.
            let start = format!(
                "%k = lshr {t} %a, {}; %m = mul {t} %k, {divisor}; %z = and {t} %b, {}; %x = add {t} %m, %z",
                splat(t, 3),
                splat(t, 1)
            );
            for (predicate, rest) in [("eq", 0), ("ne", 0), ("eq", 1)] {
                let test = format!("%c = icmp {predicate} {t} %e, {}; %r = sext {flags} %c to {t}", splat(t, rest));
                suite.add(t, &format!("{t} %a, {t} %b"), &format!("{start}; %e = {rem} {t} %x, {divisor}; {test}"));
            }
            suite.add(t, &format!("{t} %a"), &format!("%r = {div} {t} %a, {divisor}"));
            let multiple =
                format!("%k = lshr {t} %a, {}; %m = mul {exact_product} {t} %k, {divisor}", splat(t, t.bits - 1));
            suite.add(
                t,
                &format!("{t} %a"),
                &format!("{multiple}; %x = freeze {t} %m; %r = {div} exact {t} %x, {divisor}"),
            );
        }
    }
    suite.passes_on(Target::ALL);
}

#[test]
fn questions_about_all_lanes() {
    let mut suite = Suite::default();
    for t in types(VECTORS).chain(types("<64 x i8>, <3 x i32>, <4 x i64>")) {
        let (flags, lane, bits) = (t.of(ty("i1")), t.lane(), format!("i{}", t.lanes()));
        // Random lanes are never all alike, so only one lane, or none, keeps a random bit.
        let start = format!(
            "%few = and {t} %a, {}; %most = xor {t} %few, {}",
            mixed(t, &[[0; 63].as_slice(), &[1]].concat()[64 - t.lanes() as usize..]),
            splat(t, -1)
        );
        let mut add = |returns: &str, body: String| suite.add(returns, &format!("{t} %a"), &format!("{start}; {body}"));
        for source in ["%few", "%most", "%a"] {
            for op in ["or", "and", "xor"] {
                add("i1", format!("%c = trunc {t} {source} to {flags}; %r = {}", reduce(op, flags, "%c")));
                for predicate in ["eq", "ne", "slt"] {
                    add(
                        "i1",
                        format!(
                            "%c = icmp {predicate} {t} {source}, {}; %r = {}",
                            splat(t, 0),
                            reduce(op, flags, "%c")
                        ),
                    );
                }
            }
            for (op, bound) in [("or", 0), ("and", -1)] {
                add("i1", format!("%all = {}; %r = icmp eq {lane} %all, {bound}", reduce(op, t, source)));
                let gathered =
                    format!("%c = icmp ugt {t} {source}, {}; %n = bitcast {flags} %c to {bits}", splat(t, 0));
                add("i1", format!("{gathered}; %r = icmp ne {bits} %n, {bound}"));
            }
        }
        let counts = with_bits(t, 32);
        add(
            "i32",
            format!(
                "%c = icmp slt {t} %a, %most; %n = zext {flags} %c to {counts}; %r = {}",
                reduce("add", counts, "%n")
            ),
        );
    }
    suite.passes_on(Target::ALL);
}

#[test]
fn sums_of_distances_and_products() {
    let mut suite = Suite::default();
    for (t, extension) in types("<4 x i8>, <8 x i8>, <16 x i8>, <48 x i8>, <8 x i16>, <16 x i16>, <6 x i16>")
        .flat_map(|t| EXTENSIONS.map(|each| (t, each)))
    {
        let (w, both) = (with_bits(t, 32), format!("{t} %a, {t} %b"));
        let start = format!("%x = {extension} {t} %a to {w}; %y = {extension} {t} %b to {w}; %p = mul {w} %x, %y");
        let distance = format!("%d = sub {w} %x, %y; %e = call {w} @llvm.abs.{}({w} %d, i1 true)", w.suffix());
        for terms in ["%x", "%p", "%e"] {
            suite.add("i32", &both, &format!("{start}; {distance}; %r = {}", reduce("add", w, terms)));
        }
        let half = Ty { count: t.count / 2, ..w };
        let [even, odd] =
            [0, 1].map(|first| format!("shufflevector {w} %p, {w} poison, {}", mask((first..t.count).step_by(2))));
        suite.add(half, &both, &format!("{start}; %even = {even}; %odd = {odd}; %r = add {half} %even, %odd"));
    }
    suite.passes_on(Target::ALL);
}

#[test]
fn vectors_that_are_written_as_scalars() {
    let mut suite = Suite::default();
    for t in types("<4 x i32>, <8 x i16>, <16 x i8>, <2 x i64>, <4 x float>, <2 x double>, <8 x float>, <4 x double>") {
        let (lane, count, both) = (t.lane(), t.count, format!("{t} %a, {t} %b"));
        let [add, sub] = if t.is_float() { ["fadd", "fsub"] } else { ["add", "sub"] };
        let each = |line: &dyn Fn(u32) -> String| (0..count).map(line).collect::<String>();
        let lanes = each(&|n| {
            format!("%e{n} = extractelement {t} %a, i32 {n}; %e{} = extractelement {t} %b, i32 {n}; ", count + n)
        });
        let all = inserts(t, 0..count);
        for op in [add, sub] {
            let pairs = each(&|n| format!("%s{n} = {op} {lane} %e{}, %e{}; ", 2 * n, 2 * n + 1));
            suite.add(t, &both, &format!("{lanes}{pairs}{all}"));
        }
        for first in [0, 1] {
            let turns = each(&|n| {
                format!("%s{n} = {} {lane} %e{n}, %e{}; ", [sub, add][((n + first) % 2) as usize], count + n)
            });
            suite.add(t, &both, &format!("{lanes}{turns}{all}"));
        }
        let indices = with_bits(t, t.bits);
        let look_ups = each(&|n| {
            format!(
                "%i{n} = extractelement {indices} %at, i32 {n}; %s{n} = extractelement {t} %a, {} %i{n}; ",
                indices.lane()
            )
        });
        suite.add(
            t,
            &format!("{t} %a, {indices} %b"),
            &format!("%at = and {indices} %b, {}; {look_ups}{all}", splat(indices, count - 1)),
        );
        let loads = each(&|n| {
            format!(
                "%p{n} = getelementptr {lane}, ptr %p, i32 {}; %s{n} = load {lane}, ptr %p{n}, align 1; ",
                count - 1 - n
            )
        });
        suite.add(t, "ptr %p", &format!("{loads}{all}"));
        suite.add(t, "ptr %p", &format!("{loads}{}", inserts(t, (0..count).filter(|&n| n != 1))));
    }
    for (t, op) in
        types("<4 x i32>, <8 x i16>, <16 x i8>, <8 x i1>").flat_map(|t| ["add", "and", "mul"].map(|op| (t, op)))
    {
        let round = |step: u32| {
            let upper = mask((0..t.count).map(|lane| (lane + (t.count >> step)) % t.count));
            format!(
                "%u{step} = shufflevector {t} %a{0}, {t} poison, {upper}; %a{step} = {op} {t} %a{0}, %u{step}; ",
                step - 1
            )
        };
        let rounds: String = (1..=t.count.ilog2()).map(round).collect();
        suite.add(
            t.lane(),
            &format!("{t} %a0"),
            &format!("{rounds}%r = extractelement {t} %a{}, i32 0", t.count.ilog2()),
        );
    }
    suite.passes_on(Target::ALL);
}

#[test]
fn interleaved_loads_and_stores() {
    let mut suite = Suite::default();
    for (t, turns) in types("<8 x i8>, <16 x i8>, <4 x i16>, <4 x i32>, <2 x i64>, <16 x i16>")
        .flat_map(|t| [2, 3, 4].map(|turns| (t, turns)))
    {
        let (whole, double) = (Ty { count: turns * t.count, ..t }, Ty { count: 2 * t.count, ..t });
        if whole.size() > 512 {
            continue;
        }
        let taken = |turn: u32| {
            format!("shufflevector {whole} %all, {whole} poison, {}", mask((turn..whole.count).step_by(turns as usize)))
        };
        let start = format!("%all = load {whole}, ptr %p, align 1");
        suite.add(t, "ptr %p", &format!("{start}; %x = {}; %y = {}; %r = sub {t} %x, %y", taken(0), taken(turns - 1)));
        let in_turn = mask((0..whole.count).map(|lane| lane % turns * t.count + lane / turns));
        let body =
            format!("%all = shufflevector {double} %a, {double} %b, {in_turn}; store {whole} %all, ptr %p, align 1");
        suite.add("void", &format!("{double} %a, {double} %b, ptr %p"), &body);
    }
    suite.passes_on(Target::ALL);
}

#[test]
fn shifts_by_one_count_and_by_many() {
    let mut suite = Suite::default();
    for t in types(VECTORS) {
        let params = format!("{t} %a, {t} %b, {t} %c");
        let same = format!("%same = shufflevector {t} %c, {t} poison, {}", mask((0..t.count).map(|_| 1)));
        for counts in
            ["%c".to_owned(), "%same".into(), mixed(t, &[0, 1, 7, 3, 12]), mixed(t, &[1, 5, 2]), splat(t, t.bits / 2)]
        {
            for (op, low) in [("fshl", "%a"), ("fshl", "%b"), ("fshr", "%a"), ("fshr", "%b")] {
                suite.add(
                    t,
                    &params,
                    &format!("{same}; %r = call {t} @llvm.{op}.{}({t} %a, {t} {low}, {t} {counts})", t.suffix()),
                );
            }
        }
    }
    suite.passes_on(Target::ALL);
}

#[test]
fn floats_that_need_no_conversion() {
    let mut suite = Suite::default();
    for t in types("float, double, <4 x float>, <2 x double>, <8 x float>") {
        let (int, params) = (with_bits(t, t.bits), format!("{t} %a, {t} %b"));
        let bounded = format!(
            "%low = {}; %x = {}",
            call(t, "maxnum", "%a", &splat(t, "-1000.0")),
            call(t, "minnum", "%low", &splat(t, "1000.0"))
        );
        suite.add(t, &params, &format!("{bounded}; %i = fptosi {t} %x to {int}; %r = sitofp {int} %i to {t}"));
        suite.add(
            int,
            &params,
            &format!("{bounded}; %y = fmul {t} %x, {}; %r = fptosi {t} %y to {int}", splat(t, "16.0")),
        );
        suite.add(t, &params, &format!("%r = frem {t} %a, {}", splat(t, "4.0")));
        suite.add(t, &params, &format!("%r = {}", call(t, "minimum", "%a", &splat(t, "2.0"))));
        let power = format!(
            "%n = and {int} %i, {}; %p = shl {int} {}, %n; %f = uitofp {int} %p to {t}",
            splat(int, 31),
            splat(int, 1)
        );
        for op in ["fmul", "fdiv"] {
            suite.add(t, &format!("{int} %i"), &format!("{power}; %r = {op} {t} {}, %f", splat(t, "-9.0")));
        }
        suite.add(
            t,
            &format!("{int} %i"),
            &format!("%f = sitofp {int} %i to {t}; %r = fmul {t} %f, {}", splat(t, "0.125")),
        );
    }
    for (lane, predicate) in
        ["float", "double"].into_iter().flat_map(|lane| ["olt", "ueq", "une"].map(|each| (lane, each)))
    {
        let (params, test) = (
            format!("{lane} %a, {lane} %b, <8 x i32> %x, <8 x i32> %y"),
            format!("%c = fcmp {predicate} {lane} %a, %b"),
        );
        suite.add("i32", &params, &format!("{test}; %r = sext i1 %c to i32"));
        suite.add("<8 x i32>", &params, &format!("{test}; %r = select i1 %c, <8 x i32> %x, <8 x i32> %y"));
    }
    suite.passes_on(Target::ALL);
}
