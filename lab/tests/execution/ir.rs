//! Pieces of IR text.

use lanescope_lab::types::{Ty, ty};

pub fn with_bits(t: Ty, bits: u32) -> Ty {
    t.of(ty(&format!("i{bits}")))
}

pub fn call(t: Ty, name: &str, a: &str, b: &str) -> String {
    format!("call {t} @llvm.{name}.{}({t} {a}, {t} {b})", t.suffix())
}

pub fn mask(lanes: impl Iterator<Item = u32>) -> String {
    let lanes: Vec<String> = lanes.map(|lane| format!("i32 {lane}")).collect();
    format!("<{} x i32> <{}>", lanes.len(), lanes.join(", "))
}

pub fn reduce(op: &str, t: Ty, vector: &str) -> String {
    format!("call {} @llvm.vector.reduce.{op}.{}({t} {vector})", t.lane(), t.suffix())
}

/// `%r` is a vector whose lanes are `%s0`, `%s1` and so on.
pub fn inserts(t: Ty, lanes: impl Iterator<Item = u32>) -> String {
    let (mut text, mut last) = (String::new(), "zeroinitializer".to_owned());
    for lane in lanes {
        text += &format!("%v{lane} = insertelement {t} {last}, {} %s{lane}, i32 {lane}; ", t.lane());
        last = format!("%v{lane}");
    }
    format!("{text}%r = bitcast {t} {last} to {t}")
}
