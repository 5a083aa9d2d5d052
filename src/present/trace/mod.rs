//! The trace for people and for programs: the card's warnings, the screen, and JSON.

use crate::{
    base::{
        Phrase, say,
        text::{Look, Row, Tone, excerpt},
    },
    gate::Gate,
    locale::Locale,
    model::ProjectPath,
    present::document::{Layout, Place, table::Table},
    review::{
        Inspection,
        trace::{At, Trace, Traced},
    },
};
use serde_json::{Value, json};
use std::collections::BTreeSet;

mod results;

/// How many ids a warning names, and how many lines a cell.
const MOST_NAMED: usize = 6;
const LONGEST_CRITERION: usize = 140;
const LONGEST_QUOTE: usize = 60;

fn listed(items: impl IntoIterator<Item = String>) -> String {
    let mut items: Vec<String> = items.into_iter().collect();
    if items.len() > MOST_NAMED {
        let more = items.len() - MOST_NAMED;
        items.truncate(MOST_NAMED);
        items.push(format!("… (+{more})"));
    }
    items.join(", ")
}

fn names(ids: &[&Traced]) -> String {
    listed(ids.iter().map(|traced| traced.id.clone()))
}

/// Returns the warnings about the document in hand. They never close a gate.
pub fn warnings(trace: &Trace) -> Vec<Phrase> {
    let Some(document) = trace.in_hand else {
        return Vec::new();
    };
    let file = trace.documents[document].1.file_name();
    let mut warnings = Vec::from_iter(admitted_failures(trace));
    let undefined = trace.undefined();
    if !undefined.is_empty() {
        let ids = names(&undefined);
        warnings.push(say!("trace-undefined", file = file, ids = ids));
    }
    let uncovered = trace.uncovered();
    let count = uncovered.len();
    if count > 0 && trace.is_at_its_end() {
        warnings.push(say!(
            "trace-unreached",
            ids = names(&uncovered),
            count = count
        ));
    } else if count > 1 && count == trace.criteria().count() {
        warnings.push(say!("trace-covers-none", file = file, count = count));
    } else if count > 0 {
        let ids = names(&uncovered);
        let warning = say!("trace-uncovered", file = file, ids = ids, count = count);
        warnings.push(warning);
    }
    let is_here = |traced: &&Traced| traced.defined.is_some_and(|at| at.document == document);
    let twice: Vec<&Traced> = trace.duplicates().filter(is_here).collect();
    if !twice.is_empty() {
        warnings.push(say!("trace-duplicates", file = file, ids = names(&twice)));
    }
    warnings
}

fn admitted_failures(trace: &Trace) -> Option<Phrase> {
    let ((what, first), others) = trace
        .results
        .doubts
        .split_first()
        .filter(|_| trace.is_at_its_end())?;
    Some(say!(
        "trace-admitted",
        what = excerpt(what, LONGEST_QUOTE),
        text = excerpt(&first.text, LONGEST_QUOTE),
        place = address(trace, first.at),
        more = others.len()
    ))
}

fn address(trace: &Trace, at: At) -> String {
    format!("{}:{}", trace.path(at).file_name(), at.line)
}

/// Lists the changed files that the tasks of a criterion name.
fn files_of<'a>(review: &'a Inspection, criterion: &Traced) -> BTreeSet<&'a ProjectPath> {
    let tasks = review.code.view().into_iter().flat_map(|view| &view.tasks);
    let own = tasks.filter(|task| review.trace.results.is_task_of(&criterion.id, &task.id));
    own.flat_map(|task| &task.files).collect()
}

pub fn json(review: &Inspection) -> Value {
    let trace = &*review.trace;
    let place = |at: At| json!({"path": trace.path(at), "line": at.line});
    let only_ids =
        |all: Vec<&Traced>| -> Vec<String> { all.iter().map(|traced| traced.id.clone()).collect() };
    let mut ids = Vec::new();
    for traced in &trace.ids {
        let mentions: Vec<Value> = traced.mentions.iter().copied().map(place).collect();
        ids.push(
            json!({"id": traced.id, "defined": traced.defined.map(place), "mentions": mentions}),
        );
    }
    let mut criteria = Vec::new();
    for criterion in trace.criteria() {
        let mut scenarios = Vec::new();
        for scenario in trace.results.scenarios_of(&criterion.id) {
            let (reported, against) = (
                trace.results.reported(scenario),
                trace.results.contradiction(scenario),
            );
            scenarios.push(json!({
                "id": scenario.id,
                "expected": scenario.expected,
                "planned_test": scenario.planned_test,
                "reported": reported.map(|it| &it.text),
                "source": reported.map(|it| place(it.at)),
                "admits_failure": reported.iter().chain(&against).any(|it| it.admits_failure),
            }));
        }
        criteria.push(json!({"id": criterion.id, "files": files_of(review, criterion), "scenarios": scenarios}));
    }
    json!({
        "schema_version": 1,
        "ids": ids,
        "criteria": criteria,
        "undefined": only_ids(trace.undefined()),
        "uncovered": only_ids(trace.uncovered()),
        "duplicates": only_ids(trace.duplicates().collect()),
    })
}

