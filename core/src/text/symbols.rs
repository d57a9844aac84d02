//! The module's symbols, and what their headers say. Any of them may be used before it is defined, so all headers are
//! read before any initialiser or body.

use super::Result;
use super::attributes::Attributes;
use super::lexer::{Tok, is_name_byte, unescape};
use super::parser::{Parser, shorten};
use crate::graph::Sorting;
use crate::graph::{Global, Linkage, Visibility};
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;

/// How our own labels begin, and the sections that an assembler makes or that we ask for. All share one set of names
/// with the symbols.
const TAKEN: [&str; 11] =
    [".L", ".text", ".data", ".bss", ".rodata", ".tdata", ".tbss", ".init_array", ".fini_array", ".note", ".riscv"];

pub struct Symbol {
    pub global: Arc<Global>,
    /// The first token that names it.
    pub token: usize,
    /// The module defines or declares it.
    pub known: bool,
    /// If not, a declaration that fits the first call of it.
    pub declaration: Option<String>,
    /// Its own attributes, with those of a function's result.
    pub attributes: Attributes,
    pub params: Vec<Attributes>,
}

#[derive(Default)]
pub struct Symbols<'a> {
    pub all: Vec<Symbol>,
    indices: FxHashMap<&'a str, u32>,
    by_name: FxHashMap<String, u32>,
    /// The sections that the module names.
    sections: FxHashSet<String>,
    /// How the linker chooses among the copies of each comdat.
    pub comdats: FxHashMap<Vec<u8>, &'a str>,
}

/// The kinds of item that have a header.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Header {
    Variable,
    Declaration,
    Definition,
}

/// What a string or a name stands for, if an assembly file can hold that.
fn writable(written: &str) -> Option<String> {
    let text = String::from_utf8(unescape(written)).ok()?;
    let text = text.strip_prefix('\u{1}').unwrap_or(&text);
    (!text.is_empty() && !text.contains(char::is_control)).then(|| text.to_owned())
}

impl<'a> Parser<'a> {
    /// The index of the symbol that a token names. One that the module does not have is taken to be external.
    pub fn symbol(&mut self, token: usize) -> u32 {
        let written = self.text_at(token);
        if let Some(&index) = self.symbols.indices.get(written) {
            return index;
        }
        let name = String::from_utf8(unescape(&written[1..])).unwrap_or_else(|_| written[1..].to_owned());
        let index = *self.symbols.by_name.entry(name.clone()).or_insert(self.symbols.all.len() as u32);
        self.symbols.indices.insert(written, index);
        if index as usize == self.symbols.all.len() {
            let span = Some(self.token(token).span);
            let mut global = Global { name, written: written.into(), number: index, span, ..Global::default() };
            match self.symbol_for(written) {
                Ok(symbol) => global.symbol = symbol,
                Err(why) => global.unsupported = Some(why.into()),
            }
            let (global, attributes) = (Arc::new(global), Attributes::default());
            let symbol = Symbol { global, token, known: false, declaration: None, attributes, params: Vec::new() };
            self.symbols.all.push(symbol);
        }
        index
    }

    pub fn global(&self, symbol: u32) -> &Arc<Global> {
        &self.symbols.all[symbol as usize].global
    }

    pub fn global_mut(&mut self, symbol: u32) -> &mut Global {
        Arc::make_mut(&mut self.symbols.all[symbol as usize].global)
    }

