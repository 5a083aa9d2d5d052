//! `reply`: a script's reply to a note. It resolves nothing.

use super::{
    exit::{Abort, Code, CommandResult},
    settings::Settings,
};
use crate::{
    agent::replies,
    base::{output::Stream, say},
    model::{NoteNumber, NoteState},
    review::Observer,
};

pub fn reply(observer: &Observer, settings: &Settings, number: &str, text: &str) -> CommandResult {
    observer.project.require()?;
    let text = replies::bounded(text);
    if text.is_empty() {
        return Err(Abort::usage(say!("reply-empty")));
    }
    let unknown = || say!("reply-unknown", number = number);
    let parsed: NoteNumber = number.parse().map_err(|_| unknown())?;
    let history = observer.store.history();
    let mut notes = Vec::new();
    for run_id in history.run_ids() {
        if settings.run.as_ref().is_none_or(|named| named == run_id) {
            let sent = history.numbered_note(run_id, parsed);
            notes.extend(sent.map(|sent| (run_id, sent)));
        }
    }
    // Each run counts from N1, and an open note is meant before a resolved one.
    if notes.iter().any(|(_, sent)| sent.state == NoteState::Open) {
        notes.retain(|(_, sent)| sent.state == NoteState::Open);
    }
    let (run_id, sent) = match notes[..] {
        [] => return Err(unknown().into()),
        [only] => only,
        _ => {
            let runs: Vec<_> = notes.iter().map(|(id, _)| id.to_string()).collect();
            return Err(say!("reply-several", number = number, runs = runs.join(", ")).into());
        }
    };
    // Whoever replies to a note has heard it, but perhaps not what the person has added since.
    if !sent.heard
        && let Some(hearing) = history.hearing(run_id, std::slice::from_ref(&sent.note))
    {
        observer.store.mark_heard(&hearing)?;
    }
    let after = history.last_decision_id(run_id);
    observer
        .store
        .enter_replies(run_id, after, [(sent.note.id, text)].into(), None)?;
    Stream::Output.text(&observer.locale.say(&say!(
        "reply-kept",
        number = parsed.to_string(),
        run = run_id
    )))?;
    Ok(Code::Success)
}
