//! Prints graphs as IR that LLVM 22 accepts.

use super::constant::widen_float;
use super::intrinsics::{has_edge, reduction_name};
use super::names::Names;
use super::{Item, Module};
use crate::graph::*;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// The `declare` of each intrinsic that the text calls, by name.
type Declarations = BTreeMap<String, String>;

/// The whole module as IR, with each function's graph as it now is. A function that is no longer among the module's
/// is only declared.
pub fn print(module: &Module) -> String {
    let functions: FxHashMap<&str, &Function> = module.functions.iter().map(|each| (&*each.name, each)).collect();
    let (mut text, mut declarations) = (String::new(), Declarations::new());
    let mut last_group = None;
    let mut push = |piece: &str| {
        // Like items stand together, and a blank line stands between groups and around each function.
        let group = piece.bytes().next().filter(|_| !piece.starts_with("define"));
        let is_header = |first: Option<u8>| matches!(first, Some(b's' | b't'));
        if !text.is_empty() && (group.is_none() || group != last_group && !(is_header(group) && is_header(last_group)))
        {
            text.push('\n');
        }
        last_group = group;
        text.push_str(piece.trim_end());
        text.push('\n');
    };
    for item in &module.items {
        match item {
            Item::Text(text) | Item::Function { verbatim: Some(text), .. } => push(text),
            Item::Function { name, declaration, .. } => match functions.get(name.as_str()) {
                Some(function) => push(&definition(function, &mut declarations)),
                None => push(declaration),
            },
        }
    }
    declarations.iter().filter(|(name, _)| !module.declared.contains(*name)).for_each(|(_, text)| push(text));
    text
}

/// One function's `define`, with its graph in the state that it is in.
pub fn print_function(function: &Function) -> String {
    definition(function, &mut Declarations::new())
}

fn definition(function: &Function, declarations: &mut Declarations) -> String {
    let graph = &function.graph;
    let mut all = graph.listing();
    let mut listing: Vec<_> = graph.blocks().map(|block| (block, std::mem::take(&mut all[block.index()]))).collect();
    let mut edges: FxHashMap<(BlockId, BlockId), usize> = FxHashMap::default();
    for (block, nodes) in &mut listing {
        // A pad must be the first instruction after the phis.
        let is_pad = |id: NodeId| matches!(&graph[id].op, Op::Opaque(opaque) if opaque.label.ends_with("pad"));
        nodes.order_by(|&id| (!graph[id].op.is_phi(), !is_pad(id)));
        for to in graph.terminator(*block).map(|id| graph[id].op.successors()).unwrap_or_default() {
            *edges.entry((*block, to)).or_default() += 1;
        }
    }
    let names = Names::new(function, &listing);
    let mut printer = Printer {
        graph,
        signature: &function.signature,
        names,
        edges,
        fields: FxHashMap::default(),
        declarations,
        text: String::new(),
    };
    for (index, piece) in function.header.iter().enumerate() {
        printer.text.push_str(piece);
        printer.text.push_str(printer.names.params.get(index).map_or(" {\n", String::as_str));
    }
    // A phi may name a field before the load that gives it is printed.
    listing.iter().flat_map(|(_, nodes)| nodes).for_each(|&id| printer.name_fields(id));
    for (block, nodes) in &listing {
        if *block != BlockId::ENTRY || !printer.names.entry_is_implied {
            let gap = if *block == BlockId::ENTRY { "" } else { "\n" };
            printer.text += &format!("{gap}{}:\n", &printer.names.blocks[block][1..]);
        }
        nodes.iter().for_each(|&id| printer.node(id));
    }
    printer.text + "}\n"
}

struct Printer<'a> {
    graph: &'a Graph,
    signature: &'a Signature,
    names: Names,
    /// How many ways lead from one block to another. A phi needs an entry for each.
    edges: FxHashMap<(BlockId, BlockId), usize>,
    /// The names of the results of nodes that have several.
    fields: FxHashMap<Value, String>,
    declarations: &'a mut Declarations,
    text: String,
}

fn results(node: &Node) -> &[Type] {
    &node.types[..node.chain_result().unwrap_or(node.types.len())]
}

fn joined(parts: impl IntoIterator<Item = String>) -> String {
    parts.into_iter().collect::<Vec<_>>().join(", ")
}

