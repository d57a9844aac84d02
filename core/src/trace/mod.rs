//! What a viewer needs, as plain data. Nothing here knows an opcode.

mod answers;
mod file;
mod reasoning;
mod record;

pub use answers::*;
pub use reasoning::*;
pub use record::*;
