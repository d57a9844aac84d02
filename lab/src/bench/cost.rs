//! How many instructions and cycles our code takes, beside LLVM's.

use super::inputs::{Sample, module};
use crate::{options, tools};
use anyhow::{Result, ensure};
use lanescope_core::{Target, assemble};
use std::fs;
use std::path::Path;
use std::process::Command;

pub fn report(suites: &[(String, Vec<Sample>)], targets: &[Target], verbose: bool) -> Result<()> {
    println!("\nCost and cycles, as the geometric mean of ours over LLVM's\n");
    println!("| Suite | Target | Files | Cost | Cheaper | Costlier | Cycles |\n|---|---|---|---|---|---|---|");
    let (folder, mut costlier) = (tempfile::tempdir()?, Vec::new());
    for ((name, samples), &target) in suites.iter().flat_map(|suite| targets.iter().map(move |target| (suite, target)))
    {
        let samples: Vec<&Sample> = samples.iter().filter(|sample| sample.compiles_for(target)).collect();
        if samples.is_empty() {
            continue;
        }
        let text = module(&samples);
        let ours = by_sample(&assemble(&text, &options(target))?.text, samples.len());
        let theirs = llvm(target, &text, samples.len(), folder.path())?;
        let costs: Vec<(usize, usize)> =
            ours.iter().zip(&theirs).map(|(ours, theirs)| (cost(target, ours), cost(target, theirs))).collect();
        let cycles = cycles(target, &ours, folder.path())?.into_iter().zip(cycles(target, &theirs, folder.path())?);
        println!(
            "| {name} | {} | {} | {:.3} | {} | {} | {:.3} |",
            target.name(),
            samples.len(),
            geometric_mean(costs.iter().map(|&(ours, theirs)| (ours + 1) as f64 / (theirs + 1) as f64)),
            costs.iter().filter(|(ours, theirs)| ours < theirs).count(),
            costs.iter().filter(|(ours, theirs)| ours > theirs).count(),
            geometric_mean(cycles.map(|(ours, theirs)| (ours + 1.0) / (theirs + 1.0))),
        );
        let worse = samples.iter().zip(&costs).filter(|(_, (ours, theirs))| verbose && ours > theirs);
        costlier.extend(
            worse.map(|(sample, (ours, theirs))| format!("{}: {}: {ours}, LLVM {theirs}", target.name(), sample.name)),
        );
    }
    costlier.iter().for_each(|line| println!("{line}"));
    Ok(())
}

fn geometric_mean(ratios: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = ratios.len() as f64;
    (ratios.map(f64::ln).sum::<f64>() / count).exp()
}

/// For each sample, the cheaper of `llc` alone and InstCombine followed by `llc`.
fn llvm(target: Target, text: &str, count: usize, folder: &Path) -> Result<Vec<Vec<String>>> {
    fs::write(folder.join("plain.ll"), text)?;
    tools::run(
        tools::instcombine().args([&tools::triple(target), "plain.ll", "-o", "combined.bc"]).current_dir(folder),
    )?;
    let compile = |file| -> Result<_> {
        Ok(by_sample(
            &String::from_utf8(tools::run(tools::llc(target).args([file, "-o", "-"]).current_dir(folder))?)?,
            count,
        ))
    };
    let pairs = compile("plain.ll")?.into_iter().zip(compile("combined.bc")?);
    Ok(pairs.map(|(plain, combined)| std::cmp::min_by_key(plain, combined, |code| cost(target, code))).collect())
}

/// The instructions of each sample in the assembly for a module, without `ret`.
fn by_sample(assembly: &str, count: usize) -> Vec<Vec<String>> {
    let (mut samples, mut current) = (vec![Vec::new(); count], 0);
    for line in assembly.lines() {
        let code = line.split("//").next().unwrap_or_default().split("# ").next().unwrap_or_default().trim();
        if code.ends_with(':') {
            let index =
                code.trim_start_matches('"').strip_prefix('s').and_then(|rest| rest.split('_').next()?.parse().ok());
            current = index.unwrap_or(current);
        } else if !code.is_empty() && !code.starts_with(['.', '#']) && !matches!(code, "ret" | "retq") {
            samples[current].push(code.to_owned());
        }
    }
    samples
}

/// How x86's instructions begin that do nothing with a constant but put it in a register.
const LOADS: [&str; 5] = ["mov", "lea", "broadcast", "pbroadcast", "pmov"];

/// One for each instruction, and one more for a constant that it loads on the side or as a literal.
fn cost(target: Target, code: &[String]) -> usize {
    if target.architecture() == "riscv64" {
        return code.len() + code.iter().filter(|line| stands_for_two(line)).count();
    }
    let only_loads = |line: &str| LOADS.iter().any(|start| line.trim_start_matches('v').starts_with(start));
    let on_the_side = |line: &&String| line.contains("(%rip)") && !only_loads(line);
    let literal = |line: &&String| line.starts_with("ldr") && !line.contains('[');
    code.len() + code.iter().filter(on_the_side).count() + code.iter().filter(literal).count()
}

/// A RISC-V pseudo-instruction that the assembler makes at least two of.
fn stands_for_two(line: &str) -> bool {
    let (mnemonic, last) = (line.split_whitespace().next(), line.rsplit([' ', '\t', ',']).next().unwrap_or_default());
    match mnemonic.unwrap_or_default() {
        "lla" | "la" | "call" | "tail" => true,
        "li" => !last.parse().is_ok_and(|number: i64| (-2048..2048).contains(&number)),
        "ld" | "lw" | "fld" | "flw" => !line.contains('('),
        _ => false,
    }
}

/// The cycles for one turn of each sample's instructions, run back to back a hundred times with branches ignored.
fn cycles(target: Target, samples: &[Vec<String>], folder: &Path) -> Result<Vec<f64>> {
    let platform = crate::platform::of(target);
    let (comment, processor) = (platform.comment_marker, platform.processor);
    let is_call = |line: &&String| ["call", "tail", "bl\t", "bl "].iter().any(|start| line.starts_with(start));
    let bodies: Vec<String> = samples
        .iter()
        .map(|code| code.iter().filter(|line| !is_call(line)).flat_map(|line| [line, "\n"]).collect())
        .collect();
    // Labels are left out, but a jump to the next `1:` must find one.
    let region = |body: &String| format!("{comment} LLVM-MCA-BEGIN\n{body}1:\n{comment} LLVM-MCA-END\n");
    fs::write(folder.join("regions.s"), bodies.iter().filter(|body| !body.is_empty()).map(region).collect::<String>())?;
    let views = ["-iterations=100", "-all-views=false", "-summary-view", "regions.s"];
    let output = tools::run(
        Command::new("llvm-mca-22")
            .args([tools::triple(target), tools::features(target), format!("-mcpu={processor}")])
            .args(views)
            .current_dir(folder),
    )?;
    let output = String::from_utf8(output)?;
    let mut totals = output.lines().filter_map(|line| line.strip_prefix("Total Cycles:")?.trim().parse::<f64>().ok());
    let cycles: Vec<f64> = bodies
        .iter()
        .filter_map(|body| if body.is_empty() { Some(0.0) } else { Some(totals.next()? / 100.0) })
        .collect();
    ensure!(cycles.len() == samples.len(), "llvm-mca-22 left out a function");
    Ok(cycles)
}
