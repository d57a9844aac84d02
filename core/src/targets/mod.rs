//! The list of targets. Each folder holds all that is particular to one.

mod aarch64;
mod x86;

use crate::Target;
use crate::isa::Backend;
use crate::rewrite::Rule;

pub fn backend(target: Target, intel: bool) -> Box<dyn Backend> {
    match target {
        Target::Sse2 | Target::Ssse3 | Target::Sse41 => Box::new(x86::X86::new(target, intel)),
        Target::Neon => Box::new(aarch64::AArch64::new()),
    }
}

/// The rules of one target, or of all.
pub fn rules(target: Option<Target>) -> impl Iterator<Item = &'static Rule> {
    let families = [
        (x86::RULES, target != Some(Target::Neon)),
        (aarch64::RULES, target.is_none_or(|target| target == Target::Neon)),
    ];
    families.into_iter().filter(|family| family.1).flat_map(|family| family.0).copied().flatten()
}

/// The target that a module's triple asks for.
pub fn of_triple(triple: Option<&str>) -> Target {
    match triple.and_then(|triple| triple.split('-').next()) {
        Some("aarch64" | "arm64") => Target::Neon,
        _ => Target::Sse41,
    }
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
            missing
                .extend(mnemonics.filter(|mnemonic| !mnemonic.is_empty() && backend.syntax().help(mnemonic).is_none()));
        }
        missing.dedup();
        assert_eq!(missing, [""; 0]);
    }
}
