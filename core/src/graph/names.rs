//! The names of the input's values. A node holds only a number for its name, which keeps it small and quick to copy.

use super::{Graph, NodeId};
use std::num::NonZeroU32;

#[derive(Clone, Copy, Debug)]
pub struct NameId(NonZeroU32);

/// Each name ends with a line break, which a name can hold only as an escape.
#[derive(Clone, Debug, Default)]
pub(super) struct Names(String);

impl Graph {
    /// An empty graph, to which nodes of this one can be added.
    pub fn with_same_names(&self) -> Self {
        Self { names: self.names.clone(), ..Self::default() }
    }

    pub fn add_name(&mut self, name: &str) -> NameId {
        let id = NameId(NonZeroU32::MIN.saturating_add(self.names.0.len() as u32));
        self.names.0.extend([name, "\n"]);
        id
    }

    /// With its `%`, as written.
    pub fn name(&self, id: NodeId) -> Option<&str> {
        let rest = &self.names.0[self[id].origin.name?.0.get() as usize - 1..];
        Some(&rest[..rest.bytes().position(|byte| byte == b'\n')?])
    }
}
