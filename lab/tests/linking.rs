//! Symbols, sections, linkage and the attributes that shape a frame, seen by the real assembler, linker and loader.

use lanescope_core::Target;
use lanescope_lab::linked::{Linked, dialects};
use lanescope_lab::options;

/// `main` must give 42 in every dialect. LLVM compiles `support`.
fn gives_42(source: &str, support: &str) {
    for options in dialects() {
        let status = Linked::new(source, &options).and_then(|linked| linked.run(support));
        assert_eq!(status.unwrap_or_else(|error| panic!("{options:?}: {error}")), 42, "{options:?}");
    }
}

/// A `main` that gives 42 if each of these `i1`s is true, and else the number of the first that is not.
fn main_of(checks: &[String]) -> String {
    let mut text = String::from("define i32 @main() {\n");
    for (index, check) in checks.iter().enumerate() {
        let body = check.replace("; ", "\n").replace('%', &format!("%c{index}."));
        text += &format!("{body}\nbr i1 %c{index}.ok, label %next{index}, label %bad{index}\n");
        text += &format!("bad{index}:\nret i32 {}\nnext{index}:\n", 100 + index);
    }
    text + "ret i32 42\n}\n"
}

fn holds(address: &str, number: usize) -> String {
    format!("%v = load volatile i32, ptr {address}; %ok = icmp eq i32 %v, {number}")
}

fn returns(function: &str, number: usize) -> String {
    format!("%v = call i32 {function}(); %ok = icmp eq i32 %v, {number}")
}

const AWKWARD: [&str; 36] = [
    "word",
    "BYTE",
    "near",
    "mod",
    "offset",
    "flat",
    "si",
    "rax",
    "R8d",
    "xmm0",
    "k1",
    "st",
    "ds",
    "rip",
    "x0",
    "sp",
    "lr",
    "v1.4s",
    "a0",
    "zero",
    "lsl",
    "\"a;b\"",
    "\"a,b\"",
    "\"a b\"",
    "\"a+1\"",
    "\"a-b\"",
    "\"\\25rax\"",
    "\"$1\"",
    "a$b",
    "\"1f\"",
    "\"a\\22b\"",
    "\"a\\5Cb\"",
    "\"#a//b\"",
    "\"(a)\"",
    "\"a:b\"",
    "\"gr\\C3\\B6\\C3\\9Fe\"",
];

#[test]
fn any_name_reaches_its_own_definition() {
    for linkage in ["", "internal", "hidden", "weak"] {
        let (mut variables, mut functions, mut aliases) = (String::new(), String::new(), String::new());
        let (mut loads, mut calls) = (Vec::new(), Vec::new());
        for (index, name) in AWKWARD.iter().enumerate() {
            variables += &format!("@{name} = {linkage} global i32 {index}\n@to{index} = global ptr @{name}\n");
            loads.push(holds(&format!("@{name}"), index));
            loads.push(format!("%p = load volatile ptr, ptr @to{index}; {}", holds("%p", index)));
            functions += &format!("define {linkage} i32 @{name}() {{\nret i32 {index}\n}}\n");
            calls.push(returns(&format!("@{name}"), index));
            aliases += &format!("@{name} = {linkage} alias i32, ptr @v{index}\n@v{index} = global i32 {index}\n");
            aliases += &format!("@to{index} = global ptr @other{index}\n@other{index} = alias i32, ptr @{name}\n");
        }
        gives_42(&(variables + &main_of(&loads)), "");
        gives_42(&(aliases + &main_of(&loads)), "");
        gives_42(&(functions.clone() + &main_of(&calls)), "");
        if linkage.is_empty() {
            gives_42(&main_of(&calls), &functions);
        }
    }
}

