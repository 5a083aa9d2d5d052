//! The attributes that make Git convert a file when it is added, or that call it generated.

use super::{
    digests::Measured,
    git,
    name::{self, Name},
    settings::Settings,
};
use crate::base::Phrase;
use std::{collections::HashMap, process::Command};

/// When Git turns CRLF into LF.
#[derive(Clone, Copy)]
enum Normalising {
    Never,
    UnlessBinary,
    Always,
}

#[derive(Default)]
pub(super) struct Attributes {
    /// What `text`, or its older name `crlf`, says.
    text: Option<Normalising>,
    has_eol: bool,
    /// Whether the file has `ident` or `working-tree-encoding`.
    is_rewritten: bool,
    pub filter: Option<String>,
    /// Whether the file has `linguist-generated`.
    pub is_generated: bool,
}

impl Attributes {
    /// Looks up these files with `check_attr`, a call of `git check-attr`. A file without attributes is left out.
    pub fn of<'a>(
        names: impl IntoIterator<Item = &'a Name>,
        mut check_attr: Command,
    ) -> Result<HashMap<Name, Attributes>, Phrase> {
        check_attr.args(["--all", "-z", "--stdin"]);
        let answer = git::output(check_attr, &name::as_input(names))?;
        let fields: Vec<&[u8]> = answer.split(|&byte| byte == 0).collect();
        let mut found: HashMap<Name, Attributes> = HashMap::new();
        for [name, attribute, value] in fields.as_chunks().0 {
            let attributes = found.entry(Name(name.to_vec())).or_default();
            attributes.take(attribute, &String::from_utf8_lossy(value));
        }
        Ok(found)
    }

    fn take(&mut self, attribute: &[u8], value: &str) {
        let normalising = match value {
            "set" | "input" => Some(Normalising::Always),
            "auto" => Some(Normalising::UnlessBinary),
            "unset" => Some(Normalising::Never),
            _ => None,
        };
        match attribute {
            b"text" => self.text = normalising.or(self.text),
            b"crlf" => self.text = self.text.or(normalising),
            b"linguist-generated" => self.is_generated = matches!(value, "set" | "true"),
            _ if value == "unset" => {}
            b"eol" => self.has_eol = true,
            b"ident" | b"working-tree-encoding" => self.is_rewritten = true,
            b"filter" => self.filter = Some(value.to_owned()),
            _ => {}
        }
    }

    /// Whether Git may store other bytes than the file's own, filters apart. If so, Git is asked which.
    pub fn may_convert(&self, file: &Measured, settings: &Settings) -> bool {
        let normalises = match self.text {
            Some(Normalising::Never) => false,
            Some(Normalising::Always) => true,
            Some(Normalising::UnlessBinary) => !file.has_zero,
            None => self.has_eol || (settings.converts_line_ends && !file.has_zero),
        };
        self.is_rewritten || (normalises && file.has_carriage_return)
    }
}
