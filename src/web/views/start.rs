//! The start page: the folder's campaigns, and the ways to begin one.

use chrono::{Datelike, NaiveDate};
use maud::{Markup, html};

use super::brand;
use super::controls::{field, notice};
use crate::campaign::Campaign;
use crate::folder::{Listed, file_name, today};
use crate::journal::Salvage;
use crate::rules::{Game, Refusal};
use crate::web::host::Host;

/// It holds nothing of any campaign, so it is painted before anything has been asked.
pub fn frame() -> Markup {
    html! {
        header { h1 { (brand()) } p { "One short entry a hit. Every consequence automatic and explained. Anything undone." } }
        div.sheet {
            (notice())
            div #salvaged role="status" {}
            div #campaigns {}
            form #new-campaign {
                (field("Name a new campaign, if you like", "name").example("The Ogre Bridge"))
                div.games {
                    @for &game in Game::ALL {
                        @let (rule, about) = pitch(game);
                        section {
                            small { (game.title()) }
                            h2 { (rule) }
                            p { (about) }
                            button.primary data-game=(game) data-action="new" type="button" { "New " (game.title()) " campaign" }
                            button data-game=(game) data-action="demo" type="button" { "Try a demo fight" }
                        }
                    }
                }
                (notice())
            }
            label.dropping { b { "Open a .woundbook file" } small { "Drop it here, or choose it. A copy joins your campaigns." } input #campaign-file .unseen type="file"; }
        }
        footer { a href="rules.html" target="rules" { "Read the rules" } " · " a href="odds.html" target="odds" { "Ask the odds" } }
    }
}

fn pitch(game: Game) -> (&'static str, &'static str) {
    match game {
        Game::Adnd => (
            "Bleeding wounds",
            "A hit of 11 or more bleeds every round, until it is bound or healed. Heavy blows also stun, unless you turn that off.",
        ),
        Game::Fourth => {
            ("Lasting wounds", "A critical hit can lock a healing surge, and only quiet days free it.")
        }
    }
}

pub fn campaigns(host: &Host) -> Markup {
    let (mut kept, deleted) = (host.campaigns(), host.folder.deleted());
    let open = (!host.is_demo()).then(|| file_name(host.campaign().path()));
    kept.sort_by_key(|one| open.as_ref() != Some(&one.file));
    html! {
        @if !kept.is_empty() {
            h2 data-key="title" { "Your campaigns" }
            ul data-key="kept" { @for one in &kept { (campaign(one, open.as_ref() == Some(&one.file))) } }
        }
        @if !deleted.is_empty() {
            details.deleted data-key="deleted" {
                summary { "Deleted and replaced campaigns (" (deleted.len()) ")" }
                ul { @for one in &deleted { (in_the_bin(one)) } }
            }
        }
        @if let Some(failure) = host.backup_failure() {
            p.warning data-key="failure" { "Today’s backup could not be made. " (failure.message()) }
        }
        p.whereabouts data-key="whereabouts" { (host.shell.whereabouts(host.folder.path())) }
    }
}

fn campaign(one: &Listed, is_open: bool) -> Markup {
    let is_damaged = one.summary.as_ref().is_err_and(Refusal::is_for_damage);
    html! {
        li.campaign data-key=(one.file) data-file=(one.file) {
            (about(one))
            @if is_damaged {
                button.primary type="button" data-salvage=(one.file) { "Salvage" }
            } @else {
                button.primary[is_open] type="button" data-action="open" { @if is_open { "Back to the table" } @else { "Open" } }
            }
            details {
                summary { @if is_damaged { "Download, delete" } @else { "Rename, download, delete, salvage" } @if !one.backups.is_empty() { ", backups (" (one.backups.len()) ")" } }
                form.renaming data-action="rename" {
                    @if let Ok(summary) = &one.summary {
                        (field("Name", "name").value(&summary.title).required())
                        button { "Rename" }
                    }
                    button type="button" data-download=(download_route(&one.file)) data-extension="woundbook"
                        data-name=(one.summary.as_ref().map_or(&one.file, |summary| &summary.title)) { "Download" }
                    button type="button" data-action="delete" { "Delete" }
                    @if !is_damaged { button type="button" data-salvage=(one.file) { "Salvage" } }
                }
                ul.backups aria-label="Backups" {
                    @for &day in &one.backups {
                        li { span { "Backup, as it was left " (when(day)) } button type="button" data-action="restore" data-day=(day) { "Restore" } }
                    }
                }
            }
            (notice())
        }
    }
}

pub fn salvaged(damaged: &str, campaign: &Campaign, salvage: &Salvage) -> Markup {
    let file = file_name(campaign.path());
    html! {
        section data-file=(file) {
            h2 { "Salvaged as " (file) }
            @for sentence in salvage.sentences() { p { (sentence) } }
            p { (damaged) " is as it was." }
            button.primary type="button" data-action="open" { "Open the salvaged campaign" }
            (notice())
        }
    }
}

fn download_route(file: &str) -> String {
    format!("/page/start/file?file={}", file.bytes().map(|byte| format!("%{byte:02X}")).collect::<String>())
}

fn in_the_bin(one: &Listed) -> Markup {
    html! {
        li.campaign data-key=(one.file) data-file=(one.file) {
            (about(one))
            span.choices {
                button type="button" data-action="bring-back" { "Bring back" }
                button type="button" data-action="erase" data-question="Erase this campaign and its backups? That cannot be undone." { "Erase" }
            }
            (notice())
        }
    }
}

fn about(one: &Listed) -> Markup {
    html! {
        div.about-campaign {
            @match &one.summary {
                Ok(summary) => {
                    h3 { (summary.title) }
                    p {
                        (summary.game.title()) " · day " (summary.day)
                        @if summary.fighting { " · in a fight" }
                        @if let Some(day) = one.last_played { " · last played " (when(day)) }
                    }
                    small { (one.file) }
                },
                Err(refusal) => { h3 { (one.file) } p.warning { (refusal.message()) } },
            }
        }
    }
}

fn when(day: NaiveDate) -> String {
    match (today() - day).num_days() {
        0 => "today".to_owned(),
        1 => "yesterday".to_owned(),
        _ if day.year() == today().year() => day.format("on %a %-d %b").to_string(),
        _ => day.format("on %a %-d %b %Y").to_string(),
    }
}
