use super::*;
use crate::gate::{Gate, Reason};
use fluent_syntax::ast::Entry;
use std::collections::BTreeSet;

fn ids(source: &str) -> BTreeSet<String> {
    let id = |entry: &Entry<&str>| {
        if let Entry::Message(message) = entry {
            Some(message.id.name.to_owned())
        } else {
            None
        }
    };
    parse(source).unwrap().entries().filter_map(id).collect()
}

fn code(folder: &Path) -> String {
    let read = |path: std::path::PathBuf| {
        if path.is_dir() {
            code(&path)
        } else {
            fs::read_to_string(path).unwrap()
        }
    };
    fs::read_dir(folder)
        .unwrap()
        .map(|entry| read(entry.unwrap().path()))
        .collect()
}

#[test]
fn every_pack_has_the_english_keys_and_keeps_the_budgets() {
    let packs = embedded::texts(&BUILT_IN);
    assert!(packs.len() >= 2);
    for (name, source) in packs {
        assert_eq!(ids(source), ids(ENGLISH), "{name}");
        assert_eq!(check::load("en", source).err(), None, "{name}");
    }
}

#[test]
fn the_code_and_the_pack_name_the_same_messages() {
    let (code, known) = (
        code(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src")),
        ids(ENGLISH),
    );
    let gates = ["title", "allows", "next", "message-next"]
        .map(|part| Gate::ALL.map(|gate| format!("{part}-{gate}").to_lowercase()));
    let reasons = Reason::KNOWN
        .iter()
        .chain([&Reason::Other(String::new())])
        .flat_map(|reason| ["why", "fix"].map(|part| format!("{part}-{}", reason.key())))
        .collect::<Vec<_>>();
    let said = regex_lite::Regex::new(r#"(?:say!\(|locale\.get\()\s*"([a-z0-9-]+)""#).unwrap();
    let used: BTreeSet<_> = said
        .captures_iter(&code)
        .map(|found| found[1].to_owned())
        .chain(gates.concat())
        .chain(reasons)
        .chain(["title", "allows", "next"].map(|part| format!("{part}-swarm")))
        .collect();
    assert_eq!(
        used.difference(&known).collect::<Vec<_>>(),
        [""; 0],
        "not in the pack"
    );
    // The command line's own ids follow from its names; printing the manual page uses them all.
    let is_used = |id: &&String| {
        id.starts_with("command")
            || id.starts_with("option-")
            || code.contains(&format!("\"{id}\""))
    };
    assert_eq!(
        known
            .difference(&used)
            .filter(|id| !is_used(id))
            .collect::<Vec<_>>(),
        [""; 0],
        "not in the code"
    );
}

#[test]
fn tags_are_read_as_people_write_them() {
    let tag = |written| Locale::choose(Some(written), None).0.tag;
    assert_eq!(["de", "DE", "de-AT", "de_DE.UTF-8"].map(tag), ["de"; 4]);
    assert_eq!(["fr", "C", "", "../de"].map(tag), ["en"; 4]);
}
