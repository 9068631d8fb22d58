//! Faults that the users of other trackers report.

use crate::fights::skirmish;
use crate::harness::Table;
use crate::seen::turns;

#[test]
fn rolled_hp_and_hidden_flags_survive_reopening() {
    let table = Table::new("adnd", "");
    let added = table.after("add Ogre --hp 10d100 --count 4 --hidden; edit o2 --shown");
    // Enough commands that the state is read from a checkpoint too.
    table.play(&"note time passes;".repeat(150));
    let reopened = table.seen();
    assert_eq!(reopened.state["creatures"], added.state["creatures"]);
    assert_eq!(["Ogre 1", "Ogre 2"].map(|name| reopened[name]["hidden"].clone()), [true, false]);
}

#[test]
fn damage_over_time_is_dealt_once_after_undo_and_redo() {
    let table = skirmish();
    table.play("edit Ann --bleeding 2; mark Ann burning --ongoing 5; next; next");
    for (command, hp) in [("next", 23), ("undo", 30), ("redo", 23), ("undo", 30), ("next", 23), ("next", 23)]
    {
        table.text(&[command]);
        assert_eq!(table.seen().hp("Ann"), hp, "after {command}");
    }
}

#[test]
fn removing_the_active_creature_passes_the_turn_to_the_next() {
    let table = skirmish();
    assert_eq!(table.after("next; remove Bat").turn(), (1, "Cur"));
    assert_eq!(turns(&table, 2), ["2 Ann", "2 Cur"]);
}

#[test]
fn removing_the_last_to_act_begins_one_new_round() {
    let seen = skirmish().after("edit Ann --bleeding 2; next; next; remove Cur");
    assert_eq!((seen.turn(), seen.hp("Ann")), ((2, "Ann"), 28));
}

#[test]
fn removing_one_who_has_acted_leaves_the_turn_alone() {
    let table = skirmish();
    assert_eq!(table.after("next; remove Ann").turn(), (1, "Bat"));
    assert_eq!(turns(&table, 2), ["1 Cur", "2 Bat"]);
}

#[test]
fn a_dead_creature_at_the_top_does_not_stall_the_round_or_its_bleeding() {
    let table = skirmish();
    table.play("edit Cur --bleeding 1; hit Ann 99");
    assert_eq!(turns(&table, 5), ["1 Bat", "1 Cur", "2 Bat", "2 Cur", "3 Bat"]);
    assert_eq!(table.seen().hp("Cur"), 28);
}

#[test]
fn reinforcements_neither_take_nor_repeat_a_turn() {
    let table = skirmish();
    assert_eq!(table.after("next; add Early --hp 9 --init 25; add Late --hp 9 --init 15").turn(), (1, "Bat"));
    assert_eq!(turns(&table, 5), ["1 Late", "1 Cur", "2 Ann", "2 Early", "2 Bat"]);
}

#[test]
fn a_delay_gives_everyone_one_turn_and_holds_for_later_rounds() {
    let table = skirmish();
    assert_eq!(table.after("delay --after Bat").turn(), (1, "Bat"));
    assert_eq!(turns(&table, 5), ["1 Ann", "1 Cur", "2 Bat", "2 Ann", "2 Cur"]);
}

#[test]
fn lowering_the_initiative_of_one_who_has_acted_gives_no_second_turn() {
    let table = skirmish();
    table.play("next; init Ann 1");
    assert_eq!(turns(&table, 4), ["1 Cur", "2 Bat", "2 Cur", "2 Ann"]);
}

#[test]
fn raising_the_initiative_of_one_yet_to_act_loses_no_turn() {
    let table = skirmish();
    assert_eq!(table.after("next; init Cur 40").turn(), (1, "Bat"));
    assert_eq!(turns(&table, 3), ["1 Cur", "2 Cur", "2 Ann"]);
}

#[test]
fn moving_the_active_creature_to_the_bottom_skips_nobody() {
    let table = skirmish();
    assert_eq!(table.after("edit Ann --init 1").turn(), (1, "Ann"));
    assert_eq!(turns(&table, 3), ["1 Bat", "1 Cur", "2 Bat"]);
}

#[test]
fn leaving_and_coming_back_gives_no_second_turn() {
    let table = skirmish();
    table.play("next; away Ann; init Ann 1; back Ann");
    assert_eq!(turns(&table, 2), ["1 Cur", "2 Bat"]);
}

#[test]
fn changing_sides_gives_no_second_turn() {
    let table = Table::new("adnd", "add Ann --party --hp 30; add Orc --hp 30 --count 2");
    table.play("mark o1 burning --ongoing 5; fight --init party=1 --init foes=6; edit o1 --ally");
    let seen = table.after("next");
    assert_eq!((seen.turn(), seen.hp("Orc 1")), ((1, "party"), 25));
    assert_eq!(table.after("next --init party=6 --init foes=1").hp("Orc 1"), 20);
}

#[test]
fn goblin_three_keeps_its_number_when_another_goes() {
    let table = Table::new("adnd", "add Goblin --hp 9 --count 3; hit g3 2");
    let seen = table.after("remove g1; hit g2 9; add Goblin --hp 9");
    assert_eq!((seen.names(), seen.hp("Goblin 3")), (vec!["Goblin 2", "Goblin 3", "Goblin 4"], 7));
}
