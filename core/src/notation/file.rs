//! Cuts a text into its rules, and each into its fields and cases. Functions of IR may stand between them.

use super::span;
use crate::Diagnostic;
use crate::diagnostic::suggest;
use std::ops::Range;

const FIELDS: [&str; 9] = ["Name", "Pre", "Title", "Why", "Phase", "Target", "LLVM", "Example", "Miss"];
const IR_WORDS: [&str; 4] = ["declare ", "attributes ", "target ", "source_filename"];

#[derive(Clone, Debug)]
pub struct Declaration<'a> {
    pub range: Range<usize>,
    pub fields: Vec<Field<'a>>,
    pub body: Body,
    pub error: Option<Diagnostic>,
}

#[derive(Clone, Debug)]
pub struct Field<'a> {
    pub name: &'a str,
    pub value: &'a str,
    pub range: Range<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Body {
    Cases(Vec<Range<usize>>),
    /// A `define`.
    Function(Range<usize>),
    /// Any other line of IR, which all functions share.
    Shared,
}

impl<'a> Declaration<'a> {
    pub fn field(&self, name: &str) -> Option<&Field<'a>> {
        self.fields.iter().find(|field| field.name == name)
    }

    /// The values of all fields of this name.
    #[allow(dead_code, reason = "the build script uses it")]
    pub fn joined(&self, name: &str, separator: &str) -> String {
        let values = self.fields.iter().filter(|field| field.name == name).map(|field| field.value);
        values.collect::<Vec<_>>().join(separator)
    }
}

/// How far the last case has come.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    /// No case is open.
    Closed,
    Source,
    /// It ends with its arrow.
    Arrow,
    /// More lines with a name may follow.
    Target,
    /// Only an `if` may follow.
    Whole,
    /// Within a `define`.
    Function,
}

struct Cutter<'a> {
    found: Vec<Declaration<'a>>,
    stage: Stage,
}

pub fn declarations(text: &str) -> Vec<Declaration<'_>> {
    let mut cutter = Cutter { found: Vec::new(), stage: Stage::Closed };
    let mut at = 0;
    for line in text.split_inclusive('\n') {
        let start = at + (line.len() - line.trim_start().len());
        cutter.line(line.trim(), start);
        at += line.len();
    }
    cutter.found
}

impl<'a> Cutter<'a> {
    fn line(&mut self, line: &'a str, start: usize) {
        let code = line.split(';').next().unwrap_or_default().trim_end();
        let range = start..start + code.len();
        if self.stage == Stage::Function || code.starts_with("define ") {
            self.function(code, range);
        } else if let Some(field) = field(line, start).filter(|field| field.name != "Pre") {
            self.field(field);
        } else if line.is_empty() && matches!(self.stage, Stage::Target | Stage::Whole) {
            self.stage = Stage::Closed;
        } else if is_shared(code) {
            self.found.push(Declaration { range, fields: Vec::new(), body: Body::Shared, error: None });
            self.stage = Stage::Closed;
        } else if !code.is_empty() {
            self.case(code, range);
        }
    }

    /// The last declaration if `continues` says so of its cases, or else a new one. It now reaches to `range`.
    fn current(
        &mut self,
        range: Range<usize>,
        continues: impl Fn(&Declaration, &[Range<usize>]) -> bool,
    ) -> &mut Declaration<'a> {
        let is_open = |last: &Declaration| matches!(&last.body, Body::Cases(cases) if continues(last, cases));
        if !self.found.last().is_some_and(is_open) {
            let body = Body::Cases(Vec::new());
            self.found.push(Declaration { range: range.clone(), fields: Vec::new(), body, error: None });
        }
        let last = self.found.last_mut().expect("one was there, or has been added");
        last.range.end = range.end;
        last
    }

    fn function(&mut self, code: &str, range: Range<usize>) {
        if self.stage != Stage::Function {
            self.current(range.clone(), |_, cases| cases.is_empty()).body = Body::Function(range.clone());
        }
        if let Some(Declaration { range: whole, body: Body::Function(own), .. }) = self.found.last_mut() {
            (whole.end, own.end) = (range.end, range.end);
        }
        let is_last = code == "}" || code.ends_with('}') && (code.starts_with("define ") || code.contains("ret "));
        self.stage = if is_last { Stage::Closed } else { Stage::Function };
    }

    fn field(&mut self, field: Field<'a>) {
        let is_apart = self.stage == Stage::Closed;
        let continues = |last: &Declaration, cases: &[Range<usize>]| match field.name {
            "Name" => cases.is_empty() && last.field("Name").is_none(),
            _ => cases.is_empty() || !is_apart,
        };
        let current = self.current(field.range.clone(), continues);
        if !FIELDS.contains(&field.name) {
            let error = Diagnostic::new(format!("a rule has no field `{:.40}`", field.name));
            let error = error.at(span(field.range.clone())).hint("it may have Name, Pre, Title, Why, Phase and Target");
            current.error.get_or_insert(suggest(error, field.name, FIELDS.into_iter()));
        }
        let is_name = field.name == "Name";
        current.fields.push(field);
        if is_name || self.stage != Stage::Source {
            self.stage = if is_name || is_apart { Stage::Closed } else { Stage::Whole };
        }
    }

    fn case(&mut self, code: &str, range: Range<usize>) {
        let has_name = code.split_whitespace().nth(1) == Some("=");
        let continues = match self.stage {
            Stage::Source | Stage::Arrow => true,
            Stage::Target if has_name && !code.contains("=>") => true,
            Stage::Target | Stage::Whole => code.starts_with("if "),
            Stage::Closed | Stage::Function => false,
        };
        let current =
            self.current(range.clone(), |last, cases| continues || cases.is_empty() || last.field("Name").is_some());
        if let Body::Cases(cases) = &mut current.body {
            match cases.last_mut().filter(|_| continues) {
                Some(last) => last.end = range.end,
                None => cases.push(range),
            }
        }
        self.stage = match self.stage {
            _ if code.ends_with("=>") => Stage::Arrow,
            _ if code.starts_with("=>") && code.contains(" = ") => Stage::Target,
            _ if code.contains("=>") || code.starts_with("if ") => Stage::Whole,
            Stage::Arrow | Stage::Target if continues => Stage::Target,
            _ => Stage::Source,
        };
    }
}

/// `Name: value`. So that a pair can stay valid IR, a phase or a target may stand in a comment.
fn field(line: &str, start: usize) -> Option<Field<'_>> {
    let commented = line.strip_prefix("; ").filter(|rest| rest.starts_with("Phase:") || rest.starts_with("Target:"));
    let (name, value) = commented.unwrap_or(line).split_once(':')?;
    if name.is_empty() || !name.bytes().all(|byte| byte.is_ascii_alphabetic()) {
        return None;
    }
    let is_prose = matches!(name, "Title" | "Why");
    let value = if is_prose { value } else { value.split(';').next().unwrap_or_default() };
    Some(Field { name, value: value.trim(), range: start..start + line.len() })
}

/// The text begins with a field that is no part of a case, although it may stand within one.
pub fn is_field(text: &str) -> bool {
    let is_start = |name: &str| text.strip_prefix(name).is_some_and(|rest| rest.starts_with(':'));
    text.starts_with(char::is_uppercase) && FIELDS.into_iter().any(|name| name != "Pre" && is_start(name))
}

fn is_shared(code: &str) -> bool {
    let is_metadata = code.starts_with('!') && code.contains(" = ") && !code.contains("=>");
    is_metadata || IR_WORDS.iter().any(|word| code.starts_with(word))
}
