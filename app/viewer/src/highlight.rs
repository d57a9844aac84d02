//! Cuts assembly and graph text into coloured pieces.

/// Pieces that add up to the line, each with a class name, which may be empty.
pub fn pieces(line: &str) -> Vec<(&'static str, &str)> {
    // On AArch64, `#` begins an immediate, and is never followed by a space.
    let comment = ["//", "# ", "; "].iter().filter_map(|start| line.find(start)).min().unwrap_or(line.len());
    let (mut code, comment) = line.split_at(comment);
    let is_word = |c: char| c.is_alphanumeric() || "_.%$#-@".contains(c);
    let mut wants_operation = !code.contains(" = ") && !code.trim_end().ends_with(':');
    let mut pieces = Vec::new();
    while let Some(first) = code.chars().next() {
        let (piece, rest) = code.split_at(code.find(|c| is_word(c) != is_word(first)).unwrap_or(code.len()));
        let class = match piece.trim_start_matches(['$', '#', '-']) {
            _ if !is_word(first) => {
                wants_operation |= piece.contains("= ");
                ""
            }
            _ if std::mem::take(&mut wants_operation) => "operation",
            bare if bare.starts_with(|c: char| c.is_ascii_digit()) => "number",
            bare if bare.starts_with('%') || is_register(bare) => "variable",
            _ => "",
        };
        pieces.push((class, piece));
        code = rest;
    }
    pieces.extend((!comment.is_empty()).then_some(("comment", comment)));
    pieces
}

/// The same for a line of a rule.
pub fn rule_pieces(line: &str) -> Vec<(&'static str, &str)> {
    let (mut code, comment) = line.split_at(line.find(';').unwrap_or(line.len()));
    let is_word = |c: char| c.is_alphanumeric() || "_.%@".contains(c);
    let mut pieces = Vec::new();
    while let Some(first) = code.chars().next() {
        let (piece, rest) = code.split_at(code.find(|c| is_word(c) != is_word(first)).unwrap_or(code.len()));
        let class = match first {
            '%' | '@' => "variable",
            'C' | '0'..='9' => "number",
            'i' if piece[1..].parse::<u32>().is_ok() => "type-name",
            'a'..='z' if piece.len() > 1 => "operation",
            _ => "",
        };
        pieces.push((class, piece));
        code = rest;
    }
    pieces.extend((!comment.is_empty()).then_some(("comment", comment)));
    pieces
}

/// Pieces of a sentence, and whether each is code: text in backticks, a name such as `%x` or `t7`, or a vector type.
pub fn code_in_prose(text: &str) -> Vec<(bool, &str)> {
    let mut pieces = Vec::new();
    let mut done = 0;
    for (at, first) in text.char_indices() {
        let rest = &text[at + first.len_utf8()..];
        let word = rest[..rest.find(|c: char| !c.is_alphanumeric() && !"._".contains(c)).unwrap_or(rest.len())]
            .trim_end_matches('.');
        let code = match first {
            _ if at < done => None,
            '`' => rest.find('`').map(|length| (&rest[..length], length + 2)),
            _ if text[..at].ends_with(char::is_alphanumeric) => None,
            '%' | 't' if !word.is_empty() && (first == '%' || word.parse::<u32>().is_ok()) => {
                Some((&text[at..at + word.len() + 1], word.len() + 1))
            }
            '<' if word.parse::<u32>().is_ok() => rest.find('>').map(|length| (&text[at..at + length + 2], length + 2)),
            _ => None,
        };
        if let Some((code, length)) = code {
            pieces.extend([(false, &text[done..at]), (true, code)]);
            done = at + length;
        }
    }
    pieces.push((false, &text[done..]));
    pieces
}

fn is_register(word: &str) -> bool {
    let numbered =
        |prefix| word.strip_prefix(prefix).is_some_and(|rest: &str| rest.starts_with(|c: char| c.is_ascii_digit()));
    ["xmm", "r", "x", "w", "v", "q", "d", "s", "h", "b", "t"].into_iter().any(numbered)
        || word.len() == 3 && word.starts_with(['r', 'e']) && word.ends_with(['x', 'i', 'p'])
        || matches!(word, "sp" | "xzr" | "wzr")
}

#[test]
fn an_immediate_is_not_a_comment() {
    let coloured = |line| pieces(line).into_iter().filter(|(class, _)| !class.is_empty()).collect::<Vec<_>>();
    let expected = [("operation", "add"), ("variable", "x0"), ("number", "#4"), ("comment", "// a0")];
    assert_eq!(coloured("\tadd x0, #4 // a0"), expected);
    assert_eq!(
        coloured("  %x = add i32 1 # é"),
        [("variable", "%x"), ("operation", "add"), ("number", "1"), ("comment", "# é")]
    );
}

#[test]
fn names_in_a_sentence_are_code() {
    let pieces = code_in_prose("Let t7 take %é.1. `a %b` is <4 x i32>, not 5% or `this");
    let code: Vec<&str> = pieces.iter().filter(|piece| piece.0).map(|piece| piece.1).collect();
    assert_eq!(code, ["t7", "%é.1", "a %b", "<4 x i32>"]);
}
