//! What version 0.2.0 wrote and answered, kept in `tests/release/0.2.0`, holds for every later version.

use super::{Answer, copy_folder, fixture, read_json, released_console, run_line, state_of};
use crate::{
    code::{git, give_git},
    hook::Host,
    support::{GATECARD, Project, files},
};
use jiff::{SignedDuration, Timestamp};
use serde::Deserialize;
use serde_json::{Value, json};
use std::{
    fs,
    os::unix::fs::{MetadataExt, symlink},
    path::{Path, PathBuf},
    time::UNIX_EPOCH,
};

/// This folder held all checkouts when the release wrote their state.
const RECORDED_PLACE: &str = "/tmp/release";

/// These are the hosts, each with the file into which the release installed its hook.
const HOOK_FILES: [(&str, &str); 4] = [
    ("claude", ".claude/settings.json"),
    ("codex", ".codex/hooks.json"),
    ("copilot", ".github/hooks/gatecard.json"),
    ("opencode", ".opencode/plugins/gatecard.js"),
];

/// This is a command line or a hook's line, with what the release answered to it.
#[derive(Deserialize)]
struct Recorded {
    /// This names the folder in which the line ran.
    checkout: String,
    line: String,
    /// This is what a hook read, without its `cwd`.
    event: Option<Value>,
    /// This says whether a console was open.
    #[serde(default)]
    console: bool,
    #[serde(flatten)]
    answer: Answer,
}

/// Gives the place of a part of the fixture.
fn stored(path: &str) -> PathBuf {
    fixture("0.2.0").join(path)
}

/// Makes an empty scratch place with gatecard, Git and `ssh-keygen` on `PATH`.
fn scratch() -> Project {
    let place = Project::bare();
    give_git(&place);
    symlink(GATECARD, place.outside("bin/gatecard")).unwrap();
    let keygen = which::which("ssh-keygen").expect("OpenSSH is installed");
    symlink(keygen, place.outside("bin/ssh-keygen")).unwrap();
    place
}

/// Restores a repository from its bundle, with all branches and no remote, and checks out `branch`.
fn restore_repository(place: &Project, name: &str, branch: &str) -> Project {
    let project = place.beside(name);
    let bundle = format!("{name}.bundle");
    fs::copy(stored("bundles").join(&bundle), place.outside(&bundle)).unwrap();
    fs::create_dir_all(&project.root).unwrap();
    git(&project, "init -b unborn");
    git(
        &project,
        &format!("fetch ../{bundle} refs/heads/*:refs/heads/*"),
    );
    git(&project, &format!("checkout {branch} --"));
    project
}

/// Writes the files that were not committed. In the fixture, `dot-` stands for a name's leading dot.
fn restore_uncommitted(project: &Project, name: &str) {
    for (path, bytes) in files(&stored("uncommitted").join(name)) {
        project.write(&path.replace("dot-", "."), bytes);
    }
}

/// Gives a folder's identity as the release wrote it, or nothing where the file system keeps no time of creation.
fn birth(folder: &Path) -> Option<String> {
    let metadata = fs::metadata(folder).unwrap();
    let created = metadata.created().ok()?.duration_since(UNIX_EPOCH).ok()?;
    Some(format!("{}-{}", metadata.ino(), created.as_nanos()))
}

/// Puts a checkout's state where the release would have had it, labelled with the checkout's present place.
fn restore_state(checkout: &Project) {
    let name = checkout.root.file_name().unwrap().to_str().unwrap();
    let mut recorded = checkout.beside(name);
    recorded.root = Path::new(RECORDED_PLACE).join(name);
    let folder = stored("state").join(state_of(&recorded).file_name().unwrap());
    copy_folder(&folder, &state_of(checkout));

    let file = state_of(checkout).join("checkout.json");
    let mut label: Value = read_json(&file);
    for field in ["path", "repository"] {
        let old = Path::new(label[field].as_str().unwrap());
        label[field] = json!(checkout.root.with_file_name(old.file_name().unwrap()));
    }
    label["birth"] = json!(birth(&checkout.root));
    fs::write(file, label.to_string()).unwrap();
}

