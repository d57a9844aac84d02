//! The scrubber.

use crate::store::{Store, use_store};
use lanescope_viewer::protocol::{Overview, Position};
use lanescope_viewer::state::Action;
use std::ops::Range;
use std::rc::Rc;
use web_sys::Element;
use yew::prelude::*;

/// A story with more stops than this gets no ticks.
const MOST_TICKS: usize = 150;

/// The phases along the track. A long phase gets more room than a short one, but not in proportion.
#[derive(Default)]
struct Track(Vec<Segment>);

struct Segment {
    phase: u32,
    title: String,
    /// Empty for a phase in which rules only declined.
    steps: Range<u32>,
    /// Shares of the track.
    start: f64,
    width: f64,
}

impl Track {
    fn of(overview: &Overview) -> Self {
        let mut spans: Vec<(u32, Range<u32>)> =
            overview.phase_spans().into_iter().map(|(phase, steps)| (phase, *steps.start()..steps.end() + 1)).collect();
        for row in &overview.declined {
            if spans.iter().all(|(phase, _)| *phase != row.phase) {
                spans.push((row.phase, row.state + 1..row.state + 1));
            }
        }
        spans.sort_by_cached_key(|(phase, steps)| i64::from(steps.start) << 32 | *phase as i64);
        let weight = |steps: &Range<u32>| 2.0 + (steps.len().max(1) as f64).ln();
        let total: f64 = spans.iter().map(|(_, steps)| weight(steps)).sum();
        let mut track = Self::default();
        let mut start = 0.0;
        for (phase, steps) in spans {
            let width = weight(&steps) / total;
            track.0.push(Segment { phase, title: overview.phases[phase as usize].title.clone(), steps, start, width });
            start += width;
        }
        track
    }

    /// In per cent.
    fn place_of(&self, step: u32) -> f64 {
        let Some(segment) = self.0.iter().find(|segment| segment.steps.contains(&step)) else { return 0.0 };
        let share = (f64::from(step - segment.steps.start) + 0.5) / segment.steps.len() as f64;
        100.0 * (segment.start + segment.width * share)
    }

    /// A refusal may come after the last step of one phase, and belong to the next.
    fn place_in(&self, phase: Option<u32>, step: u32) -> f64 {
        match self.0.iter().find(|segment| Some(segment.phase) == phase && !segment.steps.contains(&step)) {
            Some(segment) if segment.steps.is_empty() => 100.0 * (segment.start + segment.width / 2.0),
            Some(segment) => 100.0 * (segment.start + segment.width / 20.0),
            None => self.place_of(step),
        }
    }

    fn step_at(&self, share: f64) -> u32 {
        let Some(segment) = self.0.iter().rfind(|segment| segment.start < share) else { return 0 };
        let further = (share - segment.start) / segment.width * segment.steps.len() as f64;
        (segment.steps.start + further as u32).min(segment.steps.end - 1)
    }
}

fn marks(store: &Store, track: &Track) -> Html {
    let stops = store.story.stops.iter().filter(|stop| stop.declined.is_none() && stop.step > 0);
    let tick =
        |stop: &Position| html! { <span class="tick" style={format!("left:{:.2}%", track.place_of(stop.step))} /> };
    let bracket = store.overview().and_then(Overview::loop_steps).map(|steps| {
        let (left, right) = (track.place_of(*steps.start()), 100.0 - track.place_of(*steps.end()));
        html! { <span class="loop-bracket" style={format!("left:{left:.2}%;right:{right:.2}%")}>{ "loop" }</span> }
    });
    bracket.into_iter().chain(stops.filter(|_| store.story.stops.len() <= MOST_TICKS).map(tick)).collect()
}

#[component]
pub fn Timeline() -> Html {
    let store = use_store();
    let track = use_memo(store.run_number(), |_| store.overview().map(Track::of).unwrap_or_default());
    // Holding the story keeps its address from being used for the next.
    let marks = use_memo(Rc::as_ptr(&store.story), |_| (store.story.clone(), marks(&store, &track)));
    let (it, along) = (store.clone(), track.clone());
    let scrub = Callback::from(move |event: PointerEvent| {
        let bar = event.target_unchecked_into::<Element>();
        if event.type_() == "pointerdown" {
            bar.set_pointer_capture(event.pointer_id()).ok();
        }
        let rect = bar.get_bounding_client_rect();
        let position = Position::at(along.step_at((f64::from(event.client_x()) - rect.left()) / rect.width()));
        if bar.has_pointer_capture(event.pointer_id()) && position != it.position {
            it.dispatch(Action::Go(position));
        }
    });
    let step = store.position.step;
    let phase = match store.frame().filter(|frame| frame.position == store.position) {
        Some(frame) => frame.phase,
        None => store.overview().and_then(|overview| overview.step(step)).map(|row| row.phase),
    };
    let segment = |it: &Segment| {
        let style = format!("width:{:.3}%", it.width * 100.0);
        html! { <span class={classes!("segment", (Some(it.phase) == phase).then_some("current"))} {style}><span>{ &it.title }</span></span> }
    };
    html! {
        <div class="scrubber result" role="slider" tabindex="0" aria-label="Timeline" aria-valuemin="0" aria-valuenow={step.to_string()}
            aria-valuemax={store.overview().map_or(0, Overview::last_step).to_string()} onpointerdown={scrub.clone()} onpointermove={scrub}>
            { for track.0.iter().map(segment) }
            { marks.1.clone() }
            if let Some(step) = store.failures().next() { <span class="tick failed" style={format!("left:{:.2}%", track.place_of(step))} /> }
            <span class="thumb" style={format!("left:{:.2}%", track.place_in(phase, step))} />
        </div>
    }
}