#[test]
fn a_relative_table_leads_to_its_entries() {
    let entry = |address: &str| {
        format!("i32 trunc (i64 sub (i64 ptrtoint (ptr {address} to i64), i64 ptrtoint (ptr @table to i64)) to i32)")
    };
    let entries = ["@rax", "getelementptr (i8, ptr @pair, i64 4)"].map(entry).join(", ");
    let variables = "@rax = internal constant i32 5\n@pair = private global [2 x i32] [i32 6, i32 7]\n";
    let check = |(offset, number): (u32, usize)| {
        format!("%p = call ptr @llvm.load.relative.i32(ptr @table, i32 {offset}); {}", holds("%p", number))
    };
    let main = main_of(&[(0, 5), (4, 7)].map(check));
    gives_42(&format!("{variables}@table = private constant [2 x i32] [{entries}]\n{main}"), "");
}

#[test]
fn a_trap_comes_before_the_division_after_it() {
    let source = "define i32 @main(i32 %count) {\n%zero = sub i32 %count, 1\ncall void @llvm.trap()\n\
                  %r = udiv i32 7, %zero\nret i32 %r\n}\n";
    let [illegal_instruction, breakpoint] = [4, 5].map(|signal| 128 + signal);
    for options in dialects() {
        let status = Linked::new(source, &options).and_then(|linked| linked.run("")).unwrap();
        assert!(status == illegal_instruction || status == breakpoint, "{options:?}: {status}");
    }
}

#[test]
fn a_local_name_gives_way() {
    let names =
        [".data", ".text", ".LBB0_1", ".LCPI0_0", "own", "\"\\FF\"", "\"\\FE\"", "\"a\\0Ab\"", "twin", "\"\\01twin\""];
    let mut source = String::from("@placed = global i32 0, section \"own\"\n");
    let mut checks = Vec::new();
    for (index, name) in names.iter().enumerate() {
        source += &format!("@{name} = private global i32 {index}\n");
        checks.push(holds(&format!("@{name}"), index));
    }
    gives_42(&(source + &main_of(&checks)), "");
}

#[test]
fn linkage_is_the_linkers_to_resolve() {
    let source = "$inline = comdat any\n@inline = global i32 1, comdat\n@tentative = common global i32 0\n\
        @fallback = weak constant i32 1\n@absent = extern_weak global i32\n@copy = available_externally constant i32 4\n\
        @pair = global [2 x i32] [i32 5, i32 6]\n@second = alias i32, getelementptr (i32, ptr @pair, i64 1)\n\
        @again = internal alias i32, ptr @second\n@same = weak alias i32 (), ptr @seven\n@empty = global {} zeroinitializer\n\
        @after = global i8 0\n@own = thread_local global i32 8\n@wide = global x86_fp80 0xK4002A000000000000000\n\
        define internal i32 @seven() {\nret i32 7\n}\n";
    let support = "$inline = comdat any\n@inline = global i32 1, comdat\n@tentative = global i32 2\n\
        @fallback = constant i32 3\n@copy = constant i32 4\n@own = external thread_local global i32\n\
        define i32 @read_own() {\n%v = load i32, ptr @own\nret i32 %v\n}\n";
    let checks = [
        holds("@inline", 1),
        holds("@tentative", 2),
        "%v = load i32, ptr @fallback; %ok = icmp eq i32 %v, 3".into(),
        holds("@copy", 4),
        holds("@again", 6),
        returns("@same", 7),
        returns("@read_own", 8),
        holds("getelementptr (i8, ptr @wide, i64 8)", 0x4002),
        "%ok = icmp eq ptr @absent, null".into(),
        "%ok = icmp ne ptr @empty, @after".into(),
    ];
    gives_42(&(source.to_owned() + &main_of(&checks)), support);
}

