//! The history as people read it, in the console and from `gatecard log`.

use crate::{
    agdf::Run,
    base::{
        Phrase, say,
        text::{Row, Tone},
    },
    gate::Outcome,
    locale::Locale,
    present::card,
    store::History,
};

/// The decisions, newest first, then where each approval of the `runs` came from.
pub fn rows<'a>(
    runs: impl Iterator<Item = &'a Run>,
    history: &History,
    only: Option<&str>,
    locale: &Locale,
    columns: usize,
) -> Vec<Row> {
    let said = |phrase: &Phrase, tone: Tone| Row::new(&locale.say(phrase), tone);
    let indented = |row: Row, by: usize| row.hanging(&Row::default().padded(by), columns);
    let time = |at: jiff::Timestamp| {
        at.to_zoned_datetime(jiff::tz::TimeZone::system())
            .strftime("%Y-%m-%d %H:%M")
            .to_string()
    };
    let mut rows: Vec<Row> = history
        .problem
        .iter()
        .flat_map(|problem| {
            [
                indented(said(problem, Tone::Warning), 0),
                vec![Row::default()],
            ]
            .concat()
        })
        .collect();

    rows.push(Row::new(&locale.get("log-decisions"), Tone::Accent.bold()));
    let mut decisions = history
        .decisions
        .iter()
        .rev()
        .filter(|decision| only.is_none_or(|id| id == decision.run_id))
        .peekable();
    if decisions.peek().is_none() {
        rows.extend(indented(said(&say!("log-empty"), Tone::Muted), 2));
    }
    for decision in decisions {
        let (phrase, tone) = match decision.outcome {
            Outcome::Approve => (say!("log-approve"), Tone::Good),
            Outcome::Decline => (say!("log-decline"), Tone::Bad),
            _ => (say!("log-revise"), Tone::Warning),
        };
        let revision = decision
            .revision
            .map(|number| locale.say(&say!("log-revision", number = number.to_string())));
        let facts = [
            only.is_none().then(|| decision.run_id.clone()),
            revision,
            Some(decision.who.clone()),
        ];
        let row = facts.into_iter().flatten().fold(
            said(&phrase.with("gate", decision.gate), tone),
            |row, fact| row.with(&format!(" · {fact}"), Tone::Plain),
        );
        rows.extend(row.hanging(
            &Row::new(&format!("  {}  ", time(decision.at)), Tone::Muted),
            columns,
        ));
        for note in &decision.notes {
            rows.extend(indented(
                said(&card::place_label(note.place.as_ref()), Tone::Muted),
                4,
            ));
            rows.extend(note.place.iter().flat_map(|place| {
                Row::new(&place.quote, Tone::Muted)
                    .hanging(&Row::new("      > ", Tone::Muted), columns)
            }));
            rows.extend(
                note.text
                    .trim()
                    .lines()
                    .flat_map(|line| indented(Row::new(line, Tone::Plain), 6)),
            );
        }
    }

    for run in runs.filter(|run| !run.approvals.is_empty() || !run.decisions.is_empty()) {
        rows.push(Row::default());
        rows.extend(indented(
            Row::new(
                &locale.say(&say!("log-approvals", run = &run.id)),
                Tone::Accent.bold(),
            ),
            0,
        ));
        for &gate in run.approvals.keys() {
            let origin = match history.approval(run, gate) {
                Some(decision) => said(
                    &say!("log-here", time = time(decision.at), who = &decision.who),
                    Tone::Good,
                ),
                None => said(&say!("log-elsewhere"), Tone::Plain),
            };
            rows.extend(origin.hanging(
                &Row::new(&format!("  {gate:<4} "), Tone::Plain.bold()),
                columns,
            ));
        }
        for recorded in &run.decisions {
            let phrase = if recorded.declined {
                say!("log-agdf-decline")
            } else {
                say!("log-agdf-revise")
            };
            let row = said(&phrase, Tone::Warning).with(" ", Tone::Plain).with(
                &crate::base::text::excerpt(&recorded.comment, 2000),
                Tone::Plain,
            );
            rows.extend(row.hanging(
                &Row::new(&format!("  {:<5}", recorded.gate), Tone::Plain.bold()),
                columns,
            ));
        }
    }
    rows
}
