//! Language packs. A pack is used whole or not at all, so a screen never mixes languages.

mod check;

use crate::base::{Phrase, PhraseValue, embedded, files, say, text};
use fluent::{FluentArgs, FluentResource, concurrent::FluentBundle};
use include_dir::{Dir, include_dir};
use std::{
    fs, io,
    path::{Path, PathBuf},
    sync::{PoisonError, RwLock, RwLockReadGuard},
};
use unic_langid::LanguageIdentifier;

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/locales");

pub struct Locale {
    tag: String,
    bundle: RwLock<FluentBundle<FluentResource>>,
    /// The source of each message of a built-in pack. A screen needs few, so each is parsed when it is first said.
    unparsed: Vec<(&'static str, &'static str)>,
}

/// A language as people and systems write it (`de`, `de_DE.UTF-8`), as a lower-case BCP 47 tag.
pub fn normalise(language: &str) -> Option<String> {
    let tag = language.trim().split('.').next()?.replace('_', "-");
    let mut parts = tag.split('-');
    let is_language = parts.next()?.parse::<LanguageIdentifier>().is_ok();
    (is_language && parts.all(is_subtag)).then(|| tag.to_lowercase())
}

fn is_subtag(part: &str) -> bool {
    (1..=8).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_alphanumeric())
}

/// The tag itself, then its language alone: `de-at`, `de`.
fn with_fallback(tag: &str) -> Vec<&str> {
    match tag.split_once('-') {
        Some((language, _)) => vec![tag, language],
        None => vec![tag],
    }
}

/// A pack's file is named `<tag>.ftl`.
fn tag_of(pack: &Path) -> Option<String> {
    let name = pack.file_name()?.to_str()?;
    normalise(name.strip_suffix(".ftl")?)
}

fn list_folder(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder)?;
    entries.map(|entry| Ok(entry?.path())).collect()
}

/// The first usable pack for `tag` among the person's own. Unusable ones go into `problems`.
fn own_pack(tag: &str, paths: &[PathBuf], problems: &mut Vec<Phrase>) -> Option<Locale> {
    for path in paths {
        if tag_of(path).as_deref() != Some(tag) {
            continue;
        }
        let loaded = match files::read(path) {
            Ok(bytes) => check::load(tag, &text::canonical(&bytes)),
            Err(error) => Err(error.phrase(path)),
        };
        match loaded {
            Ok(locale) => return Some(locale),
            Err(cause) => {
                problems.push(say!("pack-unusable", path = path.as_path(), cause = cause))
            }
        }
    }
    None
}

/// The tests hold the built-in packs to the English one, so no start has to.
fn built_in_pack(tag: &str) -> Option<Locale> {
    let mut locale = Locale::new(tag, lenient(String::new()));
    for (_, topic) in embedded::texts(BUILT_IN.get_dir(tag)?) {
        locale.unparsed.extend(messages_in(topic));
    }
    Some(locale)
}

/// Lists each message's id and its lines. A message starts at the margin, and refers to no other.
fn messages_in(topic: &str) -> Vec<(&str, &str)> {
    let mut starts = Vec::new();
    let bytes = topic.as_bytes();
    let later_lines = memchr::memchr_iter(b'\n', bytes).map(|end| end + 1);
    for start in [0].into_iter().chain(later_lines) {
        if bytes.get(start).is_some_and(u8::is_ascii_lowercase) {
            starts.push(start);
        }
    }
    starts.push(topic.len());
    let mut messages = Vec::new();
    for bounds in starts.windows(2) {
        let (start, end) = (bounds[0], bounds[1]);
        let id_length = memchr::memchr(b' ', &bytes[start..]).unwrap_or(0);
        messages.push((&topic[start..start + id_length], &topic[start..end]));
    }
    messages
}

