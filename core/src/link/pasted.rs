//! Telling a link from other text, in the forms in which people pass links on.

use super::wire;

/// If the text is meant as a link, its part from the link on.
pub fn link_in(text: &str) -> Option<&str> {
    // A URL with no state is a damaged link if it stands alone. If text follows, it only says where that came from.
    let is_alone = || text.trim().lines().all(|line| !unquoted(line).trim_end().contains(' '));
    if starts_with_state(text) || starts_with_url(text) && is_alone() {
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

fn first_word(text: &str) -> &str {
    text.trim_start().trim_start_matches(['<', '(', '"', '\'']).split_whitespace().next().unwrap_or_default()
}

fn starts_with_state(text: &str) -> bool {
    let word = first_word(text);
    word.contains("#v") && wire::locate(word).is_some()
}

fn starts_with_url(text: &str) -> bool {
    let word = first_word(text);
    starts_with_state(text) || word.starts_with("http://") || word.starts_with("https://")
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
