//! A claim as SMT-LIB, so that another solver can be asked.

use super::circuit::soft_float;
use super::terms::{Assignment, Kind, Role, Side, Term};
use crate::eval::exact::Bits;
use std::collections::BTreeSet;

/// A script that is unsatisfiable exactly if the claim holds.
pub fn query(claim: Term) -> String {
    let claim = without_floats(claim);
    let parts = claim.parts();
    let mut lines = vec!["; `unsat` means that the target refines the source.".to_owned(), "(set-logic ALL)".into()];
    lines.extend(parts.iter().filter_map(|&part| declaration(part)).collect::<BTreeSet<_>>());
    lines.push("(assert".into());
    // What is picked once comes before what each use may see.
    let quantifiers = [
        ("forall", Role::Frozen(Side::Source)),
        ("exists", Role::Undefined(Side::Target)),
        ("forall", Role::Undefined(Side::Source)),
    ];
    let mut open = 1;
    for (quantifier, role) in quantifiers.into_iter().filter(|&(_, role)| claim.has(role)) {
        let bound: Vec<String> = claim.variables(role).iter().map(|&it| format!("({it} {})", sort(it))).collect();
        lines.push(format!("({quantifier} ({})", bound.join(" ")));
        open += 1;
    }
    for part in parts.into_iter().filter(|part| !part.is_variable()) {
        lines.push(format!("(let (({part} {}))", expression(part)));
        open += 1;
    }
    lines.push(format!("(= {claim} #b0){}", ")".repeat(open)));
    lines.push("(check-sat)\n".into());
    lines.join("\n")
}

/// With the same integer arithmetic in their place that the circuits have.
fn without_floats(term: Term) -> Term {
    let mut done = Assignment::default();
    for part in term.parts().into_iter().filter(|part| !part.operands().is_empty()) {
        let operands: Vec<Term> = part.operands().iter().map(|operand| *done.get(operand).unwrap_or(operand)).collect();
        let new = match part.kind() {
            Kind::Float(op) => soft_float::expand(op, part.width(), &operands),
            _ => part.with_operands(&operands),
        };
        done.insert(part, new);
    }
    *done.get(&term).unwrap_or(&term)
}

fn sort(term: Term) -> String {
    format!("(_ BitVec {})", term.width())
}

/// One name for each function and list of widths.
fn function_name(term: Term) -> String {
    let widths: Vec<u32> = term.operands().iter().chain([&term]).map(|each| each.width()).collect();
    format!("|{:?} {widths:?}|", term.kind())
}

fn declaration(term: Term) -> Option<String> {
    match term.kind() {
        Kind::Variable(Role::Input | Role::Frozen(Side::Target), _) => {
            Some(format!("(declare-const {term} {})", sort(term)))
        }
        Kind::Unknown(_) => {
            let sorts: Vec<String> = term.operands().into_iter().map(sort).collect();
            Some(format!("(declare-fun {} ({}) {})", function_name(term), sorts.join(" "), sort(term)))
        }
        _ => None,
    }
}

fn expression(term: Term) -> String {
    let width = term.width();
    let names: Vec<String> = term.operands().iter().map(Term::to_string).collect();
    let call = |name: &str| format!("({name} {})", names.join(" "));
    let truth = |name: &str| format!("(ite {} #b1 #b0)", call(name));
    match term.kind() {
        Kind::Constant(bits) => format!("(_ bv{bits} {width})"),
        Kind::Unknown(_) => call(&function_name(term)),
        Kind::Extract(start) => call(&format!("(_ extract {} {start})", start + width - 1)),
        Kind::Concat => names[1..].iter().fold(names[0].clone(), |low, high| format!("(concat {high} {low})")),
        Kind::Repeat => call(&format!("(_ repeat {width})")),
        Kind::Not => call("bvnot"),
        Kind::And => call("bvand"),
        Kind::Or => call("bvor"),
        Kind::Xor => call("bvxor"),
        Kind::Choose => format!("(ite (= {} #b1) {} {})", names[0], names[1], names[2]),
        Kind::Equal => truth("="),
        Kind::Less { with_sign } => truth(if with_sign { "bvslt" } else { "bvult" }),
        Kind::Sum => call("bvadd"),
        Kind::Product => call("bvmul"),
        Kind::MulHigh => {
            let [a, b] = [0, 1].map(|index| format!("((_ zero_extend {width}) {})", names[index]));
            format!("((_ extract {} {width}) (bvmul {a} {b}))", 2 * width - 1)
        }
        Kind::Quotient => call("bvudiv"),
        Kind::Remainder => call("bvurem"),
        Kind::ShiftLeft => call("bvshl"),
        Kind::ShiftRight { with_sign } => call(if with_sign { "bvashr" } else { "bvlshr" }),
        Kind::Variable(..) | Kind::Float(_) => unreachable!("a variable is declared, and a float is expanded"),
    }
}
