//! The editor of `app/editor/editor.ts`.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = LanescopeEditor)]
extern "C" {
    pub type Editor;

    /// `page` has the methods of that file's `Page`.
    #[wasm_bindgen(constructor)]
    pub fn new(parent: &web_sys::Element, page: &js_sys::Object) -> Editor;

    #[wasm_bindgen(method)]
    pub fn show(this: &Editor, document: f64, text: &str);

    #[wasm_bindgen(method)]
    pub fn wrap(this: &Editor, on: bool);

    /// Lines count from 1, and `column` and `length` are in UTF-16 units.
    #[wasm_bindgen(method, js_name = showError)]
    pub fn show_error(this: &Editor, line: u32, column: u32, length: u32, message: &str);

    #[wasm_bindgen(method, js_name = clearError)]
    pub fn clear_error(this: &Editor);

    /// Line 0 is no line.
    #[wasm_bindgen(method)]
    pub fn light(this: &Editor, lit: u32, touched: &[u32]);

    #[wasm_bindgen(method, js_name = hasFocus)]
    pub fn has_focus(this: &Editor) -> bool;

    #[wasm_bindgen(method)]
    pub fn reveal(this: &Editor, line: u32, to_top: bool);

    #[wasm_bindgen(method, js_name = goToError)]
    pub fn go_to_error(this: &Editor);
}
