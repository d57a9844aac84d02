//! How long whole processes take, and how much memory.

use super::inputs::{SHAPES, Sample, lane_loads, module_for};
use crate::platform;
use crate::tools;
use anyhow::{Context, Result, ensure};
use lanescope_core::Target;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use wait4::Wait4;

const RUNS: usize = 9;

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

fn measure(command: &mut Command) -> Result<Measure> {
    let name = command.get_program().display().to_string();
    let used = command.stdout(Stdio::null()).spawn().with_context(|| format!("cannot run {name}"))?.wait4()?;
    ensure!(used.status.success(), "{name} failed");
    let milliseconds = (used.rusage.utime + used.rusage.stime).as_secs_f64() * 1000.0;
    Ok(Measure { milliseconds, mebibytes: used.rusage.maxrss as f64 / f64::from(1 << 20) })
}

/// Each command's run with the median time. They take turns, so that a slow spell of the machine falls on them all.
fn side_by_side<const N: usize>(mut commands: [Command; N], runs: usize) -> Result<[Measure; N]> {
    let mut all = [const { Vec::new() }; N];
    for _ in 0..runs {
        for (command, own) in commands.iter_mut().zip(&mut all) {
            own.push(measure(command)?);
        }
    }
    Ok(all.map(|mut own| {
        own.sort_by(|a, b| a.milliseconds.total_cmp(&b.milliseconds));
        own[runs / 2]
    }))
}

impl Timer {
    /// Writes the input, and gives our command for it.
    pub(super) fn ours(&self, target: Target, text: &str) -> Result<Command> {
        self.ours_on("input.ll", target, text)
    }

    fn ours_on(&self, file: &str, target: Target, text: &str) -> Result<Command> {
        let input = self.folder.path().join(file);
        std::fs::write(&input, text)?;
        let mut command = Command::new(&self.lanescope);
        command.args(["asm", "--target", target.name()]).arg(input);
        Ok(command)
    }

    fn llc(&self, target: Target, file: &str) -> Command {
        let mut llc = tools::llc(target);
        llc.args([file, "-o", "-"]).current_dir(&self.folder);
        llc
    }

    /// InstCombine on the input, and `llc` on what that leaves.
    fn theirs(&self, target: Target) -> [Command; 2] {
        let mut combine = tools::instcombine();
        combine.args(["input.ll", "-o", "combined.bc"]).current_dir(&self.folder);
        [combine, self.llc(target, "combined.bc")]
    }

    /// The milliseconds that LLVM takes for the input.
    pub(super) fn llvm(&self, target: Target, runs: usize) -> Result<f64> {
        Ok(side_by_side(self.theirs(target), runs)?.iter().map(|each| each.milliseconds).sum())
    }

    pub fn speed(&self, samples: &[&Sample], targets: &[Target]) -> Result<()> {
        println!("\nOne module of many functions, median of {RUNS}\n");
        println!("| Target | Files | Lanescope | opt-22 + llc-22 | Times as fast |\n|---|---|---|---|---|");
        for &target in targets {
            let (text, count) = module_for(target, samples);
            let [combine, llc] = self.theirs(target);
            let [ours, combine, llc] = side_by_side([self.ours(target, &text)?, combine, llc], RUNS)?;
            let (ours, theirs) = (ours.milliseconds, combine.milliseconds + llc.milliseconds);
            println!("| {} | {count} | {ours:.0} ms | {theirs:.0} ms | {:.1} |", target.name(), theirs / ours);
        }
        Ok(())
    }

    pub fn growth(&self, targets: &[Target]) -> Result<()> {
        const N: usize = 1000;
        println!("\nFrom N = {N} to 10 N, median of {RUNS}\n");
        println!("| Shape | Target | At N | At 10 N | Time ratio | Memory ratio |\n|---|---|---|---|---|---|");
        let show = |each: Measure| format!("{:.0} ms, {:.0} MiB", each.milliseconds, each.mebibytes);
        for ((name, shape), &target) in
            SHAPES.iter().flat_map(|shape| targets.iter().map(move |target| (shape, target)))
        {
            let both = [self.ours_on("small.ll", target, &shape(N))?, self.ours(target, &shape(10 * N))?];
            let [small, large] = side_by_side(both, RUNS)?;
            let (time, memory) = (large.milliseconds / small.milliseconds, large.mebibytes / small.mebibytes);
            println!("| {name} | {} | {} | {} | {time:.1} | {memory:.1} |", target.name(), show(small), show(large));
        }
        for &target in targets.iter().filter(|&&target| platform::has(target, "neon")) {
            let mut command = self.ours(target, &lane_loads(10 * N))?;
            let assembly = String::from_utf8(tools::run(&mut command)?)?;
            let indexed =
                assembly.lines().filter(|line| line.trim_start().starts_with("ld1") && line.contains("], x")).count();
            let ([ours], theirs) = (side_by_side([command], RUNS)?, measure(&mut self.llc(target, "input.ll"))?);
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
