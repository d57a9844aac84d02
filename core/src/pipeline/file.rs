//! An assembly file, put together from its functions and the variables that they use.

use super::phases::{Compiler, Run};
use crate::Diagnostic;
use crate::graph::{Function, Global, Linkage, Op, Sorting, Variables};
use crate::isa::{Backend, Syntax};
use crate::passes::emit::{self, Line};
use crate::rewrite::Stopped;
use rustc_hash::{FxHashMap, FxHashSet};
use std::rc::Rc;
use std::sync::Arc;

/// Symbols by name.
type Symbols = FxHashMap<String, Arc<Global>>;

pub struct File {
    backend: Rc<dyn Backend>,
    lines: Vec<Line>,
    /// The symbols that the file needs. Those that are variables or aliases of this module will be written.
    needed: Symbols,
    /// The names of the definitions that it holds so far.
    written: FxHashSet<String>,
}

impl File {
    pub fn new(compiler: &Compiler) -> Self {
        let backend = compiler.backend.clone();
        let lines = emit::file_header(backend.syntax()).collect();
        Self { backend, lines, needed: Symbols::default(), written: FxHashSet::default() }
    }

    fn syntax(&self) -> &dyn Syntax {
        self.backend.syntax()
    }

    /// Takes the lines of a function that got to the end, or stops its run if a variable that it needs cannot be written.
    pub fn add(&mut self, function: &Function, run: &mut Run, globals: &Variables) {
        if run.stopped.is_some() {
            return;
        }
        if function.symbol.linkage == Linkage::Borrowed {
            return self.leave_out(function);
        }
        let graph = &function.graph;
        let mentioned = graph.nodes().filter_map(|id| match &graph[id].op {
            Op::Symbol(global, _) => Some(global),
            Op::Call(call) => call.callee.as_ref(),
            _ => None,
        });
        match self.need(mentioned.chain([&function.symbol]).collect(), globals) {
            Ok(()) => {
                self.written.insert(function.name.clone());
                if run.blockers.is_some() {
                    let warning = "This listing is incomplete: each stand-in marks what could not be compiled.";
                    self.lines.push(emit::comment(self.syntax(), warning));
                }
                self.lines.append(&mut run.lines);
            }
            Err(why) => run.stopped = Some(Stopped::Refused(Diagnostic::new(why))),
        }
    }

    /// Says why an `available_externally` function has no code.
    pub fn leave_out(&mut self, function: &Function) {
        let why = format!("{} is available_externally: its code is another module's.", function.symbol.written);
        self.lines.push(emit::comment(self.syntax(), &why));
    }

    /// Notes these symbols, and all that their initialisers point to, unless one of them cannot be written.
    fn need<'a>(&mut self, mut wanted: Vec<&'a Arc<Global>>, globals: &'a Variables) -> Result<(), String> {
        let mut found = Symbols::default();
        while let Some(global) = wanted.pop().map(|global| globals.whole(global)) {
            if self.needed.contains_key(&global.name) || found.contains_key(&global.name) {
                continue;
            }
            if let Some(why) = emit::obstacle_to_defining(global) {
                return Err(format!("cannot compile a use of {}: {why}", global.written));
            }
            found.insert(global.name.clone(), global.clone());
            wanted.extend(global.mentions());
        }
        self.needed.extend(found);
        Ok(())
    }

    /// The lines since it was last asked.
    pub fn take_lines(&mut self) -> Vec<Line> {
        std::mem::take(&mut self.lines)
    }

    /// Asks for every variable and alias of the module, once its functions are in. Gives those that cannot be written.
    pub fn add_all_variables(&mut self, globals: &Variables) -> Vec<(String, Diagnostic)> {
        let mut refusals = globals.refusals.clone();
        for global in globals.all.iter().filter(|global| global.defined) {
            let why = emit::obstacle_to_defining(global)
                .or_else(|| self.missing_target(global, globals))
                .or_else(|| self.need(vec![global], globals).err());
            if let Some(why) = why {
                let message = format!("cannot define {}: {why}", global.written);
                refusals.push((global.name.clone(), Diagnostic { span: global.span, ..Diagnostic::new(message) }));
            }
        }
        for import in &globals.imports {
            emit::import(import, self.backend.syntax(), &mut self.lines);
        }
        refusals
    }

    /// An alias is a place in this very file, so it cannot be written without what it leads to.
    fn missing_target<'a>(&self, mut global: &'a Arc<Global>, globals: &'a Variables) -> Option<String> {
        const MOST_ALIASES: usize = 64;
        global.alias.as_ref()?;
        for _ in 0..MOST_ALIASES {
            let Some(alias) = &global.alias else {
                let is_here = global.defined && (!global.is_function || self.written.contains(&global.name));
                return (!is_here).then(|| format!("it is an alias of {}, which is not in this file", global.written));
            };
            global = globals.whole(&alias.target);
        }
        Some(format!("it leads through more than {MOST_ALIASES} aliases"))
    }

    pub fn finish(mut self, globals: &Variables) -> Vec<Line> {
        for global in globals.all.iter().filter(|global| global.defined && self.needed.contains_key(&global.name)) {
            if self.missing_target(global, globals).is_none() {
                emit::variable(global, self.backend.syntax(), &mut self.lines);
                self.written.insert(global.name.clone());
            }
        }
        let mut needed: Vec<&Arc<Global>> = self.needed.values().collect();
        needed.order_by(|&global| &global.name);
        for global in needed {
            emit::declare(global, self.written.contains(&global.name), self.backend.syntax(), &mut self.lines);
        }
        self.lines.push(emit::file_footer());
        self.lines
    }
}
