//! What depends on the agent's host: how it spells an event, how it wants the reply, and where it
//! is told to run the hook. Claude Code and Codex share one protocol and differ in that file.

mod event;
pub mod install;
mod reply;

pub use event::{Event, EventKind};
pub use reply::Reply;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Host {
    Claude,
    Codex,
}

impl Host {
    /// The file in a project that lists the host's hooks.
    pub fn file(self) -> &'static str {
        match self {
            Host::Claude => ".claude/settings.json",
            Host::Codex => ".codex/hooks.json",
        }
    }
}
