//! The intrinsics that stand for several operations, and halves.

use super::Body;
use crate::types::Ty;

impl Body<'_> {
    pub fn composite(&mut self, ty: Ty) -> Option<String> {
        match self.random.u32(..8) {
            0 | 1 if ty.count > 0 => self.whole_vector(ty),
            0..5 if ty.is_float() => Some(self.rounded(ty)),
            _ if ty.is_float() => Some(self.through_halves(ty)),
            0..4 => Some(self.with_overflow(ty)),
            4 | 5 if ty.bits > 1 => {
                let (name, compared) = (self.pick(&["scmp", "ucmp"]), ty.of(Ty::int(self.any_type().bits)));
                Some(self.call_of(ty, &format!("{name}.{}.{}", ty.suffix(), compared.suffix()), &[compared; 2], ""))
            }
            6 if matches!(ty, Ty { count: 0, bits: 32 | 64, .. }) => {
                Some(format!("call {ty} asm sideeffect \"\", \"=r,0,~{{memory}}\"({})", self.typed(ty)))
            }
            _ => {
                let (name, float) = (self.pick(&["fptosi", "fptoui"]), ty.of(Ty::float(self.pick(&[32, 64]))));
                Some(self.call_of(ty, &format!("{name}.sat.{}.{}", ty.suffix(), float.suffix()), &[float], ""))
            }
        }
    }

    fn call_of(&mut self, returns: impl std::fmt::Display, name: &str, params: &[Ty], last: &str) -> String {
        let mut arguments = vec![self.typed(params[0])];
        arguments.extend(params[1..].iter().map(|&ty| format!("{ty} {}", self.operand(ty))));
        format!("call {returns} @llvm.{name}({}{last})", arguments.join(", "))
    }

    fn rounded(&mut self, ty: Ty) -> String {
        let name = self.pick(&["floor", "ceil", "trunc", "round", "roundeven", "rint", "nearbyint"]);
        self.call_of(ty, &format!("{name}.{}", ty.suffix()), &[ty], "")
    }

    /// An `i1` is the flag of an operation on another type.
    fn with_overflow(&mut self, ty: Ty) -> String {
        let is_flag = ty.bits == 1;
        let computed = if is_flag { ty.of(Ty::int(self.any_type().bits)) } else { ty };
        let pair = format!("{{ {computed}, {} }}", ty.of(Ty::int(1)));
        let name = self.pick(&["sadd", "uadd", "ssub", "usub", "smul", "umul"]);
        let call = self.call_of(&pair, &format!("{name}.with.overflow.{}", computed.suffix()), &[computed; 2], "");
        let both = self.hidden(&call);
        self.emit(ty.of(Ty::int(1)), &format!("extractvalue {pair} {both}, 1"));
        format!("extractvalue {pair} {both}, {}", u8::from(is_flag))
    }

    fn through_halves(&mut self, ty: Ty) -> String {
        let halves = if ty.count == 0 { "half".into() } else { format!("<{} x half>", ty.count) };
        let [a, b] = [(); 2].map(|()| {
            let bits = ty.of(Ty::int(16));
            let text = match self.random.u32(..4) {
                0 => format!("bitcast {} to {halves}", self.typed(bits)),
                1 => format!("sitofp {} to {halves}", self.typed(bits)),
                _ => format!("fptrunc {} to {halves}", self.typed(ty)),
            };
            self.hidden(&text)
        });
        let text = match self.random.u32(..4) {
            0 => format!("fneg {halves} {a}"),
            1 => {
                let is_less = self.emit(ty.of(Ty::int(1)), &format!("fcmp olt {halves} {a}, {b}"));
                format!("select {} {is_less}, {halves} {a}, {halves} {b}", ty.of(Ty::int(1)))
            }
            _ => format!("{} {halves} {a}, {b}", self.pick(&["fadd", "fsub", "fmul", "fdiv"])),
        };
        format!("fpext {halves} {} to {ty}", self.hidden(&text))
    }

    fn whole_vector(&mut self, ty: Ty) -> Option<String> {
        let (long, short) = (ty.times(2 * ty.count), ty.times(ty.count / 2));
        let (own, of_long, of_short) = (ty.suffix(), long.suffix(), short.suffix());
        let (is_even, has_room) = (ty.count.is_multiple_of(2), long.size() <= 1024);
        Some(match self.random.u32(..7) {
            0 => self.call_of(ty, &format!("vector.reverse.{own}"), &[ty], ""),
            1 => {
                let offset = self.random.i32(-(ty.count as i32)..ty.count as i32);
                self.call_of(ty, &format!("vector.splice.{own}"), &[ty; 2], &format!(", i32 {offset}"))
            }
            2 if is_even => self.call_of(ty, &format!("vector.interleave2.{own}"), &[short; 2], ""),
            3 if is_even => {
                let place = format!(", i64 {}", self.pick(&[0, short.count]));
                self.call_of(ty, &format!("vector.insert.{own}.{of_short}"), &[ty, short], &place)
            }
            4 if has_room => {
                let place = format!(", i64 {}", self.pick(&[0, ty.count]));
                self.call_of(ty, &format!("vector.extract.{own}.{of_long}"), &[long], &place)
            }
            5 if has_room => {
                let pair = format!("{{ {ty}, {ty} }}");
                let call = self.call_of(&pair, &format!("vector.deinterleave2.{of_long}"), &[long], "");
                format!("extractvalue {pair} {}, {}", self.hidden(&call), self.random.u32(..2))
            }
            6 if has_room && !ty.is_float() => {
                self.call_of(ty, &format!("vector.partial.reduce.add.{own}.{of_long}"), &[ty, long], "")
            }
            _ => return None,
        })
    }
}
