//! Bad input names the file and the cause, and changes nothing. Files as people save them read like clean ones.

use crate::support::{Project, RUN};
use std::{
    fs,
    os::unix::fs::{PermissionsExt, symlink},
};

const CONFIG: &str = ".agdf/control/config.json";

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect()
}

#[test]
fn no_project_and_no_run() {
    for command in ["ask", "status", "show", "log", "doctor"] {
        Project::bare()
            .gatecard(&[command])
            .exits(1)
            .says("There is no .agdf folder in")
            .says("gatecard demo");
    }
    Project::bare()
        .gatecard(&["status", "--dir", "nowhere"])
        .exits(1)
        .says("nowhere cannot be used: it, or its folder, does not exist");
    Project::new()
        .gatecard(&["ask"])
        .exits(3)
        .says("There is no run in .agdf/control/runs yet");
    Project::at("UR")
        .gatecard(&["ask", "--run", "typo"])
        .exits(3)
        .says("no run “typo”");
    Project::new().gatecard(&["--yes"]).exits(2);
}

#[test]
fn one_broken_run_hides_no_other() {
    let project = Project::at("SD");
    project.add_run("broken", "UR");
    project.replace(
        &Project::run_file("broken"),
        "| UR | missing |  |",
        "| UR | missing",
    );
    project
        .gatecard(&["status"])
        .exits(0)
        .says("Waiting for you (1) export")
        .says("Line 20 of .agdf/control/runs/broken/RUN_STATE.md");
    project
        .gatecard(&["ask", "--run", "broken"])
        .exits(3)
        .says("restore it from version control");
    project.approve(RUN, "SD");
}

#[test]
fn a_read_only_folder_is_named() {
    let project = Project::at("UR");
    let (folder, before) = (project.path(".agdf/control/runs/export"), project.bytes());
    fs::set_permissions(&folder, fs::Permissions::from_mode(0o555)).unwrap();
    project
        .question(&[])
        .send("Approval: UR\r")
        .exits(1)
        .printed("Not recorded. .agdf/control/runs/export cannot be written: permission is denied");
    project
        .card(&[])
        .approve("UR")
        .sees("Not recorded. .agdf/control/runs/export cannot be written");
    fs::set_permissions(&folder, fs::Permissions::from_mode(0o755)).unwrap();
    assert_eq!(project.bytes(), before);
}

#[test]
fn links_pipes_and_devices_are_refused_without_hanging() {
    let document = Project::document(RUN, "UR");
    for path in [Project::run_file(RUN), document.clone()] {
        for kind in ["link", "pipe", "device"] {
            let project = Project::at("UR");
            project.replace(&document, "Orders for", "Secret of");
            fs::rename(project.path(&path), project.outside("moved")).unwrap();
            match kind {
                "link" => symlink(project.outside("moved"), project.path(&path)).unwrap(),
                "device" => symlink("/dev/zero", project.path(&path)).unwrap(),
                _ => assert!(
                    std::process::Command::new("mkfifo")
                        .arg(project.path(&path))
                        .status()
                        .unwrap()
                        .success()
                ),
            }
            assert!(
                !project
                    .gatecard(&["ask"])
                    .exits(3)
                    .says(&path)
                    .out
                    .contains("Secret"),
                "{kind} at {path}"
            );
            project
                .terminal(&[])
                .sees(if path == document {
                    "cannot be shown"
                } else {
                    "cannot be read"
                })
                .send("q")
                .exits(0);
        }
    }
}

#[test]
fn a_path_that_leaves_the_project_blocks() {
    for path in ["../moved.md", "/etc/hostname"] {
        let project = Project::at("UR");
        project.write("../moved.md", "# Secret\n");
        project.replace(&Project::run_file(RUN), &Project::document(RUN, "UR"), path);
        assert!(
            !project
                .gatecard(&["ask"])
                .exits(3)
                .says("leaves the project")
                .says(path)
                .out
                .contains("Secret")
        );
    }
}

#[test]
fn the_config_as_people_save_it() {
    let project = Project::at("UR");
    let german = "{\n  \"chat_language\": \"de\"\n}\n";
    for saved in [
        format!("\u{feff}{german}"),
        german.replace('\n', " \r\n"),
        german.replace("de", "DE"),
        german.replace("de", " de_DE.UTF-8 "),
    ] {
        project.write(CONFIG, &saved);
        assert!(
            !project
                .gatecard(&["show"])
                .says("Bereit für deine Entscheidung")
                .out
                .contains("Warn"),
            "{saved:?}"
        );
    }
    let broken = [
        (utf16(german), "is not UTF-8"),
        (
            german.replace("\"de\"", "\"de\",").into(),
            "at line 3, column 1",
        ),
        (
            german.replace("chat_", "Chat_").into(),
            "has the key \"Chat_language\"",
        ),
        (
            german.replace("\"de\"", "7").into(),
            "which is no language tag",
        ),
        (Vec::new(), "is not the JSON expected"),
    ];
    for (saved, cause) in broken {
        project.write(CONFIG, saved);
        project
            .gatecard(&["show"])
            .exits(0)
            .says("Ready for your decision")
            .says(CONFIG)
            .says(cause);
    }
}

