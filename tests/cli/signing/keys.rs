//! The kinds of key, and every way in which one fails to sign.

use super::{PLAIN, SIGNERS, add_key, receipts, signing, verdicts};
use crate::{
    code::give_git,
    support::{Project, RUN, until},
};
use std::{
    fs,
    os::unix::fs::PermissionsExt,
    process::{Command, Stdio},
};

fn with_passphrase() -> Project {
    let project = Project::at("UR");
    let key = add_key(
        &project,
        "owner",
        &["-t", "ed25519", "-a", "1", "-N", "sesame"],
    );
    project.with("GATECARD_SIGNING_KEY", key)
}

#[track_caller]
fn has_recorded_nothing(project: &Project) {
    assert_eq!(project.status(RUN)["ready"], true);
    assert_eq!(receipts(project), [""; 0]);
}

#[test]
fn a_passphrase_is_asked_at_the_terminal_and_the_console_comes_back() {
    let project = with_passphrase();
    project.gatecard(&["doctor"]).says("with a passphrase");
    let console = project.card(&[]);
    console
        .confirmation()
        .sees("signed as owner")
        .send("UR\r")
        .asked_for_passphrase(1)
        .send("wrong\r");
    console
        .sees("Not recorded. The key did not sign")
        .sees("incorrect passphrase")
        .escape()
        .loses("incorrect");
    console
        .approve("UR")
        .asked_for_passphrase(2)
        .send("\x03")
        .sees("Signing was cancelled")
        .escape()
        .loses("cancelled");
    has_recorded_nothing(&project);

    console
        .approve("UR")
        .asked_for_passphrase(3)
        .send("sesame\r");
    console
        .sees("Recorded: Approval: UR. Signed as owner.")
        .sees("UR signed by owner");
    console.send("q").exits(0).is_restored();
    assert!(!console.raw().contains("sesame"));
    assert_eq!(verdicts(&project, &[]), ["UR signed"]);
}

#[test]
fn plain_text_tells_a_wrong_passphrase_and_ctrl_c() {
    let project = with_passphrase();
    for (keys, cause) in [
        ("wrong\r", "incorrect passphrase"),
        ("\x03", "Signing was cancelled"),
    ] {
        let question = project.question(&[]);
        question
            .send("Approval: UR\r")
            .asked_for_passphrase(1)
            .send(keys);
        question
            .exits(1)
            .sees("Not recorded")
            .sees(cause)
            .is_restored();
        has_recorded_nothing(&project);
    }
}

#[test]
fn a_document_that_changes_while_the_key_waits_is_not_approved() {
    let project = with_passphrase();
    let question = project.question(&[]);
    question.send("Approval: UR\r").asked_for_passphrase(1);
    project.replace(&Project::document(RUN, "UR"), "for ever", "for a day");
    question.send("sesame\r").exits(17).sees("UR.md");
    has_recorded_nothing(&project);
}

#[test]
fn a_key_in_an_agent_signs_by_its_public_half() {
    let project = Project::at("UR");
    let (key, socket) = (add_key(&project, "owner", PLAIN), project.outside("agent"));
    let mut agent = Command::new("ssh-agent")
        .arg("-Da")
        .arg(&socket)
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    let add = || {
        Command::new("ssh-add")
            .arg(&key)
            .env("SSH_AUTH_SOCK", &socket)
            .output()
            .unwrap()
    };
    until(
        || add().status.success(),
        || "the agent never took the key".to_owned(),
    );
    fs::remove_file(&key).unwrap();

    give_git(&project);
    let public = fs::read_to_string(key.with_extension("pub")).unwrap();
    project
        .beside("home")
        .write(".gitconfig", format!("[user]\nsigningkey = key::{public}"));
    let project = project.with("SSH_AUTH_SOCK", &socket);
    let said = project.gatecard(&["doctor"]);
    let code = project.question(&[]).send("Approval: UR\r").ends();
    agent.kill().unwrap();
    agent.wait().unwrap();
    said.says("ssh-add -c");
    assert_eq!(code, Some(0));
    assert_eq!(verdicts(&project, &[]), ["UR signed"]);
}

