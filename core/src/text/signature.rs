//! The signature of a function or a call, from its types and attributes as they are written.

use super::Result;
use super::attributes::Attributes;
use super::parser::Parser;
use super::types::Ty;
use crate::graph::{Aggregate, Duty, Extension, Signature, StackSlot, Type, Typed};
use std::sync::Arc;

/// A `byval` argument is copied word by word, with no loop.
const MOST_COPIED_BYTES: u64 = 4096;

/// An argument or a result.
#[derive(Clone, Copy)]
pub struct Written {
    pub ty: Ty,
    typed: Typed,
    /// The token of an attribute that we cannot honour.
    pub refused: Option<usize>,
}

impl Written {
    pub fn plain(ty: Ty) -> Self {
        Self { ty, typed: Typed::plain(ty.in_graph()), refused: None }
    }
}

impl Attributes {
    /// What a call does not say of an argument, the callee's own header may.
    pub fn inherit(&mut self, declared: &Attributes) {
        self.extension = self.extension.or(declared.extension);
        self.is_result |= declared.is_result;
        self.stack_align = self.stack_align.or(declared.stack_align);
        if self.by_value.is_none() && declared.by_value.is_some() {
            (self.by_value, self.align) = (declared.by_value, self.align.or(declared.align));
        }
    }
}

impl Parser<'_> {
    pub fn written(&mut self, ty: Ty, attributes: &Attributes) -> Result<Written> {
        let duty = match attributes.by_value {
            Some(token) => self.copy(token, attributes.align)?.filter(|_| ty == Ty::PTR),
            None if attributes.is_result && ty == Ty::PTR => Some(Duty::Result),
            None => Some(Duty::Value),
        };
        let typed = Typed {
            ty: ty.in_graph(),
            extension: attributes.extension.unwrap_or(Extension::Any),
            defined: attributes.noundef.is_some(),
            excluded: self.excluded(attributes),
            duty: duty.unwrap_or(Duty::Value),
            stack_align: attributes.stack_align.map_or(0, |(_, align)| align),
        };
        Ok(Written { ty, typed, refused: attributes.by_value.filter(|_| duty.is_none()) })
    }

    /// What `byval(type)` at this token asks for, unless the type is missing, too large or too strictly aligned.
    fn copy(&mut self, token: usize, align: Option<u32>) -> Result<Option<Duty>> {
        if self.token(token + 1).first != b'(' {
            return Ok(None);
        }
        let resume = std::mem::replace(&mut self.at, token + 2);
        let ty = self.value_type()?;
        self.at = resume;
        let Some(extent) = self.extent(ty, token)? else { return Ok(None) };
        let align = align.unwrap_or(extent.align as u32);
        let fits = (1..=MOST_COPIED_BYTES).contains(&extent.size) && align <= StackSlot::ALIGN;
        Ok(fits.then_some(Duty::Copy { size: extent.size as u16, align: align as u8 }))
    }

    /// `named` is how many arguments a variadic callee names. Unless `flattens`, an aggregate is one opaque value.
    pub fn signature(
        &mut self,
        params: &[Written],
        result: Written,
        named: Option<usize>,
        flattens: bool,
    ) -> Signature {
        let mut signature = Signature::default();
        for (index, &param) in params.iter().enumerate() {
            let aggregate = self.flatten(param, flattens, &mut signature.params);
            if aggregate.is_some() {
                signature.aggregates.resize(index, None);
                signature.aggregates.push(aggregate);
            }
            if named == Some(index + 1) {
                signature.variadic = Some(signature.params.len());
            }
        }
        signature.variadic = signature.variadic.or(named.map(|_| 0));
        if result.ty != Ty::Void {
            signature.result_aggregate = self.flatten(result, flattens, &mut signature.results);
        }
        signature
    }

    fn flatten(&mut self, written: Written, flattens: bool, values: &mut Vec<Typed>) -> Option<Arc<Aggregate>> {
        let aggregate = self.aggregate(written.ty).filter(|_| flattens);
        let member = |ty: Type| Typed { ty, ..written.typed };
        match &aggregate {
            Some(aggregate) => values.extend(aggregate.members.iter().map(|each| member(each.ty))),
            None => values.push(written.typed),
        }
        aggregate
    }
}
