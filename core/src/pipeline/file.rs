//! An assembly file, put together from its functions and the variables that they use.

use super::phases::{Compiler, Run};
use crate::Diagnostic;
use crate::graph::{Function, Linkage, Op, Variables};
use crate::passes::emit::{self, Line};
use crate::rewrite::Stopped;
use rustc_hash::FxHashSet;

pub struct File {
    lines: Vec<Line>,
    /// The places of the variables to write.
    used: FxHashSet<usize>,
}

impl File {
    pub fn new(compiler: &Compiler) -> Self {
        Self { lines: emit::file_header(compiler.backend.syntax()).collect(), used: FxHashSet::default() }
    }

    /// Takes the lines of a function that got to the end, or stops its run if a variable that it needs cannot be written.
    pub fn add(&mut self, function: &Function, run: &mut Run, globals: &Variables) {
        let graph = &function.graph;
        let symbols = graph
            .nodes()
            .filter_map(|id| if let Op::Symbol(global, _) = &graph[id].op { Some(global.name.as_str()) } else { None });
        match emit::reachable(globals, symbols.collect(), &self.used) {
            _ if run.stopped.is_some() => {}
            Ok(used) => {
                self.used.extend(used);
                self.lines.append(&mut run.lines);
            }
            Err(why) => run.stopped = Some(Stopped::Refused(Diagnostic::new(why))),
        }
    }

    /// The lines since it was last asked.
    pub fn take_lines(&mut self) -> Vec<Line> {
        std::mem::take(&mut self.lines)
    }

    /// With `whole_module`, the variables that other modules may use are written too.
    pub fn finish(mut self, globals: &Variables, whole_module: bool) -> Vec<Line> {
        let offered = if whole_module { &globals.all[..] } else { &[] };
        for global in offered.iter().filter(|global| global.linkage != Linkage::Local && global.data.is_some()) {
            self.used.extend(emit::reachable(globals, vec![&global.name], &self.used).unwrap_or_default());
        }
        let mut used = Vec::from_iter(self.used);
        used.sort_unstable();
        used.into_iter().for_each(|place| emit::variable(&globals.all[place], &mut self.lines));
        self.lines.push(emit::file_footer());
        self.lines
    }
}
