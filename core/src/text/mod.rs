//! Reading, verifying and printing LLVM IR.
//!
//! The text is repaired ([`paste`]), cut into tokens ([`lexer`]) and then into top-level items ([`module`]). Each body
//! is parsed and type-checked into a flat list ([`body`]), from which [`build`] makes the graph and checks dominance.

mod aggregates;
mod assembly;
mod attributes;
mod body;
mod build;
mod call;
mod colours;
mod commands;
mod composite;
mod constant;
mod expression;
mod fences;
mod global;
mod initialiser;
mod instruction;
pub mod intrinsics;
mod layout;
mod lexer;
mod memory;
mod module;
mod names;
mod parser;
mod paste;
mod print;
mod promises;
mod prose;
mod signature;
mod symbols;
mod types;
mod unmodelled;
mod versions;

pub use commands::Command;
pub use lexer::mentions;
pub use parser::shorten;
pub use paste::{decode, ir_and_blocks};
pub use print::{constant, print, print_function};

use crate::Diagnostic;
use crate::graph::{Function, Variables};
use lexer::Strings;
use rustc_hash::FxHashSet;

pub const MAX_SOURCE_BYTES: usize = 16 << 20;
const MAX_INSTRUCTIONS: usize = 200_000;
const MAX_LANES: u64 = 4096;
const MAX_NESTING: u32 = 256;
/// A few bytes such as `zeroinitializer` stand for thousands of lanes, so the source limit alone does not bound memory.
const MAX_CONSTANT_LANES: usize = 8 << 20;

type Result<T> = std::result::Result<T, Diagnostic>;

#[derive(Default)]
pub struct Module {
    /// The functions that it defines, in order.
    pub functions: Vec<Function>,
    pub globals: Variables,
    pub triple: Option<String>,
    /// Those in its comments, and in the text around it.
    pub commands: Vec<Command>,
    /// What was assumed in order to read it.
    pub notes: Vec<String>,
    /// Everything to print, in order.
    items: Vec<Item>,
    /// The intrinsics that the items declare.
    declared: FxHashSet<String>,
}

impl Module {
    /// The text of a function that was read for a proof.
    pub fn text_of(&self, function: &str) -> &str {
        let own = self.items.iter().find_map(|item| match item {
            Item::Function { name, verbatim, .. } if name == function => verbatim.as_deref(),
            _ => None,
        });
        own.unwrap_or_default()
    }

    /// Of a module that was read for a proof, leaves out the other functions, but for those that these mention.
    pub fn keep_only(&mut self, functions: [&str; 2]) {
        let kept = functions.map(|name| self.text_of(name)).concat();
        let is_needed = |declaration: &str| {
            let name = declaration.find('@').and_then(|at| declaration[at..].split('(').next());
            name.is_none_or(|name| mentions(&kept, name).next().is_some())
        };
        self.items.retain(|item| match item {
            Item::Function { declaration, .. } => is_needed(declaration),
            Item::Text(text) => !text.starts_with("declare") || is_needed(text),
        });
    }

    /// Exchanges it for another, which is then what is printed.
    pub fn swap_text(&mut self, function: &str, text: &mut String) {
        for item in &mut self.items {
            if let Item::Function { name, verbatim: Some(own), .. } = item
                && name == function
            {
                std::mem::swap(own, text);
            }
        }
    }
}

enum Item {
    Text(String),
    /// A definition, by name. `verbatim` is its text, if it cannot be printed from its graph.
    Function {
        name: String,
        declaration: String,
        verbatim: Option<String>,
    },
}

/// What a module is read for. That decides the layout of one that names no target.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// It will be laid out by our target.
    Code,
    /// As `Code`, but each function is compiled at once, and none is printed.
    Assembly,
    /// It will be printed for LLVM's tools, which then assume their default layout.
    Ir,
    /// As `Ir`, but what it promises of a value is a node, and its functions are printed as they were written.
    Proof,
}

/// What reading depends on besides the text.
#[derive(Clone, Copy)]
pub struct Reader {
    pub purpose: Purpose,
    pub intrinsics: intrinsics::Recogniser,
}

impl Reader {
    /// Reads and verifies a module.
    pub fn read(self, source: &str) -> Result<Module> {
        self.read_each(source, &mut |module, function| module.functions.push(function))
    }

    /// Hands each function over as soon as it is read, when the module has its triple and variables already. An error
    /// may still follow.
    pub fn read_each(self, source: &str, each: &mut dyn FnMut(&mut Module, Function)) -> Result<Module> {
        paste::check_size(source.len())?;
        let repaired = paste::repair(source);
        let mut read = |tokens| module::read(&repaired, tokens, self, each);
        let module = match lexer::tokens(&repaired.text, Strings::OneLine) {
            Ok(tokens) => read(tokens),
            Err(error) => lexer::tokens(&repaired.text, Strings::AnyLength).and_then(read).map_err(|_| error),
        };
        module.map_err(|error| paste::other_language(source, &repaired.text).unwrap_or(error))
    }
}
