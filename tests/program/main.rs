//! Tests of the real binary. They are one crate, so that they link once.
#![cfg(feature = "app")]

mod bandages;
mod bleeding;
mod commands;
mod conditions;
mod corrections;
mod creatures;
mod damage_sweep;
mod damaged_files;
mod encounters;
mod fights;
mod fourth;
mod frozen;
mod harness;
mod imports;
mod inspection;
mod killed;
mod lasting;
mod limits;
mod manual;
mod migration;
mod names;
mod odds;
mod reported_faults;
mod salvage;
mod second_thoughts;
mod seen;
mod settings;
mod shared_files;
mod stat_blocks;
mod table;
mod told;
mod undo;
mod unwritable;
mod wrapping_up;
