//! The part of Markdown that lessons use, as data. Nothing here makes HTML, so a stranger's text stays text.
//!
//! A full parser, with its table of entities, would not fit into the first download.

/// How far, in bytes, the end of a mark is looked for. It keeps the time linear in the text.
const REACH: usize = 1000;

#[derive(Clone, Debug, PartialEq)]
pub struct Block {
    pub kind: Kind,
    /// Without the marks that make it a block of its kind.
    pub text: String,
    /// The line on which it begins, from 1.
    pub line: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Paragraph,
    /// With its level.
    Heading(usize),
    Bullet,
    Numbered,
    Quote,
    /// With the word after its fence.
    Code(String),
    Comment,
}

/// A run of text in one style.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Piece<'a> {
    pub text: &'a str,
    pub is_code: bool,
    pub is_strong: bool,
    pub is_emphasised: bool,
    /// Always `http` or `https`.
    pub link: Option<&'a str>,
}

/// The blocks, or else the line and the cause of an error.
pub fn blocks(markdown: &str) -> Result<Vec<Block>, (usize, &'static str)> {
    let lines: Vec<&str> = markdown.lines().collect();
    let mut blocks = Vec::new();
    let mut done = 0;
    while done < lines.len() {
        if lines[done].trim().is_empty() {
            done += 1;
            continue;
        }
        let line = done + 1;
        let (kind, text, length) = block(&lines[done..]).map_err(|cause| (line, cause))?;
        blocks.push(Block { kind, text, line });
        done += length;
    }
    Ok(blocks)
}

/// The block that the lines begin with, and how many of them it takes.
fn block(lines: &[&str]) -> Result<(Kind, String, usize), &'static str> {
    if is_indented(lines[0]) {
        let length = lines.iter().take_while(|line| is_indented(line)).count();
        let text = lines[..length].iter().map(|line| format!("{}\n", &line[4..])).collect();
        return Ok((Kind::Code(String::new()), text, length));
    }
    let (kind, rest) = opening(lines[0]);
    match kind {
        Kind::Heading(_) => Ok((kind, rest.into(), 1)),
        Kind::Code(_) => {
            let is_fence =
                |line: &&str| line.trim().starts_with(rest) && line.trim().chars().all(|it| rest.contains(it));
            let length = lines[1..].iter().position(is_fence).ok_or("this block of code is never closed")?;
            let text = lines[1..=length].iter().map(|line| format!("{line}\n")).collect();
            Ok((kind, text, length + 2))
        }
        Kind::Comment => {
            let last = lines.iter().position(|line| line.contains("-->")).ok_or("this comment is never closed")?;
            let whole = lines[..=last].join(" ");
            let inside = whole.trim().strip_prefix("<!--").and_then(|text| text.strip_suffix("-->"));
            Ok((kind, inside.ok_or("text follows this comment on its line")?.into(), last + 1))
        }
        _ => {
            let mut parts = vec![rest];
            parts.extend(lines[1..].iter().map_while(|line| continuation(&kind, line)));
            Ok((kind, parts.join(" "), parts.len()))
        }
    }
}

fn is_indented(line: &str) -> bool {
    line.starts_with("    ")
}

/// The kind of block that a line would begin, and the rest of the line. Of a block of code, it gives the fence.
fn opening(line: &str) -> (Kind, &str) {
    let line = line.trim();
    let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
    let language = line.trim_start_matches(if line.starts_with('~') { '~' } else { '`' });
    let fence = &line[..line.len() - language.len()];
    let is_number = |digits: &str| digits.parse::<u32>().is_ok();
    let kind = match word {
        _ if fence.len() >= 3 && !language.contains('`') => return (Kind::Code(language.trim().into()), fence),
        _ if line.starts_with("<!--") => Kind::Comment,
        "#" | "##" | "###" | "####" | "#####" | "######" => Kind::Heading(word.len()),
        "-" | "*" | "+" => Kind::Bullet,
        ">" => Kind::Quote,
        _ if !rest.is_empty() && word.strip_suffix('.').is_some_and(is_number) => Kind::Numbered,
        _ => return (Kind::Paragraph, line),
    };
    (kind, rest.trim())
}

