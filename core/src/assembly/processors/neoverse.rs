//! Arm's Neoverse N1, for AArch64 with NEON.

use super::{Decoder, Processor, Row, Work, number_after};
use crate::assembly::line::Instruction;

pub const NEOVERSE: Processor = Processor {
    name: "Neoverse N1",
    architecture: "aarch64",
    width: 3,
    ports: &[
        ('B', "B"),
        ('s', "S0"),
        ('S', "S1"),
        ('M', "M"),
        ('l', "L0"),
        ('L', "L1"),
        ('d', "D0"),
        ('D', "D1"),
        ('v', "V0"),
        ('V', "V1"),
    ],
    register,
    decode,
};

// Further roles: `2` writes its first two operands. `q` takes its operations twice if its lanes fill a register.

const SCALAR: &[Row] = &[
    Row("ldp ldpsw ldnp", 4, "lL lL", "w2"),
    Row("ld* prfm", 4, "lL", "w"),
    Row("stp stnp", 1, "lL lL dD", "r"),
    Row("st*", 1, "lL dD", "r"),
    Row("cmp cmn tst", 1, "sSM", "rF"),
    Row("ccmp ccmn", 1, "sSM", "rFf"),
    Row("adds subs ands bics negs", 1, "sSM", "wF"),
    Row("adcs sbcs", 1, "sSM", "wFf"),
    Row("csel csinc csinv csneg cset csetm cinc cinv cneg adc sbc ngc", 1, "sSM", "wf"),
    Row("movk", 1, "sSM", "a"),
    Row("add sub and orr eor bic orn eon neg mvn mov* adr* lsl lsr asr ror extr nop hint bti", 1, "sSM", "w"),
    Row("ubf* sbf* uxt* sxt* rev* rbit clz cls", 1, "sSM", "w"),
    Row("bfi bfxil bfm", 2, "M", "a"),
    Row("mul madd msub mneg smull umull smaddl umaddl smsubl umsubl crc32*", 2, "M", "w"),
    Row("smulh umulh", 5, "M:4", "w"),
    Row("sdiv udiv", 12, "M:5", "w"),
    Row("bl blr dmb dsb", 1, "B sSM", "r"),
    Row("b br ret brk udf", 1, "B", "rj"),
    Row("b.* beq bne blt ble bgt bge blo bls bhi bhs bcc bcs bmi bpl", 1, "B", "rfb"),
    Row("cbz cbnz tbz tbnz", 1, "B", "rb"),
];

const VECTOR: &[Row] = &[
    Row("ldp ldnp", 7, "lL lL sSM", "w2"),
    Row("ldr ldur", 5, "lL", "w"),
    Row("ld1r", 7, "lL vV vV", "w"),
    Row("ld1", 5, "lL", "w"),
    Row("ld2*", 7, "lL lL vV vV", "w"),
    Row("ld3*", 8, "lL lL lL vV vV vV", "w"),
    Row("ld4*", 10, "lL lL lL lL vV vV vV vV", "w"),
    Row("stp stnp", 3, "lL lL lL lL vV vV", "r"),
    Row("str stur st1", 2, "lL vV", "r"),
    Row("st2", 5, "lL lL vV vV", "r"),
    Row("st3", 6, "lL lL lL vV vV vV", "r"),
    Row("st4", 9, "lL lL lL lL vV vV vV vV", "r"),
    Row("fmla fmls", 4, "vV", "a"),
    Row("fmadd fmsub fnmadd fnmsub frecps frsqrts", 4, "vV", "w"),
    Row("fmul* fnmul", 3, "vV", "w"),
    Row("fdiv fsqrt", 10, "v:7", "w"),
    Row("fcmp* fccmp*", 2, "v", "rF"),
    Row("fcsel", 2, "v", "wf"),
    Row("fcvt* scvtf ucvtf frint* frecpe frsqrte", 4, "v", "wq"),
    Row("mla mls sqrdmla* sqrdmls*", 5, "v", "aq"),
    Row("mul pmul sqdmulh sqrdmulh", 5, "v", "wq"),
    Row("smlal* umlal* smlsl* umlsl* sqdmlal* sqdmlsl*", 4, "v", "a"),
    Row("smull* umull* sqdmull* pmull* aes* sha*", 4, "v", "w"),
    Row("ssra usra srsra ursra sadalp uadalp saba* uaba*", 4, "V", "a"),
    Row("sli sri", 2, "V", "a"),
    Row("shl* sshr ushr sshl* ushl* shrn* sxtl* uxtl* umov smov", 2, "V", "w"),
    Row("sqxt* uqxt* sqsh* uqsh* sqrsh* uqrsh* srsh* ursh* rshrn*", 4, "V", "w"),
    Row("addv saddlv uaddlv smaxv umaxv sminv uminv fmaxv fminv fmaxnmv fminnmv", 4, "V", "w"),
    Row("bsl bit bif tbx sdot udot ins", 2, "vV", "a"),
    Row("add* sub* sadd* uadd* ssub* usub* sq* uq* sh* uh* srh* urh* radd* rsub* abs neg sabd* uabd*", 2, "vV", "w"),
    Row("smax* umax* smin* umin* cm* and orr eor bic orn not mvn* mov* dup cnt clz cls rbit", 2, "vV", "w"),
    Row("zip* uzp* trn* rev* ext tbl xtn*", 2, "vV", "w"),
    Row("fadd* fsub fabs fabd fneg fmax* fmin* fcm* fac* fmov", 2, "vV", "w"),
];

