//! Shorthand for drafting nodes.

use super::Cx;
use crate::graph::*;
use std::sync::Arc;

impl Cx<'_> {
    pub fn make(&mut self, op: Op, ty: Type, operands: &[Value]) -> Value {
        self.make_with(op, Flags::NONE, ty, operands)
    }

    pub fn make_with(&mut self, op: Op, flags: Flags, ty: Type, operands: &[Value]) -> Value {
        self.draft(op, flags, &[ty], operands).value()
    }

    /// A copy of a node with other operands.
    pub fn rebuild(&mut self, id: NodeId, operands: &[Value]) -> NodeId {
        let node = &self.graph[id];
        self.draft(node.op.clone(), node.flags, &node.types, operands)
    }

    pub fn constant(&mut self, ty: Type, lanes: impl IntoIterator<Item = Lane>) -> Value {
        let lanes: Arc<[Lane]> = lanes.into_iter().collect();
        debug_assert_eq!(lanes.len(), ty.lanes());
        self.make(Op::Const(lanes), ty, &[])
    }

    /// These bits, cut to the lane's width, in every lane.
    pub fn bits(&mut self, ty: Type, bits: u128) -> Value {
        self.constant(ty, std::iter::repeat_n(Lane::Bits(bits & ones(ty.bits())), ty.lanes()))
    }

    /// This integer in every lane.
    pub fn int(&mut self, ty: Type, number: i64) -> Value {
        self.bits(ty, i128::from(number) as u128)
    }

    /// In the DAG, it stands for any bits.
    pub fn poison(&mut self, ty: Type) -> Value {
        self.constant(ty, std::iter::repeat_n(Lane::Poison, ty.lanes()))
    }

    pub fn unary(&mut self, op: Unary, a: Value) -> Value {
        self.make(Op::Unary(op), self.ty(a), &[a])
    }

    pub fn binary(&mut self, op: Binary, a: Value, b: Value) -> Value {
        self.binary_flagged(op, Flags::NONE, a, b)
    }

    pub fn binary_flagged(&mut self, op: Binary, flags: Flags, a: Value, b: Value) -> Value {
        debug_assert_eq!(self.ty(a), self.ty(b), "{op:?}");
        self.make_with(Op::Binary(op), flags, self.ty(a), &[a, b])
    }

    /// `a op bits`.
    pub fn binary_with(&mut self, op: Binary, a: Value, bits: impl Into<u128>) -> Value {
        let b = self.bits(self.ty(a), bits.into());
        self.binary(op, a, b)
    }

    /// All ones in each lane whose flag is set, and zero in the others.
    pub fn widen_flags(&mut self, flags: Value, ty: Type) -> Value {
        let [set, clear] = [-1, 0].map(|number| self.int(ty, number));
        self.select(flags, set, clear)
    }

    pub fn not(&mut self, a: Value) -> Value {
        self.binary_with(Binary::Xor, a, u128::MAX)
    }

    pub fn negate(&mut self, a: Value) -> Value {
        let zero = self.int(self.ty(a), 0);
        self.binary(Binary::Sub, zero, a)
    }

    /// An address plus a number of bytes, in the DAG.
    pub fn offset(&mut self, address: Value, bytes: i64) -> Value {
        let (base, offset) = self.graph.base_and_offset(address);
        match offset.wrapping_add(bytes) {
            0 => base,
            total => self.binary_with(Binary::Add, base, total as u64),
        }
    }

    pub fn cast(&mut self, cast: Cast, a: Value, ty: Type) -> Value {
        self.make(Op::Cast(cast), ty, &[a])
    }

    /// An integer at another width: as it is, truncated, or extended by `extension`.
    pub fn resize(&mut self, extension: Cast, a: Value, bits: u32) -> Value {
        let ty = self.ty(a);
        match ty.bits().cmp(&bits) {
            std::cmp::Ordering::Equal => a,
            _ if let Some(number) = self.graph.number(a).filter(|_| !ty.is_vector()) => self.bits(
                Type::int(bits),
                if extension == Cast::SExt { signed(number, ty.bits()) as u128 } else { number },
            ),
            std::cmp::Ordering::Less => self.cast(extension, a, ty.with_bits(bits)),
            std::cmp::Ordering::Greater => self.cast(Cast::Trunc, a, ty.with_bits(bits)),
        }
    }

    /// Nothing if the type is right already. In the DAG it never stacks one bitcast on another.
    pub fn bitcast(&mut self, mut a: Value, ty: Type) -> Value {
        debug_assert_eq!(self.ty(a).size(), ty.size());
        if self.ty(a) != ty && !self.is_ir() {
            let node = self.node(a.node);
            match &node.op {
                Op::Bitcast => a = node.operands[0],
                Op::Const(lanes) => return self.constant(ty, regroup(lanes, node.ty().bits(), ty.bits())),
                _ => {}
            }
        }
        if self.ty(a) == ty { a } else { self.make(Op::Bitcast, ty, &[a]) }
    }

    /// The low bits of a vector, as a vector of any size.
    pub fn view(&mut self, mut a: Value, ty: Type) -> Value {
        if self.node(a.node).op == Op::Simd(Simd::View) {
            a = self.node(a.node).operands[0];
        }
        match &self.node(a.node).op {
            _ if self.ty(a).size() == ty.size() => self.bitcast(a, ty),
            Op::Const(lanes) if self.ty(a).lane() == ty.lane() => {
                let lanes = lanes.clone();
                self.constant(ty, (0..ty.lanes()).map(|lane| lanes.get(lane).copied().unwrap_or(Lane::Poison)))
            }
            _ => self.simd(Simd::View, ty, &[a]),
        }
    }

    /// As [`Self::view`], but the size and the lanes change in separate nodes, so that lanes can be followed through.
    pub fn recut(&mut self, mut a: Value, ty: Type) -> Value {
        if self.ty(a).size() != ty.size() {
            let node = self.node(a.node);
            if node.op == Op::Bitcast && self.ty(node.operands[0]).is_vector() {
                a = node.operands[0];
            }
            a = self.view(a, self.ty(a).filling(ty.size()));
        }
        self.bitcast(a, ty)
    }

    /// Half 0 or half 1 of a vector, in a register of half the size.
    pub fn half(&mut self, a: Value, index: usize) -> Value {
        let count = self.ty(a).lanes() / 2;
        let ty = self.ty(a).times(count);
        if let Op::Const(lanes) = self.node(a.node).op.clone() {
            return self.constant(ty, lanes[index * count..][..count].iter().copied());
        }
        let upper = (count as i32..2 * count as i32).chain(std::iter::repeat_n(NO_LANE, count));
        let moved = if index == 0 { a } else { self.permute(a, upper) };
        self.view(moved, ty)
    }

    /// The vector that has these two as its halves.
    pub fn concatenate(&mut self, low: Value, high: Value) -> Value {
        let count = self.ty(low).lanes() as i32;
        let [low, high] = [low, high].map(|half| self.view(half, self.ty(half).times(2 * count as usize)));
        self.shuffle(low, high, (0..count).chain(2 * count..3 * count))
    }

    /// `count` lanes from `first` on, with zeros after the last.
    pub fn run_of(&mut self, vector: Value, first: usize, count: usize) -> Value {
        let ty = self.ty(vector);
        if (first, count) == (0, ty.lanes()) {
            return vector;
        }
        let zero = self.int(ty, 0);
        self.shuffle(vector, zero, (first..first + count).map(|lane| lane.min(ty.lanes()) as i32))
    }

    /// The halves of a vector, combined by `op` again and again until they have at most `size` bits.
    pub fn fold_halves(&mut self, op: Binary, mut vector: Value, size: u32) -> Value {
        while self.ty(vector).size() > size {
            let count = self.ty(vector).lanes() as i32 / 2;
            let [low, high] = [0, count].map(|first| self.permute(vector, first..first + count));
            vector = self.binary(op, low, high);
        }
        vector
    }

    /// `whole`, with the first `count` lanes of `run` from lane `first` on.
    pub fn with_run(&mut self, whole: Value, run: Value, first: usize, count: usize) -> Value {
        let lanes = self.ty(whole).lanes();
        let from = |lane: usize| lane.checked_sub(first).filter(|&from| from < count);
        let placed = self.permute(run, (0..lanes).map(|lane| from(lane).map_or(NO_LANE, |from| from as i32)));
        self.shuffle(whole, placed, (0..lanes).map(|lane| (lane + lanes * usize::from(from(lane).is_some())) as i32))
    }

    /// The same bits, as a vector of integer lanes of this width.
    pub fn as_lanes(&mut self, a: Value, bits: u32) -> Value {
        self.bitcast(a, self.ty(a).recut(Type::int(bits)))
    }

    /// A comparison with an `i1` result.
    pub fn compare(&mut self, predicate: Predicate, a: Value, b: Value) -> Value {
        self.make(Op::Compare(predicate), self.ty(a).with_bits(1), &[a, b])
    }

    pub fn select(&mut self, condition: Value, a: Value, b: Value) -> Value {
        self.make(Op::Select, self.ty(a), &[condition, a, b])
    }

    pub fn extract(&mut self, vector: Value, lane: usize) -> Value {
        self.extract_as(vector, lane, self.ty(vector).lane())
    }

    /// A lane, zero-extended to `ty`.
    pub fn extract_as(&mut self, vector: Value, lane: usize, ty: Type) -> Value {
        let index = self.int(Type::I64, lane as i64);
        self.make(Op::Extract, ty, &[vector, index])
    }

    pub fn insert(&mut self, vector: Value, scalar: Value, lane: usize) -> Value {
        let index = self.int(Type::I64, lane as i64);
        self.make(Op::Insert, self.ty(vector), &[vector, scalar, index])
    }

    /// A vector of which only lane 0 is defined.
    pub fn in_first_lane(&mut self, scalar: Value, ty: Type) -> Value {
        let nothing = self.poison(ty);
        self.insert(nothing, scalar, 0)
    }

    pub fn shuffle(&mut self, a: Value, b: Value, mask: impl IntoIterator<Item = i32>) -> Value {
        debug_assert_eq!(self.ty(a), self.ty(b));
        let mask: Arc<[i32]> = mask.into_iter().collect();
        self.make(Op::Shuffle(mask.clone()), self.ty(a).times(mask.len()), &[a, b])
    }

    /// A shuffle of one vector.
    pub fn permute(&mut self, a: Value, mask: impl IntoIterator<Item = i32>) -> Value {
        let nothing = self.poison(self.ty(a));
        self.shuffle(a, nothing, mask)
    }

    pub fn simd(&mut self, simd: Simd, ty: Type, operands: &[Value]) -> Value {
        self.make(Op::Simd(simd), ty, operands)
    }

    /// The address of room on the stack.
    pub fn stack_slot(&mut self, slot: StackSlot) -> Value {
        let block = self.block.unwrap_or(BlockId::ENTRY);
        self.in_block(BlockId::ENTRY);
        let address = self.make(Op::Alloca(Arc::new(slot)), Type::I64, &[]);
        self.in_block(block);
        address
    }

    /// The value and the chain.
    pub fn load(&mut self, access: Access, ty: Type, chain: Value, address: Value) -> (Value, Value) {
        let id = self.draft(Op::Load(access), Flags::NONE, &[ty, Type::CHAIN], &[chain, address]);
        (id.result(0), id.result(1))
    }

    pub fn store(&mut self, access: Access, chain: Value, value: Value, address: Value) -> Value {
        self.make(Op::Store(access), Type::CHAIN, &[chain, value, address])
    }

    /// A chain that comes after all of these.
    pub fn join(&mut self, chains: &[Value]) -> Value {
        match chains {
            [only] => *only,
            _ if chains.len() <= 8 => self.make(Op::Join, Type::CHAIN, chains),
            _ => {
                let groups: Vec<Value> = chains.chunks(8).map(|group| self.join(group)).collect();
                self.join(&groups)
            }
        }
    }
}
