//! The comment that says where a shuffle takes each lane from: `xmm0 = xmm1[2,3],0,u`.

use crate::analysis::lanes::Movement;
use crate::graph::{Graph, Machine, NodeId, Pattern, Pick, Routing};

/// What an instruction does with the bytes, and the width of the lanes to show.
pub fn routing(graph: &Graph, id: NodeId, machine: &Machine) -> Option<(Routing, usize)> {
    if let Pattern::Shuffle(shuffle) = &machine.instruction.meaning {
        let mask = *shuffle.mask(machine.immediate);
        return Some((mask, mask.widest_lanes().min(shuffle.width.into())));
    }
    let movement = Movement::of_lookup(graph, id)?;
    let width = movement.unit as usize / 8;
    Some((Routing::of_lanes(movement.pieces * width, width, |lane| movement.pick(lane)), width))
}

pub fn comment(result: &str, sources: &[String; 2], mask: &Routing, width: usize) -> String {
    let mut text = String::with_capacity(80);
    text.extend([result, " = "]);
    // The source whose bracket is open.
    let mut open: Option<&String> = None;
    for (lane, pick) in mask.lanes(width).enumerate() {
        let source = if let Pick::From(input, _) = pick { Some(&sources[input]) } else { None };
        let goes_on = open.is_some() && open == source;
        text.extend((open.is_some() && !goes_on).then_some(']'));
        text.extend((lane > 0).then_some(','));
        if let Some(source) = source.filter(|_| !goes_on) {
            text.extend([source, "["]);
        }
        match pick {
            Pick::From(_, index) => {
                text.extend(char::from_digit(index as u32 / 10, 10).filter(|_| index >= 10));
                text.extend(char::from_digit(index as u32 % 10, 10));
            }
            Pick::Zero => text.push('0'),
            Pick::Nothing => text.push('u'),
        }
        open = source;
    }
    text.extend(open.map(|_| ']'));
    text
}
