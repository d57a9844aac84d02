//! The data layout: how large each type is, and where the fields of a struct lie.

use super::Result;
use super::parser::{Parser, shorten};
use super::types::{Class, Shape, Ty};
use rustc_hash::FxHashMap;
use std::rc::Rc;

#[derive(Default)]
pub struct Layout {
    /// Why it is not a layout that our targets have.
    pub foreign: Option<&'static str>,
    /// No target will lay the module out, so where it is silent LLVM's own defaults hold.
    pub has_no_target: bool,
    /// The required and the preferred alignments in bytes that the module sets, by letter and width in bits.
    alignments: FxHashMap<(u8, u64), (u64, u64)>,
    known: FxHashMap<Ty, Option<Extent>>,
}

#[derive(Clone)]
pub struct Extent {
    /// With the padding up to the next element of an array.
    pub size: u64,
    pub align: u64,
    /// What a variable or a stack slot gets if it states no alignment.
    pub preferred: u64,
    /// For a struct, the offset of each field.
    pub offsets: Option<Rc<[u64]>>,
}

/// LLVM's default, which every 64-bit target overrides.
const DEFAULT_I64: (u64, u64) = (4, 8);
const DEFAULT_AGGREGATE: (u64, u64) = (1, 8);

const BIG_ENDIAN: &str = "is big-endian";
const NARROW: &str = "does not have 64-bit pointers";

impl Layout {
    pub fn read(&mut self, description: &str) {
        if !description.is_empty() {
            self.alignments.insert((b'i', 64), DEFAULT_I64);
        }
        for part in description.split('-') {
            let mut fields = part.split(':');
            let head = fields.next().unwrap_or_default();
            let numbers: Vec<u64> = fields.filter_map(|field| field.parse().ok()).collect();
            match (head.as_bytes(), &numbers[..]) {
                (b"E", _) => self.foreign = Some(BIG_ENDIAN),
                (b"p" | b"p0", [size, ..]) if *size != 64 || numbers.get(3).is_some_and(|&index| index != 64) => {
                    self.foreign = Some(NARROW);
                }
                ([letter @ (b'i' | b'f' | b'v' | b'p' | b'a'), ..], _) => {
                    let mut aligns = numbers.iter().skip(usize::from(*letter == b'p')).map(|&bits| bits.max(8));
                    let is_valid = |bits: &u64| bits.is_power_of_two() && *bits <= 1 << 16;
                    if let Some(align) = aligns.next().filter(is_valid) {
                        let preferred = aligns.next().filter(is_valid).unwrap_or(align);
                        self.alignments.insert((*letter, head[1..].parse().unwrap_or(0)), (align / 8, preferred / 8));
                    }
                }
                _ => {}
            }
        }
    }

    /// What a triple implies, for a module with no layout of its own.
    pub fn follow_triple(&mut self, triple: &str) {
        let arch = triple.split('-').next().unwrap_or_default();
        self.has_no_target = false;
        if matches!(arch, "aarch64" | "arm64") {
            self.alignments.entry((b'i', 8)).or_insert((1, 4));
            self.alignments.entry((b'i', 16)).or_insert((2, 4));
        }
        let narrow = ["i386", "i486", "i586", "i686", "thumb", "armv", "wasm32", "riscv32", "arm64_32", "mipsel"];
        if arch.ends_with("_be") || ["powerpc", "powerpc64", "ppc64", "s390x", "mips", "mips64"].contains(&arch) {
            self.foreign = Some(BIG_ENDIAN);
        } else if arch == "arm" || narrow.iter().any(|each| arch.starts_with(each)) || triple.ends_with("x32") {
            self.foreign = Some(NARROW);
        }
    }

    /// Those of a scalar or a vector, whose `natural` alignment our targets have.
    fn alignments(&self, key: (u8, u64), natural: u64) -> (u64, u64) {
        match (self.alignments.get(&key), key) {
            (Some(&stated), _) => stated,
            (None, (b'i', 64)) if self.has_no_target => DEFAULT_I64,
            (None, (b'i', 128)) if self.has_no_target => self.alignments((b'i', 64), 8),
            (None, _) => (natural, natural),
        }
    }
}

impl Parser<'_> {
    /// The size and alignment of a type, unless they depend on the machine, as those of a scalable vector do.
    pub fn extent(&mut self, ty: Ty, token: usize) -> Result<Option<Extent>> {
        let (class, bits) = self.types.class(ty);
        if class != Class::Other {
            let lanes = self.types.lanes(ty);
            let bits = u64::from(bits) * lanes.map_or(1, |lanes| lanes.0);
            let natural = bits.div_ceil(8).next_power_of_two();
            let (key, default) = match class {
                _ if lanes.is_some_and(|lanes| lanes.1) => return Ok(None),
                Class::Pointer if ty.plain().is_none() => return Ok(None),
                _ if lanes.is_some() => ((b'v', bits), natural),
                Class::Int => ((b'i', (natural * 8).min(128)), natural.min(16)),
                Class::Float => ((b'f', bits), natural),
                _ => ((b'p', 0), natural),
            };
            let (align, preferred) = self.layout.alignments(key, default);
            let size = bits.div_ceil(8).next_multiple_of(align);
            return Ok(Some(Extent { size, align, preferred, offsets: None }));
        }
        if let Some(known) = self.layout.known.get(&ty) {
            return Ok(known.clone());
        }
        let extent = self.nested(|parser| parser.aggregate_extent(ty, token))?;
        self.layout.known.insert(ty, extent.clone());
        Ok(extent)
    }

    fn aggregate_extent(&mut self, ty: Ty, token: usize) -> Result<Option<Extent>> {
        // Sizes wrap, as addresses do. Whoever reserves the memory checks that it is not too much.
        let round = |size: u64, align: u64| size.wrapping_add(align - 1) & !(align - 1);
        match self.types.structure(ty).cloned() {
            Some(Shape::Array(count, element)) => Ok(self.extent(element, token)?.map(|element| Extent {
                size: element.size.wrapping_mul(count),
                offsets: None,
                ..element
            })),
            Some(Shape::Struct { fields, packed }) => {
                let (least, preferred) = self.layout.alignments.get(&(b'a', 0)).copied().unwrap_or(DEFAULT_AGGREGATE);
                let (mut size, mut align, mut offsets) = (0, if packed { 1 } else { least }, Vec::new());
                for &field in fields.iter() {
                    let Some(field) = self.extent(field, token)? else { return Ok(None) };
                    if !packed {
                        (size, align) = (round(size, field.align), align.max(field.align));
                    }
                    offsets.push(size);
                    size = size.wrapping_add(field.size);
                }
                let preferred = preferred.max(align);
                Ok(Some(Extent { size: round(size, align), align, preferred, offsets: Some(offsets.into()) }))
            }
            Some(Shape::Special(_)) => Ok(None),
            _ => {
                let name = shorten(&self.types.show(ty));
                let error = self.error(token, format!("the type {name} has no size"));
                Err(if name.starts_with('%') {
                    error.hint(format!("define it: `{name} = type {{ … }}`"))
                } else {
                    error
                })
            }
        }
    }
}
