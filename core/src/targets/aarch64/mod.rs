//! AArch64 with NEON, under AAPCS64. A 64-bit vector lives in the low half of a whole register.

mod abi;
mod combines;
mod help;
mod immediates;
mod memory;
mod post_increment;
mod scalar;
mod shuffles;
mod syntax;
mod vector;

use crate::Target;
use crate::graph::{ANY_BYTE, Address, Instruction, Register, Signature};
use crate::isa::shuffle::{Abilities, Moves, Planner, UNIT};
use crate::isa::{Backend, Convention, Registers, Role, Syntax, Table};
use std::cell::OnceCell;
use std::sync::LazyLock;

pub static FAMILY: super::Family = super::Family {
    targets: &[Target::Neon],
    architectures: &["aarch64", "arm64"],
    rules: &[post_increment::RULES, combines::RULES],
    backend: |_, _| Box::new(AArch64::new()),
};

const SP: Register = Register(31);

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let mut table = Table::default();
    [scalar::rows, vector::rows, memory::rows, shuffles::rows].iter().for_each(|rows| rows(&mut table));
    table.finish(0)
});

pub struct AArch64 {
    planner: OnceCell<Planner>,
}

impl AArch64 {
    pub fn new() -> Self {
        Self { planner: OnceCell::new() }
    }
}

impl Backend for AArch64 {
    fn target(&self) -> Target {
        Target::Neon
    }

    fn includes(&self, other: Target) -> bool {
        other == Target::Neon
    }

    fn table(&self) -> &'static Table {
        &TABLE
    }

    fn shuffles(&self) -> Option<&Planner> {
        static MOVES: LazyLock<Moves> = LazyLock::new(|| Moves::new(&TABLE));
        // `movi` makes any mask of bytes whose halves are alike; another takes `adrp` and `ldr`.
        let mask_cost = |mask: &[u8; 16]| {
            UNIT + UNIT * u32::from((0..8).any(|at| mask[at] != mask[at + 8] && mask[at].max(mask[at + 8]) != ANY_BYTE))
        };
        let abilities = Abilities {
            lookup_name: "tbl",
            lookup_costs: [Some(3 * UNIT + 30), Some(3 * UNIT + 60)],
            mask_cost,
            lookup_overwrites: false,
            and_overwrites: false,
            or_overwrites: false,
            has_pick: true,
            prices_copies: false,
        };
        Some(self.planner.get_or_init(|| Planner::new(&MOVES, abilities)))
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
            volatile: (0..16).chain([17]).map(Register).chain((0..8).chain(16..32).map(Register::vector)).collect(),
            saved: (19..29).map(Register).chain((8..16).map(Register::vector)).collect(),
            stack_pointer: SP,
            mask: None,
        });
        &REGISTERS
    }

    fn syntax(&self) -> &dyn Syntax {
        &syntax::Printer
    }
}
