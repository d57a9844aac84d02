//! Rules, and the driver that applies them.

mod ask;
mod build;
mod context;
mod driver;
mod note;
mod rule;
mod seen;
mod table;
mod worklist;

pub use ask::{Reply, ask};
pub use context::{Answer, Cx, Setting};
pub use driver::{Driver, History, Step, Stopped};
pub(crate) use note::note;
pub use note::{Arg, Note};
pub use rule::{Need, Phase, Rule};
pub use table::{Apply, OwnedRule, RuleIndex, RuleTable};

/// What a file of rules needs.
pub mod prelude {
    pub(crate) use super::note;
    pub use super::{Answer, Cx, Phase, Rule};
    pub use crate::graph::*;
    pub use crate::{Replay, Target};
}
