//! Pairs of functions: finding them, and deciding whether the second refines the first.

use super::values::parameters;
use super::{Exploration, no_such_function, reader};
use crate::Diagnostic;
use crate::graph::{Function, Signature, Typed};
use crate::prove::{EFFORT, Functions};
use crate::text::{Module, Purpose};
use crate::trace::{Pair, Trace, Verification};
use rustc_hash::FxHashSet;

impl Pair {
    pub fn new(source: impl Into<String>, target: impl Into<String>) -> Self {
        Self { source: source.into(), target: target.into() }
    }

    /// The pairs among functions of these names: `src` and `tgt` with the same suffix, or else with the same prefix.
    pub fn among(names: &[String]) -> Vec<Pair> {
        let known: FxHashSet<&str> = names.iter().map(String::as_str).collect();
        let pair = |name: &String| {
            let by_suffix = name.strip_prefix("src").map(|suffix| format!("tgt{suffix}"));
            let by_prefix = name.strip_suffix("src").map(|prefix| format!("{prefix}tgt"));
            let target = by_suffix.into_iter().chain(by_prefix).find(|target| known.contains(target.as_str()))?;
            Some(Pair::new(name, target))
        };
        names.iter().filter_map(pair).collect()
    }
}

/// Reads the input once, and decides in turn the pair that is given, or else every one that [`Pair::among`] finds.
///
/// A pair whose two signatures differ gives an error of its own.
pub fn verify(
    source: &str,
    pair: Option<&Pair>,
) -> Result<impl Iterator<Item = Result<Verification, Diagnostic>> + use<>, Diagnostic> {
    let (mut module, text) = (read_for_proof(source)?, source.to_owned());
    let pairs = chosen(&mut module, pair)?;
    Ok(pairs.into_iter().map(move |pair| {
        let [source, target] = sides_of(&module, &pair)?;
        let parameters = parameters(source);
        let (proof, tested) = Functions { source, target, text: &text }.verify(EFFORT);
        Ok(Verification { pair, parameters, proof, tested, notes: std::mem::take(&mut module.notes) })
    }))
}

/// The source and the target as they are written, with no steps. Each `range`, `nofpclass` and `noundef` is a node.
pub fn explore_pair(source: &str, pair: &Pair) -> Result<[Exploration; 2], Diagnostic> {
    let module = read_for_proof(source)?;
    let heading = Trace { source: source.into(), functions: names(&module), ..Trace::default() };
    Ok(sides_of(&module, pair)?.map(|function| Exploration::as_written(heading.clone(), function.clone())))
}

/// The question whether the target refines the source, as a script in SMT-LIB to which `unsat` means yes.
/// It is for the pair that is given, or else for the only one.
pub fn smt_lib(source: &str, pair: Option<&Pair>) -> Result<String, Diagnostic> {
    let (mut module, text) = (read_for_proof(source)?, source);
    let [pair] = &chosen(&mut module, pair)?[..] else {
        return Err(Diagnostic::new("the input has several pairs").hint("name one with --source and --against"));
    };
    let [source, target] = sides_of(&module, pair)?;
    Functions { source, target, text }.query().map_err(|why| Diagnostic::new(why).at(source.span))
}

pub(crate) fn read_for_proof(source: &str) -> Result<Module, Diagnostic> {
    reader(Purpose::Proof).read(source)
}

fn names(module: &Module) -> Vec<String> {
    module.functions.iter().map(|function| function.name.clone()).collect()
}

/// The pair that is given, or else at least one. Half a pair gets a note.
fn chosen(module: &mut Module, given: Option<&Pair>) -> Result<Vec<Pair>, Diagnostic> {
    if let Some(pair) = given {
        return Ok(vec![pair.clone()]);
    }
    let names = names(module);
    let pairs = Pair::among(&names);
    if pairs.is_empty() {
        let hint = "call them @src and @tgt, or @src_NAME and @tgt_NAME, or name two with --source and --against";
        return Err(Diagnostic::new("the input has no pair of functions").hint(hint));
    }
    let paired: FxHashSet<&String> = pairs.iter().flat_map(|pair| [&pair.source, &pair.target]).collect();
    let is_half = |name: &&String| ["src", "tgt"].iter().any(|word| name.starts_with(word) || name.ends_with(word));
    for name in names.iter().filter(is_half).filter(|name| !paired.contains(name)) {
        module.notes.push(format!("@{name} has no partner, and was left out."));
    }
    Ok(pairs)
}

/// The two functions, if they have one type.
pub(crate) fn sides_of<'m>(module: &'m Module, pair: &Pair) -> Result<[&'m Function; 2], Diagnostic> {
    let named = |name: &str| {
        let found = module.functions.iter().find(|function| function.name == name);
        found.ok_or_else(|| no_such_function(&names(module), name))
    };
    let (source, target) = (named(&pair.source)?, named(&pair.target)?);
    let [wanted, found] = [source, target].map(|function| types(&function.signature));
    if wanted != found {
        let message = format!("@{} has the type {found}, but @{} has {wanted}", target.name, source.name);
        let hint = "the two must take the same arguments, used or not, and return the same type";
        return Err(Diagnostic::new(message).at(target.span).hint(hint));
    }
    Ok([source, target])
}

pub(crate) fn have_one_type(source: &Function, target: &Function) -> bool {
    types(&source.signature) == types(&target.signature)
}

/// As in `i8 (i8, i1)`, with aggregates taken apart.
fn types(signature: &Signature) -> String {
    let list = |values: &[Typed]| values.iter().map(|value| value.ty.to_string()).collect::<Vec<_>>().join(", ");
    let results = match signature.results.len() {
        0 => "void".into(),
        1 => list(&signature.results),
        _ => format!("{{ {} }}", list(&signature.results)),
    };
    format!("{results} ({})", list(&signature.params))
}
