//! The one interface through which rules and passes see a target.

pub trait Backend {}
