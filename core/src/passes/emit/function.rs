//! One function's instructions.

use super::frame::{Layout, Place};
use super::pool::Pool;
use super::symbols::{self, Access};
use super::uppers::Uppers;
use super::{Line, escaped, lanes};
use crate::graph::*;
use crate::isa::{Backend, Callee, Operand, Syntax};
use std::cell::RefCell;
use std::collections::BTreeSet;

/// `number` tells its local labels from those of the module's other functions.
pub fn function(function: &Function, number: usize, code: &Code, target: &dyn Backend) -> Result<Vec<Line>, String> {
    let (graph, syntax) = (&function.graph, target.syntax());
    let uppers = Uppers::of(graph, code);
    let mut printer = Printer {
        graph,
        target,
        syntax,
        number,
        layout: Layout::new(function, code, &uppers, target)?,
        uppers,
        pool: RefCell::default(),
        lines: Vec::with_capacity(16 + code.blocks.iter().map(|block| block.items.len() + 1).sum::<usize>()),
        scratch: Vec::new(),
    };
    printer.open(function);
    let body = printer.lines.len();
    let starts = printer.blocks(code, |_, _| false);
    if printer.lines.len() > syntax.reach() {
        // A block grows by at most three lines when its branches are made to reach.
        let span = |first: usize, last: usize| starts[last + 1] - starts[first] + 3 * (last + 1 - first);
        printer.lines.truncate(body);
        printer.blocks(code, |from, to| span(from.min(to), from.max(to)) > syntax.reach());
    }
    let (mut lines, own) = (printer.lines, &*function.symbol);
    let size = Line::other(["\t.size\t", &symbols::name(own), ", .-", &symbols::operand(own, syntax)].concat());
    symbols::shielded(own, syntax, &mut lines, |out| out.push(size));
    printer.pool.borrow().write(number, code.vector_bytes, syntax.comment_marker(), &mut lines);
    Ok(lines)
}

fn features_used(graph: &Graph) -> BTreeSet<Feature> {
    let needs = |id| if let Op::Machine(machine) = &graph[id].op { machine.instruction.needs } else { None };
    graph.nodes().filter_map(needs).collect()
}

/// The function itself and its callees, where they take or give a vector in vector registers.
fn vector_functions(function: &Function) -> Vec<&Global> {
    let graph = &function.graph;
    let has_vectors = |signature: &Signature| signature.types().any(Type::is_vector);
    let mut found = Vec::from_iter(has_vectors(&function.signature).then_some(&*function.symbol));
    for id in graph.nodes() {
        if let Op::Call(call) = &graph[id].op
            && has_vectors(&call.signature)
        {
            found.extend(call.callee.as_deref());
        }
    }
    found.order_by(|&global| &global.symbol);
    found.dedup();
    found
}

/// Where a conditional branch goes, and whether it does so when its condition is false.
type Branch<'a> = Option<(&'a str, bool)>;

struct Printer<'a> {
    graph: &'a Graph,
    target: &'a dyn Backend,
    syntax: &'a dyn Syntax,
    number: usize,
    layout: Layout,
    uppers: Uppers,
    pool: RefCell<Pool>,
    lines: Vec<Line>,
    /// Empty, and kept for its room.
    scratch: Vec<String>,
}

/// A node with its registers.
#[derive(Clone, Copy)]
struct Placed<'a> {
    node: &'a Node,
    machine: &'a Machine,
    operands: &'a [Option<Location>],
    results: &'a [Option<Location>],
}

