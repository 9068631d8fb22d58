//! The pages that are only read: the players' screen, and the rules.

use super::shells::open;
use crate::harness::Table;

/// Six characters with three conditions and an owed save each, among eight foes.
fn crowded_fight() -> Table {
    let party = ["Mira", "Durn Ironhand", "Sel", "Pike", "Tamsin of Hale", "Oswin"];
    let party = party.map(|name| format!("add {name} --party --hp 44 --surges 9")).join(";");
    let foes = ["Young Black Dragon", "Ogre", "Wolf", "Imp", "Hag", "Kobold Slinger", "Ettin", "Wight"];
    let foes = foes.map(|name| format!("add {name} --hp 30")).join(";");
    let conditions = "mark party burning --ongoing 5 --type fire --save-ends; round; \
                      mark party dazed --until end --of Young Black Dragon; mark party slowed --rounds 3";
    Table::new("4e", &format!("{party}; {foes}; fight; {conditions}; hit party 20 --crit"))
}

#[test]
#[ignore = "needs chromedriver"]
fn in_chromium_a_television_shows_everything_and_a_phone_keeps_the_saves_in_view() {
    let (table, _gm) = open(crowded_fight());
    let screen = &table.players();
    screen.until("document.querySelectorAll('.owed li, .seen > li').length === 6 + 14");
    for (width, height, smallest) in [(1920, 1080, 20), (1280, 720, 13)] {
        screen.emulate(width, height, "light");
        screen.until(&format!(
            "innerWidth === {width} && parseInt(getComputedStyle(document.body).fontSize) >= {smallest} \
             && [...document.querySelectorAll('#view *')].map((part) => part.getBoundingClientRect())\
             .every((box) => box.bottom <= innerHeight && box.right <= innerWidth + 1)"
        ));
    }
    screen.emulate(375, 553, "light");
    screen.until("(scrollTo(0, 9999), scrollY > 0) && document.querySelector('.owed li').getBoundingClientRect().top > 0");
    screen.sees(".seen [data-key=Sel]", "save against burning: needs 10");
}

#[test]
#[ignore = "needs chromedriver"]
fn the_rules_have_contents_and_the_campaigns_own_figures() {
    let table = Table::new("adnd", "set wound-threshold 8; set bind-extra 1");
    let (table, gm) = open(table);
    let reader = gm.another_window(&table.link("rules.html"));
    reader.click("nav [href='#b1']");
    reader.sees("#b1 + p", "wound threshold is 8 (usually 11)");
    reader.sees("#b1 + p + p", "blow of 8 damage or more");
    reader.sees("#b1 ~ table", "16–23");
    reader.sees("#b7 ~ table", "3\t5\t2");
}
