//! The JSON header of a link. Each field is read on its own, so that one from another version costs only a note.

use super::Link;
use crate::{Diagnostic, Replay};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

pub fn write(link: &Link) -> Value {
    let options = &link.options;
    let fields = [
        ("engine", json!(link.engine)),
        ("target", json!(options.target)),
        ("function", json!(options.function)),
        ("disabled", json!(options.disabled)),
        ("replays", json!(options.replays)),
        ("intel", json!(options.intel)),
        ("step", json!(link.step)),
        ("node", json!(link.node)),
        ("inputs", json!(link.inputs)),
        ("view", json!(link.view)),
    ];
    let is_default = |value: &Value| value.is_null() || *value == json!(false) || *value == json!([]);
    fields.into_iter().filter(|(_, value)| !is_default(value)).collect()
}

pub fn read(header: &str) -> Result<(Link, Vec<String>), Diagnostic> {
    let fields: Map<String, Value> = serde_json::from_str(header)
        .map_err(|error| Diagnostic::new(format!("the settings in this link cannot be read: {error}")))?;
    let mut link = Link::default();
    let mut replays: Vec<String> = Vec::new();
    let mut notes = Vec::new();
    for (name, value) in &fields {
        let understood = match name.as_str() {
            "engine" => set(&mut link.engine, value),
            "target" => set(&mut link.options.target, value),
            "function" => set(&mut link.options.function, value),
            "disabled" => set(&mut link.options.disabled, value),
            "replays" => set(&mut replays, value),
            "intel" => set(&mut link.options.intel, value),
            "step" => set(&mut link.step, value),
            "node" => set(&mut link.node, value),
            "inputs" => set(&mut link.inputs, value),
            "view" => set(&mut link.view, value),
            _ => false,
        };
        if !understood {
            notes.push(format!(
                "The link sets `{name}` to {value:.60}, which this version does not know.",
                value = value.to_string()
            ));
        }
    }
    for name in replays {
        match Replay::named(&name) {
            Some(replay) => link.options.replays.push(replay),
            None => notes.push(format!("The link asks for the replay `{name}`, which this version does not know.")),
        }
    }
    Ok((link, notes))
}

fn set<T: DeserializeOwned>(field: &mut T, value: &Value) -> bool {
    T::deserialize(value).map(|value| *field = value).is_ok()
}
