//! Lane strips, and the wires between them that show what a shuffle step does.

mod lettering;
mod wiring;

pub(crate) use lettering::Lettering;
pub(crate) use wiring::wiring;
pub use wiring::{Wire, WiredStrip, Wiring};

use crate::run::Run;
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
    fn new(tone: Tone, lane: u32) -> Self {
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
    fn of_constant(fact: &LaneFact) -> Option<Self> {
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
            (None, Tone::Zero) => if narrow { "z" } else { "0" }.into(),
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
    /// The letter and the name of each value that the cells come from.
    pub sources: Vec<(char, String)>,
}

const LONGEST_STRIP: usize = 256;

fn facts(run: &Run, state: u32, id: NodeId) -> Vec<LaneFact> {
    let engine = run.engine.as_ref().filter(|_| run.node(id).exists_in(state) && run.travel.reaches(state));
    engine.map(|engine| engine.lanes(state, id)).unwrap_or_default()
}

/// Where each lane of a vector node comes from. Values that the step has lettered keep their letters.
pub(crate) fn strip(run: &Run, state: u32, id: NodeId, mut lettering: Lettering) -> Option<Strip> {
    let traced = |fact: &LaneFact| {
        let cell = match fact.source {
            LaneSource::From { value, lane } => Cell::new(lettering.tone(run, value.node, state), lane),
            _ => Cell::of_constant(fact).unwrap_or(Cell::new(Tone::Mixed, 0)),
        };
        Cell { demanded: fact.demanded, ..cell }
    };
    let mut cells: Vec<Cell> = facts(run, state, id).iter().take(LONGEST_STRIP).map(traced).collect();
    if cells.is_empty() {
        cells = lettering.mask(run, id, state)?;
        cells.truncate(LONGEST_STRIP);
    }
    let used = lettering.values().filter(|(tone, _)| cells.iter().any(|cell| cell.tone == *tone));
    let sources = used.filter_map(|(tone, id)| Some((tone.letter()?, short_name(run, id)))).collect();
    Some(Strip { cells, sources })
}

fn short_name(run: &Run, id: NodeId) -> String {
    let name = run.name(id);
    crate::clip(&if run.node(id).inline || name.is_empty() { run.title(id) } else { name }, 28)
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
        lanes.checked_mul(lane_bits).filter(|&bits| bits > 0)?;
        Some(Self { lanes, lane_bits, is_float: !element.starts_with(['i', 'p']) })
    }

    fn bits(self) -> u32 {
        self.lanes * self.lane_bits
    }
}
