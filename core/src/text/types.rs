//! All of LLVM's types, of which the graph models only some.

use super::lexer::Tok;
use super::parser::{Parser, shorten};
use super::{MAX_LANES, MAX_NESTING, Result};
use crate::diagnostic::suggest;
use crate::graph::Type;
use rustc_hash::FxHashMap;
use std::rc::Rc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ty {
    Plain(Type),
    Void,
    Label,
    Metadata,
    /// An index into the [`TypeTable`].
    Other(u32),
}

impl Ty {
    pub const I1: Ty = Ty::Plain(Type::I1);
    pub const PTR: Ty = Ty::Plain(Type::PTR);

    pub fn plain(self) -> Option<Type> {
        if let Ty::Plain(ty) = self { Some(ty) } else { None }
    }

    pub fn in_graph(self) -> Type {
        self.plain().unwrap_or(Type::OPAQUE)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Shape<'a> {
    WideInt(u32),
    /// Its name and its width.
    Float(&'a str, u32),
    /// A pointer into this address space, which is not 0.
    Pointer(String),
    Vector {
        lanes: u64,
        lane: Ty,
        scalable: bool,
    },
    Array(u64, Ty),
    Struct {
        fields: Rc<[Ty]>,
        packed: bool,
    },
    Named(&'a str),
    Function {
        returns: Ty,
        params: Rc<[Ty]>,
        variadic: bool,
    },
    /// `token`, `x86_amx`, `target("…")`.
    Special(String),
}

/// What arithmetic can do with a scalar, or with the lanes of a vector.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Int,
    Float,
    Pointer,
    Other,
}

#[derive(Default)]
pub struct TypeTable<'a> {
    /// Each with its depth, not looking through names.
    shapes: Vec<(Shape<'a>, u32)>,
    indices: FxHashMap<Shape<'a>, u32>,
    /// Each named type's definition, unless it is opaque.
    pub named: FxHashMap<&'a str, Option<Ty>>,
    /// Names that are pointed at, and never defined.
    pub assumed: Vec<&'a str>,
}

impl<'a> TypeTable<'a> {
    pub fn intern(&mut self, shape: Shape<'a>) -> Ty {
        if let Some(&index) = self.indices.get(&shape) {
            return Ty::Other(index);
        }
        let inner = match &shape {
            Shape::Vector { lane: inner, .. } | Shape::Array(_, inner) => self.depth(*inner),
            Shape::Struct { fields, .. } => fields.iter().map(|&ty| self.depth(ty)).max().unwrap_or(0),
            Shape::Function { returns, params, .. } => {
                params.iter().fold(self.depth(*returns), |depth, &ty| depth.max(self.depth(ty)))
            }
            _ => 0,
        };
        self.indices.insert(shape.clone(), self.shapes.len() as u32);
        self.shapes.push((shape, inner + 1));
        Ty::Other(self.shapes.len() as u32 - 1)
    }

    fn depth(&self, ty: Ty) -> u32 {
        if let Ty::Other(index) = ty { self.shapes[index as usize].1 } else { 0 }
    }

    pub fn shape(&self, ty: Ty) -> Option<&Shape<'a>> {
        if let Ty::Other(index) = ty { Some(&self.shapes[index as usize].0) } else { None }
    }

    /// The shape, looking through the name of a struct.
    pub fn structure(&self, ty: Ty) -> Option<&Shape<'a>> {
        match self.shape(ty)? {
            Shape::Named(name) => self.shape((*self.named.get(name)?)?),
            shape => Some(shape),
        }
    }

    /// The type of a field of a struct, or of an element of an array.
    pub fn member(&self, ty: Ty, index: u64) -> Option<Ty> {
        match self.structure(ty)? {
            Shape::Struct { fields, .. } => fields.get(usize::try_from(index).ok()?).copied(),
            Shape::Array(count, element) => (index < *count).then_some(*element),
            _ => None,
        }
    }

    /// For a vector, its number of lanes and whether that is scalable.
    pub fn lanes(&self, ty: Ty) -> Option<(u64, bool)> {
        match (ty, self.shape(ty)) {
            (Ty::Plain(ty), _) => ty.is_vector().then_some((ty.lanes() as u64, false)),
            (_, Some(&Shape::Vector { lanes, scalable, .. })) => Some((lanes, scalable)),
            _ => None,
        }
    }

    pub fn lane(&self, ty: Ty) -> Ty {
        match (ty, self.shape(ty)) {
            (Ty::Plain(ty), _) => Ty::Plain(ty.lane()),
            (_, Some(&Shape::Vector { lane, .. })) => lane,
            _ => ty,
        }
    }

