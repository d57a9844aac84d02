//! Explanations, kept as data until someone reads them.

use crate::graph::{Binary, Instruction, NodeId, Routing, Type, Value};
use smallvec::SmallVec;
use std::borrow::Cow;

/// A sentence with a `{}` for each argument.
#[derive(Clone, Debug, Default)]
pub struct Note {
    pub template: &'static str,
    pub args: SmallVec<[Arg; 3]>,
}

#[derive(Clone, Debug)]
pub enum Arg {
    /// Shown by name or id; a constant is shown by value. It may be a draft.
    Value(Value),
    Number(i64),
    Type(Type),
    Word(Cow<'static, str>),
    /// A shuffle mask.
    Mask(Box<[i32]>),
    /// A shuffle of bytes, shown at the widest lanes that it has.
    Bytes(Box<Routing>),
    /// A set of lanes.
    Lanes(Box<u128>),
    /// Nodes, each an operand of the next.
    Path(Box<[NodeId]>),
    /// Shown by its mnemonics.
    Instruction(&'static Instruction),
}

/// `note!("{} is neutral for {}.", constant, op)`.
macro_rules! note {
    ($template:expr $(, $arg:expr)* $(,)?) => {
        $crate::rewrite::Note { template: $template, args: smallvec::smallvec![$($crate::rewrite::Arg::from($arg)),*] }
    };
}
pub(crate) use note;

macro_rules! conversions {
    ($($ty:ty => $convert:expr,)*) => { $(impl From<$ty> for Arg { fn from(value: $ty) -> Self { $convert(value) } })* };
}

conversions! {
    Value => Arg::Value,
    NodeId => |id: NodeId| Arg::Value(id.value()),
    i64 => Arg::Number,
    u32 => |number: u32| Arg::Number(number.into()),
    usize => |number: usize| Arg::Number(number as i64),
    Type => Arg::Type,
    &'static str => |word: &'static str| Arg::Word(word.into()),
    String => |word: String| Arg::Word(word.into()),
    Binary => |op: Binary| op.name().into(),
    &[i32] => |mask: &[i32]| Arg::Mask(mask.into()),
    Routing => |routing| Arg::Bytes(Box::new(routing)),
    Vec<NodeId> => |path: Vec<NodeId>| Arg::Path(path.into()),
    &'static Instruction => Arg::Instruction,
}

impl Arg {
    pub fn lanes(set: u128) -> Self {
        Arg::Lanes(Box::new(set))
    }
}

impl Note {
    /// The nodes that it names.
    pub fn nodes(&self) -> impl Iterator<Item = NodeId> {
        self.args
            .iter()
            .flat_map(|arg| match arg {
                Arg::Value(value) => std::slice::from_ref(&value.node),
                Arg::Path(path) => path,
                _ => &[],
            })
            .copied()
    }
}
