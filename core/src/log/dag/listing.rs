//! The places where a log lists the whole graph: a dump, or failing that a pass, which visits every node.

use super::foresight::Foresight;
use super::node::{HANDLE, Printed, number_of};
use super::{Dag, Lines};
use crate::log::line::{Activity, Line};
use crate::log::recorder::{Key, Kind, Pending, Recorder};
use rustc_hash::FxHashSet;

const BUILD: Kind = Kind {
    id: "llvm.build",
    title: "Build the next block",
    why: "LLVM builds and selects one basic block at a time.",
    routine: false,
};

/// The title of each dump, then the id and the title of the phase that it ends.
const PHASES: &[(&str, &str, &str)] = &[
    ("Initial", "build", "Build DAG"),
    ("Optimized lowered", "combine-1", "Combine 1"),
    ("Type-legalized", "legalise-types", "Legalise types"),
    ("Optimized type-legalized", "combine-types", "Combine after types"),
    ("Vector-legalized", "legalise-vectors", "Legalise vectors"),
    ("Vector/type-legalized", "legalise-types-2", "Legalise types again"),
    ("Optimized vector-legalized", "combine-vectors", "Combine after vectors"),
    ("Legalized", "legalise-ops", "Legalise operations"),
    ("Optimized legalized", "combine-2", "Combine 2"),
    ("Selected", "select", "Select"),
];

