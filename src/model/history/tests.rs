use super::*;
use crate::model::{Anchor, Approval};
use Outcome::{Approve, Decline, Revise};

fn at_sd(text: &str) -> Situation {
    Situation::example(Gate::Sd, &[("RUN_STATE.md", "1"), ("SD.md", text)])
}

fn decided(run: &Situation, outcome: Outcome, note: &str) -> Decision {
    let notes = note
        .lines()
        .map(|text| Note::new(Anchor::Review, text))
        .collect();
    let decision = Decision::new(
        &run.binding(crate::model::Purpose::Decide).unwrap(),
        outcome,
        notes,
        "dev".into(),
        jiff::Timestamp::UNIX_EPOCH,
    );
    Decision {
        mark: (outcome == Approve).then(|| "mark".to_owned()),
        ..decision
    }
}

fn history(decisions: &[&Decision]) -> History {
    History::new(
        decisions.iter().copied().cloned().collect(),
        Vec::new(),
        None,
    )
}

fn approved(gate: Gate, mut run: Situation) -> Situation {
    run.approvals.insert(
        gate,
        Approval {
            mark: "mark".into(),
            documents: Vec::new(),
        },
    );
    run
}

#[test]
fn a_revise_stands_until_a_document_changes_and_stays_the_objection_of_its_gate() {
    let revise = decided(&at_sd("old"), Revise, "");
    let history = history(&[&revise]);
    assert_eq!(history.sent_back(&at_sd("old")), Some(&revise));
    assert_eq!(history.standing(&at_sd("old")), [&revise]);
    assert_eq!(history.sent_back(&at_sd("new")), None);
    assert!(history.standing(&at_sd("new")).is_empty());
    assert_eq!(history.objection(&at_sd("new")), Some(&revise));
    assert_eq!(history.objection(&Situation::example(Gate::Tp, &[])), None);
}

#[test]
fn at_qa_a_changed_run_file_answers_a_revise() {
    let at_qa = |state| Situation::example(Gate::Qa, &[("RUN_STATE.md", state), ("QA.md", "fine")]);
    let history = history(&[&decided(&at_qa("1"), Revise, "")]);
    assert_eq!(history.standing(&at_qa("1")).len(), 1);
    assert!(history.standing(&at_qa("2")).is_empty());
    assert!(history.sent_back(&at_qa("1")).is_some());
    assert!(history.sent_back(&at_qa("2")).is_none());
}

#[test]
fn only_decisions_that_say_the_same_about_the_same_documents_add_up() {
    let older = decided(&at_sd("older"), Revise, "zero");
    let [first, second] = ["one", "two"].map(|note| decided(&at_sd("old"), Revise, note));
    let decline = decided(&at_sd("old"), Decline, "no");
    let texts = |notes: Vec<Note>| notes.into_iter().map(|note| note.text).collect::<Vec<_>>();

    let revised = history(&[&older, &first, &second]);
    assert_eq!(texts(revised.notes_up_to(&second)), ["one", "two"]);
    assert_eq!(revised.standing(&at_sd("old")), [&first, &second]);
    assert_eq!(revised.since(&first.run_id, Some(first.id)), [&second]);

    let declined = history(&[&first, &decline]);
    assert_eq!(texts(declined.notes_up_to(&decline)), ["no"]);
    assert_eq!(declined.standing(&at_sd("old")), [&decline]);
}

#[test]
fn an_approval_counts_only_while_the_run_shows_its_mark() {
    let approval = decided(&at_sd("text"), Approve, "");
    let history = history(&[&approval, &approval]);
    assert_eq!(history.decisions.len(), 1);
    assert!(history.standing(&at_sd("text")).is_empty());

    let mut run = approved(Gate::Sd, at_sd("text"));
    assert_eq!(history.standing(&run), [&approval]);
    run.approvals_in_doubt = true;
    assert!(history.standing(&run).is_empty());
    run.approvals.insert(Gate::Sd, Approval::default());
    assert_eq!(history.approval(&run, Gate::Sd), None);
}

#[test]
fn the_notes_of_an_approval_hold_until_the_next_document_is_ready() {
    let history = history(&[&decided(&at_sd("text"), Approve, "mind the index")]);
    let at_tp = |files| approved(Gate::Sd, Situation::example(Gate::Tp, files));
    assert_eq!(
        history
            .standing(&at_tp(&[("SD.md", "text"), ("OTHER.md", "")]))
            .len(),
        1
    );
    assert!(
        history
            .standing(&at_tp(&[("SD.md", "text"), ("TP.md", "")]))
            .is_empty()
    );
}

#[test]
fn the_journals_approval_covers_the_results_but_not_the_running_notes() {
    let swarm =
        |result, plan| Situation::example(Gate::Swarm, &[("a.json", result), ("task.md", plan)]);
    let history = history(&[&decided(&swarm("done", "1"), Approve, "")]);
    assert_eq!(history.covering_approval(&swarm("done", "2")), Some("mark"));
    assert_eq!(history.covering_approval(&swarm("other", "1")), None);
}

#[test]
fn notes_keep_their_numbers_beside_older_and_inherited_ones() {
    let run = Situation::example(Gate::Sd, &[("SD.md", "One")]);
    let revise = |numbers: &[Option<&str>]| {
        let mut notes = Vec::new();
        for number in numbers {
            let number = number.map(|it| it.parse().unwrap());
            notes.push(Note {
                number,
                ..Note::new(Anchor::Review, "Why?")
            });
        }
        let binding = run.binding(crate::model::Purpose::Decide).unwrap();
        Decision::new(
            &binding,
            Outcome::Revise,
            notes,
            String::new(),
            jiff::Timestamp::UNIX_EPOCH,
        )
    };
    let record = |decisions| Record {
        decisions,
        ..Record::default()
    };
    let own = record(vec![
        revise(&[None, None]),
        revise(&[Some("N3"), Some("N3")]),
    ]);
    let inherited = record(vec![revise(&[Some("N1"), Some("N9")])]);
    let history = History::across_checkouts(own, inherited, Arc::default());
    let numbers = history
        .sent_notes(&run.id)
        .iter()
        .map(|it| it.note.number.unwrap().to_string());
    assert_eq!(
        numbers.collect::<Vec<_>>(),
        ["N5", "N9", "N1", "N2", "N3", "N4"]
    );

    let mut next = [Note::new(Anchor::Review, "More")];
    history.give_numbers(&run.id, &mut next);
    assert_eq!(next[0].number.unwrap().to_string(), "N10");
}
