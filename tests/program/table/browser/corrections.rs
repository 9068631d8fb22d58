//! Putting an earlier entry right from the log.

use serde_json::json;

use super::driver::{Browser, ENTER};
use super::shells;
use crate::harness::Table;

fn open(gm: &Browser, number: u32) {
    gm.click(&format!("#log .entry:has([data-about='{number}']) p"));
    gm.sees("dialog[open] h2", &format!("Entry {number}"));
}

#[test]
#[ignore = "needs chromedriver"]
fn a_hit_on_the_wrong_orc_is_put_right_in_three_clicks_and_a_number() {
    let script = "add Aldric --party --hp 60; add Orc --hp 14 --count 3; fight; hit Orc2 13; round; hit Aldric 4; round";
    let table = Table::new("adnd", script);
    let (table, gm) = shells::open(table);
    open(&gm, 5);
    gm.click("dialog[open] label:has([value='Orc 3'])");
    gm.types("11");
    gm.sees(".foreseen", "Orc 3: 14 hp → 1 hp");
    gm.sees(".foreseen", "Orc 2: dead → 14 hp");
    assert_eq!(table.creature("Orc 2")["health"], "dead");
    gm.click("dialog[open] .primary");
    gm.sees("#log", "Corrected entry 5");
    assert_eq!((&table.creature("Orc 2")["hp"], &table.creature("Orc 3")["hp"]), (&json!(14), &json!(1)));
    gm.press("Undo");
    gm.sees("#log", "Orc 2 bleeds 1 (1 → 0). Dead.");
}

#[test]
#[ignore = "needs chromedriver"]
fn a_4e_hit_keeps_its_terms_when_its_damage_is_changed() {
    let script = "add Mira --party --hp 44 --surges 8; add Cave Ogre --hp 90; fight; \
        hit Mira 30 --crit --type fire --by ca; round 2";
    let table = Table::new("4e", script);
    let (table, gm) = shells::open(table);
    open(&gm, 5);
    gm.types(&format!("13{ENTER}"));
    gm.sees("#log", "Mira takes a critical 13 fire (44 → 31), dealt by Cave Ogre");
    gm.sees("#log", "Mira: 14 hp, bloodied → 31 hp");
    assert_eq!(table.creature("Mira")["lasting"]["critical_actions"], 1);
}

#[test]
#[ignore = "needs chromedriver"]
fn entries_are_dropped_only_once_they_have_been_shown() {
    let table = Table::new("adnd", "add Aldric --party --hp 60; hit Aldric 13; bind Aldric; round");
    let (table, gm) = shells::open(table);
    open(&gm, 3);
    gm.types(&format!("3{ENTER}"));
    gm.sees(".senseless", "Aldric has no wound to bind");
    assert_eq!(table.creature("Aldric")["hp"], 47);
    gm.press("Strike it out");
    gm.press("Strike, and drop 1 later command");
    gm.sees("#log", "Struck entry 3");
    assert_eq!(table.creature("Aldric")["hp"], 60);

    // The record of a correction leads to the entry, which can be filled again.
    gm.click("#log .entry p");
    gm.sees(".foreseen", "Aldric: 60 hp → 46 hp");
    table.play("note from another screen");
    gm.click("dialog[open] .primary");
    gm.sees(".foreseen.refused", "changed");
    assert_eq!(table.creature("Aldric")["hp"], 60);
}
