//! What a console and a waiting agent know of each other beside the journal: who is there, and the last cancel.

use super::{Store, Stored, format::encode};
use crate::{
    base::{Phrase, sync::lock},
    gate::Gate,
    model::RunId,
};
use serde::{Deserialize, Serialize};
use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, Weak},
};
use uuid::Uuid;

const CONSOLES: &str = "consoles";
/// The change file that is written whenever an agent stops or begins to wait, so that consoles have one file to watch.
pub const WAITING_CHANGED: &str = "waiting.changed";
pub const CANCEL: &str = "cancel.json";

/// The proof that a console is open or an agent waits. It is a lock on a file, which the system lifts however the
/// process ends.
pub struct Presence {
    lock: Arc<fs::File>,
    path: PathBuf,
}

impl Drop for Presence {
    fn drop(&mut self) {
        // A file that stays behind is not locked, and so counts as nobody.
        let _ = fs::remove_file(&self.path);
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cancel {
    id: Uuid,
    pub run_id: RunId,
    pub gate: Gate,
}

/// What a waiting agent writes into its presence. An empty one is of a host that is not known.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Waiter {
    pub host: Option<String>,
}

impl Stored for Waiter {
    const VERSION: u32 = 1;
}

fn waiting(run_id: &RunId) -> String {
    format!("waiting/{}", super::file_name(run_id))
}

fn is_held(path: &Path) -> bool {
    match fs::File::open(path) {
        Ok(file) => matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock)),
        // Its holder has left since the folder was listed.
        Err(_) => false,
    }
}

/// The presences that this process has given as a console, each with the locked file behind it.
fn own_presences() -> MutexGuard<'static, Vec<(PathBuf, Weak<fs::File>)>> {
    static PRESENCES: Mutex<Vec<(PathBuf, Weak<fs::File>)>> = Mutex::new(Vec::new());
    lock(&PRESENCES)
}

impl Stored for Cancel {
    const VERSION: u32 = 1;
}

impl Store {
    /// Takes a console's presence. Returns `None` if the state folder cannot be written; agents then stop as
    /// if no console were open.
    pub fn attend(&self) -> Option<Presence> {
        // During this turn no other console has a presence that it has yet to lock.
        let _turn = self.lock(CONSOLES).ok()?;
        for name in self.entries(CONSOLES).unwrap_or_default() {
            if !is_held(&self.folder.join(&name)) {
                // The presence of a console that was killed misleads nobody if it has to stay.
                let _ = self.remove(&name);
            }
        }
        let presence = self.link_own_presence().or_else(|| self.be_in(CONSOLES))?;
        let mut presences = own_presences();
        presences.retain(|(path, file)| file.strong_count() > 0 && *path != presence.path);
        presences.push((presence.path.clone(), Arc::downgrade(&presence.lock)));
        Some(presence)
    }

    /// Makes a hard link to this console's presence in another checkout, so that one open file serves all.
    ///
    /// Returns `None` for the first checkout, and on a file system without hard links.
    fn link_own_presence(&self) -> Option<Presence> {
        let name = format!("{CONSOLES}/{}", std::process::id());
        let path = self.prepare(&name).ok()?;
        let presences = own_presences();
        let (original, file) = presences.iter().rfind(|(original, _)| original.exists())?;
        let file = file.upgrade()?;
        fs::hard_link(original, &path).ok()?;
        Some(Presence { lock: file, path })
    }

    pub fn is_attended(&self) -> bool {
        !self.held_in(CONSOLES).is_empty()
    }

    /// Takes the presence of an agent that waits for this run's decision.
    pub fn await_run(&self, run_id: &RunId, host: Option<&str>) -> Option<Presence> {
        // Windows forbids writing under a shared lock, so the host is named first. Without it the card only says less.
        if let Ok(waiter) = encode(&Waiter {
            host: host.map(str::to_owned),
        }) {
            let _ = self.put(
                &format!("{}/{}", waiting(run_id), std::process::id()),
                waiter.as_bytes(),
            );
        }
        let presence = self.be_in(&waiting(run_id))?;
        let _ = self.put(WAITING_CHANGED, b"");
        Some(presence)
    }

    pub fn is_awaited(&self, run_id: &RunId) -> bool {
        !self.held_in(&waiting(run_id)).is_empty()
    }

    pub(super) fn is_awaited_by(&self, run_id: &RunId, pid: u32) -> bool {
        self.held_in(&waiting(run_id))
            .iter()
            .any(|name| name.ends_with(&format!("/{pid}")))
    }

    pub fn waiter(&self, run_id: &RunId) -> Option<Waiter> {
        let names = self.held_if_any_in(&waiting(run_id));
        let read = |name: &String| self.load_readable::<Waiter>(name).unwrap_or_default();
        let waiters = names.iter().map(read);
        waiters.max_by_key(|waiter| waiter.host.is_some())
    }

    /// The presences of all agents that wait now, to tell when one has come or gone.
    pub fn waiting_presences(&self) -> Vec<String> {
        let folders = self.entries("waiting").unwrap_or_default();
        folders
            .iter()
            .flat_map(|folder| self.held_if_any_in(folder))
            .collect()
    }

    /// Returns those of these runs at which an agent waits.
    pub fn awaited<'a>(&self, run_ids: impl Iterator<Item = &'a RunId>) -> BTreeSet<RunId> {
        let presences = self.waiting_presences();
        let folders: BTreeSet<_> = presences
            .iter()
            .filter_map(|name| Some(name.rsplit_once('/')?.0))
            .collect();
        run_ids
            .filter(|id| !folders.is_empty() && folders.contains(&*waiting(id)))
            .cloned()
            .collect()
    }

    pub fn waiting_changed_path(&self) -> PathBuf {
        self.folder.join(WAITING_CHANGED)
    }

    /// Takes a presence in `folder`. A failure is not told here: the console and `doctor` say that the folder
    /// cannot be written.
    fn be_in(&self, folder: &str) -> Option<Presence> {
        let name = format!("{folder}/{}", std::process::id());
        let file = self.open(&name).ok()?;
        file.lock_shared().ok()?;
        Some(Presence {
            lock: Arc::new(file),
            path: self.folder.join(name),
        })
    }

    fn held_in(&self, folder: &str) -> Vec<String> {
        // Those who only ask take turns, so that one's test of a lock never looks like a presence to another.
        let Ok(_turn) = self.lock(CONSOLES) else {
            return Vec::new();
        };
        // Where no presence can be found, nobody is waited for.
        let mut names = self.entries(folder).unwrap_or_default();
        names.retain(|name| is_held(&self.folder.join(name)));
        names
    }

    /// Lists the presences that are held, but where there is no presence at all it writes nothing, not even a
    /// lock file.
    fn held_if_any_in(&self, folder: &str) -> Vec<String> {
        if self.entries(folder).unwrap_or_default().is_empty() {
            return Vec::new();
        }
        self.held_in(folder)
    }

    /// The files to watch for a person's answer.
    pub fn answer_files(&self) -> Vec<PathBuf> {
        vec![
            self.journal_path(),
            self.notes_path(),
            self.folder.join(CANCEL),
        ]
    }

    pub fn note_cancel(&self, run_id: &RunId, gate: Gate) -> Result<(), Phrase> {
        let cancel = Cancel {
            id: Uuid::new_v4(),
            run_id: run_id.clone(),
            gate,
        };
        self.save(CANCEL, &cancel)
    }

    /// Returns the last cancel. One that cannot be read ends no wait. The card tells of it, and the next
    /// cancel sets it aside.
    pub fn last_cancel(&self) -> Option<Cancel> {
        self.load_readable(CANCEL)
    }
}
