//! The link, the bug report, the files and the embed snippet.

use super::super::graph::image;
use super::super::widgets::{CopyButton, button, toggle};
use crate::engine::Engines;
use crate::store::{Store, use_engines, use_request, use_store};
use crate::{browser, host};
use lanescope_core::link::COMFORTABLE_LENGTH;
use lanescope_viewer::protocol::{Format, Reply, Request};
use lanescope_viewer::state::{Action, Pane};
use web_sys::HtmlInputElement;
use yew::prelude::*;

#[component]
pub fn Share() -> Html {
    let (store, engines) = (use_store(), use_engines());
    let one_phase = use_state(|| false);
    let excerpt = one_phase.then(|| store.export(Format::PhaseExcerpt));
    use_request(&store, &engines, excerpt.clone(), 0);
    let excerpt = excerpt.and_then(|request| text(&store, &request));
    let place = (store.run_number(), store.frame().map(|frame| frame.position), store.query().pair);
    let url = use_memo((place, excerpt.is_some()), |_| {
        let mut link = store.link()?;
        if let Some(excerpt) = excerpt {
            (link.source, link.node) = (excerpt.clone(), None);
        }
        Some(link.to_url(&host::base()))
    });
    let url = url.as_deref().unwrap_or_default();
    let lesson_url = use_memo(store.document.id, |_| store.lesson_link().map(|link| link.to_url(&host::base())));

    let report = store.export(store.report(url.into()));
    use_request(&store, &engines, Some(report.clone()), 0);
    let report = text(&store, &report).cloned();
    let embed = format!(
        r#"<iframe src="{}" title="Lanescope" width="100%" height="520" style="border:1px solid #ccc"></iframe>"#,
        url.replacen('#', "?embed#", 1)
    );
    let save = |label, extension, format| button(label, export(&store, &engines, extension, format));
    let (switch, only) = (one_phase.setter(), *one_phase);
    let has_steps = store.pair().is_none();
    let contents = if has_steps { "the step and the selection" } else { "the pair and any counterexample" };
    let options = if store.has_rules() { "your rules, the options" } else { "the options" };
    html! {
        <>
            if let Some(url) = lesson_url.as_deref() {
                <h3>{ "Lesson" }</h3>
                <p class="quiet">{ "For your class: the whole lesson from its first page, without anything that you have typed." }</p>
                { field("Address of the lesson", "Copy lesson", url) }
            }
            <h3>{ "Link" }</h3>
            <p class="quiet">{ format!("It holds the source, {options}, {contents}. No server stores anything.") }</p>
            { field("Link", "Copy link", url) }
            if store.is_stale() { <p class="message warning">{ "This is the last input that compiled, not the text in the editor." }</p> }
            if store.is_imported() && !store.is_sequence() { <p>{ toggle("Only this phase of the log", only, Callback::from(move |_| switch.set(!only))) }</p> }
            if url.len() > COMFORTABLE_LENGTH {
                <p class="message warning" role="status">
                    { format!("At {} characters, this link is too long for most issue trackers. ", url.len()) }
                    if has_steps { { save("Save the trace file instead", "json", Format::Trace) } }
                </p>
            }
            <h3>{ "Bug report" }</h3>
            <p class="actions">
                if let Some(report) = report {
                    <CopyButton label="Copy as Markdown" text={move |()| report.clone()} />
                } else {
                    <progress aria-label="Writing the report" />
                }
                { save("Save as Markdown", "md", store.report(url.into())) }
                if has_steps { { save("Save the trace", "json", Format::Trace) } }
            </p>
            if has_steps { <p class="quiet">{ "A trace file reopens exactly as recorded, whatever the engine has become." }</p> }
            if store.is_live() {
                <h3>{ "Assembly" }</h3>
                <p class="actions">{ save("Save the code of all functions", "s", Format::Module) }</p>
            }
            if has_steps {
                <h3>{ "Picture" }</h3>
                <p class="actions">
                    if store.pane() == Pane::Graph { { button("SVG", picture(&store, false)) }{ button("PNG", picture(&store, true)) } }
                    { save("DOT", "dot", Format::Dot(store.view.side)) }
                </p>
            }
            <h3>{ "Embed" }</h3>
            { field("Embed snippet", "Copy snippet", &embed) }
        </>
    }
}

fn text<'a>(store: &'a Store, request: &Request) -> Option<&'a String> {
    if let Some(Reply::Text(text)) = store.answer(request) { Some(text) } else { None }
}

fn field(name: &'static str, label: &'static str, text: &str) -> Html {
    let copied = text.to_string();
    let onfocus = |event: FocusEvent| event.target_unchecked_into::<HtmlInputElement>().select();
    html! {
        <p class="actions field">
            <input readonly=true aria-label={name} value={text.to_string()} {onfocus} />
            <CopyButton {label} text={move |()| copied.clone()} />
        </p>
    }
}

fn file_name(store: &Store, extension: &str) -> String {
    let stepped = store.overview().and_then(|overview| overview.options.function.as_deref());
    let function = store.pair().map(|picture| picture.pair.source.as_str()).or(stepped).unwrap_or("lanescope");
    let function: String = function.chars().map(|c| if c.is_ascii_alphanumeric() { c } else { '_' }).take(60).collect();
    match extension {
        "json" => format!("{function}.trace.json"),
        "s" => "lanescope.s".into(),
        _ if store.pair().is_some() => format!("{function}.{extension}"),
        _ => format!("{function}.step-{}.{extension}", store.position.step),
    }
}

fn export(store: &Store, engines: &Engines, extension: &str, format: Format) -> Callback<MouseEvent> {
    let (store, engines, name) = (store.clone(), engines.clone(), file_name(store, extension));
    Callback::from(move |_| {
        let Some(run) = store.run() else { return };
        let request = store.export(format.clone());
        let (store, name) = (store.clone(), name.clone());
        engines.choose(&request).ask(run.job.clone(), request, move |reply| match reply {
            Reply::Text(text) => browser::download(&name, &text, "application/octet-stream"),
            Reply::Failed(error) => store.dispatch(Action::Notify(format!("{name} cannot be made: {error}"))),
            _ => {}
        });
    })
}

fn picture(store: &Store, as_png: bool) -> Callback<MouseEvent> {
    let store = store.clone();
    Callback::from(move |_| {
        let Some(frame) = store.frame().cloned() else { return };
        let (store, name) = (store.clone(), file_name(&store, if as_png { "png" } else { "svg" }));
        wasm_bindgen_futures::spawn_local(async move {
            let saved = match as_png {
                true => image::png(&frame.scene).await.map(|url| browser::download_url(&name, &url)),
                false => image::svg(&frame.scene).map(|svg| browser::download(&name, &svg, "image/svg+xml")),
            };
            if let Err(error) = saved {
                store.dispatch(Action::Notify(format!("{name} cannot be made: {}", browser::reason(&error))));
            }
        });
    })
}
