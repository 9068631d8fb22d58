//! The frame of the page to print. What it shows, and its style, are the export's.

use maud::{Markup, html};

use super::controls::notice;
use super::{brand, document};

pub fn frame() -> Markup {
    let body = html! {
        header.masthead { (brand()) button #print type="button" { "Print, or save as PDF" } }
        main { (notice()) div #paper {} }
    };
    document("Sheet · Woundbook", "sheet", &["sheet"], true, &body)
}
