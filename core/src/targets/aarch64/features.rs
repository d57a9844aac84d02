//! The optional extensions.

use crate::graph::Feature;

/// It has `pmull` of 64 bits too.
pub const AES: Feature = Feature("aes");
/// It has SHA-1 too.
pub const SHA2: Feature = Feature("sha2");
pub const CRC: Feature = Feature("crc");
pub const DOTPROD: Feature = Feature("dotprod");
pub const RDM: Feature = Feature("rdm");

pub const EXTENSIONS: &[Feature] = &[AES, SHA2, CRC, DOTPROD, RDM];

/// The line that makes an assembler take an extension's instructions.
pub fn directive(feature: Feature) -> Option<String> {
    // The GNU assembler has dot products only from Armv8.2 on. Naming that forgets the extensions before it.
    if feature == DOTPROD {
        return Some("\t.arch\tarmv8.2-a+crypto+dotprod".into());
    }
    let name = if feature == RDM { "rdma" } else { feature.0 };
    EXTENSIONS.contains(&feature).then(|| format!("\t.arch_extension\t{name}"))
}
