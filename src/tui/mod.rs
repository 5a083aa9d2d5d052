//! The full-screen console. State and update are pure and return effects; drawing reads state; one loop runs the effects.

mod actions;
mod answering;
mod app;
mod dialog;
mod effects;
mod grid;
mod inbox;
mod input;
mod keys;
mod lessons;
mod note_editor;
mod open;
mod pages;
mod reader;
mod runtime;
mod script;
mod terminal;
mod view;

pub use app::Mode;
pub use runtime::{Exit, Options, run};
pub use script::{Screen, Script};

#[cfg(test)]
mod tests;
