//! Runs LLVM, the GNU tools and qemu. A missing tool is an error, never a reason to skip.

use crate::platform;
use anyhow::{Context, Result, ensure};
use lanescope_core::Target;
use std::path::Path;
use std::process::Command;

pub fn triple(target: Target) -> String {
    format!("-mtriple={}-unknown-linux-gnu", target.architecture())
}

/// The option that gives LLVM's tools the target's instructions.
pub fn features(target: Target) -> String {
    format!("-mattr=+{}", target.features().collect::<Vec<_>>().join(",+"))
}

/// The same code, without the instructions that qemu 7.2 gets wrong.
pub fn runnable(target: Target, assembly: &str) -> String {
    let is_emulated = !runs_natively(target);
    let line = |line: &str| {
        if line.contains("cvt.rtz.") {
            with_rounding_mode(line)
        } else if is_emulated && line.contains("gather") && line.contains("mm4") {
            without_register_4(line)
        } else {
            format!("{line}\n")
        }
    };
    assembly.lines().map(line).collect()
}

/// qemu aborts on RISC-V's vector conversions that round towards zero. The plain conversion does it in that mode.
fn with_rounding_mode(conversion: &str) -> String {
    format!("\tfsrmi\t1\n{}\n\tfsrmi\t0\n", conversion.replace(".rtz", ""))
}

/// qemu takes a gather's index in register 4 for no index. That register trades places with another meanwhile.
fn without_register_4(gather: &str) -> String {
    let is_unused = |name: &&str| !gather.contains(name);
    let spare = ["mm5", "mm6", "mm7"].into_iter().find(is_unused).expect("a gather has three vector registers");
    let prefix = if gather.contains('%') { "%y" } else { "y" };
    // The operands read the same in both syntaxes.
    let xor = |(into, from): (&str, &str)| format!("\tvpxor\t{prefix}{into}, {prefix}{from}, {prefix}{into}\n");
    let trade = [("mm4", spare), (spare, "mm4"), ("mm4", spare)].map(xor).concat();
    format!("{trade}{}\n{trade}", gather.replace("mm4", spare))
}

/// Gives the standard output of a command that succeeds.
pub fn run(command: &mut Command) -> Result<Vec<u8>> {
    let name = command.get_program().to_string_lossy().into_owned();
    let output = command.output().with_context(|| format!("cannot run {name}; `./x test` installs it"))?;
    let complaint: String = String::from_utf8_lossy(&output.stderr).chars().take(1500).collect();
    ensure!(output.status.success(), "{name} failed ({}):\n{complaint}", output.status);
    Ok(output.stdout)
}

pub fn llc(target: Target) -> Command {
    let mut command = Command::new("llc-22");
    command.args([&triple(target), &features(target), "-relocation-model=pic"]);
    command.args(platform::of(target).abi);
    command
}

pub fn instcombine() -> Command {
    let mut command = Command::new("opt-22");
    command.arg("-passes=instcombine<no-verify-fixpoint>");
    command
}

pub fn gcc(target: Target) -> Command {
    Command::new(format!("{}-linux-gnu-gcc", target.architecture()))
}

/// Assembles, and refuses instructions that the target lacks.
pub fn assembler(target: Target) -> Command {
    let mut command = Command::new(format!("{}-linux-gnu-as", target.architecture()));
    let features: Vec<&str> = target.features().collect();
    command.arg(format!("-march={}", (platform::of(target).march)(&features)));
    command
}

/// Whether this processor has the target's instructions. Setting `LANESCOPE_EMULATE` makes it count as having none.
fn runs_natively(target: Target) -> bool {
    if target.architecture() != std::env::consts::ARCH || std::env::var_os("LANESCOPE_EMULATE").is_some() {
        return false;
    }
    !platform::has(target, "avx2") || has_avx2()
}

#[cfg(target_arch = "x86_64")]
fn has_avx2() -> bool {
    is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma") && is_x86_feature_detected!("bmi2")
}

#[cfg(not(target_arch = "x86_64"))]
fn has_avx2() -> bool {
    false
}

/// The ways to run a program: natively if this machine can, and else under qemu.
pub fn launchers(target: Target, program: &Path) -> Vec<Command> {
    let architecture = target.architecture();
    let emulated = |cpu: &str| {
        let mut command = Command::new(format!("qemu-{architecture}"));
        command.args(["-cpu", cpu]);
        command.args(["-L", &format!("/usr/{architecture}-linux-gnu")]).arg(program);
        command
    };
    match platform::of(target).emulated {
        [] if runs_natively(target) => vec![Command::new(program)],
        [] => vec![emulated("max")],
        processors => processors.iter().map(|&cpu| emulated(cpu)).collect(),
    }
}
