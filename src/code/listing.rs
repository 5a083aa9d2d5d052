//! The lists of files that Git gives: a commit's, the index's, and those that it does not track.

use super::{
    Mode,
    git::{self, Repository},
    name::Name,
    records::Role,
};
use crate::{
    base::{Phrase, files::Stamp, say, text},
    model::{FileVersion, ObjectId},
};
use std::{collections::BTreeMap, fs::Metadata, process::Command, time::SystemTime};

const ASSUME_UNCHANGED: u64 = 1 << 15;
const STAGE: u64 = 3 << 12;
const INTENT_TO_ADD: u64 = 1 << 29;
const SKIP_WORKTREE: u64 = 1 << 30;

/// One version of a file, as a tree or the index names it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Entry {
    pub mode: Mode,
    pub id: ObjectId,
}

impl Entry {
    pub fn new(mode: Mode, id: ObjectId) -> Entry {
        Entry { mode, id }
    }
    pub fn version(&self) -> FileVersion {
        FileVersion::new(self.mode.octal(), &self.id)
    }
}

pub type Tree = BTreeMap<Name, Entry>;
pub type Index = BTreeMap<Name, Indexed>;

pub struct Indexed {
    pub entry: Entry,
    flags: u64,
    /// The file's times when it was staged, each in seconds and nanoseconds.
    changed: (u64, u64),
    modified: (u64, u64),
    size: Option<u64>,
    /// The index was written within the same second, so Git does not go by those times.
    pub is_racy: bool,
}

impl Indexed {
    /// Whether `git add` leaves the entry alone, whatever is on the disk.
    pub fn is_frozen(&self) -> bool {
        self.flags & (ASSUME_UNCHANGED | SKIP_WORKTREE) != 0
    }

    pub fn is_skipped(&self) -> bool {
        self.flags & SKIP_WORKTREE != 0
    }

    /// Whether `git commit` would take it. A conflict or a mere intent to add is not.
    pub fn can_be_committed(&self) -> bool {
        self.flags & (STAGE | INTENT_TO_ADD) == 0
    }

    /// Lets the times alone say whether the file is untouched. Git doubts them for a racy entry, and
    /// notes that doubt by a size of zero when it next writes the index.
    pub fn go_by_times(&mut self) {
        self.is_racy = false;
        self.size = self.size.filter(|&size| size > 0);
    }

    /// Whether the file has the size and the times that it was staged with.
    pub fn has_the_times_of(&self, metadata: &Metadata) -> bool {
        #[cfg(unix)]
        let changed = {
            use std::os::unix::fs::MetadataExt;
            (
                metadata.ctime().cast_unsigned(),
                metadata.ctime_nsec().cast_unsigned(),
            )
        };
        #[cfg(not(unix))]
        let changed = self.changed;
        // The index has 32 bits for the size.
        self.size
            .is_none_or(|size| size == metadata.len() % (1 << 32))
            && Some(self.modified) == metadata.modified().ok().and_then(since_1970)
            && self.changed == changed
    }
}

fn since_1970(time: SystemTime) -> Option<(u64, u64)> {
    let passed = time.duration_since(SystemTime::UNIX_EPOCH).ok()?;
    Some((passed.as_secs(), passed.subsec_nanos().into()))
}

pub struct Untracked {
    /// The untracked files. Another repository stands for all that is in it.
    pub names: Vec<Name>,
    /// What Git has warned of.
    pub complaint: String,
}

impl Untracked {
    pub fn warning(&self) -> Phrase {
        let text = text::excerpt(&self.complaint, 300);
        say!("code-git-warned", text = text)
    }
}

impl Repository {
    /// Lists all files of a commit, records included.
    pub(super) fn whole_tree(&self, commit: &ObjectId) -> Result<Tree, Phrase> {
        let listing = self.output(&["ls-tree", "-r", "-z", "--end-of-options", commit], b"")?;
        let mut entries = Vec::new();
        for record in records(&listing) {
            let ([mode, _, id], name) = fields(record)?;
            entries.push((name, Entry::new(Mode::parse(mode), id.into())));
        }
        Ok(entries.into_iter().collect())
    }

    /// Lists the files of a commit, without records.
    pub(super) fn tree(&self, commit: &ObjectId) -> Result<Tree, Phrase> {
        let mut tree = self.whole_tree(commit)?;
        tree.retain(|name, entry| self.role_of(name, entry.mode) != Role::Record);
        Ok(tree)
    }

