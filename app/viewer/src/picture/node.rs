//! The contents and the size of one node. Text sizes must match `static/styles/graph.css`.

use super::subject::Subject;
use crate::lanes::{Cell, Tone};
use crate::layout::Rect;
use crate::scene::{
    LABEL_SIZE, LINE_HEIGHT, Life, Outcome, PADDING, PORTS_HEIGHT, Port, SceneNode, Socket, text_width,
};
use crate::{clip, radix};
use lanescope_core::trace::{NodeId, Operand};

const LABEL: i32 = LABEL_SIZE as i32;
const SMALL: i32 = 11;
pub const MOST_PORTS: usize = 17;
const NARROWEST_PORT: i32 = 18;
const MOST_CELLS: usize = 64;
const VALUE_COLUMNS: usize = 32;

/// How many characters fit a width.
fn columns(width: i32, size: i32) -> usize {
    (width.max(0) * 100 / (size * 61)) as usize
}

/// The width of a text that stands beside another.
fn beside(text: &str) -> i32 {
    if text.is_empty() { 0 } else { PADDING + text_width(text, SMALL) }
}

/// How the nodes of one picture are drawn.
#[derive(Clone, Copy)]
pub struct Style {
    pub most_width: i32,
    pub row_gap: i32,
    /// Ports name all their operands, and a long edge is left out.
    pub names_operands: bool,
    /// The most lines that a value takes.
    pub value_lines: usize,
}

impl Style {
    pub const ROOMY: Self = Self { most_width: i32::MAX / 200, row_gap: 34, names_operands: false, value_lines: 3 };
    pub const TIGHT_GAP: i32 = 20;
}

impl SceneNode {
    /// With its row of ports, even if it has none.
    pub(super) fn full_height(&self) -> i32 {
        let lines = self.value.len() as i32 + i32::from(self.location.is_some());
        PORTS_HEIGHT + self.body_height() + lines * LINE_HEIGHT
    }

    fn mask_width(&self) -> i32 {
        if self.mask.is_empty() { 0 } else { PADDING + self.mask_columns() as i32 * self.cell_width }
    }

    /// The detail goes beside the type, unless a mask is there.
    fn text_width(&self) -> i32 {
        let (beside_label, beside_type) =
            if self.mask.is_empty() { (0, beside(&self.detail)) } else { (beside(&self.detail), self.mask_width()) };
        let title = text_width(&self.label, LABEL) + beside_label + beside(&self.name);
        let types = text_width(&self.types, SMALL) + beside_type;
        let lines = self.value.iter().chain(&self.location).map(|line| text_width(line, SMALL));
        lines.fold(title.max(types), i32::max)
    }

    /// Cuts what matters least until the text is no wider than this.
    fn narrow_to(&mut self, width: i32) {
        self.label = clip(&self.label, columns(width, LABEL));
        self.types = clip(&self.types, columns(width, SMALL));
        let after_label = width - text_width(&self.label, LABEL);
        self.name = clip(&self.name, columns(after_label - PADDING, SMALL));
        let after_types = width - text_width(&self.types, SMALL);
        let for_detail = if self.mask.is_empty() { after_types } else { after_label - beside(&self.name) };
        self.detail = clip(&self.detail, columns(for_detail - PADDING, SMALL));
        if self.mask_width() > after_types {
            self.cell_width = (after_types - PADDING) / self.mask_columns() as i32;
        }
        if self.cell_width < 2 {
            self.mask.clear();
            self.detail.clear();
        }
        self.location = self.location.take().map(|location| clip(&location, columns(width, SMALL)));
    }
}

