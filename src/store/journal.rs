//! The append-only journal of decisions, one JSON line each.

use super::{
    Store, Stored,
    format::{decode, encode},
};
use crate::{
    base::{
        Phrase,
        files::{self, ReadError},
        say,
    },
    model::{Checkout, Decision, History},
};
use std::{
    io::{self, BufRead, Read, Seek, Write},
    path::{Path, PathBuf},
};

const FILE: &str = "journal.jsonl";

impl Stored for Decision {
    const VERSION: u32 = 1;
}

impl Store {
    /// It grows with every decision, and takes no reading to tell. 0 if there is no journal to be seen.
    pub fn journal_length(&self) -> u64 {
        match self.journal_path().metadata() {
            Ok(file) => file.len(),
            Err(_) => 0,
        }
    }

    pub fn journal_path(&self) -> PathBuf {
        self.folder.join(FILE)
    }

    /// Every line that can be read. The others are counted and left where they are.
    pub fn history(&self) -> History {
        let path = self.journal_path();
        let file = match files::open(&path) {
            Ok((file, _)) => file,
            Err(ReadError::Missing) => return History::default(),
            Err(error) => return History::new(Vec::new(), Some(error.phrase(&path))),
        };
        // Keeps a line that is being written from looking damaged. Without locks the lines are still whole.
        let _ = file.lock_shared();
        let (mut decisions, mut damaged) = (Vec::new(), Vec::new());
        for (line, number) in io::BufReader::new(file).split(b'\n').zip(1_usize..) {
            let line = match line {
                Ok(line) => line,
                Err(error) => {
                    return History::new(decisions, Some(ReadError::from(error).phrase(&path)));
                }
            };
            match decode(&line) {
                Some(decision) => decisions.push(decision),
                None if line.trim_ascii().is_empty() => {}
                None => damaged.push(number),
            }
        }
        let problem = damaged.first().map(|&line| {
            say!(
                "journal-damaged",
                path = path.as_path(),
                line = line,
                count = damaged.len()
            )
        });
        History::new(decisions, problem)
    }
}

/// The only way to enter a decision. No [`Store`] leads to one, since an entry can approve a swarm.
pub struct JournalWriter(Store);

impl JournalWriter {
    pub fn new(state_folder: &Path, checkout: &Checkout) -> JournalWriter {
        JournalWriter(Store::new(state_folder, checkout))
    }

    pub fn append(&self, decision: &Decision) -> Result<(), Phrase> {
        self.write(decision)
            .map_err(|error| self.0.unwritable(FILE, &error))
    }

    fn write(&self, decision: &Decision) -> io::Result<()> {
        let mut line = encode(decision)? + "\n";
        let mut file = self.0.open_locked(FILE)?;
        let length = file.metadata()?.len();
        if length > 0 {
            let mut last = [0];
            file.seek(io::SeekFrom::End(-1))?;
            file.read_exact(&mut last)?;
            // A line torn by a crash must not swallow this one.
            if last != *b"\n" {
                line.insert(0, '\n');
            }
        }
        let written = file
            .write_all(line.as_bytes())
            .and_then(|()| file.sync_all());
        if written.is_err() {
            // What is reported as not written must not be found later. The first error is the one to tell.
            let _ = file.set_len(length);
        }
        written
    }
}
