//! Small pieces that several parts use.

mod choice;
mod copy;
mod diagnostic;

pub use choice::Choice;
pub use copy::CopyButton;
pub use diagnostic::diagnostic;

use crate::browser;
use crate::store::Store;
use lanescope_core::trace::NodeId;
use lanescope_viewer::diff::DiffLine;
use lanescope_viewer::protocol::{Filter, Scope, Spotlight};
use lanescope_viewer::radix::Radix;
use lanescope_viewer::scene::{Screen, Venue};
use lanescope_viewer::state::{Action, Part, View};
use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlInputElement, ResizeObserver};
use yew::prelude::*;

/// Paths on a grid of 16 by 16.
pub mod icons {
    pub const FIRST: &str = "M4 3v10M12 3.5 6.5 8l5.5 4.5z";
    pub const PREVIOUS: &str = "M10 3 5 8l5 5";
    pub const NEXT: &str = "m6 3 5 5-5 5";
    pub const UP: &str = "m3 10 5-5 5 5";
    pub const DOWN: &str = "m3 6 5 5 5-5";
    pub const LAST: &str = "M12 3v10M4 3.5 9.5 8 4 12.5z";
    pub const PLAY: &str = "M5 3v10l8-5z";
    pub const PAUSE: &str = "M5.5 3v10M10.5 3v10";
    pub const PLUS: &str = "M8 3v10M3 8h10";
    pub const MINUS: &str = "M3 8h10";
    pub const FIT: &str = "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10";
    pub const FOLLOW: &str = "M8 1.5v3M8 11.5v3M1.5 8h3M11.5 8h3M8 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8";
    pub const TIDY: &str = "M6 2h4v3.5H6zM2 10.5h4V14H2zM10 10.5h4V14h-4zM8 5.5V8M4 10.5V8h8v2.5";
    pub const WHOLE: &str = "M2 3.5 6 2l4 1.5L14 2v10.5L10 14l-4-1.5L2 14zM6 2v10.5M10 3.5V14";
    pub const HIDE: &str = "M1.5 8S4 3.8 8 3.8 14.5 8 14.5 8 12 12.2 8 12.2 1.5 8 1.5 8zM3 13.5l10-11";
    pub const WRAP: &str = "M2.5 4h11M2.5 8h8.5a2.2 2.2 0 0 1 0 4.4H8m1.5-1.7L7.8 12.4l1.7 1.7M2.5 12.4h2.5";
    pub const CLOSE: &str = "m4 4 8 8M12 4l-8 8";
    pub const THEME: &str = "M13.5 9.5A5.8 5.8 0 0 1 6.5 2.5a5.8 5.8 0 1 0 7 7z";
    pub const PRESENT: &str = "M2 3h12v8H2zM8 11v3M5.5 14h5";
    pub const KEYS: &str = "M5.7 5.8a2.3 2.3 0 1 1 3.5 2C8.4 8.3 8 8.8 8 9.7M8 12.5v.1";
}

pub fn icon(path: &'static str) -> Html {
    html! { <svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d={path} /></svg> }
}

pub fn icon_button(label: &'static str, path: &'static str, onclick: Callback<MouseEvent>) -> Html {
    html! { <button class="icon-button" aria-label={label} title={label} {onclick}>{ icon(path) }</button> }
}

pub fn icon_toggle(label: &'static str, path: &'static str, pressed: bool, onclick: Callback<MouseEvent>) -> Html {
    html! { <button class="icon-button" aria-label={label} title={label} aria-pressed={pressed.to_string()} {onclick}>{ icon(path) }</button> }
}

/// `always`, and each of the other classes that is switched on.
pub fn classes_of(always: &'static str, marks: &[(bool, &'static str)]) -> Classes {
    let mut classes = Classes::from(always);
    classes.extend(marks.iter().filter(|mark| mark.0).map(|mark| mark.1));
    classes
}

pub fn button(label: impl Into<AttrValue>, onclick: Callback<MouseEvent>) -> Html {
    html! { <button {onclick}>{ label.into() }</button> }
}

pub fn link_button(label: &'static str, onclick: Callback<MouseEvent>) -> Html {
    html! { <button class="link" {onclick}>{ label }</button> }
}

pub fn toggle(label: &'static str, pressed: bool, onclick: Callback<MouseEvent>) -> Html {
    html! { <button aria-pressed={pressed.to_string()} {onclick}>{ label }</button> }
}

/// The value of the input or select that an event came from.
pub fn value_of(event: &Event) -> String {
    event.target_unchecked_into::<HtmlInputElement>().value()
}

/// A sentence, with its code and the names of its values set apart.
pub fn prose(text: &str) -> Html {
    let piece = |(is_code, text): (bool, &str)| {
        if is_code {
            html! { <code>{ text }</code> }
        } else {
            text.into()
        }
    };
    lanescope_viewer::highlight::code_in_prose(text).into_iter().map(piece).collect()
}

