//! The tables of an architecture, one for each set of features.

use crate::graph::Feature;
use crate::isa::Table;
use crate::isa::shuffle::{Moves, WideMoves};
use std::sync::{Mutex, OnceLock, PoisonError};

pub struct Instructions {
    features: Vec<Feature>,
    pub table: Table,
    pub moves: OnceLock<Moves>,
    pub wide_moves: OnceLock<WideMoves>,
}

/// A table is kept for as long as the program runs, since nodes point to its rows.
pub struct Tables {
    /// At least the rows of these features.
    all_rows: fn(&[Feature]) -> Table,
    made: Mutex<Vec<&'static Instructions>>,
}

impl Tables {
    pub const fn new(all_rows: fn(&[Feature]) -> Table) -> Self {
        Self { all_rows, made: Mutex::new(Vec::new()) }
    }

    pub fn of(&self, features: &[Feature]) -> &'static Instructions {
        let mut made = self.made.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(found) = made.iter().find(|each| each.features == features) {
            return found;
        }
        let table = (self.all_rows)(features).finish(features);
        let (moves, wide_moves) = Default::default();
        let new = Box::leak(Box::new(Instructions { features: features.into(), table, moves, wide_moves }));
        made.push(new);
        new
    }
}
