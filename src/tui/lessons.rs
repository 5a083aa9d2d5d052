//! Keeping a note as a lesson, and marking the lessons beside the card.

use super::{
    app::App,
    dialog::{Dialog, Target},
    effects::Work,
    pages,
};
use crate::{
    base::say,
    model::Decision,
    playbook::{Delta, Vote},
};

impl App {
    /// The open run's last revise or decline, if it came with notes.
    pub(super) fn objection_with_notes(&self) -> Option<&Decision> {
        self.history
            .of(&self.run()?.id)
            .rfind(|decision| decision.sends_back() && !decision.notes.is_empty())
    }

    pub(super) fn keep_lesson(&mut self) {
        let Some(decision) = self.objection_with_notes() else {
            return self.tell(say!("lessons-no-note"));
        };
        let lesson = |note: &crate::model::Note| Delta::Add {
            gate: Some(decision.gate),
            text: note.text.clone(),
        };
        match decision.notes.as_slice() {
            [only] => self.work(Work::Learn(lesson(only))),
            notes => {
                let items = notes.iter().map(|note| {
                    (
                        pages::note_summary(note, &self.locale),
                        Target::Lesson(lesson(note)),
                    )
                });
                self.dialog = Some(Dialog::Pick {
                    title: "pick-lesson",
                    items: items.collect(),
                    at: 0,
                });
            }
        }
    }

    /// The dialog has a list of its own, which votes neither shorten nor reorder.
    pub(super) fn show_lessons(&mut self) {
        match self
            .open
            .as_ref()
            .map(|open| open.review.lessons.clone())
            .filter(|lessons| !lessons.is_empty())
        {
            Some(lessons) => self.dialog = Some(Dialog::Lessons { lessons, at: 0 }),
            None => self.tell(say!("lessons-none-here")),
        }
    }

    /// One review gives a lesson one vote, which it may change.
    pub(super) fn vote(&mut self, vote: Vote) {
        let (Some(Dialog::Lessons { lessons, at }), Some(open)) = (&self.dialog, &mut self.open)
        else {
            return;
        };
        let Some((lesson, gate)) = lessons.get(*at).zip(open.review.ready()) else {
            return;
        };
        let instead_of = open.votes.insert((gate, lesson.id.clone()), vote);
        if instead_of != Some(vote) {
            self.work(Work::Learn(Delta::Vote {
                id: lesson.id.clone(),
                vote,
                instead_of,
            }));
        }
    }
}
