//! The text of one IR instruction, read loosely: a log may hold any instruction of any version of LLVM.

use crate::log::line::split_outside_brackets;
use crate::trace::MaskLane;

#[derive(Default)]
pub struct Printed<'a> {
    pub name: Option<&'a str>,
    pub label: &'a str,
    /// Flags, a predicate or a callee.
    pub detail: String,
    /// Given only where the text spells it out.
    pub ty: Option<String>,
    /// Names of values, and the texts of constants.
    pub arguments: Vec<&'a str>,
    pub mask: Option<Vec<MaskLane>>,
}

impl<'a> Printed<'a> {
    pub fn parse(text: &'a str) -> Self {
        let named = text.split_once(" = ").filter(|(name, _)| name.starts_with('%') || *name == "<badref>");
        let body = named.map_or(text, |(_, body)| body);
        let body = ["tail ", "musttail ", "notail "].iter().find_map(|word| body.strip_prefix(word)).unwrap_or(body);
        let (label, rest) = body.split_once(' ').unwrap_or((body, ""));
        let flags: Vec<&str> =
            split_outside_brackets(rest, ' ').take_while(|word| !is_type(word) && *word != "label").collect();
        let first_type =
            split_outside_brackets(rest, ' ').find(|word| is_type(word)).map(|ty| ty.trim_end_matches(','));
        let mut printed = Self { name: named.map(|(name, _)| name), label, detail: flags.join(" "), ..Self::default() };

        let (mut operands, mut ty) = (rest, first_type);
        let is_call = matches!(label, "call" | "invoke");
        if let Some(call) = split_outside_brackets(rest, ' ')
            .map(|word| word.trim_end_matches(','))
            .find(|word| is_call && word.starts_with(['@', '%']) && word.ends_with(')'))
        {
            let (callee, arguments) = call[..call.len() - 1].split_once('(').unwrap_or_default();
            operands = arguments;
            if callee.starts_with('%') {
                printed.arguments.push(callee);
            } else {
                printed.detail = callee.into();
            }
        } else if let Some((value, to)) = rest.rsplit_once(" to ").filter(|(_, to)| !to.contains(')')) {
            (operands, ty) = (value, split_outside_brackets(to, ',').next());
        }
        // These begin with a type, which may have a name just like a value's.
        let types = usize::from(matches!(label, "alloca" | "load" | "getelementptr"));
        for piece in split_outside_brackets(operands, ',')
            .skip(types)
            .filter(|piece| !piece.starts_with(['!']) && !piece.starts_with("align "))
        {
            printed.arguments.extend(value(piece, label == "phi"));
        }
        printed.ty = match label {
            "icmp" | "fcmp" | "select" | "getelementptr" | "extractvalue" | "alloca" | "shufflevector" => None,
            "extractelement" => ty.and_then(vector).map(|(_, element)| element.into()),
            _ => ty.filter(|_| named.is_some()).map(Into::into),
        };
        if label == "shufflevector" {
            printed.take_mask(first_type.and_then(vector));
        }
        printed
    }

    /// Whether the two are the same but for their names and their operands.
    pub fn is_like(&self, other: &Printed) -> bool {
        (self.label, &self.detail, &self.ty, &self.mask, self.arguments.len())
            == (other.label, &other.detail, &other.ty, &other.mask, other.arguments.len())
    }

    fn take_mask(&mut self, operand_type: Option<(u32, &str)>) {
        let lanes = self.arguments.last().and_then(|mask| mask.strip_prefix('<')?.strip_suffix('>'));
        let (Some((count, element)), Some(lanes)) = (operand_type, lanes) else { return };
        let lane = |text: &str| match text.rsplit(' ').next().unwrap_or_default().parse::<u32>() {
            Ok(at) => MaskLane::From { operand: at / count, lane: at % count },
            Err(_) => MaskLane::Undef,
        };
        let mask: Vec<MaskLane> = lanes.split(',').map(lane).collect();
        self.ty = Some(format!("<{} x {element}>", mask.len()));
        self.mask = Some(mask);
        self.arguments.pop();
    }
}

/// The value in `i32 noundef %x`, `<2 x i8> splat (i8 1)` or a phi's `[ %x, %entry ]`. A bare type or a label has none.
pub fn value(piece: &str, in_phi: bool) -> Option<&str> {
    let words: Vec<&str> = split_outside_brackets(piece, ' ').collect();
    match *words.as_slice() {
        [.., pair] if in_phi => split_outside_brackets(pair.strip_prefix('[')?, ',').next(),
        [.., "label", _] => None,
        [.., "splat", _] => piece.find("splat ").map(|start| &piece[start..]),
        [_, operation, .., operands] if operands.starts_with('(') => piece.find(operation).map(|start| &piece[start..]),
        // InstCombine often changes just the type of an index.
        [ty, number] if is_type(ty) && number.parse::<i128>().is_ok() => Some(piece),
        [.., last] if last.starts_with('%') && !last.starts_with("%struct.") || !is_type(last) => Some(last),
        _ => None,
    }
}

/// Whether two texts are one constant. An instruction prints the type of only some of its operands.
pub fn is_same_constant(a: &str, b: &str) -> bool {
    let adds_type = |long: &str, short| long.strip_suffix(short).is_some_and(|ty| ty.ends_with(' '));
    a == b || adds_type(a, b) || adds_type(b, a)
}

fn vector(ty: &str) -> Option<(u32, &str)> {
    let (count, element) = ty.strip_prefix('<')?.strip_suffix('>')?.split_once(" x ")?;
    Some((count.parse().ok().filter(|&count| count > 0)?, element))
}

fn is_type(word: &str) -> bool {
    let word = word.trim_end_matches([',', '*']);
    matches!(word, "ptr" | "void" | "half" | "bfloat" | "float" | "double" | "fp128" | "x86_fp80")
        || word.strip_prefix('i').is_some_and(|bits| bits.parse::<u32>().is_ok())
        || word.starts_with(['<', '[']) && word.contains(" x ") && !word.contains(',')
        || word.starts_with('{')
        || word.starts_with("%struct.")
}
