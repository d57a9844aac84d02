//! The arguments and the memory that the function is run on.

use super::super::widgets::{Choice, button, prose, radix_choice, value_of};
use crate::store::{Store, use_store};
use lanescope_core::trace::{Inputs, Parameter, Region, Turn};
use lanescope_viewer::protocol::{Scope, Trial};
use lanescope_viewer::state::Action;
use yew::prelude::*;

#[component]
pub fn ValuesBar() -> Html {
    let store = use_store();
    let Some((inputs, overview)) = store.inputs().zip(store.overview()) else { return Html::default() };
    let nothing = Trial::default();
    let trial = store.frame().and_then(|frame| frame.trial.as_ref()).unwrap_or(&nothing);
    let parameter = |(index, parameter): (usize, &Parameter)| match parameter.ty.starts_with("ptr") {
        true => pointer(&store, inputs, index, parameter, trial),
        false => argument(&store, inputs, index, parameter),
    };
    html! {
        <div class="values" role="group" aria-label="Arguments">
            { for overview.parameters.iter().enumerate().map(parameter) }
            <div class="value-tools">
                { button("Roll", store.on(Action::Roll)) }
                { radix_choice(&store) }
                { turn_picker(&store, inputs, &trial.loops) }
            </div>
            if let Some(fault) = &trial.fault { <p role="status">{ prose(fault) }</p> }
        </div>
    }
}

/// A callback that writes a field's text into the inputs.
fn typing<E: AsRef<Event>>(
    store: &Store,
    inputs: &Inputs,
    write: impl Fn(&mut Inputs, String) + 'static,
) -> Callback<E> {
    let inputs = inputs.clone();
    store.with(move |event: E| {
        let mut inputs = inputs.clone();
        write(&mut inputs, value_of(event.as_ref()));
        Action::Inputs(inputs)
    })
}

fn argument(store: &Store, inputs: &Inputs, index: usize, parameter: &Parameter) -> Html {
    let oninput = typing::<InputEvent>(store, inputs, move |inputs, text| inputs.arguments[index] = text);
    let value = inputs.arguments.get(index).cloned();
    html! { <label class="argument" title={parameter.ty.clone()}>{ &parameter.name }<input {value} spellcheck="false" {oninput} /></label> }
}

fn pointer(store: &Store, inputs: &Inputs, index: usize, parameter: &Parameter, trial: &Trial) -> Html {
    let region = trial.memory.iter().find(|region| region.parameter as usize == index);
    let oninput = typing::<InputEvent>(store, inputs, move |inputs, text| {
        inputs.memory.resize(inputs.arguments.len(), String::new());
        inputs.memory[index] = text;
    });
    let placeholder = format!("{}: 1, 2 or \"text\"", region.map_or("i8", |region| &region.ty));
    html! {
        <div class="pointer">
            { argument(store, inputs, index, parameter) }
            <input aria-label={format!("Memory behind {}", parameter.name)} value={inputs.memory.get(index).cloned().unwrap_or_default()}
                {placeholder} spellcheck="false" {oninput} />
            if let Some(region) = region.filter(|region| !region.before.is_empty()) { { memory(&parameter.name, region) } }
        </div>
    }
}

/// The lanes before the run, and under each what it has become.
fn memory(name: &str, region: &Region) -> Html {
    let lane = |(before, after): (&String, &String)| {
        html! { <span class={classes!((before != after).then_some("written"))}><span>{ before }</span><span>{ after }</span></span> }
    };
    html! {
        <div class="memory" role="group" aria-label={format!("Before and after, behind {name}")} tabindex="0">
            <span class="quiet"><span>{ "before" }</span><span>{ "after" }</span></span>
            { for region.before.iter().zip(&region.after).map(lane) }
            if region.more > 0 { <span class="quiet">{ format!("+{}", region.more) }</span> }
        </div>
    }
}

fn turn_picker(store: &Store, inputs: &Inputs, loops: &[(Scope, u32)]) -> Html {
    let picked = inputs.turn.as_ref().and_then(|turn| loops.iter().find(|(scope, _)| scope.block == turn.block));
    let Some((scope, turns)) = picked.or(loops.first()) else { return Html::default() };
    let (block, turns) = (scope.block, *turns);
    let number = inputs.turn.as_ref().filter(|_| picked.is_some()).map_or(turns, |turn| turn.number.min(turns));
    let oninput = typing::<InputEvent>(store, inputs, move |inputs, text| {
        if let Ok(number) = text.parse() {
            inputs.turn = Some(turn(block, number));
        }
    });
    let onchange =
        typing::<Event>(store, inputs, |inputs, text| inputs.turn = text.parse().ok().map(|block| turn(block, 1)));
    let options: Vec<_> =
        loops.iter().map(|(scope, _)| (scope.block.to_string(), format!("%{}", scope.name))).collect();
    html! {
        <>
            if loops.len() > 1 { <Choice label="Loop" options={std::rc::Rc::new(options)} current={block.to_string()} {onchange} /> }
            <label class="turn">
                { "Iteration" }
                <input type="range" aria-label="Iteration" min="1" max={turns.to_string()} value={number.to_string()} {oninput} />
                <span>{ format!("{number} of {turns}") }</span>
            </label>
        </>
    }
}

fn turn(block: u32, number: u32) -> Turn {
    let mut turn = Turn::default();
    (turn.block, turn.number) = (block, number);
    turn
}
