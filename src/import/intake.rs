//! What every creature goes through, whatever its format: its side, the rules' checks, and a name of its own.

use std::collections::HashMap;

use super::figures::excerpt;
use super::{Destination, Findings, Skipped, unreadable};
use crate::dice::Dice;
use crate::rules::{Add, Command, Game, Hp, Rate, Refusal, Side, State, Surges, immunity, limits};
use crate::statblock::{Harm, Statblock};

/// Sentences on what was guessed about one creature.
pub(super) type Guesses = Vec<String>;
/// A creature, or a sentence on why it is left out.
pub(super) type Parsed = Result<Statblock, String>;

pub(super) struct Intake<'a> {
    file_name: &'a str,
    destination: Destination,
    /// For each name in lower case, how many creatures have asked for it.
    names: HashMap<String, u32>,
    creatures: Vec<Statblock>,
    guesses: Vec<String>,
    skipped: Vec<Skipped>,
}

impl<'a> Intake<'a> {
    pub fn new(file_name: &'a str, destination: Destination) -> Self {
        let (names, creatures, guesses, skipped) = Default::default();
        Self { file_name, destination, names, creatures, guesses, skipped }
    }

    /// Takes in the creature that `parse` gives, or records why not. `spot`, such as "row 12", may be empty.
    pub fn offer(&mut self, spot: &str, name: &str, parse: impl FnOnce(&mut Guesses) -> Parsed) {
        let mut guesses = Guesses::new();
        let admitted = parse(&mut guesses).and_then(|creature| {
            self.admit(name, creature, &mut guesses).map_err(|refusal| refusal.message().to_owned())
        });
        match admitted {
            Ok(creature) => {
                self.creatures.push(creature);
                guesses.iter().for_each(|guess| self.guess(spot, name, guess));
            }
            Err(reason) => self.skip(spot, name, reason),
        }
    }

    pub fn guess(&mut self, spot: &str, name: &str, sentence: &str) {
        self.guesses.push(format!("{}: {sentence}", self.place(spot, name)));
    }

    pub fn skip(&mut self, spot: &str, name: &str, reason: impl Into<String>) {
        self.skipped.push(Skipped { place: self.place(spot, name), reason: reason.into() });
    }

    pub fn finish(self, format: &'static str) -> Result<Findings, Refusal> {
        let Self { file_name, creatures, guesses, skipped, .. } = self;
        if !creatures.is_empty() {
            return Ok(Findings { format, creatures, guesses, skipped });
        }
        let mut cause = format!("This {format} holds no creature that can be read.");
        for Skipped { place, reason } in skipped.iter().take(3) {
            cause += &match place[file_name.len()..].trim_start_matches([',', ' ']) {
                "" => format!(" {reason}"),
                spot => format!(" At {spot}: {reason}"),
            };
        }
        Err(unreadable(cause).hint("Each creature needs a name, and hit points or hit dice."))
    }

    fn place(&self, spot: &str, name: &str) -> String {
        let mut place = self.file_name.to_owned();
        if !spot.is_empty() {
            place += &format!(", {spot}");
        }
        if !name.trim().is_empty() {
            place += &format!(" ({})", excerpt(name, 60));
        }
        place
    }

    fn admit(
        &mut self,
        name: &str,
        mut creature: Statblock,
        guesses: &mut Guesses,
    ) -> Result<Statblock, Refusal> {
        if name.trim().is_empty() {
            return Err(Refusal::invalid("It has no name."));
        }
        creature.name = limits::tidy("A name", name, limits::NAME)?;
        creature.traits.side = Some(match (self.destination, creature.side()) {
            (Destination::Bestiary, _) => Side::Foe,
            (Destination::Party, Side::Foe) => Side::Party,
            (_, side) => side,
        });
        if creature.side() == Side::Foe {
            creature.harm = Harm::default();
            guess_immunity(&mut creature, guesses);
        }
        check_sheet(&creature)?;
        check_harm(&mut creature, guesses)?;
        self.claim_name(&mut creature.name, guesses)?;
        Ok(creature)
    }

    fn claim_name(&mut self, name: &mut String, guesses: &mut Guesses) -> Result<(), Refusal> {
        let key = name.to_lowercase();
        let mut number = self.names.get(&key).map_or(1, |count| count + 1);
        if number > 1 {
            while self.names.contains_key(&format!("{key} ({number})")) {
                number += 1;
            }
            self.names.insert(format!("{key} ({number})"), 1);
            *name += &format!(" ({number})");
            guesses.push(format!("The file has that name already, so this one is called {name}."));
        }
        self.names.insert(key, number);
        limits::tidy("A name", name, limits::NAME).map(drop)
    }
}

fn guess_immunity(creature: &mut Statblock, guesses: &mut Guesses) {
    if creature.bleeds_anyway() || creature.is_immune() {
        return;
    }
    if let Some(tag) = immunity::guess(&creature.name, &creature.traits.tags) {
        creature.traits.tags.push(tag.to_owned());
        guesses.push(format!("Going by its name it is tagged {tag}, and will not bleed."));
    }
}

/// Asks the rules themselves, so that none of their checks is restated. A 4e ally may have any trait and needs none.
fn check_sheet(creature: &Statblock) -> Result<(), Refusal> {
    if let Some(max_hp) = creature.max_hp {
        limits::within("Maximum hp", max_hp, Hp(1)..=Hp(limits::HP))?;
    } else if creature.hit_dice.is_none() {
        return Err(Refusal::invalid("It has neither hit points nor hit dice."));
    }
    let mut add = Add::new(creature.name.clone(), Dice::single(8));
    add.traits = creature.traits(true);
    add.traits.side = Some(Side::Ally);
    State::new(Game::Fourth).decide(&Command::Add(add), &mut |_sides| 1).map(drop)
}

fn check_harm(creature: &mut Statblock, guesses: &mut Guesses) -> Result<(), Refusal> {
    let harm = &mut creature.harm;
    if let Some(max) = creature.max_hp.filter(|&max| harm.hp > Some(max)) {
        guesses.push(format!("It has more hit points than its maximum, so it gets {max}."));
        harm.hp = Some(max);
    }
    let lasting = limits::within("Lasting wounds", harm.lasting_wounds.unwrap_or(0), 0..=limits::WOUNDS)?;
    let unlocked = creature.traits.surges.unwrap_or_default() - Surges(lasting);
    if harm.surges_left > Some(unlocked) {
        guesses.push(format!("It has more surges left than its maximum, so it gets {unlocked}."));
        harm.surges_left = Some(unlocked);
    }
    harm.surges_left = harm.surges_left.filter(|_| creature.traits.surges.is_some());

    limits::within("Hit points", harm.hp.unwrap_or_default(), Hp(-limits::HP)..=Hp(limits::HP))?;
    limits::within("Temporary hp", harm.temp_hp.unwrap_or_default(), Hp(0)..=Hp(limits::HP))?;
    limits::within("The number of open wounds", harm.bleeding_wounds.len(), 0..=limits::WOUNDS as usize)?;
    harm.bleeding_wounds
        .iter()
        .try_for_each(|&rate| limits::within("A wound's rate", rate, Rate(1)..=Rate(limits::HP)).map(drop))
}
