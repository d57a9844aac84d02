//! Masked and atomic accesses.

use super::Body;
use crate::types::Ty;

pub fn has_plain_lanes(ty: Ty) -> bool {
    matches!(ty.bits, 8 | 16 | 32 | 64)
}

impl Body<'_> {
    /// An undefined lane makes the access undefined behaviour, so most masks are constants or bits of `%n`.
    pub fn lane_mask(&mut self, flags: Ty) -> String {
        match self.random.u32(..8) {
            0 => self.value(flags),
            3 => "splat (i1 true)".into(),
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

    /// An address with its `align`, which is mostly that of a lane.
    fn lane_address(&mut self, ty: Ty) -> (String, String) {
        let (address, align) = self.address(ty);
        if self.one_in(4) {
            return (format!("align {align}"), address);
        }
        let base = self.pick(&["%p", "%q"]);
        let index = self.random.u32(..4);
        (
            format!("align {}", ty.bits / 8),
            self.hidden(&format!("getelementptr {}, ptr {base}, i64 {index}", ty.lane())),
        )
    }

    /// An address near this one for each lane: at random, a stride apart, or from computed indices.
    pub fn addresses(&mut self, ty: Ty, address: &str) -> String {
        let mut indices = ty.of(Ty::int(self.pick(&[32, 64])));
        let (stride, mut next) = (self.pick(&[0, 1, 1, 2, 3]), 0);
        let each = match self.random.u32(..3) {
            0 => self.lanes(indices, false, |body| body.random.u32(..8).to_string()),
            1 => self.lanes(indices, false, |_| {
                next += stride;
                (next - stride).to_string()
            }),
            _ => {
                let (flags, short) = (ty.of(Ty::int(1)), ty.of(Ty::int(self.pick(&[8, 16]))));
                let mask = self.lane_mask(flags);
                let others = self.lanes(short, false, |body| body.random.u32(..8).to_string());
                let chosen = self
                    .hidden(&format!("select {flags} {mask}, {short} {others}, {short} splat ({} 2)", short.lane()));
                indices = ty.of(Ty::int(64));
                let extension = self.pick(&["zext", "sext"]);
                self.hidden(&format!("{extension} {short} {chosen} to {indices}"))
            }
        };
        self.hidden(&format!("getelementptr {}, ptr {address}, {indices} {each}", ty.lane()))
    }

    /// The end of an intrinsic's name, and its address and mask. `names` are for lanes in place, packed and scattered.
    fn masked_access(&mut self, ty: Ty, names: [&str; 3]) -> (String, String) {
        let (flags, suffix, (align, address)) = (ty.of(Ty::int(1)), ty.suffix(), self.lane_address(ty));
        let mask = self.lane_mask(flags);
        let (name, place) = match self.random.usize(..3) {
            0 => (format!("{}.{suffix}.p0", names[0]), format!("ptr {align} {address}")),
            1 => (format!("{}.{suffix}", names[1]), format!("ptr {align} {address}")),
            _ => {
                let align = if align.ends_with(&format!(" {}", ty.bits / 8)) { &align } else { "" };
                let pointers = format!("{} {align} {}", ty.of(Ty::PTR), self.addresses(ty, &address));
                (format!("{}.{suffix}.v{}p0", names[2], ty.count), pointers)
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
