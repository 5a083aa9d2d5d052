//! Notes in plain text: writing them, going through them, and sending them where no gate is ready.

use super::{input, long_input, question::Question};
use crate::{
    base::{Phrase, say, tty},
    model::{Anchor, Note, NoteKind, NoteState, TrackedNote},
    present::{document::Layout, notes},
    review::{Draft, NoteAct, Noting},
};
use std::{io, ops::RangeInclusive, sync::Arc};
use uuid::Uuid;

/// Wide enough for any line, since the terminal does the wrapping.
const UNWRAPPED: usize = 1 << 20;

/// What a person can do to a note in the walk: in English, and the message with its translation.
const WORDS: [(&str, &str, NoteState); 3] = [
    ("resolve", "plain-resolve", NoteState::Resolved),
    ("reopen", "plain-reopen", NoteState::Open),
    ("withdraw", "plain-withdraw", NoteState::Withdrawn),
];

impl Question<'_> {
    /// Says whether `line` was one of the commands for notes.
    pub(super) fn take_note_command(&mut self, line: &str) -> io::Result<bool> {
        let locale = &self.plain.decider.locale;
        let (word, lines) = line.split_once(' ').unwrap_or((line, ""));
        let is = |english: &str, id: &str| word == english || word == locale.get(id);
        if is("notes", "plain-notes") && lines.is_empty() {
            self.walk()?;
        } else if is("note", "plain-note-word") {
            self.write_on_lines(
                say!("plain-note-word"),
                lines,
                add_text,
                &say!("plain-note"),
            )?;
        } else if is("question", "plain-question-word") {
            self.ask_agent(lines)?;
        } else if is("reply", "plain-reply-word") {
            self.reply_to(lines)?;
        } else if is("suggest", "plain-suggest") {
            let suggest = |note: &mut Note, text| note.suggestion = Some(text);
            self.write_on_lines(
                say!("plain-suggest"),
                lines,
                suggest,
                &say!("plain-wording"),
            )?;
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn write_on_lines(
        &mut self,
        word: Phrase,
        typed: &str,
        enter: fn(&mut Note, String),
        prompt: &Phrase,
    ) -> io::Result<()> {
        let Some((file, anchor)) = self.quote_lines(word, typed)? else {
            return Ok(());
        };
        let mut note = self.review.note_at(anchor.clone(), Uuid::new_v4());
        // A note that is on its way is not added to here.
        let known = self.review.shown.note(note.id);
        if known.is_some_and(|known| !known.is_draft()) {
            note = Note::new(anchor, "");
        }
        let written_on = self.review.shown.note(note.id).is_none().then_some(file);
        if self.write(Draft { note, written_on }, enter, prompt)? {
            self.plain.say(&say!("plain-note-kept"))?;
        }
        Ok(())
    }

    /// Prints the lines of the gate's document that were `typed` after `word`, or says what is wrong with them.
    fn quote_lines(&self, word: Phrase, typed: &str) -> io::Result<Option<(Noting, Anchor)>> {
        let Some(file) = self.document() else {
            self.plain.say(&say!("plain-no-document"))?;
            return Ok(None);
        };
        let count = file.text.lines().count();
        let Some(lines) = parse_lines(typed).filter(|lines| *lines.end() <= count) else {
            let question = say!("plain-which-lines", word = word, count = count);
            self.plain.say(&question)?;
            return Ok(None);
        };
        let written = file.written(&lines);
        let quoted = written.lines().map(|line| format!("  > {line}"));
        self.plain.stream.lines(quoted)?;
        let anchor = file.on_lines(&lines, 0);
        Ok(Some((file, anchor)))
    }

    fn ask_agent(&mut self, lines: &str) -> io::Result<()> {
        let (written_on, anchor) = match lines.trim() {
            "" => (None, Anchor::Review),
            lines => match self.quote_lines(say!("plain-question-word"), lines)? {
                Some((file, anchor)) => (Some(file), anchor),
                None => return Ok(()),
            },
        };
        let note = Note {
            kind: NoteKind::Question,
            ..Note::new(anchor, "")
        };
        self.write_in_thread(Draft { note, written_on }, &say!("plain-question"))
    }

    fn reply_to(&mut self, number: &str) -> io::Result<()> {
        self.read_notes_again();
        let wanted = number.trim().parse().ok();
        let mut sent = self.review.shown.notes.iter().filter(|it| !it.is_draft());
        let Some(tracked) = sent.find(|it| wanted.is_some() && it.note.number == wanted) else {
            let (word, notes) = (say!("plain-reply-word"), say!("plain-notes"));
            return self
                .plain
                .say(&say!("plain-which-note", word = word, notes = notes));
        };
        self.plain
            .stream
            .lines(note_lines([tracked], &self.plain.decider.locale))?;
        let reply = self
            .review
            .reply_to(&tracked.note, tracked.note.kind, Uuid::new_v4());
        self.write_in_thread(reply.into(), &say!("plain-reply"))
    }

    /// Takes a question, which goes out at once, or a reply, which waits for the next revise.
    fn write_in_thread(&mut self, mut draft: Draft, prompt: &Phrase) -> io::Result<()> {
        self.plain.say(prompt)?;
        let typed = long_input::read_note(self.plain.stream)?;
        add_text(&mut draft.note, typed.text);
        let is_saved = !draft.note.is_empty() && self.save(&draft);
        if typed.is_interrupted {
            return tty::interrupt();
        }
        if draft.note.asks() && !draft.note.is_empty() {
            if self.act(NoteAct::SendNow(draft.note))? {
                self.read_notes_again();
                self.plain
                    .say(&say!("plain-question-sent", word = say!("plain-notes")))?;
            }
        } else if is_saved {
            self.plain.say(&say!("plain-note-kept"))?;
        }
        Ok(())
    }

    pub(super) fn add_to_general_note(&mut self, prompt: &Phrase) -> io::Result<()> {
        let note = self.review.note_at(Anchor::Review, Uuid::new_v4());
        self.write(note.into(), add_text, prompt)?;
        Ok(())
    }

    /// The note is a draft first, so that it outlives a `stale` or Ctrl-C. Says whether it is saved.
    fn write(
        &mut self,
        mut draft: Draft,
        enter: fn(&mut Note, String),
        prompt: &Phrase,
    ) -> io::Result<bool> {
        self.plain.say(prompt)?;
        let typed = long_input::read_note(self.plain.stream)?;
        let mut is_saved = false;
        if !typed.text.is_empty() {
            // Another console may have written on while this one waited.
            self.read_notes_again();
            let stored = self.review.shown.note(draft.note.id);
            if let Some(stored) = stored.filter(|stored| stored.is_draft()) {
                draft.note = stored.note.clone();
            } else if draft.written_on.is_none() {
                draft.note = Note::new(draft.note.anchor, "");
            }
            enter(&mut draft.note, typed.text);
            is_saved = self.save(&draft);
        }
        if typed.is_interrupted {
            tty::interrupt()?;
        }
        Ok(is_saved)
    }

    fn save(&mut self, draft: &Draft) -> bool {
        let before = self.review.keep_draft(draft);
        let decider = self.plain.decider;
        if let Err(cause) = decider.save_draft(self.review.run_id(), draft, before.as_ref()) {
            self.warn_in_passing(say!("plain-note-not-kept").and(cause));
            return false;
        }
        self.review.saved(draft.note.id);
        true
    }

    fn read_notes_again(&mut self) {
        self.plain.decider.renew_notes(&mut self.review);
    }

    fn document(&self) -> Option<Noting> {
        let run = &self.review.shown.run;
        let gate = self.review.shown.gate()?;
        let path = &run.situation().document_for(gate)?.path;
        let text = Arc::new(run.text(path)?.into_owned());
        Some(Noting::new(path.clone(), text, run))
    }

    fn walk(&mut self) -> io::Result<()> {
        self.read_notes_again();
        let mut listed = self.review.shown.notes.clone();
        // Those of earlier gates are in `show --screen notes`.
        listed.retain(|tracked| {
            tracked.state != NoteState::Resolved || tracked.gate == self.review.shown.gate()
        });
        listed.sort_by_key(|tracked| tracked.state == NoteState::Resolved);
        if listed.is_empty() {
            return self.plain.say(&say!("notes-none"));
        }
        for tracked in &listed {
            self.plain
                .stream
                .lines(note_lines([tracked], &self.plain.decider.locale))?;
            if !self.ask_about_note(tracked)? {
                break;
            }
        }
        let count = self.review.shown.open_notes().count();
        self.plain.say(&say!("walk-done", count = count))
    }

    /// Says whether the person wants to go on.
    fn ask_about_note(&mut self, tracked: &TrackedNote) -> io::Result<bool> {
        let locale = &self.plain.decider.locale;
        let acts: Vec<_> = WORDS
            .into_iter()
            .filter_map(|(english, id, state)| {
                Some((english, locale.get(id), act(tracked, state)?))
            })
            .collect();
        let words: Vec<_> = acts.iter().map(|(_, word, _)| word.as_str()).collect();
        let words = words.join(" / ");
        loop {
            self.plain.say(&say!("plain-walk", words = &words))?;
            let line = match input::read_line(self.plain.stream)? {
                Some(line) if line.is_empty() => return Ok(true),
                Some(line) if line != "q" => line,
                _ => return Ok(false),
            };
            if let Some((_, _, act)) = acts
                .iter()
                .find(|(english, word, _)| line == *english || line == *word)
            {
                self.act(act.clone())?;
                return Ok(true);
            }
        }
    }

    /// Says whether it is done.
    fn act(&mut self, act: NoteAct) -> io::Result<bool> {
        let (decider, run) = (self.plain.decider, &self.review.shown.run);
        let done = decider.act_on_notes(run, &decider.store.history(), act);
        match &done {
            Ok((ids, state)) => {
                for &id in ids {
                    self.review.set_state(id, *state);
                }
            }
            Err(problem) => self.plain.warn(problem.clone())?,
        }
        Ok(done.is_ok())
    }

    /// Offers to send the drafts of a run at which no gate is ready. Without drafts nothing is asked.
    pub(super) fn offer_to_send_drafts(&mut self) -> io::Result<()> {
        if self.review.shown.drafts().next().is_none() {
            return Ok(());
        }
        self.plain
            .say(&say!("plain-send-drafts", word = say!("plain-yes")))?;
        tty::discard_input();
        let line = input::read_line(self.plain.stream)?.unwrap_or_default();
        if input::is_yes(&line, &self.plain.decider.locale)
            && self.act(NoteAct::SendDrafts(self.review.own_drafts()))?
        {
            self.plain.say(&say!("plain-drafts-sent"))?;
        }
        Ok(())
    }

    /// The last thing before the question, as the confirmation has it.
    pub(super) fn print_notes_to_close(&self) -> io::Result<()> {
        let count = self.review.shown.open_notes().count();
        if count == 0 {
            return Ok(());
        }
        self.plain
            .warn(say!("notes-approval-closes", count = count))?;
        self.print_summaries(self.review.shown.open_notes())
    }

    pub(super) fn print_drafts(&self) -> io::Result<()> {
        let count = self.review.shown.drafts().count();
        if count == 0 {
            return Ok(());
        }
        self.plain.say(&say!("plain-drafts", count = count))?;
        self.print_summaries(self.review.shown.drafts())
    }

    fn print_summaries<'n>(&self, listed: impl Iterator<Item = &'n Note>) -> io::Result<()> {
        let locale = &self.plain.decider.locale;
        self.plain
            .stream
            .lines(listed.map(|note| format!("  {}", notes::summary(note, locale).text())))
    }
}

