//! Cuts text into tokens.

use super::Result;
use crate::{Diagnostic, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tok {
    /// A keyword, a type such as `i32`, or `...`.
    Word,
    /// Anything that starts like a number.
    Number,
    String,
    /// With its colon.
    Label,
    /// `%name`.
    Local,
    /// `@name`.
    Global,
    /// `$name`.
    Comdat,
    /// `!name` or `!7`.
    Metadata,
    /// `#7`, or a debug record such as `#dbg_value`.
    Hash,
    Open,
    Close,
    Punctuation,
    End,
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: Tok,
    /// Its first byte.
    pub first: u8,
    pub starts_line: bool,
    pub span: Span,
}

const NAME_BYTES: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0u8);
    while byte < 128 {
        table[byte as usize] = byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'$' | b'.' | b'_');
        byte += 1;
    }
    table
};

/// It may stand in a name without quotes.
pub fn is_name_byte(byte: u8) -> bool {
    NAME_BYTES[usize::from(byte)]
}

/// All the tokens, the last of which is [`Tok::End`].
pub fn tokens(text: &str) -> Result<Vec<Token>> {
    let bytes = text.as_bytes();
    let span = |start: usize, end: usize| Span { start: start as u32, end: end as u32 };
    let name_end = |from: usize| from + bytes[from..].iter().take_while(|&&byte| is_name_byte(byte)).count();
    let string_end = |quote: usize| match text[quote + 1..].find(['"', '\n']).map(|length| quote + 1 + length) {
        Some(end) if bytes[end] == b'"' => Ok(end + 1),
        _ => Err(Diagnostic::new("this string has no closing quote").at(span(quote, quote + 1))),
    };
    let (mut tokens, mut at, mut starts_line) = (Vec::with_capacity(text.len() / 4), 0, true);
    while let Some(&first) = bytes.get(at) {
        let next = bytes.get(at + 1).copied().unwrap_or(0);
        let (mut kind, mut end) = match first {
            b' ' | b'\t' | b'\n' | b'\r' | 0x0c => {
                starts_line |= first != b' ' && first != b'\t';
                at += 1;
                continue;
            }
            b';' => {
                at += text[at..].find(['\n', '\r']).unwrap_or(text.len() - at);
                continue;
            }
            b'/' if next == b'*' && text[at + 2..].contains("*/") => {
                at += text[at + 2..].find("*/").unwrap_or_default() + 4;
                continue;
            }
            b'%' | b'@' | b'$' if next == b'"' || is_name_byte(next) => {
                let kind = match first {
                    b'%' => Tok::Local,
                    b'@' => Tok::Global,
                    _ => Tok::Comdat,
                };
                (kind, if next == b'"' { string_end(at + 1)? } else { name_end(at + 1) })
            }
            b'!' if is_name_byte(next) => (Tok::Metadata, name_end(at + 1)),
            b'#' if is_name_byte(next) => (Tok::Hash, name_end(at + 1)),
            b'"' => (Tok::String, string_end(at)?),
            b'0'..=b'9' | b'-' | b'+' => {
                let end = name_end(at + 1);
                let exponent = bytes.get(end) == Some(&b'+') && matches!(bytes[end - 1], b'e' | b'E');
                (Tok::Number, if exponent { name_end(end + 1) } else { end })
            }
            b'(' | b'[' | b'{' | b'<' => (Tok::Open, at + 1),
            b')' | b']' | b'}' | b'>' => (Tok::Close, at + 1),
            b',' | b'=' | b'*' | b'!' | b'|' | b':' | b'^' => (Tok::Punctuation, at + 1),
            _ if is_name_byte(first) => (Tok::Word, name_end(at + 1)),
            _ => {
                let character = text[at..].chars().next().unwrap_or_default();
                let end = at + character.len_utf8();
                if !character.is_whitespace() && !matches!(character, '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}')
                {
                    return Err(stray(character, text[end..].trim().is_empty()).at(span(at, end)));
                }
                at = end;
                continue;
            }
        };
        if bytes.get(end) == Some(&b':') && matches!(kind, Tok::Word | Tok::Number | Tok::String | Tok::Comdat) {
            (kind, end) = (Tok::Label, end + 1);
        }
        tokens.push(Token { kind, first, starts_line: std::mem::take(&mut starts_line), span: span(at, end) });
        at = end;
    }
    let end = tokens.last().map_or(0, |last: &Token| last.span.end as usize);
    tokens.push(Token { kind: Tok::End, first: 0, starts_line: true, span: span(end, end) });
    Ok(tokens)
}

fn stray(character: char, last: bool) -> Diagnostic {
    let error = Diagnostic::new(format!("unexpected character `{}`", character.escape_debug()));
    match character {
        '%' | '@' if last => Diagnostic::new("the input is cut off in the middle of a name"),
        '“' | '”' => error.hint("an editor has changed the quotes; IR needs the plain `\"`"),
        '–' | '—' | '−' => error.hint("an editor has changed the minus sign; IR needs the plain `-`"),
        '…' => error.hint("part of the text was left out; paste all of it"),
        '/' => error.hint("a comment starts with `;`"),
        _ => error,
    }
}

/// The bytes that a name or a string stands for, with its quotes and escapes undone.
pub fn unescape(text: &str) -> Vec<u8> {
    let Some(inner) = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) else { return text.into() };
    let (mut rest, mut bytes) = (inner.as_bytes(), Vec::with_capacity(inner.len()));
    let digit = |byte: &u8| char::from(*byte).to_digit(16);
    loop {
        let (byte, length) = match rest {
            [] => return bytes,
            [b'\\', b'\\', ..] => (b'\\', 2),
            [b'\\', high, low, ..] if let Some((high, low)) = digit(high).zip(digit(low)) => {
                ((high << 4 | low) as u8, 3)
            }
            [byte, ..] => (*byte, 1),
        };
        bytes.push(byte);
        rest = &rest[length..];
    }
}
