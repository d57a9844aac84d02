//! Global variables with their initialisers, aliases, and the lists that LLVM gives a meaning of their own.

use super::Result;
use super::constant::{Constant, bytes_of};
use super::layout::Extent;
use super::lexer::{Tok, unescape};
use super::parser::Parser;
use super::types::{Shape, Ty};
use crate::graph::{Alias, Datum, Global, Lane, Linkage, Type};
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

    /// `ptrtoint (ptr @symbol to i64)`, with an offset.
    fn address_as_number(&mut self) -> Result<Option<(u32, i64)>> {
        if !self.eat_word("ptrtoint") {
            return Ok(None);
        }
        self.expect(b'(')?;
        let pointer = self.value_type()?;
        let address = self.constant(pointer)?;
        self.expect_word("to")?;
        self.expect_type(Ty::Plain(Type::I64))?;
        self.expect(b')')?;
        Ok(if let Constant::Symbol(symbol, offset) = address { Some((symbol, offset)) } else { None })
    }

    /// `(i64 sub (i64 address, i64 address) to i32)` after `trunc`, where the second address is in the variable `own`.
    fn distance(&mut self, own: u32) -> Result<Option<Datum>> {
        if !(self.eat(b'(') && self.eat_word("i64") && self.eat_word("sub") && self.eat(b'(') && self.eat_word("i64")) {
            return Ok(None);
        }
        let Some((target, to)) = self.address_as_number()? else { return Ok(None) };
        self.expect(b',')?;
        self.expect_word("i64")?;
        let Some((_, from)) = self.address_as_number()?.filter(|&(base, _)| base == own) else { return Ok(None) };
        self.expect(b')')?;
        self.expect_word("to")?;
        self.expect_word("i32")?;
        self.expect(b')')?;
        Ok(Some(Datum::Distance(self.global(target).clone(), to.wrapping_sub(from))))
    }

    /// Appends a constant of the variable `own`, with its padding. False if it holds something that we cannot emit.
    fn initialiser(&mut self, own: u32, ty: Ty, data: &mut Vec<Datum>) -> Result<bool> {
        let Some(extent) = self.extent(ty, self.at)?.filter(|each| each.size <= MAX_OBJECT_BYTES) else {
            return Ok(false);
        };
        let start = self.at;
        let written = match (ty, self.types.structure(ty).cloned()) {
            _ if ["zeroinitializer", "undef", "poison"].iter().any(|word| self.eat_word(word)) => Some(0),
            (Ty::Plain(Type::I64), _) if self.word() == "ptrtoint" => {
                self.address_as_number()?.map(|(symbol, offset)| {
                    data.push(Datum::Address(self.global(symbol).clone(), offset));
                    8
                })
            }
            (Ty::Plain(Type::I32), _) if self.word() == "trunc" && self.text_at(self.at + 3) == "sub" => {
                self.at += 1;
                self.distance(own)?.map(|distance| {
                    data.push(distance);
                    4
                })
            }
            (_, Some(Shape::Float(name, bits))) => float_bits(name, self.take()).map(|number| {
                push_bytes(data, &number.to_le_bytes()[..bits as usize / 8]);
                (bits / 8).into()
            }),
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
                self.nested(|parser| parser.members(own, ty, count, None, b']', data))?
            }
            (_, Some(Shape::Struct { fields, packed })) => {
                let angled = packed && self.eat(b'<');
                self.expect(b'{')?;
                let offsets = extent.offsets.as_deref();
                let written =
                    self.nested(|parser| parser.members(own, ty, fields.len() as u64, offsets, b'}', data))?;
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
        own: u32,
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
            if !self.initialiser(own, member, data)? {
                return Ok(None);
            }
            written = offset.saturating_add(self.extent(member, self.at)?.map_or(0, |extent| extent.size));
        }
        self.expect(close)?;
        Ok(Some(written))
    }

    fn scalar_data(&self, constant: &Constant, ty: Type, data: &mut Vec<Datum>) -> bool {
        let defined = |lane: &Lane| Lane::Bits(lane.bits().unwrap_or(0));
        let numbers = match constant {
            Constant::Splat(lane) => Constant::Splat(defined(lane)),
            Constant::Lanes(lanes) => Constant::Lanes(lanes.iter().map(defined).collect()),
            Constant::Symbol(symbol, offset) => {
                data.push(Datum::Address(self.global(*symbol).clone(), *offset));
                return true;
            }
            Constant::Build(lanes) => return lanes.iter().all(|lane| self.scalar_data(lane, ty.lane(), data)),
            Constant::Opaque(_) => return false,
        };
        bytes_of(&numbers, ty).map(|bytes| push_bytes(data, &bytes)).is_some()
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

/// The bits of a float of a type that is only carried, written in hexadecimal as LLVM prints it.
fn float_bits(ty: &str, word: &str) -> Option<u128> {
    let (letter, digits) = word.strip_prefix("0x")?.split_at_checked(1)?;
    let bits = u128::from_str_radix(digits, 16).ok()?;
    match (ty, letter, digits.len()) {
        ("bfloat", "R", 4) | ("x86_fp80", "K", 20) => Some(bits),
        // The low half is written first.
        ("fp128", "L", 32) => Some(bits.rotate_left(64)),
        _ => None,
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
