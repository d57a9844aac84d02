//! RV64GCV under `lp64d`. The code is right for any VLEN from 128 on: a vector of more than 128 bits is a group of
//! registers, and no instruction assumes in which of them a lane lies.

mod abi;
mod accesses;
mod arithmetic;
mod combines;
mod constants;
mod flags;
mod help;
mod lanes;
mod legalise;
mod machines;
mod masks;
mod modes;
mod operations;
mod pieces;
mod predicated;
mod reductions;
mod resizing;
mod rounding;
mod rows;
mod scalar;
mod segments;
mod setting;
mod shuffles;
mod strides;
mod syntax;
mod transfers;

use crate::Target;
use crate::graph::{Address, Extension, Feature, Instruction, Register, Signature, Type};
use crate::isa::{Backend, Convention, Decisions, Matching, Registers, Role, Syntax, Table, Vectors};
use std::sync::LazyLock;

pub static FAMILY: super::Family = super::Family {
    targets: &[(Target::Rvv, FEATURES)],
    architectures: &["riscv64"],
    extensions: &[],
    has_intel_syntax: false,
    rules: &[
        accesses::RULES,
        predicated::RULES,
        segments::RULES,
        flags::RULES,
        masks::RULES,
        combines::RULES,
        legalise::RULES,
        shuffles::RULES,
        constants::RULES,
        setting::RULES,
    ],
    backend: |_, features, _| Box::new(RiscV { features }),
    intrinsic: |_, _| Ok(None),
    open_intrinsic: |_, _| None,
    machines: &machines::MACHINES,
    set_modes: Some(setting::set),
};

const FEATURES: &[Feature] = &[Feature("m"), Feature("f"), Feature("d"), Feature("v")];

/// The least that VLEN may be.
const REGISTER_BYTES: u32 = 16;
const ZERO: Register = Register(0);
const SP: Register = Register(2);
const V0: Register = Register::vector(0);
/// From one byte to a group of eight registers.
const VECTORS: Vectors = Vectors { least: 8, most: 1024, seamless: 1024 };

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let mut table = Table::new(Matching { ignores_lanes: false, splats_constants: true, extracts_are_slow: true });
    // Growing would copy megabytes of rows.
    table.instructions.reserve(12_000);
    let files = [
        scalar::rows,
        arithmetic::rows,
        resizing::rows,
        rounding::rows,
        lanes::rows,
        reductions::rows,
        transfers::rows,
    ];
    files.iter().for_each(|rows| rows(&mut table));
    for row in &mut table.instructions {
        row.registers.zero = Some(ZERO);
        row.aligns_lanes = row.mode.is_some();
        // An instruction that makes 32 bits extends their sign, unless its row says otherwise.
        if row.upper == Extension::Zero {
            row.upper = Extension::Sign;
        }
    }
    table.finish(FEATURES)
});

/// The size of the group that holds a vector.
fn registers(ty: Type) -> u8 {
    ty.registers(REGISTER_BYTES)
}

struct RiscV {
    features: Vec<Feature>,
}

impl Backend for RiscV {
    fn target(&self) -> Target {
        Target::Rvv
    }

    fn has(&self, feature: Feature) -> bool {
        self.features.contains(&feature)
    }

    fn decisions(&self) -> Decisions {
        Decisions {
            casts_change_size: true,
            accesses_count_lanes: true,
            integers_become_flags: true,
            blends_by_logic: false,
            floats_are_lanes: false,
            pairs_are_cheap: false,
            masks_are_free: true,
        }
    }

    fn table(&self) -> &'static Table {
        &TABLE
    }

    fn accepts(&self, instruction: &Instruction, address: Address, _: u32) -> bool {
        let reach = if instruction.mode.is_some() { 0..1 } else { -2048..2048 };
        matches!(address, Address::Offset(offset) if reach.contains(&offset))
    }

    fn convention(&self, signature: &Signature, role: Role) -> Result<Convention, String> {
        abi::convention(signature, role)
    }

    fn registers(&self) -> &'static Registers {
        // t0 is kept for the templates' own use.
        static REGISTERS: LazyLock<Registers> = LazyLock::new(|| {
            let general = (10..18).chain(6..8).chain(28..32).map(Register);
            let floats = (10..18).chain(0..8).chain(28..32).map(Register::float);
            let saved = || (8..10).chain(18..28);
            Registers {
                vector_bytes: REGISTER_BYTES,
                volatile: general.chain(floats).chain((8..32).chain(1..8).map(Register::vector)).collect(),
                saved: saved().map(Register).chain(saved().map(Register::float)).collect(),
                frame_pointer: None,
                stack_pointer: SP,
                mask: Some(V0),
            }
        });
        &REGISTERS
    }

    fn syntax(&self) -> &dyn Syntax {
        &syntax::Printer
    }

    fn vectors(&self) -> Vectors {
        VECTORS
    }
}
