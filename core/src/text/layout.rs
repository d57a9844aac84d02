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
    /// Alignments in bytes that the module sets, by letter and width in bits.
    alignments: FxHashMap<(u8, u64), u64>,
    known: FxHashMap<Ty, Option<Extent>>,
}

#[derive(Clone)]
pub struct Extent {
    /// With the padding up to the next element of an array.
    pub size: u64,
    pub align: u64,
    /// For a struct, the offset of each field.
    pub offsets: Option<Rc<[u64]>>,
}

const BIG_ENDIAN: &str = "is big-endian";
const NARROW: &str = "does not have 64-bit pointers";

impl Layout {
    pub fn read(&mut self, description: &str) {
        if !description.is_empty() {
            // LLVM's default, which every 64-bit target overrides.
            self.alignments.insert((b'i', 64), 4);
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
                    let is_pointer = *letter == b'p';
                    let (width, align) = (head[1..].parse().unwrap_or(0), numbers.get(usize::from(is_pointer)));
                    if let Some(align) = align.filter(|bits| bits.is_power_of_two() && (8..=1 << 16).contains(*bits)) {
                        self.alignments.insert((*letter, width), align / 8);
                    }
                }
                _ => {}
            }
        }
    }

    /// What a triple implies, for a module with no layout of its own.
    pub fn follow_triple(&mut self, triple: &str) {
        let arch = triple.split('-').next().unwrap_or_default();
        let narrow = ["i386", "i486", "i586", "i686", "thumb", "armv", "wasm32", "riscv32", "arm64_32", "mipsel"];
        if arch.ends_with("_be") || ["powerpc", "powerpc64", "ppc64", "s390x", "mips", "mips64"].contains(&arch) {
            self.foreign = Some(BIG_ENDIAN);
        } else if arch == "arm" || narrow.iter().any(|each| arch.starts_with(each)) || triple.ends_with("x32") {
            self.foreign = Some(NARROW);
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
            let align = self.layout.alignments.get(&key).copied().unwrap_or(default);
            return Ok(Some(Extent { size: bits.div_ceil(8).next_multiple_of(align), align, offsets: None }));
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
                align: element.align,
                offsets: None,
            })),
            Some(Shape::Struct { fields, packed }) => {
                let least = self.layout.alignments.get(&(b'a', 0)).copied().filter(|_| !packed);
                let (mut size, mut align, mut offsets) = (0, least.unwrap_or(1), Vec::new());
                for &field in fields.iter() {
                    let Some(field) = self.extent(field, token)? else { return Ok(None) };
                    if !packed {
                        (size, align) = (round(size, field.align), align.max(field.align));
                    }
                    offsets.push(size);
                    size = size.wrapping_add(field.size);
                }
                Ok(Some(Extent { size: round(size, align), align, offsets: Some(offsets.into()) }))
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
