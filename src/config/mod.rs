//! The person's settings file. Any fault in it gives a message with the line, and the defaults.

mod checks;

use crate::{
    base::{Phrase, files, palette::Colours, say, text},
    project::Project,
    review::{NotifyCommand, checks::Check},
    signing::KeyChoice,
    tui::{Keymap, Looks, Rebinding},
};
use std::{
    ops::Range,
    path::{Path, PathBuf},
};
use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

#[derive(Default)]
pub struct Config {
    pub language: Option<String>,
    pub projects: Vec<PathBuf>,
    pub agdf_command: Option<PathBuf>,
    pub signing_key: Option<KeyChoice>,
    pub notify: Option<bool>,
    pub notify_command: Option<NotifyCommand>,
    pub code: Option<bool>,
    pub checks: Vec<Check>,
    pub looks: Looks,
}

/// What is wrong, and at which bytes of the file.
type Fault = (Range<usize>, Phrase);

/// Returns where the file is unless `GATECARD_CONFIG` names another.
pub fn usual_path() -> Option<PathBuf> {
    Some(dirs::config_dir()?.join("gatecard").join("config.toml"))
}

impl Config {
    /// Reads the settings, or returns `None` if there is no such file.
    pub fn read(path: &Path) -> Result<Option<Config>, Phrase> {
        let Some(bytes) = files::read_optional(path)? else {
            return Ok(None);
        };
        if is_in_a_project(path) {
            return Err(say!("settings-in-project", path = path));
        }
        if text::utf8(&bytes).is_none() {
            return Err(say!("file-not-utf8", path = path));
        }
        let written = text::canonical(&bytes);
        match parse(&written, files::folder_of(path)) {
            Ok(config) => Ok(Some(config)),
            Err((span, cause)) => {
                let before = written.bytes().take(span.start);
                let line = (before.filter(|&byte| byte == b'\n').count() + 1).to_string();
                Err(say!(
                    "settings-fault",
                    path = path,
                    line = line,
                    cause = cause
                ))
            }
        }
    }
}

/// Whether the file or a link to it lies in a project, where an agent can write.
fn is_in_a_project(path: &Path) -> bool {
    let real = dunce::canonicalize(path).unwrap_or(path.to_owned());
    let is_in_one =
        |file: &Path| Project::locate(files::folder_of(file)).is_ok_and(|it| it.require().is_ok());
    is_in_one(path) || is_in_one(&real)
}

/// Parses the settings. Relative paths start at `folder`.
fn parse(written: &str, folder: &Path) -> Result<Config, Fault> {
    let table = DeTable::parse(written)
        .map_err(|error| (error.span().unwrap_or_default(), say!("settings-not-toml")))?;
    let mut config = Config::default();
    for (name, value) in table.get_ref() {
        match &**name.get_ref() {
            "lang" => config.language = Some(string(value)?.to_owned()),
            "projects" => {
                let paths = strings(value)?;
                config.projects = paths.iter().map(|path| resolve(path, folder)).collect();
            }
            "agdf_cli" => config.agdf_command = Some(resolve(string(value)?, folder)),
            "signing_key" => {
                config.signing_key = Some(KeyChoice::parse(string(value)?, |path| {
                    resolve(path, folder)
                }))
            }
            "notify" => config.notify = Some(switch(value)?),
            "notify_command" => config.notify_command = Some(notify_command(value, folder)?),
            "mouse" => config.looks.mouse = switch(value)?,
            "code" => config.code = Some(switch(value)?),
            "checks" => config.checks = checks::parse(value, folder)?,
            "keys" => config.looks.keymap = keys(value)?,
            "colors" => config.looks.colours = colours(value)?,
            unknown => return Err((name.span(), say!("settings-unknown", name = unknown))),
        }
    }
    Ok(config)
}

pub fn resolve(path: &str, folder: &Path) -> PathBuf {
    match (Path::new(path).strip_prefix("~"), dirs::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => folder.join(path),
    }
}

fn string<'a>(value: &'a Spanned<DeValue>) -> Result<&'a str, Fault> {
    let text = value.get_ref().as_str();
    text.ok_or((value.span(), say!("settings-wants-text")))
}

/// One text counts as a list of one.
fn strings<'a>(value: &'a Spanned<DeValue>) -> Result<Vec<&'a str>, Fault> {
    match value.get_ref().as_array() {
        Some(list) => list.iter().map(string).collect(),
        None => Ok(vec![string(value)?]),
    }
}

/// Reads a command as a list of words. No shell is involved, so one text would not be split.
fn words<'a>(value: &'a Spanned<DeValue>) -> Result<(&'a str, Vec<String>), Fault> {
    match strings(value)?.split_first() {
        Some((program, arguments)) if value.get_ref().is_array() && !program.is_empty() => Ok((
            program,
            arguments.iter().map(|it| (*it).to_owned()).collect(),
        )),
        _ => Err((value.span(), say!("settings-wants-words"))),
    }
}

fn notify_command(value: &Spanned<DeValue>, folder: &Path) -> Result<NotifyCommand, Fault> {
    let (program, arguments) = words(value)?;
    let is_path = program.contains(std::path::is_separator);
    let program = if is_path {
        resolve(program, folder)
    } else {
        program.into()
    };
    Ok(NotifyCommand { program, arguments })
}

fn switch(value: &Spanned<DeValue>) -> Result<bool, Fault> {
    let is_on = value.get_ref().as_bool();
    is_on.ok_or((value.span(), say!("settings-wants-switch")))
}

/// The names and values of a table, in the order of their lines.
fn lines<'a, 'i>(
    value: &'a Spanned<DeValue<'i>>,
) -> Result<Vec<(&'a str, &'a Spanned<DeValue<'i>>)>, Fault> {
    let Some(table) = value.get_ref().as_table() else {
        return Err((value.span(), say!("settings-wants-table")));
    };
    let mut lines = Vec::new();
    for (name, value) in table {
        lines.push((&**name.get_ref(), value));
    }
    lines.sort_by_key(|(_, value)| value.span().start);
    Ok(lines)
}

fn keys(table: &Spanned<DeValue>) -> Result<Keymap, Fault> {
    let lines = lines(table)?;
    let mut changes = Vec::new();
    for (name, value) in &lines {
        changes
            .push(Rebinding::parse(name, &strings(value)?).map_err(|cause| (value.span(), cause))?);
    }
    Keymap::rebound(&changes).map_err(|(position, cause)| (lines[position].1.span(), cause))
}

fn colours(table: &Spanned<DeValue>) -> Result<Colours, Fault> {
    let mut colours = Colours::default();
    for (name, value) in lines(table)? {
        let usual =
            Colours::usual(name).ok_or((value.span(), say!("settings-unknown", name = name)))?;
        let written = match value.get_ref().as_integer() {
            Some(number) => number.as_str(),
            None => string(value)?,
        };
        let Ok(own) = written.parse() else {
            let problem = say!("settings-unknown-colour", name = written);
            return Err((value.span(), problem));
        };
        colours.replace(usual, own);
    }
    Ok(colours)
}

/// Parses `text` as a settings file. It must not panic.
pub fn exercise(text: &str) {
    let _ = parse(text, "".as_ref());
}