/// A built-in pack is a folder with one file a topic.
fn built_in_source(tag: &str) -> Option<String> {
    let topics = embedded::texts(BUILT_IN.get_dir(tag)?);
    Some(topics.into_iter().map(|(_, topic)| topic).collect())
}

fn english() -> FluentResource {
    lenient(built_in_source("en").unwrap_or_default())
}

/// Parses a pack and ignores its errors. This is for the built-in packs, which the tests keep free of syntax errors.
fn lenient(source: String) -> FluentResource {
    FluentResource::try_new(source).unwrap_or_else(|(readable_part, _)| readable_part)
}

impl Locale {
    pub fn english() -> Locale {
        built_in_pack("en").unwrap_or_else(|| Locale::new("en", english()))
    }

    fn new(tag: &str, resource: FluentResource) -> Locale {
        let mut bundle = FluentBundle::new_concurrent(vec![tag.parse().unwrap_or_default()]);
        bundle.set_use_isolating(false);
        bundle.add_resource_overriding(resource);
        Locale {
            tag: tag.to_owned(),
            bundle: RwLock::new(bundle),
            unparsed: Vec::new(),
        }
    }

    /// The best complete pack for `language`, and what was wrong with those passed over.
    pub fn choose(language: Option<&str>, folder: Option<&Path>) -> (Locale, Vec<Phrase>) {
        let mut problems = Vec::new();
        let mut own_paths = Vec::new();
        if let Some(folder) = folder {
            match list_folder(folder) {
                Ok(paths) => own_paths = paths,
                Err(error) => problems.push(say!("pack-folder", path = folder, cause = &error)),
            }
        }
        let wanted = language.and_then(normalise);
        for tag in with_fallback(wanted.as_deref().unwrap_or("en")) {
            if let Some(locale) = own_pack(tag, &own_paths, &mut problems) {
                return (locale, problems);
            }
            if let Some(locale) = built_in_pack(tag) {
                return (locale, problems);
            }
        }
        (Locale::english(), problems)
    }

    pub fn tag(&self) -> &str {
        &self.tag
    }

    /// A message without values.
    pub fn get(&self, id: &str) -> String {
        self.format(id, None)
    }

    /// Line breaks in the result are the pack's own: text values are made harmless on the way in.
    pub fn say(&self, phrase: &Phrase) -> String {
        let mut values = FluentArgs::new();
        for (name, value) in &phrase.values {
            match value {
                PhraseValue::Text(outside) => values.set(*name, text::harmless(outside)),
                PhraseValue::Number(number) => values.set(*name, *number),
                PhraseValue::Phrase(inner) => values.set(*name, self.say(inner)),
            }
        }
        self.format(&phrase.id, Some(&values))
    }

    /// Returns the bundle with the message `id` in it, if the pack has one.
    fn bundle(&self, id: &str) -> RwLockReadGuard<'_, FluentBundle<FluentResource>> {
        let read = || self.bundle.read().unwrap_or_else(PoisonError::into_inner);
        let is_parsed = read().has_message(id);
        if !is_parsed
            && let Some((_, source)) = self.unparsed.iter().find(|(known, _)| *known == id)
        {
            let mut bundle = self.bundle.write().unwrap_or_else(PoisonError::into_inner);
            bundle.add_resource_overriding(lenient((*source).to_owned()));
        }
        read()
    }

    /// Formats a message. Packs are checked when loaded, so a missing message or value is a fault in the
    /// code. The tests run into it.
    fn format(&self, id: &str, values: Option<&FluentArgs>) -> String {
        let bundle = self.bundle(id);
        let Some(pattern) = bundle.get_message(id).and_then(|message| message.value()) else {
            debug_assert!(false, "message {id} is missing");
            return String::new();
        };
        let mut errors = Vec::new();
        let text = bundle.format_pattern(pattern, values, &mut errors);
        debug_assert!(errors.is_empty(), "message {id}: {errors:?}");
        text.into_owned()
    }
}

#[cfg(test)]
mod tests;
