//! SiFive's P670, for RISC-V with vectors of 128 bits.

use super::{Decoder, Processor, Row, Work, number_after};
use crate::assembly::line::Instruction;

pub const SIFIVE: Processor = Processor {
    name: "SiFive P670",
    architecture: "riscv64",
    width: 4,
    ports: &[
        ('0', "I0"),
        ('1', "I1"),
        ('2', "I2"),
        ('3', "I3"),
        ('m', "LS0"),
        ('M', "LS1"),
        ('f', "F0"),
        ('F', "F1"),
        ('v', "V0"),
        ('V', "V1"),
        ('L', "vector load"),
        ('S', "vector store"),
        ('d', "divider"),
    ],
    register,
    decode,
};

// Further roles: `g` keeps its ports busy for each register of a group, and `G` for each pair of two. `e` does so for
// each lane. With `W`, its widest operand is a group of twice the size.

/// By the mnemonic up to its first dot.
const TABLE: &[Row] = &[
    Row("vset*", 1, "0", "w"),
    Row("vlseg* vlsseg* vluxseg* vloxseg*", 20, "L:5", "we"),
    Row("vsseg* vssseg* vsuxseg* vsoxseg*", 20, "S:5", "re"),
    Row("vlse* vluxei* vloxei*", 18, "L", "we"),
    Row("vsse* vsuxei* vsoxei*", 18, "S", "re"),
    Row("vle*", 8, "L", "wg"),
    Row("vse8 vse16 vse32 vse64", 8, "S", "rg"),
    Row("vlm vl1r* vl2r* vl4r* vl8r*", 8, "L", "w"),
    Row("vsm vs1r vs2r vs4r vs8r", 8, "S", "r"),
    Row("vmv1r vmv2r vmv4r vmv8r", 2, "vV", "w"),
    Row("vdiv* vrem*", 42, "V d:42", "wg"),
    Row("vfdiv vfrdiv vfsqrt", 25, "V d:25", "wg"),
    Row("vfredosum vfwredosum", 10, "V:10", "wg"),
    Row("vred* vwred* vfred* vfwred*", 2, "V", "wg"),
    Row("vrgather* vcompress", 3, "V", "wG"),
    Row("vslideup", 2, "v", "ag"),
    Row("vslide* vfslide* vmseq vmsne vmsl* vmsg* vmf* vmadc vmsbc", 2, "v", "wg"),
    Row("vmand* vmor* vmxor vmxnor vmn* vmmv vmclr vmset vmsbf vmsif vmsof vcpop vfirst viota vid", 2, "v", "w"),
    Row("vwmacc* vfwmacc vfwmsac vfwnm*", 6, "vV", "ag"),
    Row("vmacc vmadd vnmsac vnmsub vfmacc vfmadd vfmsac vfmsub vfnm*", 6, "vV", "ag"),
    Row("vfcvt vfwcvt vfncvt", 3, "vV vV", "wg"),
    Row("vmul* vw* vsadd* vssub* vaadd* vasub* vsmul vfadd vfsub vfrsub vfmul vfw* vfrec7 vfrsqrt7", 6, "vV", "wg"),
    Row("vnsr* vnclip* vncvt", 2, "vV", "wgW"),
    Row("vadd vsub vrsub vneg vand* vor vxor vnot vsll vsrl vsra vssr* vmin* vmax* vadc vsbc", 2, "vV", "wg"),
    Row("vmv vfmv vmerge vfmerge vsext vzext vfmin vfmax vfsgn* vfneg vfabs vfclass", 2, "vV", "wg"),
    Row("vro* vrev8 vbrev* vclz vctz", 2, "vV", "wg"),
    Row("lb lbu lh lhu lw lwu ld", 4, "mM", "w"),
    Row("flh flw fld", 5, "mM", "w"),
    Row("sb sh sw sd fsh fsw fsd fence", 1, "mM", "r"),
    Row("fdiv fsqrt", 9, "F d:6", "w"),
    Row("fmadd fmsub fnmadd fnmsub", 4, "fF", "w"),
    Row("fmul", 3, "fF", "w"),
    Row("fadd fsub fmin fmax fsgn* fneg fabs", 2, "fF", "w"),
    Row("fcvt fmv feq flt fle fgt fge fclass", 2, "f", "w"),
    Row("mul* cpop*", 2, "1", "w"),
    Row("div* rem*", 20, "1 d:19", "w"),
    Row("beq* bne* blt* bge* bgt* ble*", 1, "23", "rb"),
    Row("j jr ret tail unimp ebreak", 1, "23", "rj"),
    Row("call jal jalr", 1, "23", "r"),
    Row("lla la", 2, "0123 0123", "w"),
    Row("add* sub* and* or* xor* xnor not neg* sll* srl* sra* slt* sgt* seqz snez mv li lui auipc nop", 1, "0123", "w"),
    Row("sext zext sh1add sh2add sh3add min* max* ro* rev8 clz* ctz* bset* bclr* binv* bext* czero", 1, "0123", "w"),
    Row("csr* fsrm* frrm frflags fsflags", 1, "0", "w"),
];

