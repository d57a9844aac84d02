//! The second wasm module, which is fetched after the first picture. It runs only in workers.

mod allocator;
mod worker;

use lanescope_viewer::Analyst;

fn main() {
    let mut analyst = Analyst::new(js_sys::Date::now);
    worker::serve(move |run, request, file| analyst.answer(run, request, file));
}
