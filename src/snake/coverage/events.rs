//! Finds the *events* of a game: the things that a solver must get right, such as eating an apple
//! or making a turn. Each is recorded with its *circumstances*, the facts about that second, such
//! as "heading east".
//!
//! An event only tests a solver if getting it wrong changes the answer. For turns, that is checked
//! by replaying the game with the turn changed.
//!
//! For apples no replay is needed, because the head takes the same path whatever the snake's
//! length. A snake that is one cell too short gives another answer only if the game ends with the
//! head hitting the tail. A snake that is one cell too long gives another answer only if there is a
//! later *near miss*, in which the head enters the cell that the tail has just left.

use std::cell::LazyCell;

use rustc_hash::FxHashSet;
use strum::VariantArray;

use super::details::{Details, Dimension};
use super::faulty_keys::{
    FaultyKeySet, keys_that_invent_a_bite, keys_that_invent_an_apple, keys_that_merge_apples,
};
use super::situation::{Event, Situation};
use crate::snake::game::{Circumstances, Ending, Second, Step, Timeline, Trace, Turn};
use crate::text::{Message, ToMessage, messages};

/// The most seconds of game time to replay with changed turns for one case. No case within the
/// default limits needs this many.
const MAX_REPLAYED_SECONDS: u64 = 5_000_000;

const EVENT_COUNT: usize = Event::VARIANTS.len();

/// The events of one game. The arrays are indexed by [`Event`].
pub struct Events {
    /// The distinct sets of circumstances under which each event happens.
    seen: [FxHashSet<Circumstances>; EVENT_COUNT],
    /// The circumstances last recorded for each event. Consecutive seconds usually have the same
    /// circumstances, so this avoids most lookups in `seen`.
    last_recorded: [Option<Circumstances>; EVENT_COUNT],
    /// For each event in which a solver confuses two cells, the faulty keys that cause the
    /// confusion. A faulty key is an encoding of cells, such as `10 * row + column`, that is not
    /// unique.
    faulty_keys: [FaultyKeySet; EVENT_COUNT],
    /// A finer record of the events, which is used to choose between cases.
    pub details: Details,
    /// How many of the apples affect the answer.
    pub apples: DecidingCount,
    /// How many of the turns affect the answer.
    pub turns: DecidingCount,
    board_size: u32,
}

impl Events {
    /// Finds the events of a game. This consumes the trace, because replays overwrite it.
    pub fn of(trace: Trace) -> Self {
        let mut events = Self {
            seen: Default::default(),
            last_recorded: Default::default(),
            faulty_keys: Default::default(),
            details: Details::default(),
            apples: DecidingCount { deciding: 0, examined: trace.case.apples().len() },
            turns: DecidingCount { deciding: 0, examined: trace.case.turns().len() },
            board_size: trace.case.size(),
        };
        let timeline = Timeline::of(&trace);
        let sensitivity = LengthSensitivity::of(&trace);
        events.find_in_moves(&trace, &timeline, sensitivity);
        events.find_ending(&trace, &timeline);
        events.find_confused_cells(&trace, sensitivity);
        events.find_turns(trace, &timeline);
        events
    }

    /// Returns whether the game has the event of `situation` under the circumstances, or with the
    /// faulty key, that `situation` requires.
    pub fn contains(&self, situation: Situation) -> bool {
        let event = situation.event as usize;
        match situation.faulty_key {
            Some(key) => self.faulty_keys[event].contains(key),
            None => {
                self.seen[event].iter().any(|seen| seen.is_superset_of(situation.circumstances))
            }
        }
    }

