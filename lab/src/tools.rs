//! Runs LLVM, the GNU tools and qemu. A missing tool is an error, never a reason to skip.

use anyhow::{Context, Result, ensure};
use lanescope_core::Target;
use std::borrow::Cow;
use std::path::Path;
use std::process::Command;

pub fn architecture(target: Target) -> &'static str {
    match target {
        Target::Neon => "aarch64",
        Target::Rvv => "riscv64",
        _ => "x86_64",
    }
}

pub fn triple(target: Target) -> String {
    format!("-mtriple={}-unknown-linux-gnu", architecture(target))
}

/// The option that gives LLVM's tools the target's instructions.
pub fn features(target: Target) -> String {
    if target == Target::Rvv { "-mattr=+m,+f,+d,+v".into() } else { format!("-mattr=+{}", target.name()) }
}

pub fn abi(target: Target) -> Option<&'static str> {
    (target == Target::Rvv).then_some("-target-abi=lp64d")
}

/// qemu 7.2 aborts on RISC-V's vector conversions that round towards zero. Each is run as the plain conversion, under
/// that rounding mode.
pub fn runnable(target: Target, assembly: &str) -> Cow<'_, str> {
    let line = |line: &str| match line.contains("cvt.rtz.") {
        true => format!("\tfsrmi\t1\n{}\n\tfsrmi\t0\n", line.replace(".rtz", "")),
        false => format!("{line}\n"),
    };
    if target == Target::Rvv { assembly.lines().map(line).collect() } else { assembly.into() }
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
    command.args(abi(target));
    command
}

pub fn instcombine() -> Command {
    let mut command = Command::new("opt-22");
    command.arg("-passes=instcombine<no-verify-fixpoint>");
    command
}

pub fn gcc(target: Target) -> Command {
    Command::new(format!("{}-linux-gnu-gcc", architecture(target)))
}

/// Assembles, and refuses instructions above the target's level.
pub fn assembler(target: Target) -> Command {
    let mut command = Command::new(format!("{}-linux-gnu-as", architecture(target)));
    command.arg(match target {
        Target::Neon => "-march=armv8-a".into(),
        Target::Rvv => "-march=rv64gcv".into(),
        _ => format!("-march=generic64+{}", target.name()),
    });
    command
}

/// The ways to run a program: natively if this machine can, and else under qemu. RISC-V code runs with registers of two
/// lengths, and with all lanes overwritten that an instruction is free to overwrite.
pub fn launchers(target: Target, program: &Path) -> Vec<Command> {
    let architecture = architecture(target);
    let emulated = |cpu: Option<String>| {
        let mut command = Command::new(format!("qemu-{architecture}"));
        command.args(cpu.iter().flat_map(|cpu| ["-cpu", cpu]));
        command.args(["-L", &format!("/usr/{architecture}-linux-gnu")]).arg(program);
        command
    };
    let riscv = |bits| format!("rv64,v=true,vlen={bits},vext_spec=v1.0,rvv_ta_all_1s=true,rvv_ma_all_1s=true");
    match target {
        Target::Rvv => [128, 512].map(|bits| emulated(Some(riscv(bits)))).into(),
        _ if architecture == std::env::consts::ARCH => vec![Command::new(program)],
        _ => vec![emulated(None)],
    }
}
