//! `.agdf/control/config.json`: the language and the layout.

use crate::{
    base::{
        Phrase,
        files::{self, ReadError},
        say,
    },
    locale,
};
use serde_json::Value;
use std::path::Path;

pub const FILE: &str = ".agdf/control/config.json";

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
        let broken = |cause: Phrase, layout_in_doubt| Config {
            problem: Some(cause.and(say!("config-ignored"))),
            layout_in_doubt,
            ..Config::default()
        };
        let bytes = match files::read_inside(root, FILE) {
            Err(ReadError::Missing) => return Config::default(),
            Err(error) => return broken(error.phrase(FILE), true),
            Ok((bytes, _)) => bytes,
        };
        let fields = match files::json::<serde_json::Map<String, Value>>(FILE, &bytes) {
            Ok(fields) => fields,
            Err(cause) => {
                return broken(
                    cause,
                    String::from_utf8_lossy(&bytes)
                        .replace('\0', "")
                        .contains("control_layout"),
                );
            }
        };
        let layout = match fields.get("control_layout").map(Value::as_str) {
            None => ControlLayout::Tables,
            Some(Some("planned-urs-v1")) => ControlLayout::PlannedUrs,
            Some(Some("run-folders-v1")) => ControlLayout::RunFolders,
            Some(_) => ControlLayout::Newer,
        };
        let written = fields.get("chat_language");
        let language = written.and_then(Value::as_str).and_then(locale::normalise);
        let misspelt = |key: &&String| {
            *key != "chat_language" && key.trim().eq_ignore_ascii_case("chat_language")
        };
        let problem = match written {
            Some(value) => language
                .is_none()
                .then(|| say!("config-language", path = FILE, value = value.to_string())),
            None => fields
                .keys()
                .find(misspelt)
                .map(|key| say!("config-key", path = FILE, key = key)),
        };
        Config {
            language,
            layout,
            layout_in_doubt: false,
            problem,
        }
    }
}
