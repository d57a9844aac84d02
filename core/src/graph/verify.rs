//! What must hold of every node in every state: its arity, its types, its chain, and that its operands dominate it.
//!
//! A build with debug assertions asks after each step, of the nodes that the step touched.

use super::*;

/// What a phase may take for granted.
#[derive(Clone, Copy)]
pub struct Rigour<'a> {
    /// Blocks that are newer than this are checked in the next phase.
    pub cfg: &'a Cfg,
    /// Selection drops the bitcasts between vectors, and leaves only their registers to agree.
    pub exact_vectors: bool,
}

type Fault = &'static str;

fn demand(holds: bool, fault: Fault) -> Result<(), Fault> {
    if holds { Ok(()) } else { Err(fault) }
}

impl Graph {
    /// The first fault among the nodes that the last step made or changed.
    pub fn verify_step(&self, rigour: Rigour) -> Result<(), String> {
        let mut touched = Vec::new();
        for &change in self.changes(self.state()) {
            match change {
                Change::Add(id) => touched.push(id),
                Change::Point { at, .. } if self[at.user].operands.len() > WIDE => self.verify_use(at, rigour)?,
                Change::Point { at, .. } => touched.push(at.user),
                Change::Remove(id) => touched.extend(self.uses(id).iter().map(|each| each.user)),
            }
        }
        touched.sort_unstable();
        touched.dedup();
        touched.into_iter().filter(|&id| self.is_alive(id)).try_for_each(|id| self.verify_node(id, rigour))
    }

    /// The first fault of the whole graph.
    pub fn verify(&self, rigour: Rigour) -> Result<(), String> {
        for id in self.nodes() {
            self.verify_node(id, rigour)?;
            if let (Some(from), Some(block)) = (self[id].op.predecessors(), self[id].block) {
                let [mut listed, mut real] = [from, &rigour.cfg.predecessors[block.index()]].map(<[_]>::to_vec);
                listed.sort_unstable();
                real.sort_unstable();
                demand(listed == real, "does not list its block's predecessors")
                    .map_err(|fault| self.blame(id, fault))?;
            }
        }
        Ok(())
    }

    fn blame(&self, id: NodeId, fault: Fault) -> String {
        let operands: Vec<String> = self[id].operands.iter().map(|value| self[value.node].ty().to_string()).collect();
        format!("{:?} of ({}) giving {} {fault}", self[id].op.opcode(), operands.join(", "), self[id].ty())
    }

    fn verify_node(&self, user: NodeId, rigour: Rigour) -> Result<(), String> {
        (0..self[user].operands.len() as u32).try_for_each(|operand| self.verify_use(Use { user, operand }, rigour))?;
        let checked = self.verify_chains(&self[user]).and_then(|()| self.verify_types(&self[user], rigour));
        checked.map_err(|fault| self.blame(user, fault))
    }

    fn verify_use(&self, at: Use, rigour: Rigour) -> Result<(), String> {
        if !self.is_alive(at.user) {
            return Ok(());
        }
        self.verify_edge(at, rigour).map_err(|fault| self.blame(at.user, fault))
    }

    fn verify_edge(&self, at: Use, rigour: Rigour) -> Result<(), Fault> {
        let (user, value) = (&self[at.user], self.used(at));
        let source = &self[value.node];
        demand(self.is_alive(value.node), "uses a node that is gone")?;
        demand((value.result as usize) < source.types.len(), "uses a result that is not there")?;
        demand(self.ty(value) != Type::CHAIN || source.block == user.block, "takes a chain from another block")?;
        let needed_in = match user.op.predecessors() {
            Some(blocks) => {
                demand(rigour.agree(self.ty(value), user.ty()), "merges another type")?;
                Some(*blocks.get(at.operand as usize).ok_or("has an operand for no block")?)
            }
            None => user.block,
        };
        let Some(made_in) = source.block else { return Ok(()) };
        let needed_in = needed_in.ok_or("is a constant that uses an instruction")?;
        let is_known = |block: BlockId| block.index() < rigour.cfg.predecessors.len();
        if made_in != needed_in {
            let dominates = !is_known(made_in) || !is_known(needed_in) || rigour.cfg.dominates(made_in, needed_in);
            return demand(dominates, "is not dominated by an operand");
        }
        let is_before = !source.op.is_terminator() && self.position(value.node) < self.position(at.user);
        demand(is_before || user.op.is_phi(), "comes before an operand")
    }

