//! Permalinks: everything needed to reopen a view, in the fragment of a URL. `docs/links.md` gives the format.
//!
//! ```
//! use lanescope_core::{Options, link::Link};
//!
//! let url = Link::new("define void @f() { ret void }", Options::default()).to_url("https://example.org/");
//! let (link, notes) = Link::read(&url)?;
//! assert!(link.source.starts_with("define") && notes.is_empty());
//! # Ok::<(), lanescope_core::Diagnostic>(())
//! ```

mod fields;
mod pasted;
mod step;
mod wire;

pub use step::{Landing, StepName};

use crate::trace::{Inputs, NodeId};
use crate::{Diagnostic, Options};

/// Where `./x serve` puts the page.
pub const DEFAULT_BASE: &str = "http://127.0.0.1:8080/";

/// Longer URLs are refused or cut by common servers, chat programs and issue trackers.
pub const COMFORTABLE_LENGTH: usize = 8000;

#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Link {
    /// The version of the engine that made the link.
    pub engine: String,
    /// LLVM IR, a sequence of its states, or an excerpt of an LLVM log (see [`crate::log::is_log`]).
    pub source: String,
    pub options: Options,
    pub step: Option<StepName>,
    /// The selected node. It means something only if the step is found exactly.
    pub node: Option<NodeId>,
    pub inputs: Option<Inputs>,
    /// Words that choose among a viewer's modes, such as `diff`. A viewer ignores those that it does not know.
    pub view: Vec<String>,
    /// Code from elsewhere that a viewer shows beside ours.
    pub assembly: Option<String>,
}

impl Link {
    pub fn new(source: impl Into<String>, options: Options) -> Self {
        Self { engine: crate::VERSION.into(), source: source.into(), options, ..Self::default() }
    }

    /// The link to the page at `base`. Any fragment of `base` is dropped.
    pub fn to_url(&self, base: &str) -> String {
        let page = base.split('#').next().unwrap_or_default();
        format!("{page}#{}", wire::pack(&format!("{}\n{}", fields::write(self), self.source)))
    }

    /// Reads anything that [`is_link`], repairing what chat programs do to links. The notes name what was not
    /// understood and therefore left out: a field, a target or a replay. Disabled rules are kept, known or not; see
    /// [`Link::drop_unknown_rules`].
    pub fn read(text: &str) -> Result<(Self, Vec<String>), Diagnostic> {
        let payload = wire::unpack(pasted::link_in(text).unwrap_or(text))?;
        let (header, source) = payload.split_once('\n').unwrap_or((&payload, ""));
        fields::read(header, source)
    }

    /// Drops the disabled built-in rules that `is_optional` does not know, and returns a note for each. [`Link::read`] leaves
    /// this to the caller, because this module is only a format, and knows no rules.
    pub fn drop_unknown_rules(&mut self, is_optional: impl Fn(&str) -> bool) -> Vec<String> {
        let unknown =
            self.options.disabled.extract_if(.., |id| !id.starts_with(Options::USER_RULE) && !is_optional(id));
        unknown.map(|id| format!("The link switches off `{id}`, which is not an optional rule here.")).collect()
    }
}

/// Whether a command-line argument or a pasted text is meant as a link, even a damaged one: a URL or a bare fragment,
/// perhaps quoted or in a Markdown link, or a report from the page that holds one.
pub fn is_link(text: &str) -> bool {
    pasted::link_in(text).is_some()
}
