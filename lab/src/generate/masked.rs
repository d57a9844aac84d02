//! Masked and atomic accesses.

use super::Body;
use crate::types::Ty;

fn has_plain_lanes(ty: Ty) -> bool {
    matches!(ty.bits, 8 | 16 | 32 | 64)
}

impl Body<'_> {
    /// The end of an intrinsic's name, and its address and mask. `names` are for lanes in place, packed and scattered.
    fn masked_access(&mut self, ty: Ty, names: [&str; 3]) -> (String, String) {
        let (flags, suffix, (address, _)) = (ty.of(Ty::int(1)), ty.suffix(), self.address(ty));
        let any = self.operand(flags);
        // A lane of the mask that is poison would be undefined behaviour.
        let mask =
            if any.starts_with('%') && !self.one_in(3) { self.hidden(&format!("freeze {flags} {any}")) } else { any };
        let (name, place) = match self.random.usize(..3) {
            0 => (format!("{}.{suffix}.p0", names[0]), format!("ptr {address}")),
            1 => (format!("{}.{suffix}", names[1]), format!("ptr {address}")),
            _ => {
                let indices = ty.of(Ty::int(32));
                let each = self.lanes(indices, false, |body| body.random.u32(..8).to_string());
                let pointers = self.hidden(&format!("getelementptr {}, ptr {address}, {indices} {each}", ty.lane()));
                (format!("{}.{suffix}.v{}p0", names[2], ty.count), format!("{} {pointers}", ty.of(Ty::PTR)))
            }
        };
        (name, format!("{place}, {flags} {mask}"))
    }

    pub fn masked_load(&mut self, ty: Ty) -> Option<String> {
        if ty.count == 0 || !has_plain_lanes(ty) {
            return None;
        }
        let (name, arguments) = self.masked_access(ty, ["load", "expandload", "gather"]);
        Some(format!("call {ty} @llvm.masked.{name}({arguments}, {ty} {})", self.operand(ty)))
    }

    pub fn masked_store(&mut self, ty: Ty) {
        if has_plain_lanes(ty) {
            let value = self.typed(ty);
            let (name, arguments) = self.masked_access(ty, ["store", "compressstore", "scatter"]);
            self.line(&format!("call void @llvm.masked.{name}({value}, {arguments})"));
        }
    }

    pub fn atomic_load(&mut self, ty: Ty) -> Option<String> {
        if ty.count > 0 || !has_plain_lanes(ty) {
            return None;
        }
        let (address, order) = (self.pick(&["%p", "%q"]), self.pick(&["unordered", "monotonic", "acquire", "seq_cst"]));
        Some(format!("load atomic {ty}, ptr {address} {order}, align 8"))
    }

    pub fn atomic_store(&mut self, ty: Ty) {
        if has_plain_lanes(ty) {
            let (address, order) = (self.pick(&["%p", "%q"]), self.pick(&["monotonic", "release", "seq_cst"]));
            let value = self.typed(ty);
            self.line(&format!("store atomic {value}, ptr {address} {order}, align 8"));
        }
    }
}
