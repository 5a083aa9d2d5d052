//! What an approval writes into an unsealed run, and what the card says about it beforehand.

use crate::support::{Project, RUN, UNSEALED_GATES, formats::hash};
use std::{fs, os::unix::fs::PermissionsExt};

#[test]
fn each_gate_leads_to_the_next_step() {
    let next = [
        "Brownfield Review",
        "SD",
        "TP",
        "Brownfield Analysis",
        "UAT",
        "OR",
    ];
    for (gate, next) in UNSEALED_GATES.into_iter().zip(next) {
        let project = Project::at(gate);
        let names: Vec<_> = project.bytes().into_keys().collect();
        project.approve(RUN, gate);
        let status = project.status(RUN);
        assert_eq!(
            [
                &status["status"],
                &status["current_gate"],
                &status["blocking_reason"]
            ],
            ["open", next, "none"]
        );
        assert_eq!(
            project.bytes().into_keys().collect::<Vec<_>>(),
            names,
            "no lock or staged file is left"
        );
    }
}

#[test]
fn other_lines_the_line_ends_and_the_permissions_stay() {
    let (project, file) = (Project::at("SD"), Project::run_file(RUN));
    let old = format!(
        "\u{feff}{}",
        project
            .read(&file)
            .replace('\n', "\r\n")
            .replace("exported.\r\n", "exported. \t\n")
            .trim_end()
    );
    project.write(&file, &old);
    fs::set_permissions(project.path(&file), fs::Permissions::from_mode(0o640)).unwrap();
    project.approve(RUN, "SD");

    let new = project.read(&file);
    assert_eq!(old.lines().count(), new.lines().count());
    let changed: Vec<_> = old
        .split_inclusive('\n')
        .zip(new.split_inclusive('\n'))
        .filter(|(old, new)| old != new)
        .map(|pair| pair.1)
        .collect();
    let (date, document) = (
        changed[3].split(" · ").nth(1).unwrap(),
        Project::document(RUN, "SD"),
    );
    let id = changed[1]
        .strip_prefix("- revision_id: ")
        .unwrap()
        .trim_end();
    assert!(date.parse::<jiff::civil::Date>().is_ok() && uuid::Uuid::try_parse(id).is_ok());
    let expected = [
        "- revision: 5\r\n".to_owned(),
        format!("- revision_id: {id}\r\n"),
        "- current_gate: TP\r\n".to_owned(),
        format!(
            "| SD | approved | `Approval: SD` · {date} · revision 4 · `{document}` {:.23} |\r\n",
            hash(project.read(&document))
        ),
        format!("| SD | `{document}` | approved | checked |\r\n"),
        "- next_allowed_action: Prepare TP and ask for its approval.".to_owned(),
    ];
    assert_eq!(changed, expected);
    assert_eq!(
        fs::metadata(project.path(&file))
            .unwrap()
            .permissions()
            .mode()
            & 0o777,
        0o640
    );
}

#[test]
fn the_gate_is_computed_and_not_read() {
    let project = Project::at("PRD");
    project.replace(
        &Project::run_file(RUN),
        "current_gate: PRD",
        "current_gate: UAT",
    );
    assert_eq!(project.status(RUN)["missing_approval"], "Approval: PRD");
}

#[test]
fn a_block_right_after_the_approval_is_announced() {
    let (project, file) = (Project::at("SD"), Project::run_file(RUN));
    project.replace(&file, "| SD | derived_from | PRD | compared |\n", "");
    fs::remove_file(project.path(".agdf/control/SOT_REGISTRY.md")).unwrap();
    let header = format!(
        "<!-- projection -->\n<!-- run_id: {RUN} -->\n<!-- a -->\n<!-- b -->\n<!-- sha256: {} -->\n",
        &hash(project.read(&file))[7..]
    );
    project.write(".agdf/control/AGDF_RUN.md", header + &project.read(&file));
    project
        .gatecard(&["show"])
        .says("until the agent adds “| SD | derived_from | PRD |”")
        .says("SOT_REGISTRY.md")
        .says("run-render-legacy --run export");
    project.approve(RUN, "SD");
    assert_eq!(
        project.status(RUN)["blocking_reason"],
        "AGDF_LEGACY_PROJECTION_DRIFT"
    );
}

#[test]
fn runs_that_gatecard_may_not_write_keep_the_other_answers() {
    let legacy = Project::at("UR");
    legacy.write(
        ".agdf/control/AGDF_RUN.md",
        legacy.read(&Project::run_file(RUN)),
    );
    fs::remove_dir_all(legacy.path(".agdf/control/runs")).unwrap();
    let upgraded = Project::at("UR");
    upgraded.write(".agdf/control/runs/export/presentations/any.json", "{}");
    for (project, advice) in [
        (legacy, "agdf run-migrate"),
        (upgraded, "agdf run-recovery"),
    ] {
        let before = project.bytes();
        assert_eq!(project.status(RUN)["approve_via"], "none");
        project
            .question(&[])
            .printed(advice)
            .send("Approval: UR\r")
            .exits(3);
        project
            .card(&["ask"])
            .sees(advice)
            .send("1\r2\r\x13")
            .exits(10);
        assert_eq!(project.bytes(), before);
    }
}
