//! How long whole processes take, and how much memory.

use super::inputs::{SHAPES, Sample, lane_loads, module_for};
use crate::tools;
use anyhow::{Context, Result, ensure};
use lanescope_core::Target;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use wait4::Wait4;

pub struct Timer {
    pub lanescope: PathBuf,
    pub folder: tempfile::TempDir,
}

#[derive(Clone, Copy)]
struct Measure {
    /// Processor time, which other work on the machine disturbs less than the clock.
    milliseconds: f64,
    mebibytes: f64,
}

/// The run with the median time.
fn measure(command: &mut Command, runs: usize) -> Result<Measure> {
    let (name, mut all) = (command.get_program().display().to_string(), Vec::new());
    for _ in 0..runs {
        let used = command.stdout(Stdio::null()).spawn().with_context(|| format!("cannot run {name}"))?.wait4()?;
        ensure!(used.status.success(), "{name} failed");
        let milliseconds = (used.rusage.utime + used.rusage.stime).as_secs_f64() * 1000.0;
        all.push(Measure { milliseconds, mebibytes: used.rusage.maxrss as f64 / f64::from(1 << 20) });
    }
    all.sort_by(|a, b| a.milliseconds.total_cmp(&b.milliseconds));
    Ok(all[runs / 2])
}

impl Timer {
    /// Writes the input, and gives our command for it.
    pub(super) fn ours(&self, target: Target, text: &str) -> Result<Command> {
        let input = self.folder.path().join("input.ll");
        std::fs::write(&input, text)?;
        let mut command = Command::new(&self.lanescope);
        command.args(["asm", "--target", target.name()]).arg(input);
        Ok(command)
    }

    fn llc(&self, target: Target, file: &str, runs: usize) -> Result<Measure> {
        measure(tools::llc(target).args([file, "-o", "-"]).current_dir(&self.folder), runs)
    }

    /// The milliseconds that InstCombine and then `llc` take for the input.
    pub(super) fn llvm(&self, target: Target, runs: usize) -> Result<f64> {
        let mut combine = tools::instcombine();
        let combine = measure(combine.args(["input.ll", "-o", "combined.bc"]).current_dir(&self.folder), runs)?;
        Ok(combine.milliseconds + self.llc(target, "combined.bc", runs)?.milliseconds)
    }

    pub fn speed(&self, samples: &[&Sample], targets: &[Target]) -> Result<()> {
        println!("\nOne module of many functions, median of 5\n");
        println!("| Target | Files | Lanescope | opt-22 + llc-22 | Times as fast |\n|---|---|---|---|---|");
        for &target in targets {
            let (text, count) = module_for(target, samples);
            let (ours, theirs) = (measure(&mut self.ours(target, &text)?, 5)?.milliseconds, self.llvm(target, 5)?);
            println!("| {} | {count} | {ours:.0} ms | {theirs:.0} ms | {:.1} |", target.name(), theirs / ours);
        }
        Ok(())
    }

    pub fn growth(&self, targets: &[Target]) -> Result<()> {
        const N: usize = 1000;
        println!("\nFrom N = {N} to 10 N, median of 3\n");
        println!("| Shape | Target | At N | At 10 N | Time ratio | Memory ratio |\n|---|---|---|---|---|---|");
        let show = |each: Measure| format!("{:.0} ms, {:.0} MiB", each.milliseconds, each.mebibytes);
        for ((name, shape), &target) in
            SHAPES.iter().flat_map(|shape| targets.iter().map(move |target| (shape, target)))
        {
            let [small, large] = [N, 10 * N].map(|count| measure(&mut self.ours(target, &shape(count))?, 3));
            let (small, large) = (small?, large?);
            let (time, memory) = (large.milliseconds / small.milliseconds, large.mebibytes / small.mebibytes);
            println!("| {name} | {} | {} | {} | {time:.1} | {memory:.1} |", target.name(), show(small), show(large));
        }
        if targets.contains(&Target::Neon) {
            let mut command = self.ours(Target::Neon, &lane_loads(10 * N))?;
            let assembly = String::from_utf8(tools::run(&mut command)?)?;
            let indexed =
                assembly.lines().filter(|line| line.trim_start().starts_with("ld1") && line.contains("], x")).count();
            let (ours, theirs) = (measure(&mut command, 3)?, self.llc(Target::Neon, "input.ll", 1)?);
            println!("\nOf a chain of {} lane loads on neon, {indexed} are post-indexed.", 10 * N);
            let ratio = theirs.milliseconds / ours.milliseconds;
            println!(
                "Lanescope takes {}; llc-22 (one run) takes {}, {ratio:.0} times as long.",
                show(ours),
                show(theirs)
            );
        }
        Ok(())
    }
}
