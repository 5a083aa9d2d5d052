//! The list of signers, in OpenSSH's format. Only `ssh-keygen` reads it.
//!
//! OpenSSH answers questions only about a signature, and the person's key must not be asked for one before
//! they approve. So gatecard swaps that key in the list for a probe key, of which it carries a signature.

use super::{
    Keygen, NAMESPACE, SIGNERS,
    keygen::{self, Rejection, Scratch},
    receipts,
};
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
use std::{ops::Range, path::Path};

/// The probe key, whose private half was thrown away once it had signed [`PROBE_MESSAGE`].
const PROBE_KEY: [&str; 2] = [
    "ssh-ed25519",
    "AAAAC3NzaC1lZDI1NTE5AAAAIK4vHWgwtCtJMIJ15rykdUfzWAfe3G3ypkR8bgxkyXCs",
];
const PROBE_MESSAGE: &[u8] = b"probe";
const PROBE_SIGNATURE: &str = "\
-----BEGIN SSH SIGNATURE-----
U1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAgri8daDC0K0kwgnXmvKR1R/NYB9
7cbfKmRHxuDGTJcKwAAAAIZ2F0ZWNhcmQAAAAAAAAABnNoYTUxMgAAAFMAAAALc3NoLWVk
MjU1MTkAAABAslamc7ADZzKKnZlC/mMTFswAXD4/Sj4CVOFQKo9ylPE57AG6n/rZVNPYK8
+BbIKs7XAzQeSGufeVQxab1YoQBw==
-----END SSH SIGNATURE-----
";

#[derive(Clone, Debug, Default)]
pub struct Signers {
    /// The list, with LF line ends.
    pub(super) text: String,
}

impl Signers {
    pub fn of_project(root: &Path) -> Result<Signers, Phrase> {
        let (bytes, _) =
            files::read_inside(root, SIGNERS).map_err(|error| error.phrase(SIGNERS))?;
        Ok(Signers::new(&bytes))
    }

    pub fn of_file(path: &Path) -> Result<Signers, Phrase> {
        Ok(Signers::new(
            &files::read(path).map_err(|error| error.phrase(path))?,
        ))
    }

    pub fn new(bytes: &[u8]) -> Signers {
        Signers {
            text: text::canonical(bytes).into_owned(),
        }
    }

    /// Whether an entry may be valid only for a time.
    pub(super) fn has_dates(&self) -> bool {
        self.text.to_lowercase().contains("valid-")
    }

    /// Returns the name under which OpenSSH would accept this key's signature now. A plain name is
    /// preferred to a pattern.
    pub(super) fn name_of(&self, keygen: &Keygen, fingerprint: &str) -> Result<String, Phrase> {
        let probed = self.with_probe_key(fingerprint);
        let (mut names, mut objection) = (Vec::new(), None);
        // OpenSSH stops at the first line with the key, which may be one for Git alone.
        for line in probed.lines().filter(|line| line.contains(PROBE_KEY[1])) {
            match keygen.principals(line, PROBE_SIGNATURE)? {
                Ok(found) => names.extend(found),
                Err(said) if !line.trim_start().starts_with('#') => objection = Some(said),
                Err(_) => {}
            }
        }
        names.sort_by_key(|name| name.contains(['*', '?']));
        for name in names {
            match self.objection(keygen, fingerprint, &name)? {
                None => return Ok(name),
                said => objection = said,
            }
        }
        Err(match objection {
            Some(said) => keygen::with_quote(say!("sign-not-accepted", path = SIGNERS), &said),
            None => say!("sign-not-listed", key = fingerprint, path = SIGNERS),
        })
    }

    /// Returns what OpenSSH would say against this key signing as `name` now, or `None` if it would accept that.
    fn objection(
        &self,
        keygen: &Keygen,
        fingerprint: &str,
        name: &str,
    ) -> Result<Option<String>, Phrase> {
        let probed = self.with_probe_key(fingerprint);
        match keygen.verify(&probed, name, PROBE_MESSAGE, PROBE_SIGNATURE, None)? {
            Ok(()) => Ok(None),
            Err(Rejection::BadSignature(said) | Rejection::UnknownSigner(said)) => Ok(Some(said)),
        }
    }

    /// Returns the list with the probe key wherever it has the key with this fingerprint.
    pub(super) fn with_probe_key(&self, wanted: &str) -> String {
        let mut probed = String::new();
        for line in self.text.lines() {
            match key_in(line, wanted) {
                Some(key) => {
                    probed += &[&line[..key.start], &PROBE_KEY.join(" "), &line[key.end..]].concat()
                }
                // A list must not answer for the person by naming the probe key itself.
                None if line.contains(PROBE_KEY[1]) => {}
                None => probed += line,
            }
            probed.push('\n');
        }
        probed
    }
}

