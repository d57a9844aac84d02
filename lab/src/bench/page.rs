//! The engine and the page in Chromium. `app/bench` drives the browser.

use super::inputs::{Sample, everyday, lane_loads, module_for};
use super::speed::Timer;
use crate::tools;
use anyhow::{Context, Result, ensure};
use lanescope_core::Target;
use std::collections::HashMap;
use std::process::Command;

/// What the browser measured, by name.
struct Samples(HashMap<String, Vec<f64>>);

impl Samples {
    /// The least, the median and the greatest.
    fn spread(&self, name: &str) -> Result<[f64; 3]> {
        let mut all = self.0.get(name).filter(|all| !all.is_empty()).with_context(|| format!("no {name}"))?.clone();
        all.sort_by(f64::total_cmp);
        Ok([all[0], all[all.len() / 2], all[all.len() - 1]])
    }

    fn median(&self, name: &str) -> Result<f64> {
        Ok(self.spread(name)?[1])
    }
}

impl Timer {
    fn browse(&self, part: &str, target: Target, text: &str) -> Result<Samples> {
        std::fs::write(self.folder.path().join("input.ll"), text)?;
        let output = Command::new("npm")
            .args(["run", "--silent", "bench", "--", "--grep", &format!(" {part}$")])
            .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../app"))
            .env("BENCH_FOLDER", self.folder.path())
            .env("BENCH_TARGET", target.name())
            .output()
            .context("cannot run npm")?;
        let said = [output.stdout, output.stderr].concat();
        ensure!(output.status.success(), "the browser failed:\n{}", String::from_utf8_lossy(&said));
        Ok(Samples(serde_json::from_slice(&std::fs::read(self.folder.path().join("samples.json"))?)?))
    }

    pub fn wasm(&self, samples: &[&Sample], targets: &[Target]) -> Result<()> {
        println!("\nOne module of many functions in Chromium: the first run, and the median of 9 more\n");
        println!("| Target | Files | First | Later | opt-22 + llc-22 | Times as fast: first | Later |");
        println!("|---|---|---|---|---|---|---|");
        for &target in targets {
            let (text, count) = module_for(target, samples);
            std::fs::write(self.folder.path().join("native.s"), tools::run(&mut self.ours(target, &text)?)?)?;
            let (ours, theirs) = (self.browse("module", target, &text)?, self.llvm(target, 5)?);
            let (first, again) = (ours.median("first")?, ours.median("again")?);
            let ratios = format!("{:.1} | {:.1}", theirs / first, theirs / again);
            println!("| {} | {count} | {first:.0} ms | {again:.0} ms | {theirs:.0} ms | {ratios} |", target.name());
        }
        Ok(())
    }

    pub fn page(&self, targets: &[Target]) -> Result<()> {
        println!("\nThe page in Chromium, medians\n\n| Action | Target | Lanescope | Beside |\n|---|---|---|---|");
        for &target in targets {
            let row = |action: String, ours: String, beside: String| {
                println!("| {action} | {} | {ours} | {beside} |", target.name())
            };
            let painted = self.browse("edit", target, &everyday(50))?.median("painted")?;
            let theirs = self.llvm(target, 21)?;
            row(
                "Edit 50 instructions".into(),
                format!("painted in {painted:.0} ms"),
                format!("opt-22 + llc-22: {theirs:.0} ms"),
            );

            for (part, how) in [("step", ""), ("hurry", ", with no preview")] {
                let step = self.browse(part, target, &lane_loads(50))?;
                let [_, frames, most] = step.spread("frames")?;
                row(
                    format!("Step in a graph of {} nodes{how}", step.median("nodes")?),
                    format!("painted in {:.0} ms, by frame {frames}", step.median("painted")?),
                    format!("the slowest: frame {most}"),
                );
            }

            let jump = self.browse(
                "jump",
                target,
                &lane_loads(if crate::platform::has(target, "neon") { 34_000 } else { 25_000 }),
            )?;
            let times = |trip, painted| -> Result<String> {
                Ok(format!("round trip {:.1} ms, painted in {:.0} ms", jump.median(trip)?, jump.median(painted)?))
            };
            row(
                format!("Jump in {} steps", jump.median("length")?),
                times("jumpTrip", "jumpPainted")?,
                format!("one step: {}", times("stepTrip", "stepPainted")?),
            );
        }
        let bytes = self.browse("download", Target::DEFAULT, "")?.median("bytes")?;
        println!("\nA first visit downloads {:.3} MB, gzipped.", bytes / 1e6);
        Ok(())
    }
}
