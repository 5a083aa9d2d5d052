//! Adds gatecard's hook to a host's settings in the project, or takes it out. All else in the file stays.

use super::{EventKind, Host};
use crate::base::{
    Phrase,
    files::{self, ReadError},
    say,
    text::shell_word,
};
use serde::Serialize;
use serde_json::{Map, Serializer, Value, json, ser::PrettyFormatter};
use std::{
    env, fs, mem,
    path::{Path, PathBuf},
};

const PROGRAM: &str = "gatecard";
/// What the Stop hook needs beyond its wait: to judge the exchange and to start.
const MARGIN_SECONDS: u64 = 60;
/// For the events at which the hook never waits.
const TIMEOUT_SECONDS: u64 = 30;
const BYTE_ORDER_MARK: char = '\u{feff}';

type Object = Map<String, Value>;

/// How a host is to run the hook.
pub struct HookLine {
    pub command: String,
    pub wait_seconds: u64,
}

impl HookLine {
    fn as_json(&self, kind: EventKind) -> Value {
        let timeout = match kind {
            EventKind::Stop => self.wait_seconds.saturating_add(MARGIN_SECONDS),
            EventKind::SessionStart | EventKind::Prompt => TIMEOUT_SECONDS,
        };
        json!({"type": "command", "command": self.command, "timeout": timeout})
    }
}

/// The host's file as it would be.
pub struct Edit {
    path: PathBuf,
    pub text: String,
}

impl Edit {
    pub fn write(&self) -> Result<(), Phrase> {
        let unwritable = |error| files::unwritable(&self.path, &error);
        fs::create_dir_all(files::folder_of(&self.path)).map_err(unwritable)?;
        files::replace(&self.path, self.text.as_bytes()).map_err(unwritable)
    }
}

/// The command with which a host's shell starts the hook of this very program.
pub fn own_command(options: &[String]) -> String {
    let mut words = vec![shell_word(&own_program()), "hook".to_owned()];
    for option in options {
        words.push(shell_word(option));
    }
    words.join(" ")
}

/// The program's name if that finds it, or if its path cannot be told. Else its path.
fn own_program() -> String {
    let Ok(own) = env::current_exe().and_then(dunce::canonicalize) else {
        return PROGRAM.to_owned();
    };
    if let Ok(found) = which::which(PROGRAM)
        && let Ok(found) = dunce::canonicalize(found)
        && found == own
    {
        return PROGRAM.to_owned();
    }
    own.to_string_lossy().into_owned()
}

/// `None` if the file runs this line already.
pub fn with_hook(root: &Path, host: Host, line: &HookLine) -> Result<Option<Edit>, Phrase> {
    edit(root, host.file(), Some(line))
}

/// `None` if the file has no hook of gatecard's.
pub fn without_hook(root: &Path, host: Host) -> Result<Option<Edit>, Phrase> {
    edit(root, host.file(), None)
}

fn edit(root: &Path, file: &str, line: Option<&HookLine>) -> Result<Option<Edit>, Phrase> {
    let old_text = read_text(root, file)?;
    let before: Object = if old_text.trim().is_empty() {
        Object::new()
    } else {
        files::json(file, old_text.as_bytes())?
    };
    let mut after = before.clone();
    if let Err(key) = set_hooks(&mut after, line) {
        return Err(say!("install-shape", path = file, key = key));
    }
    if after == before {
        return Ok(None);
    }
    let path = root.join(file);
    let text = match written_like(&old_text, &after) {
        Ok(text) => text,
        Err(error) => return Err(files::unwritable(&path, &error.into())),
    };
    // A link is to stay a link. A file that does not exist yet has no other path.
    let path = dunce::canonicalize(&path).unwrap_or(path);
    Ok(Some(Edit { path, text }))
}

fn read_text(root: &Path, file: &str) -> Result<String, Phrase> {
    match files::read_inside(root, file) {
        Ok((bytes, _)) => String::from_utf8(bytes).map_err(|_| say!("file-not-utf8", path = file)),
        Err(ReadError::Missing) => Ok(String::new()),
        Err(error) => Err(error.phrase(file)),
    }
}

/// Makes `line` gatecard's only hook at each event. A list or table that this empties is removed;
/// one that the person left empty stays. The error is the key whose value has the wrong shape.
fn set_hooks(settings: &mut Object, line: Option<&HookLine>) -> Result<(), &'static str> {
    let had_empty_table = settings.get("hooks") == Some(&json!({}));
    let Value::Object(events) = settings.entry("hooks").or_insert(json!({})) else {
        return Err("hooks");
    };
    for kind in EventKind::ALL {
        let had_empty_list = events.get(kind.name()) == Some(&json!([]));
        let Value::Array(groups) = events.entry(kind.name()).or_insert(json!([])) else {
            return Err(kind.name());
        };
        place(groups, line.map(|line| line.as_json(kind)));
        if groups.is_empty() && !had_empty_list {
            events.shift_remove(kind.name());
        }
    }
    if events.is_empty() && !had_empty_table {
        settings.shift_remove("hooks");
    }
    Ok(())
}

/// Puts the new hook where gatecard's first one stood, or at the end, and removes the others.
fn place(groups: &mut Vec<Value>, mut unplaced: Option<Value>) {
    for mut group in mem::take(groups) {
        if let Some(Value::Array(hooks)) = group.get_mut("hooks")
            && hooks.iter().any(is_ours)
        {
            for hook in mem::take(hooks) {
                if !is_ours(&hook) {
                    hooks.push(hook);
                } else if let Some(new_hook) = unplaced.take() {
                    hooks.push(new_hook);
                }
            }
            if hooks.is_empty() {
                continue;
            }
        }
        groups.push(group);
    }
    if let Some(new_hook) = unplaced {
        groups.push(json!({"hooks": [new_hook]}));
    }
}

fn is_ours(hook: &Value) -> bool {
    let Some(command) = hook["command"].as_str() else {
        return false;
    };
    let Ok(words) = shell_words::split(command) else {
        return false;
    };
    let [program, subcommand, ..] = words.as_slice() else {
        return false;
    };
    subcommand == "hook" && Path::new(program).file_stem() == Some(PROGRAM.as_ref())
}

/// With the indent, the line ends and the byte-order mark of the `old` text.
fn written_like(old: &str, settings: &Object) -> serde_json::Result<String> {
    let mut bytes = Vec::new();
    let formatter = PrettyFormatter::with_indent(indent_of(old).as_bytes());
    settings.serialize(&mut Serializer::with_formatter(&mut bytes, formatter))?;
    let mut text = format!("{}\n", String::from_utf8_lossy(&bytes));
    if old.starts_with(BYTE_ORDER_MARK) {
        text.insert(0, BYTE_ORDER_MARK);
    }
    if old.contains("\r\n") {
        text = text.replace('\n', "\r\n");
    }
    Ok(text)
}

fn indent_of(text: &str) -> &str {
    for line in text.lines() {
        let width = line.len() - line.trim_ascii_start().len();
        if width > 0 {
            return &line[..width];
        }
    }
    "  "
}
