//! Why AGDF holds a gate back, and the key that passes that on to the agent.

use crate::{
    handover::stand_in,
    records::version_4,
    support::{Project, RUN},
};

const OPEN: [&str; 2] = ["Who may export?", "Which time zone counts?"];

fn with_open_items(gate: &str) -> Project {
    let (project, mut run) = version_4(gate);
    let items = format!("\n- Open: {}\n- Open: {}\n", OPEN[0], OPEN[1]);
    run.register_with(gate, "draft", &items).save();
    project.with("GATECARD_AGDF_CLI", stand_in())
}

#[test]
fn the_open_items_of_each_gate_are_shown() {
    for gate in ["UR", "PRD", "SD", "TP"] {
        with_open_items(gate)
            .terminal(&["ask", "--plain"])
            .exits(3)
            .printed(OPEN[0])
            .printed(OPEN[1]);
    }
}

#[test]
fn one_key_turns_them_into_a_note_once() {
    let project = with_open_items("PRD");
    let before = project.bytes();
    let console = project.terminal(&["--run", RUN]);
    console.sees(OPEN[0]).sees(OPEN[1]).sees("a pass AGDF's");
    console.send("a").sees("until these points").escape();
    console.loses("until these points").send("a\x13");
    console.sees("sent back");

    let told = project.gatecard(&["wait"]).exits(10).says(OPEN[1]).out;
    assert_eq!(told.matches(OPEN[0]).count(), 1, "{told}");
    assert_eq!(project.bytes(), before);
}

#[test]
fn the_advice_after_a_refusal_can_be_passed_on_too() {
    let advice = "Name an owner in the PRD.";
    let refusal = format!(
        r#"{{"outcome":"rejected","reason":"gate_not_ready","recovery":null,"family_result":{{"recovery":"{advice}"}}}}"#
    );
    let project = version_4("PRD").0;
    let body = format!(
        "if [ \"$1\" = run-present ]; then echo '{refusal}'; exit 2; fi\nexec '{}' \"$@\"",
        stand_in().display()
    );
    let command = project.script("refusing", &body);
    let project = project.with("GATECARD_AGDF_CLI", command);
    let console = project.card(&[]);
    console.send("1\r").sees(advice).escape();
    console
        .sees("a pass AGDF's")
        .send("a\x13")
        .sees("sent back");
    project.gatecard(&["wait"]).exits(10).says(advice);
}
