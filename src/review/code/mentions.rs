//! Which files a run accounts for.

use crate::{base::text, project::OpenedRun};
use std::{borrow::Cow, collections::HashSet};

pub struct Mentions<'a> {
    /// Everything that could be a path, or the end of one.
    words: HashSet<String>,
    /// The whole texts, which are searched for paths that are no single word.
    texts: Vec<Cow<'a, str>>,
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
        let root = format!("{}/", run.situation().checkout.root().display());
        let mut words = HashSet::new();
        for word in texts
            .iter()
            .flat_map(|text| text.split(|character| !is_part_of_path(character)))
        {
            let word = word.strip_prefix(&root).unwrap_or(word);
            let word = word
                .trim_end_matches('.')
                .trim_start_matches("../")
                .trim_start_matches("./");
            if !words.contains(word) {
                words.insert(word.to_owned());
            }
        }
        Mentions { words, texts }
    }

    /// Returns whether `path` is mentioned, whole or by its last parts. A path in another folder does not count.
    pub fn has(&self, path: &str) -> bool {
        if !path.chars().all(is_part_of_path) {
            return self.texts.iter().any(|text| text.contains(path));
        }
        self.words.contains(path)
            || path
                .match_indices('/')
                .any(|(at, _)| self.words.contains(&path[at + 1..]))
    }
}
