//! AArch64 with NEON, under AAPCS64. A 64-bit vector lives in the low half of a whole register.

mod abi;
mod combines;
mod features;
mod help;
mod immediates;
mod interleave;
mod intrinsics;
mod machines;
mod memory;
mod narrowing;
mod post_increment;
mod scalar;
mod shuffles;
mod syntax;
mod vector;
mod widening;

use super::instructions::{Instructions, Tables};
use crate::Target;
use crate::graph::{ANY_BYTE, Address, Feature, Instruction, Register, SEGMENT_BYTES, Signature};
use crate::isa::shuffle::{Abilities, Moves, Planner, UNIT};
use crate::isa::{Backend, Convention, Decisions, Lookup, Matching, Registers, Role, Syntax, Table, Vectors};
use crate::rewrite::Rule;
use std::cell::OnceCell;
use std::sync::LazyLock;

pub static FAMILY: super::Family = super::Family {
    targets: &[(Target::Neon, &[NEON])],
    architectures: &["aarch64", "arm64"],
    extensions: features::EXTENSIONS,
    has_intel_syntax: false,
    rules: &[post_increment::RULES, narrowing::RULES, widening::RULES, interleave::RULES, combines::RULES],
    backend: |_, features, _| Box::new(AArch64 { features, instructions: OnceCell::new(), planner: OnceCell::new() }),
    intrinsic: intrinsics::recognise,
    open_intrinsic: intrinsics::open,
    machines: &machines::MACHINES,
    set_modes: None,
};

const NEON: Feature = Feature("neon");

/// The defaults of an optional rule of this target.
const NEON_RULE: Rule = Rule { target: Target::Neon, ..Rule::OPTIONAL };

const VECTOR_BITS: u32 = 128;
const SP: Register = Register(31);

static TABLES: Tables = Tables::new(|_| {
    let mut table = Table::new(Matching { ignores_lanes: true, splats_constants: false, extracts_are_slow: false });
    [scalar::rows, vector::rows, memory::rows, shuffles::rows, widening::rows, intrinsics::rows, narrowing::rows]
        .iter()
        .for_each(|rows| rows(&mut table));
    table
});

struct AArch64 {
    features: Vec<Feature>,
    instructions: OnceCell<&'static Instructions>,
    planner: OnceCell<Planner>,
}

impl AArch64 {
    fn instructions(&self) -> &'static Instructions {
        self.instructions.get_or_init(|| TABLES.of(&self.features))
    }
}

impl Backend for AArch64 {
    fn target(&self) -> Target {
        Target::Neon
    }

    fn has(&self, feature: Feature) -> bool {
        self.features.contains(&feature)
    }

    fn decisions(&self) -> Decisions {
        Decisions {
            casts_change_size: false,
            accesses_count_lanes: false,
            integers_become_flags: false,
            blends_by_logic: true,
            floats_are_lanes: true,
            pairs_are_cheap: true,
            masks_are_free: false,
        }
    }

    fn vectors(&self) -> Vectors {
        Vectors { least: VECTOR_BITS, most: VECTOR_BITS, seamless: VECTOR_BITS }
    }

    /// Its indices take `adrp` and `ldr`.
    fn lookup(&self) -> Option<Lookup> {
        Some(Lookup { op: intrinsics::TABLE.simd(), zero: 0x80, across: None, index_cost: 2 })
    }

    fn table(&self) -> &'static Table {
        &self.instructions().table
    }

    fn shuffles(&self) -> Option<&Planner> {
        // `movi` makes any mask of bytes whose halves are alike; another takes `adrp` and `ldr`.
        let mask_cost = |mask: &[u8; 16]| {
            UNIT + UNIT * u32::from((0..8).any(|at| mask[at] != mask[at + 8] && mask[at].max(mask[at + 8]) != ANY_BYTE))
        };
        let abilities = Abilities {
            lookup_names: ["tbl", ""],
            lookup_costs: [Some(3 * UNIT + 30), Some(3 * UNIT + 60)],
            mask_cost,
            lookup_overwrites: false,
            and_overwrites: false,
            or_overwrites: false,
            has_pick: true,
            prices_copies: false,
        };
        Some(self.planner.get_or_init(|| {
            Planner::new(self.instructions().moves.get_or_init(|| Moves::new(self.table(), SEGMENT_BYTES)), abilities)
        }))
    }

    fn accepts(&self, instruction: &Instruction, address: Address, bytes: u32) -> bool {
        memory::accepts(instruction.addressing, address, bytes)
    }

    fn convention(&self, signature: &Signature, role: Role) -> Result<Convention, String> {
        abi::convention(signature, role)
    }

    fn registers(&self) -> &'static Registers {
        // x16 is kept for the printer's own use, x18 is the platform's, and x29 is the frame pointer.
        static REGISTERS: LazyLock<Registers> = LazyLock::new(|| Registers {
            vector_bytes: VECTOR_BITS / 8,
            volatile: (0..16).chain([17]).map(Register).chain((0..8).chain(16..32).map(Register::vector)).collect(),
            saved: (19..29).map(Register).chain((8..16).map(Register::vector)).collect(),
            frame_pointer: None,
            stack_pointer: SP,
            mask: None,
        });
        &REGISTERS
    }

    fn syntax(&self) -> &dyn Syntax {
        &syntax::Printer
    }
}
