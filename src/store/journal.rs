//! The append-only journal of decisions, one JSON line each.

use super::{Store, VERSION, Versioned, decode};
use crate::{
    agdf::{Ledger, Run},
    base::{
        Phrase,
        files::{self, ReadError},
        say,
    },
    gate::{Gate, Outcome},
    model::{Decision, Note},
    swarm,
};
use std::{
    io::{self, BufRead, Read, Seek, Write},
    path::PathBuf,
};

const FILE: &str = "journal.jsonl";

#[derive(Clone, Debug, Default)]
pub struct History {
    /// Oldest first.
    pub decisions: Vec<Decision>,
    pub problem: Option<Phrase>,
}

impl History {
    pub fn of<'a>(&'a self, run_id: &str) -> impl DoubleEndedIterator<Item = &'a Decision> {
        self.decisions
            .iter()
            .filter(move |decision| decision.run_id == run_id)
    }

    /// The revise or decline that the run's present gate last got, whether or not the files have changed since.
    pub fn objection(&self, run: &Run) -> Option<&Decision> {
        self.of(&run.id)
            .next_back()
            .filter(|last| last.sends_back() && Some(last.gate) == run.subject().gate)
    }

    /// The same, if the run file and its documents are still what was sent back.
    pub fn sent_back(&self, run: &Run) -> Option<&Decision> {
        self.objection(run)
            .filter(|decision| decision.content == run.version)
    }

    /// A run's decisions after the one with this id.
    pub fn since(&self, run_id: &str, known: Option<uuid::Uuid>) -> Vec<&Decision> {
        let mut new: Vec<_> = self
            .of(run_id)
            .rev()
            .take_while(|decision| Some(decision.id) != known)
            .collect();
        new.reverse();
        new
    }

    /// The notes of `last`, behind those of the decisions before it that said the same about the same documents.
    pub fn notes_up_to(&self, last: &Decision) -> Vec<Note> {
        let earlier = self
            .of(&last.run_id)
            .rev()
            .filter(|decision| decision.id != last.id && decision.at <= last.at);
        let same = |other: &&Decision| {
            last.sends_back()
                && (other.gate, other.outcome, &other.documents)
                    == (last.gate, last.outcome, &last.documents)
        };
        let all: Vec<_> = std::iter::once(last)
            .chain(earlier.take_while(same))
            .collect();
        all.into_iter()
            .rev()
            .flat_map(|decision| decision.notes.clone())
            .collect()
    }

    /// The decisions that the agent has yet to act on: the run's last, and those before it that say the same.
    pub fn standing(&self, run: &Run) -> Vec<&Decision> {
        let last = self
            .of(&run.id)
            .next_back()
            .map(|last| (last.gate, last.outcome));
        let stands = |decision: &&Decision| {
            Some((decision.gate, decision.outcome)) == last && self.applies(decision, run)
        };
        let mut standing: Vec<_> = self.of(&run.id).rev().take_while(stands).collect();
        standing.reverse();
        standing
    }

    fn applies(&self, decision: &Decision, run: &Run) -> bool {
        let (gate, untouched) = (decision.gate, covers(decision, run));
        if decision.sends_back() {
            // At QA and UAT the answer may be a change to the code, which shows only in the run file.
            let same = if matches!(gate, Gate::Qa | Gate::Uat) {
                decision.content == run.version
            } else {
                untouched
            };
            return same && run.is_active() && run.subject().gate == Some(gate);
        }
        let is_last = run.shows_approval(gate)
            && self.approval(run, gate) == Some(decision)
            && run.approvals.keys().all(|&other| other <= gate);
        // Notes that went with an approval hold until the next document is done.
        is_last
            && (run.is_swarm()
                || (run.is_active()
                    && (untouched || (!decision.notes.is_empty() && run.ready().is_none()))))
    }

    /// The decision behind an approval that the run shows, if it was made in gatecard.
    pub fn approval(&self, run: &Run, gate: Gate) -> Option<&Decision> {
        let mark = &run.approvals.get(&gate)?.mark;
        self.of(&run.id).rfind(|decision| {
            decision.gate == gate
                && decision.outcome == Outcome::Approve
                && decision.mark.as_ref() == Some(mark)
        })
    }
}

/// Whether the run's documents are those that were decided on. A supervisor goes on writing its `task.md`.
fn covers(decision: &Decision, run: &Run) -> bool {
    let plan = format!("{}/{}", run.file, swarm::PLAN);
    let now = run
        .contents()
        .map(|(path, content)| (path, &content.digest));
    now.filter(|(path, _)| **path != plan)
        .eq(decision.documents.iter().filter(|(path, _)| **path != plan))
}

impl Ledger for Store {
    fn path(&self) -> PathBuf {
        self.journal_path()
    }

    fn approval(&self, swarm: &Run) -> Option<String> {
        let history = self.history();
        let last = history
            .of(&swarm.id)
            .rfind(|decision| covers(decision, swarm))?;
        last.mark
            .clone()
            .filter(|_| last.outcome == Outcome::Approve && swarm.obstacle().is_none())
    }
}

impl Store {
    pub fn journal_path(&self) -> PathBuf {
        self.folder.join(FILE)
    }

    /// Every line that can be read. The others are counted and left where they are.
    pub fn history(&self) -> History {
        let path = self.journal_path();
        let file = match files::open(&path) {
            Ok((file, _)) => file,
            Err(ReadError::Missing) => return History::default(),
            Err(error) => {
                return History {
                    decisions: Vec::new(),
                    problem: Some(error.phrase(&path)),
                };
            }
        };
        // Keeps a line that is being written from looking damaged. Without locks the lines are still whole.
        let _ = file.lock_shared();
        let (mut decisions, mut damaged) = (Vec::new(), Vec::new());
        for (line, number) in io::BufReader::new(file).split(b'\n').zip(1..) {
            match line {
                Ok(line) if line.trim_ascii().is_empty() => {}
                Ok(line) => decode(&line)
                    .map_or_else(|| damaged.push(number), |decision| decisions.push(decision)),
                Err(error) => {
                    return History {
                        decisions,
                        problem: Some(ReadError::from(error).phrase(&path)),
                    };
                }
            }
        }
        // An approval that AGDF was slow to write can be entered by two processes.
        let mut ids = std::collections::BTreeSet::new();
        decisions.retain(|decision: &Decision| ids.insert(decision.id));
        let problem = damaged.first().map(|&line: &usize| {
            say!(
                "journal-damaged",
                path = path.as_path(),
                line = line,
                count = damaged.len()
            )
        });
        History { decisions, problem }
    }

    pub fn append(&self, decision: &Decision) -> Result<(), Phrase> {
        let write = || {
            let mut file = self.open(FILE)?;
            file.lock()?;
            let length = file.metadata()?.len();
            // A line torn by a crash must not swallow this one.
            let mut last = *b"\n";
            if length > 0 {
                file.seek(io::SeekFrom::End(-1))?;
                file.read_exact(&mut last)?;
            }
            let line = serde_json::to_string(&Versioned {
                version: VERSION,
                value: decision,
            })?;
            let written = file
                .write_all(format!("{}{line}\n", if last == *b"\n" { "" } else { "\n" }).as_bytes())
                .and_then(|()| file.sync_all());
            // What is reported as not written must not be found later.
            written.inspect_err(|_| _ = file.set_len(length))
        };
        write().map_err(|error: io::Error| self.unwritable(FILE, &error))
    }
}
