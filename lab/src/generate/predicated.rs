//! The intrinsics `llvm.vp.*`, lanes that take turns in memory, and loops over arrays.

use super::Body;
use super::masked::has_plain_lanes;
use crate::types::Ty;

impl Body<'_> {
    /// A mask and a length that is allowed, each with its type.
    fn mask_and_length(&mut self, ty: Ty) -> (String, String) {
        let (flags, any) = (ty.of(Ty::int(1)), self.steady(Ty::int(32)));
        let length = match self.one_in(4) {
            true => self.random.u32(..=ty.count).to_string(),
            false => self.hidden(&format!("urem {any}, {}", ty.count + 1)),
        };
        (format!("{flags} {}", self.lane_mask(flags)), format!("i32 {length}"))
    }

    /// The end of an access's name, and its arguments up to the mask.
    fn predicated_place(&mut self, ty: Ty, [in_place, scattered]: [&str; 2]) -> (String, String) {
        let (suffix, base, size) = (ty.suffix(), self.pick(&["%p", "%q"]), ty.bits / 8);
        match self.random.u32(..3) {
            0 => (format!("vp.{in_place}.{suffix}.p0"), format!("ptr align {size} {base}")),
            1 => {
                let stride = size * self.random.u32(1..3);
                (format!("experimental.vp.strided.{in_place}.{suffix}.p0.i32"), format!("ptr {base}, i32 {stride}"))
            }
            _ => {
                let pointers = format!("{} {}", ty.of(Ty::PTR), self.addresses(ty, base));
                (format!("vp.{scattered}.{suffix}.v{}p0", ty.count), pointers)
            }
        }
    }

    /// A reduction for a scalar. For a vector, a merge that hides the poison of a load or a division.
    pub fn predicated(&mut self, ty: Ty) -> Option<String> {
        if !has_plain_lanes(ty) {
            return None;
        }
        let vector = if ty.count == 0 { ty.times(self.pick(&[2, 3, 4, 8])) } else { ty };
        let ((mask, length), suffix) = (self.mask_and_length(vector), vector.suffix());
        if ty.count == 0 {
            let integers = ["add", "mul", "and", "or", "xor", "smin", "smax", "umin", "umax"];
            let name = self.pick(if ty.is_float() { &["fadd", "fmin", "fmax", "fmaximum"] } else { &integers });
            let operands = [self.typed(ty), self.typed(vector)].join(", ");
            return Some(format!("call {ty} @llvm.vp.reduce.{name}.{suffix}({operands}, {mask}, {length})"));
        }
        let (name, operands) = if ty.is_float() || self.random.bool() {
            self.predicated_place(ty, ["load", "gather"])
        } else {
            let name = self.pick(&["sdiv", "udiv", "srem", "urem", "add"]);
            (format!("vp.{name}.{suffix}"), format!("{}, {ty} {}", self.typed(ty), self.operand(ty)))
        };
        let some = self.hidden(&format!("call {ty} @llvm.{name}({operands}, {mask}, {length})"));
        Some(format!("call {ty} @llvm.vp.merge.{suffix}({mask}, {ty} {some}, {ty} {}, {length})", self.operand(ty)))
    }

    pub fn predicated_store(&mut self, ty: Ty) {
        if ty.count > 0 && has_plain_lanes(ty) {
            let (value, (mask, length)) = (self.typed(ty), self.mask_and_length(ty));
            let (name, place) = self.predicated_place(ty, ["store", "scatter"]);
            self.line(&format!("call void @llvm.{name}({value}, {place}, {mask}, {length})"));
        }
    }

    /// Loads or stores vectors whose lanes take turns, or loads short ones from a stride apart and joins them.
    pub fn in_turns(&mut self, ty: Ty) {
        let count = self.random.u32(2..=8);
        if ty.count < 2 || !has_plain_lanes(ty) || count * ty.size() > 1024 {
            return;
        }
        let (whole, base) = (ty.times(count * ty.count), self.pick(&["%p", "%q"]));
        let place = format!("ptr {base}, align 8");
        let order = |lanes: &mut dyn Iterator<Item = u32>| {
            let lanes: Vec<String> = lanes.map(|lane| format!("i32 {lane}")).collect();
            format!("<{} x i32> <{}>", lanes.len(), lanes.join(", "))
        };
        match self.random.u32(..5) {
            0 | 1 => {
                let fields: Vec<String> = (0..count).map(|_| self.typed(ty)).collect();
                let name = format!("vector.interleave{count}.{}", whole.suffix());
                let all = self.hidden(&format!("call {whole} @llvm.{name}({})", fields.join(", ")));
                self.line(&format!("store {whole} {all}, {place}"));
            }
            2 | 3 => {
                let all = self.hidden(&format!("load {whole}, {place}"));
                for first in 0..count {
                    let order = order(&mut (first..whole.count).step_by(count as usize));
                    let field = self.emit(ty, &format!("shufflevector {whole} {all}, {whole} poison, {order}"));
                    if self.random.bool() {
                        self.store(ty, &field);
                    }
                }
            }
            _ => {
                let further = self.hidden(&format!("getelementptr i64, ptr {base}, i64 {count}"));
                let [low, high] = [base, &further].map(|at| self.hidden(&format!("load {ty}, ptr {at}, align 8")));
                let (both, order) = (ty.times(2 * ty.count), order(&mut (0..2 * ty.count)));
                let joined = self.emit(both, &format!("shufflevector {ty} {low}, {ty} {high}, {order}"));
                self.store(both, &joined);
            }
        }
    }

    /// A loop of one block that counts through two arrays, and may gather from one by a vector of indices.
    pub fn sweep(&mut self, ty: Ty) {
        if !has_plain_lanes(ty) || ty.size() > 256 {
            return;
        }
        let (head, exit, any) = (self.fresh_name("sweep"), self.fresh_name("swept"), self.steady(Ty::int(64)));
        let (first, step, lane) = (self.random.u32(..2), self.random.u32(1..3), ty.lane());
        let few = self.hidden(&format!("and {any}, 2"));
        let end = self.hidden(&format!("add i64 {few}, {}", first + 2));
        let [counter, next, indices, stepped] =
            ["%index", "%next", "%indices", "%stepped"].map(|stem| self.fresh_name(stem));
        let (before, other, places) = (self.block.clone(), self.operand(ty), ty.of(Ty::int(64)));
        self.line(&format!("br label %{head}"));
        self.enter(&head);
        self.line(&format!("{counter} = phi i64 [ {first}, %{before} ], [ {next}, %{head} ]"));
        let loaded = if ty.count > 0 && self.random.bool() {
            let lanes: Vec<String> = (0..ty.count).map(|lane| format!("i64 {}", lane * step)).collect();
            self.line(&format!(
                "{indices} = phi {places} [ <{}>, %{before} ], [ {stepped}, %{head} ]",
                lanes.join(", ")
            ));
            self.line(&format!("{stepped} = add {places} {indices}, splat (i64 3)"));
            let each = self.hidden(&format!("getelementptr {lane}, ptr %p, {places} {indices}"));
            let pointers = format!("{} align {} {each}", ty.of(Ty::PTR), ty.bits / 8);
            let arguments = format!("{pointers}, {} splat (i1 true), {ty} poison", ty.of(Ty::int(1)));
            self.hidden(&format!("call {ty} @llvm.masked.gather.{}.v{}p0({arguments})", ty.suffix(), ty.count))
        } else {
            let from = self.hidden(&format!("getelementptr {lane}, ptr %p, i64 {counter}"));
            self.hidden(&format!("load {ty}, ptr {from}, align {}", ty.bits / 8))
        };
        let result = self.emit(ty, &format!("{}sub {ty} {loaded}, {other}", if ty.is_float() { "f" } else { "" }));
        let to = self.hidden(&format!("getelementptr {lane}, ptr %q, i64 {counter}"));
        self.line(&format!("store {ty} {result}, ptr {to}, align {}", ty.bits / 8));
        self.line(&format!("{next} = add i64 {counter}, {step}"));
        let is_done = self.hidden(&format!("icmp eq i64 {next}, {end}"));
        self.line(&format!("br i1 {is_done}, label %{exit}, label %{head}"));
        self.enter(&exit);
    }
}
