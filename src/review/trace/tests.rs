use super::*;

/// The last text is the one in hand.
fn trace(texts: &[&str]) -> Trace {
    let gates = [Gate::Prd, Gate::Sd, Gate::Tp];
    let documents = gates
        .iter()
        .zip(texts)
        .map(|(gate, text)| (Some(*gate), gate.id(), *text));
    Trace::of_texts(documents, Some(gates[texts.len() - 1].id()))
}

fn ids<'a>(all: impl IntoIterator<Item = &'a Traced>) -> Vec<&'a str> {
    all.into_iter().map(|traced| traced.id.as_str()).collect()
}

fn found(line: &str) -> String {
    in_line(line).join(" ")
}

#[test]
fn each_form_defines_an_id_with_the_rest_of_its_block() {
    let trace = trace(&[
        "### AC-1: Fast\nunder a second\n## Other\n- **AC-2** Safe\n  at night\n\
        - criterion_id: AC-3\n  - when: asked\n  - then: told\n\n| Id | Text |\n|---|---|\n| `AC-4` | Cheap |\n\n\
        | Step | scenario_id | Result |\n|---|---|---|\n| one | SCN-1 | green |\n```\n- AC-5: quoted\n```\n",
    ]);
    let texts: Vec<&str> = trace
        .ids
        .iter()
        .map(|traced| traced.text.as_str())
        .collect();
    assert_eq!(
        texts,
        [
            "Fast under a second",
            "Safe at night",
            "when: asked · then: told",
            "Cheap",
            "green",
            ""
        ]
    );
    assert_eq!(ids(trace.undefined()), ["AC-5"]);
}

#[test]
fn a_range_mentions_all_of_its_ids() {
    for range in [
        "AC-008 to AC-011",
        "AC-008..011",
        "`AC-008`–`AC-011`",
        "AC-008 bis 011",
    ] {
        assert_eq!(found(range), "AC-008 AC-009 AC-010 AC-011", "{range}");
    }
    assert_eq!(found("AC-1 to 30 users, T-2 to AC-9"), "AC-1 T-2 AC-9");
    assert_eq!(
        found("AC-1..99999999999999999999999, xAC-2, PRD-NFR-1.2."),
        "AC-1 PRD-NFR-1.2"
    );
}

#[test]
fn later_documents_only_mention_a_prefix() {
    let prd = "- FR-1: Export\n- UTF-8 files\n## Acceptance Criteria\n- AC-1: One\n- AC-2: Two\n";
    let sd = "| Id | Answer |\n|---|---|\n| AC-1 | SHA-256, as in JIRA-7 |\n| AC-99 | Invented |\n";
    let trace = trace(&[prd, sd]);
    assert_eq!(ids(&trace.ids), ["FR-1", "AC-1", "AC-2", "AC-99"]);
    assert_eq!(ids(trace.undefined()), ["AC-99"]);
    assert_eq!(ids(trace.uncovered()), ["AC-2"]);
}

#[test]
fn without_a_section_for_them_all_ids_of_the_prd_are_criteria() {
    assert_eq!(
        ids(trace(&["- PRD-01 One\n- PRD-02 Two\n", "PRD-02"]).uncovered()),
        ["PRD-01"]
    );
    assert!(trace(&["- PRD-01 One\n"]).uncovered().is_empty());
}

#[test]
fn only_a_second_definition_is_a_duplicate() {
    let trace =
        trace(&["## A\n- AC-1: One\n- AC-2: Two\n- AC-1: Other\n## Evidence\n- AC-2: a test\n"]);
    assert_eq!(ids(trace.duplicates()), ["AC-1"]);
    assert_eq!(trace.get("AC-1").unwrap().again, [4]);
}

#[test]
fn a_criterion_with_fields_starts_with_what_it_requires() {
    let prd = "- criterion_id: AC-1\n  - trigger: a click\n  - observable_success: a file\n";
    assert!(
        trace(&[prd])
            .get("AC-1")
            .unwrap()
            .text
            .starts_with("a file · ")
    );
}
