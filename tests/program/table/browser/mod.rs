//! The pages in a real browser. These need `chromedriver` on the PATH, and run with `cargo test -- --ignored`.

mod driver;
mod evenings;
mod files_and_odds;
mod hurried;
mod live;
mod onlookers;
mod screenshots;
