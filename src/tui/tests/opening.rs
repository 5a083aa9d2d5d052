//! Work takes time. These tests hold its answers back, and act in between.

use super::{USUAL, assert_shows, text};
use crate::{
    demo::SHOWCASE,
    internal::demo_decider,
    project::watch::Feed,
    review::Decider,
    tui::{
        Screen, Script,
        input::Timing,
        message::{Effect, Given, Msg, Work},
        script::key,
        state::Pane,
        update::update,
    },
};
use std::{collections::VecDeque, fs};
use uuid::Uuid;

/// A console whose readings are made at once and arrive when the test says so.
struct Console<'a> {
    decider: &'a Decider,
    script: Script<'a>,
    under_way: VecDeque<Msg>,
    is_slow: fn(&Work) -> bool,
}

impl<'a> Console<'a> {
    fn at(screen: Screen, decider: &'a Decider) -> Console<'a> {
        let mut script = Script::live(decider, USUAL);
        script.show(screen, &SHOWCASE.into());
        Console {
            decider,
            script,
            under_way: VecDeque::new(),
            is_slow: |work| matches!(work, Work::Read(_)),
        }
    }

    fn send(&mut self, msg: Msg) {
        let given = Given {
            now: self.script.state.now,
            fresh_id: Uuid::new_v4(),
        };
        for effect in update(&mut self.script.state, msg, given) {
            if matches!(&effect, Effect::Work(job) if (self.is_slow)(&job.work)) {
                self.under_way.extend(self.script.perform(effect));
                continue;
            }
            for answer in self.script.perform(effect) {
                self.send(answer);
            }
        }
    }

    fn press(&mut self, keys: &str) {
        for character in keys.chars() {
            self.send(Msg::Input(key(character), Timing::InTime));
        }
    }

    fn notice_files(&mut self) {
        let mut feed = Feed::new(&self.decider.project, Vec::new());
        feed.read_all();
        self.send(crate::tui::work::project_news(
            self.decider,
            feed.snapshot(),
        ));
    }

    fn answers_arrive(&mut self) {
        assert!(!self.under_way.is_empty());
        while let Some(reading) = self.under_way.pop_front() {
            self.send(reading);
        }
    }

    fn change_document(&mut self) {
        let catalog = &self.script.state.checkouts.project().catalog;
        let run = catalog.get(&SHOWCASE.into()).unwrap();
        let document = run
            .situation
            .document_for(run.situation.ready().unwrap())
            .unwrap();
        fs::write(
            self.decider.project.root().join(&*document.path),
            "# Another design\n",
        )
        .unwrap();
        self.notice_files();
    }
}

fn with_console(screen: Screen, test: fn(Console)) {
    let scratch = tempfile::tempdir().unwrap();
    let decider = demo_decider(scratch.path(), "en").unwrap();
    test(Console::at(screen, &decider));
}

#[test]
fn keys_typed_meanwhile_neither_filter_the_inbox_nor_answer_the_card() {
    for keys in ["1\rSD\r", "2\r\x13", "j\r", "4\r"] {
        let scratch = tempfile::tempdir().unwrap();
        let decider = demo_decider(scratch.path(), "en").unwrap();
        let mut console = Console::at(Screen::Inbox, &decider);
        console.press("\r");
        console.press(keys);
        assert_eq!(console.script.state.inbox.filter, None);
        console.answers_arrive();
        assert_shows(&console.script, "4 Cancel");
        assert!(!text(&console.script).contains('›'), "{keys:?}");
        assert!(decider.store.history().decisions.is_empty());
    }
}

#[test]
fn keys_that_answer_nothing_reach_the_run() {
    with_console(Screen::Inbox, |mut console| {
        console.press("\r\t");
        console.answers_arrive();
        assert_eq!(console.script.state.open.unwrap().pane, Pane::Reader);
    });
}

#[test]
fn keys_typed_while_a_version_is_taken_up_do_not_answer_it() {
    with_console(Screen::Card, |mut console| {
        console.press("r1\rSD\r");
        console.answers_arrive();
        assert_shows(&console.script, "4 Cancel");
        assert!(console.decider.store.history().decisions.is_empty());
    });
}

#[test]
fn a_slow_opening_says_so_and_can_be_given_up() {
    with_console(Screen::Inbox, |mut console| {
        let inbox = text(&console.script);
        console.press("\r");
        assert_eq!(text(&console.script), inbox);
        console.send(Msg::Tick);
        assert_shows(&console.script, "reading runs…");
        console.press("\x1b");
        console.answers_arrive();
        assert_eq!(text(&console.script), inbox);
    });
}

#[test]
fn a_reading_does_not_reopen_the_run_that_the_person_has_left() {
    with_console(Screen::Card, |mut console| {
        console.change_document();
        console.press("\x1b");
        console.answers_arrive();
        assert!(console.script.state.open.is_none());
    });
}

#[test]
fn a_change_during_the_opening_is_not_missed() {
    with_console(Screen::Inbox, |mut console| {
        console.press("\r");
        console.change_document();
        console.answers_arrive();
        assert_shows(&console.script, "SD.md changed while this card was open");
    });
}

#[test]
fn a_reading_does_not_bring_back_a_deleted_note() {
    with_console(Screen::Card, |mut console| {
        console.press("Cx");
        console.notice_files();
        console.press("\x7f\x1b");
        console.answers_arrive();
        assert_eq!(console.script.state.open.unwrap().review.shown.notes, []);
    });
}

#[test]
fn an_ending_appears_together_with_the_run_as_it_is_afterwards() {
    with_console(Screen::Card, |mut console| {
        console.press("1\rSD\r");
        console.notice_files();
        assert!(!text(&console.script).contains("Recorded"));
        console.answers_arrive();
        assert_shows(&console.script, "Recorded");
        assert!(!text(&console.script).contains("changed while"));
        assert_eq!(
            console
                .script
                .state
                .open
                .unwrap()
                .review
                .situation()
                .ready(),
            None
        );
    });
}

#[test]
fn typing_goes_on_while_a_draft_is_saved_and_leaving_waits_for_it() {
    with_console(Screen::Card, |mut console| {
        console.is_slow = |work| matches!(work, Work::SaveDraft { .. } | Work::Read(_));
        console.press("CWhy?");
        assert_shows(&console.script, "Why?");
        console.press("\x1b\x1b");
        assert!(console.script.state.open.is_some());
        console.answers_arrive();
        assert!(console.script.state.open.is_none());
        let (drafts, _) = console.decider.store.drafts(&SHOWCASE.into());
        assert_eq!(drafts[0].text, "Why?");
    });
}

fn with_slow_layout(test: fn(Console)) {
    let scratch = tempfile::tempdir().unwrap();
    let decider = demo_decider(scratch.path(), "en").unwrap();
    let mut console = Console::at(Screen::Reader, &decider);
    console.is_slow = |work| matches!(work, Work::LayOut(_));
    test(console);
}

#[test]
fn keys_go_on_in_the_old_rows_while_a_new_version_is_laid_out() {
    with_slow_layout(|mut console| {
        console.change_document();
        console.press("j");
        assert!(console.script.state.open.as_ref().unwrap().reader.cursor > 0);
        assert!(!text(&console.script).contains("Another design"));
        console.answers_arrive();
        assert_shows(&console.script, "Another design");
    });
}

#[test]
fn a_page_can_be_left_before_its_rows_have_come() {
    with_slow_layout(|mut console| {
        let document = text(&console.script);
        console.press("i?");
        assert_shows(&console.script, "Keys");
        console.press("\x1b\x1b");
        console.answers_arrive();
        assert_eq!(text(&console.script), document);
    });
}

#[test]
fn a_key_for_rows_that_have_not_come_acts_on_them_when_they_do() {
    with_slow_layout(|mut console| {
        console.press("iG");
        console.answers_arrive();
        let reader = &console.script.state.open.as_ref().unwrap().reader;
        assert_eq!(reader.cursor + 1, reader.layout.lines.len());
        assert!(reader.cursor > 0);
    });
}

#[test]
fn no_confirmation_opens_beside_the_rows_of_an_earlier_version() {
    with_slow_layout(|mut console| {
        console.change_document();
        console.press("r1\r");
        assert!(console.script.state.dialog.is_none());
        console.answers_arrive();
        assert!(console.script.state.is_confirming());
        let reader = &console.script.state.open.as_ref().unwrap().reader;
        assert_eq!(*reader.layout.source, "# Another design\n");
    });
}

#[test]
fn ctrl_c_lets_a_note_that_was_typed_ahead_be_saved() {
    with_slow_layout(|mut console| {
        console.press("i\x1bcWhy?\x03");
        console.answers_arrive();
        let (drafts, _) = console.decider.store.drafts(&SHOWCASE.into());
        assert_eq!(drafts[0].text, "Why?");
    });
}
