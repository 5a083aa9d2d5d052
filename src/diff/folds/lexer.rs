//! Splits program text into tokens, for the languages in which blanks between tokens mean nothing.
//!
//! A string, a comment and a line of the preprocessor are one token each. Where a text could be read in
//! two ways there are no tokens, and so nothing in it is taken for layout.

use std::ops::Range;

/// Template strings within each other are followed this deep.
const DEEPEST: usize = 20;
const OPERATORS: &[u8] = b"+-*/%=<>!&|^~.:?@#";
/// After these words a bracket opens no call, and a slash is no division.
const KEYWORDS: &str = "as await box break case const default delete do dyn else extends for if impl \
    in instanceof let match move mut new of ref return throw typeof void where while yield";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Rust,
    C,
    Java,
    Go,
    /// JavaScript and TypeScript, without JSX.
    Script,
    Json,
}

impl Language {
    pub fn of(path: &str) -> Option<Language> {
        Some(match path.rsplit_once('.')?.1 {
            "rs" => Language::Rust,
            "c" | "h" | "cc" | "cpp" | "cxx" | "hh" | "hpp" => Language::C,
            "java" => Language::Java,
            "go" => Language::Go,
            "js" | "mjs" | "cjs" | "ts" | "mts" | "cts" => Language::Script,
            "json" => Language::Json,
            _ => return None,
        })
    }
}

pub fn is_comment(token: &str) -> bool {
    token.starts_with("//") || token.starts_with("/*")
}

/// Says whether a token is a word that is no keyword.
pub fn is_name(token: &str) -> bool {
    token.bytes().all(is_in_word) && !KEYWORDS.split(' ').any(|keyword| keyword == token)
}

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | 0x80..)
}

/// Returns the bytes of each token, or `None` if the text cannot be read with certainty.
pub fn tokens(text: &str, language: Language) -> Option<Vec<Range<usize>>> {
    // Each of these can end a comment or a string where this lexer would go on.
    let has_other_line_ends = text.contains(['\r', '\u{2028}', '\u{2029}']);
    if has_other_line_ends || language == Language::Java && text.contains("\\u00") {
        return None;
    }
    let mut lexer = Lexer {
        text,
        language,
        at: 0,
        previous: "",
    };
    let mut tokens = Vec::new();
    while lexer.skip_blanks() {
        tokens.push(lexer.token(0)?);
    }
    Some(tokens)
}

struct Lexer<'a> {
    text: &'a str,
    language: Language,
    at: usize,
    /// The last token that is no comment.
    previous: &'a str,
}

