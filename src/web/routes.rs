//! Every route, under the guards that it needs. Those under `/page` serve our own pages, and may change.

use std::sync::Arc;

use axum::Router;
use axum::extract::{DefaultBodyLimit, Path};
use axum::http::{StatusCode, header};
use axum::middleware::{from_fn, from_fn_with_state};
use axum::response::IntoResponse;
use axum::routing::{get, post};

use super::host::Host;
use super::reply::Refused;
use super::{api, guard, live, parts, transfer, views};

/// Room for the longest line, however JSON escapes it.
const MAX_BODY: usize = 128 << 10;

macro_rules! assets {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("assets/", $name)))),*] };
}

const ASSETS: &[(&str, &str)] = assets![
    "base.css",
    "creatures.css",
    "gm.css",
    "roster.css",
    "card.css",
    "log.css",
    "start.css",
    "dialogs.css",
    "players.css",
    "reading.css",
    "icon.svg",
    "command-bar.js",
    "commands.js",
    "dialogs.js",
    "dom.js",
    "files.js",
    "forms.js",
    "gm.js",
    "keys.js",
    "live.js",
    "notices.js",
    "odds.js",
    "picking.js",
    "players.js",
    "server.js"
];

pub fn router(host: Arc<Host>) -> Router {
    let with_token = Router::new()
        .route("/api/state", get(api::state))
        .route("/api/command", post(api::command))
        .route("/page/live", get(live::gm))
        .route("/page/start", post(parts::start))
        .route("/page/completions", post(parts::completions))
        .route("/page/card", get(parts::card))
        .route("/page/dialog", get(parts::dialog))
        .route("/page/bestiary", get(parts::bestiary))
        .route("/page/odds", get(parts::questions).post(parts::answer))
        .route("/page/import", post(transfer::import).layer(DefaultBodyLimit::max(transfer::MAX_UPLOAD)))
        .route("/page/export", get(transfer::export))
        .route("/page/backup", get(transfer::backup))
        .route_layer(from_fn_with_state(host.clone(), guard::token_only));
    // These two are empty frames until their script brings the token.
    let for_the_gm = with_token
        .route("/", get(async || views::gm::frame()))
        .route("/odds", get(async || views::odds::frame()))
        .route_layer(from_fn_with_state(host.clone(), guard::near_only));
    for_the_gm
        .route("/players", get(async || views::players::frame()))
        .route("/api/players", get(api::players))
        .route("/page/players/live", get(live::players))
        .route("/page/ping", get(StatusCode::NO_CONTENT))
        .route("/rules", get(async || views::rules::page()))
        .route("/assets/{name}", get(asset))
        .fallback(async || not_found())
        .layer(DefaultBodyLimit::max(MAX_BODY))
        .layer(from_fn(guard::own_pages_only))
        .with_state(host)
}

async fn asset(Path(wanted): Path<String>) -> Result<impl IntoResponse, Refused> {
    let &(name, text) = ASSETS.iter().find(|(name, _)| *name == wanted).ok_or_else(not_found)?;
    let kind = match name.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Ok(([(header::CONTENT_TYPE, kind)], text))
}

fn not_found() -> Refused {
    Refused::with(StatusCode::NOT_FOUND, "There is no such page.", "The players' screen is at /players.")
}
