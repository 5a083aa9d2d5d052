//! Keeping a note as a lesson, and marking the lessons beside the card.

use super::Update;
use crate::{
    base::say,
    playbook::{Delta, Vote},
    present::notes,
    tui::{
        message::Work,
        state::{Dialog, Target, Write},
    },
};

impl Update<'_> {
    /// The note under the cursor, or else one of those that have been sent, the open ones first.
    pub fn keep_lesson(&mut self) {
        let Some(open) = &self.state.open else { return };
        let mut candidates = Vec::from_iter(open.note_at_cursor());
        if candidates.is_empty() {
            candidates.extend(
                open.review
                    .shown
                    .notes
                    .iter()
                    .filter(|tracked| !tracked.is_draft()),
            );
            candidates.sort_by_key(|tracked| !tracked.is_open());
        }
        let mut items = Vec::new();
        for tracked in candidates {
            let lesson = Delta::Add {
                gate: tracked.gate.or(open.review.shown.gate()),
                text: tracked.note.text.clone(),
            };
            items.push((
                notes::summary(&tracked.note, &self.state.locale),
                Target::Lesson(lesson),
            ));
        }
        if items.is_empty() {
            return self.tell(say!("lessons-no-note"));
        }
        self.pick_unless_alone(say!("pick-lesson"), items);
    }

    /// The dialog has a list of its own, which votes neither shorten nor reorder.
    pub fn show_lessons(&mut self) {
        let Some(open) = &self.state.open else { return };
        let lessons = open.review.shown.lessons.clone();
        if lessons.is_empty() {
            self.tell(say!("lessons-none-here"));
        } else {
            self.state.dialog = Some(Dialog::Lessons { lessons, at: 0 });
        }
    }

    /// One review gives a lesson one vote, which it may change.
    pub fn vote(&mut self, vote: Vote) {
        if let Some(Dialog::Lessons { lessons, at }) = &self.state.dialog
            && !self.may_write(Write::Vote(vote, lessons.clone(), *at))
        {
            return;
        }
        let Some(Dialog::Lessons { lessons, at }) = &self.state.dialog else {
            return;
        };
        let Some(open) = &mut self.state.open else {
            return;
        };
        let (Some(lesson), Some(gate)) = (lessons.get(*at), open.review.ready()) else {
            return;
        };
        let id = lesson.id.clone();
        let instead_of = open.votes.insert((gate, id.clone()), vote);
        if instead_of != Some(vote) {
            self.work(Work::Learn(Delta::Vote {
                id,
                vote,
                instead_of,
            }));
        }
    }
}
