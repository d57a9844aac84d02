//! Building the DAG: taking out what only IR has.

mod addresses;
pub mod calls;
mod control;
mod floats;

use crate::Diagnostic;
use crate::graph::{Function, Op, Opcode};
use crate::isa::{Backend, Convention, Role};
use crate::rewrite::Rule;

/// Parameters are all live at once, and the register allocator takes time in the square of so many.
const MOST_PARAMETERS: usize = 8192;

pub static RULES: &[&[Rule]] = &[addresses::RULES, calls::RULES, control::RULES, floats::RULES];

/// Where a function's arguments and result go, or else the first thing in it that no code can be made for.
pub fn admit(function: &Function, target: &dyn Backend) -> Result<Convention, Diagnostic> {
    let graph = &function.graph;
    let at_name = |why: String| Diagnostic::new(why).at(function.span);
    function.refusal.clone().map_or(Ok(()), Err)?;
    if function.signature.params.len() > MOST_PARAMETERS {
        return Err(at_name(format!("the function has too many parameters: the limit is {MOST_PARAMETERS}")));
    }
    let convention = target.convention(&function.signature, Role::Callee).map_err(at_name)?;
    let why = |id| match &graph[id].op {
        Op::Opaque(opaque) => Some(Diagnostic::new(format!("cannot compile {}", opaque.construct))),
        Op::Intrinsic(intrinsic) if !target.has(intrinsic.needs) => {
            let message = format!("the target {} does not have @{}", target.target().name(), intrinsic.name);
            let remedy = match intrinsic.needs.0 {
                name if crate::Target::named(name).is_some() => format!("pick the target {name}"),
                name => format!("it needs the extension {name}, which `--mattr +{name}` switches on"),
            };
            Some(Diagnostic::new(format!("{message}; {remedy}")))
        }
        Op::Symbol(global, _) => global.obstacle_to_use().map(Diagnostic::new),
        Op::Call(call) => {
            let why = call.callee.obstacle_to_use().or_else(|| target.convention(&call.signature, Role::Caller).err());
            why.map(Diagnostic::new)
        }
        Op::Alloca(slot) if slot.size >= 1 << 23 || slot.align > 4096 => {
            Some(Diagnostic::new("cannot compile a stack slot of 8 MiB or more, or aligned to more than a page"))
        }
        _ => None,
    };
    // A constant has no place of its own, so its first user's is given.
    let span = |id| {
        graph[id].origin.span.or_else(|| {
            graph.uses(id).iter().filter_map(|each| graph[each.user].origin.span).min_by_key(|span| span.start)
        })
    };
    let suspects = graph.nodes().filter(|&id| graph[id].op.opcode() != Opcode::Const);
    let faults = suspects.filter_map(|id| Some(Diagnostic { span: span(id), ..why(id)? }));
    faults.min_by_key(|fault| fault.span.map(|span| span.start)).map_or(Ok(convention), Err)
}
