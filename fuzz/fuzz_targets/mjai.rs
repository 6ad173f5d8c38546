//! mjai events into four boards, with `greedy` deciding.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| oshihiki::fuzzing::mjai(bytes));
