//! The served table, over loopback.

mod api;
mod browser;
mod guards;
mod players;
mod server;
