//! Amounts and names as the AD&D books print them.

use crate::harness::Table;
use crate::seen::assert_says;

#[test]
fn a_range_is_dice_wherever_an_amount_is() {
    let table = Table::new("adnd", "add Ogre --hp 26");
    assert_says(&table.play("hit Ogre 2-8"), &["from 2d4 ["]);
    assert_says(&table.play("heal Ogre 1-10; add Orc --hp 3-12"), &["from 1d10 [", "from 3d4 ["]);
    let duel = |damage| {
        table.json(&["odds", "duel", "--hp", "30", "--damage", damage, "--hit", "55", "--rounds", "8"])
    };
    assert_eq!(duel("3-18"), duel("3d6"));
}

#[test]
fn what_had_a_meaning_keeps_it() {
    let table = Table::new("adnd", "add Orc --hp 20; add Orc --hp 20 --count 2");
    assert_eq!(table.after("hit Orc 8-2").all_hp(), [14, 20, 20]);
    assert_eq!(table.after("hit Orc 2-3 1").all_hp(), [14, 19, 19]);
}

#[test]
fn an_en_dash_is_a_minus() {
    let table = Table::new("adnd", "add Orc --hp 20");
    assert_says(&table.play("roll 1d4–1; roll 1d6 – 2"), &["1d4-1 [", "1d6-2 ["]);
    assert_says(&table.play("init Orc –2"), &["initiative -2"]);
}
