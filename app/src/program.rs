//! What a worker runs: a script, and the compiled module that the page hands to it.
//!
//! The build names both by their content, so a page only ever meets those of its own release.

use crate::browser;
use js_sys::{Promise, Uint8Array, WebAssembly};
use std::cell::RefCell;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, future_to_promise};
use web_sys::{ReadableWritablePair, RequestCache, RequestInit, Response};

#[derive(Clone, Copy, PartialEq)]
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

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(extends = ReadableWritablePair)]
    type DecompressionStream;

    #[wasm_bindgen(constructor, catch)]
    fn new(format: &str) -> Result<DecompressionStream, JsValue>;
}

/// It comes as a patch to the page's own module, which `app/patch` has written.
async fn download_analyst() -> Result<JsValue, JsValue> {
    let patch = unpack(fetch("lanescope-analyst", RequestCache::Default).await?).await?;
    // A name never stands for other content, so the copy that started the page will do, however old.
    let page = unpack(fetch("lanescope-page", RequestCache::ForceCache).await?).await?;
    let mut analyst = Vec::with_capacity(patch.len());
    bsdiff::patch(&page, &mut &patch[..], &mut analyst).map_err(|_| "its patch is damaged")?;
    JsFuture::from(WebAssembly::compile(&Uint8Array::from(&analyst[..]))).await
}

async fn fetch(meta: &str, cache: RequestCache) -> Result<Response, JsValue> {
    let options = RequestInit::new();
    options.set_cache(cache);
    let request = browser::window().fetch_with_str_and_init(&file_named(meta)?, &options);
    let response: Response = JsFuture::from(request).await?.unchecked_into();
    if !response.ok() {
        return Err(format!("the server answers {}", response.status()).into());
    }
    Ok(response)
}

async fn unpack(response: Response) -> Result<Vec<u8>, JsValue> {
    let packed = response.body().ok_or("the server sends nothing")?;
    let inflater = DecompressionStream::new("deflate")?;
    let unpacked = Response::new_with_opt_readable_stream(Some(&packed.pipe_through(&inflater)))?;
    Ok(Uint8Array::new(&JsFuture::from(unpacked.array_buffer()?).await?).to_vec())
}

/// `app/stamp` writes these names into `index.html`.
pub fn file_named(meta: &str) -> Result<String, JsValue> {
    let element = browser::element(&format!("meta[name={meta}]"));
    element.and_then(|it| it.get_attribute("content")).ok_or_else(|| "the page names no such file".into())
}
