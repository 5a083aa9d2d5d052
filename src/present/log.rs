//! The history as people read it, in the console and from `gatecard log`.

use super::signatures;
use crate::{
    base::{
        Phrase, say,
        text::{Look, Row, Tone, excerpt},
    },
    gate::Outcome,
    locale::Locale,
    model::{Decision, History, Note, RunId, Situation},
    present::notes,
    project::Run,
    review::Signing,
    signing::Check,
};
use std::collections::BTreeMap;

/// How much of a recorded comment is shown, in characters.
const LONGEST_COMMENT: usize = 2000;

/// The decisions, newest first, then where each approval of the `runs` came from.
pub fn rows<'a>(
    runs: impl Iterator<Item = &'a Run>,
    history: &History,
    signatures: &[Check],
    only: Option<&RunId>,
    locale: &Locale,
    columns: usize,
) -> Vec<Row> {
    let runs: Vec<_> = runs.collect();
    let mut log = Log {
        rows: Vec::new(),
        runs: runs.iter().map(|run| (run.id(), &run.situation)).collect(),
        history,
        only,
        locale,
        columns,
    };
    if let Some(problem) = &history.problem {
        log.add_indented(0, log.say(problem, Tone::Warning));
        log.rows.push(Row::default());
    }
    log.add_decisions();
    for run in &runs {
        log.add_run(run);
    }
    log.add_approvals_from_elsewhere(&runs);
    log.add_signers(signatures);
    log.rows
}

struct Log<'a> {
    rows: Vec<Row>,
    runs: BTreeMap<&'a RunId, &'a Situation>,
    history: &'a History,
    /// The one run whose decisions are wanted.
    only: Option<&'a RunId>,
    locale: &'a Locale,
    columns: usize,
}

