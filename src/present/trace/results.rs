//! The trace at QA and UAT: each criterion with its scenarios, and what the agent reports of them.

use super::{LONGEST_CRITERION, Page, address, files_of, listed};
use crate::{
    base::{
        Phrase, say,
        text::{Look, Row, Tone, excerpt},
    },
    present::document::{Place, WIDEST_PROSE},
    review::{
        Inspection,
        trace::{Reported, Scenario},
    },
};

const INDENT: usize = 4;

impl Page<'_> {
    pub(super) fn results(&mut self, review: &Inspection) {
        let trace = self.trace;
        self.columns = self.columns.min(WIDEST_PROSE);
        let (criteria, scenarios) = (trace.criteria().count(), trace.results.scenarios.len());
        self.say(
            Place::Nowhere,
            &say!("trace-counts", criteria = criteria, scenarios = scenarios),
            Tone::Muted,
        );
        for (position, criterion) in trace
            .ids
            .iter()
            .enumerate()
            .filter(|(_, it)| it.is_criterion)
        {
            let place = Place::Id(position);
            self.layout.gap();
            self.layout.begin_section(2, criterion.id.clone());
            let lead = Row::new(&format!("{}  ", criterion.id), Tone::Code.bold());
            // Of a criterion's fields, the first says what is required.
            let required = criterion.text.split(" · ").next().unwrap_or_default();
            let text = Row::new(&excerpt(required, LONGEST_CRITERION), Tone::Plain.bold());
            self.layout
                .push_at(place, text.hanging(&lead, self.columns));
            if !trace.is_reached(criterion) {
                self.indented(place, 2, &say!("trace-not-reached"), Tone::Warning.bold());
            }
            for scenario in trace.results.scenarios_of(&criterion.id) {
                self.scenario(scenario, place);
            }
            let files = listed(files_of(review, criterion).iter().map(ToString::to_string));
            if !files.is_empty() {
                self.indented(place, 2, &say!("trace-files", files = files), Tone::Muted);
            }
        }
    }

    fn scenario(&mut self, scenario: &Scenario, of_criterion: Place) {
        let place = self
            .trace
            .position(&scenario.id)
            .map_or(of_criterion, Place::Id);
        let lead = Row::new(&format!("  {}  ", scenario.id), Tone::Code);
        let expected = Row::new(&scenario.expected.replace('`', ""), Tone::Plain);
        self.layout
            .push_at(place, expected.hanging(&lead, self.columns));
        if !scenario.planned_test.is_empty() {
            let test = say!(
                "trace-planned",
                test = scenario.planned_test.replace('`', "")
            );
            self.indented(place, INDENT, &test, Tone::Muted);
        }
        match self.trace.results.reported(scenario) {
            Some(reported) => self.reported(
                place,
                say!(
                    "trace-reported",
                    text = &reported.text,
                    place = address(self.trace, reported.at)
                ),
                reported,
            ),
            None => self.indented(place, INDENT, &say!("trace-not-reported"), Tone::Warning),
        }
        if let Some(reported) = self.trace.results.contradiction(scenario) {
            self.reported(
                place,
                say!(
                    "trace-also-reported",
                    text = &reported.text,
                    place = address(self.trace, reported.at)
                ),
                reported,
            );
        }
    }

    fn reported(&mut self, place: Place, phrase: Phrase, reported: &Reported) {
        let look = if reported.admits_failure {
            Tone::Warning.bold()
        } else {
            Tone::Plain.into()
        };
        self.indented(place, INDENT, &phrase, look);
    }

    fn indented(&mut self, place: Place, indent: usize, phrase: &Phrase, look: impl Into<Look>) {
        let row = Row::new(&self.locale.say(phrase), look);
        self.layout.push_at(
            place,
            row.hanging(&Row::default().padded(indent), self.columns),
        );
    }
}
