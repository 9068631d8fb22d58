//! Settings, the players' link, and the keys.

use maud::{Markup, PreEscaped, html};
use qrcode::QrCode;
use qrcode::render::svg;

use crate::language::wording::capitalised;
use crate::rules::{Game, State};
use crate::web::Links;
use crate::web::views::controls::{WORD, notice};

pub fn settings(state: &State) -> Markup {
    html! {
        p.about { "A change is saved at once, affects only what follows it, and can be undone. "
            a href="/odds" target="odds" { "See the odds first" } "." }
        @for setting in state.settings().list(state.game()) {
            form.setting data-command={"set " (setting.name)} data-on-change {
                label {
                    span { b { (capitalised(&setting.name.replace('-', " "))) } small { (setting.about) } }
                    @if setting.choices.is_empty() {
                        input name=(WORD) value=(setting.value) required autocomplete="off";
                    } @else {
                        select name=(WORD) { @for choice in &setting.choices { option selected[*choice == setting.value] { (choice) } } }
                    }
                }
                (notice())
            }
        }
    }
}

pub fn share(links: &Links) -> Markup {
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

pub fn keys(state: &State) -> Markup {
    let keys = [
        ("↓ ↑", "Pick the next or previous creature; with Shift, pick it too"),
        ("Ctrl+click", "Pick several (⌘ on a Mac); Shift+click picks a run"),
        ("0–9", "Start typing a hit; a space starts another attack"),
        ("!", "Make the hit critical"),
        ("H", "Heal"),
        if state.game() == Game::Fourth {
            ("S B", "Spend a surge; bind, if bleeding is on")
        } else {
            ("B", "Bind")
        },
        ("C", "Mark a condition"),
        ("E M", "Edit; more"),
        ("N", "Next turn"),
        ("O", "Go to the first save that is owed"),
        ("U", "Undo; with Shift, redo"),
        ("A", "Add"),
        ("F R", "Start or end a fight; rest"),
        ("/", "The command bar, where Tab completes and ↑ recalls"),
        ("Esc", "Clear what is typed, then pick nobody"),
        ("?", "This list"),
    ];
    html! { dl.keys { @for (keys, does) in keys { dt { @for key in keys.split(' ') { kbd { (key) } } } dd { (does) } } } }
}
