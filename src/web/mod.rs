//! The table: a request in, a response out. It has no thread or socket, which are the business of its shell.

mod advice;
mod api;
mod figures;
mod host;
mod live;
#[cfg(feature = "app")]
mod pages;
mod parts;
mod players;
mod reply;
mod routes;
#[cfg(feature = "app")]
pub mod server;
mod transfer;
mod views;

#[cfg(feature = "app")]
use server as shell;
#[cfg(feature = "app")]
pub use server::Serve;
