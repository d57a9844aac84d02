//! Turns `INPUT` into IR, an LLVM log or a recorded trace, with its options.

use crate::arguments::{Source, is_optional};
use crate::own_rules;
use crate::progress::Progress;
use crate::report::{Failure, Reporter, Status};
use lanescope_core::link::{Link, is_link};
use lanescope_core::log::{Log, Reader, is_log};
use lanescope_core::states::{States, has_dumps};
use lanescope_core::trace::Trace;
use lanescope_core::{Diagnostic, Exploration, MAX_SOURCE_BYTES, Options, decode, read_rules};
use std::io::Read;
use std::path::Path;

pub struct Input {
    name: String,
    /// The IR. For a trace, it is the IR that the trace was recorded from.
    text: String,
    pub options: Options,
    pub recording: Option<Recording>,
    /// The permalink that it came from.
    pub link: Option<Link>,
    /// Whether one of the user's rules is wrong, or fights another.
    pub status_of_rules: Status,
}

/// Steps that were taken elsewhere.
pub enum Recording {
    Log(Log),
    Trace(Box<Trace>),
}

/// UTF-16 takes two bytes for what the limit counts as one.
const READ_AT_ONCE: u64 = 2 * MAX_SOURCE_BYTES as u64 + 4;
/// Traces and logs may be longer than IR. This is a little more than a log may be, so that its reader says so.
const LONGEST_RECORDING: u64 = 257 << 20;

impl Source {
    pub fn load(self) -> Result<Input, Failure> {
        let mut input = Input::load(&self.input)?;
        let options = &mut input.options;
        options.target = self.target.or(options.target);
        options.function =
            self.function.map(|name| name.trim_start_matches('@').to_owned()).or(options.function.take());
        if !self.rules.is_empty() {
            options.rules = own_rules::load(&self.rules)?;
        }
        let own = read_rules(&options.rules);
        let is_missing = |id: &&String| id.starts_with(Options::USER_RULE) && own.iter().all(|rule| rule.id != **id);
        if let Some(id) = self.disable.iter().find(is_missing) {
            let message = format!("there is no rule `{id}` to disable; `--rules` names the file that has it\n");
            clap::Error::raw(clap::error::ErrorKind::InvalidValue, message).exit();
        }
        options.disabled.extend(self.disable);
        options.replays.extend(self.replay);
        options.mattr.extend(self.mattr);
        options.skip_instcombine |= self.skip_instcombine;
        options.states |= self.states;
        input.status_of_rules = own_rules::warn(&input.options);
        Ok(input)
    }
}

impl Input {
    fn empty(name: String) -> Self {
        let (text, options) = Default::default();
        Self { name, text, options, recording: None, link: None, status_of_rules: Status::Done }
    }

    pub fn load(path: &Path) -> Result<Self, Failure> {
        let written = path.to_string_lossy();
        let name = if written == "-" { "<stdin>" } else { &written }.to_owned();
        let mut input = Input::empty(name);
        let read = match &*written {
            "-" => input.read(&mut std::io::stdin().lock()),
            _ if is_link(&written) && !path.exists() => input.open_link(&written),
            _ => std::fs::File::open(path)
                .map_err(|error| input.unreadable(&error))
                .and_then(|mut file| input.read(&mut file)),
        };
        read.map_err(|error| input.reporter().fail(&error))?;
        Ok(input)
    }

    fn unreadable(&self, error: &std::io::Error) -> Diagnostic {
        Diagnostic::new(format!("cannot read {}: {error}", self.name))
    }

    fn read(&mut self, from: &mut dyn Read) -> Result<(), Diagnostic> {
        let mut bytes = Vec::new();
        from.take(READ_AT_ONCE).read_to_end(&mut bytes).map_err(|error| self.unreadable(&error))?;
        let text = decode(&bytes)?;
        let is_whole = (bytes.len() as u64) < READ_AT_ONCE;
        let mut rest = from.take(if is_whole { 0 } else { LONGEST_RECORDING - READ_AT_ONCE });
        if text.trim_start().starts_with('{') && text.contains("\"format\"") {
            rest.read_to_end(&mut bytes).map_err(|error| self.unreadable(&error))?;
            let trace = Trace::from_json(&decode(&bytes)?)?;
            (self.text, self.options) = (trace.source.clone(), trace.options.clone());
            self.recording = Some(Recording::Trace(Box::new(trace)));
        } else if is_link(&text) {
            self.open_link(&text)?;
        } else if is_log(&text) {
            let (mut reader, mut chunk) = (Reader::default(), vec![0; 1 << 16]);
            reader.push(if is_whole { text.as_bytes() } else { &bytes });
            while let length @ 1.. = rest.read(&mut chunk).map_err(|error| self.unreadable(&error))? {
                reader.push(&chunk[..length]);
            }
            self.recording = Some(Recording::Log(reader.finish()?));
        } else {
            self.options.states = has_dumps(&text);
            if self.options.states && !is_whole {
                rest.read_to_end(&mut bytes).map_err(|error| self.unreadable(&error))?;
            }
            self.text = if is_whole { text } else { decode(&bytes)? };
        }
        Ok(())
    }

