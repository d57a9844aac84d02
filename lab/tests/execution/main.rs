//! Every supported construct, run on every target beside the interpreter and LLVM's code.

mod corners;
mod idioms;
mod intrinsics;
mod ir;
mod language;
mod riscv;

use lanescope_core::Target;
use lanescope_lab::execute::{Case, Plan, faults};
use lanescope_lab::types::{Ty, ty};

/// Functions, each given as its result type, its parameters and a body that defines `%r`.
#[derive(Default)]
struct Suite(Vec<Case>);

impl Suite {
    fn add(&mut self, returns: impl std::fmt::Display, params: &str, body: &str) {
        let (name, returns) = (format!("case{}", self.0.len()), returns.to_string());
        let ret = if returns == "void" { "void".into() } else { format!("{} %r", ty(&returns)) };
        let text =
            format!("define {returns} @{name}({params}) {{\n  {}\n  ret {ret}\n}}\n", body.replace("; ", "\n  "));
        self.0.push(Case::new(name, text, false));
    }

    /// `%r = call`, of arguments of these types.
    fn call(&mut self, returns: Ty, name: &str, params: &[Ty], last: &str) {
        let params: Vec<String> = params.iter().enumerate().map(|(index, ty)| format!("{ty} %a{index}")).collect();
        let params = params.join(", ");
        self.add(returns, &params, &format!("%r = call {returns} @{name}({params}{last})"));
    }

    /// Adds each `define` of a file that is not `internal`, together with the lines since the one before it.
    fn file(&mut self, text: &str, links: bool) {
        let mut own = String::new();
        for piece in text.split_inclusive("\n}\n") {
            own += piece;
            let header = piece.lines().find(|line| line.starts_with("define ")).expect("a piece ends in a function");
            if !header.starts_with("define internal") {
                let name = header.split(['@', '(']).nth(1).expect("a function has a name").to_owned();
                self.0.push(Case::new(name, std::mem::take(&mut own), links));
            }
        }
    }

    fn passes_on(&self, targets: &[Target]) {
        self.runs_right(targets, true);
    }

    fn runs_right(&self, targets: &[Target], beside_llvm: bool) {
        let support = include_str!("../programs/support.ll");
        let mut all = Vec::new();
        for &target in targets {
            let found = faults(Plan { target, inputs: 24, beside_llvm, support }, &self.0).unwrap();
            all.extend(found.into_iter().map(|fault| format!("{}: {fault}", target.name())));
        }
        assert!(all.is_empty(), "{}\n{} faults in {} functions", all.join("\n"), all.len(), self.0.len());
    }
}

fn types(list: &str) -> impl Iterator<Item = Ty> + Clone {
    list.split(", ").map(ty)
}

const INTEGERS: &str = "i8, i16, i32, i64, <16 x i8>, <8 x i16>, <4 x i32>, <2 x i64>, <8 x i8>, <4 x i16>, <2 x i32>, \
    <4 x i8>, <2 x i16>, <3 x i32>, <5 x i8>, <1 x i64>, <8 x i32>, <12 x i16>";
const ODD_INTEGERS: &str =
    "i1, i3, i24, i33, i65, i128, <4 x i1>, <16 x i1>, <3 x i1>, <4 x i7>, <2 x i48>, <2 x i96>, <2 x i128>";
const FLOATS: &str =
    "float, double, <4 x float>, <2 x double>, <2 x float>, <3 x float>, <1 x double>, <8 x float>, <5 x double>";

fn splat(ty: Ty, number: impl std::fmt::Display) -> String {
    if ty.count == 0 { number.to_string() } else { format!("splat ({} {number})", ty.lane()) }
}

/// A constant whose lanes go round these numbers.
fn mixed(ty: Ty, numbers: &[i64]) -> String {
    let lanes: Vec<String> =
        numbers.iter().cycle().take(ty.lanes() as usize).map(|each| format!("{} {each}", ty.lane())).collect();
    if ty.count == 0 { numbers[0].to_string() } else { format!("<{}>", lanes.join(", ")) }
}

