//! Writing a campaign out for other programs.

pub mod spreadsheet;
