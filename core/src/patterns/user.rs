//! Reads the text of a user's rules, in either form.

use super::pair::{self, Fidelity};
use crate::graph::Function;
use crate::graph::Sorting;
use crate::notation::{self, Body, Case, Declaration, Field};
use crate::rewrite::Phase;
use crate::text::intrinsics::Recogniser;
use crate::text::{Purpose, Reader};
use crate::{Diagnostic, Span, Target};
use rustc_hash::FxHashSet;
use std::ops::Range;
use std::sync::OnceLock;

pub const PREFIX: &str = crate::Options::USER_RULE;

const MOST_BYTES: usize = 256 << 10;
const MOST_CASES: usize = 1000;

pub struct UserRule {
    pub id: String,
    pub span: Span,
    pub title: String,
    pub why: String,
    /// As it is written.
    pub pattern: String,
    pub phases: &'static [Phase],
    /// It is for these, and for the later ones of their architectures. None means all.
    pub targets: Vec<Target>,
    pub readings: Result<Vec<Reading>, Diagnostic>,
    /// Whether a test finds its first case wrong, which for a pair is the one that was written.
    pub is_wrong: OnceLock<bool>,
}

pub struct Reading {
    pub case: Case,
    /// It is a pair at other types than its own, where it may mean something else.
    pub is_carried: bool,
}

/// What reading needs besides a rule's own text.
struct Context<'a> {
    text: &'a str,
    all: &'a [Declaration<'a>],
    intrinsics: Recogniser,
}

/// Every rule, well formed or not.
pub fn read(text: &str, intrinsics: Recogniser) -> Vec<UserRule> {
    if text.len() > MOST_BYTES {
        let error = Diagnostic::new(format!("the rules are too long: their limit is {} kB", MOST_BYTES >> 10));
        return vec![UserRule::new("rule", 0..0, Err(error))];
    }
    let all = notation::declarations(text);
    let context = Context { text, all: &all, intrinsics };
    let (mut rules, mut ids, mut cases) = (Vec::new(), FxHashSet::default(), 0);
    for declaration in &all {
        let Some(mut rule) = context.rule(declaration) else { continue };
        if ids.contains(&rule.id) {
            if declaration.field("Name").is_some() || matches!(declaration.body, Body::Function(_)) {
                let error = Diagnostic::new(format!("there is a rule `{}` already", rule.id));
                rule.readings = rule.readings.and(Err(error.at(rule.span).hint("give this one another name")));
            }
            let mut numbered = (2..).map(|number| format!("{}{number}", rule.id));
            rule.id = numbered.find(|id| !ids.contains(id)).unwrap_or_default();
        }
        ids.insert(rule.id.clone());
        cases += rule.readings.as_ref().map_or(1, Vec::len);
        if cases > MOST_CASES {
            let message = format!("from here on there are more than {MOST_CASES} cases, which is the limit");
            rules.push(UserRule { readings: Err(Diagnostic::new(message).at(rule.span)), ..rule });
            break;
        }
        rules.push(rule);
    }
    rules
}

fn span(range: &Range<usize>) -> Span {
    Span { start: range.start as u32, end: range.end as u32 }
}

impl Context<'_> {
    /// `None` for the second half of a pair, and for what all pairs share.
    fn rule(&self, declaration: &Declaration) -> Option<UserRule> {
        let (mut rule, partner) = match &declaration.body {
            Body::Shared => return None,
            Body::Cases(cases) => {
                let rule = UserRule::new("rule", declaration.range.clone(), self.cases(declaration, cases));
                let lines: Vec<&str> = cases.iter().map(|case| &self.text[case.clone()]).collect();
                (UserRule { pattern: lines.join("\n"), ..rule }, None)
            }
            Body::Function(range) => self.pair(declaration, range)?,
        };
        let both = || [declaration].into_iter().chain(partner);
        let settings = both().flat_map(|each| &each.fields).try_for_each(|field| rule.set(field));
        if let Some(error) = both().find_map(|each| each.error.clone()).or(settings.err()) {
            rule.readings = Err(error);
        }
        Some(rule)
    }

    fn cases(&self, declaration: &Declaration, ranges: &[Range<usize>]) -> Result<Vec<Reading>, Diagnostic> {
        if ranges.is_empty() {
            let error = Diagnostic::new("this rule has no pattern").at(span(&declaration.range));
            return Err(error.hint("write one below its name, as in `%x + 0 => %x`"));
        }
        let mut readings = Vec::new();
        for range in ranges {
            for variant in 0..notation::variants(self.text, range.clone())? {
                readings.push(Reading { case: notation::parse(self.text, range.clone(), variant)?, is_carried: false });
            }
            if readings.len() > MOST_CASES {
                break;
            }
        }
        Ok(readings)
    }

    fn function_name(&self, range: &Range<usize>) -> &str {
        let after = self.text[range.clone()].split_once('@').map_or("", |(_, after)| after);
        after.split('(').next().unwrap_or_default().trim().trim_matches('"')
    }

    fn function(&self, name: &str) -> Option<(&Declaration<'_>, &Range<usize>)> {
        self.all.iter().find_map(|each| match &each.body {
            Body::Function(range) if self.function_name(range) == name => Some((each, range)),
            _ => None,
        })
    }

    /// The rule of which this function is the source, with the declaration of its target.
    fn pair(&self, declaration: &Declaration, own: &Range<usize>) -> Option<(UserRule, Option<&Declaration<'_>>)> {
        let name = self.function_name(own);
        let renamed = |from: &str, to: &str| {
            let by_suffix = name.strip_prefix(from).map(|rest| (rest, format!("{to}{rest}")));
            by_suffix.or_else(|| name.strip_suffix(from).map(|rest| (rest, format!("{rest}{to}"))))
        };
        let is_target = renamed("tgt", "src").is_some_and(|(_, source)| self.function(&source).is_some());
        if is_target && self.function(name).is_some_and(|(_, first)| first == own) {
            return None;
        }
        let Some((short, (other, theirs))) =
            renamed("src", "tgt").and_then(|(rest, name)| Some((rest, self.function(&name)?)))
        else {
            let error = Diagnostic::new(format!("@{name:.40} has no partner")).at(span(own));
            let error = error.hint("a rule is one @src_NAME and one @tgt_NAME");
            return Some((UserRule::new("rule", declaration.range.clone(), Err(error)), None));
        };
        let whole = declaration.range.start.min(other.range.start)..own.end.max(theirs.end);
        let short = short.trim_matches(['_', '.', '-']);
        let mut rule =
            UserRule::new(if short.is_empty() { "rule" } else { short }, whole, self.readings([own, theirs]));
        rule.pattern = [&self.text[own.clone()], &self.text[theirs.clone()]].join("\n");
        if !is_name(&rule.id) {
            rule = UserRule::new("rule", own.clone(), Err(bad_name(span(own))));
        }
        Some((rule, Some(other)))
    }

    fn readings(&self, sides: [&Range<usize>; 2]) -> Result<Vec<Reading>, Diagnostic> {
        // All else is blanked, so that a place in this text is the same in the whole.
        let shared = self.all.iter().filter(|each| each.body == Body::Shared).map(|each| &each.range);
        let mut kept: Vec<&Range<usize>> = shared.chain(sides).collect();
        kept.order_by(|range| range.start);
        let mut text = String::new();
        for range in kept {
            text.extend(std::iter::repeat_n('\n', range.start - text.len()));
            text += &self.text[range.clone()];
        }
        let module = Reader { purpose: Purpose::Proof, intrinsics: self.intrinsics }.read(&text)?;
        let find = |range: &Range<usize>| {
            module.functions.iter().find(|function| range.contains(&(function.span.start as usize)))
        };
        let (Some(source), Some(target)) = (find(sides[0]), find(sides[1])) else {
            return Err(Diagnostic::new("this is not a pair of functions").at(span(sides[0])));
        };
        readings_of_pair(source, target)
    }
}

