//! Signed approvals: the receipts in a project, its list of signers, and OpenSSH's `ssh-keygen`,
//! which does all the cryptography.

mod check;
mod found;
mod key;
mod keygen;
mod receipts;
mod signers;
mod statement;

pub use check::{Check, Checker, Validity, Verdict};
pub use found::{Found, Receipts};
pub use key::{GitSigning, KeyChoice, Protection, Signer};
pub use keygen::Keygen;
pub use receipts::Receipt;
pub use signers::{Added, Signers, add as add_signer};
pub use statement::{SignedCode, SignedFiles, Statement, Unreadable, subject_of};

/// The list of signers. A project signs once it has this file.
pub const SIGNERS: &str = ".gatecard/allowed_signers";
pub const RECEIPTS: &str = ".gatecard/approvals";
const NAMESPACE: &str = "gatecard";

/// Whether the project signs, by one `stat`. A link that leads nowhere counts, so that it is told and not passed
/// over.
pub fn is_used_in(root: &std::path::Path) -> bool {
    root.join(SIGNERS).symlink_metadata().is_ok()
}

/// Parses `bytes` as a list of signers and as a receipt. It must not panic.
pub fn exercise(bytes: &[u8]) {
    Signers::new(bytes).with_probe_key("SHA256:none");
    if let Ok(statement) = Statement::parse(RECEIPTS, bytes)
        && !matches!(
            &statement.code,
            Some(SignedCode {
                files: SignedFiles::OnDisk(_),
                ..
            })
        )
    {
        assert_eq!(
            Statement::parse(RECEIPTS, statement.to_line().as_bytes()),
            Ok(statement)
        );
    }
}
