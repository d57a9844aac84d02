//! `lanescope-lab`: the long fuzz run and the benchmarks.

use anyhow::Result;
use clap::{Args, Parser};
use lanescope_core::Target;
use lanescope_lab::fuzz::{Finding, Fuzzer, Stages, flags};
use lanescope_lab::generate::Generator;
use lanescope_lab::{bench, mutate::ReaderFuzzer};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

/// The interpreter makes and drops a value for each node that it runs.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[derive(Parser)]
#[command(about)]
enum Command {
    /// Check and execute generated functions, then fuzz the reader; shrink what goes wrong
    Fuzz(Fuzz),
    /// Compare cost, cycles, speed and growth with LLVM 22
    Bench(bench::Settings),
    /// Print the generated function of a seed
    Generate {
        seed: u64,
        #[arg(short, long, value_parser = bench::target, default_value = Target::DEFAULT.name())]
        target: Target,
    },
}

#[derive(Args)]
struct Fuzz {
    /// Left out, all targets
    #[arg(short, long, value_parser = bench::target)]
    target: Vec<Target>,
    /// How many functions to try on each target
    #[arg(short = 'n', long, default_value_t = 100_000)]
    functions: u64,
    /// Stop each target after this long
    #[arg(long)]
    seconds: Option<u64>,
    /// How long to fuzz the reader
    #[arg(long, default_value_t = 600)]
    reader_seconds: u64,
    /// The first seed
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// What to do with each function
    #[arg(long, default_value = "both")]
    stages: Stages,
    /// Where the findings go
    #[arg(long, default_value = "target/fuzz")]
    out: PathBuf,
}

/// How many functions are linked into one program.
const BATCH: u64 = 250;
/// How many findings of one kind are shrunk and written.
const EXAMPLES: u32 = 2;

fn main() -> Result<ExitCode> {
    let good = match Command::parse() {
        Command::Fuzz(settings) => fuzz(&settings)?,
        Command::Bench(settings) => bench::run(&settings).map(|()| true)?,
        Command::Generate { seed, target } => {
            let case = Generator::new(target).function(seed);
            print!("; {}\n{}", flags(&case.options), case.text);
            true
        }
    };
    Ok(if good { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn fuzz(settings: &Fuzz) -> Result<bool> {
    let mut kinds = BTreeMap::<String, u32>::new();
    let mut is_news = |subject: &str, finding: &Finding| {
        *kinds.entry(format!("{subject}: {}", finding.kind())).and_modify(|count| *count += 1).or_insert(1) <= EXAMPLES
    };
    for &target in if settings.target.is_empty() { Target::ALL } else { &settings.target } {
        let (mut fuzzer, start, end) =
            (Fuzzer::new(target, settings.stages), Instant::now(), settings.seed + settings.functions);
        let in_time = |_: &u64| settings.seconds.is_none_or(|seconds| start.elapsed().as_secs() < seconds);
        for first in (settings.seed..end).step_by(BATCH as usize).take_while(in_time) {
            for finding in fuzzer.run(first..end.min(first + BATCH))? {
                if is_news(target.name(), &finding) {
                    save(&settings.out, target.name(), &fuzzer.shrink(&finding))?;
                }
            }
        }
        let tally = fuzzer.tally;
        println!(
            "{}: {} functions, {} steps held alone and {} together, {} not checked, {} runs of the final code, in {:.0?}",
            target.name(),
            tally.functions,
            tally.steps_held,
            tally.steps_held_together,
            tally.steps_not_checked,
            tally.runs,
            start.elapsed()
        );
        if settings.stages == Stages::Prove {
            println!("{}: {} steps proved, {} not", target.name(), tally.steps_proved, tally.steps_not_proved);
        }
    }
    let (mut reader, start, mut texts) = (ReaderFuzzer::default(), Instant::now(), 0);
    while start.elapsed() < Duration::from_secs(settings.reader_seconds) {
        if let Some(finding) = reader.attempt(settings.seed + texts).filter(|finding| is_news("reader", finding)) {
            save(&settings.out, "reader", &finding)?;
        }
        texts += 1;
    }
    println!("reader: {texts} damaged texts, {} of them accepted, in {:.0?}", reader.accepted, start.elapsed());
    kinds.iter().for_each(|(kind, count)| println!("{count:6} × {kind}"));
    Ok(kinds.is_empty())
}

fn save(folder: &Path, subject: &str, finding: &Finding) -> Result<()> {
    let path = folder.join(format!("{subject}-{}.ll", finding.seed));
    std::fs::create_dir_all(folder)?;
    std::fs::write(&path, format!("; {subject}: {}\n{}", finding.what.replace('\n', "\n; "), finding.text))?;
    println!("{}: {}", path.display(), finding.kind());
    Ok(())
}
