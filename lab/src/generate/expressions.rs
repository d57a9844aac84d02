//! The instructions that give a value.

use super::Body;
use crate::types::{Kind, Ty};

const I1: Ty = Ty::int(1);

impl Body<'_> {
    /// A new value.
    pub fn compute(&mut self, ty: Ty) -> String {
        self.fuel -= 1;
        loop {
            let text = match self.random.u32(..40) {
                _ if ty.bits == 1 && self.random.bool() => Some(self.compare(ty)),
                0..8 if ty.count > 0 => Some(self.shuffle(ty)),
                8..11 if ty.count > 0 => Some(self.insert(ty)),
                0..11 if self.one_in(3) => Some(self.reduce(ty)),
                0..11 => self.extract(ty),
                11..15 => self.bitcast(ty),
                15..21 if ty.is_float() => Some(self.float_arithmetic(ty)),
                15..21 => Some(self.integer_arithmetic(ty)),
                21..24 => Some(self.select(ty)),
                24..27 => self.cast(ty),
                27 | 28 => self.generic_intrinsic(ty),
                29 => self.target_intrinsic(ty),
                30 if self.one_in(4) => Some(format!("freeze {}", self.typed(ty))),
                31 => self.through_wider_lanes(ty),
                32 if self.one_in(2) => self.call(ty),
                33 => self.table_load(ty),
                34..37 => self.composite(ty),
                37 => Some(self.through_aggregate(ty)),
                38 if self.one_in(2) => self.predicated(ty),
                38 => self.masked_load(ty).or_else(|| self.atomic_load(ty)),
                _ => return self.load(ty),
            };
            if let Some(text) = text {
                return self.emit(ty, &text);
            }
        }
    }

    /// A value made in one step from one that exists, if one is near enough.
    pub fn convert(&mut self, ty: Ty) -> Option<String> {
        let start = self.random.usize(..self.values.len());
        let (from, name) = self
            .values
            .iter()
            .cycle()
            .skip(start)
            .take(self.values.len())
            .find(|(from, _)| {
                from.size() == ty.size()
                    || from.count > 0 && from.lane() == ty.lane()
                    || from.count == ty.count && cast_name(*from, ty, true).is_some()
            })?
            .clone();
        let text = match from {
            _ if from.size() == ty.size() => format!("bitcast {from} {name} to {ty}"),
            _ if from.count == ty.count => {
                format!("{} {from} {name} to {ty}", cast_name(from, ty, self.random.bool())?)
            }
            _ if ty.count == 0 => format!("extractelement {from} {name}, i32 {}", self.random.u32(..from.count)),
            _ => format!("shufflevector {from} {name}, {from} {name}, {}", self.mask(ty.count, from.count)),
        };
        Some(self.emit(ty, &text))
    }

    fn shuffle(&mut self, ty: Ty) -> String {
        let from = if self.one_in(4) { ty.times(self.lane_count(ty)) } else { ty };
        let first = self.typed(from);
        let second = match self.random.u32(..12) {
            0 => format!("{from} {}", self.pick(&["undef", "poison"])),
            1..4 => format!("{from} zeroinitializer"),
            4..7 => first.clone(),
            _ => self.typed(from),
        };
        format!("shufflevector {first}, {second}, {}", self.mask(ty.count, from.count))
    }

    /// Mixes a vector that has a poison lane with a copy that has been through wider lanes, where the poison has spread.
    fn through_wider_lanes(&mut self, ty: Ty) -> Option<String> {
        let group = self.pick(&[2, 2, 4]);
        if ty.count == 0 || !ty.count.is_multiple_of(group) || ty.bits * group > 128 {
            return None;
        }
        let (wide, lane) = (Ty::int(ty.bits * group).times(ty.count / group), ty.lane());
        let (start, spoilt) = (self.typed(ty), self.random.u32(..ty.count));
        let original = if ty.is_float() || self.random.bool() {
            self.emit(ty, &format!("insertelement {start}, {lane} poison, i64 {spoilt}"))
        } else {
            let counts: Vec<String> =
                (0..ty.count).map(|each| format!("{lane} {}", if each == spoilt { ty.bits } else { 0 })).collect();
            self.emit(ty, &format!("shl {start}, <{}>", counts.join(", ")))
        };
        let mut travelled = self.emit(wide, &format!("bitcast {ty} {original} to {wide}"));
        if !self.one_in(4) {
            let (other, mask) = (self.typed(wide), self.mask(wide.count, wide.count));
            travelled = self.emit(wide, &format!("shufflevector {wide} {travelled}, {other}, {mask}"));
        }
        let back = self.emit(ty, &format!("bitcast {wide} {travelled} to {ty}"));
        if self.random.bool() {
            return Some(format!("shufflevector {ty} {back}, {ty} {original}, {}", self.mask(ty.count, ty.count)));
        }
        let neighbour = spoilt ^ 1;
        let scalar = self.emit(lane, &format!("extractelement {ty} {original}, i64 {neighbour}"));
        Some(format!("insertelement {ty} {back}, {lane} {scalar}, i64 {neighbour}"))
    }

    fn lane_index(&mut self, count: u32) -> String {
        if !self.one_in(7) {
            return format!("i64 {}", self.random.u32(..count));
        }
        let ty = Ty::int(self.pick(&[8, 32, 64]));
        let any = self.steady(ty);
        format!("{ty} {}", self.hidden(&format!("urem {any}, {count}")))
    }

    fn insert(&mut self, ty: Ty) -> String {
        let mut vector = if self.one_in(5) { self.constant(ty) } else { self.value(ty) };
        for _ in 0..self.pick(&[0, 0, 1, 3]) {
            let text = format!("insertelement {ty} {vector}, {}, {}", self.typed(ty.lane()), self.lane_index(ty.count));
            vector = self.emit(ty, &text);
        }
        format!("insertelement {ty} {vector}, {}, {}", self.typed(ty.lane()), self.lane_index(ty.count))
    }

    /// A vector of this lane type, by preference one that is in use.
    fn vector_of(&mut self, lane: Ty) -> Ty {
        let known = self.favourites.iter().copied().find(|ty| ty.count > 0 && ty.lane() == lane);
        known.filter(|_| !self.one_in(4)).unwrap_or_else(|| lane.times(self.lane_count(lane)))
    }

    fn extract(&mut self, ty: Ty) -> Option<String> {
        let vector = self.vector_of(ty);
        Some(format!("extractelement {}, {}", self.typed(vector), self.lane_index(vector.count)))
    }

    fn reduce(&mut self, ty: Ty) -> String {
        let vector = self.vector_of(ty);
        let name = match ty.kind {
            Kind::Float => self.pick(&["fadd", "fmul", "fmin", "fmax", "fminimum", "fmaximum"]),
            _ if ty.bits == 1 => self.pick(&["and", "or", "xor", "add"]),
            _ => self.pick(&["add", "add", "mul", "and", "or", "xor", "smin", "smax", "umin", "umax"]),
        };
        let start =
            if matches!(name, "fadd" | "fmul") { format!("{ty} {}, ", self.operand(ty)) } else { String::new() };
        let flags = if ty.is_float() { self.pick(&["", "", "reassoc ", "nnan "]) } else { "" };
        format!("call {flags}{ty} @llvm.vector.reduce.{name}.{}({start}{})", vector.suffix(), self.typed(vector))
    }

    fn bitcast(&mut self, ty: Ty) -> Option<String> {
        let lane = self.lane_type();
        let count = ty.size().is_multiple_of(lane.bits).then(|| ty.size() / lane.bits).filter(|&count| count <= 64)?;
        let from = if count == 1 && !(self.odd && self.one_in(3)) { lane } else { lane.times(count) };
        Some(format!("bitcast {} to {ty}", self.typed(from)))
    }

    fn cast(&mut self, ty: Ty) -> Option<String> {
        let from = ty.of(if self.one_in(6) { I1 } else { self.lane_type() });
        let name = cast_name(from, ty, self.random.bool()).filter(|_| from.size() <= 1024)?;
        let flags = match name {
            "trunc" if self.one_in(20) => self.pick(&[" nuw", " nsw"]),
            "zext" | "uitofp" if self.one_in(20) => " nneg",
            _ => "",
        };
        Some(format!("{name}{flags} {} to {ty}", self.typed(from)))
    }

    fn integer_arithmetic(&mut self, ty: Ty) -> String {
        let name = match self.random.u32(..10) {
            0 if ty.bits > 1 => self.pick(&["udiv", "sdiv", "urem", "srem"]),
            1 => "mul",
            2..5 => self.pick(&["shl", "lshr", "ashr"]),
            _ => self.pick(&["add", "sub", "and", "or", "xor"]),
        };
        let flags = match name {
            _ if !self.one_in(12) => "",
            "add" | "sub" | "mul" | "shl" => self.pick(&[" nuw", " nsw", " nuw nsw"]),
            "lshr" | "ashr" | "udiv" | "sdiv" => " exact",
            "or" => " disjoint",
            _ => "",
        };
        let first = if self.one_in(10) { format!("{ty} {}", self.constant(ty)) } else { self.typed(ty) };
        let limited = |body: &mut Self, operation: &str, limit: u32| {
            let (any, limit) = (body.typed(ty), body.lanes(ty, false, |_| limit.to_string()));
            body.hidden(&format!("{operation} {any}, {limit}"))
        };
        let second = match name {
            "shl" | "lshr" | "ashr" if self.one_in(3) => limited(self, "and", (1 << ty.bits.ilog2()) - 1),
            "shl" | "lshr" | "ashr" => {
                self.lanes(ty, true, |body| (body.random.u32(..ty.bits) & body.pick(&[!0, !7])).to_string())
            }
            "udiv" | "sdiv" | "urem" | "srem" if self.one_in(3) => limited(self, "or", 1),
            "udiv" | "sdiv" | "urem" | "srem" => {
                self.lanes(ty, false, |body| body.pick(&[1, 2, 3, 4, 5, 7, 10, 16, 60, 127, -2, -7, -128]).to_string())
            }
            _ => self.operand(ty),
        };
        format!("{name}{flags} {first}, {second}")
    }

    fn float_flags(&mut self) -> &'static str {
        if self.one_in(6) { self.pick(&[" nnan", " nsz", " nnan ninf", " nnan nsz", " fast"]) } else { "" }
    }

    fn float_arithmetic(&mut self, ty: Ty) -> String {
        let (name, flags) = (self.pick(&["fadd", "fadd", "fsub", "fmul", "fmul", "fdiv", "fneg"]), self.float_flags());
        let first = if self.one_in(10) { format!("{ty} {}", self.constant(ty)) } else { self.typed(ty) };
        if name == "fneg" {
            format!("fneg{flags} {first}")
        } else {
            format!("{name}{flags} {first}, {}", self.operand(ty))
        }
    }

    fn comparison(&mut self, ty: Ty, a: &str, b: &str) -> String {
        if ty.is_float() {
            let predicates = [
                "oeq", "ogt", "oge", "olt", "olt", "ole", "one", "ord", "uno", "ueq", "ugt", "uge", "ult", "ule", "une",
            ];
            return format!("fcmp{} {} {ty} {a}, {b}", self.float_flags(), self.pick(&predicates));
        }
        format!(
            "icmp {} {ty} {a}, {b}",
            self.pick(&["eq", "ne", "ugt", "uge", "ult", "ule", "sgt", "sge", "slt", "sle"])
        )
    }

    fn compare(&mut self, ty: Ty) -> String {
        let compared = ty.of(self.any_type());
        let (a, b) = (self.value(compared), self.operand(compared));
        self.comparison(compared, &a, &b)
    }

    fn select(&mut self, ty: Ty) -> String {
        let (a, b) = (self.operand(ty), self.operand(ty));
        let condition = match self.random.u32(..4) {
            0 => self.typed(I1),
            1 => self.typed(ty.of(I1)),
            _ => {
                let text = self.comparison(ty, &a, &b);
                format!("{} {}", ty.of(I1), self.emit(ty.of(I1), &text))
            }
        };
        let (a, b) = if self.random.bool() { (a, b) } else { (b, a) };
        let flags =
            if ty.is_float() { self.pick(&["", "", " nnan", " nsz", " ninf", " nnan nsz", " fast"]) } else { "" };
        format!("select{flags} {condition}, {ty} {a}, {ty} {b}")
    }

    fn generic_intrinsic(&mut self, ty: Ty) -> Option<String> {
        const FLOAT: [(&str, usize); 8] = [
            ("fabs", 1),
            ("sqrt", 1),
            ("copysign", 2),
            ("minnum", 2),
            ("maxnum", 2),
            ("minimum", 2),
            ("maximum", 2),
            ("fmuladd", 3),
        ];
        const INTEGER: [(&str, usize); 16] = [
            ("smin", 2),
            ("smax", 2),
            ("umin", 2),
            ("umax", 2),
            ("sadd.sat", 2),
            ("uadd.sat", 2),
            ("ssub.sat", 2),
            ("usub.sat", 2),
            ("abs", 1),
            ("ctpop", 1),
            ("ctlz", 1),
            ("cttz", 1),
            ("bswap", 1),
            ("bitreverse", 1),
            ("fshl", 3),
            ("fshr", 3),
        ];
        let (name, count) = self.pick(if ty.is_float() { &FLOAT } else { &INTEGER });
        if name == "bswap" && !ty.bits.is_multiple_of(16) {
            return None;
        }
        let mut arguments = vec![self.typed(ty)];
        (1..count).for_each(|_| arguments.push(format!("{ty} {}", self.operand(ty))));
        if matches!(name, "abs" | "ctlz" | "cttz") {
            arguments.push(format!("i1 {}", self.one_in(4)));
        }
        Some(format!("call {ty} @llvm.{name}.{}({})", ty.suffix(), arguments.join(", ")))
    }

    fn target_intrinsic(&mut self, ty: Ty) -> Option<String> {
        let fitting: Vec<_> = self.generator.intrinsics.iter().filter(|each| each.returns == ty).collect();
        let intrinsic = self.random.choice(fitting)?;
        let argument = |(place, &param): (usize, &Ty)| match place + 1 == intrinsic.params.len() {
            true if let Some(range) = intrinsic.range.clone() => match self.random.u32(range) {
                number if param.count == 0 => format!("{param} {number}"),
                number => format!("{param} splat ({} {number})", param.lane()),
            },
            true if place > 0 => format!("{param} {}", self.operand(param)),
            _ => self.typed(param),
        };
        Some(format!(
            "call {ty} @{}({})",
            intrinsic.name,
            intrinsic.params.iter().enumerate().map(argument).collect::<Vec<_>>().join(", ")
        ))
    }
}

fn cast_name(from: Ty, to: Ty, signed: bool) -> Option<&'static str> {
    let pick = |if_signed, if_unsigned| Some(if signed { if_signed } else { if_unsigned });
    match (from.is_float(), to.is_float()) {
        _ if from == to => None,
        (false, false) if from.bits > to.bits => Some("trunc"),
        (false, false) => pick("sext", "zext"),
        (true, true) => Some(if from.bits > to.bits { "fptrunc" } else { "fpext" }),
        (false, true) => pick("sitofp", "uitofp"),
        (true, false) => pick("fptosi", "fptoui"),
    }
}
