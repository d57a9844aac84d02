//! Small pieces that several parts use.

use crate::browser;
use crate::state::{Action, Spotlight, Store, use_engines, use_store};
use lanescope_core::trace::NodeId;
use lanescope_viewer::diff::DiffLine;
use lanescope_viewer::protocol::{Reply, Request};
use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlInputElement, ResizeObserver};
use yew::prelude::*;

/// Paths on a grid of 16 by 16.
pub mod icons {
    pub const FIRST: &str = "M4 3v10M12 3.5 6.5 8l5.5 4.5z";
    pub const PREVIOUS: &str = "M10 3 5 8l5 5";
    pub const NEXT: &str = "m6 3 5 5-5 5";
    pub const LAST: &str = "M12 3v10M4 3.5 9.5 8 4 12.5z";
    pub const PLAY: &str = "M5 3v10l8-5z";
    pub const PAUSE: &str = "M5.5 3v10M10.5 3v10";
    pub const PLUS: &str = "M8 3v10M3 8h10";
    pub const MINUS: &str = "M3 8h10";
    pub const FIT: &str = "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10";
    pub const FOLLOW: &str = "M8 1.5v3M8 11.5v3M1.5 8h3M11.5 8h3M8 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8";
    pub const TIDY: &str = "M6 2h4v3.5H6zM2 10.5h4V14H2zM10 10.5h4V14h-4zM8 5.5V8M4 10.5V8h8v2.5";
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

pub fn button(label: impl Into<AttrValue>, onclick: Callback<MouseEvent>) -> Html {
    html! { <button {onclick}>{ label.into() }</button> }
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
    let piece = |(class, text): (&'static str, &str)| {
        if class.is_empty() {
            text.into()
        } else {
            html! { <span {class}>{ text }</span> }
        }
    };
    lanescope_viewer::highlight::pieces(line).into_iter().map(piece).collect()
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

/// Buttons that point at nodes.
pub fn node_chips(store: &Store, nodes: &[(NodeId, String)]) -> Html {
    let chip = |(id, title): &(NodeId, String)| {
        let hover = Action::Hover(Some(Spotlight { node: Some(*id), line: None }));
        html! {
            <button class="chip" onclick={store.on(Action::Select(Some(*id)))} onmouseenter={store.on(hover)}
                onmouseleave={store.on(Action::Hover(None))}>{ title }</button>
        }
    };
    html! { <div class="chips">{ for nodes.iter().map(chip) }</div> }
}

#[derive(PartialEq, Properties)]
pub struct CopyProps {
    pub label: &'static str,
    pub text: Callback<(), String>,
}

#[component]
pub fn CopyButton(props: &CopyProps) -> Html {
    let (store, copied) = (use_store(), use_state(|| false));
    let (text, done) = (props.text.clone(), copied.clone());
    let onclick = move |_| {
        let (store, text, done) = (store.clone(), text.emit(()), done.clone());
        wasm_bindgen_futures::spawn_local(async move {
            if !browser::copy(&text).await {
                return store.dispatch(Action::Notify(
                    "The browser does not let this page use the clipboard. Select the text and copy it, or save it as a file.".into(),
                ));
            }
            done.set(true);
            gloo_timers::callback::Timeout::new(1500, move || done.set(false)).forget();
        });
    };
    html! { <button {onclick} aria-live="polite">{ if *copied { "Copied" } else { props.label } }</button> }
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

/// The reply to a request about the current run, once it has come. Requests that can take long go to the side worker.
#[hook]
pub fn use_reply(request: Option<Request>) -> Option<std::rc::Rc<Reply>> {
    let (store, engines) = (use_store(), use_engines());
    let key = (store.run_number(), request);
    let answered = use_state(|| None);
    let setter = answered.setter();
    use_effect_with(key.clone(), move |key| {
        let Some(request) = key.1.clone() else { return };
        let engine =
            if matches!(request, Request::Compare(_) | Request::Reduce(_)) { engines.side } else { engines.main };
        let key = key.clone();
        engine.ask(request, move |reply| setter.set(Some((key, std::rc::Rc::new(reply)))));
    });
    answered.as_ref().filter(|(asked, _)| *asked == key).map(|(_, reply)| reply.clone())
}
