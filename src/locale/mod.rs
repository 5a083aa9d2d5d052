//! Language packs. A pack is used whole or not at all, so a screen never mixes languages.

mod check;

use crate::base::{Phrase, PhraseValue, embedded, files, say, text};
use fluent::{FluentArgs, FluentResource, concurrent::FluentBundle};
use include_dir::{Dir, include_dir};
use std::{fs, path::Path};
use unic_langid::LanguageIdentifier;

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/locales");
const ENGLISH: &str = include_str!("../../locales/en.ftl");

pub struct Locale {
    tag: String,
    bundle: FluentBundle<FluentResource>,
}

/// A language as people and systems write it (`de`, `de_DE.UTF-8`), as a lower-case BCP 47 tag.
pub fn normalise(language: &str) -> Option<String> {
    let tag = language.trim().split('.').next()?.replace('_', "-");
    let (first, rest) = tag.split_once('-').unwrap_or((&tag, ""));
    let subtag = |part: &str| {
        (1..=8).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_alphanumeric())
    };
    let valid = first.parse::<LanguageIdentifier>().is_ok()
        && (first == tag || rest.split('-').all(subtag));
    valid.then(|| tag.to_lowercase())
}

fn parse(source: &str) -> Result<FluentResource, (FluentResource, usize)> {
    FluentResource::try_new(source.to_owned()).map_err(|(partial, errors)| {
        let at = errors.first().map_or(0, |error| error.pos.start);
        (
            partial,
            source
                .bytes()
                .take(at)
                .filter(|&byte| byte == b'\n')
                .count()
                + 1,
        )
    })
}

fn english() -> FluentResource {
    parse(ENGLISH).unwrap_or_else(|(partial, _)| partial)
}

impl Locale {
    pub fn english() -> Locale {
        Locale::new("en", english())
    }

    fn new(tag: &str, resource: FluentResource) -> Locale {
        let mut bundle = FluentBundle::new_concurrent(vec![tag.parse().unwrap_or_default()]);
        bundle.set_use_isolating(false);
        bundle.add_resource_overriding(resource);
        Locale {
            tag: tag.to_owned(),
            bundle,
        }
    }

    /// The best complete pack for `language`, and what was wrong with those passed over.
    pub fn choose(language: Option<&str>, folder: Option<&Path>) -> (Locale, Vec<Phrase>) {
        let mut problems = Vec::new();
        let listed = folder.map(|folder| {
            fs::read_dir(folder).map_err(|error| say!("pack-folder", path = folder, cause = &error))
        });
        let listed =
            listed.and_then(|entries| entries.map_err(|problem| problems.push(problem)).ok());
        let own: Vec<_> = listed
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path())
            .collect();
        let tag_of = |name: &Path| normalise(name.file_name()?.to_str()?.strip_suffix(".ftl")?);

        let exact = language
            .and_then(normalise)
            .unwrap_or_else(|| "en".to_owned());
        let mut tags = vec![exact.as_str(), exact.split('-').next().unwrap_or_default()];
        tags.dedup();
        for tag in tags {
            let matches = |name: &Path| tag_of(name).as_deref() == Some(tag);
            let outside = own.iter().filter(|path| matches(path)).map(|path| {
                let bytes = files::read(path).map_err(|error| error.phrase(path));
                (
                    path.as_path(),
                    bytes.and_then(|bytes| check::load(tag, &text::canonical(&bytes))),
                )
            });
            let built_in = embedded::texts(&BUILT_IN)
                .into_iter()
                .filter(|(name, _)| tag != "en" && matches(Path::new(name)));
            for (path, loaded) in outside.chain(
                built_in.map(|(name, source)| (Path::new(name), check::load_complete(tag, source))),
            ) {
                match loaded {
                    Ok(locale) => return (locale, problems),
                    Err(cause) => problems.push(say!("pack-unusable", path = path, cause = cause)),
                }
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

    fn format(&self, id: &str, values: Option<&FluentArgs>) -> String {
        let pattern = self
            .bundle
            .get_message(id)
            .and_then(|message| message.value());
        let mut errors = Vec::new();
        let text = pattern.map(|pattern| {
            self.bundle
                .format_pattern(pattern, values, &mut errors)
                .into_owned()
        });
        // Packs are checked when loaded, so this is a fault in the code; the tests run into it.
        debug_assert!(
            text.is_some() && errors.is_empty(),
            "message {id}: {errors:?}"
        );
        text.unwrap_or_default()
    }
}

#[cfg(test)]
mod tests;