#[test]
fn integer_arithmetic() {
    let mut suite = Suite::default();
    for t in types(INTEGERS).chain(types(ODD_INTEGERS)) {
        let both = format!("{t} %a, {t} %b");
        for op in ["add", "sub", "and", "or", "xor"] {
            suite.add(t, &both, &format!("%r = {op} {t} %a, %b"));
        }
        for op in ["shl", "lshr", "ashr"] {
            suite.add(
                t,
                &both,
                &format!("%n = and {t} %b, {}; %r = {op} {t} %a, %n", splat(t, (1 << t.bits.ilog2()) - 1)),
            );
            suite.add(t, &both, &format!("%r = {op} {t} %a, {}", splat(t, t.bits * 2 / 3)));
            suite.add(
                t,
                &both,
                &format!("%r = {op} {t} %a, {}", mixed(t, &[i64::from(t.bits) - 1, 0, i64::from(t.bits) / 2])),
            );
        }
        suite.add(t, &both, &format!("%r = freeze {t} %a"));
    }
    for t in types(INTEGERS) {
        let both = format!("{t} %a, {t} %b");
        for op in ["mul", "udiv", "sdiv", "urem", "srem"] {
            suite.add(t, &both, &format!("%odd = or {t} %b, {}; %r = {op} {t} %a, %odd", splat(t, 1)));
            for constant in [splat(t, 7), splat(t, 8), splat(t, -10), mixed(t, &[3, 1, -4, 100])] {
                suite.add(t, &both, &format!("%r = {op} {t} %a, {constant}"));
            }
        }
    }
    for op in [
        "add nuw",
        "add nsw",
        "sub nsw",
        "mul nuw nsw",
        "shl nuw",
        "lshr exact",
        "ashr exact",
        "sdiv exact",
        "or disjoint",
    ] {
        types("i16, <4 x i32>")
            .for_each(|t| suite.add(t, &format!("{t} %a"), &format!("%r = {op} {t} %a, {}", splat(t, 2))));
    }
    suite.passes_on(Target::ALL);
}

#[test]
fn float_arithmetic() {
    let mut suite = Suite::default();
    for t in types(FLOATS) {
        for op in ["fadd", "fsub", "fmul", "fdiv", "frem", "fadd fast", "fmul nnan nsz"] {
            suite.add(t, &format!("{t} %a, {t} %b"), &format!("%r = {op} {t} %a, %b"));
        }
        suite.add(t, &format!("{t} %a"), &format!("%r = fneg {t} %a"));
    }
    suite.passes_on(Target::ALL);
}

#[test]
fn comparisons_and_selects() {
    let mut suite = Suite::default();
    let integer = "eq ne ugt uge ult ule sgt sge slt sle".split(' ').map(|name| format!("icmp {name}"));
    let float = "false oeq ogt oge olt ole one ord uno ueq ugt uge ult ule une true"
        .split(' ')
        .map(|name| format!("fcmp {name}"));
    let integers = types(INTEGERS)
        .chain(types("i1, i24, i128, <4 x i1>, ptr, <2 x ptr>"))
        .flat_map(|t| integer.clone().map(move |op| (t, op)));
    for (t, compare) in integers.chain(types(FLOATS).flat_map(|t| float.clone().map(move |op| (t, op)))) {
        let (both, mask) = (format!("{t} %a, {t} %b"), t.of(Ty::int(1)));
        suite.add(mask, &both, &format!("%r = {compare} {t} %a, %b"));
        suite.add(
            t,
            &format!("{both}, {t} %x"),
            &format!("%c = {compare} {t} %a, %b; %r = select {mask} %c, {t} %x, {t} %b"),
        );
        if t.count == 0 {
            let body = format!(
                "%c = {compare} {t} %a, %b; br i1 %c, label %yes, label %no; yes:; store i8 1, ptr %p; br label %no; no:"
            );
            suite.add("void", &format!("{both}, ptr %p"), &body);
        }
    }
    for t in types(INTEGERS).chain(types(ODD_INTEGERS)).chain(types(FLOATS)) {
        for condition in [Ty::int(1), t.of(Ty::int(1))] {
            suite.add(
                t,
                &format!("{condition} %c, {t} %a, {t} %b"),
                &format!("%r = select {condition} %c, {t} %a, {t} %b"),
            );
        }
    }
    suite.passes_on(Target::ALL);
}

