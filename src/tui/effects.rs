//! What reaches the state, what it asks for, and the work behind those requests that needs no terminal.

use super::input::Input;
use crate::{
    agdf::{Surroundings, presentation::Presentation},
    approve::{Clearance, Failure},
    base::{Phrase, files, say, text},
    gate::Gate,
    model::RunId,
    model::{History, Note},
    playbook::{self, Delta},
    present::card::Inspection,
    project::{OpenedRun, watch::Snapshot},
    review::{Asked, Decider, Ending, Submission},
};
use std::sync::Arc;

pub enum Msg {
    /// `early`: it was typed before the present card or confirmation had been drawn.
    Input {
        input: Input,
        early: bool,
    },
    /// Several lines arrived together at the open confirmation.
    SeveralLines,
    Project(Snapshot),
    History(Arc<History>),
    Opened {
        review: Inspection,
        drafts: Vec<Note>,
        rebind: bool,
    },
    Checked {
        version: crate::model::FilesDigest,
        clearance: Clearance,
    },
    Presented {
        version: crate::model::FilesDigest,
        result: Result<Presentation, Failure>,
    },
    /// `awaited`: an agent was waiting for it.
    Settled {
        ending: Ending,
        awaited: bool,
    },
    Files(Vec<(String, String)>),
    /// The playbook or its queue has changed. It carries the number of candidates.
    Lessons(usize),
    Done(Phrase),
    Problem(Phrase),
    Tick,
}

impl Msg {
    pub fn lessons(store: &crate::store::Store) -> Msg {
        Msg::Lessons(store.candidates().map_or(0, |candidates| candidates.len()))
    }
}

pub enum Effect {
    Work(Work),
    /// The run on screen, for the watcher.
    Focus(Option<RunId>),
    Title(String),
    Alert(String),
    Copy(String),
    Edit {
        name: String,
        text: String,
    },
    Suspend,
    /// With the result, if one question was asked.
    Quit(Option<Asked>),
}

pub enum Work {
    /// With `rebind`, what is read becomes the version that a decision is bound to.
    Open {
        id: RunId,
        surroundings: Arc<Surroundings>,
        history: Arc<History>,
        rebind: bool,
    },
    Remember {
        run: Arc<OpenedRun>,
        caught_up: bool,
    },
    SaveDraft {
        run_id: RunId,
        note: Note,
    },
    ReadFiles(Vec<String>),
    Learn(Delta),
    Cancel {
        run_id: RunId,
        gate: Gate,
    },
    Check(Arc<OpenedRun>),
    Present(Arc<OpenedRun>),
    Settle(Submission),
}

impl Work {
    /// It may take seconds, so the screen must not wait for it.
    pub fn is_slow(&self) -> bool {
        matches!(self, Work::Check(_) | Work::Present(_) | Work::Settle(_))
    }

    pub fn perform(self, decider: &Decider) -> Vec<Msg> {
        let problem =
            |result: Result<(), Phrase>| result.err().map(Msg::Problem).into_iter().collect();
        match self {
            Work::Open {
                id,
                surroundings,
                history,
                rebind,
            } => {
                let (drafts, damaged) = decider.store.drafts(&id);
                [Msg::Opened {
                    review: decider.open(&id, &surroundings, &history),
                    drafts,
                    rebind,
                }]
                .into_iter()
                .chain(damaged.map(Msg::Problem))
                .collect()
            }
            Work::Remember { run, caught_up } => problem(decider.store.remember(
                &run,
                &run.contents,
                if caught_up {
                    crate::store::Looked::AtChanges
                } else {
                    crate::store::Looked::AtCard
                },
            )),
            Work::SaveDraft { run_id, note } => problem(decider.store.save_draft(&run_id, &note)),
            Work::Cancel { run_id, gate } => problem(decider.store.note_cancel(&run_id, gate)),
            Work::Learn(delta) => match (decider.change_playbook(&delta), delta) {
                (
                    Ok(changed),
                    Delta::Add {
                        gate: Some(gate), ..
                    },
                ) => {
                    let kept = say!("lessons-kept", gate = gate, path = playbook::FILE);
                    vec![
                        Msg::lessons(&decider.store),
                        Msg::Done(changed.offer().into_iter().fold(kept, Phrase::and)),
                    ]
                }
                (Ok(_), _) => vec![Msg::lessons(&decider.store)],
                (Err(problem), _) => vec![Msg::Problem(problem)],
            },
            Work::ReadFiles(paths) => vec![read_files(decider, &paths)],
            Work::Check(run) => vec![Msg::Checked {
                clearance: decider.check(&run),
                version: run.version.clone(),
            }],
            Work::Present(run) => vec![Msg::Presented {
                result: decider.present(&run),
                version: run.version.clone(),
            }],
            Work::Settle(submission) => {
                let awaited = decider.store.is_awaited(&submission.shown.id);
                let ending = decider.settle(&submission);
                vec![
                    Msg::History(Arc::new(decider.store.history())),
                    Msg::Settled { ending, awaited },
                ]
            }
        }
    }
}

/// Those that can be read, or why the first cannot.
fn read_files(decider: &Decider, paths: &[String]) -> Msg {
    let read = |path: &String| match files::read_inside(decider.project.root(), path) {
        Ok((bytes, _)) => Ok((path.clone(), text::canonical(&bytes).into_owned())),
        Err(error) => Err(error.phrase(path)),
    };
    let (found, failed): (Vec<_>, Vec<_>) =
        paths.iter().take(12).map(read).partition(Result::is_ok);
    if found.is_empty() {
        return Msg::Problem(
            failed
                .into_iter()
                .find_map(Result::err)
                .unwrap_or_else(|| say!("reader-no-path")),
        );
    }
    Msg::Files(found.into_iter().flatten().collect())
}
