//! Reading a lesson. `docs/lessons.md` gives the format.

use super::Setup;
use super::markdown::{self, Block, Kind};
use lanescope_core::Diagnostic;

/// A teacher's lesson goes into each history entry and link.
const LARGEST: usize = 100_000;
/// Each may hold a copy of the input of the page before.
const MOST_PAGES: usize = 100;

#[derive(Debug, PartialEq)]
pub struct Lesson {
    pub id: String,
    pub title: String,
    pub summary: String,
    /// There is at least one.
    pub pages: Vec<Page>,
    pub markdown: String,
}

#[derive(Debug, PartialEq)]
pub struct Page {
    pub title: String,
    pub text: Vec<Block>,
    pub setup: Setup,
}

/// Whether a text is meant as a lesson, even a faulty one. No IR begins with `#`.
pub fn is_lesson(text: &str) -> bool {
    text.trim_start().starts_with("# ") && text.contains("\n## ") && !crate::is_recording(text)
}

impl Lesson {
    /// The id of a lesson that is not shipped.
    pub const OWN: &str = "own";

    /// The message of an error begins with its line.
    pub fn read(id: &str, markdown: &str) -> Result<Self, Diagnostic> {
        if markdown.len() > LARGEST {
            let error = Diagnostic::new(format!("it is larger than {} kB", LARGEST / 1000));
            return Err(error.hint("split it into several lessons"));
        }
        let blocks = markdown::blocks(markdown).map_err(|(line, cause)| on_line(line, Diagnostic::new(cause)))?;
        let mut sections = blocks.chunk_by(|_, next| next.kind != Kind::Heading(2));
        let head = sections.next().unwrap_or_default();
        let Some((title, summary)) = head.split_first().filter(|(title, _)| title.kind == Kind::Heading(1)) else {
            let line = head.first().map_or(1, |block| block.line);
            return Err(on_line(line, Diagnostic::new("a lesson begins with its title").hint("write `# Title`")));
        };
        let mut pages: Vec<Page> = Vec::new();
        for section in sections {
            if pages.len() == MOST_PAGES {
                return Err(on_line(section[0].line, Diagnostic::new(format!("there are over {MOST_PAGES} pages"))));
            }
            pages.push(page(section, pages.last())?);
        }
        if pages.is_empty() {
            return Err(on_line(title.line, Diagnostic::new("the lesson has no page").hint("each begins with `## `")));
        }
        let summary: Vec<&str> = summary.iter().map(|block| block.text.as_str()).collect();
        Ok(Self {
            id: id.into(),
            title: title.text.clone(),
            summary: summary.join(" "),
            pages,
            markdown: markdown.into(),
        })
    }
}

fn on_line(line: usize, mut error: Diagnostic) -> Diagnostic {
    error.message = format!("line {line}: {}", error.message);
    error
}

/// From its heading and the blocks under that.
fn page(section: &[Block], previous: Option<&Page>) -> Result<Page, Diagnostic> {
    let heading = &section[0];
    let mut blocks = section[1..].iter().peekable();
    let mut setup = match blocks.next_if(|block| block.kind == Kind::Comment) {
        Some(comment) => Setup::read(&comment.text).map_err(|error| on_line(comment.line, error))?,
        None => Setup::default(),
    };
    let mut text = Vec::new();
    for block in blocks {
        match &block.kind {
            Kind::Code(language) if language == "llvm" => fill(&mut setup.source, block, "input")?,
            Kind::Code(language) if language == "rules" => fill(&mut setup.rules, block, "rules")?,
            Kind::Comment if block.text.contains('=') => {
                let error = Diagnostic::new("these settings would have no effect");
                return Err(on_line(block.line, error.hint("put them all in one comment, right under the heading")));
            }
            Kind::Comment => {}
            _ => text.push(block.clone()),
        }
    }
    if setup.source.is_empty() {
        let Some(previous) = previous else {
            let error = Diagnostic::new("the first page has no input").hint("put IR in a block marked `llvm`");
            return Err(on_line(heading.line, error));
        };
        (setup.file, setup.source) = (previous.setup.file.clone(), previous.setup.source.clone());
    }
    Ok(Page { title: heading.text.clone(), text, setup })
}

fn fill(slot: &mut String, block: &Block, name: &str) -> Result<(), Diagnostic> {
    if !slot.is_empty() {
        let error = Diagnostic::new(format!("this page has its {name} already"));
        return Err(on_line(block.line, error.hint("a block that is only to be read takes no mark")));
    }
    *slot = block.text.clone();
    Ok(())
}