impl Subject<'_> {
    /// The node at the origin. `is_drawn` says which other nodes are in the picture.
    pub(super) fn node(&self, id: NodeId, is_drawn: &dyn Fn(NodeId) -> bool, style: Style) -> SceneNode {
        let (run, node) = (self.run, self.run.node(id));
        let inner = style.most_width - 2 * PADDING;
        let mask = self.mask(id);
        let lanes = self.values.and_then(|values| values.get(&id)).map_or(&[][..], Vec::as_slice);
        let mut drawn = SceneNode {
            id,
            rect: Rect::default(),
            life: self.life(id).unwrap_or(Life::Stays),
            matched: self.matched.contains(&id),
            on_path: self.path.contains(&id),
            label: clip(&node.label, 28),
            detail: clip(run.detail(id), 18),
            name: clip(&run.name(id), 14),
            types: clip(&node.types.join(", "), 26),
            ports: self.ports(id, &mask, is_drawn, style),
            cell_width: cell_width(&mask),
            has_halves: run.has_halves(id),
            mask,
            location: run.location(id),
            value: radix::wrap(lanes, value_columns(lanes).min(columns(inner, SMALL)), style.value_lines),
            marked_lane: None,
            outcome: Outcome::Reached,
            users_outside: 0,
            text: String::new(),
            source_line: run.source_line(id),
            block: node.block.filter(|_| run.trace.blocks.len() > 1),
        };
        drawn.narrow_to(inner);
        let ports_width: i32 = drawn.ports.iter().map(|port| port.width).sum();
        drawn.rect.right = (drawn.text_width() + 2 * PADDING).max(ports_width);
        let (spare, count) = (drawn.rect.right - ports_width, drawn.ports.len() as i32);
        let mut left = 0;
        for (index, port) in (0..).zip(&mut drawn.ports) {
            port.width += (spare + index) / count;
            port.left = left;
            left += port.width;
        }
        drawn
    }

    /// In a step that has letters, the nodes that it touches use those, and no other node uses them for anything else.
    fn mask(&self, id: NodeId) -> Vec<Cell> {
        let own = self.run.node(id).mask.iter().flatten().take(MOST_CELLS).map(Cell::of_mask);
        if !self.is_lettered || self.run.node(id).mask.is_none() {
            return own.collect();
        }
        if self.is_in_lettering(id) {
            let cells = self.lettering.borrow_mut().mask(self.run, id, self.state_of(id));
            return cells.into_iter().flatten().take(MOST_CELLS).collect();
        }
        let localised = |cell: Cell| match cell.tone {
            Tone::Source(operand) => Cell { tone: Tone::Operand(operand), ..cell },
            _ => cell,
        };
        own.map(localised).collect()
    }

    /// The step changes the shuffle or looks through it, as opposed to taking it as an input.
    fn is_in_lettering(&self, id: NodeId) -> bool {
        let is_input = self.run.step(self.after).is_some_and(|step| step.lettered.contains(&id));
        self.is_touched(id) && !is_input
    }

    /// The tone of the lanes that a mask takes from an operand, if it takes any.
    fn tone(&self, id: NodeId, port: u32, operand: Operand, mask: &[Cell]) -> Option<Tone> {
        let entries = self.run.node(id).mask.as_deref()?;
        if !self.is_lettered {
            return Some(Tone::Source(port));
        }
        let read = entries
            .iter()
            .zip(mask)
            .find(|(entry, cell)| Cell::of_mask(entry).tone == Tone::Source(port) && cell.tone.letter().is_some());
        read.map(|(_, cell)| cell.tone).filter(|_| !self.run.is_chain(operand))
    }

    fn ports(&self, id: NodeId, mask: &[Cell], is_drawn: &dyn Fn(NodeId) -> bool, style: Style) -> Vec<Port> {
        let operands = self.operands(id);
        let count = operands.len().min(MOST_PORTS).min((style.most_width / NARROWEST_PORT - 1).max(1) as usize);
        let socket = |number: usize, operand: Operand| {
            if number + 1 == count && operands.len() > count {
                return Socket { text: format!("+{}", operands.len() - number), ..Socket::default() };
            }
            let tone = self.tone(id, number as u32, operand, mask);
            let is_named = style.names_operands || !is_drawn(operand.node);
            Socket {
                text: self.port_text(id, number, operand, tone, is_named),
                operand: Some(operand.node).filter(|&it| !self.run.node(it).inline),
                tone,
                has_stub: false,
            }
        };
        let port = |(number, &(old, new)): (usize, &(Operand, Operand))| Port {
            left: 0,
            width: 0,
            before: socket(number, old),
            after: socket(number, new),
        };
        let mut ports: Vec<Port> = operands.iter().take(count).enumerate().map(port).collect();
        for longest in [if count > 4 { 8 } else { 24 }, 14, 9, 6, 4, 3, 0] {
            ports.iter_mut().for_each(|port| port.cut_to(longest));
            if ports.iter().map(|port| port.width).sum::<i32>() <= style.most_width {
                break;
            }
        }
        ports
    }

    fn port_text(&self, id: NodeId, number: usize, operand: Operand, tone: Option<Tone>, is_named: bool) -> String {
        let source = self.run.node(operand.node);
        let value = match operand {
            _ if source.inline => source.label.clone(),
            _ if is_named && !self.is_hidden_chain(operand) => clip(&self.run.name(operand.node), 10),
            _ => String::new(),
        };
        let letter = tone.filter(|_| self.is_lettered || !source.inline).and_then(Tone::letter);
        match (self.run.incoming_block(id, number), letter) {
            (Some(block), _) => format!("{} from %{}", clip(&value, 8), clip(block, 10)).trim_start().into(),
            (None, Some(letter)) if value.is_empty() => letter.into(),
            (None, Some(letter)) => format!("{letter}={value}"),
            (None, None) => value,
        }
    }
}

impl Port {
    fn cut_to(&mut self, longest: usize) {
        for socket in [&mut self.before, &mut self.after] {
            socket.text = clip_lanes(&socket.text, longest);
        }
        let widest = text_width(&self.before.text, SMALL).max(text_width(&self.after.text, SMALL));
        self.width = (widest + PADDING).max(NARROWEST_PORT);
    }
}

/// Cuts a list between two of its lanes, so that no number reads as another.
fn clip_lanes(text: &str, length: usize) -> String {
    let clipped = clip(text, length);
    match clipped.rfind([',', '<']).filter(|_| clipped != text && text.starts_with('<')) {
        Some(end) => format!("{}…", &clipped[..=end]),
        None => clipped,
    }
}

/// Wide enough for the longest lane, however long.
fn value_columns(lanes: &[String]) -> usize {
    lanes.iter().map(|lane| lane.len() + 4).fold(VALUE_COLUMNS, usize::max)
}

/// A few lanes have room for their letters, more for their numbers, and many only for their colours.
fn cell_width(mask: &[Cell]) -> i32 {
    match mask.len() {
        0..=8 if mask.iter().any(|cell| cell.lane > 9) => 25,
        0..=8 => 20,
        9..=32 => 16,
        _ => 4,
    }
}
