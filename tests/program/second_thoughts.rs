//! Edits and corrected initiative do what the GM meant, and no more.

use serde_json::json;

use crate::harness::{Table, assert_holds, assert_names};

#[test]
fn striking_out_one_of_several_like_wounds_keeps_the_bandage() {
    let table =
        Table::new("adnd", "add Aldric --party --hp 60; hit Aldric 11 11 11; bind Aldric --wound 3; round");
    table.play("edit Aldric --bleeding 1,1");
    assert_eq!(
        table.creature("Aldric")["bleeding"]["wounds"],
        json!([{"id": 1, "rate": 1, "binding_rounds_left": null}, {"id": 3, "rate": 1, "binding_rounds_left": 2}])
    );
}

#[test]
fn own_figures_can_go_back_to_the_usual() {
    let table = Table::new("4e", "add Mira --party --hp 40 --surges 8 --dies-at -3 --surge-value 17");
    table.play("edit Mira --dies-at usual --surge-value usual");
    let mira = table.creature("Mira");
    assert_eq!((&mira["dies_at"], &mira["surges"]["value"]), (&json!(-20), &json!(10)));
}

const SIDES: &str = "add Aldric --party --hp 20; add Troll --hp 40 --regen 3; hit Troll 9; fight --init party=1 --init foes=5";

#[test]
fn initiative_corrected_in_an_untouched_round_decides_who_opens_it() {
    for correction in ["init party 6", "init --init party=4 --init foes=2"] {
        let table = Table::new("adnd", &format!("{SIDES}; {correction}"));
        assert_holds(
            &table.state()["fight"],
            &json!({"round": 1, "turn": "party", "order": ["party", "foes"]}),
            "fight",
        );
        // The foes' turn is still to come: a stun costs it, and the troll has regenerated for it already.
        table.play("hit Troll 10; next");
        assert_eq!(
            (&table.state()["fight"]["turn"], &table.creature("Troll")["hp"]),
            (&json!("foes"), &json!(24))
        );
        assert!(table.play("next").contains("No longer stunned"));
    }
    let table = Table::new(
        "4e",
        "add Ogre --hp 9; add Wolf --hp 9; fight --init Ogre=9 --init Wolf=2; init --init Wolf=20",
    );
    assert_eq!(table.state()["fight"]["turn"], "Wolf");
}

#[test]
fn a_turn_that_has_been_used_stays_where_it_is() {
    let table = Table::new("adnd", &format!("{SIDES}; hit Aldric 1; init party 6"));
    assert_holds(
        &table.state()["fight"],
        &json!({"round": 1, "turn": "foes", "order": ["party", "foes"]}),
        "fight",
    );
}

#[test]
fn a_name_must_show_and_leave_its_neighbours_alone() {
    let table = Table::new("adnd", "add \u{2067}אורק\u{2069} --hp 3; add 👩\u{200d}🚀 --hp 3");
    assert_names(&table.refuse("add \u{200b} --hp 3"), "cannot be empty");
    assert_names(&table.refuse("add Orc\u{202e} --hp 3"), "reverse");
}
