//! Tests of the real binary. They are one crate, so that they link once.
#![cfg(feature = "app")]

mod harness;
mod imports;
mod table;
