//! LLVM's names for processors and features, and the targets that they come to.

use super::{FAMILIES, Family, describe, family};
use crate::Target;
use crate::graph::Feature;
use std::collections::BTreeSet;

/// What LLVM calls the machines of one architecture. Names are separated by spaces, and one that ends in `*` stands for
/// all that begin so.
pub struct Machines {
    /// The target that a triple alone picks.
    pub usual: Target,
    /// Processors, and the features that they have. The first entry that fits counts.
    pub processors: &'static [(&'static str, &'static str)],
    /// Features, and those that they bring with them. The first entry that fits counts.
    pub implied: &'static [(&'static str, &'static str)],
    /// What each extension is for.
    pub summaries: &'static [(&'static str, &'static str)],
    /// The vector extensions that no target has, the greatest first, each with the name that people know.
    pub missing: &'static [(&'static str, &'static str)],
    /// The features under which values are passed in another way, the greatest first.
    pub changes_convention: &'static [Feature],
    /// A feature that lies between two targets, and gets the greater.
    pub rounds_up: Option<(Feature, Target)>,
    /// Extensions that a target has if it is chosen. If the input picks it, the input must ask for them too.
    pub only_if_asked: &'static str,
}

fn look_up(table: &[(&str, &'static str)], name: &str) -> Option<&'static str> {
    let fits = |pattern: &str| pattern.strip_suffix('*').map_or(pattern == name, |start| name.starts_with(start));
    table.iter().find(|(patterns, _)| patterns.split_whitespace().any(fits)).map(|entry| entry.1)
}

impl Machines {
    /// A feature and all that it brings with it.
    fn closure<'a>(&self, feature: &'a str) -> Vec<&'a str> {
        let implied = look_up(self.implied, feature).unwrap_or_default().split_whitespace();
        implied.flat_map(|each| self.closure(each)).chain([feature]).collect()
    }

    fn processor(&self, name: &str) -> Option<&'static str> {
        look_up(self.processors, &name.replace('_', "-"))
    }
}

impl Family {
    /// The features that its targets have or can be given, and those that they are known to lack.
    fn known(&self) -> impl Iterator<Item = &'static str> {
        let own = self.targets.iter().flat_map(|target| target.1).chain(self.extensions);
        own.map(|each| each.0).chain(self.machines.missing.iter().map(|each| each.0))
    }

    /// The feature is one of those, or brings one with it.
    fn knows(&self, feature: &str) -> bool {
        let brought = self.machines.closure(feature);
        self.known().any(|each| brought.contains(&each))
    }
}

/// The features of one architecture that are switched on.
#[derive(Clone)]
pub struct Switches {
    family: &'static Family,
    on: BTreeSet<&'static str>,
}

impl Switches {
    pub fn of(target: Target) -> Self {
        let (family, own) = describe(target);
        Self { family, on: own.iter().map(|feature| feature.0).collect() }
    }

    /// Those that every target has of the architecture that this one is for.
    pub fn least(target: Target) -> Self {
        Self::of(family(target).targets[0].0)
    }

    pub fn has(&self, feature: &str) -> bool {
        self.on.contains(feature)
    }

    /// With the features of a processor, if it is known.
    pub fn with_processor(mut self, name: &str) -> Self {
        let features = self.family.machines.processor(name).unwrap_or_default();
        features.split_whitespace().for_each(|feature| self.switch_on(feature));
        self
    }

    /// After a list such as `+aes,-avx`. To switch a feature off is to switch off all that need it.
    pub fn with(mut self, list: &str) -> Self {
        let machines = self.family.machines;
        for word in list.split(',') {
            match word.strip_prefix('-') {
                Some(feature) => self.on.retain(|each| !machines.closure(each).contains(&feature)),
                None => self.switch_on(word.trim_start_matches('+')),
            }
        }
        self
    }

    fn switch_on(&mut self, feature: &str) {
        let brought = self.family.machines.closure(feature);
        self.on.extend(self.family.known().filter(|each| brought.contains(each)));
    }

    pub fn without_unasked(mut self) -> Self {
        self.family.machines.only_if_asked.split(' ').for_each(|feature| _ = self.on.remove(feature));
        self
    }

    /// Without what the greatest target that these allow has beyond this one.
    pub fn held_to(mut self, target: Target) -> Self {
        for feature in describe(self.target()).1.iter().filter(|feature| !describe(target).1.contains(feature)) {
            self.on.remove(feature.0);
        }
        self
    }

    /// The first feature of a target that is off. Extensions do not count, since a target can do without them.
    pub fn lacks(&self, target: Target) -> Option<&'static str> {
        let needed = describe(target).1.iter().filter(|feature| !self.family.extensions.contains(feature));
        needed.map(|feature| feature.0).find(|feature| !self.has(feature))
    }

    /// The greatest target that needs no more than these, or else the least; unless they are rounded up.
    pub fn target(&self) -> Target {
        if let Some((_, target)) = self.family.machines.rounds_up.filter(|(feature, _)| self.has(feature.0)) {
            return target;
        }
        let mut targets = self.family.targets.iter().map(|entry| entry.0);
        targets.rfind(|&target| self.lacks(target).is_none()).unwrap_or(self.family.targets[0].0)
    }

    /// What a target needs, and the extensions that are on.
    pub fn features(&self, target: Target) -> Vec<Feature> {
        let extensions = self.family.extensions;
        let needed = describe(target).1.iter().filter(|feature| !extensions.contains(feature));
        needed.chain(extensions.iter().filter(|feature| self.has(feature.0))).copied().collect()
    }

    /// The name of the greatest vector extension that is on, and that no target has.
    pub fn missing(&self) -> Option<&'static str> {
        self.family.machines.missing.iter().find(|(feature, _)| self.has(feature)).map(|entry| entry.1)
    }

    /// The feature that is on and changes how values are passed.
    pub fn other_convention(&self) -> Option<Feature> {
        self.family.machines.changes_convention.iter().copied().find(|feature| self.has(feature.0))
    }
}

/// The usual target of an architecture, which is named as in a triple or by `-march`.
pub fn of_architecture(name: &str) -> Option<Target> {
    let name = name.replace('-', "_");
    let family = FAMILIES.into_iter().find(|family| family.architectures.contains(&name.as_str()))?;
    Some(family.machines.usual)
}

/// The usual target of the only architecture that has this processor, or else the first of these features.
pub fn of_names(processor: &str, features: &str) -> Option<Target> {
    let only = |test: &dyn Fn(&Family) -> bool| {
        let mut families = FAMILIES.into_iter().filter(|family| test(family));
        families.next().filter(|_| families.next().is_none()).map(|family| family.machines.usual)
    };
    let mut added = features.split(',').filter_map(|word| word.strip_prefix('+'));
    only(&|family| family.machines.processor(processor).is_some())
        .or_else(|| added.find_map(|feature| only(&|family| family.knows(feature))))
}

pub fn knows_processor(target: Target, name: &str) -> bool {
    name.is_empty() || family(target).machines.processor(name).is_some()
}

pub fn knows_feature(target: Target, name: &str) -> bool {
    family(target).knows(name)
}

pub fn summary(target: Target, extension: &str) -> &'static str {
    look_up(family(target).machines.summaries, extension).unwrap_or_default()
}
