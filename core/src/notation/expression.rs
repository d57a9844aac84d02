//! Reads an operand: LLVM's instructions, nested at will, and infix operators.

use super::lexer::{self, Kind, Token};
use super::parser::Parser;
use super::{Form, Lanes, Literal, Result, TermId, words};
use crate::Diagnostic;
use crate::diagnostic::suggest;
use crate::graph::{Binary, Flags, Op, Type};

const MOST_NESTING: u32 = 48;

/// Flags as they are written: those that must be there, and those with a `?`.
#[derive(Clone, Copy, Default)]
struct Written {
    flags: Flags,
    carried: Flags,
}

impl<'a> Parser<'a> {
    pub fn expression(&mut self) -> Result<TermId> {
        let start = self.at;
        let condition = self.infix(0)?;
        if !self.eat("?") {
            return Ok(condition);
        }
        let written = self.flags();
        let yes = self.nested(Self::expression)?;
        self.expect(":")?;
        let no = self.nested(Self::expression)?;
        self.make(Form::Op(Op::Select), &[condition, yes, no], written, start)
    }

    fn nested(&mut self, read: fn(&mut Self) -> Result<TermId>) -> Result<TermId> {
        if self.depth == MOST_NESTING {
            return Err(Diagnostic::new("this is nested too deeply").at(self.peek().span));
        }
        self.depth += 1;
        let term = read(self)?;
        self.depth -= 1;
        Ok(term)
    }

    /// Operators that bind more tightly than `floor`, from left to right.
    fn infix(&mut self, floor: u8) -> Result<TermId> {
        let start = self.at;
        let mut left = self.nested(Self::prefixed)?;
        while let Some((_, precedence, form)) = words::OPERATORS.iter().find(|each| each.0 == self.peek().text)
            && *precedence > floor
        {
            self.next();
            let written = self.flags();
            let right = self.infix(*precedence)?;
            let mut operands = vec![left, right];
            if let Form::Logic(op) = form {
                operands.push(self.literal(Literal::Int(if *op == Binary::And { 0 } else { -1 }), start)?);
            }
            // a || b is select a, true, b
            if *form == Form::Logic(Binary::Or) {
                operands.swap(1, 2);
            }
            left = self.make(form.clone(), &operands, written, start)?;
        }
        Ok(left)
    }

    fn prefixed(&mut self) -> Result<TermId> {
        let start = self.at;
        if let Some(ty) = self.ty()? {
            let term = self.nested(Self::prefixed)?;
            self.draft.annotate(term, ty)?;
            return Ok(term);
        }
        if let Some(literal) = self.scalar_literal()? {
            return self.scalar(literal, start);
        }
        if !matches!(self.peek().text, "-" | "~" | "!") {
            return self.primary();
        }
        let sign = self.next().text;
        let written = self.flags();
        let operand = self.nested(Self::prefixed)?;
        if sign == "!" {
            self.draft.restrict(operand, Lanes::Exactly(Type::I1))?;
        }
        let number = self.literal(Literal::Int(if sign == "-" { 0 } else { -1 }), start)?;
        let (op, operands) =
            if sign == "-" { (Binary::Sub, [number, operand]) } else { (Binary::Xor, [operand, number]) };
        self.make(Form::Op(Op::Binary(op)), &operands, written, start)
    }

    fn primary(&mut self) -> Result<TermId> {
        let (start, token) = (self.at, self.peek());
        match (token.kind, token.text) {
            (Kind::Local, _) => self.named(),
            (Kind::Word, word) if word.starts_with('C') => self.named(),
            (Kind::Global, _) | (_, "call" | "tail") => self.call(),
            (_, "(" | "splat") => {
                self.eat("splat");
                self.expect("(")?;
                let term = self.statement()?;
                self.expect(")")?;
                Ok(term)
            }
            (_, "<") => {
                let (lanes, ty) = self.vector()?;
                let term = self.literal(Literal::Vector(lanes), start)?;
                ty.map_or(Ok(()), |ty| self.draft.annotate(term, ty))?;
                Ok(term)
            }
            (Kind::Word, _) => self.word(),
            _ => Err(self.expected("an operand").hint("such as `%x`, `C`, `1` or `(add %x, %y)`")),
        }
    }

