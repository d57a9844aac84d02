//! From nodes of a graph to the text of a rule that starts from them.

use crate::Diagnostic;
use crate::graph::{Effect, Graph, Lane, NodeId, Op, Type, Value, signed};
use crate::notation::{Form, Literal};
use rustc_hash::FxHashMap;

const MOST_LINES: usize = 40;

/// Whether a rule can match and make the node of this value.
pub fn is_expressible(graph: &Graph, value: Value) -> bool {
    let node = &graph[value.node];
    let is_of_ir = match node.op {
        Op::Unary(_) | Op::Binary(_) | Op::Ternary(_) | Op::Cast(_) | Op::Reduce(_) => {
            Form::Op(node.op.clone()).word() != "?"
        }
        Op::Compare(_) => node.ty().lane() == Type::I1,
        Op::Select | Op::Freeze | Op::Bitcast | Op::Extract | Op::Insert | Op::Shuffle(_) => true,
        Op::Intrinsic(_) | Op::Composite(_) | Op::Math(_) => node.op.effect() == Effect::None,
        _ => false,
    };
    is_of_ir && node.types.len() == 1 && graph.types_around(value.node).all(|ty| ty.is_int() || ty.is_float())
}

/// A constant with the same number in all of its lanes suits any number of lanes.
pub fn literal(ty: Type, lanes: &[Lane]) -> Literal {
    let scalar = |lane: Lane| match (lane, ty.format()) {
        (Lane::Poison, _) => Literal::Poison,
        (Lane::Undef, _) => Literal::Undef,
        (Lane::Bits(bits), Some(format)) if format.nearest(format.number(bits)) == bits => {
            Literal::Float(format.number(bits))
        }
        (Lane::Bits(bits), _) => Literal::Int(signed(bits, ty.bits())),
    };
    if lanes.iter().all(|lane| *lane == lanes[0]) {
        return scalar(lanes[0]);
    }
    Literal::Vector(lanes.iter().copied().map(scalar).collect())
}

/// Lines of the short form, with a name for each value.
#[derive(Default)]
struct Writer {
    names: FxHashMap<Value, String>,
    /// The nodes that the source spells out.
    inner: Vec<NodeId>,
    lines: usize,
    text: String,
    leaves: usize,
    is_target: bool,
}

impl Writer {
    /// The text of a value, after any lines that it needs.
    fn operand(&mut self, graph: &Graph, value: Value, name: Option<&str>) -> Result<String, Diagnostic> {
        let node = &graph[value.node];
        if let Some(name) = self.names.get(&value) {
            return Ok(name.clone());
        }
        if let Some(lanes) = graph.lanes(value) {
            return Ok(literal(node.ty(), lanes).show());
        }
        if !(self.is_target || self.inner.contains(&value.node)) || !is_expressible(graph, value) {
            return self.leaf(value);
        }
        self.lines += 1;
        if self.lines > MOST_LINES {
            return Err(Diagnostic::new(format!("the rule would have more than {MOST_LINES} lines")));
        }
        let name = name.map_or_else(|| format!("%t{}", self.lines - 1), str::to_owned);
        let is_call = matches!(node.op, Op::Intrinsic(_) | Op::Composite(_) | Op::Math(_));
        let mut operands = Vec::new();
        for &operand in &node.operands {
            let is_typed = is_call || matches!(node.op, Op::Shuffle(_) | Op::Bitcast) && operands.is_empty();
            let text = self.operand(graph, operand, None)?;
            operands.push(if is_typed { format!("{} {text}", graph.ty(operand)) } else { text });
        }
        let form = Form::Op(node.op.clone());
        let flags: String = node.flags.names().map(|flag| format!("{flag} ")).collect();
        let instruction = match node.op {
            _ if is_call => format!("call {} {}({})", node.ty(), form.word(), operands.join(", ")),
            Op::Bitcast => format!("bitcast {} to {}", operands[0], node.ty()),
            Op::Cast(_) => format!("{} {flags}{} to {}", form.word(), operands[0], node.ty().lane()),
            _ => format!("{} {flags}{}", form.word(), form.arguments(node.flags, &operands)),
        };
        self.text += &format!("{name} = {instruction}\n");
        self.names.insert(value, name.clone());
        Ok(name)
    }

    fn leaf(&mut self, value: Value) -> Result<String, Diagnostic> {
        if self.is_target {
            return Err(Diagnostic::new("this step makes something that the rule language cannot say"));
        }
        let name = match "xyzwabcd".get(self.leaves..=self.leaves) {
            Some(letter) => format!("%{letter}"),
            None => format!("%v{}", self.leaves),
        };
        self.leaves += 1;
        self.names.insert(value, name.clone());
        Ok(name)
    }
}

/// The lines of a rule that matches `root` and the `inner` nodes below it. Its replacement is a value of a later state.
/// Without one, it changes nothing yet.
pub fn rule_text(
    graph: &mut Graph,
    root: Value,
    inner: Vec<NodeId>,
    target: Option<(u32, Value)>,
) -> Result<String, Diagnostic> {
    if !is_expressible(graph, root) {
        let error = Diagnostic::new("a rule cannot start from this node");
        return Err(error.hint("rules are for operations of IR on integers and floats, with no effect"));
    }
    let mut writer = Writer { inner, ..Writer::default() };
    writer.operand(graph, root, Some("%r"))?;
    if writer.leaves == 0 {
        return Err(Diagnostic::new("a rule cannot start from an operation on constants alone"));
    }
    let last = writer.text.lines().last().unwrap_or_default().to_owned();
    writer.text += "=>\n";
    let Some((state, new)) = target else { return Ok(writer.text + &last + "\n") };
    graph.seek(state);
    writer.is_target = true;
    let name = writer.operand(graph, new, Some("%r"))?;
    if name != "%r" {
        writer.text += &format!("%r = {name}\n");
    }
    Ok(writer.text)
}
