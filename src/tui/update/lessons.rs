//! Keeping a note as a lesson, and marking the lessons beside the card.

use super::Update;
use crate::{
    base::say,
    model::Decision,
    playbook::{Delta, Vote},
    tui::{
        compose::pieces,
        message::Work,
        state::{Dialog, Target},
    },
};

impl Update<'_> {
    /// The open run's last revise or decline that came with notes.
    fn objection_with_notes(&self) -> Option<&Decision> {
        let open = self.state.open.as_ref()?;
        let mut decisions = self.state.history.of(&open.review.run.id);
        decisions.rfind(|decision| decision.sends_back() && !decision.notes.is_empty())
    }

    pub(super) fn keep_lesson(&mut self) {
        let Some(decision) = self.objection_with_notes() else {
            return self.tell(say!("lessons-no-note"));
        };
        let mut items = Vec::new();
        for note in &decision.notes {
            let lesson = Delta::Add {
                gate: Some(decision.gate),
                text: note.text.clone(),
            };
            items.push((
                pieces::note_summary(note, &self.state.locale),
                Target::Lesson(lesson),
            ));
        }
        self.pick_unless_alone(say!("pick-lesson"), items);
    }

    /// The dialog has a list of its own, which votes neither shorten nor reorder.
    pub(super) fn show_lessons(&mut self) {
        let Some(open) = &self.state.open else { return };
        let lessons = open.review.lessons.clone();
        if lessons.is_empty() {
            self.tell(say!("lessons-none-here"));
        } else {
            self.state.dialog = Some(Dialog::Lessons { lessons, at: 0 });
        }
    }

    /// One review gives a lesson one vote, which it may change.
    pub(super) fn vote(&mut self, vote: Vote) {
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
