//! The step buttons and the scrubber.

use super::widgets::{icon, icon_button, icons};
use crate::effects::CHECKED_WHOLE;
use crate::state::{Action, Move, Store, use_store};
use lanescope_core::trace::Verdict;
use lanescope_viewer::protocol::Overview;
use lanescope_viewer::story::Position;
use std::ops::RangeInclusive;
use web_sys::Element;
use yew::prelude::*;

#[component]
pub fn Transport() -> Html {
    let store = use_store();
    let at_start = store.position == Position::at(0);
    let at_end = store.overview().is_none_or(|overview| {
        store.position.step == overview.last_step()
            && overview
                .declined
                .last()
                .is_none_or(|row| row.state < store.position.step || Some(row.index) == store.position.declined)
    });
    let button = |label: &'static str, path, movement, disabled| {
        html! {
            <button class="icon-button" aria-label={label} title={label} {disabled} onclick={store.on(Action::Move(movement))}>{ icon(path) }</button>
        }
    };
    html! {
        <footer>
            <span class="transport">
                { button("To the input", icons::FIRST, Move::First, at_start) }
                { button("Previous step", icons::PREVIOUS, Move::Previous, at_start) }
                { button("Next step", icons::NEXT, Move::Next, at_end) }
                { button("To the end", icons::LAST, Move::Last, at_end) }
                if store.playing {
                    { icon_button("Pause", icons::PAUSE, store.on(Action::TogglePlay)) }
                } else {
                    { icon_button("Play", icons::PLAY, store.on(Action::TogglePlay)) }
                }
            </span>
            <Scrubber />
            <span class="quiet checks">{ checks(&store) }</span>
        </footer>
    }
}

fn checks(store: &Store) -> String {
    let Some(last) = store.overview().filter(|_| store.is_live()).map(Overview::last_step) else {
        return String::new();
    };
    let count = |test: fn(&Verdict) -> bool| store.verdicts.values().filter(|verdict| test(verdict)).count();
    match count(|verdict| matches!(verdict, Verdict::Failed(_))) {
        0 if last > CHECKED_WHOLE => "Checked as you go".into(),
        0 if store.checked < last => format!("Checking {} of {last}", store.checked + 1),
        0 => format!("{} of {last} held", count(|verdict| matches!(verdict, Verdict::Held { .. }))),
        failed => format!("{failed} of {last} failed"),
    }
}

/// The phases along the track. A long phase gets more room than a short one, but not in proportion.
struct Track(Vec<Segment>);

struct Segment {
    title: String,
    steps: RangeInclusive<u32>,
    /// Shares of the track.
    start: f64,
    width: f64,
}

impl Segment {
    fn length(&self) -> f64 {
        f64::from(self.steps.end() - self.steps.start() + 1)
    }
}

impl Track {
    fn of(overview: &Overview) -> Self {
        let spans = overview.phase_spans();
        let weight = |steps: &RangeInclusive<u32>| 2.0 + f64::from(steps.end() - steps.start() + 1).ln();
        let total: f64 = spans.iter().map(|(_, steps)| weight(steps)).sum();
        let mut end = 0.0;
        let segment = |(phase, steps): (u32, RangeInclusive<u32>)| {
            let width = weight(&steps) / total;
            end += width;
            Segment { title: overview.phases[phase as usize].title.clone(), steps, start: end - width, width }
        };
        Self(spans.into_iter().map(segment).collect())
    }

    /// In per cent.
    fn place_of(&self, step: u32) -> f64 {
        let segment = self.0.iter().find(|segment| segment.steps.contains(&step));
        segment
            .map_or(0.0, |it| 100.0 * (it.start + it.width * (f64::from(step - it.steps.start()) + 0.5) / it.length()))
    }

    fn step_at(&self, share: f64) -> u32 {
        let segment = self.0.iter().rfind(|segment| segment.start < share);
        segment.map_or(0, |it| {
            (it.steps.start() + ((share - it.start) / it.width * it.length()) as u32).min(*it.steps.end())
        })
    }
}

#[component]
fn Scrubber() -> Html {
    let store = use_store();
    let track = use_memo(store.run_number(), |_| store.overview().map_or(Track(Vec::new()), Track::of));
    let marks = use_memo(store.run_number(), |_| -> Html {
        let Some(overview) = store.overview() else { return Html::default() };
        let notable: Vec<u32> = (1..=overview.last_step())
            .filter(|&step| overview.rule_of(step).is_some_and(|rule| !rule.routine))
            .take(151)
            .collect();
        let tick = |&step: &u32| html! { <span class="tick" style={format!("left:{:.2}%", track.place_of(step))} /> };
        let bracket = overview.loop_steps().map(|steps| {
            let (left, right) = (track.place_of(*steps.start()), 100.0 - track.place_of(*steps.end()));
            html! { <span class="loop-bracket" style={format!("left:{left:.2}%;right:{right:.2}%")}>{ "loop" }</span> }
        });
        bracket.into_iter().chain(notable.iter().filter(|_| notable.len() <= 150).map(tick)).collect()
    });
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
    let segment = |it: &Segment| {
        html! {
            <span class={classes!("segment", it.steps.contains(&step).then_some("current"))} style={format!("width:{:.3}%", it.width * 100.0)}>{ &it.title }</span>
        }
    };
    html! {
        <div class="scrubber result" role="slider" tabindex="0" aria-label="Timeline" aria-valuemin="0" aria-valuenow={step.to_string()}
            aria-valuemax={store.overview().map_or(0, Overview::last_step).to_string()} onpointerdown={scrub.clone()} onpointermove={scrub}>
            { for track.0.iter().map(segment) }
            { Html::clone(&marks) }
            if let Some(step) = store.first_failure() { <span class="tick failed" style={format!("left:{:.2}%", track.place_of(step))} /> }
            <span class="thumb" style={format!("left:{:.2}%", track.place_of(step))} />
        </div>
    }
}
