//! Compiling a module's functions a few at a time, as they are read.
//!
//! A small function runs through far more of the compiler's code than the processor's caches hold, and through each
//! part of it only once. So each phase works on a whole batch before the next begins.

use super::file::File;
use super::machine::Notes;
use super::phases::{Compiler, PHASES, Run};
use super::{Output, record};
use crate::graph::{Function, Linkage, Variables};
use crate::passes::emit::Line;
use crate::rewrite::Stopped;
use crate::trace::Problem;

/// A batch ends once its input has this many nodes. A larger one would crowd its own data out of the caches.
const NODES: usize = 200;

pub struct Batch {
    compiler: Compiler,
    /// Each with its place in the module.
    waiting: Vec<(usize, Function, Run)>,
    nodes: usize,
    file: File,
    notes: Notes,
    output: Output,
}

impl Batch {
    pub fn new(compiler: Compiler) -> Self {
        Self {
            file: File::new(&compiler),
            compiler,
            waiting: Vec::new(),
            nodes: 0,
            notes: Notes::default(),
            output: Output::default(),
        }
    }

    pub fn add(&mut self, number: usize, function: Function, globals: &Variables) {
        if function.symbol.linkage == Linkage::Borrowed {
            return self.file.leave_out(&function);
        }
        self.notes.add(&function);
        // The last function always waits, so a lone large one is compiled once the reader has given its memory back.
        if self.nodes >= NODES {
            self.compile(globals);
        }
        self.nodes += function.graph.len();
        self.waiting.push((number, function, Run::default()));
    }

    pub fn finish(mut self, globals: &Variables) -> Output {
        self.compile(globals);
        if self.compiler.options.function.is_none() {
            let refusals = self.file.add_all_variables(globals).into_iter();
            self.output.problems.extend(refusals.map(|(name, why)| (name, Problem::Refused(why))));
        }
        write(&self.file.finish(globals), &mut self.output.text);
        let on_machine = self.notes.finish(&self.compiler.machine);
        Output { notes: [self.compiler.notes, on_machine].concat(), ..self.output }
    }

    fn compile(&mut self, globals: &Variables) {
        for stage in &PHASES {
            for (number, function, run) in &mut self.waiting {
                self.compiler.advance(function, *number, stage.phase, run);
                if let Some(blockers) = run.blockers.take() {
                    run.stopped = Some(Stopped::Refused(blockers));
                }
            }
        }
        for (_, function, mut run) in self.waiting.drain(..) {
            self.file.add(&function, &mut run, globals);
            let problem = record::problem(&function, &run, &self.compiler.rules);
            self.output.problems.extend(problem.map(|problem| (function.name, problem)));
        }
        write(&self.file.take_lines(), &mut self.output.text);
        self.nodes = 0;
    }
}

fn write(lines: &[Line], text: &mut String) {
    lines.iter().for_each(|line| text.extend([&line.text, "\n"]));
}
