//! The party and its allies as CSV, which imports again with their wounds and says what it cannot hold.

use std::collections::BTreeMap;
use std::fmt::Display;

use crate::import::{keywords, needs_guard, stat_heading};
use crate::preparation::Blocks;
use crate::rules::{Creature, Health, Hp, State};

/// A heading, and how to fill a cell under it.
type Column = (&'static str, fn(&Creature) -> String);

const COLUMNS: [Column; 24] = [
    ("name", |creature| guarded(creature.name())),
    ("side", |creature| creature.sheet().side.to_string()),
    ("max hp", |creature| creature.sheet().max_hp.to_string()),
    ("current hp", |creature| creature.hp().to_string()),
    ("temp hp", |creature| creature.temp_hp().to_string()),
    ("surges", |creature| optional(creature.sheet().surges)),
    ("surges left", |creature| optional(creature.sheet().surges.map(|_| creature.surges_left()))),
    ("surge value", |creature| optional(creature.sheet().surge_value)),
    ("lasting wounds", |creature| optional(Some(creature.lasting().wounds()).filter(|&wounds| wounds > 0))),
    ("bleeding wounds", bleeding_wounds),
    ("initiative bonus", |creature| creature.sheet().initiative_bonus.to_string()),
    ("save bonus", |creature| creature.sheet().save_bonus.to_string()),
    ("dies at", |creature| optional(creature.sheet().dies_at)),
    ("regeneration", |creature| optional(Some(creature.sheet().regeneration).filter(|&hp| hp > Hp(0)))),
    ("tags", |creature| guarded(&keywords::write(&creature.sheet().tags))),
    ("bleeds", |creature| optional(creature.sheet().bleeds.then_some("yes"))),
    ("quiet rests", |creature| optional(Some(creature.lasting().quiet_rests()).filter(|&rests| rests > 0))),
    ("recovery bonus", |creature| {
        optional(Some(creature.lasting().recovery_bonus()).filter(|&bonus| bonus != 0))
    }),
    ("away", |creature| optional(creature.is_away().then_some("yes"))),
    ("hidden", |creature| optional(creature.sheet().hidden.then_some("yes"))),
    ("resist", |creature| amounts(&creature.sheet().resistances.resist)),
    ("vulnerable", |creature| amounts(&creature.sheet().resistances.vulnerable)),
    ("immune", |creature| listed(&creature.sheet().resistances.immune)),
    ("regeneration stopped by", |creature| creature.sheet().regeneration_stopped_by.joined(", ")),
];

pub fn party(state: &State, blocks: &Blocks) -> String {
    const IN_MEMORY: &str = "rows of equal length can be written to memory";
    let party = state.creatures().iter().filter(|creature| !creature.is_foe());
    let party: Vec<_> = party.map(|one| (one, blocks.of(one.sheet()).cloned().unwrap_or_default())).collect();
    let mut labels: Vec<&str> = Vec::new();
    for (label, _) in party.iter().flat_map(|(_, block)| block.stats.iter()) {
        if !labels.iter().any(|known| known.eq_ignore_ascii_case(label)) {
            labels.push(label);
        }
    }

    let mut writer = csv::Writer::from_writer(Vec::new());
    let headings =
        COLUMNS.iter().map(|(heading, _)| *heading).chain(["left out", "notes"]).map(str::to_owned);
    writer.write_record(headings.chain(labels.iter().map(|label| stat_heading(label)))).expect(IN_MEMORY);
    for (creature, block) in &party {
        let figures = COLUMNS.iter().map(|(_, cell)| cell(creature));
        let stats = labels.iter().map(|label| block.stats.get(label).unwrap_or_default());
        let left_out = left_out(state, creature);
        let texts = [left_out.as_str(), &block.notes].into_iter().chain(stats).map(guarded);
        writer.write_record(figures.chain(texts)).expect(IN_MEMORY);
    }
    String::from_utf8_lossy(&writer.into_inner().expect(IN_MEMORY)).into_owned()
}

/// What is true of them now, and will not be once the sheet is imported.
fn left_out(state: &State, creature: &Creature) -> String {
    let owes = state.owed().iter().any(|save| save.creature() == creature.id());
    let is_binding = creature.bleeding().wounds().iter().any(|wound| wound.binding_rounds_left().is_some());
    let facts = [
        (creature.health() == Health::Dead && creature.hp() > creature.dies_at(state.game()), "being dead"),
        (creature.stable, "being stable"),
        (creature.failed_death_saves > 0, "failed death saves"),
        (owes, "saves owed"),
        (creature.stunned_through_turn.is_some(), "a stun"),
        (is_binding, "a bandage under way"),
        (creature.lasting().critical_actions() > 0, "critical hits not yet settled"),
        (creature.lasting().ignored, "ignoring their wounds"),
        (creature.regeneration_stopped, "a stopped regeneration"),
        (creature.held_initiative.is_some(), "initiative for the next fight"),
    ];
    let conditions = creature.conditions.iter().map(|condition| format!("the condition {}", condition.label));
    listed(conditions.chain(facts.into_iter().filter(|(holds, _)| *holds).map(|(_, fact)| fact.to_owned())))
}

fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

fn amounts(amounts: &BTreeMap<impl Display, Hp>) -> String {
    listed(amounts.iter().map(|(against, amount)| format!("{amount} {against}")))
}

fn guarded(text: &str) -> String {
    if needs_guard(text) { format!("'{text}") } else { text.to_owned() }
}

fn optional(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

fn bleeding_wounds(creature: &Creature) -> String {
    listed(creature.bleeding().wounds().iter().map(|wound| wound.rate()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::import::{Destination, read};
    use crate::rules::{Add, Command, Edit, Game, Rate, Side, Surges, Traits};
    use crate::statblock::{Harm, Statblock};

    fn add(state: &mut State, name: &str, traits: Traits, harm: impl FnOnce(&mut Edit)) {
        let mut add = Add::new(name.into(), "40".parse().unwrap());
        add.traits = traits;
        state.play(&Command::Add(add), &mut |_sides| 1).unwrap();
        let mut edit = Edit::new(state.named(name).unwrap().id());
        edit.hp = Some(Hp(40));
        harm(&mut edit);
        state.play(&Command::Edit(edit), &mut |_sides| 1).unwrap();
    }

    fn on(side: Side) -> Traits {
        Traits { side: Some(side), ..Traits::new() }
    }

    fn read_back(state: &State) -> Vec<Statblock> {
        let findings =
            read("party.csv", party(state, &Blocks::default()).as_bytes(), Destination::AsTheFileSays)
                .unwrap();
        assert_eq!((findings.guesses, findings.skipped), (vec![], vec![]));
        findings.creatures
    }

    #[test]
    fn a_sheet_comes_back_with_its_lasting_wounds() {
        let mut state = State::new(Game::Fourth);
        let sheet = Statblock {
            name: "Mira".into(),
            max_hp: Some(Hp(40)),
            traits: Traits {
                surges: Some(Surges(9)),
                surge_value: Some(Hp(12)),
                initiative_bonus: Some(-1),
                save_bonus: Some(2),
                dies_at: Some(Hp(-15)),
                regeneration: Some(Hp(2)),
                tags: vec!["@home".into(), "elf, wild".into(), "undead".into()],
                bleeds: Some(true),
                ..on(Side::Party)
            },
            harm: Harm {
                hp: Some(Hp(17)),
                temp_hp: Some(Hp(5)),
                surges_left: Some(Surges(3)),
                lasting_wounds: Some(2),
                ..Harm::default()
            },
            ..Statblock::default()
        };
        add(&mut state, "Mira", sheet.traits(true), |edit| {
            (edit.hp, edit.temp_hp) = (sheet.harm.hp, sheet.harm.temp_hp);
            (edit.surges_left, edit.lasting_wounds) = (sheet.harm.surges_left, sheet.harm.lasting_wounds);
        });
        assert_eq!(read_back(&state), [sheet]);
    }

    #[test]
    fn an_ally_comes_back_bleeding_and_a_foe_stays_behind() {
        let mut state = State::new(Game::Adnd);
        add(&mut state, "Ogre", on(Side::Foe), |_| {});
        add(&mut state, "Troll", on(Side::Ally), |edit| edit.bleeding_wounds = Some(vec![Rate(2), Rate(1)]));
        let [troll] = &read_back(&state)[..] else { panic!("only the ally is written") };
        assert_eq!((troll.side(), troll.is_immune()), (Side::Ally, false));
        assert_eq!(troll.harm.bleeding_wounds, [Rate(2), Rate(1)]);
    }

    #[test]
    fn formulas_stay_text_and_names_come_back_exactly() {
        let names = [
            "=1+1",
            "'=1+1",
            "+Bo",
            "@Al",
            "'Tis",
            "Zoë \"Ash\", Jr; 3|4",
            "007",
            "n/a",
            "HP",
            "Name",
            "Total",
        ];
        let mut state = State::new(Game::Adnd);
        for name in names {
            add(&mut state, name, on(Side::Party), |edit| edit.hp = Some(Hp(-3)));
        }
        assert_eq!(
            party(&state, &Blocks::default()).lines().nth(1),
            Some("'=1+1,party,40,-3,0,,,,,,0,0,,,,,,,,,,,,,,")
        );
        assert_eq!(read_back(&state).iter().map(|creature| &creature.name).collect::<Vec<_>>(), names);
    }
}
