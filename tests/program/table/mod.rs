//! The served table, over loopback.

mod api;
mod browser;
mod crowded;
mod guards;
mod players;
mod receipts;
mod server;
