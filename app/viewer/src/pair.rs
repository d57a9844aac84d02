//! Draws the two functions of a pair as they are written, with a counterexample on their nodes.

use crate::lanes::Shape;
use crate::picture::subject::{NodeValues, Subject};
use crate::protocol::{Code, Half, Hidden, PairPicture, PairQuery, Query, WrongLane};
use crate::radix::{self, Radix};
use crate::run::Run;
use crate::scene::{Outcome, SceneNode};
use crate::what_if;
use lanescope_core::trace::{NodeId, Pair, Problem, Values};
use lanescope_core::{Diagnostic, Exploration};
use std::ops::Range;

/// Keeps the last pair of a run, so that another size or other values do not compile it again.
#[derive(Default)]
pub struct Pairs {
    last: Option<(Pair, Result<[Function; 2], Diagnostic>)>,
}

struct Function {
    /// It has no steps.
    written: Run,
    result_types: Vec<String>,
    code: Code,
}

impl Pairs {
    /// `None` unless the query asks for a pair and the run has one.
    pub fn picture(&mut self, run: &Run, query: &Query) -> Option<PairPicture> {
        let asked = query.pair.as_ref()?;
        let named = run.pairs.iter().find(|pair| Some(&pair.source) == asked.source.as_ref());
        let pair = named.or(run.pairs.first())?;
        self.last.take_if(|(last, _)| last != pair);
        let (_, functions) = self.last.get_or_insert_with(|| (pair.clone(), read(run, pair)));
        let halves = match functions {
            Ok([source, target]) => {
                Ok([source.half(query.radix, asked, Outcome::Reached), target.half(query.radix, asked, Outcome::Wrong)])
            }
            Err(error) => Err(error.clone()),
        };
        Some(PairPicture { pair: pair.clone(), halves })
    }
}

fn read(run: &Run, pair: &Pair) -> Result<[Function; 2], Diagnostic> {
    let [source, target] = lanescope_core::explore_pair(&run.trace.source, pair)?;
    Ok([Function::new(source, compile(run, &pair.source)), Function::new(target, compile(run, &pair.target))])
}

fn result_types(run: &Run) -> Vec<String> {
    let Some(exit) = run.nodes_in(0).find(|&id| run.is_return(id)) else { return Vec::new() };
    let members = run.node(exit).operands.iter().filter(|&&operand| !run.is_chain(operand));
    members.filter_map(|member| run.node(member.node).types.get(member.result as usize).cloned()).collect()
}

fn compile(run: &Run, name: &str) -> Code {
    if run.trace.options.function.as_deref() == Some(name) {
        return code_of(run);
    }
    match what_if::other_function(&run.trace.source, &run.asked, name) {
        Ok(trace) => code_of(&Run::new(trace, None, None)),
        Err(error) => Code { problem: Some(Problem::Refused(error)), ..Code::default() },
    }
}

fn code_of(run: &Run) -> Code {
    let (mut rows, help) = run.assembly();
    for row in &mut rows {
        row.line.help = row.help.take().map(|index| help[index as usize].clone());
    }
    Code {
        target: run.trace.options.target,
        rows: what_if::body(rows, |row| &row.line),
        problem: run.trace.problem.clone(),
    }
}

impl Function {
    fn new(engine: Exploration, code: Code) -> Self {
        let written = Run::new(engine.trace(), Some(engine.into()), None);
        Self { result_types: result_types(&written), written, code }
    }

    /// `ending` is the outcome of the node at which it returns or stops.
    fn half(&self, radix: Radix, asked: &PairQuery, ending: Outcome) -> Half {
        let run = &self.written;
        let values = self.run_on(asked);
        let lanes = values.as_ref().map(|values| self.lanes(values, radix));
        let hidden = Hidden { chains: !run.nodes_in(0).any(|id| run.has_effect(id)), ..Hidden::default() };
        let plain = Query { screen: asked.screen, hidden, ..Query::default() };
        let mut scene = Subject::new(run, &plain, lanes.as_ref(), Default::default()).column();
        if let Some((values, lanes)) = values.as_ref().zip(lanes.as_ref()) {
            for node in &mut scene.nodes {
                if !self.is_reached(node.id, values) {
                    node.outcome = Outcome::Unreached;
                } else if values.stopped_at == Some(node.id) {
                    node.outcome = ending;
                } else if let Some((own, wrong)) = lanes.get(&node.id).zip(asked.lane) {
                    self.mark(node, own, wrong, ending);
                }
            }
        }
        Half {
            name: run.trace.options.function.clone().unwrap_or_default(),
            first_line: run.first_line(),
            result_types: self.result_types.clone(),
            scene,
            code: self.code.clone(),
        }
    }

    /// The inputs of a link may not suit the function. It is then drawn without values.
    fn run_on(&self, asked: &PairQuery) -> Option<Values> {
        self.written.engine.as_ref()?.values(0, asked.inputs.as_ref()?).ok()
    }

    /// The `ret` that is reached shows the result.
    fn lanes(&self, values: &Values, radix: Radix) -> NodeValues {
        let run = &self.written;
        let mut nodes: NodeValues = values.nodes.iter().cloned().collect();
        for (&id, lanes) in &mut nodes {
            radix.apply(lanes, run.node(id).types.first().map_or("", String::as_str));
        }
        let exit = run.nodes_in(0).find(|&id| run.is_return(id) && self.is_reached(id, values));
        if let Some((exit, mut result)) = exit.zip(values.result.clone()) {
            for (member, ty) in self.result_types.iter().enumerate() {
                radix.apply(result.get_mut(self.lanes_of(member)).unwrap_or_default(), ty);
            }
            nodes.insert(exit, result);
        }
        nodes.extend(values.stopped_at.map(|id| (id, vec!["stops here".into()])));
        nodes
    }

    fn is_reached(&self, id: NodeId, values: &Values) -> bool {
        let was_entered = |block: u32| values.entered.get(block as usize).is_some_and(|&times| times > 0);
        self.written.node(id).block.is_none_or(was_entered)
    }

    /// Marks the wrong lane in the result, and in every vector that is as long as the wrong one.
    fn mark(&self, node: &mut SceneNode, lanes: &[String], wrong: WrongLane, ending: Outcome) {
        let member = self.lanes_of(wrong.member);
        if self.written.is_return(node.id) {
            node.outcome = ending;
            node.marked_lane = radix::place_of(member.start + wrong.lane, lanes, &node.value);
        } else if lanes.len() > 1 && lanes.len() == member.len() {
            node.marked_lane = radix::place_of(wrong.lane, lanes, &node.value);
        }
    }

    /// Where a member lies among all the lanes of the result.
    fn lanes_of(&self, member: usize) -> Range<usize> {
        let length = |ty: &String| Shape::of(ty).map_or(1, |shape| shape.lanes as usize);
        let start = self.result_types.iter().take(member).map(length).sum();
        start..start + self.result_types.get(member).map_or(0, length)
    }
}
