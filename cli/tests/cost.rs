//! `lanescope cost`, held against `llvm-mca-22` on the innermost loops of the kernels.

use serde_json::Value;
use std::io::Write;
use std::process::{Command, Stdio};

/// The architecture, the processor, our target, and the features for `llc-22`.
const MACHINES: [(&str, &str, &str, &str); 4] = [
    ("x86_64", "skylake", "sse4.1", "+sse4.1"),
    ("x86_64", "skylake", "avx2", "+avx2,+fma,+bmi,+bmi2"),
    ("aarch64", "neoverse-n1", "neon", "+neon"),
    ("riscv64", "sifive-p670", "rvv", "+m,+f,+d,+v"),
];

/// `None` if the program fails.
fn output(program: &str, arguments: &str, input: &str) -> Option<String> {
    let mut command = Command::new(program);
    command.args(arguments.split_whitespace()).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child = command.spawn().unwrap_or_else(|error| panic!("{program}: {error}; `./x test` installs it"));
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    output.status.success().then(|| String::from_utf8(output.stdout).unwrap())
}

fn lanescope(arguments: &str, input: &str) -> Option<String> {
    output(env!("CARGO_BIN_EXE_lanescope"), arguments, input)
}

/// The kernels that have a loop, for no machine in particular.
fn kernels() -> Vec<String> {
    let files = std::fs::read_dir("../core/tests/inputs/kernels").unwrap();
    let sources = files.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap());
    let is_portable = |line: &&str| !line.starts_with("target ") && !line.starts_with("attributes ");
    let portable = |source: String| source.lines().filter(is_portable).map(|line| format!("{line}\n")).collect();
    sources.filter(|source| source.contains(" phi ")).map(portable).collect()
}

/// The instructions from a label on, after the last that set RISC-V's vector mode before it, as a remark for llvm-mca.
fn body(assembly: &str, label: &str, count: usize) -> String {
    let (before, after) = assembly.split_once(&format!("{label}:")).unwrap();
    let mode = before.lines().rfind(|line| line.contains("vset")).map(|line| {
        let fields: Vec<String> = line.split(", ").map(str::to_uppercase).collect();
        format!("# LLVM-MCA-RISCV-SEW {}\n# LLVM-MCA-RISCV-LMUL {}\n", fields[2], fields[3])
    });
    let is_instruction = |line: &&str| line.starts_with('\t') && !line.starts_with("\t.");
    let instructions: Vec<&str> = after.lines().skip(1).filter(is_instruction).take(count).collect();
    format!("{}{}\n1:\n", mode.unwrap_or_default(), instructions.join("\n"))
}

/// For each loop, whether the estimate is within a quarter of what llvm-mca says.
fn agreements(assembly: &str, flags: &str) -> Vec<bool> {
    let json: Value = serde_json::from_str(&lanescope("cost --assembly --json -", assembly).unwrap()).unwrap();
    let estimate = &json[0]["estimate"];
    assert_eq!(estimate["guessed"], serde_json::json!([]), "{assembly}");
    let agrees = |part: &Value| {
        let body = body(assembly, part["label"].as_str().unwrap(), part["instructions"].as_u64().unwrap() as usize);
        let report = output("llvm-mca-22", &format!("{flags} -iterations=100 -all-views=false -summary-view"), &body);
        let report = report.unwrap_or_else(|| panic!("llvm-mca-22 refuses:\n{body}"));
        let total = report.lines().find_map(|line| line.strip_prefix("Total Cycles:")).unwrap();
        let cycles = total.trim().parse::<f64>().unwrap() / 100.0;
        (part["cycles"].as_f64().unwrap() - cycles).abs() <= cycles / 4.0
    };
    estimate["parts"].as_array().unwrap().iter().filter(|part| part["is_loop"] == true).map(agrees).collect()
}

#[test]
fn four_loops_in_five_are_within_a_quarter_of_llvm_mca() {
    let (kernels, mut all) = (kernels(), [Vec::new(), Vec::new()]);
    for (architecture, processor, target, features) in MACHINES {
        let triple = format!("-mtriple={architecture}-linux-gnu");
        let ours = |source: &String| lanescope(&format!("asm -t {target} -"), source);
        let llvms = |source: &String| output("llc-22", &format!("{triple} -mattr={features}"), source);
        let codes: [Vec<String>; 2] =
            [kernels.iter().filter_map(ours).collect(), kernels.iter().filter_map(llvms).collect()];
        for ((whose, codes), all) in ["our", "LLVM's"].into_iter().zip(codes).zip(&mut all) {
            let flags = format!("{triple} -mcpu={processor}");
            let found: Vec<bool> = codes.iter().flat_map(|code| agreements(code, &flags)).collect();
            println!(
                "{processor} {features}, {whose} code: {} of {}",
                found.iter().filter(|it| **it).count(),
                found.len()
            );
            all.extend(found);
        }
    }
    for found in all {
        let near = found.iter().filter(|it| **it).count();
        assert!(found.len() > 50 && 5 * near >= 4 * found.len(), "{near} of {}", found.len());
    }
}

#[test]
fn ir_is_compiled_and_the_table_says_that_it_is_an_estimate() {
    let table = lanescope("cost -t neon ../core/tests/inputs/kernels/clang-arm.sum_words.ll", "").unwrap();
    assert!(table.starts_with("@sum_words: an estimate for Neoverse N1") && table.contains("loop .LBB"), "{table}");
    assert_eq!(lanescope("cost --assembly -", "This is a sentence, and no code.\n"), None);
}
