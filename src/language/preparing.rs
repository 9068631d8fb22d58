//! The commands that add creatures or put them by: their flags, and what they ask of the shelves.

use clap::Args;

use super::grammar::{self, OrUsual};
use super::operands;
use super::resolve::{Request, edited_traits, traits};
use crate::dice::Dice;
use crate::preparation::{Amendment, Group, Passage, Preparation, Shelves};
use crate::rules::refusal::{quoted, read_dice};
use crate::rules::suggestion::Suggestion;
use crate::rules::{Command, Edit, Game, Refusal, RefusalKind, State};
use crate::statblock::Statblock;

#[derive(Clone, Debug, Args)]
pub struct BlockFlags {
    /// A line of its stat block, such as AC=6; with no text, the line is taken out
    #[arg(long, value_name = "LABEL=TEXT")]
    pub stat: Vec<String>,
    /// Anything else, for the GM alone
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub notes: Option<String>,
}

#[derive(Clone, Debug, Args)]
pub struct ShelfFlags {
    /// In this prepared encounter, not at the table
    #[arg(long = "in", value_name = "ENCOUNTER", num_args = 1.., action = clap::ArgAction::Set)]
    pub encounter: Option<Vec<String>>,
    /// In the bestiary, not at the table
    #[arg(long, conflicts_with = "encounter")]
    pub bestiary: bool,
}

#[derive(Clone, Debug, Args)]
pub struct Prepare {
    #[arg(required = true, value_name = "ENCOUNTER")]
    pub encounter: Vec<String>,
    /// A new name
    #[arg(long, num_args = 1.., action = clap::ArgAction::Set)]
    pub name: Option<Vec<String>>,
    /// Notes on the place, shown as its fight starts
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub notes: Option<String>,
    /// Throw it away, with all that is in it
    #[arg(long, conflicts_with_all = ["name", "notes"])]
    pub discard: bool,
}

impl BlockFlags {
    fn passage(&self) -> Result<Passage, Refusal> {
        Passage::typed(&self.stat, self.notes.as_deref())
    }
}

impl ShelfFlags {
    fn encounter(&self) -> Option<String> {
        self.encounter.as_ref().map(|words| words.join(" "))
    }

    pub fn is_given(&self) -> bool {
        self.bestiary || self.encounter.is_some()
    }
}

pub(super) fn prepare(prepare: &Prepare) -> Preparation {
    let encounter = prepare.encounter.join(" ");
    if prepare.discard {
        return Preparation::Discard { encounter };
    }
    Preparation::Describe {
        encounter,
        name: prepare.name.as_ref().map(|name| name.join(" ")),
        notes: prepare.notes.clone(),
    }
}

pub(super) fn add(add: &grammar::Add, shelves: &dyn Shelves) -> Result<Request, Refusal> {
    let name = add.name.join(" ");
    let hp = add.hp.as_deref().map(|hp| hit_points(hp, add.count)).transpose()?;
    let warning =
        add.hp.as_deref().and_then(operands::hit_dice_warning).filter(|_| shelves.game() == Game::Adnd);
    if let Some(warning) = warning
        .clone()
        .filter(|_| add.shelf.is_given() || hp.iter().flatten().any(|hp| hp.fixed() == Some(0)))
    {
        // Nobody is listening when these are used, and `1-1` leaves no hit points.
        return Err(Refusal::invalid(warning).advise("For that many hit points, write the number alone."));
    }
    let mut kind = match hp {
        None => shelves.monster_meant(&name).map_err(|refusal| refusal.suggest(Suggestion::GiveHp(name)))?,
        // A character called Bear is no bear.
        Some(_) if add.traits.party || add.shelf.bestiary => Statblock { name, ..Statblock::default() },
        Some(_) => shelves.monster(&name)?.unwrap_or(Statblock { name, ..Statblock::default() }),
    };
    kind.traits.dies_at.take_if(|_| add.traits.dies_at.is_some());
    kind.traits.surge_value.take_if(|_| add.traits.surge_value.is_some());
    kind.traits = traits(&add.traits)?.over(kind.traits(shelves.game() == Game::Fourth));
    let passage = add.block.passage()?;
    passage.check_against(&kind.stats, &kind.name)?;
    passage.write(&mut kind.stats, &mut kind.notes)?;

    let group = Group::new(kind, &hp.unwrap_or_default(), add.count)?;
    Ok(match add.shelf.encounter() {
        Some(encounter) => Request::Prepare(Preparation::Add(vec![(encounter, group)])),
        None if add.shelf.bestiary => Request::Prepare(Preparation::AddMonster(Box::new(group))),
        None => match warning {
            Some(warning) => {
                Request::Several { commands: vec![arrival(&group, shelves)?], asides: vec![warning] }
            }
            None => Request::Rule(arrival(&group, shelves)?),
        },
    })
}

