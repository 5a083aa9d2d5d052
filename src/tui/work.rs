//! Does the work that `update` asks for, and says in messages how it went.

use super::{
    message::{Content, Job, Msg, News, ProjectFile, Reading, Request, Settled, Wish, Work},
    pages::Document,
};
use crate::{
    base::{
        Phrase,
        files::{self, ReadError},
        say, text,
    },
    model::{History, RunId, Situation},
    playbook::{self, Delta},
    present::document::{links::Landing, picture},
    project::{OpenedRun, watch::Snapshot},
    review::{Decider, Ending, NoteAct},
    tui::pages::{Page, main_page},
};
use std::{collections::BTreeMap, path::Path, sync::Arc};

/// How many of the files that one line mentions are read.
const MOST_FILES: usize = 12;
const PREVIEW_BYTES: usize = 6000;

/// Does a job. `decider` is that of the job's checkout.
pub fn perform(job: Job, decider: &Decider) -> Vec<Msg> {
    let answers = answer(job.work, decider);
    match job.ticket {
        Some(ticket) => vec![Msg::Finished(ticket, answers)],
        None => answers,
    }
}

fn answer(work: Work, decider: &Decider) -> Vec<Msg> {
    let store = &decider.store;
    match work {
        Work::Read(request) => read_run(request, decider),
        Work::LayOut(sheet) => vec![Msg::LaidOut(Box::new(sheet.lay_out()))],
        Work::Remember(run, looked) => {
            report(store.remember(run.situation(), &run.contents, looked))
        }
        Work::NoteStart(run) => report(decider.observer().note_start(run.situation())),
        Work::SaveDraft {
            run_id,
            draft,
            before,
        } => match decider.save_draft(&run_id, &draft, before.as_deref()) {
            Ok(()) => vec![Msg::DraftSaved(draft.note.id)],
            Err(cause) => vec![Msg::Problem(say!("notes-not-saved").and(cause))],
        },
        Work::ActOnNotes(run, history, act) => act_on_notes(&run, &history, act, decider),
        Work::MarkHeard(hearing) => match store.mark_heard(&hearing) {
            Ok(()) => vec![read_history(decider)],
            Err(problem) => vec![Msg::Problem(problem)],
        },
        Work::Notify(run) => report(notify(&run.situation, decider)),
        Work::PruneTexts => report(decider.prune_texts()),
        Work::Cancel { run_id, gate } => report(store.note_cancel(&run_id, gate)),
        Work::Learn(delta) => learn(&delta, decider),
        Work::ReadFiles(wishes, reach) => {
            let read = wishes
                .into_iter()
                .take(MOST_FILES)
                .map(|wish| read_file(wish, decider));
            vec![Msg::Files(read.collect(), reach)]
        }
        Work::ReadFileAgain(path) => {
            let read = read_file(
                Wish {
                    paths: Ok(vec![path.clone()]),
                    landing: Landing::Anywhere,
                },
                decider,
            );
            let text = read.and_then(|file| match file.content {
                Content::Text(text) => Ok(text),
                Content::Binary(bytes) => {
                    Err(say!("picture-binary", path = &path, bytes = bytes.len()))
                }
            });
            vec![Msg::FileText(path, text)]
        }
        Work::ListBases => vec![
            decider
                .recent_commits()
                .map_or_else(Msg::Problem, Msg::Bases),
        ],
        Work::ListScopes(base) => vec![
            decider
                .commits_since(&base)
                .map_or_else(Msg::Problem, Msg::Scopes),
        ],
        Work::ReadCommit(id, run, view) => {
            let diff = decider.commit_diff(&id, &run, &view).map(Arc::new);
            vec![diff.map_or_else(Msg::Problem, Msg::Commit)]
        }
        Work::KeepBase(run_id, base) => {
            report(store.change_code_choices(&run_id, |choices| choices.base = base))
        }
        Work::KeepViewed(run_id, view, path, mark) => {
            report(decider.keep_viewed(&run_id, &view, path, mark))
        }
        Work::Colour(snippet) => {
            let colours = snippet.colours();
            vec![Msg::Coloured(snippet, colours)]
        }
        Work::Preview(run) => vec![Msg::Preview(preview(&run.situation, decider))],
        Work::CheckSignatures(runs) => {
            let mut checks = BTreeMap::new();
            for run in runs {
                checks.insert(
                    run.key(),
                    decider
                        .at(&run.situation.checkout)
                        .observer()
                        .signatures(&[&run]),
                );
            }
            vec![Msg::Signatures(checks)]
        }
        Work::Check(run) => vec![Msg::Checked(decider.check(&run.listed))],
        Work::Present(run) => vec![Msg::Presented(decider.present(&run))],
        Work::Settle(submission) => settle(submission.shown.id(), decider, || {
            decider.settle(&submission)
        }),
        Work::Repeat(handover, answer) => settle(&handover.decision.run_id, decider, || {
            decider.repeat(&handover, &answer)
        }),
    }
}

