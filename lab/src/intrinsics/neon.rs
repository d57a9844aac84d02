//! NEON's intrinsics.

use super::Intrinsic;
use crate::types::{Ty, ty};
use std::ops::RangeInclusive;

const I32: Ty = Ty::int(32);
const I64: Ty = Ty::int(64);

/// The vectors of more than one lane that fill a NEON register or half of one.
pub fn neon_vectors() -> impl Iterator<Item = Ty> {
    let lanes = [Ty::int(8), Ty::int(16), Ty::int(32), Ty::int(64), Ty::float(32), Ty::float(64)];
    lanes.into_iter().flat_map(|lane| [64, 128].map(|size| lane.times(size / lane.bits))).filter(|ty| ty.count > 1)
}

#[derive(Default)]
struct List(Vec<Intrinsic>);

/// Those that were just added.
struct Added<'a>(&'a mut [Intrinsic]);

impl List {
    fn add(&mut self, names: &str, named_by: &[Ty], returns: Ty, params: &[Ty]) -> Added<'_> {
        self.add_in("neon.", names, named_by, returns, params)
    }

    fn add_in(&mut self, group: &str, names: &str, named_by: &[Ty], returns: Ty, params: &[Ty]) -> Added<'_> {
        let suffixes: String = named_by.iter().map(|ty| format!(".{}", ty.suffix())).collect();
        let start = self.0.len();
        for name in names.split(' ') {
            self.0.push(Intrinsic::new(format!("llvm.aarch64.{group}{name}{suffixes}"), returns, params.to_vec()));
        }
        Added(&mut self.0[start..])
    }

    /// Of `count` operands of the type that they return.
    fn alike(&mut self, names: &str, ty: Ty, count: usize) -> Added<'_> {
        self.add(names, &[ty], ty, &vec![ty; count])
    }
}

impl Added<'_> {
    fn immediate(self, range: RangeInclusive<u32>) {
        self.0.iter_mut().for_each(|each| each.range = Some(range.clone()));
    }

    fn unknown(self) {
        self.0.iter_mut().for_each(|each| each.is_unknown = true);
    }
}

pub fn all() -> Vec<Intrinsic> {
    let mut list = List::default();
    for ty in neon_vectors().chain([I32, I64, I64.times(1), Ty::float(32), Ty::float(64), Ty::float(64).times(1)]) {
        match (ty.is_float(), ty.count > 1) {
            (true, true) => across_floats(&mut list, ty),
            (false, true) => integer_vectors(&mut list, ty),
            _ => {}
        }
        if ty.is_float() { floats(&mut list, ty) } else { integers(&mut list, ty) }
    }
    single_types(&mut list);
    ciphers(&mut list);
    list.0
}

fn integers(list: &mut List, ty: Ty) {
    list.alike("sqadd uqadd sqsub uqsub suqadd usqadd sqshl uqshl sqrshl uqrshl", ty, 2);
    list.alike("sqabs sqneg", ty, 1);
    list.alike("sqshlu", ty, 2).immediate(0..=ty.bits - 1);
    if ty != I32 {
        list.alike("sshl ushl srshl urshl", ty, 2);
        list.alike("abs", ty, 1);
    }
    if matches!(ty.bits, 16 | 32) {
        list.alike("sqdmulh sqrdmulh", ty, 2);
        list.alike("sqrdmlah sqrdmlsh", ty, 3);
    }
    if ty.count > 0 {
        list.add("vsli", &[ty], ty, &[ty, ty, I32]).immediate(0..=ty.bits - 1);
        list.add("vsri", &[ty], ty, &[ty, ty, I32]).immediate(1..=ty.bits);
    }
    if ty.bits < 64 && ty.size() <= 64 {
        let wide = ty.of(Ty::int(2 * ty.bits));
        list.add("sqshrn sqshrun uqshrn sqrshrn sqrshrun uqrshrn", &[ty], ty, &[wide, I32]).immediate(1..=ty.bits);
    }
}

fn integer_vectors(list: &mut List, ty: Ty) {
    let (sum, long) = (Ty::int(ty.bits.max(32)), Ty::int((2 * ty.bits).max(32)));
    list.alike("addp", ty, 2);
    list.add("saddv uaddv", &[sum, ty], sum, &[ty]);
    if ty.bits == 64 {
        return;
    }
    let pairs = Ty::int(2 * ty.bits).times(ty.count / 2);
    list.alike("shadd uhadd srhadd urhadd shsub uhsub sabd uabd smax smin umax umin smaxp sminp umaxp uminp", ty, 2);
    list.alike("cls", ty, 1);
    list.add("smaxv sminv umaxv uminv", &[sum, ty], sum, &[ty]);
    list.add("saddlv uaddlv", &[long, ty], long, &[ty]);
    list.add("saddlp uaddlp", &[pairs, ty], pairs, &[ty]);
    if ty.size() == 64 {
        long_and_narrow(list, ty);
    }
    if ty.bits == 8 {
        return bytes(list, ty);
    }
    for (names, size) in [("sqdmulh.lane sqrdmulh.lane", 64), ("sqdmulh.laneq sqrdmulh.laneq", 128)] {
        let other = ty.times(size / ty.bits);
        list.add(names, &[ty, other], ty, &[ty, other, I32]).immediate(0..=other.count - 1);
    }
    if ty.bits == 32 {
        list.alike("urecpe ursqrte", ty, 1).unknown();
    }
}

