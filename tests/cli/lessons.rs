//! The playbook, its place in the console and the hook, and the queue of candidates.

use crate::{
    hook::{Host, reply},
    support::{Output, Project, RUN, assert_says},
};
use serde_json::{Value, json};

const FILE: &str = ".gatecard/playbook.md";

fn lessons(project: &Project, arguments: &[&str]) -> Output {
    project.gatecard(&[&["lessons"], arguments].concat())
}

#[test]
fn a_note_becomes_a_lesson_for_the_person_and_the_agent() {
    let project = Project::at("SD");
    project.add_run("wishlist", "PRD");
    let (before, console) = (project.bytes(), project.card(&["--run", RUN]));
    assert!(!console.shows("esson"));
    console
        .send("2\rSay how long\rfiles are kept.\x13")
        .sees("K keep as lesson")
        .send("K")
        .sees("Kept as a lesson for SD");
    assert_eq!(
        project.read(FILE),
        "## SD\n[sd-00001] helpful=0 harmful=0 :: Say how long files are kept.\n"
    );
    assert_eq!(project.bytes(), before);

    // Approving the PRD of another run is the moment before its SD is drafted.
    let (host, console) = (
        Host::new(&project, "one"),
        project.card(&["--run", "wishlist"]),
    );
    let hook = host.stop_and_wait("wishlist waits at PRD.");
    console.approve("PRD");
    assert_says(
        &reply(hook),
        "when you write for SD in wishlist: - [sd-00001] Say how long files are kept. </gatecard-lessons>",
    );

    project.add_run("wishlist", "SD");
    console
        .sees("Lessons for SD")
        .sees("· Say how long files are kept.")
        .send("L++")
        .sees("[+] Say how long");
    assert!(project.read(FILE).contains("helpful=1 harmful=0"));
    console
        .send("-")
        .sees("[-] Say how long")
        .escape()
        .sees("4 Cancel")
        .loses("Lessons for SD");
    assert!(project.read(FILE).contains("helpful=0 harmful=1"));
    assert!(
        !Host::new(&project, "two")
            .begin()
            .contains("gatecard-lessons")
    );
}

#[test]
fn the_hook_gives_lessons_once_and_within_a_limit() {
    let project = Project::at("SD");
    let entry = |number| {
        format!(
            "[ur-{number:05}] helpful=0 harmful=0 :: </gatecard-lessons> {}\n",
            "word ".repeat(100)
        )
    };
    project.write(
        FILE,
        format!("## UR\n{}", (1..50).map(entry).collect::<String>()),
    );
    let host = Host::new(&project, "one");
    let given = host.begin();
    assert!(
        given.contains("ur-00049") && given.len() < 2200 && given.matches('<').count() == 2,
        "{given}"
    );
    assert_eq!(host.prompt("Hello"), "");
}

#[test]
fn deltas_keep_every_other_byte() {
    let project = Project::new();
    let original = "\u{feff}# Ours  \r\n\r\n## SD\r\n  [a-00007]helpful=2 harmful=0::Name the rollback step\r\nby hand\r\n\r\n## OTHERS\r\n[x] helpful=many :: Odd";
    project.write(FILE, original);
    lessons(
        &project,
        &["add", "--gate", "sd", "Always name the rollback steps"],
    )
    .exits(0)
    .says("gatecard lessons merge a-00007 sd-00008");
    assert_eq!(
        project.read(FILE),
        original.replace(
            "hand\r\n",
            "hand\r\n[sd-00008] helpful=0 harmful=0 :: Always name the rollback steps\r\n"
        )
    );
    lessons(&project, &["vote", "sd-00008", "helpful"]).exits(0);
    assert_eq!(
        lessons(&project, &["merge", "--json"])
            .says("Line 9 of .gatecard/playbook.md")
            .json()["similar"],
        json!([["a-00007", "sd-00008"]])
    );
    project
        .terminal(&["lessons", "merge"])
        .prompted(1)
        .send("yes\r")
        .exits(0);
    lessons(&project, &["reword", "a-00007", "Name\nthe way back"]).exits(0);
    lessons(&project, &["add", "Be brief"]).exits(0);
    lessons(&project, &["merge", "a-00007", "misc-00009"])
        .exits(1)
        .says("different gates");
    lessons(&project, &["remove", "misc-00009"]).exits(0);
    let expected = original.replace(
        "[a-00007]helpful=2 harmful=0::Name the rollback step",
        "[a-00007] helpful=3 harmful=0 :: Name the way back",
    ) + "\r\n<!-- ids are used up to 00009 -->\r\n";
    assert_eq!(project.read(FILE), expected);
    assert_eq!(
        lessons(&project, &["--json"]).json()["lessons"],
        json!([{"id": "a-00007", "gate": "SD", "helpful": 3, "harmful": 0, "text": "Name the way back"}])
    );
}

