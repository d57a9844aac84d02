//! The JSON header of a link. Each field is read on its own, so that one from another version costs only a note.

use super::Link;
use crate::{Diagnostic, Options, Replay};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

// Here and in `read`, every field of `Options` is spelt out, so that a new one does not compile until links carry it.
#[deny(unused_variables)]
pub fn write(link: &Link) -> Value {
    let Options { target, function, disabled, replays, intel, mattr, skip_instcombine, rules, states } = &link.options;
    let fields = [
        ("engine", json!(link.engine)),
        ("target", json!(target)),
        ("follows", json!(target.is_none())),
        ("function", json!(function)),
        ("disabled", json!(disabled)),
        ("replays", json!(replays)),
        ("intel", json!(intel)),
        ("mattr", json!(mattr)),
        ("skip_instcombine", json!(skip_instcombine)),
        ("rules", json!((!rules.is_empty()).then_some(rules))),
        ("states", json!(states)),
        ("assembly", json!(link.assembly)),
        ("step", json!(link.step)),
        ("node", json!(link.node)),
        ("inputs", json!(link.inputs)),
        ("view", json!(link.view)),
    ];
    let is_default = |value: &Value| value.is_null() || *value == json!(false) || *value == json!([]);
    fields.into_iter().filter(|(_, value)| !is_default(value)).collect()
}

pub fn read(header: &str, source: &str) -> Result<(Link, Vec<String>), Diagnostic> {
    let fields: Map<String, Value> = serde_json::from_str(header)
        .map_err(|error| Diagnostic::new(format!("the settings in this link cannot be read: {error}")))?;
    let mut link = Link { source: source.into(), ..Link::default() };
    let (mut target, mut function, mut disabled, mut intel) = Default::default();
    let (mut mattr, mut skip_instcombine, mut follows) = (Vec::new(), false, false);
    let (mut replay_names, mut replays) = (Vec::<String>::new(), Vec::new());
    let (mut rules, mut states, mut notes) = (String::new(), false, Vec::new());
    for (name, value) in &fields {
        let understood = match name.as_str() {
            "engine" => set(&mut link.engine, value),
            "target" => set(&mut target, value),
            "function" => set(&mut function, value),
            "disabled" => set(&mut disabled, value),
            "replays" => set(&mut replay_names, value),
            "intel" => set(&mut intel, value),
            "mattr" => set(&mut mattr, value),
            "skip_instcombine" => set(&mut skip_instcombine, value),
            "rules" => set(&mut rules, value),
            "states" => set(&mut states, value),
            "assembly" => set(&mut link.assembly, value),
            "follows" => set(&mut follows, value),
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
    for name in replay_names {
        match Replay::named(&name) {
            Some(replay) => replays.push(replay),
            None => notes.push(format!("The link asks for the replay `{name}`, which this version does not know.")),
        }
    }
    link.options = Options { target, function, disabled, replays, intel, mattr, skip_instcombine, rules, states };
    if !follows {
        link.options.keep_target_of_triple(source);
    }
    Ok((link, notes))
}

fn set<T: DeserializeOwned>(field: &mut T, value: &Value) -> bool {
    T::deserialize(value).map(|value| *field = value).is_ok()
}
