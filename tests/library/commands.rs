//! Random commands of every kind, many of which the rules will refuse.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::Union;
use proptest::{bool::weighted, collection::vec, option};
use woundbook::dice::Dice;
use woundbook::rules::*;

use crate::support::dice;

/// The five of the opening cast, and two that may never have been added.
fn id() -> impl Strategy<Value = CreatureId> {
    prop_oneof![8 => 1..=5u32, 1 => 6..=7u32].prop_map(CreatureId)
}

fn ids() -> impl Strategy<Value = Vec<CreatureId>> {
    vec(id(), 1..=2)
}

fn actor() -> impl Strategy<Value = Actor> {
    prop_oneof![1 => Just(Actor::Party), 1 => Just(Actor::Foes), 6 => id().prop_map(Actor::Creature)]
}

fn amount() -> impl Strategy<Value = Dice> {
    select(&["0", "1d6", "2d8+3", "13", "23", "4d12"][..]).prop_map(dice)
}

fn side() -> impl Strategy<Value = Side> {
    select(Side::ALL)
}

fn set(choices: &'static [(&str, &str)]) -> impl Strategy<Value = Command> {
    select(choices).prop_map(|(name, value)| Command::Set(Setting::parse(name, value).unwrap()))
}

/// A `details` struct with some of its fields drawn from strategies.
macro_rules! with {
    ($variant:ident($start:expr) { $($name:ident: $($field:ident).+ = $strategy:expr),* }) => {
        ($start, $($strategy),*).prop_map(|(mut details, $($name),*)| {
            $(details.$($field).+ = $name;)*
            Command::$variant(details)
        }).boxed()
    };
}

fn time() -> Vec<(u32, BoxedStrategy<Command>)> {
    vec![
        (14, Just(Command::NextTurn(vec![])).boxed()),
        (3, (1..4u32).prop_map(|rounds| Command::PassRounds(Rounds(rounds), vec![])).boxed()),
        (1, (actor(), 0..20).prop_map(|given| Command::PassRounds(Rounds(1), vec![given])).boxed()),
        (3, with!(StartFight(Just(StartFight::new())) { surprised: surprised = vec(id(), 0..2) })),
        (2, vec(id(), 0..2).prop_map(Command::EndFight).boxed()),
        (3, Just(Command::RollOwedSaves).boxed()),
        (
            3,
            with!(Rest(Just(Rest::new())) { short: short = weighted(0.2), days: days = option::of(1..5u32) }),
        ),
    ]
}

fn order() -> Vec<(u32, BoxedStrategy<Command>)> {
    let add = amount().prop_map(|hp| Add::new("Orc".into(), hp));
    let edit = id().prop_map(Edit::new);
    vec![
        (3, (actor(), 0..20).prop_map(|(actor, figure)| Command::Initiative(actor, figure)).boxed()),
        (2, (actor(), actor()).prop_map(|(mover, other)| Command::ActBefore(mover, other)).boxed()),
        (3, actor().prop_map(Command::DelayAfter).boxed()),
        (1, with!(Add(add) { initiative: traits.initiative = option::of(0..20) })),
        (1, id().prop_map(|id| Command::Remove(vec![id])).boxed()),
        (2, ids().prop_map(Command::Away).boxed()),
        (3, ids().prop_map(Command::Back).boxed()),
        (2, id().prop_map(|id| Command::Revive(id, Hp(30))).boxed()),
        (2, with!(Edit(edit) { side: traits.side = side().prop_map(Some) })),
        (
            1,
            set(&[("initiative-by", "side"), ("initiative-by", "creature"), ("initiative-reroll", "on")])
                .boxed(),
        ),
    ]
}

fn harm_and_help() -> Vec<(u32, BoxedStrategy<Command>)> {
    let hit = (ids(), vec(amount(), 1..3)).prop_map(|(ids, attacks)| Hit::new(ids, attacks));
    let lasts = prop_oneof![
        Just(Lasts::SaveEnds),
        Just(Lasts::Rounds(Rounds(2))),
        option::of(id()).prop_map(Lasts::UntilStart),
        option::of(id()).prop_map(Lasts::UntilEnd),
    ];
    let mark = (ids(), select(&["burning", "weakened", "stunned"][..]))
        .prop_map(|(ids, label)| Mark::new(ids, label.into()));
    let spend = select(vec![Spend::One, Spend::Count(Surges(2)), Spend::ToFull]);
    vec![
        (8, with!(Hit(hit) { critical: critical = weighted(0.5), same: same_action = weighted(0.1) })),
        (
            3,
            with!(Heal(ids().prop_map(Heal::new)) { amount: amount = option::of(amount()), remedy: remedy = select(Remedy::ALL) }),
        ),
        (
            3,
            with!(Bind(id().prop_map(Bind::new)) { by: by = option::of(id()), all: all = weighted(0.5), now: now = weighted(0.2) }),
        ),
        (1, id().prop_map(|id| Command::Unbind(id, None)).boxed()),
        (1, (ids(), amount()).prop_map(|(ids, amount)| Command::TempHp(ids, amount)).boxed()),
        (2, with!(Surge(ids().prop_map(Surge::new)) { spend: spend = spend, lose: lose = weighted(0.2) })),
        (
            2,
            with!(Mark(mark) { lasts: lasts = lasts, ongoing: ongoing = option::of(Just((Hp(3), DamageType::Fire))) }),
        ),
        (1, id().prop_map(Command::Stabilize).boxed()),
        (1, id().prop_map(Command::IgnoreWounds).boxed()),
        (1, vec(id(), 0..2).prop_map(Command::Strain).boxed()),
        (1, with!(Save(id().prop_map(RollSave::new)) { face: face = option::of(0..=20u32) })),
        (
            3,
            with!(Edit(id().prop_map(Edit::new)) {
                wounds: lasting_wounds = option::of(0..6u32),
                total: traits.surges = option::of((0..6u32).prop_map(Surges)),
                max: max_hp = option::weighted(0.2, (1..200).prop_map(Hp))
            }),
        ),
        (1, set(&[("rolls", "auto"), ("dying-loss", "1"), ("stun", "on"), ("stun", "off")]).boxed()),
    ]
}

pub fn any_command() -> impl Strategy<Value = Command> {
    Union::new_weighted([time(), order(), harm_and_help()].concat())
}
