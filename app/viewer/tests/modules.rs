//! The top-level modules of the viewer and of the page do not import each other in a circle.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// For each module, the names that it takes from the crate's root.
type Imports = BTreeMap<String, BTreeSet<String>>;

fn first_name(path: &str) -> String {
    path.trim_start().chars().take_while(|&each| each.is_alphanumeric() || each == '_').collect()
}

/// The first name of each path that a text begins with: `a` of `a::B`, and `a` and `d` of `{a::{B, C}, d}`.
fn first_names(text: &str) -> Vec<String> {
    if !text.starts_with('{') {
        return vec![first_name(text)];
    }
    let mut names = Vec::new();
    let mut depth = 0;
    for (at, each) in text.char_indices() {
        match each {
            '{' => depth += 1,
            '}' if depth == 1 => break,
            '}' => depth -= 1,
            _ => {}
        }
        if depth == 1 && matches!(each, '{' | ',') {
            names.push(first_name(&text[at + 1..]));
        }
    }
    names
}

fn code_of(file: &Path) -> String {
    let text = std::fs::read_to_string(file).unwrap();
    text.lines().filter(|line| !line.trim_start().starts_with("//")).collect()
}

/// The names that a file or a folder takes from the crate's root, which is `depth` modules up.
fn names_from_root(path: &Path, depth: usize) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    if path.is_dir() {
        for entry in path.read_dir().unwrap() {
            let inner = entry.unwrap().path();
            names.extend(names_from_root(&inner, depth + usize::from(!inner.ends_with("mod.rs"))));
        }
        return names;
    }
    let code = code_of(path);
    for root in ["crate::", &"super::".repeat(depth)] {
        names.extend(code.split(root).skip(1).flat_map(first_names));
    }
    names
}

fn imports(root: &Path) -> Imports {
    let mut imports = Imports::new();
    for entry in root.parent().unwrap().read_dir().unwrap() {
        let path = entry.unwrap().path();
        let module = path.file_stem().unwrap().to_str().unwrap().to_owned();
        let mut names = names_from_root(&path, 1);
        names.remove(&module);
        imports.entry(module).or_default().extend(names);
    }
    // A name that the root re-exports leads on to its module.
    for export in code_of(root).split("pub use ").skip(1) {
        let (module, names) = export.split_once("::").unwrap();
        for name in first_names(names) {
            imports.entry(name).or_default().insert(module.into());
        }
    }
    imports
}

/// Follows every import from the end of `trail`, and fails on coming back to it.
fn follow<'a>(imports: &'a Imports, trail: &mut Vec<&'a str>, cleared: &mut BTreeSet<&'a str>) {
    let module = *trail.last().unwrap();
    for next in imports.get(module).into_iter().flatten() {
        assert!(!trail.contains(&next.as_str()), "a circle of imports: {} → {next}", trail.join(" → "));
        if !cleared.contains(next.as_str()) {
            trail.push(next);
            follow(imports, trail, cleared);
            trail.pop();
        }
    }
    cleared.insert(module);
}

#[test]
fn no_modules_import_each_other_in_a_circle() {
    for (root, user, used) in [("src/lib.rs", "session", "frame"), ("../src/main.rs", "components", "store")] {
        let imports = imports(&Path::new(env!("CARGO_MANIFEST_DIR")).join(root));
        assert!(imports[user].contains(used), "the imports beside {root} were not read");
        for module in imports.keys() {
            follow(&imports, &mut vec![module], &mut BTreeSet::new());
        }
    }
}
