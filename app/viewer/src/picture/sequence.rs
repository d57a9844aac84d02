//! The layouts of the whole graph so far. The next starts from the last, and going back shows the same picture again.

use crate::layout::Placement;
use crate::protocol::Hidden;
use rustc_hash::FxHashMap;

const MOST_LAYOUTS: usize = 2000;

#[derive(Default)]
pub struct Sequence {
    last: Option<Layout>,
    /// The last scene was not of the whole graph.
    is_interrupted: bool,
    by_step: FxHashMap<u32, Placement>,
}

pub struct Layout {
    pub placement: Placement,
    pub setting: Setting,
    /// The step that it is to be remembered for.
    pub step: Option<u32>,
}

/// A layout is of use to another only if these agree.
#[derive(Clone, Copy, PartialEq)]
pub struct Setting {
    pub phase: Option<u32>,
    pub tidied: u32,
    pub has_values: bool,
    pub hidden: Hidden,
}

impl Sequence {
    /// The placement for a step to keep to, and whether the step follows on from the last scene.
    pub fn start(&self, step: u32, setting: Setting) -> (Option<&Placement>, bool) {
        let Some(last) = self.last.as_ref().filter(|last| last.setting.shares_with(setting)) else {
            return (None, false);
        };
        let is_same_phase = last.setting == setting;
        (self.by_step.get(&step).or(is_same_phase.then_some(&last.placement)), is_same_phase && !self.is_interrupted)
    }

    /// Notes the layout of the scene that the user sees next, if it has one.
    pub fn show(&mut self, layout: Option<Layout>) {
        self.is_interrupted = layout.is_none();
        let Some(layout) = layout else { return };
        let is_outdated = self.last.as_ref().is_some_and(|last| !last.setting.shares_with(layout.setting));
        if is_outdated || self.by_step.len() > MOST_LAYOUTS {
            self.by_step.clear();
        }
        if let Some(step) = layout.step {
            self.by_step.insert(step, layout.placement.clone());
        }
        self.last = Some(layout);
    }
}

impl Setting {
    /// The layouts by step still hold.
    fn shares_with(self, other: Self) -> bool {
        Self { phase: other.phase, ..self } == other
    }
}