    fn verify_chains(&self, node: &Node) -> Result<(), Fault> {
        let is_chained = match node.op.meaning() {
            Op::Start => {
                return demand(node.operands.is_empty() && node.types[..] == [Type::CHAIN], "is no bare chain");
            }
            Op::Join => {
                let joins_chains = node.operands.iter().all(|&value| self.ty(value) == Type::CHAIN);
                return demand(joins_chains && node.types[..] == [Type::CHAIN], "joins more than chains");
            }
            Op::Opaque(_) => node.block.is_some() && !node.op.is_phi(),
            Op::Machine(Machine { address: Some(_), .. }) => true,
            op => op.effect() != Effect::None,
        };
        let mut places = node.operands.iter().enumerate().filter(|(_, value)| self.ty(**value) == Type::CHAIN);
        demand(
            places.next().map(|(place, _)| place) == is_chained.then_some(0),
            "lacks its chain, or has a stray one",
        )?;
        demand(places.next().is_none(), "has several chains")?;
        let gives_chain = is_chained && !node.op.is_terminator();
        let count = node.types.iter().filter(|&&ty| ty == Type::CHAIN).count();
        demand(node.chain_result().is_some() == gives_chain && count <= 1, "gives no chain, or a stray one")
    }

    fn verify_types(&self, node: &Node, rigour: Rigour) -> Result<(), Fault> {
        let all = node.operands.iter().map(|&value| self.ty(value));
        let (ty, types): (Type, Vec<Type>) = (node.ty(), all.filter(|&ty| ty != Type::CHAIN).collect());
        let same = |a: Type, b: Type| rigour.agree(a, b);
        let lanewise = |a: Type| !rigour.exact_vectors || (a.is_vector(), a.lanes()) == (ty.is_vector(), ty.lanes());
        // Once types are legal, a narrow lane travels in a wider scalar.
        let holds = |scalar: Type, vector: Type| {
            !scalar.is_vector() && vector.is_vector() && (!rigour.exact_vectors || scalar.bits() >= vector.bits())
        };
        let is_index = |ty: Type| ty.is_int() && !ty.is_vector();
        let is_address = |ty: Type| ty == Type::PTR || ty == Type::I64;
        let fits = match (&node.op, &types[..]) {
            (Op::Const(lanes), []) => lanes.len() == ty.lanes(),
            (Op::Start | Op::Join | Op::Param(_) | Op::Argument { .. } | Op::Jump(_) | Op::Unreachable, []) => true,
            (Op::Symbol(..) | Op::Alloca(_), []) => is_address(ty),
            (Op::Phi(blocks), _) => blocks.len() == types.len(),
            (Op::Unary(_) | Op::Freeze | Op::NoUndef | Op::Materialise, &[a]) => same(a, ty),
            (Op::Binary(_), &[a, b]) => same(a, ty) && same(b, ty),
            (Op::Ternary(_), &[a, b, c]) => same(a, ty) && same(b, ty) && same(c, ty),
            (Op::Cast(_), &[a]) => lanewise(a),
            (Op::Bitcast, &[a]) => a.size() == ty.size(),
            (Op::Compare(_) | Op::Mask(_), &[a, b]) => same(a, b) && lanewise(a),
            (Op::Select, &[condition, a, b]) => {
                same(a, ty) && same(b, ty) && (is_index(condition) || lanewise(condition))
            }
            (Op::Blend, &[mask, a, b]) => same(a, ty) && same(b, ty) && same(mask.as_int(), ty.as_int()),
            (Op::Extract, &[vector, index]) => holds(ty, vector) && is_index(index),
            (Op::Insert, &[vector, scalar, index]) => same(vector, ty) && holds(scalar, ty) && is_index(index),
            (Op::Shuffle(mask), &[a, b]) => {
                let in_range = mask.iter().all(|&lane| (NO_LANE..2 * a.lanes() as i32).contains(&lane));
                same(a, b) && a.lane() == ty.lane() && mask.len() == ty.lanes() && in_range
            }
            (Op::Build, lanes) => lanes.len() == ty.lanes() && lanes.iter().all(|&lane| holds(lane, ty)),
            (Op::Splat, &[scalar]) => holds(scalar, ty),
            (Op::Reduce(_), &[vector] | &[_, vector]) => holds(ty, vector),
            (Op::Gep(gep), _) => types.len() == 1 + gep.steps.len(),
            (Op::Load(_) | Op::Prefetch(_), &[address]) | (Op::Store(_), &[_, address]) => is_address(address),
            (Op::Bulk(..), &[address, _, length]) => is_address(address) && is_index(length),
            (Op::Assume | Op::Branch(_) | Op::Switch(_), &[value]) => is_index(value),
            (Op::Return(None) | Op::Fence(Fence::Barrier), _)
            | (Op::Fence(_), [])
            | (Op::Part(_), [_])
            | (Op::Parts, [_, ..]) => true,
            (Op::Return(Some(delivery)), _) => types.len() == delivery.parts().len().max(1),
            (Op::Masked(masked), _) => masked
                .operands(&types)
                .is_some_and(|its| its.mask == its.vector.unwrap_or(ty).of(Type::I1) && is_address(its.address.lane())),
            (Op::Math(_), &[a] | &[a, _]) => same(a, ty),
            (Op::Call(call), _) => match &call.passing {
                Some((params, _)) => {
                    types.len() == params.iter().map(|param| usize::from(param.places())).sum::<usize>()
                }
                None => types.len() == call.signature.params.len(),
            },
            (Op::Machine(machine), _) => {
                let slots = machine.instruction.slots.len() - usize::from(machine.folded_load().is_some());
                types.len() == slots + machine.address.map_or(0, Address::operands)
            }
            // Their forms are many, and the interpreter demands each of them.
            (Op::Simd(_) | Op::Intrinsic(_) | Op::Composite(_) | Op::Builtin(_), _) => true,
            (Op::Opaque(_) | Op::StandIn(_), _) => true,
            _ => return Err("has the wrong number of operands"),
        };
        demand(fits, "has operands that do not fit it")
    }
}

