//! The rules that one compiler has. A step names its rule by its place here.

use super::{Answer, Cx, Need, Phase, Rule};
use crate::Target;
use crate::graph::{NodeId, Opcode};
use rustc_hash::FxHashMap;
use std::borrow::Cow;

/// Borrowed from a built-in rule, or owned by one that was made at run time.
type Text = Cow<'static, str>;
type Function = fn(&mut Cx, NodeId) -> Answer;
type Closure = Box<dyn Fn(&mut Cx, NodeId) -> Answer + Send + Sync>;

/// What holds a function together once its DAG is built. Most nodes of a small function are of these.
const FRAME: [Opcode; 5] = [Opcode::Start, Opcode::Argument, Opcode::Jump, Opcode::Return, Opcode::Unreachable];

pub enum Apply {
    Function(Function),
    Closure(Closure),
}

impl Apply {
    pub fn closure(apply: impl Fn(&mut Cx, NodeId) -> Answer + Send + Sync + 'static) -> Self {
        Self::Closure(Box::new(apply))
    }

    pub fn call(&self, cx: &mut Cx, root: NodeId) -> Answer {
        match self {
            Self::Function(apply) => apply(cx, root),
            Self::Closure(apply) => apply(cx, root),
        }
    }
}

/// A rule that owns its parts. They mean what they do in a [`Rule`].
pub struct OwnedRule {
    pub id: Text,
    pub title: Text,
    pub why: Text,
    pub llvm: Text,
    pub phases: Cow<'static, [Phase]>,
    pub roots: Cow<'static, [Opcode]>,
    pub need: Need,
    pub routine: bool,
    pub example: Text,
    pub near_miss: Text,
    pub target: Target,
    /// Its text, if it is written in the rule language.
    pub pattern: Text,
    pub apply: Apply,
}

impl From<Rule> for OwnedRule {
    fn from(rule: Rule) -> Self {
        Self {
            id: rule.id.into(),
            title: rule.title.into(),
            why: rule.why.into(),
            llvm: rule.llvm.into(),
            phases: rule.phases.into(),
            roots: rule.roots.into(),
            need: rule.need,
            routine: rule.routine,
            example: rule.example.into(),
            near_miss: rule.near_miss.into(),
            target: rule.target,
            pattern: "".into(),
            apply: Apply::Function(rule.apply),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RuleIndex(u32);

/// All that the driver reads of most rules, which find nothing to do.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub index: RuleIndex,
    pub need: Need,
    function: Option<Function>,
}

pub struct RuleTable {
    rules: Vec<OwnedRule>,
    by_id: FxHashMap<Text, RuleIndex>,
    /// For each phase and opcode, the rules to try.
    by_root: Vec<[Vec<Candidate>; Opcode::COUNT]>,
}

impl RuleTable {
    /// An earlier rule is tried before a later one.
    pub fn new(rules: Vec<OwnedRule>) -> Self {
        let mut by_id = FxHashMap::default();
        let mut by_root = vec![[const { Vec::new() }; Opcode::COUNT]; Phase::COUNT];
        for (index, rule) in (0..).map(RuleIndex).zip(&rules) {
            by_id.insert(rule.id.clone(), index);
            let function = if let Apply::Function(function) = rule.apply { Some(function) } else { None };
            let candidate = Candidate { index, need: rule.need, function };
            for &phase in rule.phases.iter() {
                let lists = &mut by_root[phase as usize];
                if rule.roots.is_empty() {
                    let left_out = if phase > Phase::Build { &FRAME[..] } else { &[] };
                    lists.iter_mut().for_each(|list| list.push(candidate));
                    left_out.iter().for_each(|&opcode| _ = lists[opcode as usize].pop());
                }
                rule.roots.iter().for_each(|&opcode| lists[opcode as usize].push(candidate));
            }
        }
        Self { rules, by_id, by_root }
    }

    /// `None` if there is no such rule, or it is switched off.
    pub fn find(&self, id: &str) -> Option<RuleIndex> {
        self.by_id.get(id).copied()
    }

    /// A rule that cannot be switched off.
    pub fn required(&self, rule: &Rule) -> RuleIndex {
        self.find(rule.id).expect("a required rule is in every table of its target")
    }

    pub fn starting_from(&self, phase: Phase, opcode: Opcode) -> &[Candidate] {
        &self.by_root[phase as usize][opcode as usize]
    }

    #[inline(always)]
    pub fn apply(&self, candidate: Candidate, cx: &mut Cx, root: NodeId) -> Answer {
        match candidate.function {
            Some(apply) => apply(cx, root),
            None => self[candidate.index].apply.call(cx, root),
        }
    }
}

impl std::ops::Index<RuleIndex> for RuleTable {
    type Output = OwnedRule;

    fn index(&self, index: RuleIndex) -> &OwnedRule {
        &self.rules[index.0 as usize]
    }
}
