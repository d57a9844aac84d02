//! Takes a terminal's colour codes out of pasted text.

/// The escape character, and what terminals and browsers show in its place.
const ESCAPES: [&str; 3] = ["\x1b[", "␛[", "^[["];

/// The length of the code that the text starts with: one that sets a colour, or clears the rest of the line.
fn code_length(text: &str) -> Option<usize> {
    let rest = ESCAPES.iter().find_map(|escape| text.strip_prefix(escape))?;
    let rest = rest.trim_start_matches(|each: char| each.is_ascii_digit() || each == ';' || each == ':');
    Some(text.len() - rest.strip_prefix(['m', 'K'])?.len())
}

/// The text without its codes, and just as long. `None` if it has none outside strings, where they may be data.
///
/// A code may stand inside a word, so the spaces that make up for it go after that word.
pub(super) fn remove(text: &str) -> Option<String> {
    if !ESCAPES.iter().any(|escape| text.contains(escape)) {
        return None;
    }
    let (mut plain, mut rest) = (String::with_capacity(text.len()), text);
    let (mut is_in_string, mut is_coloured) = (false, false);
    while let Some(character) = rest.chars().next() {
        if let Some(length) = code_length(rest) {
            is_coloured |= !is_in_string;
            rest = &rest[length..];
            continue;
        }
        match character {
            '"' => is_in_string = !is_in_string,
            '\n' => is_in_string = false,
            _ => {}
        }
        if character.is_ascii_whitespace() && !is_in_string {
            pad(&mut plain, text.len() - rest.len());
        }
        plain.push(character);
        rest = &rest[character.len_utf8()..];
    }
    pad(&mut plain, text.len());
    is_coloured.then_some(plain)
}

fn pad(text: &mut String, length: usize) {
    text.extend(std::iter::repeat_n(' ', length - text.len()));
}