/// One amount, or one for each creature between commas.
fn hit_points(typed: &str, count: Option<u32>) -> Result<Vec<Dice>, Refusal> {
    let pieces: Vec<&str> = typed.split(',').collect();
    let digits = |piece: &str| Some(piece.len()).filter(|_| piece.bytes().all(|byte| byte.is_ascii_digit()));
    if let [thousands, rest] = pieces[..]
        && matches!((digits(thousands), digits(rest), count), (Some(1), Some(3), None | Some(1)))
    {
        return Err(Refusal::invalid(format!("{typed:?} could be the hit points of one creature or two."))
            .advise(format!("For one, write {thousands}{rest}. For two, give a count of 2.")));
    }
    if pieces.len() > 1 && pieces.iter().any(|piece| piece.trim().is_empty()) {
        return Err(Refusal::invalid(format!("In {typed:?}, a comma has no hit points beside it."))
            .advise("Write a list without spaces, as in 7,5,5,3."));
    }
    pieces.into_iter().map(|piece| read_dice(piece.trim())).collect()
}

fn arrival(group: &Group, shelves: &dyn Shelves) -> Result<Command, Refusal> {
    let mut add = group.add();
    add.traits.block = shelves.keep(&group.passage())?;
    Ok(Command::Add(add))
}

/// Copies of an encounter's creatures, and its notes.
pub(super) fn bring(name: &str, shelves: &dyn Shelves) -> Result<(Vec<Command>, Vec<String>), Refusal> {
    let encounter = shelves.encounter(name)?;
    if encounter.groups.is_empty() {
        return Err(Refusal::forbidden(format!("Nobody is prepared in {} yet.", encounter.name))
            .hint(format!("Add someone, as in `add Orc --hp 1d8 --in {}`.", quoted(&encounter.name))));
    }
    let adds = encounter.groups.iter().map(|group| arrival(group, shelves)).collect::<Result<_, _>>()?;
    Ok((adds, encounter.notes.lines().filter(|line| !line.trim().is_empty()).map(str::to_owned).collect()))
}

/// A state to read the newcomers' names against. Their names and ids depend on no die.
pub(super) fn cast_after(state: &State, adds: &[Command]) -> Result<State, Refusal> {
    let mut state = state.clone();
    adds.iter().try_for_each(|add| state.play(add, &mut |_sides| 1).map(drop))?;
    Ok(state)
}

/// Adds what an edit writes in the stat block of a creature at the table.
pub(super) fn with_block(
    mut edit: Edit,
    flags: &BlockFlags,
    state: &State,
    shelves: &dyn Shelves,
) -> Result<Edit, Refusal> {
    let passage = flags.passage()?;
    if let Some(creature) = state.creature(edit.creature).filter(|_| !passage.is_empty()) {
        let mut block = shelves.block(creature.sheet())?;
        passage.check_against(&block.stats, creature.name())?;
        passage.write(&mut block.stats, &mut block.notes)?;
        edit.traits.block = shelves.keep(&passage)?;
    }
    Ok(edit)
}

/// An edit in an encounter or the bestiary.
pub(super) fn amend(edit: &grammar::Edit) -> Result<Preparation, Refusal> {
    let in_play = [
        ("--temp-hp", edit.temp_hp.is_some()),
        ("--wounds", edit.wounds.is_some()),
        ("--bleeding", edit.bleeding.is_some()),
        ("--surges-left", edit.surges_left.is_some()),
    ];
    if let Some((flag, _)) = in_play.iter().find(|(_, given)| *given) {
        return Err(Refusal::new(RefusalKind::Usage, format!("{flag} is only for a creature at the table."))
            .hint("Edit it once it has been brought."));
    }
    let hp = edit.max_hp.map(|hp| hp.to_string()).or(edit.hp.clone());
    let (name, new_name) = edit.names();
    let amendment = Box::new(Amendment {
        name: new_name,
        hp: hp.map(|hp| hit_points(&hp, edit.count)).transpose()?.unwrap_or_default(),
        count: edit.count,
        untags: edit.untag.clone(),
        usual_dies_at: edit.traits.dies_at == Some(OrUsual(None)),
        usual_surge_value: edit.traits.surge_value == Some(OrUsual(None)),
        traits: edited_traits(edit)?,
        passage: edit.block.passage()?,
    });
    Ok(match edit.shelf.encounter() {
        Some(encounter) => Preparation::Edit { encounter, group: name, amendment },
        None => Preparation::EditMonster { monster: name, amendment },
    })
}

pub(super) fn remove(names: &[String], shelf: &ShelfFlags) -> Result<Preparation, Refusal> {
    let list = names.join(" ");
    let pieces: Vec<String> =
        list.split(',').filter(|piece| !piece.trim().is_empty()).map(str::to_owned).collect();
    if pieces.is_empty() {
        return Err(operands::missing("a name", "Goblin"));
    }
    Ok(match shelf.encounter() {
        Some(encounter) => Preparation::Remove { encounter, groups: pieces },
        None => Preparation::RemoveMonsters(pieces),
    })
}
