//! Small files in the shapes that public ones have. The right values are model-labelled.

use serde_json::{Value, json};

use super::fixture;
use crate::harness::Table;

fn shape(name: &str) -> String {
    fixture(&format!("shapes/{name}"))
}

/// These figures of each creature in the file, none of which is left out.
#[track_caller]
fn assert_gives(file: &str, keys: &[&str], expected: Value) -> Value {
    let read = Table::bare().json(&["import", &shape(file), "--dry-run"]);
    let figures = |creature: &Value| keys.iter().map(|key| creature[key].clone()).collect::<Value>();
    assert_eq!(
        read["creatures"].as_array().unwrap().iter().map(figures).collect::<Value>(),
        expected,
        "{file}"
    );
    assert_eq!(read["skipped"], json!([]), "{file}");
    read
}

#[test]
fn the_minion_role_is_a_tag_in_every_format() {
    for file in ["minion-foundry.json", "minion-role.csv", "minion.monster"] {
        let table = Table::new("4e", "");
        table.text(&["import", &shape(file)]);
        table.play("add Ditch Sneak");
        assert!(
            table.creature("Ditch Sneak")["tags"].as_array().unwrap().contains(&json!("minion")),
            "{file}"
        );
    }
    assert_gives(
        "minion-role.csv",
        &["name", "immune"],
        json!([["Ditch Sneak", false], ["Crypt Deacon", true]]),
    );
}

#[test]
fn a_family_in_its_own_column_is_part_of_the_name() {
    let expected = json!([
        ["Golem, Iron", true],
        ["Zombie, Common", true],
        ["Pudding, Deadly, Black", true],
        ["Dragon, Black", false]
    ]);
    assert_gives("family-column.csv", &["name", "immune"], expected);
    let table = Table::new("adnd", "");
    table.text(&["import", &shape("family-column.csv")]);
    assert_eq!(table.json(&["bestiary", "pudding"])["creatures"][0]["hit_dice"], "10d8");
}

#[test]
fn classic_names_give_immunity_and_their_lookalikes_do_not() {
    let expected = [[true]; 17].into_iter().chain([[false]; 2]);
    assert_gives("immunity-names.csv", &["immune"], expected.map(|immune| json!(immune)).collect());
}

#[test]
fn a_cleric_who_turns_undead_bleeds() {
    assert_gives(
        "turns-undead.csv",
        &["side", "immune", "stats"],
        json!([["party", false, {"Class": "Cleric", "Special": "Turns undead, demons"}]]),
    );
}

#[test]
fn what_follows_the_hit_dice_counts() {
    let expected = json!([[80, null], [null, "8d8+1d2"], [null, "9d10"], [null, "1d4+1"]]);
    assert_gives("hit-dice.csv", &["max_hp", "hit_dice"], expected);
    assert_gives("en-dash-ii.json", &["hit_dice"], json!([["1d4-1"]]));
}

#[test]
fn an_odd_initiative_is_noted_and_loses_no_row() {
    let read = assert_gives(
        "decimal-init.csv",
        &["name", "initiative_bonus"],
        json!([["Cave Lurker", -1], ["Cave Runner", 2]]),
    );
    assert_eq!(
        read["guesses"][1],
        "decimal-init.csv, row 3 (Cave Runner): The initiative bonus \"2.5\" is read as 2."
    );
}

#[test]
fn an_inline_block_gives_each_creature_the_modules_own_hp() {
    let expected = json!([["Bridge Ogre", [22], false], ["Cellar Skeleton", [5, 4, 3], true]]);
    assert_gives("inline.txt", &["name", "each_hp", "immune"], expected);
    let table = Table::new("adnd", "");
    table.text(&["import", &shape("inline.txt")]);
    table.play("add Bridge Ogre; add Cellar Skeleton");
    let hp = ["Bridge Ogre", "Cellar Skeleton 1", "Cellar Skeleton 2", "Cellar Skeleton 3"]
        .map(|name| table.creature(name)["hp"].clone());
    assert_eq!(hp, [22, 5, 4, 3]);
}

#[test]
fn a_4e_block_gives_its_figures_and_defences() {
    let stats = json!({"Role": "Level 9 Brute", "XP": "400", "AC": "21", "Fortitude": "23", "Reflex": "20", "Will": "19"});
    let keys = ["name", "max_hp", "initiative_bonus", "regeneration", "stats"];
    assert_gives("4e-text.txt", &keys, json!([["Bog Mauler", 100, 7, 5, stats]]));
}

#[test]
fn plain_json_and_labelled_lines_are_read_as_rows_are() {
    let keys = ["name", "hit_dice", "immune"];
    assert_gives(
        "plain-list.json",
        &keys,
        json!([["Bridge Ogre", "4d8+1", false], ["Barrow Wight", "4d8+3", true]]),
    );
    assert_gives("labelled-block.txt", &keys, json!([["Bridge Ogre", "4d8+1", false]]));
}
