//! The code that an LLVM test expects, from its `CHECK` lines.

use rustc_hash::FxHashSet;

/// What may follow a prefix. Only lines with the first three, or with none, stand for code.
const SUFFIXES: [&str; 6] = ["-LABEL", "-NEXT", "-DAG", "-SAME", "-NOT", "-EMPTY"];

struct Check<'a> {
    prefix: &'a str,
    suffix: &'a str,
    text: &'a str,
}

impl<'a> Check<'a> {
    fn read(line: &'a str) -> Option<Self> {
        let (word, text) = line.trim_start().strip_prefix(';')?.trim_start_matches([';', ' ', '\t']).split_once(':')?;
        if word.is_empty() || !word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte)) {
            return None;
        }
        let suffix = SUFFIXES.into_iter().find(|suffix| word.ends_with(suffix)).unwrap_or_default();
        Some(Self { prefix: &word[..word.len() - suffix.len()], suffix, text: text.trim() })
    }

    fn is_ir(&self) -> bool {
        let is_assignment = self.text.starts_with(['%', '[']) && self.text.contains(" = ");
        is_assignment || ["@", "define ", "name:"].iter().any(|start| self.text.starts_with(start))
    }
}

/// Each prefix that has assembly for this function, with that as text. Patterns that match many things become `…`.
pub fn checked_code(test: &str, function: &str) -> Vec<(String, String)> {
    let checks = || test.lines().filter_map(Check::read);
    let mut prefixes: FxHashSet<&str> = checks().filter(|it| !it.suffix.is_empty()).map(|it| it.prefix).collect();
    let runs = checks().filter(|check| check.prefix == "RUN");
    let declared = runs.filter_map(|run| run.text.split_once("check-prefix")).map(|(_, rest)| rest);
    prefixes.extend(declared.flat_map(|rest| rest.split(['=', ',', ' '])).chain(["CHECK"]));

    let own = own_checks(test, function);
    let mut codes: Vec<(String, String)> = Vec::new();
    for check in own.iter().filter(|check| prefixes.contains(check.prefix)) {
        if codes.iter().any(|(prefix, _)| prefix == check.prefix) {
            continue;
        }
        let lines = || own.iter().filter(|other| other.prefix == check.prefix);
        let code = if lines().any(Check::is_ir) { String::new() } else { lines().filter_map(as_code).collect() };
        codes.push((check.prefix.into(), code));
    }
    codes.retain(|(_, code)| !super::functions(code).is_empty());
    codes
}

/// Those that follow the function's label under their prefix. Without any label, those in the function or before it.
fn own_checks<'a>(test: &'a str, function: &str) -> Vec<Check<'a>> {
    let (mut labelled, mut is_under_own) = (FxHashSet::default(), FxHashSet::default());
    let (mut own, mut unlabelled, mut is_own_body) = (Vec::new(), Vec::new(), false);
    for line in test.lines() {
        if line.trim_start().starts_with("define ") {
            is_own_body = [format!("@{function}("), format!("@\"{function}\"(")].iter().any(|name| line.contains(name));
        } else if line.trim() == "}" {
            own.extend(unlabelled.drain(..).filter(|_| is_own_body));
        }
        let Some(check) = Check::read(line) else { continue };
        if check.suffix == "-LABEL" {
            labelled.insert(check.prefix);
            let label = without_patterns(check.text);
            let label = label.trim_end_matches(':').trim_matches(['"', '…']);
            if label == function || label.strip_prefix('_') == Some(function) {
                is_under_own.insert(check.prefix);
            } else {
                is_under_own.remove(check.prefix);
            }
        }
        if is_under_own.contains(check.prefix) {
            own.push(check);
        } else if !labelled.contains(check.prefix) {
            unlabelled.push(check);
        }
    }
    own
}

fn as_code(check: &Check) -> Option<String> {
    let text = without_patterns(check.text);
    match check.suffix {
        "-LABEL" => Some(format!("{}:\n", text.trim_end_matches(':'))),
        "-SAME" | "-NOT" | "-EMPTY" => None,
        _ if text.starts_with(['#', '/', '.', ';']) => Some(format!("{text}\n")),
        _ => Some(format!("\t{}\n", text.replacen(' ', "\t", 1))),
    }
}

/// `pshufd {{.*#+}} xmm0 = …` skips the operands and matches the comment.
fn without_patterns(text: &str) -> String {
    let (mut plain, mut rest) = (String::new(), text);
    while let Some((before, (pattern, after))) = rest.split_once("{{").and_then(|(a, b)| Some((a, b.split_once("}}")?)))
    {
        plain += before;
        plain += match pattern {
            _ if pattern.ends_with("#+") => "#",
            _ if pattern.contains("LCPI") => ".LCPI",
            _ if pattern == "$" || !plain.contains([' ', '\t']) => "",
            _ => "…",
        };
        rest = after;
    }
    plain + rest
}
