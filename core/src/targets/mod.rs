//! The list of targets. Each folder holds all that is particular to one.

mod aarch64;
mod riscv;
mod x86;

use crate::Target;
use crate::isa::Backend;
use crate::rewrite::Rule;

/// An architecture, with its feature levels.
pub struct Family {
    /// The last is the one that a triple picks.
    targets: &'static [Target],
    /// The first words of its triples.
    architectures: &'static [&'static str],
    rules: &'static [&'static [Rule]],
    /// From the target, and whether Intel syntax is wanted.
    backend: fn(Target, bool) -> Box<dyn Backend>,
}

/// The first is the default.
static FAMILIES: [&Family; 3] = [&x86::FAMILY, &aarch64::FAMILY, &riscv::FAMILY];

fn family(test: impl Fn(&Family) -> bool) -> &'static Family {
    FAMILIES.into_iter().find(|family| test(family)).unwrap_or(FAMILIES[0])
}

pub fn backend(target: Target, intel: bool) -> Box<dyn Backend> {
    (family(|family| family.targets.contains(&target)).backend)(target, intel)
}

/// The rules of one target, or of all.
pub fn rules(target: Option<Target>) -> impl Iterator<Item = &'static Rule> {
    let families = FAMILIES.into_iter().filter(move |family| target.is_none_or(|each| family.targets.contains(&each)));
    families.flat_map(|family| family.rules).copied().flatten()
}

/// The target that a module's triple asks for.
pub fn of_triple(triple: Option<&str>) -> Target {
    let architecture = triple.and_then(|triple| triple.split('-').next()).unwrap_or_default();
    let targets = family(|family| family.architectures.contains(&architecture)).targets;
    targets[targets.len() - 1]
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
            let backend = backend(target, false);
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
