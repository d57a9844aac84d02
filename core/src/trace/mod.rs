//! What a viewer needs, as plain data. Nothing here knows an opcode.

mod answers;
mod file;
mod reasoning;
mod record;
mod rules;

pub use answers::*;
pub use reasoning::*;
pub use record::*;
pub use rules::*;
