//! Reading an address as an addressing mode.

use crate::graph::{Address, Binary, Graph, Value};
use smallvec::SmallVec;

/// An addressing mode with its registers.
#[derive(Clone, Copy, Debug)]
pub struct Located {
    pub address: Address,
    pub base: Value,
    /// The index, or the step.
    pub index: Option<Value>,
}

/// The ways to write an address, the one that takes in the most arithmetic first. The last is the plain register.
pub fn addresses(graph: &Graph, address: Value) -> SmallVec<[Located; 4]> {
    let mut ways = SmallVec::new();
    let (sum, offset) = graph.base_and_offset(address);
    if let Ok(offset) = i32::try_from(offset) {
        if let Some((a, b)) = graph.binary(sum, Binary::Add).filter(|&(_, b)| !graph.is_constant(b)) {
            let indexed =
                |base, index, shift| Located { address: Address::Indexed { shift, offset }, base, index: Some(index) };
            for (base, scaled) in [(a, b), (b, a)] {
                let shifted = graph.binary_with(scaled, Binary::Shl).filter(|&(_, by)| by <= 4);
                ways.extend(shifted.map(|(index, by)| indexed(base, index, by as u8)));
            }
            ways.push(indexed(a, b, 0));
        }
        ways.push(Located { address: Address::Offset(offset), base: sum, index: None });
    }
    ways.push(Located { address: Address::Offset(0), base: address, index: None });
    ways
}
