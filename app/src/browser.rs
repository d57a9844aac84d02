//! Small wrappers around the browser's interfaces.

use js_sys::Array;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Blob, BlobPropertyBag, Document, HtmlAnchorElement, HtmlElement, Url, Window};

pub fn window() -> Window {
    web_sys::window().expect("the page has a window")
}

pub fn document() -> Document {
    window().document().expect("the window has a document")
}

pub fn element(selector: &str) -> Option<HtmlElement> {
    document().query_selector(selector).ok()?.map(JsCast::unchecked_into)
}

pub fn focus(selector: &str) {
    if let Some(element) = element(selector) {
        element.focus().ok();
    }
}

/// What was thrown, in words.
pub fn reason(error: &JsValue) -> String {
    error.as_string().unwrap_or_else(|| error.unchecked_ref::<js_sys::Object>().to_string().into())
}

pub fn is_phone() -> bool {
    window().inner_width().ok().and_then(|width| width.as_f64()).is_some_and(|width| width < 500.0)
}

pub fn prefers_dark() -> bool {
    window().match_media("(prefers-color-scheme: dark)").ok().flatten().is_some_and(|query| query.matches())
}

pub fn blob(text: &str, mime: &str) -> Blob {
    let options = BlobPropertyBag::new();
    options.set_type(mime);
    Blob::new_with_str_sequence_and_options(&Array::of1(&text.into()), &options).expect("a string makes a blob")
}

pub fn download_url(name: &str, url: &str) {
    if let Ok(anchor) = document().create_element("a").map(JsCast::unchecked_into::<HtmlAnchorElement>) {
        anchor.set_href(url);
        anchor.set_download(name);
        anchor.click();
    }
}

pub fn download(name: &str, text: &str, mime: &str) {
    if let Ok(url) = Url::create_object_url_with_blob(&blob(text, mime)) {
        download_url(name, &url);
        gloo_timers::callback::Timeout::new(60_000, move || drop(Url::revoke_object_url(&url))).forget();
    }
}

/// Whether it worked. There is no clipboard on a page that is served without TLS.
pub async fn copy(text: &str) -> bool {
    let clipboard = window().navigator().clipboard();
    !clipboard.is_undefined() && wasm_bindgen_futures::JsFuture::from(clipboard.write_text(text)).await.is_ok()
}

/// It stores the site for use offline. A page that is served without TLS cannot have one.
pub async fn register_service_worker() {
    let container = window().navigator().service_worker();
    if container.is_undefined() {
        return;
    }
    if let Err(error) = wasm_bindgen_futures::JsFuture::from(container.register("service-worker.js")).await {
        web_sys::console::warn_1(&error);
    }
}

/// The last thing that the page does after a panic of its own.
pub fn report_crash(message: &str) {
    web_sys::console::error_1(&message.into());
    if let (Some(body), Ok(banner)) = (document().body(), document().create_element("p")) {
        banner.set_class_name("crash");
        banner
            .set_text_content(Some(&format!("The page has crashed. Your draft is saved: reload to go on. {message}")));
        body.append_child(&banner).ok();
    }
}
