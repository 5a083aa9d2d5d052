//! The hook among the person's own in Claude Code's and Codex's settings: `hooks`, then the event,
//! then groups, each with `hooks` of its own.

use super::{
    HOST_FLAG, HookLine, PROGRAM, System,
    splice::{self, Container},
};
use crate::{
    agent::host::{EventKind, Host},
    base::{Phrase, files, say},
};
use jsonc_parser::ast;
use serde_json::{Map, Value, json};
use std::{ops::Range, path::Path};

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// The way from the root to one hook: each container, with the position of the next in it.
type Way = Vec<(Container, usize)>;

pub fn with_hook(path: &Path, old: Option<&str>, line: &HookLine) -> Result<String, Phrase> {
    let (lead, body) = split(old.unwrap_or_default());
    let mut text = body.to_owned();
    if body.is_empty() {
        let events = Map::from_iter(
            EventKind::ALL.map(|kind| (kind.name().to_owned(), json!([group(line, kind)]))),
        );
        // A file that is made here ends in a line end, and a blank one that is filled does not.
        let end = if old.is_none() { "\n" } else { "" };
        return Ok(format!("{lead}{:#}{end}", json!({"hooks": events})));
    }
    files::json::<Map<String, Value>>(path, old.unwrap_or_default().as_bytes())?;
    for kind in EventKind::ALL {
        while let Some(surplus) = own_hooks(&parse(path, &text)?, &text, kind)
            .into_iter()
            .nth(1)
        {
            text = remove(&text, surplus).unwrap_or_default();
        }
        let root = parse(path, &text)?;
        text = match own_hooks(&root, &text, kind).first() {
            Some(way) => renew(&text, place_of(way), &entry(line, kind)),
            None => add(&root, &text, kind, line)
                .map_err(|key| say!("install-shape", path = path, key = key))?,
        };
    }
    Ok(format!("{lead}{text}"))
}

/// Returns the settings without the hook, or `None` if the file was made for the hook.
pub fn without_hook(path: &Path, old: &str) -> Result<Option<String>, Phrase> {
    let (lead, body) = split(old);
    if body.is_empty() {
        return Ok(Some(old.to_owned()));
    }
    files::json::<Map<String, Value>>(path, old.as_bytes())?;
    let mut text = body.to_owned();
    for kind in EventKind::ALL.into_iter().rev() {
        while let Some(way) = own_hooks(&parse(path, &text)?, &text, kind).pop() {
            match remove(&text, way) {
                Some(rest) => text = rest,
                None => return Ok((!body.ends_with('\n')).then(|| lead.to_owned())),
            }
        }
    }
    Ok(Some(format!("{lead}{text}")))
}

/// Lists gatecard's hooks for the end of a turn, each as it is written. A file that does not parse has none.
pub fn stop_hooks<'t>(path: &Path, text: &'t str) -> impl Iterator<Item = &'t str> + use<'t> {
    let (_, body) = split(text);
    let ways = parse(path, body).map(|root| own_hooks(&root, body, EventKind::Stop));
    ways.into_iter().flatten().map(|way| &body[place_of(&way)])
}

/// What stands before the JSON, and the rest.
fn split(text: &str) -> (&str, &str) {
    let body = text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text);
    text.split_at(text.len() - body.trim_start().len())
}

fn parse<'t>(path: &Path, text: &'t str) -> Result<ast::Object<'t>, Phrase> {
    match jsonc_parser::parse_to_ast(text, &Default::default(), &Default::default())
        .map(|parsed| parsed.value)
    {
        Ok(Some(ast::Value::Object(root))) => Ok(root),
        _ => Err(say!("install-shape", path = path, key = "hooks")),
    }
}

fn entry(line: &HookLine, kind: EventKind) -> Value {
    let mut entry =
        json!({"type": "command", "command": line.command(), "timeout": line.timeout(kind)});
    match (line.system, line.words.split_first()) {
        // With `args`, Claude Code uses no shell at all.
        (System::Windows(Host::Claude), Some((program, arguments))) => {
            (entry["command"], entry["args"]) = (json!(program), json!(arguments))
        }
        (System::Windows(_), _) => entry["commandWindows"] = json!(line.for_powershell()),
        (System::Posix, _) => {}
    }
    if kind == EventKind::Stop {
        entry["statusMessage"] = json!(line.status);
    }
    entry
}