#[test]
fn constructors_run_by_priority_and_sections_gather_their_members() {
    let step = |name: &str, digit: u32| {
        format!(
            "define internal void @{name}() section \".text.startup\" {{\n%v = load i32, ptr @log\n%w = mul i32 %v, 10\n\
             %x = add i32 %w, {digit}\nstore i32 %x, ptr @log\nret void\n}}\n"
        )
    };
    let entry = |priority: u32, name: &str| format!("{{ i32, ptr, ptr }} {{ i32 {priority}, ptr @{name}, ptr null }}");
    let source = format!(
        "@log = internal global i32 0\n@one = internal constant i32 1, section \"list\"\n\
         @two = internal global i32 2, section \"list\"\n@llvm.used = appending global [2 x ptr] [ptr @one, ptr @two], \
         section \"llvm.metadata\"\n@llvm.global_ctors = appending global [3 x {{ i32, ptr, ptr }}] [{}, {}, {}]\n\
         @llvm.global_dtors = appending global [1 x {{ i32, ptr, ptr }}] [{}]\n{}{}{}\
         define internal void @last() {{\nstore volatile i32 0, ptr @two\n%v = load i32, ptr @log\n\
         call void @_exit(i32 %v)\nunreachable\n}}\n",
        entry(65535, "third"),
        entry(1000, "second"),
        entry(200, "first"),
        entry(65535, "last"),
        step("first", 1),
        step("second", 2),
        step("third", 3),
    );
    // The log is 123 by now, and the list has 8 bytes.
    let main = "define i32 @main() {\n%start = ptrtoint ptr @__start_list to i32\n%stop = ptrtoint ptr @__stop_list to i32\n\
        %size = sub i32 %stop, %start\n%v = load i32, ptr @log\n%w = add i32 %v, %size\n%x = sub i32 %w, 89\n\
        store i32 %x, ptr @log\nret i32 0\n}\n";
    gives_42(&(source + main), "");
}

#[test]
fn a_place_far_from_its_symbol_is_reached() {
    let mut checks = Vec::new();
    for name in ["@local", "@shared"] {
        for offset in [1i64 << 20, -(1 << 31), (1 << 31) - 1, 1 << 32, i64::MIN] {
            checks.push(format!(
                "store volatile ptr getelementptr (i8, ptr {name}, i64 {offset}), ptr @slot; \
                 %far = load volatile ptr, ptr @slot; %p = getelementptr i8, ptr %far, i64 {}; %ok = icmp eq ptr %p, {name}",
                offset.wrapping_neg()
            ));
        }
    }
    gives_42(
        &format!("@local = internal global i8 0\n@shared = global i8 0\n@slot = global ptr null\n{}", main_of(&checks)),
        "",
    );
}

#[test]
fn a_protected_frame_notices_an_overrun() {
    let program = |bytes: u32| {
        format!(
            "define i32 @main() sspstrong {{\n%buffer = alloca [16 x i8]\n\
             call ptr @memset(ptr %buffer, i32 1, i64 {bytes})\nret i32 42\n}}\n"
        )
    };
    gives_42(&program(16), "");
    const ABORTED: i32 = 128 + 6;
    for options in dialects() {
        assert_eq!(Linked::new(&program(24), &options).unwrap().run("").unwrap(), ABORTED, "{options:?}");
    }
}

#[test]
fn a_probed_frame_touches_each_page() {
    // `paint` leaves ones below `main`'s frame. A probe clears a word of them, and nothing else in `count` does.
    let source = "define void @paint() {\n%area = alloca [50000 x i8]\n\
        call ptr @memset(ptr %area, i32 255, i64 50000)\nret void\n}\n\
        define i32 @count() \"probe-stack\"=\"inline-asm\" {\nentry:\n%area = alloca [5200 x i64]\nbr label %loop\nloop:\n\
        %at = phi i64 [ 0, %entry ], [ %next, %loop ]\n%sum = phi i32 [ 32, %entry ], [ %more, %loop ]\n\
        %p = getelementptr i64, ptr %area, i64 %at\n%word = load volatile i64, ptr %p\n%clear = icmp eq i64 %word, 0\n\
        %one = zext i1 %clear to i32\n%more = add i32 %sum, %one\n%next = add i64 %at, 1\n\
        %done = icmp eq i64 %next, 5180\nbr i1 %done, label %end, label %loop\nend:\nret i32 %more\n}\n\
        define i32 @main() {\ncall void @paint()\n%r = call i32 @count()\nret i32 %r\n}\n";
    gives_42(source, "");
}

