//! How one message changes the state. Nothing here reads a file, the clock or the terminal: what is
//! needed comes in the message, and what is to be done goes out as an effect.

mod answering;
mod card;
mod checkouts;
mod code;
mod dialog;
mod inbox;
mod input;
mod lessons;
mod links;
mod mouse;
mod notes;
mod opening;
mod reader;
mod walk;

use super::{
    compose::{card::is_too_small, geometry, margin, pages, reading},
    message::{Effect, Given, Job, Msg, Work},
    state::{Content, Dialog, Flash, OpenRun, Pane, State, Text},
};
use crate::{
    base::{Phrase, say, text::Tone},
    model::Checkout,
    present::{card::notes_page, document::WIDEST_PROSE},
    tui::compose::history,
};
use uuid::Uuid;

pub fn update(state: &mut State, msg: Msg, given: Given) -> Vec<Effect> {
    state.now = given.now;
    let mut update = Update {
        state,
        fresh_id: given.fresh_id,
        effects: Vec::new(),
    };
    // A key may lead into the part of a long document that has not been laid out yet.
    if update.state.is_laying_out() && matches!(msg, Msg::Input(..)) {
        update.arrange();
    }
    update.receive(msg);
    if update.state.checkouts.expire(given.now) {
        update.follow_list();
    }
    update.arrange();
    if !update.state.holds_keys() && !update.state.held.is_empty() {
        let held = std::mem::take(&mut update.state.held);
        update.request(Effect::Replay(held));
    }
    update.effects
}

/// The handling of one message. Each file of this module adds the steps for one topic.
struct Update<'a> {
    state: &'a mut State,
    fresh_id: Uuid,
    effects: Vec<Effect>,
}

