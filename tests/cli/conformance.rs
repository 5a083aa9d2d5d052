//! Agreement with AGDF's own results on its vectors and on real runs.

use crate::support::{Project, formats::RunFile, reference, reference_json};
use serde_json::{Value, json};

const VERDICT: [&str; 4] = [
    "status",
    "current_gate",
    "missing_approval",
    "blocking_reason",
];

fn cases(set: &str, count: usize) -> serde_json::Map<String, Value> {
    let cases = reference_json(&format!("agdf/{set}/expected.json"))
        .as_object()
        .unwrap()
        .clone();
    assert_eq!(cases.len(), count);
    cases
}

#[track_caller]
fn agree(name: &str, found: &Value, expected: &Value, keys: &[&str]) {
    for key in keys {
        assert!(expected.get(key).is_some(), "{name} states no {key}");
        assert_eq!(
            found[if *key == "approvable" { "ready" } else { key }],
            expected[key],
            "{key} of {name}"
        );
    }
}

#[test]
#[ignore = "needs GATECARD_REFERENCE"]
fn vectors() {
    for (name, expected) in cases("vectors-v2", 31) {
        let found =
            Project::copy_of(&reference(&format!("agdf/vectors-v2/{name}"))).status("csv-export");
        let keys = match name.as_str() {
            // Their reason is a document rule, which is left to AGDF's gate check.
            "sealed-prd-decisions-open" | "sealed-sd-traceability-incomplete" => {
                vec!["current_gate", "seal_status"]
            }
            // The other values are AGDF's filler for "no run".
            "unsealed-table-invalid" => vec!["status", "blocking_reason", "approvable"],
            _ => [&VERDICT[..], &["seal_status", "approvable"]].concat(),
        };
        agree(&name, &found, &expected, &keys);
    }
}

#[test]
#[ignore = "needs GATECARD_REFERENCE"]
fn real_version_2_and_legacy_runs() {
    for (set, count) in [("real-v2", 10), ("real-legacy", 1)] {
        let project = Project::copy_of(&reference(&format!("agdf/{set}")));
        for (id, mut expected) in cases(set, count) {
            expected["seal_status"] = match expected["content_seal_matches"].as_bool() {
                None => "unsealed",
                Some(true) => "valid",
                Some(false) => "content_changed",
            }
            .into();
            agree(
                &id,
                &project.status(&id),
                &expected,
                &[&VERDICT[..], &["lifecycle", "seal_status", "approvable"]].concat(),
            );
        }
    }
}

#[test]
#[ignore = "needs GATECARD_REFERENCE"]
fn real_version_3_and_4_runs() {
    for (name, mut expected) in cases("real-v4", 4) {
        let project = Project::copy_of(&reference(&format!("agdf/real-v4/{name}")));
        let id = expected["run_id"].as_str().unwrap().to_owned();
        expected["seal_status"] = expected["seals"]["status"].clone();
        agree(
            &name,
            &project.status(&id),
            &expected,
            &[
                "lifecycle",
                "status",
                "current_gate",
                "missing_approval",
                "seal_status",
            ],
        );

        let log = project.gatecard(&["log", "--json"]).json();
        let approved: Vec<_> = log["approvals"]
            .as_array()
            .unwrap()
            .iter()
            .map(|entry| entry["gate"].as_str().unwrap())
            .collect();
        let approvals = expected["approvals"].as_object().unwrap().iter();
        assert_eq!(
            approved,
            approvals
                .filter(|(_, status)| *status == "approved")
                .map(|(gate, _)| gate)
                .collect::<Vec<_>>()
        );
        assert_eq!(
            project.status(&id)["artefacts"],
            expected["artefacts"],
            "{name}"
        );
    }
}

#[test]
#[ignore = "needs GATECARD_REFERENCE"]
fn the_tables_after_an_approval() {
    let tables = |text: &str| {
        // The answers under Current Control State are prose, and decide no gate.
        let sections = text
            .split("\n## ")
            .filter(|section| !section.starts_with("Current Control State"));
        sections
            .flat_map(str::lines)
            .filter(|line| line.starts_with('|'))
            .map(str::to_owned)
            .collect::<Vec<_>>()
    };
    for name in ["unsealed-ur-ready", "unsealed-prd-ready"] {
        let project = Project::copy_of(&reference(&format!("agdf/vectors-v2/{name}")));
        let inputs = reference_json(&format!(
            "agdf/vectors-v2/{name}/after-approval/inputs.json"
        ));
        project.approve("csv-export", inputs["gate"].as_str().unwrap());
        let written = project.read(&Project::run_file("csv-export"));
        let evidence = written.lines().find(|line| {
            line.starts_with(&format!(
                "| {} | approved",
                inputs["gate"].as_str().unwrap()
            ))
        });
        let date = evidence.unwrap().split(" · ").nth(1).unwrap();
        let expected = project.read("after-approval/RUN_STATE.md");
        assert_eq!(
            tables(&written.replace(date, inputs["date"].as_str().unwrap())),
            tables(&expected),
            "{name}"
        );
        agree(
            name,
            &project.status("csv-export"),
            &inputs["result"],
            &VERDICT,
        );
    }
}

/// The stand-in's reading of the formats is held to real seals too, and real runs are handed over to it.
#[test]
#[ignore = "needs GATECARD_REFERENCE"]
fn real_runs_are_handed_over_to_the_stand_in() {
    for (name, gate) in [("ur-waiting", "UR"), ("prd-waiting", "PRD")] {
        let project = Project::copy_of(&reference(&format!("agdf/real-v4/{name}")))
            .with("GATECARD_AGDF_CLI", crate::handover::stand_in());
        std::fs::create_dir(project.path(".git")).unwrap();
        let id = cases("real-v4", 4)[name]["run_id"]
            .as_str()
            .unwrap()
            .to_owned();
        assert!(RunFile::open(&project.root, &id).unwrap().is_intact());
        project.approve(&id, gate);
        assert_eq!(project.status(&id)["seal_status"], "valid");
        assert_ne!(project.status(&id)["current_gate"], json!(gate));
    }
}
