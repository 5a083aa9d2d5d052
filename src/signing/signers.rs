//! The list of signers, in OpenSSH's format. `ssh-keygen` judges by it; gatecard reads it only to
//! find a key's name, and to say where it is broken.

use super::{Keygen, NAMESPACE, SIGNERS, receipts};
use crate::base::{
    Phrase,
    files::{self, ReadError},
    say, text,
};
use base64::{
    Engine,
    engine::general_purpose::{STANDARD, STANDARD_NO_PAD},
};
use sha2::{Digest, Sha256};
use std::path::Path;

#[derive(Clone, Debug, Default)]
pub struct Signers {
    /// With LF line ends.
    pub(super) text: String,
    /// Each key's fingerprint, with the names that it is listed under.
    keys: Vec<(String, String)>,
}

impl Signers {
    pub fn of_project(root: &Path) -> Result<Signers, Phrase> {
        let (bytes, _) =
            files::read_inside(root, SIGNERS).map_err(|error| error.phrase(SIGNERS))?;
        Signers::parse(SIGNERS.as_ref(), &bytes)
    }

    pub fn parse(path: &Path, bytes: &[u8]) -> Result<Signers, Phrase> {
        let text = text::canonical(bytes).into_owned();
        let mut keys = Vec::new();
        for (line, number) in text.lines().map(str::trim).zip(1_usize..) {
            if line.is_empty() || line.starts_with('#') {
                continue;
            }
            let words = Vec::from_iter(line.split_ascii_whitespace());
            let Some(fingerprint) = words[1..]
                .windows(2)
                .find_map(|pair| fingerprint(pair[0], pair[1]))
            else {
                return Err(say!(
                    "signers-broken",
                    path = path,
                    line = number.to_string()
                ));
            };
            keys.push((fingerprint, words[0].trim_matches('"').to_owned()));
        }
        Ok(Signers { text, keys })
    }

    /// The first name that is no pattern.
    pub(super) fn name_of(&self, fingerprint: &str) -> Option<&str> {
        self.names_of(fingerprint).find(|name| is_name(name))
    }

    fn names_of(&self, fingerprint: &str) -> impl Iterator<Item = &str> {
        let lines = self
            .keys
            .iter()
            .filter(move |(listed, _)| listed == fingerprint);
        lines.flat_map(|(_, names)| names.split(','))
    }
}

/// `None` unless the words are a key's type and a key of that type.
fn fingerprint(kind: &str, encoded: &str) -> Option<String> {
    let key = STANDARD.decode(encoded).ok()?;
    let (length, rest) = key.split_first_chunk()?;
    let names_its_type =
        u32::from_be_bytes(*length) as usize == kind.len() && rest.starts_with(kind.as_bytes());
    names_its_type.then(|| format!("SHA256:{}", STANDARD_NO_PAD.encode(Sha256::digest(&key))))
}

fn is_name(name: &str) -> bool {
    let is_special = |c: char| c.is_whitespace() || "\"*?!,#\\".contains(c);
    !name.is_empty() && !name.contains(is_special) && text::harmless(name) == name
}

/// Lists the public key in `key_file` under `name`. Returns its fingerprint, and whether it is new there.
pub fn add(root: &Path, key_file: &Path, name: &str) -> Result<(String, bool), Phrase> {
    if !is_name(name) {
        return Err(say!("signers-bad-name", name = name));
    }
    if key_file.extension().is_none_or(|ending| ending != "pub") {
        return Err(say!("signers-not-public", path = key_file));
    }
    let bytes = files::read(key_file).map_err(|error| error.phrase(key_file))?;
    let written = text::canonical(&bytes);
    let [kind, encoded, ..] = Vec::from_iter(written.split_ascii_whitespace())[..] else {
        return Err(say!("sign-no-key-in", path = key_file));
    };
    let listed = fingerprint(kind, encoded).ok_or(say!("sign-no-key-in", path = key_file))?;
    let line = format!("{name} namespaces=\"{NAMESPACE}\" {kind} {encoded}");
    let scratch = super::keygen::Scratch::new()?;
    let is_sound = Keygen::find(root)?
        .describe(&scratch.put("key.pub", format!("{kind} {encoded}\n"))?)
        .is_ok();
    if !is_sound {
        return Err(say!("sign-no-key-in", path = key_file));
    }

    let mut list = match files::read_inside(root, SIGNERS) {
        Ok((bytes, _)) => bytes,
        Err(ReadError::Missing) => Vec::new(),
        Err(error) => return Err(error.phrase(SIGNERS)),
    };
    if Signers::parse(SIGNERS.as_ref(), &list)?
        .names_of(&listed)
        .any(|known| known == name)
    {
        return Ok((listed, false));
    }
    let line_end = if list.contains(&b'\r') { "\r\n" } else { "\n" };
    if !list.is_empty() && !list.ends_with(b"\n") {
        list.extend(line_end.bytes());
    }
    list.extend(line.bytes().chain(line_end.bytes()));
    receipts::write(root, SIGNERS, &list)?;
    Ok((listed, true))
}
