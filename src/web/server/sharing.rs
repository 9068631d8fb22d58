//! The dialog that leads players to their screen, and opens it to the local network.

use std::sync::Arc;

use axum::extract::State;
use maud::{Markup, PreEscaped, html};
use qrcode::QrCode;
use qrcode::render::svg;

use super::Links;
use crate::web::host::Host;
use crate::web::reply::Refused;
use crate::web::views::controls::notice;

pub async fn open_to_lan(State(host): State<Arc<Host>>) -> Result<(), Refused> {
    Ok(host.shell.links.open_to_lan(|listener| drop(host.shell.listeners.send(listener)))?)
}

pub fn dialog(links: &Links) -> Markup {
    html! {
        p { "A live, read-only view for a television or phones. It shows no foe’s figures, and nobody hidden." }
        p { a href="players.html" target="players" { "Open it on this computer" } ", and drag it to a television." }
        @if links.lan().is_empty() {
            div.sharing {
                button.primary type="button" data-open-to-lan data-first { "Open it to phones on this network" }
                p.about { "Anyone on the network can then watch it, until Woundbook is closed. The GM’s screen stays on this computer. \
                    If a firewall asks, allow Woundbook on private networks." }
                (notice())
            }
        } @else {
            div.addresses {
                @for link in links.players() { div { (qr_code(&link)) a href=(link) target="players" { (link) } } }
            }
            p.about { "Phones must be on the same network, and not a guest one. If they get no answer, allow Woundbook on private \
                networks in this computer’s firewall." }
        }
        @if let Some(link) = links.gm_on_lan() {
            details { summary { "The GM’s screen on a tablet: not for the players’ eyes" } (qr_code(&link)) }
        }
    }
}

fn qr_code(link: &str) -> Markup {
    let drawn = QrCode::new(link).map(|code| code.render::<svg::Color>().build()).unwrap_or_default();
    // Without the XML declaration, which HTML has no use for.
    html! { div.qr role="img" aria-label="QR code of the link" { (PreEscaped(drawn.find("<svg").map_or("", |start| &drawn[start..]))) } }
}
