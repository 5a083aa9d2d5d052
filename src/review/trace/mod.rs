//! The ids that a run's documents define and mention, and whether the document in hand covers the
//! criteria before it.

mod doubt;
mod ids;
mod results;
mod scan;

use crate::{
    base::text::markdown::is_markdown,
    gate::Gate,
    model::{Document, ProjectPath, Situation},
    project::OpenedRun,
};
pub use ids::{in_line, leading as leading_id};
pub use results::{Reported, Results, Scenario};
use scan::{Form, Opening, Sighting};
use std::collections::{BTreeMap, BTreeSet};

/// A line of one of the trace's documents.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct At {
    pub document: usize,
    pub line: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Traced {
    pub id: String,
    pub defined: Option<At>,
    /// The rest of the block that defines it.
    pub text: String,
    /// The lines on which that document defines it again.
    pub again: Vec<usize>,
    pub mentions: Vec<At>,
    pub is_criterion: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Trace {
    /// The documents in the order of the chain, each with the gate that it is decided at.
    pub documents: Vec<(Option<Gate>, ProjectPath)>,
    /// The ids, in the order in which they first appear.
    pub ids: Vec<Traced>,
    /// The document being decided, else the newest.
    pub in_hand: Option<usize>,
    pub results: Results,
    /// The documents that report on the work that has been done.
    pub reports: BTreeSet<usize>,
    positions: BTreeMap<String, usize>,
}

impl Trace {
    pub fn new(run: &OpenedRun, gate: Option<Gate>) -> Trace {
        if !run.id().kind().has_gate_documents() {
            return Trace::default();
        }
        let path_at = |gate| Some(&run.situation().document_for(gate)?.path);
        let mut listed = Vec::new();
        for gate in Gate::ALL {
            listed.extend(path_at(gate).map(|path| (Some(gate), path)));
        }
        let newest = listed.last().map(|(_, path)| *path);
        let in_hand = gate.and_then(path_at).or(newest);
        for document in &run.situation().documents {
            listed.push((None, &document.path));
        }

        let mut taken = BTreeSet::new();
        let mut texts = Vec::new();
        for (gate, path) in listed {
            if is_markdown(path) && taken.insert(path) {
                texts.extend(run.text(path).map(|text| (gate, path, text)));
            }
        }
        let borrowed = texts
            .iter()
            .map(|(gate, path, text)| (*gate, &***path, &**text));
        let mut trace = Trace::of_texts(borrowed, in_hand.map(|path| &**path));
        for (document, (gate, path, text)) in texts.iter().enumerate() {
            if is_report(run.situation(), *gate, path) {
                trace.add_report(document, text);
            }
        }
        trace
    }

    pub fn add_report(&mut self, document: usize, text: &str) {
        self.reports.insert(document);
        self.results.read_report(document, text);
    }

    /// Says whether the document in hand is that of QA or UAT.
    pub fn is_at_its_end(&self) -> bool {
        self.in_hand
            .is_some_and(|document| self.documents[document].0 >= Some(Gate::Qa))
    }

    /// Says whether a report or a review mentions a criterion, or one of its scenarios.
    pub fn is_reached(&self, criterion: &Traced) -> bool {
        let scenarios = self
            .results
            .scenarios_of(&criterion.id)
            .filter_map(|it| self.get(&it.id));
        let mut mentions = scenarios
            .chain([criterion])
            .flat_map(|traced| &traced.mentions);
        mentions.any(|at| self.reports.contains(&at.document))
    }

    pub fn of_texts<'a>(
        texts: impl IntoIterator<Item = (Option<Gate>, &'a str, &'a str)>,
        in_hand: Option<&str>,
    ) -> Trace {
        let mut builder = Builder::default();
        for (gate, path, text) in texts {
            if in_hand == Some(path) {
                builder.trace.in_hand = Some(builder.trace.documents.len());
            }
            builder.trace.documents.push((gate, path.into()));
            if gate == Some(Gate::Tp) {
                builder.trace.results.read_plan(text);
            }
            builder.add_document(gate, scan::sightings(&ids::with_plain_marks(text)));
        }
        builder.finish()
    }

    pub fn get(&self, id: &str) -> Option<&Traced> {
        self.ids.get(self.position(id)?)
    }

    pub fn position(&self, id: &str) -> Option<usize> {
        self.positions.get(id).copied()
    }

    pub fn path(&self, at: At) -> &ProjectPath {
        &self.documents[at.document].1
    }

    pub fn criteria(&self) -> impl Iterator<Item = &Traced> {
        self.ids.iter().filter(|traced| traced.is_criterion)
    }

    fn is_in_hand(&self, traced: &Traced) -> bool {
        let mut mentions = traced.mentions.iter();
        mentions.any(|at| Some(at.document) == self.in_hand)
    }

    /// What the document in hand mentions and nothing defines.
    pub fn undefined(&self) -> Vec<&Traced> {
        self.ids
            .iter()
            .filter(|traced| traced.defined.is_none() && self.is_in_hand(traced))
            .collect()
    }

    /// Returns the criteria that the document in hand never mentions, or from QA on those that no report reaches.
    /// Before SD there are none.
    pub fn uncovered(&self) -> Vec<&Traced> {
        match self.in_hand.and_then(|document| self.documents[document].0) {
            Some(gate) if gate >= Gate::Qa => self
                .criteria()
                .filter(|traced| !self.is_reached(traced))
                .collect(),
            Some(gate) if gate >= Gate::Sd => self
                .criteria()
                .filter(|traced| !self.is_in_hand(traced))
                .collect(),
            _ => Vec::new(),
        }
    }

    pub fn duplicates(&self) -> impl Iterator<Item = &Traced> {
        self.ids.iter().filter(|traced| !traced.again.is_empty())
    }
}

