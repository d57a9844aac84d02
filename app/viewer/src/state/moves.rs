//! Moving through a run.

use super::State;
use crate::protocol::{Position, Reply};
use crate::story::Story;
use std::rc::Rc;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Move {
    First,
    Last,
    /// To the next or previous stop of the story.
    Next,
    Previous,
    /// As `Next`, while playing.
    Tick,
    /// By one step, routine or not.
    By(i32),
    NextPhase,
    PreviousPhase,
    /// As a presenter's clicker does: by a page in a lesson, and else by a stop.
    NextPage,
    PreviousPage,
}

impl State {
    /// The step on screen is still to be predicted, so only what it matched is shown.
    pub fn is_veiled(&self) -> bool {
        let is_rewrite = || self.frame().is_some_and(|frame| frame.scene.nodes.iter().any(|node| node.is_touched()));
        self.view.predict && !self.revealed && is_rewrite()
    }

    pub(super) fn make_move(&mut self, movement: Move) {
        if self.is_veiled() && matches!(movement, Move::Next | Move::Tick | Move::NextPage) {
            self.revealed = true;
            return;
        }
        match (movement, self.document.lesson_place()) {
            (Move::NextPage, Some((lesson, page))) if page + 1 < lesson.pages.len() => return self.turn_page(page + 1),
            (Move::PreviousPage, Some((_, page))) if page > 0 => return self.turn_page(page - 1),
            _ => {}
        }
        let destination = self.destination(movement);
        self.playing &= movement == Move::Tick && destination.is_some();
        if let Some(position) = destination {
            self.go(position);
        }
    }

    pub(super) fn jump(&mut self, position: Position) {
        self.playing = false;
        self.go(position);
    }

    pub(super) fn toggle_play(&mut self) {
        self.playing = !self.playing;
        if self.playing && self.destination(Move::Next).is_none() {
            self.go(Position::at(0));
        }
    }

    pub(super) fn go(&mut self, position: Position) {
        // If another frame is on its way, the worker will go on from that one, and the previews do not.
        let was_settled = self.is_settled();
        self.backwards = position < self.position;
        self.revealed = self.backwards;
        (self.position, self.moved) = (position, true);
        self.load_counterexample();
        let query = self.query();
        if let Some(shown) = self.shown.as_mut().filter(|_| was_settled) {
            shown.show_preview(query);
        }
    }

    pub fn destination(&self, movement: Move) -> Option<Position> {
        let overview = self.stepped()?;
        let here = self.position;
        let phase_starts = || overview.phase_spans().into_iter().map(|(_, steps)| Position::at(*steps.start()));
        match movement {
            Move::First => Some(Position::at(0)),
            Move::Last => Some(Position::at(overview.last_step())),
            Move::Next | Move::Tick | Move::NextPage => self.story.next(here),
            Move::Previous | Move::PreviousPage => self.story.previous(here),
            Move::By(distance) => {
                here.step.checked_add_signed(distance).filter(|&step| step <= overview.last_step()).map(Position::at)
            }
            Move::NextPhase => phase_starts().find(|&start| start > here),
            Move::PreviousPhase => phase_starts().rfind(|&start| start < here).or(Some(Position::at(0))),
        }
    }

    /// The source lines that the list is narrowed to.
    pub fn origin_lines(&self) -> &[u32] {
        self.telling.matches.as_ref().map_or(&[], |matches| &matches.lines)
    }

    /// Works the story out again. Until a filter's matches have come, the last ones stand.
    pub(super) fn retell(&mut self) {
        let mut telling = Rc::unwrap_or_clone(std::mem::take(&mut self.telling));
        match self.wanted_matches().map(|request| self.answer(&request)) {
            Some(Some(Reply::Matches(matches))) => telling.matches = Some(matches.clone()),
            Some(_) => {}
            None => telling.matches = None,
        }
        telling.in_full =
            self.view.routine || self.is_sequence() || telling.matches.is_some() && !self.filter.is_scope_only();
        telling.failed = self.failures().collect();
        self.story = self.overview().map(|overview| Story::of(overview, &telling)).unwrap_or_default().into();
        self.telling = telling.into();
    }
}
