//! Which deleted and added files are one file under a new name.

use super::ChangedFile;
use crate::base::{Phrase, say};
use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashMap},
    hash::Hash,
};

/// The share of the longer text, in percent, from which two texts are one file, as in Git.
const LEAST_SHARE: usize = 50;
/// How often a line of a deleted file may be met in an added one before the commonest lines are left out.
const MOST_MEETINGS: usize = 20_000_000;

/// Pairs the renames and sorts the files, those that rule others first. Says so if some renames may have been missed.
pub fn arrange(files: &mut Vec<ChangedFile>) -> Option<Phrase> {
    let warning = pair(files);
    files.sort_by_cached_key(|file| (!file.rules_other_files(), file.path.clone()));
    warning
}

/// Joins each deleted file with the added one that it has become. Says so if some may have been missed.
pub fn pair(files: &mut Vec<ChangedFile>) -> Option<Phrase> {
    let id = |file: &ChangedFile| Some(file.old.as_ref().or(file.new.as_ref())?.id.clone());
    pair_by(files, |file| (id(file), file.path.file_name().to_owned()));
    pair_by(files, id);
    pair_namesakes(files);
    let is_complete = pair_alike(files);
    files.retain(|file| file.old.is_some() || file.new.is_some());
    let may_have_missed = !is_complete && !deleted(files).is_empty() && !added(files).is_empty();
    may_have_missed.then(|| say!("code-renames-unpaired"))
}

fn deleted(files: &[ChangedFile]) -> Vec<usize> {
    let is_deleted = |at: &usize| files[*at].old.is_some() && files[*at].new.is_none();
    (0..files.len()).filter(is_deleted).collect()
}

fn added(files: &[ChangedFile]) -> Vec<usize> {
    let is_added = |at: &usize| files[*at].old.is_none() && files[*at].new.is_some();
    (0..files.len()).filter(is_added).collect()
}

/// Joins two files, unless either is part of a pair already.
fn rename(files: &mut [ChangedFile], from: usize, to: usize) {
    if files[from].old.is_some() && files[to].old.is_none() {
        files[to].old = files[from].old.take();
        files[to].renamed_from = Some(files[from].path.clone());
    }
}

/// Joins, in their order, the deleted and added files that have the same key.
fn pair_by<K: Eq + Hash>(files: &mut [ChangedFile], key: impl Fn(&ChangedFile) -> K) {
    let mut by_key: HashMap<K, Vec<usize>> = HashMap::new();
    for from in deleted(files).into_iter().rev() {
        by_key.entry(key(&files[from])).or_default().push(from);
    }
    for to in added(files) {
        if let Some(from) = by_key.get_mut(&key(&files[to])).and_then(Vec::pop) {
            rename(files, from, to);
        }
    }
}

/// Joins a deleted and an added text that are alike and the only ones of their name. That finds a
/// folder that has moved, however many files it has.
fn pair_namesakes(files: &mut [ChangedFile]) {
    let mut by_name: BTreeMap<String, (Vec<usize>, Vec<usize>)> = BTreeMap::new();
    let name = |at: usize| files[at].path.file_name().to_owned();
    for from in deleted(files) {
        by_name.entry(name(from)).or_default().0.push(from);
    }
    for to in added(files) {
        by_name.entry(name(to)).or_default().1.push(to);
    }
    for (old, new) in by_name.values() {
        if old.len() == 1 && new.len() == 1 && !alike(files, old, new).0.is_empty() {
            rename(files, old[0], new[0]);
        }
    }
}

/// Joins the remaining texts, the most alike first. Says whether all their lines were compared.
fn pair_alike(files: &mut [ChangedFile]) -> bool {
    let (pairs, is_complete) = alike(files, &deleted(files), &added(files));
    for (from, to) in pairs {
        rename(files, from, to);
    }
    is_complete
}

/// The files that hold one line, each with how many of its bytes that line makes up.
#[derive(Default)]
struct Holders {
    old: Vec<(usize, usize)>,
    new: usize,
}

