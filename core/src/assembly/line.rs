//! One line of assembly, in the syntax that x86, AArch64 and RISC-V share.

pub enum Line<'a> {
    Label(&'a str),
    Instruction(Instruction<'a>),
    /// A directive, a comment or nothing.
    Other,
}

pub struct Instruction<'a> {
    pub mnemonic: &'a str,
    pub operands: Vec<&'a str>,
    pub comment: &'a str,
}

/// Words that stand before an x86 mnemonic.
const PREFIXES: [&str; 5] = ["lock", "rep", "notrack", "{vex}", "{evex}"];

impl<'a> Line<'a> {
    pub fn read(text: &'a str) -> Self {
        let (code, comment) = split_comment(text.trim());
        // LLVM marks a block that needs no label with a comment.
        if let Some((block, _)) = comment.split_once(':').filter(|_| code.is_empty() && comment.starts_with("%bb.")) {
            return Self::Label(block);
        }
        if let Some(label) = code.strip_suffix(':') {
            return Self::Label(label.trim_matches('"'));
        }
        let (mut mnemonic, mut rest) = first_word(code);
        if PREFIXES.contains(&mnemonic) && !rest.is_empty() {
            (mnemonic, rest) = first_word(rest);
        }
        if !mnemonic.starts_with(|first: char| first.is_ascii_alphabetic()) || rest.starts_with('=') {
            return Self::Other;
        }
        Self::Instruction(Instruction { mnemonic, operands: operands(rest), comment })
    }

    /// The label that it may go to, if it looks like a jump or a branch of any family.
    pub fn jump_target(&self) -> Option<&'a str> {
        let Self::Instruction(Instruction { mnemonic, operands, .. }) = self else { return None };
        let is_jump = mnemonic.starts_with(['j', 'b']) || mnemonic.starts_with("cb") || mnemonic.starts_with("tb");
        operands.last().copied().filter(|_| is_jump && !["bl", "jal"].contains(mnemonic))
    }
}

/// It names a place within a function, or a constant.
pub fn is_local(label: &str) -> bool {
    label.starts_with(|first: char| matches!(first, '.' | '%' | '$') || first.is_ascii_digit())
        || ["LBB", "Lloh", "Ltmp", "LCPI", "lCPI"].iter().any(|start| label.starts_with(start))
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

/// On AArch64, `#4` is a number.
fn split_comment(text: &str) -> (&str, &str) {
    let starts_comment = |&at: &usize| match &text.as_bytes()[at..] {
        [b'/', b'/' | b'*', ..] | [b';', ..] | [b'#'] | [b'#', b' ' | b'\t' | b'#', ..] => true,
        [b'#', ..] => at == 0,
        _ => false,
    };
    let (code, comment) = text.split_at((0..text.len()).find(starts_comment).unwrap_or(text.len()));
    (code.trim_end(), comment.trim_start_matches(['/', '*', ';', '#', ' ', '\t']))
}

/// Cuts at the commas that are in no brackets.
fn operands(text: &str) -> Vec<&str> {
    let mut depth = 0;
    let is_between = |each: char| {
        depth += i32::from("([{".contains(each)) - i32::from(")]}".contains(each));
        each == ',' && depth == 0
    };
    text.split(is_between).map(str::trim).filter(|operand| !operand.is_empty()).collect()
}

/// The runs of letters and digits, among which the registers are.
pub fn words(operand: &str) -> impl Iterator<Item = &str> {
    operand.split(|each: char| !each.is_ascii_alphanumeric() && each != '_').filter(|word| !word.is_empty())
}
