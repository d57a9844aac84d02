//! The values that a function is run on: seeded ones, and typed ones.

use super::memory::Given;
use super::{Cell, Data, Memory, typed};
use crate::Diagnostic;
use crate::graph::{Function, Kind, Signature, Type, from_float, mix, ones, sign_bit};
use crate::trace::Inputs;

#[derive(Clone, Debug, Default)]
pub struct Input {
    pub arguments: Vec<Data>,
    /// Decides what memory holds, and the junk in undefined bits.
    pub seed: u32,
    pub given: Given,
    /// The call that does not return, counted from 1.
    pub last_call: Option<usize>,
}

#[derive(Clone, Copy)]
enum Style {
    Tiny,
    Small,
    Edge,
    Wide,
}

impl Input {
    /// Of each eight seeds, the first four use one style of value throughout and the others mix them.
    pub fn seeded(signature: &Signature, seed: u32) -> Self {
        const STYLES: [Style; 4] = [Style::Small, Style::Tiny, Style::Edge, Style::Wide];
        let mut state = mix(u64::from(seed) + 1);
        let mut next = || {
            state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
            mix(state)
        };
        let mut arguments = Vec::new();
        for (position, param) in (0..).zip(&signature.params) {
            let style = STYLES[if seed % 8 < 4 { seed.into() } else { next() } as usize % 4];
            let uniform = (seed % 16 == 10).then(&mut next);
            arguments.push(Data::new(param.ty, |_| {
                let random = uniform.unwrap_or_else(&mut next);
                Cell::known(match param.ty.kind {
                    Kind::Ptr if seed % 5 == 4 => 0x1000_0000 + 8 * u128::from(random % 4),
                    Kind::Ptr => 0x1000_0000 + 0x1_0000 * position + 64 * u128::from(random % 8),
                    _ if param.ty.is_data() => lane(param.ty, style, random),
                    _ => 0,
                })
            }));
        }
        Self { arguments, seed, ..Self::default() }
    }

    pub fn parse(function: &Function, inputs: &Inputs) -> Result<Self, Diagnostic> {
        let params = &function.signature.params;
        if inputs.arguments.len() != params.len() {
            return Err(Diagnostic::new(format!("the function takes {} arguments", params.len())));
        }
        let argument = |(index, text): (usize, &String)| {
            let (ty, name) = (params[index].ty, &function.param_names[index]);
            let cells = typed::lanes(text, ty).map_err(|why| Diagnostic::new(format!("{name}: {why}")))?;
            match cells.len() {
                1 => Ok(Data::new(ty, |_| cells[0])),
                count if count == ty.lanes() => Ok(Data { ty, cells }),
                count => Err(Diagnostic::new(format!("{name} has {} lanes, not {count}", ty.lanes()))),
            }
        };
        Ok(Self {
            arguments: inputs.arguments.iter().enumerate().map(argument).collect::<Result<_, _>>()?,
            seed: inputs.seed,
            ..Self::default()
        })
    }

    /// Memory as a run finds it.
    pub fn memory(&self) -> Memory {
        Memory::new(self.seed.into()).holding(self.given.clone())
    }

    pub fn show(&self) -> Inputs {
        let argument = |data: &Data| if data.ty.is_data() { data.show().join(", ") } else { "0".into() };
        Inputs { arguments: self.arguments.iter().map(argument).collect(), seed: self.seed, ..Inputs::default() }
    }
}

fn lane(ty: Type, style: Style, random: u64) -> u128 {
    let width = ty.bits();
    let pick = |choices: &[u128]| choices[(random % choices.len() as u64) as usize];
    let float = |number: f64| from_float(number, width);
    let (sign, infinity) = (sign_bit(width), || float(f64::INFINITY));
    let bits = match (style, ty.is_float()) {
        (Style::Tiny, false) => (random % 4).into(),
        (Style::Small, false) => (1 + random % 40).into(),
        (Style::Edge, false) => {
            pick(&[0, 1, u128::MAX, sign, sign - 1, sign + 1, 127, 128, 255, 256, (width - 1).into()])
        }
        (Style::Wide, false) => u128::from(mix(random)) << 64 | u128::from(random),
        (Style::Tiny, true) => pick(&[0, sign, float(1.0), float(-1.0), float(2.0)]),
        (Style::Small, true) => float((random % 17) as f64 - 8.0),
        (Style::Edge, true) => {
            let nan = ones(width - 1);
            pick(&[
                0,
                sign,
                infinity(),
                infinity() | sign,
                nan,
                infinity() | 5,
                infinity() - 1,
                1,
                float(1.0),
                float(-1.5),
            ])
        }
        (Style::Wide, true) => {
            float((random >> 8) as f64 / (1u64 << (24 + random % 40)) as f64) | (u128::from(random >> 7 & 1) * sign)
        }
    };
    bits & ones(width)
}
