//! Makes a run of IR, of LLVM's log or states, or of a trace file.

use crate::protocol::{CHECKED_WHOLE, Input, Open, Place};
use crate::run::{Engine, Run, Saved};
use crate::what_if::is_users;
use lanescope_core::log::{self, Log};
use lanescope_core::states::States;
use lanescope_core::trace::{Problem, Step, Trace};
use lanescope_core::{Diagnostic, Options};
use serde::Deserialize;

/// Hands over a file, chunk by chunk.
pub type ReadFile<'a> = &'a mut dyn FnMut() -> Result<Option<Vec<u8>>, Diagnostic>;

const TRACE_FILE_LIMIT: usize = 256 << 20;

/// Whether a text is an LLVM log or a trace file, which do not belong in the editor.
pub fn is_recording(text: &str) -> bool {
    is_trace(text) || log::is_log(text)
}

fn is_trace(start: &str) -> bool {
    start.trim_start().strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'))
}

/// It calls no reader of recordings, so a module that opens nothing else is linked without them.
pub fn open_ir(open: Open) -> Result<Run, Diagnostic> {
    match open.input {
        Input::Text(source) => compile(&source, open.options, open.place == Place::Start),
        Input::File(_) => Err(Diagnostic::new("this worker reads no files")),
    }
}

#[derive(Default)]
pub struct Opener {
    /// Kept so that choosing another function does not read the file again.
    log: Option<(u64, Log)>,
}

impl Opener {
    pub fn open(&mut self, open: Open, file: ReadFile) -> Result<Run, Diagnostic> {
        let function = open.options.function.as_deref();
        match open.input {
            Input::Text(text) if open.options.states => sequence(&text, function),
            Input::Text(text) if is_trace(&text) => recorded(&text),
            Input::Text(text) if log::is_log(&text) => imported(&Log::read(&text)?, function),
            Input::Text(_) => open_ir(open),
            Input::File(id) => self.open_file(id, function, file),
        }
    }

    fn open_file(&mut self, id: u64, function: Option<&str>, file: ReadFile) -> Result<Run, Diagnostic> {
        if let Some((_, log)) = self.log.as_ref().filter(|(cached, _)| *cached == id) {
            return imported(log, function);
        }
        self.log = None;
        let first = file()?.unwrap_or_default();
        if lanescope_core::decode(&first[..first.len().min(256)]).is_ok_and(|start| is_trace(&start)) {
            return recorded(&read_whole(first, file)?);
        }
        if lanescope_core::decode(&first).is_ok_and(|start| start.contains("*** IR Dump ") && !log::is_log(&start)) {
            return sequence(&read_whole(first, file)?, function);
        }
        let mut reader = log::Reader::default();
        reader.push(&first);
        while let Some(chunk) = file()? {
            reader.push(&chunk);
        }
        let (_, log) = self.log.insert((id, reader.finish()?));
        imported(log, function)
    }
}

fn read_whole(mut bytes: Vec<u8>, file: ReadFile) -> Result<String, Diagnostic> {
    while let Some(chunk) = file()? {
        bytes.extend(chunk);
        if bytes.len() > TRACE_FILE_LIMIT {
            return Err(Diagnostic::new(format!("the file is larger than {} MiB", TRACE_FILE_LIMIT >> 20)));
        }
    }
    lanescope_core::decode(&bytes)
}

fn imported(log: &Log, function: Option<&str>) -> Result<Run, Diagnostic> {
    let trace = log.trace(function).or_else(|_| log.trace(None))?;
    Ok(Run::new(trace, None, Some(Saved::default())))
}

fn sequence(text: &str, function: Option<&str>) -> Result<Run, Diagnostic> {
    let states = States::read(text, function)?;
    Ok(Run::new(states.trace(), Some(Engine::Llvm(states.into())), Some(Saved::default())))
}

fn recorded(json: &str) -> Result<Run, Diagnostic> {
    #[derive(Deserialize)]
    struct File {
        #[serde(default)]
        saved: Saved,
    }
    let trace = Trace::from_json(json)?;
    let file: File = serde_json::from_str(json)
        .map_err(|error| Diagnostic::new(format!("this trace is damaged: `saved` cannot be read: {error}")))?;
    let mut saved = file.saved;
    saved.failure.take_if(|failure| !(1..=trace.steps.len() as u32).contains(&failure.step));
    let engine = twin(&trace);
    Ok(Run::new(trace, engine, Some(saved)))
}

/// This engine's run of a trace's source, if it takes just the recorded steps. It can then check them.
fn twin(trace: &Trace) -> Option<Engine> {
    let (own, engine) = if trace.options.states {
        let states = States::read(&trace.source, trace.options.function.as_deref()).ok()?;
        (states.trace(), Engine::Llvm(states.into()))
    } else if trace.imported || trace.steps.len() as u32 > CHECKED_WHOLE {
        return None;
    } else {
        let engine = lanescope_core::explore(&trace.source, &trace.options).ok()?;
        (engine.trace(), engine.into())
    };
    let is_same_step = |(a, b): (&Step, &Step)| {
        own.rules[a.rule as usize].id == trace.rules[b.rule as usize].id
            && a.created == b.created
            && a.removed == b.removed
    };
    let is_same_node = |(a, b): (&lanescope_core::trace::Node, &lanescope_core::trace::Node)| {
        (&a.label, &a.types, &a.mask, &a.operands, &a.edits) == (&b.label, &b.types, &b.mask, &b.operands, &b.edits)
    };
    let is_twin = (own.steps.len(), own.nodes.len()) == (trace.steps.len(), trace.nodes.len())
        && own.steps.iter().zip(&trace.steps).all(is_same_step)
        && own.nodes.iter().zip(&trace.nodes).all(is_same_node);
    is_twin.then_some(engine)
}

/// Options outlive edits and engines, so a function or a rule that is gone is no error.
fn compile(source: &str, mut options: Options, wants_code: bool) -> Result<Run, Diagnostic> {
    let mut notes = Vec::new();
    if !options.disabled.is_empty() {
        let rules = lanescope_core::rules();
        let is_optional = |id: &str| is_users(id) || rules.iter().any(|rule| rule.optional && rule.id == id);
        let unknown = options.disabled.extract_if(.., |id| !is_optional(id));
        notes.extend(
            unknown.map(|id| format!("`{id}` is not an optional rule in this version, so it is not switched off.")),
        );
    }
    let mut engine = lanescope_core::explore(source, &options).or_else(|error| match options.function.take() {
        Some(_) if error.span.is_none() => lanescope_core::explore(source, &options),
        _ => Err(error),
    })?;
    let mut trace = engine.trace();
    if wants_code && options.function.is_none() && is_refused(&trace) && trace.functions.len() > 1 {
        options.function = first_that_compiles(source, &options);
        if options.function.is_some() {
            engine = lanescope_core::explore(source, &options)?;
            trace = engine.trace();
        }
    }
    trace.notes.extend(notes);
    let mut run = Run::new(trace, Some(engine.into()), None);
    run.asked = options;
    Ok(run)
}

fn is_refused(trace: &Trace) -> bool {
    matches!(trace.problem, Some(Problem::Refused(_)))
}

fn first_that_compiles(source: &str, options: &Options) -> Option<String> {
    let mut traces = lanescope_core::explore_each(source, options).ok()?.map(|engine| engine.trace());
    traces.find(|trace| !is_refused(trace))?.options.function
}
