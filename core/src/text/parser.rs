//! The parser's state, and the ways to move through tokens and to complain about them.

use super::attributes::Attributes;
use super::body::Body;
use super::intrinsics::Recogniser;
use super::layout::Layout;
use super::lexer::{Tok, Token};
use super::symbols::Symbols;
use super::types::{Ty, TypeTable};
use super::{MAX_CONSTANT_LANES, MAX_NESTING, Purpose, Reader, Result};
use crate::graph::Aggregate;
use crate::{Diagnostic, Span};
use rustc_hash::FxHashMap;
use std::ops::Range;
use std::sync::Arc;

pub struct Parser<'a> {
    pub source: &'a str,
    pub tokens: Vec<Token>,
    /// What the tokens that are renamed say, by their index.
    pub renamed: Option<&'a FxHashMap<usize, String>>,
    /// The index of the next token.
    pub at: usize,
    pub types: TypeTable<'a>,
    pub layout: Layout,
    /// The types that have been asked about, with their members.
    pub aggregates: FxHashMap<Ty, Option<Arc<Aggregate>>>,
    pub symbols: Symbols<'a>,
    /// The attribute groups that are defined, such as `#0`.
    pub groups: FxHashMap<&'a str, Attributes>,
    /// A module flag that changes all code in a way that we do not follow.
    pub refused_flag: Option<usize>,
    /// The metadata that instructions take as operands.
    pub metadata_used: Vec<&'a str>,
    /// The function being read.
    pub body: Body<'a>,
    pub notes: Vec<String>,
    pub intrinsics: Recogniser,
    pub purpose: Purpose,
    pub nesting: u32,
    constant_lanes: usize,
}

impl<'a> Parser<'a> {
    pub fn new(source: &'a str, tokens: Vec<Token>, notes: Vec<String>, reader: Reader) -> Self {
        Self {
            source,
            tokens,
            renamed: None,
            at: 0,
            types: TypeTable::default(),
            layout: Layout::default(),
            aggregates: FxHashMap::default(),
            symbols: Symbols::default(),
            groups: FxHashMap::default(),
            refused_flag: None,
            metadata_used: Vec::new(),
            body: Body::default(),
            notes,
            intrinsics: reader.intrinsics,
            purpose: reader.purpose,
            nesting: 0,
            constant_lanes: 0,
        }
    }

    pub fn token(&self, index: usize) -> Token {
        self.tokens[index.min(self.tokens.len() - 1)]
    }

    pub fn peek(&self) -> Token {
        self.tokens[self.at]
    }