/// Restores the project that signs, on its branch `export`, with the state of all its checkouts.
///
/// The worktree `labels` is `shop.beside("labels")`. The worktree `wrapping` has been removed.
pub fn restored_shop() -> Project {
    let shop = restore_repository(&scratch(), "shop", "export");
    restore_uncommitted(&shop, "shop");
    restore_state(&shop);
    for name in ["labels", "wrapping"] {
        git(&shop, &format!("worktree add ../{name} {name}"));
        restore_state(&shop.beside(name));
    }
    git(&shop, "worktree remove ../wrapping");
    shop
}

/// Restores the untidy project, whose run `stock` waits at UAT, with its submodule and its state.
pub fn restored_depot() -> Project {
    depot_beside(&scratch())
}

/// Restores the untidy project beside another one, so that both share a state folder.
fn depot_beside(place: &Project) -> Project {
    restore_repository(place, "library", "main");
    let depot = restore_repository(place, "depot", "stock");
    git(&depot, "submodule update --init");
    restore_uncommitted(&depot, "depot");
    restore_state(&depot);
    depot
}

/// Clones the shop's branch `export`, as a CI check would. The clone has no state of its own.
pub fn fresh_clone(shop: &Project) -> Project {
    git(shop, "clone -b export . ../clone");
    shop.beside("clone")
}

/// Restores the checkout in which a line was recorded.
fn restored_for(recorded: &Recorded) -> Project {
    if recorded.checkout == "depot" {
        return restored_depot();
    }
    let shop = restored_shop();
    if recorded.line.contains("--all") {
        depot_beside(&shop);
    }
    match recorded.checkout.as_str() {
        "clone" => fresh_clone(&shop),
        name => shop.beside(name),
    }
}

/// Sets how long ago the conversation `earlier` claimed the run `refunds`.
fn age_claim(shop: &Project, age: SignedDuration) {
    let path = state_of(shop).join("claims.json");
    let mut claims: Value = read_json(&path);
    claims["runs"]["refunds"]["at"] = json!(Timestamp::now() - age);
    fs::write(path, claims.to_string()).unwrap();
}

/// Gives the JSON of one screen of a run.
#[track_caller]
fn screen(project: &Project, name: &str, run: &str) -> Value {
    project
        .gatecard(&["show", "--screen", name, "--json", "--run", run])
        .exits(0)
        .json()
}

/// Gives the decisions in the history, oldest first.
#[track_caller]
fn decisions(project: &Project) -> Vec<Value> {
    let log = project.gatecard(&["log", "--json"]).exits(0).json();
    assert_eq!(log["damaged"], false);
    log["decisions"].as_array().unwrap().clone()
}

/// Sends a run back without a new note, and gives the sorted texts of the notes that went with it.
///
/// It also checks that the earlier decisions stay as they were.
#[track_caller]
fn notes_sent_by_a_revise(project: &Project, run: &str) -> Vec<String> {
    let before = decisions(project);
    project.revise(run, "");
    let (old, new): (Vec<_>, Vec<_>) = decisions(project)
        .into_iter()
        .partition(|decision| before.contains(decision));
    assert_eq!((old, new.len()), (before, 1));
    let notes = new[0]["notes"].as_array().unwrap().iter();
    let mut texts = Vec::from_iter(notes.map(|note| note["text"].as_str().unwrap().to_owned()));
    texts.sort();
    texts
}

#[test]
fn commands_answer_as_they_did() {
    let commands: Vec<Recorded> = read_json(&stored("commands.json"));
    assert!(!commands.is_empty());
    for command in commands {
        let output = run_line(&restored_for(&command), &command.line, "");
        let case = format!("{}: {}", command.checkout, command.line);
        command.answer.assert_kept(&output, &case);
    }
}

#[test]
fn the_installed_hook_lines_answer_as_they_did() {
    let hooks: Vec<Recorded> = read_json(&stored("hooks.json"));
    assert!(!hooks.is_empty());
    for hook in hooks {
        let project = restored_for(&hook);
        age_claim(&project.beside("shop"), SignedDuration::from_hours(24));
        let _console = hook.console.then(|| released_console(&project));
        let mut event = hook.event.unwrap();
        event["cwd"] = json!(project.root);
        let output = run_line(&project, &hook.line, &event.to_string());
        let case = format!("{}: {event}", hook.line);
        assert_eq!(output.err, "", "{case}");
        hook.answer.assert_kept(&output, &case);
    }
}

