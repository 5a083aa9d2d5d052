//! Which lessons matter to a review, and which say the same.

use super::{
    Lesson, Playbook, alike,
    words::{self, Words},
};
use crate::gate::Gate;
use std::{cmp::Reverse, collections::BTreeMap};

/// A vote is worth this many percent of words in common with the context.
const POINTS_PER_VOTE: usize = 10;
const MOST_VOTES_COUNTED: u64 = 5;

impl Playbook {
    /// The lessons for `gate` that have not been voted harmful: the gate's own first, then by what
    /// they have in common with `context` and by their votes, then the newest.
    pub fn relevant(&self, gate: Gate, context: impl FnOnce() -> String) -> Vec<Lesson> {
        let mut lessons = Vec::new();
        for lesson in self.lessons() {
            if lesson.holds_at(gate) && !lesson.is_harmful() {
                lessons.push(lesson.clone());
            }
        }
        // The context can be a whole document, so it is made only if there is something to order.
        if lessons.len() > 1 {
            let context = words::of(&context());
            lessons.reverse();
            lessons.sort_by_cached_key(|lesson| {
                (lesson.gate.is_none(), Reverse(points(lesson, &context)))
            });
        }
        lessons
    }

    /// Pairs that say nearly the same, the earlier one first.
    pub fn near_duplicates(&self) -> Vec<[&Lesson; 2]> {
        let mut by_gate: BTreeMap<Option<Gate>, Vec<(usize, &Lesson)>> = BTreeMap::new();
        for (place, lesson) in self.lessons().enumerate() {
            let of_gate = by_gate.entry(lesson.gate).or_default();
            of_gate.push((place, lesson));
        }
        let mut pairs = BTreeMap::new();
        for lessons in by_gate.into_values() {
            let texts: Vec<_> = lessons.iter().map(|(_, lesson)| &lesson.words).collect();
            for (earlier, later) in alike::pairs(&texts) {
                pairs.insert(lessons[later].0, [lessons[earlier].1, lessons[later].1]);
            }
        }
        pairs.into_values().collect()
    }

    /// Another lesson that says nearly the same as `lesson`.
    pub(super) fn similar_to(&self, lesson: &Lesson) -> Option<&Lesson> {
        self.lessons()
            .find(|other| other.id != lesson.id && other.resembles(lesson))
    }
}

fn points(lesson: &Lesson, context: &Words) -> usize {
    let balance = lesson.helpful.saturating_sub(lesson.harmful);
    let votes = balance.min(MOST_VOTES_COUNTED);
    words::share(&lesson.words, context) + POINTS_PER_VOTE * votes as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_most_relevant_lessons_come_first_and_harmful_ones_not_at_all() {
        let playbook = Playbook::parse(
            "## STRATEGIES & INSIGHTS\n[sai-00001] helpful=9 harmful=0 :: Keep it short\n## Gate SD\n\
             [sd-00002]helpful=0harmful=0::Say how long exported files are kept\n[sd-00003] helpful=2 harmful=1 :: Name the rollback step\n\
             [sd-00004] helpful=1 harmful=1 :: Export files twice\n## TP\n[tp-00005] helpful=0 harmful=0 :: Test the export\n",
        );
        let ids = |context: &str| {
            playbook
                .relevant(Gate::Sd, || context.to_owned())
                .into_iter()
                .map(|lesson| lesson.id)
                .collect::<Vec<_>>()
        };
        assert_eq!(
            ids("Export files are kept."),
            ["sd-00002", "sd-00003", "sai-00001"]
        );
        assert_eq!(
            ids("A new login page."),
            ["sd-00003", "sd-00002", "sai-00001"]
        );
    }
}
