//! What a person reads at a swarm's gate: the counts, then what needs attention, then each
//! worker's word.

use crate::{
    base::{
        Phrase, say,
        text::{Row, Tone},
    },
    locale::Locale,
    model::Anchor,
    present::document::{Heading, Layout, Line},
    swarm::{Report, State, Swarm, Task, Weight},
};

/// The `source` of a line that is about no task.
const NO_TASK: usize = 0;

/// The `source` of a line is the number of the task that it is about.
pub fn overview(swarm: &Swarm, locale: &Locale, columns: usize) -> Layout {
    let mut page = Page {
        layout: Layout::default(),
        locale,
        columns,
    };
    page.add_waves(swarm);

    let mut escalations = tasks_in(swarm, Some(State::Escalated));
    escalations.extend(tasks_in(swarm, Some(State::Stopped)));
    page.add_tasks(&say!("swarm-escalations"), &escalations);
    page.add_tasks(&say!("swarm-missing"), &tasks_in(swarm, None));

    let mut conflicts = Vec::new();
    let mut errors = Vec::new();
    for problem in &swarm.problems {
        match problem.weight {
            // A conflict names its tasks, which says more than a place in a file.
            Weight::Conflict => conflicts.push(problem.cause.clone()),
            Weight::Malformed | Weight::Error => errors.push(problem.phrase()),
            Weight::Warning => {}
        }
    }
    page.add_problems(&say!("swarm-conflicts"), &conflicts);
    page.add_problems(&say!("swarm-problems"), &errors);

    page.add_tasks(&say!("swarm-results"), &tasks_in(swarm, Some(State::Done)));
    page.layout
}

/// What a note on a task points to.
pub fn task_place(task: &Task) -> Anchor {
    Anchor::task(&task.request.id, &task.request.job)
}

/// `None` while the worker has not reported.
fn state_of(task: &Task) -> Option<State> {
    Some(task.report.as_ref()?.state)
}

/// Each task with its number, counted from 1.
fn tasks_in(swarm: &Swarm, state: Option<State>) -> Vec<(usize, &Task)> {
    let mut tasks = Vec::new();
    for (at, task) in swarm.tasks.iter().enumerate() {
        if state_of(task) == state {
            tasks.push((at + 1, task));
        }
    }
    tasks
}

struct Label {
    sign: &'static str,
    word: Phrase,
    tone: Tone,
}

impl Label {
    fn of_state(state: Option<State>) -> Label {
        let (sign, word, tone) = match state {
            Some(State::Done) => ("✓ ", say!("swarm-state-done"), Tone::Good),
            Some(State::Stopped) => ("! ", say!("swarm-state-stopped"), Tone::Warning),
            Some(State::Escalated) => ("✗ ", say!("swarm-state-escalated"), Tone::Bad),
            None => ("○ ", say!("swarm-state-missing"), Tone::Muted),
        };
        Label { sign, word, tone }
    }

    /// The counts take blocked and failed together, but a single task says which it is.
    fn of_task(task: &Task) -> Label {
        let mut label = Label::of_state(state_of(task));
        if let Some(report) = &task.report {
            match report.status.as_str() {
                "BLOCKED" => label.word = say!("swarm-state-blocked"),
                "failure" => label.word = say!("swarm-state-failed"),
                _ => {}
            }
        }
        label
    }
}

struct Page<'a> {
    layout: Layout,
    locale: &'a Locale,
    columns: usize,
}

impl Page<'_> {
    fn add_waves(&mut self, swarm: &Swarm) {
        self.add_heading(&say!("swarm-waves"));
        if swarm.tasks.is_empty() {
            self.add("", self.say(&say!("swarm-empty"), Tone::Muted), NO_TASK);
        }
        for wave in swarm
            .tasks
            .chunk_by(|one, next| one.request.wave == next.request.wave)
        {
            self.add("", self.counts(wave), NO_TASK);
        }
    }

    fn counts(&self, wave: &[Task]) -> Row {
        let number = wave[0].request.wave.to_string();
        let mut row = self.say(
            &say!("swarm-wave", number = number, count = wave.len()),
            Tone::Plain,
        );
        for state in [
            Some(State::Done),
            Some(State::Stopped),
            Some(State::Escalated),
            None,
        ] {
            let count = wave.iter().filter(|task| state_of(task) == state).count();
            if count > 0 {
                let label = Label::of_state(state);
                row.push(" · ", Tone::Muted);
                row.push(
                    &format!("{count} {}", self.locale.say(&label.word)),
                    label.tone,
                );
            }
        }
        row
    }

    /// A part without problems is left out.
    fn add_problems(&mut self, title: &Phrase, problems: &[Phrase]) {
        if !problems.is_empty() {
            self.add_heading(title);
        }
        for problem in problems {
            self.add("! ", self.say(problem, Tone::Warning), NO_TASK);
        }
    }

    /// A part without tasks is left out.
    fn add_tasks(&mut self, title: &Phrase, tasks: &[(usize, &Task)]) {
        for (at, &(number, task)) in tasks.iter().enumerate() {
            if at == 0 {
                self.add_heading(title);
            } else {
                self.layout.gap();
            }
            self.add("", self.task_title(task), number);
            self.add("  ", Row::new(&task.request.job, Tone::Muted), number);
            if let Some(report) = &task.report {
                self.add_report(report, number);
            }
        }
    }

    fn task_title(&self, task: &Task) -> Row {
        let label = Label::of_task(task);
        let mut row = Row::new(label.sign, label.tone.bold());
        row.push(&task.request.id, Tone::Plain.bold());
        row.push(&format!(" · {} · ", task.request.worker), Tone::Muted);
        row.push(&self.locale.say(&label.word), label.tone);
        if let Some(report) = &task.report
            && let Some(count @ 2..) = report.attempts
        {
            let attempts = self
                .locale
                .say(&say!("swarm-attempts", count = count.to_string()));
            row.push(&format!(" · {attempts}"), Tone::Muted);
        }
        row
    }

    fn add_report(&mut self, report: &Report, number: usize) {
        for said in &report.said {
            for line in said.lines() {
                self.add("  ", Row::new(line, Tone::Plain), number);
            }
        }
        if let Some(remedy) = &report.remedy {
            let row = self.say(&say!("swarm-remedy", text = remedy), Tone::Plain);
            self.add("  ", row, number);
        }
        for finding in &report.findings {
            self.add("  • ", Row::new(finding, Tone::Warning), number);
        }
        for file in &report.files {
            self.add("  → ", Row::new(file, Tone::Code), number);
        }
    }

    fn add_heading(&mut self, title: &Phrase) {
        let title = self.locale.say(title);
        let row = Row::new(&title, Tone::Accent.bold());
        self.layout.gap();
        self.layout.outline.push(Heading {
            level: 1,
            title,
            at: self.layout.lines.len(),
        });
        self.add("", row, NO_TASK);
    }

    fn add(&mut self, lead: &str, row: Row, source: usize) {
        for row in row.hanging(&Row::new(lead, Tone::Muted), self.columns) {
            self.layout.lines.push(Line { row, source });
        }
    }

    fn say(&self, phrase: &Phrase, tone: Tone) -> Row {
        Row::new(&self.locale.say(phrase), tone)
    }
}