#[test]
fn the_run_file_as_people_save_it() {
    let (project, file) = (Project::at("SD"), Project::run_file(RUN));
    let (clean, expected) = (project.read(&file), project.status(RUN));
    let same = [
        clean.replace('\n', "\r\n"),
        format!("\u{feff}{clean}"),
        clean.replace('\n', "  \n"),
        clean.trim_end().to_owned(),
        clean.replace(" | ", "  |\t"),
    ];
    for saved in same {
        project.write(&file, &saved);
        assert_eq!(project.status(RUN), expected, "{saved:?}");
    }
    let different = [
        (utf16(&clean), "is not UTF-8"),
        (clean.replace('\n', "\r").into(), "end in CR alone"),
        (
            clean.replace("## Run Meta", "## run meta").into(),
            "no line that is exactly “## Run Meta”",
        ),
        (
            clean.replace("active", "Active").into(),
            "lifecycle is “Active”",
        ),
        (
            clean.replace("| PRD | approved", "| PRD | Approved").into(),
            "says “Approved”, which AGDF does not count",
        ),
    ];
    for (saved, cause) in different {
        project.write(&file, saved);
        project.gatecard(&["show"]).exits(0).says(&file).says(cause);
    }
}

#[test]
fn what_is_past_the_limits_is_refused() {
    for path in [Project::run_file(RUN), Project::document(RUN, "UR")] {
        let project = Project::at("UR");
        fs::File::options()
            .write(true)
            .open(project.path(&path))
            .unwrap()
            .set_len(1 << 36)
            .unwrap();
        project
            .gatecard(&["ask"])
            .exits(3)
            .says(&format!("{path} is past the limit of 16 MiB"));
        project.write(&path, "\n".repeat(500_001));
        project.gatecard(&["ask"]).exits(3).says("or 500000 lines");
    }
    let project = Project::at("UR");
    project.write(
        &Project::document(RUN, "UR"),
        format!("{} deep", ">".repeat(100_000)),
    );
    project
        .gatecard(&["show", "--screen", "reader"])
        .exits(0)
        .says(">>>>");
    project.write(CONFIG, "[".repeat(100_000));
    project
        .gatecard(&["show"])
        .exits(0)
        .says("is not the JSON expected");
}

#[test]
#[ignore = "slow"]
fn more_than_a_hundred_thousand_runs_are_refused() {
    let project = Project::at("UR");
    (0..100_000).for_each(|number| {
        drop(fs::File::create(project.path(&format!(".agdf/control/runs/r{number}"))).unwrap())
    });
    project
        .gatecard(&["status"])
        .exits(1)
        .says("more than 100000 entries");
}

#[test]
fn files_in_doubt_withhold_the_approval() {
    let conflicted = Project::at("UR");
    conflicted.replace(
        &Project::run_file(RUN),
        "| UR | missing |  |",
        "<<<<<<< ours\n| UR | revise |  |\n=======\n| UR | missing |  |\n>>>>>>> theirs",
    );
    let unknown_layout = Project::at("UR");
    unknown_layout.write(CONFIG, r#"{"control_layout": "newer",}"#);
    for (project, cause) in [
        (conflicted, "markers of an unfinished merge"),
        (unknown_layout, "is not the JSON expected"),
    ] {
        let before = project.bytes();
        project
            .question(&[])
            .printed(cause)
            .send("Approval: UR\r")
            .exits(3);
        assert_eq!(project.bytes(), before);
    }
    // A config that names no layout leaves only the language in doubt.
    let project = Project::at("UR");
    project.write(CONFIG, r#"{"chat_language": "de",}"#);
    project.approve(RUN, "UR");
}

#[test]
fn a_document_that_is_not_what_it_seems_is_flagged() {
    let project = Project::at("UR");
    let documents = [
        (utf16("# Title"), "UR.md is not UTF-8"),
        (b"Price: \xa3 5".to_vec(), "UR.md is not UTF-8"),
        (b" \r\n".to_vec(), "UR.md is empty"),
        (
            b"R&amp;D &zwj; &#x202E;".to_vec(),
            "UR.md holds 2 invisible",
        ),
        (
            b"<<<<<<< ours\na\n=======\nb\n>>>>>>> theirs\n".to_vec(),
            "UR.md holds the markers",
        ),
    ];
    for (content, warning) in documents {
        project.write(&Project::document(RUN, "UR"), content);
        project
            .gatecard(&["show"])
            .says(&format!("Warning: {warning}"));
    }
    project.replace(&Project::run_file(RUN), "## Artefacts", "## Artifacts");
    project
        .gatecard(&["show"])
        .says("it has to be exactly “## Artefacts”");
}
