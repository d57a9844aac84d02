//! The source, held against the table of layers in `docs/architecture.md`.

use lanescope_core::Target;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

/// Each file under `folder` by its path from there, without its tests and comments.
fn sources(folder: &str) -> Vec<(String, String)> {
    let folder = root().join(folder);
    let read = |path: PathBuf| {
        let name = path.strip_prefix(&folder).unwrap().to_str().unwrap().replace('\\', "/");
        let text = fs::read_to_string(&path).unwrap();
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        (name, code.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n"))
    };
    let is_test = |name: &str| name.ends_with("tests.rs") || name.ends_with("wrong_rules.rs");
    files_in(&folder).into_iter().map(read).filter(|(name, _)| !is_test(name)).collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|each: char| !each.is_alphanumeric() && each != '_').filter(|word| !word.is_empty())
}

/// Each layer, with those that it may use.
fn table() -> BTreeMap<String, BTreeSet<String>> {
    let page = fs::read_to_string(root().join("../docs/architecture.md")).unwrap();
    let section = page.split("\n## ").find(|section| section.starts_with("Layers")).unwrap();
    let quoted = |cell: &str| cell.split('`').skip(1).step_by(2).map(String::from).collect::<BTreeSet<_>>();
    let row = |line: &str| {
        let cells: Vec<&str> = line.split('|').collect();
        Some((quoted(cells.get(1)?).pop_first()?, quoted(cells.get(3)?)))
    };
    section.lines().filter(|line| line.starts_with('|')).filter_map(row).collect()
}

/// The first word of each path that begins with `crate::`, or with enough `super::`s to get there.
fn reached_from_root(name: &str, code: &str) -> BTreeSet<String> {
    let depth = name.matches('/').count() + usize::from(!name.ends_with("mod.rs"));
    let code = code.replace(&"super::".repeat(depth.max(1)), "crate::");
    let mut reached = BTreeSet::new();
    for rest in code.split("crate::").skip(1) {
        match rest.strip_prefix('{') {
            Some(list) => {
                reached.extend(list.split(';').next().unwrap().split(',').filter_map(|item| words(item).next()))
            }
            None => reached.extend(words(rest).next()),
        }
    }
    reached.into_iter().map(String::from).collect()
}

#[test]
fn a_layer_uses_only_those_that_the_table_allows() {
    let table = table();
    let mut faults = Vec::new();
    for (name, code) in sources("src") {
        let Some((layer, _)) = name.split_once('/') else { continue };
        let allowed = table.get(layer).unwrap_or_else(|| panic!("the table has no row for `{layer}`"));
        for used in reached_from_root(&name, &code) {
            let is_forbidden = table.contains_key(&used) && used != layer && !allowed.contains(&used);
            if is_forbidden || (layer == "graph" && used == "Target") {
                faults.push(format!("{name} uses {used}"));
            }
        }
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn no_target_uses_another() {
    let all = sources("src/targets");
    let folder = |name: &str| name.split_once('/').map(|(folder, _)| folder.to_owned());
    let folders: BTreeSet<String> = all.iter().filter_map(|(name, _)| folder(name)).collect();
    assert!(folders.len() >= 3);
    for (name, code) in &all {
        let Some(own) = folder(name) else { continue };
        for other in folders.iter().filter(|&other| *other != own) {
            assert!(!code.contains(&format!("::{other}")), "{name} uses {other}");
        }
    }
}

/// A rule's example must be for some target, and the reader knows the triples of LLVM.
#[test]
fn shared_code_names_no_target() {
    let mut names = vec!["llvm.x86".to_owned(), "llvm.aarch64".into(), "llvm.riscv".into()];
    names.extend(Target::ALL.iter().flat_map(|target| [format!("Target::{target:?}"), format!("{:?}", target.name())]));
    let is_example =
        |line: &str| ["target: Target::", "example: "].iter().any(|start| line.trim_start().starts_with(start));
    let shared = sources("src").into_iter().filter(|(name, _)| !name.starts_with("targets/") && name != "options.rs");
    let users = ["../app/src", "../app/viewer/src", "../cli/src"].into_iter().flat_map(sources);
    let mut faults = Vec::new();
    for (file, code) in shared.chain(users) {
        let naming = code.lines().filter(|line| !is_example(line) && names.iter().any(|name| line.contains(name)));
        faults.extend(naming.map(|line| format!("{file}: {}", line.trim())));
    }
    for (file, code) in sources("../lab/src") {
        let variants = names.iter().filter(|name| name.starts_with("Target::") && code.contains(*name));
        faults.extend(variants.map(|name| format!("{file}: {name}")));
    }
    assert_eq!(faults, [""; 0]);
}
