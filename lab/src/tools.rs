//! Runs LLVM, the GNU tools and qemu. A missing tool is an error, never a reason to skip.

use anyhow::{Context, Result, ensure};
use lanescope_core::Target;
use std::path::Path;
use std::process::Command;

pub fn architecture(target: Target) -> &'static str {
    if target == Target::Neon { "aarch64" } else { "x86_64" }
}

pub fn triple(target: Target) -> String {
    format!("-mtriple={}-unknown-linux-gnu", architecture(target))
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
    command.args([&triple(target), &format!("-mattr=+{}", target.name()), "-relocation-model=pic"]);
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
    command.arg(if target == Target::Neon {
        "-march=armv8-a".into()
    } else {
        format!("-march=generic64+{}", target.name())
    });
    command
}

/// Runs a program natively if this machine can, and else under qemu.
pub fn launcher(target: Target, program: &Path) -> Command {
    let architecture = architecture(target);
    if architecture == std::env::consts::ARCH {
        return Command::new(program);
    }
    let mut command = Command::new(format!("qemu-{architecture}"));
    command.args(["-L", &format!("/usr/{architecture}-linux-gnu")]).arg(program);
    command
}
