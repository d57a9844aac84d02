//! The ways to write a lane.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Radix {
    /// Small numbers signed, and large ones, such as addresses, in hexadecimal.
    #[default]
    Auto,
    Signed,
    Unsigned,
    Hex,
    Characters,
}

impl Radix {
    pub const ALL: [Self; 5] = [Self::Auto, Self::Signed, Self::Unsigned, Self::Hex, Self::Characters];

    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Signed => "signed",
            Self::Unsigned => "unsigned",
            Self::Hex => "hex",
            Self::Characters => "characters",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|radix| radix.name() == name)
    }

    /// Rewrites the lanes of a value of type `ty`, as the engine wrote them. What is no number stays as it is.
    pub fn apply(self, lanes: &mut [String], ty: &str) {
        let Some(shape) = crate::lanes::Shape::of(ty).filter(|shape| shape.lane_bits <= 128) else { return };
        for lane in lanes {
            let text =
                if shape.is_float { self.float(lane, shape.lane_bits) } else { self.integer(lane, shape.lane_bits) };
            if let Some(text) = text {
                *lane = text;
            }
        }
    }

    fn float(self, lane: &str, width: u32) -> Option<String> {
        match width {
            _ if self != Self::Hex || lane == "NaN" => None,
            32 => Some(format!("{:#010x}", lane.parse::<f32>().ok()?.to_bits())),
            64 => Some(format!("{:#018x}", lane.parse::<f64>().ok()?.to_bits())),
            _ => None,
        }
    }

    fn integer(self, lane: &str, width: u32) -> Option<String> {
        let bits = match lane.strip_prefix("0x") {
            Some(digits) => u128::from_str_radix(digits, 16).ok()?,
            None => lane.parse::<i128>().ok()? as u128,
        };
        let unused = 128 - width;
        let unsigned = bits << unused >> unused;
        let signed = (bits << unused) as i128 >> unused;
        let character = u8::try_from(unsigned).ok().filter(u8::is_ascii);
        Some(match (self, character) {
            (Self::Auto, _) => return None,
            _ if width == 1 => return None,
            (Self::Signed, _) => signed.to_string(),
            (Self::Unsigned, _) => unsigned.to_string(),
            (Self::Characters, Some(byte)) if !byte.is_ascii_control() || byte.is_ascii_whitespace() => {
                format!("'{}'", byte.escape_ascii())
            }
            (Self::Characters, _) => format!("{unsigned:#04x}"),
            (Self::Hex, _) => format!("0x{unsigned:0digits$x}", digits = width.min(32).div_ceil(4) as usize),
        })
    }
}

/// Breaks lanes into lines between them. If some do not fit, the last line ends with their number.
pub fn wrap(lanes: &[String], width: usize, most_lines: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for (index, lane) in lanes.iter().enumerate() {
        let left = lanes.len() - index;
        let is_last_line = lines.len() == most_lines;
        let reserve = if is_last_line && left > 1 { format!(" +{}", left - 1).len() } else { 0 };
        match lines.last_mut() {
            Some(line) if line.len() + 1 + lane.len() + reserve <= width => *line += &format!(" {lane}"),
            Some(line) if is_last_line => {
                *line += &format!(" +{left}");
                break;
            }
            _ if lane.len() > width => {
                lines.push(format!("+{left}"));
                break;
            }
            _ => lines.push(lane.clone()),
        }
    }
    lines
}

/// Where a lane is in the lines of a value, in characters.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct LanePlace {
    pub line: usize,
    pub column: usize,
    pub length: usize,
}

/// Finds a lane in the lines that [`wrap`] made, unless it was left out.
pub fn place_of(lane: usize, lanes: &[String], lines: &[String]) -> Option<LanePlace> {
    let (mut line, mut column) = (0, 0);
    for (index, text) in lanes.iter().enumerate() {
        if !lines.get(line)?.get(column..)?.starts_with(text) {
            return None;
        }
        if index == lane {
            return Some(LanePlace { line, column, length: text.len() });
        }
        column += text.len() + 1;
        if column >= lines[line].len() {
            (line, column) = (line + 1, 0);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lanes(text: &str) -> Vec<String> {
        text.split(' ').map(Into::into).collect()
    }

    #[test]
    fn each_radix_rewrites_numbers_and_leaves_the_rest() {
        let shown = |radix: Radix, text, ty| {
            let mut lanes = lanes(text);
            radix.apply(&mut lanes, ty);
            lanes.join(" ")
        };
        assert_eq!(shown(Radix::Unsigned, "-1 65 undef", "<3 x i8>"), "255 65 undef");
        assert_eq!(shown(Radix::Signed, "0xfffe0000 7", "<2 x i32>"), "-131072 7");
        assert_eq!(shown(Radix::Hex, "-1 10 0x?f", "<3 x i8>"), "0xff 0x0a 0x?f");
        assert_eq!(shown(Radix::Characters, "65 10 -3 0", "<4 x i8>"), "'A' '\\n' 0xfd 0x00");
        assert_eq!(shown(Radix::Hex, "1.0 NaN", "<2 x float>"), "0x3f800000 NaN");
        assert_eq!(shown(Radix::Unsigned, "-1.0", "double"), "-1.0");
        assert_eq!(shown(Radix::Hex, "1.0", "half"), "1.0");
    }

    #[test]
    fn lines_break_between_lanes() {
        assert_eq!(wrap(&lanes("100 200 300 400 500"), 11, 2), ["100 200 300", "400 500"]);
        assert_eq!(wrap(&lanes("100 200 300 400 500 600 700"), 11, 2), ["100 200 300", "400 500 +2"]);
        assert_eq!(wrap(&lanes("123456789012 1"), 11, 2), ["+2"]);
    }

    #[test]
    fn a_lane_is_found_in_its_line_unless_it_was_left_out() {
        let lanes = lanes("1 200 poison 4 500 600 700");
        let lines = wrap(&lanes, 12, 2);
        assert_eq!(lines, ["1 200 poison", "4 500 600 +1"]);
        let place = |lane| place_of(lane, &lanes, &lines).map(|it| (it.line, it.column, it.length));
        assert_eq!([2, 3, 5, 6, 7].map(place), [Some((0, 6, 6)), Some((1, 0, 1)), Some((1, 6, 3)), None, None]);
    }
}
