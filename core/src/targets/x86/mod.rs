//! x86-64 with SSE2, SSSE3, SSE4.1 or SSE4.2, under the System V convention.

mod abi;
mod arithmetic;
mod combines;
mod extended;
mod help;
mod intrinsics;
mod lanes;
mod low_lane;
mod machines;
mod operations;
mod scalar;
mod shifts;
mod shuffles;
mod syntax;
mod vector;

use super::instructions::{Instructions, Tables};
use crate::Target;
use crate::graph::{Address, Feature, Instruction, Register, Signature};
use crate::isa::shuffle::{Abilities, Moves, Planner, UNIT};
use crate::isa::{Backend, Convention, Decisions, Lookup, Matching, Registers, Role, Syntax, Table, Vectors};
use std::cell::OnceCell;
use std::sync::LazyLock;

pub static FAMILY: super::Family = super::Family {
    targets: &[
        (Target::Sse2, &[SSE2]),
        (Target::Ssse3, &[SSE2, SSE3, SSSE3]),
        (Target::Sse41, &[SSE2, SSE3, SSSE3, SSE41]),
        (Target::Sse42, &[SSE2, SSE3, SSSE3, SSE41, SSE42, POPCNT, CRC32]),
    ],
    architectures: &["x86_64", "amd64", "x86_64h"],
    extensions: &[SSE3, POPCNT, CRC32, PCLMUL, AES],
    machines: &machines::MACHINES,
    has_intel_syntax: true,
    rules: &[low_lane::RULES, combines::RULES, arithmetic::RULES, shifts::RULES, lanes::RULES],
    backend: |target, features, intel| Box::new(X86::new(target, features, intel)),
    intrinsic: intrinsics::recognise,
    open_intrinsic: intrinsics::open,
    set_modes: None,
};

const SSE2: Feature = Feature("sse2");
const SSE3: Feature = Feature("sse3");
const SSSE3: Feature = Feature("ssse3");
const SSE41: Feature = Feature("sse4.1");
const SSE42: Feature = Feature("sse4.2");
const POPCNT: Feature = Feature("popcnt");
const CRC32: Feature = Feature("crc32");
const PCLMUL: Feature = Feature("pclmul");
const AES: Feature = Feature("aes");
/// No row needs it. A function that has it passes wide vectors whole, which we must refuse to do.
const AVX: Feature = Feature("avx");

const VECTOR_BITS: u32 = 128;

const RAX: Register = Register(0);
const RCX: Register = Register(1);
const RDX: Register = Register(2);
const RSP: Register = Register(4);
const RDI: Register = Register(7);
const R11: Register = Register(11);
const XMM0: Register = Register::vector(0);

static TABLES: Tables = Tables::new(|| {
    let mut table = Table::new(Matching { ignores_lanes: true, splats_constants: false, extracts_are_slow: false });
    [scalar::rows, vector::rows, extended::rows, low_lane::rows, shuffles::rows, intrinsics::rows]
        .iter()
        .for_each(|rows| rows(&mut table));
    table
});

struct X86 {
    target: Target,
    features: Vec<Feature>,
    syntax: syntax::Printer,
    instructions: OnceCell<&'static Instructions>,
    planner: OnceCell<Planner>,
}

impl X86 {
    fn new(target: Target, features: Vec<Feature>, intel: bool) -> Self {
        let syntax = syntax::Printer { intel };
        Self { target, features, syntax, instructions: OnceCell::new(), planner: OnceCell::new() }
    }

    fn instructions(&self) -> &'static Instructions {
        self.instructions.get_or_init(|| TABLES.of(&self.features))
    }
}

impl Backend for X86 {
    fn target(&self) -> Target {
        self.target
    }

    fn has(&self, feature: Feature) -> bool {
        self.features.contains(&feature)
    }

    fn table(&self) -> &'static Table {
        &self.instructions().table
    }

    fn vectors(&self) -> Vectors {
        Vectors { least: VECTOR_BITS, most: VECTOR_BITS }
    }

    fn decisions(&self) -> Decisions {
        Decisions {
            casts_change_size: false,
            accesses_count_lanes: false,
            integers_become_flags: false,
            blends_by_logic: true,
            masks_are_free: false,
        }
    }

    /// SSE faults on an operand of a whole register unless it is aligned to one.
    fn widest_operand(&self, align: u32) -> u32 {
        if align >= 16 { 16 } else { 8 }
    }

    fn lookup(&self) -> Option<Lookup> {
        self.has(SSSE3).then_some(Lookup { op: operations::PICK_BYTES.simd(), zero: 0x80, index_cost: 1 })
    }

    fn shuffles(&self) -> Option<&Planner> {
        Some(self.planner.get_or_init(|| {
            let lookup_costs = [self.has(SSSE3).then_some(2 * UNIT + 4), None];
            let abilities = Abilities {
                lookup_name: "pshufb",
                lookup_costs,
                mask_cost: |_| UNIT,
                lookup_overwrites: true,
                and_overwrites: true,
                or_overwrites: true,
                has_pick: false,
                prices_copies: true,
            };
            Planner::new(self.instructions().moves.get_or_init(|| Moves::with_packs(self.table())), abilities)
        }))
    }

    fn accepts(&self, _: &Instruction, address: Address, _: u32) -> bool {
        // The bound leaves room for a stack slot's own offset.
        matches!(address, Address::Offset(offset) | Address::Indexed { shift: ..=3, offset } if offset.unsigned_abs() < 1 << 30)
    }

    fn convention(&self, signature: &Signature, role: Role) -> Result<Convention, String> {
        if self.has(AVX) {
            return abi::convention(&Signature { avx: true, ..signature.clone() }, role);
        }
        abi::convention(signature, role)
    }

    fn registers(&self) -> &'static Registers {
        static REGISTERS: LazyLock<Registers> = LazyLock::new(|| Registers {
            vector_bytes: VECTOR_BITS / 8,
            volatile: [0, 1, 2, 6, 7, 8, 9, 10, 11]
                .map(Register)
                .into_iter()
                .chain((0..16).map(Register::vector))
                .collect(),
            saved: [3, 5, 12, 13, 14, 15].map(Register).into(),
            stack_pointer: RSP,
            mask: None,
        });
        &REGISTERS
    }

    fn syntax(&self) -> &dyn Syntax {
        &self.syntax
    }
}
