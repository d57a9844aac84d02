//! What the page shows of one step, and how it asks for that.

use super::{PairPicture, PairQuery, Position, Scope};
use crate::diff::DiffLine;
use crate::lanes::{Strip, Wiring};
use crate::radix::Radix;
use crate::scene::{Scene, Screen};
use lanescope_core::link::StepName;
use lanescope_core::trace::{Inputs, NodeId, Reasoning, Region, Rule};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Query {
    pub position: Position,
    pub selected: Option<NodeId>,
    /// What the pointer rests on, outside the graph.
    pub pointed: Option<Spotlight>,
    pub inputs: Option<Inputs>,
    pub radix: Radix,
    pub screen: Screen,
    /// The whole graph is wanted even if it does not fit.
    pub whole: bool,
    /// How often the part that is drawn of a huge graph was doubled.
    pub widened: u32,
    pub hidden: Hidden,
    /// A change of this number asks for a fresh layout.
    pub tidied: u32,
    pub diff: bool,
    /// The lanes are wanted however long it takes.
    pub patient: bool,
    /// If the input has a pair, that is wanted in place of the step.
    pub pair: Option<PairQuery>,
}

/// The kinds of node that are left out, unless the step is about them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Hidden {
    pub bitcasts: bool,
    pub addresses: bool,
    pub chains: bool,
}

/// What the pointer is on. A source line, its nodes and their assembly lines light up together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Spotlight {
    pub node: Option<NodeId>,
    pub line: Option<u32>,
}

impl Spotlight {
    pub fn covers(self, node: Option<NodeId>, line: Option<u32>) -> bool {
        node.is_some() && node == self.node || line.is_some() && line == self.line
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    pub position: Position,
    pub name: StepName,
    /// Index into the run's phases. That of a refusal may be later than that of the step before it.
    pub phase: Option<u32>,
    /// The step's block, then the innermost loop around it.
    pub scopes: Vec<Scope>,
    /// `None` for the input, and for a refusal.
    pub account: Option<Account>,
    pub declined: Vec<Refusal>,
    pub scene: Scene,
    pub diff: Option<Vec<DiffLine>>,
    pub selection: Option<Selection>,
    /// The node that stands for what the pointer rests on.
    pub pointed: Option<NodeId>,
    pub trial: Option<Trial>,
    /// A patient query would get more.
    pub lacks_lanes: bool,
    /// In a sequence of states, the IR after the step.
    pub state: Option<StateText>,
    /// A frame that has this has nothing of the step but its position and name.
    pub pair: Option<Box<PairPicture>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StateText {
    pub module: String,
    /// The lines of the function that the state before did not have, counted from 1.
    pub changed: Vec<u32>,
}

impl Frame {
    /// The scene of one function of its pair, or else that of its step.
    pub fn scene_of(&self, half: usize) -> &Scene {
        match self.pair.as_ref().map(|picture| &picture.halves) {
            Some(Ok(halves)) => &halves[half].scene,
            _ => &self.scene,
        }
    }

    /// The refusal that the scene shows.
    pub fn refusal(&self) -> Option<&Refusal> {
        self.declined.iter().find(|refusal| Some(refusal.index) == self.position.declined)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Account {
    pub rule: Rule,
    pub explanation: String,
    /// The label of a new node that only keeps a value's old type.
    pub wrapper: Option<String>,
    pub worklist: Vec<(NodeId, String)>,
    pub waiting: u32,
    pub alternatives: Vec<(String, u32)>,
    pub log_lines: Option<(u32, u32)>,
    /// The lanes of a shuffle before and after.
    pub wiring: Option<(Wiring, Wiring)>,
    pub reasoning: Option<Reasoning>,
    /// For each entry of the reasoning's listing, the name of its node and its source line.
    pub entries: Vec<(String, Option<u32>)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Refusal {
    pub index: u32,
    pub rule: Rule,
    pub reason: String,
    pub nodes: Vec<(NodeId, String)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Selection {
    /// The node that was selected, or the one that stands for it at this step.
    pub node: NodeId,
    /// The state that has it: the one after the step, or else the one before.
    pub state: Option<u32>,
    /// The node that was selected, if it is one of the input. Such a node keeps its id whatever the rules are.
    pub of_input: Option<NodeId>,
    pub text: String,
    pub source_line: Option<u32>,
    pub location: Option<String>,
    pub fate: Option<Fate>,
    /// Its operands, other than constants.
    pub operands: Vec<(NodeId, String)>,
    /// Its block, then the innermost loop around it.
    pub scopes: Vec<Scope>,
    pub lanes: Option<Strip>,
    pub value: Option<Vec<String>>,
    /// The steps that made, changed and removed it, each with a verb and its rule's title.
    pub history: Vec<(u32, String, String)>,
}

impl Selection {
    pub fn spotlight(&self) -> Spotlight {
        Spotlight { node: Some(self.node), line: self.source_line }
    }
}

/// A source line no longer has a node of its own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fate {
    pub line: u32,
    /// The step that took it, and the title of its rule.
    pub step: u32,
    pub title: String,
}

/// A run of the function on the query's inputs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Trial {
    /// Why the values cannot be shown, or mean nothing.
    pub fault: Option<String>,
    pub memory: Vec<Region>,
    /// The loops that were entered, each with its number of turns.
    pub loops: Vec<(Scope, u32)>,
}
