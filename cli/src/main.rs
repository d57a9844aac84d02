//! `lanescope`: the engine, for terminals and scripts.

mod arguments;
mod check;
mod commands;
mod cost;
mod diff;
mod input;
mod llvm;
mod own_rules;
mod progress;
mod report;
mod states;
mod steps;
mod verify;

use arguments::{Arguments, Command};
use clap::Parser;
use input::Input;
use lanescope_core::Options;
use lanescope_core::trace::Pair;
use report::{Failure, Status};
use std::io::{BufWriter, ErrorKind, Write};
use std::process::ExitCode;

/// A compiler makes and drops a great many small things, which this does faster than the C library.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let command = Arguments::parse().command;
    let mut out = BufWriter::new(std::io::stdout().lock());
    let result = run(command, &mut out).and_then(|status| Ok(out.flush().map(|()| status)?));
    let status = match result {
        Ok(status) => status,
        Err(Failure::Reported(status)) => status,
        // Whoever closed the pipe, such as `head`, has all that it wants.
        Err(Failure::Output(error)) if error.kind() == ErrorKind::BrokenPipe => Status::Done,
        Err(Failure::Output(error)) => {
            report::say(format_args!("error: cannot write the output: {error}"));
            Status::Invalid
        }
    };
    ExitCode::from(status.code())
}

fn run(command: Command, out: &mut dyn Write) -> report::Outcome {
    match command {
        Command::Opt { source } => commands::compile(&source.load()?, lanescope_core::optimise, out),
        Command::Asm { source, intel } => {
            let mut input = source.load()?;
            input.options.intel |= intel;
            commands::compile(&input, lanescope_core::assemble, out)
        }
        Command::Steps { source, json: true, .. } => steps::json(&source.load()?, out),
        Command::Steps { source, declined, .. } => steps::list(&source.load()?, declined, out),
        Command::Check { source, prove, json } => check::run(&source.load()?, check::Style { prove, json }, out),
        Command::Verify { input, source, against, smt_lib } => {
            let bare = |name: String| name.trim_start_matches('@').to_owned();
            let pair = source.zip(against).map(|(source, target)| Pair::new(bare(source), bare(target)));
            let command = if smt_lib { verify::smt_lib } else { verify::run };
            command(&Input::load(&input)?, pair.as_ref(), out)
        }
        Command::Link { source, step, base } => commands::link(&source.load()?, step, &base, out),
        Command::Reduce { source, fires } => commands::reduce(&source.load()?, fires, out),
        Command::Cost { source, assembly, json } => cost::run(&source.load()?, assembly, json, out),
        Command::Llvm(arguments) => llvm::run(&arguments, out),
        Command::Rules { json, rules } if rules.is_empty() => commands::rules(json, out),
        Command::Rules { json, rules } => {
            let mut options = Options::default();
            options.rules = own_rules::load(&rules)?;
            own_rules::review(&options, json, out)
        }
    }
}
