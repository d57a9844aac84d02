//! A case at particular types, as IR: a pair to prove, or a function to compile.

use super::Typing;
use super::binding::{Binding, Bound};
use crate::graph::{Cast, Flags, Lane, NO_LANE, Op, Type, Unary, suffix};
use crate::notation::{Case, Form, TermId, Test, reached};
use crate::text;
use crate::text::intrinsics::{has_edge, reduction_name};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Source,
    Target,
}

pub struct Instance<'a> {
    pub case: &'a Case,
    pub typing: &'a Typing,
    /// By term. A constant that has no value here is a parameter.
    pub constants: &'a [Option<Bound>],
    /// Those of the flags with a `?` that are there.
    pub carried: Flags,
}

impl Instance<'_> {
    /// `@src` and `@tgt`. Each guard is an `assume` in the first.
    pub fn pair(&self) -> String {
        self.function(Side::Source, "src", true) + "\n" + &self.function(Side::Target, "tgt", false)
    }

    pub fn function(&self, side: Side, name: &str, with_guards: bool) -> String {
        let case = self.case;
        let mut bound = self.constants.to_vec();
        bound.resize(case.terms.len(), None);
        let writer = Writer { binding: Binding::new(case, self.typing, &bound), carried: self.carried };
        let root = if side == Side::Source { case.source } else { case.target };
        let is_open = |&guard: &TermId| {
            with_guards && !is_question(&case[guard].form) && writer.binding.truth(guard) != Some(true)
        };
        let guards: Vec<TermId> = case.guards.iter().map(|guard| guard.term).filter(is_open).collect();
        let is_needed = reached(&case.terms, guards.iter().copied().chain([root]), |term, _| !is_question(&term.form));
        let is_open = |&id: &TermId| writer.binding.constant(id).is_none();
        let is_parameter = |id: TermId| case[id].is_leaf() || is_question(&case[id].form);
        let parameters: Vec<String> =
            case.ids().filter(is_open).filter(|&id| is_parameter(id)).map(|id| writer.parameter(id)).collect();
        let mut text = format!("define {} @{name}({}) {{\n", writer.binding.ty(root), parameters.join(", "));
        // The guards come first, so that the analyses can rely on them.
        let before = reached(&case.terms, guards.iter().copied(), |term, _| !is_question(&term.form));
        for is_early in [true, false] {
            let lines = case.ids().filter(|&id| is_needed[id] && before[id] == is_early && !is_parameter(id));
            text.extend(lines.filter(is_open).filter_map(|id| writer.line(id)));
            text.extend(guards.iter().filter(|_| is_early).map(|&guard| writer.assumption(guard)));
        }
        text + &format!("  ret {}\n}}\n", writer.typed(root))
    }
}

/// It asks about the graph, and may have either answer whatever the values are.
fn is_question(form: &Form) -> bool {
    matches!(form, Form::Test(Test::OneUse | Test::Constant | Test::Splat))
}

struct Writer<'a> {
    binding: Binding<'a>,
    carried: Flags,
}

