//! Files in and out.

use maud::{Markup, html};

use super::importing;
use crate::rules::State;
use crate::web::views::controls::notice;

pub fn files(state: &State) -> Markup {
    let downloads = [
        ("Backup", "The whole campaign, with its history", "/page/backup", "woundbook"),
        ("Party spreadsheet", "Imports again with its wounds", "/page/export?format=csv", "csv"),
        ("The log as text", "The party and the whole log, as Markdown", "/page/export?format=markdown", "md"),
        ("Everything as JSON", "For other programs", "/page/export?format=json", "json"),
    ];
    html! {
        (importing::of_files())
        div.downloads {
            h3 { "Download" }
            @for (label, about, route, extension) in downloads {
                button type="button" data-download=(route) data-extension=(extension) { b { (label) } small { (about) } }
            }
            (notice())
        }
        (super::prepare::afterwards(state))
    }
}
