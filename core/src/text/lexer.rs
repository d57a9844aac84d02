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
    /// It stands for another name than the one written.
    pub is_renamed: bool,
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

/// LLVM lets a string run over several lines, but far more often one that does has lost its closing quote.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Strings {
    OneLine,
    AnyLength,
}

/// All the tokens, the last of which is [`Tok::End`].
pub fn tokens(text: &str, strings: Strings) -> Result<Vec<Token>> {
    let bytes = text.as_bytes();
    let span = |start: usize, end: usize| Span { start: start as u32, end: end as u32 };
    let name_end = |from: usize| from + bytes[from..].iter().take_while(|&&byte| is_name_byte(byte)).count();
    let stops = ['"', if strings == Strings::OneLine { '\n' } else { '"' }];
    let string_end = |quote: usize| match text[quote + 1..].find(stops).map(|length| quote + 1 + length) {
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
            b'!' if is_name_byte(next) || next == b'\\' => {
                (Tok::Metadata, at + 1 + count(&bytes[at + 1..], |byte| is_name_byte(byte) || byte == b'\\'))
            }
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
        if end > at + 1 {
            end = at + first_token(kind, &bytes[at..end]);
        }
        let starts_line = std::mem::take(&mut starts_line);
        tokens.push(Token { kind, first, starts_line, is_renamed: false, span: span(at, end) });
        at = end;
    }
    let end = tokens.last().map_or(0, |last: &Token| last.span.end as usize);
    tokens.push(Token { kind: Tok::End, first: 0, starts_line: true, is_renamed: false, span: span(end, end) });
    Ok(tokens)
}

fn count(bytes: &[u8], test: impl Fn(u8) -> bool) -> usize {
    bytes.iter().take_while(|&&byte| test(byte)).count()
}

/// The length of the first token in a run of bytes that has no space. As in LLVM, `8x`, `i16-1` and `float-1.0` are two.
fn first_token(kind: Tok, run: &[u8]) -> usize {
    let digits = |from: usize| from + count(&run[from..], |byte| byte.is_ascii_digit());
    match (kind, run) {
        (Tok::Word, [b'i', b'0'..=b'9', ..]) => digits(1),
        (Tok::Word, [b'c', b'c', b'0'..=b'9', ..]) => 2,
        (Tok::Word, [b'.', ..]) => run.len(),
        (Tok::Word, _) => 1 + count(&run[1..], |byte| byte.is_ascii_alphanumeric() || byte == b'_'),
        (Tok::Number, _) => {
            let length = number_length(run);
            // No keyword looks like the end of `1.0f` or `1e5`, and the error is clearer with the number whole.
            match run[length..] {
                [b'x'] | [b'i', b'0'..=b'9', ..] | [b'a'..=b'z', b'a'..=b'z', ..] => length,
                _ => run.len(),
            }
        }
        (Tok::Hash | Tok::Metadata, [_, b'0'..=b'9', ..]) => digits(1),
        // Unlike LLVM we take a name such as `%1st`, so only a keyword that can follow a value ends its number.
        (Tok::Local | Tok::Global, [_, b'0'..=b'9', ..]) => match &run[digits(1)..] {
            b"to" | b"unwind" | b"syncscope" | b"unordered" | b"monotonic" | b"acquire" | b"release" | b"acq_rel"
            | b"seq_cst" => digits(1),
            _ => run.len(),
        },
        _ => run.len(),
    }
}

fn number_length(run: &[u8]) -> usize {
    let digits = |from: usize| from + count(&run[from..], |byte| byte.is_ascii_digit());
    if let [b'0', b'x', rest @ ..] = run {
        return 2 + count(rest, |byte| byte.is_ascii_hexdigit() || b"KLMHR".contains(&byte));
    }
    let whole = digits(1);
    if run.get(whole) != Some(&b'.') {
        return whole;
    }
    let fraction = digits(whole + 1);
    match run[fraction..] {
        [b'e' | b'E', b'0'..=b'9', ..] => digits(fraction + 1),
        [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => digits(fraction + 2),
        _ => fraction,
    }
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

/// The places at which a text has this name, with its `%` or `@`, and not a longer one.
pub fn mentions<'t>(text: &'t str, name: &'t str) -> impl Iterator<Item = usize> + 't {
    let is_whole = |&at: &usize| !text.as_bytes().get(at + name.len()).copied().is_some_and(is_name_byte);
    text.match_indices(name).map(|(at, _)| at).filter(is_whole)
}
