//! Settings, receipts, signers, Git's listings and links, the history, a terminal's replies, and what hosts write.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gatecard::internal::exercise_small_parsers(bytes));