#[test]
fn casts() {
    let mut suite = Suite::default();
    let lanes = || types("i1, i8, i16, i24, i32, i64, i128, float, double, ptr");
    for (from, to) in lanes().flat_map(|from| lanes().map(move |to| (from, to))).filter(|(from, to)| from != to) {
        let names = match (from.to_string().as_bytes()[0], to.to_string().as_bytes()[0]) {
            (b'i', b'i') if from.bits > to.bits => "trunc",
            (b'i', b'i') => "zext sext",
            (b'i', b'p') => "inttoptr",
            (b'p', b'i') => "ptrtoint",
            (b'p', _) | (_, b'p') => continue,
            _ if from.bits.max(to.bits) > 64 => continue,
            (b'i', _) => "sitofp uitofp",
            (_, b'i') => "fptosi fptoui",
            (b'f', _) => "fpext",
            _ => "fptrunc",
        };
        let counts: &[u32] = if from.bits.max(to.bits) > 64 || from.bits == 24 || to.bits == 24 {
            &[0, 2]
        } else {
            &[0, 2, 3, 4, 8, 16]
        };
        for (name, &count) in names.split(' ').flat_map(|name| counts.iter().map(move |count| (name, count))) {
            // On x86, three doubles come back partly on the x87 stack, which we refuse.
            let count = if count == 3 && to == Ty::float(64) { 5 } else { count };
            let (from, to) = (from.times(count), to.times(count));
            suite.add(to, &format!("{from} %a"), &format!("%r = {name} {from} %a to {to}"));
        }
    }
    let all = || {
        types(INTEGERS)
            .chain(types(ODD_INTEGERS))
            .chain(types(FLOATS))
            .chain(types("i4, i96, <8 x i1>, <32 x i1>, <3 x i8>, <2 x i4>"))
    };
    for (from, to) in all()
        .flat_map(|from| all().map(move |to| (from, to)))
        .filter(|(from, to)| from != to && from.size() == to.size())
    {
        suite.add(to, &format!("{from} %a"), &format!("%r = bitcast {from} %a to {to}"));
    }
    suite.passes_on(Target::ALL);
}

#[test]
fn a_bitcast_to_the_same_type_needs_no_optional_rule() {
    let mut suite = Suite::default();
    for t in types(INTEGERS).chain(types(ODD_INTEGERS)).chain(types(FLOATS)) {
        suite.add(t, &format!("{t} %a"), &format!("%r = bitcast {t} %a to {t}"));
    }
    let optional = lanescope_core::rules().into_iter().filter(|rule| rule.optional);
    let disabled: Vec<String> = optional.map(|rule| rule.id).collect();
    suite.0.iter_mut().for_each(|case| case.options.disabled.clone_from(&disabled));
    suite.passes_on(&[Target::Sse2, Target::Neon, Target::Rvv]);
}

