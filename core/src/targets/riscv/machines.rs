//! RISC-V's processors. There is one target, so their names only tell the architecture.

use crate::Target;
use crate::targets::machines::Machines;

pub static MACHINES: Machines = Machines {
    usual: Target::Rvv,
    processors: &[(
        "generic generic-rv64 generic-ooo rocket* sifive-* spacemit-* xiangshan-* andes-* veyron-* tt-*",
        "",
    )],
    implied: &[],
    summaries: &[],
    missing: &[],
    changes_convention: &[],
    rounds_up: None,
    only_if_asked: "",
};
