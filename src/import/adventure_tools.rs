//! The `.monster` files of the D&D 4e Adventure Tools.

use super::candidate::{Candidate, Parsed, Seems};
use super::figures::{joined, labelled};
use super::intake::Intake;
use super::xml::{self, Element};
use super::{figures, keywords, record, resistances};
use crate::rules::{Hp, Refusal};
use crate::statblock::stats::label;

pub(super) fn read(text: &str, intake: &mut Intake) -> Result<&'static str, Refusal> {
    let root = xml::read_through(text, "Monster")?;
    intake.offer("", root.text_at("Name"), |candidate| monster(&root, candidate));
    Ok("Adventure Tools file")
}

/// Every path starts at the root, because `Name` and `Keywords` recur inside powers.
fn monster(root: &Element, c: &mut Candidate) -> Parsed {
    c.seems = Seems::Monster;
    c.block.max_hp = figures::read("HitPoints figure", value(root, "HitPoints"))?.map(Hp);
    c.block.traits.initiative_bonus = c.figure("initiative bonus", value(root, "Initiative"));
    c.block.traits.save_bonus = c.figure("save bonus", value(root, "SavingThrows/MonsterSavingThrow"));
    c.assumed.save_bonus = Some(0);
    for owner in ["Origin", "Type", "Keywords/ObjectReference"] {
        keywords::add_labels(&mut c.block, &names(root, owner));
    }
    let regeneration = c.figure("regeneration", value(root, "Regeneration"));
    keywords::set_regeneration(&mut c.block, Some(regeneration.unwrap_or(0).max(0)));

    let level = labelled("Level", root.text_at("Level"));
    let leader = if root.text_at("IsLeader") == "true" { "(Leader)" } else { "" };
    record::role(
        c,
        &joined(
            [&level, &names(root, "GroupRole").replace("Standard", ""), &names(root, "Role"), leader],
            " ",
        ),
    );
    for defence in root.all("Defenses/Values/SimpleAdjustableNumber") {
        c.stat(defence.text_at("Name"), defence.attribute("FinalValue"));
    }
    let speed = |way: &Element| {
        joined([&names(way, "").replace("Land", ""), value(way, "Speed"), way.text_at("Details")], " ")
    };
    c.stat(
        "Speed",
        &joined(root.all("LandSpeed").into_iter().chain(root.all("Speeds/CreatureSpeed")).map(speed), ", "),
    );
    let amounts = |list: &str| {
        let entries = root.all(&format!("{list}/CreatureSusceptibility"));
        joined(
            entries
                .iter()
                .map(|one| joined([value(one, "Amount"), &names(one, ""), one.text_at("Details")], " ")),
            ", ",
        )
    };
    resistances::resist(c, &amounts("Resistances"));
    resistances::vulnerable(c, &amounts("Weaknesses"));
    resistances::immune(c, &names(root, "Immunities/ObjectReference"));
    // Later books print regeneration as a trait, and leave the figure at 0.
    for feature in root.all("Powers/MonsterTrait") {
        let aura =
            labelled("Aura", Some(value(feature, "Range")).filter(|&range| range != "0").unwrap_or_default());
        c.feature(feature.text_at("Name"), &joined([&aura, feature.text_at("Details")], "; "));
    }
    for power in root.all("Powers/MonsterPower") {
        c.stat(power.text_at("Name"), &power_in_words(power));
    }
    lesser_lines(root, c);
    Ok(())
}

fn lesser_lines(root: &Element, c: &mut Candidate) {
    let figures = |path| {
        joined(
            root.all(path).iter().map(|one| labelled(one.text_at("Name"), one.attribute("FinalValue"))),
            ", ",
        )
    };
    c.stat(
        "Action Points",
        Some(value(root, "ActionPoints")).filter(|&points| points != "0").unwrap_or_default(),
    );
    c.stat("Senses", &names(root, "Senses/SenseReference"));
    c.stat("Skills", &figures("Skills/Values/SkillNumber"));
    c.stat("Abilities", &figures("AbilityScores/Values/AbilityScoreNumber"));
    for (label, path) in [
        ("Size", "Size"),
        ("Alignment", "Alignment"),
        ("Languages", "Languages/ObjectReference"),
        ("Equipment", "Items/ItemAndQuantity/Item"),
    ] {
        c.stat(label, &names(root, path));
    }
    c.stat(label::XP, value(root, "Experience"));
    c.note(root.text_at("Description"));
    c.note(root.text_at("Tactics"));
}

fn power_in_words(power: &Element) -> String {
    let usage = joined(["Type", "Action", "Usage", "UsageDetails"].map(|path| power.text_at(path)), " ");
    let terms = [
        usage,
        names(power, "Keywords/ObjectReference"),
        labelled("Requirement:", power.text_at("Requirements")),
        labelled("Trigger:", power.text_at("Trigger")),
    ];
    joined(terms.into_iter().chain(power.all("Attacks/MonsterAttack").into_iter().map(attack_in_words)), "; ")
}

fn attack_in_words(attack: &Element) -> String {
    let rolls = attack.all("AttackBonuses/MonsterPowerAttackNumber").into_iter().map(|roll| {
        format!(
            "+{} vs. {}",
            roll.attribute("FinalValue"),
            roll.text_at("Defense/ReferencedObject/DefenseName")
        )
        .replace("+-", "-")
    });
    // The tools give every power some damage on a hit, even one that makes no attack.
    let is_rolled = !attack.all("AttackBonuses/MonsterPowerAttackNumber").is_empty();
    let results = ["Hit", "Miss", "Effect"]
        .into_iter()
        .filter(|&result| is_rolled || result != "Hit" || !attack.text_at("Hit/Description").is_empty());
    let results = results.flat_map(|result| {
        attack
            .all(result)
            .into_iter()
            .map(move |entry| labelled(&format!("{result}:"), &result_in_words(entry)))
    });
    let reach = ["Range", "Targets", "Description"].map(|path| attack.text_at(path).to_owned());
    joined(reach.into_iter().chain(rolls).chain(results), "; ")
}

fn result_in_words(entry: &Element) -> String {
    let own = joined([entry.text_at("Damage/Expression"), entry.text_at("Description")], " ");
    let later =
        [("FailedSavingThrows", "Failed save:"), ("Aftereffects", "Aftereffect:"), ("Sustains", "Sustain:")];
    let later = later.into_iter().flat_map(|(list, label)| {
        entry
            .all(&format!("{list}/MonsterAttackEntry"))
            .into_iter()
            .map(move |one| labelled(label, &result_in_words(one)))
    });
    let attacks = entry
        .all("Attacks/MonsterAttack")
        .into_iter()
        .map(|attack| labelled("Then", &attack_in_words(attack)));
    joined([own].into_iter().chain(attacks).chain(later), " ")
}

fn value<'a>(element: &'a Element, path: &str) -> &'a str {
    element.all(path).first().map_or("", |element| element.attribute("FinalValue"))
}

/// Of the things that the elements at a path refer to.
fn names(element: &Element, path: &str) -> String {
    let path = format!("{path}/ReferencedObject/Name");
    joined(element.all(path.trim_start_matches('/')).iter().map(|name| name.text()), ", ")
}
