//! The tables of an architecture, one for each set of features.

use crate::graph::Feature;
use crate::isa::Table;
use crate::isa::shuffle::Moves;
use std::sync::{Mutex, OnceLock, PoisonError};

pub struct Instructions {
    features: Vec<Feature>,
    pub table: Table,
    pub moves: OnceLock<Moves>,
}

/// A table is kept for as long as the program runs, since nodes point to its rows.
pub struct Tables {
    /// The rows of every feature.
    all_rows: fn() -> Table,
    made: Mutex<Vec<&'static Instructions>>,
}

impl Tables {
    pub const fn new(all_rows: fn() -> Table) -> Self {
        Self { all_rows, made: Mutex::new(Vec::new()) }
    }

    pub fn of(&self, features: &[Feature]) -> &'static Instructions {
        let mut made = self.made.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(found) = made.iter().find(|each| each.features == features) {
            return found;
        }
        let table = (self.all_rows)().finish(features);
        let new = Box::leak(Box::new(Instructions { features: features.into(), table, moves: OnceLock::new() }));
        made.push(new);
        new
    }
}
