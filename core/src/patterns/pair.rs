//! From an `@src` and an `@tgt` to a case.

use super::cone::{is_expressible, literal};
use crate::graph::{Binary, Function, Lane, NodeId, Op, Type, Value, common_bits, ones, sign_bit};
use crate::notation::{Case, Draft, Form, Guard, Lanes, Literal, TermId, Test};
use crate::{Diagnostic, Span};
use rustc_hash::FxHashMap;

/// How much of a pair's types and constants a case keeps.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fidelity {
    /// Everything.
    Written,
    /// Any types. A constant that looks as if it depends on the width, such as 7 or 127 in an `i8`, is taken to.
    Relative,
    /// Any types, and the same numbers.
    Literal,
}

struct Converter<'a> {
    function: &'a Function,
    fidelity: Fidelity,
    draft: Draft,
    /// Of the function that is being read. A constant gets a new term for each use, whose types need not agree.
    terms: FxHashMap<NodeId, TermId>,
    parameters: FxHashMap<u32, TermId>,
    /// By term, its type as it is written.
    types: Vec<(TermId, Type)>,
    guards: Vec<Guard>,
    is_target: bool,
}

pub fn case(source: &Function, target: &Function, fidelity: Fidelity) -> Result<Case, Diagnostic> {
    let mut converter = Converter {
        function: source,
        fidelity,
        draft: Draft::default(),
        terms: FxHashMap::default(),
        parameters: FxHashMap::default(),
        types: Vec::new(),
        guards: Vec::new(),
        is_target: false,
    };
    let matched = converter.side()?;
    (converter.function, converter.is_target) = (target, true);
    converter.terms.clear();
    let made = converter.side()?;
    let Converter { mut draft, types, guards, .. } = converter;
    draft.alike(made, &[matched], Lanes::Any)?;
    for (id, ty) in types {
        if !draft.is_decided(id, matched) {
            draft.annotate(id, ty.lane())?;
        }
    }
    let mut case = draft.finish(matched, made, guards)?;
    for index in 0..case.guards.len() {
        let guard = &case.guards[index];
        case.guards[index].text = [&*guard.text, &case.show(guard.term)].concat();
    }
    Ok(case)
}