    /// Finds the events of the moves that the snake survives, and counts the apples that affect the
    /// answer.
    fn find_in_moves(
        &mut self,
        trace: &Trace,
        timeline: &Timeline,
        sensitivity: LengthSensitivity,
    ) {
        for (second, step) in trace.moves() {
            let extra_cell_matters = sensitivity.extra_cell_matters(second);
            let is_revisit = step.earlier_visit.is_some();
            let earlier_meal = step.earlier_visit.filter(|&visit| trace.at(visit).ate);
            // The snake eats an apple on its first visit to the cell. So a first visit without
            // eating cannot be on an apple's cell, and needs no lookup.
            let apple_index = if step.ate || is_revisit {
                trace.apples.index_of(step.cell).map(|index| index as u32)
            } else {
                None
            };
            let circumstances = LazyCell::new(|| timeline.at(trace, second));

            for (event, happens) in [
                (Event::NeededApple, step.ate && sensitivity.ends_on_tail),
                (Event::CountedApple, step.ate && extra_cell_matters),
                (Event::RemovedApple, earlier_meal.is_some() && extra_cell_matters),
                (Event::TailMove, !step.ate && extra_cell_matters),
                (Event::Return, is_revisit),
                (Event::NearMiss, trace.is_near_miss(second)),
            ] {
                if happens {
                    self.record(event, *circumstances, step, apple_index);
                }
            }
            if second > trace.case.last_turn() {
                self.record(Event::MoveAfterLastTurn, *circumstances, step, Some(second.0));
            }
            if extra_cell_matters && let Some(meal) = earlier_meal {
                let at_meal = timeline.at(trace, meal);
                self.record(Event::RevisitedMeal, at_meal, trace.at(meal), apple_index);
            }
            if step.ate && (sensitivity.ends_on_tail || extra_cell_matters) {
                self.apples.deciding += 1;
            }
        }
    }

    /// Records the fatal move. If the snake bites itself, this also records the earlier move in
    /// which the head entered the bitten cell.
    fn find_ending(&mut self, trace: &Trace, timeline: &Timeline) {
        let answer = trace.answer();
        let step = trace.at(answer);
        let event = match trace.ending {
            Ending::Wall => Event::WallHit,
            Ending::Body => Event::BodyHit,
            Ending::Tail => Event::TailHit,
        };
        // The segments are numbered from the head, which is 1. Segment `n` is on the cell that the
        // head entered `n` seconds before the fatal move.
        let bitten_segment = step.earlier_visit.map(|visit| answer.0 - visit.0);

        self.record(event, timeline.at(trace, answer), step, bitten_segment);
        if let Some(visit) = step.earlier_visit {
            let at_visit = timeline.at(trace, visit);
            self.record(Event::MoveOntoLaterBittenCell, at_visit, trace.at(visit), bitten_segment);
        }
    }

    /// Finds the faulty keys with which a solver would give a wrong answer.
    fn find_confused_cells(&mut self, trace: &Trace, sensitivity: LengthSensitivity) {
        if let Some(until) = sensitivity.last_required_tail_move {
            self.faulty_keys[Event::CellConfusedWithApple as usize] =
                keys_that_invent_an_apple(trace, until);
        }
        if sensitivity.ends_on_tail {
            self.faulty_keys[Event::ApplesConfused as usize] = keys_that_merge_apples(trace);
        }
        self.faulty_keys[Event::CellConfusedWithBody as usize] = keys_that_invent_a_bite(trace);
    }

    /// Counts the turns whose removal changes the answer. Such a turn is recorded as an event only
    /// if mirroring it, making it a second early and making it a second late each change the answer
    /// too.
    fn find_turns(&mut self, trace: Trace, timeline: &Timeline) {
        let turns = trace.turns_taken();
        let mut what_if = trace.into_what_if();

        // Each replay overwrites the trace from the changed turn onwards, so work backwards from
        // the last turn.
        for (index, &Turn { at, side }) in turns.iter().enumerate().rev() {
            if what_if.seconds_played > MAX_REPLAYED_SECONDS {
                // Give up on this turn and all earlier turns, and leave them out of the count.
                self.turns.examined -= index + 1;
                return;
            }
            let step = what_if.trace().at(at);
            let circumstances = timeline.at(what_if.trace(), at);

            if !what_if.changes_answer(index, step.heading, None) {
                continue;
            }
            self.turns.deciding += 1;

            let wrong_turns = [
                Turn { at, side: side.other() },
                Turn { at: at.previous(), side },
                Turn { at: at.next(), side },
            ];
            let must_be_exact = wrong_turns
                .into_iter()
                .all(|wrong_turn| what_if.changes_answer(index, step.heading, Some(wrong_turn)));
            if must_be_exact {
                self.record(Event::Turn, circumstances, step, Some(index as u32));
            }
        }
    }

