//! Finding inputs that set a wire: by trying them where they are few, and else with the SAT solver.

use super::gates::{Gate, Gates, Wire};
use super::{Answer, Effort};
use crate::graph::mix;
use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};

/// The solver is stopped after so many conflicts, to see whether effort is left. Each turn is twice as long as the last.
const TURNS: std::ops::RangeInclusive<u32> = 100..=3200;
/// Simulating so many gates takes about as long as one of the solver's propagations.
const GATES_PER_PROPAGATION: u64 = 32;
/// Making a gate and its clauses takes about as long as so many propagations.
const PROPAGATIONS_PER_GATE: u64 = 4;

/// The conflicts that are left in a turn.
#[derive(Default)]
struct Turn(u32);

impl Callbacks for Turn {
    fn on_new_clause(&mut self, _: &[Lit], kind: ClauseKind) {
        self.0 = self.0.saturating_sub((kind == ClauseKind::Learnt).into());
    }

    fn stop(&self) -> bool {
        self.0 == 0
    }
}

/// A word for each gate, whose lowest bit is its value.
pub type Values = Vec<u64>;

pub fn satisfy(gates: &Gates, goal: Wire, effort: &mut Effort) -> Answer<Values> {
    let cone = gates.cone(goal);
    let inputs: Vec<usize> = cone.iter().copied().filter(|&gate| gates.all[gate] == Gate::Input).collect();
    effort.spend(PROPAGATIONS_PER_GATE * cone.len() as u64);
    let trial = Trial { gates, goal, cone: &cone, inputs: &inputs };
    let rounds = 1u64.checked_shl(inputs.len().saturating_sub(6) as u32).unwrap_or(u64::MAX);
    let cost = rounds.saturating_mul(cone.len() as u64) / GATES_PER_PROPAGATION;
    if cost > cone.len() as u64 {
        if let Some(values) = trial.run(3, |round, input| sparse(round, input as u64)) {
            return Answer::Possible(values);
        }
        // The solver often needs far less than trying everything would, so it has a share of that first.
        let is_affordable = cost <= effort.left;
        let share = if is_affordable { cost / 4 } else { effort.left };
        match effort.within(share, |effort| trial.solve(effort)) {
            Answer::GaveUp if is_affordable => {}
            answer => return answer,
        }
    }
    effort.spend(cost);
    trial.run(rounds, counting).map_or(Answer::Impossible, Answer::Possible)
}

/// Random bits, of which fewer are set in the first round and more in the last.
fn sparse(round: u64, input: u64) -> u64 {
    let random = |salt: u64| mix(mix(input) + 4 * round + salt);
    match round {
        0 => random(1) & random(2) & random(3),
        1 => random(1),
        _ => random(1) | random(2),
    }
}

/// Bit `input` of the 64 numbers from `64 * round` on.
fn counting(round: u64, input: usize) -> u64 {
    match input.checked_sub(6) {
        Some(place) => (round >> place & 1).wrapping_neg(),
        // 0xaaaa…, 0xcccc…, 0xf0f0… and so on.
        None => !(u64::MAX / ((1 << (1 << input)) + 1)),
    }
}

struct Trial<'a> {
    gates: &'a Gates,
    goal: Wire,
    cone: &'a [usize],
    inputs: &'a [usize],
}

impl Trial<'_> {
    /// `pattern` gives 64 values for an input in a round.
    fn run(&self, rounds: u64, pattern: impl Fn(u64, usize) -> u64) -> Option<Values> {
        let mut values = vec![0; self.gates.all.len()];
        for round in 0..rounds {
            self.inputs.iter().enumerate().for_each(|(input, &gate)| values[gate] = pattern(round, input));
            self.gates.simulate(self.cone.iter().copied(), &mut values);
            let hits = self.goal.read(&values);
            if hits != 0 {
                return Some(self.values(|gate| values[gate] >> hits.trailing_zeros() & 1 != 0));
            }
        }
        None
    }

    /// Those of all gates. An input that the goal does not depend on is clear.
    fn values(&self, is_set: impl Fn(usize) -> bool) -> Values {
        let mut values = vec![0; self.gates.all.len()];
        self.inputs.iter().for_each(|&gate| values[gate] = is_set(gate).into());
        self.gates.simulate(0..values.len(), &mut values);
        values
    }

    fn solve(&self, effort: &mut Effort) -> Answer<Values> {
        let options = SolverOpts { min_learnts_lim: 4000, ..SolverOpts::default() };
        let mut solver = Solver::new(options, Turn::default());
        let literals = self.encode(&mut solver);
        let (mut conflicts, mut spent) = (*TURNS.start(), 0);
        while effort.left > 0 {
            solver.cb_mut().0 = conflicts;
            let found = solver.solve_limited(&[]);
            effort.spend(solver.num_propagations() - spent);
            spent = solver.num_propagations();
            if found == lbool::TRUE {
                return Answer::Possible(self.values(|gate| solver.value_lit(literals[gate]) == lbool::TRUE));
            } else if found == lbool::FALSE {
                return Answer::Impossible;
            }
            conflicts = (2 * conflicts).min(*TURNS.end());
        }
        Answer::GaveUp
    }

    /// Gives the solver a variable for each gate, clauses that tie it to the gate's inputs, and the goal.
    fn encode(&self, solver: &mut Solver<Turn>) -> Vec<Lit> {
        let mut literals = vec![Lit::UNDEF; self.gates.all.len()];
        let mut buffer = Vec::new();
        let mut require = |solver: &mut Solver<Turn>, clauses: &[&[Lit]]| {
            for &clause in clauses {
                clause.clone_into(&mut buffer);
                solver.add_clause_reuse(&mut buffer);
            }
        };
        for &gate in self.cone {
            let out = Lit::new(solver.new_var_default(), true);
            literals[gate] = out;
            let literal = |wire: Wire| literals[wire.gate()] ^ wire.is_inverted();
            match self.gates.all[gate] {
                Gate::Input => {}
                Gate::False => require(solver, &[&[!out]]),
                Gate::And(wires) => {
                    let [a, b] = wires.map(literal);
                    require(solver, &[&[!out, a], &[!out, b], &[out, !a, !b]]);
                }
                Gate::Xor(wires) => {
                    let [a, b] = wires.map(literal);
                    require(solver, &[&[!out, a, b], &[!out, !a, !b], &[out, !a, b], &[out, a, !b]]);
                }
                Gate::Choose(wires) => {
                    let [c, a, b] = wires.map(literal);
                    require(solver, &[&[!out, !c, a], &[!out, c, b], &[!out, a, b]]);
                    require(solver, &[&[out, !c, !a], &[out, c, !b], &[out, !a, !b]]);
                }
                Gate::Majority(wires) => {
                    let [a, b, c] = wires.map(literal);
                    require(solver, &[&[!out, a, b], &[!out, a, c], &[!out, b, c]]);
                    require(solver, &[&[out, !a, !b], &[out, !a, !c], &[out, !b, !c]]);
                }
            }
        }
        require(solver, &[&[literals[self.goal.gate()] ^ self.goal.is_inverted()]]);
        literals
    }
}