    pub fn text_at(&self, index: usize) -> &'a str {
        let Token { span: Span { start, end }, is_renamed, .. } = self.token(index);
        if is_renamed && let Some(names) = self.renamed {
            return &names[&index];
        }
        &self.source[start as usize..end as usize]
    }

    /// The text of the next token.
    pub fn word(&self) -> &'a str {
        self.text_at(self.at)
    }

    /// Takes the next token, unless it is the end.
    pub fn take(&mut self) -> &'a str {
        let text = self.word();
        self.at += usize::from(self.peek().kind != Tok::End);
        text
    }

    /// The next token is this bracket or punctuation.
    pub fn sees(&self, mark: u8) -> bool {
        self.peek().first == mark
    }

    // Not `self.at += usize::from(found)`: optimising, Rust 1.95 drops a comparison with a constant whose result is
    // both read as a number and then branched on (in its MIR pass SimplifyComparisonIntegral).
    pub fn eat(&mut self, mark: u8) -> bool {
        self.sees(mark) && self.skip_one()
    }

    fn skip_one(&mut self) -> bool {
        self.at += 1;
        true
    }

    pub fn eat_word(&mut self, word: &str) -> bool {
        self.peek().first == word.as_bytes()[0] && self.word() == word && self.skip_one()
    }

    pub fn expect(&mut self, mark: u8) -> Result<()> {
        if self.eat(mark) { Ok(()) } else { Err(self.expected(&format!("`{}`", char::from(mark)))) }
    }

    pub fn expect_word(&mut self, word: &str) -> Result<()> {
        if self.eat_word(word) { Ok(()) } else { Err(self.expected(&format!("`{word}`"))) }
    }

    pub fn expect_kind(&mut self, kind: Tok, what: &str) -> Result<&'a str> {
        if self.peek().kind == kind { Ok(self.take()) } else { Err(self.expected(what)) }
    }

    pub fn count(&mut self) -> Result<u64> {
        let count = self.word().parse().map_err(|_| self.expected("a number"))?;
        self.at += 1;
        Ok(count)
    }

    /// The number after `align`.
    pub fn alignment(&mut self) -> Result<u32> {
        match self.count()? {
            bytes if bytes.is_power_of_two() && bytes <= 1 << 32 => Ok(bytes.min(1 << 31) as u32),
            _ => Err(self.error(self.at - 1, "an alignment must be a power of two, up to 2^32")),
        }
    }

    /// Takes a comma, unless metadata follows it.
    pub fn more(&mut self) -> bool {
        self.token(self.at + 1).kind != Tok::Metadata && self.eat(b',')
    }

    /// Items separated by commas, and the closing bracket.
    pub fn list(&mut self, close: u8, mut item: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        if self.eat(close) {
            return Ok(());
        }
        loop {
            item(self)?;
            if self.eat(close) {
                return Ok(());
            } else if !self.eat(b',') {
                return Err(self.expected(&format!("`,` or `{}`", char::from(close))));
            }
        }
    }

    /// Every recursion of the parser goes through here, which bounds the stack.
    pub fn nested<T>(&mut self, inner: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.nesting == MAX_NESTING {
            return Err(self.too_deep());
        }
        self.nesting += 1;
        let result = inner(self);
        self.nesting -= 1;
        result
    }

    pub fn too_deep(&self) -> Diagnostic {
        self.error(self.at, format!("this is nested too deeply: the limit is {MAX_NESTING} levels"))
    }

    /// Counts lanes that the text does not spell out.
    pub fn spend_lanes(&mut self, lanes: usize, token: usize) -> Result<()> {
        self.constant_lanes += lanes;
        if self.constant_lanes > MAX_CONSTANT_LANES {
            let message = format!("the constants are too large: the limit is {MAX_CONSTANT_LANES} lanes in all");
            return Err(self.error(token, message));
        }
        Ok(())
    }

    /// Skips one token, or one pair of brackets with all that is inside.
    pub fn skip(&mut self) -> Result<()> {
        let mut closers = smallvec::SmallVec::<[u8; 16]>::new();
        loop {
            let token = self.peek();
            match token.kind {
                Tok::Open if closers.len() == MAX_NESTING as usize => return Err(self.too_deep()),
                Tok::Open => closers.push(if token.first == b'(' { b')' } else { token.first + 2 }),
                Tok::Close if closers.last() == Some(&token.first) => drop(closers.pop()),
                Tok::Close | Tok::End => {
                    let closer = closers.last().map(|&closer| format!("`{}`", char::from(closer)));
                    return Err(self.expected(closer.as_deref().unwrap_or("a value")));
                }
                Tok::Global => drop(self.symbol(self.at)),
                _ => {}
            }
            self.at += 1;
            if closers.is_empty() {
                return Ok(());
            }
        }
    }

    pub fn skip_line(&mut self) -> Result<()> {
        while !self.peek().starts_line {
            self.skip()?;
        }
        Ok(())
    }

    /// Skips a piece of metadata: `!7`, `!{…}`, `!"text"` or `!DIExpression(…)`.
    pub fn skip_metadata(&mut self) -> Result<()> {
        if self.peek().kind == Tok::Metadata {
            self.at += 1;
            return if self.sees(b'(') { self.skip() } else { Ok(()) };
        }
        self.expect(b'!')?;
        self.skip()
    }

    /// The tokens as one line, without metadata attachments and without attribute groups that have no definition.
    pub fn text(&self, tokens: Range<usize>) -> String {
        let Span { start, end } = self.span(tokens.clone());
        let (mut text, mut index) =
            (String::with_capacity((end.saturating_sub(start) as usize + 1).min(256)), tokens.start);
        let attachment = |index: usize| {
            let (name, node) = (self.token(index), self.token(index + 1));
            name.kind == Tok::Metadata && node.kind == Tok::Metadata && index + 1 < tokens.end
        };
        while index < tokens.end {
            let token = self.tokens[index];
            if attachment(index) {
                index += 2;
                continue;
            }
            let undefined = token.kind == Tok::Hash && !self.groups.contains_key(self.text_at(index));
            if !(undefined || token.first == b',' && attachment(index + 1)) {
                if index > 0 && !text.is_empty() && self.tokens[index - 1].span.end < token.span.start {
                    text.push(' ');
                }
                text.push_str(self.text_at(index));
            }
            index += 1;
        }
        text
    }

    pub fn span(&self, tokens: Range<usize>) -> Span {
        let last = tokens.end.max(tokens.start + 1) - 1;
        Span { start: self.token(tokens.start).span.start, end: self.token(last).span.end }
    }

    pub fn error(&self, token: usize, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(message).at(self.token(token).span)
    }

    pub fn expected(&self, what: &str) -> Diagnostic {
        if self.peek().kind == Tok::End {
            let error = self.error(self.at, format!("the input is cut off: it ends where {what} should follow"));
            return error.hint("paste the whole function, up to its closing `}`");
        }
        self.error(self.at, format!("expected {what}, found `{}`", shorten(self.word())))
    }

    pub fn note(&mut self, note: &str) {
        if !self.notes.iter().any(|known| known == note) {
            self.notes.push(note.to_owned());
        }
    }
}

pub fn shorten(text: &str) -> String {
    let end = text.floor_char_boundary(80);
    format!("{}{}", &text[..end], if end < text.len() { "…" } else { "" })
}
