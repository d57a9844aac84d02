//! Reads the rules in `rules/`, and writes them out with an index by the operations that they start from.

// The script needs only a part of the modules that it shares with the library.
#![allow(dead_code, unused_imports)]

#[path = "src/diagnostic.rs"]
mod diagnostic;
#[path = "src/graph/mod.rs"]
mod graph;
#[path = "src/notation/mod.rs"]
mod notation;

use diagnostic::{Diagnostic, Span};
use notation::{Body, Declaration};
use std::collections::BTreeSet;
use std::{env, fs, io, path::Path};

#[derive(Default)]
struct Index {
    rules: Vec<String>,
    entries: Vec<String>,
}

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=rules");
    let mut paths = fs::read_dir("rules")?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    let mut index = Index::default();
    for path in paths {
        let text = fs::read_to_string(&path)?;
        for error in notation::declarations(&text).iter().filter_map(|each| index.add(&text, each).err()) {
            let (line, column) = error.span.unwrap_or_default().position(&text);
            println!("cargo::error={}:{line}:{column}: {error}", path.display());
        }
    }
    let rules = format!("static RULES: &[Compiled] = &[\n{}];\n", index.rules.concat());
    let entries = format!("static ENTRIES: [Entry; {}] = [\n{}];\n", index.entries.len(), index.entries.concat());
    fs::write(Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join("rules.rs"), rules + &entries)
}

impl Index {
    fn add(&mut self, text: &str, rule: &Declaration) -> Result<(), Diagnostic> {
        rule.error.clone().map_or(Ok(()), Err)?;
        let Body::Cases(cases) = &rule.body else { return Err(Diagnostic::new("a built-in rule has the short form")) };
        let (mut pattern, mut roots, mut heads, first) = (String::new(), BTreeSet::new(), 0u128, self.entries.len());
        let mut entries = Vec::new();
        for range in cases {
            let (start, end) = (pattern.len(), pattern.len() + range.len());
            pattern += &text[range.clone()];
            pattern += "\n";
            for variant in 0..notation::variants(text, range.clone())? {
                let case = notation::parse(text, range.clone(), variant)?;
                roots.extend(case.opcodes().iter().map(|opcode| format!("Opcode::{opcode:?},")));
                for head in case.heads() {
                    heads |= 1 << head;
                    entries.push((head, format!("Entry({head}, {}, {start}, {end}, {variant}),\n", case.key())));
                }
            }
        }
        entries.sort_by_key(|&(head, _)| head);
        self.entries.extend(entries.into_iter().map(|(_, entry)| entry));
        let [id, title, why, llvm] = ["Name", "Title", "Why", "LLVM"].map(|name| rule.joined(name, " "));
        let [example, near_miss] = ["Example", "Miss"].map(|name| rule.joined(name, "\n"));
        let (pattern, roots, last) = (pattern.trim_end(), String::from_iter(roots), self.entries.len());
        self.rules.push(format!(
            "Compiled {{ id: {id:?}, title: {title:?}, why: {why:?}, llvm: {llvm:?}, example: {example:?}, \
             near_miss: {near_miss:?}, pattern: {pattern:?}, roots: &[{roots}], heads: {heads}, \
             entries: {first}..{last} }},\n"
        ));
        Ok(())
    }
}
