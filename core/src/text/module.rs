//! The top level of a module. Its items may refer to later ones, so they are read one kind at a time.

use super::instruction::is_opcode;
use super::lexer::{Tok, Token, unescape};
use super::parser::{Parser, shorten};
use super::paste::Repaired;
use super::symbols::Header;
use super::versions::Versions;
use super::{Item, Module, Purpose, Reader, Result};
use crate::Diagnostic;
use crate::diagnostic::suggest;
use crate::graph::Sorting;
use crate::graph::{Function, Global};
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;

/// The kinds of item, in the order in which they are read.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sort {
    Setting,
    Attributes,
    Type,
    Variable,
    Declaration,
    Metadata,
    Summary,
    Definition,
}

struct Entry {
    sort: Sort,
    start: usize,
    /// The token that names it.
    name: usize,
    /// Where it ends, once it is read. Before that, where the next one starts.
    end: usize,
    item: Option<Item>,
}

pub fn read(
    repaired: &Repaired,
    mut tokens: Vec<Token>,
    reader: Reader,
    each: &mut dyn FnMut(&mut Module, Function),
) -> Result<Module> {
    let versions = Versions::separate(&repaired.text, &mut tokens, if repaired.dumps { &[] } else { &repaired.blocks });
    let mut parser = Parser::new(&repaired.text, tokens, repaired.notes.clone(), reader);
    parser.renamed = Some(&versions.names);
    parser.notes.extend(versions.note());
    parser.layout.has_no_target = matches!(reader.purpose, Purpose::Ir | Purpose::Proof);
    parser.find_sections();
    let mut entries = parser.entries();
    let first = entries.first().map_or(parser.tokens.len() - 1, |entry| entry.start);
    parser.name_entries(&mut entries, repaired.dumps)?;
    let mut module = Module { commands: repaired.commands.clone(), ..Module::default() };

    let has_definition = entries.iter().any(|entry| entry.sort == Sort::Definition);
    let mut loose = Vec::from_iter((first > 0).then_some(0..first));
    if has_definition && first > 0 {
        return Err(parser.not_an_item(0));
    }
    let mut order: Vec<usize> = (0..entries.len()).collect();
    order.order_by(|&index| entries[index].sort);
    let first_symbol = order.iter().copied().find(|&index| entries[index].sort >= Sort::Variable);
    for index in order {
        if Some(index) == first_symbol {
            parser.headers(&entries)?;
        }
        let entry = &mut entries[index];
        parser.at = entry.start;
        entry.item = parser.item(entry, &mut module, each)?;
        if parser.at > entry.end {
            return Err(parser.error(entry.end, "this starts something new, but what stands before it is not finished"));
        } else if parser.at < entry.end {
            if has_definition {
                return Err(parser.not_an_item(parser.at));
            }
            loose.push(parser.at..entry.end);
        }
        entry.end = parser.at;
    }
    loose.order_by(|tokens| tokens.start);
    if let Some(tokens) = loose.iter().enumerate().find(|(index, each)| *index > 0 || !parser.starts_body(each.start)) {
        return Err(parser.not_an_item(tokens.1.start));
    }
    let pasted = loose.pop().map(|tokens| parser.loose_body(tokens)).transpose()?;

    parser.keep_used_metadata(&mut entries);
    parser.keep_labelled_functions(&mut entries);
    module.items.extend(parser.types.assumed.iter().map(|name| Item::Text(format!("{name} = type opaque"))));
    module.items.extend(entries.into_iter().filter_map(|entry| entry.item));
    if let Some(function) = pasted {
        module.items.push(Item::Function { name: function.name.clone(), declaration: String::new(), verbatim: None });
        each(&mut module, function);
    }
    parser.declare_the_unknown(&mut module);
    if module.items.is_empty() {
        let hint = "paste a function, such as `define i32 @f(i32 %x) { ret i32 %x }`";
        return Err(Diagnostic::new("the input holds no IR").hint(hint));
    }
    module.notes = parser.notes;
    Ok(module)
}

