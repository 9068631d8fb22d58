#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| woundbook::fuzzing::stat_blocks(text));