/// The text of a line that goes on with a block. As in CommonMark, only `1.` begins a list within a paragraph.
fn continuation<'a>(kind: &Kind, line: &'a str) -> Option<&'a str> {
    match opening(line) {
        (Kind::Paragraph, "") => None,
        (Kind::Paragraph, text) => Some(text),
        (Kind::Quote, text) if *kind == Kind::Quote => Some(text),
        (Kind::Numbered, _) if *kind == Kind::Paragraph && !line.trim().starts_with("1.") => Some(line.trim()),
        _ => None,
    }
}

/// The text of a block, cut where its style changes.
pub fn pieces(text: &str) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    cut(Piece { text, ..Piece::default() }, &mut pieces);
    pieces
}

/// No style nests in itself, which bounds the recursion.
fn cut<'a>(whole: Piece<'a>, pieces: &mut Vec<Piece<'a>>) {
    let text = whole.text;
    let mut done = 0;
    for (at, _) in text.match_indices(['\\', '`', '*', '_', '[', '!']) {
        if at < done {
            continue;
        }
        let Some((inner, length)) = marked(whole, at) else { continue };
        pieces.push(Piece { text: &text[done..at], ..whole });
        let is_restyled = Piece { text, ..inner } != whole;
        if is_restyled && !inner.is_code {
            cut(inner, pieces);
        } else {
            pieces.push(inner);
        }
        done = at + length;
    }
    pieces.push(Piece { text: &text[done..], ..whole });
}

/// What the mark at this place encloses, and the length with the marks.
fn marked(whole: Piece<'_>, at: usize) -> Option<(Piece<'_>, usize)> {
    let rest = &whole.text[at..];
    let near = &rest[..rest.floor_char_boundary(REACH)];
    match rest.as_bytes()[0] {
        b'\\' => {
            let escaped = rest.get(1..2).filter(|it| it.as_bytes()[0].is_ascii_punctuation())?;
            Some((Piece { text: escaped, ..whole }, 2))
        }
        b'`' => {
            let (ticks, inside) = near.split_at(near.len() - near.trim_start_matches('`').len());
            let length = inside.find(ticks)?;
            Some((Piece { text: inside[..length].trim(), is_code: true, ..whole }, length + 2 * ticks.len()))
        }
        // A picture would be fetched from another server, so only its description is shown.
        b'!' => {
            let (text, _, length) = link(&rest[1..])?;
            Some((Piece { text, ..whole }, length + 1))
        }
        b'[' if whole.link.is_none() => {
            let (text, url, length) = link(rest)?;
            let is_web = url.starts_with("https://") || url.starts_with("http://");
            is_web.then_some((Piece { text, link: Some(url), ..whole }, length))
        }
        b'*' | b'_' if !whole.text[..at].ends_with(char::is_alphanumeric) => emphasis(whole, near),
        _ => None,
    }
}

/// The label, the address and the length of `[label](address)`.
fn link(text: &str) -> Option<(&str, &str, usize)> {
    let inside = text.strip_prefix('[')?;
    let label = &inside[..inside.find(['[', ']'])?];
    let rest = inside[label.len()..].strip_prefix("](")?;
    let address = &rest[..rest.find([')', '[', ' '])?];
    let is_closed = rest[address.len()..].starts_with(')');
    is_closed.then_some((label, address, label.len() + address.len() + 4))
}

fn emphasis<'a>(whole: Piece<'a>, text: &'a str) -> Option<(Piece<'a>, usize)> {
    let is_strong = text.starts_with("**") || text.starts_with("__");
    let (mark, inside) = text.split_at(if is_strong { 2 } else { 1 });
    let is_nested = if is_strong { whole.is_strong } else { whole.is_emphasised };
    if is_nested || inside.starts_with(' ') {
        return None;
    }
    let is_end = |&at: &usize| {
        let (before, after) = (&inside[..at], &inside[at + mark.len()..]);
        at > 0 && !before.ends_with(' ') && !after.starts_with(char::is_alphanumeric)
    };
    let length = inside.match_indices(mark).map(|(at, _)| at).find(is_end)?;
    let mut inner = Piece { text: &inside[..length], ..whole };
    inner.is_strong |= is_strong;
    inner.is_emphasised |= !is_strong;
    Some((inner, length + 2 * mark.len()))
}
