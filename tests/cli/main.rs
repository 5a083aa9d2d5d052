//! Tests of the built program, most of them at a pseudo-terminal.
//!
//! Ignored ones need something beyond Rust or take a while; their reason says what. `.ci/run` runs them all.

#![cfg(unix)]
#![allow(
    clippy::unwrap_used,
    clippy::expect_used,
    reason = "a panic is how a test's helper fails it"
)]

mod arrivals;
mod bad_input;
mod card_states;
mod checkouts;
mod checks;
mod code;
mod commands;
mod conformance;
mod console;
mod conversation;
mod damaged_state;
mod deceit;
mod demo;
mod deviations;
mod discovery;
mod evidence;
mod faults;
mod handover;
mod hook;
mod hosts;
mod install;
mod instructions;
mod last_gates;
mod lessons;
mod logging;
mod manual;
mod native_write;
mod notes;
mod nudge;
mod plain;
mod reader;
mod reasons;
mod records;
mod release;
mod review;
mod settings;
mod signing;
mod strain;
mod support;
mod swarms;
mod terminal;
mod trace;
mod waiting;
mod watching;
mod whole_run;
mod wrong_approvals;
