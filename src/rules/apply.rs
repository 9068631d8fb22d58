//! Events into state. Nothing here can fail, holds a rule or reads a setting.

use super::attack::Action;
use super::bleeding::Wound;
use super::conditions::Expiry;
use super::creature::Creature;
use super::event::Event;
use super::order::{Actor, Fight};
use super::quantity::{CreatureId, Hp};
use super::state::State;

impl State {
    /// Brings the state up to date with one event. An event about an unknown creature does nothing.
    pub fn apply(&mut self, event: &Event) {
        self.apply_to_campaign(event);
        if let Some(fight) = &mut self.fight {
            apply_to_fight(fight, event);
        }
        if let Some(creature) = event.creature().and_then(|id| self.creature_mut(id)) {
            apply_to_creature(creature, event);
        }
    }

    fn creature_mut(&mut self, id: CreatureId) -> Option<&mut Creature> {
        self.position(id).map(|index| &mut self.creatures[index])
    }

    fn apply_to_campaign(&mut self, event: &Event) {
        match event {
            Event::CampaignBegan { game, name, settings } => {
                *self = Self { name: name.clone(), settings: settings.clone(), ..Self::new(*game) };
            }
            Event::SettingChanged { setting } => self.settings.change(setting.clone()),
            Event::Added { creature, sheet, .. } if *creature > self.last_id => {
                self.last_id = *creature;
                self.creatures.push(Creature::new(*creature, sheet.clone()));
            }
            Event::Removed { creature } => self.forget(&[*creature]),
            Event::Died { creature, .. } => self.owed.retain(|save| save.creature != *creature),
            Event::FightBegan { by, surprised } => {
                self.fight = Some(Fight::new(*by, surprised.clone()));
                self.last_action = None;
            }
            Event::TurnBegan { creatures, .. } => {
                for &id in creatures {
                    if let Some(creature) = self.creature_mut(id) {
                        creature.turns_begun = creature.turns_begun.saturating_add(1);
                    }
                }
            }
            Event::EncounterEnded { cleared } => {
                self.fight = None;
                self.last_action = None;
                self.forget(cleared);
            }
            Event::ActionBegan { damage_type, by } => self.last_action = Some(Action::new(*damage_type, *by)),
            Event::Hit { creature, damage, critical, .. } => {
                if let Some(action) = &mut self.last_action {
                    let struck = action.struck_mut(*creature);
                    struck.critical |= critical;
                    struck.damaged |= *damage > Hp(0);
                }
            }
            Event::CriticalCounted { creature, .. } => {
                if let Some(action) = &mut self.last_action {
                    action.struck_mut(*creature).counted = true;
                }
            }
            Event::SaveOwed { save } => self.owed.push(save.clone()),
            Event::SaveRolled { save, owed: true, .. } | Event::SaveLapsed { save } => {
                if let Some(index) = self.owed.iter().position(|owed| owed == save) {
                    self.owed.remove(index);
                }
            }
            Event::Rested { day, .. } => {
                self.day = *day;
                self.last_action = None;
            }
            _ => {}
        }
    }

    fn forget(&mut self, gone: &[CreatureId]) {
        self.creatures.retain(|creature| !gone.contains(&creature.id));
        self.owed.retain(|save| !gone.contains(&save.creature));
    }
}

fn apply_to_fight(fight: &mut Fight, event: &Event) {
    if let Event::TurnBegan { actor: Some(side @ (Actor::Party | Actor::Foes)), creatures } = event {
        fight.began_with.extend(creatures.iter().map(|&id| (id, *side)));
    }
    match event {
        Event::OrderSet { order } => fight.order.clone_from(order),
        Event::Placed { place, position } => {
            fight.order.retain(|other| other.actor != place.actor);
            fight.order.insert((*position).min(fight.order.len()), place.clone());
        }
        Event::Removed { creature } | Event::WentAway { creature } => {
            fight.order.retain(|place| place.actor != Actor::Creature(*creature));
        }
        Event::RoundBegan { round: Some(round) } => {
            fight.round = *round;
            fight.done.clear();
            fight.delayed.clear();
            fight.began_with.clear();
        }
        Event::TurnBegan { actor: Some(actor), .. } | Event::TurnResumed { actor } => {
            fight.turn = Some(*actor);
            fight.delayed.retain(|other| other != actor);
            fight.recent.retain(|other| other != actor);
            fight.recent.push(*actor);
        }
        Event::TurnEnded { actor } => {
            fight.turn = None;
            fight.done.push(*actor);
        }
        Event::TurnDelayed { actor } => {
            fight.turn = None;
            fight.delayed.push(*actor);
        }
        Event::TurnForgone { actor } => fight.done.push(*actor),
        _ => {}
    }
}