impl Writer<'_> {
    fn value(&self, id: TermId) -> String {
        let (case, term) = (self.binding.case, &self.binding.case[id]);
        if let Some(lanes) = self.binding.constant(id) {
            return text::constant(self.binding.ty(id), &lanes);
        }
        if let Form::Test(Test::Fits(..)) = term.form {
            return self.value(term.operands[2]);
        }
        if term.op().is_some() && self.binding.operation(id).is_none() {
            return self.value(term.operands[0]);
        }
        let is_plain = |name: &&str| name.starts_with(|first: char| first.is_ascii_alphabetic()) && *name != "this";
        let own = |id: TermId| case[id].name.as_deref().map(|name| name.trim_start_matches('%')).filter(is_plain);
        match own(id) {
            Some(name) if (0..id).all(|earlier| own(earlier) != Some(name)) && !name.starts_with("t.") => {
                format!("%{name}")
            }
            _ => format!("%t.{id}"),
        }
    }

    fn typed(&self, id: TermId) -> String {
        format!("{} {}", self.binding.ty(id), self.value(id))
    }

    /// A constant that is matched has no undefined lanes.
    fn parameter(&self, id: TermId) -> String {
        let promise = if self.binding.case[id].is_constant { " noundef" } else { "" };
        format!("{}{promise} {}", self.binding.ty(id), self.value(id))
    }

    fn assumption(&self, guard: TermId) -> String {
        let ty = self.binding.ty(guard);
        if !ty.is_vector() {
            return format!("  call void @llvm.assume({})\n", self.typed(guard));
        }
        let all = format!("  %t.{guard}.all = call i1 @llvm.vector.reduce.and{}({})\n", suffix(ty), self.typed(guard));
        all + &format!("  call void @llvm.assume(i1 %t.{guard}.all)\n")
    }

    fn line(&self, id: TermId) -> Option<String> {
        let (term, ty) = (&self.binding.case[id], self.binding.ty(id));
        let operands: Vec<String> = term.operands.iter().map(|&operand| self.typed(operand)).collect();
        let instruction = match &term.form {
            Form::Call(name) => format!("call {ty} @{name}({})", operands.join(", ")),
            // Any comparison of poison is poison, which it is undefined behaviour to assume.
            Form::Test(Test::NeverPoison) => {
                let compare = if self.binding.ty(term.operands[0]).is_float() { "fcmp true" } else { "icmp eq" };
                format!("{compare} {}, {}", operands[0], self.value(term.operands[0]))
            }
            _ => {
                let (op, flags) = self.binding.operation(id)?;
                let carried = if Some(&op) == term.op() { term.carried & self.carried } else { Flags::NONE };
                self.instruction(id, &op, flags | carried, operands.join(", "))
            }
        };
        Some(format!("  {} = {instruction}\n", self.value(id)))
    }

    fn instruction(&self, id: TermId, op: &Op, flags: Flags, list: String) -> String {
        let (operands, ty) = (&self.binding.case[id].operands, self.binding.ty(id));
        let word = Form::Op(op.clone()).word();
        let words: String = flags.names().map(|flag| format!("{flag} ")).collect();
        let two = || format!("{}, {}", self.typed(operands[0]), self.value(operands[1]));
        let call = |name: String, last: &str| format!("call {words}{ty} {name}({list}{last})");
        match *op {
            Op::Binary(op) if op.is_instruction() => format!("{word} {words}{}", two()),
            Op::Compare(predicate) => format!("{word} {words}{} {}", predicate.name(), two()),
            Op::Cast(Cast::FpToSiSat | Cast::FpToUiSat) => call(format!("@llvm.{word}"), ""),
            Op::Cast(_) | Op::Bitcast => format!("{word} {words}{list} to {ty}"),
            Op::Unary(Unary::FNeg) | Op::Select | Op::Freeze | Op::Extract | Op::Insert => {
                format!("{word} {words}{list}")
            }
            Op::Shuffle(ref mask) => {
                let lane = |&lane: &i32| if lane == NO_LANE { Lane::Poison } else { Lane::Bits(lane as u128) };
                let (mask_type, lanes) = (Type::I32.times(mask.len()), mask.iter().map(lane).collect::<Vec<_>>());
                format!("{word} {list}, {mask_type} {}", text::constant(mask_type, &lanes))
            }
            Op::Unary(op) if has_edge(op) => {
                call(format!("@llvm.{word}{}", suffix(ty)), &format!(", i1 {}", flags.has(Flags::EDGE_IS_POISON)))
            }
            Op::Unary(op) => call(format!("@llvm.{}{}", op.name(), suffix(ty)), ""),
            Op::Reduce(op) => call(format!("@llvm.vector.reduce.{}", reduction_name(op)), ""),
            Op::Binary(_) | Op::Ternary(_) => call(format!("@llvm.{word}{}", suffix(ty)), ""),
            _ => call(word, ""),
        }
    }
}