/// Lists the pairs that are alike enough, the most alike first, and says whether all lines were compared.
fn alike(files: &[ChangedFile], deleted: &[usize], added: &[usize]) -> (Vec<(usize, usize)>, bool) {
    if deleted.is_empty() || added.is_empty() {
        return (Vec::new(), true);
    }
    let mut holders: HashMap<&str, Holders> = HashMap::new();
    for &from in deleted {
        for (line, bytes) in bytes_by_line(text(&files[from])) {
            holders.entry(line).or_default().old.push((from, bytes));
        }
    }
    let mut new_lines = Vec::new();
    for &to in added {
        let lines = bytes_by_line(text(&files[to]));
        for line in lines.keys() {
            holders.entry(line).or_default().new += 1;
        }
        new_lines.push((to, lines));
    }
    let too_common = meetings_too_many(&holders);

    let mut pairs = Vec::new();
    for (to, lines) in new_lines {
        let mut shared: HashMap<usize, usize> = HashMap::new();
        for (line, bytes) in lines {
            let Holders { old, new } = &holders[line];
            if too_common.is_none_or(|meetings| old.len() * new < meetings) {
                for &(from, old_bytes) in old {
                    *shared.entry(from).or_default() += bytes.min(old_bytes);
                }
            }
        }
        for (from, bytes) in shared {
            let longer = text(&files[from]).len().max(text(&files[to]).len());
            if 100 * bytes >= LEAST_SHARE * longer {
                pairs.push((Reverse(1000 * bytes as u64 / longer as u64), from, to));
            }
        }
    }
    pairs.sort();
    let pairs = pairs.into_iter().map(|(_, from, to)| (from, to));
    (pairs.collect(), too_common.is_none())
}

/// Returns the number of meetings from which a line has to be left out, or `None` if all can be compared.
fn meetings_too_many(holders: &HashMap<&str, Holders>) -> Option<usize> {
    let mut meetings: Vec<usize> = holders.values().map(|it| it.old.len() * it.new).collect();
    meetings.sort_unstable();
    let mut total = 0;
    meetings.into_iter().find(|count| {
        total += count;
        total > MOST_MEETINGS
    })
}

/// Returns the one version of a deleted or added file. It is empty if that is no text.
fn text(file: &ChangedFile) -> &str {
    let side = file.old.as_ref().or(file.new.as_ref());
    side.and_then(|side| side.text()).map_or("", |text| text)
}

/// Counts how many bytes of the text each of its lines makes up.
fn bytes_by_line(text: &str) -> HashMap<&str, usize> {
    let mut bytes = HashMap::new();
    for line in text.split_inclusive('\n') {
        *bytes.entry(line).or_default() += line.len();
    }
    bytes
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::code::{Content, Mode, Side, content::Algorithm, listing::Entry};

    /// Moves `count` files that share most of their lines, and changes one line in each.
    fn moved(count: usize, new_name: &str) -> Vec<ChangedFile> {
        let mut files = Vec::new();
        for number in 0..count {
            for (path, last_line) in [("old/file", "before"), (new_name, "after")] {
                let text = format!(
                    "use a;\nuse b;\nuse c;\nuse d;\nuse e;\nuse f;\nid {number}\n{last_line}\n"
                );
                let entry = Entry {
                    mode: Mode::File,
                    id: Algorithm::Sha1.blob_id(text.as_bytes()),
                };
                let side = Some(Side::new(&entry, Content::of(text.as_bytes(), Mode::File)));
                let (old, new) = if last_line == "before" {
                    (side, None)
                } else {
                    (None, side)
                };
                files.push(ChangedFile {
                    path: format!("{path}{number}").into(),
                    renamed_from: None,
                    old,
                    new,
                    mark: Default::default(),
                });
            }
        }
        files
    }

    #[test]
    fn each_moved_file_finds_its_own_old_version() {
        for (count, new_name) in [(5000, "new/file"), (150, "new/other")] {
            let mut files = moved(count, new_name);
            assert_eq!(pair(&mut files), None);
            assert_eq!(files.len(), count);
            for (number, file) in files.iter().enumerate() {
                assert_eq!(file.renamed_from, Some(format!("old/file{number}").into()));
            }
        }
    }

    #[test]
    fn where_there_is_too_much_to_compare_that_is_said() {
        let mut files = moved(5000, "new/other");
        assert_eq!(pair(&mut files), Some(say!("code-renames-unpaired")));
    }
}
