//! The string comparisons of SSE4.2. Each finds the characters of a text that match a needle.
//!
//! | Bits of the immediate | Say |
//! |---|---|
//! | 0, 1 | Whether characters are words, and whether they are signed |
//! | 2, 3 | What a match is |
//! | 4, 5 | Whether the matches are inverted, and whether only those inside the text are |
//! | 6 | Whether the index is that of the last match, and whether the mask has whole lanes |

use super::super::{RAX, RCX, RDX, XMM0};
use super::entry::*;
use crate::graph::{Binary::*, *};
use crate::isa::Row;
use crate::targets::shorthand::*;

/// Strings that end at a zero, and strings that each come with their length.
const ENDED: &[Type] = &[B, B, I8];
const COUNTED: &[Type] = &[B, I32, B, I32, I8];

const INDEX: &str = "Compares two strings as the immediate says, and gives the index of a match in ecx";
const MASK: &str = "Compares two strings as the immediate says, and gives a mask of the matches in xmm0";

/// The template of the instruction that gives an index, and then the reading of one flag.
macro_rules! flag {
    (ENDED, $code:literal) => {
        concat!("pcmpistri $0, $1, $2; set", $code, " $d:b; movzbl/movzx $d, $d:b")
    };
    (COUNTED, $code:literal) => {
        concat!("pcmpestri $0, $2, $4; set", $code, " $d:b; movzbl/movzx $d, $d:b")
    };
}

pub static INTRINSICS: &[Entry] = &[
    opaque("sse42.pcmpistri128", I32, ENDED, index).immediate().at_most(16).by(
        "pcmpistri $0, $1, $2",
        |row| ended(row).result(RCX),
        INDEX,
    ),
    opaque("sse42.pcmpistrm128", B, ENDED, match_mask).immediate().by(
        "pcmpistrm $0, $1, $2",
        |row| ended(row).result(XMM0),
        MASK,
    ),
    test("sse42.pcmpistria128", ENDED, flag!(ENDED, "a"), goes_on),
    test("sse42.pcmpistric128", ENDED, flag!(ENDED, "b"), any_matches),
    test("sse42.pcmpistrio128", ENDED, flag!(ENDED, "o"), first_matches),
    test("sse42.pcmpistris128", ENDED, flag!(ENDED, "s"), needle_ends),
    test("sse42.pcmpistriz128", ENDED, flag!(ENDED, "e"), text_ends),
    opaque("sse42.pcmpestri128", I32, COUNTED, index).immediate().at_most(16).by(
        "pcmpestri $0, $2, $4",
        |row| counted(row).result(RCX),
        INDEX,
    ),
    opaque("sse42.pcmpestrm128", B, COUNTED, match_mask).immediate().by(
        "pcmpestrm $0, $2, $4",
        |row| counted(row).result(XMM0),
        MASK,
    ),
    test("sse42.pcmpestria128", COUNTED, flag!(COUNTED, "a"), goes_on),
    test("sse42.pcmpestric128", COUNTED, flag!(COUNTED, "b"), any_matches),
    test("sse42.pcmpestrio128", COUNTED, flag!(COUNTED, "o"), first_matches),
    test("sse42.pcmpestris128", COUNTED, flag!(COUNTED, "s"), needle_ends),
    test("sse42.pcmpestriz128", COUNTED, flag!(COUNTED, "e"), text_ends),
];

fn ended(row: Row) -> Row {
    row.unaligned_memory(1, 16)
}

fn counted(row: Row) -> Row {
    row.fixed(1, RAX).fixed(3, RDX).unaligned_memory(2, 16)
}

const fn test(name: &'static str, params: &'static [Type], text: &'static str, meaning: Definition) -> Entry {
    let is_ended = params.len() == ENDED.len();
    let constraints: fn(Row) -> Row =
        if is_ended { |row| ended(row).clobbers(RCX) } else { |row| counted(row).clobbers(RCX) };
    opaque(name, I32, params, meaning).immediate().at_most(1).by(text, constraints, INDEX)
}

/// A register of characters, and how many of them belong to the string.
struct Characters {
    lanes: Pattern,
    length: Pattern,
}

impl Characters {
    fn ended(lanes: Pattern) -> Self {
        let zeros = as_bits(compare(Predicate::EQ, lanes.clone(), num(lanes.ty(), 0)));
        Self { lanes, length: cast(Cast::ZExt, unary(Unary::Cttz, zeros), I32) }
    }

    fn counted(lanes: Pattern, count: Pattern) -> Self {
        let length = binary_with(UMin, unary(Unary::Abs, count), lanes.ty().lanes() as i128);
        Self { lanes, length }
    }

    /// For each lane, whether it is inside the string.
    fn inside(&self) -> Pattern {
        let ty = self.lanes.ty();
        compare(Predicate::ULT, numbers(ty, |lane| lane as u128), splat(ty, self.length.clone()))
    }

    fn ends(&self) -> Pattern {
        compare(Predicate::ULT, self.length.clone(), num(I32, self.lanes.ty().lanes() as i128))
    }
}

/// A vector of truths, as an integer with one bit for each.
fn as_bits(truths: Pattern) -> Pattern {
    let count = truths.ty().lanes();
    view(truths, Type::int(count as u32))
}

