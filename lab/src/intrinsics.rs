//! The target intrinsics that take and give plain values, written out apart from the reader's own table.

use crate::platform;
use crate::types::{Ty, ty};
use lanescope_core::Target;

#[derive(Clone, Debug)]
pub struct Intrinsic {
    pub name: String,
    pub returns: Ty,
    pub params: Vec<Ty>,
    /// Its last argument must be a constant.
    pub immediate: bool,
}

/// Name, result and parameters. `b w d q` are integer vectors, `s p` vectors of floats and doubles, `i` is i32 and
/// `c` a constant i8.
const X86: &str = "\
    sse2.packsswb.128 b ww, sse2.packssdw.128 w dd, sse2.packuswb.128 b ww, sse41.packusdw w dd, \
    ssse3.pshuf.b.128 b bb, sse41.insertps s ssc, sse41.pblendvb b bbb, sse41.blendvps s sss, sse41.blendvpd p ppp, \
    sse2.pmovmskb.128 i b, sse.movmsk.ps i s, sse2.movmsk.pd i p, sse2.pmadd.wd d ww, ssse3.pmadd.ub.sw.128 w bb, \
    sse2.psad.bw q bb, sse2.pavg.b b bb, sse2.pavg.w w ww, sse2.pmulh.w w ww, sse2.pmulhu.w w ww, \
    sse2.psll.w w ww, sse2.psll.d d dd, sse2.psll.q q qq, sse2.psrl.w w ww, sse2.psrl.d d dd, sse2.psrl.q q qq, \
    sse2.psra.w w ww, sse2.psra.d d dd, sse2.pslli.w w wi, sse2.pslli.d d di, sse2.pslli.q q qi, sse2.psrli.w w wi, \
    sse2.psrli.d d di, sse2.psrli.q q qi, sse2.psrai.w w wi, sse2.psrai.d d di, \
    sse.min.ps s ss, sse.max.ps s ss, sse2.min.pd p pp, sse2.max.pd p pp, \
    sse41.ptestz i qq, sse41.ptestc i qq, sse41.ptestnzc i qq, \
    ssse3.pabs.b.128 b b, ssse3.pabs.w.128 w w, ssse3.pabs.d.128 d d, sse2.padds.b b bb, sse2.psubus.w w ww, \
    sse2.pmaxs.w w ww, sse2.pminu.b b bb, sse41.pminsd d dd, sse41.pmaxuw w ww";

pub fn of(target: Target) -> Vec<Intrinsic> {
    if platform::has(target, "neon") {
        return neon();
    }
    let letter = |letter| match letter {
        'b' => ty("<16 x i8>"),
        'w' => ty("<8 x i16>"),
        'd' => ty("<4 x i32>"),
        'q' => ty("<2 x i64>"),
        's' => ty("<4 x float>"),
        'p' => ty("<2 x double>"),
        'i' => ty("i32"),
        _ => ty("i8"),
    };
    let available = |entry: &&str| match entry.split('.').next().unwrap_or_default() {
        "sse" => platform::has(target, "sse2"),
        "sse41" => platform::has(target, "sse4.1"),
        feature => platform::has(target, feature),
    };
    let intrinsic = |entry: &str| {
        let (name, letters) = entry.split_once(' ').unwrap_or_default();
        let types: Vec<Ty> = letters.chars().filter(|&each| each != ' ').map(letter).collect();
        Intrinsic {
            name: format!("llvm.x86.{name}"),
            returns: types[0],
            params: types[1..].to_vec(),
            immediate: letters.ends_with('c'),
        }
    };
    X86.split(", ").filter(available).map(intrinsic).collect()
}

/// The vectors of more than one lane that fill a NEON register or half of one.
pub fn neon_vectors() -> impl Iterator<Item = Ty> {
    let lanes = [Ty::int(8), Ty::int(16), Ty::int(32), Ty::int(64), Ty::float(32), Ty::float(64)];
    lanes.into_iter().flat_map(|lane| [64, 128].map(|size| lane.times(size / lane.bits))).filter(|ty| ty.count > 1)
}

fn neon() -> Vec<Intrinsic> {
    let mut all = Vec::new();
    let mut add = |names: &str, named_by: &[Ty], returns: Ty, params: &[Ty]| {
        let suffixes: String = named_by.iter().map(|ty| format!(".{}", ty.suffix())).collect();
        let intrinsic = |name| Intrinsic {
            name: format!("llvm.aarch64.neon.{name}{suffixes}"),
            returns,
            params: params.to_vec(),
            immediate: false,
        };
        all.extend(names.split(' ').map(intrinsic));
    };
    for ty in [Ty::int(64), Ty::int(64).times(1)] {
        add("sqadd uqadd sqsub uqsub sshl ushl", &[ty], ty, &[ty, ty]);
        add("abs", &[ty], ty, &[ty]);
    }
    for ty in neon_vectors() {
        if ty.is_float() {
            add("faddp fmax fmin fmaxnm fminnm fmaxp fminp fmaxnmp fminnmp", &[ty], ty, &[ty, ty]);
            add("faddv fmaxv fminv fmaxnmv fminnmv", &[ty.lane(), ty], ty.lane(), &[ty]);
            continue;
        }
        let (sum, long) = (Ty::int(ty.bits.max(32)), Ty::int((2 * ty.bits).max(32)));
        add("addp sqadd uqadd sqsub uqsub sshl ushl", &[ty], ty, &[ty, ty]);
        add("abs", &[ty], ty, &[ty]);
        add("saddv uaddv", &[sum, ty], sum, &[ty]);
        if ty.bits == 64 {
            continue;
        }
        let (wide, pairs) = (ty.of(Ty::int(2 * ty.bits)), Ty::int(2 * ty.bits).times(ty.count / 2));
        add(
            "shadd uhadd srhadd urhadd shsub uhsub sabd uabd smax smin umax umin smaxp sminp umaxp uminp",
            &[ty],
            ty,
            &[ty, ty],
        );
        add("smaxv sminv umaxv uminv", &[sum, ty], sum, &[ty]);
        add("saddlv uaddlv", &[long, ty], long, &[ty]);
        add("saddlp uaddlp", &[pairs, ty], pairs, &[ty]);
        if ty.size() == 64 {
            add("smull umull", &[wide], wide, &[ty, ty]);
            add("sqxtn sqxtun uqxtn", &[ty], ty, &[wide]);
        }
        if ty.bits == 8 {
            let table = ty.times(16);
            add("tbl1", &[ty], ty, &[table, ty]);
            add("tbl2", &[ty], ty, &[table, table, ty]);
        }
    }
    all
}
