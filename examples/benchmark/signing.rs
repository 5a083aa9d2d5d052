//! `verify`, beside what `ssh-keygen` alone takes.

use crate::{
    Bench, finishes, medians,
    projects::{self, Project},
    relative,
};
use serde_json::json;
use sha2::{Digest, Sha256};
use std::{fs, path::PathBuf, process::Command};

/// Signs the two approvals of each run, and returns the receipts.
pub fn sign_all(bench: &Bench, project: &Project, runs: usize) -> Vec<PathBuf> {
    let key = project.root.with_extension("key");
    finishes(
        Command::new("ssh-keygen")
            .args(["-q", "-t", "ed25519", "-N", "", "-f"])
            .arg(&key),
        "",
    );
    bench.command(
        &project.root,
        &[
            "sign",
            "add",
            &format!("{}.pub", key.display()),
            "--as",
            "bench",
        ],
        "",
    );

    let mut receipts = Vec::new();
    for id in (0..runs).map(projects::id) {
        let folder = project.root.join(".gatecard/approvals").join(&id);
        fs::create_dir_all(&folder).unwrap();
        let mut subject = Vec::new();
        for gate in ["UR", "PRD"] {
            let name = format!(".agdf/control/artefacts/{id}/{gate}.md");
            let digest = Sha256::digest(fs::read(project.root.join(&name)).unwrap());
            let digest = String::from_iter(digest.iter().map(|byte| format!("{byte:02x}")));
            subject.push(json!({"name": name, "digest": {"sha256": digest}}));
            let statement = json!({
                "_type": "https://in-toto.io/Statement/v1",
                "subject": subject,
                "predicateType": "urn:gatecard:approval:v2",
                "predicate": {"run_id": id, "gate": gate, "revision_id": "", "approver": "bench", "at": "2026-01-01T00:00:00Z"},
            });
            receipts.push(folder.join(format!("{gate}-1.json")));
            fs::write(receipts.last().unwrap(), statement.to_string()).unwrap();
        }
    }
    finishes(
        Command::new("ssh-keygen")
            .args(["-q", "-Y", "sign", "-n", "gatecard", "-f"])
            .arg(&key)
            .args(&receipts),
        "",
    );
    receipts
}

impl Bench {
    pub fn verify(&self) {
        let project = self.project("signed", 300);
        let receipts = sign_all(self, &project, 300);
        let by_hand = || {
            let one = |receipt: &PathBuf| {
                let mut command = Command::new("ssh-keygen");
                command.args([
                    "-Y",
                    "verify",
                    "-f",
                    ".gatecard/allowed_signers",
                    "-I",
                    "bench",
                    "-n",
                    "gatecard",
                    "-s",
                ]);
                command
                    .arg(receipt.with_extension("json.sig"))
                    .current_dir(&project.root);
                finishes(&mut command, &fs::read_to_string(receipt).unwrap())
            };
            receipts.iter().map(one).sum()
        };
        let [verify, keygen] = medians(
            3,
            [&|| self.command(&project.root, &["verify"], ""), &by_hand],
        );
        relative(
            "`verify`, 600 approvals",
            verify,
            ("their calls of `ssh-keygen` on one core", keygen),
            ("0.6×", 0.6),
        );
    }
}