fn result_type(types: &[Type]) -> String {
    match types {
        [] => "void".into(),
        [only] => only.to_string(),
        _ => format!("{{ {} }}", joined(types.iter().map(Type::to_string))),
    }
}

/// The aggregate that a node's results are the members of, if they have a type of their own.
fn named_aggregate(node: &Node) -> Option<&Aggregate> {
    match &node.op {
        Op::Call(call) => call.signature.result_aggregate.as_deref(),
        Op::Opaque(opaque) => opaque.aggregate.as_deref(),
        _ => None,
    }
}

impl Printer<'_> {
    fn name_fields(&mut self, id: NodeId) {
        let count = results(&self.graph[id]).len();
        let is_aggregate = count > 1 || named_aggregate(&self.graph[id]).is_some();
        for value in (0..count).map(|field| id.result(field)).filter(|_| is_aggregate) {
            if self.graph.uses_of(value).any(|each| !self.returns_whole(each.user, id)) {
                let name = self.names.claim(None, || format!("%t{}.{}", id.0, value.result));
                self.fields.insert(value, name);
            }
        }
    }

    /// These values are all the results of one node, which has the aggregate's type.
    fn is_as_given(&self, id: NodeId, aggregate: &Aggregate, values: &[Value]) -> bool {
        let node = &self.graph[id];
        let own = named_aggregate(node).map_or_else(|| result_type(results(node)), |own| own.text.clone());
        own == aggregate.text && values.iter().copied().eq((0..values.len()).map(|result| id.result(result)))
    }

    fn returns_whole(&self, user: NodeId, id: NodeId) -> bool {
        let (Op::Return(_), Some(aggregate)) = (&self.graph[user].op, &self.signature.result_aggregate) else {
            return false;
        };
        self.names.nodes.contains_key(&id) && self.is_as_given(id, aggregate, &self.graph[user].operands[1..])
    }

    fn value(&self, value: Value) -> String {
        let node = &self.graph[value.node];
        match &node.op {
            Op::Const(lanes) => constant(node.ty(), lanes),
            Op::Symbol(global, 0) => global.written.clone(),
            Op::Symbol(global, offset) => {
                format!("getelementptr (i8, ptr {}, i64 {offset})", global.written)
            }
            Op::Build if node.block.is_none() => format!("<{}>", self.typed_list(&node.operands)),
            Op::Opaque(opaque) if node.block.is_none() => self.pieces(node, opaque),
            _ => self.fields.get(&value).or(self.names.nodes.get(&value.node)).map_or("poison", String::as_str).into(),
        }
    }

    fn typed(&self, value: Value) -> String {
        format!("{} {}", self.graph.ty(value), self.value(value))
    }

    fn typed_list(&self, values: &[Value]) -> String {
        joined(values.iter().map(|&value| self.typed(value)))
    }

    fn label(&self, block: BlockId) -> String {
        self.names.blocks.get(&block).cloned().unwrap_or_else(|| format!("%{}", self.graph.block(block).name))
    }

    fn pieces(&self, node: &Node, opaque: &Opaque) -> String {
        let piece = |piece: &Piece| match piece {
            Piece::Text(text) => text.clone(),
            Piece::Operand(index) => self.value(node.operands[*index as usize]),
            Piece::Block(block) => self.label(*block),
        };
        opaque.pieces.iter().map(piece).collect()
    }

    fn line(&mut self, name: Option<&str>, text: &str) {
        self.text.extend(["  ", name.unwrap_or_default(), if name.is_some() { " = " } else { "" }, text, "\n"]);
    }

    fn node(&mut self, id: NodeId) {
        let node = &self.graph[id];
        let Some(text) = self.instruction(id) else { return };
        // A call that gives an empty struct has no result here, but would take a number if it had no name.
        let unused = |names: &mut Names| names.claim(None, || format!("%t{}", id.0));
        let name =
            self.names.nodes.get(&id).cloned().or_else(|| named_aggregate(node).map(|_| unused(&mut self.names)));
        self.line(name.as_deref(), &text);
        for field in 0..node.types.len() {
            if let (Some(own), Some(whole)) = (self.fields.get(&id.result(field)).cloned(), &name) {
                let (ty, path) = match named_aggregate(node) {
                    Some(aggregate) => (aggregate.text.clone(), aggregate.members[field].path(", ")),
                    None => (result_type(results(node)), field.to_string()),
                };
                self.line(Some(&own), &format!("extractvalue {ty} {whole}, {path}"));
            }
        }
    }

    fn instruction(&mut self, id: NodeId) -> Option<String> {
        let (graph, node) = (self.graph, &self.graph[id]);
        let ty = node.ty();
        let chained = node.operands.first().is_some_and(|&first| graph.ty(first) == Type::CHAIN);
        let operands = &node.operands[usize::from(chained)..];
        let flags: String = node.flags.names().flat_map(|name| [" ", name]).collect();
        Some(match &node.op {
            Op::Start | Op::Join => return None,
            &Op::Param(index) => self.member_of_parameter(index as usize)?,
            Op::Phi(blocks) => format!("phi{flags} {ty} {}", self.entries(node, blocks)),
            Op::Opaque(opaque) => match &opaque.predecessors {
                Some(blocks) => format!("{} {}", self.pieces(node, opaque), self.entries(node, blocks)),
                None => self.pieces(node, opaque),
            },
            Op::Unary(Unary::FNeg) => format!("fneg{flags} {}", self.typed(operands[0])),
            Op::Unary(op) => {
                let edge = has_edge(*op).then(|| (Type::I1, node.flags.has(Flags::EDGE_IS_POISON).to_string()));
                self.call(node, &format!("llvm.{}{}", op.name(), suffix(ty)), operands, edge)
            }
            Op::Binary(op) => self.binary(node, *op, self.value(operands[0]), self.value(operands[1])),
            Op::Ternary(op) => self.call(node, &format!("llvm.{}{}", op.name(), suffix(ty)), operands, None),
            Op::Cast(cast @ (Cast::FpToSiSat | Cast::FpToUiSat)) => {
                let name = format!("llvm.{}{}{}", cast.name(), suffix(ty), suffix(graph.ty(operands[0])));
                self.call(node, &name, operands, None)
            }
            Op::Cast(cast) => format!("{}{flags} {} to {ty}", cast.name(), self.typed(operands[0])),
            Op::Bitcast => format!("bitcast {} to {ty}", self.typed(operands[0])),
            Op::Compare(predicate) => {
                let opcode = if predicate.is_float() { "fcmp" } else { "icmp" };
                format!("{opcode}{flags} {} {}, {}", predicate.name(), self.typed(operands[0]), self.value(operands[1]))
            }
            Op::Select => format!("select{} {}", if ty.is_float() { &flags } else { "" }, self.typed_list(operands)),
            Op::Freeze => format!("freeze {}", self.typed(operands[0])),
            Op::Extract => format!("extractelement {}", self.typed_list(operands)),
            Op::Insert => format!("insertelement {}", self.typed_list(operands)),
            Op::Shuffle(mask) => {
                let lanes: Vec<Lane> =
                    mask.iter().map(|&lane| u128::try_from(lane).map_or(Lane::Poison, Lane::Bits)).collect();
                let mask = Type::I32.times(lanes.len());
                format!("shufflevector {}, {mask} {}", self.typed_list(operands), listed(mask, &lanes))
            }
            Op::Reduce(op) => self.reduction(id, *op),
            Op::Gep(gep) => format!("getelementptr{flags} {}, {}", gep.element, self.typed_list(operands)),
            Op::Alloca(slot) => format!("alloca {}, align {}", slot.text, slot.align),
            Op::Load(access) => {
                let (before, after) = access_words(access);
                format!("load{before} {ty}, {}{after}", self.typed(operands[0]))
            }
            Op::Store(access) => {
                let (before, after) = access_words(access);
                format!("store{before} {}{after}", self.typed_list(operands))
            }
            Op::Bulk(bulk, access) => self.bulk(node, *bulk, *access),
            Op::Assume => self.call(node, "llvm.assume", operands, None),
            Op::Intrinsic(intrinsic) => {
                let mut arguments = operands.to_vec();
                intrinsic.order.iter().zip(operands).for_each(|(&argument, &value)| arguments[argument] = value);
                self.call(node, &intrinsic.name, &arguments, None)
            }
            Op::Composite(composite)
                if let Some((name, predicate)) =
                    composite.name.split_once(' ').filter(|_| composite.name.starts_with("llvm.vp.")) =>
            {
                let mut arguments: Vec<_> =
                    operands.iter().map(|&value| (graph.ty(value).to_string(), self.value(value))).collect();
                arguments.insert(2, ("metadata".into(), format!("!\"{predicate}\"")));
                self.call_with_text(node, name, arguments)
            }
            Op::Composite(composite) => self.call(node, &composite.name, operands, None),
            Op::Math(op) => {
                let exponent = matches!(op, Math::Powi | Math::Ldexp).then(|| suffix(graph.ty(operands[1])));
                let name = format!("llvm.{}{}{}", op.name(), suffix(ty), exponent.unwrap_or_default());
                self.call(node, &name, operands, None)
            }
            &Op::Masked(masked) if masked.has_length => self.predicated(node, masked),
            &Op::Masked(masked) => self.masked(node, masked),
            Op::Fence(Fence::Ordering(order)) => format!("fence {}", order.name()),
            Op::Builtin(builtin) => {
                let overloaded = operands.last().map_or(String::new(), |&last| suffix(graph.ty(last)));
                self.call(node, &format!("llvm.{}{overloaded}", builtin.name()), operands, None)
            }
            Op::Prefetch(hint) => {
                let numbers = [hint.is_write.into(), hint.locality, hint.is_data.into()]
                    .map(|number| (Type::I32, number.to_string()));
                let arguments = [(Type::PTR, self.value(operands[0]))].into_iter().chain(numbers).collect();
                self.call_with(node, "llvm.prefetch.p0", arguments)
            }
            Op::Call(call) => self.plain_call(id, call, operands),
            Op::Jump(block) => format!("br label {}", self.label(*block)),
            Op::Branch([yes, no]) => {
                format!("br {}, label {}, label {}", self.typed(operands[0]), self.label(*yes), self.label(*no))
            }
            Op::Switch(switch) => {
                let ty = graph.ty(operands[0]);
                let case = |&(case, to): &(u128, BlockId)| {
                    format!("    {ty} {}, label {}\n", scalar(ty, Lane::Bits(case)), self.label(to))
                };
                let cases: String = switch.cases.iter().map(case).collect();
                format!("switch {}, label {} [\n{cases}  ]", self.typed(operands[0]), self.label(switch.default))
            }
            Op::Return(_) if let Some(aggregate) = &self.signature.result_aggregate => {
                format!("ret {} {}", aggregate.text, self.put_together(id, aggregate, operands))
            }
            Op::Return(_) if operands.is_empty() => "ret void".into(),
            Op::Return(_) => format!("ret {}", self.typed_list(operands)),
            Op::Unreachable => "unreachable".into(),
            // Not IR. It can only be here through a rule's fault, which the text should show and not hide.
            op => format!("{:?} {}", op.opcode(), self.typed_list(operands)).to_ascii_lowercase(),
        })
    }

    /// The `extractvalue` that gives a parameter's value, if that is a member of an aggregate.
    fn member_of_parameter(&self, index: usize) -> Option<String> {
        let mut arguments = self.signature.arguments().into_iter().zip(&self.names.params);
        let ((places, aggregate), name) = arguments.find(|((places, _), _)| places.contains(&index))?;
        let aggregate = aggregate?;
        Some(format!("extractvalue {} {name}, {}", aggregate.text, aggregate.members[index - places.start].path(", ")))
    }

    /// Prints the `insertvalue`s that make an aggregate for a node, and gives its name.
    fn put_together(&mut self, user: NodeId, aggregate: &Aggregate, values: &[Value]) -> String {
        let first = values.first().map(|value| value.node);
        if let Some(whole) =
            first.filter(|&id| self.is_as_given(id, aggregate, values)).and_then(|id| self.names.nodes.get(&id))
        {
            return whole.clone();
        }
        let mut whole = String::from("poison");
        for (member, &value) in aggregate.members.iter().zip(values) {
            if self.graph.lanes(value).is_some_and(|lanes| lanes.iter().all(|lane| *lane == Lane::Poison)) {
                continue;
            }
            let name = self.names.claim(None, || format!("%t{}.{}", user.0, member.path(".")));
            self.line(
                Some(&name),
                &format!("insertvalue {} {whole}, {}, {}", aggregate.text, self.typed(value), member.path(", ")),
            );
            whole = name;
        }
        whole
    }

    fn plain_call(&mut self, id: NodeId, call: &Call, operands: &[Value]) -> String {
        let mut arguments = Vec::new();
        for (text, (places, aggregate)) in call.text[1..].iter().zip(call.signature.arguments()) {
            let value = match aggregate {
                Some(aggregate) => self.put_together(id, aggregate, &operands[places]),
                None => self.value(operands[places.start]),
            };
            arguments.push(format!("{text} {value}"));
        }
        let callee = match (&call.callee, &call.barrier) {
            (Some(callee), _) => callee.written.clone(),
            (None, Some(barrier)) => barrier.text.clone(),
            (None, None) => self.value(operands[operands.len() - 1]),
        };
        let after = call.text.last().map_or("", String::as_str);
        format!("call {} {callee}({}) {after}", call.text[0], joined(arguments)).trim_end().into()
    }

    fn masked(&mut self, node: &Node, masked: Masked) -> String {
        let [vector, mut address, mask] =
            [1, 2, 3].map(|index| (self.graph.ty(node.operands[index]), self.value(node.operands[index])));
        address.1 = format!("align {} {}", masked.align, address.1);
        let pointer = if masked.spread == Spread::Packed { String::new() } else { suffix(address.0) };
        let name = format!("llvm.{}{}{pointer}", masked.name(), suffix(vector.0));
        self.call_with(
            node,
            &name,
            if masked.is_store { vec![vector, address, mask] } else { vec![address, mask, vector] },
        )
    }

    fn predicated(&mut self, node: &Node, masked: Masked) -> String {
        let mut arguments: Vec<_> =
            node.operands[1..].iter().map(|&value| (self.graph.ty(value), self.value(value))).collect();
        let at = usize::from(masked.is_store);
        let vector = if masked.is_store { arguments[0].0 } else { node.ty() };
        let stride = if masked.spread == Spread::Strided { suffix(arguments[at + 1].0) } else { String::new() };
        let name = format!("llvm.{}{}{}{stride}", masked.name(), suffix(vector), suffix(arguments[at].0));
        arguments[at].1 = format!("align {} {}", masked.align, arguments[at].1);
        self.call_with(node, &name, arguments)
    }

    fn entries(&self, phi: &Node, blocks: &[BlockId]) -> String {
        let entry = |(&from, &value): (&BlockId, &Value)| {
            let count = phi.block.and_then(|to| self.edges.get(&(from, to))).copied().unwrap_or(0);
            std::iter::repeat_n(format!("[ {}, {} ]", self.value(value), self.label(from)), count)
        };
        joined(blocks.iter().zip(&phi.operands).flat_map(entry))
    }

    fn binary(&mut self, node: &Node, op: Binary, left: String, right: String) -> String {
        let ty = node.ty();
        if !op.is_instruction() {
            return self.call_with(node, &format!("llvm.{}{}", op.name(), suffix(ty)), vec![(ty, left), (ty, right)]);
        }
        let flags: String = node.flags.names().flat_map(|name| [" ", name]).collect();
        format!("{}{flags} {ty} {left}, {right}", op.name())
    }

    /// In IR, `fadd` and `fmul` always have a start value, and the other reductions never have one.
    fn reduction(&mut self, id: NodeId, op: Binary) -> String {
        let node = &self.graph[id];
        let (ty, vector) = (node.ty(), node.operands[node.operands.len() - 1]);
        let start = (node.operands.len() == 2).then(|| self.value(node.operands[0]));
        let name = format!("llvm.vector.reduce.{}{}", reduction_name(op), suffix(self.graph.ty(vector)));
        let vector = (self.graph.ty(vector), self.value(vector));
        if let Binary::FAdd | Binary::FMul = op {
            let start = start.unwrap_or_else(|| if op == Binary::FAdd { "-0.0" } else { "1.0" }.into());
            return self.call_with(node, &name, vec![(ty, start), vector]);
        }
        let call = self.call_with(node, &name, vec![vector]);
        let Some(start) = start else { return call };
        let partial = self.names.claim(None, || format!("%t{}.lanes", id.0));
        self.line(Some(&partial), &call);
        self.binary(node, op, start, partial)
    }

    fn bulk(&mut self, node: &Node, bulk: Bulk, access: Access) -> String {
        let name = match bulk {
            Bulk::Copy if node.flags.has(Flags::INLINE) => "memcpy.inline.p0.p0",
            Bulk::Set if node.flags.has(Flags::INLINE) => "memset.inline.p0",
            Bulk::Copy => "memcpy.p0.p0",
            Bulk::Move => "memmove.p0.p0",
            Bulk::Set => "memset.p0",
        };
        let argument = |&value: &Value| match self.graph.ty(value) {
            Type::PTR => (Type::PTR, format!("align {} {}", access.align, self.value(value))),
            ty => (ty, self.value(value)),
        };
        let arguments =
            node.operands[1..].iter().map(argument).chain([(Type::I1, access.volatile.to_string())]).collect();
        self.call_with(node, &format!("llvm.{name}{}", suffix(self.graph.ty(node.operands[3]))), arguments)
    }

    fn call(&mut self, node: &Node, name: &str, operands: &[Value], last: Option<(Type, String)>) -> String {
        let arguments = operands.iter().map(|&value| (self.graph.ty(value), self.value(value))).chain(last).collect();
        self.call_with(node, name, arguments)
    }

    fn call_with(&mut self, node: &Node, name: &str, arguments: Vec<(Type, String)>) -> String {
        self.call_with_text(node, name, arguments.into_iter().map(|(ty, value)| (ty.to_string(), value)).collect())
    }

    fn call_with_text(&mut self, node: &Node, name: &str, arguments: Vec<(String, String)>) -> String {
        let returns = result_type(results(node));
        if !self.declarations.contains_key(name) {
            let params = joined(arguments.iter().map(|argument| argument.0.clone()));
            self.declarations.insert(name.into(), format!("declare {returns} @{name}({params})"));
        }
        let flags = if node.ty().is_float() { node.flags & Flags::FAST } else { Flags::NONE };
        let flags: String = flags.names().flat_map(|name| [" ", name]).collect();
        format!(
            "call{flags} {returns} @{name}({})",
            joined(arguments.iter().map(|(ty, value)| format!("{ty} {value}")))
        )
    }
}

