//! NEON's intrinsics.

use super::Intrinsic;
use crate::types::Ty;

/// The vectors of more than one lane that fill a NEON register or half of one.
pub fn neon_vectors() -> impl Iterator<Item = Ty> {
    let lanes = [Ty::int(8), Ty::int(16), Ty::int(32), Ty::int(64), Ty::float(32), Ty::float(64)];
    lanes.into_iter().flat_map(|lane| [64, 128].map(|size| lane.times(size / lane.bits))).filter(|ty| ty.count > 1)
}

pub fn all() -> Vec<Intrinsic> {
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