struct Search {
    needle: Characters,
    text: Characters,
    immediate: usize,
    /// How many characters a register holds.
    count: usize,
}

impl Search {
    fn new(operands: &[Pattern]) -> Self {
        let immediate = immediate_of(operands);
        let ty = if immediate & 1 == 0 { B } else { W };
        let lanes = |index: usize| view(operands[index].clone(), ty);
        let [needle, text] = match operands.len() == ENDED.len() {
            true => [0, 1].map(|index| Characters::ended(lanes(index))),
            false => [0, 2].map(|index| Characters::counted(lanes(index), operands[index + 1].clone())),
        };
        Self { needle, text, immediate, count: ty.lanes() }
    }

    /// A lane for each character of the needle. Its bit `i` says whether `text[i]` stands so to that character.
    fn rows(&self, predicate: Predicate) -> Pattern {
        let (count, cells) = (self.count, 0..self.count * self.count);
        let of_text = permute(self.text.lanes.clone(), cells.clone().map(|cell| cell % count));
        let of_needle = permute(self.needle.lanes.clone(), cells.map(|cell| cell / count));
        let ty = Type::int(count as u32).times(count);
        let all = view(compare(predicate.with_sign(self.immediate & 2 != 0), of_text, of_needle), ty);
        binary(And, all, splat(ty, as_bits(self.text.inside())))
    }

    /// The bits that are set in any row whose character is inside the needle.
    fn in_any(&self, rows: Pattern) -> Pattern {
        let ty = rows.ty();
        node(Op::Reduce(Or), ty.lane(), [select(self.needle.inside(), rows, num(ty, 0))])
    }

    /// Each two characters of the needle are the ends of a range, which counts in the row of the second.
    fn in_ranges(&self) -> Pattern {
        let from_start = self.rows(Predicate::UGE);
        let nothing = num(from_start.ty(), 0);
        let row_before = |row: usize| if row % 2 == 1 { row - 1 } else { self.count };
        let from_start = shuffle(from_start, nothing, (0..self.count).map(row_before));
        self.in_any(binary(And, from_start, self.rows(Predicate::ULE)))
    }

    /// Past the ends of both strings, all is equal.
    fn equal_in_place(&self) -> Pattern {
        let equal = as_bits(compare(Predicate::EQ, self.needle.lanes.clone(), self.text.lanes.clone()));
        let [in_needle, in_text] = [&self.needle, &self.text].map(|string| as_bits(string.inside()));
        let in_neither = not(binary(Or, in_needle.clone(), in_text.clone()));
        binary(Or, binary(And, equal, binary(And, in_needle, in_text)), in_neither)
    }

    /// The needle begins at `i` unless some `needle[j]` is not at `i + j`. Nothing differs past the register's end.
    fn beginnings(&self) -> Pattern {
        let differences = not(self.rows(Predicate::EQ));
        let places = numbers(differences.ty(), |row| row as u128);
        not(self.in_any(binary(LShr, differences, places)))
    }

    /// A bit for each character of the text.
    fn matches(&self) -> Pattern {
        let found = match self.immediate >> 2 & 3 {
            0 => self.in_any(self.rows(Predicate::EQ)),
            1 => self.in_ranges(),
            2 => self.equal_in_place(),
            _ => self.beginnings(),
        };
        match self.immediate >> 4 & 3 {
            1 => not(found),
            3 => binary(Xor, found, as_bits(self.text.inside())),
            _ => found,
        }
    }
}

/// Without a match it is the number of characters.
fn index(ty: Type, operands: &[Pattern]) -> Pattern {
    let search = Search::new(operands);
    let (matches, count) = (search.matches(), search.count as i128);
    if search.immediate & 0x40 == 0 {
        return cast(Cast::ZExt, unary(Unary::Cttz, matches), ty);
    }
    let after_last = cast(Cast::ZExt, unary(Unary::Ctlz, matches), ty);
    binary_with(UMin, binary(Sub, num(ty, count - 1), after_last), count)
}

fn match_mask(ty: Type, operands: &[Pattern]) -> Pattern {
    let search = Search::new(operands);
    if search.immediate & 0x40 == 0 {
        return view(cast(Cast::ZExt, search.matches(), Type::int(ty.size())), ty);
    }
    let truths = view(search.matches(), Type::I1.times(search.count));
    view(cast(Cast::SExt, truths, search.text.lanes.ty()), ty)
}

fn any_matches(ty: Type, operands: &[Pattern]) -> Pattern {
    compare(Predicate::NE, cast(Cast::ZExt, Search::new(operands).matches(), ty), num(ty, 0))
}

fn first_matches(ty: Type, operands: &[Pattern]) -> Pattern {
    binary_with(And, cast(Cast::ZExt, Search::new(operands).matches(), ty), 1)
}

fn needle_ends(_: Type, operands: &[Pattern]) -> Pattern {
    Search::new(operands).needle.ends()
}

fn text_ends(_: Type, operands: &[Pattern]) -> Pattern {
    Search::new(operands).text.ends()
}

/// Nothing matches, and the text does not end here.
fn goes_on(ty: Type, operands: &[Pattern]) -> Pattern {
    binary_with(Xor, binary(Or, any_matches(ty, operands), text_ends(ty, operands)), 1)
}
