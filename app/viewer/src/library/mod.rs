//! Examples and lessons: those of `static/`, and the lessons that teachers bring.

mod lesson;
pub mod markdown;
mod setup;

pub use lesson::{Lesson, Page, is_lesson};
pub use setup::Setup;

use std::sync::LazyLock;

include!(concat!(env!("OUT_DIR"), "/library.rs"));

pub static EXAMPLES: LazyLock<Vec<Example>> = LazyLock::new(examples);
pub static LESSONS: LazyLock<Vec<Lesson>> = LazyLock::new(|| LESSON_FILES.iter().map(shipped_lesson).collect());

#[derive(Debug, PartialEq)]
pub struct Example {
    pub title: &'static str,
    pub topic: &'static str,
    pub setup: Setup,
}

fn example_file(name: &str) -> Option<&'static str> {
    EXAMPLE_FILES.iter().find(|(file, _)| *file == name).map(|(_, text)| *text)
}

/// The index has a `##` heading for each topic, and a line `- <!-- settings --> Title` for each example.
fn examples() -> Vec<Example> {
    let mut examples = Vec::new();
    let mut topic = "";
    for line in example_file("index.md").unwrap_or_default().lines() {
        if let Some(heading) = line.strip_prefix("## ") {
            topic = heading;
        }
        if let Some((settings, title)) = line.strip_prefix("- <!--").and_then(|item| item.split_once("-->")) {
            let setup = Setup::read(settings).expect("the examples' settings are tested");
            examples.push(Example { title: title.trim(), topic, setup });
        }
    }
    examples
}

/// The file `02-worklist.md` is the lesson `worklist`.
fn shipped_lesson(&(file, markdown): &(&str, &str)) -> Lesson {
    let name = file.trim_end_matches(".md");
    let id = name.split_once('-').map_or(name, |(_, id)| id);
    Lesson::read(id, markdown).unwrap_or_else(|error| panic!("{file}: {error}"))
}
