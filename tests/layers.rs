//! Holds the library to its architecture: imports point downward, and the agent's side has no way
//! to approve. Code under `#[cfg(test)]` is exempt.
#![cfg(test)]

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use std::{fs, path::Path};

/// From top to bottom. A module imports only from lines below its own.
const LAYERS: &[&[&str]] = &[
    &["cli"],
    &["internal"],
    &["demo"],
    &["summary", "config"],
    &["tui", "plain", "agent"],
    &["export"],
    &["present"],
    &["review", "verify"],
    &["approve"],
    &["project"],
    &["store"],
    &["agdf", "swarm", "code", "playbook", "signing"],
    &["reading", "diff"],
    &["model"],
    &["gate"],
    &["locale"],
    &["base"],
];

/// The first of each pair does not import the second, although the layers would allow it.
const STRANGERS: [(&str, &str); 4] = [
    ("tui::update", "tui::view"),
    ("tui::view", "tui::update"),
    ("present", "approve"),
    ("present", "store"),
];

/// What can settle a review.
const UNKNOWN_TO_AGENT: [&str; 3] = ["approve", "Decider", "JournalWriter"];

#[test]
fn the_library_keeps_its_layers() {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let faults = faults_below(&src);
    assert!(faults.is_empty(), "{faults:#?}");
}

/// Everything else asks `RunKind` what differs.
#[test]
fn few_files_name_the_kind_swarm() {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let (mut paths, mut naming) = (vec![src.clone()], Vec::new());
    while let Some(path) = paths.pop() {
        if path.is_dir() && path != src.join("swarm") {
            paths.extend(fs::read_dir(&path).unwrap().map(|it| it.unwrap().path()));
        } else if path.extension().is_some_and(|ending| ending == "rs") {
            let code = fs::read_to_string(&path).unwrap();
            if [
                "::Swarm", "Swarm,", "Swarm(", "swarm::", "swarm(", "is_swarm",
            ]
            .iter()
            .any(|name| code.contains(name))
            {
                naming.push(path);
            }
        }
    }
    assert!(naming.len() <= 12, "{naming:#?}");
}

#[test]
fn every_way_to_import_upward_or_sideways_is_found() {
    for code in [
        "use crate::review::Review;",
        "pub(crate) use crate::{base::{say, text}, review::{self, Review}};",
        "use crate::{review as other};",
        "fn f() { format!(\"{}\", crate::review::NAME); }",
        "use super::review::*;",
        "#[cfg(test)] use crate::cli; use crate::review;",
        "struct S { #[cfg(test)] a: crate::cli::A, b: crate::review::B }",
        "#[cfg(not(test))] use crate::review;",
    ] {
        assert_eq!(faults_in("store", code), ["store imports review"], "{code}");
    }
    assert_eq!(
        faults_in("agdf", "use crate::swarm;"),
        ["agdf imports swarm"]
    );
    let code = "mod inner { use super::super::review; }";
    assert_eq!(faults_in("store", code), ["store::inner imports review"]);
    assert_eq!(faults_in("base", "use crate::Gate;"), ["base imports Gate"]);
    assert_eq!(faults_in("base", "use crate::*;"), ["base imports *"]);
}

#[test]
fn downward_imports_comments_and_test_code_pass() {
    let code = r#"
        use crate::{base::say, store::Store};
        /// Not `crate::cli`.
        pub(crate) const TEXT: &str = "crate::cli }";
        #[cfg(test)]
        fn helper() -> Result<(), crate::cli::Stop> { crate::cli::main() }
        #[cfg(test)]
        mod tests;
    "#;
    assert_eq!(faults_in("store", code), [""; 0]);
}

#[test]
fn a_module_without_a_layer_is_found() {
    assert_eq!(faults_in("misc", ""), ["misc has no layer"]);
}

#[test]
fn an_agent_that_could_approve_is_found() {
    assert_eq!(
        faults_in("agent", "use crate::approve;"),
        ["agent names approve"]
    );
    let code = "mod hook { fn f(a: &Decider, b: JournalWriter) {} }";
    assert_eq!(
        faults_in("agent", code),
        [
            "agent::hook names Decider",
            "agent::hook names JournalWriter"
        ]
    );
}

#[test]
fn update_and_view_importing_each_other_is_found() {
    let code =
        "mod update { use super::view::draw; } mod view { use crate::tui::{update, state}; }";
    assert_eq!(
        faults_in("tui", code),
        [
            "tui::update imports tui::view",
            "tui::view imports tui::update"
        ]
    );
}

/// The faults of a library that has just one module.
fn faults_in(module: &str, code: &str) -> Vec<String> {
    let src = tempfile::tempdir().unwrap();
    fs::write(src.path().join("lib.rs"), format!("mod {module};")).unwrap();
    fs::write(src.path().join(format!("{module}.rs")), code).unwrap();
    faults_below(src.path())
}

fn faults_below(src: &Path) -> Vec<String> {
    let mut checker = Checker {
        src,
        faults: Vec::new(),
    };
    checker.check_code(&[], &tokens_of(&src.join("lib.rs")));
    checker.faults.dedup();
    checker.faults
}

/// Follows the `mod` lines as the compiler does. A module is given as its path from the root.
struct Checker<'a> {
    src: &'a Path,
    faults: Vec<String>,
}

