//! The plain front end: no escape codes and no redraws. It prints the card and reads one line.

use crate::{
    agdf::{Catalog, Run, Selection},
    approve::Clearance,
    base::{
        Phrase,
        output::Stream,
        say,
        text::{self, Tone},
        tty,
    },
    gate::{Answer, Gate, Outcome},
    locale::Locale,
    model::Note,
    present::{
        card::{self, Card, Inspection, Offer},
        document::diff,
    },
    review::{Asked, Decider, Ending, Submission},
    store::History,
};
use std::{
    io::{self, BufRead},
    sync::Arc,
};

const WORDS: [(&str, &str, Answer); 3] = [
    ("revise", "label-revise", Answer::Revise),
    ("decline", "label-decline", Answer::Decline),
    ("cancel", "label-cancel", Answer::Cancel),
];

pub struct Plain<'a> {
    pub decider: &'a Decider,
    pub stream: Stream,
    /// A person is at `stream` and at standard input. Otherwise nothing is read.
    pub attended: bool,
}

/// The card with the paths of its documents, its notices and its options.
pub fn card_lines(decider: &Decider, review: &Inspection, history: &History) -> Vec<String> {
    let locale = &*decider.locale;
    let card = Card::new(review, None, locale);
    let mut lines = vec![format!(
        "{} · {} · {}",
        card.step_title, card.run_title, card.run_id
    )];
    if !card.links.is_empty() {
        lines.push(
            card.links
                .iter()
                .map(|link| link.label.as_str())
                .collect::<Vec<_>>()
                .join(" · "),
        );
    }
    lines.push(card.state);
    for part in card.parts {
        lines.extend(
            [String::new(), part.title]
                .into_iter()
                .chain(part.value)
                .chain([part.text]),
        );
    }
    let inside = std::env::current_dir().is_ok_and(|here| here == decider.project.root());
    let usable = |path: &String| {
        if inside {
            path.clone()
        } else {
            decider.project.root().join(path).display().to_string()
        }
    };
    let paths = card
        .links
        .iter()
        .filter_map(|link| Some(format!("{}: {}", link.label, usable(link.path.as_ref()?))));
    let notice = |notice: card::Notice| {
        locale.say(&if notice.tone == Tone::Warning {
            say!("plain-warning", text = notice.phrase)
        } else {
            notice.phrase
        })
    };
    let notices = card::notices(review, history.sent_back(&review.run))
        .into_iter()
        .map(notice)
        .collect();
    let offer = |offer: &Offer| match offer {
        Offer::Open { label, description } => format!("  {label} - {description}"),
        Offer::Withheld(cause) => format!("  {cause}"),
    };
    let question = card.question.iter().flat_map(|question| {
        std::iter::once(question.text.clone()).chain(question.options.iter().map(offer))
    });
    let overview = review
        .run
        .swarm
        .iter()
        .flat_map(|swarm| card::overview(swarm, locale, usize::MAX).lines);
    let overview = overview.map(|line| line.row.text().to_owned()).collect();
    let title = review
        .ready()
        .filter(|_| !review.lessons.is_empty())
        .map(|gate| locale.say(&say!("lessons-title", gate = gate)));
    let lessons = title.into_iter().chain(
        review
            .lessons
            .iter()
            .map(|lesson| format!("  [ ] {} ({})", lesson.text, lesson.id)),
    );
    let paths = paths
        .chain(
            card.report
                .map(|path| locale.say(&say!("card-report", path = usable(&path)))),
        )
        .chain(review.run.is_swarm().then(|| usable(&review.run.file)));
    for group in [
        paths.collect::<Vec<_>>(),
        overview,
        differences(review, locale),
        lessons.collect(),
        notices,
        question.collect(),
    ] {
        lines.extend(
            (!group.is_empty())
                .then(String::new)
                .into_iter()
                .chain(group),
        );
    }
    lines
}

/// The changed lines of each document whose earlier text is known.
fn differences(review: &Inspection, locale: &Locale) -> Vec<String> {
    const MOST: usize = 30;
    let (mut lines, mut shown) = (Vec::new(), std::collections::BTreeSet::new());
    for comparison in review
        .comparisons
        .iter()
        .filter(|comparison| comparison.old.is_some() && shown.insert(&comparison.path))
    {
        let new = review
            .run
            .sources
            .content(&comparison.path)
            .map(|content| content.text())
            .unwrap_or_default();
        let changes = diff::hunks(comparison.old.as_deref().unwrap_or_default(), &new)
            .into_iter()
            .flatten();
        let changes: Vec<_> = changes
            .filter(|change| change.old.is_none() || change.new.is_none())
            .filter(|change| !change.row.is_empty())
            .collect();
        lines.push(locale.say(&say!(
            "plain-changes",
            file = card::file_name(&comparison.path)
        )));
        lines.extend(
            changes
                .iter()
                .take(MOST)
                .map(|change| format!("  {}{}", change.sign.text(), change.row.text())),
        );
        lines.extend((changes.len() > MOST).then(|| {
            format!(
                "  {}",
                locale.say(&say!("plain-more-changes", count = changes.len() - MOST))
            )
        }));
    }
    lines
}

