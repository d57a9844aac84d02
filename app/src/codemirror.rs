//! The editors of `app/editor`, whose script is fetched after the first picture.

use crate::{browser, program};
use js_sys::Promise;
use lanescope_core::{Diagnostic, Span};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::HtmlElement;
use yew::prelude::*;

#[wasm_bindgen(js_namespace = LanescopeEditor)]
extern "C" {
    pub type TextEditor;

    #[wasm_bindgen(method)]
    pub fn show(this: &TextEditor, document: f64, text: &str);

    #[wasm_bindgen(method, js_name = showErrors)]
    fn show_places(this: &TextEditor, places: &[u32], messages: Vec<String>);

    #[wasm_bindgen(method, js_name = goTo)]
    fn go_to_place(this: &TextEditor, line: u32, column: u32);

    #[wasm_bindgen(extends = TextEditor)]
    pub type Editor;

    /// `page` has the methods of `Page` in `editor.ts`.
    #[wasm_bindgen(constructor)]
    pub fn new(parent: &web_sys::Element, page: &js_sys::Object) -> Editor;

    #[wasm_bindgen(method)]
    pub fn wrap(this: &Editor, on: bool);

    /// Line 0 is no line.
    #[wasm_bindgen(method)]
    pub fn light(this: &Editor, lit: u32, touched: &[u32]);

    #[wasm_bindgen(method, js_name = hasFocus)]
    pub fn has_focus(this: &Editor) -> bool;

    #[wasm_bindgen(method)]
    pub fn reveal(this: &Editor, line: u32, to_top: bool);

    #[wasm_bindgen(extends = TextEditor)]
    pub type RuleEditor;

    /// `edited` is called with the document and its text.
    #[wasm_bindgen(constructor)]
    pub fn new(parent: &web_sys::Element, edited: &JsValue) -> RuleEditor;

    #[wasm_bindgen(method)]
    pub fn extend(this: &RuleEditor, text: &str);
}

impl TextEditor {
    /// Underlines those of the errors that have a place in the text.
    pub fn show_errors(&self, text: &str, errors: &[Diagnostic]) {
        let (mut places, mut messages) = (Vec::new(), Vec::new());
        for error in errors {
            if let Some(span) = error.span {
                places.extend(place(text, span));
                messages.push(error.message.clone());
            }
        }
        self.show_places(&places, messages);
    }

    pub fn go_to(&self, text: &str, span: Span) {
        let [line, column, _] = place(text, span);
        self.go_to_place(line, column);
    }
}

/// The line, from 1, and then the column and the length within that line, in UTF-16 units.
fn place(text: &str, span: Span) -> [u32; 3] {
    let (before, rest) = text.split_at(text.floor_char_boundary(span.start as usize));
    let inside = &rest[..rest.floor_char_boundary(span.end.saturating_sub(span.start) as usize)];
    let units = |text: Option<&str>| text.unwrap_or_default().encode_utf16().count() as u32;
    [span.position(text).0 as u32, units(before.rsplit('\n').next()), units(inside.lines().next())]
}

/// How it stands with the editors' script.
#[derive(Clone, Default, PartialEq)]
pub enum Script {
    #[default]
    Awaited,
    Loaded,
    /// The callback tries again.
    Missing(Callback<MouseEvent>),
}

/// Fetches the script once it is wanted.
#[hook]
pub fn use_script(is_wanted: bool) -> Script {
    let script = use_state(Script::default);
    let setter = script.setter();
    use_effect_with(is_wanted && *script == Script::Awaited, move |&is_due| {
        if is_due {
            wasm_bindgen_futures::spawn_local(load(setter));
        }
    });
    Script::clone(&script)
}

async fn load(setter: UseStateSetter<Script>) {
    let again = setter.clone();
    setter.set(match run_script().await {
        Ok(_) => Script::Loaded,
        Err(_) => Script::Missing(Callback::from(move |_| again.set(Script::Awaited))),
    });
}

async fn run_script() -> Result<JsValue, JsValue> {
    let element: HtmlElement = browser::document().create_element("script")?.unchecked_into();
    element.set_attribute("src", &program::file_named("lanescope-editor")?)?;
    let ended = Promise::new(&mut |resolve, reject| {
        element.set_onload(Some(&resolve));
        element.set_onerror(Some(&reject));
    });
    browser::element("head").ok_or("the page has no head")?.append_child(&element)?;
    JsFuture::from(ended).await
}
