//! What the lab needs to know of each architecture. The targets themselves, and their features, come from the compiler.

use lanescope_core::Target;

pub struct Platform {
    architecture: &'static str,
    /// The GNU assembler's `-march`, from the target's features.
    pub march: fn(&[&str]) -> String,
    /// What follows a function's parameters to give it every optional extension.
    pub extensions: &'static str,
    /// LLVM's option for the calling convention, unless that is its default.
    pub abi: Option<&'static str>,
    /// The processor that `llvm-mca` models.
    pub processor: &'static str,
    pub comment_marker: &'static str,
    /// Each `-cpu` under which qemu runs the code. With none, any processor of the architecture will do.
    pub emulated: &'static [&'static str],
    /// A vector may take a group of registers.
    pub has_groups: bool,
}

static PLATFORMS: [Platform; 3] = [
    Platform {
        architecture: "x86_64",
        march: |features| format!("generic64+aes+pclmul+{}", features.join("+").replace("+crc32", "")),
        extensions: r#" "target-features"="+aes,+pclmul""#,
        abi: None,
        processor: "skylake",
        comment_marker: "#",
        emulated: &[],
        has_groups: false,
    },
    Platform {
        architecture: "aarch64",
        march: |_| "armv8-a".into(),
        extensions: r#" "target-features"="+neon,+aes,+sha2,+crc,+dotprod,+rdm""#,
        abi: None,
        processor: "neoverse-n1",
        comment_marker: "//",
        emulated: &[],
        has_groups: false,
    },
    Platform {
        architecture: "riscv64",
        march: |_| "rv64gcv".into(),
        extensions: "",
        abi: Some("-target-abi=lp64d"),
        processor: "sifive-p670",
        comment_marker: "#",
        // Registers of two lengths, with all lanes overwritten that an instruction is free to overwrite.
        emulated: &[
            "rv64,v=true,vlen=128,vext_spec=v1.0,rvv_ta_all_1s=true,rvv_ma_all_1s=true",
            "rv64,v=true,vlen=512,vext_spec=v1.0,rvv_ta_all_1s=true,rvv_ma_all_1s=true",
        ],
        has_groups: true,
    },
];

pub fn of(target: Target) -> &'static Platform {
    let found = PLATFORMS.iter().find(|platform| platform.architecture == target.architecture());
    found.expect("every architecture has a platform")
}

pub fn has(target: Target, feature: &str) -> bool {
    target.features().any(|each| each == feature)
}

/// The first target of each architecture, which has the fewest features.
pub fn least_of_each() -> impl Iterator<Item = Target> {
    let first = |platform: &Platform| Target::ALL.iter().find(|target| target.architecture() == platform.architecture);
    PLATFORMS.iter().filter_map(first).copied()
}

/// The default target, and the first of the next architecture: those that are timed unless others are asked for.
pub fn usual() -> Vec<Target> {
    let other = least_of_each().find(|target| target.architecture() != Target::DEFAULT.architecture());
    [Target::DEFAULT].into_iter().chain(other).collect()
}