    pub(super) fn index(&self) -> Result<Index, Phrase> {
        let written = Stamp::of(&self.folders.own.join("index")).modified;
        let listing = self.output(&["ls-files", "-z", "--stage", "--debug"], b"")?;
        parse_index(&listing, written.and_then(since_1970).unwrap_or_default().0)
    }

    /// Lists the files that are not in the index, less those that `command` tells Git to ignore.
    pub(super) fn untracked(&self, command: Command) -> Result<Untracked, Phrase> {
        let finished = git::run(command, b"")?;
        if finished.code != Some(0) {
            return Err(git::failed(&finished.errors));
        }
        let mut names = Vec::new();
        for record in records(&finished.output) {
            names.push(plain(record.strip_suffix(b"/").unwrap_or(record))?);
        }
        let lines = finished.errors.split_inclusive('\n');
        let complaint = lines.filter(|line| !line.starts_with("hint:")).collect();
        Ok(Untracked { names, complaint })
    }
}

/// Parses `ls-files -z --stage --debug`, of an index that was written in the second `written`.
pub(super) fn parse_index(mut listing: &[u8], written: u64) -> Result<Index, Phrase> {
    let mut entries = Vec::new();
    while let Some(end) = memchr::memchr(0, listing) {
        let ([mode, id, _], name) = fields(&listing[..end])?;
        listing = &listing[end + 1..];
        let length = memchr::memchr_iter(b'\n', listing)
            .nth(4)
            .ok_or_else(garbled)?;
        let details = std::str::from_utf8(&listing[..length]).map_err(|_| garbled())?;
        listing = &listing[length + 1..];
        let entry = Entry::new(Mode::parse(mode), id.into());
        let mut indexed = parse_details(entry, details).ok_or_else(garbled)?;
        indexed.is_racy = indexed.modified.0 >= written;
        entries.push((name, indexed));
    }
    Ok(entries.into_iter().collect())
}

/// Parses the five lines that `--debug` adds to an entry.
fn parse_details(entry: Entry, details: &str) -> Option<Indexed> {
    let time = |line: &str, label| {
        let (seconds, nanoseconds) = line.strip_prefix(label)?.split_once(':')?;
        Some((seconds.parse().ok()?, nanoseconds.parse().ok()?))
    };
    let mut lines = details.split('\n');
    let (changed, modified) = (lines.next()?, lines.next()?);
    let (size, flags) = lines.next_back()?.split_once('\t')?;
    Some(Indexed {
        entry,
        flags: u64::from_str_radix(flags.strip_prefix("flags: ")?, 16).ok()?,
        changed: time(changed, "  ctime: ")?,
        modified: time(modified, "  mtime: ")?,
        size: Some(size.strip_prefix("  size: ")?.parse().ok()?),
        is_racy: false,
    })
}

/// Splits a record into the three words before its tab, and the path after it.
fn fields(record: &[u8]) -> Result<([&str; 3], Name), Phrase> {
    let tab = memchr::memchr(b'\t', record).ok_or_else(garbled)?;
    let mut words = std::str::from_utf8(&record[..tab])
        .map_err(|_| garbled())?
        .split(' ');
    match [words.next(), words.next(), words.next()] {
        [Some(first), Some(second), Some(third)] => {
            Ok(([first, second, third], plain(&record[tab + 1..])?))
        }
        _ => Err(garbled()),
    }
}

/// Splits the output of a `-z` command into its records.
fn records(output: &[u8]) -> impl Iterator<Item = &[u8]> {
    output.split(|&byte| byte == 0).filter(|it| !it.is_empty())
}

fn plain(bytes: &[u8]) -> Result<Name, Phrase> {
    let name = Name(bytes.to_vec());
    if !name.is_plain() {
        return Err(say!("code-odd-name", path = text::exact(bytes).0));
    }
    Ok(name)
}

fn garbled() -> Phrase {
    say!("code-git-garbled")
}

/// Parses `bytes` as Git's listings. No name in them may lead out of the working tree.
pub fn exercise(bytes: &[u8]) {
    let index = parse_index(bytes, 0).unwrap_or_default();
    let mut names: Vec<Name> = index.into_keys().collect();
    names.extend(fields(bytes).map(|(_, name)| name));
    for name in names {
        let is_plain = |part| matches!(part, std::path::Component::Normal(_));
        assert!(name.path().components().all(is_plain), "{name:?}");
    }
    super::Content::of(bytes, Mode::File);
}
