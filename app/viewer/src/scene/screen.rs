//! The room that a picture has, and how large its text must be.

use serde::{Deserialize, Serialize};

/// The size of a node's label at a scale of 1.
pub const LABEL_SIZE: f64 = 13.0;

/// The canvas, in CSS pixels.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Screen {
    pub width: i32,
    pub height: i32,
    pub venue: Venue,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Venue {
    Desk,
    Projector,
    Phone,
}

/// The canvas in a window of 1280 by 720.
impl Default for Screen {
    fn default() -> Self {
        Self { width: 638, height: 584, venue: Venue::Desk }
    }
}

impl Screen {
    /// Around a picture, for its marks and stubs.
    pub const MARGIN: i32 = 16;
    /// The maps lie over this much of the left side.
    pub const RAIL: i32 = 104;

    /// The legend and the tools lie over this much of the bottom.
    pub fn foot(self) -> i32 {
        if self.venue == Venue::Projector { 40 } else { 34 }
    }

    pub fn has_rail(self) -> bool {
        self.venue == Venue::Desk && self.width >= 520
    }

    /// The part that a picture is fitted into.
    pub fn clear(self, has_maps: bool) -> crate::layout::Rect {
        let rail = if has_maps && self.has_rail() { Self::RAIL } else { 0 };
        let (right, bottom) = (self.width - Self::MARGIN, self.height - self.foot() - Self::MARGIN);
        let (left, top) = (rail + Self::MARGIN, Self::MARGIN);
        crate::layout::Rect { left, top, right: right.max(left + 1), bottom: bottom.max(top + 1) }
    }

    /// The scale below which labels are too small to read. It is a little over 11, 16 or 10 pixels.
    pub fn least_scale(self) -> f64 {
        let label = match self.venue {
            Venue::Desk => 11.2,
            Venue::Projector => 16.2,
            Venue::Phone => 10.2,
        };
        label / LABEL_SIZE
    }

    /// A small picture is not enlarged beyond this.
    pub fn most_scale(self) -> f64 {
        if self.venue == Venue::Projector { 1.7 } else { 1.15 }
    }

    /// The width and height of the largest picture that is readable, in the picture's own units.
    pub fn room(self, has_maps: bool) -> (i32, i32) {
        let clear = self.clear(has_maps);
        let units = |pixels: i32| (f64::from(pixels) / self.least_scale()) as i32;
        (units(clear.width()), units(clear.height()))
    }
}