fn long_and_narrow(list: &mut List, ty: Ty) {
    let wide = ty.of(Ty::int(2 * ty.bits));
    list.add("smull umull", &[wide], wide, &[ty, ty]);
    list.add(if ty.bits == 8 { "pmull" } else { "sqdmull" }, &[wide], wide, &[ty, ty]);
    list.add("sqxtn sqxtun uqxtn", &[ty], ty, &[wide]);
    list.add("raddhn rsubhn", &[ty], ty, &[wide, wide]);
    list.add("rshrn", &[ty], ty, &[wide, I32]).immediate(1..=ty.bits);
}

fn bytes(list: &mut List, ty: Ty) {
    let sums = I32.times(ty.count / 4);
    list.alike("pmul", ty, 2);
    list.add("sdot udot", &[sums, ty], sums, &[sums, ty, ty]);
    for count in 1..=4 {
        let tables = vec![ty.times(16); count];
        list.add(&format!("tbl{count}"), &[ty], ty, &[&tables[..], &[ty]].concat());
        list.add(&format!("tbx{count}"), &[ty], ty, &[&[ty], &tables[..], &[ty]].concat());
    }
}

fn across_floats(list: &mut List, ty: Ty) {
    list.alike("faddp fmaxp fminp fmaxnmp fminnmp", ty, 2);
    list.add("faddv fmaxv fminv fmaxnmv fminnmv", &[ty.lane(), ty], ty.lane(), &[ty]);
}

fn floats(list: &mut List, ty: Ty) {
    let int = ty.of(Ty::int(ty.bits));
    list.alike("fmulx frecps frsqrts", ty, 2);
    list.alike("frecpe frsqrte", ty, 1).unknown();
    list.add("facge facgt", &[int, ty], int, &[ty, ty]);
    list.add("vcvtfp2fxs vcvtfp2fxu", &[int, ty], int, &[ty, I32]).immediate(1..=ty.bits);
    list.add("vcvtfxs2fp vcvtfxu2fp", &[ty, int], ty, &[int, I32]).immediate(1..=ty.bits);
    for to in if ty.count == 0 { vec![I32, I64] } else { vec![int] } {
        list.add("fcvtas fcvtau fcvtms fcvtmu fcvtns fcvtnu fcvtps fcvtpu fcvtzs fcvtzu", &[to, ty], to, &[ty]);
    }
    if ty.count == 0 {
        list.alike("frecpx", ty, 1);
        list.add_in("sisd.", "fabd", &[ty], ty, &[ty, ty]);
    } else {
        list.alike("fabd fmax fmin fmaxnm fminnm", ty, 2);
    }
}

fn single_types(list: &mut List) {
    let [two_floats, two_doubles, four_floats, four_halves] =
        ["<2 x float>", "<2 x double>", "<4 x float>", "<4 x i16>"].map(ty);
    list.add("scalar.sqxtn scalar.sqxtun scalar.uqxtn", &[I32, I64], I32, &[I64]);
    list.add("sqdmulls.scalar", &[], I64, &[I32, I32]);
    list.add("pmull64", &[], ty("<16 x i8>"), &[I64, I64]);
    list.add("fcvtxn", &[two_floats, two_doubles], two_floats, &[two_doubles]);
    list.add("vcvtfp2hf", &[], four_halves, &[four_floats]);
    list.add("vcvthf2fp", &[], four_floats, &[four_halves]);
    list.add_in("sisd.", "fcvtxn", &[], Ty::float(32), &[Ty::float(64)]);
    list.add_in("", "crc32b crc32h crc32w crc32cb crc32ch crc32cw", &[], I32, &[I32, I32]);
    list.add_in("", "crc32x crc32cx", &[], I32, &[I32, I64]);
}

fn ciphers(list: &mut List) {
    let [bytes, words] = ["<16 x i8>", "<4 x i32>"].map(ty);
    list.add_in("crypto.", "aese aesd", &[], bytes, &[bytes; 2]).unknown();
    list.add_in("crypto.", "aesmc aesimc", &[], bytes, &[bytes]).unknown();
    list.add_in("crypto.", "sha1c sha1m sha1p", &[], words, &[words, I32, words]).unknown();
    list.add_in("crypto.", "sha1su1 sha256su0", &[], words, &[words; 2]).unknown();
    list.add_in("crypto.", "sha1su0 sha256su1 sha256h sha256h2", &[], words, &[words; 3]).unknown();
    list.add_in("crypto.", "sha1h", &[], I32, &[I32]);
}
