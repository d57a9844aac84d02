//! The bar at the top.

use super::pair::PairChoice;
use super::widgets::{Choice, button, icon_button, icon_toggle, icons, value_of};
use crate::host;
use crate::store::{Store, use_store};
use lanescope_core::{Options, Target};
use lanescope_viewer::library::{EXAMPLES, Example};
use lanescope_viewer::protocol::{Analysis, Reply};
use lanescope_viewer::state::{Action, Dialog, drafts};
use lanescope_viewer::{machine, what_if};
use web_sys::HtmlSelectElement;
use yew::prelude::*;

/// The menu has this many drafts, and an entry that leads to all.
const DRAFTS_IN_MENU: usize = 12;
const ALL_DRAFTS: &str = "All drafts…";

#[component]
pub fn Header() -> Html {
    let store = use_store();
    let open = |dialog| store.on(Action::Dialog(Some(dialog)));
    let brand = html! { <h1><img src="icon.svg" alt="" width="22" height="22" /><span>{ "Lanescope" }</span></h1> };
    if store.embedded {
        let href = host::base() + &store.fragment();
        return html! { <header>{ brand }<span class="spacer" /><a {href} target="_blank" rel="noopener">{ "Open in full" }</a></header> };
    }
    // An exercise switches off rules by the hundred, which is none of the student's doing.
    let varied = if store.document.task().is_some() { 0 } else { what_if::switches(&store.document.options) };
    html! {
        <header>
            { brand }
            <Examples />
            if store.pair().is_some() { <PairChoice /> } else { <Functions /> }
            if !store.is_imported() { { targets(&store) }{ extensions(&store) } }
            if store.document.recording().is_none() {
                <button onclick={open(Dialog::Rules)}>
                    { "Rules" }
                    if varied > 0 { <span class="badge" title="Rules and phases switched off, and replays switched on">{ varied }</span> }
                </button>
            }
            <span class="spacer" />
            { button("Learn", open(Dialog::Learn)) }
            <button class="primary" onclick={open(Dialog::Share)} disabled={store.shown.is_none()}>{ "Share" }</button>
            <span class="tools">
                { icon_toggle("Presentation mode", icons::PRESENT, store.presenting, store.on(Action::TogglePresenting)) }
                { icon_button("Light or dark theme", icons::THEME, store.on(Action::ToggleTheme)) }
                { icon_button("Keyboard shortcuts", icons::KEYS, open(Dialog::Keys)) }
            </span>
        </header>
    }
}

#[component]
fn Examples() -> Html {
    let store = use_store();
    // Another tab may have saved a draft since the menu was last read.
    let openings = use_state(|| 0);
    let stored = use_memo((store.document.id, store.dialog.is_some(), *openings), |_| {
        drafts::all(&*store.host)
            .iter()
            .take(DRAFTS_IN_MENU + 1)
            .map(|draft| (draft.id, draft.title()))
            .collect::<Vec<_>>()
    });
    let others: Vec<_> =
        stored.iter().filter(|(id, _)| *id != store.document.draft_id()).take(DRAFTS_IN_MENU).collect();
    let onchange = store.with(|event: Event| {
        let value = value_of(&event);
        let select = event.target_unchecked_into::<HtmlSelectElement>();
        select.set_value("");
        select.blur().ok();
        match (EXAMPLES.iter().find(|example| example.title == value), value.parse()) {
            (Some(example), _) => Action::OpenExample(&example.setup),
            (None, Ok(id)) => Action::OpenDraft(id),
            (None, Err(_)) => Action::Dialog(Some(Dialog::Drafts)),
        }
    });
    let topic = |examples: &[Example]| {
        html! {
            <optgroup label={examples[0].topic}>
                { for examples.iter().map(|example| html! { <option value={example.title}>{ example.title }</option> }) }
            </optgroup>
        }
    };
    html! {
        <select aria-label="Examples" class="examples" {onchange} onmouseenter={move |_| openings.set(*openings + 1)}>
            <option value="" selected=true hidden=true>{ "Examples" }</option>
            if !others.is_empty() {
                <optgroup label="Your drafts">
                    { for others.iter().map(|(id, title)| html! { <option value={id.to_string()}>{ title }</option> }) }
                    <option value={ALL_DRAFTS}>{ ALL_DRAFTS }</option>
                </optgroup>
            }
            { for EXAMPLES.chunk_by(|a, b| a.topic == b.topic).map(topic) }
        </select>
    }
}

#[component]
fn Functions() -> Html {
    let store = use_store();
    let refused = match store.answer(&Analysis::Survey.into()) {
        Some(Reply::Survey(refused)) => &refused[..],
        _ => &[],
    };
    let current = store.overview().and_then(|overview| overview.options.function.clone()).unwrap_or_default();
    let options = use_memo((store.run_number(), refused.len(), store.demangled.len()), |_| {
        let refused: std::collections::BTreeSet<&str> = refused.iter().map(|(name, _)| name.as_str()).collect();
        let option = |name: &String| {
            let title = store.demangled.get(name).unwrap_or(name);
            let mark = if refused.contains(name.as_str()) { " (does not compile)" } else { "" };
            (name.clone(), format!("{title}{mark}"))
        };
        // A trace holds one function alone.
        let can_choose = store.is_live() || store.is_imported();
        let functions = store.overview().into_iter().flat_map(|overview| &overview.functions);
        functions.filter(|name| can_choose || **name == current).map(option).collect::<Vec<_>>()
    });
    let onchange = choose(&store, |options, name| options.function = Some(name));
    html! { if store.shown.is_some() { <Choice label="Function" {options} {current} {onchange} /> } }
}

fn targets(store: &Store) -> Html {
    let shown = store.overview().and_then(|overview| overview.options.target);
    let current = store.document.options.target.or(shown).unwrap_or(Target::DEFAULT);
    let targets = if store.document.recording().is_some() { &[current] } else { Target::ALL };
    let onchange = choose(store, |options, name| {
        *options = machine::with_target(options, Target::named(&name).unwrap_or(Target::DEFAULT));
    });
    let options = Choice::plain(targets.iter().map(|target| target.name()));
    html! { <Choice label="Target" {options} current={current.name()} {onchange} /> }
}

/// The extensions that are on. It leads to their switches.
fn extensions(store: &Store) -> Html {
    let all = store.overview().into_iter().flat_map(|overview| &overview.extensions);
    let on: Vec<String> = all.filter(|it| it.is_on).map(|it| format!("+{}", it.name)).collect();
    if on.is_empty() {
        return Html::default();
    }
    let on = on.join(" ");
    let name = format!("Extensions: {on}");
    html! {
        <button class="chip extensions" title={name.clone()} aria-label={name} disabled={!store.is_live()}
            onclick={store.on(Action::Dialog(Some(Dialog::Rules)))}>{ on }</button>
    }
}

/// A callback that writes a select's value into the options.
fn choose(store: &Store, write: fn(&mut Options, String)) -> Callback<Event> {
    let options = store.document.options.clone();
    store.with(move |event: Event| {
        let mut options = options.clone();
        write(&mut options, value_of(&event));
        Action::Options(options)
    })
}