#[test]
fn doctor_finds_the_hooks_and_no_damage() {
    let shop = with_a_new_signer(restored_shop());
    for checkout in [shop.beside("labels"), depot_beside(&shop)] {
        let report = checkout.gatecard(&["doctor"]).out;
        let state = state_of(&checkout).display().to_string();
        // A damaged file would be named by its path, which starts with the folder's.
        assert_eq!(report.matches(&state).count(), 1, "{report}");
    }
    let report = shop.gatecard(&["doctor"]).exits(0).out;
    for (_, file) in HOOK_FILES {
        assert!(report.contains(file), "{report}");
    }
}

#[test]
fn uninstall_recognises_the_installed_hooks() {
    let shop = restored_shop();
    for (host, file) in HOOK_FILES {
        assert!(shop.read(file).contains("gatecard"));
        shop.gatecard(&["hook", "uninstall", host]).exits(0);
        let left = fs::read_to_string(shop.path(file)).unwrap_or_default();
        assert!(!left.contains("gatecard"), "{left}");
    }
}

#[test]
fn installing_again_replaces_the_installed_hooks() {
    let shop = restored_shop();
    for (host, file) in HOOK_FILES {
        shop.gatecard(&["hook", "install", host, "--wait", "77"])
            .exits(0);
        let again = shop.read(file);
        fs::remove_file(shop.path(file)).unwrap();
        shop.gatecard(&["hook", "install", host, "--wait", "77"])
            .exits(0);
        assert_eq!(again, shop.read(file));
    }
}

#[test]
fn a_conversation_hears_only_what_is_new_to_it() {
    let shop = restored_shop();
    let news = Host::new(&shop, "earlier").prompt("Go on.");
    assert!(news.contains("Not before spring."), "{news}");
    // The first was heard, and the others were said in worktrees.
    for untold in ["Thirty days", "Keep them for a year", "Forget the greeting"] {
        assert!(!news.contains(untold), "{news}");
    }
}

#[test]
fn a_claim_holds_until_it_lapses() {
    let reply_to_a_bystander = |age| {
        let shop = restored_shop();
        age_claim(&shop, age);
        Host::new(&shop, "bystander").prompt("Fix the typo.")
    };
    assert!(!reply_to_a_bystander(SignedDuration::from_mins(1)).contains("Thirty days"));
    assert!(reply_to_a_bystander(SignedDuration::from_hours(24)).contains("Thirty days"));
}

/// Lists a new key as the signer `later` and signs with it, since the release's private key is not kept.
fn with_a_new_signer(shop: Project) -> Project {
    let line = "ssh-keygen -q -t ed25519 -N '' -f ../home/key && gatecard sign add ../home/key.pub --as later";
    run_line(&shop, line, "").exits(0);
    let key = shop.outside("home/key");
    shop.with("GATECARD_SIGNING_KEY", key)
}

/// Gives the entry of one approval of the run `export` in the report of `verify`.
#[track_caller]
fn verified(project: &Project, gate: &str, options: &[&str]) -> Value {
    let report = project
        .gatecard(&[&["verify", "--json"], options].concat())
        .json();
    let mut approvals = report["approvals"].as_array().unwrap().iter();
    let found = approvals.find(|it| it["run_id"] == "export" && it["gate"] == gate);
    found.unwrap_or_else(|| panic!("{report}")).clone()
}

