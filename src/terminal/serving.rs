//! `serve`: what the terminal says while the table runs.

use super::{Terminal, output};
use crate::rules::Refusal;
use crate::web::server::{self, Links, Serve};

impl Terminal {
    pub(super) fn serve(self, options: &Serve) -> Result<(), Refusal> {
        server::serve(options, self.campaign, self.dice, |links| {
            announce(links);
            if !options.no_open {
                let link = links.gm();
                // Some openers return only when the browser closes.
                std::thread::spawn(move || {
                    if open::that(link).is_err() {
                        output::warn("No browser could be opened. Paste the GM's link into one.");
                    }
                });
            }
        })
    }
}

/// Programs read the first two lines.
fn announce(links: &Links) {
    let tablet = links.gm_on_lan().map(|link| format!("GM on another device: {link}\n")).unwrap_or_default();
    let (gm, players) = (links.gm(), &links.players()[0]);
    let closing = "Every change is saved at once. Ctrl+C closes the table.";
    output::print_raw(format!("GM: {gm}\nPlayers: {players}\n{tablet}{closing}\n").as_bytes());
    links.notices.iter().for_each(|notice| output::warn(notice));
}
