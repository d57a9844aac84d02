//! The command line.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand};
use lanescope_core::link::DEFAULT_BASE;
use lanescope_core::{Options, Replay, Target};
use std::path::PathBuf;

const STATUSES: &str = "Exit status:
  0  Done
  1  The input is invalid, too large, or holds something that cannot be compiled
  2  Wrong usage
  3  A pair is wrong, or a rule is at fault: a loop, a cycle in the graph, a failed check or a counterexample.
     Or a step of LLVM is wrong, loops, hangs or crashes
  4  A pair or a rule could be neither proved nor refuted";

#[derive(Parser)]
#[command(version, about, after_help = STATUSES)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Print the IR after InstCombine
    Opt {
        #[command(flatten)]
        source: Source,
    },
    /// Print GNU assembly for Linux
    Asm {
        #[command(flatten)]
        source: Source,
        /// Use Intel syntax for x86, in place of AT&T
        #[arg(long)]
        intel: bool,
    },
    /// List every step of a compilation, of a trace file, or of the dumps or the debug log of LLVM
    Steps {
        #[command(flatten)]
        source: Source,
        /// Print one function's whole trace, which the page can open
        #[arg(long)]
        json: bool,
        /// Also list the rewrites that matched and were declined, with the reasons
        #[arg(long)]
        declined: bool,
    },
    /// Run the function before and after each step, and compare
    Check {
        #[command(flatten)]
        source: Source,
        /// Also prove each step where that can be done
        #[arg(long)]
        prove: bool,
        /// Print the counts for each function as JSON
        #[arg(long)]
        json: bool,
    },
    /// Prove that each @tgt refines its @src, or find a counterexample
    Verify {
        /// A file, `-` for standard input, or a permalink
        input: PathBuf,
        /// Take this function as the source, in place of each @src
        #[arg(long, value_name = "NAME", requires = "against")]
        source: Option<String>,
        /// The function that must refine it
        #[arg(long, value_name = "NAME", requires = "source")]
        against: Option<String>,
        /// Print the question for one pair as SMT-LIB, for another solver to answer
        #[arg(long)]
        smt_lib: bool,
    },
    /// Print a permalink that opens the input in the page
    Link {
        #[command(flatten)]
        source: Source,
        /// The step to open at
        #[arg(long, value_name = "N")]
        step: Option<u32>,
        /// Where the page is served
        #[arg(long, value_name = "URL", default_value = DEFAULT_BASE)]
        base: String,
    },
    /// Shrink the input to a small function that still loops, makes a cycle or fails a check, or to a small wrong pair
    Reduce {
        #[command(flatten)]
        source: Source,
        /// Keep this rule firing instead
        #[arg(long, value_name = "RULE", value_parser = any_rule)]
        fires: Option<String>,
    },
    /// Estimate the cycles that each block and loop of the code takes
    Cost {
        #[command(flatten)]
        source: Source,
        /// Take the input for assembly, from any compiler, in place of IR
        #[arg(long)]
        assembly: bool,
        /// Print the estimate for each function as JSON
        #[arg(long)]
        json: bool,
    },
    /// List and prove the steps of a real LLVM's InstCombine, or list the DAG combines that change its code
    Llvm(Llvm),
    /// List the built-in rules, or prove your own and look for loops among them
    Rules {
        /// Print each rule's whole declaration, or its whole review
        #[arg(long)]
        json: bool,
        /// Review the rules in this file; may be repeated
        #[arg(long, value_name = "FILE")]
        rules: Vec<PathBuf>,
    },
}

#[derive(Args)]
pub struct Source {
    /// A file, `-` for standard input, or a permalink
    pub input: PathBuf,
    /// Left out, it follows the input's RUN lines, llc command, triple and attributes, else it is sse4.1
    #[arg(short, long, value_parser = targets())]
    pub target: Option<Target>,
    /// Switch features on or off, as in `+aes,-popcnt`; may be repeated
    #[arg(long, value_name = "+A,-B", value_delimiter = ',', allow_hyphen_values = true, value_parser = feature)]
    pub mattr: Vec<String>,
    /// Build the DAG from the IR as it is written, as llc does
    #[arg(long)]
    pub skip_instcombine: bool,
    /// Take only this function
    #[arg(short, long, value_name = "NAME")]
    pub function: Option<String>,
    /// Try the rules in this file before the built-in ones; may be repeated
    #[arg(long, value_name = "FILE")]
    pub rules: Vec<PathBuf>,
    /// Switch an optional rule off; may be repeated
    #[arg(long, value_name = "RULE", value_delimiter = ',', value_parser = optional_rule)]
    pub disable: Vec<String>,
    /// Take a fix out, so that a bug that LLVM once had happens here; may be repeated
    #[arg(long, value_name = "CASE", value_delimiter = ',', value_parser = replays())]
    pub replay: Vec<Replay>,
    /// Take the versions of a function in a report as its states, as dumps are without this
    #[arg(long)]
    pub states: bool,
}