/// Finds the type and the key with this fingerprint in a line.
fn key_in(line: &str, wanted: &str) -> Option<Range<usize>> {
    let words: Vec<&str> = line.split_ascii_whitespace().collect();
    let pair = words
        .windows(2)
        .find(|pair| fingerprint(pair[0], pair[1]).as_deref() == Some(wanted))?;
    let encoded = line.find(pair[1])?;
    Some(line[..encoded].rfind(pair[0])?..encoded + pair[1].len())
}

/// Returns the fingerprint, or `None` unless the words are a key's type and a key of that type.
fn fingerprint(kind: &str, encoded: &str) -> Option<String> {
    let key = STANDARD.decode(encoded).ok()?;
    let (length, rest) = key.split_first_chunk()?;
    let names_its_type =
        u32::from_be_bytes(*length) as usize == kind.len() && rest.starts_with(kind.as_bytes());
    names_its_type.then(|| format!("SHA256:{}", STANDARD_NO_PAD.encode(Sha256::digest(&key))))
}

fn is_name(name: &str) -> bool {
    let is_special = |c: char| (c.is_whitespace() && c != ' ') || "\"*?!,#\\".contains(c);
    !name.is_empty()
        && name.trim() == name
        && !name.contains(is_special)
        && text::harmless(name) == name
}

/// What listing a key has done.
pub enum Added {
    NewLine,
    /// The key's line was for other purposes than gatecard, and now has that one too.
    Namespace,
    Nothing,
}

/// Lists the public key in `key_file` under `name`. Returns its fingerprint too.
pub fn add(root: &Path, key_file: &Path, name: &str) -> Result<(String, Added), Phrase> {
    if !is_name(name) {
        return Err(say!("signers-bad-name", name = name));
    }
    if key_file.extension().is_none_or(|ending| ending != "pub") {
        return Err(say!("signers-not-public", path = key_file));
    }
    let bytes = files::read(key_file).map_err(|error| error.phrase(key_file))?;
    let written = text::canonical(&bytes);
    let words: Vec<&str> = written.split_ascii_whitespace().collect();
    let [kind, encoded, ..] = words[..] else {
        return Err(say!("sign-no-key-in", path = key_file));
    };
    let listed = fingerprint(kind, encoded).ok_or(say!("sign-no-key-in", path = key_file))?;
    let (keygen, scratch) = (Keygen::find(root)?, Scratch::new()?);
    let public_key = scratch.put("key.pub", format!("{kind} {encoded}\n"))?;
    if keygen.describe(&public_key).is_err() {
        return Err(say!("sign-no-key-in", path = key_file));
    }

    let mut list = match files::read_inside(root, SIGNERS) {
        Ok((bytes, _)) => bytes,
        Err(ReadError::Missing) => Vec::new(),
        Err(error) => return Err(error.phrase(SIGNERS)),
    };
    let objection = |list: &[u8]| Signers::new(list).objection(&keygen, &listed, name);
    if objection(&list)?.is_none() {
        return Ok((listed, Added::Nothing));
    }
    for mended in with_our_namespace(&list, &listed) {
        if objection(&mended)?.is_none() {
            receipts::write(root, SIGNERS, &mended)?;
            return Ok((listed, Added::Namespace));
        }
    }
    let name = if name.contains(' ') {
        format!("\"{name}\"")
    } else {
        name.to_owned()
    };
    let line_end = if list.contains(&b'\r') { "\r\n" } else { "\n" };
    if !list.is_empty() && !list.ends_with(b"\n") {
        list.extend(line_end.bytes());
    }
    list.extend(format!("{name} namespaces=\"{NAMESPACE}\" {kind} {encoded}{line_end}").bytes());
    receipts::write(root, SIGNERS, &list)?;
    Ok((listed, Added::NewLine))
}

/// Returns the list once for each line that has the key for some namespaces, with gatecard's added to that line.
fn with_our_namespace(list: &[u8], fingerprint: &str) -> Vec<Vec<u8>> {
    const OPTION: &[u8] = b"namespaces=\"";
    let (mut lists, mut start) = (Vec::new(), 0);
    for line in list.split_inclusive(|&byte| byte == b'\n') {
        if key_in(&String::from_utf8_lossy(line), fingerprint).is_some()
            && let Some(option) = memchr::memmem::find(&line.to_ascii_lowercase(), OPTION)
        {
            let (before, after) = list.split_at(start + option + OPTION.len());
            lists.push([before, NAMESPACE.as_bytes(), b",", after].concat());
        }
        start += line.len();
    }
    lists
}
