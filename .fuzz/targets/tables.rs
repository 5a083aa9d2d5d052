//! A run file as it is, which reaches the reader of versions 2 and 3 and the edit of an approval.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gatecard::internal::exercise_run(bytes));