impl Rigour<'_> {
    fn agree(self, a: Type, b: Type) -> bool {
        // While the DAG is built, pointers become integers one node at a time.
        a.without_pointers() == b.without_pointers() || !self.exact_vectors && a.is_vector() && b.is_vector()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What is wrong once `change` has redirected one use in this function.
    fn fault(user: &str, operand: u32, to: impl Fn(&Graph) -> Value) -> String {
        let source = "define i32 @f(i32 %x, i64 %wide, ptr %p, i1 %c) {\nentry:\n  %first = load i32, ptr %p\n  \
            store i64 %wide, ptr %p\n  br i1 %c, label %side, label %end\nside:\n  %twice = add i32 %x, %first\n  \
            br label %end\nend:\n  %met = phi i32 [ %x, %entry ], [ %twice, %side ]\n  %late = load i32, ptr %p\n  \
            %r = mul i32 %met, %late\n  ret i32 %r\n}";
        let mut graph = crate::pipeline::read(source).unwrap().functions.remove(0).graph;
        let cfg = Cfg::of(&graph);
        let rigour = Rigour { cfg: &cfg, exact_vectors: true };
        assert_eq!(graph.verify(rigour), Ok(()));
        let at = Use { user: named(&graph, user), operand };
        graph.change(Change::Point { at, from: graph.used(at), to: to(&graph) });
        graph.end_step();
        assert_eq!(graph.verify_step(rigour), graph.verify(rigour));
        graph.verify_step(rigour).unwrap_err()
    }

    fn named(graph: &Graph, name: &str) -> NodeId {
        graph.nodes().find(|&id| graph.name(id) == Some(name)).unwrap()
    }

    #[test]
    fn each_kind_of_fault_is_found() {
        for (user, operand, to, result, expected) in [
            ("%r", 0, "%wide", 0, "do not fit"),
            ("%met", 0, "%wide", 0, "merges another type"),
            ("%r", 0, "%twice", 0, "not dominated"),
            ("%met", 0, "%twice", 0, "not dominated"),
            ("%late", 1, "%r", 0, "comes before an operand"),
            ("%late", 0, "%first", 1, "chain from another block"),
            ("%late", 0, "%x", 0, "lacks its chain"),
            ("%r", 1, "%late", 1, "stray"),
        ] {
            let found = fault(user, operand, |graph| named(graph, to).result(result));
            assert!(found.contains(expected), "{user} using {to}: {found}");
        }
    }
}