/// Says whether a document is written after the code. The Brownfield documents are written before it.
fn is_report(run: &Situation, gate: Option<Gate>, path: &ProjectPath) -> bool {
    let is_brownfield = |it: &Document| it.path == *path && it.kind.starts_with("Brownfield");
    match gate {
        Some(gate) => gate >= Gate::Qa,
        None => !run.documents.iter().any(is_brownfield),
    }
}

#[derive(Default)]
struct Builder {
    trace: Trace,
    /// The prefixes that an earlier PRD, SD or TP has introduced.
    owned: BTreeSet<String>,
    under_criteria: BTreeSet<String>,
}

impl Builder {
    fn add_document(&mut self, gate: Option<Gate>, sightings: Vec<Sighting>) {
        let document = self.trace.documents.len() - 1;
        let mut openings: BTreeMap<String, Vec<(usize, Opening)>> = BTreeMap::new();
        for Sighting { id, line, opening } in sightings {
            let at = At { document, line };
            let mentions = &mut self.entry(&id).mentions;
            if mentions.last() != Some(&at) {
                mentions.push(at);
            }
            if let Some(opening) = opening
                && self.may_define(gate, &id, opening.form)
            {
                openings.entry(id).or_default().push((line, opening));
            }
        }
        for (id, places) in openings {
            self.define(gate, &id, document, &places);
            if matches!(gate, Some(Gate::Prd | Gate::Sd | Gate::Tp)) {
                self.owned.insert(ids::prefix(&id).to_owned());
            }
        }
    }

    fn entry(&mut self, id: &str) -> &mut Traced {
        let Trace { ids, positions, .. } = &mut self.trace;
        if let Some(&position) = positions.get(id) {
            return &mut ids[position];
        }
        let position = ids.len();
        positions.insert(id.to_owned(), position);
        ids.push(Traced {
            id: id.to_owned(),
            ..Traced::default()
        });
        &mut ids[position]
    }

    fn may_define(&self, gate: Option<Gate>, id: &str, form: Form) -> bool {
        let answers_criteria =
            form == Form::CriterionCell && !matches!(gate, Some(Gate::Ur | Gate::Prd));
        !answers_criteria && !self.owned.contains(ids::prefix(id))
    }

    /// Records the definition of `id`. `places` are all that could define it in one document.
    fn define(
        &mut self,
        gate: Option<Gate>,
        id: &str,
        document: usize,
        places: &[(usize, Opening)],
    ) {
        let stated = places
            .iter()
            .find(|(_, opening)| opening.under_criteria && gate == Some(Gate::Prd));
        if stated.is_some() {
            self.under_criteria.insert(id.to_owned());
        }
        let (line, opening) = stated.unwrap_or(&places[0]);
        let traced = self.entry(id);
        // The PRD states anew what it takes from the UR.
        if traced.defined.is_some() && gate != Some(Gate::Prd) {
            return;
        }
        let at = At {
            document,
            line: *line,
        };
        traced.defined = Some(at);
        traced.text.clone_from(&opening.text);
        traced.is_criterion = gate == Some(Gate::Prd);
        traced.mentions.retain(|mention| *mention != at);
        traced.again.clear();
        for (other_line, other) in places {
            if other_line != line && repeats(opening, other) {
                traced.again.push(*other_line);
            }
        }
    }

    fn finish(mut self) -> Trace {
        let trace = &mut self.trace;
        let mut prefixes = BTreeSet::new();
        for traced in trace.ids.iter().filter(|traced| traced.defined.is_some()) {
            prefixes.insert(ids::prefix(&traced.id).to_owned());
        }
        trace
            .ids
            .retain(|traced| prefixes.contains(ids::prefix(&traced.id)));
        trace.positions.clear();
        for (position, traced) in trace.ids.iter_mut().enumerate() {
            trace.positions.insert(traced.id.clone(), position);
            if !self.under_criteria.is_empty() {
                traced.is_criterion = self.under_criteria.contains(&traced.id);
            }
        }
        self.trace
    }
}

/// A later table or list often starts its rows with ids that are defined above. Only the same form
/// in the same section, or a second heading, is a second definition.
fn repeats(first: &Opening, other: &Opening) -> bool {
    match (first.form, other.form) {
        (Form::Heading, Form::Heading) => true,
        (Form::ScenarioCell, _) => false,
        (Form::LabelledItem, Form::LabelledItem)
            if first.under_criteria && other.under_criteria =>
        {
            true
        }
        (one, another) => one == another && first.section == other.section,
    }
}

#[cfg(test)]
mod tests;
