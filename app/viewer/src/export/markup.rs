//! The pieces of a report. Whatever text they are given stays text.

use lanescope_core::Options;
use lanescope_core::link::COMFORTABLE_LENGTH;

/// `what` is what the link opens, and `instead` what to do if it is too long.
pub fn link(url: &str, what: &str, instead: &str) -> String {
    match url.len() {
        0..=COMFORTABLE_LENGTH => format!("[Open {what} in Lanescope](<{url}>)\n\n"),
        length => format!("The link is left out: at {length} characters, it is too long. {instead}\n\n"),
    }
}

const RULES_FILE: &str = "rules.txt";

/// The user's rules, if there are any, under the name that `flags` gives their file.
pub fn rules(options: &Options) -> String {
    if !crate::what_if::has_rules(options) {
        return String::new();
    }
    section(&format!("Rules, in {}", code(RULES_FILE)), "text", &options.rules)
}

/// As a shell takes them.
pub fn flags(options: &Options) -> String {
    let mut flags: Vec<String> = options.target.iter().map(|target| format!("--target {}", target.name())).collect();
    flags.extend((!options.mattr.is_empty()).then(|| flag("mattr", &options.mattr.join(","))));
    flags.extend(options.skip_instcombine.then(|| "--skip-instcombine".into()));
    flags.extend(options.function.iter().map(|name| flag("function", name)));
    flags.extend(crate::what_if::has_rules(options).then(|| format!("--rules {RULES_FILE}")));
    flags.extend(options.disabled.iter().map(|id| flag("disable", id)));
    flags.extend(options.replays.iter().map(|replay| format!("--replay {}", replay.name())));
    flags.extend(options.intel.then(|| "--intel".into()));
    flags.join(" ")
}

fn flag(name: &str, value: &str) -> String {
    let is_plain = value.chars().all(|c| c.is_ascii_alphanumeric() || "._+,-".contains(c));
    if is_plain && !value.starts_with('-') {
        return format!("--{name} {value}");
    }
    format!("--{name}='{}'", value.replace('\'', r"'\''"))
}

/// More backticks than any run of them in the text, so that the text cannot end its own block.
fn fence(text: &str, shortest: usize) -> String {
    "`".repeat(text.split(|c| c != '`').map(|run| run.len() + 1).fold(shortest, usize::max))
}

pub fn code(text: &str) -> String {
    let fence = fence(text, 1);
    let pad = if fence.len() > 1 { " " } else { "" };
    format!("{fence}{pad}{}{pad}{fence}", text.replace(['\n', '\r'], " "))
}

pub fn section(title: &str, language: &str, text: &str) -> String {
    let fence = fence(text, 3);
    format!("### {title}\n\n{fence}{language}\n{}\n{fence}\n\n", text.trim_end())
}
