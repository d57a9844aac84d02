//! The editor of `app/editor/editor.ts`.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = LanescopeEditor)]
extern "C" {
    pub type Editor;

    #[wasm_bindgen(constructor)]
    pub fn new(
        parent: &web_sys::Element,
        text: &str,
        on_change: &JsValue,
        on_point: &JsValue,
        claim_paste: &JsValue,
    ) -> Editor;

    #[wasm_bindgen(method)]
    pub fn load(this: &Editor, text: &str);

    /// Lines count from 1, and `column` and `length` are in UTF-16 units.
    #[wasm_bindgen(method, js_name = showError)]
    pub fn show_error(this: &Editor, line: u32, column: u32, length: u32, message: &str);

    #[wasm_bindgen(method, js_name = clearError)]
    pub fn clear_error(this: &Editor);

    /// Line 0 is no line.
    #[wasm_bindgen(method)]
    pub fn light(this: &Editor, lit: u32, touched: &[u32]);

    #[wasm_bindgen(method)]
    pub fn reveal(this: &Editor, line: u32);

    #[wasm_bindgen(method, js_name = goToError)]
    pub fn go_to_error(this: &Editor);
}
