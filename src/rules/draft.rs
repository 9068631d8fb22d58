//! A command being worked out, on a copy of the state that a refusal throws away.

use std::ops::{Deref, Index};

use super::creature::Creature;
use super::event::{Event, Exemption};
use super::limits;
use super::quantity::CreatureId;
use super::refusal::{Refusal, RefusalKind};
use super::state::State;
use crate::dice::{Dice, Roll, Roller};

pub(super) type Outcome = Result<(), Refusal>;

pub(super) struct Draft<'a> {
    state: State,
    events: Vec<Event>,
    roller: &'a mut dyn Roller,
}

impl<'a> Draft<'a> {
    pub fn new(state: State, roller: &'a mut dyn Roller) -> Self {
        Self { state, events: Vec::new(), roller }
    }

    /// The only way to change the state, so that replaying the events always gives the same one.
    pub fn emit(&mut self, event: Event) {
        self.state.apply(&event);
        self.events.push(event);
    }

    pub fn exempt(&mut self, creature: CreatureId, because: Exemption) {
        self.emit(Event::Unaffected { creature, because });
    }

    pub fn roll(&mut self, dice: &Dice) -> Roll {
        dice.roll(self.roller)
    }

    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Called in each loop whose length the GM chooses.
    pub fn check_size(&self) -> Outcome {
        if self.events.len() <= limits::EVENTS {
            return Ok(());
        }
        Err(Refusal::new(
            RefusalKind::Limit,
            format!("One command can cause at most {} changes.", limits::EVENTS),
        )
        .hint("Do it in several smaller steps."))
    }

    pub fn finish(self) -> (State, Vec<Event>) {
        (self.state, self.events)
    }
}

impl Deref for Draft<'_> {
    type Target = State;

    fn deref(&self) -> &State {
        &self.state
    }
}

impl Index<CreatureId> for Draft<'_> {
    type Output = Creature;

    fn index(&self, id: CreatureId) -> &Creature {
        self.state.creature(id).expect("each command checks its ids before using them")
    }
}
