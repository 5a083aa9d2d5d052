//! Reading versions of files from Git's objects, many in one call.

use super::{
    Content, Mode, Side,
    content::{self, Algorithm, LONGEST_TEXT},
    git::{self, Repository},
    limits,
    listing::Entry,
};
use crate::{
    base::{Phrase, files, say, text},
    model::FileMark,
};
use sha2::{Digest, Sha256};
use std::{
    collections::{BTreeMap, HashMap},
    fs::File,
    io::{self, BufRead, BufReader, Read},
    process::Command,
};

/// The most bytes of the temporary file that the objects pass through.
const MOST_BYTES: u64 = 4 << 30;

/// The number of objects from which two calls share the work, as Git unpacks on one core.
const WORTH_TWO_CALLS: usize = 100;

/// The versions to read, each with whether its mark is wanted too.
#[derive(Default)]
pub(super) struct Objects(BTreeMap<Entry, bool>);

#[derive(Default)]
pub(super) struct Fetched {
    contents: HashMap<Entry, Content>,
    marks: HashMap<Entry, FileMark>,
    /// The length of all its texts together.
    pub text_bytes: usize,
}

impl Objects {
    pub fn want(&mut self, entry: &Entry) {
        self.0.entry(entry.clone()).or_default();
    }

    /// Asks for the mark as well, for which even a large object has to be read.
    pub fn want_marked(&mut self, entry: &Entry) {
        self.0.insert(entry.clone(), true);
    }

    /// Returns the bytes of these versions, in their order.
    pub fn bytes_of<'a>(
        entries: impl Iterator<Item = &'a Entry> + Clone,
        repository: &Repository,
    ) -> Result<Vec<Vec<u8>>, Phrase> {
        let input = ids_as_input(entries.clone());
        let output = repository.output(&["cat-file", "--batch", "--buffer"], &input)?;
        let (mut rest, mut all) = (&output[..], Vec::new());
        for entry in entries {
            all.push(take_blob(&mut rest).ok_or_else(|| missing(entry))?.to_vec());
        }
        Ok(all)
    }

    /// Reads the wanted versions. `git` prepares a call with the given arguments.
    pub fn fetch(mut self, git: impl Fn(&[&str]) -> Command + Sync) -> Result<Fetched, Phrase> {
        let middle = self.0.keys().nth(self.0.len() / 2).cloned();
        let Some(middle) = middle.filter(|_| self.0.len() >= WORTH_TWO_CALLS) else {
            return self.fetch_in_one_call(&git);
        };
        let rest = Objects(self.0.split_off(&middle));
        let (first, rest) = git::both(
            || self.fetch_in_one_call(&git),
            || rest.fetch_in_one_call(&git),
        );
        let (mut all, rest) = (first?, rest?);
        all.contents.extend(rest.contents);
        all.marks.extend(rest.marks);
        all.text_bytes += rest.text_bytes;
        Ok(all)
    }

    fn fetch_in_one_call(mut self, git: impl Fn(&[&str]) -> Command) -> Result<Fetched, Phrase> {
        let mut fetched = Fetched::default();
        let is_submodule = |entry: &Entry, _: &mut bool| entry.mode == Mode::Repository;
        for (entry, _) in self.0.extract_if(.., is_submodule) {
            let mark = content::mark(entry.mode, entry.id.as_bytes());
            fetched.marks.insert(entry.clone(), mark);
            fetched.contents.insert(entry, Content::Repository);
        }
        if self.0.is_empty() {
            return Ok(fetched);
        }
        let ask = git(&["cat-file", "--batch-check", "--buffer"]);
        let sizes = git::output(ask, &ids_as_input(self.0.keys()))?;
        let mut to_read = Vec::new();
        for ((entry, is_marked), line) in self.0.iter().zip(text::canonical(&sizes).lines()) {
            let size = size_in(line).ok_or_else(|| missing(entry))?;
            if size <= LONGEST_TEXT || *is_marked {
                to_read.push((entry, size));
            } else {
                let content = Content::TooLong { bytes: size };
                fetched.contents.insert(entry.clone(), content);
            }
        }
        let input = ids_as_input(to_read.iter().map(|(entry, _)| *entry));
        let read = git(&["cat-file", "--batch", "--buffer"]);
        let finished = git::run_to_file(read, &input, MOST_BYTES)?;
        if finished.code != Some(0) {
            return Err(git::failed(&finished.errors));
        }
        let mut output = BufReader::with_capacity(64 << 10, finished.output);
        for (entry, size) in to_read {
            fetched.take(entry, size, self.0[entry], &mut output)?;
        }
        Ok(fetched)
    }
}

