//! What the engine can say about a user's rules, and about the rules that did not fire.

use super::{NodeId, Parameter, Proof};
use crate::{Diagnostic, Span};
use serde::{Deserialize, Serialize};

/// One rule of [`Options::rules`](crate::Options::rules). Its spans are in that text.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct UserRule {
    /// Unique within the text.
    pub id: String,
    pub span: Span,
    /// Why it is left out.
    pub error: Option<Diagnostic>,
}

/// Whether a rule is right, and whether it gets on with the others.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Review {
    /// Proved means that each case was proved at some type, and none was found wrong at any.
    pub proof: Proof,
    /// A counterexample has one argument for each.
    pub parameters: Vec<Parameter>,
    /// As in `i8`, `<2 x i8>` or `i16 with i8`.
    pub proved_at: Vec<String>,
    /// Sentences on the other types, and on why it may never fire.
    pub notes: Vec<String>,
    pub wrong: Option<Instance>,
    pub fights: Vec<Fight>,
}

/// A rule at particular types.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Instance {
    pub types: String,
    /// IR that defines `@src` and `@tgt`.
    pub pair: String,
}

/// Rules that never finish with each other.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Fight {
    /// Their ids.
    pub rules: Vec<String>,
    /// IR on which they do so.
    pub example: String,
    pub report: String,
}

/// Why a node is left as it is.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct WhyNot {
    /// What is known of it, as labels and values.
    pub facts: Vec<(String, String)>,
    /// The rules that start from it. Those that came nearest to firing are first.
    pub misses: Vec<Miss>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Miss {
    pub rule: String,
    pub title: String,
    pub pattern: Option<String>,
    pub reason: String,
    /// The node at which it stopped.
    pub node: Option<NodeId>,
    /// It is no miss: the rule applies, unless another comes first.
    pub fires: bool,
}
