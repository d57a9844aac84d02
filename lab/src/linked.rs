//! A whole module through the assembler and the linker, as a program or a library.

use crate::tools::{self, run};
use crate::{options, platform};
use anyhow::{Context, Result, ensure};
use lanescope_core::{Options, Target, assemble};
use std::fs;
use std::process::Command;

/// Each way of writing assembly: one for each assembler, and Intel syntax.
pub fn dialects() -> Vec<Options> {
    let mut all = Vec::new();
    for target in platform::least_of_each() {
        all.push(options(target));
        if target.has_intel_syntax() {
            let mut intel = options(target);
            intel.intel = true;
            all.push(intel);
        }
    }
    all
}

/// Fails unless LLVM accepts the IR.
pub fn verify(ir: &str) -> Result<()> {
    let file = tempfile::NamedTempFile::new()?;
    fs::write(&file, ir)?;
    run(Command::new("opt-22").args(["-passes=verify", "-disable-output"]).arg(file.path())).map(drop)
}

/// The symbols that other files see, in order.
#[derive(Debug, Default)]
pub struct Symbols {
    pub exported: Vec<String>,
    /// Without those that may be null.
    pub imported: Vec<String>,
}

/// Our object file of a module.
pub struct Linked {
    target: Target,
    folder: tempfile::TempDir,
}

impl Linked {
    pub fn new(source: &str, options: &Options) -> Result<Self> {
        let (output, target) = (assemble(source, options)?, options.target.context("the options name no target")?);
        ensure!(output.problems.is_empty(), "{:?}", output.problems);
        let folder = tempfile::tempdir()?;
        fs::write(folder.path().join("ours.s"), &output.text)?;
        run(tools::assembler(target).args(["--fatal-warnings", "ours.s", "-o", "ours.o"]).current_dir(&folder))?;
        Ok(Self { target, folder })
    }

    /// Links it with what LLVM makes of `support`, and runs it. Gives the status as a shell does.
    pub fn run(&self, support: &str) -> Result<i32> {
        use std::os::unix::process::ExitStatusExt;
        fs::write(self.folder.path().join("support.ll"), support)?;
        run(tools::llc(self.target).args(["-filetype=obj", "support.ll"]).current_dir(&self.folder))?;
        let link = ["ours.o", "support.o", "-pie", "-Wl,--fatal-warnings,--gc-sections,-z,text", "-o", "program"];
        run(tools::gcc(self.target).args(link).current_dir(&self.folder))?;
        let mut launcher = tools::launchers(self.target, &self.folder.path().join("program")).remove(0);
        let status = launcher.current_dir(&self.folder).output()?.status;
        status.code().or(status.signal().map(|signal| 128 + signal)).context("the program did not end")
    }

    pub fn symbols(&self) -> Result<Symbols> {
        self.list(&["--extern-only", "ours.o"])
    }

    /// Links it alone, as a shared library.
    pub fn library(&self) -> Result<Symbols> {
        let link = ["ours.o", "-shared", "-nostdlib", "-Wl,--fatal-warnings,-z,text", "-o", "ours.so"];
        run(tools::gcc(self.target).args(link).current_dir(&self.folder))?;
        self.list(&["--dynamic", "--extern-only", "ours.so"])
    }

    fn list(&self, arguments: &[&str]) -> Result<Symbols> {
        let listing = run(Command::new("llvm-nm-22").args(arguments).current_dir(&self.folder))?;
        let mut symbols = Symbols::default();
        // Each line has an address of 16 digits, a letter for the kind, and the name.
        for line in str::from_utf8(&listing)?.lines() {
            match (&line[17..18], &line[19..]) {
                ("w" | "v", _) | (_, "_GLOBAL_OFFSET_TABLE_") => {}
                ("U", name) => symbols.imported.push(name.into()),
                (_, name) => symbols.exported.push(name.into()),
            }
        }
        Ok(symbols)
    }
}