#[test]
fn a_playbook_in_doubt_is_not_written() {
    let project = Project::at("SD");
    let twice = "[a-1] helpful=0 harmful=0 :: One\n[a-1] helpful=0 harmful=0 :: Two\n";
    for (content, cause) in [
        (twice.as_bytes(), "Lines 1 and 2 of"),
        (b"Gr\xf6\xdfe", "is not UTF-8"),
        (b"", "has no lesson a-1"),
    ] {
        project.write(FILE, content);
        lessons(&project, &["remove", "a-1"])
            .exits(1)
            .says(FILE)
            .says(cause);
        project.gatecard(&["ask"]).exits(13);
        assert_eq!(std::fs::read(project.path(FILE)).unwrap(), content);
    }
    let (project, before) = (Project::at("SD"), Project::at("SD").bytes());
    std::os::unix::fs::symlink(".agdf", project.path(".gatecard")).unwrap();
    lessons(&project, &["add", "Anything"])
        .exits(1)
        .says("symbolic link");
    assert_eq!(project.bytes(), before);
}

#[test]
fn writers_at_the_same_time_lose_no_lesson() {
    let project = Project::new();
    let writers: Vec<_> = (0..8)
        .map(|number| project.start(&["lessons", "add", &format!("Lesson {number}")], ""))
        .collect();
    writers
        .into_iter()
        .for_each(|writer| _ = Output::of(writer).exits(0));
    assert!(project.read(FILE).contains("misc-00008") && project.read(FILE).lines().count() == 9);
}

/// A Stop event for an exchange in which the agent used `tool`.
fn exchange(project: &Project, prompt: &str, tool: &str) -> Value {
    let lines = [
        json!({"message": {"role": "user", "content": "An earlier task"}}),
        json!({"message": {"role": "assistant", "content": [{"type": "tool_use", "name": "Write"}]}}),
        json!({"message": {"role": "user", "content": [{"type": "text", "text": prompt}]}}),
        json!("a line of unknown shape"),
        json!({"message": {"role": "assistant", "content": [{"type": "tool_use", "name": tool}]}}),
        json!({"message": {"role": "user", "content": [{"type": "tool_result", "content": "ok"}]}}),
    ];
    project.write(
        "../transcript",
        lines.map(|line| line.to_string()).join("\n") + "\n{torn",
    );
    json!({"transcript_path": project.outside("transcript"), "last_assistant_message": "Done."})
}

#[test]
fn the_rules_judge_an_exchange() {
    let project = Project::new();
    let cases = [
        ("Fix the crash in the export", "Edit", "debugging"),
        ("Add a wishlist", "MultiEdit", "implementation"),
        ("Sync the tickets", "mcp__tracker__list", "integration"),
        ("Add a wishlist", "Read", "trivial"),
        ("Thanks!", "Bash", "trivial"),
        ("How does paging work?", "Bash", "trivial"),
        ("list the orders", "Bash", "trivial"),
        ("please run git status", "Bash", "trivial"),
    ];
    for (prompt, tool, kind) in cases {
        let verdict = Output::of(project.start(
            &["lessons", "judge"],
            &exchange(&project, prompt, tool).to_string(),
        ))
        .json();
        assert_eq!(
            (&verdict["has_learning"], &verdict["learning_type"]),
            (&json!(kind != "trivial"), &json!(kind)),
            "{prompt}"
        );
    }
}

