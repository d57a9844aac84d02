//! The operations that work on each lane alone, and their flags.

/// Declares an enum whose variants have names.
macro_rules! named {
    ($(#[$doc:meta])* $name:ident { $($(#[$each:meta])* $variant:ident = $text:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name { $($(#[$each])* $variant,)* }

        impl $name {
            pub const NAMES: &[($name, &'static str)] = &[$((Self::$variant, $text),)*];

            pub fn name(self) -> &'static str {
                Self::NAMES[self as usize].1
            }
        }
    };
}

named! {
    /// Named as the LLVM instruction or intrinsic, where there is one.
    Binary {
        Add = "add", Sub = "sub", Mul = "mul", UDiv = "udiv", SDiv = "sdiv", URem = "urem", SRem = "srem",
        And = "and", Or = "or", Xor = "xor", Shl = "shl", LShr = "lshr", AShr = "ashr",
        FAdd = "fadd", FSub = "fsub", FMul = "fmul", FDiv = "fdiv", FRem = "frem",
        SMin = "smin", SMax = "smax", UMin = "umin", UMax = "umax",
        SAddSat = "sadd.sat", UAddSat = "uadd.sat", SSubSat = "ssub.sat", USubSat = "usub.sat",
        MinNum = "minnum", MaxNum = "maxnum", Minimum = "minimum", Maximum = "maximum", CopySign = "copysign",
        /// The high half of the double-width product.
        SMulHigh = "mulhs", UMulHigh = "mulhu",
        /// Half of the exact sum, rounded down.
        SAverage = "avgfloors", UAverage = "avgflooru",
        /// Half of the exact sum, rounded up.
        SAverageUp = "avgceils", UAverageUp = "avgceilu",
        /// Half of the exact difference, rounded down.
        SHalfSub = "halfsubs", UHalfSub = "halfsubu",
        /// The absolute difference.
        SDistance = "abds", UDistance = "abdu",
        /// `a < b ? a : b` and `a > b ? a : b` on floats, as on x86.
        Lesser = "lesser", Greater = "greater",
        /// Shifts left by the signed low byte of the second operand, so right if that is negative, as on NEON.
        SShift = "sshl", UShift = "ushl",
    }
}

impl Binary {
    /// LLVM writes it as an instruction, not as a call.
    pub fn is_instruction(self) -> bool {
        self as u8 <= Self::FRem as u8
    }

    pub const fn is_float(self) -> bool {
        use Binary::*;
        matches!(
            self,
            FAdd | FSub | FMul | FDiv | FRem | MinNum | MaxNum | Minimum | Maximum | CopySign | Lesser | Greater
        )
    }

    pub fn commutes(self) -> bool {
        use Binary::*;
        matches!(self, Add | Mul | And | Or | Xor | FAdd | FMul | SMin | SMax | UMin | UMax | SAddSat | UAddSat)
            || matches!(self, MinNum | MaxNum | Minimum | Maximum | SMulHigh | UMulHigh | SDistance | UDistance)
            || matches!(self, SAverage | UAverage | SAverageUp | UAverageUp)
    }

    /// Some divisors make it undefined behaviour.
    pub fn can_trap(self) -> bool {
        matches!(self, Self::UDiv | Self::SDiv | Self::URem | Self::SRem)
    }

    pub fn is_shift(self) -> bool {
        matches!(self, Self::Shl | Self::LShr | Self::AShr)
    }

    pub fn is_bitwise(self) -> bool {
        matches!(self, Self::And | Self::Or | Self::Xor)
    }

    /// The logic that does the same to single bits. With its sign, a bit that is set is -1.
    pub fn on_one_bit(self) -> Option<Self> {
        use Binary::*;
        match self {
            Or | UMax | SMin | UAddSat | SAddSat => Some(Or),
            And | UMin | SMax | Mul => Some(And),
            Xor | Add | Sub => Some(Xor),
            _ => None,
        }
    }
}

named! {
    Unary {
        FNeg = "fneg", FAbs = "fabs", Sqrt = "sqrt",
        /// To a whole number: down, up, towards zero, to nearest with ties away from zero, and with ties to even.
        Floor = "floor", Ceil = "ceil", Trunc = "trunc", Round = "round", RoundEven = "roundeven",
        /// In the default rounding mode these are `roundeven`, which they become in the DAG.
        Rint = "rint", NearbyInt = "nearbyint",
        Abs = "abs", CtPop = "ctpop", Ctlz = "ctlz", Cttz = "cttz", BSwap = "bswap", BitReverse = "bitreverse",
    }
}

impl Unary {
    pub fn is_float(self) -> bool {
        matches!(self, Self::FNeg | Self::FAbs | Self::Sqrt) || self.is_rounding()
    }

    pub fn is_rounding(self) -> bool {
        use Unary::*;
        matches!(self, Floor | Ceil | Trunc | Round | RoundEven | Rint | NearbyInt)
    }
}

named! {
    Ternary { FShl = "fshl", FShr = "fshr", FMulAdd = "fmuladd", Fma = "fma", }
}

named! {
    /// Named as the intrinsic, which but for `powi` is the C library's function on doubles.
    Math {
        Sin = "sin", Cos = "cos", Tan = "tan", Asin = "asin", Acos = "acos", Atan = "atan",
        Sinh = "sinh", Cosh = "cosh", Tanh = "tanh",
        Exp = "exp", Exp2 = "exp2", Exp10 = "exp10", Log = "log", Log2 = "log2", Log10 = "log10",
        /// Of two floats.
        Pow = "pow", Atan2 = "atan2",
        /// Of a float and an `i32`.
        Powi = "powi", Ldexp = "ldexp",
    }
}

named! {
    /// Conversions that keep the number of lanes. A bitcast is an [`Op`](super::Op) of its own.
    Cast {
        Trunc = "trunc", ZExt = "zext", SExt = "sext", FpTrunc = "fptrunc", FpExt = "fpext",
        FpToUi = "fptoui", FpToSi = "fptosi", UiToFp = "uitofp", SiToFp = "sitofp",
        PtrToInt = "ptrtoint", IntToPtr = "inttoptr",
        /// Intrinsics in IR: a number that does not fit gives the nearest that does, and a NaN gives zero.
        FpToUiSat = "fptoui.sat", FpToSiSat = "fptosi.sat",
        /// Not in IR: `fpext` from, and `fptrunc` to, a half that is held in an `i16`.
        FromHalf = "fp16_to_fp", ToHalf = "fp_to_fp16",
        /// Not in IR: the new bits are undefined.
        AnyExt = "anyext",
        /// Not in IR: as `fptosi`, but a number that does not fit gives the least signed value, as on x86.
        FpToSiOrLeast = "cvttp2si",
        /// Not in IR: narrowing that saturates signed to signed, signed to unsigned, and unsigned to unsigned.
        SSat = "truncssat_s", SUSat = "truncssat_u", USat = "truncusat_u",
    }
}

/// A comparison, as the set of outcomes that make it true.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Predicate(u8);

impl Predicate {
    const EQUAL: u8 = 1;
    const GREATER: u8 = 2;
    const LESS: u8 = 4;
    const UNORDERED: u8 = 8;
    const SIGNED: u8 = 16;
    const FLOAT: u8 = 32;

    pub const EQ: Self = Self(1);
    pub const NE: Self = Self(6);
    pub const UGT: Self = Self(2);
    pub const UGE: Self = Self(3);
    pub const ULT: Self = Self(4);
    pub const ULE: Self = Self(5);
    pub const SGT: Self = Self(16 | 2);
    pub const SGE: Self = Self(16 | 3);
    pub const SLT: Self = Self(16 | 4);
    pub const SLE: Self = Self(16 | 5);
    pub const FALSE: Self = Self(32);
    pub const OEQ: Self = Self(32 | 1);
    pub const OGT: Self = Self(32 | 2);
    pub const OGE: Self = Self(32 | 3);
    pub const OLT: Self = Self(32 | 4);
    pub const OLE: Self = Self(32 | 5);
    pub const ONE: Self = Self(32 | 6);
    pub const ORD: Self = Self(32 | 7);
    pub const UNO: Self = Self(32 | 8);
    pub const UEQ: Self = Self(32 | 9);
    pub const UNE: Self = Self(32 | 14);

    pub const INTEGER: [Self; 10] =
        [Self::EQ, Self::NE, Self::UGT, Self::UGE, Self::ULT, Self::ULE, Self::SGT, Self::SGE, Self::SLT, Self::SLE];

    /// A pair of integers for each way in which two can be ordered, with and without their signs.
    pub const WORLDS: [(i8, i8); 5] = [(0, 0), (0, 1), (1, 0), (-1, 0), (0, -1)];

    pub fn floats() -> impl Iterator<Item = Self> {
        (0..16).map(|outcomes| Self(Self::FLOAT | outcomes))
    }

    pub fn name(self) -> &'static str {
        const FLOAT: [&str; 16] = [
            "false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "uno", "ueq", "ugt", "uge", "ult", "ule", "une",
            "true",
        ];
        let outcomes = usize::from(self.0 & 15);
        match (self.is_float(), self.is_signed()) {
            (true, _) => FLOAT[outcomes],
            (_, true) => ["sgt", "sge", "slt", "sle"][outcomes - 2],
            _ => ["eq", "ugt", "uge", "ult", "ule", "ne"][outcomes - 1],
        }
    }

    pub const fn is_float(self) -> bool {
        self.0 & Self::FLOAT != 0
    }

    pub fn is_signed(self) -> bool {
        self.0 & Self::SIGNED != 0
    }

    pub fn is_equality(self) -> bool {
        self == Self::EQ || self == Self::NE
    }

    /// Whether it is true of operands in this order; `None` is unordered.
    pub fn accepts(self, order: Option<std::cmp::Ordering>) -> bool {
        use std::cmp::Ordering::*;
        let outcome = match order {
            Some(Equal) => Self::EQUAL,
            Some(Greater) => Self::GREATER,
            Some(Less) => Self::LESS,
            None => Self::UNORDERED,
        };
        self.0 & outcome != 0
    }

    /// The [`Self::WORLDS`] in which it is true, as a set of bits. Only the first four are a float's.
    pub fn outcomes(self) -> u8 {
        if self.is_float() {
            return [Self::EQUAL, Self::LESS, Self::GREATER, Self::UNORDERED]
                .iter()
                .rfold(0, |set, outcome| set << 1 | u8::from(self.0 & outcome != 0));
        }
        let order = |(a, b): (i8, i8)| if self.is_signed() { a.cmp(&b) } else { (a as u8).cmp(&(b as u8)) };
        Self::WORLDS.iter().rfold(0, |set, &pair| set << 1 | u8::from(self.accepts(Some(order(pair)))))
    }

    /// The comparison that says the same of the operands in the other order.
    pub fn swapped(self) -> Self {
        let (greater, less) = (self.0 & Self::GREATER, self.0 & Self::LESS);
        Self(self.0 & !(Self::GREATER | Self::LESS) | greater << 1 | less >> 1)
    }

    /// The comparison that is true exactly when this one is false.
    pub const fn inverse(self) -> Self {
        Self(self.0 ^ if self.is_float() { 15 } else { 7 })
    }

    /// The same integer comparison, signed or unsigned.
    pub fn with_sign(self, signed: bool) -> Self {
        Self(self.0 & !Self::SIGNED | if signed && !self.is_equality() { Self::SIGNED } else { 0 })
    }

    /// The same ordering comparison, with or without "or equal".
    pub fn with_equal(self, equal: bool) -> Self {
        Self(self.0 & !Self::EQUAL | u8::from(equal))
    }
}

/// The promises that an operation makes about its operands. A broken promise gives poison.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Flags(u32);

impl Flags {
    pub const NONE: Self = Self(0);
    pub const INBOUNDS: Self = Self(1);
    pub const NUSW: Self = Self(1 << 1);
    pub const NUW: Self = Self(1 << 2);
    pub const NSW: Self = Self(1 << 3);
    pub const EXACT: Self = Self(1 << 4);
    pub const DISJOINT: Self = Self(1 << 5);
    pub const NNEG: Self = Self(1 << 6);
    pub const SAMESIGN: Self = Self(1 << 7);
    pub const REASSOC: Self = Self(1 << 8);
    pub const NNAN: Self = Self(1 << 9);
    pub const NINF: Self = Self(1 << 10);
    pub const NSZ: Self = Self(1 << 11);
    pub const ARCP: Self = Self(1 << 12);
    pub const CONTRACT: Self = Self(1 << 13);
    pub const AFN: Self = Self(1 << 14);
    /// The `i1 true` of `abs`, `ctlz` and `cttz`: the least signed value, or zero, gives poison.
    pub const EDGE_IS_POISON: Self = Self(1 << 15);
    /// The `.inline` of `memcpy` and `memset`, which must not become calls.
    pub const INLINE: Self = Self(1 << 16);
    pub const FAST: Self = Self(0x7f << 8);
    /// Those that allow another rounding.
    pub const LOOSE: Self = Self(Self::REASSOC.0 | Self::ARCP.0 | Self::CONTRACT.0 | Self::AFN.0);

    /// In the order in which LLVM prints them.
    pub const NAMES: [(Self, &'static str); 15] = [
        (Self::INBOUNDS, "inbounds"),
        (Self::NUSW, "nusw"),
        (Self::NUW, "nuw"),
        (Self::NSW, "nsw"),
        (Self::EXACT, "exact"),
        (Self::DISJOINT, "disjoint"),
        (Self::NNEG, "nneg"),
        (Self::SAMESIGN, "samesign"),
        (Self::REASSOC, "reassoc"),
        (Self::NNAN, "nnan"),
        (Self::NINF, "ninf"),
        (Self::NSZ, "nsz"),
        (Self::ARCP, "arcp"),
        (Self::CONTRACT, "contract"),
        (Self::AFN, "afn"),
    ];

    /// All of `flags` are set.
    pub fn has(self, flags: Self) -> bool {
        self & flags == flags
    }

    pub fn without(self, flags: Self) -> Self {
        Self(self.0 & !flags.0)
    }

    pub fn names(self) -> impl Iterator<Item = &'static str> {
        let fast = self.has(Self::FAST);
        let rest = if fast { self.without(Self::FAST) } else { self };
        Self::NAMES
            .into_iter()
            .filter(move |(flag, _)| rest.has(*flag))
            .map(|(_, name)| name)
            .chain(fast.then_some("fast"))
    }
}

impl std::ops::BitAnd for Flags {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl std::ops::BitOr for Flags {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
