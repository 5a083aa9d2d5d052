//! The page of details: all that the card has no room for, as lists.

use super::{Composer, Facts, PageKind};
use crate::{
    agdf::Declared,
    approve::Clearance,
    base::{
        Phrase, say,
        text::{Row, Tone},
    },
    gate::Reason,
    locale::Locale,
    present::card,
    review::report::Claim,
    tui::{compose::documents::kind_name, state::OpenRun},
};

const MOST_FINDINGS: usize = 200;

pub struct Details;

impl PageKind for Details {
    fn title(&self, _: &OpenRun, locale: &Locale) -> String {
        locale.get("page-details")
    }

    fn facts(&self, open: &OpenRun) -> Facts {
        Facts::Review(open.review.edition())
    }

    fn lay_out(&self, page: &mut Composer) {
        page.details();
    }
}

impl Composer<'_> {
    fn details(&mut self) {
        let run = &self.sheet.review.shown.run;
        let notices = self.notices();
        if !notices.is_empty() {
            self.list(&say!("details-notices"), notices);
        }
        self.list(&say!("details-findings"), self.findings());
        if let Some((title, warnings)) = card::task_warnings(&run.listed) {
            let rows = warnings
                .iter()
                .map(|warning| self.said(warning, Tone::Plain));
            self.list(&title, rows.collect());
            return self.what_is_recorded();
        }
        if let Some(agdf) = run.listed.agdf() {
            let report = &self.sheet.review.shown.report;
            if !report.open_findings.is_empty() {
                self.list(
                    &say!("details-open-findings"),
                    report.open_findings.iter().map(claimed).collect(),
                );
            }
            let risks = agdf.remarks.risks.iter().map(declared);
            self.list(
                &say!("details-risks"),
                report.risks.iter().map(claimed).chain(risks).collect(),
            );
            let evidence = agdf.remarks.missing_evidence.iter().map(declared);
            self.list(
                &say!("details-evidence"),
                report.limits.iter().map(claimed).chain(evidence).collect(),
            );
        }
        self.what_is_recorded();
        self.list(&say!("pick-document"), self.listed_documents());
        self.list(&say!("reader-run-file"), self.run_file());
    }

    fn what_is_recorded(&mut self) {
        let review = &self.sheet.review;
        if let Some(gate) = review.bound_gate() {
            let sentences = card::record_summary(review, gate);
            let rows = sentences
                .iter()
                .map(|it| self.said(it, Tone::Plain))
                .collect();
            self.list(&say!("details-record"), rows);
        }
    }

    /// A heading and its bullets, or the word that there are none.
    fn list(&mut self, title: &Phrase, entries: Vec<Row>) {
        self.heading(title);
        if entries.is_empty() {
            self.say(&say!("details-none"), Tone::Muted);
        }
        for entry in entries {
            self.layout
                .push(entry.hanging(&Row::new("• ", Tone::Muted), self.columns));
        }
    }

    fn notices(&self) -> Vec<Row> {
        let review = &self.sheet.review;
        let mut rows = Vec::new();
        if let Some(cause) = &self.sheet.withheld {
            rows.push(self.said(cause, Tone::Warning));
        }
        for notice in card::notices(&review.shown) {
            rows.push(self.said(&notice.phrase, notice.tone));
        }
        rows
    }

    fn findings(&self) -> Vec<Row> {
        let review = &self.sheet.review;
        let mut rows = Vec::new();
        for found in review
            .situation()
            .findings()
            .filter(|_| !review.shown.only_signs())
            .take(MOST_FINDINGS)
        {
            rows.push(self.finding(&found.reason, found.detail.clone()));
        }
        // A run can be blocked without a finding in its files.
        if rows.is_empty()
            && let Some(reason) = review.shown.verdict().reason
        {
            let detail = match &review.shown.clearance {
                Clearance::Withheld { advice, .. } => say!("agdf-said", text = advice),
                _ => say!("in-file", path = &review.situation().file),
            };
            rows.push(self.finding(&reason, detail));
        }
        rows
    }

    fn finding(&self, reason: &Reason, detail: Phrase) -> Row {
        let sentences = reason.why().and(detail).and(reason.fix());
        self.said(&sentences, Tone::Plain)
            .with(&format!(" ({})", reason.code()), Tone::Muted)
    }

    fn listed_documents(&self) -> Vec<Row> {
        let mut rows = Vec::new();
        for document in &self.sheet.review.situation().documents {
            let kind = kind_name(&document.kind, &self.sheet.locale);
            let rest = format!("  {}  {}", document.status, document.path);
            rows.push(Row::new(&kind, Tone::Plain).with(&rest, Tone::Muted));
        }
        rows
    }

    fn run_file(&self) -> Vec<Row> {
        let run = &self.sheet.review.shown.run;
        let mut rows = vec![Row::new(&run.situation().file, Tone::Plain)];
        if let Some(number) = run.situation().revision {
            let revision = say!(
                "details-revision",
                number = number.to_string(),
                id = &run.situation().revision_id
            );
            rows.push(self.said(&revision, Tone::Plain));
        }
        rows
    }
}

fn declared(entry: &Declared) -> Row {
    let mut row = Row::new(&entry.text, Tone::Plain);
    for part in [&entry.impact, &entry.next_step] {
        if !part.is_empty() {
            row.push(&format!(" · {part}"), Tone::Muted);
        }
    }
    row
}

fn claimed(claim: &Claim) -> Row {
    let place = format!(" ({}:{})", claim.path.file_name(), claim.line);
    Row::new(&claim.text, Tone::Plain).with(&place, Tone::Muted)
}