impl Converter<'_> {
    /// The term of the function's result.
    fn side(&mut self) -> Result<TermId, Diagnostic> {
        let (function, graph) = (self.function, &self.function.graph);
        let refusal = |message: &str| Diagnostic::new(format!("@{} {message}", function.name)).at(function.span);
        if graph.blocks().count() > 1 {
            return Err(refusal("has several blocks, and a rule has one").hint("use a `select`"));
        }
        let mut result = None;
        for id in graph.sorted() {
            match (&graph[id].op, &graph[id].operands[..]) {
                (Op::Start | Op::Join | Op::Const(_) | Op::Param(_), _) => {}
                (Op::Return(_), &[_, value]) => result = Some(self.operand(value, None, id)?),
                (Op::Return(_), _) => return Err(refusal("must return one scalar or vector, to be a rule")),
                (Op::Assume, &[_, condition]) if !self.is_target => {
                    let text = graph.name(condition.node).map_or_else(String::new, |name| format!("{name} = "));
                    let term = self.operand(condition, None, id)?;
                    self.guards.push(Guard { term, text });
                }
                // What only the target assumes can only make it less defined.
                (Op::Assume, _) => {}
                _ if self.is_target && graph.uses(id).is_empty() => {}
                _ => {
                    let term = self.instruction(id)?;
                    self.terms.insert(id, term);
                }
            }
        }
        result.ok_or_else(|| refusal("never returns"))
    }

    fn span(&self, id: NodeId) -> Span {
        self.function.graph[id].origin.span.unwrap_or(self.function.span)
    }

    fn instruction(&mut self, id: NodeId) -> Result<TermId, Diagnostic> {
        let (graph, span) = (&self.function.graph, self.span(id));
        let node = &graph[id];
        if node.op == Op::NoUndef {
            let operand = self.operand(node.operands[0], None, id)?;
            if !self.is_target && !self.draft.terms[operand].is_constant {
                let term = self.draft.add(Form::Test(Test::NeverPoison), &[operand], span)?;
                self.guards.push(Guard { term, text: String::new() });
            }
            return Ok(operand);
        }
        if matches!(&node.op, Op::Composite(composite) if !composite.name.starts_with("llvm.")) {
            return Err(Diagnostic::new("a rule cannot hold `range` or `nofpclass`")
                .at(span)
                .hint("say it with an `assume`"));
        }
        if node.types.is_empty() || !is_expressible(graph, id.value()) {
            let hint = "a rule holds operations on integers and floats that have one result and no effect";
            return Err(Diagnostic::new("a rule cannot hold this instruction").at(span).hint(hint));
        }
        let mut operands: Vec<TermId> = Vec::new();
        for &value in &node.operands {
            let beside = operands.first().copied().filter(|_| graph.ty(node.operands[0]) == graph.ty(value));
            operands.push(self.operand(value, beside, id)?);
        }
        let term = self.draft.add(Form::Op(node.op.clone()), &operands, span)?;
        self.draft.terms[term].flags = node.flags;
        self.draft.terms[term].name = Some(graph.name(id).unwrap_or("this").into());
        self.record(term, node.ty())?;
        // These mean something else, or nothing, at other types.
        if matches!(node.op, Op::Intrinsic(_) | Op::Composite(_) | Op::Math(_)) {
            let typed = operands.iter().zip(&node.operands).map(|(&term, &value)| (term, graph.ty(value)));
            typed.chain([(term, node.ty())]).try_for_each(|(term, ty)| self.fix(term, ty))?;
        }
        if let Op::Shuffle(_) = node.op {
            self.draft.fix_shape(operands[0], graph.ty(node.operands[0]).lanes())?;
        }
        Ok(term)
    }

    /// `beside` is an earlier operand of `user` that has the same type.
    fn operand(&mut self, value: Value, beside: Option<TermId>, user: NodeId) -> Result<TermId, Diagnostic> {
        let (graph, span) = (&self.function.graph, self.span(user));
        let term = match &graph[value.node].op {
            Op::Const(lanes) => self.constant(graph.ty(value), lanes, beside, span)?,
            &Op::Param(index) => self.parameter(index, value.node)?,
            _ => {
                return self
                    .terms
                    .get(&value.node)
                    .copied()
                    .ok_or_else(|| Diagnostic::new("a rule cannot hold this").at(span));
            }
        };
        self.record(term, graph.ty(value))?;
        Ok(term)
    }

    fn parameter(&mut self, index: u32, id: NodeId) -> Result<TermId, Diagnostic> {
        if let Some(&term) = self.parameters.get(&index) {
            return Ok(term);
        }
        let name = &self.function.param_names[index as usize];
        let term =
            self.draft.add(if name.starts_with("%C") { Form::Constant } else { Form::Variable }, &[], self.span(id))?;
        self.draft.terms[term].name = Some(name.clone());
        self.parameters.insert(index, term);
        Ok(term)
    }

    fn constant(&mut self, ty: Type, lanes: &[Lane], beside: Option<TermId>, span: Span) -> Result<TermId, Diagnostic> {
        let width = ty.bits();
        let is_relative = self.fidelity == Fidelity::Relative && ty.is_int() && width >= 4;
        let literal = match (common_bits(lanes).filter(|_| is_relative), beside) {
            (Some(bits), _) if bits == sign_bit(width) => Literal::Least,
            (Some(bits), _) if bits == ones(width - 1) => Literal::Greatest,
            (Some(bits), Some(of)) if bits == width.into() => return self.draft.add(Form::Width(of), &[], span),
            (Some(bits), Some(of)) if bits == (width - 1).into() => {
                let whole = self.draft.add(Form::Width(of), &[], span)?;
                let one = self.draft.add(Form::Literal(Literal::Int(1)), &[], span)?;
                return self.draft.add(Form::Op(Op::Binary(Binary::Sub)), &[whole, one], span);
            }
            _ => literal(ty, lanes),
        };
        let is_bits = matches!(literal, Literal::Int(_) | Literal::Vector(_));
        let term = self.draft.add(Form::Literal(literal), &[], span)?;
        if is_bits {
            self.draft.restrict(term, if ty.is_int() { Lanes::Int } else { Lanes::Exactly(ty.lane()) })?;
        }
        Ok(term)
    }

    fn record(&mut self, term: TermId, ty: Type) -> Result<(), Diagnostic> {
        self.types.push((term, ty));
        if self.fidelity == Fidelity::Written { self.fix(term, ty) } else { Ok(()) }
    }

    fn fix(&mut self, term: TermId, ty: Type) -> Result<(), Diagnostic> {
        self.draft.annotate(term, ty)?;
        self.draft.fix_shape(term, if ty.is_vector() { ty.lanes() } else { 0 })
    }
}
