//! One question about one run: show the card, take the answer, and have it settled.

use super::{Consent, Plain, card_lines, input};
use crate::{
    agdf::presentation::Presentation,
    approve::Clearance,
    base::{Phrase, process, say, tty},
    gate::{Answer, Gate, Outcome},
    model::History,
    present::card,
    project::Run,
    review::{Asked, Ending, Review, Signing, WithNotes},
    store::Looked,
};
use std::{io, sync::Arc};

pub(super) struct Question<'a> {
    pub plain: &'a Plain<'a>,
    pub review: Review,
    history: Arc<History>,
    consent: Consent,
}

impl Plain<'_> {
    pub(super) fn ask_about(&self, run: &Run) -> io::Result<Asked> {
        let history = self.decider.store.history();
        let shown = self.decider.open(run.id(), &run.surroundings, &history);

        let mut question = Question {
            plain: self,
            review: Review::new(shown),
            history,
            consent: Consent::default(),
        };
        let ending = question.put()?;
        let run = &question.review.shown.run.listed;
        Ok(Asked::about(Some(run), ending))
    }
}

impl Question<'_> {
    fn put(&mut self) -> io::Result<Ending> {
        let plain = self.plain;
        if plain.attended && self.review.is_checking() {
            plain.say(&say!("busy-checking"))?;
            let clearance = plain.decider.check(&self.review.shown.run.listed);
            self.review.set_clearance(clearance);
        }
        if self.review.shown.awaits_code() {
            let code = plain
                .decider
                .read_code(&self.review.shown.run, &self.history);
            self.review.take_code(code);
        }
        self.print_card()?;
        if let Some(handover) = &self.review.shown.interrupted {
            let handover = handover.clone();
            if plain.attended
                && let Some(cause) = self.refusal_to_write()?
            {
                return Ok(Ending::nothing_to_decide("not_ready", cause));
            }
            return plain.offer_to_repeat(&handover);
        }
        let Some(gate) = self.review.ready() else {
            if plain.attended {
                self.print_drafts()?;
                self.offer_to_send_drafts()?;
            }
            return Ok(self.nothing_to_decide());
        };
        if !plain.attended {
            return Ok(Ending::Undecided(Outcome::NoResponse));
        }

        let mut presented = None;
        if matches!(self.review.shown.clearance, Clearance::Granted)
            && let Some(cause) = self.refusal_to_write()?
        {
            plain.say(&cause)?;
            self.review.set_clearance(Clearance::Refused(cause));
        }
        if matches!(self.review.shown.clearance, Clearance::Granted) {
            plain.say(&say!("busy-preparing"))?;
            let presentation = match plain.decider.present(self.review.bound()) {
                Ok(presentation) => presentation,
                Err(failure) => return Ok(Ending::Failed(failure)),
            };
            self.print_presentation(&presentation)?;
            presented = Some(presentation);
        }
        self.remember_and_warn()?;
        let _presence = plain.decider.store.attend();
        let answer = self.take_answer(gate)?;
        let ending = match answer.outcome(gate) {
            Outcome::Approve => self.approve(answer, presented)?,
            Outcome::Revise | Outcome::Decline if self.review.shown.only_signs() => {
                Ending::Undecided(Outcome::Cancel)
            }
            Outcome::Revise => self.send_back(answer, &say!("plain-note"))?,
            Outcome::Decline => self.send_back(answer, &say!("plain-reason"))?,
            _ => self.leave(answer),
        };
        // What was typed beyond the answer must not reach the shell.
        tty::discard_input();
        Ok(ending)
    }

    /// The person may read the document and work on notes first, as often as they like.
    fn take_answer(&mut self, gate: Gate) -> io::Result<Answer> {
        let (plain, run) = (self.plain, Arc::clone(self.review.bound()));
        let locale = &plain.decider.locale;
        let path = run.situation().document_for(gate).map(|it| &it.path);
        let document = path.and_then(|path| Some((path, run.text(path)?)));
        let mut is_first_prompt = true;
        loop {
            self.print_drafts()?;
            if let Some((path, _)) = &document {
                plain.say(&say!(
                    "plain-how-to-read",
                    file = path.file_name(),
                    word = say!("plain-read"),
                    note = say!("plain-note-word"),
                    suggest = say!("plain-suggest")
                ))?;
            }
            self.print_instructions(gate)?;
            tty::discard_input();
            let mut line = input::read_line(plain.stream)?;
            // One Enter too many for the pager or the walk must not end the question.
            while !is_first_prompt && line.as_deref() == Some("") {
                line = input::read_line(plain.stream)?;
            }
            is_first_prompt = false;
            let Some(line) = line else {
                return Ok(Answer::None);
            };
            if let Some((path, text)) = &document
                && (line == "read" || line == locale.get("plain-read"))
            {
                plain.page_through(path, text)?;
            } else if !self.take_note_command(&line)? {
                return Ok(input::answer_in(&line, locale));
            }
        }
    }

    fn nothing_to_decide(&self) -> Ending {
        let cause = say!("plain-nothing-to-decide");
        match self.review.shown.verdict().reason {
            Some(reason) => Ending::nothing_to_decide(reason.code(), cause),
            None => Ending::nothing_to_decide("not_ready", cause),
        }
    }

    fn print_card(&self) -> io::Result<()> {
        let (plain, shown) = (self.plain, &self.review.shown);
        let site = plain.labels.get(&shown.situation().checkout).cloned();
        let mut lines = card_lines(&plain.decider.observer(), shown, &self.history, site);
        lines.push(String::new());
        self.plain.stream.lines(lines)
    }

    fn print_presentation(&self, presentation: &Presentation) -> io::Result<()> {
        self.plain.say(&say!("confirm-presentation"))?;
        let mut lines = Vec::new();
        for line in presentation.text.lines() {
            lines.push(format!("  | {line}"));
        }
        lines.push(String::new());
        self.plain.stream.lines(lines)
    }

    /// Keeps the documents for later comparisons, and tells what is wrong with gatecard's state.
    fn remember_and_warn(&self) -> io::Result<()> {
        let (decider, run) = (self.plain.decider, &self.review.shown.run);
        let remembered = decider
            .store
            .remember(run.situation(), &run.contents, Looked::AtCard)
            .and_then(|()| decider.observer().note_start(run.situation()))
            .and_then(|()| decider.prune_texts());
        let problems = [self.history.problem.clone(), remembered.err()];
        for problem in problems.into_iter().flatten() {
            self.plain.warn(problem)?;
        }
        Ok(())
    }

    fn print_instructions(&self, gate: Gate) -> io::Result<()> {
        let (plain, shown) = (self.plain, &self.review.shown);
        if shown.notes.iter().any(|it| it.is_draft() || it.is_open()) {
            plain.say(&say!("plain-how-to-walk", word = say!("plain-notes")))?;
        }
        if shown.waiter.is_some() || shown.last_reply.is_some() {
            plain.say(&say!(
                "plain-how-to-ask",
                word = say!("plain-question-word"),
                reply = say!("plain-reply-word")
            ))?;
        }
        if self.review.withheld().is_none() {
            self.print_notes_to_close()?;
            if self.review.situation().accepts_deviations_at(gate) {
                self.plain.say(&say!("deviations-record"))?;
            }
            if self.review.shown.binds_code() {
                let summary = card::record_in_brief(&self.review, gate);
                let lines = summary.iter().map(|it| plain.decider.locale.say(it));
                plain.stream.lines(lines)?;
            }
            if let Signing::With(signer) = &self.review.shown.signing {
                self.plain.say(&signer.announcement())?;
            }
            if let Some(label) = self.plain.labels.get(&self.review.situation().checkout) {
                plain.say(&card::record_site(shown.situation(), label))?;
            }
            let value = gate.approval();
            self.plain.say(&say!("plain-exact", value = value))?;
        }
        self.plain.say(&say!("plain-others"))?;
        if shown.run.listed.revise_undoes_approvals() && !shown.only_signs() {
            self.plain.say(&say!("revise-undoes"))?;
        }
        self.plain.say(&say!("plain-unchanged"))
    }

    fn refusal_to_write(&mut self) -> io::Result<Option<Phrase>> {
        if !self.review.shown.approval_writes_in_checkout() {
            return Ok(None);
        }
        let decider = self.plain.decider;
        self.consent
            .refusal(&decider.project, &decider.locale, self.plain.stream)
    }

    fn approve(&mut self, answer: Answer, presented: Option<Presentation>) -> io::Result<Ending> {
        if let Some(cause) = self.review.withheld() {
            let cause = say!("result-not-recorded").and(cause);
            return Ok(Ending::nothing_to_decide("no_writer", cause));
        }
        if input::more_was_pasted() {
            return Ok(Ending::Undecided(Outcome::Invalid));
        }
        if let Some(cause) = self.refusal_to_write()? {
            return Ok(Ending::nothing_to_decide("not_ready", cause));
        }
        let with_notes = self.ask_whether_to_pass_notes()?;
        if presented.is_some() && !matches!(self.review.shown.signing, Signing::With(_)) {
            process::hold_back_signals();
            self.plain.say(&say!("busy-writing"))?;
        }
        let mut submission = self.review.answer(answer, presented, with_notes);
        if submission.signer().is_some() {
            // Ctrl-C is meant for `ssh-keygen`, and its end has to be told.
            process::hold_back_signals();
            self.plain.decider.sign(&mut submission, self.plain.stream);
        }
        Ok(self.plain.decider.settle(&submission))
    }

    fn ask_whether_to_pass_notes(&self) -> io::Result<WithNotes> {
        if !self.review.has_drafts_to_pass() {
            return Ok(WithNotes::No);
        }
        let word = say!("plain-yes");
        self.plain.say(&say!("plain-pass-notes", word = word))?;
        match input::read_line(self.plain.stream)? {
            Some(line) if input::is_yes(&line, &self.plain.decider.locale) => Ok(WithNotes::Yes),
            _ => Ok(WithNotes::No),
        }
    }

    /// Revise or decline, with more text for the general note.
    fn send_back(&mut self, answer: Answer, prompt: &Phrase) -> io::Result<Ending> {
        self.add_to_general_note(prompt)?;
        let shown = &self.review.shown;
        let (run, code) = (Arc::clone(&shown.run), shown.code.clone());
        let submission = self.review.send_back(answer, run, code);
        Ok(self.plain.decider.settle(&submission))
    }

    /// An answer that decides nothing still passes the validator, which may call it stale.
    fn leave(&self, answer: Answer) -> Ending {
        let decider = self.plain.decider;
        if answer != Answer::Cancel {
            return decider.settle(&self.review.answer(answer, None, WithNotes::No));
        }
        // A cancel says nothing about the files, so it cannot be stale.
        if let Some(gate) = self.review.gate_to_cancel(&self.history)
            && let Err(cause) = decider.store.note_cancel(self.review.run_id(), gate)
        {
            self.warn_in_passing(say!("plain-cancel-not-told").and(cause));
        }
        Ending::Undecided(Outcome::Cancel)
    }

    /// Warns after the answer has been given, and ignores failure: a terminal that has gone must not undo it.
    pub(super) fn warn_in_passing(&self, problem: Phrase) {
        let _ = self.plain.warn(problem);
    }
}
