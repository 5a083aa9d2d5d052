//! The person's key: which one it is, under which name the project lists it, and how it is protected.

use super::{
    Keygen, Receipt, SIGNERS, Signers, Statement,
    keygen::{self, Rejection, Scratch},
};
use crate::base::{Phrase, say};
use std::path::{Path, PathBuf};
use uuid::Uuid;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum KeyChoice {
    /// A private key, or the public half of one that an agent holds.
    File(PathBuf),
    /// Such a public half, written out as Git allows.
    Literal(String),
}

/// A key that the project lists.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signer {
    pub name: String,
    pub fingerprint: String,
    kind: String,
    key: KeyChoice,
    keygen: Keygen,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protection {
    Hardware,
    /// Any program of the person's can sign with it.
    None,
    Agent,
    Passphrase,
}

impl KeyChoice {
    /// `to_path` says where a path that is not absolute starts.
    pub fn parse(written: &str, to_path: impl FnOnce(&str) -> PathBuf) -> KeyChoice {
        match written.strip_prefix("key::") {
            Some(literal) => KeyChoice::Literal(literal.to_owned()),
            None if written.starts_with("ssh-") && written.contains(' ') => {
                KeyChoice::Literal(written.to_owned())
            }
            None => KeyChoice::File(to_path(written)),
        }
    }

    fn with_file<T>(&self, work: impl FnOnce(&Path) -> Result<T, Phrase>) -> Result<T, Phrase> {
        match self {
            KeyChoice::File(path) if !path.is_file() => {
                Err(say!("sign-key-missing", path = path.as_path()))
            }
            KeyChoice::File(path) => work(path),
            KeyChoice::Literal(key) => {
                let scratch = Scratch::new()?;
                work(&scratch.put("key.pub", format!("{key}\n"))?)
            }
        }
    }
}

impl Signer {
    pub fn find(root: &Path, key: Option<KeyChoice>) -> Result<Signer, Phrase> {
        let (keygen, signers) = (Keygen::find(root)?, Signers::of_project(root)?);
        let key = key.ok_or(say!("sign-no-key"))?;
        let (fingerprint, kind) = key.with_file(|file| keygen.describe(file))?;
        let name = signers.name_of(&fingerprint).ok_or(say!(
            "sign-not-listed",
            key = &fingerprint,
            path = SIGNERS
        ))?;
        Ok(Signer {
            name: name.to_owned(),
            fingerprint,
            kind,
            key,
            keygen,
        })
    }

    /// For the confirmation.
    pub fn announcement(&self) -> Phrase {
        let key = match &self.key {
            KeyChoice::File(path) => format!("{} ({})", path.display(), self.fingerprint),
            KeyChoice::Literal(_) => self.fingerprint.clone(),
        };
        say!("sign-with", name = &self.name, key = key)
    }

    /// `ssh-keygen` has the terminal meanwhile. The receipt is one that the project's list accepts now.
    pub fn sign(
        &self,
        root: &Path,
        statement: &Statement,
        decision_id: Uuid,
    ) -> Result<Receipt, Phrase> {
        let text = statement.to_line();
        let signature = self.key.with_file(|file| self.keygen.sign(file, &text))?;
        let signers = Signers::of_project(root)?;
        match self
            .keygen
            .verify(&signers.text, &self.name, text.as_bytes(), &signature)?
        {
            Ok(()) => Ok(Receipt::new(statement, decision_id, text, signature)),
            Err(Rejection::BadSignature(said) | Rejection::UnknownSigner(said)) => {
                Err(say!("sign-not-accepted", path = SIGNERS).and(keygen::quoted(&said)))
            }
        }
    }

    pub fn protection(&self) -> Protection {
        let private = match &self.key {
            KeyChoice::File(path) if path.extension().is_some_and(|ending| ending == "pub") => {
                Some(path.with_extension(""))
            }
            KeyChoice::File(path) => Some(path.clone()),
            KeyChoice::Literal(_) => None,
        };
        let private = private.filter(|path| path.is_file());
        match private {
            _ if self.kind.ends_with("-SK") => Protection::Hardware,
            Some(path) if self.keygen.opens_without_passphrase(&path) => Protection::None,
            Some(_) if !self.keygen.is_in_agent(&self.fingerprint) => Protection::Passphrase,
            _ => Protection::Agent,
        }
    }
}
