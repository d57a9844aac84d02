//! The values that a function is run on: seeded ones, and typed ones.

use super::memory::Given;
use super::{Cell, Data, Memory, typed};
use crate::Diagnostic;
use crate::graph::{Format, Function, Kind, Signature, mix, ones, sign_bit};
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
                    Kind::Ptr if Self::overlaps(seed) => 0x1000_0000 + 8 * u128::from(random % 4),
                    Kind::Ptr => 0x1000_0000 + 0x1_0000 * position + 64 * u128::from(random % 8),
                    _ if let Some(format) = param.ty.format() => float(format, style, random),
                    _ if param.ty.is_data() => integer(param.ty.bits(), style, random),
                    _ => 0,
                })
            }));
        }
        Self { arguments, seed, ..Self::default() }
    }

    /// The same arguments with several choices of memory and of undefined bits, of which a solver's model says nothing.
    pub fn with_other_junk(&self) -> impl Iterator<Item = Self> {
        (1..=16).map(|seed| Self { seed, ..self.clone() })
    }

    /// Whether the pointers of this seed lead to memory that overlaps.
    pub fn overlaps(seed: u32) -> bool {
        seed % 5 == 4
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

fn pick(choices: &[u128], random: u64) -> u128 {
    choices[(random % choices.len() as u64) as usize]
}

fn integer(width: u32, style: Style, random: u64) -> u128 {
    let sign = sign_bit(width);
    let bits = match style {
        Style::Tiny => (random % 4).into(),
        Style::Small => (1 + random % 40).into(),
        Style::Edge => {
            pick(&[0, 1, u128::MAX, sign, sign - 1, sign + 1, 127, 128, 255, 256, (width - 1).into()], random)
        }
        Style::Wide => u128::from(mix(random)) << 64 | u128::from(random),
    };
    bits & ones(width)
}

fn float(format: Format, style: Style, random: u64) -> u128 {
    let (sign, infinity) = (format.sign(), format.infinity());
    let near = |number: f64| format.nearest(number);
    match style {
        Style::Tiny => pick(&[0, sign, near(1.0), near(-1.0), near(2.0)], random),
        Style::Small => near((random % 17) as f64 - 8.0),
        Style::Edge => {
            let (quiet, signalling) = (sign - 1, infinity | 5);
            pick(
                &[0, sign, infinity, infinity | sign, quiet, signalling, infinity - 1, 1, near(1.0), near(-1.5)],
                random,
            )
        }
        Style::Wide => {
            let magnitude = near((random >> 8) as f64 / (1u64 << (24 + random % 40)) as f64);
            if random >> 7 & 1 == 0 { magnitude } else { magnitude | sign }
        }
    }
}
