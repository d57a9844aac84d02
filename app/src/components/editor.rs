//! Keeps CodeMirror in step with the state, and the state with CodeMirror.

use crate::codemirror::{Editor, Script};
use crate::engine::Engines;
use crate::files;
use crate::store::{Store, use_engines};
use js_sys::{Object, Reflect};
use lanescope_core::Diagnostic;
use lanescope_viewer::protocol::{Place, Request, Spotlight, Wanted};
use lanescope_viewer::state::{Action, Change, Part, Preference};
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use yew::prelude::*;

pub type Slot = Rc<RefCell<Option<Editor>>>;
type Latest = Rc<RefCell<Store>>;

/// `error` is the one to mark in the text.
#[hook]
pub fn use_editor(store: &Store, host: &NodeRef, error: Option<&Diagnostic>) -> Slot {
    let engines = use_engines();
    let slot: Slot = use_mut_ref(|| None);
    let latest = use_mut_ref(|| store.clone());
    *latest.borrow_mut() = store.clone();

    let created = slot.clone();
    let is_loaded = use_context() == Some(Script::Loaded);
    use_effect_with((host.clone(), is_loaded), move |(host, is_loaded)| {
        if *is_loaded {
            let parent = host.cast().expect("the editor's host is always rendered");
            *created.borrow_mut() = Some(Editor::new(&parent, &callbacks(&latest, engines)));
        }
    });

    let (document, text) = (store.document.id, store.document.text.clone());
    let shown = if store.document.recording().is_some() { "".into() } else { text.clone() };
    use_editor_effect(&slot, document, move |editor, &document| editor.show(document as f64, &shown));
    use_editor_effect(&slot, store.prefers(Preference::WrapSource), |editor, &wraps| editor.wrap(wraps));
    use_editor_effect(&slot, (document, error.cloned()), move |editor, (_, error)| {
        editor.show_errors(&text, error.as_slice())
    });

    let touched = touched_lines(store);
    let of_step = store.selection().and_then(|selection| selection.source_line).or_else(|| step_line(store));
    use_editor_effect(&slot, (document, store.spotlight().line, touched), |editor, (_, lit, touched)| {
        editor.light(lit.unwrap_or(0), touched);
    });
    use_editor_effect(&slot, function_start(store), |editor, start| {
        start.iter().for_each(|&(_, line)| editor.reveal(line, true));
    });
    use_editor_effect(&slot, pair_start(store), |editor, start| {
        start.iter().filter(|_| !editor.has_focus()).for_each(|&(_, line)| editor.reveal(line, false));
    });
    // Stepping does not scroll the text away from under the user's hands.
    use_editor_effect(&slot, (document, of_step), |editor, (_, line)| {
        line.iter().filter(|_| !editor.has_focus()).for_each(|&line| editor.reveal(line, false));
    });
    let pointed = store.dwelling_outside(Part::Source).and_then(|spotlight| spotlight.line);
    use_editor_effect(&slot, pointed, |editor, line| line.iter().for_each(|&line| editor.reveal(line, false)));
    slot
}

/// The effect also runs when the editor's script has come.
#[hook]
fn use_editor_effect<K, F>(slot: &Slot, key: K, effect: F)
where
    K: PartialEq + 'static,
    F: FnOnce(&Editor, &K) + 'static,
{
    let slot = slot.clone();
    let script = use_context::<Script>();
    use_effect_with((key, script), move |(key, _)| {
        if let Some(editor) = &*slot.borrow() {
            effect(editor, key);
        }
    });
}

/// The number of a run that opens at the start of its function, and the line of that.
fn function_start(store: &Store) -> Option<(u32, u32)> {
    let run = store.run().filter(|run| run.job.document == store.document.id && run.job.open.place == Place::Start)?;
    Some((run.job.number, run.overview.first_line.filter(|_| store.pair().is_none())?))
}

/// The name of the source of the pair on screen, and its first line.
fn pair_start(store: &Store) -> Option<(String, u32)> {
    let source = store.half(0).filter(|_| store.is_current())?;
    Some((source.name.clone(), source.first_line?))
}

/// The lines that the list is narrowed to, or else those of the step.
fn touched_lines(store: &Store) -> Vec<u32> {
    let Some(frame) = store.frame().filter(|_| store.is_current() && store.is_live()) else { return Vec::new() };
    if !store.origin_lines().is_empty() {
        return store.origin_lines().to_vec();
    }
    let touched = frame.scene.nodes.iter().filter(|node| node.is_touched());
    let mut lines: Vec<u32> = touched.filter_map(|node| node.source_line).collect();
    lines.sort_unstable();
    lines.dedup();
    lines
}

/// The line of what the step changes, or else of what it matched.
fn step_line(store: &Store) -> Option<u32> {
    let frame = store.frame().filter(|_| store.is_current() && store.is_live())?;
    let touched = frame.scene.nodes.iter().filter(|node| node.is_touched());
    touched.filter_map(|node| Some((!node.is_changed(), !node.matched, node.source_line?))).min().map(|(.., line)| line)
}

/// The `Page` of `app/editor/editor.ts`.
fn callbacks(latest: &Latest, engines: Engines) -> Object {
    let current = || {
        let latest = latest.clone();
        move || latest.borrow().clone()
    };
    let store = current();
    let edited = move |document: f64, text: String, is_undo| {
        store().dispatch(Action::Edit { document: document as u64, text: text.into(), is_undo });
    };
    let store = current();
    let successor = move |before: String, after: String, is_whole, is_paste| {
        let is_other_work = Change { is_whole, is_paste }.starts_document(&before, &after);
        if is_other_work { store().host.fresh_id() as f64 } else { 0.0 }
    };
    let store = current();
    let replaced = move |document: f64, text: String| store().dispatch(Action::Replace(document as u64, text.into()));
    let store = current();
    let exhausted = move |is_redo| store().dispatch(if is_redo { Action::RedoSwitch } else { Action::UndoSwitch });
    let store = current();
    let pointed = move |line, picked| point(&store(), &engines, line, picked);
    let store = current();
    let claims_paste = move |text: String| files::claim_paste(&store(), &text);

    let methods = [
        ("edited", Closure::<dyn Fn(f64, String, bool)>::new(edited).into_js_value()),
        ("successor", Closure::<dyn Fn(String, String, bool, bool) -> f64>::new(successor).into_js_value()),
        ("replaced", Closure::<dyn Fn(f64, String)>::new(replaced).into_js_value()),
        ("exhausted", Closure::<dyn Fn(bool)>::new(exhausted).into_js_value()),
        ("pointed", Closure::<dyn Fn(u32, bool)>::new(pointed).into_js_value()),
        ("claimsPaste", Closure::<dyn Fn(String) -> bool>::new(claims_paste).into_js_value()),
    ];
    let page = Object::new();
    for (name, method) in methods {
        Reflect::set(&page, &name.into(), &method).expect("a plain object takes any property");
    }
    page
}

fn point(store: &Store, engines: &Engines, line: u32, picked: bool) {
    if !picked {
        let spotlight = Spotlight { node: None, line: Some(line) };
        store.dispatch(Action::Hover((line > 0).then_some((Part::Source, spotlight))));
    } else if store.is_current() && store.pair().is_none() {
        store.ask(engines, Request::Find { step: store.position.step, wanted: Wanted::SourceLine(line), after: None });
    }
}
