//! What the agent leaves to the person at a gate: open decisions, AGDF's clarifications, and a
//! section of open questions. No I/O.

use super::{Clearance, Inspection};
use crate::{
    base::text::{
        markdown,
        tables::{self, bare},
    },
    gate::Gate,
    model::{Note, NoteState, ProjectPath},
    project::OpenedRun,
};

/// A decision whose status starts with one of these asks nothing at this gate.
const CLOSED: [&str; 14] = [
    "resolved",
    "deferred",
    "decided",
    "closed",
    "done",
    "accepted",
    "approved",
    "rejected",
    "n/a",
    "not_applicable",
    "entschieden",
    "geklärt",
    "vertagt",
    "erledigt",
];
const NOTHING: [&str; 5] = ["none", "no open", "n/a", "keine", "nichts"];
const SECTIONS: [&str; 5] = [
    "open questions",
    "open points",
    "open issues",
    "offene fragen",
    "offene punkte",
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AgentsQuestion {
    /// A row of the document's table of decisions, by its line.
    Decision(usize),
    /// A heading of the document, by its line, with its title.
    Section(usize, String),
    /// A question of AGDF's, with the id of its finding.
    Clarification(String, String),
}

/// Finds the questions in the document of a gate.
pub fn in_document(run: &OpenedRun, gate: Option<Gate>) -> Vec<AgentsQuestion> {
    let document = gate.and_then(|gate| run.situation().document_for(gate));
    let text = document.and_then(|it| run.text(&it.path));
    in_text(&text.unwrap_or_default())
}

pub fn in_text(text: &str) -> Vec<AgentsQuestion> {
    let mut questions = Vec::new();
    let mut tables_of_decisions = Vec::new();
    for table in tables::tables(text) {
        let (Some(decision), Some(status)) = (
            table.column(&["decision", "entscheidung"]),
            table.column(&["status"]),
        ) else {
            continue;
        };
        for row in &table.rows {
            tables_of_decisions.push(row.line);
            let status = bare(row.cell(status));
            if !says_nothing(row.cell(decision)) && !CLOSED.iter().any(|it| status.starts_with(it))
            {
                questions.push(AgentsQuestion::Decision(row.line));
            }
        }
    }
    let mut lines = tables::prose_lines(text)
        .filter(|(_, line)| !line.is_empty())
        .peekable();
    while let Some((number, line)) = lines.next() {
        if let Some((level, title)) = markdown::heading(line)
            && SECTIONS.iter().any(|it| title.to_lowercase().contains(it))
            && let Some(&(first_number, first)) = lines.peek()
        {
            let is_empty = says_nothing(first)
                || markdown::heading(first).is_some_and(|(next, _)| next <= level);
            // The rows of a table of decisions speak for themselves.
            if !is_empty && !tables_of_decisions.contains(&(first_number + 2)) {
                questions.push(AgentsQuestion::Section(number, title.to_owned()));
            }
        }
    }
    questions
}

fn says_nothing(text: &str) -> bool {
    let words = text
        .trim_matches(|c: char| !c.is_alphanumeric())
        .to_lowercase();
    words.is_empty() || NOTHING.iter().any(|it| words.starts_with(it))
}

impl Inspection {
    /// Returns the path of the document that the agent's questions are about.
    pub fn questioned_document(&self) -> Option<&ProjectPath> {
        Some(&self.situation().document_for(self.gate()?)?.path)
    }

    /// Lists the agent's questions that no note of the person's answers yet.
    pub fn unanswered_questions(&self) -> Vec<AgentsQuestion> {
        let mut questions = self.document_questions.clone();
        if let Clearance::Withheld { clarifications, .. } = &self.clearance {
            questions.extend(
                clarifications
                    .iter()
                    .cloned()
                    .map(|(id, text)| AgentsQuestion::Clarification(id, text)),
            );
        }
        let answers = self
            .notes
            .iter()
            .filter(|it| it.state != NoteState::Resolved && !it.note.asks());
        questions.retain(|question| !answers.clone().any(|it| self.answers(&it.note, question)));
        questions
    }

    fn answers(&self, note: &Note, question: &AgentsQuestion) -> bool {
        match question {
            AgentsQuestion::Clarification(id, _) => note.text.starts_with(&format!("{id}:")),
            AgentsQuestion::Decision(line) | AgentsQuestion::Section(line, _) => {
                note.anchor.passage().is_some_and(|it| {
                    it.line == *line
                        && Some(&it.path) == self.questioned_document()
                        && !note.is_gone()
                })
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{
        AgentsQuestion::{Decision, Section},
        in_text,
    };

    #[test]
    fn only_what_is_still_open_is_a_question() {
        let table = "## Open questions\n\n| **DECISION** | Timing | Status |\n|---|---|---|\n\
            | Keep `a|b`? | before_sd | open |\n| Format | before_sd | `Resolved` |\n\
            | Reuse | later_tp | deferred |\n| Short row |\n| None | | |\n";
        assert_eq!(in_text(table), [Decision(5), Decision(8)]);
        assert_eq!(in_text(&format!("```\n{table}```\n")), []);
        assert_eq!(
            in_text("# A\n## 7. Offene Fragen\n\n- Wer?\n"),
            [Section(2, "7. Offene Fragen".into())]
        );
        assert_eq!(
            in_text("## Open Questions\n\n- None.\n## Open points\n## Risks\nMany"),
            []
        );
    }
}