    fn open_link(&mut self, url: &str) -> Result<(), Diagnostic> {
        self.name = "<link>".into();
        let (mut link, mut notes) = Link::read(url)?;
        notes.extend(link.drop_unknown_rules(is_optional));
        self.reporter().notes(&notes);
        if is_log(&link.source) {
            self.recording = Some(Recording::Log(Log::read(&link.source)?));
        }
        (self.text, self.options) = (link.source.clone(), link.options.clone());
        self.link = Some(link);
        Ok(())
    }

    pub fn reporter(&self) -> Reporter<'_> {
        Reporter { name: &self.name, source: &self.text }
    }

    /// The IR, for the commands that need our engine.
    pub fn ir(&self) -> Result<&str, Failure> {
        match &self.recording {
            None => Ok(&self.text),
            Some(Recording::Trace(trace)) if !trace.imported || trace.options.states => Ok(&self.text),
            Some(_) => {
                let error = Diagnostic::new("this is an LLVM debug log, not IR");
                Err(self.reporter().fail(&error.hint("list its steps with `lanescope steps`")))
            }
        }
    }

    /// Compiles the function that the options choose.
    pub fn explore(&self) -> Result<Exploration, Failure> {
        let source = self.ir()?;
        Progress::during("compiling", || lanescope_core::explore(source, &self.options))
            .map_err(|error| self.reporter().fail(&error))
    }

    /// Compiles the function that the options name, or else each in turn.
    pub fn explore_each(&self) -> Result<impl Iterator<Item = Exploration>, Failure> {
        let mut each =
            lanescope_core::explore_each(self.ir()?, &self.options).map_err(|error| self.reporter().fail(&error))?;
        Ok(std::iter::from_fn(move || Progress::during("compiling", || each.next())))
    }

    /// The steps of the function that the options choose.
    pub fn trace(&self) -> Result<Trace, Failure> {
        match &self.recording {
            Some(Recording::Trace(trace)) => Ok((**trace).clone()),
            Some(Recording::Log(log)) => self.logged(log, self.options.function.as_deref()),
            None if self.options.states => Ok(self.states(self.options.function.as_deref())?.trace()),
            None => Ok(self.explore()?.trace()),
        }
    }

    /// The states of this function, or else of the first that changes.
    pub fn states(&self, function: Option<&str>) -> Result<States, Failure> {
        Progress::during("reading", || States::read(&self.text, function)).map_err(|error| self.reporter().fail(&error))
    }

    /// The states of the function that the options name, or else of each in turn.
    pub fn each_states(&self) -> Result<impl Iterator<Item = Result<States, Failure>>, Failure> {
        let first = self.states(self.options.function.as_deref())?;
        let others = self.other_functions(&first.trace()).into_iter().map(|name| self.states(Some(&name)));
        Ok(std::iter::once(Ok(first)).chain(others))
    }

    /// The steps of the function that the options name, or else of each in turn.
    pub fn traces(&self) -> Result<Box<dyn Iterator<Item = Result<Trace, Failure>> + '_>, Failure> {
        let Some(recording) = &self.recording else {
            return Ok(Box::new(self.explore_each()?.map(|exploration| Ok(exploration.trace()))));
        };
        let first = self.trace()?;
        let others = self.other_functions(&first).into_iter().filter_map(move |name| match recording {
            Recording::Log(log) => Some(self.logged(log, Some(&name))),
            Recording::Trace(_) => None,
        });
        Ok(Box::new(std::iter::once(Ok(first)).chain(others)))
    }

    fn logged(&self, log: &Log, function: Option<&str>) -> Result<Trace, Failure> {
        log.trace(function).map_err(|error| self.reporter().fail(&error))
    }

    /// The functions that `first` leaves out, unless the user chose it.
    pub fn other_functions(&self, first: &Trace) -> Vec<String> {
        let mut functions = match &self.recording {
            _ if self.options.function.is_some() => Vec::new(),
            Some(Recording::Trace(_)) => Vec::new(),
            // The trace lists blocks too, whose steps are among those of their function.
            Some(Recording::Log(log)) => log.functions(),
            None => first.functions.clone(),
        };
        functions.retain(|name| first.options.function.as_ref() != Some(name));
        functions
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_utf16_log_is_read_past_its_first_part() {
        let function = |name| format!("INSTCOMBINE ITERATION #1 on {name}\r\nADD:   ret void\r\n");
        let noise = format!("{:1000}\r\n", "").repeat(MAX_SOURCE_BYTES / 1000 + 1);
        let text = format!("\u{feff}{}{noise}{}", function("early"), function("late"));
        let bytes: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let mut input = Input::empty(String::new());
        input.read(&mut bytes.as_slice()).unwrap();
        let Some(Recording::Log(log)) = input.recording else { panic!("it was not taken for a log") };
        assert_eq!(log.functions(), ["early", "late"]);
    }
}
