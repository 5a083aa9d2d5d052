//! Choosing among several ready runs: by number at a terminal, else with a command for each.

use super::{Plain, input};
use crate::{
    base::{say, text::shell_word, tty},
    gate::{Answer, Gate, Outcome},
    present::card,
    project::Run,
    review::Observer,
};
use std::{io, sync::Arc};

pub enum Picked<'a> {
    Run(&'a Arc<Run>),
    Nothing(Outcome),
}

impl Plain<'_> {
    pub(super) fn pick<'r>(&self, runs: &[&'r Arc<Run>]) -> io::Result<Picked<'r>> {
        let locale = &self.decider.locale;
        self.say(&say!("select-several", count = runs.len()))?;
        let mut lines = Vec::new();
        for (number, run) in (1..).zip(runs) {
            let step = locale.say(&card::step_title(run.situation.step()));
            let (title, id) = (&run.situation.steady_title, run.id());
            let mut line = format!("  {number}. {step} · {title} · {id}");
            if let Some(label) = self.labels.get(&run.situation.checkout) {
                line += &format!(" · {label}");
            }
            lines.push(line);
        }
        self.stream.lines(lines)?;
        self.say(&say!("plain-pick"))?;

        tty::discard_input();
        let Some(line) = input::read_line(self.stream)? else {
            return Ok(Picked::Nothing(Outcome::NoResponse));
        };
        for (number, run) in (1..).zip(runs) {
            let namesakes = runs.iter().filter(|other| other.id() == run.id());
            let is_named = line == *run.situation.id && namesakes.count() == 1;
            if line == number.to_string() || is_named {
                return Ok(Picked::Run(run));
            }
        }
        let outcome = match input::answer_in(&line, locale) {
            Answer::Cancel => Outcome::Cancel,
            _ if line.is_empty() => Outcome::Empty,
            _ => Outcome::Invalid,
        };
        Ok(Picked::Nothing(outcome))
    }
}

/// How to name each of several ready runs. A title stands apart from its command: not every shell
/// knows comments.
pub fn choice_lines(runs: &[&Arc<Run>], command: &str, observer: &Observer) -> Vec<String> {
    let locale = &observer.locale;
    let mut lines = vec![locale.say(&say!("select-several", count = runs.len()))];
    for run in runs {
        let gate = run.situation.gate().map_or("", Gate::id);
        let mut line = format!("  {} · {gate} · {}", run.id(), run.situation.steady_title);
        if run.situation.checkout != *observer.project.checkout() {
            line += &format!(" · {}", run.situation.checkout.name());
        }
        lines.push(line);
    }

    lines.push(String::new());
    lines.push(locale.get("select-commands"));
    let here = std::env::current_dir().unwrap_or_default();
    for run in runs {
        let root = run.situation.checkout.root();
        let mut command = command.to_owned();
        if run.situation.checkout != *observer.project.checkout() || !here.starts_with(root) {
            command += &format!(" --dir {}", shell_word(&root.to_string_lossy()));
        }
        let flag = run.id().kind().wording().flag;
        let name = shell_word(run.id().name());
        lines.push(format!("  {command} {flag} {name}"));
    }
    lines
}