impl Log<'_> {
    fn add_decisions(&mut self) {
        self.rows
            .push(self.say(&say!("log-decisions"), Tone::Accent.bold()));
        let rows_before = self.rows.len();
        // Those of a worktree that is gone stand before this checkout's own, whenever they were made.
        let mut decisions: Vec<_> = self.history.decisions.iter().collect();
        decisions.sort_by_key(|decision| decision.at);
        for decision in decisions.into_iter().rev() {
            if self.only.is_none() || self.only == Some(&decision.run_id) {
                self.add_decision(decision);
            }
        }
        if self.rows.len() == rows_before {
            self.add_indented(2, self.say(&say!("log-empty"), Tone::Muted));
        }
    }

    fn add_decision(&mut self, decision: &Decision) {
        let gate = decision.gate;
        let mut row = match decision.outcome {
            Outcome::Approve => self.say(&say!("log-approve", gate = gate), Tone::Good),
            Outcome::Decline => self.say(&say!("log-decline", gate = gate), Tone::Bad),
            _ => self.say(&say!("log-revise", gate = gate), Tone::Warning),
        };
        if self.only.is_none() {
            row.push(&format!(" · {}", self.name(&decision.run_id)), Tone::Plain);
        }
        if let Some(worktree) = &decision.worktree {
            row.push(&format!(" · {worktree}"), Tone::Code);
        }
        if let Some(number) = decision.revision {
            let revision = self
                .locale
                .say(&say!("log-revision", number = number.to_string()));
            row.push(&format!(" · {revision}"), Tone::Plain);
        }
        row.push(&format!(" · {}", decision.who), Tone::Plain);
        let time = Row::new(&format!("  {}  ", local_time(decision.at)), Tone::Muted);
        self.add_behind(time, row);
        if !decision.checks.is_empty() {
            self.add_indented(
                4,
                super::checks::states(&decision.checks, None, self.locale),
            );
        }
        for note in &decision.notes {
            self.add_note(note);
        }
    }

    fn add_note(&mut self, note: &Note) {
        let label = self.say(&notes::place_label(&note.anchor), Tone::Muted);
        self.add_indented(4, label.with(":", Tone::Muted));
        for line in note.anchor.quote().unwrap_or_default().lines() {
            let lead = Row::new("      > ", Tone::Muted);
            self.add_behind(lead, Row::new(line, Tone::Muted));
        }
        for line in note.text.trim().lines() {
            self.add_indented(6, Row::new(line, Tone::Plain));
        }
        for line in note.suggestion.as_deref().unwrap_or_default().lines() {
            let lead = Row::new("      + ", Tone::Muted);
            self.add_behind(lead, Row::new(line, Tone::Plain));
        }
    }

    /// What the run's own files record.
    fn add_run(&mut self, run: &Run) {
        let gates = run.situation.approvals.keys();
        let made_here: Vec<_> = gates
            .filter_map(|&gate| self.history.approval(&run.situation, gate))
            .collect();
        if made_here.is_empty() && run.recorded_decisions().is_empty() {
            return;
        }
        self.add_heading(&say!("log-approvals", run = run.situation.name()));

        for decision in made_here {
            let time = local_time(decision.at);
            let origin = say!("log-here", time = time, who = &decision.who);
            let gate = Row::new(&format!("  {:<4} ", decision.gate), Tone::Plain.bold());
            self.add_behind(gate, self.say(&origin, Tone::Good));
        }
        for recorded in run.recorded_decisions() {
            let outcome = if recorded.declined {
                say!("log-agdf-decline")
            } else {
                say!("log-agdf-revise")
            };
            let mut row = self.say(&outcome, Tone::Warning);
            row.push(" ", Tone::Plain);
            row.push(&excerpt(&recorded.comment, LONGEST_COMMENT), Tone::Plain);
            let gate = Row::new(&format!("  {:<5}", recorded.gate), Tone::Plain.bold());
            self.add_behind(gate, row);
        }
    }

    fn add_approvals_from_elsewhere(&mut self, runs: &[&Run]) {
        let mut lines = Vec::new();
        for run in runs {
            let approved = run.situation.approvals.keys();
            let gates =
                approved.filter(|&&gate| self.history.approval(&run.situation, gate).is_none());
            let gates = gates.map(|gate| gate.id()).collect::<Vec<_>>().join(", ");
            if !gates.is_empty() {
                let id = Row::new(&self.name(run.id()), Tone::Plain.bold());
                lines.push(id.with(&format!(" · {gates}"), Tone::Plain));
            }
        }
        if !lines.is_empty() {
            self.add_heading(&say!("log-elsewhere"));
        }
        for line in lines {
            self.add_indented(2, line);
        }
    }

    /// One line a run.
    fn add_signers(&mut self, signatures: &[Check]) {
        if !signatures.is_empty() {
            self.add_heading(&say!("log-signatures"));
        }
        for of_run in signatures.chunk_by(|one, next| one.run_id == next.run_id) {
            let mut row =
                Row::new(&self.name(&of_run[0].run_id), Tone::Plain.bold()).with(" ·", Tone::Plain);
            if let Some(remark) = signatures::remark(of_run) {
                let remark = self.locale.say(&remark.phrase);
                row.push(&format!(" {remark}"), Tone::Plain);
            }
            for warning in signatures::warnings(&Signing::Off, of_run) {
                row.push(&format!(" {}", self.locale.say(&warning)), Tone::Warning);
            }
            self.add_indented(2, row);
        }
    }

    fn say(&self, phrase: &Phrase, look: impl Into<Look>) -> Row {
        Row::new(&self.locale.say(phrase), look)
    }

    /// A run that has been removed is known only by its id.
    fn name(&self, id: &RunId) -> String {
        self.runs
            .get(id)
            .map_or(id.to_string(), |run| self.locale.say(&run.name()))
    }

    fn add_heading(&mut self, title: &Phrase) {
        self.rows.push(Row::default());
        self.add_indented(0, self.say(title, Tone::Accent.bold()));
    }

    fn add_indented(&mut self, indent: usize, row: Row) {
        self.add_behind(Row::default().padded(indent), row);
    }

    fn add_behind(&mut self, lead: Row, row: Row) {
        self.rows.extend(row.hanging(&lead, self.columns));
    }
}

pub fn local_time(at: jiff::Timestamp) -> String {
    let local = at.to_zoned_datetime(jiff::tz::TimeZone::system());
    local.strftime("%Y-%m-%d %H:%M").to_string()
}
