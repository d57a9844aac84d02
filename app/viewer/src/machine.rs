//! Changing the target and its extensions, and the changes that the engine's messages propose.

use lanescope_core::trace::Extension;
use lanescope_core::{Options, Target};

fn feature(word: &str) -> &str {
    word.trim_start_matches(['+', '-'])
}

/// Features that are no extension of the new target go, since they would move it or mean nothing there.
pub fn with_target(options: &Options, target: Target) -> Options {
    let mut options = options.clone();
    options.target = Some(target);
    options.mattr.retain(|word| target.extensions().any(|name| name == feature(word)));
    options
}

/// An extension as these options will leave it, so that its switch need not wait for the compiler.
pub fn foreseen(options: &Options, extension: &Extension) -> Extension {
    let word = options.mattr.iter().rfind(|word| feature(word) == extension.name);
    let mut extension = extension.clone();
    extension.is_on = word.map_or(extension.is_in_input, |word| word.starts_with('+'));
    extension
}

/// With the extension switched the other way. The options name it only if the input says otherwise.
pub fn with_switched(options: &Options, extension: &Extension) -> Options {
    let mut options = options.clone();
    let before = options.mattr.len();
    options.mattr.retain(|word| feature(word) != extension.name);
    // If they did not name it, another of their features may have brought it along.
    let was_named = options.mattr.len() < before;
    let wants_on = !extension.is_on;
    if wants_on != extension.is_in_input || !was_named {
        options.mattr.push(format!("{}{}", if wants_on { '+' } else { '-' }, extension.name));
    }
    options
}

/// The options that a message proposes in the words of the command line, each with a label for a button.
pub fn remedies(message: &str, options: &Options, extensions: &[Extension]) -> Vec<(String, Options)> {
    let mut remedies = Vec::new();
    for &target in Target::ALL {
        if message.lines().any(|line| line.ends_with(&format!("pick the target {}", target.name()))) {
            remedies.push((format!("Compile for {}", target.name()), with_target(options, target)));
        }
    }
    for extension in extensions.iter().filter(|extension| !extension.is_on) {
        if message.contains(&format!("`--mattr +{}`", extension.name)) {
            remedies.push((format!("Switch on {}", extension.name), with_switched(options, extension)));
        }
    }
    if message.contains("`--skip-instcombine`") {
        let mut options = options.clone();
        options.skip_instcombine = true;
        remedies.push(("Skip InstCombine".into(), options));
    }
    remedies
}
