//! How a new version, or the next gate, comes to be the one that is decided.

use crate::support::{Project, RUN};

#[test]
fn a_version_whose_changes_were_looked_at_needs_no_reload() {
    let project = Project::at("SD");
    let design = Project::document(RUN, "SD");
    let console = project.card(&[]);
    project.replace(&design, "for ever", "for a week");
    console.sees("press r").send("\t\t1").sees("press r");
    console
        .send("d")
        .sees("for a week")
        .escape()
        .sees("Ready for your decision");

    console.send("d").sees("Changes");
    project.replace(&design, "a week", "a month");
    console.sees("for a month").send("\t");
    console
        .sees("press r")
        .send("d")
        .sees("for a month")
        .send("1")
        .sees("Ready for your decision");
    console.send("\r").sees("To approve, type");
    project.replace(&design, "a month", "a year");
    console.sees("press r").loses("To approve, type");
    assert_eq!(project.status(RUN)["current_gate"], "SD");
}

#[test]
fn a_run_file_that_is_written_in_steps_arrives_as_the_next_gate() {
    let project = Project::at("UR");
    let file = Project::run_file(RUN);
    let console = project.card(&[]);
    project.add_run(RUN, "PRD");
    console
        .sees("Approval: PRD")
        .sees("Ready for your decision");
    project.write(
        &file,
        project.read(&file)
            + "\n## Missing Evidence\n\n| Evidence | Impact |\n|---|---|\n| A load test | Low |\n",
    );
    console.sees("A load test").sees("Ready for your decision");

    // Once the person has begun, a change is one under their card.
    console.send("2").sees("› 2");
    project.replace(&file, "A load test", "Nothing");
    console.sees("Changed while you were reading");
}
