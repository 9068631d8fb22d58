//! The served table, over loopback.

mod api;
mod browser;
mod crowded;
mod folder;
mod guards;
mod players;
mod receipts;
mod server;