#[test]
fn a_receipt_still_binds_each_kind_of_file() {
    let clone = fresh_clone(&restored_shop());
    let since = ["--since", "origin/main", "--require-code"];
    for (path, deed) in [
        ("src/orders.py", "echo '# more' >> src/orders.py"),
        ("src/export.py", "echo '# more' >> src/export.py"),
        ("src/legacy.py", "git checkout origin/main src/legacy.py"),
        (
            "bin/export.sh",
            "git update-index --chmod=-x bin/export.sh && git checkout-index -f bin/export.sh",
        ),
    ] {
        assert_eq!(verified(&clone, "QA", &since)["verdict"], "signed");
        run_line(&clone, deed, "").exits(0);
        let approval = verified(&clone, "QA", &since);
        assert_eq!(approval["verdict"], "code_changed", "{deed}");
        assert_eq!(approval["files"], json!([path]));
        git(&clone, "reset --hard");
    }

    clone.replace(&Project::document("export", "QA"), "Every", "No");
    assert_eq!(
        verified(&clone, "QA", &since)["verdict"],
        "documents_changed"
    );
}

#[test]
fn a_signed_run_goes_on_to_its_end() {
    let shop = with_a_new_signer(restored_shop());
    let before = decisions(&shop);
    shop.approve("export", "UAT");
    assert_eq!(decisions(&shop).len(), before.len() + 1);
    for (gate, approver) in [
        ("TP", "dev@example.invalid"),
        ("QA", "dev@example.invalid"),
        ("UAT", "later"),
    ] {
        let approval = verified(&shop, gate, &[]);
        assert_eq!(
            [&approval["verdict"], &approval["approver"]],
            ["signed", approver]
        );
    }
}

#[test]
fn the_untidy_approval_holds_until_a_file_is_edited() {
    let depot = restored_depot();
    let changed = || screen(&depot, "code", "stock")["changed_since_approval"].take();
    assert!(depot.read("start.bat").ends_with("\r\n"));
    assert_eq!(changed(), json!([]));

    // The approved line is in no commit, so it has to come from the kept texts.
    depot.replace("src/stock.py", "MINIMUM = 10", "MINIMUM = 20");
    assert_eq!(changed(), json!(["src/stock.py"]));
    depot
        .gatecard(&["show", "--screen", "changes"])
        .says("- MINIMUM = 10")
        .says("+ MINIMUM = 20");
}

#[test]
fn the_untidy_approval_notices_an_edit_of_each_file_that_had_really_changed() {
    for (path, content) in [
        ("build.bat", &b"@echo off\r\nset MODE=test\r\n"[..]),
        ("sizes.txt", b"Gr\xf6\xdfe: mittel\n"),
        ("library/units.py", b"GRAMS = 1\n"),
    ] {
        let depot = restored_depot();
        depot.write(path, content);
        assert_eq!(
            screen(&depot, "code", "stock")["changed_since_approval"],
            json!([path])
        );
    }
}

#[test]
fn the_code_that_was_sent_back_gives_a_difference() {
    restored_shop()
        .gatecard(&["show", "--screen", "changes", "--run", "refunds"])
        .says("- DAYS = 365")
        .says("+ DAYS = 30");
}

#[test]
fn a_file_stays_viewed_while_it_is_as_it_was_marked() {
    let shop = restored_shop();
    let console = shop.terminal(&["--run", "refunds", "--screen", "code"]);
    console
        .resize(120, 50)
        .sees("0 of 1 viewed")
        .send("Z\r")
        .sees("1 of 7 viewed");
    shop.replace("src/refund.py", "DAYS = 30", "DAYS = 365");
    console.sees("2 of 7 viewed");
}

#[test]
fn the_commit_of_the_approval_of_tp_is_the_base_on_the_default_branch() {
    let shop = restored_shop();
    let first_commit = git(&shop, "rev-parse main~");
    // On any other branch the merge base comes first.
    git(&shop, "checkout -B main");
    let report = screen(&shop, "code", "export");
    assert_eq!(
        [&report["base_reason"], &report["base"]],
        ["tp_approval", &first_commit]
    );
}

#[test]
fn a_note_on_a_removed_line_notices_that_it_is_back() {
    let shop = restored_shop();
    git(&shop, "checkout src/payment.py");
    let note = &screen(&shop, "notes", "refunds")["notes"][0];
    assert_eq!(
        [&note["text"], &note["passage"]],
        ["Why is the limit gone?", "changed"]
    );
}

