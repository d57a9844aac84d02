//! Measures Lanescope beside LLVM 22, in one run on one machine.

mod cost;
mod inputs;
mod page;
mod speed;

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use lanescope_core::Target;
use std::path::PathBuf;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    /// Instruction counts, and cycles according to llvm-mca
    Cost,
    /// The time for a module of a thousand functions
    Speed,
    /// Time and memory from N to 10 N
    Growth,
    /// The time for that module in Chromium
    Wasm,
    /// The page's latencies, and the size of its download
    Page,
}

#[derive(Args)]
pub struct Settings {
    /// Folders of .ll files to measure, in place of generated shuffles and the examples
    folders: Vec<PathBuf>,
    /// Left out, all parts
    #[arg(long, value_delimiter = ',')]
    only: Vec<Part>,
    /// Left out, all targets for cost, and sse4.1 and neon for the rest
    #[arg(short, long, value_parser = target)]
    target: Vec<Target>,
    /// List the functions that cost more than LLVM's
    #[arg(short, long)]
    verbose: bool,
    /// Decides the generated shuffles; left out, they are new each time
    #[arg(long)]
    seed: Option<u64>,
    /// The command line to time; left out, the release build
    #[arg(long)]
    lanescope: Option<PathBuf>,
}

pub fn target(name: &str) -> Result<Target, String> {
    Target::named(name).ok_or_else(|| "it is one of sse2, ssse3, sse4.1, sse4.2, avx2, neon and rvv".into())
}

pub fn run(settings: &Settings) -> Result<()> {
    let wanted = |part| settings.only.is_empty() || settings.only.contains(&part);
    let targets = |usual: &[Target]| if settings.target.is_empty() { usual.to_vec() } else { settings.target.clone() };
    let lanescope =
        settings.lanescope.clone().unwrap_or(std::env::current_exe()?.with_file_name("../release/lanescope"));
    let timer = speed::Timer { lanescope, folder: tempfile::tempdir()? };
    let mut suites = Vec::new();
    for folder in &settings.folders {
        suites.push((
            folder.display().to_string(),
            inputs::folder(folder).with_context(|| format!("in {}", folder.display()))?,
        ));
    }
    if suites.is_empty() {
        let seed = settings.seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
        suites.push((format!("shuffles, seed {seed}"), inputs::shuffles(seed, 1000, 128)));
        suites.push((format!("256-bit shuffles, seed {seed}"), inputs::shuffles(seed, 1000, 256)));
        let examples = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../static/examples");
        suites.push(("examples".into(), inputs::folder(&examples).context("in the examples")?));
    }
    if wanted(Part::Growth) {
        timer.growth(&targets(&crate::platform::usual()))?;
    }
    let functions: Vec<_> = suites.iter().flat_map(|suite| &suite.1).collect();
    if wanted(Part::Speed) {
        timer.speed(&functions, &targets(&crate::platform::usual()))?;
    }
    if wanted(Part::Wasm) {
        timer.wasm(&functions, &targets(&crate::platform::usual()))?;
    }
    if wanted(Part::Page) {
        timer.page(&targets(&crate::platform::usual()))?;
    }
    if wanted(Part::Cost) {
        cost::report(&suites, &targets(Target::ALL), settings.verbose)?;
    }
    Ok(())
}
