//! Tests of the public library, which also pass with `--no-default-features`.

mod commands;
mod dice;
mod engine_odds;
mod odds;
mod properties;
mod support;
