//! A document. Its length picks the width.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gatecard::internal::exercise_markdown(bytes, 20 + bytes.len() % 100));
