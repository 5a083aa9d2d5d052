//! Adds gatecard's hook to a host's settings in the project, or takes it out. All else in the file stays.

use super::event::Kind;
use crate::base::{
    Phrase,
    files::{self, ReadError},
    say,
};
use serde::Serialize;
use serde_json::{Map, Value, json, ser::PrettyFormatter};
use std::{
    fs,
    path::{Path, PathBuf},
};

/// What the Stop hook needs beyond its wait: to judge the exchange and to start.
const MARGIN_SECONDS: u64 = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Host {
    Claude,
    Codex,
}

impl Host {
    pub fn file(self) -> &'static str {
        match self {
            Host::Claude => ".claude/settings.json",
            Host::Codex => ".codex/hooks.json",
        }
    }
}

pub struct Entry {
    pub command: String,
    pub wait_seconds: u64,
}

/// The settings as they would be.
pub struct Edit {
    path: PathBuf,
    pub text: String,
    pub changes: bool,
}

/// How a host's shell can start this very program: by name if that finds it, else by its path.
pub fn own_command(options: &[String]) -> String {
    let own = std::env::current_exe().and_then(dunce::canonicalize).ok();
    let found = which::which("gatecard")
        .ok()
        .and_then(|path| dunce::canonicalize(path).ok());
    let program = own.filter(|own| Some(own) != found.as_ref()).map_or_else(
        || "gatecard".to_owned(),
        |own| own.to_string_lossy().into_owned(),
    );
    let words = [program.as_str(), "hook"]
        .into_iter()
        .chain(options.iter().map(String::as_str));
    words
        .map(crate::base::text::shell_word)
        .collect::<Vec<_>>()
        .join(" ")
}

fn is_ours(hook: &Value) -> bool {
    let words =
        shell_words::split(hook["command"].as_str().unwrap_or_default()).unwrap_or_default();
    matches!(words.as_slice(), [program, command, ..] if command == "hook" && Path::new(program).file_stem().is_some_and(|name| name == "gatecard"))
}

/// Without an `entry`, gatecard's hooks are removed.
pub fn edit(root: &Path, host: Host, entry: Option<&Entry>) -> Result<Edit, Phrase> {
    let file = host.file();
    let old = match files::read_inside(root, file) {
        Ok((bytes, _)) => {
            String::from_utf8(bytes).map_err(|_| say!("file-not-utf8", path = file))?
        }
        Err(ReadError::Missing) => String::new(),
        Err(error) => return Err(error.phrase(file)),
    };
    let before: Map<String, Value> = if old.trim().is_empty() {
        Map::new()
    } else {
        files::json(file, old.as_bytes())?
    };
    let mut settings = before.clone();
    let shape = |key: &str| say!("install-shape", path = file, key = key);
    let events = settings
        .entry("hooks")
        .or_insert(json!({}))
        .as_object_mut()
        .ok_or_else(|| shape("hooks"))?;
    for kind in [Kind::SessionStart, Kind::Prompt, Kind::Stop] {
        let hook = entry.map(|entry| {
            let timeout = if kind == Kind::Stop {
                entry.wait_seconds.saturating_add(MARGIN_SECONDS)
            } else {
                30
            };
            json!({"type": "command", "command": entry.command, "timeout": timeout})
        });
        let was_empty = events.get(kind.name()) == Some(&json!([]));
        let groups = events
            .entry(kind.name())
            .or_insert(json!([]))
            .as_array_mut()
            .ok_or_else(|| shape(kind.name()))?;
        place(groups, hook);
        if groups.is_empty() && !was_empty {
            events.shift_remove(kind.name());
        }
    }
    if events.is_empty() && before.get("hooks") != Some(&json!({})) {
        settings.shift_remove("hooks");
    }
    let (path, changes) = (root.join(file), settings != before);
    Ok(Edit {
        path: dunce::canonicalize(&path).unwrap_or(path),
        text: if changes {
            written_like(&old, &settings)
        } else {
            old
        },
        changes,
    })
}

/// Puts `hook` where gatecard's first one stood, or at the end, and removes the others.
fn place(groups: &mut Vec<Value>, mut hook: Option<Value>) {
    groups.retain_mut(|group| {
        let Some(hooks) = group
            .get_mut("hooks")
            .and_then(Value::as_array_mut)
            .filter(|hooks| hooks.iter().any(is_ours))
        else {
            return true;
        };
        hooks.retain_mut(|old| !is_ours(old) || hook.take().map(|new| *old = new).is_some());
        !hooks.is_empty()
    });
    groups.extend(hook.map(|hook| json!({"hooks": [hook]})));
}

/// With the indent, the line ends and the byte-order mark of the `old` text.
fn written_like(old: &str, settings: &Map<String, Value>) -> String {
    let indent = old
        .lines()
        .map(|line| &line[..line.len() - line.trim_ascii_start().len()])
        .find(|indent| !indent.is_empty());
    let mut bytes = Vec::new();
    let formatter = PrettyFormatter::with_indent(indent.unwrap_or("  ").as_bytes());
    let _ = settings.serialize(&mut serde_json::Serializer::with_formatter(
        &mut bytes, formatter,
    ));
    let text = format!(
        "{}{}\n",
        if old.starts_with('\u{feff}') {
            "\u{feff}"
        } else {
            ""
        },
        String::from_utf8_lossy(&bytes)
    );
    if old.contains("\r\n") {
        text.replace('\n', "\r\n")
    } else {
        text
    }
}

impl Edit {
    pub fn write(&self) -> Result<(), Phrase> {
        fs::create_dir_all(files::folder_of(&self.path))
            .and_then(|()| files::replace(&self.path, self.text.as_bytes()))
            .map_err(|error| files::unwritable(&self.path, &error))
    }
}