impl Printer<'_> {
    fn label(&self, block: usize) -> String {
        format!(".LBB{}_{block}", self.number)
    }

    /// Everything before the first block.
    fn open(&mut self, function: &Function) {
        let (syntax, own) = (self.syntax, &*function.symbol);
        self.lines.push(symbols::section(own, ".text", Access::Execute));
        self.lines
            .extend(features_used(self.graph).into_iter().filter_map(|each| syntax.enable(each)).map(Line::other));
        if let Some(mark) = syntax.vector_function_mark() {
            self.lines.extend(vector_functions(function).into_iter().map(|global| symbols::directive(mark, global)));
        }
        let align = syntax.function_alignment().max(own.align);
        symbols::shielded(own, syntax, &mut self.lines, |out| symbols::define(own, align, out));
        self.write(None, |printer, out| {
            syntax.prologue(&printer.layout.frame, out);
            if let Some(place) = printer.layout.guard {
                syntax.set_guard(on_stack(place, 8), out);
            }
        });
    }

    /// Gives the line at which each block starts, and the one after the last. `is_far` says whether a branch from one
    /// block may not reach another.
    fn blocks(&mut self, code: &Code, is_far: impl Fn(usize, usize) -> bool) -> Vec<usize> {
        let (syntax, mut starts) = (self.syntax, Vec::with_capacity(code.blocks.len() + 1));
        for (index, block) in code.blocks.iter().enumerate() {
            starts.push(self.lines.len());
            if index > 0 {
                let line = format!("{}:\t{} {}", self.label(index), syntax.comment_marker(), escaped(&block.name));
                self.lines.push(Line::other(line));
            }
            // A branch is turned round if that lets it fall through.
            let (branch, otherwise) = match block.successors[..] {
                [yes, no] if yes == index + 1 => (Some((no, true)), Some(yes)),
                [yes, no] => (Some((yes, false)), Some(no)),
                _ => (None, block.successors.first().copied()),
            };
            match branch {
                Some((taken, inverts)) if is_far(index, taken) => {
                    let past = self.label(index) + "_near";
                    self.items(block, index, Some((&past, !inverts)));
                    self.write(None, |printer, out| syntax.far_jump(&printer.label(taken), out));
                    self.lines.push(Line::other(past + ":"));
                }
                Some((taken, inverts)) => {
                    let label = self.label(taken);
                    self.items(block, index, Some((&label, inverts)));
                }
                None => self.items(block, index, None),
            }
            match otherwise.filter(|&next| next != index + 1) {
                Some(next) if is_far(index, next) => {
                    self.write(None, |printer, out| syntax.far_jump(&printer.label(next), out))
                }
                Some(next) => self.write(None, |printer, out| syntax.jump(&printer.label(next), out)),
                None => {}
            }
        }
        starts.push(self.lines.len());
        starts
    }

    fn write(&mut self, node: Option<NodeId>, instructions: impl FnOnce(&Self, &mut Vec<String>)) {
        let mut out = std::mem::take(&mut self.scratch);
        instructions(self, &mut out);
        let line = |mut text: String| {
            let is_instruction = !text.ends_with(':');
            text.insert_str(0, if is_instruction { "\t" } else { "" });
            Line { is_instruction, node: node.filter(|_| is_instruction), ..Line::other(text) }
        };
        self.lines.extend(out.drain(..).map(line));
        self.scratch = out;
    }

    fn items(&mut self, block: &CodeBlock, index: usize, branch: Branch) {
        for (at, item) in block.items.iter().enumerate() {
            if self.uppers.cleared_before.contains(&(index, at)) {
                self.write(None, |printer, out| printer.syntax.clear_upper_halves(out));
            }
            match *item {
                Item::Move { from, to } => self.copy(from, to, self.uppers.wide_copies.contains(&(index, at))),
                _ => self.item(item, branch),
            }
        }
    }

    fn copy(&mut self, from: Location, to: Location, is_wide: bool) {
        let segments = if is_wide { 2 } else { usize::from(from.width(to)) };
        let ty = match from.register().or(to.register()).map(Register::bank) {
            Some(Bank::Vector) => SEGMENT.times(segments * SEGMENT_BYTES),
            Some(Bank::Float) => Type::F64,
            _ => Type::I64,
        };
        let [from, to] = [from, to].map(|end| match end.register() {
            Some(register) => Operand::Register(register, ty),
            None => on_stack(self.layout.place(end), ty.bytes()),
        });
        self.write(None, |printer, out| printer.syntax.copy(from, to, out));
    }

    fn item(&mut self, item: &Item, branch: Branch) {
        let (syntax, graph) = (self.syntax, self.graph);
        let (id, operands, results) = match item {
            Item::Node { id, operands, results } => (*id, operands, results),
            Item::Mode { mode, states } => {
                let first = self.lines.len();
                self.write(None, |_, out| syntax.set_mode(*mode, out));
                return self.lines[first..].iter_mut().for_each(|line| line.states = states.clone());
            }
            Item::Move { .. } => return,
        };
        match &graph[id].op {
            Op::Return(_) => self.write(Some(id), |printer, out| {
                if let Some(place) = printer.layout.guard {
                    syntax.check_guard(on_stack(place, 8), out);
                }
                syntax.epilogue(&printer.layout.frame, out);
            }),
            Op::Unreachable | Op::Fence(Fence::Trap) => self.write(Some(id), |_, out| syntax.trap(out)),
            Op::Call(call) => {
                let vectors = operands
                    .iter()
                    .filter_map(|&operand| operand?.register())
                    .filter(|register| register.is_vector())
                    .count();
                let vectors = call.signature.variadic.map(|_| vectors);
                let name = call.callee.as_ref().map(|global| (symbols::operand(global, syntax), global.near));
                let callee = match &name {
                    Some((name, near)) => Callee::Symbol { name, near: *near },
                    None => Callee::Register(callee_register(call, operands)),
                };
                self.write(Some(id), |_, out| syntax.call(callee, vectors, out));
            }
            Op::Fence(Fence::Barrier) => {}
            &Op::Fence(fence) => self.write(Some(id), |_, out| out.extend(syntax.fence(fence).map(String::from))),
            Op::StandIn(name) => {
                let line = self.stand_in(name, id, operands, results);
                self.write(Some(id), |_, out| out.push(line));
            }
            Op::Machine(machine) => {
                let placed = Placed { node: &graph[id], machine, operands, results };
                self.write(Some(id), |printer, out| printer.machine(placed, branch, out));
                if let (Some(lanes), Some(line)) = (self.lanes(id, placed), self.lines.last_mut()) {
                    line.text.extend(["\t", syntax.comment_marker(), " ", &lanes]);
                }
            }
            _ => {}
        }
    }

    /// `stand-in xmm0 = name(xmm1, rdi)`, which no assembler takes.
    fn stand_in(&self, name: &str, id: NodeId, operands: &Locations, results: &Locations) -> String {
        let node = &self.graph[id];
        let show = |(place, ty): (&Option<Location>, Type)| match (*place)?.register() {
            Some(register) => Some(self.syntax.register_name(register, ty)),
            None => Some("stack".into()),
        };
        let inputs: Vec<String> =
            operands.iter().zip(node.operands.iter().map(|&value| self.graph.ty(value))).filter_map(show).collect();
        let outputs: Vec<String> = results.iter().zip(node.types.iter().copied()).filter_map(show).collect();
        let equals = if outputs.is_empty() { "" } else { " = " };
        format!("stand-in\t{}{equals}{}({})", outputs.join(", "), escaped(name), inputs.join(", "))
    }

    fn machine(&self, placed: Placed, branch: Branch, out: &mut Vec<String>) {
        let Placed { machine, operands, results, .. } = placed;
        let in_place = |slot| machine.operand_of(slot).is_some_and(|slot| operands.get(slot) == results.first());
        let forms = || (machine.instruction.registers.tied.unwrap_or(0)..).zip(machine.text().split(" || "));
        let has_choices = machine.text().as_bytes().contains(&b'|');
        let template = match has_choices {
            true => forms().find(|&(slot, _)| in_place(slot)).or_else(|| forms().last()).map_or("", |form| form.1),
            false => machine.text(),
        };
        let operand = |name: char| match name {
            't' => Operand::Label(branch.map_or("", |branch| branch.0).into()),
            _ => self.operand(placed, name),
        };
        let is_inverted = branch.is_some_and(|branch| branch.1);
        for line in template.split(';').map(str::trim_ascii_start).filter(|line| !line.is_empty()) {
            let line = if has_choices { &with_one_mnemonic(line, is_inverted) } else { line };
            self.syntax.instruction(line, &operand, out);
        }
    }

    fn operand(&self, placed: Placed, name: char) -> Operand {
        let Placed { node, machine, operands, results } = placed;
        let in_register = |location: Option<Location>, ty| {
            Operand::Register(
                location.and_then(Location::register).expect("the template names an operand that has a register"),
                ty,
            )
        };
        let slot = match name {
            'd'..='g' => return in_register(results[name as usize - 'd' as usize], node.ty()),
            'i' => return Operand::Immediate(machine.immediate.into()),
            'h' => return Operand::Immediate((machine.immediate >> 4).into()),
            'l' => return Operand::Immediate((machine.immediate & 15).into()),
            'a' => return self.address(placed, accessed_bytes(&machine.instruction.meaning).unwrap_or(0)),
            _ => name as u8 - b'0',
        };
        let (Slot { ty, kind }, form) =
            (machine.instruction.slots[usize::from(slot)], machine.instruction.memory.as_ref());
        let Some(index) = machine.operand_of(slot) else {
            return self.address(placed, form.map_or(0, |form| form.bytes.into()));
        };
        let value = node.operands[index];
        match (&self.graph[value.node].op, kind) {
            _ if operands[index].is_some() => in_register(operands[index], ty),
            (_, SlotKind::Register) if let Some(zero) = machine.instruction.registers.zero => {
                Operand::Register(zero, ty)
            }
            (Op::Const(lanes), SlotKind::Immediate(encode)) => {
                Operand::Immediate(common_bits(lanes).and_then(|bits| encode(bits, ty.bits())).unwrap_or(0))
            }
            (Op::Const(lanes), _) => {
                let label = self.pool.borrow_mut().label(self.number, self.graph.ty(value), lanes);
                Operand::Pooled { label, bytes: form.map_or(ty.bytes(), |form| form.bytes.into()) }
            }
            (Op::Symbol(global, offset), _) => {
                Operand::Symbol { name: symbols::operand(global, self.syntax), offset: *offset }
            }
            _ => match self.layout.slots[&value.node] {
                (base, offset) if base == self.target.registers().stack_pointer => Operand::Frame(offset),
                place => on_stack(place, 0),
            },
        }
    }

    fn address(&self, Placed { node, machine, operands, .. }: Placed, bytes: u32) -> Operand {
        let at = machine.base_operand();
        let zero = machine.instruction.registers.zero.filter(|_| self.graph.is_constant(node.operands[at]));
        match (operands[at].and_then(Location::register).or(zero), machine.address) {
            (Some(base), Some(address)) => Operand::Memory {
                base,
                index: operands.get(at + 1).and_then(|&index| index?.register()),
                address,
                bytes,
            },
            (_, address) => {
                let offset = if let Some(Address::Offset(offset)) = address { offset } else { 0 };
                let (base, start) = self.layout.slots[&node.operands[at].node];
                on_stack((base, start.wrapping_add(offset)), bytes)
            }
        }
    }

    /// For a shuffle, where each lane of the result comes from.
    fn lanes(&self, id: NodeId, placed: Placed) -> Option<String> {
        let Placed { machine, operands, results, .. } = placed;
        let (mask, width) = lanes::routing(self.graph, id, machine)?;
        let source = |slot: u8| {
            let bytes = machine.instruction.slots.get(usize::from(slot))?.ty.bytes();
            let register = (*operands.get(machine.operand_of(slot)?)?)?.register()?;
            Some(self.syntax.name(register, bytes))
        };
        let sources = [0, 1].map(|slot| source(slot).unwrap_or_else(|| "mem".into()));
        let result = self.syntax.name((*results.first()?)?.register()?, mask.ty().bytes());
        Some(lanes::comment(&result, &sources, &mask, width))
    }
}

