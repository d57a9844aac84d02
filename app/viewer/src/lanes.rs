//! Lane strips, and the wires between them that show what a shuffle step does.

use lanescope_core::trace::{LaneFact, LaneSource, MaskLane, NodeId};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Tone {
    /// From the value with the nth letter.
    Source(u32),
    /// From the nth operand of a node that the step's letters are not about.
    Operand(u32),
    Mixed,
    Zero,
    Undef,
}

impl Tone {
    pub fn class(self) -> &'static str {
        match self {
            Self::Source(index) => ["tone-a", "tone-b", "tone-c", "tone-d"][index as usize % 4],
            Self::Operand(index) => ["tone-x", "tone-y"][index as usize % 2],
            Self::Mixed => "tone-mixed",
            Self::Zero => "tone-zero",
            Self::Undef => "tone-undef",
        }
    }

    pub fn letter(self) -> Option<char> {
        match self {
            // The letters from `w` on are the operands'.
            Self::Source(index) => Some(char::from(b'a' + (index % 22) as u8)),
            Self::Operand(index) => Some(['x', 'y', 'z', 'w'][index as usize % 4]),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cell {
    pub tone: Tone,
    pub lane: u32,
    pub demanded: bool,
}

impl Cell {
    pub(crate) fn new(tone: Tone, lane: u32) -> Self {
        Self { tone, lane, demanded: true }
    }

    /// With the node's first operand as `a`.
    pub fn of_mask(lane: &MaskLane) -> Self {
        match *lane {
            MaskLane::From { operand, lane } => Self::new(Tone::Source(operand), lane),
            MaskLane::Zero => Self::new(Tone::Zero, 0),
            MaskLane::Undef => Self::new(Tone::Undef, 0),
        }
    }

    /// For a lane that is known to be zero or undefined.
    pub(crate) fn of_constant(fact: &LaneFact) -> Option<Self> {
        match fact.source {
            LaneSource::Zero => Some(Self::new(Tone::Zero, 0)),
            LaneSource::Undef => Some(Self::new(Tone::Undef, 0)),
            _ => None,
        }
    }

    /// `a1`, `0`, `·`. A narrow cell has no room for the letter, so its zero is `z`.
    pub fn text(self, narrow: bool) -> String {
        match (self.tone.letter(), self.tone) {
            (Some(_), _) if narrow => self.lane.to_string(),
            (Some(letter), _) => format!("{letter}{}", self.lane),
            (None, Tone::Zero) if narrow => "z".into(),
            (None, Tone::Zero) => "0".into(),
            (None, Tone::Undef) => "·".into(),
            (None, _) => "~".into(),
        }
    }
}

pub(crate) fn mask_text(mask: &[MaskLane]) -> String {
    mask.iter().map(|lane| Cell::of_mask(lane).text(false)).collect::<Vec<_>>().join(" ")
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Strip {
    pub cells: Vec<Cell>,
    pub has_halves: bool,
    /// The letter and the name of each value that the cells come from.
    pub sources: Vec<(char, String)>,
}

/// A tree of shuffles, its inputs at the top. Positions are in columns and rows.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Wiring {
    /// The result is the last.
    pub strips: Vec<WiredStrip>,
    pub wires: Vec<Wire>,
    pub columns: u32,
    pub rows: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WiredStrip {
    pub node: NodeId,
    pub name: String,
    /// The letter of a strip that others read.
    pub tone: Option<Tone>,
    /// No wire leads into it.
    pub is_input: bool,
    pub cells: Vec<Cell>,
    pub has_halves: bool,
    pub column: f32,
    /// Counted up from the result.
    pub depth: u32,
}

/// Each end is a strip, and a share of its width.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wire {
    pub from: (usize, f32),
    pub to: (usize, f32),
    pub cell: Cell,
}

/// What a type's name says of its lanes.
#[derive(Clone, Copy)]
pub(crate) struct Shape {
    pub lanes: u32,
    pub lane_bits: u32,
    pub is_float: bool,
}

impl Shape {
    /// For `<4 x i32>`, `v4i32` or a scalar type.
    pub fn of(ty: &str) -> Option<Self> {
        let (lanes, element) = match (ty.strip_prefix('<'), ty.strip_prefix('v')) {
            (Some(rest), _) => rest.strip_suffix('>')?.split_once(" x ")?,
            (_, Some(rest)) => rest.split_at(rest.find(|c: char| !c.is_ascii_digit())?),
            _ => ("1", ty),
        };
        let lane_bits: u32 = match element {
            "half" | "bfloat" => 16,
            "float" => 32,
            "double" | "ptr" => 64,
            _ => element.strip_prefix(['i', 'f'])?.parse().ok()?,
        };
        let lanes: u32 = lanes.parse().ok()?;
        if lanes.checked_mul(lane_bits)? == 0 {
            return None;
        }
        Some(Self { lanes, lane_bits, is_float: !element.starts_with(['i', 'p']) })
    }

    pub fn bits(self) -> u32 {
        self.lanes * self.lane_bits
    }
}
