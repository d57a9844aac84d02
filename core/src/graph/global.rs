//! Symbols: variables, aliases, and functions as the linker sees them.

use crate::{Diagnostic, Span};
use rustc_hash::FxHashMap;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Linkage {
    #[default]
    External,
    /// `weak`, `linkonce`, `extern_weak` and their kin.
    Weak,
    Common,
    /// `internal` or `private`.
    Local,
    /// `available_externally`: a copy of what another module defines, which may be read but not written out.
    Borrowed,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Visibility {
    #[default]
    Default,
    Hidden,
    Protected,
}

/// A global variable, an alias, or a function seen as a symbol. Its name identifies it.
#[derive(Clone, Debug, Default)]
pub struct Global {
    /// Without the `@` and quotes, escapes undone.
    pub name: String,
    /// With the `@`, as in the source.
    pub written: String,
    /// Its name in the object file.
    pub symbol: String,
    /// Its place among the symbols of its module.
    pub number: u32,
    /// Where its name first stands.
    pub span: Option<Span>,
    pub linkage: Linkage,
    pub visibility: Visibility,
    /// It is in the same linked object as its users, so they need no table of addresses.
    pub near: bool,
    /// This module's object file has its definition.
    pub defined: bool,
    pub is_function: bool,
    pub constant: bool,
    pub thread_local: bool,
    /// The linker must keep it, even if nothing refers to it.
    pub retained: bool,
    pub align: u32,
    pub section: Option<String>,
    /// The group of sections that it is in, of which the linker keeps one copy.
    pub comdat: Option<String>,
    /// The initialiser of a variable.
    pub data: Option<Vec<Datum>>,
    pub alias: Option<Alias>,
    /// Why we can neither define it nor refer to it.
    pub unsupported: Option<String>,
}

/// Another name for a place in a function or a variable.
#[derive(Clone, Debug)]
pub struct Alias {
    pub target: Arc<Global>,
    pub offset: i64,
    /// Unless it is a function.
    pub size: Option<u64>,
}

impl Global {
    /// A function of the C library.
    pub fn library(name: &str) -> Self {
        Self { name: name.into(), written: format!("@{name}"), symbol: name.into(), ..Self::default() }
    }

    /// A byte of a constant's initialiser, if it is plain data.
    pub fn constant_byte(&self, mut offset: u64) -> Option<u8> {
        let may_be_replaced = matches!(self.linkage, Linkage::Weak | Linkage::Common);
        for datum in self.data.as_ref().filter(|_| self.constant && !may_be_replaced)? {
            match datum {
                Datum::Bytes(bytes) if offset < datum.size() => return Some(bytes[offset as usize]),
                Datum::Zeros(_) if offset < datum.size() => return Some(0),
                _ => offset = offset.checked_sub(datum.size())?,
            }
        }
        None
    }

    /// Why no code can call it or take its address.
    pub fn obstacle_to_use(&self) -> Option<String> {
        let why = self.unsupported.as_deref()?;
        Some(format!("cannot compile a use of {}: {why}", self.written))
    }

    /// The symbols that its definition names. They hold only what stands outside their own initialisers.
    pub fn mentions(&self) -> impl Iterator<Item = &Arc<Global>> {
        let data = self.data.iter().flatten().filter(|_| self.defined);
        let addresses = data.filter_map(|datum| {
            if let Datum::Address(global, _) | Datum::Distance(global, _) = datum { Some(global) } else { None }
        });
        addresses.chain(self.alias.iter().map(|alias| &alias.target))
    }
}

impl PartialEq for Global {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Global {}

impl std::hash::Hash for Global {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

#[derive(Clone, Debug)]
pub enum Datum {
    Bytes(Vec<u8>),
    Zeros(u64),
    /// The address of a global, plus an offset.
    Address(Arc<Global>, i64),
    /// Such an address less that of the variable itself, in 32 bits.
    Distance(Arc<Global>, i64),
}

impl Datum {
    pub fn size(&self) -> u64 {
        match self {
            Datum::Bytes(bytes) => bytes.len() as u64,
            Datum::Zeros(count) => *count,
            Datum::Address(..) => 8,
            Datum::Distance(..) => 4,
        }
    }

    pub fn is_zero(&self) -> bool {
        match self {
            Datum::Bytes(bytes) => bytes.iter().all(|&byte| byte == 0),
            Datum::Zeros(_) => true,
            Datum::Address(..) | Datum::Distance(..) => false,
        }
    }
}

/// All that a module gives its object file, other than functions.
#[derive(Default)]
pub struct Variables {
    /// With the aliases, in order.
    pub all: Vec<Arc<Global>>,
    places: FxHashMap<String, usize>,
    /// Symbols that the module's own assembly only declares.
    pub imports: Vec<Arc<Global>>,
    /// What the object file will lack, such as the rest of that assembly, each with a name for it.
    pub refusals: Vec<(String, Diagnostic)>,
}

impl Variables {
    pub fn push(&mut self, variable: Arc<Global>) {
        self.places.insert(variable.name.clone(), self.all.len());
        self.all.push(variable);
    }

    /// A symbol with its initialiser, if it has one.
    pub fn whole<'a>(&'a self, global: &'a Arc<Global>) -> &'a Arc<Global> {
        self.places.get(&global.name).map_or(global, |&place| &self.all[place])
    }
}
