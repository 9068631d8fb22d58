//! The files of one import, and the report of what they gave.

use serde_json::{Value, json};

use super::{Destination, Findings, Skipped, read};
use crate::language::wording::counted;
use crate::rules::refusal::quoted;
use crate::rules::{Refusal, Side};
use crate::statblock::Statblock;

pub struct Batch {
    destination: Destination,
    files: Vec<(String, Findings)>,
}

impl Batch {
    pub fn new(destination: Destination) -> Self {
        Self { destination, files: Vec::new() }
    }

    pub fn read(&mut self, file_name: &str, bytes: &[u8]) -> Result<(), Refusal> {
        // The name goes into the log, where a terminal would obey its control characters.
        let name = file_name.replace(char::is_control, "?");
        let findings = read(&name, bytes, self.destination)?;
        self.files.push((name, findings));
        Ok(())
    }

    /// The command as the log keeps it.
    pub fn line(&self) -> String {
        let names: Vec<String> = self.files.iter().map(|(name, _)| quoted(name)).collect();
        format!("import {}", names.join(" "))
    }

    pub fn creatures(&self) -> impl Iterator<Item = &Statblock> {
        self.files.iter().flat_map(|(_, findings)| &findings.creatures)
    }

    pub fn guesses(&self) -> impl Iterator<Item = &String> {
        self.files.iter().flat_map(|(_, findings)| &findings.guesses)
    }

    pub fn skipped(&self) -> impl Iterator<Item = &Skipped> {
        self.files.iter().flat_map(|(_, findings)| &findings.skipped)
    }

    /// Leaves out each creature that `admit` refuses, and reports it with the rest.
    pub fn sift(&mut self, mut admit: impl FnMut(&Statblock) -> Result<(), Refusal>) {
        for (name, Findings { creatures, skipped, .. }) in &mut self.files {
            creatures.retain(|creature| {
                let Err(refusal) = admit(creature) else { return true };
                skipped.push(Skipped {
                    place: format!("{name} ({})", creature.name),
                    reason: refusal.to_string(),
                });
                false
            });
        }
    }

    /// A sentence for each file.
    pub fn headlines(&self) -> Vec<String> {
        let headline = |(name, findings): &(String, Findings)| {
            let monsters = findings.creatures.iter().filter(|creature| creature.side() == Side::Foe).count();
            let counts = [
                (findings.creatures.len() - monsters, "character", " for the party"),
                (monsters, "monster", " for the bestiary"),
                (findings.skipped.len(), "record", " left out"),
            ];
            let found = counts.iter().filter(|(count, ..)| *count > 0);
            let found: Vec<String> = found.map(|(count, noun, fate)| counted(count, noun) + fate).collect();
            format!("{name} ({}): {}.", findings.format, found.join(", "))
        };
        self.files.iter().map(headline).collect()
    }

    /// A sentence for each guess, and for each row left out.
    pub fn remarks(&self) -> impl Iterator<Item = String> {
        self.guesses().cloned().chain(self.skipped().map(|row| format!("Left out {row}")))
    }

    pub fn json(&self) -> Value {
        json!({
            "creatures": self.creatures().map(Statblock::summary).collect::<Value>(),
            "guesses": self.guesses().map(String::as_str).collect::<Value>(),
            "skipped": self.skipped().map(|row| json!({"where": row.place, "reason": row.reason})).collect::<Value>(),
        })
    }

    pub fn into_monsters(self) -> Vec<Statblock> {
        let creatures = self.files.into_iter().flat_map(|(_, findings)| findings.creatures);
        creatures.filter(|creature| creature.side() == Side::Foe).collect()
    }
}
