//! When the day's backup is made: in a pause in play, so that no command waits for it.

use chrono::{DateTime, NaiveDate, TimeDelta, Utc};

use crate::campaign::Campaign;
use crate::folder::{Backups, file_name, today};
use crate::rules::Refusal;

const PAUSE: TimeDelta = TimeDelta::seconds(2);
const SHORTEST_REST: TimeDelta = TimeDelta::minutes(1);
/// A large campaign is copied less often, so that copying takes one part in this many of the time.
const REST_PER_COPY: i32 = 200;

#[derive(Default)]
pub struct Keeper {
    unsaved: Option<Unsaved>,
    rests_until: DateTime<Utc>,
    /// Whose backup was the last, and why it failed, if it did.
    pub failure: Option<(Campaign, Refusal)>,
}

pub struct Unsaved {
    pub campaign: Campaign,
    day: NaiveDate,
    at: DateTime<Utc>,
}

impl Unsaved {
    pub fn back_up(self) -> (Result<(), Refusal>, TimeDelta) {
        let began = Utc::now();
        (Backups::of(&self.campaign).make(self.day), Utc::now() - began)
    }
}

impl Keeper {
    pub fn played(&mut self, campaign: Campaign) {
        self.unsaved = Some(Unsaved { campaign, day: today(), at: Utc::now() });
    }

    /// The file whose latest play is in no backup yet, and the day of that play.
    pub fn awaiting(&self) -> Option<(String, NaiveDate)> {
        self.unsaved.as_ref().map(|unsaved| (file_name(unsaved.campaign.path()), unsaved.day))
    }

    pub fn take_due(&mut self) -> Option<Unsaved> {
        self.unsaved.take_if(|played| Utc::now() >= self.rests_until.max(played.at + PAUSE))
    }

    /// As the campaign is left, after which the next has no rest to wait for.
    pub fn take_any(&mut self) -> Option<Unsaved> {
        self.rests_until = DateTime::default();
        self.unsaved.take()
    }

    pub fn forget(&mut self, campaign: &Campaign) {
        self.unsaved.take_if(|unsaved| unsaved.campaign.path() == campaign.path());
        self.failure.take_if(|(failed, _)| failed.path() == campaign.path());
    }

    pub fn rest_after(&mut self, copying: TimeDelta) {
        self.rests_until = Utc::now() + SHORTEST_REST.max(copying * REST_PER_COPY);
    }
}
