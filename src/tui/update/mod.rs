//! How one message changes the state. Nothing here reads a file, the clock or the terminal: what is
//! needed comes in the message, and what is to be done goes out as an effect.

mod answering;
mod card;
mod checkouts;
mod checks;
mod code;
mod consent;
mod dialog;
mod finder;
mod inbox;
mod input;
mod layout;
mod lessons;
mod links;
mod mouse;
mod note_states;
mod notes;
mod opening;
mod reader;
mod threads;

use super::{
    compose::geometry,
    message::{Effect, Given, Job, Msg, Work},
    state::{Dialog, Flash, OpenRun, State, Text},
};
use crate::{
    base::{Phrase, say, text::Tone},
    model::Checkout,
    present::code::ScopeChoice,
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
pub struct Update<'a> {
    pub state: &'a mut State,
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
            Msg::LaidOut(rows) => self.take_layout(*rows),
            Msg::Checked(clearance) => self.checked(clearance),
            Msg::Presented(result) => self.presented(result),
            Msg::Settled(settled) => self.settled(settled),
            Msg::Code(ticket, code) if self.state.tickets.is_open(ticket) => self.take_code(code),
            Msg::Code(..) => {}

            Msg::Bases(commits) => self.offer_bases(commits),
            Msg::Scopes(commits) => self.offer_scopes(commits),
            Msg::Commit(diff) => self.look_at(ScopeChoice::Commit(diff)),
            Msg::FileText(path, text) => self.take_file_text(&path, text),
            Msg::Files(files, reach) => self.offer_files(files, reach),
            Msg::Coloured(snippet, colours) => {
                if let Some(OpenRun { reader, .. }) = &mut self.state.open {
                    reader
                        .colours
                        .take(&snippet, colours, &reader.layout.source);
                }
            }
            Msg::Checking(running) => self.follow_checks(running),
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
    pub fn work(&mut self, work: Work) {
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

    pub fn flash(&mut self, tone: Tone, phrase: Phrase) {
        self.state.flash = Some(Flash { tone, phrase });
    }

    pub fn tell(&mut self, phrase: Phrase) {
        self.flash(Tone::Accent, phrase);
    }

    fn show_text(&mut self, text: Text) {
        self.state.dialog = Some(Dialog::text(text));
    }

    /// Brings what depends on the size up to date, so that drawing only has to read.
    fn arrange(&mut self) {
        self.arrange_checks();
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
