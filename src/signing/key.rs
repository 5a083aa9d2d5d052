//! The person's key: which one it is, under which name the project lists it, and how it is protected.

use super::{
    Keygen, Receipt, SIGNERS, Signers, Statement,
    keygen::{self, Rejection, Scratch},
};
use crate::base::{Phrase, programs, say};
use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};
use uuid::Uuid;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum KeyChoice {
    /// A private key, or the public half of one that an agent holds.
    File(PathBuf),
    /// Such a public half, written out as Git allows.
    Literal(String),
}

/// What the person's own Git settings say about signing with SSH.
#[derive(Default)]
pub struct GitSigning {
    key: Option<KeyChoice>,
    program: Option<String>,
}

/// A key that the project lists.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signer {
    pub name: String,
    pub fingerprint: String,
    kind: String,
    key: KeyChoice,
    keygen: Keygen,
    /// The program that signs in place of `ssh-keygen`, as a password manager's does.
    program: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protection {
    Hardware,
    /// Any program of the person's can sign with it.
    None,
    Agent,
    Passphrase,
    Program,
}

impl KeyChoice {
    /// Parses a key as Git's `user.signingKey` has it. `to_path` says where a path that is not absolute starts.
    pub fn parse(written: &str, to_path: impl FnOnce(&str) -> PathBuf) -> KeyChoice {
        match written.strip_prefix("key::") {
            Some(literal) => KeyChoice::Literal(literal.to_owned()),
            None if written.starts_with("ssh-") && written.contains(' ') => {
                KeyChoice::Literal(written.to_owned())
            }
            None => KeyChoice::File(to_path(written)),
        }
    }

    /// Returns the file of its private half, if there is one.
    pub fn private_file(&self) -> Option<PathBuf> {
        let private = match self {
            KeyChoice::File(path) if path.extension().is_some_and(|ending| ending == "pub") => {
                path.with_extension("")
            }
            KeyChoice::File(path) => path.clone(),
            KeyChoice::Literal(_) => return None,
        };
        private.is_file().then_some(private)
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

impl GitSigning {
    /// Reads the key and the program from Git's settings, whose keys are in lower case.
    pub fn of(settings: &BTreeMap<String, String>) -> GitSigning {
        let key = settings
            .get("user.signingkey")
            .filter(|written| !written.is_empty());
        let key = key.map(|written| KeyChoice::parse(written, from_home));
        let is_for_ssh = |key: &KeyChoice| match (settings.get("gpg.format"), key) {
            (Some(format), _) => format == "ssh",
            // Without a format, it may as well be the id of an OpenPGP key.
            (None, KeyChoice::File(path)) => path.is_file(),
            (None, KeyChoice::Literal(_)) => true,
        };
        GitSigning {
            key: key.filter(is_for_ssh),
            program: settings.get("gpg.ssh.program").cloned(),
        }
    }

    fn find_program(&self, root: &Path) -> Result<Option<PathBuf>, Phrase> {
        let name = self.program.as_deref().unwrap_or_default();
        if matches!(name, "" | "ssh-keygen") {
            return Ok(None);
        }
        let found = if name.contains(['/', '\\']) {
            Some(from_home(name)).filter(|path| path.is_file() && !programs::is_inside(root, path))
        } else {
            programs::on_path(name, root).into_iter().next()
        };
        found.map(Some).ok_or(say!("sign-no-program", name = name))
    }
}

/// Resolves a path from the home folder, because a relative one must not lead into the project.
fn from_home(path: &str) -> PathBuf {
    let home = dirs::home_dir().unwrap_or_default();
    home.join(Path::new(path).strip_prefix("~").unwrap_or(path.as_ref()))
}

impl Signer {
    /// Finds the key, which is `own` or else Git's, and makes sure that it can sign for this project.
    pub fn find(root: &Path, own: Option<KeyChoice>, git: &GitSigning) -> Result<Signer, Phrase> {
        let (keygen, signers) = (Keygen::find(root)?, Signers::of_project(root)?);
        let key = own.or(git.key.clone()).ok_or(say!("sign-no-key"))?;
        let (fingerprint, kind) = key.with_file(|file| keygen.describe(file))?;
        if kind.ends_with("-CERT") {
            return Err(say!("sign-certificate"));
        }
        let signer = Signer {
            name: signers.name_of(&keygen, &fingerprint)?,
            program: git.find_program(root)?,
            fingerprint,
            kind,
            key,
            keygen,
        };
        signer.check_private_half()?;
        Ok(signer)
    }

    fn check_private_half(&self) -> Result<(), Phrase> {
        let problem = match self.key.private_file() {
            Some(path) if is_exposed(&path) => say!("sign-key-exposed", path = path.as_path()),
            None if self.program.is_none() => say!("sign-no-private-key", key = &self.fingerprint),
            _ => return Ok(()),
        };
        if self.keygen.is_in_agent(&self.fingerprint) {
            Ok(())
        } else {
            Err(problem)
        }
    }

    /// Returns the sentence of the confirmation that names the signer and the key.
    pub fn announcement(&self) -> Phrase {
        let key = match &self.key {
            KeyChoice::File(path) => format!("{} ({})", path.display(), self.fingerprint),
            KeyChoice::Literal(_) => self.fingerprint.clone(),
        };
        say!("sign-with", name = &self.name, key = key)
    }

    /// Signs a statement. `ssh-keygen` has the terminal meanwhile. The receipt is one that the project's list
    /// accepts now.
    pub fn sign(
        &self,
        root: &Path,
        statement: &Statement,
        decision_id: Uuid,
    ) -> Result<Receipt, Phrase> {
        let text = statement.to_line();
        let signature = self
            .key
            .with_file(|file| self.keygen.sign(self.program.as_deref(), file, &text))?;
        let signers = Signers::of_project(root)?;
        match self
            .keygen
            .verify(&signers.text, &self.name, text.as_bytes(), &signature, None)?
        {
            Ok(()) => Ok(Receipt::new(statement, decision_id, text, signature)),
            Err(Rejection::BadSignature(said) | Rejection::UnknownSigner(said)) => Err(
                keygen::with_quote(say!("sign-not-accepted", path = SIGNERS), &said),
            ),
        }
    }

    pub fn protection(&self) -> Protection {
        match self.key.private_file() {
            _ if self.kind.ends_with("-SK") => Protection::Hardware,
            Some(path) if self.keygen.opens_without_passphrase(&path) => Protection::None,
            Some(_) if !self.keygen.is_in_agent(&self.fingerprint) => Protection::Passphrase,
            None if self.program.is_some() => Protection::Program,
            _ => Protection::Agent,
        }
    }
}

/// Whether others may read a private key of the person's, which OpenSSH then refuses to load.
fn is_exposed(key: &Path) -> bool {
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        let own = rustix::process::getuid().as_raw();
        key.metadata()
            .is_ok_and(|file| file.uid() == own && file.mode() & 0o077 != 0)
    }
    #[cfg(not(unix))]
    {
        let _ = key;
        false
    }
}