pub fn highlighted(line: &str) -> Html {
    coloured(lanescope_viewer::highlight::pieces(line))
}

/// The text of a rule.
pub fn pattern(text: &str) -> Html {
    let line = |line| html! { <div>{ coloured(lanescope_viewer::highlight::rule_pieces(line)) }</div> };
    html! { <div class="code rule-pattern">{ for text.lines().map(line) }</div> }
}

fn coloured(pieces: Vec<(&'static str, &str)>) -> Html {
    let piece = |(class, text): (&'static str, &str)| {
        if class.is_empty() {
            text.into()
        } else {
            html! { <span {class}>{ text }</span> }
        }
    };
    pieces.into_iter().map(piece).collect()
}

pub fn diff_lines(lines: &[DiffLine]) -> Html {
    let line = |line: &DiffLine| match line {
        DiffLine::Same(text) => html! { <div class="line">{ highlighted(text) }</div> },
        DiffLine::Removed(text) => html! { <del class="line">{ highlighted(text) }</del> },
        DiffLine::Added(text) => html! { <ins class="line">{ highlighted(text) }</ins> },
        DiffLine::Skipped(count) => html! { <div class="line comment">{ format!("⋯ {count} more lines") }</div> },
    };
    lines.iter().map(line).collect()
}

/// Callbacks for the pointer's entering and leaving something that stands for a node.
pub fn pointing(store: &Store, part: Part, spotlight: Spotlight) -> (Callback<MouseEvent>, Callback<MouseEvent>) {
    (store.on(Action::Hover(Some((part, spotlight)))), store.on(Action::Hover(None)))
}

/// Buttons that point at nodes.
pub fn node_chips(store: &Store, nodes: &[(NodeId, String)]) -> Html {
    let chip = |(id, title): &(NodeId, String)| {
        let (onmouseenter, onmouseleave) = pointing(store, Part::Step, Spotlight { node: Some(*id), line: None });
        html! { <button class="chip" onclick={store.on(Action::Select(Some(*id)))} {onmouseenter} {onmouseleave}>{ title }</button> }
    };
    html! { <div class="chips">{ for nodes.iter().map(chip) }</div> }
}

/// Buttons that narrow the steps to a block or a loop, and widen them again.
pub fn scope_buttons(store: &Store, scopes: &[Scope]) -> Html {
    let narrow = |scope: &Scope| {
        let is_on = store.filter.scope.as_ref() == Some(scope);
        let filter = Filter { scope: Some(scope.clone()).filter(|_| !is_on), ..Filter::default() };
        toggle(
            if scope.is_loop { "Only this loop" } else { "Only this block" },
            is_on,
            store.on(Action::Filter(filter)),
        )
    };
    scopes.iter().map(narrow).collect()
}

/// Cancels the proofs that go on in the background, or resumes them.
pub fn proving_switch(store: &Store) -> Html {
    html! {
        if store.wanted_proof().is_some() {
            <button class="link proving" onclick={store.on(Action::CancelProving)}>{ "Cancel proving" }</button>
        } else if store.halt().is_some() {
            <button class="link" onclick={store.on(Action::ResumeProving)}>{ "Resume proving" }</button>
        }
    }
}

/// The width and height of an element.
#[hook]
pub fn use_size(node: &NodeRef) -> (f64, f64) {
    let size = use_state_eq(|| (0.0, 0.0));
    let setter = size.setter();
    use_effect_with(node.clone(), |node| {
        let element = node.cast::<Element>().expect("the element is always rendered");
        let measured = element.clone();
        let measure = move || setter.set((f64::from(measured.client_width()), f64::from(measured.client_height())));
        measure();
        let on_resize = Closure::<dyn Fn()>::new(measure);
        let observer = ResizeObserver::new(on_resize.as_ref().unchecked_ref()).expect("a function makes an observer");
        observer.observe(&element);
        move || {
            observer.disconnect();
            drop(on_resize);
        }
    });
    *size
}

/// Tells the state how much room a picture has, once that is known.
#[hook]
pub fn use_screen(store: &Store, size: (f64, f64), action: fn(Screen) -> Action) -> Option<Screen> {
    let (width, height) = size;
    let venue = match store.presenting {
        _ if browser::is_phone() => Venue::Phone,
        true => Venue::Projector,
        false => Venue::Desk,
    };
    let screen = (width > 0.0).then_some(Screen { width: width as i32, height: height as i32, venue });
    let report = store.with(action);
    use_effect_with(screen, move |screen| screen.iter().for_each(|&screen| report.emit(screen)));
    screen
}

/// How the lanes of values are written.
pub fn radix_choice(store: &Store) -> Html {
    let view = store.view;
    let onchange = store.with(move |event: Event| {
        Action::View(View { radix: Radix::named(&value_of(&event)).unwrap_or_default(), ..view })
    });
    html! { <Choice label="Lanes as" options={Choice::plain(Radix::ALL.map(Radix::name))} current={view.radix.name()} {onchange} /> }
}
