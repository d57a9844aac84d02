//! Aggregates, `sret`, `byval`, halves and function pointers, across calls between our code and LLVM's.

use lanescope_core::Target;
use lanescope_lab::linked::Linked;
use lanescope_lab::options;

/// `main` must give 0, whichever of the two modules is ours.
fn agree(callers: &str, callees: &str) {
    agree_on(Target::ALL, callers, callees);
}

fn agree_on(targets: &[Target], callers: &str, callees: &str) {
    for &target in targets {
        for (ours, theirs, role) in [(callers, callees, "caller"), (callees, callers, "callee")] {
            let status = Linked::new(ours, &options(target)).and_then(|linked| linked.run(theirs));
            let status = status.unwrap_or_else(|error| panic!("{}, as the {role}: {error}", target.name()));
            assert_eq!(status, 0, "{}, as the {role}", target.name());
        }
    }
}

/// A type, with each member's indices and type.
struct Shape {
    text: String,
    members: Vec<(String, &'static str)>,
}

impl Shape {
    fn of(brackets: [&str; 2], members: &[&'static str]) -> Self {
        let text = match brackets {
            ["[", "]"] => format!("[{} x {}]", members.len(), members[0]),
            [open, close] => format!("{open} {} {close}", members.join(", ")),
        };
        Self { text, members: (0..).map(|index: u32| index.to_string()).zip(members.iter().copied()).collect() }
    }

    fn around(first: &'static str, inner: Shape) -> Self {
        let nested = inner.members.into_iter().map(|(path, ty)| (format!("1, {path}"), ty));
        let members = [("0".to_owned(), first)].into_iter().chain(nested).collect();
        Self { text: format!("{{ {first}, {} }}", inner.text), members }
    }

    /// Defines `%made`, whose members are read from the noise at `start`.
    fn make(&self, start: usize) -> String {
        let mut text = String::new();
        let mut whole = "poison".to_owned();
        for (index, (path, ty)) in self.members.iter().enumerate() {
            text += &format!("%m{index} = load volatile {ty}, {}\n", noise_at(start + 3 * index));
            text += &format!("%w{index} = insertvalue {} {whole}, {ty} %m{index}, {path}\n", self.text);
            whole = format!("%w{index}");
        }
        text.replace(&format!("{whole} ="), "%made =")
    }

    /// Ends the program with `status` unless `%got` is what [`Self::make`] makes.
    fn check(&self, start: usize, status: usize) -> String {
        let mut text = String::new();
        for (index, (path, ty)) in self.members.iter().enumerate() {
            text += &format!("%g{index} = extractvalue {} %got, {path}\n%s{index} = alloca {ty}\n", self.text);
            text += &format!("store {ty} %g{index}, ptr %s{index}\n");
            let size = format!("i64 ptrtoint (ptr getelementptr (<{{ {ty} }}>, ptr null, i64 1) to i64)");
            let wanted = noise_at(start + 3 * index).replace(", align 1", "");
            text += &format!("call void @expect(ptr %s{index}, {wanted}, {size}, i32 {status})\n");
        }
        text
    }
}

fn noise_at(offset: usize) -> String {
    format!("ptr getelementptr (i8, ptr @noise, i64 {offset}), align 1")
}

/// No byte has its bit 6 set, so no float is a NaN.
fn common() -> String {
    let bytes: Vec<String> = (0..200u32).map(|index| format!("i8 {}", (index * 37 + 11) & 0xbf)).collect();
    format!("@noise = internal global [200 x i8] [{}]\n{EXPECT}", bytes.join(", "))
}

const EXPECT: &str = "declare i32 @memcmp(ptr, ptr, i64)
declare void @exit(i32)
define internal void @expect(ptr %a, ptr %b, i64 %size, i32 %status) {
  %order = call i32 @memcmp(ptr %a, ptr %b, i64 %size)
  %same = icmp eq i32 %order, 0
  br i1 %same, label %good, label %bad
good:
  ret void
bad:
  call void @exit(i32 %status)
  unreachable
}
";

fn shapes() -> Vec<Shape> {
    let (plain, packed, array) = (["{", "}"], ["<{", "}>"], ["[", "]"]);
    vec![
        Shape::of(plain, &["i32"]),
        Shape::of(plain, &["i64", "double"]),
        Shape::of(plain, &["i8", "i16", "i32"]),
        Shape::of(plain, &["float", "float"]),
        Shape::of(plain, &["half", "i128"]),
        Shape::of(plain, &["<4 x i32>", "<2 x double>"]),
        Shape::of(plain, &["<2 x float>", "<8 x i8>", "ptr"]),
        Shape::of(plain, &["<8 x i32>", "i16"]),
        Shape::of(packed, &["i8", "i64", "i16", "i32", "i8"]),
        Shape::of(array, &["i64"; 2]),
        Shape::of(array, &["<4 x float>"; 4]),
        Shape::of(array, &["double"; 2]),
        Shape::of(array, &["i32"; 12]),
        Shape::of(array, &["<8 x i16>"; 10]),
        Shape::around("i8", Shape::of(array, &["i64"; 3])),
        Shape::around("double", Shape::of(plain, &["i16", "<4 x i32>"])),
    ]
}

/// Arguments before the one under test, which leave it all, one or none of the registers.
fn fillers() -> [String; 4] {
    [(0, 0), (5, 7), (7, 7), (9, 9)].map(|(words, floats)| "i64 1, ".repeat(words) + &"double 1.0, ".repeat(floats))
}

/// Writes both modules. `each` gives the bodies of a caller and of its callee, from the arguments that come first.
fn across_calls(each: impl Fn(&Shape, &str, &str, usize) -> [String; 2]) {
    let (mut callers, mut callees, mut main) = (common(), common(), String::new());
    let (shapes, fillers) = (shapes(), fillers());
    let cases = shapes.iter().flat_map(|shape| fillers.iter().map(move |before| (shape, before)));
    for (index, (shape, before)) in cases.enumerate() {
        let params = before.replace(" 1.0", "").replace(" 1", "");
        let [caller, callee] = each(shape, before, &params, index + 1);
        let named = |text: &str| text.replace("@callee", &format!("@callee{index}"));
        callers += &format!("define void @caller{index}() {{\n{}ret void\n}}\n", named(&caller));
        callers += &format!("declare void @callee{index}()\n");
        callees += &named(&callee);
        main += &format!("call void @caller{index}()\n");
    }
    agree(&format!("{callers}define i32 @main() {{\n{main}ret i32 0\n}}\n"), &callees);
}

const LAST: &str = "%after = alloca i64\nstore i64 %last, ptr %after\n";

#[test]
fn aggregates_are_arguments_and_results() {
    across_calls(|shape, before, params, status| {
        let ty = &shape.text;
        let last = format!("%last = load i64, {}\n", noise_at(0));
        let call = format!("%got = call {ty} @callee({before}{ty} %made, i64 %last)\n");
        let check_last = format!("{LAST}call void @expect(ptr %after, ptr @noise, i64 8, i32 {status})\n");
        let body = shape.check(1, status) + &check_last + &shape.make(50);
        [
            shape.make(1) + &last + &call + &shape.check(50, status),
            format!("define {ty} @callee({params}{ty} %got, i64 %last) {{\n{body}ret {ty} %made\n}}\n"),
        ]
    });
}

#[test]
fn sret_and_byval_go_through_memory() {
    across_calls(|shape, before, params, status| {
        let ty = &shape.text;
        let slots = format!("%in = alloca {ty}, align 16\n%out = alloca {ty}\nstore {ty} %made, ptr %in, align 16\n");
        let call = format!("call void @callee(ptr sret({ty}) %out, {before}ptr byval({ty}) align 16 %in)\n");
        // The callee spoils its copy, which must leave the caller's as it was.
        let unspoilt = format!("%got = load {ty}, ptr %in, align 16\n{}", shape.check(1, status));
        let result = format!("%got = load {ty}, ptr %out\n{}", shape.check(50, status)).replace('%', "%r");
        let header = format!("define void @callee(ptr sret({ty}) %out, {params}ptr byval({ty}) align 16 %in)");
        let stores = format!("store {ty} %made, ptr %out\nstore volatile {ty} %made, ptr %in, align 16\n");
        let body = format!("%got = load {ty}, ptr %in, align 16\n{}{}{stores}", shape.check(1, status), shape.make(50));
        [
            shape.make(1) + &slots + &call + &unspoilt + &result.replace("%rout", "%out"),
            format!("{header} {{\n{body}ret void\n}}\n"),
        ]
    });
}

#[test]
fn pointers_threads_and_masks_work_in_a_whole_program() {
    agree(include_str!("programs/pointers.ll"), include_str!("programs/pointees.ll"));
}

#[test]
fn variable_arguments_reach_the_c_library() {
    let (mut callers, mut callees, mut main) = (common(), String::new(), String::new());
    let unnamed: String = (1..=11).map(|each| format!(", i32 {each}, double {each}.5")).collect();
    let wanted: String = (1..=11).map(|each| format!("{each} {each}.5 ")).collect();
    let (format, length) = ("%d %g ".repeat(11), wanted.len());
    callers += &format!("@format = constant [{} x i8] c\"{format}\\00\"\n", format.len() + 1);
    callers += &format!("@wanted = constant [{length} x i8] c\"{wanted}\"\n");
    for (index, before) in fillers().iter().enumerate() {
        let params = before.replace(" 1.0", "").replace(" 1", "");
        callers += &format!("declare void @print{index}({params}ptr, ptr, ...)\n");
        main += &format!(
            "%text{index} = alloca [200 x i8]
             call void ({params}ptr, ptr, ...) @print{index}({before}ptr %text{index}, ptr @format{unnamed})
             call void @expect(ptr %text{index}, ptr @wanted, i64 {length}, i32 {})\n",
            index + 1
        );
        callees += &format!(
            "define void @print{index}({params}ptr %text, ptr %format, ...) {{
               %list = alloca [4 x i64]
               %copy = alloca [4 x i64]
               call i32 @getpid()
               call void @llvm.va_start.p0(ptr %list)
               call void @llvm.va_copy.p0(ptr %copy, ptr %list)
               call i32 @vsprintf(ptr %text, ptr %format, ptr %copy)
               call void @llvm.va_end.p0(ptr %copy)
               call void @llvm.va_end.p0(ptr %list)
               ret void
             }}\n"
        );
    }
    callees += "declare i32 @getpid()\ndeclare i32 @vsprintf(ptr, ptr, ptr)\n";
    agree_on(
        &[Target::Sse2, Target::Neon],
        &format!("{callers}define i32 @main() {{\n{main}ret i32 0\n}}\n"),
        &callees,
    );
}
