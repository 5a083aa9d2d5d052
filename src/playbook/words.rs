//! Comparing texts by the words that they share.

use std::collections::BTreeSet;

/// The words that are too common, in English or German, to say what a text is about.
const FILLERS: &str = "the and for are was its this that with from has have every each all any \
    always should must into \
    der die das den dem des ein eine einen einem einer und für ist sind mit von jede jeder jedes \
    jedem jeden alle immer soll muss";

pub type Words = BTreeSet<String>;

/// The first six letters stand for a word, so that its endings do not count.
pub fn of(text: &str) -> Words {
    let lower = text.to_lowercase();
    // A document repeats its words, and each is looked up among the fillers only once.
    let mut distinct = BTreeSet::new();
    for word in lower.split(|c: char| !c.is_alphanumeric()) {
        if word.len() > 2 {
            distinct.insert(word);
        }
    }
    let mut stems = Words::new();
    for word in distinct {
        if !is_filler(word) {
            stems.insert(word.trim_end_matches('s').chars().take(6).collect());
        }
    }
    stems
}

fn is_filler(word: &str) -> bool {
    FILLERS.split(' ').any(|filler| filler == word)
}

/// The share of `part` that `whole` has too, in percent.
pub fn share(part: &Words, whole: &Words) -> usize {
    100 * part.intersection(whole).count() / part.len().max(1)
}

/// Whether at least half of all their words are common to both.
pub fn are_alike(one: &Words, other: &Words) -> bool {
    let common = one.intersection(other).count();
    common > 0 && 3 * common >= one.len() + other.len()
}
