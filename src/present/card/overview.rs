//! What a person reads at a swarm's gate: the counts, then what needs attention, then each worker's word.

use crate::{
    base::{
        Phrase, say,
        text::{Row, Tone},
    },
    locale::Locale,
    model::Place,
    present::document::{Heading, Layout, Line},
    swarm::{Request, State, Swarm, Task, Weight},
};

/// The `source` of a line is the number of the task that it is about.
pub fn overview(swarm: &Swarm, locale: &Locale, columns: usize) -> Layout {
    let mut page = Page {
        layout: Layout::default(),
        locale,
        columns,
    };
    page.heading(&say!("swarm-waves"));
    for wave in swarm
        .tasks
        .chunk_by(|one, next| one.request.wave == next.request.wave)
    {
        let count = |state| {
            wave.iter()
                .filter(|task| task.report.as_ref().map(|report| report.state) == state)
                .count()
        };
        let states = [
            Some(State::Done),
            Some(State::Stopped),
            Some(State::Escalated),
            None,
        ];
        let counts = states.into_iter().filter(|&state| count(state) > 0).fold(
            Row::default(),
            |row, state| {
                let (_, word, tone) = label(state);
                row.with(" · ", Tone::Muted)
                    .with(&format!("{} {}", count(state), locale.say(&word)), tone)
            },
        );
        let sent = say!(
            "swarm-wave",
            number = wave[0].request.wave.to_string(),
            count = wave.len()
        );
        page.item(
            "",
            Row::new(&locale.say(&sent), Tone::Plain).then(&counts),
            0,
        );
    }
    if swarm.tasks.is_empty() {
        page.item("", Row::new(&locale.get("swarm-empty"), Tone::Muted), 0);
    }
    let tasks = |wanted: fn(Option<State>) -> bool| {
        swarm
            .tasks
            .iter()
            .zip(1..)
            .filter(move |(task, _)| wanted(task.report.as_ref().map(|report| report.state)))
    };
    page.tasks(
        &say!("swarm-escalations"),
        tasks(|state| state == Some(State::Escalated))
            .chain(tasks(|state| state == Some(State::Stopped))),
    );
    page.tasks(&say!("swarm-missing"), tasks(|state| state.is_none()));
    let problems: [(_, &[_]); 2] = [
        (say!("swarm-conflicts"), &[Weight::Conflict]),
        (say!("swarm-problems"), &[Weight::Malformed, Weight::Error]),
    ];
    for (title, weights) in problems {
        for (problem, number) in swarm
            .problems
            .iter()
            .filter(|problem| weights.contains(&problem.weight))
            .zip(0..)
        {
            if number == 0 {
                page.heading(&title);
            }
            // A conflict names its tasks, which says more than a place in a file.
            let phrase = if problem.weight == Weight::Conflict {
                problem.cause.clone()
            } else {
                problem.phrase()
            };
            page.item("! ", Row::new(&locale.say(&phrase), Tone::Warning), 0);
        }
    }
    page.tasks(
        &say!("swarm-results"),
        tasks(|state| state == Some(State::Done)),
    );
    page.layout
}

/// What a note on a task points to.
pub fn task_place(task: &Task) -> Place {
    Place {
        path: task.request.id.clone(),
        line: 0,
        quote: crate::base::text::excerpt(&task.request.job, 240),
        section: true,
    }
}

fn label(state: Option<State>) -> (&'static str, Phrase, Tone) {
    match state {
        Some(State::Done) => ("✓ ", say!("swarm-state-done"), Tone::Good),
        Some(State::Stopped) => ("! ", say!("swarm-state-stopped"), Tone::Warning),
        Some(State::Escalated) => ("✗ ", say!("swarm-state-escalated"), Tone::Bad),
        None => ("○ ", say!("swarm-state-missing"), Tone::Muted),
    }
}

struct Page<'a> {
    layout: Layout,
    locale: &'a Locale,
    columns: usize,
}

impl Page<'_> {
    fn heading(&mut self, title: &Phrase) {
        let title = self.locale.say(title);
        self.layout.gap();
        self.layout.outline.push(Heading {
            level: 1,
            title: title.clone(),
            at: self.layout.lines.len(),
        });
        self.item("", Row::new(&title, Tone::Accent.bold()), 0);
    }

    fn item(&mut self, lead: &str, row: Row, source: usize) {
        let rows = row.hanging(&Row::new(lead, Tone::Muted), self.columns);
        self.layout
            .lines
            .extend(rows.into_iter().map(|row| Line { row, source }));
    }

    /// A part without tasks is left out.
    fn tasks<'t>(&mut self, title: &Phrase, tasks: impl Iterator<Item = (&'t Task, usize)>) {
        for (at, (Task { request, report }, number)) in tasks.enumerate() {
            if at == 0 {
                self.heading(title)
            } else {
                self.layout.gap()
            }
            let Request {
                id, worker, job, ..
            } = request;
            let (sign, word, tone) = label(report.as_ref().map(|report| report.state));
            let word = match report.as_ref().map(|report| report.status.as_str()) {
                Some("BLOCKED") => say!("swarm-state-blocked"),
                Some("failure") => say!("swarm-state-failed"),
                _ => word,
            };
            let tries = report
                .as_ref()
                .and_then(|report| report.attempts)
                .filter(|&attempts| attempts > 1);
            let tries = tries.map(|count| {
                format!(
                    " · {}",
                    self.locale
                        .say(&say!("swarm-attempts", count = count.to_string()))
                )
            });
            let head = Row::new(sign, tone.bold())
                .with(id, Tone::Plain.bold())
                .with(&format!(" · {worker} · "), Tone::Muted);
            self.item(
                "",
                head.with(&self.locale.say(&word), tone)
                    .with(&tries.unwrap_or_default(), Tone::Muted),
                number,
            );
            self.item("  ", Row::new(job, Tone::Muted), number);
            let Some(report) = report else { continue };
            for line in report.said.iter().flat_map(|said| said.lines()) {
                self.item("  ", Row::new(line, Tone::Plain), number);
            }
            if let Some(remedy) = &report.remedy {
                self.item(
                    "  ",
                    Row::new(
                        &self.locale.say(&say!("swarm-remedy", text = remedy)),
                        Tone::Plain,
                    ),
                    number,
                );
            }
            report
                .findings
                .iter()
                .for_each(|finding| self.item("  • ", Row::new(finding, Tone::Warning), number));
            report
                .files
                .iter()
                .for_each(|file| self.item("  → ", Row::new(file, Tone::Code), number));
        }
    }
}
