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
            let step = locale.say(&card::step_title(run.step()));
            lines.push(format!("  {number}. {step} · {} · {}", run.title, run.id));
        }
        self.stream.lines(lines)?;
        self.say(&say!("plain-pick"))?;

        tty::discard_input();
        let Some(line) = input::read_line(self.stream)? else {
            return Ok(Picked::Nothing(Outcome::NoResponse));
        };
        for (number, run) in (1..).zip(runs) {
            if line == number.to_string() || line == *run.id {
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
        let gate = run.gate().map_or("", Gate::id);
        lines.push(format!("  {} · {gate} · {}", run.id, run.title));
    }

    lines.push(String::new());
    lines.push(locale.get("select-commands"));
    let root = observer.project.root();
    let command = match std::env::current_dir() {
        Ok(here) if here.starts_with(root) => command.to_owned(),
        _ => format!("{command} --dir {}", shell_word(&root.to_string_lossy())),
    };
    for run in runs {
        lines.push(match run.id.swarm_name() {
            Some(name) => format!("  {command} --swarm {}", shell_word(name)),
            None => format!("  {command} --run {}", shell_word(&run.id)),
        });
    }
    lines
}
