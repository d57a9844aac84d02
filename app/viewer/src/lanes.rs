//! Lane strips, and the wires between them that show what a shuffle step does.

use crate::run::Run;
use lanescope_core::trace::{LaneFact, LaneSource, MaskLane, NodeId, Step};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Tone {
    /// From the nth source.
    Source(u32),
    Mixed,
    Zero,
    Undef,
}

impl Tone {
    pub fn class(self) -> &'static str {
        match self {
            Self::Source(index) => ["tone-a", "tone-b", "tone-c", "tone-d"][index as usize % 4],
            Self::Mixed => "tone-mixed",
            Self::Zero => "tone-zero",
            Self::Undef => "tone-undef",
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
    pub fn of_mask(lane: &MaskLane) -> Self {
        let (tone, lane) = match *lane {
            MaskLane::From { operand, lane } => (Tone::Source(operand), lane),
            MaskLane::Zero => (Tone::Zero, 0),
            MaskLane::Undef => (Tone::Undef, 0),
        };
        Self { tone, lane, demanded: true }
    }

    /// `a1`, `0`, `·`. A narrow cell has no room for the letter, so its zero is `z`.
    pub fn text(self, narrow: bool) -> String {
        match (self.tone, narrow) {
            (Tone::Source(source), false) => format!("{}{}", letter(source), self.lane),
            (Tone::Source(_), true) => self.lane.to_string(),
            (Tone::Mixed, _) => "~".into(),
            (Tone::Zero, false) => "0".into(),
            (Tone::Zero, true) => "z".into(),
            (Tone::Undef, _) => "·".into(),
        }
    }
}

pub fn letter(index: u32) -> char {
    char::from(b'a' + (index % 26) as u8)
}

pub(crate) fn mask_text(mask: &[MaskLane]) -> String {
    mask.iter().map(|lane| Cell::of_mask(lane).text(false)).collect::<Vec<_>>().join(" ")
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Strip {
    pub cells: Vec<Cell>,
    /// The name of each source that the tones count.
    pub sources: Vec<String>,
}

/// Gives each value that lanes come from a number, in order of appearance.
#[derive(Default)]
struct Sources(Vec<NodeId>);

impl Sources {
    fn tone(&mut self, id: NodeId) -> Tone {
        let index = self.0.iter().position(|&known| known == id).unwrap_or_else(|| {
            self.0.push(id);
            self.0.len() - 1
        });
        Tone::Source(index as u32)
    }

    fn cell(&mut self, fact: &LaneFact) -> Cell {
        let (tone, lane) = match fact.source {
            LaneSource::From { value, lane } => (self.tone(value.node), lane),
            LaneSource::Zero => (Tone::Zero, 0),
            LaneSource::Undef => (Tone::Undef, 0),
            _ => (Tone::Mixed, 0),
        };
        Cell { tone, lane, demanded: fact.demanded }
    }
}

fn facts(run: &Run, state: u32, id: NodeId) -> Vec<LaneFact> {
    let engine = run.engine.as_ref().filter(|_| run.node(id).exists_in(state) && run.travel.reaches(state));
    engine.map(|engine| engine.lanes(state, id)).unwrap_or_default()
}

/// Where each lane of a vector node comes from.
pub(crate) fn strip(run: &Run, state: u32, id: NodeId) -> Option<Strip> {
    let mut sources = Sources::default();
    let mut cells: Vec<Cell> = facts(run, state, id).iter().take(256).map(|fact| sources.cell(fact)).collect();
    if cells.is_empty() {
        cells = run.node(id).mask.as_ref()?.iter().take(256).map(Cell::of_mask).collect();
        sources = Sources(run.node(id).operands_in(state).iter().map(|operand| operand.node).collect());
    }
    Some(Strip {
        cells,
        sources: sources
            .0
            .iter()
            .map(|&id| crate::clip(&if run.node(id).inline { run.title(id) } else { run.name(id) }, 28))
            .collect(),
    })
}

/// A tree of shuffles, its inputs at the top. Positions are in columns and rows.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Wiring {
    pub strips: Vec<WiredStrip>,
    pub wires: Vec<Wire>,
    pub columns: u32,
    pub rows: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WiredStrip {
    pub title: String,
    pub cells: Vec<Cell>,
    pub column: f32,
    /// Counted up from the root.
    pub depth: u32,
}

/// Each end is a strip, and a share of its width.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wire {
    pub from: (usize, f32),
    pub to: (usize, f32),
    pub cell: Cell,
}

const MOST_LANES: usize = 32;
const DEEPEST: u32 = 3;

/// The shuffles that a step replaces, and those that it puts in their place.
pub(crate) fn wiring(run: &Run, number: u32, step: &Step) -> Option<(Wiring, Wiring)> {
    let old_nodes = [step.matched.as_slice(), &step.removed].concat();
    let mut opened = old_nodes.iter().chain(&step.created).chain(step.replaced.iter().map(|pair| &pair.0));
    opened.find(|&&id| run.node(id).mask.is_some())?;
    step.replaced.iter().take(8).find_map(|&(old, new)| {
        let mut sources = Sources::default();
        let before = Drawing::of(run, number - 1, old, &[&old_nodes[..], &[old]].concat(), &mut sources)?;
        let after = Drawing::of(run, number, new, &step.created, &mut sources)?;
        (before.wires.len() + after.wires.len() > 0).then_some((before, after))
    })
}

struct Drawing<'a> {
    run: &'a Run,
    state: u32,
    /// The nodes whose masks are opened up.
    opened: &'a [NodeId],
    sources: &'a mut Sources,
    drawn: Vec<NodeId>,
    wiring: Wiring,
}

