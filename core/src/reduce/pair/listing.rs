//! The text of one function, in pieces that can be edited.

use crate::graph::{Function, Type};
use crate::text::mentions;

#[derive(Clone, PartialEq)]
pub struct Listing {
    /// From `define` up to the name.
    result: String,
    name: String,
    /// Each with its type and attributes, and its name.
    parameters: Vec<(String, String)>,
    /// What follows the last of them.
    rest: String,
    lines: Vec<String>,
}

fn defined_by(line: &str) -> Option<&str> {
    Some(line.split_once('=')?.0.trim_end()).filter(|name| name.starts_with('%'))
}

impl Listing {
    /// `text` is the function's, with an instruction on each line.
    pub fn new(function: &Function, text: &str) -> Self {
        let (name, mut header) = (function.symbol.written.clone(), function.header.clone());
        let (result, after) =
            header[0].split_once(&name).map(|(a, b)| (a.to_owned(), b.to_owned())).unwrap_or_default();
        header[0] = after.trim_start().trim_start_matches('(').to_owned();
        let rest = header.pop().unwrap_or_default();
        let types = header.iter().map(|piece| piece.trim_start_matches([',', ' ']).to_owned());
        let parameters = types.zip(function.written_names.iter().cloned()).collect();
        let body = text.split_once("{\n").map_or("", |(_, body)| body).trim_end().trim_end_matches('}');
        Self { result, name, parameters, rest, lines: body.lines().map(|line| line.trim().to_owned()).collect() }
    }

    fn count(&self, name: &str) -> usize {
        self.lines.iter().map(|line| mentions(line, name).count()).sum()
    }

    pub fn mentions(&self, name: &str) -> bool {
        self.count(name) > 0 || self.parameters.iter().any(|parameter| parameter.1 == name)
    }

    pub fn uses_parameter(&self, place: usize) -> bool {
        self.parameters.get(place).is_none_or(|(_, name)| self.count(name) > 0)
    }

    /// Its stores, and its calls without a result.
    pub fn effects(&self) -> impl Iterator<Item = &String> {
        self.lines.iter().filter(|line| ["store ", "call ", "tail call "].iter().any(|start| line.starts_with(start)))
    }

    pub fn drop_line(&mut self, line: &str) {
        if let Some(at) = self.lines.iter().position(|each| each == line) {
            self.lines.remove(at);
        }
    }

    pub fn drop_parameter(&mut self, place: usize) {
        self.parameters.remove(place);
    }

    /// Such as `, !dbg !7`, whose metadata the module no longer has.
    pub fn drop_attachments(&mut self) {
        self.lines.iter_mut().for_each(|line| line.truncate(line.find(", !").unwrap_or(line.len())));
        self.rest.truncate(self.rest.find(" !").unwrap_or(self.rest.len()));
    }

    pub fn drop_unused_values(&mut self) {
        for at in (0..self.lines.len()).rev() {
            if defined_by(&self.lines[at]).is_some_and(|name| self.count(name) == 1) {
                self.lines.remove(at);
            }
        }
    }

    /// A value becomes a new parameter, named `fresh`.
    pub fn make_parameter(&mut self, ty: Type, name: &str, fresh: &str) {
        self.lines.retain(|line| defined_by(line) != Some(name));
        for line in &mut self.lines {
            let places: Vec<usize> = mentions(line, name).collect();
            places.into_iter().rev().for_each(|at| line.replace_range(at..at + name.len(), fresh));
        }
        self.parameters.push((format!("{ty} "), fresh.into()));
    }

    pub fn return_instead(&mut self, ty: Type, name: &str) {
        self.result = format!("define {ty} ");
        self.lines
            .iter_mut()
            .filter(|line| line.starts_with("ret "))
            .for_each(|line| *line = format!("ret {ty} {name}"));
    }
}

impl std::fmt::Display for Listing {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let parameters: Vec<String> = self.parameters.iter().map(|(ty, name)| format!("{ty}{name}")).collect();
        writeln!(f, "{}{}({}{} {{", self.result, self.name, parameters.join(", "), self.rest)?;
        for line in &self.lines {
            writeln!(f, "{}{line}", if line.ends_with(':') { "" } else { "  " })?;
        }
        writeln!(f, "}}")
    }
}