#[test]
fn lanes_and_memory() {
    let mut suite = Suite::default();
    for t in types(INTEGERS).chain(types(ODD_INTEGERS)).chain(types(FLOATS)).chain(types("ptr, <2 x ptr>")) {
        if t.size().is_multiple_of(8) {
            suite.add(t, "ptr %p", &format!("%at = getelementptr i8, ptr %p, i64 -3; %r = load {t}, ptr %at, align 1"));
            suite.add("void", &format!("{t} %a, ptr %p"), &format!("store {t} %a, ptr %p"));
        }
        let body = format!("%s = alloca {t}; store volatile {t} %a, ptr %s; %r = load volatile {t}, ptr %s");
        suite.add(t, &format!("{t} %a"), &body);
        let (lane, count) = (t.lane(), t.count);
        for index in [0, count / 2, count.saturating_sub(1)]
            .map(|index| index.to_string())
            .into_iter()
            .chain(["%i".into()])
            .filter(|_| count > 0)
        {
            let (params, in_range) = (format!("{t} %v, {lane} %x, i32 %any"), format!("%i = urem i32 %any, {count}"));
            suite.add(lane, &params, &format!("{in_range}; %r = extractelement {t} %v, i32 {index}"));
            suite.add(t, &params, &format!("{in_range}; %r = insertelement {t} %v, {lane} %x, i32 {index}"));
        }
        for (length, stride) in
            [(count, 1), (count, 3), (count / 2, 2), (2 * count, 5), (count, 0)].into_iter().filter(|each| each.0 > 0)
        {
            let indices: Vec<i64> = (0..length).map(|place| ((place * stride + 1) % (2 * count)).into()).collect();
            let mask = Ty::int(32).times(length);
            let shuffle = format!("%r = shufflevector {t} %a, {t} %b, {mask} {}", mixed(mask, &indices));
            suite.add(t.times(length), &format!("{t} %a, {t} %b"), &shuffle);
        }
    }
    for length in [0, 1, 3, 7, 8, 15, 16, 24, 33, 64, 100] {
        let params = "ptr %p, ptr %q, i8 %x";
        suite.add("void", params, &format!("call void @llvm.memset.p0.i64(ptr %p, i8 %x, i64 {length}, i1 false)"));
        suite.add(
            "void",
            params,
            &format!("call void @llvm.memmove.p0.p0.i64(ptr %p, ptr %q, i64 {length}, i1 false)"),
        );
        let copy = format!(
            "%to = getelementptr i8, ptr %p, i64 101; call void @llvm.memcpy.p0.p0.i32(ptr %to, ptr %p, i32 {length}, i1 false)"
        );
        suite.add("void", params, &copy);
    }
    suite.passes_on(Target::ALL);
}

#[test]
fn generic_intrinsics() {
    let mut suite = Suite::default();
    for t in types(INTEGERS).chain(types(FLOATS)).chain(types("i24, i65, i96, i128, <2 x i48>")) {
        let by_count = match t.is_float() {
            true => ["fabs sqrt", "copysign minnum maxnum minimum maximum", "fmuladd fma"],
            false => ["ctpop bswap bitreverse", "smin smax umin umax sadd.sat uadd.sat ssub.sat usub.sat", "fshl fshr"],
        };
        for (count, names) in (1..).zip(by_count) {
            for name in names.split(' ').filter(|&name| name != "bswap" || t.bits.is_multiple_of(16)) {
                suite.call(t, &format!("llvm.{name}.{}", t.suffix()), &vec![t; count], "");
            }
        }
        for name in ["abs", "ctlz", "cttz"].into_iter().filter(|_| !t.is_float()) {
            [", i1 false", ", i1 true"]
                .iter()
                .for_each(|edge| suite.call(t, &format!("llvm.{name}.{}", t.suffix()), &[t], edge));
        }
    }
    for t in types(INTEGERS).chain(types(FLOATS)).chain(types("<4 x i1>, <16 x i1>, <3 x i1>")).filter(|t| t.count > 0)
    {
        let names = if t.is_float() {
            "fadd fmul fmin fmax fminimum fmaximum"
        } else {
            "add mul and or xor smin smax umin umax"
        };
        for name in names.split(' ') {
            let params = if matches!(name, "fadd" | "fmul") { vec![t.lane(), t] } else { vec![t] };
            suite.call(t.lane(), &format!("llvm.vector.reduce.{name}.{}", t.suffix()), &params, "");
        }
    }
    suite.passes_on(Target::ALL);
}

