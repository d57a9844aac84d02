//! The run as a short story: which steps are worth stopping at, and the rows of the step list.

use crate::protocol::{DeclinedRow, Matches, Overview, Position};
use rustc_hash::FxHashMap;
use std::ops::RangeInclusive;

/// Ways to group repeats, from the finest on: whether steps on different operations are kept apart, and how many make a
/// group. The first that leaves few enough stops is taken.
const GROUPINGS: [(bool, u32); 4] = [(true, 4), (true, 2), (false, 3), (false, 2)];
const LONG_STORY: u32 = 40;

/// The steps of one rule in one phase, or its refusals there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Group {
    pub phase: u32,
    pub rule: u32,
    pub declined: bool,
    /// Only those that start from this operation.
    pub operation: Option<u32>,
}

impl Group {
    fn coarse(self) -> Self {
        Self { operation: None, ..self }
    }
}

/// On the first row of a group.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Repeats {
    pub group: Group,
    pub count: u32,
    pub is_open: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Row {
    Phase(u32),
    Step(u32, Option<Repeats>),
    Declined(DeclinedRow, Option<Repeats>),
    /// Steps that are folded away. So many of them are repeats, and the others routine.
    Folded {
        steps: RangeInclusive<u32>,
        repeats: u32,
    },
}

impl Row {
    pub fn position(&self) -> Option<Position> {
        match self {
            Self::Step(step, _) => Some(Position::at(*step)),
            Self::Declined(row, _) => Some(row.position()),
            Self::Phase(_) | Self::Folded { .. } => None,
        }
    }

    pub fn holds(&self, position: Position) -> bool {
        match self {
            Self::Folded { steps, .. } => position.declined.is_none() && steps.contains(&position.step),
            _ => self.position() == Some(position),
        }
    }

    pub fn repeats(&self) -> Option<Repeats> {
        match *self {
            Self::Step(_, repeats) | Self::Declined(_, repeats) => repeats,
            Self::Phase(_) | Self::Folded { .. } => None,
        }
    }
}

/// How a story is to be told.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Telling {
    /// Every step has a row, routine or repeated.
    pub in_full: bool,
    /// Only these steps and refusals are told.
    pub matches: Option<Matches>,
    pub opened: Vec<Group>,
    pub unfolded: Vec<RangeInclusive<u32>>,
    /// Steps that failed their check.
    pub failed: Vec<u32>,
}

#[derive(Debug, Default)]
pub struct Story {
    pub rows: Vec<Row>,
    /// The positions of the rows, in rising order. The arrows go from one to the next.
    pub stops: Vec<Position>,
}

/// A step or a refusal.
struct Event {
    row: Row,
    group: Option<Group>,
    is_routine: bool,
    /// It is a stop whatever else is folded.
    stands_out: bool,
}

impl Story {
    pub fn of(overview: &Overview, telling: &Telling) -> Self {
        let events = events(overview, telling);
        let counts = if telling.in_full { FxHashMap::default() } else { groups(&events) };
        let mut story = Self::default();
        let (mut phase, mut begun) = (None, Vec::new());
        for Event { mut row, group, is_routine, stands_out } in events {
            let repeats = group.filter(|_| !is_routine).and_then(|own| {
                let (&group, &count) = counts.get_key_value(&own).or_else(|| counts.get_key_value(&own.coarse()))?;
                Some(Repeats { group, count, is_open: telling.opened.contains(&group) })
            });
            let is_first = repeats.is_some_and(|it| !begun.contains(&it.group));
            if let (true, Row::Step(_, mark) | Row::Declined(_, mark)) = (is_first, &mut row) {
                begun.extend(repeats.map(|it| it.group));
                *mark = repeats;
            }
            let is_repeat = !is_first && repeats.is_some_and(|it| !it.is_open);
            let is_stop = stands_out || !is_repeat && (!is_routine || telling.in_full);
            let is_folded = !is_stop && matches!(row, Row::Step(..)) && telling.matches.is_none();
            if !is_stop && !is_folded {
                continue;
            }
            if let Some(group) = group.filter(|group| phase != Some(group.phase)) {
                phase = Some(group.phase);
                story.rows.push(Row::Phase(group.phase));
            }
            match row {
                Row::Step(step, _) if is_folded => story.fold(step, is_repeat),
                row => {
                    story.stops.extend(row.position());
                    story.rows.push(row);
                }
            }
        }
        story
    }

    fn fold(&mut self, step: u32, is_repeat: bool) {
        match self.rows.last_mut() {
            Some(Row::Folded { steps, repeats }) => {
                *steps = *steps.start()..=step;
                *repeats += u32::from(is_repeat);
            }
            _ => self.rows.push(Row::Folded { steps: step..=step, repeats: is_repeat.into() }),
        }
    }

    pub fn next(&self, here: Position) -> Option<Position> {
        self.stops.get(self.stops.partition_point(|&stop| stop <= here)).copied()
    }

    pub fn previous(&self, here: Position) -> Option<Position> {
        self.stops[..self.stops.partition_point(|&stop| stop < here)].last().copied()
    }

    pub fn row_at(&self, here: Position) -> Option<usize> {
        self.rows.iter().position(|row| row.holds(here))
    }
}

/// The steps and refusals to tell, in order.
fn events(overview: &Overview, telling: &Telling) -> Vec<Event> {
    let matches = telling.matches.as_ref();
    let is_routine = |rule: u32| overview.rules[rule as usize].routine;
    // A routine refusal is told only to one who searches for it.
    let is_told = |row: &&DeclinedRow| match matches {
        Some(matches) => matches.declined.binary_search(&row.index).is_ok(),
        None => !is_routine(row.rule),
    };
    let mut refusals = overview.declined.iter().filter(is_told).peekable();
    let mut events = Vec::new();
    for number in 0..=overview.last_step() {
        if matches.is_none_or(|matches| matches.steps.binary_search(&number).is_ok()) {
            let step = overview.step(number);
            let stands_out = step.is_none()
                || number == overview.last_step()
                || overview.loop_steps().is_some_and(|steps| steps.contains(&number))
                || telling.failed.contains(&number)
                || telling.unfolded.iter().any(|steps| steps.contains(&number));
            events.push(Event {
                row: Row::Step(number, None),
                group: step.map(|step| Group {
                    phase: step.phase,
                    rule: step.rule,
                    declined: false,
                    operation: Some(step.operation),
                }),
                is_routine: step.is_some_and(|step| is_routine(step.rule)),
                stands_out,
            });
        }
        while let Some(&row) = refusals.next_if(|row| row.state <= number) {
            let group = Some(Group { phase: row.phase, rule: row.rule, declined: true, operation: None });
            events.push(Event {
                row: Row::Declined(row, None),
                group,
                is_routine: is_routine(row.rule),
                stands_out: false,
            });
        }
    }
    events
}

/// The groups that get one stop each, with their sizes.
fn groups(events: &[Event]) -> FxHashMap<Group, u32> {
    let mut counts = FxHashMap::<Group, u32>::default();
    for (by_operation, least) in GROUPINGS {
        counts.clear();
        for group in events.iter().filter(|event| !event.is_routine).filter_map(|event| event.group) {
            *counts.entry(if by_operation { group } else { group.coarse() }).or_default() += 1;
        }
        let stops: u32 = counts.values().map(|&count| if count >= least { 1 } else { count }).sum();
        counts.retain(|_, count| *count >= least);
        if stops <= LONG_STORY {
            break;
        }
    }
    counts
}
