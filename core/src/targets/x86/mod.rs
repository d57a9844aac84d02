//! x86-64 from SSE2 to AVX2, under the System V convention.

mod abi;
mod arithmetic;
mod avx;
mod bit_tests;
mod bits;
mod combines;
mod conditions;
mod extended;
mod funnels;
mod fused;
mod help;
mod idioms;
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
mod vex;
mod wide_shuffles;

use super::instructions::{Instructions, Tables};
use crate::Target;
use crate::graph::{Address, Feature, Instruction, Register, SEGMENT_BYTES, Signature};
use crate::isa::shuffle::{Abilities, Moves, Planner, UNIT, WideMoves, WidePlanner};
use crate::isa::{Backend, Convention, Decisions, Lookup, Matching, Registers, Role, Syntax, Table, Vectors};
use std::cell::OnceCell;
use std::sync::LazyLock;

pub static FAMILY: super::Family = super::Family {
    targets: &[
        (Target::Sse2, &[SSE2]),
        (Target::Ssse3, &[SSE2, SSE3, SSSE3]),
        (Target::Sse41, &[SSE2, SSE3, SSSE3, SSE41]),
        (Target::Sse42, &[SSE2, SSE3, SSSE3, SSE41, SSE42, POPCNT, CRC32]),
        (Target::Avx2, &[SSE2, SSE3, SSSE3, SSE41, SSE42, POPCNT, CRC32, AVX, AVX2, FMA, F16C, BMI, BMI2, LZCNT]),
    ],
    architectures: &["x86_64", "amd64", "x86_64h"],
    extensions: &[SSE3, POPCNT, CRC32, PCLMUL, AES, FMA, F16C, BMI, BMI2, LZCNT],
    machines: &machines::MACHINES,
    has_intel_syntax: true,
    rules: &[
        low_lane::RULES,
        idioms::RULES,
        bit_tests::RULES,
        conditions::RULES,
        lanes::RULES,
        combines::RULES,
        arithmetic::RULES,
        shifts::RULES,
        funnels::RULES,
    ],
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
/// No row needs it, since we have no code for AVX without AVX2. A function that has it passes 256 bits in a register.
const AVX: Feature = Feature("avx");
const AVX2: Feature = Feature("avx2");
const FMA: Feature = Feature("fma");
const F16C: Feature = Feature("f16c");
const BMI: Feature = Feature("bmi");
const BMI2: Feature = Feature("bmi2");
const LZCNT: Feature = Feature("lzcnt");
/// No row needs it. A function that has it may pass 512 bits in a register.
const AVX512: Feature = Feature("avx512f");

/// The sizes of an `xmm` register and of a `ymm` register.
const XMM_BITS: u32 = 128;
const YMM_BITS: u32 = 256;

const RAX: Register = Register(0);
const RCX: Register = Register(1);
const RDX: Register = Register(2);
const RSP: Register = Register(4);
const RBP: Register = Register(5);
const RDI: Register = Register(7);
const R11: Register = Register(11);
const XMM0: Register = Register::vector(0);
const XMM15: Register = Register::vector(15);

static TABLES: Tables = Tables::new(|features| {
    let mut table = Table::new(Matching { ignores_lanes: true, splats_constants: false, extracts_are_slow: false });
    let has_avx = features.contains(&AVX2);
    if has_avx {
        wide_shuffles::preferred_rows(&mut table);
    }
    [bits::rows, scalar::rows, vector::rows, extended::rows, low_lane::rows, shuffles::rows, intrinsics::rows]
        .iter()
        .for_each(|rows| rows(&mut table));
    conditions::rows(&mut table, has_avx);
    if has_avx {
        [avx::rows, fused::rows, intrinsics::avx_rows, vex::encode, wide_shuffles::rows]
            .iter()
            .for_each(|rows| rows(&mut table));
    }
    table
});

struct X86 {
    target: Target,
    features: Vec<Feature>,
    /// Instructions have their VEX forms, and registers have 256 bits.
    has_avx: bool,
    syntax: syntax::Printer,
    instructions: OnceCell<&'static Instructions>,
    planner: OnceCell<Planner>,
    wide_planner: OnceCell<WidePlanner>,
}

impl X86 {
    fn new(target: Target, features: Vec<Feature>, intel: bool) -> Self {
        let has_avx = features.contains(&AVX2);
        let syntax = syntax::Printer { intel, has_avx };
        let (instructions, planner, wide_planner) = Default::default();
        Self { target, features, has_avx, syntax, instructions, planner, wide_planner }
    }

    fn instructions(&self) -> &'static Instructions {
        self.instructions.get_or_init(|| TABLES.of(&self.features))
    }

    fn register_bits(&self) -> u32 {
        if self.has_avx { YMM_BITS } else { XMM_BITS }
    }

    fn moves(&self) -> &'static Moves {
        self.instructions().moves.get_or_init(|| Moves::with_packs(self.table(), SEGMENT_BYTES))
    }

    fn abilities(&self) -> Abilities {
        Abilities {
            lookup_names: [if self.has_avx { "vpshufb" } else { "pshufb" }, "vpermd"],
            lookup_costs: [self.has(SSSE3).then_some(2 * UNIT + 4), None],
            mask_cost: |_| UNIT,
            lookup_overwrites: !self.has_avx,
            and_overwrites: !self.has_avx,
            or_overwrites: !self.has_avx,
            has_pick: self.has_avx,
            prices_copies: true,
        }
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
        Vectors { least: XMM_BITS, most: self.register_bits(), seamless: XMM_BITS }
    }

    fn decisions(&self) -> Decisions {
        Decisions {
            casts_change_size: false,
            accesses_count_lanes: false,
            integers_become_flags: false,
            blends_by_logic: true,
            floats_are_lanes: true,
            pairs_are_cheap: false,
            masks_are_free: false,
        }
    }

    /// SSE faults on an operand of a whole register unless it is aligned to one.
    fn widest_operand(&self, align: u32) -> u32 {
        match align {
            _ if self.has_avx => u32::MAX,
            16.. => 16,
            _ => 8,
        }
    }

    fn lookup(&self) -> Option<Lookup> {
        let across = self.has_avx.then_some(operations::PICK_LANES.simd());
        self.has(SSSE3).then_some(Lookup { op: operations::PICK_BYTES.simd(), zero: 0x80, index_cost: 1, across })
    }

    fn shuffles(&self) -> Option<&Planner> {
        Some(self.planner.get_or_init(|| Planner::new(self.moves(), self.abilities())))
    }

    fn wide_shuffles(&self) -> Option<&WidePlanner> {
        let moves = || self.instructions().wide_moves.get_or_init(|| WideMoves::new(self.table()));
        let planner = || WidePlanner::new(self.moves(), moves(), self.abilities());
        self.has_avx.then(|| self.wide_planner.get_or_init(planner))
    }

    fn accepts(&self, instruction: &Instruction, address: Address, _: u32) -> bool {
        let offset = match address {
            Address::Offset(offset) => offset,
            Address::Indexed { shift: ..=3, offset } if instruction.addressing != avx::HAS_OWN_INDEX => offset,
            _ => return false,
        };
        // The bound leaves room for a stack slot's own offset.
        offset.unsigned_abs() < 1 << 30
    }

    fn convention(&self, signature: &Signature, role: Role) -> Result<Convention, String> {
        // The function's own attributes bind its callers, so it must not pass a vector in another way.
        let asked =
            [(AVX512, "AVX-512", 2 * YMM_BITS), (AVX, "AVX", YMM_BITS)].into_iter().find(|each| self.has(each.0));
        if let Some((_, name, _)) = asked.filter(|&(.., bits)| bits > self.register_bits())
            && let Some(wide) = signature.types().find(|ty| ty.size() > self.register_bits())
        {
            return Err(format!("cannot pass {wide} as {name} does, which the function's \"target-features\" ask for"));
        }
        abi::convention(signature, role, self.register_bits())
    }

    fn registers(&self) -> &'static Registers {
        static REGISTERS: LazyLock<[Registers; 2]> = LazyLock::new(|| [registers(XMM_BITS), registers(YMM_BITS)]);
        &REGISTERS[usize::from(self.has_avx)]
    }

    fn syntax(&self) -> &dyn Syntax {
        &self.syntax
    }
}

fn registers(vector_bits: u32) -> Registers {
    let general = [0, 1, 2, 6, 7, 8, 9, 10, 11].map(Register);
    // The stack is aligned only to an `xmm` register.
    let frame_pointer = (vector_bits > XMM_BITS).then_some(RBP);
    Registers {
        vector_bytes: vector_bits / 8,
        volatile: general.into_iter().chain((0..16).map(Register::vector)).collect(),
        saved: [3, 5, 12, 13, 14, 15].map(Register).into_iter().filter(|&each| Some(each) != frame_pointer).collect(),
        stack_pointer: RSP,
        frame_pointer,
        mask: None,
    }
}
