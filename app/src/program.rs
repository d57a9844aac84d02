//! What a worker runs: a script, and the compiled module that the page hands to it.
//!
//! The build names both by their content, so a page only ever meets those of its own release.

use crate::browser;
use js_sys::{Promise, WebAssembly};
use std::cell::RefCell;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::{JsFuture, future_to_promise};
use web_sys::Response;

#[derive(Clone, Copy)]
pub enum Program {
    Page,
    Analyst,
}

thread_local! {
    /// All its workers share one download.
    static ANALYST: RefCell<Option<Promise>> = const { RefCell::new(None) };
}

impl Program {
    pub fn script(self) -> Result<String, JsValue> {
        file_named(match self {
            Self::Page => "lanescope-worker",
            Self::Analyst => "lanescope-analyst-worker",
        })
    }

    /// A download that has failed is tried again at the next call.
    pub async fn module(self) -> Result<JsValue, JsValue> {
        if let Self::Page = self {
            return Ok(wasm_bindgen::module());
        }
        let download = || future_to_promise(download_analyst());
        let promise = ANALYST.with_borrow_mut(|kept| kept.get_or_insert_with(download).clone());
        JsFuture::from(promise).await.inspect_err(|_| ANALYST.set(None))
    }
}

async fn download_analyst() -> Result<JsValue, JsValue> {
    let request = browser::window().fetch_with_str(&file_named("lanescope-analyst")?);
    let response: Response = JsFuture::from(request).await?.unchecked_into();
    if !response.ok() {
        return Err(format!("the server answers {}", response.status()).into());
    }
    let bytes = JsFuture::from(response.array_buffer()?).await?;
    JsFuture::from(WebAssembly::compile(&bytes)).await
}

/// `app/stamp` writes these names into `index.html`.
fn file_named(meta: &str) -> Result<String, JsValue> {
    let element = browser::element(&format!("meta[name={meta}]"));
    element.and_then(|it| it.get_attribute("content")).ok_or_else(|| "the page names no such file".into())
}
