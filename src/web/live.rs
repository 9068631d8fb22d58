//! Keeping every screen in step with the campaign file, whoever changes it.

use std::convert::Infallible;
use std::path::PathBuf;
use std::sync::Arc;

use axum::extract::State;
use axum::response::sse::{Event, Sse};
use chrono::{DateTime, Utc};
use futures_util::{Stream, stream};
use serde_json::{Value, json};
use tokio::sync::watch;

use super::host::Host;
use super::players::PlayersView;
use super::views;
use crate::campaign::Campaign;
use crate::journal::{Journal, Revision};
use crate::store;

/// The latest message for a kind of screen. A slow screen skips to it, and so holds up nobody.
type Feed = watch::Sender<Option<String>>;

#[derive(Default)]
pub struct Screens {
    gm: Feed,
    players: Feed,
}

/// The revision alone would miss a file that a sync tool replaced with a rival of the same length of history.
#[derive(PartialEq)]
struct Stamp {
    path: PathBuf,
    file: (Option<u64>, Option<DateTime<Utc>>),
    revision: Option<Revision>,
}

impl Stamp {
    fn of(campaign: &Campaign) -> Self {
        let path = campaign.path().to_owned();
        let file = (store::length(&path).ok().flatten(), store::modified(&path));
        Self { revision: Journal::revision_of(&path).ok(), path, file }
    }
}

/// The shell has it look after each change, and whenever someone else may have made one.
#[derive(Default)]
pub struct Watcher {
    shown: Option<Stamp>,
}

impl Watcher {
    pub fn look(&mut self, host: &Host) {
        let campaign = host.campaign();
        let stamp = Some(Stamp::of(&campaign));
        if stamp != self.shown {
            // A failed look is tried again, as the file may only have been locked.
            self.shown = stamp.filter(|_| show(host, &campaign));
        }
    }
}

fn show(host: &Host, campaign: &Campaign) -> bool {
    let screens = &host.screens;
    if !store::exists(campaign.path()) {
        publish(&screens.gm, &json!({"start": true, "regions": {"start": views::start::page(campaign).0}}));
        publish(&screens.players, &json!({"regions": {"view": views::players::waiting().0}}));
        return true;
    }
    let is_demo = campaign.path() != host.home.path();
    let looked = campaign.look(|journal| {
        let gm = json!({"revision": journal.revision(), "regions": views::gm::regions(journal, is_demo)?});
        Ok((gm, PlayersView::of(journal.state())))
    });
    match &looked {
        Ok((gm, players)) => {
            publish(&screens.gm, gm);
            publish(&screens.players, &json!({"regions": {"view": views::players::view(players).0}}));
        }
        Err(refusal) => publish(&screens.gm, &json!({"trouble": refusal})),
    }
    looked.is_ok()
}

/// Only a change is sent, so the players cannot tell that something hidden has happened.
fn publish(feed: &Feed, message: &Value) {
    let message = Some(message.to_string());
    if *feed.borrow() != message {
        feed.send_replace(message);
    }
}

fn follow(feed: &Feed) -> Sse<impl Stream<Item = Result<Event, Infallible>> + use<>> {
    let mut receiver = feed.subscribe();
    if receiver.borrow().is_some() {
        receiver.mark_changed();
    }
    Sse::new(stream::unfold(receiver, |mut receiver| async {
        receiver.changed().await.ok()?;
        let event = Event::default().data(receiver.borrow_and_update().as_deref()?);
        Some((Ok(event), receiver))
    }))
}

pub async fn gm(State(host): State<Arc<Host>>) -> Sse<impl Stream<Item = Result<Event, Infallible>>> {
    follow(&host.screens.gm)
}

pub async fn players(State(host): State<Arc<Host>>) -> Sse<impl Stream<Item = Result<Event, Infallible>>> {
    follow(&host.screens.players)
}
