//! What each column of a spreadsheet means, going by its heading.

use crate::import::figures::quoted;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Field {
    Name,
    Side,
    MaxHp,
    /// The maximum, unless another column gives that.
    Hp,
    CurrentHp,
    TempHp,
    HitDice,
    Surges,
    SurgesLeft,
    SurgeValue,
    Initiative,
    SaveBonus,
    /// A bonus in 4e, but in older games the number to roll.
    Save,
    DiesAt,
    Regeneration,
    Bleeds,
    LastingWounds,
    BleedingWounds,
    /// Kept as tags.
    Labels,
    /// Searched for immunity only.
    Traits,
    /// Not read, but it marks a sheet of characters.
    Player,
}

/// In lower case and without spaces or punctuation. Where a sheet has two for one field, the earlier here wins.
const HEADINGS: [(Field, &[&str]); 21] = [
    (
        Field::Name,
        &[
            "charactername",
            "monstername",
            "creaturename",
            "name",
            "names",
            "character",
            "monster",
            "monsters",
            "creature",
            "combatant",
            "pc",
            "npc",
        ],
    ),
    (Field::Side, &["side"]),
    (
        Field::MaxHp,
        &[
            "maxhp",
            "hpmax",
            "maximumhp",
            "maxhitpoints",
            "maximumhitpoints",
            "hitpointsmax",
            "hitpointmaximum",
            "totalhp",
        ],
    ),
    (Field::Hp, &["hp", "hitpoints", "hps", "hitpts", "avghp", "averagehp"]),
    (Field::CurrentHp, &["currenthp", "hpcurrent", "curhp", "currenthitpoints", "hpleft", "hpnow"]),
    (Field::TempHp, &["temphp", "hptemp", "temporaryhp", "temporaryhitpoints", "thp"]),
    (Field::HitDice, &["hd", "hitdice", "hitdie"]),
    (
        Field::Surges,
        &[
            "maxsurges",
            "surgesmax",
            "surges",
            "healingsurges",
            "surgesperday",
            "surgesday",
            "healingsurgesperday",
        ],
    ),
    (Field::SurgesLeft, &["surgesleft", "surgesremaining", "currentsurges"]),
    (Field::SurgeValue, &["surgevalue", "healingsurgevalue"]),
    (
        Field::Initiative,
        &[
            "initiativebonus",
            "initiativemodifier",
            "initiativemod",
            "initbonus",
            "initmod",
            "initiative",
            "init",
        ],
    ),
    (Field::SaveBonus, &["savebonus", "savemodifier", "savemod", "savingthrowbonus", "savingthrowmodifier"]),
    (Field::Save, &["save", "saves", "savingthrow", "savingthrows"]),
    (Field::DiesAt, &["diesat"]),
    (Field::Regeneration, &["regeneration", "regen"]),
    (Field::Bleeds, &["bleeds"]),
    (Field::LastingWounds, &["lastingwounds"]),
    (Field::BleedingWounds, &["bleedingwounds"]),
    (
        Field::Labels,
        &["tags", "tag", "type", "creaturetype", "monstertype", "subtype", "keywords", "keyword", "special"],
    ),
    (
        Field::Traits,
        &["specialdefenses", "specialdefences", "specialabilities", "specialqualities", "traits"],
    ),
    (Field::Player, &["player", "playername", "class"]),
];
const LONGEST_HEADING: usize = 60;

#[derive(Debug, PartialEq)]
struct Column {
    field: Field,
    /// The heading's place among those of its field.
    rank: usize,
    index: usize,
    heading: String,
}

#[derive(Debug, PartialEq)]
pub(super) struct Columns {
    /// Best heading first.
    known: Vec<Column>,
    /// Cells in the header row.
    pub width: usize,
}

impl Columns {
    /// None unless the row names a creature's name and its hit points or hit dice.
    pub fn from_header(cells: &[String]) -> Option<Self> {
        let columns = cells.iter().enumerate().filter_map(|(index, heading)| {
            let (field, rank) = meaning(heading)?;
            Some(Column { field, rank, index, heading: heading.clone() })
        });
        // Far more than any real sheet has, and it keeps the search for each cell short.
        let mut columns = Self { known: columns.take(200).collect(), width: cells.len() };
        columns.known.sort_by_key(|column| column.rank);
        let has_hp = [Field::Hp, Field::MaxHp, Field::HitDice].into_iter().any(|field| columns.has(field));
        (columns.has(Field::Name) && has_hp).then_some(columns)
    }

    pub fn has(&self, field: Field) -> bool {
        self.of(field).next().is_some()
    }

    /// Empty if there is no such column.
    pub fn cell<'a>(&self, cells: &'a [String], field: Field) -> &'a str {
        self.cells(cells, field).next().unwrap_or_default()
    }

    pub fn cells<'a>(&self, cells: &'a [String], field: Field) -> impl Iterator<Item = &'a str> {
        self.of(field).map(|column| cells.get(column.index).map_or("", |cell| without_guard(cell)))
    }

    pub fn are_for_characters(&self) -> bool {
        [Field::Side, Field::Player, Field::Surges].into_iter().any(|field| self.has(field))
    }

    /// Only a 4e sheet's "Save" is sure to be a bonus.
    pub fn save_bonus(&self) -> Field {
        if !self.has(Field::SaveBonus) && self.has(Field::Surges) { Field::Save } else { Field::SaveBonus }
    }

    /// Sentences on the columns that seem to matter and are not read.
    pub fn guesses(&self) -> Vec<String> {
        let show = |column: &Column| format!("column {} ({})", column.index + 1, quoted(&column.heading));
        let mut guesses = Vec::new();
        for (field, _) in HEADINGS {
            let mut columns = self.of(field);
            match (field, columns.next(), columns.next()) {
                (Field::Labels | Field::Traits | Field::Player, ..) => {}
                (Field::Save, Some(save), _) if !self.has(self.save_bonus()) => guesses
                    .push(format!("The {} is not read. If it is a bonus, call it Save bonus.", show(save))),
                (_, Some(read), Some(other)) => {
                    guesses.push(format!("The {} is read, rather than {}.", show(read), show(other)));
                }
                _ => {}
            }
        }
        guesses
    }

    fn of(&self, field: Field) -> impl Iterator<Item = &Column> {
        self.known.iter().filter(move |column| column.field == field)
    }
}

/// "HP (max)" is known as a whole, and "Hit Dice (d8)" without its brackets.
fn meaning(heading: &str) -> Option<(Field, usize)> {
    let find = |text: &str| {
        let key: String =
            text.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase()).collect();
        HEADINGS.iter().find_map(|(field, keys)| Some((*field, keys.iter().position(|known| *known == key)?)))
    };
    if heading.len() > LONGEST_HEADING || !heading.contains(char::is_alphabetic) {
        return None;
    }
    find(heading).or_else(|| find(heading.split_once(['(', '['])?.0))
}

/// Whether a spreadsheet would run the text as a formula. Text that only looks guarded needs a guard too, to read back.
pub fn needs_guard(text: &str) -> bool {
    text.trim_start_matches('\'').starts_with(['=', '+', '-', '@'])
}

/// Drops the apostrophe that keeps a cell from being run as a formula.
fn without_guard(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| needs_guard(rest)).unwrap_or(cell)
}
