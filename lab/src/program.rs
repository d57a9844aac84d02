//! Links many functions into one test program, and runs it.
//!
//! The calls are made by code that LLVM compiled, so what is tested is LLVM's calling convention.

use crate::tools::{self, run};
use crate::types::Ty;
use anyhow::{Context, Result, ensure};
use lanescope_core::Target;
use std::fmt::Write;
use std::fs;
use std::process::Command;

/// The memory that pointer arguments point into. It has the same address in the interpreter and in the program.
pub const WINDOW_START: u64 = 0x1000_0000;
/// It must hold the largest generated vector at the farthest pointer, since memory beyond it is not set up.
pub const WINDOW_BYTES: usize = 1536;

/// Each type comes with its text, attributes included.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signature {
    pub returns: Option<(Ty, String)>,
    pub params: Vec<(Ty, String)>,
}

impl Signature {
    /// Of the function `name`, whose `define` must stand on one line.
    pub fn of(text: &str, name: &str) -> Result<Self> {
        let header = text.lines().find_map(|line| line.strip_prefix("define ")?.split_once(&format!("@{name}(")));
        let (returns, rest) = header.with_context(|| format!("no `define` of @{name}"))?;
        let typed = |text: &str| {
            let ty: Ty = text.parse().ok()?;
            let extension = ["zeroext", "signext"].into_iter().find(|word| text.contains(word));
            Some((ty, extension.unwrap_or_default().to_owned()))
        };
        let params = rest.split_inclusive('%').filter(|piece| piece.ends_with('%'));
        let params = params.map(|piece| {
            typed(piece.split_once(", ").filter(|split| !split.0.contains(' ')).map_or(piece, |split| split.1))
        });
        Ok(Self {
            returns: typed(returns),
            params: params.collect::<Option<_>>().context("a parameter's type cannot be passed")?,
        })
    }

    fn thunk(&self, index: usize) -> String {
        let mut text = format!("define void @lab_thunk{index}(ptr %function, ptr %in, ptr %out) nounwind {{\n");
        let (mut offset, mut arguments) = (0, Vec::new());
        for (place, (ty, extension)) in self.params.iter().enumerate() {
            let (stored, cast) = (ty.stored(), if ty.stored() == *ty { "bitcast" } else { "trunc" });
            _ = writeln!(text, "  %p{place} = getelementptr i8, ptr %in, i64 {offset}");
            _ = writeln!(
                text,
                "  %s{place} = load {stored}, ptr %p{place}, align 1\n  %a{place} = {cast} {stored} %s{place} to {ty}"
            );
            arguments.push(format!("{ty} {extension} %a{place}"));
            offset += stored.size() / 8;
        }
        let call = format!("%function({})", arguments.join(", "));
        _ = match &self.returns {
            None => writeln!(text, "  call void {call}"),
            Some((ty, extension)) => {
                let (stored, cast) = (ty.stored(), if ty.stored() == *ty { "bitcast" } else { "zext" });
                writeln!(
                    text,
                    "  %r = call {extension} {ty} {call}\n  %w = {cast} {ty} %r to {stored}\n  store {stored} %w, ptr %out, align 1"
                )
            }
        };
        text + "  ret void\n}\n"
    }
}

pub struct Job {
    /// An index into the program's functions.
    pub function: usize,
    /// The lanes of each argument.
    pub arguments: Vec<Vec<u128>>,
    pub memory: Vec<u8>,
}

pub struct Answer {
    /// What went wrong, if the function did not return in good order.
    pub mishap: Option<String>,
    pub result: Vec<u128>,
    pub memory: Vec<u8>,
}

/// Everything of a test program but the functions under test.
pub struct Harness {
    target: Target,
    signatures: Vec<Signature>,
    folder: tempfile::TempDir,
}

impl Harness {
    /// `support` is IR for LLVM to compile, which the functions may call.
    pub fn new(target: Target, functions: &[(&str, &Signature)], support: &str) -> Result<Self> {
        let (mut text, mut distinct, mut table) = (support.to_owned(), Vec::new(), Vec::new());
        for &(name, signature) in functions {
            let thunk = distinct.iter().position(|&known| known == signature).unwrap_or_else(|| {
                text += &signature.thunk(distinct.len());
                distinct.push(signature);
                distinct.len() - 1
            });
            _ = writeln!(text, "declare void @{name}()");
            table.push(format!("ptr @lab_thunk{thunk}, ptr @{name}"));
        }
        _ = writeln!(text, "@lab_table = constant [{} x ptr] [{}]", 2 * table.len(), table.join(", "));
        let folder = tempfile::tempdir()?;
        fs::write(folder.path().join("thunks.ll"), text)?;
        fs::write(folder.path().join("driver.c"), include_str!("driver.c"))?;
        run(tools::llc(target).args(["-O1", "-filetype=obj", "thunks.ll"]).current_dir(&folder))?;
        let window = [format!("-DWINDOW_START={WINDOW_START}"), format!("-DWINDOW_BYTES={WINDOW_BYTES}")];
        run(tools::gcc(target).args(window).args(["-c", "driver.c"]).current_dir(&folder))?;
        Ok(Self { target, signatures: functions.iter().map(|each| each.1.clone()).collect(), folder })
    }

