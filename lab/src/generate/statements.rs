//! Memory and control flow.

use super::Body;
use crate::types::Ty;

/// Pointer arguments are aligned to this, and at least this far into the memory window.
const ALIGNED: i32 = 64;

impl Body<'_> {
    /// Stack slots and variables, each written before anything reads it.
    pub fn declare_slots(&mut self) {
        while self.one_in(4) {
            let ty = self.any_type();
            let slot = if self.one_in(3) { self.variable(ty) } else { self.hidden(&format!("alloca {ty}")) };
            let value = self.typed(ty);
            self.line(&format!("store {value}, ptr {slot}"));
            self.slots.push((ty, slot));
        }
    }

    /// An address in the memory window, and its alignment.
    pub fn address(&mut self, ty: Ty) -> (String, i32) {
        let (base, size) = (self.pick(&["%p", "%p", "%q"]), ty.size().div_ceil(8) as i32);
        let offset = match self.random.u32(..8) {
            0 | 1 => return (base.into(), self.pick(&[1, 16])),
            2 if self.fuel > 0 => {
                let (index, element) = (Ty::int(self.pick(&[8, 32, 64])), Ty::int(self.pick(&[8, 16, 32, 64])));
                let any = self.steady(index);
                let small = self.hidden(&format!("and {any}, 7"));
                return (
                    self.hidden(&format!("getelementptr {element}, ptr {base}, {index} {small}")),
                    element.bits as i32 / 8,
                );
            }
            3 => self.random.i32(-40..80),
            _ => (size * self.random.i32(-1..4)).clamp(-ALIGNED, 2 * ALIGNED),
        };
        (
            self.hidden(&format!("getelementptr i8, ptr {base}, i64 {offset}")),
            1 << (offset | self.pick(&[1, 16])).trailing_zeros(),
        )
    }

    /// Where to load or store a value: its operands after the value.
    fn place(&mut self, ty: Ty) -> String {
        let whole_bytes = ty.bits.is_multiple_of(8);
        let fits = |slot: &&(Ty, String)| {
            slot.0 == ty || whole_bytes && slot.0.bits.is_multiple_of(8) && slot.0.size() >= ty.size()
        };
        if let Some((_, slot)) = self.slots.iter().find(fits).cloned().filter(|_| self.random.bool()) {
            return format!("ptr {slot}, align 1");
        }
        let (address, align) = self.address(ty);
        format!("ptr {address}, align {align}")
    }

    pub fn load(&mut self, ty: Ty) -> String {
        // Loading a type that does not fill its bytes is defined only after a store of that same type.
        if !ty.size().is_multiple_of(8) {
            let wide = ty.stored();
            let loaded = self.load(wide);
            return self.emit(ty, &format!("trunc {wide} {loaded} to {ty}"));
        }
        let (place, volatile) = (self.place(ty), if self.one_in(30) { " volatile" } else { "" });
        self.emit(ty, &format!("load{volatile} {ty}, {place}"))
    }

    pub fn store(&mut self, ty: Ty, value: &str) {
        if !ty.size().is_multiple_of(8) {
            let wide = self.hidden(&format!("zext {ty} {value} to {}", ty.stored()));
            return self.store(ty.stored(), &wide);
        }
        let place = self.place(ty);
        self.line(&format!("store {ty} {value}, {place}"));
    }

    /// A few statements, with control flow nested at most `depth` deep.
    pub fn statements(&mut self, depth: u32) {
        while self.fuel > 4 && !self.one_in(3) {
            self.fuel -= 1;
            let ty = self.any_type();
            match self.random.u32(..18) {
                0..3 if depth > 0 => self.branches(ty, depth - 1),
                3..6 if depth > 0 => self.repeat(ty, depth - 1),
                6 => self.bulk(),
                7 if crate::platform::has(self.generator.target, "neon") => self.interleave(ty),
                8 | 9 => self.walk(ty),
                10 if ty.count > 0 => self.masked_store(ty),
                10 => self.atomic_store(ty),
                11 => self.predicated_store(ty),
                12 => self.in_turns(ty),
                13 => self.sweep(ty),
                _ => {
                    let value = self.compute(ty);
                    self.store(ty, &value);
                }
            }
        }
    }

    fn bulk(&mut self) {
        let (target, length) = (self.address(Ty::int(8)).0, self.random.u32(..50));
        let call = match self.random.bool() {
            true => format!("memset.p0.i64(ptr {target}, i8 {}", self.operand(Ty::int(8))),
            false => format!("memmove.p0.p0.i64(ptr {target}, ptr {}", self.address(Ty::int(8)).0),
        };
        self.line(&format!("call void @llvm.{call}, i64 {length}, i1 false)"));
    }

    /// `ld2` to `ld4`, or `st2` to `st4`.
    fn interleave(&mut self, ty: Ty) {
        if !crate::intrinsics::neon_vectors().any(|each| each == ty) {
            return;
        }
        let (count, (address, _), suffix) = (self.random.usize(2..5), self.address(ty), ty.suffix());
        if self.random.bool() {
            let values: String = (0..count).map(|_| self.typed(ty) + ", ").collect();
            return self.line(&format!("call void @llvm.aarch64.neon.st{count}.{suffix}.p0({values}ptr {address})"));
        }
        let whole = format!("{{ {} }}", vec![ty.to_string(); count].join(", "));
        let loaded = self.hidden(&format!("call {whole} @llvm.aarch64.neon.ld{count}.{suffix}.p0(ptr {address})"));
        (0..count).for_each(|field| _ = self.emit(ty, &format!("extractvalue {whole} {loaded}, {field}")));
    }

    /// Loads or stores lanes through a pointer that moves on, as post-increments do.
    fn walk(&mut self, ty: Ty) {
        if ty.count == 0 || !matches!(ty.bits, 8 | 16 | 32 | 64) {
            return;
        }
        let (mut vector, mut pointer, lane) = (self.value(ty), self.pick(&["%p", "%q"]).to_owned(), ty.lane());
        let (stores, fixed) = (self.one_in(3), (ty.bits / 8).to_string());
        for _ in 0..self.random.u32(1..5) {
            let index = self.random.u32(..ty.count);
            if stores {
                let scalar = self.emit(lane, &format!("extractelement {ty} {vector}, i64 {index}"));
                self.line(&format!("store {lane} {scalar}, ptr {pointer}, align 1"));
            } else {
                let scalar = self.hidden(&format!("load {lane}, ptr {pointer}, align 1"));
                vector = self.emit(ty, &format!("insertelement {ty} {vector}, {lane} {scalar}, i64 {index}"));
            }
            let any = self.random.bool().then(|| self.steady(Ty::int(64)));
            let step = any.map_or_else(|| fixed.clone(), |any| self.hidden(&format!("and {any}, 15")));
            pointer = self.hidden(&format!("getelementptr i8, ptr {pointer}, i64 {step}"));
        }
        self.line(&format!("store ptr {pointer}, ptr %q, align 8"));
    }

    pub fn enter(&mut self, block: &str) {
        self.text += &format!("{block}:\n");
        self.block = block.into();
    }

    /// A branch or a switch, whose arms meet in a phi.
    fn branches(&mut self, ty: Ty, depth: u32) {
        let (join, mut entries) = (self.fresh_name("join"), Vec::new());
        let mut arms: Vec<String> = (0..self.pick(&[2, 2, 2, 3, 5])).map(|_| self.fresh_name("arm")).collect();
        let straight_on = self.one_in(3).then(|| self.operand(ty));
        if straight_on.is_some() {
            arms[0].clone_from(&join);
        }
        let terminator = if let [yes, no] = &arms[..] {
            let condition = if self.random.bool() { self.typed(Ty::int(1)) } else { self.steady(Ty::int(1)) };
            format!("br {condition}, label %{yes}, label %{no}")
        } else {
            let (scalar, stride) = (Ty::int(self.pick(&[8, 32, 64])), self.pick(&[1, 1, 3, -1]));
            let cases: String =
                (0..).zip(&arms[1..]).map(|(case, arm)| format!(" {scalar} {}, label %{arm}", case * stride)).collect();
            format!("switch {}, label %{} [{cases} ]", self.steady(scalar), arms[0])
        };
        self.line(&terminator);
        entries.extend(straight_on.map(|value| format!("[ {value}, %{} ]", self.block)));
        let known = self.values.len();
        for arm in arms.iter().filter(|arm| **arm != join) {
            self.enter(arm);
            self.statements(depth);
            entries.push(format!("[ {}, %{} ]", self.operand(ty), self.block));
            self.line(&format!("br label %{join}"));
            self.values.truncate(known);
        }
        self.enter(&join);
        let merged = self.emit(ty, &format!("phi {ty} {}", entries.join(", ")));
        self.store(ty, &merged);
    }

    /// A loop of one to four turns, which carries up to three values round.
    fn repeat(&mut self, ty: Ty, depth: u32) {
        let (head, exit, any) = (self.fresh_name("loop"), self.fresh_name("exit"), self.steady(Ty::int(32)));
        let last = self.hidden(&format!("and {any}, 3"));
        let firsts: Vec<String> = (0..self.random.u32(1..4)).map(|_| self.operand(ty)).collect();
        let before = self.block.clone();
        self.line(&format!("br label %{head}"));
        self.enter(&head);
        // The phis go here, once what comes round the loop is known.
        let (top, counter) = (self.text.len(), self.fresh_name("%turn"));
        let carried: Vec<String> = firsts.iter().map(|_| self.fresh_name("%carried")).collect();
        self.values.push((Ty::int(32), counter.clone()));
        self.values.extend(carried.iter().map(|name| (ty, name.clone())));
        self.statements(depth);
        let mut nexts = vec![self.compute(ty)];
        (1..carried.len()).for_each(|_| nexts.push(self.value(ty)));
        let (step, latch) = (self.hidden(&format!("add i32 {counter}, 1")), self.block.clone());
        let again = self.hidden(&format!("icmp ult i32 {counter}, {last}"));
        self.line(&format!("br i1 {again}, label %{head}, label %{exit}"));
        let mut phis = format!("  {counter} = phi i32 [ 0, %{before} ], [ {step}, %{latch} ]\n");
        for ((name, first), next) in carried.iter().zip(&firsts).zip(&nexts) {
            phis += &format!("  {name} = phi {ty} [ {first}, %{before} ], [ {next}, %{latch} ]\n");
        }
        self.text.insert_str(top, &phis);
        self.enter(&exit);
        let kept = if self.random.bool() { &nexts[0] } else { &carried[carried.len() - 1] };
        self.store(ty, kept);
    }
}
