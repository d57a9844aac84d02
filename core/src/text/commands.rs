//! The commands that come with IR: a test's `RUN:` lines, and `llc` in a report. They say which machine it is for.

use super::paste::lines;

/// What one run of `llc` or `opt` is told about the machine. Any string may be empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Command {
    /// Counted from 1.
    pub line: usize,
    pub is_llc: bool,
    pub triple: String,
    /// Its `-march`, which overrides the first word of the triple.
    pub architecture: String,
    pub processor: String,
    /// Every `-mattr`, joined by commas.
    pub features: String,
}

impl Command {
    /// Those that are not empty, as they would be typed.
    pub fn flags(&self) -> String {
        let values = [&self.triple, &self.architecture, &self.processor, &self.features];
        let given = ["mtriple", "march", "mcpu", "mattr"].into_iter().zip(values).filter(|each| !each.1.is_empty());
        given.map(|(flag, value)| format!("-{flag}={value}")).collect::<Vec<_>>().join(" ")
    }

    /// Takes a flag, with its value after `=` or in the next word.
    fn take(&mut self, word: &str, next: &str) {
        let (flag, value) = word.split_once('=').unwrap_or((word, next));
        let value = value.trim_matches(['"', '\'']).to_owned();
        match flag.strip_prefix("--").or(flag.strip_prefix('-')) {
            Some("mtriple") => self.triple = value,
            Some("march") => self.architecture = value,
            Some("mcpu") => self.processor = value,
            Some("mattr") if self.features.is_empty() => self.features = value,
            Some("mattr") => self.features.extend([",", &value]),
            _ => {}
        }
    }
}

/// Whether the word names this program, as `build/bin/llc`, `llc-22` and `llc.exe` do.
pub(super) fn names_program(word: &str, program: &str) -> bool {
    let file = word.rsplit(['/', '\\']).next().unwrap_or_default();
    let Some(rest) = file.trim_end_matches(".exe").strip_prefix(program) else { return false };
    rest.is_empty() || rest.strip_prefix('-').is_some_and(|version| version.parse::<f32>().is_ok())
}

/// Those that say something of the machine. `ir` is `text` with all but the IR blanked out.
pub(super) fn find(text: &str, ir: &str) -> Vec<Command> {
    let mut commands = Vec::new();
    if !text.contains("llc") && !text.contains("RUN:") {
        return commands;
    }
    let mut joined = (1, String::new());
    for (number, (range, line)) in (1..).zip(lines(text)) {
        let code = ir.get(range).unwrap_or_default().trim_start();
        let is_removed_by_diff = line.starts_with("-;");
        if !(code.is_empty() || code.starts_with(';')) || is_removed_by_diff {
            continue;
        }
        if joined.1.is_empty() {
            joined.0 = number;
        }
        let continued = line.trim_end().strip_suffix('\\');
        joined.1.extend([continued.unwrap_or(line), " "]);
        if continued.is_none() {
            commands.extend(in_line(joined.0, &joined.1));
            joined.1.clear();
        }
    }
    commands
}

fn in_line(line: usize, text: &str) -> Vec<Command> {
    let is_test = text.contains("RUN:");
    let words = text.split(|each: char| each.is_whitespace() || matches!(each, '`' | '(' | ')' | ';' | '|' | ':'));
    let words = words.map(|word| word.trim_start_matches(['"', '\'']).trim_end_matches([',', '.', '"', '\'']));
    let mut words = words.filter(|word| !word.is_empty() && *word != "RUN").peekable();
    let (mut commands, mut is_open) = (Vec::<Command>::new(), false);
    while let Some(word) = words.next() {
        let is_llc = names_program(word, "llc");
        if is_llc || is_test && names_program(word, "opt") {
            commands.push(Command { line, is_llc, ..Command::default() });
            is_open = true;
        } else if ["clang", "gcc", "llvm-mc", "llvm-mca", "llvm-objdump"].iter().any(|other| names_program(word, other))
        {
            is_open = false;
        } else if let Some(command) = commands.last_mut().filter(|_| is_open) {
            command.take(word, words.peek().copied().unwrap_or_default());
        }
    }
    commands.retain(|command| !command.flags().is_empty());
    commands
}
