//! Which deleted and added files are one file under a new name.

use super::{ChangedFile, Side};
use std::collections::HashMap;

/// With more pairs than this to compare, only a file whose bytes are the same counts as renamed.
const MOST_PAIRS: usize = 10_000;
/// In hundredths, as in Git.
const LEAST_SHARE: usize = 50;

pub fn pair(mut files: Vec<ChangedFile>) -> Vec<ChangedFile> {
    let deleted = Vec::from_iter((0..files.len()).filter(|&at| files[at].new.is_none()));
    let added = Vec::from_iter((0..files.len()).filter(|&at| files[at].old.is_none()));
    for (from, to) in the_same(&files, &deleted, &added) {
        rename(&mut files, from, to);
    }
    for (from, to) in alike(&files, &deleted, &added) {
        rename(&mut files, from, to);
    }
    files.retain(|file| file.old.is_some() || file.new.is_some());
    files
}

/// Unless either is part of a pair already.
fn rename(files: &mut [ChangedFile], from: usize, to: usize) {
    if files[from].old.is_some() && files[to].old.is_none() {
        files[to].old = files[from].old.take();
        files[to].renamed_from = Some(files[from].path.clone());
    }
}

fn the_same(files: &[ChangedFile], deleted: &[usize], added: &[usize]) -> Vec<(usize, usize)> {
    let id = |side: &Option<Side>| side.as_ref()?.id.clone();
    let mut by_id: HashMap<_, Vec<usize>> = HashMap::new();
    for &from in deleted.iter().rev() {
        if let Some(id) = id(&files[from].old) {
            by_id.entry(id).or_default().push(from);
        }
    }
    let mut pairs = Vec::new();
    for &to in added {
        if let Some(id) = id(&files[to].new)
            && let Some(from) = by_id.get_mut(&id).and_then(Vec::pop)
        {
            pairs.push((from, to));
        }
    }
    pairs
}

/// The most alike first.
fn alike(files: &[ChangedFile], deleted: &[usize], added: &[usize]) -> Vec<(usize, usize)> {
    let old = Vec::from_iter(
        deleted
            .iter()
            .filter_map(|&at| Some((at, files[at].old.as_ref()?.text()?))),
    );
    let unpaired = added.iter().filter(|&&at| files[at].old.is_none());
    let new =
        Vec::from_iter(unpaired.filter_map(|&at| Some((at, files[at].new.as_ref()?.text()?))));
    if old.is_empty() || old.len() * new.len() > MOST_PAIRS {
        return Vec::new();
    }
    let new_lines = Vec::from_iter(new.iter().map(|(_, text)| bytes_by_line(text)));
    let mut pairs = Vec::new();
    for (from, old_text) in old {
        let old_lines = bytes_by_line(old_text);
        for ((to, new_text), new_lines) in new.iter().zip(&new_lines) {
            let longer = old_text.len().max(new_text.len()).max(1);
            if 100 * old_text.len().min(new_text.len()) / longer < LEAST_SHARE {
                continue;
            }
            let shared: usize = old_lines
                .iter()
                .filter_map(|(line, bytes)| Some(bytes.min(new_lines.get(line)?)))
                .sum();
            if 100 * shared / longer >= LEAST_SHARE {
                pairs.push((std::cmp::Reverse(100 * shared / longer), from, *to));
            }
        }
    }
    pairs.sort();
    pairs.into_iter().map(|(_, from, to)| (from, to)).collect()
}

/// How many bytes of the text each of its lines makes up.
fn bytes_by_line(text: &str) -> HashMap<&str, usize> {
    let mut bytes = HashMap::new();
    for line in text.split_inclusive('\n') {
        *bytes.entry(line).or_default() += line.len();
    }
    bytes
}