    /// For each job, an answer from each way to run the program.
    pub fn run_assembly(&self, files: &[String], jobs: &[Job]) -> Result<Vec<Vec<Answer>>> {
        let objects: Vec<String> = (0..files.len()).map(|index| format!("tested{index}.o")).collect();
        for (assembly, object) in files.iter().zip(&objects) {
            fs::write(self.folder.path().join("tested.s"), tools::runnable(self.target, assembly))?;
            run(tools::assembler(self.target)
                .args(["--fatal-warnings", "tested.s", "-o", object])
                .current_dir(&self.folder))?;
        }
        self.run(&objects, jobs)
    }

    pub fn run_with_llc(&self, module: &str, jobs: &[Job]) -> Result<Vec<Vec<Answer>>> {
        fs::write(self.folder.path().join("tested.ll"), module)?;
        let assembly = run(tools::llc(self.target).args(["-O1", "tested.ll", "-o", "-"]).current_dir(&self.folder))?;
        fs::write(self.folder.path().join("tested.s"), tools::runnable(self.target, str::from_utf8(&assembly)?))?;
        let (triple, features) = (tools::triple(self.target).replace("-m", "-"), tools::features(self.target));
        let mut assembler = Command::new("llvm-mc-22");
        let features = self.target.extensions().fold(features, |list, each| format!("{list},+{each}"));
        assembler.args([&triple, &features, "-filetype=obj", "tested.s", "-o", "tested.o"]);
        run(assembler.args(crate::platform::of(self.target).abi).current_dir(&self.folder))?;
        self.run(&["tested.o".into()], jobs)
    }

    fn run(&self, objects: &[String], jobs: &[Job]) -> Result<Vec<Vec<Answer>>> {
        let rest = ["driver.o", "thunks.o", "-pie", "-Wl,--fatal-warnings,-z,text", "-lm", "-o", "program"];
        run(tools::gcc(self.target).args(objects).args(rest).current_dir(&self.folder))?;
        let mut input = Vec::new();
        for job in jobs {
            let mut arguments = Vec::new();
            for ((ty, _), lanes) in self.signatures[job.function].params.iter().zip(&job.arguments) {
                // The spare bits hold noise, which the thunk may leave in the register.
                let noise = (u128::MAX / 255 * 0xa6) & !ty.ones();
                lanes
                    .iter()
                    .for_each(|lane| arguments.extend(&(lane | noise).to_le_bytes()[..ty.stored().bits as usize / 8]));
            }
            input.extend(
                [job.function, arguments.len(), self.result_bytes(job)]
                    .iter()
                    .flat_map(|&word| (word as u32).to_le_bytes()),
            );
            input.extend(arguments.iter().chain(&job.memory));
        }
        fs::write(self.folder.path().join("jobs"), input)?;
        let mut answers: Vec<Vec<Answer>> = jobs.iter().map(|_| Vec::new()).collect();
        for mut launcher in tools::launchers(self.target, &self.folder.path().join("program")) {
            let output = run(launcher.arg("jobs").current_dir(&self.folder))?;
            answers.iter_mut().zip(self.answers(jobs, &output)?).for_each(|(all, answer)| all.push(answer));
        }
        Ok(answers)
    }

    fn result_type(&self, job: &Job) -> Option<Ty> {
        self.signatures[job.function].returns.as_ref().map(|each| each.0.stored())
    }

    fn result_bytes(&self, job: &Job) -> usize {
        self.result_type(job).map_or(0, |ty| ty.size() as usize / 8)
    }

    fn answers(&self, jobs: &[Job], output: &[u8]) -> Result<Vec<Answer>> {
        ensure!(
            output.len() == jobs.iter().map(|job| 1 + self.result_bytes(job) + WINDOW_BYTES).sum::<usize>(),
            "the program stopped early"
        );
        let mut rest = output;
        let answer = |job: &Job| {
            let (own, later) = rest.split_at(1 + self.result_bytes(job) + WINDOW_BYTES);
            let (result, memory) = own[1..].split_at(self.result_bytes(job));
            rest = later;
            let lanes = result.chunks(self.result_type(job).map_or(1, |ty| ty.bits as usize / 8));
            let result =
                lanes.map(|bytes| bytes.iter().rev().fold(0, |sum, &byte| sum << 8 | u128::from(byte))).collect();
            let mishap = match own[0] {
                0 => None,
                255 => Some("changes a callee-saved register".into()),
                signal => Some(format!("dies of signal {signal}")),
            };
            Answer { mishap, result, memory: memory.to_vec() }
        };
        Ok(jobs.iter().map(answer).collect())
    }
}
