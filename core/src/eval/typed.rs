//! Values as users type them.

use super::{Cell, Data};
use crate::graph::{Type, ones, sign_bit};

/// The lane types that memory can be typed in.
const LANE_TYPES: [Type; 6] = [Type::I8, Type::I16, Type::I32, Type::I64, Type::F32, Type::F64];

/// The most bytes that may be typed behind one pointer. Seeded pointers lie this far apart, less their offsets.
pub const MOST_BYTES: usize = 60_000;

/// Numbers with commas between them, or a string, whose bytes become one lane each.
pub fn lanes(text: &str, ty: Type) -> Result<Vec<Cell>, String> {
    if text.trim_start().starts_with('"') {
        if ty.lane() != Type::I8 {
            return Err(format!("a string is made of i8, not of {}", ty.lane()));
        }
        return Ok(string(text.trim())?.into_iter().map(|byte| Cell::known(byte.into())).collect());
    }
    let words = text.split([',', ' ', '\n', '\t', '<', '>', '[', ']']).filter(|word| !word.is_empty());
    let lane = |word| match number(word, ty) {
        None if word == "poison" && ty.is_data() => Ok(Cell::poisoned(ty.bits())),
        Some(bits) => Ok(Cell::known(bits)),
        None => Err(format!("`{word}` is not a value of type {}", ty.lane())),
    };
    words.map(lane).collect()
}

/// Splits `i16: 1, 2` into the type that it names and the rest.
pub fn lane_type(text: &str) -> (Option<Type>, &str) {
    let named = |(name, rest): (&str, _)| {
        let ty = LANE_TYPES.into_iter().find(|ty| ty.to_string() == name.trim())?;
        Some((Some(ty), rest))
    };
    text.split_once(':').and_then(named).unwrap_or((None, text))
}

/// The bytes for a pointer's memory. Numbers are of the type `usual`, unless the text names another.
pub fn bytes(text: &str, usual: Type) -> Result<Vec<u8>, String> {
    let (named, text) = lane_type(text);
    let ty = if text.trim_start().starts_with('"') { Type::I8 } else { named.unwrap_or(usual) };
    let cells = lanes(text, ty)?;
    let length = cells.len() * ty.bytes() as usize;
    if length > MOST_BYTES {
        return Err(format!("{length} bytes are more than the limit of {MOST_BYTES}"));
    }
    let lane_bytes = |cell: Cell| Data { ty, cells: vec![cell] }.reinterpret(Type::I8.times(ty.bytes() as usize)).cells;
    Ok(cells.into_iter().flat_map(lane_bytes).map(|byte| byte.bits as u8).collect())
}

/// A string in quotes, with JSON's escapes.
fn string(text: &str) -> Result<Vec<u8>, String> {
    let string: String = serde_json::from_str(text).map_err(|error| format!("the string cannot be read: {error}"))?;
    Ok(string.into_bytes())
}

/// A decimal number, or the lane's bits in hexadecimal.
fn number(word: &str, ty: Type) -> Option<u128> {
    let width = if ty.is_data() { ty.bits() } else { 128 };
    let bits = match (word.strip_prefix("0x"), ty.format()) {
        (Some(digits), _) => u128::from_str_radix(digits, 16).ok()?,
        (_, Some(format)) => format.parse(word)?,
        _ if word == "true" || word == "false" => (word == "true").into(),
        _ => match word.strip_prefix('-') {
            Some(digits) => {
                digits.parse::<u128>().ok().filter(|&size| size <= sign_bit(width))?.wrapping_neg() & ones(width)
            }
            None => word.parse().ok()?,
        },
    };
    (bits <= ones(width)).then_some(bits)
}
