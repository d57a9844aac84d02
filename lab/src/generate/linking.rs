//! Calls, variables and constant tables.

use super::{Body, is_returnable};
use crate::callees::PICK;
use crate::types::Ty;

const LINKAGES: [&str; 6] = ["", "internal ", "private ", "hidden ", "dso_local ", "protected "];

impl Body<'_> {
    /// A name that no other function's module has. Some need quotes, or a stand-in.
    fn global_name(&mut self) -> String {
        let name = self.fresh_name(&format!("{}.g", self.name));
        if self.one_in(4) {
            format!("@\"{name}{}\"", self.pick(&[" x", "-1", ",", "\\C3\\A9", "$"]))
        } else {
            format!("@{name}")
        }
    }

    pub fn variable(&mut self, ty: Ty) -> String {
        let (name, linkage) = (self.global_name(), if self.one_in(6) { "weak " } else { self.pick(&LINKAGES) });
        let storage = self.pick(&["", "", "", "thread_local "]);
        self.globals += &format!("{name} = {linkage}{storage}global {ty} zeroinitializer\n");
        name
    }

    /// A load from a constant table, at a fixed or a variable place.
    pub fn table_load(&mut self, ty: Ty) -> Option<String> {
        if !ty.bits.is_multiple_of(8) {
            return None;
        }
        let (name, linkage) = (self.global_name(), self.pick(&LINKAGES));
        let rows: Vec<String> =
            (0..4).map(|_| format!("{ty} {}", self.lanes(ty, false, |body| body.number(ty)))).collect();
        self.globals += &format!("{name} = {linkage}constant [4 x {ty}] [{}]\n", rows.join(", "));
        let row = if self.one_in(3) {
            self.random.u32(..4).to_string()
        } else {
            let any = self.steady(Ty::int(64));
            self.hidden(&format!("and {any}, 3"))
        };
        let address = self.hidden(&format!("getelementptr {ty}, ptr {name}, i64 {row}"));
        Some(format!("load {ty}, ptr {address}"))
    }

    /// A call of a function that gives back one of its arguments. See [`crate::callees`].
    pub fn call(&mut self, ty: Ty) -> Option<String> {
        let count = if self.one_in(5) { self.random.usize(8..24) } else { self.random.usize(1..4) };
        let picked = self.random.usize(..count);
        if !is_returnable(&ty) || ty == Ty::float(32).times(3) && picked > 0 {
            return None;
        }
        let mut arguments = Vec::new();
        for index in 0..count {
            let own = if index == picked { ty } else { self.argument_type(index) };
            arguments.push(format!("{own} {}{}", self.extension(own), self.operand(own)));
        }
        let (convention, name) = (self.pick(&["", "", "fastcc "]), self.fresh_name(&format!("{}.", self.name)));
        // Under `fastcc`, x86 returns five floats partly on the x87 stack, which we refuse.
        let convention = if ty.is_float() && ty.count == 5 { "" } else { convention };
        Some(format!("call {convention}{ty} {PICK}{picked}.{name}({})", arguments.join(", ")))
    }
}
