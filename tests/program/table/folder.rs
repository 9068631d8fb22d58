//! The folder's campaigns and their backups, through the start page's routes.

use std::fs;

use serde_json::{Value, json};

use super::server::{Server, send};
use crate::harness::{Table, assert_names};

const ALDRIC: &str = "add Aldric --party --hp 60";

#[track_caller]
fn act(server: &Server, action: &Value) -> Value {
    let reply = server.post("/page/start", action);
    assert_eq!(reply.status, 200, "{action}: {}", reply.text());
    reply.json()["campaign"].take()
}

fn on(action: &str, file: &str) -> Value {
    json!({"action": action, "file": file})
}

fn names_in(table: &Table, folder: &str) -> Vec<String> {
    let entries = fs::read_dir(table.folder().join(folder)).unwrap().map(|entry| entry.unwrap());
    let mut names: Vec<_> = entries
        .filter(|entry| entry.path().is_file())
        .map(|entry| entry.file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

fn hp_in(table: &Table, file: &str) -> Value {
    table.json(&["status", "--campaign", file])["creatures"][0]["hp"].take()
}

/// A backup of each of these days of January 2020, in which Aldric has lost as many hit points.
fn played_on(days: std::ops::RangeInclusive<u32>) -> Table {
    let table = Table::new("adnd", ALDRIC);
    fs::create_dir(table.folder().join("woundbook-backups")).unwrap();
    for day in days {
        table.play("hit Aldric 1");
        table.text(&["backup", &format!("woundbook-backups/campaign 2020-01-{day:02}.woundbook")]);
    }
    table
}

#[test]
fn a_tab_left_on_one_campaign_changes_no_other_even_at_the_same_revision_or_under_the_same_name() {
    let table = Table::new("adnd", ALDRIC);
    table.text(&["backup", "twin.woundbook"]);
    let server = Server::new(&table);
    let hit_from = |tab: &Value| {
        let request = server.as_gm("POST", "/page/play").header("Woundbook-Campaign", tab.as_str().unwrap());
        send(request, br#"{"line": "hit Aldric 1"}"#).status
    };
    let first = act(&server, &on("open", "campaign.woundbook"));
    let twin = act(&server, &on("open", "twin.woundbook"));
    assert_eq!([hit_from(&first), hit_from(&twin)], [409, 200]);
    assert_eq!([hp_in(&table, "campaign.woundbook"), hp_in(&table, "twin.woundbook")], [60, 59]);

    act(&server, &json!({"action": "demo", "game": "adnd"}));
    assert_eq!(hit_from(&twin), 409);
    act(&server, &on("open", "campaign.woundbook"));
    assert_eq!(hit_from(&first), 200);
    act(&server, &on("delete", "campaign.woundbook"));
    act(&server, &json!({"action": "new", "game": "adnd", "name": ""}));
    server.play(ALDRIC);
    assert_eq!((hit_from(&first), hp_in(&table, "campaign.woundbook")), (409, json!(60)));
}

#[test]
fn a_day_of_play_makes_a_backup_and_only_the_last_ten_are_kept() {
    let table = played_on(1..=10);
    fs::write(table.folder().join("woundbook-backups/campaign notes.txt"), "mine").unwrap();
    let server = Server::new(&table);
    server.play("hit Aldric 5");
    let is_made = || !table.folder().join("woundbook-backups/campaign 2020-01-01.woundbook").exists();
    assert!((0..600).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(100));
        is_made()
    }));
    server.play("hit Aldric 5");
    act(&server, &on("open", "campaign.woundbook"));

    let names = names_in(&table, "woundbook-backups");
    assert_eq!(
        (names.len(), &*names[0], &*names[10]),
        (11, "campaign 2020-01-02.woundbook", "campaign notes.txt")
    );
    assert_eq!(hp_in(&table, &format!("woundbook-backups/{}", names[9])), 40);
    assert_eq!(server.get("/page/start").text().matches(">Restore<").count(), 10);
}

