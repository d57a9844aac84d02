//! Global variables, aliases, and the lists that LLVM gives a meaning of their own.

use super::Result;
use super::constant::Constant;
use super::layout::Extent;
use super::lexer::Tok;
use super::parser::Parser;
use super::types::{Shape, Ty};
use crate::graph::{Alias, Datum, Global, Lane, Linkage};
use std::sync::Arc;

/// No object file that we write holds a larger variable or stack slot.
pub const MAX_OBJECT_BYTES: u64 = 1 << 30;

/// A constructor of this priority runs after all that have another.
const LAST_PRIORITY: u128 = 65535;

/// Unless it states its alignment, LLVM aligns a larger variable to this, and its optimiser relies on that.
const LARGE_VARIABLE_BYTES: u64 = 16;

impl Parser<'_> {
    /// Reads `@name = …`, whose header has been read. Gives what it adds to the object file.
    pub fn variable(&mut self, next_item: usize) -> Result<Vec<Arc<Global>>> {
        let symbol = self.symbol(self.at);
        self.at += 2;
        self.attributes(Self::sees_variable_keyword)?;
        if !self.sees_variable_keyword() {
            return Err(self.expected("`global` or `constant`"));
        }
        let mut global = (**self.global(symbol)).clone();
        let mut made = Vec::new();
        match (self.take(), global.name.as_str()) {
            ("ifunc", _) => global.unsupported = Some("it is an `ifunc`".into()),
            ("alias", _) => self.alias(&mut global)?,
            (_, "llvm.global_ctors") => made = self.structors(&mut global, ".init_array")?,
            (_, "llvm.global_dtors") => made = self.structors(&mut global, ".fini_array")?,
            (keyword, _) => self.contents(symbol, &mut global, keyword == "constant")?,
        }
        while !self.ends_item(next_item) {
            self.skip()?;
        }
        let is_for_llvm = matches!(global.name.as_str(), "llvm.used" | "llvm.compiler.used")
            || global.section.as_deref() == Some("llvm.metadata");
        global.defined &= !is_for_llvm;
        let global = Arc::new(global);
        self.symbols.all[symbol as usize].global = global.clone();
        made.push(global);
        Ok(made)
    }

    /// Marks the symbols that `@llvm.used` lists, which stands in these tokens.
    pub fn retain(&mut self, tokens: std::ops::Range<usize>) {
        for token in tokens {
            if self.token(token).kind == Tok::Global {
                let symbol = self.symbol(token);
                self.global_mut(symbol).retained = true;
            }
        }
    }

    fn contents(&mut self, symbol: u32, global: &mut Global, constant: bool) -> Result<()> {
        let attributes = self.symbols.all[symbol as usize].attributes;
        let (token, ty) = (self.at, self.ty()?);
        global.constant = constant && !attributes.externally_initialized;
        if attributes.external {
            return Ok(());
        }
        let extent = self.extent(ty, token)?.filter(|extent| extent.size <= MAX_OBJECT_BYTES);
        let (start, mut data) = (self.at, Vec::new());
        let why = match extent {
            None => "it is larger than 1 GiB",
            Some(extent) if self.initialiser(symbol, ty, &mut data)? => {
                global.align = alignment(attributes.align, &extent, global.section.is_some());
                global.data = Some(data);
                return Ok(());
            }
            Some(_) => "its initialiser is not plain data",
        };
        if global.defined {
            global.unsupported.get_or_insert(why.into());
        }
        self.at = start;
        self.opaque_constant(ty).map(drop)
    }

    fn alias(&mut self, global: &mut Global) -> Result<()> {
        let (token, ty) = (self.at, self.ty()?);
        self.expect(b',')?;
        let pointer = if self.sees_type() { self.ty()? } else { Ty::PTR };
        let Constant::Symbol(target, offset) = self.constant(pointer)? else {
            global.unsupported = Some("it is an alias of a constant expression".into());
            return Ok(());
        };
        global.is_function = matches!(self.types.shape(ty), Some(Shape::Function { .. }));
        let size = self.extent(ty, token).ok().flatten().map(|extent| extent.size);
        global.alias = Some(Alias { target: self.global(target).clone(), offset, size });
        Ok(())
    }

    /// Reads a list of constructors or destructors. Each becomes a pointer in the section that the C library runs.
    fn structors(&mut self, list: &mut Global, section: &str) -> Result<Vec<Arc<Global>>> {
        let (mut pointers, mut is_plain) = (Vec::new(), true);
        self.ty()?;
        if self.eat(b'[') {
            self.list(b']', |parser| {
                match parser.structor()?[..] {
                    [_, Constant::Splat(_), ..] | [] => {}
                    [Constant::Splat(Lane::Bits(priority)), Constant::Symbol(function, 0), ref key @ ..] => {
                        pointers.extend(parser.structor_pointer(section, priority, function, key.first()));
                    }
                    _ => is_plain = false,
                }
                Ok(())
            })?;
        }
        list.unsupported = (!is_plain).then(|| "one of its functions is a constant expression".into());
        list.defined = !is_plain;
        let named = |(index, pointer): (usize, Global)| {
            let (name, symbol) = (format!("{}[{index}]", list.name), format!(".L{}.{index}", list.name));
            Arc::new(Global { name, symbol, written: list.written.clone(), span: list.span, ..pointer })
        };
        Ok(pointers.into_iter().enumerate().map(named).collect())
    }

    /// The fields of one entry: its priority, its function, and perhaps the global that it is for.
    fn structor(&mut self) -> Result<Vec<Constant>> {
        let mut fields = Vec::new();
        self.ty()?;
        if !self.eat_word("zeroinitializer") {
            self.expect(b'{')?;
            self.list(b'}', |parser| {
                let ty = parser.value_type()?;
                fields.push(parser.constant(ty)?);
                Ok(())
            })?;
        }
        Ok(fields)
    }

    /// An entry that is for a global runs only if this module's copy of that global is kept.
    fn structor_pointer(&self, section: &str, priority: u128, function: u32, key: Option<&Constant>) -> Option<Global> {
        let key = if let Some(&Constant::Symbol(key, _)) = key { Some(self.global(key)) } else { None };
        if key.is_some_and(|key| !key.defined) {
            return None;
        }
        Some(Global {
            linkage: Linkage::Local,
            defined: true,
            align: 8,
            section: Some(if priority == LAST_PRIORITY { section.into() } else { format!("{section}.{priority:05}") }),
            comdat: key.and_then(|key| key.comdat.clone()),
            data: Some(vec![Datum::Address(self.global(function).clone(), 0)]),
            ..Global::default()
        })
    }
}

/// In a section of its own choosing a variable may be one element of an array, so it gets no more than it asks for.
fn alignment(stated: Option<u32>, extent: &Extent, has_section: bool) -> u32 {
    match stated {
        Some(align) if has_section => align,
        Some(align) => align.max(extent.align as u32),
        None if extent.size > LARGE_VARIABLE_BYTES => extent.preferred.max(LARGE_VARIABLE_BYTES) as u32,
        None => extent.preferred as u32,
    }
}