    /// A vector of `lane`, or with `None` the scalar itself.
    pub fn vector(&mut self, lane: Ty, lanes: Option<(u64, bool)>) -> Ty {
        match (lane, lanes) {
            (_, None) => lane,
            (Ty::Plain(lane), Some((lanes, false))) => Ty::Plain(lane.times(lanes as usize)),
            (_, Some((lanes, scalable))) => self.intern(Shape::Vector { lanes, lane, scalable }),
        }
    }

    /// The class and the width of a scalar or a lane.
    pub fn class(&self, ty: Ty) -> (Class, u32) {
        let lane = self.lane(ty);
        match (lane, self.shape(lane)) {
            (Ty::Plain(ty), _) if ty.is_int() => (Class::Int, ty.bits()),
            (Ty::Plain(ty), _) if ty.is_float() => (Class::Float, ty.bits()),
            (Ty::Plain(_), _) | (_, Some(Shape::Pointer(_))) => (Class::Pointer, 64),
            (_, Some(&Shape::WideInt(bits))) => (Class::Int, bits),
            (_, Some(&Shape::Float(_, bits))) => (Class::Float, bits),
            _ => (Class::Other, 0),
        }
    }

    pub fn show(&self, ty: Ty) -> String {
        let list = |types: &[Ty]| types.iter().map(|&ty| self.show(ty)).collect::<Vec<_>>();
        let shape = match ty {
            Ty::Plain(ty) => return ty.to_string(),
            Ty::Void => return "void".into(),
            Ty::Label => return "label".into(),
            Ty::Metadata => return "metadata".into(),
            Ty::Other(index) => &self.shapes[index as usize].0,
        };
        match shape {
            Shape::WideInt(bits) => format!("i{bits}"),
            Shape::Float(name, _) | Shape::Named(name) => (*name).into(),
            Shape::Pointer(space) => format!("ptr addrspace({space})"),
            Shape::Vector { lanes, lane, scalable } => {
                format!("<{}{lanes} x {}>", if *scalable { "vscale x " } else { "" }, self.show(*lane))
            }
            Shape::Array(count, element) => format!("[{count} x {}]", self.show(*element)),
            Shape::Struct { fields, packed: false } => format!("{{ {} }}", list(fields).join(", ")),
            Shape::Struct { fields, packed: true } => format!("<{{ {} }}>", list(fields).join(", ")),
            Shape::Function { returns, params, variadic } => {
                let params = [list(params), Vec::from_iter(variadic.then(|| "...".into()))].concat();
                format!("{} ({})", self.show(*returns), params.join(", "))
            }
            Shape::Special(text) => text.clone(),
        }
    }
}

const FLOATS: [(&str, u32); 4] = [("bfloat", 16), ("x86_fp80", 80), ("fp128", 128), ("ppc_fp128", 128)];
const OTHER_WORDS: [&str; 11] =
    ["ptr", "half", "float", "double", "void", "label", "metadata", "token", "x86_mmx", "x86_amx", "target"];

fn integer_width(word: &str) -> Option<u64> {
    word.strip_prefix('i')?.parse().ok()
}

impl<'a> Parser<'a> {
    pub fn sees_type(&self) -> bool {
        let word = self.word();
        match self.peek().kind {
            Tok::Word => {
                integer_width(word).is_some() || OTHER_WORDS.contains(&word) || FLOATS.iter().any(|each| each.0 == word)
            }
            Tok::Open => !self.sees(b'('),
            kind => kind == Tok::Local,
        }
    }

    /// A type that a value can have.
    pub fn value_type(&mut self) -> Result<Ty> {
        let start = self.at;
        let ty = self.ty()?;
        if ty == Ty::Void || matches!(self.types.shape(ty), Some(Shape::Function { .. })) {
            return Err(self.error(start, format!("no value can have the type {}", self.types.show(ty))));
        }
        Ok(ty)
    }

    /// Any type. A typed pointer becomes `ptr`.
    pub fn ty(&mut self) -> Result<Ty> {
        let mut ty = match self.peek().kind {
            Tok::Word => self.simple_type()?,
            Tok::Open if !self.sees(b'(') => self.nested(Self::bracketed_type)?,
            Tok::Local => self.named_type()?,
            _ => return Err(self.expected("a type")),
        };
        loop {
            ty = match self.peek().first {
                b'*' => {
                    self.at += 1;
                    Ty::PTR
                }
                b'a' if self.word() == "addrspace" && self.token(self.at + 4).first == b'*' => {
                    let pointer = self.pointer()?;
                    self.at += 1;
                    pointer
                }
                b'(' => self.nested(|parser| parser.function_type(ty))?,
                _ => return Ok(ty),
            };
        }
    }

    /// A pointer, in the address space that follows if one does.
    pub fn pointer(&mut self) -> Result<Ty> {
        if !self.eat_word("addrspace") {
            return Ok(Ty::PTR);
        }
        self.expect(b'(')?;
        let space = self.take();
        self.expect(b')')?;
        Ok(if space == "0" { Ty::PTR } else { self.types.intern(Shape::Pointer(space.into())) })
    }