    /// Records that `event` happens in `step`. `index` is a further number that describes the
    /// event, such as the position of the apple in its list; see [`Dimension::Index`].
    fn record(
        &mut self,
        event: Event,
        circumstances: Circumstances,
        step: Step,
        index: Option<u32>,
    ) {
        let previous = self.last_recorded[event as usize].replace(circumstances);
        if previous != Some(circumstances) && self.seen[event as usize].insert(circumstances) {
            self.details.mark_pairs(event, circumstances);
        }

        self.details.mark_value(event, Dimension::Row, step.cell.row);
        self.details.mark_value(event, Dimension::Column, step.cell.col);
        self.details.mark_value(event, Dimension::Length, step.length);
        self.details.mark_value(event, Dimension::Size, self.board_size);
        if let Some(index) = index {
            self.details.mark_value(event, Dimension::Index, index);
        }
    }
}

/// Which errors in the snake's length change the answer of a game.
#[derive(Clone, Copy)]
struct LengthSensitivity {
    /// Whether the game ends with the head hitting the tail. A shorter snake would survive that
    /// move.
    ends_on_tail: bool,
    /// The last second in which the tail moves out of the way of a later move of the head. If a
    /// solver's tail fails to move in this second or before, its snake bites itself.
    last_required_tail_move: Option<Second>,
}

impl LengthSensitivity {
    fn of(trace: &Trace) -> Self {
        // The head enters a cell that a snake with one more segment would still cover.
        let is_just_behind_tail = |second: Second, step: Step| {
            step.earlier_visit.is_some_and(|visit| second.0 - visit.0 == step.length + 1)
        };
        // Find the last move just behind the tail, and then the second in which the tail left that
        // cell. The tail does not move while the snake eats, so that is the latest earlier move
        // without eating.
        let last_required_tail_move = trace
            .moves()
            .rev()
            .skip_while(|&(second, step)| !is_just_behind_tail(second, step))
            .skip(1)
            .find(|(_, step)| !step.ate)
            .map(|(second, _)| second);

        Self { ends_on_tail: trace.ending == Ending::Tail, last_required_tail_move }
    }

    /// Returns whether a snake that grows one cell too many in `second` dies too early.
    fn extra_cell_matters(self, second: Second) -> bool {
        self.last_required_tail_move.is_some_and(|last| second <= last)
    }
}

/// Counts the apples or turns that are *deciding*, which means that a solver that gets one wrong
/// gives a wrong answer. The larger their share is, the better a suite tests a solver.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct DecidingCount {
    pub deciding: usize,
    /// How many apples or turns were checked, whether deciding or not.
    pub examined: usize,
}

messages! {
    enum Deciding {
        Share { deciding: usize, examined: usize, percent: usize },
    }
}

impl DecidingCount {
    pub(super) fn add(&mut self, other: Self) {
        self.deciding += other.deciding;
        self.examined += other.examined;
    }

    /// Returns the deciding share in percent, or 0 if nothing was examined.
    pub fn percent(self) -> usize {
        100 * self.deciding / self.examined.max(1)
    }
}

impl ToMessage for DecidingCount {
    fn to_message(&self) -> Message {
        let Self { deciding, examined } = *self;
        Deciding::Share { deciding, examined, percent: self.percent() }.into()
    }
}