const REGISTER_BITS: u32 = 128;

fn register(word: &str) -> Option<String> {
    let is_numbered = ["a", "t", "s", "fa", "ft", "fs", "v"].iter().any(|start| number_after(word, start).is_some());
    (is_numbered || ["ra", "sp", "gp", "tp"].contains(&word)).then(|| word.into())
}

/// From operands such as `e32, mf2`.
fn vector_mode(operands: &[&str]) -> Option<(u32, u32)> {
    let number = |start: &str| operands.iter().find_map(|operand| operand.strip_prefix(start)?.parse::<u8>().ok());
    let number = |start| number(start).map(u32::from).filter(|&number| number > 0);
    let eighths = number("m").map(|whole| 8 * whole).or(number("mf").map(|part| 8 / part));
    Some((number("e")?, eighths.unwrap_or(8)))
}

/// How many times over an instruction needs its ports.
fn repeats(row: Row, stem: &str, (lane_bits, eighths): (u32, u32)) -> u32 {
    // A load or a store has lanes of its own.
    let own_bits = ["vle", "vse"].iter().find_map(|start| stem.strip_prefix(start)?.parse::<u8>().ok());
    let widest = own_bits.map_or(lane_bits * (1 + u32::from(row.has('W'))), u32::from);
    let registers = (eighths * widest / lane_bits).div_ceil(8).max(1);
    match () {
        () if row.has('e') => (REGISTER_BITS * eighths / 8 / lane_bits).max(1),
        () if row.has('G') => registers * registers,
        () if row.has('g') => registers,
        () => 1,
    }
}

fn decode(decoder: &mut Decoder, instruction: &Instruction) -> Work {
    let (mnemonic, operands) = (instruction.mnemonic, &instruction.operands);
    let stem = mnemonic.split('.').next().unwrap_or_default();
    let guess = if stem.starts_with('v') { Row("", 2, "vV", "wg") } else { Row("", 1, "0123", "w") };
    let (row, mut work) = decoder.start(instruction, Row::find(TABLE, stem), guess);
    work.operations = 1;
    if stem.starts_with("vset") {
        decoder.vector_mode = vector_mode(operands).unwrap_or(decoder.vector_mode);
    }
    let moves_one_lane = mnemonic.contains("mv.") && mnemonic.contains(".s");
    let repeats = if moves_one_lane { 1 } else { repeats(row, stem, decoder.vector_mode) };
    for (_, cycles) in &mut work.ports {
        *cycles *= repeats;
    }
    for (place, operand) in operands.iter().enumerate() {
        if place == 0 && !row.has('r') {
            work.writes.extend(decoder.registers(operand));
        }
        if place > 0 || !row.has('w') {
            decoder.read(&mut work, operand, row.1);
        }
    }
    work
}
