//! The party and its allies as CSV, which imports again with their wounds.

use crate::import::{keywords, needs_guard};
use crate::rules::{Creature, Hp, State};

/// A heading, and how to fill a cell under it.
type Column = (&'static str, fn(&Creature) -> String);

const COLUMNS: [Column; 16] = [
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
];

pub fn party(state: &State) -> String {
    const IN_MEMORY: &str = "rows of equal length can be written to memory";
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(COLUMNS.map(|(heading, _)| heading)).expect(IN_MEMORY);
    for creature in state.creatures().iter().filter(|creature| !creature.is_foe()) {
        writer.write_record(COLUMNS.map(|(_, cell)| cell(creature))).expect(IN_MEMORY);
    }
    String::from_utf8_lossy(&writer.into_inner().expect(IN_MEMORY)).into_owned()
}

fn guarded(text: &str) -> String {
    if needs_guard(text) { format!("'{text}") } else { text.to_owned() }
}

fn optional(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

fn bleeding_wounds(creature: &Creature) -> String {
    let rates: Vec<String> =
        creature.bleeding().wounds().iter().map(|wound| wound.rate().to_string()).collect();
    rates.join(", ")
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
        let findings = read("party.csv", party(state).as_bytes(), Destination::AsTheFileSays).unwrap();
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
                bleeding_wounds: vec![],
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
        assert_eq!(party(&state).lines().nth(1), Some("'=1+1,party,40,-3,0,,,,,,0,0,,,,"));
        assert_eq!(read_back(&state).iter().map(|creature| &creature.name).collect::<Vec<_>>(), names);
    }
}
