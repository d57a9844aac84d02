//! The tokens of one case, and the choice among its variants.

use super::{Result, span};
use crate::{Diagnostic, Span};
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Word,
    /// With its `%`.
    Local,
    /// With its `@`.
    Global,
    Number,
    Sign,
    /// A line break, or the end of the case.
    Break,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub span: Span,
    pub follows_space: bool,
}

/// Longer ones come first.
const LONG_SIGNS: [&str; 14] = ["u>>", "u<=", "u>=", "u<", "u>", "=>", "==", "!=", "<=", ">=", "<<", ">>", "&&", "||"];
const SIGNS: &[u8] = b"+-*/%&|^~!<>=(),?:{}[]";

/// The brackets of the two sets of variants. All groups in one kind of bracket vary together.
const AXES: [[&str; 2]; 2] = [["{", "}"], ["[", "]"]];

fn is_name(each: char) -> bool {
    each.is_ascii_alphanumeric() || "_.$".contains(each)
}

/// The last token is a break with no text.
pub fn tokens(text: &str, range: Range<usize>) -> Result<Vec<Token<'_>>> {
    let mut found = Vec::new();
    let mut at = range.start;
    while let Some(first) = text[at..range.end].chars().next() {
        let rest = &text[at..range.end];
        if first == ';' || super::file::is_field(rest) {
            at += rest.find('\n').unwrap_or(rest.len());
        } else if first != '\n' && first.is_whitespace() {
            at += first.len_utf8();
        } else {
            let stray = || Diagnostic::new(format!("`{first}` has no meaning in a rule"));
            let (kind, length) = token(rest).ok_or_else(|| stray().at(span(at..at + first.len_utf8())))?;
            let follows_space = text[..at].ends_with(char::is_whitespace);
            found.push(Token { kind, text: &rest[..length], span: span(at..at + length), follows_space });
            at += length;
        }
    }
    let end = found.iter().rfind(|token| token.kind != Kind::Break).map_or(range.start, |last| last.span.end as usize);
    found.push(Token { kind: Kind::Break, text: "", span: span(end..end), follows_space: false });
    Ok(found)
}

fn token(rest: &str) -> Option<(Kind, usize)> {
    let name_from = |start: usize| rest[start..].find(|each| !is_name(each)).map_or(rest.len(), |end| start + end);
    match rest.as_bytes() {
        [b'\n', ..] => Some((Kind::Break, 1)),
        [b'%', ..] if name_from(1) > 1 => Some((Kind::Local, name_from(1))),
        [b'@', ..] => Some((Kind::Global, name_from(1))),
        [b'/', b'u', b' ', ..] => Some((Kind::Sign, 2)),
        [b'0'..=b'9', ..] => {
            let end = name_from(0);
            let has_exponent = rest[..end].ends_with('e') && !rest.starts_with("0x");
            let end = if has_exponent && rest[end..].starts_with(['+', '-']) { name_from(end + 1) } else { end };
            Some((Kind::Number, end))
        }
        [b'u', b'<' | b'>', ..] => sign(rest),
        [first, ..] if first.is_ascii_alphabetic() => Some((Kind::Word, name_from(0))),
        _ => sign(rest),
    }
}

fn sign(rest: &str) -> Option<(Kind, usize)> {
    let first = *rest.as_bytes().first()?;
    let long = LONG_SIGNS.into_iter().find(|sign| sign.as_bytes()[0] == first && rest.starts_with(sign));
    Some((Kind::Sign, long.map(str::len).or(SIGNS.contains(&first).then_some(1))?))
}

/// The tokens of variant number `variant`, and how many variants there are.
pub fn choose(mut tokens: Vec<Token>, mut variant: usize) -> Result<(Vec<Token>, usize)> {
    let mut total = 1;
    for [open, close] in AXES {
        let mut count = None;
        while let Some(start) = tokens.iter().position(|token| token.text == open) {
            let fail = |message: String| Diagnostic::new(message).at(tokens[start].span);
            let length = tokens[start..].iter().position(|token| token.text == close);
            let end = start + length.ok_or_else(|| fail(format!("this `{open}` is never closed")))?;
            let choices = choices(&tokens[start + 1..end]);
            let wanted = *count.get_or_insert(choices.len());
            if choices.len() != wanted {
                let error = fail(format!("this has {} variants, but an earlier group has {wanted}", choices.len()));
                return Err(error.hint("all groups in one kind of bracket vary together"));
            }
            let mut chosen = choices[variant % wanted].to_vec();
            if let Some(first) = chosen.first_mut() {
                first.follows_space = tokens[start].follows_space;
            }
            tokens.splice(start..=end, chosen);
        }
        variant /= count.unwrap_or(1);
        total *= count.unwrap_or(1);
    }
    Ok((tokens, total))
}

/// The pieces between the slashes that are in no inner bracket.
fn choices<'t, 'a>(group: &'t [Token<'a>]) -> Vec<&'t [Token<'a>]> {
    let mut depth = 0;
    let is_divider = |token: &Token| {
        depth += i32::from(matches!(token.text, "(" | "[")) - i32::from(matches!(token.text, ")" | "]"));
        depth == 0 && token.text == "/"
    };
    group.split(is_divider).collect()
}
