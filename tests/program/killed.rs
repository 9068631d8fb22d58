//! The program is killed in the middle of a command.
#![cfg(unix)]

use std::fs;
use std::process::{Child, Stdio};
use std::thread;
use std::time::Instant;

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use crate::harness::Table;

const FULL_HP: u32 = 1_000_000;
const ORCS: usize = 5;

/// Deals `damage` to every orc: as one command if it is odd, and else as a script with a line for each.
fn lines_dealing(damage: u32) -> Vec<String> {
    match damage % 2 {
        1 => vec![format!("hit foes {damage} --type fire")],
        _ => (1..=ORCS).map(|orc| format!("hit orc{orc} {damage} --type fire")).collect(),
    }
}

fn start(table: &Table, lines: &[String]) -> Child {
    let mut command = match lines {
        [line] => table.command(&line.split(' ').collect::<Vec<_>>()),
        _ => {
            fs::write(table.folder().join("script.txt"), lines.join("\n")).unwrap();
            table.command(&["run", "script.txt"])
        }
    };
    command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn run_until(child: &mut Child, moment: impl Fn() -> bool) {
    while !moment() && child.try_wait().unwrap().is_none() {
        thread::yield_now();
    }
}

#[test]
fn killed_200_times_it_keeps_every_acknowledged_command_and_half_applies_none() {
    let table = Table::new("adnd", &format!("add Orc --hp {FULL_HP} --count {ORCS}"));
    let mut random = StdRng::seed_from_u64(6);
    // This only spreads the kills over a command's life, on a machine of any speed.
    let began = Instant::now();
    table.text(&["note", "ready"]);
    let lifetime = began.elapsed();

    let (mut damage, mut kills, mut kills_mid_write, mut acknowledged) = (0, 0, 0, Vec::new());
    while kills < 200 || kills_mid_write < 50 || acknowledged.len() < 20 {
        damage += 1;
        assert!(damage <= 1_200, "only {kills} kills landed, {kills_mid_write} of them during a write");
        let mut child = start(&table, &lines_dealing(damage));
        match random.random_range(0..10) {
            0 => run_until(&mut child, || false),
            1..5 => thread::sleep(lifetime.mul_f64(random.random_range(0.0..1.5))),
            _ => {
                run_until(&mut child, || table.rollback_journal().exists());
                thread::sleep(lifetime.mul_f64(random.random_range(0.0..0.7_f64).powi(3)));
            }
        }
        child.kill().unwrap();
        let output = child.wait_with_output().unwrap();
        match output.status.code() {
            None => kills += 1,
            Some(code) => assert_eq!(code, 0, "{}", String::from_utf8_lossy(&output.stderr)),
        }
        if !output.stdout.is_empty() {
            acknowledged.push(damage);
        }
        if table.rollback_journal().exists() {
            kills_mid_write += 1;
            table.text(&["note", "recovered"]);
            assert!(!table.rollback_journal().exists());
        }
    }

    let log = table.logged_lines();
    let landed: Vec<u32> = (1..=damage).filter(|&damage| log.contains(&lines_dealing(damage)[0])).collect();
    let hits: Vec<String> = log.iter().filter(|line| line.starts_with("hit")).cloned().collect();
    assert_eq!(hits, landed.iter().copied().flat_map(lines_dealing).collect::<Vec<_>>());
    acknowledged.retain(|damage| !landed.contains(damage));
    assert!(acknowledged.is_empty(), "acknowledged, and then lost: {acknowledged:?}");
    let state = table.state();
    for orc in 0..ORCS {
        assert_eq!(state["creatures"][orc]["hp"], FULL_HP - landed.iter().sum::<u32>());
    }
    assert_eq!(state["revision"], log.len());
    table.assert_sound();
}

#[test]
fn a_half_written_file_is_put_back_by_the_next_look_at_it() {
    let table = Table::new("adnd", "add Aldric --party --hp 60; hit Aldric 13");
    let (bytes, state) = (table.bytes(), table.state());
    // Far more than SQLite holds in memory, so it reaches the file long before the commit.
    let mut child = start(&table, &vec![format!("note {}", "x".repeat(4_000)); 4_000]);
    run_until(&mut child, || fs::metadata(table.file()).unwrap().len() > bytes.len() as u64);
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(table.bytes() != bytes && table.rollback_journal().exists());

    assert_eq!(table.state(), state);
    assert!(table.bytes() == bytes);
}

#[test]
fn an_interrupted_backup_leaves_nothing_under_its_name() {
    let table = Table::new("adnd", &format!("note {};", "x".repeat(4_000)).repeat(1_000));
    let elsewhere = Table::bare();
    let files = || fs::read_dir(elsewhere.folder()).unwrap().flatten();
    let mut child = table.command(&["backup", elsewhere.file().to_str().unwrap()]).spawn().unwrap();
    run_until(&mut child, || files().any(|file| file.metadata().is_ok_and(|file| file.len() > 0)));
    child.kill().unwrap();
    child.wait().unwrap();
    if elsewhere.file().exists() {
        // It was too quick to catch, and must then be whole.
        elsewhere.assert_sound();
        fs::remove_file(elsewhere.file()).unwrap();
    }

    table.text(&["backup", elsewhere.file().to_str().unwrap()]);
    assert_eq!(files().count(), 1, "the draft was left");
    assert_eq!(elsewhere.state(), table.state());
}
