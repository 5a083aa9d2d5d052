//! Signed approvals: the receipts in a project, its list of signers, and OpenSSH's `ssh-keygen`,
//! which does all the cryptography.

mod check;
mod key;
mod keygen;
mod receipts;
mod signers;
mod statement;

pub use check::{Check, Checker, Verdict};
pub use key::{KeyChoice, Protection, Signer};
pub use keygen::Keygen;
pub use receipts::Receipt;
pub use signers::{Signers, add as add_signer};
pub use statement::{Statement, subject_of};

/// A project signs once it has this file.
pub const SIGNERS: &str = ".gatecard/allowed_signers";
pub const RECEIPTS: &str = ".gatecard/approvals";
const NAMESPACE: &str = "gatecard";

/// It takes one `stat`. A link that leads nowhere counts, so that it is told and not passed over.
pub fn is_used_in(root: &std::path::Path) -> bool {
    root.join(SIGNERS).symlink_metadata().is_ok()
}

/// Parses `bytes` as a list of signers and as a receipt. It must not panic.
pub fn exercise(bytes: &[u8]) {
    let _ = Signers::parse(SIGNERS.as_ref(), bytes);
    if let Ok(statement) = Statement::parse(RECEIPTS, bytes) {
        assert_eq!(
            Statement::parse(RECEIPTS, statement.to_line().as_bytes()),
            Ok(statement)
        );
    }
}
