//! The worker's side of the protocol.

use crate::protocol::{Comparison, Format, Input, Open, Reply, Request, Symptom, describe};
use crate::run::Run;
use crate::{diff, export};
use lanescope_core::log::{self, Log};
use lanescope_core::trace::{AssemblyLine, Trace};
use lanescope_core::{Diagnostic, Exploration, Options};

/// Hands over a file, chunk by chunk.
pub type ReadFile<'a> = &'a mut dyn FnMut() -> Result<Option<Vec<u8>>, Diagnostic>;

const TRACE_FILE_LIMIT: usize = 256 << 20;

/// Whether a text is an LLVM log or a trace file, which do not belong in the editor.
pub fn is_recording(text: &str) -> bool {
    is_trace(text.as_bytes()) || log::is_log(text)
}

fn is_trace(start: &[u8]) -> bool {
    start.trim_ascii_start().strip_prefix(b"{").is_some_and(|rest| rest.trim_ascii_start().starts_with(b"\""))
}

/// The last run that opened, which a failed one does not replace.
#[derive(Default)]
pub struct Session {
    run: Option<Run>,
    /// Kept so that choosing another function does not read the file again.
    log: Option<(u32, Log)>,
}

impl Session {
    pub fn answer(&mut self, request: Request, file: ReadFile) -> Reply {
        self.try_answer(request, file).unwrap_or_else(Reply::Failed)
    }

    fn try_answer(&mut self, request: Request, file: ReadFile) -> Result<Reply, Diagnostic> {
        Ok(match request {
            Request::Open(open) => {
                let place = open.place.clone();
                let run = self.open(open, file)?;
                Reply::Opened(Box::new(self.run.insert(run).overview(&place)))
            }
            Request::Rules => Reply::Rules(lanescope_core::rules()),
            Request::Frame(query) => Reply::Frame(Box::new(self.run()?.frame(&query))),
            Request::Preview(query) => Reply::Frame(Box::new(self.run()?.preview(&query))),
            Request::Filter(filter) => Reply::Steps(self.run()?.filter(&filter)),
            Request::Find { step, wanted, after } => Reply::Found(self.run()?.find(step, &wanted, after)),
            Request::Check { first, last } => {
                let steps = first.max(1)..=last.min(self.run()?.last_step());
                let engine = self.engine()?;
                Reply::Verdicts(steps.map(|step| (step, engine.check(step))).collect())
            }
            Request::Roll { seed } => Reply::Inputs(self.engine()?.random_inputs(seed)),
            Request::Compare(options) => Reply::Comparison(compare(&self.run()?.trace, &options)?),
            Request::Export { step, format } => {
                let run = self.run()?;
                let step = step.min(run.last_step());
                Reply::Text(match format {
                    Format::Markdown { url } => export::markdown(run, step, &url),
                    Format::Dot => export::dot(run, step),
                    Format::Trace => {
                        serde_json::to_string(&run.trace).map_err(|error| Diagnostic::new(error.to_string()))? + "\n"
                    }
                    Format::Module => assemble(&run.trace)?,
                    Format::PhaseExcerpt => log::phase_excerpt(&run.trace, run.step(step).map_or(0, |step| step.phase)),
                })
            }
            Request::Reduce(symptom) => Reply::Text(reduce(&self.run()?.trace, symptom)?),
        })
    }

    fn run(&mut self) -> Result<&mut Run, Diagnostic> {
        self.run.as_mut().ok_or_else(|| Diagnostic::new("nothing has been compiled yet"))
    }

    fn engine(&mut self) -> Result<&mut Exploration, Diagnostic> {
        self.run()?.engine.as_mut().ok_or_else(|| Diagnostic::new("a recording cannot be run"))
    }