impl Parser<'_> {
    /// Finds where each item starts.
    fn entries(&self) -> Vec<Entry> {
        let (mut entries, mut depth) = (Vec::<Entry>::new(), 0u32);
        for (start, token) in self.tokens.iter().enumerate() {
            let assigned = || self.token(start + 1).first == b'=';
            let sort = match token.kind {
                Tok::Open | Tok::Close => {
                    depth = if token.kind == Tok::Open { depth + 1 } else { depth.saturating_sub(1) };
                    continue;
                }
                _ if depth > 0 && !(token.starts_line && token.first == b'd') => continue,
                Tok::Word => match self.text_at(start) {
                    "define" => Sort::Definition,
                    "declare" => Sort::Declaration,
                    "attributes" => Sort::Attributes,
                    "target" if self.token(start + 1).kind == Tok::Word => Sort::Setting,
                    "source_filename" | "module" => Sort::Setting,
                    "uselistorder_bb" | "uselistorder" => Sort::Summary,
                    _ => continue,
                },
                Tok::Comdat if assigned() => Sort::Setting,
                Tok::Local if assigned() && self.text_at(start + 2) == "type" => Sort::Type,
                Tok::Global if assigned() => Sort::Variable,
                Tok::Metadata if assigned() => Sort::Metadata,
                Tok::Punctuation if token.first == b'^' => Sort::Summary,
                _ => continue,
            };
            depth = 0;
            if let Some(last) = entries.last_mut() {
                last.end = start;
            }
            entries.push(Entry { sort, start, name: start, end: self.tokens.len() - 1, item: None });
        }
        entries
    }

    /// Makes every name known before anything that uses it is read.
    fn name_entries(&mut self, entries: &mut Vec<Entry>, dumps: bool) -> Result<()> {
        let (mut seen, mut dropped) = (FxHashMap::default(), FxHashSet::default());
        for entry in entries.iter_mut() {
            match entry.sort {
                Sort::Definition | Sort::Declaration => {
                    let name = (entry.start..entry.end).find(|&index| self.tokens[index].kind == Tok::Global);
                    self.at = entry.end;
                    entry.name = name.ok_or_else(|| self.expected("the function's `@name`"))?;
                }
                Sort::Attributes => entry.name += 1,
                Sort::Setting if self.tokens[entry.start].kind != Tok::Comdat => continue,
                Sort::Summary => continue,
                _ => {}
            }
            let name = self.text_at(entry.name);
            let key = (self.token(entry.name).first, unescape(name.get(1..).unwrap_or_default()));
            match seen.insert(key.clone(), (entry.start, entry.sort)) {
                Some(earlier) if entry.sort == Sort::Declaration || self.is_external_variable(entry.start) => {
                    dropped.insert(entry.start);
                    seen.insert(key, earlier);
                    continue;
                }
                Some((start, Sort::Declaration | Sort::Attributes | Sort::Metadata)) => drop(dropped.insert(start)),
                Some((start, Sort::Variable)) if self.is_external_variable(start) => drop(dropped.insert(start)),
                Some((start, _)) if dumps => {
                    dropped.insert(start);
                    self.note("Of several dumps of the same function, took the last.");
                }
                Some(_) => {
                    let error = self.error(entry.name, format!("`{}` is defined twice", shorten(name)));
                    return Err(error.hint("rename or remove one of the two"));
                }
                None => {}
            }
            match entry.sort {
                Sort::Type => drop(self.types.named.insert(name, None)),
                Sort::Variable | Sort::Definition | Sort::Declaration => {
                    let index = self.symbol(entry.name) as usize;
                    self.symbols.all[index].known = true;
                }
                _ => {}
            }
        }
        entries.retain(|entry| !dropped.contains(&entry.start));
        Ok(())
    }

    fn is_external_variable(&self, start: usize) -> bool {
        self.token(start).kind == Tok::Global && matches!(self.text_at(start + 2), "external" | "extern_weak")
    }

    /// Reads all that functions and variables must know of each other and of the module.
    fn headers(&mut self, entries: &[Entry]) -> Result<()> {
        for entry in entries {
            let tokens = entry.start..entry.end;
            match entry.sort {
                Sort::Variable => self.header(Header::Variable, tokens.clone(), entry.name)?,
                Sort::Declaration => self.header(Header::Declaration, tokens.clone(), entry.name)?,
                // Reading the definition itself meets the same mistake, and says more about it.
                Sort::Definition => drop(self.header(Header::Definition, tokens.clone(), entry.name)),
                Sort::Metadata => self.module_flag(entry.start),
                _ => {}
            }
            if self.text_at(entry.name) == "@llvm.used" {
                self.retain(tokens);
            }
        }
        self.separate_symbols();
        Ok(())
    }

    /// A flag is written `!0 = !{i32 1, !"name", …}`.
    fn module_flag(&mut self, start: usize) {
        let name = start + 8;
        let moves_guard = self.text_at(name).starts_with("\"stack-protector-guard");
        if moves_guard || self.text_at(name) == "\"override-stack-alignment\"" {
            self.refused_flag = Some(name);
        }
    }

    fn item(
        &mut self,
        entry: &Entry,
        module: &mut Module,
        each: &mut dyn FnMut(&mut Module, Function),
    ) -> Result<Option<Item>> {
        match entry.sort {
            Sort::Setting => self.setting(module)?,
            Sort::Type => {
                let name = self.take();
                self.at += 2;
                if !self.eat_word("opaque") {
                    let ty = self.ty()?;
                    self.types.named.insert(name, Some(ty));
                }
            }
            Sort::Variable => self.variable(entry.end)?.into_iter().for_each(|variable| module.globals.push(variable)),
            Sort::Declaration => {
                while self.at <= entry.name {
                    self.skip()?;
                }
                if !self.sees(b'(') {
                    return Err(self.expected("`(`"));
                }
                while !self.ends_item(entry.end) {
                    self.skip()?;
                }
                module
                    .declared
                    .extend(self.text_at(entry.name).strip_prefix("@llvm.").map(|rest| format!("llvm.{rest}")));
            }
            Sort::Definition => {
                let (function, declaration) = self.definition()?;
                let name = function.name.clone();

                each(module, function);
                return Ok(Some(Item::Function { name, declaration, verbatim: None }));
            }
            Sort::Attributes => {
                self.at += 1;
                self.attribute_group()?;
            }
            Sort::Metadata | Sort::Summary => {
                self.at += 1;
                while self.at < entry.end && !self.peek().starts_line {
                    self.skip()?;
                }
                return Ok(None);
            }
        }
        Ok(Some(Item::Text(self.text(entry.start..self.at))))
    }

    fn setting(&mut self, module: &mut Module) -> Result<()> {
        let keyword = self.take();
        if keyword == "module" {
            self.module_assembly(module);
        } else if let Some(comdat) = keyword.strip_prefix('$') {
            self.symbols.comdats.insert(unescape(comdat), self.text_at(self.at + 2));
        }
        if keyword != "target" {
            return self.skip_line();
        }
        let what = self.word();
        if !self.eat_word("triple") {
            self.expect_word("datalayout")?;
        }
        self.expect(b'=')?;
        let value = self.expect_kind(Tok::String, "a string")?.trim_matches('"');
        if what == "triple" {
            self.layout.follow_triple(value);
            if module.triple.replace(value.to_owned()).is_some_and(|earlier| earlier != value) {
                self.note("Of several different triples, took the last.");
            }
        } else {
            self.layout.read(value);
        }
        Ok(())
    }

    /// We pass on no assembly of the input's. A line that only declares a symbol, as C++'s `<iostream>` has one, is
    /// understood.
    fn module_assembly(&mut self, module: &mut Module) {
        let text = self.text_at(self.at + 1).trim_matches('"').trim();
        let is_plain = |name: &&str| name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        if let Some(name) = text.strip_prefix(".globl ").filter(is_plain) {
            module.globals.imports.push(Arc::new(Global::library(name)));
        } else if !text.is_empty() && module.globals.refusals.is_empty() {
            let refusal = self.error(self.at + 1, "cannot compile `module asm`");
            module.globals.refusals.push(("module".into(), refusal));
        }
    }

    /// A declaration or a global ends with its line, unless the next is indented and no instruction.
    pub(super) fn ends_item(&self, next_item: usize) -> bool {
        let indented = || self.source[..self.peek().span.start as usize].ends_with([' ', '\t']);
        self.at >= next_item || self.peek().starts_line && (!indented() || self.starts_body(self.at))
    }

    fn starts_body(&self, index: usize) -> bool {
        matches!(self.token(index).kind, Tok::Local | Tok::Label | Tok::Hash) || is_opcode(self.text_at(index))
    }

    fn not_an_item(&mut self, index: usize) -> Diagnostic {
        self.at = index;
        let error = self.expected("`define`, `declare`, a global or a type");
        if self.starts_body(index) {
            return error.hint("this stands outside any function; look for a stray `}` above it");
        }
        let error = error.hint("remove any text that is not IR, or put the IR between ``` fences");
        suggest(error, self.word(), ["define", "declare", "attributes"].into_iter())
    }

    /// Attachments and debug information are dropped. The metadata that still means something is kept.
    fn keep_used_metadata(&mut self, entries: &mut [Entry]) {
        let metadata = entries.iter().enumerate().filter(|(_, entry)| entry.sort == Sort::Metadata);
        let defined: FxHashMap<&str, usize> =
            metadata.map(|(index, entry)| (self.text_at(entry.name), index)).collect();
        let is_number = |name: &str| name.as_bytes().get(1).is_some_and(u8::is_ascii_digit);
        let mut waiting = std::mem::take(&mut self.metadata_used);
        waiting
            .extend(["!llvm.module.flags", "!llvm.linker.options"].iter().filter(|name| defined.contains_key(*name)));
        let mut kept = FxHashSet::default();
        while let Some(name) = waiting.pop() {
            match defined.get(name) {
                Some(&index) if kept.insert(index) => {
                    let inside = (entries[index].start + 1..entries[index].end).map(|token| self.text_at(token));
                    waiting.extend(inside.filter(|text| text.starts_with('!') && is_number(text)));
                }
                None if is_number(name) => return,
                _ => {}
            }
        }
        for index in kept {
            let entry = &mut entries[index];
            entry.item = Some(Item::Text(self.text(entry.start..entry.end)));
        }
    }

    /// A `blockaddress` anywhere in the module needs its block to stay, under its name. A function that was read
    /// for a proof has nodes that cannot be printed.
    fn keep_labelled_functions(&mut self, entries: &mut [Entry]) {
        let keeps_all = self.purpose == Purpose::Proof;
        let takes_address = |&index: &usize| self.tokens[index].first == b'b' && self.text_at(index) == "blockaddress";
        let labelled: FxHashSet<&str> =
            (0..self.tokens.len()).filter(takes_address).map(|index| self.text_at(index + 2)).collect();
        for entry in entries.iter_mut().filter(|entry| keeps_all || labelled.contains(self.text_at(entry.name))) {
            let Some(Item::Function { verbatim, .. }) = &mut entry.item else { continue };
            let mut starts: Vec<usize> =
                (entry.start + 1..entry.end).filter(|&at| self.tokens[at].starts_line).collect();
            starts.insert(0, entry.start);
            let lines = starts.iter().zip(starts[1..].iter().chain([&entry.end]));
            let code = lines.filter(|(start, _)| self.tokens[**start].kind != Tok::Hash);
            let text = code.map(|(&start, &end)| self.text(start..end)).filter(|line| !line.contains("@llvm.dbg."));
            *verbatim = Some(text.collect::<Vec<_>>().join("\n") + "\n");
        }
    }

    fn declare_the_unknown(&mut self, module: &mut Module) {
        let unknown = self.symbols.all.iter().filter(|each| !each.known && !each.global.name.starts_with("llvm."));
        let mut names = Vec::new();
        for symbol in unknown {
            let name = self.text_at(symbol.token);
            module.items.push(Item::Text(symbol.declaration.clone().unwrap_or(format!("{name} = external global i8"))));
            names.push(name);
        }
        if !names.is_empty() {
            self.notes.push(format!("Took these undeclared names to be external: {}.", shorten(&names.join(", "))));
        }
        let missing = |(index, token): (usize, &Token)| {
            let group = || self.text_at(index);
            token.kind == Tok::Hash && !group().starts_with("#dbg") && !self.groups.contains_key(group())
        };
        if self.tokens.iter().enumerate().any(missing) {
            self.note("Ignored the attribute groups that have no definition.");
        }
    }
}