/// `je|jne $t` is `je $t`, or inverted `jne $t`.
fn with_one_mnemonic(line: &str, is_inverted: bool) -> String {
    let (mnemonics, operands) = line.split_at(line.find(' ').unwrap_or(line.len()));
    let (plain, inverted) = mnemonics.split_once('|').unwrap_or((mnemonics, mnemonics));
    [if is_inverted { inverted } else { plain }, operands].concat()
}

fn on_stack((base, offset): Place, bytes: u32) -> Operand {
    Operand::Memory { base, index: None, address: Address::Offset(offset), bytes }
}

/// Where an indirect call has its function. Only the address for results in memory comes after that.
fn callee_register(call: &Call, operands: &Locations) -> Register {
    let has_result_address = matches!(call.passing, Some((_, Delivery::Memory(..))));
    let place = operands[operands.len() - 1 - usize::from(has_result_address)];
    place.and_then(Location::register).expect("every convention has a register for the callee")
}

/// The size of the load or the store in a pattern.
fn accessed_bytes(pattern: &Pattern) -> Option<u32> {
    match pattern {
        Pattern::Node(Op::Load(access), ty, _) => Some(access.memory(*ty).bytes()),
        Pattern::Node(Op::Store(access), _, operands) => Some(access.memory(operands[0].ty()).bytes()),
        Pattern::Node(Op::Simd(Simd::LoadPair | Simd::LoadBySign), ty, _) => Some(ty.bytes()),
        Pattern::Node(Op::Simd(Simd::StorePair), _, operands) => Some(operands[0].ty().bytes()),
        Pattern::Node(_, _, operands) => operands.iter().find_map(accessed_bytes),
        _ => None,
    }
}
