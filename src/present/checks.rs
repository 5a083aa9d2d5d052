//! The person's checks in words: their states for the card, and their output for a page.

use super::{
    document::{Layout, ansi::Pen},
    log::local_time,
};
use crate::{
    base::{
        Phrase, say,
        text::{Row, Tone, shell_word},
    },
    gate::Gate,
    locale::Locale,
    model::{CheckResult, CheckState, CodeDigest},
    review::checks::CheckEnd,
    review::{
        Inspection,
        checks::{Check, KnownCheck},
    },
};
use std::{path::Path, sync::Arc};

const BY_GRAVITY: [CheckState; 4] = [
    CheckState::Failed,
    CheckState::Stale,
    CheckState::NotRun,
    CheckState::Passed,
];
/// How many of its last lines stand under each check.
const LAST_LINES: usize = 12;
/// A longer line of output is cut at this many bytes.
const LONGEST_LINE: usize = 2000;

/// The check that is running, and what it has printed so far.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Running {
    pub name: String,
    pub output: Arc<String>,
}

fn named(name: &str, state: CheckState) -> (Phrase, Tone) {
    match state {
        CheckState::NotRun => (say!("checks-not-run", name = name), Tone::Plain),
        CheckState::Passed => (say!("checks-passed", name = name), Tone::Good),
        CheckState::Failed => (say!("checks-failed", name = name), Tone::Bad),
        CheckState::Stale => (say!("checks-stale", name = name), Tone::Warning),
    }
}

/// Gives the states in one row, the gravest first.
pub fn states(results: &[CheckResult], running: Option<&Running>, locale: &Locale) -> Row {
    let mut row = Row::new(&locale.get("checks-label"), Tone::Plain.bold());
    let mut separator = " ";
    for state in BY_GRAVITY {
        for result in results.iter().filter(|result| result.state == state) {
            let (phrase, tone) = match running {
                Some(running) if running.name == result.name => {
                    (say!("checks-running", name = &result.name), Tone::Accent)
                }
                _ => named(&result.name, state),
            };
            row.push(separator, Tone::Muted);
            row.push(&locale.say(&phrase), tone);
            separator = " · ";
        }
    }
    row
}

/// Says whether the card tells how to add a check.
pub fn wants_hint(review: &Inspection) -> bool {
    review.checks.is_empty() && review.ready() == Some(Gate::Qa) && !review.only_signs()
}

/// Warns of the checks that have failed or are stale.
pub fn warnings(review: &Inspection) -> Vec<Phrase> {
    let now = review.code.bound().map(|bound| &bound.digest);
    if review.checks_to_record(&review.code).is_empty() {
        return Vec::new();
    }
    let mut doubtful = gravest_first(review);
    doubtful.retain(|known| matches!(known.state(now), CheckState::Failed | CheckState::Stale));
    doubtful
        .into_iter()
        .map(|known| verdict(known, now))
        .collect()
}

fn gravest_first(review: &Inspection) -> Vec<&KnownCheck> {
    let now = review.code.bound().map(|bound| &bound.digest);
    let mut checks: Vec<_> = review.checks.iter().collect();
    checks.sort_by_key(|known| {
        BY_GRAVITY
            .iter()
            .position(|state| *state == known.state(now))
    });
    checks
}

/// Says how a check has ended, and what that means for the snapshot `now`.
pub fn verdict(known: &KnownCheck, now: Option<&CodeDigest>) -> Phrase {
    let name = &known.check.name;
    let Some(run) = &known.last else {
        return say!("checks-never", name = name);
    };
    let program = run.command.first().map_or("", String::as_str);
    match (known.state(now), &run.end) {
        (CheckState::Stale, _) if run.after.as_ref() != Some(&run.before) => {
            say!("checks-changed-code", name = name)
        }
        (CheckState::Stale, _) => say!("checks-other-code", name = name),
        (_, CheckEnd::Exit(0)) => say!("checks-has-passed", name = name),
        (_, CheckEnd::Exit(code)) => say!("checks-exit", name = name, code = code.to_string()),
        (_, CheckEnd::Signal) => say!("checks-signal", name = name),
        (_, CheckEnd::OutOfTime) => say!("checks-out-of-time", name = name, seconds = run.seconds),
        (_, CheckEnd::TooMuchOutput) => say!("checks-flood", name = name),
        (_, CheckEnd::Missing) if program.contains(' ') => {
            say!("checks-missing", name = name, program = program).and(say!("checks-split-words"))
        }
        (_, CheckEnd::Missing) => say!("checks-missing", name = name, program = program),
        (_, CheckEnd::NotStarted(cause)) => say!("checks-not-started", name = name, cause = cause),
        (_, CheckEnd::Stopped) => say!("checks-stopped", name = name),
    }
}