/// How to name each of several ready runs. A title stands apart from its command: not every shell knows comments.
pub fn choice_lines(runs: &[&Arc<Run>], command: &str, decider: &Decider) -> Vec<String> {
    let (root, locale) = (decider.project.root(), &decider.locale);
    let mut command = command.to_owned();
    if !std::env::current_dir().is_ok_and(|here| here.starts_with(root)) {
        command += &format!(" --dir {}", text::shell_word(&root.to_string_lossy()));
    }
    let mut lines = vec![locale.say(&say!("select-several", count = runs.len()))];
    for run in runs {
        lines.push(format!(
            "  {} · {} · {}",
            run.id,
            run.subject().gate.map_or("", Gate::id),
            run.title
        ));
    }
    lines.extend([String::new(), locale.get("select-commands")]);
    for run in runs {
        lines.push(match run.id.strip_prefix(crate::swarm::PREFIX) {
            Some(name) => format!("  {command} --swarm {}", text::shell_word(name)),
            None => format!("  {command} --run {}", text::shell_word(&run.id)),
        });
    }
    lines
}

/// A line that was ended with Enter. The end of input, also in the middle of a line, is no answer.
pub fn read_line(stream: Stream) -> io::Result<Option<String>> {
    stream.write(b"> ")?;
    let mut line = Vec::new();
    let complete = io::stdin().lock().read_until(b'\n', &mut line).is_ok() && line.ends_with(b"\n");
    if !complete {
        let _ = stream.write(b"\n");
    }
    Ok(complete.then(|| text::canonical(&line).trim().to_owned()))
}

pub fn is_yes(line: &str, locale: &Locale) -> bool {
    line == "yes" || line == locale.get("plain-yes")
}

