//! x86's intrinsics.

use super::Intrinsic;
use crate::platform;
use crate::types::{Ty, ty};
use lanescope_core::Target;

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
            immediate: letters.ends_with('c'),
            ..Intrinsic::new(format!("llvm.x86.{name}"), types[0], types[1..].to_vec())
        }
    };
    X86.split(", ").filter(available).map(intrinsic).collect()
}
