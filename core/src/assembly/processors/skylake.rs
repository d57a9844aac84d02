//! Intel's Skylake, for x86-64 with SSE and AVX2, in either syntax.

use super::{Decoder, Processor, Row, Work, number_after};
use crate::assembly::line::{Instruction, words};

pub const SKYLAKE: Processor = Processor {
    name: "Skylake",
    architecture: "x86_64",
    width: 6,
    ports: &[
        ('0', "0"),
        ('1', "1"),
        ('2', "2"),
        ('3', "3"),
        ('4', "4"),
        ('5', "5"),
        ('6', "6"),
        ('7', "7"),
        ('d', "divider"),
    ],
    register,
    decode,
};

// Further roles: `m` modifies its first operand, unless it has a VEX prefix. `c` only copies, so with an operand in
// memory it is just a load or a store. `z` gives zero from two like operands. `l` takes an address and no value.
// `x` works on rax and rdx.

const SCALAR: &[Row] = &[
    Row("mov movabs movz* movsx* movsb* movsw* movsl*", 1, "0156", "wc"),
    Row("xor sub", 1, "0156", "mFz"),
    Row("add and or inc dec neg", 1, "0156", "mF"),
    Row("not", 1, "0156", "m"),
    Row("cmp test", 1, "0156", "rF"),
    Row("adc sbb", 1, "06", "mFf"),
    Row("shl sal shr sar rol ror btc btr bts", 1, "06", "mF"),
    Row("bt", 1, "06", "rF"),
    Row("shlx shrx sarx rorx", 1, "06", "w"),
    Row("andn bls* bzhi", 1, "15", "wF"),
    Row("bextr", 2, "06 15", "wF"),
    Row("lea", 1, "15", "wl"),
    Row("cmov*", 1, "06", "mf"),
    Row("set*", 1, "06", "wf"),
    Row("imul shld shrd crc32*", 3, "1", "mF"),
    Row("popcnt lzcnt tzcnt bsf bsr pdep pext", 3, "1", "wF"),
    Row("mul", 4, "1 5", "rFx"),
    Row("mulx", 4, "1 5", "w"),
    Row("div idiv", 26, "0 d:6 1 5 5 06 06 015 015 0156", "rFx"),
    Row("cltq cdqe cwtl cwde cltd cdq cqto cqo cwtd cwd", 1, "06", "rx"),
    Row("bswap movbe", 2, "06 15", "m"),
    Row("xchg", 2, "0156 0156 0156", "m"),
    Row("push", 2, "237 4 0156", "r"),
    Row("pop leave", 6, "23 0156", "w"),
    Row("call", 3, "237 4 6 0156", "r"),
    Row("ret", 1, "23 6 0156", "rj"),
    Row("jmp ud2", 1, "06", "rj"),
    Row("j*", 1, "06", "rfb"),
    Row("nop endbr64 int3 prefetch* vzeroupper", 0, "0156", "rl"),
];

/// Without the `v` of a VEX prefix.
const VECTOR: &[Row] = &[
    Row("movap* movup* movdq* movnt* lddqu", 1, "015", "wc"),
    Row("movd movq", 2, "05", "wc"),
    Row("movss movsd", 1, "5", "mc"),
    Row("movddup movshdup movsldup broadcast* pbroadcastd pbroadcastq", 1, "5", "wc"),
    Row("pxor xorp* psubb psubw psubd psubq", 1, "015", "mz"),
    Row("paddb paddw paddd paddq pand* por andp* andnp* orp* blendps blendpd pblendd", 1, "015", "m"),
    Row("pcmpgtq psadbw", 3, "5", "m"),
    Row("pcmpistr* pcmpestr*", 10, "0 0 0", "rF"),
    Row("padd* psub* pavg* pmin* pmax* pcmp* psign* psll* psrl* psra*", 1, "01", "m"),
    Row("pabs*", 1, "01", "w"),
    Row("pmulld", 10, "01 01", "m"),
    Row("pmul* pmadd*", 5, "01", "m"),
    Row("addp* adds* subp* subs* mulp* muls* minp* mins* maxp* maxs* cmp*", 4, "01", "m"),
    Row("fmadd* fmsub* fnmadd* fnmsub*", 4, "01", "a"),
    Row("divps divss", 11, "0 d:4", "m"),
    Row("divpd divsd", 14, "0 d:5", "m"),
    Row("sqrt*", 13, "0 d:5", "w"),
    Row("rcp* rsqrt* phminposuw", 4, "0", "w"),
    Row("round*", 8, "01 01", "w"),
    Row("dpp*", 13, "01 01 01 5", "m"),
    Row("hadd* hsub*", 6, "01 5 5", "m"),
    Row("phadd* phsub*", 3, "015 5 5", "m"),
    Row("cvtdq2ps cvtps2dq cvttps2dq", 4, "01", "w"),
    Row("cvtss2si* cvttss2si* cvtsd2si* cvttsd2si*", 6, "0 01", "w"),
    Row("cvt*", 5, "01 5", "w"),
    Row("pblendvb blendv*", 2, "015 015", "m"),
    Row("pshufd pshufhw pshuflw permil* pmovsx* pmovzx* pbroadcast*", 1, "5", "w"),
    Row("perm* extracti128 extractf128 inserti128 insertf128", 3, "5", "w"),
    Row("pshufb shufp* punpck* unpck* pack* palignr pblendw insertps movhl* movlh* movhp* movlp*", 1, "5", "m"),
    Row("pinsr*", 2, "5 5", "m"),
    Row("pextr* extractps", 3, "0 5", "w"),
    Row("pmovmskb movmsk*", 2, "0", "w"),
    Row("ptest testp*", 3, "0 5", "rF"),
    Row("comis* ucomis*", 2, "0", "rF"),
    Row("aes*", 4, "0", "m"),
    Row("pclmul*", 6, "5", "m"),
    Row("maskmov* pmaskmov*", 1, "015", "w"),
    Row("gather* pgather*", 15, "0 5 015 23:3", "a"),
];

