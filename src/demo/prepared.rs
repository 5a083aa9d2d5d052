//! The demo's files, which are written in advance and built into the program.

use crate::{base::embedded, locale::Locale};
use include_dir::{Dir, include_dir};

static FOLDER: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/demo");

/// A file that is the same in every language.
pub fn text(name: &str) -> Option<&'static str> {
    FOLDER.get_file(name)?.contents_utf8()
}

/// A file in the person's language, else in English.
pub fn translated(name: &str, locale: &Locale) -> Option<&'static str> {
    let language = locale.tag().split('-').next().unwrap_or_default();
    text(&format!("{language}/{name}")).or_else(|| text(&format!("en/{name}")))
}

/// The files below a folder, each with its path in that folder.
pub fn texts_below(folder: &str) -> Vec<(&'static str, &'static str)> {
    let prefix = format!("{folder}/");
    let mut found = Vec::new();
    for (name, text) in embedded::texts(&FOLDER) {
        if let Some(path) = name.strip_prefix(&prefix) {
            found.push((path, text));
        }
    }
    found
}

/// Returns the files below a folder that each language has, in the person's language or else in English.
pub fn translated_below(folder: &str, locale: &Locale) -> Vec<(&'static str, &'static str)> {
    let mut found = Vec::new();
    for (path, english) in texts_below(&format!("en/{folder}")) {
        let translation = translated(&format!("{folder}/{path}"), locale);
        found.push((path, translation.unwrap_or(english)));
    }
    found
}
