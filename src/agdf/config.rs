//! `.agdf/control/config.json`: the language and the layout.

use crate::{
    base::{
        Phrase,
        files::{self, ReadError},
        say,
    },
    locale,
};
use serde_json::{Map, Value};
use std::path::Path;

pub const FILE: &str = ".agdf/control/config.json";
const LANGUAGE_KEY: &str = "chat_language";
const LAYOUT_KEY: &str = "control_layout";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ControlLayout {
    /// No `control_layout`: version 2 or the legacy file.
    #[default]
    Tables,
    PlannedUrs,
    RunFolders,
    Newer,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Config {
    pub language: Option<String>,
    pub layout: ControlLayout,
    /// The file is broken, and may name a layout.
    pub layout_in_doubt: bool,
    /// What is wrong with the file. The defaults stand in for it.
    pub problem: Option<Phrase>,
}

impl Config {
    pub fn read(root: &Path) -> Config {
        let bytes = match files::read_inside(root, FILE) {
            Ok((bytes, _)) => bytes,
            Err(ReadError::Missing) => return Config::default(),
            Err(error) => return Config::ignored(error.phrase(FILE), true),
        };
        let fields: Map<String, Value> = match files::json(FILE, &bytes) {
            Ok(fields) => fields,
            Err(cause) => return Config::ignored(cause, mentions_layout(&bytes)),
        };
        let (language, problem) = match language(&fields) {
            Ok(language) => (language, None),
            Err(problem) => (None, Some(problem)),
        };
        Config {
            language,
            layout: layout(&fields),
            layout_in_doubt: false,
            problem,
        }
    }

    fn ignored(cause: Phrase, layout_in_doubt: bool) -> Config {
        Config {
            layout_in_doubt,
            problem: Some(cause.and(say!("config-ignored"))),
            ..Config::default()
        }
    }
}

/// Whether a broken file has the layout's key. Without its zero bytes, a file in UTF-16 can be searched too.
fn mentions_layout(bytes: &[u8]) -> bool {
    String::from_utf8_lossy(bytes)
        .replace('\0', "")
        .contains(LAYOUT_KEY)
}

fn layout(fields: &Map<String, Value>) -> ControlLayout {
    let Some(written) = fields.get(LAYOUT_KEY) else {
        return ControlLayout::Tables;
    };
    match written.as_str() {
        Some("planned-urs-v1") => ControlLayout::PlannedUrs,
        Some("run-folders-v1") => ControlLayout::RunFolders,
        _ => ControlLayout::Newer,
    }
}

fn language(fields: &Map<String, Value>) -> Result<Option<String>, Phrase> {
    if let Some(written) = fields.get(LANGUAGE_KEY) {
        let Some(language) = written.as_str().and_then(locale::normalise) else {
            let value = written.to_string();
            return Err(say!("config-language", path = FILE, value = value));
        };
        return Ok(Some(language));
    }
    for key in fields.keys() {
        let is_misspelt = key.trim().eq_ignore_ascii_case(LANGUAGE_KEY);
        if is_misspelt {
            return Err(say!("config-key", path = FILE, key = key));
        }
    }
    Ok(None)
}
