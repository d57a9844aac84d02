//! Structures and arrays as values.

use super::Body;
use crate::types::Ty;

impl Body<'_> {
    /// Takes a member out of an aggregate that has been chosen, frozen, or stored and loaded.
    pub fn through_aggregate(&mut self, ty: Ty) -> String {
        let other = self.any_type();
        let (whole, own) = (format!("{{ {other}, [2 x {ty}] }}"), self.random.u32(..2));
        let members = [(other, "0"), (ty, "1, 0"), (ty, "1, 1")];
        let mut value = self.aggregate(&whole, &members);
        match self.random.u32(..4) {
            0 => {
                let (condition, second) = (self.typed(Ty::int(1)), self.aggregate(&whole, &members));
                value = self.hidden(&format!("select {condition}, {whole} {value}, {whole} {second}"));
            }
            1 => value = self.hidden(&format!("freeze {whole} {value}")),
            2 if [ty, other].iter().all(|ty| ty.bits.is_multiple_of(8)) => {
                let name = self.fresh_name(&format!("@{}.whole", self.name));
                self.globals += &format!("{name} = internal global {whole} zeroinitializer\n");
                self.line(&format!("store {whole} {value}, ptr {name}"));
                value = self.hidden(&format!("load {whole}, ptr {name}"));
            }
            _ => {}
        }
        if self.random.bool() {
            return format!("extractvalue {whole} {value}, 1, {own}");
        }
        let pair = self.hidden(&format!("extractvalue {whole} {value}, 1"));
        format!("extractvalue [2 x {ty}] {pair}, {own}")
    }

    fn aggregate(&mut self, whole: &str, members: &[(Ty, &str)]) -> String {
        let mut value = "zeroinitializer".to_owned();
        for &(ty, path) in members {
            if !self.one_in(4) {
                let member = self.typed(ty);
                value = self.hidden(&format!("insertvalue {whole} {value}, {member}, {path}"));
            }
        }
        value
    }
}
