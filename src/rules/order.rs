//! A fight's order, and whose turn comes next (C3, C10).

use serde::{Deserialize, Serialize};

use super::creature::Creature;
use super::quantity::{CreatureId, Rounds};
use super::state::State;
use super::vocabulary::InitiativeBy;
use crate::dice::Roll;

/// Who takes a turn: one creature or, with initiative by side, a whole side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Actor {
    /// The party with its allies.
    Party,
    Foes,
    Creature(CreatureId),
}

/// One line of the order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Place {
    pub actor: Actor,
    pub initiative: i32,
    /// Unset if the GM gave the figure.
    pub roll: Option<Roll>,
}

/// A fight under way.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fight {
    pub(crate) by: InitiativeBy,
    pub(crate) round: Rounds,
    pub(crate) order: Vec<Place>,
    pub(crate) turn: Option<Actor>,
    /// Those who have had this round's turn. It outlives their place, so leaving and returning gains nothing.
    pub(crate) done: Vec<Actor>,
    /// Those whose turn has started and been put off.
    pub(crate) delayed: Vec<Actor>,
    /// Everyone who has taken a turn, the latest last.
    pub(crate) recent: Vec<Actor>,
    pub(crate) surprised: Vec<CreatureId>,
    /// The side that each creature started this round's turn with, so that changing sides gains no other.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) began_with: Vec<(CreatureId, Actor)>,
}

impl Actor {
    pub(crate) fn creature(self) -> Option<CreatureId> {
        match self {
            Self::Creature(id) => Some(id),
            Self::Party | Self::Foes => None,
        }
    }

    pub(crate) fn name(self, state: &State) -> &str {
        match self {
            Self::Party => "party",
            Self::Foes => "foes",
            Self::Creature(id) => state.name_of(id),
        }
    }

    /// Those it stands for, the dead included but not the away.
    pub(crate) fn members(self, state: &State) -> impl Iterator<Item = &Creature> {
        let candidates = match self {
            Self::Creature(id) => state.creature(id).map_or(&[][..], std::slice::from_ref),
            Self::Party | Self::Foes => &state.creatures,
        };
        let on_this_side =
            move |creature: &Creature| self.creature().is_some() || creature.is_foe() == (self == Self::Foes);
        candidates.iter().filter(move |creature| !creature.away && on_this_side(creature))
    }
}

impl Fight {
    pub(super) fn new(by: InitiativeBy, surprised: Vec<CreatureId>) -> Self {
        let (done, delayed, recent, began_with) = Default::default();
        Self {
            by,
            round: Rounds(0),
            order: Vec::new(),
            turn: None,
            done,
            delayed,
            recent,
            surprised,
            began_with,
        }
    }

    pub fn round(&self) -> Rounds {
        self.round
    }

    /// Whose turn it is. With nobody left alive, it can be nobody's.
    pub fn turn(&self) -> Option<Actor> {
        self.turn
    }

    /// First to last. The dead keep their places.
    pub fn order(&self) -> &[Place] {
        &self.order
    }

    pub(crate) fn actor_for(&self, creature: &Creature) -> Actor {
        match self.by {
            InitiativeBy::Creature => Actor::Creature(creature.id),
            InitiativeBy::Side if creature.is_foe() => Actor::Foes,
            InitiativeBy::Side => Actor::Party,
        }
    }

    pub(crate) fn position(&self, actor: Actor) -> Option<usize> {
        self.order.iter().position(|place| place.actor == actor)
    }

    pub(crate) fn is_surprised(&self, id: CreatureId) -> bool {
        self.round <= Rounds(1) && self.surprised.contains(&id)
    }

    /// Those who share this round's turn of `actor`, the dead included.
    pub(super) fn sharing<'a>(&self, state: &'a State, actor: Actor) -> Vec<&'a Creature> {
        let shares = |creature: &&Creature| {
            let began_with = self.began_with.iter().find(|&&(id, _)| id == creature.id);
            began_with.map_or(self.actor_for(creature), |&(_, side)| side) == actor
        };
        let mut sharing: Vec<&Creature> = match actor {
            Actor::Creature(_) => actor.members(state).collect(),
            Actor::Party | Actor::Foes => state.creatures.iter().filter(shares).collect(),
        };
        sharing.retain(|creature| !creature.away && !self.is_surprised(creature.id));
        sharing
    }

    /// Those who would take the turn of `actor`.
    pub(super) fn able(&self, state: &State, actor: Actor) -> Vec<CreatureId> {
        self.sharing(state, actor).into_iter().filter(|member| !member.dead).map(Creature::id).collect()
    }

    /// The first in the order that is alive and has not had this round's turn.
    pub(crate) fn up_next(&self, state: &State) -> Option<Actor> {
        let mut actors = self.order.iter().map(|place| place.actor);
        actors.find(|&actor| {
            Some(actor) != self.turn && !self.done.contains(&actor) && !self.able(state, actor).is_empty()
        })
    }
}
