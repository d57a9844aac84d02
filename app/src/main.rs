//! The Lanescope page. The viewer's `State` holds what is shown, `effects` keeps the workers and the browser in step
//! with it, and `components` draws it.
//!
//! The worker that draws IR runs this same module, so that what it shares with the page is downloaded and compiled once.
//! The other workers run that of `analyst.rs`.

mod allocator;
mod browser;
mod codemirror;
mod components;
mod effects;
mod engine;
mod files;
mod host;
mod keys;
mod program;
mod shelf;
mod store;
mod worker;

use lanescope_viewer::Session;

fn main() {
    if web_sys::window().is_none() {
        let mut session = Session::default();
        return worker::serve(move |run, request, _| session.answer_on_ir(run, request));
    }
    std::panic::set_hook(Box::new(|panic| browser::report_crash(&panic.to_string())));
    yew::Renderer::<components::App>::new().render();
}
