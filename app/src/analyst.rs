//! The second wasm module, which is fetched after the first picture. It runs only in workers.

mod allocator;
mod worker;

use lanescope_viewer::{Analyst, Session};
use wasm_bindgen::JsCast;
use web_sys::DedicatedWorkerGlobalScope;

fn main() {
    // The page's own module cannot read logs and traces, so this one draws them too.
    if js_sys::global().unchecked_into::<DedicatedWorkerGlobalScope>().name() == "main" {
        let mut session = Session::default();
        return worker::serve(move |run, request, file| session.answer(run, request, file));
    }
    let mut analyst = Analyst::new(js_sys::Date::now);
    worker::serve(move |run, request, file| analyst.answer(run, request, file));
}