#[test]
fn arguments_on_the_stack_and_spills() {
    let mut suite = Suite::default();
    // llc-22 crashes on a <3 x float> on the stack of AArch64.
    for t in types(INTEGERS).chain(types(ODD_INTEGERS)).chain(types(FLOATS)).filter(|&t| t != ty("<3 x float>")) {
        // The odd `i8` and `float` put whatever follows them out of step.
        let params: String = (0..11)
            .map(|index| format!(", {t} %a{index}{}", if index == 8 { ", i8 %b, float %c" } else { "" }))
            .collect();
        for index in [2, 3, 7, 8, 9, 10] {
            suite.add(t, &format!("i8 %first{params}"), &format!("%r = freeze {t} %a{index}"));
        }
    }
    for (t, extension) in types("i1, i8, i16").flat_map(|t| ["zeroext", "signext"].map(|extension| (t, extension))) {
        suite.add(format!("{extension} {t}"), "i32 %a", &format!("%r = trunc i32 %a to {t}"));
        ["zext", "sext"]
            .iter()
            .for_each(|cast| suite.add("i64", &format!("{t} {extension} %a"), &format!("%r = {cast} {t} %a to i64")));
    }
    for t in types("i64, i8, double, <4 x i32>, <2 x float>") {
        let loads: String = (0..40).map(|index| format!("%p{index} = getelementptr i64, ptr %p, i64 {index}; %v{index} = load volatile {t}, ptr %p{index}, align 8; ")).collect();
        let stores: Vec<String> = (0..40)
            .map(|index| format!("store volatile {t} %v{}, ptr %p{index}, align 8", (7 * index + 3) % 40))
            .collect();
        suite.add("void", "ptr %p", &(loads + &stores.join("; ")));
    }
    suite.passes_on(Target::ALL);
}

#[test]
fn a_splat_with_undefined_lanes_is_not_kept_for_its_number() {
    let mut suite = Suite::default();
    for (op, number) in [("mul", -855663236), ("shl", 19)] {
        let constant = format!("poison, i32 {number}, i32 poison, i32 {number}");
        suite.add("<4 x i32>", "<4 x i32> %a", &format!("%r = {op} <4 x i32> %a, <i32 {constant}>"));
    }
    suite.passes_on(Target::ALL);
}

