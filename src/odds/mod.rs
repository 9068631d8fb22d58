//! Exact odds, from the same rule functions and settings as play. Nothing is sampled.
//!
//! ```
//! use woundbook::odds;
//! use woundbook::rules::{Game, Hp, Settings};
//!
//! let adnd = Settings::new(Game::Adnd);
//! let rates = odds::wound(&adnd, &"2d8+3".parse()?)?;
//! assert_eq!(rates.chance(|rate| rate == 1), 43.0 / 64.0);
//!
//! let duel = odds::Duel::new(Hp(40), "2d8+3".parse()?, 0.55, 5);
//! let down = odds::duel(&adnd, &duel)?;
//! assert!((down.with_bleeding[4] - 0.4287299729).abs() < 1e-9);
//!
//! let fourth = Settings::new(Game::Fourth);
//! assert_eq!(odds::save(&fourth, 2, 0)?, 0.5);
//! let rests = odds::recovery(&fourth, 1, 0)?.expect("these settings allow recovery");
//! assert_eq!(rests.quantile(1.0), 7);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bleeding;
mod forecast;
mod lasting;

pub use bleeding::{Duel, DuelOdds, duel, wound};
pub use forecast::{Forecast, forecast};
pub use lasting::{Attrition, attrition, recovery, save};

use crate::rules::{Refusal, RefusalKind};

/// Refuses a question before any work on it, if it would take more than `most` steps.
fn afford(steps: f64, most: f64, smaller: &str) -> Result<(), Refusal> {
    if steps <= most {
        return Ok(());
    }
    let message = format!("That question would take about {steps:.0e} steps, and the limit is {most:.0e}.");
    Err(Refusal::new(RefusalKind::Limit, message).advise(format!("Ask about {smaller}.")))
}
