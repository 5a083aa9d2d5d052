//! `status`, `show`, `doctor`, help and language packs.

use crate::support::{Project, RUN};
use serde_json::json;
use std::fs;

#[test]
fn status_reports_every_field_from_any_folder() {
    let project = Project::at("UR");
    let run = json!({
        "run_id": RUN, "title": "UR: Orders for export", "format": "v2", "lifecycle": "active", "status": "open",
        "current_gate": "UR", "missing_approval": "Approval: UR", "blocking_reason": "none", "seal_status": "unsealed",
        "changed_since_approval": [], "turn": "person",
        "ready": true, "approve_via": "native", "artefacts": {"UR": {"path": Project::document(RUN, "UR"), "status": "draft"}},
    });
    for folder in [".", ".agdf", ".agdf/control/runs"] {
        assert_eq!(
            project
                .gatecard(&["status", "--json", "--dir", folder])
                .exits(0)
                .json(),
            json!({"schema_version": 1, "runs": [run]})
        );
    }
    assert!(!project.outside("state").exists());
}

#[test]
fn pictures_are_the_same_for_the_same_files() {
    let project = Project::at("SD");
    project.replace(&Project::document(RUN, "UR"), "Orders", "R&D <b> 日本語");
    let before = project.bytes();
    let picture = |name: &str, more: &[&str]| {
        project
            .gatecard(&[&["show", "--output", name, "--size", "60x22"], more].concat())
            .exits(0);
        fs::read(project.path(name)).unwrap()
    };
    let (svg, png) = (picture("a.svg", &[]), picture("a.png", &[]));
    assert!(
        png.starts_with(b"\x89PNG") && png == picture("b.PNG", &[]) && svg == picture("b.svg", &[])
    );
    for more in [
        ["--theme", "light"],
        ["--lang", "de"],
        ["--screen", "inbox"],
        ["--screen", "reader"],
        ["--screen", "changes"],
    ] {
        assert_ne!(svg, picture("c.svg", &more), "{more:?}");
    }
    let svg = String::from_utf8(svg).unwrap();
    assert!(svg.contains("R&amp;D &lt;b&gt;"));
    let column = |glyph: &str| {
        svg.split(&format!(">{glyph}<"))
            .next()
            .unwrap()
            .rsplit("<text x=\"")
            .next()
            .unwrap()
            .split('"')
            .next()
            .unwrap()
            .parse::<f64>()
            .unwrap()
    };
    assert_eq!(
        [column("本") - column("日"), column("語") - column("本")],
        [18.0, 18.0]
    );
    assert_eq!(project.bytes(), before);
    assert!(!project.outside("state").exists());
}

#[test]
fn a_picture_that_cannot_be_made_leaves_no_file() {
    let project = Project::at("SD");
    project
        .gatecard(&["show", "--output", "card.gif"])
        .exits(2)
        .says("card.gif has to end in .svg or .png");
    for size in ["0x0", "9999x9999", "wide", "80x"] {
        project
            .gatecard(&["show", "--output", "card.svg", "--size", size])
            .exits(2)
            .says("is no usable size");
    }
    project
        .gatecard(&["show", "--output", "missing/card.svg"])
        .exits(1)
        .says("missing/card.svg cannot be written");
    project
        .gatecard(&["show", "--output", ".agdf/card.svg"])
        .exits(2)
        .says("only an approval may change");
    fs::create_dir(project.path("folder.svg")).unwrap();
    project
        .gatecard(&["show", "--output", "folder.svg"])
        .exits(1)
        .says("it is a folder");
    assert_eq!(fs::read_dir(&project.root).unwrap().count(), 2);
}

#[test]
fn the_committed_pictures_are_current() {
    for (name, picture) in gatecard::internal::pictures().unwrap() {
        let committed = fs::read_to_string(format!("{}/assets/{name}", env!("CARGO_MANIFEST_DIR")))
            .unwrap_or_default();
        assert!(
            committed == picture,
            "assets/{name} is out of date: cargo run --example pictures"
        );
    }
}

#[test]
fn a_language_is_one_file_and_is_used_whole_or_not_at_all() {
    let project = Project::at("SD");
    let mut english = String::new();
    for topic in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/locales/en")).unwrap() {
        english += &std::fs::read_to_string(topic.unwrap().path()).unwrap();
    }
    let pack = english.replace("Ready for your decision", "Klaar voor je besluit");
    project.write(
        "packs/nl.ftl",
        format!("\u{feff}{}", pack.replace('\n', "\r\n")),
    );
    let show = || {
        project
            .gatecard(&["show", "--lang", "nl-BE", "--locales", "packs"])
            .exits(0)
    };
    show().says("Klaar voor je besluit");
    let faults = [
        ("key-quit = quit\n", "", "lacks the message key-quit"),
        (
            "label-revise = Revise",
            "label-revise = Cancel",
            "could be taken for another answer",
        ),
        (
            "label-revise = Revise",
            "label-revise = Send it all the way back to the agent, please",
            "more than 40 characters",
        ),
        (
            "key-quit = quit",
            "key-quit = { $what }",
            "refers to something unknown",
        ),
        ("key-quit = quit", "key-quit {", "is not valid Fluent"),
    ];
    for (old, new, cause) in faults {
        project.write("packs/nl.ftl", pack.replace(old, new));
        show()
            .says("Ready for your decision")
            .says("nl.ftl is not used")
            .says(cause);
    }
    project
        .with("LANG", "de_DE.UTF-8")
        .gatecard(&["show"])
        .says("Ready for your decision");
}

#[test]
fn doctor_help_completions_and_the_manual() {
    let project = Project::at("SD");
    project
        .terminal(&["doctor"])
        .exits(0)
        .printed("unsealed: 1")
        .printed("Full screen works, with 80 columns and 24 rows");
    project
        .gatecard(&["--version"])
        .exits(0)
        .says(concat!("gatecard ", env!("CARGO_PKG_VERSION")));
    project
        .gatecard(&["--help"])
        .exits(0)
        .says("Examples: gatecard demo");
    project
        .gatecard(&["show", "--help", "--lang", "de"])
        .exits(0)
        .says("Die Karte ausgeben");
    for shell in ["bash", "zsh", "fish", "powershell"] {
        project
            .gatecard(&["completions", shell])
            .exits(0)
            .says("agdf-cli");
    }
    project
        .gatecard(&["man"])
        .exits(0)
        .says(".TH gatecard 1")
        .says("GATECARD SHOW");
}
