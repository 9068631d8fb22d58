//! A campaign that is damaged or replaced while it is served.

use std::fs;

use serde_json::json;

use super::server::Server;
use crate::harness::{Table, assert_names};

#[test]
fn the_table_opens_on_a_damaged_campaign_and_salvages_it() {
    let table = Table::new("adnd", "add Ogre --hp 30; hit Ogre 7");
    let mut bytes = table.bytes();
    bytes[..100].fill(0);
    fs::write(table.file(), &bytes).unwrap();
    let server = Server::new(&table);
    let shown = server.events(server.as_gm("GET", "/page/live")).next().unwrap();
    assert!(shown.contains(r#""salvage":"campaign.woundbook""#), "{shown}");

    let report = server.post("/page/start/salvage", &json!({"file": "campaign.woundbook"})).text();
    assert!(report.contains("Nothing was lost."), "{report}");
    server.post("/page/start", &json!({"action": "open", "file": "campaign salvaged.woundbook"}));
    server.play("hit Ogre 1");
    assert_eq!(server.get("/api/state").json()["creatures"][0]["hp"], 22);
    assert!(table.bytes() == bytes);
}

#[test]
fn the_gm_is_told_when_an_older_copy_takes_the_campaigns_place() {
    let table = Table::new("adnd", "add Ogre --hp 30");
    let older = Table::holding(&table.bytes());
    let server = Server::new(&table);
    let mut screen = server.events(server.as_gm("GET", "/page/live"));
    server.play("hit Ogre 7; hit Ogre 1");

    fs::copy(older.file(), table.file()).unwrap();
    assert!(screen.any(|event| event.contains("replaced by an older copy, 2 changes behind")));
    let refused = server.post("/api/command", &json!({"line": "hit Ogre 2"}));
    assert_names(&refused.json()["error"], "older copy");
    assert!(table.bytes() == older.bytes());

    server.play("hit Ogre 2");
    assert!(screen.any(|event| event.contains(r#""revision":3"#) && event.contains(r#""warning":null"#)));
}
