//! Hashing files as a stream, and keeping the results so that a second look hashes only what has changed.

use super::content::{Algorithm, BlobHasher, LONGEST_TEXT};
use crate::{
    base::{
        files::{self, ReadError, Stamp},
        sync::lock,
    },
    model::ObjectId,
};
use sha2::{Digest, Sha256};
use std::{
    collections::HashMap,
    fmt::Write,
    fs::Metadata,
    hash::{DefaultHasher, Hash, Hasher},
    io::{BufRead, BufReader},
    ops::Range,
    path::Path,
    sync::{
        Mutex,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, SystemTime},
};

const KEY_DIGITS: usize = 16;
const CHUNK: u64 = 256 << 10;
/// The age from which a file's times are trusted. A file that was written just now can change again within the
/// clock's resolution.
const STABLE_AFTER: Duration = Duration::from_secs(2);

/// What one pass over a file's bytes tells.
#[derive(Clone, Debug)]
pub(super) struct Measured {
    /// Git's id for the bytes as they are.
    pub id: ObjectId,
    pub size: u64,
    /// The digits of its SHA-256. Only a file that is too long to show has them, since it is not read again.
    pub sha256: Option<String>,
    pub has_carriage_return: bool,
    pub has_zero: bool,
    /// The blob that these bytes have been found to be a checkout of.
    pub checkout_of: Option<ObjectId>,
}

/// Hashes a regular file in constant memory. `None` if its size changed meanwhile.
pub(super) fn measure(path: &Path, algorithm: Algorithm) -> Result<Option<Measured>, ReadError> {
    let (file, metadata) = files::open(path)?;
    let size = metadata.len();
    let mut blob = BlobHasher::new(algorithm, size);
    let mut sha256 = (size > LONGEST_TEXT).then(Sha256::new);
    let (mut has_carriage_return, mut has_zero, mut done) = (false, false, 0);
    let mut reader = BufReader::with_capacity(size.min(CHUNK) as usize + 1, file);
    while done < size {
        let chunk = reader.fill_buf()?;
        let length = chunk.len();
        if length == 0 {
            break;
        }
        blob.update(chunk);
        if let Some(sha256) = &mut sha256 {
            sha256.update(chunk);
        }
        has_carriage_return = has_carriage_return || memchr::memchr(b'\r', chunk).is_some();
        has_zero = has_zero || memchr::memchr(0, chunk).is_some();
        reader.consume(length);
        done += length as u64;
    }
    Ok((done == size).then(|| Measured {
        id: blob.finish(),
        size,
        sha256: sha256.map(|sha256| files::in_hex(&sha256.finalize())),
        has_carriage_return,
        has_zero,
        checkout_of: None,
    }))
}

/// Stands for one file's path, identity, size and times.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Key(u64);

/// The files that an earlier look has hashed. They only spare a display the reading: the look before
/// a write starts with none.
pub struct KnownDigests {
    text: String,
    /// The lines of the text, each with whether this look has asked for it.
    known: HashMap<Key, (Range<usize>, AtomicBool)>,
    learnt: Mutex<HashMap<Key, Measured>>,
    started: SystemTime,
}

impl Default for KnownDigests {
    fn default() -> KnownDigests {
        KnownDigests::parse(String::new())
    }
}

impl KnownDigests {
    /// Reads what [`KnownDigests::to_text`] wrote. A line that is damaged costs the hashing of one file.
    pub fn parse(text: String) -> KnownDigests {
        let mut known = HashMap::with_capacity(text.len() / 64);
        let mut start = 0;
        for end in memchr::memchr_iter(b'\n', text.as_bytes()) {
            let key = text[start..end].get(..KEY_DIGITS);
            if let Some(Ok(key)) = key.map(|digits| u64::from_str_radix(digits, 16)) {
                known.insert(Key(key), (start..end, AtomicBool::new(false)));
            }
            start = end + 1;
        }
        KnownDigests {
            text,
            known,
            learnt: Mutex::default(),
            started: SystemTime::now(),
        }
    }

    /// Writes the files of this look, one a line. `None` if it has learnt nothing new.
    pub fn to_text(&self) -> Option<String> {
        let learnt = lock(&self.learnt);
        if learnt.is_empty() {
            return None;
        }
        let mut text = String::new();
        for (key, (line, is_used)) in &self.known {
            if is_used.load(Ordering::Relaxed) && !learnt.contains_key(key) {
                text += &self.text[line.start..=line.end];
            }
        }
        for (key, measured) in learnt.iter() {
            write_line(&mut text, *key, measured);
        }
        Some(text)
    }

    /// Returns the key of a file, or `None` if it is too fresh for its times to tell anything.
    pub(super) fn key(
        &self,
        path: &Path,
        metadata: &Metadata,
        algorithm: Algorithm,
    ) -> Option<Key> {
        let stamp = Stamp::from(metadata);
        if stamp.last_touched()? > self.started.checked_sub(STABLE_AFTER)? {
            return None;
        }
        let mut hasher = DefaultHasher::new();
        (path.as_os_str(), stamp, algorithm).hash(&mut hasher);
        Some(Key(hasher.finish()))
    }

    pub(super) fn get(&self, key: Option<Key>) -> Option<Measured> {
        let (line, is_used) = self.known.get(&key?)?;
        is_used.store(true, Ordering::Relaxed);
        parse_line(&self.text[line.clone()])
    }

    pub(super) fn learn(&self, key: Option<Key>, measured: &Measured) {
        if let Some(key) = key {
            let mut learnt = lock(&self.learnt);
            learnt.insert(key, measured.clone());
        }
    }
}

fn write_line(text: &mut String, Key(key): Key, measured: &Measured) {
    // Writing to a string cannot fail.
    let _ = writeln!(
        text,
        "{key:016x} {} {} {} {} {} {}",
        measured.id,
        measured.size,
        u8::from(measured.has_carriage_return),
        u8::from(measured.has_zero),
        measured.sha256.as_deref().unwrap_or("-"),
        measured.checkout_of.as_deref().unwrap_or("-"),
    );
}

fn parse_line(line: &str) -> Option<Measured> {
    let mut words = line.split_ascii_whitespace().skip(1);
    let measured = Measured {
        id: ObjectId::parse(words.next()?)?,
        size: words.next()?.parse().ok()?,
        has_carriage_return: words.next()? == "1",
        has_zero: words.next()? == "1",
        sha256: Some(words.next()?)
            .filter(|digits| digits.len() == 64)
            .map(str::to_owned),
        checkout_of: ObjectId::parse(words.next()?),
    };
    (measured.sha256.is_some() == (measured.size > LONGEST_TEXT)).then_some(measured)
}
