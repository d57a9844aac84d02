//! Lists the files of `static/examples` and `static/lessons` as Rust tables.

use std::path::{Path, PathBuf};

fn main() {
    let tables = table("EXAMPLE_FILES", "../../static/examples") + &table("LESSON_FILES", "../../static/lessons");
    std::fs::write(Path::new(&std::env::var_os("OUT_DIR").unwrap()).join("library.rs"), tables).unwrap();
}

/// The name and the text of each file, in the order of the names.
fn table(name: &str, directory: &str) -> String {
    println!("cargo::rerun-if-changed={directory}");
    let entries = Path::new(directory).read_dir().unwrap();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let rows: String =
        paths.iter().map(|path| format!("({:?}, {:?}),", path.file_name().unwrap(), read(path))).collect();
    format!("const {name}: &[(&str, &str)] = &[{rows}];\n")
}

fn read(path: &Path) -> String {
    std::fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}
