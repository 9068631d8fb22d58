//! Creatures, fights and the two wound rules, with no file, clock or random numbers of their own.
//!
//! [`State::decide`] turns a [`Command`] into [`Event`]s or a [`Refusal`], and [`State::apply`] brings a
//! state up to date with an event. Events record outcomes, dice included, so replaying them rolls nothing.
//! Rule numbers such as B1 are those of the manual's rules page.
//!
//! ```
//! use woundbook::rules::{Add, Command, Game, Hp, State};
//!
//! let mut live = State::new(Game::Adnd);
//! let events = live.play(&Command::Add(Add::new("Ogre".into(), "4d8+1".parse()?)), &mut |_sides| 5)?;
//! assert_eq!(live.named("ogre").unwrap().hp(), Hp(21));
//!
//! let mut replayed = State::new(Game::Adnd);
//! events.iter().for_each(|event| replayed.apply(event));
//! assert_eq!(replayed, live);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod apply;
mod attack;
pub(crate) mod bandages;
pub(crate) mod bleeding;
mod command;
pub(crate) mod conditions;
pub(crate) mod creature;
mod decide;
mod draft;
mod edit;
mod encounter;
mod event;
mod healing;
pub(crate) mod immunity;
mod initiative;
pub(crate) mod lasting;
pub(crate) mod limits;
pub(crate) mod naming;
mod order;
mod outlook;
mod quantity;
pub(crate) mod refusal;
pub(crate) mod rest;
mod roster;
pub(crate) mod saves;
pub(crate) mod settings;
pub(crate) mod state;
mod surges;
mod turns;
pub(crate) mod vitality;
pub(crate) mod vocabulary;

pub use bandages::Binding;
pub use bleeding::{Bleeding, Wound};
pub use command::{
    Add, Bind, Command, Edit, Heal, Hit, Lasts, Mark, Rest, RollSave, Spend, StartFight, Surge, Traits,
};
pub use conditions::Condition;
pub use creature::{Creature, Sheet};
pub use event::{Closure, Death, Drain, Event, Exemption, Reduction, Source, SurgeChange};
pub use lasting::Lasting;
pub use order::{Actor, Fight, Place};
pub use outlook::Outlook;
pub use quantity::{CreatureId, Hp, Rate, Rounds, Surges, WoundId};
pub use refusal::{Refusal, RefusalKind};
pub use saves::Save;
pub use settings::{Setting, Settings};
pub use state::State;
pub use vocabulary::{DamageType, Game, Health, InitiativeBy, Remedy, SaveKind, Side};
