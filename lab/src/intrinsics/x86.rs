//! x86's intrinsics.

use super::Intrinsic;
use crate::platform;
use crate::types::{Ty, ty};
use lanescope_core::Target;

/// For each feature: what its names begin with, then lines of result, parameters and names.
///
/// `b w d q` are integer vectors, `s p` vectors of floats and doubles, `S` eight floats, and `1 2 4 8` integers of that many bytes. The
/// constants are `c`, any byte, `k`, a comparison, and `r`, a way to round. `?` marks those that the interpreter does
/// not know.
const X86: &[(&str, &str, &str)] = &[
    (
        "sse2",
        "sse.",
        "s ss min.ps max.ps min.ss max.ss, s s sqrt.ps sqrt.ss, ?s s rcp.ps rcp.ss rsqrt.ps rsqrt.ss, \
         s ssk cmp.ps cmp.ss, 4 s movmsk.ps cvtss2si cvttss2si, 8 s cvtss2si64 cvttss2si64, \
         s s4 cvtsi2ss, s s8 cvtsi642ss, \
         4 ss comieq.ss comineq.ss comilt.ss comile.ss comigt.ss comige.ss, \
         4 ss ucomieq.ss ucomineq.ss ucomilt.ss ucomile.ss ucomigt.ss ucomige.ss",
    ),
    (
        "sse2",
        "sse2.",
        "b ww packsswb.128 packuswb.128, w dd packssdw.128, 4 b pmovmskb.128, d ww pmadd.wd, q bb psad.bw, \
         b bb pavg.b padds.b pminu.b, w ww pavg.w pmulh.w pmulhu.w psll.w psrl.w psra.w psubus.w pmaxs.w, \
         d dd psll.d psrl.d psra.d, q qq psll.q psrl.q, \
         w w4 pslli.w psrli.w psrai.w, d d4 pslli.d psrli.d psrai.d, q q4 pslli.q psrli.q, \
         p pp min.pd max.pd min.sd max.sd, p p sqrt.pd sqrt.sd, p ppk cmp.pd cmp.sd, \
         4 p movmsk.pd cvtsd2si cvttsd2si, 8 p cvtsd2si64 cvttsd2si64, d s cvtps2dq cvttps2dq, d p cvtpd2dq cvttpd2dq, \
         s d cvtdq2ps, s p cvtpd2ps, s sp cvtsd2ss, p ps cvtss2sd, p p4 cvtsi2sd, p p8 cvtsi642sd, \
         4 pp comieq.sd comineq.sd comilt.sd comile.sd comigt.sd comige.sd, \
         4 pp ucomieq.sd ucomineq.sd ucomilt.sd ucomile.sd ucomigt.sd ucomige.sd",
    ),
    ("sse3", "sse3.", "s ss hadd.ps hsub.ps addsub.ps, p pp hadd.pd hsub.pd addsub.pd"),
    (
        "ssse3",
        "ssse3.",
        "b bb pshuf.b.128 psign.b.128, w bb pmadd.ub.sw.128, b b pabs.b.128, w w pabs.w.128, d d pabs.d.128, \
         w ww phadd.w.128 phsub.w.128 phadd.sw.128 phsub.sw.128 psign.w.128 pmul.hr.sw.128, \
         d dd phadd.d.128 phsub.d.128 psign.d.128",
    ),
    (
        "sse4.1",
        "sse41.",
        "w dd packusdw, s ssc insertps dpps, p ppc dppd, w bbc mpsadbw, w w phminposuw, d dd pminsd, w ww pmaxuw, \
         b bbb pblendvb, s sss blendvps, p ppp blendvpd, 4 qq ptestz ptestc ptestnzc, \
         s sr round.ps, p pr round.pd, s ssr round.ss, p ppr round.sd",
    ),
    (
        "sse4.2",
        "sse42.",
        "4 bbc pcmpistri128 pcmpistria128 pcmpistric128 pcmpistrio128 pcmpistris128 pcmpistriz128, \
         4 b4b4c pcmpestri128 pcmpestria128 pcmpestric128 pcmpestrio128 pcmpestris128 pcmpestriz128, \
         b bbc pcmpistrm128, b b4b4c pcmpestrm128, \
         4 41 crc32.32.8, 4 42 crc32.32.16, 4 44 crc32.32.32, 8 88 crc32.64.64",
    ),
    // LLVM has retired these.
    (
        "sse2",
        "",
        "s ss sse.add.ss sse.sub.ss sse.mul.ss sse.div.ss, p pp sse2.add.sd sse2.sub.sd sse2.mul.sd sse2.div.sd, \
         p d sse2.cvtdq2pd, p s sse2.cvtps2pd, q dd sse2.pmulu.dq, d dc sse2.pshuf.d, w wc sse2.pshufl.w sse2.pshufh.w, \
         s Sc avx.vextractf128.ps.256, S Ssc avx.vinsertf128.ps.256, \
         s sss fma.vfmadd.ps fma.vfnmadd.ss fma.vfmsub.ss, p ppp fma.vfnmsub.pd fma.vfmadd.sd",
    ),
    (
        "sse4.1",
        "sse41.",
        "w b pmovsxbw pmovzxbw, d b pmovsxbd pmovzxbd, q b pmovsxbq pmovzxbq, d w pmovsxwd pmovzxwd, \
         q w pmovsxwq pmovzxwq, q d pmovsxdq pmovzxdq, q dd pmuldq, w wwc pblendw, s ssc blendps, p ppc blendpd",
    ),
    // A function's attributes bring these.
    ("sse2", "", "q qqc pclmulqdq"),
    ("sse2", "aesni.", "?q qq aesenc aesenclast aesdec aesdeclast, ?q q aesimc, ?q qc aeskeygenassist"),
];

fn type_of(letter: char) -> Ty {
    ty(match letter {
        'b' => "<16 x i8>",
        'w' => "<8 x i16>",
        'd' => "<4 x i32>",
        'q' => "<2 x i64>",
        's' => "<4 x float>",
        'S' => "<8 x float>",
        'p' => "<2 x double>",
        '2' => "i16",
        '4' | 'r' => "i32",
        '8' => "i64",
        _ => "i8",
    })
}

fn of_line(start: &str, line: &str) -> Vec<Intrinsic> {
    let words: Vec<&str> = line.trim_start_matches('?').split(' ').collect();
    let returns = type_of(words[0].chars().next().expect("a line has a result"));
    let range = match words[1].chars().last() {
        Some('c') => Some(0..=255),
        Some('k') => Some(0..=7),
        Some('r') => Some(0..=15),
        _ => None,
    };
    let intrinsic = |name| Intrinsic {
        range: range.clone(),
        is_unknown: line.starts_with('?'),
        ..Intrinsic::new(format!("llvm.x86.{start}{name}"), returns, words[1].chars().map(type_of).collect())
    };
    words[2..].iter().map(intrinsic).collect()
}

pub fn of(target: Target) -> Vec<Intrinsic> {
    let groups = X86.iter().filter(|(feature, ..)| platform::has(target, feature));
    groups.flat_map(|(_, start, lines)| lines.split(", ").flat_map(|line| of_line(start, line))).collect()
}
