//! Turns `static/examples` and `static/lessons` into Rust tables, so that the page needs no Markdown parser.

use std::path::{Path, PathBuf};

fn main() {
    let root = Path::new("../../static");
    let (examples, lessons) = (root.join("examples"), root.join("lessons"));
    println!("cargo::rerun-if-changed={}\ncargo::rerun-if-changed={}", examples.display(), lessons.display());

    let files: String = files_in(&examples)
        .iter()
        .filter(|path| !path.ends_with("index.md"))
        .map(|path| format!("({:?}, {:?}),", path.file_name().unwrap(), read(path)))
        .collect();
    let lessons: String = files_in(&lessons).iter().map(|path| lesson(path)).collect();
    let examples = index(&read(&examples.join("index.md")));
    let tables = format!(
        "const FILES: &[(&str, &str)] = &[{files}];
         pub static EXAMPLES: &[Example] = &[{examples}];
         pub static LESSONS: &[Lesson] = &[{lessons}];"
    );
    std::fs::write(Path::new(&std::env::var_os("OUT_DIR").unwrap()).join("library.rs"), tables).unwrap();
}

fn read(path: &Path) -> String {
    std::fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

fn files_in(directory: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> = directory.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

/// From `<!-- file.ll key=value ... -->`, and what follows it.
fn setup(text: &str) -> (String, &str) {
    let comment = text.trim_start().strip_prefix("<!-- ").and_then(|rest| rest.split_once(" -->"));
    let (comment, rest) = comment.unwrap_or_else(|| panic!("expected `<!-- file settings -->` at: {text}"));
    let (file, settings) = comment.split_once(' ').unwrap_or((comment, ""));
    (format!("Setup {{ file: {file:?}, settings: {settings:?} }}"), rest)
}

/// Each `##` section, as its title and its text.
fn sections(markdown: &str) -> impl Iterator<Item = (&str, &str)> {
    markdown.split("\n## ").skip(1).filter_map(|section| section.split_once('\n'))
}

fn index(markdown: &str) -> String {
    let items = sections(markdown)
        .flat_map(|(topic, list)| list.lines().filter_map(move |line| Some((topic, line.strip_prefix("- ")?))));
    let example = |(topic, item)| {
        let (setup, title) = setup(item);
        format!("Example {{ title: {:?}, topic: {topic:?}, setup: {setup} }},", title.trim())
    };
    items.map(example).collect()
}

fn lesson(path: &Path) -> String {
    let markdown = read(path);
    let id = path.file_stem().unwrap().to_str().unwrap().trim_start_matches(|c: char| c.is_ascii_digit() || c == '-');
    let head = markdown.split("\n## ").next().unwrap();
    let (title, summary) = head.trim_start_matches("# ").split_once('\n').unwrap();
    let page = |(title, text): (&str, &str)| {
        let (setup, text) = setup(text);
        let mut html = String::new();
        pulldown_cmark::html::push_html(&mut html, pulldown_cmark::Parser::new(text));
        format!("Page {{ title: {title:?}, html: {html:?}, setup: {setup} }},")
    };
    let pages: String = sections(&markdown).map(page).collect();
    format!("Lesson {{ id: {id:?}, title: {title:?}, summary: {:?}, pages: &[{pages}] }},", summary.trim())
}
