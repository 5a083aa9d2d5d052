//! Which lines have been on screen while a run was open.

use super::Reader;
use crate::base::{Phrase, say};
use std::{
    collections::HashSet,
    hash::{BuildHasher, RandomState},
};

/// Lines are known by their text, so what was read stays read when the document is rewritten.
#[derive(Default)]
pub struct SeenLines {
    hashes: HashSet<u64>,
    hasher: RandomState,
}

impl SeenLines {
    pub fn note(&mut self, reader: &Reader) {
        let visible = reader.visible();
        let source = &*reader.layout.source;
        let Some(shown) = reader.source_of(visible.clone()) else {
            return;
        };
        // A line counts once its end has been on screen.
        let hidden =
            reader.source_of(visible.end..(visible.end + 1).min(reader.layout.lines.len()));
        let unseen_from = hidden.map_or(usize::MAX, |span| span.start);
        let mut start = source[..shown.start].rfind('\n').map_or(0, |at| at + 1);
        for line in source[start..].split('\n') {
            if start >= shown.end || start + line.len() > unseen_from {
                break;
            }
            self.hashes.insert(self.hasher.hash_one(line));
            start += line.len() + 1;
        }
    }

    /// Returns the remark for the confirmation, unless all of `text` has been on screen.
    pub fn remark(&self, file: &str, text: &str) -> Option<Phrase> {
        let (mut seen, mut all) = (0_usize, 0_usize);
        for line in text
            .split('\n')
            .filter(|line| line.contains(char::is_alphanumeric))
        {
            all += 1;
            seen += usize::from(self.hashes.contains(&self.hasher.hash_one(line)));
        }
        if seen == all {
            None
        } else if seen == 0 {
            Some(say!("confirm-never-seen", file = file))
        } else {
            Some(say!(
                "confirm-partly-seen",
                file = file,
                seen = seen,
                all = all
            ))
        }
    }
}
