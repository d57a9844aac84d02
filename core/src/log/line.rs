//! What one line of a log says.

/// What LLVM is doing to the node that it has just taken up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Activity {
    Combine,
    LegaliseTypes,
    Legalise,
    Select,
    InstCombine,
}

/// Each `&str` is the text of a node or an instruction, unless it is named.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Line<'a> {
    /// `=== name`
    Function(&'a str),
    /// `INSTCOMBINE ITERATION #1 on name`
    Iteration(&'a str),
    /// The pass is done with the function or block.
    End,
    /// `Initial selection DAG: %bb.0 'function:block'`
    Dump {
        title: &'a str,
        block: &'a str,
        function: &'a str,
        /// The block's name in the IR, which may be empty.
        label: &'a str,
    },
    /// A line of a dump.
    Node(&'a str),
    Visit(Activity, &'a str),
    Created(&'a str),
    /// InstCombine put it on the worklist.
    Queued(&'a str),
    /// InstCombine will put it on the worklist after this visit. Every new instruction is printed so.
    Deferred(&'a str),
    /// InstCombine has moved it to the block of its user.
    Sunk(&'a str),
    /// While it fills the worklist, InstCombine erases it, replaces it by a constant, or folds a constant operand.
    Dead(&'a str),
    Folded {
        text: &'a str,
        constant: &'a str,
    },
    OperandFolded(&'a str),
    /// The visited node is replaced by this one.
    Into(&'a str),
    Morphed(&'a str),
    /// The first half of a replacement.
    Replacing(&'a str),
    With(&'a str),
    /// What takes over the next result of the replaced node.
    And(&'a str),
    /// The first half of a replacement by a new instruction, or of a change in place.
    Old(&'a str),
    Modified(&'a str),
    New(&'a str),
    Erased(&'a str),
}

impl<'a> Line<'a> {
    /// The text, if the line reports a change of the graph.
    pub fn change(self) -> Option<&'a str> {
        use Line::*;
        match self {
            Into(text) | Morphed(text) | Replacing(text) | With(text) | Old(text) | Modified(text) | New(text)
            | Erased(text) => Some(text),
            _ => None,
        }
    }

    /// The node or the instruction that the line prints.
    pub fn text(self) -> Option<&'a str> {
        use Line::*;
        match self {
            Node(text)
            | Visit(_, text)
            | Created(text)
            | Queued(text)
            | Deferred(text)
            | Sunk(text)
            | Dead(text)
            | Folded { text, .. }
            | OperandFolded(text)
            | And(text) => Some(text),
            _ => self.change(),
        }
    }
}

/// The line without any timestamp, and its meaning.
pub fn classify(mut text: &str) -> Option<(&str, Line<'_>)> {
    text = text.trim_end();
    // A CI system puts a few words before each line: a time, a job's name, a test's number.
    for _ in 0..4 {
        if let Some(line) = classify_bare(text.trim_start()) {
            return Some((text, line));
        }
        let (word, rest) = text.trim_start().split_once([' ', '\t'])?;
        let is_stamp = word.starts_with(|c: char| c.is_ascii_digit() || matches!(c, '[' | '#' | '|'))
            || word.ends_with([']', '|']);
        if !is_stamp {
            return None;
        }
        text = rest;
    }
    None
}

fn classify_bare(text: &str) -> Option<Line<'_>> {
    if is_node(text) {
        return Some(Line::Node(text));
    }
    if let Some(name) = text.strip_prefix("=== ") {
        return (!name.ends_with('=')).then_some(Line::Function(name));
    }
    if let Some(rest) = text.strip_prefix("INSTCOMBINE ITERATION #") {
        return Some(Line::Iteration(rest.split_once(" on ")?.1));
    }
    if text.starts_with("[IC] Iteration limit") || text.starts_with("===== Instruction selection ends") {
        return Some(Line::End);
    }
    if let Some(rest) = text.strip_prefix("Replacing.") {
        return Some(Line::Replacing(rest.split_once(' ')?.1));
    }
    if let Some(rest) = text.strip_prefix("IC: ") {
        return classify_instcombine(rest);
    }
    if let Some(rest) = text.strip_prefix("New = ") {
        return Some(Line::New(rest.trim_start()));
    }
    if let Some(rest) = text.strip_prefix("with ") {
        return Some(Line::With(rest.trim_start()));
    }
    let (head, rest) = text.split_once(": ")?;
    let rest = rest.trim_start();
    if let Some(title) = head.strip_suffix(" selection DAG") {
        let (block, name) = rest.split_once(' ')?;
        let (function, label) = name.trim_matches('\'').rsplit_once(':')?;
        let is_title =
            title.starts_with(char::is_uppercase) && title.chars().all(|c| c.is_alphabetic() || " -/".contains(c));
        return is_title.then_some(Line::Dump { title, block: block.trim_start_matches('%'), function, label });
    }
    let line = match head {
        "ADD" => return Some(Line::Queued(rest)),
        "ADD DEFERRED" => return Some(Line::Deferred(rest)),
        "ISEL" => {
            return rest
                .strip_prefix("Starting selection on root node: ")
                .map(|node| Line::Visit(Activity::Select, node));
        }
        "Combining" => Line::Visit(Activity::Combine, rest),
        "Legalizing" | "Legalizing vector op" => Line::Visit(Activity::Legalise, rest),
        "Legalizing node" => Line::Visit(Activity::LegaliseTypes, rest),
        "... into" => Line::Into(rest),
        "Morphed node" => Line::Morphed(rest),
        "... replacing" | "Replacing" => Line::Replacing(rest),
        "With" | "with" | "With chain" => Line::With(rest),
        "and" => Line::And(rest),
        _ if head.starts_with("Creat") => Line::Created(rest),
        _ => return None,
    };
    is_node(rest).then_some(line)
}

fn classify_instcombine(text: &str) -> Option<Line<'_>> {
    let after = |prefix| text.strip_prefix(prefix).map(str::trim_start);
    if let Some(rest) = after("ConstFold to:") {
        let (constant, text) = rest.split_once(" from: ")?;
        return Some(Line::Folded { text: text.trim_start(), constant });
    }
    (after("Visiting:").map(|text| Line::Visit(Activity::InstCombine, text)))
        .or_else(|| after("Old =").map(Line::Old))
        .or_else(|| after("Mod =").map(Line::Modified))
        .or_else(|| after("Replacing ").map(Line::Replacing))
        .or_else(|| after("ERASE ").map(Line::Erased))
        .or_else(|| after("Sink:").map(Line::Sunk))
        .or_else(|| after("DCE:").map(Line::Dead))
        .or_else(|| after("ConstFold operand of:").map(Line::OperandFolded))
}

fn is_node(text: &str) -> bool {
    let Some(rest) = text.strip_prefix('t') else { return false };
    let after_number = rest.trim_start_matches(|c: char| c.is_ascii_digit());
    after_number.len() < rest.len() && after_number.starts_with(": ") && after_number.contains(" = ")
}

/// Splits at each `separator` that is outside brackets and quotes.
pub fn split_outside_brackets(text: &str, separator: char) -> impl Iterator<Item = &str> {
    let (mut depth, mut quoted) = (0u32, false);
    let pieces = text.split(move |c: char| {
        match c {
            '"' => quoted = !quoted,
            '<' | '(' | '[' | '{' if !quoted => depth += 1,
            '>' | ')' | ']' | '}' if !quoted => depth = depth.saturating_sub(1),
            _ => {}
        }
        c == separator && depth == 0 && !quoted
    });
    pieces.map(str::trim).filter(|piece| !piece.is_empty())
}
