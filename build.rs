//! Has the crate rebuilt when a language pack or a file of the demo is added.
//!
//! `include_dir!` makes Cargo watch the files that it has found, but not their folders.

fn main() {
    println!("cargo::rerun-if-changed=locales");
    println!("cargo::rerun-if-changed=assets/demo");
}