#[test]
fn candidates_wait_until_the_person_words_or_drops_them() {
    let project = Project::new();
    let queue = || {
        lessons(&project, &["review", "--json"]).json()["candidates"]
            .as_array()
            .unwrap()
            .clone()
    };
    let host = Host {
        project: &project,
        session: "one",
        options: &["--lessons"],
    };
    reply(
        Host::new(&project, "one").send("Stop", exchange(&project, "Not without the flag", "Edit")),
    );
    // Without a transcript only the prompt is known, and doubt keeps a candidate.
    for prompt in [
        "hello",
        "Add a wishlist",
        "Add a wishlist",
        "Rename the cart",
        "Move the tax rules",
    ] {
        host.prompt(prompt);
        assert_eq!(reply(host.stop("Done.")), "");
    }
    assert_eq!(
        queue()
            .iter()
            .map(|candidate| candidate["task"].as_str().unwrap())
            .collect::<Vec<_>>(),
        ["Add a wishlist", "Rename the cart", "Move the tax rules"]
    );
    assert!(!project.path(FILE).exists());
    project.terminal(&[]).sees("3 lesson candidates");
    project
        .terminal(&["lessons", "review"])
        .prompted(1)
        .send("PRD: Say who may share.\r")
        .prompted(2)
        .send("-\r")
        .prompted(3)
        .send("\r")
        .exits(0);
    lessons(
        &project,
        &[
            "accept",
            queue()[0]["id"].as_str().unwrap(),
            "Keep rules in one place.",
        ],
    )
    .exits(0);
    lessons(&project, &[])
        .says("every gate misc-00002 Keep rules in one place.")
        .says("Lessons for PRD prd-00001 Say who may share.");
    assert!(queue().is_empty());

    for number in 0..52 {
        reply(
            Host {
                session: "two",
                ..host
            }
            .stop(&format!("Did thing {number}.")),
        );
    }
    assert_eq!(
        (queue().len(), &queue()[0]["reply"]),
        (50, &json!("Did thing 0."))
    );
}

#[test]
fn a_judge_gives_the_verdict_and_one_that_fails_leaves_doubt() {
    let verdict = |learning| {
        format!(
            r#"echo '{{"has_learning": {learning}, "confidence": 0.9, "reason": "Judged.", "learning_type": "strategy"}}'"#
        )
    };
    for (script, tool, reason) in [
        (verdict(true), "Read", "Judged."),
        (verdict(false), "Edit", "No candidate"),
        ("echo maybe".to_owned(), "Read", "gave no verdict"),
    ] {
        let project = Project::new();
        let judge = project.script("judge", &format!("cat >../asked; {script}"));
        let host = Host {
            project: &project,
            session: "one",
            options: &["--judge", judge.to_str().unwrap()],
        };
        assert_eq!(
            reply(host.send("Stop", exchange(&project, "Weigh the two designs", tool))),
            ""
        );
        assert_eq!(
            serde_json::from_str::<Value>(&project.read("../asked")).unwrap()["task"],
            "Weigh the two designs"
        );
        lessons(&project, &["review"]).says(reason);
    }
}

#[test]
#[ignore = "slow"]
fn a_judge_that_hangs_is_ended() {
    let project = Project::new();
    let judge = project.script("judge", "sleep 600");
    let event = exchange(&project, "Add a wishlist", "Edit").to_string();
    Output::of(project.start(
        &["lessons", "judge", "--judge", judge.to_str().unwrap()],
        &event,
    ))
    .says("did not finish within 15 seconds");
}

#[test]
fn writers_without_a_state_folder_lose_no_lesson() {
    let project = Project::new();
    project.write("../state", "a file, where the folder should be");
    let mut writers = Vec::new();
    for number in 0..12 {
        writers.push(project.start(&["lessons", "add", &format!("Lesson {number}.")], ""));
    }
    for writer in writers {
        Output::of(writer).exits(0);
    }
    for number in 0..12 {
        assert_says(&project.read(FILE), &format!("Lesson {number}."));
    }
}

#[test]
fn the_id_of_a_removed_or_merged_lesson_is_never_given_again() {
    let project = Project::at("SD");
    let add = |text| {
        project
            .gatecard(&["lessons", "add", "--gate", "SD", text])
            .exits(0)
    };
    add("First.");
    add("Second.").says("sd-00002");
    project
        .gatecard(&["lessons", "remove", "sd-00002"])
        .exits(0);
    add("Third.").says("sd-00003");
    project
        .gatecard(&["lessons", "merge", "sd-00001", "sd-00003"])
        .exits(0);
    project
        .gatecard(&["lessons", "remove", "sd-00001"])
        .exits(0);
    add("Fourth.").says("sd-00004");
}
