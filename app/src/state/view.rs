//! The modes of the page.

use lanescope_core::Target;
use lanescope_viewer::protocol::Symptom;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Pane {
    #[default]
    Graph,
    Diff,
    Compare,
}

/// Which side of the step the graph shows.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Side {
    Before,
    #[default]
    Both,
    After,
}

/// The modes that a link records.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct View {
    pub pane: Pane,
    pub side: Side,
    /// Routine steps are unfolded.
    pub routine: bool,
    /// The camera does not follow the step.
    pub free_camera: bool,
    /// The target to compare with, in place of the default rules.
    pub versus: Option<Target>,
}

impl View {
    pub fn words(self) -> Vec<String> {
        let words = [
            ("diff", self.pane == Pane::Diff),
            ("compare", self.pane == Pane::Compare),
            ("before", self.side == Side::Before),
            ("after", self.side == Side::After),
            ("routine", self.routine),
            ("free-camera", self.free_camera),
        ];
        let set = words.into_iter().filter(|(_, on)| *on).map(|(word, _)| word.into());
        set.chain(self.versus.map(|target| format!("versus={}", target.name()))).collect()
    }

    pub fn from_words(words: &[String]) -> Self {
        let mut view = Self::default();
        for word in words {
            match word.as_str() {
                "diff" => view.pane = Pane::Diff,
                "compare" => view.pane = Pane::Compare,
                "before" => view.side = Side::Before,
                "after" => view.side = Side::After,
                "routine" => view.routine = true,
                "free-camera" => view.free_camera = true,
                other => view.versus = other.strip_prefix("versus=").and_then(Target::named).or(view.versus),
            }
        }
        view
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum CameraCommand {
    #[default]
    Fit,
    Zoom(f64),
    Pan(f64, f64),
}

#[derive(Clone, PartialEq)]
pub enum Dialog {
    Rules,
    Learn,
    Share,
    Keys,
    Reduce(Symptom),
}
