//! Telling a link from other text, in the forms in which people pass links on.

use super::wire;

/// If the text is meant as a link, its part from the link on.
pub fn link_in(text: &str) -> Option<&str> {
    if starts_with_url(text) {
        return Some(text);
    }
    let text = unquoted(text);
    if !text.starts_with("## ") {
        return leading_link(text);
    }
    // A report has its link before its first block of code. What the blocks hold is the user's own text.
    let mut rest = text;
    while !rest.starts_with("```") {
        rest = unquoted(rest.split_once('\n')?.1);
        if rest.starts_with('[')
            && let Some(link) = leading_link(rest)
        {
            return Some(link);
        }
    }
    None
}

fn unquoted(text: &str) -> &str {
    text.trim_start_matches(|each: char| each == '>' || each.is_whitespace())
}

fn starts_with_url(text: &str) -> bool {
    let text = text.trim_start().trim_start_matches(['<', '(', '"', '\'']);
    let first_word = text.split_whitespace().next().unwrap_or_default();
    let has_state = first_word.contains("#v") && wire::locate(first_word).is_some();
    has_state || text.starts_with("http://") || text.starts_with("https://")
}

/// The link that the text begins with, bare or as `[label](URL)`. Any URL may stand at the top of quoted prose, so this
/// one must hold a state.
fn leading_link(text: &str) -> Option<&str> {
    let link = match text.strip_prefix('[') {
        Some(rest) => rest[rest.find([']', '['])?..].strip_prefix("](")?,
        None => text,
    };
    // A wrapped link goes on for as long as each line is one word.
    let mut url = String::new();
    for line in link.lines().map(|line| unquoted(line).trim_end()) {
        let word = line.split_whitespace().next().unwrap_or_default();
        url += word;
        if word.is_empty() || word != line {
            break;
        }
    }
    (starts_with_url(&url) && wire::locate(&wire::repair(&url)).is_some()).then_some(link)
}
