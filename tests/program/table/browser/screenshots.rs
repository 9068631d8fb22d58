//! Checks that the screens fit, and saves a picture of each in `target/tmp/screens`.

use std::fs;
use std::path::Path;

use serde_json::json;

use super::super::server::Server;
use super::driver::Browser;
use super::shells::open;
use crate::harness::Table;

const SIZES: [(&str, u32, u32); 2] = [("laptop", 1366, 768), ("phone", 390, 844)];

fn save(browser: &Browser, name: &str) {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("screens");
    fs::create_dir_all(&folder).unwrap();
    browser.until("document.getAnimations().length === 0");
    fs::write(folder.join(format!("{name}.png")), browser.screenshot()).unwrap();
}

/// Fifteen rows when there are 25 creatures, of whom eleven are orcs.
fn cast(game: &str, creatures: usize) -> Table {
    let surges = if game == "4e" { "--surges 9" } else { "" };
    let mut script = format!(
        "add Aldric --party --hp 60 {surges}; add Brenna --party --hp 38 {surges}; add Ogre --hp 48;"
    );
    if creatures > 3 {
        script.extend(
            ["Corwin", "Tansy", "Sister Maud of the Weeping Fen"]
                .map(|name| format!("add {name} --party --hp 31 {surges};")),
        );
        script.extend(
            ["Warlord", "Shaman", "Troll", "Wight", "Worg", "Worg", "Lurker --hidden"]
                .map(|foe| format!("add {foe} --hp 6d8+9;")),
        );
        script += "add Guide --ally --hp 20; add Orc --hp 2d8+4 --count 11; hit orc2,orc7 30; hit orc4 3; hit Tansy 33; mark Troll prone;";
    }
    Table::new(game, &format!("{script} fight; hit Aldric 13 23 --crit; hit Ogre 12; temp Brenna 5; next"))
}

#[test]
#[ignore = "needs chromedriver"]
fn in_the_program_screenshots_of_every_screen_show_that_it_fits() {
    let browser = Browser::at("about:blank");
    for (game, creatures) in [("adnd", 3), ("adnd", 25), ("4e", 3), ("4e", 25)] {
        let table = cast(game, creatures);
        assert_eq!(table.state()["creatures"].as_array().unwrap().len(), creatures);
        let server = Server::new(&table);
        for (screen, url, ready) in
            [("gm", &server.gm, "#card header"), ("players", &server.players, ".seen")]
        {
            browser.go(url);
            browser.until(&format!("document.querySelector('{ready}')"));
            for ((size, width, height), scheme) in
                SIZES.iter().flat_map(|size| [(*size, "light"), (*size, "dark")])
            {
                let name = format!("{game}-{creatures}-{screen}-{size}-{scheme}");
                browser.emulate(width, height, scheme);
                browser.run("scrollTo(0, 0)");
                save(&browser, &name);
                assert_eq!(
                    browser.run("return document.documentElement.scrollWidth <= innerWidth"),
                    true,
                    "{name} is too wide"
                );
                if (screen, size) == ("gm", "laptop") {
                    let rows = "const roster = document.querySelector('#roster');
                        return [roster.querySelectorAll('.row:not([hidden])').length, roster.scrollHeight <= roster.clientHeight]";
                    assert_eq!(browser.run(rows), json!([creatures.min(15), true]), "{name}");
                }
            }
        }
    }
}

#[test]
#[ignore = "needs chromedriver"]
fn in_chromium_screenshots_include_the_readmes_of_the_demo() {
    let table = Table::bare();
    let (_table, gm) = open(table);
    gm.press("Try a demo fight");
    gm.pick("Corwin");
    gm.sees(".urgent", "down in 3");
    save(&gm, "readme");
    gm.press("Leave");
    gm.sees("#start", "Bleeding wounds");
}
