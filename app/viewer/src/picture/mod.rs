//! Makes the [`Scene`] of a step from a run.
//!
//! A function that fits the screen readably is drawn whole, and holds still. Of any other, a step gets a picture of its
//! own, which is laid out to fit.

mod column;
mod draw;
mod focus;
mod maps;
mod node;
pub mod sequence;
pub mod subject;
mod whole;

use crate::scene::{Extent, Scene};
use sequence::{Layout, Sequence};
use subject::Subject;

impl Subject<'_> {
    /// The layout is for the next scene to keep to.
    pub fn scene(&self, sequence: &Sequence) -> (Scene, Option<Layout>) {
        let nodes = self.shown_nodes();
        let (mut scene, layout) = match self.whole(&nodes, sequence) {
            Some((scene, layout)) => (scene, Some(layout)),
            None => (self.part(&nodes), None),
        };
        scene.total = nodes.len();
        let changes_drawn = scene.nodes.iter().filter(|node| node.is_changed()).count();
        scene.changes_left_out = self.changed.len().saturating_sub(changes_drawn);
        scene.blocks = self.blocks();
        if scene.extent != Extent::Fitting && self.query.screen.has_rail() {
            scene.map = self.map(&nodes, &scene);
        }
        (scene, layout)
    }
}