#[test]
#[ignore = "needs sk-dummy.so from Debian's openssh-tests"]
fn a_security_key_signs() {
    let project = Project::at("UR").with(
        "SSH_SK_PROVIDER",
        "/usr/lib/openssh/regress/misc/sk-dummy/sk-dummy.so",
    );
    let key = add_key(&project, "owner", &["-t", "ed25519-sk", "-N", ""]);
    let project = project.with("GATECARD_SIGNING_KEY", key);
    project.gatecard(&["doctor"]).says("hardware key");
    project.card(&[]).approve("UR").sees("Signed as owner");
    assert_eq!(verdicts(&project, &[]), ["UR signed"]);
}

#[test]
fn the_variable_beats_the_settings_and_those_beat_git() {
    let project = Project::at("UR");
    give_git(&project);
    let [_, _, third] = ["first", "second", "third"].map(|name| add_key(&project, name, PLAIN));
    crate::code::git(&project, "init");
    crate::code::git(
        &project,
        &format!("config user.signingkey {}", third.display()),
    );
    project
        .gatecard(&["doctor"])
        .exits(1)
        .says("No signing key is set");

    let home = project.beside("home");
    home.write(".gitconfig", "[user]\nsigningkey = ~/first.pub\n");
    project
        .gatecard(&["doctor"])
        .says("sign as first")
        .says("has no passphrase");
    home.write(".config/gatecard/config.toml", "signing_key = '~/second'");
    project.gatecard(&["doctor"]).says("sign as second");
    project
        .with("GATECARD_SIGNING_KEY", third)
        .gatecard(&["doctor"])
        .says("sign as third");
}

#[test]
fn what_keeps_a_key_from_signing_is_named_and_nothing_is_recorded() {
    let faults: [(super::Deed, &str); 6] = [
        (|it| it.write(SIGNERS, "# nobody\n"), "is not listed"),
        (
            |it| {
                fs::set_permissions(it.outside("home/owner"), fs::Permissions::from_mode(0o644))
                    .unwrap()
            },
            "it is not protected and OpenSSH refuses it",
        ),
        (
            |it| {
                it.replace(
                    SIGNERS,
                    "namespaces=",
                    "valid-before=\"20200101\",namespaces=",
                )
            },
            "expired",
        ),
        (
            |it| it.replace(SIGNERS, "\"gatecard\"", "\"git\""),
            "namespace",
        ),
        (
            |it| fs::remove_file(it.outside("home/owner")).unwrap(),
            "is no file",
        ),
        (
            |it| fs::remove_file(it.outside("bin/ssh-keygen")).unwrap(),
            "openssh-client",
        ),
    ];
    for (spoil, cause) in faults {
        let project = signing(Project::at("UR"));
        spoil(&project);
        project.gatecard(&["doctor"]).exits(1).says(cause);
        let question = project.question(&[]);
        crate::support::assert_says(&question.raw(), cause);
        assert_ne!(question.send("Approval: UR\r").ends(), Some(0));
        question.sees("Not recorded").sees(cause);
        has_recorded_nothing(&project);
    }
}

#[test]
fn no_ssh_keygen_is_taken_from_the_project() {
    let project = signing(Project::at("UR"));
    let trap = project.script("shop/bin/ssh-keygen", "exit 0");
    let path = std::env::join_paths([trap.parent().unwrap(), &project.outside("bin")]).unwrap();
    let project = project.with("PATH", path);
    project.approve(RUN, "UR");
    assert_eq!(verdicts(&project, &[]), ["UR signed"]);
}

