//! The text of one SelectionDAG node: `t9: i32,ch = load<(load (s32) from %ir.p)> t0, t2, undef:i64`.

use crate::log::line::split_outside_brackets;
use crate::trace::MaskLane;

/// LLVM's node numbers have 16 bits. Once they wrap, fresh nodes take the names of old ones.
pub const ABOUT_TO_WRAP: std::ops::Range<u32> = 65_000..HANDLE;
/// The number of a node that only holds on to another, and is no part of the DAG.
pub const HANDLE: u32 = 65_535;

/// The number of the node that the text prints.
pub fn number_of(text: &str) -> Option<u32> {
    text.strip_prefix('t')?.split_once(": ")?.0.parse().ok()
}

#[derive(Clone, Copy)]
pub enum Argument<'a> {
    Result(u32, u32),
    Leaf(&'a str),
}

pub struct Printed<'a> {
    pub number: u32,
    pub types: &'a str,
    pub label: &'a str,
    /// What stands between the label and the operands, with any leading space.
    pub detail: &'a str,
    pub arguments: Vec<Argument<'a>>,
}

impl<'a> Printed<'a> {
    pub fn parse(text: &'a str) -> Option<Self> {
        let (number, rest) = text.strip_prefix('t')?.split_once(": ")?;
        let (types, rest) = rest.split_once(" = ")?;
        let label = &rest[..name_length(rest)];
        let rest = &rest[label.len()..];
        let offset = |word: &str| word.as_ptr() as usize - rest.as_ptr() as usize;
        let first_piece = split_outside_brackets(rest, ',').next().unwrap_or(&rest[..0]);
        let first = split_outside_brackets(first_piece, ' ').find(|word| offset(word) > 0 && argument(word).is_some());
        let start = first.map_or(offset(first_piece) + first_piece.len(), offset);
        // What follows the operands, such as a source location, is not one of them.
        let arguments = split_outside_brackets(&rest[start..], ',').map_while(argument).collect();
        Some(Self { number: number.parse().ok()?, types, label, detail: rest[..start].trim_end(), arguments })
    }

    pub fn is_entry(&self) -> bool {
        self.label == "EntryToken"
    }

    /// How a user would print it, if it is one of the nodes that LLVM prints inside their users.
    pub fn as_leaf(&self) -> Option<String> {
        (self.arguments.is_empty() && !self.is_entry()).then(|| format!("{}:{}{}", self.label, self.types, self.detail))
    }

    /// The numbers of the nodes that it uses.
    pub fn operands(&self) -> impl Iterator<Item = u32> {
        self.arguments.iter().filter_map(|argument| match argument {
            Argument::Result(number, _) => Some(*number),
            Argument::Leaf(_) => None,
        })
    }

    pub fn mask(&self) -> Option<Vec<MaskLane>> {
        let lanes = self.detail.strip_prefix('<')?.strip_suffix('>').filter(|_| self.label == "vector_shuffle")?;
        let count = lanes.split(',').count() as u32;
        let lane = |text: &str| {
            text.parse().map_or(MaskLane::Undef, |at: u32| MaskLane::From { operand: at / count, lane: at % count })
        };
        Some(lanes.split(',').map(lane).collect())
    }
}

/// The length of `add`, `X86ISD::PSHUFD` or `llvm.foo` at the start of the text.
fn name_length(text: &str) -> usize {
    let word = text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_' && c != '.').unwrap_or(text.len());
    match text[word..].strip_prefix("::") {
        Some(rest) => word + 2 + rest.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(rest.len()),
        None => word,
    }
}

fn argument(text: &str) -> Option<Argument<'_>> {
    let word = text.split(' ').next()?;
    let (node, result) = word.split_once(':').unwrap_or((word, "0"));
    if let (Some(Ok(node)), Ok(result)) = (node.strip_prefix('t').map(str::parse), result.parse()) {
        return Some(Argument::Result(node, result));
    }
    let length = name_length(text);
    let has_type = text[length..].strip_prefix(':').is_some_and(|ty| ty.starts_with(char::is_alphabetic));
    (length > 0 && has_type).then_some(Argument::Leaf(text))
}

/// `4` for `Constant:i64<4>`, `$x0` for `Register:i64 $x0`, `undef` for `undef:i64`.
pub fn short_leaf(text: &str) -> String {
    let (label, rest) = text.split_at(name_length(text));
    let Some(rest) = rest.strip_prefix(':') else { return text.into() };
    let value = rest.trim_start_matches(|c: char| c.is_ascii_alphanumeric()).trim_start_matches([' ', ':']);
    match value.strip_prefix('<').and_then(|value| value.strip_suffix('>')) {
        Some(number) if label.contains("ConstantFP") => {
            number.parse::<f64>().map_or(number.into(), |value| format!("{value:?}"))
        }
        Some(number) if label.ends_with("Constant") => number.into(),
        _ if value.is_empty() => label.into(),
        _ if value.starts_with('<') => format!("{label}{value}"),
        _ => value.into(),
    }
}
