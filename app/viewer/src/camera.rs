//! Pan and zoom. The camera shows what a step changes, never so far out that text is lost, and in a graph that holds
//! still it moves only when it must.

use crate::layout::Rect;
use crate::scene::{Extent, Life, Scene, SceneNode, Screen};

/// In pixels.
pub type Point = (f64, f64);

const VIEW_GRID: f64 = 100.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Command {
    #[default]
    Fit,
    Zoom(f64),
    Pan(f64, f64),
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Camera {
    pub offset: Point,
    /// Zero until there is something to look at.
    pub scale: f64,
    screen: Screen,
    /// The part of the screen that nothing lies over.
    clear: Rect,
    /// The user chose the scale.
    zoomed: bool,
    extent: Option<Extent>,
}

/// How many nodes lie beyond each side of the view, in whole or in part.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Outside {
    pub above: usize,
    pub below: usize,
    pub left: usize,
    pub right: usize,
    /// Only the nodes that the step makes or removes are counted.
    pub counts_changes: bool,
}

impl Camera {
    /// Moves to a new scene, or to a screen of a new size.
    pub fn follow(&mut self, scene: &Scene, screen: Screen) {
        let is_resized = self.screen != screen;
        let is_other_extent = self.extent.replace(scene.extent) != Some(scene.extent);
        self.set_screen(scene, screen);
        let Some(whole) = scene.bounds() else { return };
        let is_anew = is_other_extent || is_resized || scene.fresh;
        self.zoomed &= !is_other_extent && scene.extent != Extent::Part;
        if scene.extent == Extent::Whole && is_other_extent {
            return self.obey(Command::Fit, scene);
        }
        if !self.zoomed {
            let fitting = self.scale_for(whole).clamp(screen.least_scale(), screen.most_scale());
            self.scale = if is_anew { fitting } else { self.scale.min(fitting) };
        }
        if is_anew {
            self.centre_on(whole);
        }
        self.include(whole);
        let tests: [fn(&SceneNode) -> bool; 3] = [|_| true, SceneNode::is_touched, SceneNode::is_changed];
        let parts = tests.map(|test| scene.around(test));
        parts.into_iter().flatten().for_each(|rect| self.include(rect));
        if let Some(part) = parts.into_iter().flatten().next_back().filter(|&part| !self.fits(part)) {
            self.show_start(scene, part, is_anew);
        }
    }

    /// Of more than fits, it shows the new nodes, or else the top.
    fn show_start(&mut self, scene: &Scene, part: Rect, is_anew: bool) {
        match scene.around(|node| node.life == Life::New) {
            Some(made) if scene.extent == Extent::Whole && self.fits(made) => self.include(made),
            _ if is_anew => self.include(Rect { bottom: part.top, ..part }),
            _ => {}
        }
    }

    pub fn set_screen(&mut self, scene: &Scene, screen: Screen) {
        self.screen = screen;
        self.clear = screen.clear(scene.has_maps());
    }

    fn fits(&self, rect: Rect) -> bool {
        self.scale_for(rect) >= self.scale
    }

    fn scale_for(&self, rect: Rect) -> f64 {
        let ratio = |room: i32, size: i32| f64::from(room) / f64::from(size.max(1));
        ratio(self.clear.width(), rect.width()).min(ratio(self.clear.height(), rect.height()))
    }

    fn centre_on(&mut self, rect: Rect) {
        let clear = self.clear;
        self.offset.0 = (f64::from(clear.left + clear.right) - f64::from(rect.left + rect.right) * self.scale) / 2.0;
        self.offset.1 = (f64::from(clear.top + clear.bottom) - f64::from(rect.top + rect.bottom) * self.scale) / 2.0;
    }

    /// Pans as little as brings the rectangle into view, or if it is larger than the view, as fills the view with it.
    pub fn include(&mut self, rect: Rect) {
        let along = |offset: f64, (low, high): (i32, i32), (start, end): (i32, i32)| {
            let at_start = f64::from(start) - f64::from(low) * self.scale;
            let at_end = f64::from(end) - f64::from(high) * self.scale;
            offset.clamp(at_start.min(at_end), at_start.max(at_end))
        };
        self.offset = (
            along(self.offset.0, (rect.left, rect.right), (self.clear.left, self.clear.right)),
            along(self.offset.1, (rect.top, rect.bottom), (self.clear.top, self.clear.bottom)),
        );
    }

    pub fn pan(&mut self, (x, y): Point) {
        self.offset = (self.offset.0 + x, self.offset.1 + y);
    }

    pub fn zoom(&mut self, factor: f64, about: Point) {
        let factor = (self.scale * factor).clamp(0.02, 4.0) / self.scale;
        self.offset = (about.0 - (about.0 - self.offset.0) * factor, about.1 - (about.1 - self.offset.1) * factor);
        self.scale *= factor;
        self.zoomed = true;
    }

    pub fn obey(&mut self, command: Command, scene: &Scene) {
        let Some(whole) = scene.bounds() else { return };
        let clear = self.clear;
        match command {
            Command::Fit => {
                self.scale = self.scale_for(whole).clamp(0.02, 2.0);
                self.zoomed = self.scale < self.screen.least_scale();
                self.centre_on(whole);
            }
            Command::Zoom(factor) => self
                .zoom(factor, (f64::from(clear.left + clear.right) / 2.0, f64::from(clear.top + clear.bottom) / 2.0)),
            Command::Pan(x, y) => self.pan((x, y)),
        }
    }

    /// The part of the scene that is in view, with a margin, rounded outwards so that it seldom changes.
    pub fn view(&self) -> Rect {
        let cell = |pixel: i32, offset: f64| ((f64::from(pixel) - offset) / self.scale.max(0.01) / VIEW_GRID).floor();
        let [left, top, right, bottom] = [
            cell(0, self.offset.0) - 1.0,
            cell(0, self.offset.1) - 1.0,
            cell(self.screen.width, self.offset.0) + 2.0,
            cell(self.screen.height, self.offset.1) + 2.0,
        ]
        .map(|cell| (cell * VIEW_GRID) as i32);
        Rect { left, top, right, bottom }
    }

    /// Where a rectangle of the scene is on the screen.
    pub fn on_screen(&self, rect: Rect) -> Rect {
        let x = |x: i32| (f64::from(x) * self.scale + self.offset.0).round() as i32;
        let y = |y: i32| (f64::from(y) * self.scale + self.offset.1).round() as i32;
        Rect { left: x(rect.left), top: y(rect.top), right: x(rect.right), bottom: y(rect.bottom) }
    }

    /// Counts the changed nodes, or in a scene without any, all of them.
    pub fn outside(&self, scene: &Scene) -> Outside {
        let seen = self.clear.grown(Screen::MARGIN);
        let counts_changes = scene.nodes.iter().any(SceneNode::is_changed);
        let mut outside = Outside { counts_changes, ..Outside::default() };
        for node in scene.nodes.iter().filter(|node| node.is_changed() || !counts_changes) {
            match self.on_screen(node.rect) {
                rect if rect.top < seen.top => outside.above += 1,
                rect if rect.bottom > seen.bottom => outside.below += 1,
                rect if rect.left < seen.left => outside.left += 1,
                rect if rect.right > seen.right => outside.right += 1,
                _ => {}
            }
        }
        outside
    }
}