#[test]
fn register_groups_and_masks() {
    let mut suite = Suite::default();
    for t in types("<128 x i8>, <64 x i16>, <32 x float>, <16 x i64>, <16 x i32>, <1 x i8>, <48 x i8>") {
        let (mask, count, lane) = (t.of(Ty::int(1)), i64::from(t.count), t.lane());
        let (params, indices) = (format!("{t} %a, {mask} %m, {t} %b, {mask} %n, i64 %i, {lane} %x"), t.of(Ty::int(32)));
        let mut add = |returns: Ty, body: &str| suite.add(returns, &params, body);
        let (op, compare) = if t.is_float() { ("fsub", "fcmp ult") } else { ("sub", "icmp sge") };
        add(t, &format!("%by = select {mask} %m, {t} %b, {t} zeroinitializer; %r = {op} {t} %a, %by"));
        add(mask, &format!("%c = {compare} {t} %a, %b; %d = and {mask} %c, %n; %r = xor {mask} %d, %m"));
        add(Ty::int(t.count), &format!("%r = bitcast {mask} %n to i{count}"));
        add(lane, &format!("%at = urem i64 %i, {count}; %r = extractelement {t} %b, i64 %at"));
        add(t, &format!("%at = urem i64 %i, {count}; %r = insertelement {t} %a, {lane} %x, i64 %at"));
        add(t, &format!("%r = insertelement {t} %a, {lane} %x, i64 {}", count - 1));
        let picks: [&dyn Fn(i64) -> i64; 5] =
            [&|n| count - 1 - n, &|n| n + count * 3 / 4, &|n| 2 * n + 1, &|n| n / 2 + n % 2 * count, &|n| {
                n * n * 7 % (2 * count)
            }];
        for pick in picks {
            let lanes: Vec<i64> = (0..count).map(pick).collect();
            add(t, &format!("%r = shufflevector {t} %a, {t} %b, {indices} {}", mixed(indices, &lanes)));
        }
    }
    suite.add(
        "<1 x float>",
        "<8 x i32> %a",
        "%x = extractelement <8 x i32> %a, i64 7; %r = bitcast i32 %x to <1 x float>",
    );
    let flipped = "%x = xor <4 x i32> %a, <i32 99, i32 99, i32 99, i32 0>";
    suite.add(
        "<4 x i32>",
        "<4 x i32> %a, i32 %y",
        &format!("{flipped}; %r = insertelement <4 x i32> %x, i32 %y, i64 0"),
    );
    // These take several groups, or one register for each lane, and soon go by address and then on the stack.
    for t in types("<32 x i64>, <64 x i64>, <17 x i64>, <33 x float>, <256 x i1>, <129 x i1>, <3 x i24>, <1 x i1>") {
        let params = format!("<2 x i8> %first, {t} %a, i64 %between, {t} %b, {t} %c, i64 %last");
        for name in ["a", "b", "c"] {
            suite.add(t.lane(), &params, &format!("%r = extractelement {t} %{name}, i64 {}", t.count - 1));
        }
        suite.add("i64", &params, "%r = sub i64 %last, %between");
        if t.bits >= 32 {
            suite.add(t, &params, &format!("%r = freeze {t} %b"));
        }
    }
    // Short vectors arrive in the middle of the groups that the long one is allocated in, and outnumber those.
    let params: String = (0..7).map(|index| format!("<4 x i32> %a{index}, ")).collect();
    for index in 0..7 {
        let sums: String = (1..7).map(|at| format!("%s{at} = xor <4 x i32> %s{}, %a{at}; ", at - 1)).collect();
        let last = format!(
            "%w = shufflevector <4 x i32> %s6, <4 x i32> %a{index}, <32 x i32> {}",
            mixed(ty("<32 x i32>"), &[0, 5, 2, 7, 1])
        );
        let body = format!("%s0 = add <4 x i32> %a0, %a{index}; {sums}{last}; %r = mul <32 x i32> %w, %long");
        suite.add("<32 x i32>", &format!("{params}<32 x i32> %long"), &body);
    }
    suite.passes_on(&[Target::Rvv]);
}

#[test]
fn vectors_of_many_registers() {
    let mut suite = Suite::default();
    let (t, indices) = (ty("<640 x i8>"), ty("<640 x i32>"));
    let scattered: Vec<i64> = (0..640).map(|lane| lane * lane * 37 % 1279).collect();
    let both = format!(
        "%a = load {t}, ptr %p, align 1; %q = getelementptr i8, ptr %p, i64 77; %b = load {t}, ptr %q, align 1"
    );
    let shuffle = format!("%s = shufflevector {t} %a, {t} %b, {indices} {}", mixed(indices, &scattered));
    suite.add("void", "ptr %p", &format!("{both}; {shuffle}; store {t} %s, ptr %p, align 1"));
    let insert = |at: i64| {
        format!("%x{at} = add i8 %x, {at}; %v{} = insertelement {t} %v{at}, i8 %x{at}, i64 {}; ", at + 1, at * 53 % 600)
    };
    let inserts: String = (0..100).map(insert).collect();
    suite.add(
        "void",
        "ptr %p, i8 %x",
        &format!("%v0 = load {t}, ptr %p, align 1; {inserts}store {t} %v100, ptr %p, align 1"),
    );
    for length in [129, 300] {
        let copy = format!("call void @llvm.memcpy.inline.p0.p0.i64(ptr %to, ptr %p, i64 {length}, i1 false)");
        suite.add("void", "ptr %p", &format!("%to = getelementptr i8, ptr %p, i64 301; {copy}"));
        suite.add(
            "void",
            "ptr %p, i8 %x",
            &format!("call void @llvm.memset.inline.p0.i64(ptr %p, i8 %x, i64 {length}, i1 false)"),
        );
    }
    suite.passes_on(&[Target::Sse41, Target::Neon, Target::Rvv]);
}