#[test]
fn a_call_is_made_as_its_callee_was_declared() {
    let support = "define i32 @widen(i8 signext %x) {\n%r = sext i8 %x to i32\nret i32 %r\n}\n";
    let check = "%wide = load volatile i32, ptr @noisy; %x = trunc i32 %wide to i8; %v = call i32 @widen(i8 %x); \
                 %ok = icmp eq i32 %v, -2";
    gives_42(
        &format!("@noisy = global i32 30718\ndeclare i32 @widen(i8 signext)\n{}", main_of(&[check.into()])),
        support,
    );
}

#[test]
fn fastcc_is_llvms_in_both_directions() {
    let types = ["i64", "float", "double", "i128", "<4 x i32>", "i8", "<8 x i64>"];
    let params: Vec<&str> = types.iter().copied().cycle().take(12 * types.len()).collect();
    let value = |index: usize| match params[index] {
        "float" | "double" => format!("{index}.0"),
        "<4 x i32>" => format!("splat (i32 {index})"),
        "<8 x i64>" => format!("splat (i64 {index})"),
        _ => index.to_string(),
    };
    let list = |each: &dyn Fn(usize) -> String| {
        (0..params.len()).map(|index| format!("{} {}", params[index], each(index))).collect::<Vec<_>>().join(", ")
    };
    let mut callee =
        format!("define fastcc i32 @callee({}) {{\n%r0 = add i32 42, 0\n", list(&|index| format!("%a{index}")));
    for (index, ty) in params.iter().enumerate() {
        let (compare, lanes) = (if ["float", "double"].contains(ty) { "fcmp oeq" } else { "icmp eq" }, &ty[1..2]);
        callee += &format!("%same{index} = {compare} {ty} %a{index}, {}\n", value(index));
        callee += &match ty.starts_with('<') {
            true => format!("%ok{index} = call i1 @llvm.vector.reduce.and.v{lanes}i1(<{lanes} x i1> %same{index})\n"),
            false => format!("%ok{index} = freeze i1 %same{index}\n"),
        };
        callee += &format!("%r{} = select i1 %ok{index}, i32 %r{index}, i32 {}\n", index + 1, 100 + index);
    }
    callee += &format!("ret i32 %r{}\n}}\n", params.len());
    let caller = format!(
        "declare fastcc i32 @callee({})\ndefine i32 @main() {{\n%r = call fastcc i32 @callee({})\nret i32 %r\n}}\n",
        params.join(", "),
        list(&value)
    );
    for target in [Target::Sse2, Target::Neon, Target::Rvv] {
        for (ours, theirs) in [(&caller, &callee), (&callee, &caller)] {
            assert_eq!(Linked::new(ours, &options(target)).unwrap().run(theirs).unwrap(), 42, "{target:?}");
        }
    }
}

#[test]
fn fastcc_on_x86_returns_one_more_float_in_a_register() {
    let callee = "define fastcc <3 x double> @three() {\nret <3 x double> <double 1.0, double 2.0, double 42.0>\n}\n";
    let caller = "define i32 @main() {\n%all = call fastcc <3 x double> @three()\n\
        %last = extractelement <3 x double> %all, i64 2\n%r = fptosi double %last to i32\nret i32 %r\n}\n";
    assert_eq!(Linked::new(caller, &options(Target::Sse2)).unwrap().run(callee).unwrap(), 42);
    let five = Linked::new(&caller.replace("<3 x", "<5 x"), &options(Target::Sse2));
    assert!(five.is_err_and(|error| error.to_string().contains("x87")));
}
