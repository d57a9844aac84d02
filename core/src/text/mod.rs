//! Reading, verifying and printing LLVM IR.
#![allow(unused_variables)]

use crate::Diagnostic;
use crate::graph::{Function, Global};
use std::sync::Arc;

pub struct Module {
    /// The functions that it defines, in order.
    pub functions: Vec<Function>,
    /// Its global variables, in order.
    pub globals: Vec<Arc<Global>>,
    pub triple: Option<String>,
    /// What was assumed in order to read it.
    pub notes: Vec<String>,
}

/// Reads and verifies a module.
pub fn read(source: &str) -> Result<Module, Diagnostic> { todo!() }

/// The whole module as IR, with each function's graph as it now is.
pub fn print(module: &Module) -> String { todo!() }

/// One function's `define`, with its graph in the state that it is in.
pub fn print_function(function: &Function) -> String { todo!() }