impl<'a> Lexer<'a> {
    fn rest(&self) -> &'a [u8] {
        self.text.as_bytes().get(self.at..).unwrap_or_default()
    }

    fn rest_of_line(&self) -> &'a [u8] {
        let rest = self.rest();
        &rest[..memchr::memchr(b'\n', rest).unwrap_or(rest.len())]
    }

    fn skip_while(&mut self, fits: impl Fn(u8) -> bool) {
        self.at += self.rest().iter().take_while(|&&byte| fits(byte)).count();
    }

    fn skip_past(&mut self, end: &[u8]) -> Option<()> {
        self.at += memchr::memmem::find(self.rest(), end)? + end.len();
        Some(())
    }

    /// Says whether a token follows.
    fn skip_blanks(&mut self) -> bool {
        self.skip_while(|byte| matches!(byte, b' ' | b'\t' | b'\n'));
        self.at < self.text.len()
    }

    fn token(&mut self, depth: usize) -> Option<Range<usize>> {
        use Language::{C, Go, Java, Rust, Script};
        let start = self.at;
        match (self.rest(), self.language) {
            ([b'/', b'/', ..], _) => self.line_comment()?,
            ([b'/', b'*', ..], _) => self.block_comment()?,
            ([b'/', ..], Script) => self.slash()?,
            ([b'#', ..], C) => self.directive()?,
            ([b'#', b'!', ..], Script) => self.at += self.rest_of_line().len(),
            ([b'`', ..], Script) => self.template(depth)?,
            ([b'`', ..], Go) => {
                self.at += 1;
                self.skip_past(b"`")?;
            }
            ([b'"', b'"', b'"', ..], Java) => self.quoted(b"\"\"\"")?,
            ([b'\'', ..], Rust) => self.character_or_lifetime()?,
            ([b'"' | b'\'', ..], _) => self.quoted(&self.rest()[..1])?,
            ([b'\\', ..], _) => return None,
            ([b'0'..=b'9', ..], _) => self.number(),
            ([first, ..], _) if is_in_word(*first) => self.word()?,
            ([b'?', ..], Rust) => self.at += 1,
            ([first, ..], _) if OPERATORS.contains(first) => self.operator()?,
            _ => self.at += 1,
        }
        let token = self.text.get(start..self.at)?;
        if !is_comment(token) {
            self.previous = token;
        }
        Some(start..self.at)
    }

    fn line_comment(&mut self) -> Option<()> {
        let comment = self.rest_of_line();
        let goes_on = self.language == Language::C && comment.trim_ascii_end().ends_with(b"\\");
        // Go's directives count only in certain places.
        let is_directive = self.language == Language::Go && comment.starts_with(b"//go:");
        self.at += comment.len();
        (!goes_on && !is_directive).then_some(())
    }

    fn block_comment(&mut self) -> Option<()> {
        let mut open = 0;
        loop {
            match self.rest() {
                [b'/', b'*', ..] if open == 0 || self.language == Language::Rust => open += 1,
                [b'*', b'/', ..] => open -= 1,
                [_, ..] => {
                    self.at += 1;
                    continue;
                }
                [] => return None,
            }
            self.at += 2;
            if open == 0 {
                return Some(());
            }
        }
    }

    fn directive(&mut self) -> Option<()> {
        loop {
            let line = self.rest_of_line();
            self.at += line.len();
            let last_comment = memchr::memmem::rfind(line, b"/*").map(|at| &line[at..]);
            if last_comment.is_some_and(|it| memchr::memmem::find(it, b"*/").is_none()) {
                return None;
            }
            if !line.trim_ascii_end().ends_with(b"\\") {
                return Some(());
            }
            self.at += 1;
        }
    }

    fn quoted(&mut self, quote: &[u8]) -> Option<()> {
        let may_span_lines = self.language == Language::Rust || quote.len() > 1;
        self.at += quote.len();
        while !self.rest().starts_with(quote) {
            match self.rest().first()? {
                b'\\' => self.at += 2,
                b'\n' if !may_span_lines => return None,
                _ => self.at += 1,
            }
        }
        self.at += quote.len();
        Some(())
    }

    fn character_or_lifetime(&mut self) -> Option<()> {
        let mut following = self.text.get(self.at + 1..)?.chars();
        if following.next()? == '\\' || following.next() == Some('\'') {
            return self.quoted(b"'");
        }
        self.at += 1;
        self.skip_while(is_in_word);
        Some(())
    }

    fn template(&mut self, depth: usize) -> Option<()> {
        self.at += 1;
        loop {
            match self.rest() {
                [b'`', ..] => break,
                [b'\\', ..] => self.at += 2,
                [b'$', b'{', ..] => self.substitution(depth + 1)?,
                [_, ..] => self.at += 1,
                [] => return None,
            }
        }
        self.at += 1;
        Some(())
    }

    fn substitution(&mut self, depth: usize) -> Option<()> {
        self.at += 1;
        let mut open = 0;
        while depth < DEEPEST && self.skip_blanks() {
            match &self.text[self.token(depth)?] {
                "{" => open += 1,
                "}" if open == 1 => return Some(()),
                "}" => open -= 1,
                _ => {}
            }
        }
        None
    }

    /// Reads a division or a regular expression.
    fn slash(&mut self) -> Option<()> {
        let previous = self.previous;
        let follows_value =
            previous.ends_with([']', '"', '\'', '`']) || !previous.is_empty() && is_name(previous);
        let is_unclear = matches!(previous, ")" | "}" | "++" | "--" | ">" | "!")
            || previous.starts_with(|first: char| first.is_ascii_digit() || first == '/');
        if is_unclear && self.rest_of_line()[1..].contains(&b'/') {
            return None;
        }
        if follows_value || is_unclear {
            return self.operator();
        }
        let mut is_in_class = false;
        loop {
            self.at += 1;
            match self.rest().first()? {
                b'\\' => self.at += 1,
                b'[' => is_in_class = true,
                b']' => is_in_class = false,
                b'/' if !is_in_class => break,
                b'\n' => return None,
                _ => {}
            }
        }
        self.at += 1;
        self.skip_while(is_in_word);
        Some(())
    }

    fn number(&mut self) {
        loop {
            self.skip_while(is_in_word);
            match self.rest() {
                [b'.', b'0'..=b'9', ..] => self.at += 1,
                [b'\'', ..] if self.language == Language::C => self.at += 1,
                _ => return,
            }
        }
    }

    /// Reads a word, with the string that it is a prefix of.
    fn word(&mut self) -> Option<()> {
        let start = self.at;
        self.skip_while(is_in_word);
        let word = &self.text[start..self.at];
        let hashes = self.rest().iter().take_while(|&&byte| byte == b'#').count();
        match (self.language, word, self.rest().get(hashes)) {
            (Language::Rust, "r" | "br" | "cr", Some(b'"')) => {
                self.at += hashes + 1;
                self.skip_past(format!("\"{}", "#".repeat(hashes)).as_bytes())
            }
            (Language::C, _, Some(b'"')) if word.ends_with('R') => None,
            (Language::Rust, "b" | "c", Some(b'"' | b'\''))
            | (Language::C, _, Some(b'"' | b'\''))
                if hashes == 0 =>
            {
                self.quoted(&self.rest()[..1])
            }
            _ => Some(()),
        }
    }

    /// Reads all the symbols that stand together, since `- -` is not `--`.
    fn operator(&mut self) -> Option<()> {
        let start = self.at;
        self.at += 1;
        loop {
            match self.rest() {
                [b'/', b'/' | b'*', ..] => break,
                [b'/', ..] if self.language == Language::Script => break,
                [b'?', ..] if self.language == Language::Rust => break,
                [next, ..] if OPERATORS.contains(next) => self.at += 1,
                _ => break,
            }
        }
        // In JSX the blanks between tags are text.
        let operator = &self.text[start..self.at];
        let is_tag = operator.ends_with('<') && self.rest().starts_with(b"/") || operator == "/>";
        (!is_tag || self.language != Language::Script).then_some(())
    }
}