fn apply_to_creature(creature: &mut Creature, event: &Event) {
    match event {
        Event::ImmunityGuessed { tag, .. } => creature.sheet.tags.push(tag.clone()),
        Event::Edited { sheet, .. } => creature.sheet = sheet.clone(),
        Event::WentAway { .. } => creature.away = true,
        Event::CameBack { .. } => creature.away = false,
        Event::InitiativeHeld { initiative, .. } => creature.held_initiative = *initiative,

        Event::Hit { hp, temp_hp, .. } | Event::Drained { hp, temp_hp, .. } => {
            creature.hp = *hp;
            creature.temp_hp = *temp_hp;
        }
        Event::Healed { hp, .. } | Event::HpCorrected { hp, .. } => creature.hp = *hp,
        Event::TempHpOffered { temp_hp, .. } | Event::TempHpSet { temp_hp, .. } => {
            creature.temp_hp = *temp_hp
        }
        Event::Died { .. } => {
            creature.dead = true;
            creature.stable = false;
            creature.temp_hp = Hp(0);
            creature.stunned_through_turn = None;
            creature.conditions.clear();
            creature.bleeding.wounds.clear();
            creature.lasting.critical_actions = 0;
        }
        Event::Revived { hp, .. } => {
            creature.dead = false;
            creature.hp = *hp;
            creature.failed_death_saves = 0;
        }
        Event::Stabilised { .. } => creature.stable = true,
        Event::Destabilised { .. } | Event::GotUp { .. } => creature.stable = false,
        Event::Stunned { through_turn, .. } => creature.stunned_through_turn = Some(*through_turn),
        Event::StunEnded { .. } => creature.stunned_through_turn = None,
        Event::DeathSavesFailed { failures, .. } => creature.failed_death_saves = *failures,
        Event::SurgesChanged { left, .. } => creature.surges_left = *left,

        Event::WoundOpened { wound, rate, .. } => {
            creature.bleeding.last_id = *wound;
            creature.bleeding.wounds.push(Wound { id: *wound, rate: *rate, binding: None });
        }
        Event::WoundClosed { wound, .. } => creature.bleeding.wounds.retain(|other| other.id != *wound),
        Event::BindingBegan { wound, binding, .. } => creature.bleeding.rebind(*wound, |_| Some(*binding)),
        Event::BindingAdvanced { wound, rounds_left, .. } => {
            creature.bleeding.rebind(*wound, |binding| Some(binding?.with(*rounds_left)));
        }
        Event::BindingInterrupted { wound, .. } => creature.bleeding.rebind(*wound, |_| None),

        Event::CriticalCounted { critical_actions, .. } => {
            creature.lasting.critical_actions = *critical_actions
        }
        Event::CriticalsSettled { .. } => creature.lasting.critical_actions = 0,
        Event::LastingWoundsChanged { wounds, surges_left, .. } => {
            creature.lasting.wounds = *wounds;
            creature.surges_left = *surges_left;
        }
        Event::Strained { recovery_bonus, .. } => {
            creature.lasting.quiet_rests = 0;
            creature.lasting.recovery_bonus = *recovery_bonus;
        }
        Event::QuietRestCounted { quiet_rests, .. } => creature.lasting.quiet_rests = *quiet_rests,
        Event::RecoveryBonusChanged { recovery_bonus, .. } => {
            creature.lasting.recovery_bonus = *recovery_bonus
        }
        Event::WoundsIgnored { ignored, .. } => creature.lasting.ignored = *ignored,

        Event::Marked { condition, .. } => {
            creature.conditions.retain(|other| !other.is(&condition.label));
            creature.conditions.push(condition.clone());
        }
        Event::ConditionCountedDown { label, rounds_left, .. } => {
            for condition in creature.conditions.iter_mut().filter(|condition| condition.is(label)) {
                condition.expiry = Expiry::Rounds(*rounds_left);
            }
        }
        Event::Unmarked { label, .. } => creature.conditions.retain(|condition| !condition.is(label)),
        _ => {}
    }
}

impl Event {
    /// The one creature that this happened to, if there is one.
    pub fn creature(&self) -> Option<CreatureId> {
        use Event::*;
        match self {
            Added { creature, .. }
            | ImmunityGuessed { creature, .. }
            | Edited { creature, .. }
            | HpCorrected { creature, .. }
            | Removed { creature }
            | WentAway { creature }
            | CameBack { creature }
            | InitiativeHeld { creature, .. }
            | StoppedEarly { creature, .. }
            | Hit { creature, .. }
            | Drained { creature, .. }
            | Healed { creature, .. }
            | TempHpOffered { creature, .. }
            | TempHpSet { creature, .. }
            | WentDown { creature }
            | GotUp { creature }
            | Died { creature, .. }
            | Revived { creature, .. }
            | Stabilised { creature }
            | Destabilised { creature }
            | Stunned { creature, .. }
            | StunEnded { creature }
            | Unaffected { creature, .. }
            | WoundOpened { creature, .. }
            | WoundClosed { creature, .. }
            | BindingBegan { creature, .. }
            | BindingAdvanced { creature, .. }
            | BindingInterrupted { creature, .. }
            | CriticalCounted { creature, .. }
            | CriticalsSettled { creature }
            | LastingWoundsChanged { creature, .. }
            | Strained { creature, .. }
            | QuietRestCounted { creature, .. }
            | RecoveryBonusChanged { creature, .. }
            | WoundsIgnored { creature, .. }
            | Marked { creature, .. }
            | ConditionCountedDown { creature, .. }
            | Unmarked { creature, .. }
            | DeathSavesFailed { creature, .. }
            | SurgesChanged { creature, .. } => Some(*creature),
            SaveOwed { save } | SaveRolled { save, .. } | SaveLapsed { save } => Some(save.creature),
            Placed { place, .. } => place.actor.creature(),
            TurnBegan { actor, .. } => actor.and_then(Actor::creature),
            TurnEnded { actor } | TurnDelayed { actor } | TurnResumed { actor } | TurnForgone { actor } => {
                actor.creature()
            }
            CampaignBegan { .. }
            | SettingChanged { .. }
            | Noted { .. }
            | Rolled { .. }
            | FightBegan { .. }
            | OrderSet { .. }
            | RoundBegan { .. }
            | EncounterEnded { .. }
            | ActionBegan { .. }
            | Rested { .. } => None,
        }
    }
}
