//! The editor, and what is wrong with its text.

use super::recording::Recording;
use super::widgets::{button, prose};
use crate::codemirror::Editor;
use crate::state::{Action, Spotlight, Status, Store, use_engines, use_store};
use crate::{browser, files};
use lanescope_core::Diagnostic;
use lanescope_core::trace::Problem;
use lanescope_viewer::protocol::{Reply, Request, Wanted};
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::HtmlInputElement;
use yew::prelude::*;

#[component]
pub fn Source() -> Html {
    let store = use_store();
    let host = use_node_ref();
    let editor = use_editor(&store, &host);
    let it = store.clone();
    let onchange = move |event: Event| {
        let input = event.target_unchecked_into::<HtmlInputElement>();
        input.files().and_then(|files| files.get(0)).into_iter().for_each(|file| files::open(&it, file));
        input.set_value("");
    };
    let choose_file = Callback::from(|_| browser::element("#file").into_iter().for_each(|input| input.click()));
    let go_to_error = Callback::from(move |_| editor.borrow().iter().for_each(Editor::go_to_error));
    let notes = store.overview().filter(|_| !store.is_stale()).into_iter().flat_map(|overview| &overview.notes);
    html! {
        <div class="pane source">
            <div class="pane-head">
                <h2>{ store.file.as_ref().map_or("LLVM IR", |file| &file.name) }</h2>
                <span class="spacer" />
                if store.file.is_some() { { button("Close", store.on(Action::CloseFile)) } }
                { button("Open file", choose_file) }
                <input id="file" type="file" hidden=true {onchange} />
            </div>
            <div ref={host} class="editor" hidden={store.file.is_some()} />
            if store.file.is_some() { <Recording /> }
            <div class="messages" role="status">
                if let Some(error) = error(&store) {
                    <div class="message error" role="alert">
                        if let Some((line, column)) = error.span.filter(|_| store.file.is_none()).map(|span| span.position(&store.source)) {
                            <button class="link" onclick={go_to_error}>{ format!("Line {line}, column {column}") }</button>{ ": " }
                        }
                        { prose(&error.message) }
                        if let Some(hint) = &error.hint { <div class="hint">{ prose(hint) }</div> }
                    </div>
                }
                { for notes.take(20).map(|note| html! { <div class="message">{ prose(note) }</div> }) }
            </div>
        </div>
    }
}

fn error(store: &Store) -> Option<&Diagnostic> {
    match (&store.status, &store.overview().and_then(|overview| overview.problem.as_ref())) {
        (Status::Failed(error), _) | (Status::Done, Some(Problem::Refused(error))) => Some(error),
        _ => None,
    }
}

#[hook]
fn use_editor(store: &Store, host: &NodeRef) -> Rc<RefCell<Option<Editor>>> {
    let engines = use_engines();
    let editor = use_mut_ref(|| None::<Editor>);
    let latest = use_mut_ref(|| store.clone());
    *latest.borrow_mut() = store.clone();

    let (slot, it) = (editor.clone(), store.clone());
    use_effect_with(host.clone(), move |host| {
        let edit = it.with(|text: String| Action::Edit(text.into()));
        let on_change = Closure::<dyn Fn(String)>::new(move |text| edit.emit(text));
        let current = latest.clone();
        let on_point = Closure::<dyn Fn(u32, bool)>::new(move |line, picked: bool| {
            let store = current.borrow().clone();
            if !picked {
                store.dispatch(Action::Hover((line > 0).then_some(Spotlight { node: None, line: Some(line) })));
            } else if store.is_current() {
                engines.main.ask(
                    Request::Find { step: store.position.step, wanted: Wanted::SourceLine(line), after: None },
                    move |reply| {
                        if let Reply::Found(node) = reply {
                            store.dispatch(Action::Select(node));
                        }
                    },
                );
            }
        });
        let claim_paste = Closure::<dyn Fn(String) -> bool>::new(move |text: String| {
            let store = latest.borrow().clone();
            files::claim_paste(&store, &text)
        });
        let parent = host.cast().expect("the editor's host is always rendered");
        *slot.borrow_mut() = Some(Editor::new(
            &parent,
            &it.source,
            &on_change.into_js_value(),
            &on_point.into_js_value(),
            &claim_paste.into_js_value(),
        ));
    });

    let (slot, source) = (editor.clone(), store.source.clone());
    use_effect_with(store.loads, move |_| slot.borrow().iter().for_each(|editor| editor.load(&source)));

    let (slot, source) = (editor.clone(), store.source.clone());
    use_effect_with(error(store).filter(|_| store.file.is_none()).cloned(), move |error| {
        let Some(editor) = &*slot.borrow() else { return };
        let Some((error, span)) = error.as_ref().and_then(|error| Some((error, error.span?))) else {
            return editor.clear_error();
        };
        let (before, rest) = source.split_at(source.floor_char_boundary(span.start as usize));
        let inside = &rest[..rest.floor_char_boundary(span.end.saturating_sub(span.start) as usize)];
        let units = |text: Option<&str>| text.unwrap_or_default().encode_utf16().count() as u32;
        editor.show_error(
            span.position(&source).0 as u32,
            units(before.rsplit('\n').next()),
            units(inside.lines().next()),
            &error.message,
        );
    });

    let nodes =
        store.frame.iter().filter(|_| store.is_current() && store.is_live()).flat_map(|frame| &frame.scene.nodes);
    let mut touched: Vec<u32> = nodes.filter(|node| node.is_touched()).filter_map(|node| node.source_line).collect();
    touched.sort_unstable();
    touched.dedup();
    let wanted = store.selection().and_then(|selection| selection.source_line).or(touched.first().copied());
    let slot = editor.clone();
    use_effect_with(wanted, move |line| slot.borrow().iter().zip(line).for_each(|(editor, &line)| editor.reveal(line)));
    let slot = editor.clone();
    use_effect_with((store.spotlight().line, touched), move |(lit, touched)| {
        slot.borrow().iter().for_each(|editor| editor.light(lit.unwrap_or(0), touched));
    });
    editor
}
