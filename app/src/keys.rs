//! The keyboard. One table serves the handler and the `?` sheet.

use crate::browser;
use crate::store::Store;
use lanescope_viewer::camera::Command;
use lanescope_viewer::protocol::Side;
use lanescope_viewer::state::{Action, Dialog, Move, Pane, Preference, State, View};
use wasm_bindgen::JsCast;
use web_sys::{Element, KeyboardEvent};

pub struct Shortcut {
    pub keys: &'static [&'static str],
    pub title: &'static str,
    effect: Effect,
}

enum Effect {
    /// It is given the index of the key that was pressed.
    Act(fn(&State, usize) -> Action),
    Focus(&'static str),
}

const fn key(keys: &'static [&'static str], title: &'static str, act: fn(&State, usize) -> Action) -> Shortcut {
    Shortcut { keys, title, effect: Effect::Act(act) }
}

const fn focus(keys: &'static [&'static str], title: &'static str, selector: &'static str) -> Shortcut {
    Shortcut { keys, title, effect: Effect::Focus(selector) }
}

const TIME: &[Shortcut] = &[
    key(&["←", "→"], "Back, forward", |_, key| Action::Move([Move::Previous, Move::Next][key])),
    key(&["PgUp", "PgDn"], "The same, or a lesson’s page", |_, key| {
        Action::Move([Move::PreviousPage, Move::NextPage][key])
    }),
    key(&[",", "."], "By one, routine or not", |_, key| Action::Move(Move::By([-1, 1][key]))),
    key(&["[", "]"], "By a phase", |_, key| Action::Move([Move::PreviousPhase, Move::NextPhase][key])),
    key(&["Home", "End"], "To the input, to the end", |_, key| Action::Move([Move::First, Move::Last][key])),
    key(&["Space"], "Play or pause", |_, _| Action::TogglePlay),
    key(&["r"], "Unfold routine and repeated steps", |state, _| {
        Action::View(View { routine: !state.view.routine, ..state.view })
    }),
    key(&["q"], "Predict, then reveal", |state, _| Action::View(View { predict: !state.view.predict, ..state.view })),
    focus(&["s"], "Search the steps", "#step-search"),
];

const GRAPH: &[Shortcut] = &[
    key(&["w"], "The whole graph, or the step", |state, _| {
        Action::View(View { whole: !state.view.whole, ..state.view })
    }),
    key(&["b"], "Before, change, after", |state, _| {
        Action::View(View { side: next_side(state.view.side), ..state.view })
    }),
    key(&["g", "d", "c"], "Graph, text diff, compare", |state, key| {
        Action::View(View { pane: [Pane::Graph, Pane::Diff, Pane::Compare][key], ..state.view })
    }),
    key(&["+", "-", "f"], "Zoom in, out, to fit", |_, key| {
        Action::Camera([Command::Zoom(1.25), Command::Zoom(0.8), Command::Fit][key])
    }),
    key(&["⇧←", "⇧→", "⇧↑", "⇧↓"], "Pan", |_, key| {
        let (x, y) = [(80.0, 0.0), (-80.0, 0.0), (0.0, 80.0), (0.0, -80.0)][key];
        Action::Camera(Command::Pan(x, y))
    }),
    focus(&["/"], "Find a node", "#node-search"),
    key(&["j", "k"], "Select the next, previous node", |state, key| select_neighbour(state, key == 0)),
    key(&["v"], "Show values, or roll new ones", |_, _| Action::Roll),
];

const PAGE: &[Shortcut] = &[
    focus(&["e"], "Go to the editor", ".cm-content"),
    key(&["Esc"], "Leave a field, or drop the selection", |_, _| Action::Select(None)),
    key(&["1", "2"], "Fold the left, right column", |_, key| {
        Action::Toggle([Preference::FoldLeft, Preference::FoldRight][key])
    }),
    key(&["u", "l", "x"], "Rules, Learn, Share", |_, key| {
        Action::Dialog([Dialog::Rules, Dialog::Learn, Dialog::Share].into_iter().nth(key))
    }),
    key(&["p"], "Presentation mode", |_, _| Action::TogglePresenting),
    key(&["t"], "Light or dark", |_, _| Action::ToggleTheme),
    key(&["?"], "This sheet", |_, _| Action::Dialog(Some(Dialog::Keys))),
];

pub const GROUPS: &[(&str, &[Shortcut])] = &[("Time", TIME), ("Graph", GRAPH), ("Page", PAGE)];

pub fn handle(store: &Store, event: &KeyboardEvent) {
    if event.default_prevented() || event.ctrl_key() || event.meta_key() || event.alt_key() || store.dialog.is_some() {
        return;
    }
    let name = key_name(event);
    let within = |selector| {
        event.target().and_then(|target| target.dyn_into::<Element>().ok()?.closest(selector).ok()?).is_some()
    };
    if within("input:not([type=checkbox]), textarea, .cm-editor") {
        if name == "Esc" {
            browser::focus("#stage");
        }
        return;
    }
    if name == "Space" && within("button, summary, input, select") {
        return;
    }
    // A closed select would jump to an option on many of these keys, which is why the default is prevented.
    let mut shortcuts = GROUPS.iter().flat_map(|(_, shortcuts)| *shortcuts);
    if let Some((shortcut, index)) = shortcuts.find_map(|it| Some((it, it.keys.iter().position(|key| *key == name)?))) {
        event.prevent_default();
        match shortcut.effect {
            Effect::Act(action) => store.dispatch(action(store, index)),
            Effect::Focus(selector) => browser::focus(selector),
        }
    }
}

fn key_name(event: &KeyboardEvent) -> String {
    let arrow = |arrow| format!("{}{arrow}", if event.shift_key() { "⇧" } else { "" });
    match event.key().as_str() {
        "ArrowLeft" => arrow('←'),
        "ArrowRight" => arrow('→'),
        "ArrowUp" => arrow('↑'),
        "ArrowDown" => arrow('↓'),
        "PageUp" => "PgUp".into(),
        "PageDown" => "PgDn".into(),
        " " => "Space".into(),
        "Escape" => "Esc".into(),
        "=" => "+".into(),
        other => other.into(),
    }
}

fn next_side(side: Side) -> Side {
    match side {
        Side::Both => Side::Before,
        Side::Before => Side::After,
        Side::After => Side::Both,
    }
}

/// In reading order.
fn select_neighbour(state: &State, forwards: bool) -> Action {
    let mut nodes: Vec<_> = state.frame().into_iter().flat_map(|frame| &frame.scene.nodes).collect();
    nodes.sort_by_cached_key(|node| (i64::from(node.rect.bottom) << 32) + i64::from(node.rect.left));
    if !forwards {
        nodes.reverse();
    }
    let selected = state.selection().map(|selection| selection.node);
    let next = nodes.iter().position(|node| Some(node.id) == selected).map_or(0, |index| index + 1);
    Action::Select(nodes.get(next).or(nodes.first()).map(|node| node.id))
}
