//! What depends on the agent's host. Each has one [`Adapter`], for its input, its replies, its
//! limits, its transcript and its installation.

mod claude;
mod codex;
mod copilot;
mod event;
pub mod install;
mod opencode;
mod process;
mod reply;
mod transcript;

pub use event::{Event, EventKind};
pub use process::host_process;
pub use reply::{Channel, Reply};
pub use transcript::Entry;

use crate::base::Phrase;
use install::{Form, Scope};
use serde_json::Value;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Host {
    Claude,
    Codex,
    Copilot,
    Opencode,
}

/// How a host speaks.
pub trait Protocol {
    fn last_message(&self, event: &Event) -> String {
        event.last_message().to_owned()
    }

    /// What becomes of a reply to this event on its way to the model.
    fn channel(&self, _kind: EventKind) -> Channel {
        Channel::Bytes
    }

    /// Returns how often the hook may have the agent continue within one turn.
    fn max_continuations(&self) -> u32 {
        u32::MAX
    }

    /// Returns how often in a row it may do so if the agent uses no tool in between.
    fn max_idle_continuations(&self) -> u32 {
        u32::MAX
    }

    fn reply(&self, reply: &Reply) -> Value {
        reply.in_common_form()
    }

    /// What one line of its transcript says. Nothing for a line of unknown shape.
    fn entries(&self, line: &Value) -> Vec<Entry>;
}

pub trait Adapter: Protocol {
    /// Returns the host's name as its makers write it.
    fn name(&self) -> &'static str;

    /// Returns the name of the host's program, which is also gatecard's word for it.
    fn id(&self) -> &'static str;

    /// Whether the event has a field that only this host sends.
    fn has_sent(&self, event: &Event) -> bool;

    /// Returns the host's folder in the person's home.
    fn own_folder(&self) -> Option<PathBuf>;

    /// Returns the folder from which the host reads the hooks for the project at `root`.
    fn project_folder(&self, root: &Path) -> PathBuf {
        root.to_owned()
    }

    /// Returns a folder without which the host ignores the project's hook file, if the file is not in it.
    fn required_folder(&self, _root: &Path) -> Option<PathBuf> {
        None
    }

    /// Returns the hook file's path from the project folder, or for [`Scope::User`] from the host's own folder.
    fn file(&self, scope: Scope) -> Option<&'static str>;

    fn form(&self) -> Form;

    /// What the person has to do before it runs a hook.
    fn trust(&self) -> Option<Phrase> {
        None
    }
}

/// Gets the replies that Claude Code and Codex both take, within the limits of both.
struct Unknown;

impl Protocol for Unknown {
    fn entries(&self, line: &Value) -> Vec<Entry> {
        let entries = Host::ALL.map(|host| host.adapter().entries(line));
        entries.into_iter().flatten().collect()
    }
}

impl Host {
    pub const ALL: [Host; 4] = [Host::Claude, Host::Codex, Host::Copilot, Host::Opencode];

    pub fn adapter(self) -> &'static dyn Adapter {
        match self {
            Host::Claude => &claude::Claude,
            Host::Codex => &codex::Codex,
            Host::Copilot => &copilot::Copilot,
            Host::Opencode => &opencode::OpenCode,
        }
    }

    /// Says whether the host's program or its folder is on this machine.
    pub fn is_here(self) -> bool {
        let adapter = self.adapter();
        which::which(adapter.id()).is_ok()
            || adapter.own_folder().is_some_and(|folder| folder.is_dir())
    }

    /// Tells which host has sent the event. The event outranks the hook's line, because Copilot also runs the
    /// line for Claude Code. A line of the first release names no host.
    pub fn of(event: &Event, named: Option<Host>) -> Option<Host> {
        let sender = [Host::Copilot, Host::Codex, Host::Claude]
            .into_iter()
            .find(|host| host.adapter().has_sent(event));
        if sender == Some(Host::Copilot) {
            sender
        } else {
            named.or(sender)
        }
    }

    pub fn protocol(host: Option<Host>) -> &'static dyn Protocol {
        match host {
            Some(host) => host.adapter(),
            None => &Unknown,
        }
    }
}

/// The folder that `variable` names, else the `usual` one in the home folder.
fn folder_in_home(variable: &str, usual: &str) -> Option<PathBuf> {
    let named = std::env::var_os(variable)
        .map(PathBuf::from)
        .filter(|folder| folder.is_absolute());
    named.or(Some(dirs::home_dir()?.join(usual)))
}