/// Returns the lines of the settings file that would add a check to the project at `root`.
pub fn example(root: &Path) -> [String; 4] {
    [
        "[[checks]]".to_owned(),
        // A JSON string is a TOML string too.
        format!(
            "project = {}",
            serde_json::Value::from(root.to_string_lossy())
        ),
        "name = \"tests\"".to_owned(),
        "run = [\"cargo\", \"test\"]".to_owned(),
    ]
}

pub fn command_line(check: &Check) -> String {
    let words: Vec<_> = check.command.iter().map(|word| shell_word(word)).collect();
    format!("$ {}", words.join(" "))
}

/// Makes a row of each line of output. Of a line that was drawn over, the last version counts.
pub fn output_rows(output: &str) -> Vec<Row> {
    let mut pen = Pen::default();
    let mut rows = Vec::new();
    for line in output.lines() {
        let line = line
            .trim_end_matches('\r')
            .rsplit('\r')
            .next()
            .unwrap_or_default();
        let row = pen.row(&line[..line.floor_char_boundary(LONGEST_LINE)], 0);
        rows.push(if line.len() > LONGEST_LINE {
            row.with("…", Tone::Muted)
        } else {
            row
        });
    }
    rows
}

/// Lays out each check with its last lines, and below them all of the longer outputs.
pub fn page(
    review: &Inspection,
    running: Option<&Running>,
    locale: &Locale,
    columns: usize,
) -> Layout {
    let now = review.code.bound().map(|bound| &bound.digest);
    let said = |phrase: &Phrase, look| Row::new(&locale.say(phrase), look).wrapped(columns);
    let bar = Row::new("│ ", Tone::Muted);
    let (mut page, mut whole) = (Layout::default(), Layout::default());
    let mut checks = gravest_first(review);
    checks.sort_by_key(|known| running.is_none_or(|running| running.name != known.check.name));
    for known in checks {
        let name = &known.check.name;
        let running = running.filter(|running| running.name == *name);
        let last = known.last.as_deref().filter(|_| running.is_none());
        page.gap();
        page.begin_section(1, name.clone());
        page.push(match running {
            Some(_) => said(&say!("checks-running", name = name), Tone::Accent.bold()),
            None => said(&verdict(known, now), named(name, known.state(now)).1.bold()),
        });
        page.push(Row::new(&command_line(&known.check), Tone::Muted).wrapped(columns));
        if let Some(run) = last {
            page.push(said(
                &say!(
                    "checks-when",
                    time = local_time(run.at),
                    seconds = run.seconds
                ),
                Tone::Muted.into(),
            ));
        }
        let output = running
            .map(|it| it.output.as_str())
            .or(last.map(|it| &*it.output));
        let rows = output_rows(output.unwrap_or_default());
        let hidden = rows.len().saturating_sub(LAST_LINES);
        if let Some(run) = last.filter(|_| hidden > 0) {
            page.push(said(&say!("checks-last-lines"), Tone::Muted.into()));
            let title = say!("checks-output", name = name);
            whole.gap();
            whole.begin_section(1, locale.say(&title));
            whole.push(said(&title, Tone::Accent.bold()));
            if run.left_out > 0 {
                whole.push(said(
                    &say!("checks-left-out", bytes = run.left_out.to_string()),
                    Tone::Muted.into(),
                ));
            }
            whole.push(rows.iter().flat_map(|row| row.hanging(&bar, columns)));
        }
        page.push(
            rows[hidden..]
                .iter()
                .flat_map(|row| row.hanging(&bar, columns)),
        );
    }
    if !whole.lines.is_empty() {
        page.gap();
        page.append(&whole);
    }
    page
}