fn readings_of_pair(source: &Function, target: &Function) -> Result<Vec<Reading>, Diagnostic> {
    if !source.signature.types().eq(target.signature.types())
        || source.signature.params.len() != target.signature.params.len()
    {
        let error = Diagnostic::new(format!("@{} and @{} have different types", source.name, target.name));
        return Err(error.at(target.span).hint("the two must take the same arguments, and return the same type"));
    }
    let mut readings = vec![Reading { case: pair::case(source, target, Fidelity::Written)?, is_carried: false }];
    for fidelity in [Fidelity::Relative, Fidelity::Literal] {
        let Ok(case) = pair::case(source, target, fidelity) else { continue };
        let forms = |case: &Case| case.terms.iter().map(|term| term.form.clone()).collect::<Vec<_>>();
        if readings[1..].iter().all(|earlier| forms(&earlier.case) != forms(&case)) {
            readings.push(Reading { case, is_carried: true });
        }
    }
    Ok(readings)
}

fn is_name(name: &str) -> bool {
    (1..=80).contains(&name.len()) && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._-".contains(&byte))
}

fn bad_name(span: Span) -> Diagnostic {
    Diagnostic::new("this is no name for a rule").at(span).hint("use up to 70 letters, digits, `.`, `_` and `-`")
}

impl UserRule {
    fn new(name: &str, range: Range<usize>, readings: Result<Vec<Reading>, Diagnostic>) -> Self {
        Self {
            id: format!("{PREFIX}{name}"),
            span: span(&range),
            title: String::new(),
            why: "This is a rule of your own.".into(),
            pattern: String::new(),
            phases: Phase::IR,
            targets: Vec::new(),
            readings,
            is_wrong: OnceLock::new(),
        }
    }

    fn set(&mut self, field: &Field) -> Result<(), Diagnostic> {
        let unknown =
            |what: &str, word: &str| Diagnostic::new(format!("`{word:.40}` is not a {what}")).at(span(&field.range));
        let words = field.value.split([',', ' ']).filter(|word| !word.is_empty());
        match field.name {
            "Name" => {
                // Alive's names may have spaces and colons.
                let id = format!(
                    "{PREFIX}{}",
                    field.value.split([' ', ':']).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-")
                );
                if !is_name(&id) || id == PREFIX {
                    return Err(bad_name(span(&field.range)));
                }
                self.id = id;
            }
            "Title" => self.title = field.value.into(),
            "Why" => self.why = field.value.into(),
            "Phase" => {
                self.phases = match &words.map(str::to_ascii_lowercase).collect::<Vec<_>>().join(" ")[..] {
                    "instcombine" => Phase::IR,
                    "dag" => Phase::DAG,
                    "instcombine dag" | "dag instcombine" => Phase::COMBINERS,
                    _ => return Err(unknown("phase", field.value).hint("write `instcombine`, `dag` or both")),
                }
            }
            "Target" => {
                let hint = || Target::ALL.iter().map(|target| target.name()).collect::<Vec<_>>().join(", ");
                let named = |word| {
                    Target::named(word).ok_or_else(|| unknown("target", word).hint(format!("there are {}", hint())))
                };
                self.targets = words.map(named).collect::<Result<_, _>>()?;
            }
            _ => {}
        }
        Ok(())
    }
}
