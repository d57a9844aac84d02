//! x86-64 with SSE2, SSSE3 or SSE4.1, under the System V convention.

mod abi;
mod arithmetic;
mod combines;
mod help;
mod lanes;
mod scalar;
mod shifts;
mod shuffles;
mod syntax;
mod vector;

use crate::Target;
use crate::graph::{Address, Instruction, Register, Signature};
use crate::isa::shuffle::{Abilities, Moves, Planner, UNIT};
use crate::isa::{Backend, Convention, Registers, Role, Syntax, Table};
use std::cell::OnceCell;
use std::sync::{LazyLock, OnceLock};

pub static FAMILY: super::Family = super::Family {
    targets: &[Target::Sse2, Target::Ssse3, Target::Sse41],
    architectures: &["x86_64"],
    rules: &[combines::RULES, arithmetic::RULES, shifts::RULES, lanes::RULES],
    backend: |target, intel| Box::new(X86::new(target, intel)),
};

const LEVELS: [Target; 3] = [Target::Sse2, Target::Ssse3, Target::Sse41];
const SSSE3: u8 = 1;
const SSE41: u8 = 2;

const RAX: Register = Register(0);
const RCX: Register = Register(1);
const RDX: Register = Register(2);
const RSP: Register = Register(4);
const R11: Register = Register(11);

pub struct X86 {
    level: usize,
    syntax: syntax::Printer,
    planner: OnceCell<Planner>,
}

impl X86 {
    pub fn new(target: Target, intel: bool) -> Self {
        let level = LEVELS.iter().position(|&level| level == target).unwrap_or_default();
        Self { level, syntax: syntax::Printer { intel }, planner: OnceCell::new() }
    }
}

impl Backend for X86 {
    fn target(&self) -> Target {
        LEVELS[self.level]
    }

    fn includes(&self, other: Target) -> bool {
        LEVELS[..=self.level].contains(&other)
    }

    fn table(&self) -> &'static Table {
        static TABLES: [OnceLock<Table>; 3] = [const { OnceLock::new() }; 3];
        TABLES[self.level].get_or_init(|| {
            let mut table = Table::default();
            [scalar::rows, vector::rows, shuffles::rows].iter().for_each(|rows| rows(&mut table));
            table.finish(self.level as u8)
        })
    }

    fn shuffles(&self) -> Option<&Planner> {
        static MOVES: [OnceLock<Moves>; 3] = [const { OnceLock::new() }; 3];
        Some(self.planner.get_or_init(|| {
            let lookup_costs = [self.includes(Target::Ssse3).then_some(2 * UNIT + 4), None];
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
            Planner::new(MOVES[self.level].get_or_init(|| Moves::with_packs(self.table())), abilities)
        }))
    }

    fn accepts(&self, _: &Instruction, address: Address, _: u32) -> bool {
        // The bound leaves room for a stack slot's own offset.
        matches!(address, Address::Offset(offset) | Address::Indexed { shift: ..=3, offset } if offset.unsigned_abs() < 1 << 30)
    }

    fn convention(&self, signature: &Signature, role: Role) -> Result<Convention, String> {
        abi::convention(signature, role)
    }

    fn registers(&self) -> &'static Registers {
        static REGISTERS: LazyLock<Registers> = LazyLock::new(|| Registers {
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
