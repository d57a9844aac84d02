//! Symbols, and global variables with their initialisers.

use super::Result;
use super::constant::{Constant, bytes_of};
use super::lexer::{Tok, unescape};
use super::parser::Parser;
use super::types::{Shape, Ty};
use crate::graph::{Datum, Global, Lane, Linkage};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// No object file that we write holds a larger variable or stack slot.
pub const MAX_OBJECT_BYTES: u64 = 1 << 30;

pub struct Symbol {
    pub global: Arc<Global>,
    /// The first token that names it.
    pub token: usize,
    /// The module defines or declares it.
    pub known: bool,
    /// If not, a declaration that fits the first call of it.
    pub declaration: Option<String>,
}

#[derive(Default)]
pub struct Symbols {
    pub all: Vec<Symbol>,
    indices: FxHashMap<Vec<u8>, u32>,
}

/// What the words before a definition say.
pub struct Visibility {
    pub linkage: Linkage,
    pub near: bool,
    /// Another module has the definition.
    pub external: bool,
}

impl Visibility {
    pub const DEFAULT: Self = Self { linkage: Linkage::External, near: false, external: false };

    pub fn read(&mut self, word: &str) {
        match word {
            "private" | "internal" => (self.linkage, self.near) = (Linkage::Local, true),
            "weak" | "weak_odr" | "linkonce" | "linkonce_odr" | "common" | "available_externally" => {
                self.linkage = Linkage::Weak;
            }
            "extern_weak" => (self.linkage, self.external) = (Linkage::Weak, true),
            "external" => self.external = true,
            "dso_local" | "hidden" | "protected" => self.near = true,
            _ => {}
        }
    }

    pub fn global(&self, name: &str) -> Global {
        // A weak symbol that nothing defines is null, which no relative address reaches.
        let near = self.near && !(self.external && self.linkage == Linkage::Weak);
        Global { linkage: self.linkage, near, ..Global::external(name) }
    }
}

