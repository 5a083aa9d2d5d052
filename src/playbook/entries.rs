//! ACE's text playbook. A delta touches its own line; every other line keeps its bytes. No I/O.

use super::{
    FILE,
    words::{self, Words},
};
use crate::{
    base::{
        Phrase, say,
        text::{excerpt, harmless},
    },
    gate::Gate,
};
use serde::Serialize;
use std::cmp::Reverse;

const LONGEST: usize = 1000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Lesson {
    pub id: String,
    /// The gate that its section's heading names. Without one it holds at every gate.
    pub gate: Option<Gate>,
    pub helpful: u64,
    pub harmful: u64,
    pub text: String,
    #[serde(skip)]
    words: Words,
}

impl Lesson {
    fn parse(line: &str, gate: Option<Gate>) -> Option<Lesson> {
        let (id, rest) = line.strip_prefix('[')?.split_once(']')?;
        let (counters, text) = rest.split_once("::")?;
        let (helpful, harmful) = counters
            .trim()
            .strip_prefix("helpful=")?
            .split_once("harmful=")?;
        let (helpful, harmful) = (helpful.trim().parse().ok()?, harmful.parse().ok()?);
        Some(Lesson {
            id: id.to_owned(),
            gate,
            helpful,
            harmful,
            text: text.trim().to_owned(),
            words: words::of(text),
        })
    }

    pub fn line(&self) -> String {
        format!(
            "[{}] helpful={} harmful={} :: {}",
            self.id, self.helpful, self.harmful, self.text
        )
    }

    pub fn is_harmful(&self) -> bool {
        self.harmful > 0 && self.harmful >= self.helpful
    }

    pub fn holds_at(&self, gate: Gate) -> bool {
        self.gate.is_none_or(|own| own == gate)
    }

    pub fn resembles(&self, other: &Lesson) -> bool {
        self.gate == other.gate && words::are_alike(&self.words, &other.words)
    }