impl Plain<'_> {
    fn say(&self, phrase: &Phrase) -> io::Result<()> {
        self.stream.text(&self.decider.locale.say(phrase))
    }

    pub fn ask(&self, catalog: &Catalog, named: Option<&str>) -> io::Result<Asked> {
        let unasked =
            |reason, cause| Ok(Asked::about(None, Ending::nothing_to_decide(reason, cause)));
        let run = match catalog.select(named) {
            Selection::One(run) => run,
            Selection::Nothing(cause) => return unasked("no_run", cause),
            Selection::Several(runs) if self.attended => match self.pick(&runs)? {
                Ok(run) => run,
                Err(outcome) => return Ok(Asked::about(None, Ending::Undecided(outcome))),
            },
            Selection::Several(runs) => {
                self.stream
                    .lines(choice_lines(&runs, "gatecard ask", self.decider))?;
                return unasked("several_runs", say!("select-name-one"));
            }
        };
        let history = self.decider.store.history();
        let mut review = self.decider.open(&run.id, &catalog.surroundings, &history);
        if self.attended && matches!(review.clearance, Clearance::Pending) {
            self.say(&say!("busy-checking"))?;
            review.clearance = self.decider.check(&review.run);
        }
        let ending = self.decide(&review, &history)?;
        Ok(Asked::about(Some(&review.run), ending))
    }

    fn pick<'r>(&self, runs: &[&'r Arc<Run>]) -> io::Result<Result<&'r Arc<Run>, Outcome>> {
        self.say(&say!("select-several", count = runs.len()))?;
        let line = |(run, number): (&&Arc<Run>, usize)| {
            format!(
                "  {number}. {} · {} · {}",
                self.decider.locale.say(&card::step_title(run.step())),
                run.title,
                run.id
            )
        };
        self.stream.lines(runs.iter().zip(1..).map(line))?;
        self.say(&say!("plain-pick"))?;
        tty::discard_input();
        let Some(line) = read_line(self.stream)? else {
            return Ok(Err(Outcome::NoResponse));
        };
        let picked = runs
            .iter()
            .zip(1..)
            .find(|(run, number): &(_, usize)| line == number.to_string() || line == run.id);
        Ok(picked.map(|(run, _)| *run).ok_or(match self.answer(&line) {
            Answer::Cancel => Outcome::Cancel,
            _ if line.is_empty() => Outcome::Empty,
            _ => Outcome::Invalid,
        }))
    }

    fn answer(&self, line: &str) -> Answer {
        let means = |word: &str, label| {
            line == word
                || [
                    self.decider.locale.get(label),
                    self.decider.locale.get(label).to_lowercase(),
                ]
                .contains(&line.to_owned())
        };
        WORDS
            .into_iter()
            .find(|(word, label, _)| means(word, label))
            .map_or_else(|| Answer::Typed(line.to_owned()), |(.., answer)| answer)
    }

    fn decide(&self, review: &Inspection, history: &History) -> io::Result<Ending> {
        let (decider, run) = (self.decider, &review.run);
        self.stream.lines(
            card_lines(decider, review, history)
                .into_iter()
                .chain([String::new()]),
        )?;
        let Some(gate) = review.ready() else {
            let reason = review
                .verdict()
                .reason
                .map_or_else(|| "not_ready".to_owned(), |reason| reason.code().to_owned());
            return Ok(Ending::nothing_to_decide(
                &reason,
                say!("plain-nothing-to-decide"),
            ));
        };
        if !self.attended {
            return Ok(Ending::Undecided(Outcome::NoResponse));
        }
        let granted = matches!(review.clearance, Clearance::Granted);
        if granted {
            self.say(&say!("busy-preparing"))?;
        }
        let presented = match granted.then(|| decider.present(run)).transpose() {
            Ok(presented) => presented,
            Err(failure) => return Ok(Ending::Failed(failure)),
        };
        if let Some(presented) = &presented {
            self.say(&say!("confirm-presentation"))?;
            self.stream.lines(
                presented
                    .text
                    .lines()
                    .map(|line| format!("  | {line}"))
                    .chain([String::new()]),
            )?;
        }
        let (drafts, damaged) = decider.store.drafts(&run.id);
        for problem in [
            history.problem.clone(),
            damaged,
            decider.store.remember(run, false).err(),
        ]
        .into_iter()
        .flatten()
        {
            self.say(&say!("plain-warning", text = problem))?;
        }
        if !drafts.is_empty() {
            self.say(&say!("plain-drafts", count = drafts.len()))?;
            self.stream.lines(drafts.iter().map(|note| {
                format!(
                    "  {} {}",
                    decider.locale.say(&card::place_label(note.place.as_ref())),
                    text::excerpt(&note.text, 200)
                )
            }))?;
        }
        let withheld = card::no_approval(review, gate);
        let exact = withheld
            .is_none()
            .then(|| say!("plain-exact", value = gate.approval()));
        exact
            .into_iter()
            .chain([say!("plain-others"), say!("plain-unchanged")])
            .try_for_each(|phrase| self.say(&phrase))?;

        let _presence = decider.store.attend();
        tty::discard_input();
        let answer = read_line(self.stream)?.map_or(Answer::None, |line| self.answer(&line));
        let ending = match (answer.outcome(gate), withheld) {
            (Outcome::Approve, Some(cause)) => {
                Ending::nothing_to_decide("no_writer", say!("result-not-recorded").and(cause))
            }
            (Outcome::Approve, None) if more_was_pasted() => Ending::Undecided(Outcome::Invalid),
            (outcome, _) => {
                let notes = self.notes(run, outcome, drafts)?;
                if outcome == Outcome::Approve && presented.is_some() {
                    crate::base::process::hold_back_signals();
                    self.say(&say!("busy-writing"))?;
                }
                decider.settle(&Submission {
                    notes,
                    shown: Arc::clone(run),
                    presented,
                    answer,
                })
            }
        };
        if matches!(ending, Ending::Undecided(Outcome::Cancel)) {
            let _ = decider.store.note_cancel(&run.id, gate);
        }
        tty::discard_input();
        Ok(ending)
    }

    /// The notes that go with the answer. A new one is a draft first, so it outlives a `stale`.
    fn notes(&self, run: &Run, outcome: Outcome, mut drafts: Vec<Note>) -> io::Result<Vec<Note>> {
        let prompt = match outcome {
            Outcome::Revise => say!("plain-note"),
            Outcome::Decline => say!("plain-reason"),
            Outcome::Approve if !drafts.is_empty() => {
                say!("plain-pass-notes", word = say!("plain-yes"))
            }
            _ => return Ok(Vec::new()),
        };
        self.say(&prompt)?;
        let line = read_line(self.stream)?.unwrap_or_default();
        if outcome == Outcome::Approve {
            drafts.retain(|_| is_yes(&line, &self.decider.locale));
        } else if !line.is_empty() {
            let mut general = drafts
                .pop_if(|note| note.place.is_none())
                .unwrap_or_else(|| Note::new(None, ""));
            general.text = format!("{}\n{line}", general.text).trim().to_owned();
            let _ = self.decider.store.save_draft(&run.id, &general);
            drafts.push(general);
        }
        Ok(drafts)
    }
}

/// A person ends with Enter. Further lines that are there already show that the answer was part of a paste.
fn more_was_pasted() -> bool {
    let mut line = String::new();
    while line.trim().is_empty() && tty::has_input() {
        if !io::stdin()
            .read_line(&mut line)
            .is_ok_and(|length| length > 0)
        {
            return true;
        }
    }
    !line.trim().is_empty()
}