impl Parser<'_> {
    /// The index of the symbol that a token names. One that the module does not have is taken to be external.
    pub fn symbol(&mut self, token: usize) -> u32 {
        let written = &self.text_at(token)[1..];
        if let Some(&index) = self.symbols.indices.get(written.as_bytes()) {
            return index;
        }
        let Symbols { all, indices } = &mut self.symbols;
        *indices.entry(unescape(written)).or_insert_with_key(|name| {
            let global = Arc::new(Global::external(&String::from_utf8_lossy(name)));
            all.push(Symbol { global, token, known: false, declaration: None });
            all.len() as u32 - 1
        })
    }

    pub fn global(&self, symbol: u32) -> &Arc<Global> {
        &self.symbols.all[symbol as usize].global
    }

    /// Reads `@name = …`. Gives the variable, unless it is only a note to LLVM such as `@llvm.used`.
    pub fn variable(&mut self, next_item: usize) -> Result<Option<Arc<Global>>> {
        let symbol = self.symbol(self.at);
        let (mut visibility, mut unsupported, mut changes) = (Visibility::DEFAULT, None, false);
        self.at += 2;
        let keyword = loop {
            match self.expect_kind(Tok::Word, "`global` or `constant`")? {
                keyword @ ("global" | "constant" | "alias" | "ifunc") => break keyword,
                "thread_local" => unsupported = Some("it is thread-local"),
                "addrspace" => unsupported = Some("it is in another address space"),
                "appending" => unsupported = Some("it has appending linkage"),
                "externally_initialized" => changes = true,
                word => visibility.read(word),
            }
            if self.sees(b'(') {
                self.skip()?;
            }
        };
        let mut global = visibility.global(&self.global(symbol).name);
        global.constant = keyword == "constant" && !changes;
        if matches!(keyword, "alias" | "ifunc") {
            unsupported = Some("it is an alias");
        } else {
            let (token, ty) = (self.at, self.ty()?);
            if !visibility.external {
                let extent = self.extent(ty, token)?.filter(|extent| extent.size <= MAX_OBJECT_BYTES);
                let (start, mut data) = (self.at, Vec::new());
                if extent.is_none() || !self.initialiser(ty, &mut data)? {
                    let large = "it is larger than 1 GiB";
                    unsupported = Some(extent.as_ref().map_or(large, |_| "its initialiser is not plain data"));
                    self.at = start;
                    self.opaque_constant(ty)?;
                }
                global.align = extent.map_or(1, |extent| extent.align as u32);
                global.data = unsupported.is_none().then_some(data);
            }
        }
        while !self.ends_item(next_item) {
            if self.eat_word("align") { global.align = self.alignment()? } else { self.skip()? }
        }
        global.unsupported = unsupported.map(str::to_owned);
        let (is_note, global) = (global.name.starts_with("llvm.") && !global.name.ends_with("tors"), Arc::new(global));
        self.symbols.all[symbol as usize].global = global.clone();
        Ok((!is_note).then_some(global))
    }

    /// Appends a constant with its padding. False if it holds something that we cannot emit.
    fn initialiser(&mut self, ty: Ty, data: &mut Vec<Datum>) -> Result<bool> {
        let Some(extent) = self.extent(ty, self.at)?.filter(|each| each.size <= MAX_OBJECT_BYTES) else {
            return Ok(false);
        };
        let start = self.at;
        let written = match (ty, self.types.structure(ty).cloned()) {
            _ if ["zeroinitializer", "undef", "poison"].iter().any(|word| self.eat_word(word)) => Some(0),
            (Ty::Plain(plain), _) => {
                let constant = self.constant(ty)?;
                self.spend_lanes(if matches!(constant, Constant::Splat(_)) { plain.lanes() - 1 } else { 0 }, start)?;
                self.scalar_data(&constant, plain, data).then_some(plain.bytes().into())
            }
            (_, Some(Shape::Array(..))) if self.eat_word("c") => {
                let bytes = unescape(self.expect_kind(Tok::String, "a string")?);
                if bytes.len() as u64 != extent.size {
                    let message = format!("this string has {} bytes, but its type has {}", bytes.len(), extent.size);
                    return Err(self.error(self.at - 1, message));
                }
                push_bytes(data, &bytes);
                Some(extent.size)
            }
            (_, Some(Shape::Array(count, _))) => {
                self.expect(b'[')?;
                self.nested(|parser| parser.members(ty, count, None, b']', data))?
            }
            (_, Some(Shape::Struct { fields, packed })) => {
                let angled = packed && self.eat(b'<');
                self.expect(b'{')?;
                let offsets = extent.offsets.as_deref();
                let written = self.nested(|parser| parser.members(ty, fields.len() as u64, offsets, b'}', data))?;
                if angled && written.is_some() {
                    self.expect(b'>')?;
                }
                written
            }
            _ => None,
        };
        Ok(written.map(|written| push_zeros(data, extent.size.saturating_sub(written))).is_some())
    }

    /// The members of an array or a struct. Gives the number of bytes written.
    fn members(
        &mut self,
        ty: Ty,
        count: u64,
        offsets: Option<&[u64]>,
        close: u8,
        data: &mut Vec<Datum>,
    ) -> Result<Option<u64>> {
        let mut written = 0;
        for index in 0..count {
            let Some(member) = self.types.member(ty, index) else { return Ok(None) };
            if index > 0 && !self.eat(b',') {
                return Err(self.expected(&format!("`,` and the rest of the {count} elements")));
            }
            let offset = offsets.map_or(written, |offsets| offsets[index as usize]);
            push_zeros(data, offset.saturating_sub(written));
            self.expect_type(member)?;
            if !self.initialiser(member, data)? {
                return Ok(None);
            }
            written = offset.saturating_add(self.extent(member, self.at)?.map_or(0, |extent| extent.size));
        }
        self.expect(close)?;
        Ok(Some(written))
    }

    fn scalar_data(&self, constant: &Constant, ty: crate::graph::Type, data: &mut Vec<Datum>) -> bool {
        let defined = |lane: &Lane| Lane::Bits(lane.bits().unwrap_or(0));
        let numbers = match constant {
            Constant::Splat(lane) => Constant::Splat(defined(lane)),
            Constant::Lanes(lanes) => Constant::Lanes(lanes.iter().map(defined).collect()),
            Constant::Symbol(symbol, offset) => {
                data.push(Datum::Address(self.global(*symbol).name.clone(), *offset));
                return true;
            }
            Constant::Build(lanes) => return lanes.iter().all(|lane| self.scalar_data(lane, ty.lane(), data)),
            Constant::Opaque(_) => return false,
        };
        bytes_of(&numbers, ty).map(|bytes| push_bytes(data, &bytes)).is_some()
    }
}

fn push_bytes(data: &mut Vec<Datum>, bytes: &[u8]) {
    match data.last_mut() {
        Some(Datum::Bytes(last)) => last.extend_from_slice(bytes),
        _ => data.push(Datum::Bytes(bytes.to_vec())),
    }
}

fn push_zeros(data: &mut Vec<Datum>, count: u64) {
    match data.last_mut() {
        _ if count == 0 => {}
        Some(Datum::Zeros(last)) => *last = last.saturating_add(count),
        _ => data.push(Datum::Zeros(count)),
    }
}