    fn open(&mut self, open: Open, file: ReadFile) -> Result<Run, Diagnostic> {
        let function = open.options.function.as_deref();
        match open.input {
            Input::Text(text) if is_trace(text.as_bytes()) => Ok(Run::new(Trace::from_json(&text)?, None)),
            Input::Text(text) if log::is_log(&text) => Ok(Run::new(trace_of(&Log::read(&text)?, function)?, None)),
            Input::Text(source) => compile(&source, open.options),
            Input::File(id) => {
                if let Some((_, log)) = self.log.as_ref().filter(|(cached, _)| *cached == id) {
                    return Ok(Run::new(trace_of(log, function)?, None));
                }
                self.log = None;
                let first = file()?.unwrap_or_default();
                if is_trace(&first) {
                    return Ok(Run::new(read_trace(first, file)?, None));
                }
                let mut reader = log::Reader::default();
                reader.push(&first);
                while let Some(chunk) = file()? {
                    reader.push(&chunk);
                }
                let (_, log) = self.log.insert((id, reader.finish()?));
                Ok(Run::new(trace_of(log, function)?, None))
            }
        }
    }
}

fn trace_of(log: &Log, function: Option<&str>) -> Result<Trace, Diagnostic> {
    log.trace(function.filter(|name| log.functions().iter().any(|known| known == name)))
}

fn read_trace(mut bytes: Vec<u8>, file: ReadFile) -> Result<Trace, Diagnostic> {
    while let Some(chunk) = file()? {
        bytes.extend(chunk);
        if bytes.len() > TRACE_FILE_LIMIT {
            return Err(Diagnostic::new(format!("the trace is larger than {} MiB", TRACE_FILE_LIMIT >> 20)));
        }
    }
    Trace::from_json(&String::from_utf8_lossy(&bytes))
}

/// Options outlive edits and engines, so a function or a rule that is gone is no error.
fn compile(source: &str, mut options: Options) -> Result<Run, Diagnostic> {
    let mut notes = Vec::new();
    if !options.disabled.is_empty() {
        let rules = lanescope_core::rules();
        let unknown = options.disabled.extract_if(.., |id| !rules.iter().any(|rule| rule.optional && rule.id == *id));
        notes.extend(
            unknown.map(|id| format!("`{id}` is not an optional rule in this version, so it is not switched off.")),
        );
    }
    let engine = lanescope_core::explore(source, &options).or_else(|error| match options.function.take() {
        Some(_) if error.span.is_none() => lanescope_core::explore(source, &options),
        _ => Err(error),
    })?;
    let mut trace = engine.trace();
    trace.notes.extend(notes);
    Ok(Run::new(trace, Some(engine)))
}

fn compare(ours: &Trace, options: &Options) -> Result<Comparison, Diagnostic> {
    let other = lanescope_core::explore(&ours.source, options)?.trace();
    let text = |lines: &[AssemblyLine]| lines.iter().map(|line| format!("{}\n", line.text)).collect::<String>();
    Ok(Comparison {
        diff: diff::lines(&text(&other.assembly), &text(&ours.assembly)),
        fault: other.problem.as_ref().map(|problem| describe(problem).1.into()),
        assembly: other.assembly,
    })
}

/// A comment at the top names each function that is left out.
fn assemble(trace: &Trace) -> Result<String, Diagnostic> {
    let mut options = trace.options.clone();
    options.function = None;
    let output = lanescope_core::assemble(&trace.source, &options)?;
    let left_out = output.problems.iter().map(|(name, problem)| {
        let cause = describe(problem).1.lines().next().unwrap_or_default();
        format!("/* {} */\n", format!("@{name} is left out: {cause}").replace("*/", "* /"))
    });
    Ok(left_out.chain([output.text]).collect())
}

fn reduce(trace: &Trace, symptom: Symptom) -> Result<String, Diagnostic> {
    let symptom = match symptom {
        Symptom::Problem => lanescope_core::Symptom::Problem,
        Symptom::FailedCheck => lanescope_core::Symptom::FailedCheck,
        Symptom::Fires(rule) => lanescope_core::Symptom::Fires(rule),
    };
    lanescope_core::reduce(&trace.source, &trace.options, &symptom)
}
