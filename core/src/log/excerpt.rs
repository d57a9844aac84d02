//! The part of a log that a trace or a link carries. It is a log itself, with markers for what cutting it loses.

use super::line::{self, Line};
use crate::trace::Trace;
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Marker<'a> {
    /// `#line 120`: where the next line was in the log.
    Line(u32),
    /// `#function f (2)`: what the log called this part.
    Function(&'a str),
    /// `#turns 9999`: how often the log repeated the loop in which it ends.
    Turns(usize),
}

impl<'a> Marker<'a> {
    pub fn parse(text: &'a str) -> Option<Self> {
        let (word, value) = text.strip_prefix('#')?.trim_end().split_once(' ')?;
        match word {
            "line" => value.parse().ok().map(Self::Line),
            "function" => Some(Self::Function(value)),
            "turns" => value.parse().ok().map(Self::Turns),
            _ => None,
        }
    }
}

impl fmt::Display for Marker<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Line(number) => write!(out, "#line {number}"),
            Self::Function(name) => write!(out, "#function {name}"),
            Self::Turns(turns) => write!(out, "#turns {turns}"),
        }
    }
}

/// Lines of a log, with blank lines and markers that keep their numbers.
#[derive(Debug, Default)]
pub struct Excerpt {
    pub text: String,
    last: u32,
}

impl Excerpt {
    pub fn push(&mut self, number: u32, text: &str) {
        match number.checked_sub(self.last) {
            Some(distance @ 1..=8) => self.text.extend((1..distance).map(|_| '\n')),
            _ => self.mark(Marker::Line(number)),
        }
        self.text += text;
        self.text.push('\n');
        self.last = number;
    }

    pub fn mark(&mut self, marker: Marker) {
        self.text += &format!("{marker}\n");
    }
}

/// The lines of an imported trace's `source`, each with its number in the original log.
pub fn numbered_lines(excerpt: &str) -> impl Iterator<Item = (u32, &str)> {
    let mut number = 0u32;
    excerpt.lines().filter_map(move |text| match Marker::parse(text) {
        Some(Marker::Line(next)) => {
            number = next.saturating_sub(1);
            None
        }
        Some(_) => None,
        None => {
            number = number.saturating_add(1);
            (!text.is_empty()).then_some((number, text))
        }
    })
}

/// What the lines `first..end` of an excerpt say.
pub fn lines_between(excerpt: &str, first: u32, end: u32) -> impl Iterator<Item = (u32, Line<'_>)> {
    let lines = numbered_lines(excerpt).skip_while(move |&(number, _)| number < first);
    let lines = lines.take_while(move |&(number, _)| number < end);
    lines.filter_map(|(number, text)| Some((number, line::classify(text)?.1)))
}

/// The part of an imported trace's `source` that holds one phase, from the dump before it to the dump after it. It is
/// a log itself. A log that has no dumps is returned whole.
pub fn phase_excerpt(trace: &Trace, phase: u32) -> String {
    let mut steps = trace.steps.iter().filter(|step| step.phase == phase).filter_map(|step| step.log_lines);
    let Some((first, end)) = steps.next() else { return trace.source.clone() };
    let last = steps.next_back().map_or(end, |(_, last)| last);
    let dumps = lines_between(&trace.source, 0, first).filter(|(_, line)| matches!(line, Line::Dump { .. }));
    let Some((start, _)) = dumps.last() else { return trace.source.clone() };

    let mut excerpt = Excerpt::default();
    for marker in trace.source.lines().filter_map(Marker::parse).filter(|it| !matches!(it, Marker::Line(_))) {
        excerpt.mark(marker);
    }
    let mut in_final_dump = false;
    for (number, text) in numbered_lines(&trace.source).skip_while(|&(number, _)| number < start) {
        let Some((text, line)) = line::classify(text) else { continue };
        let is_node = matches!(line, Line::Node(_));
        if number > last && in_final_dump && !is_node {
            break;
        }
        if !is_node {
            in_final_dump = number > start && matches!(line, Line::Dump { .. });
        }
        excerpt.push(number, text);
    }
    excerpt.text
}