#[test]
fn control_flow_and_stack_slots() {
    let mut suite = Suite::default();
    suite.file(include_str!("../programs/control.ll"), false);
    suite.passes_on(Target::ALL);
}

#[test]
fn a_wide_phi_in_a_huge_loop() {
    let step = |n: usize| {
        format!(
            "b{n}:\n  %v{} = xor <4 x i32> %v{n}, <i32 {n}, i32 1, i32 7{n}, i32 3>\n  %c{n} = icmp eq i8 %k, {}\n  \
         br i1 %c{n}, label %end, label %b{}\n",
            n + 1,
            n as i8,
            n + 1
        )
    };
    let (blocks, incoming): (String, String) = (1..300).map(|n| (step(n), format!("[ %v{}, %b{n} ], ", n + 1))).unzip();
    let text = format!(
        "define <4 x i32> @huge(<4 x i32> %x, i8 %first) {{\nentry:\n  br label %head\nhead:\n  \
 %v1 = phi <4 x i32> [ %x, %entry ], [ %r, %end ]\n  %k = phi i8 [ %first, %entry ], [ %next, %end ]\n  \
 br label %b1\n{blocks}b300:\n  br label %end\nend:\n  %met = phi <4 x i32> {incoming}[ zeroinitializer, %b300 ]\n  \
 %r = mul <4 x i32> %met, splat (i32 3)\n  %next = add i8 %k, 1\n  %low = and i8 %next, 3\n  \
 %done = icmp eq i8 %low, 0\n  br i1 %done, label %out, label %head\nout:\n  ret <4 x i32> %r\n}}\n"
    );
    let mut suite = Suite::default();
    suite.file(&text, false);
    suite.passes_on(Target::ALL);
}

#[test]
fn calls_and_globals() {
    let mut suite = Suite::default();
    suite.file(include_str!("../programs/linked.ll"), true);
    // Each type goes out to LLVM's code and back, in registers and on the stack, while a value must survive the call.
    for (index, t) in
        types("i1, i8, i32, i128, float, double, <4 x i32>, <2 x float>, <4 x i8>, <3 x i32>, <8 x i32>, <4 x i1>, <3 x i64>, <9 x i32>, \
            <17 x i64>, <2 x i128>")
            .enumerate()
    {
        let (name, op) = (format!("pass{index}"), if t.is_float() { "fsub" } else { "sub" });
        let arguments = format!("{t} %a, ").repeat(9);
        let body = format!("%got = call {t} @last.{}({arguments}{t} %b)\n  %r = {op} {t} %got, %a", t.suffix());
        let text = format!(
            "declare {t} @last.{}({})\ndefine {t} @{name}({t} %a, {t} %b) {{\n  {body}\n  ret {t} %r\n}}\n",
            t.suffix(),
            vec![t.to_string(); 10].join(", ")
        );
        suite.0.push(Case::new(name, text, true));
    }
    suite.passes_on(Target::ALL);
}

#[test]
fn the_harness_notices_a_difference() {
    // The interpreter takes any call to give some value of its own, which the real callee does not.
    let text = "declare i64 @mix(i64)\ndefine i64 @f(i64 %x) {\n  %r = call i64 @mix(i64 %x)\n  ret i64 %r\n}\n";
    let plan =
        Plan { target: Target::Sse2, inputs: 4, beside_llvm: false, support: include_str!("../programs/support.ll") };
    let found = faults(plan, &[Case::new("f".into(), text.into(), false)]).unwrap();
    assert!(found.len() == 1 && found[0].starts_with("our code "), "{found:?}");
}