    fn named(&mut self) -> Result<TermId> {
        let token = self.next();
        let name = token.text.trim_start_matches('%');
        if let Some(&(_, term)) = self.names.iter().rfind(|each| each.0 == name) {
            return Ok(term);
        }
        let term =
            self.draft.add(if name.starts_with('C') { Form::Constant } else { Form::Variable }, &[], token.span)?;
        self.draft.terms[term].name = Some(token.text.into());
        self.names.push((name, term));
        Ok(term)
    }

    fn word(&mut self) -> Result<TermId> {
        let (start, token) = (self.at, self.next());
        if token.text == "width" {
            let arguments = self.arguments(Some(1))?;
            return self.draft.add(Form::Width(arguments[0]), &[], self.since(start));
        }
        if let Some((_, formula)) = words::FORMULAS.iter().find(|each| each.0 == token.text) {
            let arguments = self.arguments(Some(1 + usize::from(formula.contains("%1"))))?;
            return self.expand(formula, &arguments, start);
        }
        if let Some(&(_, test, formula)) = words::TESTS.iter().find(|each| each.0 == token.text) {
            let mut operands = self.arguments(Some(1 + usize::from(formula.contains("%1"))))?;
            if !formula.is_empty() {
                operands.push(self.expand(formula, &operands, start)?);
            }
            return self.draft.add(Form::Test(test), &operands, self.since(start));
        }
        // `add(%x, %y)` ends with its bracket, whereas in `add (%x), %y` the bracket is the operand's.
        let is_enclosed = self.peek().text == "(" && !self.peek().follows_space;
        self.at += usize::from(is_enclosed);
        let written = self.flags();
        let op = self.operation(token)?;
        let term = self.instruction(op, written, start)?;
        if is_enclosed {
            self.expect(")")?;
            self.draft.terms[term].span = self.since(start);
        }
        Ok(term)
    }

    /// A shuffle gets its mask later.
    fn operation(&mut self, word: Token) -> Result<Op> {
        if let "icmp" | "fcmp" = word.text {
            let predicate = words::predicate(self.peek().text, word.text == "fcmp");
            let predicate =
                predicate.ok_or_else(|| self.expected("a predicate").hint("such as `eq`, `ult` or `olt`"))?;
            self.next();
            return Ok(Op::Compare(predicate));
        }
        if word.text == "shufflevector" {
            return Ok(Op::Shuffle([].into()));
        }
        words::operation(word.text).ok_or_else(|| {
            let error = Diagnostic::new(format!("a rule has no operation `{:.40}`", word.text)).at(word.span);
            suggest(error.hint("a value is written `%x`, and a constant `C`"), word.text, words::all())
        })
    }

    /// The operands of an instruction, and what follows them.
    fn instruction(&mut self, mut op: Op, mut written: Written, start: usize) -> Result<TermId> {
        let mut operands = vec![self.statement()?];
        while operands.len() < words::arity(&op) {
            if !self.eat(",") {
                return Err(self.expected("`,`").hint(format!("this operation takes {} operands", words::arity(&op))));
            }
            operands.push(self.statement()?);
        }
        if let Op::Shuffle(mask) = &mut op {
            self.expect(",")?;
            *mask = self.mask()?.into();
            if self.draft.shape_of(operands[0]).is_none() {
                self.draft.fix_shape(operands[0], mask.len())?;
            }
        }
        if words::allowed_flags(&op) == Flags::EDGE_IS_POISON {
            written = self.edge();
        }
        let term = self.make(Form::Op(op), &operands, written, start)?;
        if self.eat("to") {
            let ty = self.ty()?.ok_or_else(|| self.expected("a type"))?;
            self.draft.annotate(term, ty)?;
        }
        Ok(term)
    }

