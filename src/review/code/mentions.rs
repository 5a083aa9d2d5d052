//! Which files a run accounts for.

use crate::{base::text, project::OpenedRun};
use regex_lite::Regex;
use std::{
    borrow::Cow,
    collections::{BTreeSet, HashSet},
};

/// Each changed file is held against each pattern, so a document cannot bring more or longer ones.
const MOST_PATTERNS: usize = 200;
const LONGEST_PATTERN: usize = 200;
/// What a pattern may hold besides names, with the expression for each. The longer ones come first.
const WILDCARDS: [(&str, &str); 8] = [
    ("**/", "(?:.*/)?"),
    ("**", ".*"),
    ("*", "[^/]*"),
    ("...", ".*"),
    ("…", ".*"),
    ("{", "(?:"),
    (",", "|"),
    ("}", ")"),
];

pub struct Mentions<'a> {
    /// Everything that could be a path, or the end of one.
    words: HashSet<String>,
    /// The whole texts, which are searched for paths that are no single word.
    texts: Vec<Cow<'a, str>>,
    /// The code spans that stand for several files, or for one whose name is cut short.
    patterns: Vec<Regex>,
}

fn is_part_of_path(character: char) -> bool {
    character.is_alphanumeric() || "/._-".contains(character)
}

impl<'a> Mentions<'a> {
    /// Collects the paths that the run mentions. In a swarm only the workers' reports count.
    pub fn of(run: &'a OpenedRun) -> Mentions<'a> {
        let mut texts: Vec<Cow<str>> = Vec::new();
        match run.listed.tasks() {
            Some(tasks) => {
                for report in tasks.iter().filter_map(|task| task.report.as_ref()) {
                    texts.extend(report.files.iter().map(Cow::from));
                }
            }
            None => texts.extend(run.contents.iter().map(|(_, bytes)| text::canonical(bytes))),
        }
        Mentions::in_texts(
            texts,
            &format!("{}/", run.situation().checkout.root().display()),
        )
    }

    /// Collects the paths in `texts`, which may start with the project's `root`.
    pub(super) fn in_texts(texts: Vec<Cow<'a, str>>, root: &str) -> Mentions<'a> {
        let mut words = HashSet::new();
        for word in texts.iter().flat_map(|text| words_of(text)) {
            let word = word.strip_prefix(root).unwrap_or(word);
            let word = word
                .trim_end_matches('.')
                .trim_start_matches("../")
                .trim_start_matches("./");
            if !words.contains(word) {
                words.insert(word.to_owned());
            }
        }
        // Outside a code span, stars are emphasis and dots are a pause.
        let lines = texts.iter().flat_map(|text| text.lines());
        let spans = lines.flat_map(|line| line.split('`').skip(1).step_by(2));
        let candidates: BTreeSet<&str> = spans.filter(|span| is_pattern(span)).collect();
        let patterns = candidates
            .into_iter()
            .filter_map(pattern)
            .take(MOST_PATTERNS)
            .collect();
        Mentions {
            words,
            texts,
            patterns,
        }
    }

    /// Returns whether `path` is mentioned: by its name, by a folder that holds it, or by a pattern.
    pub fn has(&self, path: &str) -> bool {
        self.names_file(path)
            || path
                .match_indices('/')
                .any(|(at, _)| self.names_folder(&path[..=at]))
            || self.patterns.iter().any(|pattern| pattern.is_match(path))
    }

    /// A file is named whole or by its last parts. A path in another folder does not count.
    fn names_file(&self, path: &str) -> bool {
        if !path.chars().all(is_part_of_path) {
            return self.texts.iter().any(|text| text.contains(path));
        }
        self.words.contains(path)
            || path
                .match_indices('/')
                .any(|(at, _)| self.words.contains(&path[at + 1..]))
    }

    /// A folder is named from the top and with a slash, so that the plain word "docs" names none.
    fn names_folder(&self, folder: &str) -> bool {
        let bare = folder.trim_end_matches('/');
        self.words.contains(folder) || bare.contains('/') && self.words.contains(bare)
    }
}

/// Splits a text into what could be paths. The `src/` of `src/*.rs` is none, since it is no whole folder.
fn words_of(text: &str) -> impl Iterator<Item = &str> {
    let pieces = text.split_inclusive(|character| !is_part_of_path(character));
    pieces.filter_map(|piece| {
        let word = piece.trim_end_matches(|character| !is_part_of_path(character));
        let starts_pattern =
            word.ends_with('/') && piece.ends_with(['*', '{', '…']) || word.ends_with("/...");
        (!starts_pattern).then_some(word)
    })
}

fn is_pattern(span: &str) -> bool {
    span.len() <= LONGEST_PATTERN
        && span.contains(char::is_alphanumeric)
        && (span.contains(['*', '{', '…']) || span.contains("..."))
        && span
            .chars()
            .all(|it| is_part_of_path(it) || "*{,}…".contains(it))
}

/// Reads a pattern for the last parts of a path. With braces that do not pair, it is none.
fn pattern(span: &str) -> Option<Regex> {
    let mut expression = String::new();
    let mut rest = span.trim_start_matches("./");
    while let Some(first) = rest.chars().next() {
        let wildcard = WILDCARDS
            .iter()
            .find(|(written, _)| rest.starts_with(written));
        let length = wildcard.map_or(first.len_utf8(), |(written, _)| written.len());
        match wildcard {
            Some((_, meaning)) => expression.push_str(meaning),
            None => expression.push_str(&regex_lite::escape(&rest[..length])),
        }
        rest = &rest[length..];
    }
    Regex::new(&format!("(?:^|/)(?:{expression})$")).ok()
}

#[cfg(test)]
mod tests {
    use super::Mentions;

    #[test]
    fn a_folder_a_pattern_or_a_shortened_name_accounts_for_its_files() {
        for (text, named, other) in [
            ("See docs/.", "docs/a/b.md", "src/docs.rs"),
            (
                "In src/signing, and the docs",
                "src/signing/key.rs",
                "docs/a.md",
            ),
            ("`src/signing/`", "src/signing/key.rs", "src/signing.rs"),
            ("`lib/{a,b}.mjs`", "lib/b.mjs", "lib/c.mjs"),
            ("`src/*.rs`", "src/a.rs", "src/b/c.rs"),
            ("`tests/**/*.snap`", "tests/a.snap", "tests/a.rs"),
            ("`src/tui/**`", "src/tui/a/b.rs", "src/a.rs"),
            (
                "`src/.../keys.rs`",
                "src/tui/code/keys.rs",
                "src/tui/mod.rs",
            ),
            ("`.../code/keys.rs`", "src/tui/code/keys.rs", "src/keys.rs"),
            ("`long-na….md`", "docs/long-name.md", "docs/long.md"),
            ("**a.rs** and **rs** ... `**` `{b`", "src/a.rs", "src/b.rs"),
        ] {
            let mentions = Mentions::in_texts(vec![text.into()], "/shop/");
            assert!(mentions.has(named), "{text}");
            assert!(!mentions.has(other), "{text}");
        }
    }
}
