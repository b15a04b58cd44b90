//! Finding, in the trace of a game, the events that decide its answer.
//!
//! Apples do not steer, so the head's path is the same whatever the length. A shorter snake then
//! differs only if the game ends on the tail, and a longer one only if it has a near miss to come.

use std::cell::LazyCell;

use rustc_hash::FxHashSet;
use strum::VariantArray;

use super::DecidingCount;
use super::circumstance::Circumstances;
use super::details::{Details, Dimension};
use super::moments::Moments;
use super::situation::{Event, Situation};
use super::twins::{twins_among_meals, twins_of_body, twins_of_uneaten_apples};
use crate::game::{Ending, Second, Step, Trace, Turn};

/// The most seconds to simulate with changed turns for one case. No case under the limits of BOJ
/// needs as many.
const WHAT_IF_BUDGET: u64 = 5_000_000;

pub struct Events {
    seen: [FxHashSet<Circumstances>; Event::VARIANTS.len()],
    /// Most seconds are like the one before.
    seen_last: [Option<Circumstances>; Event::VARIANTS.len()],
    pub details: Details,
    pub apples: DecidingCount,
    pub turns: DecidingCount,
    size: u32,
}

impl Events {
    pub fn of(trace: Trace) -> Self {
        let mut events = Self {
            seen: Default::default(),
            seen_last: Default::default(),
            details: Details::default(),
            apples: DecidingCount::none_of(trace.case.apples().len()),
            turns: DecidingCount::none_of(trace.case.turns().len()),
            size: trace.case.size(),
        };
        let moments = Moments::of(&trace);
        let sensitivity = LengthSensitivity::of(&trace);
        events.find_in_moves(&trace, &moments, sensitivity);
        events.find_ending(&trace, &moments);
        events.find_twins(&trace, sensitivity);
        events.find_turns(trace, &moments);
        events
    }

    pub fn include(&self, situation: Situation) -> bool {
        let mut seen = self.seen[situation.event as usize].iter();
        seen.any(|circumstances| circumstances.include(situation.circumstances))
    }

    fn find_in_moves(&mut self, trace: &Trace, moments: &Moments, sensitivity: LengthSensitivity) {
        for (second, step) in trace.moves() {
            let growth_shows = sensitivity.growth_shows(second);
            let returned = step.earlier_visit.map(|visit| trace.at(visit));
            let eaten_here = returned.is_some_and(|then| then.ate);
            // The first visit to an apple's cell eats it.
            let had_apple = step.ate || returned.is_some();
            let index = had_apple.then(|| trace.apples.index_of(step.cell));
            let index = index.flatten().map(|index| index as u32);
            let moment = LazyCell::new(|| moments.at(trace, second));
            for (event, happens) in [
                (Event::NeededApple, step.ate && sensitivity.ends_on_tail),
                (Event::CountedApple, step.ate && growth_shows),
                (Event::RemovedApple, eaten_here && growth_shows),
                (Event::TailMove, !step.ate && growth_shows),
                (Event::Return, returned.is_some()),
                (Event::NearMiss, trace.is_near_miss(second)),
            ] {
                if happens {
                    self.record(event, *moment, step, index);
                }
            }
            if second > trace.case.last_turn() {
                self.record(Event::Coast, *moment, step, Some(second.0));
            }
            if let Some(meal) = step.earlier_visit.filter(|_| eaten_here && growth_shows) {
                let moment = moments.at(trace, meal);
                self.record(Event::RevisitedMeal, moment, trace.at(meal), index);
            }
            self.apples.deciding +=
                usize::from(step.ate && (sensitivity.ends_on_tail || growth_shows));
        }
    }

    fn find_ending(&mut self, trace: &Trace, moments: &Moments) {
        let (answer, step) = (trace.answer(), trace.at(trace.answer()));
        let event = match trace.ending {
            Ending::Wall => Event::WallHit,
            Ending::Body => Event::BodyHit,
            Ending::Tail => Event::TailHit,
        };
        let segment = step.earlier_visit.map(|visit| answer.0 - visit.0);
        self.record(event, moments.at(trace, answer), step, segment);
        if let Some(laid) = step.earlier_visit {
            let moment = moments.at(trace, laid);
            self.record(Event::BittenMove, moment, trace.at(laid), segment);
        }
    }

    fn find_twins(&mut self, trace: &Trace, sensitivity: LengthSensitivity) {
        let found = [
            (Event::TwinOfApple, twins_of_uneaten_apples(trace, sensitivity.last_escape)),
            (Event::TwinApples, twins_among_meals(trace, sensitivity.ends_on_tail)),
            (Event::TwinOfBody, twins_of_body(trace)),
        ];
        for (event, keys) in found {
            self.seen[event as usize].insert(keys);
        }
    }

    fn find_turns(&mut self, trace: Trace, moments: &Moments) {
        let turns = trace.turns_taken();
        let mut what_if = trace.into_what_if();
        for (index, &Turn { at, side }) in turns.iter().enumerate().rev() {
            if what_if.seconds_played > WHAT_IF_BUDGET {
                self.turns.examined -= index + 1;
                return;
            }
            let (step, moment) = (what_if.trace().at(at), moments.at(what_if.trace(), at));
            let mut matters = |other| what_if.changes_answer(index, step.heading, other);
            if !matters(None) {
                continue;
            }
            self.turns.deciding += 1;
            let slips = [(at, side.other()), (Second(at.0 - 1), side), (at.next(), side)];
            if slips.into_iter().all(|(at, side)| matters(Some(Turn { at, side }))) {
                self.record(Event::Turn, moment, step, Some(index as u32));
            }
        }
    }

    fn record(&mut self, event: Event, moment: Circumstances, step: Step, index: Option<u32>) {
        if self.seen_last[event as usize].replace(moment) != Some(moment)
            && self.seen[event as usize].insert(moment)
        {
            self.details.mark_pairs(event, moment);
        }
        let values = [
            (Dimension::Row, step.cell.row),
            (Dimension::Column, step.cell.col),
            (Dimension::Length, step.length),
            (Dimension::Size, self.size),
        ];
        let index = index.map(|index| (Dimension::Index, index));
        for (measure, value) in values.into_iter().chain(index) {
            self.details.mark_value(event, measure, value);
        }
    }
}

/// Which errors in the snake's length would change the answer from here on.
#[derive(Clone, Copy)]
struct LengthSensitivity {
    ends_on_tail: bool,
    /// The last move of the tail that gets it out of the head's way.
    last_escape: Option<Second>,
}

impl LengthSensitivity {
    fn of(trace: &Trace) -> Self {
        let mut backwards = trace.moves().rev().skip_while(|&(second, step)| {
            let segment = step.earlier_visit.map(|visit| second.0 - visit.0);
            segment != Some(step.length + 1)
        });
        backwards.next();
        Self {
            ends_on_tail: trace.ending == Ending::Tail,
            // Apples may be eaten between that move and the head's arrival.
            last_escape: backwards.find(|(_, step)| !step.ate).map(|it| it.0),
        }
    }

    /// Whether a snake that grows one cell too many in `second` dies early.
    fn growth_shows(self, second: Second) -> bool {
        self.last_escape.is_some_and(|escape| second <= escape)
    }
}