    fn simple_type(&mut self) -> Result<Ty> {
        let (start, word) = (self.at, self.take());
        let shape = match (word, integer_width(word)) {
            (_, Some(bits @ 1..=128)) => return Ok(Ty::Plain(Type::int(bits as u32))),
            (_, Some(bits @ 129..=0x80_0000)) => Shape::WideInt(bits as u32),
            (_, Some(_)) => return Err(self.error(start, "an integer has from 1 to 8388608 bits")),
            ("ptr", _) => return self.pointer(),
            ("half", _) => return Ok(Ty::Plain(Type::F16)),
            ("float", _) => return Ok(Ty::Plain(Type::F32)),
            ("double", _) => return Ok(Ty::Plain(Type::F64)),
            ("void", _) => return Ok(Ty::Void),
            ("label", _) => return Ok(Ty::Label),
            ("metadata", _) => return Ok(Ty::Metadata),
            ("token" | "x86_mmx" | "x86_amx", _) => Shape::Special(word.into()),
            ("target", _) if self.sees(b'(') => {
                self.skip()?;
                Shape::Special(self.text(start..self.at))
            }
            _ if let Some(&(name, bits)) = FLOATS.iter().find(|each| each.0 == word) => Shape::Float(name, bits),
            _ => {
                self.at = start;
                let known = OTHER_WORDS.into_iter().chain(["i8", "i16", "i32", "i64"]);
                return Err(suggest(self.expected("a type"), word, known));
            }
        };
        Ok(self.types.intern(shape))
    }

    fn named_type(&mut self) -> Result<Ty> {
        let name = self.take();
        match self.types.named.get(name) {
            // Only a struct is a type of its own; any other name is an alias.
            Some(&Some(ty)) if !matches!(self.types.shape(ty), Some(Shape::Struct { .. })) => return Ok(ty),
            Some(_) => {}
            None if self.sees(b'*') => {
                self.types.named.insert(name, None);
                self.types.assumed.push(name);
            }
            None if self.peek().starts_line || self.sees(b',') && self.body.knows(name) => {
                let error = self.error(self.at - 1, format!("expected a type, found `{}`", shorten(name)));
                return Err(error.hint("write the type before the value, as in `i32 %x`"));
            }
            None => {
                let error = self.error(self.at - 1, format!("the type `{}` is not defined", shorten(name)));
                let error = error.hint(format!("paste its definition too: `{} = type {{ … }}`", shorten(name)));
                return Err(suggest(error, name, self.types.named.keys().copied()));
            }
        }
        Ok(self.types.intern(Shape::Named(name)))
    }

    fn bracketed_type(&mut self) -> Result<Ty> {
        let start = self.at;
        if self.eat(b'[') {
            let count = self.count()?;
            self.expect_word("x")?;
            let element = self.value_type()?;
            self.expect(b']')?;
            return Ok(self.types.intern(Shape::Array(count, element)));
        }
        let angled = self.eat(b'<');
        if self.eat(b'{') {
            let mut fields = Vec::new();
            self.list(b'}', |parser| parser.value_type().map(|field| fields.push(field)))?;
            if angled {
                self.expect(b'>')?;
            }
            return Ok(self.types.intern(Shape::Struct { fields: fields.into(), packed: angled }));
        }
        let scalable = self.eat_word("vscale") && self.eat_word("x");
        let lanes = self.count()?;
        self.expect_word("x")?;
        let lane = self.ty()?;
        self.expect(b'>')?;
        let problem = match lanes {
            0 => "a vector needs at least one lane".into(),
            _ if lanes > MAX_LANES => format!("this vector is too large: {lanes} lanes, and the limit is {MAX_LANES}"),
            _ if self.types.lanes(lane).is_some() || self.types.class(lane).0 == Class::Other => {
                format!("a lane must be an integer, a float or a pointer, not {}", self.types.show(lane))
            }
            _ => return Ok(self.types.vector(lane, Some((lanes, scalable)))),
        };
        Err(crate::Diagnostic::new(problem).at(self.span(start..self.at)))
    }

    fn function_type(&mut self, returns: Ty) -> Result<Ty> {
        if self.types.depth(returns) >= MAX_NESTING {
            return Err(self.too_deep());
        }
        let (mut params, mut variadic) = (Vec::new(), false);
        self.expect(b'(')?;
        self.list(b')', |parser| {
            variadic = parser.eat_word("...");
            if variadic { Ok(()) } else { parser.value_type().map(|param| params.push(param)) }
        })?;
        Ok(self.types.intern(Shape::Function { returns, params: params.into(), variadic }))
    }
}
