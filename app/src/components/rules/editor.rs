//! Keeps the rule editor in step with the state, and the state with it.

use crate::codemirror::{RuleEditor, Script};
use crate::store::Store;
use lanescope_core::{Diagnostic, Span};
use lanescope_viewer::state::{Action, Judgement};
use wasm_bindgen::prelude::*;
use yew::prelude::*;

/// The editor is made when it is first shown. The callback moves its cursor.
#[hook]
pub fn use_rule_editor(store: &Store, host: &NodeRef) -> Callback<Span> {
    let slot = use_mut_ref(|| None::<RuleEditor>);
    let is_shown = use_context() == Some(Script::Loaded) && store.shows_rule_editor();
    let summons = use_mut_ref(|| 0);

    let (editor, host, it) = (slot.clone(), host.clone(), store.clone());
    use_effect_with((is_shown, store.document.id, store.rule_summons), move |_| {
        if !is_shown {
            return;
        }
        let mut editor = editor.borrow_mut();
        let editor = editor.get_or_insert_with(|| create(&it, &host));
        editor.show(it.document.id as f64, &it.document.options.rules);
        if summons.replace(it.rule_summons) != it.rule_summons {
            editor.extend(&it.document.options.rules);
        }
    });

    let (editor, it) = (slot.clone(), store.clone());
    use_effect_with((is_shown, store.document.id, errors(store)), move |(_, _, errors)| {
        if let Some(editor) = editor.borrow().as_ref().filter(|_| is_shown) {
            editor.show_errors(&it.document.options.rules, errors);
        }
    });

    let it = store.clone();
    Callback::from(move |span| slot.borrow().iter().for_each(|editor| editor.go_to(&it.document.options.rules, span)))
}

fn create(store: &Store, host: &NodeRef) -> RuleEditor {
    let dispatch = store.with(|(document, text): (f64, String)| Action::EditRules(document as u64, text));
    let edited = Closure::<dyn Fn(f64, String)>::new(move |document, text| dispatch.emit((document, text)));
    RuleEditor::new(&host.cast().expect("the editor's host is always rendered"), &edited.into_js_value())
}

fn errors(store: &Store) -> Vec<Diagnostic> {
    let error = |(_, judgement)| if let Judgement::Malformed(error) = judgement { Some(error.clone()) } else { None };
    store.judgements().into_iter().filter_map(error).collect()
}