#[test]
fn a_backup_takes_the_place_of_even_a_damaged_campaign_which_is_kept() {
    let table = played_on(1..=3);
    let server = Server::new(&table);
    let restore = |day| json!({"action": "restore", "file": "campaign.woundbook", "day": day});
    act(&server, &restore("2020-01-02"));
    assert_eq!(
        [hp_in(&table, "campaign.woundbook"), hp_in(&table, "woundbook-deleted/campaign.woundbook")],
        [58, 57]
    );

    fs::write(table.folder().join("woundbook-backups/campaign 2020-01-03.woundbook"), "spoilt").unwrap();
    for day in ["2020-01-03", "2020-01-04"] {
        assert_eq!(
            (server.post("/page/start", &restore(day)).status, hp_in(&table, "campaign.woundbook")),
            (422, json!(58))
        );
    }
    fs::write(table.file(), "spoilt").unwrap();
    act(&server, &restore("2020-01-01"));
    assert_eq!(server.get("/api/state").json()["creatures"][0]["hp"], 59);
    assert_eq!(fs::read(table.folder().join("woundbook-deleted/campaign 2.woundbook")).unwrap(), b"spoilt");
}

#[test]
fn a_deleted_campaign_comes_back_with_its_backups_beside_whatever_took_its_name() {
    let table = played_on(1..=2);
    let before = fs::read(table.file()).unwrap();
    let server = Server::new(&table);
    assert_eq!(act(&server, &on("delete", "campaign.woundbook")), json!(null));
    table.text(&["new", "--game", "4e"]);
    act(&server, &on("bring-back", "campaign.woundbook"));
    assert_eq!(table.state()["game"], "4e");
    assert_eq!(fs::read(table.folder().join("campaign 2.woundbook")).unwrap(), before);
    assert_eq!(
        names_in(&table, "woundbook-backups"),
        ["campaign 2 2020-01-01.woundbook", "campaign 2 2020-01-02.woundbook"]
    );

    assert_eq!(server.post("/page/start", &on("erase", "campaign 2.woundbook")).status, 422);
    act(&server, &on("delete", "campaign 2.woundbook"));
    act(&server, &on("erase", "campaign 2.woundbook"));
    assert_eq!(
        names_in(&table, "woundbook-deleted").len()
            + names_in(&table, "woundbook-deleted/woundbook-backups").len(),
        0
    );
}

#[test]
fn the_backups_of_a_file_that_has_gone_are_offered_and_are_no_newcomers() {
    let table = played_on(1..=2);
    fs::remove_file(table.file()).unwrap();
    let server = Server::new(&table);
    assert_eq!(server.get("/page/start").text().matches(">Restore<").count(), 2);
    act(&server, &json!({"action": "new", "game": "4e", "name": "Keep"}));
    assert_eq!(table.state()["name"], "Keep");
    assert_eq!(hp_in(&table, "woundbook-deleted/campaign.woundbook"), 58);
    assert_eq!(names_in(&table, "woundbook-deleted/woundbook-backups").len(), 2);
}

#[test]
fn a_campaign_that_is_not_open_is_downloaded_by_its_link() {
    let table = Table::new("adnd", "");
    table.text(&["new", "--game", "4e", "--campaign", "Kéep & #2.woundbook"]);
    let server = Server::new(&table);
    let page = server.get("/page/start").text();
    let link = page.rsplit("data-download=\"").next().unwrap().split('"').next().unwrap();
    let elsewhere = Table::bare();
    fs::write(elsewhere.file(), server.get(link).body).unwrap();
    assert_eq!(elsewhere.state()["game"], "4e");
}