/// Turns a failure into its message, and a success into none.
pub fn report(result: Result<(), Phrase>) -> Vec<Msg> {
    match result {
        Ok(()) => Vec::new(),
        Err(problem) => vec![Msg::Problem(problem)],
    }
}

pub fn read_history(decider: &Decider) -> Msg {
    news(decider, News::History(decider.store.history()))
}

pub fn news(decider: &Decider, news: News) -> Msg {
    Msg::Checkout(decider.project.checkout().clone(), news)
}

pub fn project_news(decider: &Decider, snapshot: &Snapshot) -> Msg {
    let project = &decider.project;
    news(
        decider,
        News::Project {
            site: project.site(),
            snapshot: snapshot.clone(),
            is_project: project.require().is_ok(),
        },
    )
}

/// Reads the path and the start of a run's document. The card tells why one cannot be read.
fn preview(run: &Situation, decider: &Decider) -> Option<(String, String)> {
    let Page::Document(Document(path)) = main_page(run, run.step()) else {
        return None;
    };
    let (bytes, _) = files::read_inside(decider.project.root(), &path).ok()?;
    let text = text::canonical(&bytes);
    let start = &text[..text.floor_char_boundary(PREVIEW_BYTES)];
    Some((path, start.to_owned()))
}

pub fn count_candidates(decider: &Decider) -> Msg {
    let candidates = match decider.store.candidates() {
        Ok(candidates) => candidates.len(),
        // The count only points to `gatecard lessons`, which says what is wrong with the queue.
        Err(_) => 0,
    };
    news(decider, News::Lessons { candidates })
}

fn read_run(request: Request, decider: &Decider) -> Vec<Msg> {
    // The screen's own history may be older than the drafts that are read now.
    let history = decider.store.history();
    let inspection = decider.open(&request.run_id, &request.surroundings, &history);
    let reading = Reading {
        own_changes: request.own_changes.follow(&inspection.run),
        inspection,
        occasion: request.occasion,
    };
    vec![Msg::Read(Box::new(reading))]
}

fn act_on_notes(run: &OpenedRun, history: &History, act: NoteAct, decider: &Decider) -> Vec<Msg> {
    // The next key may copy the message. A walk must not wait, and the watcher brings its history.
    let is_walk = matches!(act, NoteAct::Resolve(_) | NoteAct::Reopen(_));
    match decider.act_on_notes(run, history, act) {
        Ok((ids, state)) if is_walk => vec![Msg::NotesMoved(ids, state)],
        Ok((ids, state)) => vec![Msg::NotesMoved(ids, state), read_history(decider)],
        Err(problem) => vec![Msg::Problem(problem), read_history(decider)],
    }
}

fn settle(run_id: &RunId, decider: &Decider, decide: impl FnOnce() -> Ending) -> Vec<Msg> {
    // Afterwards the agent has had its answer, and waits no more.
    let was_awaited = decider.store.is_awaited(run_id);
    let ending = decide();
    vec![
        read_history(decider),
        Msg::Settled(Settled {
            ending,
            was_awaited,
        }),
    ]
}

fn notify(run: &Situation, decider: &Decider) -> Result<(), Phrase> {
    if let Some(command) = &decider.notify_command
        && let Some(notice) = decider.observer().take_notice(run)?
    {
        command.run(decider.project.root(), &notice)?;
    }
    Ok(())
}

fn learn(delta: &Delta, decider: &Decider) -> Vec<Msg> {
    let changed = match decider.change_playbook(delta) {
        Ok(changed) => changed,
        Err(problem) => return vec![Msg::Problem(problem)],
    };
    let mut messages = vec![count_candidates(decider)];
    if let Delta::Add { gate, .. } = delta {
        let mut kept = match gate {
            Some(gate) => say!("lessons-kept", gate = *gate, path = playbook::FILE),
            None => say!("lessons-kept-general", path = playbook::FILE),
        };
        if let Some(offer) = changed.offer() {
            kept = kept.and(offer);
        }
        messages.push(Msg::Done(kept));
    }
    messages
}

fn read_file(wish: Wish, decider: &Decider) -> Result<ProjectFile, Phrase> {
    let root = decider.project.root();
    let mut problem = say!("reader-no-path");
    for path in wish.paths? {
        match decider.project.read_code_file(&path) {
            Ok(bytes) => {
                let inside = Path::new(&path)
                    .strip_prefix(root)
                    .map(|inside| inside.to_string_lossy().into_owned());
                let path = inside.unwrap_or(path);
                if picture::is_no_text(&path, &bytes) {
                    return Ok(ProjectFile {
                        path,
                        content: Content::Binary(bytes),
                        line: None,
                    });
                }
                let text = text::source(&bytes);
                return Ok(ProjectFile {
                    path,
                    line: wish.landing.line_in(&text),
                    content: Content::Text(text),
                });
            }
            Err(ReadError::Missing) => problem = ReadError::Missing.phrase(&path),
            Err(error) => return Err(error.phrase(&path)),
        }
    }
    Err(problem)
}