impl Update<'_> {
    fn receive(&mut self, msg: Msg) {
        match msg {
            Msg::Input(input, timing) => self.input(input, timing),
            Msg::SeveralLines => self.refuse_lines(),
            Msg::Open(key) => self.open_run(key),
            Msg::Checkout(checkout, news) => self.follow_checkout(&checkout, news),
            Msg::Expected(places) => {
                for wanted in places {
                    self.state.checkouts.expect(wanted, self.state.now);
                }
            }
            Msg::Answered(path, trouble) => {
                self.state.checkouts.answered(&path, trouble);
                self.follow_list();
            }
            Msg::Finished(ticket, answers) => {
                let is_in_time = self.state.tickets.redeem(ticket);
                for answer in answers {
                    if is_in_time || answer.is_never_late() {
                        self.receive(answer);
                    }
                }
            }
            Msg::Preview(document) => self.take_preview(document),
            Msg::Signatures(checks) => (self.state.signatures, self.state.log) = (checks, None),
            Msg::Copies(answers) => {
                if let Some(problem) = self.state.checkouts.copies.take(answers) {
                    self.flash(Tone::Warning, problem);
                }
                self.follow_list();
            }
            Msg::DraftSaved(id) => self.draft_saved(id),
            Msg::NotesMoved(ids, state) => self.notes_moved(&ids, state),
            Msg::Read(reading) => self.take_reading(*reading),
            Msg::Checked(clearance) => self.checked(clearance),
            Msg::Presented(result) => self.presented(result),
            Msg::Settled(settled) => self.settled(settled),
            Msg::Code(ticket, code) if self.state.tickets.is_open(ticket) => self.take_code(code),
            Msg::Code(..) => {}

            Msg::Commits(commits) => self.offer_bases(commits),
            Msg::FileText(path, text) => self.take_file_text(&path, text),
            Msg::Files(files, reach) => self.offer_files(files, reach),
            Msg::Coloured(snippet, colours) => {
                if let Some(OpenRun { reader, .. }) = &mut self.state.open {
                    reader
                        .colours
                        .take(&snippet, colours, &reader.layout.source);
                }
            }
            Msg::Done(phrase) => self.flash(Tone::Good, phrase),
            Msg::Problem(problem) => self.flash(Tone::Warning, problem),
            Msg::Returned => {
                // What was typed for the other program is no answer, and it may have set a title.
                self.state.question_number += 1;
                self.state.title.clear();
            }
            Msg::QuitAfterWrite => self.state.quit_after_write = true,
            Msg::Tick => {
                self.state.ticks += 1;
                if let Some(opening) = &mut self.state.opening {
                    opening.is_slow = true;
                }
            }
        }
    }

    fn request(&mut self, effect: Effect) {
        self.effects.push(effect);
    }

    /// Asks for work in the checkout of the run on screen.
    fn work(&mut self, work: Work) {
        self.work_in(self.state.checkouts.checkout().clone(), work);
    }

    fn work_in(&mut self, checkout: Checkout, work: Work) {
        let (_, subject) = work.route();
        let ticket = subject.map(|subject| self.state.tickets.issue(subject));
        self.request(Effect::Work(Job {
            checkout,
            ticket,
            work,
        }));
    }

    fn flash(&mut self, tone: Tone, phrase: Phrase) {
        self.state.flash = Some(Flash { tone, phrase });
    }

    fn tell(&mut self, phrase: Phrase) {
        self.flash(Tone::Accent, phrase);
    }

    fn show_text(&mut self, text: Text) {
        self.state.dialog = Some(Dialog::text(text));
    }

    /// Brings what depends on the size up to date, so that drawing only has to read.
    fn arrange(&mut self) {
        self.arrange_reader();
        self.follow_shown_file();
        self.state
            .inbox
            .keep_in_view(geometry::inbox_rows(self.state.size));
        self.ask_for_preview();
        self.arrange_log();
        self.retitle_window();
    }

    /// A long history takes much longer to put together than to scroll.
    fn arrange_log(&mut self) {
        let columns = geometry::dialog_columns(self.state.size);
        if !matches!(
            self.state.dialog,
            Some(Dialog::Text {
                text: Text::Log,
                ..
            })
        ) {
            self.state.log = None;
        } else if self
            .state
            .log
            .as_ref()
            .is_none_or(|(_, made_for)| *made_for != columns)
        {
            self.state.log = Some((history::rows(self.state, columns), columns));
        }
    }

    fn arrange_reader(&mut self) {
        self.lay_out_reader();
        let Some(open) = &self.state.open else { return };
        let area = reading::area(self.state, open).filter(|_| !is_too_small(self.state));
        let (Some(area), Some(open)) = (area, &mut self.state.open) else {
            return;
        };
        let reader = &mut open.reader;
        reader.fit(area.text.height);
        reader.scroll_to_revealed();
        if self.state.dialog.is_none() && !reader.layout.files.is_empty() {
            open.seen.note(reader);
            open.code.was_seen |= reader.content == Content::Code && open.pane == Pane::Reader;
        }
        if let Some(shown) = reader.source_of(reader.visible()) {
            for snippet in reader.colours.ask(&reader.layout, &shown) {
                self.work(Work::Colour(snippet));
            }
        }
    }

    fn lay_out_reader(&mut self) {
        let Some(open) = &self.state.open else { return };
        let mut page = geometry::reader_page(self.state.size, open.pane);
        page.width -= reading::file_list_columns(self.state, open);
        if !open.reader.needs_layout(page.width) && !open.reader.notes_outdated {
            return self.renew_note(page.width.into());
        }
        if !open.reader.needs_layout(page.width) && open.reader.content != Content::Notes {
            return self.renew_margin(page.width.into());
        }
        let room = open.reader.room(page.width);
        let prepared = self
            .state
            .open
            .as_mut()
            .and_then(|open| open.reader.take_prepared(&open.review.run, room));
        let Some(open) = &self.state.open else { return };
        let laid_out = pages::lay_out(self.state, open, room, prepared);
        if let Some(open) = &mut self.state.open {
            open.reader.shown_digest = match &open.reader.content {
                Content::Document(path) => open.review.run.sources.text_digest(path).cloned(),
                _ => None,
            };
            open.reader.show(laid_out.layout, page);
            open.reader.outdated = !laid_out.is_whole;
        }
    }

    /// With many notes, renewing them all would be felt.
    fn renew_note(&mut self, columns: usize) {
        let Some(OpenRun { reader, review, .. }) = &mut self.state.open else {
            return;
        };
        let Some(id) = reader.outdated_note.take() else {
            return;
        };
        let (note, locale) = (review.note(id), &self.state.locale);
        if reader.content == Content::Notes {
            let page = notes_page(
                review,
                Vec::from_iter(note),
                locale,
                columns.min(WIDEST_PROSE),
            );
            return reader.replace_listed_note(id, page);
        }
        let listed = note.map(std::slice::from_ref).unwrap_or_default();
        let group = margin::notes(&reader.layout, review, listed, locale, columns).pop();
        reader.replace_note(id, group);
    }

    /// Laying a long document out again would take much longer.
    fn renew_margin(&mut self, columns: usize) {
        let Some(open) = &mut self.state.open else {
            return;
        };
        open.reader.remove_notes();
        let notes = margin::notes(
            &open.reader.layout,
            &open.review,
            &open.review.notes,
            &self.state.locale,
            columns,
        );
        open.reader.insert_notes(notes);
    }

    fn retitle_window(&mut self) {
        let count = self.state.inbox.waiting_count();
        let title = say!(
            "window-title",
            project = self.state.project_name(),
            count = count
        );
        let title = self.state.locale.say(&title);
        if title != self.state.title {
            self.state.title.clone_from(&title);
            self.request(Effect::Title(title));
        }
    }
}