const FROM_SCALAR: Row = Row("", 3, "M", "w");
const TO_SCALAR: Row = Row("", 2, "V", "w");
const LANE_FROM_SCALAR: Row = Row("", 5, "M vV", "w");
const LANE_LOAD: Row = Row("", 7, "lL vV", "w");
const LONG_MULTIPLY: Row = Row("", 4, "M:3", "w");

fn register(word: &str) -> Option<String> {
    let whole = |letters: &[&str], whole: char| {
        letters.iter().find_map(|start| number_after(word, start)).map(|number| format!("{whole}{number}"))
    };
    let stack = (word == "sp").then(|| word.into());
    whole(&["x", "w"], 'x').or(whole(&["v", "q", "d", "s", "h", "b"], 'v')).or(stack)
}

/// `is_vector` has an entry for each operand that is a register.
fn find(mnemonic: &str, first: &str, is_vector: &[bool]) -> Option<Row> {
    let is_move = ["mov", "fmov", "dup", "ins"].contains(&mnemonic);
    match is_vector {
        [true, false] if is_move => Some(if first.ends_with(']') { LANE_FROM_SCALAR } else { FROM_SCALAR }),
        [false, true] if is_move => Some(TO_SCALAR),
        _ if mnemonic == "ld1" && first.ends_with(']') => Some(LANE_LOAD),
        [false, false, false, ..] if ["mul", "madd", "msub"].contains(&mnemonic) && first.starts_with('x') => {
            Some(LONG_MULTIPLY)
        }
        _ if is_vector.contains(&true) => Row::find(VECTOR, mnemonic),
        _ => Row::find(SCALAR, mnemonic),
    }
}

fn decode(decoder: &mut Decoder, instruction: &Instruction) -> Work {
    let operands = &instruction.operands;
    let first = operands.first().copied().unwrap_or_default();
    let kinds = operands.iter().filter_map(|operand| decoder.registers(operand).pop());
    let is_vector: Vec<bool> = kinds.map(|register| register.starts_with('v')).collect();
    // Apple writes the lanes after the mnemonic.
    let mnemonic =
        instruction.mnemonic.split_once('.').filter(|(name, _)| *name != "b").map_or(instruction.mnemonic, |it| it.0);
    let guess = if is_vector.contains(&true) { Row("", 2, "vV", "w") } else { Row("", 1, "sSM", "w") };
    let (row, mut work) = decoder.start(instruction, find(mnemonic, first, &is_vector), guess);

    let is_full = [".16b", ".8h", ".4s", ".2d"].iter().any(|lanes| first.ends_with(lanes));
    let stores_whole = ["str", "stur"].contains(&mnemonic) && first.starts_with('q');
    let more_registers = if ["ld1", "st1", "tbl"].contains(&mnemonic) {
        operands.iter().map(|it| it.matches(", v").count()).sum()
    } else {
        0
    };
    for _ in 0..usize::from(row.has('q') && is_full || stores_whole) + more_registers {
        decoder.add_operations(&mut work, row.2);
    }

    let results = if row.has('r') { 0 } else { 1 + usize::from(row.has('2')) };
    let keeps_other_lanes = first.ends_with(']') || mnemonic.ends_with("n2");
    for (place, operand) in operands.iter().enumerate() {
        if place >= results {
            decoder.read(&mut work, operand, row.1);
            continue;
        }
        work.writes.extend(decoder.registers(operand));
        // What is added to is needed only for the last cycles.
        if row.has('a') || keeps_other_lanes {
            decoder.read(&mut work, operand, row.1.min(2));
        }
    }
    let address = operands.iter().position(|operand| operand.starts_with('['));
    if let Some(place) = address.filter(|&place| place + 1 < operands.len() || operands[place].ends_with('!')) {
        work.steps = decoder.registers(operands[place]).into_iter().next();
        decoder.add_operations(&mut work, "sSM");
    }
    work
}
