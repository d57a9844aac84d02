//! AArch64's processors and features, as far as they decide an extension.

use crate::Target;
use crate::targets::machines::Machines;

pub static MACHINES: Machines = Machines {
    usual: Target::Neon,
    processors: &[
        ("generic", "neon"),
        ("cyclone apple-a7 apple-a8 apple-a9", "crypto"),
        (
            "cortex-a34 cortex-a35 cortex-a53 cortex-a57 cortex-a72 cortex-a73 exynos-m3 kryo thunderx thunderxt*",
            "crc crypto",
        ),
        ("ampere1c fujitsu-monaka gb10 grace neoverse-v1 neoverse-512tvb olympus", "v8.4a crypto sve"),
        ("apple-a10 apple-a11 apple-a12 apple-s4 apple-s5 falkor thunderx2t99 thunderx3t110 carmel", "v8.1a crypto"),
        (
            "cortex-a55 cortex-a65* cortex-a75 cortex-a76* cortex-a77 cortex-a78* cortex-x1 cortex-x1c neoverse-e1 \
             neoverse-n1 exynos-m4 exynos-m5 tsv110 ampere1* oryon-1 saphira apple-*",
            "v8.1a dotprod crypto",
        ),
        ("a64fx", "v8.1a crypto sve"),
        ("cortex-r82*", "v8.4a"),
        (
            "cortex-a320 cortex-a510 cortex-a520* cortex-a71* cortex-a72* cortex-x* c1-* cobalt-100 neoverse-*",
            "v8.4a sve",
        ),
    ],
    implied: &[
        ("aes sha2 dotprod rdm", "neon"),
        ("crypto", "aes sha2"),
        ("sha3", "sha2"),
        ("v8.1a v8.2a v8.3a", "crc rdm"),
        ("v8.* v9*", "v8.1a dotprod"),
        ("sve2*", "sve"),
    ],
    summaries: &[
        ("aes", "Runs rounds of the AES cipher, and multiplies 64 bits without carries"),
        ("sha2", "Runs rounds of SHA-1 and SHA-256"),
        ("crc", "Computes CRC-32 and CRC-32C checksums"),
        ("dotprod", "Sums the products of four bytes into a word"),
        ("rdm", "Multiplies fixed-point numbers, rounds and accumulates"),
    ],
    missing: &[("sve", "SVE")],
    changes_convention: &[],
    rounds_up: None,
    only_if_asked: "",
};