/// What stands before the operands of a load or a store, and after them.
fn access_words(access: &Access) -> (&'static str, String) {
    match access.atomic {
        Some(Atomic { order, is_volatile }) => (
            if is_volatile { " atomic volatile" } else { " atomic" },
            format!(" {}, align {}", order.name(), access.align),
        ),
        None => (if access.volatile { " volatile" } else { "" }, format!(", align {}", access.align)),
    }
}

/// A constant without its type.
pub fn constant(ty: Type, lanes: &[Lane]) -> String {
    match lanes[0] {
        lane if !ty.is_vector() => scalar(ty, lane),
        lane @ Lane::Bits(1..) if lanes.iter().all(|each| *each == lane) => {
            format!("splat ({} {})", ty.lane(), scalar(ty, lane))
        }
        _ => listed(ty, lanes),
    }
}

fn listed(ty: Type, lanes: &[Lane]) -> String {
    match lanes[0] {
        lane if lanes.iter().any(|each| *each != lane) => {}
        Lane::Bits(0) => return "zeroinitializer".into(),
        Lane::Bits(_) => {}
        lane => return scalar(ty, lane),
    }
    let lane_type = ty.lane().to_string();
    format!("<{}>", joined(lanes.iter().map(|&lane| [&*lane_type, " ", &scalar(ty, lane)].concat())))
}

