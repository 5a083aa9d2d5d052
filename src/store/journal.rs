//! The two append-only records, of decisions and of what happens to notes. Each entry is one JSON line.

use super::{
    Store, Stored,
    format::{decode, encode},
};
use crate::{
    base::{
        Phrase,
        files::{self, ReadError, Stamp},
        say,
        sync::lock,
    },
    gate::Outcome,
    model::{
        Approvals, Checkout, Decision, Hearing, History, NoteChange, NoteEvent, Record, RunId,
        Stopped,
    },
};
use jiff::Timestamp;
use std::{
    collections::{BTreeMap, BTreeSet},
    io::{self, BufRead, Read, Seek, Write},
    path::{Path, PathBuf},
    sync::Arc,
};
use uuid::Uuid;

const DECISIONS: &str = "journal.jsonl";
const NOTES: &str = "notes.jsonl";

/// The cached history, with the stamps that the records had just before it was read.
#[derive(Debug)]
pub struct LastHistory {
    stamps: Vec<Stamp>,
    elsewhere: Arc<Approvals>,
    history: Arc<History>,
}

impl Stored for Decision {
    const VERSION: u32 = 1;
}

impl Stored for NoteEvent {
    const VERSION: u32 = 1;
}

impl Store {
    /// Returns the records' size, which grows with every entry and takes no reading to tell. 0 if there is no
    /// record to be seen.
    pub fn history_length(&self) -> u64 {
        let mut length = 0;
        for store in self.with_inherited() {
            for path in [store.journal_path(), store.notes_path()] {
                if let Ok(file) = path.metadata() {
                    length += file.len();
                }
            }
        }
        length
    }

    pub fn journal_path(&self) -> PathBuf {
        self.folder.join(DECISIONS)
    }

    pub fn notes_path(&self) -> PathBuf {
        self.folder.join(NOTES)
    }

    /// Returns the history. It is read again only if a record has changed, since many runs may each ask for it.
    pub fn history(&self) -> Arc<History> {
        let mut stamps = Vec::new();
        for store in self.with_inherited() {
            stamps.extend([store.journal_path(), store.notes_path()].map(|path| Stamp::of(&path)));
        }
        let elsewhere = self.related().roster.approvals();
        let known = || lock(&self.last_history);
        if let Some(last) = &*known()
            && last.stamps == stamps
            && Arc::ptr_eq(&last.elsewhere, &elsewhere)
        {
            return Arc::clone(&last.history);
        }
        let history = Arc::new(self.read_history(Arc::clone(&elsewhere)));
        *known() = Some(LastHistory {
            stamps,
            elsewhere,
            history: Arc::clone(&history),
        });
        history
    }

    fn read_history(&self, elsewhere: Arc<Approvals>) -> History {
        let (mut own, mut inherited) = (Record::default(), Record::default());
        let related = self.related();
        for store in &related.removed {
            inherited.extend(store.record());
        }
        for store in related.former.iter().chain([self]) {
            own.extend(store.record());
        }
        History::across_checkouts(own, inherited, elsewhere)
    }

    fn record(&self) -> Record {
        // In this order, so that the decision that an event follows is never missing.
        let (events, notes_problem) = read_lines(&self.notes_path());
        let (decisions, problem) = read_lines(&self.journal_path());
        let problem = problem.into_iter().chain(notes_problem).reduce(Phrase::and);
        let mut record = Record {
            decisions,
            events,
            problem,
        };
        self.migrate(&mut record);
        record
    }

    /// Enters that notes have been handed over. The agent's side can make only this entry and the next.
    pub fn mark_heard(&self, hearing: &Hearing) -> Result<(), Phrase> {
        self.append(NOTES, &hearing.event(Uuid::new_v4(), Timestamp::now()))
    }

    /// Enters the agent's replies, by the ids of their notes. `after` is the run's last decision.
    pub fn enter_replies(
        &self,
        run_id: &RunId,
        after: Option<Uuid>,
        replies: BTreeMap<Uuid, String>,
        stopped: Option<Stopped>,
    ) -> Result<(), Phrase> {
        let event = NoteEvent {
            id: Uuid::new_v4(),
            at: Timestamp::now(),
            run_id: run_id.clone(),
            after,
            change: NoteChange::Replied { replies, stopped },
        };
        self.append(NOTES, &event)
    }

    fn append(&self, name: &str, entry: &impl Stored) -> Result<(), Phrase> {
        self.write_line(name, entry)
            .map_err(|error| self.unwritable(name, &error))
    }

    fn write_line(&self, name: &str, entry: &impl Stored) -> io::Result<()> {
        let mut line = encode(entry)? + "\n";
        let mut file = self.open_locked(name)?;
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

/// Every line that can be read. The others are counted and left where they are.
fn read_lines<T: Stored>(path: &Path) -> (Vec<T>, Option<Phrase>) {
    let file = match files::open(path) {
        Ok((file, _)) => file,
        Err(ReadError::Missing) => return (Vec::new(), None),
        Err(error) => return (Vec::new(), Some(error.phrase(path))),
    };
    // Keeps a line that is being written from looking damaged. Without locks the lines are still whole.
    let _ = file.lock_shared();
    let (mut entries, mut damaged) = (Vec::new(), Vec::new());
    for (line, number) in io::BufReader::new(file).split(b'\n').zip(1_usize..) {
        let line = match line {
            Ok(line) => line,
            Err(error) => return (entries, Some(ReadError::from(error).phrase(path))),
        };
        match decode(&line) {
            Some(entry) => entries.push(entry),
            None if line.trim_ascii().is_empty() => {}
            None => damaged.push(number),
        }
    }
    let count = damaged.len();
    let describe = |&line: &usize| say!("journal-damaged", path = path, line = line, count = count);
    let problem = damaged.first().map(describe);
    (entries, problem)
}

/// What is wrong with one of these journals is told in its own checkout.
pub(super) fn approvals_in(folders: &BTreeSet<PathBuf>) -> Approvals {
    let mut approvals = Approvals::new();
    for folder in folders {
        for decision in read_lines::<Decision>(&folder.join(DECISIONS)).0 {
            if decision.outcome == Outcome::Approve {
                let of_run = approvals.entry(decision.run_id.clone()).or_default();
                of_run.push(decision);
            }
        }
    }
    approvals
}

/// The only way to enter what a person has done. No [`Store`] leads to one, since an entry can
/// approve a swarm or resolve a note.
pub struct JournalWriter(Store);

impl JournalWriter {
    pub fn new(state_folder: &Path, checkout: &Checkout) -> JournalWriter {
        JournalWriter(Store::new(state_folder, checkout))
    }

    pub fn append(&self, decision: &Decision) -> Result<(), Phrase> {
        self.0.append(DECISIONS, decision)?;
        if decision.outcome == Outcome::Approve {
            // The decision is on record. Without the change file, only consoles that are open now learn of it later.
            let _ = self.0.announce_approval();
        }
        Ok(())
    }

    pub fn append_event(&self, event: &NoteEvent) -> Result<(), Phrase> {
        self.0.append(NOTES, event)
    }
}

/// Reads each line of `bytes` as a decision and as a note's event, and makes a history of them. It must not panic.
pub fn exercise(bytes: &[u8]) {
    let lines = || bytes.split(|&byte| byte == b'\n');
    History::new(
        lines().filter_map(decode).collect(),
        lines().filter_map(decode).collect(),
        None,
    );
}
