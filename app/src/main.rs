//! The Lanescope page. The viewer's `State` holds what is shown, `effects` keeps the workers and the browser in step
//! with it, and `components` draws it.
//!
//! The workers run this same module, so that what they share with the page is downloaded and compiled once.

mod browser;
mod codemirror;
mod components;
mod effects;
mod engine;
mod files;
mod host;
mod keys;
mod shelf;
mod store;
mod worker;

/// Smaller and faster than the standard allocator for wasm.
#[cfg(target_arch = "wasm32")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

fn main() {
    if web_sys::window().is_none() {
        return worker::serve();
    }
    std::panic::set_hook(Box::new(|panic| browser::report_crash(&panic.to_string())));
    yew::Renderer::<components::App>::new().render();
}