impl Fetched {
    /// Reads the next object of `cat-file --batch`.
    fn take(
        &mut self,
        entry: &Entry,
        size: u64,
        is_marked: bool,
        output: &mut BufReader<File>,
    ) -> Result<(), Phrase> {
        let (bytes, sha256) = read_object(output, size, is_marked).map_err(git::unreadable)?;
        let mut content = Content::TooLong { bytes: size };
        if size <= LONGEST_TEXT {
            if Algorithm::of(&entry.id).blob_id(&bytes) != entry.id {
                return Err(say!("code-object-corrupt", id = entry.id.short()));
            }
            content = Content::of(&bytes, entry.mode);
        }
        self.text_bytes += content.text().map_or(0, |text| text.len());
        limits::check_texts(self.text_bytes)?;
        if let Some(digits) = sha256 {
            self.marks
                .insert(entry.clone(), content::mark_of_digest(entry.mode, &digits));
        }
        self.contents.insert(entry.clone(), content);
        Ok(())
    }

    pub fn side(&self, entry: &Entry) -> Result<Side, Phrase> {
        let content = self.contents.get(entry).ok_or_else(|| missing(entry))?;
        Ok(Side::new(entry, content.clone()))
    }

    pub fn mark(&self, entry: &Entry) -> Result<FileMark, Phrase> {
        self.marks.get(entry).cloned().ok_or_else(|| missing(entry))
    }
}

/// Returns an object's bytes unless it is too long to show, and its SHA-256 if that is wanted.
fn read_object(
    output: &mut BufReader<File>,
    size: u64,
    is_marked: bool,
) -> io::Result<(Vec<u8>, Option<String>)> {
    output.skip_until(b'\n')?;
    let mut sha256 = is_marked.then(Sha256::new);
    let (mut bytes, mut left) = (Vec::new(), size);
    while left > 0 {
        bytes.resize(left.min(LONGEST_TEXT) as usize, 0);
        output.read_exact(&mut bytes)?;
        if let Some(sha256) = &mut sha256 {
            sha256.update(&bytes);
        }
        left -= bytes.len() as u64;
    }
    output.skip_until(b'\n')?;
    let digits = sha256.map(|sha256| files::in_hex(&sha256.finalize()));
    Ok((bytes, digits))
}

/// Takes one answer off the output of `cat-file --batch`. Returns `None` if it is not a file's.
pub(super) fn take_blob<'a>(output: &mut &'a [u8]) -> Option<&'a [u8]> {
    let header = output.split_off(..=memchr::memchr(b'\n', output)?)?;
    let size = size_in(text::canonical(header).trim_end())?;
    let blob = output.split_off(..usize::try_from(size).ok()?)?;
    output.split_off_first()?;
    Some(blob)
}

fn ids_as_input<'a>(entries: impl Iterator<Item = &'a Entry>) -> Vec<u8> {
    let lines: String = entries.map(|entry| format!("{}\n", entry.id)).collect();
    lines.into_bytes()
}

fn size_in(line: &str) -> Option<u64> {
    line.split_once(" blob ")?.1.parse().ok()
}

fn missing(entry: &Entry) -> Phrase {
    say!("code-object-missing", id = entry.id.short())
}