impl<'a> Dag<'a> {
    /// Takes in the dump whose nodes `later` begins with, and returns the lines after them.
    pub(super) fn dump<'l>(
        &mut self,
        line: u32,
        title: &'a str,
        block: &'a str,
        later: Lines<'l, 'a>,
    ) -> Lines<'l, 'a> {
        let (listed, rest) = later.split_at(nodes_at_start(later));
        let nodes: Vec<Printed> = listed.iter().filter_map(|(_, line)| Printed::parse(line.text()?)).collect();
        let (Some(root), Some(&(last, _))) = (nodes.last(), listed.last()) else { return rest };
        self.commit();
        let new_block = title == "Initial" || block != self.block;
        if new_block {
            self.close_phase("");
            self.forget_numbers();
        }
        // A dump that is cut off does not end in the root, and says nothing about the nodes that are missing.
        let printed: FxHashSet<u32> = nodes.iter().map(|node| node.number).collect();
        let whole =
            root.types.contains("ch") && nodes.iter().flat_map(Printed::operands).all(|it| printed.contains(&it));
        if whole || new_block {
            for node in &nodes {
                self.define_alone(node);
                self.newest = self.newest.max(node.number);
            }
            self.root = Some(self.key(root.number));
            self.loose.clear();
            self.unattached.clear();
        }
        (self.block, self.last_dump, self.visit) = (block, title, None);
        if new_block {
            self.record_build(line, last, format!("The DAG of {block} takes the place of the last block's."));
        } else {
            let sentence = format!("The dump “{title} selection DAG” differs from what the log led to.");
            self.record_unlogged(line, last, sentence);
        }
        self.close_phase(title);
        self.foresight = Foresight::new(phase_at_start(rest));
        rest
    }

    pub(super) fn begin_undumped(&mut self, name: &str) {
        self.commit();
        self.forget_numbers();
        self.coming = Some(name.into());
    }

    /// Takes the graph at the start of a pass from the lines of that pass.
    pub(super) fn pass(&mut self, lines: Lines<'_, 'a>) {
        let Some(&(line, first)) = lines.first() else { return };
        self.commit();
        self.foresight = Foresight::new(lines);
        // The type legaliser starts on the graph that the combiner left, and comes to the root last.
        if self.coming.is_none() && matches!(first, Line::Visit(Activity::LegaliseTypes, _)) {
            return;
        }
        // A node is older than the pass if a higher number is printed before anything changes.
        let unchanged = lines.iter().take_while(|(_, line)| line.change().is_none());
        let visits = unchanged.filter(|(_, line)| matches!(line, Line::Visit(..)));
        let numbers = visits.filter_map(|(_, line)| number_of(line.text()?)).filter(|&number| number != HANDLE);
        self.newest = numbers.fold(self.newest, u32::max);
        self.now = line.saturating_sub(1);

        let mut visited = FxHashSet::default();
        let mut used: FxHashSet<Key> = FxHashSet::default();
        let mut chains = Vec::new();
        for (_, line) in lines {
            let Line::Visit(_, text) = line else { continue };
            let Some(printed) = Printed::parse(text).filter(|it| it.number != HANDLE) else { continue };
            used.extend(printed.operands().map(|number| self.key(number)));
            if printed.number > self.newest || !visited.insert(printed.number) {
                continue;
            }
            let key = self.key(printed.number);
            // In a new DAG, a node that is known has been printed as it was made.
            let is_current = self.coming.is_some() && self.recorder.items[key].is_printed();
            if let Some(printed) = self.next_print(key).filter(|_| !is_current) {
                self.define(&printed);
            }
            if printed.types.split(',').any(|ty| ty == "ch") && !printed.arguments.is_empty() {
                chains.push(key);
            }
        }
        self.loose = chains.into_iter().filter(|key| !used.contains(key)).collect();
        self.unattached.clear();
        self.visit = None;
        match self.coming.take() {
            Some(name) => {
                let sentence = format!("The numbers of the nodes start again: {name} is another block or function.");
                self.record_build(line, line, sentence);
            }
            None => {
                let sentence = "The pass that starts here visits other nodes than the log led to.";
                self.record_unlogged(line, line, sentence.into());
            }
        }
    }

    /// `undumped` is the number of DAGs that have no dumps.
    pub(super) fn finish(mut self, undumped: usize) -> Recorder {
        self.commit();
        if self.revealed.is_some() {
            self.record_revealed(self.now);
        }
        let next = PHASES.iter().position(|phase| phase.0 == self.last_dump).and_then(|index| PHASES.get(index + 1));
        self.close_phase(next.map_or("", |phase| phase.0));
        let notes = &mut self.recorder.trace.notes;
        if self.root.is_none() {
            let note = "The log has no full dumps, so the graph holds only the nodes that it mentions. Add the channel \
                        `isel-dump`.";
            notes.push(note.into());
        }
        if undumped > 1 {
            notes.push(format!(
                "The log names no function or block. Its {undumped} DAGs are told apart by their node numbers, and \
                 follow one another."
            ));
        }
        self.recorder
    }

    fn forget_numbers(&mut self) {
        self.keys.clear();
        self.newest = 0;
        self.visit = None;
        self.foresight = Foresight::default();
    }

    fn record_build(&mut self, first: u32, last: u32, sentence: String) {
        self.record_whole(Pending { lines: (first, last), sentences: vec![sentence], ..Pending::new(BUILD, first) });
    }

    fn close_phase(&mut self, dump: &str) {
        let (id, title) =
            PHASES.iter().find(|phase| phase.0 == dump).map_or(("steps", "Steps"), |phase| (phase.1, phase.2));
        match self.block {
            "" | "bb.0" => self.recorder.close_phase(id.into(), title.into()),
            block => self.recorder.close_phase(format!("{block}/{id}"), format!("{title} · {block}")),
        }
    }
}

fn nodes_at_start(lines: Lines) -> usize {
    lines.iter().take_while(|(_, line)| matches!(line, Line::Node(_))).count()
}

/// The lines up to the end of the next dump of this block.
fn phase_at_start<'l, 'a>(lines: Lines<'l, 'a>) -> Lines<'l, 'a> {
    let Some(dump) = lines.iter().position(|(_, line)| matches!(line, Line::Dump { .. })) else { return lines };
    match lines[dump].1 {
        Line::Dump { title: "Initial", .. } => &[],
        _ => &lines[..dump + 1 + nodes_at_start(&lines[dump + 1..])],
    }
}