fn group(line: &HookLine, kind: EventKind) -> Value {
    json!({"hooks": [entry(line, kind)]})
}

/// Adds the hook for one event. The error is the key whose value has the wrong shape.
fn add(
    root: &ast::Object,
    text: &str,
    kind: EventKind,
    line: &HookLine,
) -> Result<String, &'static str> {
    let (name, group) = (kind.name(), group(line, kind));
    let Some(events) = root.get("hooks") else {
        return Ok(Container::from(root).append(text, Some("hooks"), &json!({name: [group]})));
    };
    let events = events.value.as_object().ok_or("hooks")?;
    let Some(groups) = events.get(name) else {
        return Ok(Container::from(events).append(text, Some(name), &json!([group])));
    };
    Ok(Container::from(groups.value.as_array().ok_or(name)?).append(text, None, &group))
}

fn renew(text: &str, bytes: Range<usize>, entry: &Value) -> String {
    if serde_json::from_str::<Value>(&text[bytes.clone()]).is_ok_and(|old| old == *entry) {
        return text.to_owned();
    }
    let written = splice::written_like(text, splice::indent_at(text, bytes.start), entry);
    splice::replace(text, bytes, &written)
}

fn place_of(way: &Way) -> Range<usize> {
    way.last()
        .map(|(hooks, position)| hooks.items[*position].clone())
        .unwrap_or_default()
}

/// Removes a hook and each container that was there only for it. `None` if that leaves nothing.
fn remove(text: &str, mut way: Way) -> Option<String> {
    // A group without hooks means nothing, however it is written.
    if way.last().is_some_and(|(hooks, _)| hooks.items.len() == 1) {
        way.pop();
    }
    way.iter()
        .rev()
        .find_map(|(container, position)| container.without(text, *position))
}

fn own_hooks(root: &ast::Object, text: &str, kind: EventKind) -> Vec<Way> {
    let step = |object: &ast::Object, key: &str| {
        let mut properties = object.properties.iter();
        let position = properties.position(|property| property.name.as_str() == key);
        (Container::from(object), position.unwrap_or_default())
    };
    let Some(events) = root.get_object("hooks") else {
        return Vec::new();
    };
    let Some(groups) = events.get_array(kind.name()) else {
        return Vec::new();
    };
    let mut ways = Vec::new();
    for (group_position, group) in groups.elements.iter().enumerate() {
        let Some(hooks) = group.as_object().and_then(|group| group.get_array("hooks")) else {
            continue;
        };
        for (position, hook) in hooks.elements.iter().enumerate() {
            if is_ours(&text[splice::bytes(hook)]) {
                ways.push(vec![
                    step(root, "hooks"),
                    step(events, kind.name()),
                    (groups.into(), group_position),
                    (hooks.into(), position),
                ]);
            }
        }
    }
    ways
}

/// Tells whether a hook is gatecard's. A line without the flag, as the first release wrote it, is
/// known by its program's whole name.
fn is_ours(hook: &str) -> bool {
    let hook: Value = serde_json::from_str(hook).unwrap_or_default();
    let command = hook["command"].as_str().unwrap_or_default();
    let words = match serde_json::from_value::<Vec<String>>(hook["args"].clone()) {
        Ok(arguments) => [vec![command.to_owned()], arguments].concat(),
        Err(_) => shell_words::split(command).unwrap_or_default(),
    };
    let [program, subcommand, options @ ..] = words.as_slice() else {
        return false;
    };
    let own = std::env::current_exe().unwrap_or_default();
    let is_gatecard = Path::new(program).file_name().is_some_and(|name| {
        name == PROGRAM || *name == *format!("{PROGRAM}.exe") || Some(name) == own.file_name()
    });
    subcommand == "hook" && (is_gatecard || options.iter().any(|word| word == HOST_FLAG))
}
