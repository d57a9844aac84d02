//! The list of targets. Each folder holds all that is particular to one.

mod aarch64;
mod instructions;
mod intrinsics;
pub mod machines;
mod meanings;
mod riscv;
mod shorthand;
mod x86;

use crate::Target;
use crate::graph::{Code, Feature, Graph, NodeId, Value};
use crate::isa::Backend;
use crate::rewrite::{Cx, Rule, RuleTable, Step};
use crate::text::intrinsics::{Found, Recogniser, Site};

/// An architecture.
pub struct Family {
    /// Each with its features, from the fewest to the most.
    targets: &'static [(Target, &'static [Feature])],
    /// The first words of its triples. The first of them is its name.
    architectures: &'static [&'static str],
    /// The features that any of its targets can be given besides its own.
    extensions: &'static [Feature],
    machines: &'static machines::Machines,
    has_intel_syntax: bool,
    rules: &'static [&'static [Rule]],
    /// From the target, its features, and whether Intel syntax is wanted.
    backend: fn(Target, Vec<Feature>, bool) -> Box<dyn Backend>,
    intrinsic: Recogniser,
    /// What a call of one of its intrinsics becomes in the DAG, unless that is just the operation inside.
    open_intrinsic: fn(&mut Cx, NodeId) -> Option<Value>,
    /// Tells the vector unit how many lanes to work on, if it must be told.
    set_modes: Option<SetModes>,
}

type SetModes = fn(&Graph, &mut Code, &RuleTable) -> Vec<Step>;

static FAMILIES: [&Family; 3] = [&x86::FAMILY, &aarch64::FAMILY, &riscv::FAMILY];

/// A target's family and its features.
fn describe(target: Target) -> (&'static Family, &'static [Feature]) {
    let entry = |family: &'static Family| Some((family, family.targets.iter().find(|each| each.0 == target)?.1));
    FAMILIES.into_iter().find_map(entry).expect("every target is in a family")
}

fn family(target: Target) -> &'static Family {
    describe(target).0
}

impl Target {
    /// The first word of its triples, such as `x86_64`.
    pub fn architecture(self) -> &'static str {
        family(self).architectures[0]
    }

    /// What it has beyond its architecture, by the names of LLVM's `-mattr`.
    pub fn features(self) -> impl Iterator<Item = &'static str> {
        describe(self).1.iter().map(|feature| feature.0)
    }

    /// What [`Options::mattr`](crate::Options::mattr) or a function's attributes can add to its own features.
    pub fn extensions(self) -> impl Iterator<Item = &'static str> {
        let (family, own) = describe(self);
        // One that needs a greater target does not count.
        let raises = move |name: &str| machines::Switches::of(self).with(name).target() != self;
        family
            .extensions
            .iter()
            .filter(|feature| !own.contains(feature))
            .map(|feature| feature.0)
            .filter(move |name| !raises(name))
    }

    /// Whether [`Options::intel`](crate::Options::intel) changes its assembly.
    pub fn has_intel_syntax(self) -> bool {
        family(self).has_intel_syntax
    }
}

pub fn backend(target: Target, features: Vec<Feature>, intel: bool) -> Box<dyn Backend> {
    (family(target).backend)(target, features, intel)
}

/// The rules of one target, or of all.
pub fn rules(target: Option<Target>) -> impl Iterator<Item = Rule> {
    let families = target.map_or(FAMILIES.to_vec(), |target| vec![family(target)]);
    let own = families.into_iter().flat_map(|family| family.rules).copied().flatten();
    std::iter::once(intrinsics::OPEN).chain(own.copied())
}

/// The intrinsics of every target are read, whichever is compiled for.
pub fn intrinsic(name: &str, site: &Site) -> Found {
    FAMILIES.into_iter().find_map(|family| (family.intrinsic)(name, site).transpose()).transpose()
}

pub fn set_modes(target: Target, graph: &Graph, code: &mut Code, rules: &RuleTable) -> Vec<Step> {
    family(target).set_modes.map_or_else(Vec::new, |set| set(graph, code, rules))
}

/// The meaning of the longest stem in `table` that `mnemonic` begins with, and the rest of the mnemonic.
fn by_stem<'a>(table: &[(&str, &'static str)], mnemonic: &'a str) -> Option<(&'static str, &'a str)> {
    let stems = table.iter().flat_map(|(stems, meaning)| stems.split(' ').map(move |stem| (stem, *meaning)));
    stems.filter_map(|(stem, meaning)| Some((meaning, mnemonic.strip_prefix(stem)?))).min_by_key(|(_, rest)| rest.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_mnemonic_has_help() {
        let mut missing = Vec::new();
        for &target in Target::ALL {
            let all = describe(target).1.iter().chain(family(target).extensions).copied().collect();
            let backend = backend(target, all, false);
            let lines = backend
                .table()
                .instructions
                .iter()
                .flat_map(|row| row.text.split(" || ").flat_map(|form| form.split("; ")));
            let mnemonics = lines
                .flat_map(|line| line.split(' ').next().unwrap().split(['|', '/']))
                .map(|each| each.replace('_', ""));
            missing.extend(mnemonics.filter(|mnemonic| {
                !mnemonic.is_empty() && !mnemonic.ends_with(':') && backend.syntax().help(mnemonic).is_none()
            }));
        }
        missing.dedup();
        assert_eq!(missing, [""; 0]);
    }
}
