//! The dialog that leads players to their screen.

use maud::{Markup, PreEscaped, html};
use qrcode::QrCode;
use qrcode::render::svg;

use super::Links;

pub fn dialog(links: &Links) -> Markup {
    let players = links.players();
    html! {
        div.share {
            (qr_code(&players[0]))
            div {
                p { "A live, read-only view for a television or phones. It shows no foe’s figures, and nobody hidden." }
                @for link in &players { p { a href=(link) target="players" { (link) } } }
                @if !links.reach_the_lan() {
                    p.about { "For now only this computer can open it. For phones on your network, start Woundbook with "
                        code { "woundbook serve --lan" } "." }
                }
            }
        }
        @if let Some(link) = links.gm_on_lan() {
            details { summary { "The GM’s screen on a tablet: not for the players’ eyes" } div.share { (qr_code(&link)) } }
        }
    }
}

fn qr_code(link: &str) -> Markup {
    let drawn = QrCode::new(link).map(|code| code.render::<svg::Color>().build()).unwrap_or_default();
    // Without the XML declaration, which HTML has no use for.
    html! { div.qr role="img" aria-label="QR code of the link" { (PreEscaped(drawn.find("<svg").map_or("", |start| &drawn[start..]))) } }
}
