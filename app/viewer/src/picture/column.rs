//! A function in a column that scrolls, as each of a pair is drawn.

use super::focus::{NARROWEST, SIDE_LANES};
use super::node::Style;
use super::subject::Subject;
use crate::layout;
use crate::scene::{Extent, Scene};

/// Of a larger function, only the start is drawn.
const MOST_NODES: usize = 400;
/// Among more nodes than this, long edges would hide the rest, so ports name their operands.
const MOST_WIRED: usize = 30;
const VALUE_LINES: usize = 8;

impl Subject<'_> {
    /// As wide as the screen, and as long as it takes.
    pub fn column(&self) -> Scene {
        let mut nodes = self.shown_nodes();
        let total = nodes.len();
        nodes.truncate(MOST_NODES);
        let is_whole = nodes.len() == total;
        let width = (self.query.screen.room(false).0 - SIDE_LANES).max(NARROWEST);
        let names_operands = total > MOST_WIRED;
        let style = Style { most_width: width, row_gap: Style::TIGHT_GAP, names_operands, value_lines: VALUE_LINES };
        let sketch = self.sketch(&nodes, style);
        let spots = layout::within(&sketch.shapes, width);
        Scene {
            extent: if is_whole { Extent::Whole } else { Extent::Part },
            total,
            blocks: self.blocks(),
            ..self.draw(sketch, &spots, !names_operands)
        }
    }
}
