//! What a person reads at a swarm's gate: the counts, then what needs attention, then each
//! worker's word.

use crate::{
    base::{
        Phrase, say,
        text::{Row, Tone},
    },
    locale::Locale,
    model::Anchor,
    present::document::{Layout, Line, Place},
    project::Run,
    swarm::{Report, State, Swarm, Task, Weight},
};

/// Sums up what the workers have reported. Returns `None` for a run that has none.
pub fn overview(run: &Run, locale: &Locale, columns: usize) -> Option<Layout> {
    let swarm = run.swarm()?;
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
    Some(page.layout)
}

/// Says how many of the workers have reported.
pub fn reported(run: &Run) -> Option<Phrase> {
    let swarm = run.swarm()?;
    let total = swarm.tasks.len();
    let count = total - swarm.missing().count();
    Some(say!("swarm-reported", count = count, total = total))
}

/// Lists the lesser problems in the workers' files, with the list's title.
pub fn task_warnings(run: &Run) -> Option<(Phrase, Vec<Phrase>)> {
    let mut warnings = Vec::new();
    for problem in &run.swarm()?.problems {
        if problem.weight == Weight::Warning {
            warnings.push(problem.phrase());
        }
    }
    Some((say!("swarm-warnings"), warnings))
}

/// What a note on a task points to.
pub fn task_place(task: &Task) -> Anchor {
    Anchor::task(&task.request.id, &task.request.job)
}

/// Returns the state that the worker has reported, or `None` while it has not.
fn state_of(task: &Task) -> Option<State> {
    Some(task.report.as_ref()?.state)
}

fn tasks_in(swarm: &Swarm, state: Option<State>) -> Vec<(Place, &Task)> {
    let mut tasks = Vec::new();
    for (at, task) in swarm.tasks.iter().enumerate() {
        if state_of(task) == state {
            tasks.push((Place::Task(at), task));
        }
    }
    tasks
}

struct Label {
    symbol: &'static str,
    word: Phrase,
    tone: Tone,
}

impl Label {
    fn of_state(state: Option<State>) -> Label {
        let (symbol, word, tone) = match state {
            Some(State::Done) => ("✓ ", say!("swarm-state-done"), Tone::Good),
            Some(State::Stopped) => ("! ", say!("swarm-state-stopped"), Tone::Warning),
            Some(State::Escalated) => ("✗ ", say!("swarm-state-escalated"), Tone::Bad),
            None => ("○ ", say!("swarm-state-missing"), Tone::Muted),
        };
        Label { symbol, word, tone }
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
            let row = self.say(&say!("swarm-empty"), Tone::Muted);
            self.add("", row, Place::Nowhere);
        }
        let tasks = &swarm.tasks;
        for wave in tasks.chunk_by(|one, next| one.request.wave == next.request.wave) {
            self.add("", self.counts(wave), Place::Nowhere);
        }
    }

    fn counts(&self, wave: &[Task]) -> Row {
        let number = wave[0].request.wave.to_string();
        let title = say!("swarm-wave", number = number, count = wave.len());
        let mut row = self.say(&title, Tone::Plain);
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
                let word = self.locale.say(&label.word);
                row.push(&format!("{count} {word}"), label.tone);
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
            self.add("! ", self.say(problem, Tone::Warning), Place::Nowhere);
        }
    }

    /// A part without tasks is left out.
    fn add_tasks(&mut self, title: &Phrase, tasks: &[(Place, &Task)]) {
        for (at, &(place, task)) in tasks.iter().enumerate() {
            if at == 0 {
                self.add_heading(title);
            } else {
                self.layout.gap();
            }
            self.add("", self.task_title(task), place);
            self.add("  ", Row::new(&task.request.job, Tone::Muted), place);
            if let Some(report) = &task.report {
                self.add_report(report, place);
            }
        }
    }

    fn task_title(&self, task: &Task) -> Row {
        let label = Label::of_task(task);
        let mut row = Row::new(label.symbol, label.tone.bold());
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

    fn add_report(&mut self, report: &Report, place: Place) {
        for said in &report.said {
            for line in said.lines() {
                self.add("  ", Row::new(line, Tone::Plain), place);
            }
        }
        if let Some(remedy) = &report.remedy {
            let row = self.say(&say!("swarm-remedy", text = remedy), Tone::Plain);
            self.add("  ", row, place);
        }
        for finding in &report.findings {
            self.add("  • ", Row::new(finding, Tone::Warning), place);
        }
        for file in &report.files {
            self.add("  → ", Row::new(file, Tone::Code), place);
        }
    }

    fn add_heading(&mut self, title: &Phrase) {
        let title = self.locale.say(title);
        let row = Row::new(&title, Tone::Accent.bold());
        self.layout.gap();
        self.layout.begin_section(1, title);
        self.add("", row, Place::Nowhere);
    }

    fn add(&mut self, lead: &str, row: Row, place: Place) {
        let row = self.layout.adopt(row);
        for row in row.hanging(&Row::new(lead, Tone::Muted), self.columns) {
            self.layout.lines.push(Line::new(row, place));
        }
    }

    fn say(&self, phrase: &Phrase, tone: Tone) -> Row {
        Row::new(&self.locale.say(phrase), tone)
    }
}
