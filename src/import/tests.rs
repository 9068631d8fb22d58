//! Whole files, read as the `import` command reads them.

use std::io::{Cursor, Write};

use super::*;
use crate::rules::{Hp, Side, Surges};

macro_rules! fixture {
    ($name:literal) => {
        include_bytes!(concat!("../../tests/fixtures/", $name)).as_slice()
    };
}

fn findings(bytes: impl AsRef<[u8]>) -> Findings {
    read("file", bytes.as_ref(), Destination::AsTheFileSays).unwrap()
}

#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, kind: RefusalKind, cause: &str) {
    let refusal = read("file", bytes.as_ref(), Destination::AsTheFileSays).unwrap_err();
    assert!(refusal.message().starts_with("file: ") && refusal.message().contains(cause), "{refusal}");
    assert_eq!((refusal.kind(), refusal.hints().is_empty()), (kind, false));
}

/// For each creature: name, side, hp, hit dice, initiative bonus and tags.
fn summary(findings: &Findings) -> Vec<String> {
    fn shown(value: Option<impl ToString>) -> String {
        value.map_or("-".to_owned(), |value| value.to_string())
    }
    let line = |one: &Statblock| {
        let figures = [
            shown(one.traits.side),
            shown(one.max_hp),
            shown(one.hit_dice.as_ref()),
            shown(one.traits.initiative_bonus),
        ];
        format!("{}: {} [{}]", one.name, figures.join(" "), one.traits.tags.join("; "))
    };
    findings.creatures.iter().map(line).collect()
}

fn places(findings: &Findings) -> Vec<&str> {
    findings.skipped.iter().map(|skipped| skipped.place.as_str()).collect()
}

