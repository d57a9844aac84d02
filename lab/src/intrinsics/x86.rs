//! x86's intrinsics.

use super::Intrinsic;
use crate::platform;
use crate::types::{Ty, ty};
use lanescope_core::Target;

/// For each feature: what its names begin with, then lines of result, parameters and names.
///
/// `b w d q` are integer vectors, `s p` vectors of floats and doubles, their capitals those of 256 bits, and `1 2 4 8` integers of that many bytes. The
/// constants are `c`, any byte, `k` and `K`, a comparison of SSE and of AVX, and `r`, a way to round. `?` marks those that the interpreter does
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
    (
        "avx2",
        "avx.",
        "S SS addsub.ps.256 hadd.ps.256 hsub.ps.256 min.ps.256 max.ps.256, S SSS blendv.ps.256, S SSK cmp.ps.256, \
         P PP addsub.pd.256 hadd.pd.256 hsub.pd.256 min.pd.256 max.pd.256, P PPP blendv.pd.256, P PPK cmp.pd.256, \
         s P cvt.pd2.ps.256, d P cvt.pd2dq.256 cvtt.pd2dq.256, D S cvt.ps2dq.256 cvtt.ps2dq.256, S SSc dp.ps.256, \
         4 S movmsk.ps.256, 4 P movmsk.pd.256, 4 QQ ptestz.256 ptestc.256 ptestnzc.256, ?S S rcp.ps.256 rsqrt.ps.256, \
         S Sr round.ps.256, P Pr round.pd.256, s sd vpermilvar.ps, p pq vpermilvar.pd, S SD vpermilvar.ps.256, \
         P PQ vpermilvar.pd.256, 4 ss vtestz.ps vtestc.ps vtestnzc.ps, 4 pp vtestz.pd vtestc.pd vtestnzc.pd, \
         4 SS vtestz.ps.256 vtestc.ps.256 vtestnzc.ps.256, 4 PP vtestz.pd.256 vtestc.pd.256 vtestnzc.pd.256",
    ),
    (
        "avx2",
        "avx2.",
        "W BBc mpsadbw, B WW packsswb packuswb, W DD packssdw packusdw, B BB pavg.b pshuf.b psign.b, B BBB pblendvb, \
         W WW pavg.w phadd.w phadd.sw phsub.w phsub.sw pmul.hr.sw pmulh.w pmulhu.w psign.w, S SD permps, \
         D DD permd phadd.d phsub.d psign.d psllv.d.256 psrlv.d.256 psrav.d.256, Q QQ psllv.q.256 psrlv.q.256, \
         d dd psllv.d psrlv.d psrav.d, q qq psllv.q psrlv.q, W BB pmadd.ub.sw, D WW pmadd.wd, 4 B pmovmskb, Q BB psad.bw, \
         W Ww psll.w psrl.w psra.w, D Dd psll.d psrl.d psra.d, Q Qq psll.q psrl.q, \
         W W4 pslli.w psrli.w psrai.w, D D4 pslli.d psrli.d psrai.d, Q Q4 pslli.q psrli.q",
    ),
    (
        "avx2",
        "",
        "s sss fma.vfmaddsub.ps, p ppp fma.vfmaddsub.pd, S SSS fma.vfmaddsub.ps.256, P PPP fma.vfmaddsub.pd.256, \
         4 44 bmi.bextr.32 bmi.bzhi.32 bmi.pdep.32 bmi.pext.32, 8 88 bmi.bextr.64 bmi.bzhi.64 bmi.pdep.64 bmi.pext.64",
    ),
    // LLVM has retired these.
    (
        "avx2",
        "",
        "S SSc avx.vperm2f128.ps.256 avx.blend.ps.256, Q QQc avx2.vperm2i128, q Qc avx2.vextracti128, \
         Q Qqc avx2.vinserti128, W WWc avx2.pblendw, D DDc avx2.pblendd.256, W w avx2.pbroadcastw.256, \
         D b avx2.pmovsxbd avx2.pmovzxbd, Q DD avx2.pmul.dq avx2.pmulu.dq, B BB avx2.pmaxs.b avx2.psubus.b, \
         S SSS fma.vfnmsub.ps.256 fma.vfmsubadd.ps.256, P d avx.cvtdq2.pd.256",
    ),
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
    let own = ty(match letter.to_ascii_lowercase() {
        'b' => "<16 x i8>",
        'w' => "<8 x i16>",
        'd' => "<4 x i32>",
        'q' => "<2 x i64>",
        's' => "<4 x float>",
        'p' => "<2 x double>",
        '2' => "i16",
        '4' | 'r' => "i32",
        '8' => "i64",
        _ => "i8",
    });
    if letter.is_uppercase() { own.times(2 * own.count) } else { own }
}

fn of_line(start: &str, line: &str) -> Vec<Intrinsic> {
    let words: Vec<&str> = line.trim_start_matches('?').split(' ').collect();
    let returns = type_of(words[0].chars().next().expect("a line has a result"));
    let range = match words[1].chars().last() {
        Some('c') => Some(0..=255),
        Some('k') => Some(0..=7),
        Some('K') => Some(0..=31),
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