pub fn page(review: &Inspection, locale: &Locale, columns: usize) -> Layout {
    let trace = &*review.trace;
    let mut page = Page {
        trace,
        locale,
        columns,
        layout: Layout::default(),
    };
    if trace.ids.is_empty() {
        page.say(Place::Nowhere, &say!("trace-no-ids"), Tone::Muted);
        return page.layout;
    }
    for warning in warnings(trace) {
        page.say(Place::Nowhere, &warning, Tone::Warning);
    }
    page.heading(&say!("trace-criteria"));
    if trace.is_at_its_end() && !trace.results.scenarios.is_empty() {
        page.results(review);
    } else {
        page.criteria();
    }
    page.flaws();
    page.layout
}

struct Page<'a> {
    trace: &'a Trace,
    locale: &'a Locale,
    columns: usize,
    layout: Layout,
}

impl Page<'_> {
    fn say(&mut self, place: Place, phrase: &Phrase, look: impl Into<Look>) {
        let row = Row::new(&self.locale.say(phrase), look);
        self.layout.push_at(place, row.wrapped(self.columns));
    }

    fn heading(&mut self, title: &Phrase) {
        self.layout.gap();
        self.layout.begin_section(1, self.locale.say(title));
        self.say(Place::Nowhere, title, Tone::Accent.bold());
    }

    fn cell(&mut self, table: &mut Table, text: &str, look: impl Into<Look>) {
        table.add_cell(vec![self.layout.adopt(Row::new(text, look))]);
    }

    fn criteria(&mut self) {
        let trace = self.trace;
        if trace.criteria().next().is_none() {
            return self.say(Place::Nowhere, &say!("trace-no-criteria"), Tone::Muted);
        }
        let mut table = Table::default();
        table.add_row(Place::Nowhere);
        self.cell(&mut table, &self.locale.get("trace-id"), Tone::Plain);
        self.cell(&mut table, &self.locale.get("trace-criterion"), Tone::Plain);
        let mut later = Vec::new();
        for (document, (gate, _)) in trace.documents.iter().enumerate() {
            if let Some(gate) = gate.filter(|gate| *gate >= Gate::Sd) {
                let title = self.locale.say(&say!("trace-lines-in", gate = gate));
                self.cell(&mut table, &title, Tone::Plain);
                later.push(document);
            }
        }
        for (position, traced) in trace.ids.iter().enumerate() {
            if !traced.is_criterion {
                continue;
            }
            table.add_row(Place::Id(position));
            self.cell(&mut table, &traced.id, Tone::Code.bold());
            let criterion = excerpt(&traced.text, LONGEST_CRITERION);
            self.cell(&mut table, &criterion, Tone::Plain);
            for &document in &later {
                let here = traced.mentions.iter().filter(|at| at.document == document);
                let lines = listed(here.map(|at| at.line.to_string()));
                let is_report = trace.reports.contains(&document);
                if is_report && trace.is_reached(traced) {
                    // That a report names a criterion is no tick of gatecard's.
                    self.cell(
                        &mut table,
                        if lines.is_empty() { "–" } else { &lines },
                        Tone::Plain,
                    );
                } else if lines.is_empty() {
                    let nowhere = format!("✗ {}", self.locale.get("trace-nowhere"));
                    self.cell(&mut table, &nowhere, Tone::Warning.bold());
                } else {
                    self.cell(&mut table, &format!("✓ {lines}"), Tone::Good);
                }
            }
        }
        self.layout.lines.extend(table.lines(self.columns));
    }

    /// Lists the undefined and duplicate ids in all documents, not only the one in hand.
    fn flaws(&mut self) {
        let trace = self.trace;
        let address = |at| address(trace, at);
        let mut flaws = Vec::new();
        for (position, traced) in trace.ids.iter().enumerate() {
            let flaw = match traced.defined {
                None => {
                    let places = listed(traced.mentions.iter().copied().map(address));
                    say!("trace-flaw-undefined", id = &traced.id, places = places)
                }
                Some(_) if traced.again.is_empty() => continue,
                Some(first) => {
                    let lines = std::iter::once(&first.line).chain(&traced.again);
                    let places = listed(lines.map(|&line| address(At { line, ..first })));
                    say!("trace-flaw-twice", id = &traced.id, places = places)
                }
            };
            flaws.push((Place::Id(position), flaw));
        }
        if !flaws.is_empty() {
            self.heading(&say!("trace-flaws"));
        }
        for (place, flaw) in flaws {
            self.say(place, &flaw, Tone::Plain);
        }
    }
}
