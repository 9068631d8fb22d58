//! Salvage, from the screen alone.

use super::driver::ENTER;
use super::shells;
use crate::harness::Table;

#[test]
#[ignore = "needs chromedriver"]
fn a_damaged_campaign_is_dropped_on_the_page_salvaged_and_played_on() {
    let damaged = Table::new("adnd", "add Ogre --hp 30; note The bridge is out.; hit Ogre 7");
    damaged.ruin(3);
    damaged.tamper("UPDATE entries SET line = 'hit Ogre 6' WHERE id = 4");
    let (_table, gm) = shells::open(Table::bare());
    gm.sees(".whereabouts", "");
    gm.fill("#campaign-file", damaged.file().to_str().unwrap());

    gm.sees("#trouble", "is damaged");
    gm.click("#trouble button");
    gm.sees("#salvaged", "Put back a flipped bit in entry 4 (hit Ogre 7).");
    gm.sees("#salvaged", "Lost: Entry 3.");
    gm.click("#salvaged button");
    gm.sees("#log", "lost to damage");
    gm.until("document.querySelector('#trouble').hidden");
    gm.fill("#command-bar input", &format!("hit Ogre 2{ENTER}"));
    gm.sees("#roster", "21");
}
