//! A user's rule in a compiler, and the limits that keep it from damaging the graph.

use super::apply::{Attempt, Policy};
use super::binding::{Binding, Bound};
use super::plan::Plan;
use super::{PREFIX, Reading, Typing, UserRule, fails_a_test};
use crate::Target;
use crate::graph::{Cast, Feature, NodeId, Op, Predicate, Type, Unary};
use crate::notation::{self, Case};
use crate::rewrite::{Answer, Apply, Cx, Note, OwnedRule, Phase, Rule, note};
use crate::text::intrinsics::Recogniser;

impl UserRule {
    /// Whether a carried reading is applied with these types and constants. A pair that is wrong as it was written is
    /// applied everywhere, so that it can be watched.
    pub fn carries_over(&self, case: &Case, typing: &Typing, constants: &[Option<Bound>]) -> bool {
        let is_wrong = || {
            let written = self.readings.iter().flatten().next().map(|reading| &reading.case);
            written.is_some_and(|case| fails_a_test(case, &Typing::new(case), &[]) == Some(true))
        };
        fails_a_test(case, typing, constants) == Some(false) || *self.is_wrong.get_or_init(is_wrong)
    }

    /// `target` and `features` are the module's. InstCombine does not know a function's own.
    pub fn into_rule(self, target: Target, features: Vec<Feature>, intrinsics: Recogniser) -> Option<OwnedRule> {
        let cases = self.readings.as_ref().ok()?.iter().map(|reading| &reading.case);
        let mut roots = Vec::new();
        for opcode in cases.flat_map(Case::opcodes) {
            if !roots.contains(&opcode) {
                roots.push(opcode);
            }
        }
        let title = if self.title.is_empty() {
            format!("Your rule “{}”", &self.id[PREFIX.len()..])
        } else {
            self.title.clone()
        };
        let declared = OwnedRule {
            id: self.id.clone().into(),
            title: title.into(),
            why: self.why.clone().into(),
            pattern: self.pattern.clone().into(),
            phases: self.phases.into(),
            roots: roots.into(),
            ..Rule { target, ..Rule::OPTIONAL }.into()
        };
        let running = Running { rule: self, target, features, intrinsics };
        Some(OwnedRule { apply: Apply::closure(move |cx, root| running.apply(cx, root)), ..declared })
    }
}

struct Running {
    rule: UserRule,
    target: Target,
    features: Vec<Feature>,
    intrinsics: Recogniser,
}

impl Running {
    fn apply(&self, cx: &mut Cx, root: NodeId) -> Answer {
        let mut attempt = Attempt::default();
        for Reading { case, is_carried } in self.rule.readings.iter().flatten() {
            let objection = |cx: &Cx, binding: &Binding, plan: &Plan| {
                if *is_carried && !self.rule.carries_over(case, binding.typing, binding.bound) {
                    return Some(note!(
                        "A test shows that the pair does not carry over to {}.",
                        binding.typing.name(case)
                    ));
                }
                self.objection(cx, binding, plan)
            };
            attempt.add(cx, root, case, &Policy { intrinsics: self.intrinsics, objection: &objection });
        }
        attempt.finish(cx)
    }

    fn objection(&self, cx: &Cx, binding: &Binding, plan: &Plan) -> Option<Note> {
        let target = cx.setting.target.map_or(self.target, |backend| backend.target());
        let includes = |least: &Target| {
            least.architecture() == target.architecture()
                && least.features().all(|name| target.features().any(|own| own == name))
        };
        if !self.rule.targets.is_empty() && !self.rule.targets.iter().any(includes) {
            return Some(note!("The rule is not for {}.", target.name()));
        }
        let has = |feature| cx.setting.target.map_or(self.features.contains(&feature), |backend| backend.has(feature));
        plan.nodes.iter().find_map(|node| match &node.op {
            Op::Intrinsic(intrinsic) if !has(intrinsic.needs) => {
                Some(note!("The target {} does not have @{}.", target.name(), intrinsic.name.clone()))
            }
            op if !can_be_made(cx, binding, op, node.ty) => {
                let word = notation::Form::Op(op.clone()).word();
                Some(note!("It is too late to make `{}` on {}: no later phase would make that legal.", word, node.ty))
            }
            _ => None,
        })
    }
}

/// A combiner may only make nodes that are as legal as those which the phase before it left.
fn can_be_made(cx: &Cx, binding: &Binding, op: &Op, ty: Type) -> bool {
    let case = binding.case;
    let types = || case.ids().filter(|&id| case[id].in_target).map(|id| binding.ty(id));
    let is_matched =
        |ty: Type| case.ids().any(|id| binding.bound[id].is_some() && !case[id].is_constant && binding.ty(id) == ty);
    let is_built_away = match op {
        Op::Composite(_) | Op::Math(_) | Op::Unary(Unary::Rint | Unary::NearbyInt) => true,
        Op::Cast(Cast::FpToSiSat | Cast::FpToUiSat) => true,
        Op::Compare(predicate) => [Predicate::FALSE, Predicate::FALSE.inverse()].contains(predicate),
        _ => types().any(|ty| ty.lane() == Type::F16 || ty.is_ptr()),
    };
    match (cx.setting.phase, op) {
        (Phase::InstCombine, _) => true,
        _ if is_built_away => false,
        (Phase::Combine1, _) => true,
        (Phase::Combine2, Op::Binary(_)) => is_matched(ty) && ty.bits() > 1,
        (_, &Op::Binary(op)) => is_matched(ty) && cx.table().has_binary(op, ty),
        _ => false,
    }
}
