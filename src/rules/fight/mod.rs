//! Encounters: who acts when, and what an attack does.

pub(super) mod attack;
pub(super) mod encounter;
pub(super) mod initiative;
pub(super) mod order;
pub(super) mod turns;