    fn counter(&mut self, vote: Vote) -> &mut u64 {
        match vote {
            Vote::Helpful => &mut self.helpful,
            Vote::Harmful => &mut self.harmful,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Vote {
    Helpful,
    Harmful,
}

#[derive(Clone, Debug)]
pub enum Delta {
    Add {
        gate: Option<Gate>,
        text: String,
    },
    /// `instead_of` takes back a vote from the same review.
    Vote {
        id: String,
        vote: Vote,
        instead_of: Option<Vote>,
    },
    Reword {
        id: String,
        text: String,
    },
    Remove {
        id: String,
    },
    /// The earlier entry keeps its id, its place and, without a new `text`, its wording. The votes are added up.
    Merge {
        ids: [String; 2],
        text: Option<String>,
    },
}

#[derive(Clone, Debug, Default)]
pub struct Playbook {
    /// Each line with its line end, and the lesson that it is.
    lines: Vec<(String, Option<Lesson>)>,
}

fn bare(line: &str) -> &str {
    line.trim_start_matches('\u{feff}').trim()
}

fn heading(line: &str) -> Option<&str> {
    bare(line).strip_prefix("##").map(str::trim)
}

fn gate_of(heading: &str) -> Option<Gate> {
    heading
        .split(|c: char| !c.is_alphanumeric())
        .find_map(Gate::named)
}

/// A lesson is one line.
fn wording(text: &str) -> Result<String, Phrase> {
    match harmless(&excerpt(text, usize::MAX)).trim() {
        "" => Err(say!("lessons-empty-text")),
        long if long.chars().count() > LONGEST => Err(say!("lessons-too-long", limit = LONGEST)),
        line => Ok(line.to_owned()),
    }
}

impl Playbook {
    pub fn parse(text: &str) -> Playbook {
        let mut gate = None;
        let line = |line: &str| {
            gate = heading(line).map_or(gate, gate_of);
            (line.to_owned(), Lesson::parse(bare(line), gate))
        };
        Playbook {
            lines: text.split_inclusive('\n').map(line).collect(),
        }
    }

    pub fn text(&self) -> String {
        self.lines.iter().map(|(line, _)| line.as_str()).collect()
    }

    pub fn lessons(&self) -> impl Iterator<Item = &Lesson> {
        self.lines.iter().filter_map(|(_, lesson)| lesson.as_ref())
    }

    /// Lines that were probably meant as entries and are none, and ids that stand twice.
    pub fn problems(&self) -> impl Iterator<Item = Phrase> {
        let meant = |line: &str| {
            line.contains('[') && line.to_lowercase().contains("helpful") && line.contains('=')
        };
        let odd = self
            .lines
            .iter()
            .zip(1..)
            .filter(move |((line, lesson), _)| lesson.is_none() && meant(line));
        let mut ids = std::collections::BTreeSet::new();
        let twice = self
            .lessons()
            .filter(move |lesson| !ids.insert(&lesson.id))
            .filter_map(|lesson| self.find(&lesson.id).err());
        odd.map(|(_, line): (_, usize)| say!("lessons-malformed", path = FILE, line = line))
            .chain(twice)
    }

    /// The lessons for `gate` that have not been voted harmful: the gate's own first, then by what they have in
    /// common with `context` and by their votes, then the newest.
    pub fn relevant(&self, gate: Gate, context: impl FnOnce() -> String) -> Vec<Lesson> {
        let mut lessons: Vec<_> = self
            .lessons()
            .filter(|lesson| lesson.holds_at(gate) && !lesson.is_harmful())
            .cloned()
            .collect();
        if lessons.len() > 1 {
            let context = words::of(&context());
            lessons.reverse();
            lessons.sort_by_cached_key(|lesson| {
                let votes = 10 * (lesson.helpful - lesson.harmful).min(5) as usize;
                (
                    lesson.gate.is_none(),
                    Reverse(words::share(&lesson.words, &context) + votes),
                )
            });
        }
        lessons
    }

    /// Pairs that say nearly the same, the earlier one first.
    pub fn near_duplicates(&self) -> Vec<[&Lesson; 2]> {
        let all: Vec<_> = self.lessons().collect();
        (0..all.len())
            .filter_map(|at| {
                Some([
                    *all[..at]
                        .iter()
                        .find(|earlier| earlier.resembles(all[at]))?,
                    all[at],
                ])
            })
            .collect()
    }

    /// Two entries can share an id after a merge in version control; then neither is guessed.
    fn find(&self, id: &str) -> Result<(usize, Lesson), Phrase> {
        let mut found = self
            .lines
            .iter()
            .enumerate()
            .filter_map(|(at, (_, lesson))| {
                Some((at, lesson.as_ref().filter(|lesson| lesson.id == id)?))
            });
        match (found.next(), found.next()) {
            (Some((at, lesson)), None) => Ok((at, lesson.clone())),
            (Some((first, _)), Some((second, _))) => Err(say!(
                "lessons-id-twice",
                path = FILE,
                id = id,
                first = first + 1,
                second = second + 1
            )),
            (None, _) => Err(say!("lessons-unknown", path = FILE, id = id)),
        }
    }

    /// Returns the lesson that the delta was about. After an error nothing has changed.
    pub fn apply(&mut self, delta: &Delta) -> Result<Lesson, Phrase> {
        match delta {
            Delta::Add { gate, text } => Ok(self.add(*gate, wording(text)?)),
            Delta::Vote {
                id,
                vote,
                instead_of,
            } => {
                let (at, mut lesson) = self.find(id)?;
                for (vote, change) in [(Some(*vote), 1), (*instead_of, -1)] {
                    if let Some(counter) = vote.map(|vote| lesson.counter(vote)) {
                        *counter = counter.saturating_add_signed(change);
                    }
                }
                Ok(self.put(at, lesson))
            }
            Delta::Reword { id, text } => {
                let (at, lesson) = self.find(id)?;
                Ok(self.put(
                    at,
                    Lesson {
                        text: wording(text)?,
                        ..lesson
                    },
                ))
            }
            Delta::Remove { id } => self.find(id).map(|(at, lesson)| {
                self.lines.remove(at);
                lesson
            }),
            Delta::Merge {
                ids: [one, other], ..
            } if one == other => Err(say!("lessons-merge-same")),
            Delta::Merge {
                ids: [one, other],
                text,
            } => {
                let mut pair = [self.find(one)?, self.find(other)?];
                pair.sort_by_key(|(at, _)| *at);
                let [(at, mut kept), (later, gone)] = pair;
                if kept.gate != gone.gate {
                    return Err(say!("lessons-merge-gates"));
                }
                kept.text = text.as_deref().map_or(Ok(kept.text), wording)?;
                (kept.helpful, kept.harmful) = (
                    kept.helpful.saturating_add(gone.helpful),
                    kept.harmful.saturating_add(gone.harmful),
                );
                self.lines.remove(later);
                Ok(self.put(at, kept))
            }
        }
    }

    fn put(&mut self, at: usize, mut lesson: Lesson) -> Lesson {
        lesson.words = words::of(&lesson.text);
        let old = &self.lines[at].0;
        self.lines[at] = (
            old.replacen(bare(old), &lesson.line(), 1),
            Some(lesson.clone()),
        );
        lesson
    }

    /// A new entry ends its gate's section. The very same lesson is not added twice.
    fn add(&mut self, gate: Option<Gate>, text: String) -> Lesson {
        if let Some(known) = self
            .lessons()
            .find(|known| known.gate == gate && known.text == text)
        {
            return known.clone();
        }
        let end = if self
            .lines
            .first()
            .is_some_and(|(line, _)| line.ends_with("\r\n"))
        {
            "\r\n"
        } else {
            "\n"
        };
        let (name, slug) = gate.map_or(("OTHERS".to_owned(), "misc".to_owned()), |gate| {
            (gate.id().to_uppercase(), gate.id().to_lowercase())
        });
        let is_section = |line: &str| {
            heading(line).is_some_and(|title| {
                title.eq_ignore_ascii_case(&name) || (gate.is_some() && gate_of(title) == gate)
            })
        };
        let (at, mut new) = match self.lines.iter().position(|(line, _)| is_section(line)) {
            Some(start) => {
                let section = self
                    .lines
                    .iter()
                    .enumerate()
                    .skip(start + 1)
                    .take_while(|(_, (line, _))| heading(line).is_none());
                (
                    section
                        .filter(|(_, (line, _))| !bare(line).is_empty())
                        .last()
                        .map_or(start, |(at, _)| at)
                        + 1,
                    Vec::new(),
                )
            }
            None => {
                let gap = self
                    .lines
                    .last()
                    .is_some_and(|(line, _)| !bare(line).is_empty())
                    .then(|| end.to_owned());
                (
                    self.lines.len(),
                    gap.into_iter()
                        .chain([format!("## {name}{end}")])
                        .map(|line| (line, None))
                        .collect(),
                )
            }
        };
        if let Some((open, _)) = self.lines[..at]
            .last_mut()
            .filter(|(line, _)| !line.ends_with('\n'))
        {
            open.push_str(end);
        }
        let highest = self
            .lessons()
            .filter_map(|lesson| lesson.id.rsplit('-').next()?.parse::<u32>().ok())
            .max();
        let id = format!("{slug}-{:05}", u64::from(highest.unwrap_or(0)) + 1);
        let lesson = Lesson {
            id,
            gate,
            helpful: 0,
            harmful: 0,
            words: words::of(&text),
            text,
        };
        new.push((lesson.line() + end, Some(lesson.clone())));
        self.lines.splice(at..at, new);
        lesson
    }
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