#[derive(Args)]
pub struct Llvm {
    /// A file, `-` for standard input, or a permalink
    pub input: PathBuf,
    /// The opt to follow. Left out, it is looked for on the path
    #[arg(long, value_name = "PROGRAM")]
    pub opt: Option<PathBuf>,
    /// Follow the DAG combines of this llc instead
    #[arg(long, value_name = "PROGRAM", conflicts_with_all = ["opt", "link"])]
    pub llc: Option<PathBuf>,
    /// Take only this function
    #[arg(short, long, value_name = "NAME")]
    pub function: Option<String>,
    /// Give LLVM the triple and the features of one of our targets
    #[arg(short, long, value_parser = targets())]
    pub target: Option<Target>,
    /// Give LLVM this triple, which may be that of any target that it has
    #[arg(long, visible_alias = "triple", value_name = "TRIPLE", conflicts_with = "target")]
    pub mtriple: Option<String>,
    /// Give LLVM these features, as in `+aes,-popcnt`; may be repeated
    #[arg(long, value_name = "+A,-B", value_delimiter = ',', allow_hyphen_values = true, value_parser = feature)]
    pub mattr: Vec<String>,
    /// Print one function's trace, which the page can open. With --llc, print the combines
    #[arg(long)]
    pub json: bool,
    /// Print a permalink that carries one function's states
    #[arg(long, conflicts_with = "json")]
    pub link: bool,
    /// Where the page is served
    #[arg(long, value_name = "URL", default_value = DEFAULT_BASE, requires = "link")]
    pub base: String,
    /// Shrink the input while the fault stays, and print that, or its trace or link
    #[arg(long)]
    pub reduce: bool,
    /// Take a run of LLVM to hang after so long. Left out, it is 10, and more for a long function
    #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u32).range(1..))]
    pub timeout: Option<u32>,
    /// Further flags for LLVM, such as -mcpu=znver4
    #[arg(last = true, value_name = "FLAG")]
    pub flags: Vec<String>,
}

fn targets() -> impl TypedValueParser<Value = Target> {
    PossibleValuesParser::new(Target::ALL.iter().map(|target| target.name()))
        .try_map(|name| Target::named(&name).ok_or("unknown target"))
}

fn feature(word: &str) -> Result<String, &'static str> {
    let name = word.strip_prefix(['+', '-']).unwrap_or_default();
    let is_name_byte = |byte: u8| byte.is_ascii_alphanumeric() || b".-_".contains(&byte);
    if !name.starts_with(|first: char| first.is_ascii_alphanumeric()) || !name.bytes().all(is_name_byte) {
        return Err("a feature is written `+name` or `-name`");
    }
    Ok(word.to_owned())
}

fn replays() -> impl TypedValueParser<Value = Replay> {
    PossibleValuesParser::new(Replay::ALL.iter().map(|replay| PossibleValue::new(replay.name()).help(replay.summary())))
        .try_map(|name| Replay::named(&name).ok_or("unknown replay"))
}

fn any_rule(id: &str) -> Result<String, String> {
    // Whether the user has such a rule shows only once the files are read.
    if id.starts_with(Options::USER_RULE) {
        return Ok(id.to_owned());
    }
    let rules = lanescope_core::rules();
    match rules.iter().map(|rule| (strsim::osa_distance(id, &rule.id), &rule.id)).min() {
        Some((0, _)) => Ok(id.to_owned()),
        Some((1..=4, near)) => Err(format!("there is no such rule; did you mean `{near}`?")),
        _ => Err("there is no such rule; `lanescope rules` lists them".into()),
    }
}

fn optional_rule(id: &str) -> Result<String, String> {
    let id = any_rule(id)?;
    if is_optional(&id) { Ok(id) } else { Err("compiling cannot finish without this rule".into()) }
}

pub fn is_optional(id: &str) -> bool {
    id.starts_with(Options::USER_RULE) || lanescope_core::rules().iter().any(|rule| rule.id == id && rule.optional)
}
