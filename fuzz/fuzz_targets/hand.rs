//! Hands as people type them.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| oshihiki::fuzzing::hand(bytes));