/// Each note with its passage or its change.
pub fn note_lines<'a>(
    listed: impl IntoIterator<Item = &'a TrackedNote>,
    locale: &crate::locale::Locale,
) -> Vec<String> {
    let mut layout = Layout::default();
    notes::add_listed(&mut layout, listed, locale, UNWRAPPED);
    let lines = layout.lines.iter();
    lines.map(|line| line.row.text().to_owned()).collect()
}

fn add_text(note: &mut Note, text: String) {
    note.text = format!("{}\n{text}", note.text).trim().to_owned();
}

/// What takes the note to `state`, if anything can.
fn act(tracked: &TrackedNote, state: NoteState) -> Option<NoteAct> {
    match (tracked.state, state) {
        (NoteState::Open, NoteState::Resolved) => Some(NoteAct::Resolve(tracked.note.id)),
        (NoteState::Resolved, NoteState::Open) => Some(NoteAct::Reopen(tracked.note.id)),
        (_, NoteState::Withdrawn) if tracked.is_the_persons_own() => {
            Some(NoteAct::Withdraw(tracked.note.clone()))
        }
        _ => None,
    }
}

/// Parses `12` or `12-14`.
fn parse_lines(text: &str) -> Option<RangeInclusive<usize>> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    match (first.trim().parse(), last.trim().parse()) {
        (Ok(first @ 1..), Ok(last)) if first <= last => Some(first..=last),
        _ => None,
    }
}