#[test]
fn adding_a_key_takes_only_a_public_one_and_keeps_the_list_as_it_was_saved() {
    let project = signing(Project::at("UR"));
    let saved = format!("\u{feff}# the team\r\n{}", project.read(SIGNERS).trim());
    project.write(SIGNERS, &saved);
    project.write("broken.pub", "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5");
    for (key, name, cause) in [
        ("../home/owner", "other", "ends in .pub"),
        ("broken.pub", "other", "holds no SSH key"),
        ("../home/owner.pub", "one,two", "cannot be a signer's name"),
        ("../home/owner.pub", "*", "cannot be a signer's name"),
    ] {
        project
            .gatecard(&["sign", "add", key, "--as", name])
            .exits(1)
            .says(cause);
    }
    project
        .gatecard(&["sign", "add", "../home/owner.pub", "--as", "owner"])
        .exits(0)
        .says("already");
    assert_eq!(project.read(SIGNERS), saved);

    add_key(&project, "second", PLAIN);
    assert!(
        project
            .read(SIGNERS)
            .starts_with(&format!("{saved}\r\nsecond "))
    );
    project.approve(RUN, "UR");
}

#[test]
fn whatever_list_openssh_accepts_lets_the_key_sign() {
    let lists = [
        ("\"Release Manager\" KEY\n", "Release Manager"),
        ("git-only namespaces=\"git\" KEY\nsecond KEY\n", "second"),
        (
            "half a line\n*@example.org,plain NAMESPACES=\"git,gate*\",valid-after=\"20200101\"\tKEY\n",
            "plain",
        ),
    ];
    for (list, name) in lists {
        let project = signing(Project::at("UR"));
        let key = fs::read_to_string(project.outside("home/owner.pub")).unwrap();
        project.write(SIGNERS, list.replace("KEY", key.trim()));
        project.approve(RUN, "UR");
        project
            .gatecard(&["verify"])
            .exits(0)
            .says(&format!("Signed by {name}."));
    }
}

#[test]
fn adding_a_key_mends_a_line_that_is_only_for_git_and_quotes_a_name_with_blanks() {
    let project = signing(Project::at("UR"));
    project.replace(SIGNERS, "\"gatecard\"", "\"git\"");
    let add = |name| {
        project
            .gatecard(&["sign", "add", "../home/owner.pub", "--as", name])
            .exits(0)
    };
    add("owner").says("now counts for gatecard too");
    assert!(
        project
            .read(SIGNERS)
            .starts_with("owner namespaces=\"gatecard,git\" ")
    );
    add("Release Manager").says("is now listed");
    add("Release Manager").says("already");
    project.approve(RUN, "UR");
}

#[test]
fn the_key_and_the_program_are_taken_as_git_takes_them_but_never_from_the_repository() {
    let project = Project::at("UR");
    give_git(&project);
    let key = add_key(&project, "owner", PLAIN);
    let vault = project.outside("vault");
    fs::rename(&key, &vault).unwrap();
    let home = project.beside("home");
    home.write(".gitconfig", "[gpg]\nformat = openpgp\n");
    home.write(".config/git/config", "[user]\nsigningkey = ~/owner.pub\n");
    project
        .gatecard(&["doctor"])
        .exits(1)
        .says("No signing key is set");

    // Like a password manager's, this program has the private half.
    let body = format!(
        "for file; do :; done; exec ssh-keygen -q -Y sign -n \"$4\" -f {} \"$file\"",
        vault.display()
    );
    let program = project.script("manager", &body);
    home.write(".gitconfig", "[gpg]\nformat = ssh\n");
    crate::code::git(&project, "init");
    crate::code::git(
        &project,
        &format!("config gpg.ssh.program {}", program.display()),
    );
    project
        .gatecard(&["doctor"])
        .exits(1)
        .says("neither beside it nor in ssh-agent");

    home.write(
        ".gitconfig",
        format!(
            "[gpg]\nformat = ssh\n[gpg \"ssh\"]\nprogram = {}\n",
            program.display()
        ),
    );
    project
        .gatecard(&["doctor"])
        .exits(0)
        .says("gpg.ssh.program signs with it");
    project.approve(RUN, "UR");
    assert_eq!(verdicts(&project, &[]), ["UR signed"]);
}