impl Checker<'_> {
    fn check_code(&mut self, module: &[String], mut tokens: &[TokenTree]) {
        while let Some(first) = tokens.first() {
            let length = if starts_with_cfg_test(tokens) {
                item_length(tokens)
            } else if let [_, TokenTree::Ident(name), body, ..] = tokens
                && is_word(first, "mod")
            {
                self.check_module(&[module, &[name.to_string()]].concat(), body);
                3
            } else {
                self.check_token(module, tokens);
                1
            };
            tokens = &tokens[length..];
        }
    }

    /// `body` is the module's code in braces, or the semicolon that stands for a file.
    fn check_module(&mut self, module: &[String], body: &TokenTree) {
        if let [top] = module
            && layer_of(top).is_none()
        {
            self.faults.push(format!("{top} has no layer"));
            return;
        }
        let folder = self.src.join(module.join("/"));
        let tokens = match body {
            TokenTree::Group(group) => inside(group),
            _ if folder.join("mod.rs").exists() => tokens_of(&folder.join("mod.rs")),
            _ => tokens_of(&folder.with_extension("rs")),
        };
        self.check_code(module, &tokens);
    }

    /// Checks the first of `tokens`, and the path that starts there.
    fn check_token(&mut self, module: &[String], tokens: &[TokenTree]) {
        // `lib.rs` stands above all layers.
        let Some(top) = module.first() else {
            return;
        };
        let first = &tokens[0];
        if let TokenTree::Group(group) = first {
            self.check_code(module, &inside(group));
        }
        for name in UNKNOWN_TO_AGENT {
            if top == "agent" && is_word(first, name) {
                self.faults
                    .push(format!("{} names {name}", module.join("::")));
            }
        }
        let starts_path = is_word(first, "crate") || is_word(first, "super");
        if starts_path && after_colons(&tokens[1..]).is_some() {
            for target in targets(module.to_vec(), tokens) {
                self.check_import(module, &target);
            }
        }
    }

    fn check_import(&mut self, module: &[String], target: &[String]) {
        let importer = module.join("::");
        if let Some(top) = target.first()
            && !may_import(&module[0], top)
        {
            self.faults.push(format!("{importer} imports {top}"));
        }
        for (part, stranger) in STRANGERS {
            if is_within(module, part) && is_within(target, stranger) {
                self.faults.push(format!("{importer} imports {stranger}"));
            }
        }
    }
}

fn layer_of(module: &str) -> Option<usize> {
    LAYERS.iter().position(|layer| layer.contains(&module))
}

/// What the root exports has no layer, so it cannot be used to go round one.
fn may_import(importer: &str, imported: &str) -> bool {
    match (layer_of(importer), layer_of(imported)) {
        (Some(own), Some(other)) => other > own || importer == imported,
        _ => false,
    }
}

fn is_within(path: &[String], part: &str) -> bool {
    let part: Vec<String> = part.split("::").map(str::to_owned).collect();
    path.starts_with(&part)
}

/// Where the path or `use` tree at the start of `tokens` leads from `place`.
fn targets(mut place: Vec<String>, tokens: &[TokenTree]) -> Vec<Vec<String>> {
    let Some((first, rest)) = tokens.split_first() else {
        return Vec::new();
    };
    if let TokenTree::Group(tree) = first {
        let mut all = Vec::new();
        for branch in inside(tree).split(|token| is_sign(token, ',')) {
            all.extend(targets(place.clone(), branch));
        }
        return all;
    }
    match first.to_string().as_str() {
        "crate" => place.clear(),
        "super" => {
            place.pop();
        }
        "self" => {}
        name => place.push(name.to_owned()),
    }
    match after_colons(rest) {
        Some(rest) => targets(place, rest),
        None => vec![place],
    }
}

fn after_colons(tokens: &[TokenTree]) -> Option<&[TokenTree]> {
    match tokens {
        [one, two, rest @ ..] if is_sign(one, ':') && is_sign(two, ':') => Some(rest),
        _ => None,
    }
}

fn starts_with_cfg_test(tokens: &[TokenTree]) -> bool {
    let [hash, TokenTree::Group(attribute), ..] = tokens else {
        return false;
    };
    is_sign(hash, '#') && attribute.to_string().replace(' ', "") == "[cfg(test)]"
}

/// An item ends with a semicolon or its braces. A field, a variant or an arm ends with a comma.
fn item_length(tokens: &[TokenTree]) -> usize {
    let mut ends_with_comma = true;
    for (at, token) in tokens.iter().enumerate() {
        for keyword in ["fn", "impl", "const", "static", "type", "struct", "enum"] {
            if is_word(token, keyword) {
                ends_with_comma = false;
            }
        }
        let is_body =
            matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace);
        if is_body || is_sign(token, ';') || (ends_with_comma && is_sign(token, ',')) {
            return at + 1;
        }
    }
    tokens.len()
}

fn tokens_of(file: &Path) -> Vec<TokenTree> {
    let code = match fs::read_to_string(file) {
        Ok(code) => code,
        Err(error) => panic!("{}: {error}", file.display()),
    };
    let tokens: TokenStream = code.parse().unwrap();
    tokens.into_iter().collect()
}

fn inside(group: &Group) -> Vec<TokenTree> {
    group.stream().into_iter().collect()
}

fn is_word(token: &TokenTree, word: &str) -> bool {
    matches!(token, TokenTree::Ident(name) if name == word)
}

fn is_sign(token: &TokenTree, sign: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == sign)
}
