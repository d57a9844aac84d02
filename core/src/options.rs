//! What a user can choose about a run.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Target {
    Sse2,
    Ssse3,
    #[serde(rename = "sse4.1")]
    Sse41,
    Neon,
    Rvv,
    #[serde(rename = "sse4.2")]
    Sse42,
    Avx2,
}

impl Target {
    /// The size in bits of its register of two halves, between which lanes cross only at a price.
    pub fn halved_register(self) -> Option<u32> {
        (self == Self::Avx2).then_some(256)
    }

    /// The target of a module that names none.
    pub const DEFAULT: Target = Self::Sse41;
    pub const ALL: &[Target] = &[Self::Sse2, Self::Ssse3, Self::Sse41, Self::Sse42, Self::Avx2, Self::Neon, Self::Rvv];

    pub fn name(self) -> &'static str {
        match self {
            Self::Sse2 => "sse2",
            Self::Ssse3 => "ssse3",
            Self::Sse41 => "sse4.1",
            Self::Sse42 => "sse4.2",
            Self::Avx2 => "avx2",
            Self::Neon => "neon",
            Self::Rvv => "rvv",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|target| target.name() == name)
    }
}

/// A switch that takes one fix out of one rule, so that a bug that LLVM once had happens here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Replay {
    PostIncrementCycle,
    ShuffleZeroLoop,
    ShuffleBitcastOrder,
    GepZeroLoop,
    FsubLeftNeutral,
}

impl Replay {
    pub const ALL: &[Replay] = &[
        Self::PostIncrementCycle,
        Self::ShuffleZeroLoop,
        Self::ShuffleBitcastOrder,
        Self::GepZeroLoop,
        Self::FsubLeftNeutral,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::PostIncrementCycle => "post-increment-cycle",
            Self::ShuffleZeroLoop => "shuffle-zero-loop",
            Self::ShuffleBitcastOrder => "shuffle-bitcast-order",
            Self::GepZeroLoop => "gep-zero-loop",
            Self::FsubLeftNeutral => "fsub-left-neutral",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|replay| replay.name() == name)
    }

    /// The fix that is taken out.
    pub fn summary(self) -> &'static str {
        match self {
            Self::PostIncrementCycle => "The post-increment cycle search stops at the lane insert.",
            Self::ShuffleZeroLoop => {
                "The shuffle combiner resolves zero lanes at every root that is a byte lookup, such as pshufb."
            }
            Self::ShuffleBitcastOrder => {
                "Shuffle + bitcast folds before the cast pair can, and nothing turns the extract back into a shuffle."
            }
            Self::GepZeroLoop => "A getelementptr index with undefined lanes does not count as zero.",
            Self::FsubLeftNeutral => "The neutral element of fsub is accepted on either side.",
        }
    }
}

/// Start from `Options::default()` and set the fields that matter.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Options {
    /// Left out, it follows the input's commands, triple and attributes, else SSE4.1.
    pub target: Option<Target>,
    /// Without the `@`. Left out, `explore` takes the first function and the others take all.
    pub function: Option<String>,
    /// Ids of optional rules to switch off.
    pub disabled: Vec<String>,
    pub replays: Vec<Replay>,
    /// Intel syntax for x86, in place of AT&T.
    pub intel: bool,
    /// Features to switch on or off after all that the input says, by LLVM's names: `+aes`, `-popcnt`.
    pub mattr: Vec<String>,
    /// The DAG is built from the IR as it is written, as in `llc`.
    pub skip_instcombine: bool,
    /// The text of the user's own rules. One that is malformed is left out, with a note.
    pub rules: String,
    /// The source is to be opened as a [sequence of states](crate::states), and not compiled.
    pub states: bool,
}

impl Options {
    /// How the id of a user's rule begins.
    pub const USER_RULE: &str = "user.";
}