fn ods(rows: &str) -> Vec<u8> {
    let content = format!(
        "<office:document-content><table:table table:name=\"A\">{rows}</table:table></office:document-content>"
    );
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in [
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest:manifest/>"),
        ("content.xml", &content),
    ] {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn ods_row(repeats: u32, cells: &[&str], cell_repeats: u32) -> String {
    let cell = |text| {
        let kind = "office:value-type=\"string\" table:number-columns-repeated";
        format!("<table:table-cell {kind}=\"{cell_repeats}\"><text:p>{text}</text:p></table:table-cell>")
    };
    let cells: String = cells.iter().map(cell).collect();
    format!("<table:table-row table:number-rows-repeated=\"{repeats}\">{cells}</table:table-row>")
}

#[test]
fn a_monster_list_gives_every_usable_row_and_names_the_rest() {
    let findings = findings(fixture!("monsters.csv"));
    assert_eq!(
        summary(&findings),
        [
            "Cave Toad: foe - 2d8+2 - [leap]",
            "Skeletons: foe - 1d8 - [undead]",
            "Golem, wax: foe - 6d8 - [golem]",
            "Bog Hulk: foe - 5d8 - [regenerating; stench]",
            "Cave Toad (2): foe - 1d4 - []",
        ]
    );
    assert_eq!(findings.creatures[3].traits.regeneration, Some(Hp(2)));
    assert_eq!(places(&findings), ["file, row 9 (Shapeless Thing)", "file, row 10 (Gutter Rat)"]);
    assert!(findings.skipped[1].reason.contains("date"));
    assert_eq!(findings.guesses.len(), 4);
    assert_eq!(
        findings.guesses[0],
        "file, row 5 (Skeletons): Going by its name it is tagged undead, and will not bleed."
    );
}

#[test]
fn separators_line_endings_and_byte_order_marks_change_nothing() {
    let plain = "Name,HP\n\nZoë,7\nBad,x\n";
    let expected = findings(plain);
    assert_eq!(places(&expected), ["file, row 4 (Bad)"]);
    for (from, to) in [(",", "\t"), (",", " | "), ("\n", "\r\n"), ("\n", "\r"), ("Name", "\u{feff}NAME")] {
        assert_eq!(findings(plain.replace(from, to)), expected, "{to:?}");
    }
    let utf16: Vec<u8> = format!("\u{feff}{plain}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(findings(utf16), expected);
}

#[test]
fn the_destination_overrules_the_columns_and_only_foes_are_guessed_at() {
    let side = |text: &str, destination| {
        let creature = read("file", text.as_bytes(), destination).unwrap().creatures.remove(0);
        (creature.side(), creature.is_immune())
    };
    assert_eq!(side("Name,HP,Class\nGhost,9,Thief", Destination::AsTheFileSays), (Side::Party, false));
    assert_eq!(side("Name,HP,Class\nGhost,9,Thief", Destination::Bestiary), (Side::Foe, true));
    assert_eq!(side("Name,HP,Armor Class\nGhost,9,0", Destination::AsTheFileSays), (Side::Foe, true));
    assert_eq!(side("Name,HP\nGhost,9", Destination::Party), (Side::Party, false));
    assert_eq!(side("Name,HP,Side\nGhost,9,Ally", Destination::Party), (Side::Ally, false));
}

#[test]
fn an_hp_cell_may_hold_dice_or_both_figures() {
    let findings = findings("Name,HP,Player\nA,22 (4d8+4),\nB,2d6,\nC,15/22,\nD,1-4,\n");
    assert_eq!(
        summary(&findings),
        ["A: party 22 4d8+4 - []", "B: party - 2d6 - []", "C: party 22 - - []", "D: party - 1d4 - []"]
    );
    assert_eq!(findings.creatures[2].harm.hp, Some(Hp(15)));
}

#[test]
fn rows_that_the_rules_would_refuse_or_that_are_misshapen_are_left_out() {
    let findings = findings(
        "Name,HP,Init\nOk,5,1\nparty,5,1\nZero,0,1\nQuick,5,1001\n,5,1\nBell\u{7},5,1\nOrc, big,5,1\nCut,1",
    );
    assert_eq!(summary(&findings), ["Ok: foe 5 - 1 []"]);
    let causes =
        ["whole side", "Maximum hp", "initiative bonus", "no name", "control", "more cells", "ends in"];
    assert_eq!(findings.skipped.len(), causes.len());
    for (skipped, cause) in findings.skipped.iter().zip(causes) {
        assert!(skipped.reason.contains(cause) && !skipped.place.contains('\u{7}'), "{skipped:?}");
    }
}

#[test]
fn padded_quotes_are_quotes_and_a_stray_one_is_reported() {
    let findings = findings("HP,Name\n5, \"Orc\"\n4,\"Elf\n3,Newt\"\n");
    assert_eq!(summary(&findings), ["Orc: foe 5 - - []"]);
    assert!(findings.skipped[0].reason.contains("stray quote"));
}

#[test]
fn a_second_table_is_read_under_its_own_header() {
    let findings = findings("Name,HP\nOrc,5\nHD,Monster\n2,Gnoll\n9,Total\n");
    assert_eq!(summary(&findings), ["Orc: foe 5 - - []", "Gnoll: foe - 2d8 - []"]);
    assert_eq!(places(&findings), ["file, row 5 (Total)"]);
}

#[test]
fn a_workbook_gives_each_sheet_that_has_a_header() {
    let findings = findings(fixture!("crypt.xlsx"));
    assert_eq!(summary(&findings), ["Tomb Guard: foe 15 3d8+1 - [undead]", "Moth: foe - 1d4 - []"]);
    assert_eq!(places(&findings), ["file, sheet \"Notes\"", "file, sheet \"Crypt\", row 5 (Gutter Rat)"]);
    assert!(findings.skipped[1].reason.contains("\"2024-01-02\" looks like a date"));
}

#[test]
fn an_ods_file_may_end_in_a_million_empty_rows_but_not_in_full_ones() {
    let table = ods_row(1, &["Name", "HD"], 1) + &ods_row(1, &["Newt", "1-1"], 1);
    assert_eq!(
        summary(&findings(ods(&(table.clone() + &ods_row(1_000_000, &[], 1))))),
        ["Newt: foe - 1d8-1 - []"]
    );
    assert_refused(ods(&(table + &ods_row(1_000_000, &["x"], 16_000))), RefusalKind::Limit, "limit");
}

#[test]
fn a_character_builder_file_is_read_up_to_the_end_of_its_sheet() {
    let findings = findings(fixture!("character.dnd4e"));
    assert_eq!(summary(&findings), ["Brannoch & Co: party 45 - -1 [warforged; living construct]"]);
    let character = &findings.creatures[0];
    assert_eq!(
        (character.traits.surges, character.traits.surge_value, character.traits.save_bonus),
        (Some(Surges(10)), Some(Hp(13)), Some(0))
    );
}

#[test]
fn a_monster_file_takes_no_name_or_keyword_from_its_powers() {
    let findings = findings(fixture!("ghoul.monster"));
    assert_eq!(summary(&findings), ["Fen Gnawer: foe 126 - 7 [shadow; undead]"]);
    assert_eq!(
        (findings.creatures[0].traits.save_bonus, findings.creatures[0].traits.regeneration),
        (Some(2), None)
    );
}

#[test]
fn foundry_actors_are_read_by_their_game_system() {
    let findings = findings(fixture!("foundry.db"));
    assert_eq!(
        summary(&findings),
        [
            "Ysolde: party 38 - 9 []",
            "Moss Brute: foe 96 - 6 [fey; plant; regenerating]",
            "Crypt Walker: foe 10 2d8+1 -1 [undead]",
            "Pit Dog: foe - 3d8+1 0 []",
        ]
    );
    let ysolde = &findings.creatures[0];
    assert_eq!(
        (ysolde.traits.save_bonus, ysolde.harm.hp, ysolde.harm.surges_left),
        (Some(3), Some(Hp(20)), Some(Surges(8)))
    );
    assert_eq!(findings.creatures[1].traits.regeneration, Some(Hp(4)));
    assert!(findings.guesses[0].contains("@wisMod"));
    assert_eq!(places(&findings), ["file, record 1 (Ysolde)", "file, record 6 (Stranger)"]);
}

#[test]
fn an_improved_initiative_backup_gives_monsters_and_characters() {
    let findings = findings(fixture!("improved-initiative.json"));
    assert_eq!(
        summary(&findings),
        ["Ash Hound: foe 26 4d8+8 2 [medium fiend (devil); devil; lawful evil]", "Odo: party 31 - 4 []"]
    );
    assert_eq!(findings.creatures[1].harm.hp, Some(Hp(11)));
}

#[test]
fn a_file_of_another_kind_is_refused_as_what_it_is() {
    for (bytes, cause) in [
        (&b" \n"[..], "empty"),
        (b"<!DOCTYPE html><p>Bat<br>", "web page"),
        (b"<svg/>", "\"svg\""),
        (b"%PDF-1.7", "PDF"),
        (b"Name,HP\nZo\xEB,7", "UTF-8"),
        (b"Dear diary", "No header row"),
        (b"{\"version\": 3}", "holds no Foundry"),
        (b"Name,HD\nBlob,Varies", "At row 2 (Blob)"),
        (b"Name,HP\nOrc,5\n\"Elf,4\nImp,3\n", "row 3 is never closed"),
    ] {
        assert_refused(bytes, RefusalKind::File, cause);
    }
}

#[test]
fn a_file_that_is_cut_short_is_refused() {
    for bytes in [fixture!("ghoul.monster"), fixture!("improved-initiative.json"), fixture!("crypt.xlsx")] {
        for length in (4..bytes.len() - 2).step_by(7) {
            assert_refused(&bytes[..length], RefusalKind::File, "cut short");
        }
    }
}

#[test]
fn a_file_past_a_limit_is_refused() {
    assert_refused(vec![b'x'; MAX_BYTES + 1], RefusalKind::Limit, "32 MB");
    assert_refused("Name,HP\n".to_owned() + &"a,1\n".repeat(MAX_ROWS), RefusalKind::Limit, "rows");
    assert_refused("[".repeat(100_000), RefusalKind::Limit, "nesting");
    assert_refused("<Monster>".repeat(100_000), RefusalKind::Limit, "nested");
}