    /// The second argument of `abs`, `ctlz` and `cttz`, which may be left out.
    fn edge(&mut self) -> Written {
        let ahead = 1 + usize::from(self.peek_at(1).text == "i1");
        let word = self.peek_at(ahead).text;
        if self.peek().text != "," || !matches!(word, "true" | "false") {
            return Written::default();
        }
        self.at += ahead + 1;
        self.with_mark(if word == "true" { Flags::EDGE_IS_POISON } else { Flags::NONE }, Written::default())
    }

    fn call(&mut self) -> Result<TermId> {
        let start = self.at;
        self.eat("tail");
        self.eat("call");
        let (written, ty) = (self.flags(), self.ty()?);
        if self.peek().kind != Kind::Global || !self.peek().text.starts_with("@llvm.") {
            return Err(self.expected("an intrinsic").hint("a rule can call nothing else"));
        }
        let name = &self.next().text[1..];
        let term = match words::intrinsic(name) {
            Some(op) => {
                self.expect("(")?;
                let term = self.instruction(op, written, start)?;
                self.expect(")")?;
                term
            }
            None => self.other_call(name, start)?,
        };
        ty.map_or(Ok(()), |ty| self.draft.annotate(term, ty))?;
        Ok(term)
    }

    /// An argument with no type of its own has that of the result.
    fn other_call(&mut self, name: &str, start: usize) -> Result<TermId> {
        let mut arguments = self.arguments(None)?;
        let term = self.draft.add(Form::Call(name.into()), &arguments, self.since(start))?;
        arguments.retain(|&argument| !self.draft.is_typed(argument));
        self.draft.alike(term, &arguments, Lanes::Any)?;
        Ok(term)
    }

    fn arguments(&mut self, count: Option<usize>) -> Result<Vec<TermId>> {
        self.expect("(")?;
        let mut arguments = vec![self.expression()?];
        while count.map_or(self.peek().text == ",", |count| arguments.len() < count) {
            self.expect(",")?;
            arguments.push(self.expression()?);
        }
        self.expect(")")?;
        Ok(arguments)
    }

    /// Reads a formula as if it stood where its function was called.
    fn expand(&mut self, formula: &'static str, arguments: &[TermId], start: usize) -> Result<TermId> {
        let mut tokens = lexer::tokens(formula, 0..formula.len())?;
        tokens.iter_mut().for_each(|token| token.span = self.since(start));
        let names = ["0", "1"].into_iter().zip(arguments.iter().copied()).collect();
        let mut inner = Parser { tokens, at: 0, draft: std::mem::take(&mut self.draft), names, depth: 0 };
        let term = inner.expression();
        self.draft = inner.draft;
        term
    }

    fn flags(&mut self) -> Written {
        let mut written = Written::default();
        while let Some(flag) = words::flag(self.peek().text) {
            self.next();
            written = self.with_mark(flag, written);
        }
        written
    }

    fn with_mark(&mut self, flag: Flags, written: Written) -> Written {
        match self.eat("?") {
            true => Written { carried: written.carried | flag, ..written },
            false => Written { flags: written.flags | flag, ..written },
        }
    }

    fn make(&mut self, form: Form, operands: &[TermId], written: Written, start: usize) -> Result<TermId> {
        let span = self.since(start);
        let id = self.draft.add(form, operands, span)?;
        let term = &mut self.draft.terms[id];
        (term.flags, term.carried) = (written.flags, written.carried);
        let all = written.flags | written.carried;
        if let Some(stray) = all.without(term.op().map_or(Flags::NONE, words::allowed_flags)).names().next() {
            return Err(Diagnostic::new(format!("this operation cannot have the flag `{stray}`")).at(span));
        }
        if term.op() == Some(&Op::Select) && all != Flags::NONE {
            self.draft.restrict(id, Lanes::Float)?;
        }
        Ok(id)
    }
}
