//! x86's processors and features, as far as they decide a target or an extension.

use super::{AVX, AVX512};
use crate::Target;
use crate::targets::machines::Machines;

pub static MACHINES: Machines = Machines {
    usual: Target::Sse41,
    processors: &[
        ("generic x86-64 k8 opteron athlon64 athlon-fx pentium4 pentium4m pentium-4 pentium-m", "sse2"),
        ("nocona prescott yonah k8-sse3 opteron-sse3 athlon64-sse3 pentium-4-sse3", "sse3"),
        ("amdfam10 barcelona", "sse3 popcnt"),
        ("core2 atom bonnell core-2-duo-ssse3", "ssse3"),
        ("btver1", "ssse3 popcnt"),
        ("penryn core-2-duo-sse4-1", "sse4.1"),
        ("x86-64-v2 nehalem corei7 core-i7-sse4-2", "sse4.2"),
        ("westmere silvermont slm atom-sse4-2* core-aes-pclmulqdq", "sse4.2 pclmul"),
        ("goldmont* tremont", "sse4.2 pclmul aes"),
        ("sandybridge ivybridge corei7-avx core-avx-i core-2nd-gen-avx core-3rd-gen-avx", "avx pclmul"),
        ("btver2 bdver1 bdver2 bdver3", "avx pclmul aes"),
        ("x86-64-v3", "avx2 fma f16c bmi bmi2 lzcnt"),
        ("haswell broadwell core-avx2 core-4th-gen-avx* core-5th-gen-avx*", "avx2 fma f16c bmi bmi2 lzcnt pclmul"),
        (
            "skylake alderlake raptorlake meteorlake arrowlake* lunarlake pantherlake wildcatlake gracemont grandridge \
             sierraforest clearwaterforest bdver4 znver1 znver2 znver3",
            "avx2 fma f16c bmi bmi2 lzcnt pclmul aes",
        ),
        ("x86-64-v4", "avx512f bmi bmi2 lzcnt"),
        (
            "skx skylake-avx512 cascadelake cooperlake cannonlake icelake* tigerlake rocketlake novalake sapphirerapids \
             emeraldrapids graniterapids* diamondrapids knl knm mic-avx512 znver4 znver5",
            "avx512f bmi bmi2 lzcnt pclmul aes",
        ),
    ],
    implied: &[
        ("sse2", "sse"),
        ("sse3 aes pclmul", "sse2"),
        ("ssse3 sse4a", "sse3"),
        ("sse4.1", "ssse3"),
        ("sse4.2", "sse4.1"),
        ("avx", "sse4.2"),
        ("avx2 fma fma4 xop f16c", "avx"),
        ("vaes", "avx2 aes"),
        ("vpclmulqdq", "avx pclmul"),
        ("avxvnni* avxifma avxneconvert", "avx2"),
        ("avx512f", "avx2 fma f16c"),
        ("avx512* avx10*", "avx512f"),
    ],
    summaries: &[
        ("sse3", "Adds and subtracts neighbouring floats"),
        ("popcnt", "Counts the set bits of a word"),
        ("crc32", "Computes CRC-32C checksums"),
        ("pclmul", "Multiplies without carries"),
        ("aes", "Runs rounds of the AES cipher"),
        ("fma", "Multiplies and adds with one rounding"),
        ("f16c", "Converts halves to floats and back"),
        ("bmi", "Counts trailing zeros, and works on the lowest set bit"),
        ("bmi2", "Shifts by any register, and deposits and extracts bits"),
        ("lzcnt", "Counts leading zeros"),
    ],
    missing: &[("avx512f", "AVX-512")],
    changes_convention: &[AVX512, AVX],
    rounds_up: Some((AVX, Target::Avx2)),
    only_if_asked: "fma f16c bmi bmi2 lzcnt",
};
