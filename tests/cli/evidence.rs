//! What the agent reports at QA, and the files that it offers as evidence.

use crate::support::{Project, RUN, reference};
use serde_json::{Value, json};

const PLAN: &str = "| criterion_id | task_id | scenario_id | expected_result |\n|---|---|---|---|\n\
    | AC-1 | T-1 | SCN-1 | It is quick |\n| AC-2 | T-1 | SCN-2 | It is safe |\n| AC-3 | T-2 | SCN-3 |\n\n\
    | Scenario_ID | Test Route | owner |\n|---|---|---|\n| SCN-1 | `cargo test` | agent | extra |\n";

fn at_qa(report: &str) -> Project {
    let project = Project::at("QA");
    let criteria = "## Acceptance Criteria\n\n- AC-1: Quick\n- AC-2: Safe\n- AC-3: Cheap\n";
    project.write(&Project::document(RUN, "PRD"), criteria);
    project.write(&Project::document(RUN, "TP"), PLAN);
    project.write(&Project::document(RUN, "QA"), report);
    project
}

fn trace(project: &Project) -> Value {
    project
        .gatecard(&["show", "--screen", "trace", "--json"])
        .json()
}

#[test]
fn an_admitted_failure_stands_out_where_its_scenario_is_called_fulfilled() {
    let project = at_qa(
        "| Scenario | Test outcome |\n|---|---|\n| SCN-1 | fulfilled |\n\n\
         | Check | Scenarios | Result |\n|---|---|---|\n| all | SCN-1..2 | 114 pass, 2 fail |\n",
    );
    project
        .gatecard(&["show"])
        .says("the agent reports “114 pass, 2 fail” (QA.md:7)")
        .says("No report or review reaches the criterion AC-3.");
    let page = project.gatecard(&["show", "--screen", "trace"]).says(
        "SCN-1 It is quick Planned test: cargo test The agent reports “fulfilled” (QA.md:3) \
         But it also reports “114 pass, 2 fail” (QA.md:7)",
    );
    assert!(!page.out.contains('✓'));
    let criteria = &trace(&project)["criteria"];
    let second = &criteria[1]["scenarios"][0];
    assert_eq!(second["reported"], "114 pass, 2 fail");
    assert_eq!(
        second["source"],
        json!({"path": Project::document(RUN, "QA"), "line": 7})
    );
    assert_eq!(criteria[2]["scenarios"][0]["reported"], Value::Null);
}

#[test]
fn the_card_and_the_details_give_the_reports_limits_risks_and_open_findings() {
    let project = at_qa(
        "AC-1 to AC-3 hold.\n\n- qualification_limits: No browser test.\n- delivery_risks: Slow on old disks.\n\n\
         | finding_id | gap_status | evidence |\n|---|---|---|\n| F-1 | open | A lock is missing |\n",
    );
    project
        .gatecard(&["show"])
        .says("Warning: Open finding: “F-1 A lock is missing”")
        .says("Limits, by the agent: “No browser test.” Risks, by the agent: “Slow on old disks.”");
    project
        .card(&[])
        .send("i")
        .sees("Slow on old disks. (QA.md:4)");
}

fn png(width: u32, height: u32) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    let picture = image::RgbImage::from_pixel(width, height, [200, 10, 20].into());
    picture
        .write_to(&mut bytes, image::ImageFormat::Png)
        .unwrap();
    bytes.into_inner()
}

#[test]
fn a_linked_picture_is_drawn_and_no_other_binary_file_is_shown_as_text() {
    let picture = png(400, 40);
    // The header of a GIF of 65,535 by 65,535 pixels.
    let huge =
        b"GIF89a\xff\xff\xff\xff\0\0\0,\0\0\0\0\xff\xff\xff\xff\x80\0\0\0\0\0\0\x02\x02D\x01\0;";
    let cases: [(&str, &[u8], &str); 5] = [
        ("shot.png", &picture, "400 × 40 pixels"),
        ("cut.png", &picture[..60], "it is broken, or is not"),
        ("words.png", b"secret words", "it is broken, or is not"),
        ("huge.gif", huge, "more than 128 MiB"),
        (
            "core.bin",
            b"secret\0words",
            "is neither text nor a picture",
        ),
    ];
    for (name, bytes, shown) in cases {
        let project = at_qa(&format!("![The page]({name})\n")).with("COLORTERM", "truecolor");
        project.write(name, bytes);
        let terminal = project.terminal(&["--screen", "reader"]);
        terminal.sees("The page").send("\r").sees(shown);
        assert!(!terminal.screen().contains("secret"));
        assert_eq!(terminal.raw().contains("2;200;10;20"), name == "shot.png");
    }
}

#[test]
fn the_evidence_folder_is_listed_and_a_log_keeps_its_colours() {
    let project = at_qa("Done.\n");
    let log = "\x1b[31mone has failed\x1b(B\x1b[m\x1b[K, two\x1b[2J have passed\n";
    project.write(
        &format!(".agdf/control/runs/{RUN}/evidence/unit/run.log"),
        log,
    );
    let terminal = project.card(&[]);
    terminal
        .send("f")
        .sees("evidence/ unit/run.log")
        .send("G\r");
    terminal.sees("one has failed, two have passed");
    terminal.send("v").sees("<U+001B>[31mone");
}

#[test]
fn a_bare_url_is_a_link_that_leads_where_it_reads() {
    let project =
        at_qa("See (https://ci.example/run_(7)?a=b). Not https://b\u{430}nk.example/ though.\n");
    let terminal = project.terminal(&["--screen", "reader"]);
    terminal
        .sees("https://ci.example")
        .send("\r")
        .sees("clipboard: https://ci.example/run_(7)?a=b");
    assert!(
        terminal
            .raw()
            .contains(";https://ci.example/run_(7)?a=b\x1b\\")
    );
    assert!(!terminal.raw().contains(";https://b"));
}

#[test]
#[ignore = "needs GATECARD_REFERENCE"]
fn conformance_of_a_real_run_at_qa() {
    let project = Project::copy_of(&reference("agdf/real-v4/qa-waiting"));
    let trace = trace(&project);
    let criteria = trace["criteria"].as_array().unwrap();
    let scenarios: Vec<_> = criteria
        .iter()
        .flat_map(|it| it["scenarios"].as_array().unwrap())
        .collect();
    assert_eq!((criteria.len(), scenarios.len()), (9, 13));
    assert!(
        scenarios
            .iter()
            .all(|it| it["reported"] == "pass" && it["admits_failure"] == false)
    );
    let card = project.gatecard(&["show", "--lang", "en"]).out;
    // The copy lacks some of the project's own files.
    let warnings = card
        .lines()
        .filter(|line| line.starts_with("Warning") && !line.contains(".agdf/control"));
    assert_eq!(warnings.collect::<Vec<_>>(), [""; 0]);
}