/// They move whole bytes, and would else be taken for shifts of lanes.
const BYTE_SHIFTS: Row = Row("pslldq psrldq", 1, "5", "m");
const BY_CL: Row = Row("", 3, "06 06 06", "mF");
const LANE_LOAD: Row = Row("", 1, "5", "m");

const LOAD: &str = "23";
const STORE: &str = "237 4";

fn register(word: &str) -> Option<String> {
    if let Some(number) = ["xmm", "ymm", "zmm"].iter().find_map(|start| number_after(word, start)) {
        return Some(format!("v{number}"));
    }
    if let Some(number) =
        number_after(word.trim_end_matches(['d', 'w', 'b']), "r").filter(|number| (8..16).contains(number))
    {
        return Some(format!("r{number}"));
    }
    let short = word.strip_prefix(['r', 'e']).unwrap_or(word);
    match short.as_bytes() {
        [letter @ b'a'..=b'd', b'x' | b'l' | b'h'] => Some(format!("{}x", *letter as char)),
        _ => ["si", "di", "bp", "sp"].into_iter().find(|name| short.trim_end_matches('l') == *name).map(Into::into),
    }
}

/// With the result first. A test may give only LLVM's comment, as in `xmm0 = xmm1[0],mem[1]`.
fn operands<'a>(decoder: &Decoder, instruction: &Instruction<'a>) -> Vec<&'a str> {
    if let Some((result, sources)) = instruction.comment.split_once(" = ").filter(|_| instruction.operands.is_empty()) {
        let in_memory = (sources.contains("mem") || sources.starts_with(['[', '<'])).then_some("[]");
        return [result]
            .into_iter()
            .chain(words(sources).filter(|word| word.contains("mm")))
            .chain(in_memory)
            .collect();
    }
    let mut operands = instruction.operands.clone();
    if decoder.is_att {
        operands.reverse();
    }
    operands
}

fn find(mnemonic: &str, operands: &[&str], is_vector: bool) -> Option<Row> {
    if is_vector {
        let name = mnemonic.strip_prefix('v').unwrap_or(mnemonic);
        if name.starts_with("pinsr") && operands.iter().any(|operand| operand.contains(['(', '['])) {
            return Some(LANE_LOAD);
        }
        return Row::find(&[BYTE_SHIFTS], name).or_else(|| Row::find(VECTOR, name));
    }
    let row =
        Row::find(SCALAR, mnemonic).or_else(|| Row::find(SCALAR, mnemonic.strip_suffix(['b', 'w', 'l', 'q'])?))?;
    let is_by_cl = row.0.starts_with("shl ") && operands.get(1).is_some_and(|count| count.ends_with("cl"));
    Some(if is_by_cl { BY_CL } else { row })
}

fn decode(decoder: &mut Decoder, instruction: &Instruction) -> Work {
    let (mnemonic, operands) = (instruction.mnemonic, operands(decoder, instruction));
    let has =
        |word: &str| operands.iter().flat_map(|operand| words(operand)).any(|own| number_after(own, word).is_some());
    let is_vector = has("xmm") || has("ymm") || has("zmm");
    let guess = if is_vector { Row("", 1, "015", "m") } else { Row("", 1, "0156", "m") };
    let (row, mut work) = decoder.start(instruction, find(mnemonic, &operands, is_vector), guess);

    let is_memory = |operand: &&str| operand.contains(['(', '[']) && !row.has('l');
    let stores = operands.first().is_some_and(is_memory) && !row.has('r');
    let only_copies = row.has('c') && operands.iter().any(is_memory);
    let has_own_result = mnemonic.starts_with('v') || (mnemonic.starts_with("imul") && operands.len() == 3);
    let reads_result = row.has('r') || row.has('a') || (row.has('m') && !has_own_result && !only_copies);
    let loads = operands.iter().skip(usize::from(!reads_result)).any(is_memory);
    if only_copies {
        work = Work::default();
    }
    let (latency, load_latency) = (work.latency, 5 + u32::from(is_vector) + u32::from(has("ymm")));
    decoder.add_operations(&mut work, if loads { LOAD } else { "" });
    decoder.add_operations(&mut work, if stores { STORE } else { "" });
    work.latency += if loads { load_latency } else { 0 };

    let is_zeroing = row.has('z') && matches!(&operands[..], [.., one, other] if one == other);
    for (place, operand) in operands.iter().enumerate() {
        if is_memory(operand) {
            decoder.read(&mut work, operand, latency + if loads { load_latency } else { 1 });
            continue;
        }
        if (place > 0 || reads_result) && !is_zeroing {
            decoder.read(&mut work, operand, latency);
        }
        if place == 0 && !row.has('r') {
            work.writes.extend(decoder.registers(operand));
        }
    }
    if row.has('x') {
        decoder.read(&mut work, "rax", latency);
        work.writes.extend(decoder.registers("rax rdx"));
    }
    if is_zeroing {
        (work.ports, work.latency) = (Vec::new(), 0);
    }
    work
}
