//! The values that a function is run on: seeded ones, and typed ones.

use super::{Cell, Data};
use crate::Diagnostic;
use crate::graph::{Function, Kind, Signature, Type, from_float, mix, ones, sign_bit};
use crate::trace::Inputs;

#[derive(Clone, Debug)]
pub struct Input {
    pub arguments: Vec<Data>,
    /// Decides what memory holds, and the junk in undefined bits.
    pub seed: u32,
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
        Self { arguments, seed }
    }

    pub fn parse(function: &Function, inputs: &Inputs) -> Result<Self, Diagnostic> {
        let params = &function.signature.params;
        if inputs.arguments.len() != params.len() {
            return Err(Diagnostic::new(format!("the function takes {} arguments", params.len())));
        }
        let argument = |(index, text): (usize, &String)| {
            let (ty, name) = (params[index].ty, &function.param_names[index]);
            let words = text.split([',', ' ', '<', '>', '[', ']']).filter(|word| !word.is_empty());
            let lane = |word| {
                let problem = || Diagnostic::new(format!("{name}: `{word}` is not a value of type {}", ty.lane()));
                parse_lane(word, ty).map(Cell::known).ok_or_else(problem)
            };
            let cells = words.map(lane).collect::<Result<Vec<_>, _>>()?;
            match cells.len() {
                1 => Ok(Data::new(ty, |_| cells[0])),
                count if count == ty.lanes() => Ok(Data { ty, cells }),
                count => Err(Diagnostic::new(format!("{name} has {} lanes, not {count}", ty.lanes()))),
            }
        };
        Ok(Self {
            arguments: inputs.arguments.iter().enumerate().map(argument).collect::<Result<_, _>>()?,
            seed: inputs.seed,
        })
    }

    pub fn show(&self) -> Inputs {
        let argument = |data: &Data| if data.ty.is_data() { data.show().join(", ") } else { "0".into() };
        Inputs { arguments: self.arguments.iter().map(argument).collect(), seed: self.seed }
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

/// A decimal number, or the lane's bits in hexadecimal.
fn parse_lane(word: &str, ty: Type) -> Option<u128> {
    let width = if ty.is_data() { ty.bits() } else { 128 };
    let bits = match (word.strip_prefix("0x"), ty.kind) {
        (Some(digits), _) => u128::from_str_radix(digits, 16).ok()?,
        (_, Kind::F32) => word.parse::<f32>().ok()?.to_bits().into(),
        (_, Kind::F64) => word.parse::<f64>().ok()?.to_bits().into(),
        _ if word == "true" || word == "false" => (word == "true").into(),
        _ => match word.strip_prefix('-') {
            Some(digits) => {
                digits.parse::<u128>().ok().filter(|&size| size <= sign_bit(width))?.wrapping_neg() & ones(width)
            }
            None => word.parse().ok()?,
        },
    };
    (bits <= ones(width)).then_some(bits)
}
