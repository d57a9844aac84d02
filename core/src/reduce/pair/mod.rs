//! Shrinks a wrong pair by taking away what its two functions have in common.
//!
//! Cutting into one of them alone would soon leave a pair that is wrong for a reason of its own. The edits are made
//! to the text, which keeps every attribute as it was written, and each result is read and verified again.

mod common;
mod listing;

use crate::pipeline::{read_for_proof, sides_of};
use crate::prove::{EFFORT, Functions};
use crate::text::{self, Module};
use crate::trace::{Pair, Proof};
use crate::{Diagnostic, verify};
use listing::Listing;

/// Past so many, the best result so far is the answer.
const MOST_ATTEMPTS: usize = 400;
/// The share of the prover's effort that one attempt gets.
const ATTEMPT_EFFORT: u64 = EFFORT / 30;

/// A module with just the two functions of a wrong pair, made small while it stays wrong.
pub fn reduce_pair(source: &str, pair: &Pair) -> Result<String, Diagnostic> {
    let first = verify(source, Some(pair))?.next().transpose()?;
    if !first.is_some_and(|verification| matches!(verification.proof, Proof::Wrong(_))) {
        return Err(Diagnostic::new("there is nothing to reduce: the pair is not known to be wrong"));
    }
    let mut module = read_for_proof(source)?;
    let (mut edits, mut attempts) = (vec![listings(&module, pair)?], 0..MOST_ATTEMPTS);
    loop {
        module.keep_only([&pair.source, &pair.target]);
        let smaller = edits.into_iter().zip(&mut attempts).find_map(|(edit, _)| attempt(&mut module, pair, edit));
        let Some(smaller) = smaller else { return Ok(text::print(&module)) };
        module = smaller;
        edits = candidates(&module, pair)?;
    }
}

fn listings(module: &Module, pair: &Pair) -> Result<[Listing; 2], Diagnostic> {
    Ok(sides_of(module, pair)?.map(|function| Listing::new(function, module.text_of(&function.name))))
}

/// The module with these two functions, if they are a wrong pair.
fn attempt(module: &mut Module, pair: &Pair, listings: [Listing; 2]) -> Option<Module> {
    let names = [&pair.source, &pair.target];
    let mut texts = listings.map(|listing| listing.to_string());
    let mut swap =
        |module: &mut Module| names.iter().zip(&mut texts).for_each(|(name, text)| module.swap_text(name, text));
    swap(module);
    let text = text::print(module);
    swap(module);
    let mut edited = read_for_proof(&text).ok()?;
    swap(&mut edited);
    let [source, target] = sides_of(&edited, pair).ok()?;
    let (proof, _) = Functions { source, target, text: &text }.verify(ATTEMPT_EFFORT);
    matches!(proof, Proof::Wrong(_)).then_some(edited)
}

/// Each is smaller than the pair, and those that take most away come first.
fn candidates(module: &Module, pair: &Pair) -> Result<Vec<[Listing; 2]>, Diagnostic> {
    let functions = sides_of(module, pair)?;
    let whole = listings(module, pair)?;
    let common = common::Common::of(functions);
    let mut edits = Vec::new();
    let mut add = |edit: &dyn Fn(usize, &mut Listing)| {
        let mut edited = whole.clone();
        edited.iter_mut().enumerate().for_each(|(side, listing)| edit(side, listing));
        edits.extend(Some(edited).filter(|edited| *edited != whole));
    };
    add(&|_, listing| listing.drop_attachments());
    add(&|_, listing| listing.drop_unused_values());
    if let Some((ty, names)) = common.before_last_operation() {
        add(&|side, listing| listing.return_instead(ty, names[side]));
    }
    let fresh = (1..).map(|number| format!("%in{number}")).find(|name| !whole.iter().any(|it| it.mentions(name)));
    for (ty, names) in common.values().into_iter().take(MOST_ATTEMPTS) {
        add(&|side, listing| listing.make_parameter(ty, names[side], fresh.as_deref().unwrap_or_default()));
    }
    for effect in whole[0].effects().filter(|line| whole[1].effects().any(|other| other == *line)).take(MOST_ATTEMPTS) {
        add(&|_, listing| listing.drop_line(effect));
    }
    for place in (0..functions[0].written_names.len()).filter(|&place| whole.iter().all(|it| !it.uses_parameter(place)))
    {
        add(&|_, listing| listing.drop_parameter(place));
    }
    Ok(edits)
}
