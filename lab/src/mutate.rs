//! Fuzzes the reader with damaged IR.

use crate::fuzz::{Finding, without_panic};
use crate::generate::Generator;
use fastrand::Rng;
use lanescope_core::{Options, decode, optimise};

/// IR that holds what the generator never writes: types, globals, attributes, metadata, exceptions.
const UNUSUAL: &str = include_str!("unusual.ll");

const SPLINTERS: [&str; 44] = [
    "<",
    ">",
    "[",
    "]",
    "{",
    "}",
    "(",
    ")",
    ",",
    "=",
    "*",
    "\"",
    "%",
    "@",
    "!",
    "#0",
    ":",
    "\n",
    "\u{a0}",
    "é",
    "```\n",
    "\n+",
    "\n-",
    "***",
    "...",
    "0",
    "-1",
    "4096",
    "4097",
    "18446744073709551615",
    "0x",
    "i1",
    "i0",
    "i129",
    "void",
    "ptr",
    "label",
    "undef",
    "zeroinitializer",
    "define",
    "%0",
    "vscale x",
    "align",
    "splat (",
];

fn damaged(source: &str, random: &mut Rng) -> Vec<u8> {
    let mut pieces: Vec<&str> = source.split_inclusive([' ', '\n', ',', '(', '<']).collect();
    for _ in 0..random.usize(1..4) {
        let (at, other) = (random.usize(..pieces.len()), random.usize(..pieces.len()));
        let alike = |piece: &&&str| {
            piece.bytes().next() == pieces[at].bytes().next() && piece.bytes().last() == pieces[at].bytes().last()
        };
        match random.u32(..10) {
            0 if pieces.len() > 1 => _ = pieces.remove(at),
            1 => pieces.insert(at, pieces[other]),
            2 => pieces.swap(at, other),
            3 => pieces.insert(at, SPLINTERS[random.usize(..SPLINTERS.len())]),
            4 => drop(pieces.splice(at..=at, [SPLINTERS[random.usize(..SPLINTERS.len())], " "])),
            5 => drop(pieces.drain(at + 1..(at + 1 + random.usize(..30)).min(pieces.len()))),
            // A piece of the same look gets furthest into the verifier.
            _ => pieces[at] = pieces[other..].iter().find(alike).unwrap_or(&pieces[at]),
        }
    }
    let mut bytes = pieces.concat().into_bytes();
    let at = random.usize(..bytes.len());
    match random.u32(..20) {
        0 => bytes.truncate(at),
        1 => bytes[at] = random.u8(..),
        2 => drop(bytes.drain(..at)),
        _ => {}
    }
    bytes
}

pub struct ReaderFuzzer {
    generators: Vec<Generator>,
    pub accepted: u64,
}

impl Default for ReaderFuzzer {
    fn default() -> Self {
        Self { generators: crate::platform::usual().into_iter().map(Generator::new).collect(), accepted: 0 }
    }
}

impl ReaderFuzzer {
    /// Reads one damaged text. It must be refused with a place inside it, or be printed as IR that reads again.
    pub fn attempt(&mut self, seed: u64) -> Option<Finding> {
        let mut random = Rng::with_seed(seed);
        let source =
            if random.bool() { UNUSUAL.to_owned() } else { self.generators[random.usize(..2)].function(seed).text };
        let text = decode(&damaged(&source, &mut random)).ok()?;
        let read = |text: &str| optimise(text, &Options::default());
        let what = without_panic(|| match read(&text) {
            Err(error) => error
                .span
                .filter(|span| text.get(span.start as usize..span.end as usize).is_none())
                .map(|_| format!("a bad span in: {error}")),
            Ok(output) => {
                self.accepted += 1;
                read(&output.text).err().map(|error| format!("the printed IR does not read: {error}"))
            }
        });
        what.unwrap_or_else(Some).map(|what| Finding { seed, what, text })
    }
}
