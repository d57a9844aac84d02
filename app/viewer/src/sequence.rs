//! How one frame follows on from another: the layouts so far, and the frames that were made ahead of time.

use crate::layout::Placement;
use crate::protocol::{Frame, Query};
use crate::run::Run;
use rustc_hash::FxHashMap;

const MOST_LAYOUTS: usize = 2000;
const MOST_PREVIEWS: usize = 8;

/// The next layout starts from the last, and going back shows the same picture again.
#[derive(Default)]
pub struct Sequence {
    last: Option<Layout>,
    by_step: FxHashMap<u32, Placement>,
    /// They all follow on from `last`.
    previews: Vec<(Query, Frame, Layout)>,
}

pub struct Layout {
    pub placement: Placement,
    pub setting: Setting,
}

/// A layout is of use to another only if these agree.
#[derive(Clone, Copy, PartialEq)]
pub struct Setting {
    pub phase: Option<u32>,
    pub tidied: u32,
    pub has_values: bool,
}

impl Sequence {
    /// The placement for a step to keep to, and whether the step follows on from the last frame.
    pub fn start(&self, step: u32, setting: Setting) -> (Option<&Placement>, bool) {
        let Some(last) = self.last.as_ref().filter(|last| last.setting.shares_with(setting)) else {
            return (None, false);
        };
        let follows = last.setting == setting;
        (self.by_step.get(&step).or(follows.then_some(&last.placement)), follows)
    }

    fn show(&mut self, frame: &Frame, layout: Layout) {
        if self.by_step.len() > MOST_LAYOUTS
            || self.last.as_ref().is_some_and(|last| !last.setting.shares_with(layout.setting))
        {
            self.by_step.clear();
        }
        if frame.scene.hidden == 0 && frame.shown_refusal.is_none() {
            self.by_step.insert(frame.step, layout.placement.clone());
        }
        self.last = Some(layout);
        self.previews.clear();
    }
}

impl Setting {
    /// The layouts by step still hold.
    fn shares_with(self, other: Self) -> bool {
        Self { phase: other.phase, ..self } == other
    }
}

impl Run {
    /// The frame that the user sees next.
    pub fn frame(&mut self, query: &Query) -> Frame {
        let made = self.sequence.previews.iter().position(|(asked, ..)| asked == query);
        let made = made.map(|index| self.sequence.previews.swap_remove(index));
        let (frame, layout) = made.map_or_else(|| self.make_frame(query), |(_, frame, layout)| (frame, layout));
        self.sequence.show(&frame, layout);
        frame
    }

    /// What [`Self::frame`] will give if this query is the next.
    pub fn preview(&mut self, query: &Query) -> Frame {
        let (frame, layout) = self.make_frame(query);
        if self.sequence.previews.len() < MOST_PREVIEWS {
            self.sequence.previews.push((query.clone(), frame.clone(), layout));
        }
        frame
    }
}