#[test]
fn no_name_leads_out_of_the_folder_or_to_a_file_that_is_not_a_campaign() {
    let (table, elsewhere) = (Table::new("adnd", ALDRIC), Table::new("4e", ""));
    fs::write(table.folder().join("notes.txt"), "mine").unwrap();
    let server = Server::new(&table);
    let outside = format!("../{}/campaign.woundbook", elsewhere.folder().file_name().unwrap().display());
    for file in [&outside, elsewhere.file().to_str().unwrap(), "notes.txt", ""] {
        for action in ["open", "delete", "bring-back", "erase"] {
            assert_names(&server.post("/page/start", &on(action, file)).json()["error"], "no longer there");
        }
    }
    for name in ["../up", "CON", "???"] {
        act(&server, &json!({"action": "new", "game": "4e", "name": name}));
    }
    let dropped = server.as_gm("POST", "/page/start/file?file=..%2Fup.woundbook");
    assert_eq!(send(dropped, &fs::read(elsewhere.file()).unwrap()).status, 200);
    assert_eq!(
        names_in(&table, ""),
        [
            "campaign 2.woundbook",
            "campaign CON.woundbook",
            "campaign.woundbook",
            "notes.txt",
            "up 2.woundbook",
            "up.woundbook"
        ]
    );
}

#[test]
fn a_dropped_file_of_a_newer_release_is_refused_and_not_kept() {
    let table = Table::new("adnd", ALDRIC);
    let mut newer = fs::read(table.file()).unwrap();
    // The low byte of SQLite's user_version.
    newer[63] = 99;
    let server = Server::new(&table);
    let reply = send(server.as_gm("POST", "/page/start/file?file=later.woundbook"), &newer);
    assert_names(&reply.json()["error"], "later.woundbook was saved by a newer Woundbook");
    assert_eq!(names_in(&table, ""), ["campaign.woundbook"]);
}

#[test]
fn a_campaigns_name_alone_stands_for_the_campaign_flag() {
    let table = Table::new("adnd", ALDRIC);
    table.text(&["new", "--game", "4e", "--campaign", "My Keep.WOUNDBOOK"]);
    assert_eq!(table.json(&["My Keep.WOUNDBOOK", "status"])["game"], "4e");
    table.text(&["note", "see", "old.woundbook"]);
    assert!(table.text(&["log"]).contains("see old.woundbook"));
}

#[test]
fn a_title_renames_the_campaign_and_is_undone() {
    let table = Table::new("adnd", "title The  Fens");
    assert_eq!(table.state()["name"], "The Fens");
    table.play("undo");
    assert_eq!(table.state()["name"], json!(null));
}

/// In a network of the test's own, which has two addresses and leads nowhere.
#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs unshare, ip and curl"]
fn the_button_opens_the_players_screen_at_each_address_and_never_the_gms() {
    let script = r#"
        ip link set lo up
        exec 3< <(exec "$0" serve --port 8000 --no-open); trap "kill $!" EXIT; read -r _ link <&3
        ask() { curl --silent --noproxy '*' --header "Authorization: Bearer ${link#*=}" "$@"; }
        status() { ask --output /dev/null --write-out '%{http_code} ' "$@"; }
        status --data '{}' 127.0.0.1:8000/page/lan
        ip link add one type veth peer name two
        ip address add 192.168.7.2/24 dev one; ip address add 10.7.7.2/24 dev two; ip link set one up; ip link set two up
        status 192.168.7.2:8000/players
        status --data '{}' 127.0.0.1:8000/page/lan
        status --data '{}' 127.0.0.1:8000/page/lan
        for route in 192.168.7.2:8000/api/players 10.7.7.2:8000/players 10.7.7.2:8000/api/state; do status $route; done
        ask '127.0.0.1:8000/page/dialog?name=share&picked='
    "#;
    let table = Table::new("adnd", ALDRIC);
    let mut alone = std::process::Command::new("unshare");
    alone.args(["--map-root-user", "--net", "bash", "-c", script, env!("CARGO_BIN_EXE_woundbook")]);
    let output = alone.current_dir(table.folder()).env_remove("WOUNDBOOK_CAMPAIGN").output().unwrap();
    let told = String::from_utf8(output.stdout).unwrap();
    assert!(
        told.starts_with("422 000 200 200 200 200 403 "),
        "{told} {}",
        String::from_utf8_lossy(&output.stderr)
    );
    assert_eq!(told.matches("<svg").count(), 2);
    assert!(told.contains("http://192.168.7.2:8000/players") && told.contains("firewall"));
}