#[test]
fn drafts_and_open_notes_go_with_the_next_revise() {
    let shop = restored_shop();
    assert_eq!(
        notes_sent_by_a_revise(&shop, "refunds"),
        [
            "Log the refund.",
            "Thirty days are enough.",
            "Why is the limit gone?"
        ]
    );
    assert_eq!(
        notes_sent_by_a_revise(&shop.beside("labels"), "labels"),
        ["Keep them for a year.", "Which clerks exactly?"]
    );
    assert_eq!(
        notes_sent_by_a_revise(&shop, "wrapping"),
        ["Forget the greeting after delivery.", "Only the packers."]
    );
}

#[test]
fn a_sent_note_gets_a_number_that_it_keeps_and_takes_a_reply() {
    let shop = restored_shop();
    let first = || {
        let listed = screen(&shop, "notes", "refunds");
        let mut notes = listed["notes"].as_array().unwrap().iter();
        notes.find(|note| note["number"] == 1).unwrap().clone()
    };
    let before = first();
    shop.revise("refunds", "One more.");
    shop.gatecard(&["reply", "--run", "refunds", "N1", "It is."])
        .exits(0);
    assert_eq!(first()["text"], before["text"]);
    assert_eq!(first()["replies"][0]["text"], "It is.");
}

#[test]
fn a_worktree_that_is_removed_later_leaves_its_notes_to_the_repository() {
    let shop = restored_shop();
    assert_eq!(screen(&shop, "notes", "labels")["notes"], json!([]));
    let in_the_worktree = screen(&shop.beside("labels"), "notes", "labels")["notes"].take();
    assert_eq!(in_the_worktree.as_array().unwrap().len(), 2);
    git(&shop, "worktree remove ../labels");
    assert_eq!(screen(&shop, "notes", "labels")["notes"], in_the_worktree);
}

#[test]
fn a_renamed_project_is_known_by_its_birth() {
    let depot = restored_depot();
    let before = decisions(&depot);
    assert_eq!(before.len(), 2);
    if birth(&depot.root).is_some() {
        // Without this file, no document that was seen there can tell the folder.
        fs::remove_file(state_of(&depot).join("seen/stock.json")).unwrap();
    }
    let renamed = depot.beside("warehouse");
    fs::rename(&depot.root, &renamed.root).unwrap();
    assert_eq!(decisions(&renamed), before);
}

#[test]
fn the_settings_take_effect() {
    let shop = with_a_new_signer(restored_shop());
    let settings = shop.outside("home/config.toml");
    fs::copy(stored("config.toml"), &settings).unwrap();
    fs::create_dir(shop.outside("home/.ssh")).unwrap();
    fs::rename(shop.outside("home/key"), shop.outside("home/.ssh/gatecard")).unwrap();
    let mut shop = shop.with("GATECARD_CONFIG", settings);
    shop.env.remove("GATECARD_SIGNING_KEY");

    let status = shop.gatecard(&["status", "--all", "--json"]).exits(0);
    assert_eq!(status.err, "");
    assert_eq!(
        status.json()["unavailable"][0]["dir"],
        json!(shop.outside("home/work/kiosk"))
    );
    assert!(screen(&shop, "code", "export")["unavailable"].is_string());
    shop.gatecard(&["doctor"]).says("tools/agdf").says("later");

    let console = shop.terminal(&["--run", "export"]);
    console.sees("Bereit für deine Entscheidung");
    console.with_screen(|screen| {
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
    });
    console.send("Q").exits(0);
}

#[test]
fn the_copy_of_an_excluded_file_is_removed_and_the_file_is_not_missed() {
    let depot = restored_depot();
    let has_secret = || {
        let texts = crate::support::files(&state_of(&depot));
        let mut texts = texts.values().map(|bytes| String::from_utf8_lossy(bytes));
        texts.any(|text| text.contains("invented-for-this-test"))
    };
    assert!(has_secret());
    fs::remove_file(depot.path(".env")).unwrap();
    depot
        .question(&["--run", "stock"])
        .send("cancel\r")
        .exits(12);
    assert!(!has_secret());
    assert_eq!(
        screen(&depot, "code", "stock")["changed_since_approval"],
        json!([])
    );
}
