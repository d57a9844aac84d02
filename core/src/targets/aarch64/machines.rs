//! AArch64's processors and features, as far as they decide an extension.

use crate::Target;
use crate::targets::machines::Machines;

pub static MACHINES: Machines = Machines {
    usual: Target::Neon,
    processors: &[
        ("generic", "neon"),
        ("cyclone apple-a7 apple-a8 apple-a9", "aes"),
        (
            "cortex-a34 cortex-a35 cortex-a53 cortex-a57 cortex-a72 cortex-a73 exynos-m3 kryo thunderx thunderxt*",
            "crc aes",
        ),
        ("apple-a10 apple-a11 apple-a12 apple-s4 apple-s5 falkor thunderx2t99 thunderx3t110 carmel", "v8.1a aes"),
        (
            "cortex-a55 cortex-a65* cortex-a75 cortex-a76* cortex-a77 cortex-a78* cortex-x1 cortex-x1c neoverse-e1 \
             neoverse-n1 exynos-m4 exynos-m5 tsv110 ampere1* oryon-1 apple-*",
            "v8.1a dotprod aes",
        ),
        ("a64fx", "v8.1a aes sve"),
        ("neoverse-v1 neoverse-512tvb", "v8.4a aes sve"),
        ("cortex-a510 cortex-a520* cortex-a71* cortex-a720* cortex-a725 cortex-x* neoverse-* grace", "v8.4a sve"),
    ],
    implied: &[
        ("aes dotprod rdm", "neon"),
        ("crypto", "aes"),
        ("v8.1a v8.2a v8.3a", "crc rdm"),
        ("v8.* v9*", "v8.1a dotprod"),
        ("sve2*", "sve"),
    ],
    missing: &[("sve", "SVE")],
    changes_convention: None,
};