impl Drawing<'_> {
    fn of(run: &Run, state: u32, root: NodeId, opened: &[NodeId], sources: &mut Sources) -> Option<Wiring> {
        let mut drawing = Drawing { run, state, opened, sources, drawn: Vec::new(), wiring: Wiring::default() };
        drawing.add(root, 0)?;
        let mut wiring = drawing.wiring;
        // A strip with two users belongs above both.
        for _ in 0..=DEEPEST {
            for wire in &wiring.wires {
                let lowest = wiring.strips[wire.to.0].depth + 1;
                wiring.strips[wire.from.0].depth = wiring.strips[wire.from.0].depth.max(lowest);
            }
        }
        wiring.rows = wiring.strips.iter().map(|strip| strip.depth + 1).max()?;
        (wiring.columns <= 4).then_some(wiring)
    }

    /// Looks through nodes that only give the same bits another type.
    fn underlying(&self, mut id: NodeId) -> NodeId {
        for _ in 0..DEEPEST {
            let node = self.run.node(id);
            let ([operand], None) = (&node.operands_in(self.state)[..], &node.mask) else { break };
            let own = |fact: &LaneFact| matches!(fact.source, LaneSource::From { value, .. } if value.node == id);
            let facts = facts(self.run, self.state, id);
            let same_size = self.shape(operand.node).zip(self.shape(id)).is_some_and(|(a, b)| a.1 == b.1);
            if !same_size || facts.is_empty() || facts.iter().any(own) {
                break;
            }
            id = operand.node;
        }
        id
    }

    fn shape(&self, id: NodeId) -> Option<(u32, u32)> {
        lanes_and_bits(self.run.node(id).types.first()?)
    }

    /// Adds a node's strip after those of its inputs, and returns its index.
    fn add(&mut self, id: NodeId, depth: u32) -> Option<usize> {
        let id = self.underlying(id);
        if let Some(index) = self.drawn.iter().position(|&drawn| drawn == id) {
            return Some(index);
        }
        let node = self.run.node(id);
        let mask = node.mask.as_deref().filter(|_| depth < DEEPEST && self.opened.contains(&id));
        let lanes = mask.map_or(self.shape(id)?.0 as usize, <[_]>::len);
        if lanes > MOST_LANES || lanes == 0 {
            return None;
        }
        let facts = Some(facts(self.run, self.state, id)).filter(|facts| facts.len() == lanes).unwrap_or_default();
        let (mut cells, mut wires, mut inputs) = (Vec::new(), Vec::new(), Vec::new());
        let operands = node.operands_in(self.state);
        for index in 0..lanes {
            let fact = facts.get(index);
            let known = fact.filter(|fact| matches!(fact.source, LaneSource::Zero | LaneSource::Undef));
            let mut cell = match (mask.map(|mask| mask[index]), known) {
                (Some(MaskLane::From { operand, lane }), _) => {
                    let operand = operands.get(operand as usize)?.node;
                    if self.run.node(operand).inline
                        && let Some(fact) = known
                    {
                        self.sources.cell(fact)
                    } else {
                        let (input, start, length, cell) =
                            self.source_of(operand, lane, self.shape(id)?.1 as f32 / lanes as f32, depth)?;
                        inputs.push(input);
                        wires.push(((input, start + length / 2.0), index));
                        cell
                    }
                }
                (Some(lane), _) => Cell::of_mask(&lane),
                (None, Some(fact)) => self.sources.cell(fact),
                (None, None) => Cell { tone: self.sources.tone(id), lane: index as u32, demanded: true },
            };
            cell.demanded = fact.is_none_or(|fact| fact.demanded);
            cells.push(cell);
        }
        inputs.sort_unstable();
        inputs.dedup();
        let column = match inputs.len() {
            0 => {
                self.wiring.columns += 1;
                self.wiring.columns as f32 - 1.0
            }
            count => inputs.iter().map(|&input| self.wiring.strips[input].column).sum::<f32>() / count as f32,
        };
        let own = self.drawn.len();
        let wires = wires.into_iter().map(|(from, lane)| Wire {
            from,
            to: (own, (lane as f32 + 0.5) / lanes as f32),
            cell: cells[lane],
        });
        self.wiring.wires.extend(wires);
        self.wiring.strips.push(WiredStrip { title: self.run.title(id), cells, column, depth });
        self.drawn.push(id);
        Some(own)
    }

    /// The strip that a lane of this many bits reads, the part of it that is read, and what is there.
    fn source_of(&mut self, operand: NodeId, lane: u32, bits: f32, depth: u32) -> Option<(usize, f32, f32, Cell)> {
        let length = bits / self.shape(operand)?.1 as f32;
        let input = self.add(operand, depth + 1)?;
        let cells = &self.wiring.strips[input].cells;
        let (start, ratio) = (lane as f32 * length, length * cells.len() as f32);
        let first = (lane as f32 * ratio + 0.01) as usize;
        let read = cells.get(first..first + (ratio.round() as usize).max(1))?;
        let in_order = (0..).zip(read).all(|(offset, it)| {
            it.tone == read[0].tone && (it.lane == read[0].lane + offset || !matches!(it.tone, Tone::Source(_)))
        });
        // The source's lane is counted again at the reader's width.
        let lane = ((read[0].lane as f32 + (lane as f32 * ratio - first as f32)) / ratio).round() as u32;
        Some((
            input,
            start,
            length,
            Cell { tone: if in_order { read[0].tone } else { Tone::Mixed }, lane, demanded: true },
        ))
    }
}

/// For `<4 x i32>`, `v4i32` or a scalar type.
fn lanes_and_bits(ty: &str) -> Option<(u32, u32)> {
    let (lanes, element) = match (ty.strip_prefix('<'), ty.strip_prefix('v')) {
        (Some(rest), _) => rest.strip_suffix('>')?.split_once(" x ")?,
        (_, Some(rest)) => rest.split_at(rest.find(|c: char| !c.is_ascii_digit())?),
        _ => ("1", ty),
    };
    let bits = match element {
        "half" | "bfloat" => 16,
        "float" => 32,
        "double" | "ptr" => 64,
        _ => element.strip_prefix(['i', 'f'])?.parse().ok()?,
    };
    let lanes: u32 = lanes.parse().ok()?;
    Some((lanes, lanes.checked_mul(bits).filter(|&bits| bits > 0)?))
}
