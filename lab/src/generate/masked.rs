//! Masked and atomic accesses.

use super::Body;
use crate::types::Ty;

fn has_plain_lanes(ty: Ty) -> bool {
    matches!(ty.bits, 8 | 16 | 32 | 64)
}

impl Body<'_> {
    /// An undefined lane makes the access undefined behaviour, so most masks are constants or bits of `%n`.
    fn lane_mask(&mut self, flags: Ty) -> String {
        match self.random.u32(..8) {
            0 => self.value(flags),
            1 | 2 => self.lanes(flags, false, |body| body.random.bool().to_string()),
            _ => {
                let bits = Ty::int(flags.count.min(64));
                let steady = self.steady(bits);
                let low = self.hidden(&format!("bitcast {steady} to {}", flags.times(bits.bits)));
                let spread: Vec<String> = (0..flags.count).map(|lane| format!("i32 {}", lane % bits.bits)).collect();
                let (from, order) = (flags.times(bits.bits), Ty::int(32).times(flags.count));
                self.hidden(&format!("shufflevector {from} {low}, {from} poison, {order} <{}>", spread.join(", ")))
            }
        }
    }

    /// The end of an intrinsic's name, and its address and mask. `names` are for lanes in place, packed and scattered.
    fn masked_access(&mut self, ty: Ty, names: [&str; 3]) -> (String, String) {
        let (flags, suffix, (address, _)) = (ty.of(Ty::int(1)), ty.suffix(), self.address(ty));
        let mask = self.lane_mask(flags);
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
