//! The full-screen console.
//!
//! | Module | Job |
//! |---|---|
//! | `script`, `runtime` | Feed messages in and carry effects out: without a terminal, or at one |
//! | `work` | The effects that read or write files, start programs or lay out a page |
//! | `update`, `view` | Change the state for one message; paint the state. Neither does any I/O |
//! | `pages` | What the reader can show, each with its state, title, keys, hints and layout |
//! | `compose` | Turn the state into rows and places, which `update` measures and `view` paints |
//! | `message` | What goes into `update`, and what comes out |
//! | `state` | Everything that the console knows |
//! | `keymap`, `input` | Which key means what; what a person can type |

mod compose;
mod input;
mod keymap;
mod message;
mod pages;
mod runtime;
mod script;
mod state;
mod update;
mod view;
mod work;

pub use input::exercise;
pub use keymap::{Action, Keymap, Rebinding};
pub use runtime::{Exit, Looks, Options, run};
pub use script::Script;
pub use state::{Mode, Screen};

#[cfg(test)]
mod tests;
