//! Reads one case: its lines, its arrow and its guards.

use super::lexer::{self, Kind, Token};
use super::{Case, Draft, Form, Guard, Result, TermId};
use crate::graph::Binary;
use crate::{Diagnostic, Span};
use std::ops::Range;

const MOST_VARIANTS: usize = 64;

pub(super) struct Parser<'a> {
    pub tokens: Vec<Token<'a>>,
    pub at: usize,
    pub draft: Draft,
    /// Without their `%`. A later one hides an earlier.
    pub names: Vec<(&'a str, TermId)>,
    pub depth: u32,
}

/// How many cases this part of the text stands for.
pub fn variants(text: &str, range: Range<usize>) -> Result<usize> {
    let (_, count) = lexer::choose(lexer::tokens(text, range.clone())?, 0)?;
    if count > MOST_VARIANTS {
        let message = format!("this has {count} variants, and the limit is {MOST_VARIANTS}");
        return Err(Diagnostic::new(message).at(super::span(range)));
    }
    Ok(count)
}

pub fn parse(text: &str, range: Range<usize>, variant: usize) -> Result<Case> {
    let (tokens, _) = lexer::choose(lexer::tokens(text, range)?, variant)?;
    Parser { tokens, at: 0, draft: Draft::default(), names: Vec::new(), depth: 0 }.case(text)
}

impl<'a> Parser<'a> {
    fn case(mut self, text: &str) -> Result<Case> {
        // A `Pre:` stands first, but speaks of names that come later.
        let mut conditions = Vec::new();
        while self.eat("Pre") {
            self.expect(":")?;
            conditions.push(self.at);
            self.skip_line();
        }
        let source = self.side(None)?;
        if !self.eat("=>") {
            return Err(self.expected("`=>`").hint("it stands between the pattern and its replacement"));
        }
        let names_of_source = self.names.clone();
        let root_name = names_of_source.iter().rfind(|each| each.1 == source).map(|each| each.0);
        let target = self.side(root_name)?;
        if self.eat("if") {
            conditions.push(self.at);
            self.skip_line();
        }
        if self.at + 1 < self.tokens.len() {
            return Err(self.expected("the end of the rule").hint("leave an empty line before the next one"));
        }
        self.names.extend(names_of_source);
        let mut guards = Vec::new();
        for start in conditions {
            self.at = start;
            let condition = self.expression()?;
            self.end_line()?;
            self.split_guard(condition, text, &mut guards);
        }
        self.draft.finish(source, target, guards)
    }

    /// A side stands for the line that has the name `root`, or else for its last.
    fn side(&mut self, root: Option<&str>) -> Result<TermId> {
        let mut named = None;
        loop {
            self.skip_breaks();
            let first = self.peek();
            let is_root = self.peek_at(1).text == "=" && root == Some(first.text.trim_start_matches('%'));
            let last = self.statement()?;
            named = if is_root { Some(last) } else { named };
            if !matches!(self.peek().text, "=>" | "if") {
                self.end_line()?;
            }
            if matches!(self.peek().text, "=>" | "if" | "") {
                return Ok(named.unwrap_or(last));
            }
            if self.draft.terms[last].name.is_none() {
                return Err(self.expected("`=>`").hint("a line before the last must have a name, as in `%a = …`"));
            }
        }
    }

    /// An expression, perhaps with a name before it.
    pub fn statement(&mut self) -> Result<TermId> {
        let first = self.peek();
        if self.peek_at(1).text != "=" || !matches!(first.kind, Kind::Local | Kind::Word) {
            return self.expression();
        }
        self.at += 2;
        let term = self.expression()?;
        self.draft.terms[term].name.get_or_insert_with(|| first.text.into());
        self.names.push((first.text.trim_start_matches('%'), term));
        Ok(term)
    }

    /// Each part of an `&&` is a guard of its own, so that a decline can name it.
    fn split_guard(&self, id: TermId, text: &str, guards: &mut Vec<Guard>) {
        let term = &self.draft.terms[id];
        let is_written_out = |part: &TermId| self.draft.terms[*part].span != term.span;
        if term.form == Form::Logic(Binary::And) && term.name.is_none() && term.operands[..2].iter().all(is_written_out)
        {
            return term.operands[..2].iter().for_each(|&part| self.split_guard(part, text, guards));
        }
        let within = |token: &&Token| (term.span.start..term.span.end).contains(&token.span.start);
        let spaced = |token: &Token<'a>| [if token.follows_space { " " } else { "" }, token.text];
        let written = &text[term.span.start as usize..term.span.end as usize];
        let text = match written.contains(['{', '}', '[', ']']) {
            true => self.tokens.iter().filter(within).flat_map(spaced).collect::<String>().trim().into(),
            false => written.into(),
        };
        guards.push(Guard { term: id, text });
    }

    pub fn peek(&self) -> Token<'a> {
        self.peek_at(0)
    }

    pub fn peek_at(&self, ahead: usize) -> Token<'a> {
        self.tokens[(self.at + ahead).min(self.tokens.len() - 1)]
    }

    pub fn next(&mut self) -> Token<'a> {
        let token = self.peek();
        self.at = (self.at + 1).min(self.tokens.len() - 1);
        token
    }

    pub fn eat(&mut self, text: &str) -> bool {
        let is_there = self.peek().text == text;
        self.at += usize::from(is_there);
        is_there
    }

    pub fn expect(&mut self, text: &str) -> Result<()> {
        if self.eat(text) { Ok(()) } else { Err(self.expected(&format!("`{text}`"))) }
    }

    pub fn expected(&self, what: &str) -> Diagnostic {
        let token = self.peek();
        let found =
            if token.kind == Kind::Break { "the line ends".into() } else { format!("found `{:.40}`", token.text) };
        Diagnostic::new(format!("expected {what}, but {found}")).at(token.span)
    }

    /// From the token `start` to the last one that was read.
    pub fn since(&self, start: usize) -> Span {
        let first = self.tokens[start].span;
        Span { start: first.start, end: self.tokens[self.at.max(1) - 1].span.end.max(first.end) }
    }

    fn end_line(&mut self) -> Result<()> {
        if self.peek().kind != Kind::Break {
            return Err(self.expected("an operator or the end of the line"));
        }
        self.skip_breaks();
        Ok(())
    }

    fn skip_line(&mut self) {
        while self.peek().kind != Kind::Break {
            self.at += 1;
        }
        self.skip_breaks();
    }

    fn skip_breaks(&mut self) {
        while self.eat("\n") {}
    }
}