    /// The name that the linker must see for `@name`.
    fn symbol_for(&self, written: &str) -> std::result::Result<String, &'static str> {
        if written[1..].bytes().all(|byte| byte.is_ascii_digit()) {
            return Ok(format!("__unnamed_{}", &written[1..]));
        }
        let symbol = writable(&written[1..]).ok_or("an assembly file cannot hold its name")?;
        let is_taken = symbol == "." || TAKEN.iter().any(|start| symbol.starts_with(start));
        if is_taken || self.symbols.sections.contains(&symbol) {
            return Err("the assembler keeps its name for a section or a label");
        }
        Ok(symbol)
    }

    /// Finds the sections, whose names no symbol may have.
    pub fn find_sections(&mut self) {
        for (index, pair) in self.tokens.windows(2).enumerate() {
            if pair[1].kind == Tok::String && self.text_at(index) == "section" {
                self.symbols.sections.extend(writable(self.text_at(index + 1)));
            }
        }
    }

    /// Reads the header of the item that lies in `tokens` and is named by the token `name`.
    pub fn header(&mut self, header: Header, tokens: std::ops::Range<usize>, name: usize) -> Result<()> {
        let index = self.symbol(name);
        let (attributes, params) = match header {
            Header::Variable => (self.variable_header(name, tokens.end)?, Vec::new()),
            _ => self.function_header(header, tokens, name)?,
        };
        let mut global = (**self.global(index)).clone();
        let is_local = attributes.linkage == Linkage::Local;
        let is_declared = header == Header::Declaration || header == Header::Variable && attributes.external;
        global.defined = !is_declared && attributes.linkage != Linkage::Borrowed;
        global.linkage = attributes.linkage;
        global.visibility = attributes.visibility;
        global.is_function = header != Header::Variable;
        global.thread_local = attributes.thread_local;
        global.align = attributes.align.unwrap_or(1);
        // A weak symbol that nothing defines is null, which no relative address reaches.
        let may_be_null = is_declared && attributes.linkage == Linkage::Weak;
        global.near =
            (is_local || attributes.dso_local || attributes.visibility != Visibility::Default) && !may_be_null;
        if is_local && global.unsupported.take().is_some() {
            global.symbol = local_symbol(&global, index);
        }
        if let Some(token) = attributes.refused.filter(|_| header == Header::Variable) {
            global.unsupported = Some(format!("it has `{}`", shorten(self.text_at(token))));
        }
        if global.defined
            && let Err(why) = self.place(&mut global, &attributes)
        {
            global.unsupported = Some(why);
        }
        let symbol = &mut self.symbols.all[index as usize];
        (symbol.global, symbol.attributes, symbol.params) = (Arc::new(global), attributes, params);
        Ok(())
    }

    /// Gives a definition its section and its comdat.
    fn place(&self, global: &mut Global, attributes: &Attributes) -> std::result::Result<(), String> {
        if let Some(token) = attributes.section.filter(|&token| self.text_at(token) != "\"\"") {
            let section = writable(self.text_at(token));
            global.section = Some(section.ok_or("an assembly file cannot hold the name of its section")?);
        }
        let Some(token) = attributes.comdat else { return Ok(()) };
        let written = if self.token(token).kind == Tok::Comdat { self.text_at(token) } else { &global.written };
        match self.symbols.comdats.get(&unescape(&written[1..])).copied().unwrap_or("any") {
            "any" => global.comdat = Some(writable(&written[1..]).ok_or("an assembly file cannot hold its comdat")?),
            "nodeduplicate" | "noduplicates" => {}
            kind => return Err(format!("an ELF file has no comdat of the kind `{}`", shorten(kind))),
        }
        Ok(())
    }

    /// Two names may stand for one symbol, as `@f` and `@"\01f"` do. A local one gives way; two others cannot both be
    /// defined.
    pub fn separate_symbols(&mut self) {
        let mut order: Vec<u32> = (0..self.symbols.all.len() as u32).collect();
        order.order_by(|&index| self.global(index).linkage == Linkage::Local);
        let mut defined = FxHashMap::default();
        for index in order {
            let global = self.global_mut(index);
            let earlier = defined.get(&global.symbol).copied();
            if earlier.is_some() && global.linkage == Linkage::Local {
                global.symbol = format!(".Lsymbol{index}");
            } else if earlier == Some(true) && global.defined {
                global.unsupported.get_or_insert("another definition has the same name in the object file".into());
            }
            *defined.entry(global.symbol.clone()).or_default() |= global.defined;
        }
    }

    fn variable_header(&mut self, name: usize, next_item: usize) -> Result<Attributes> {
        self.at = name + 2;
        let mut attributes = self.attributes(Self::sees_variable_keyword)?;
        // The type and the initialiser have no comma outside brackets. An alias has one between them.
        let mut commas = 1 + usize::from(matches!(self.word(), "alias" | "ifunc"));
        while !self.ends_item(next_item) {
            if self.eat(b',') {
                commas = commas.saturating_sub(1);
            } else if commas == 0 || self.peek().kind == Tok::Hash {
                self.attribute(&mut attributes)?;
            } else {
                self.skip()?;
            }
        }
        Ok(attributes)
    }

    pub fn sees_variable_keyword(&self) -> bool {
        matches!(self.word(), "global" | "constant" | "alias" | "ifunc")
    }

    /// Types are skipped, since a pasted declaration may name some that are not there.
    fn function_header(
        &mut self,
        header: Header,
        tokens: std::ops::Range<usize>,
        name: usize,
    ) -> Result<(Attributes, Vec<Attributes>)> {
        let (mut own, mut params) = (Attributes::default(), Vec::new());
        self.at = tokens.start + 1;
        while self.at < name {
            self.attribute_or_skip(&mut own)?;
        }
        self.at = name + 1;
        self.expect(b'(')?;
        self.list(b')', |parser| {
            let mut param = Attributes::default();
            while !parser.sees(b',') && !parser.sees(b')') {
                parser.attribute_or_skip(&mut param)?;
            }
            own.inherit_refusals(&param);
            params.push(param);
            Ok(())
        })?;
        while !(if header == Header::Definition { self.sees(b'{') } else { self.ends_item(tokens.end) }) {
            let word = self.word();
            if !self.eat_word("personality") {
                self.attribute_or_skip(&mut own)?;
            }
            if matches!(word, "personality" | "prefix" | "prologue") {
                self.typed_operand()?;
            }
        }
        Ok((own, params))
    }

    fn attribute_or_skip(&mut self, attributes: &mut Attributes) -> Result<()> {
        match self.peek().kind {
            Tok::Word if self.sees_type() => self.skip(),
            Tok::Word | Tok::String | Tok::Hash | Tok::Metadata => self.attribute(attributes),
            _ => self.skip(),
        }
    }
}

/// A name that nothing else has, for a local symbol whose own will not do.
fn local_symbol(global: &Global, index: u32) -> String {
    match global.name.starts_with('.') && global.name.bytes().all(is_name_byte) {
        true => format!(".L{}", global.name),
        false => format!(".Lsymbol{index}"),
    }
}