fn scalar(ty: Type, lane: Lane) -> String {
    match (lane, ty.kind) {
        (Lane::Undef, _) => "undef".into(),
        (Lane::Poison, _) => "poison".into(),
        (Lane::Bits(bits), Kind::Int) if ty.bits() == 1 => (bits == 1).to_string(),
        (Lane::Bits(0), Kind::Ptr) => "null".into(),
        (Lane::Bits(bits), Kind::Ptr) => format!("inttoptr (i64 {} to ptr)", bits as i64),
        (Lane::Bits(bits), Kind::F16) => format!("0xH{bits:04X}"),
        (Lane::Bits(bits), Kind::F32) => float(widen_float(bits as u32)),
        (Lane::Bits(bits), Kind::F64) => float(bits as u64),
        (Lane::Bits(bits), _) => signed(bits, ty.bits().max(1)).to_string(),
    }
}

/// As LLVM writes it: six decimals if they are exact, else the bits.
fn float(bits: u64) -> String {
    let decimal = format!("{:.6e}", f64::from_bits(bits));
    match decimal.split_once('e').and_then(|(digits, exponent)| Some((digits, exponent.parse::<i32>().ok()?))) {
        Some((digits, exponent)) if decimal.parse().map(f64::to_bits) == Ok(bits) => format!("{digits}e{exponent:+03}"),
        _ => format!("0x{bits:016X}"),
    }
}
