//! Holds the packs to each other, and the code to the English one.

mod calls;

use super::*;
use crate::gate::{Gate, Reason};
use calls::Call;
use fluent_syntax::ast::Entry;
use std::collections::{BTreeMap, BTreeSet};

/// Each message's id with the names of the values that it uses.
type Messages = BTreeMap<String, BTreeSet<String>>;

fn messages(source: &str) -> Messages {
    let mut messages = Messages::new();
    for entry in check::parse(source).unwrap().entries() {
        if let Entry::Message(message) = entry {
            let names = check::variables(message.value.as_ref().unwrap());
            let names = names.into_iter().map(str::to_owned).collect();
            messages.insert(message.id.name.to_owned(), names);
        }
    }
    messages
}

/// The path and the text of every Rust file of the library.
fn source_files() -> Vec<(PathBuf, String)> {
    let mut files = Vec::new();
    let mut folders = vec![Path::new(env!("CARGO_MANIFEST_DIR")).join("src")];
    while let Some(folder) = folders.pop() {
        for path in list_folder(&folder).unwrap() {
            if path.is_dir() {
                folders.push(path);
            } else if path.extension() == Some("rs".as_ref()) {
                let code = fs::read_to_string(&path).unwrap();
                files.push((path, code));
            }
        }
    }
    files
}

/// The ids that the code puts together from a gate or a reason.
fn composed_ids() -> BTreeSet<String> {
    let mut ids = BTreeSet::new();
    for gate in Gate::ALL {
        for part in ["title", "allows", "next", "message-next"] {
            ids.insert(format!("{part}-{gate}").to_lowercase());
        }
    }
    for part in ["title", "allows", "next"] {
        ids.insert(format!("{part}-swarm"));
    }
    for reason in Reason::KNOWN.iter().chain([&Reason::Other(String::new())]) {
        for part in ["why", "fix"] {
            ids.insert(format!("{part}-{}", reason.key()));
        }
    }
    ids
}

/// Lists each way in which the calls in `code` disagree with the pack.
fn mismatches(code: &str, pack: &Messages) -> Vec<String> {
    let mut found = Vec::new();
    for Call {
        id,
        passed,
        added_nearby,
    } in calls::find(code)
    {
        let Some(used) = pack.get(&id) else {
            found.push(format!("{id} is not in the pack"));
            continue;
        };
        for name in passed.difference(used) {
            found.push(format!("{id} does not use {name}"));
        }
        for name in used.difference(&passed) {
            if !added_nearby.contains(name) {
                found.push(format!("{id} is not given {name}"));
            }
        }
    }
    found
}

#[test]
fn every_pack_has_the_english_messages_with_their_values_and_keeps_the_budgets() {
    let english = messages(&built_in_source("en").unwrap());
    assert!(BUILT_IN.dirs().count() >= 2);
    for folder in BUILT_IN.dirs() {
        let name = folder.path().to_str().unwrap();
        let source = &built_in_source(name).unwrap();
        let pack = messages(source);
        for id in english.keys().chain(pack.keys()) {
            assert_eq!(pack.get(id), english.get(id), "{id} in {name}");
        }
        assert_eq!(check::load("en", source).err(), None, "{name}");
    }
}

#[test]
fn the_code_gives_each_message_the_values_that_it_uses() {
    let pack = messages(&built_in_source("en").unwrap());
    let mut faults = Vec::new();
    for (path, code) in source_files() {
        for mismatch in mismatches(&code, &pack) {
            faults.push(format!("{}: {mismatch}", path.display()));
        }
    }
    for id in composed_ids() {
        if !pack.contains_key(&id) {
            faults.push(format!("{id} is not in the pack"));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_wrong_id_or_value_is_found() {
    let pack = messages("greet = Hello { $name }\nbye = Bye\n");
    let code = r#"
        fn right() {
            say!("greet", name = format!("{a}", a = 1));
            say!("greet").with("name", name);
            locale.get("bye");
        }
        fn added_later() {
            let phrase = if early { say!("greet") } else { say!("bye") };
            phrase.with("name", name)
        }
        fn wrong() {
            say!("gret");
            say!("greet", nam = say!("bye", name = name));
            say!("bye").with("age", age);
            locale.get("greet");
        }
    "#;
    assert_eq!(
        mismatches(code, &pack),
        [
            "gret is not in the pack",
            "greet does not use nam",
            "greet is not given name",
            "bye does not use name",
            "bye does not use age",
            "greet is not given name",
        ]
    );
}

#[test]
fn every_message_is_used() {
    let composed = composed_ids();
    let code: String = source_files().into_iter().map(|(_, code)| code).collect();
    let mut unused = Vec::new();
    for id in messages(&built_in_source("en").unwrap()).into_keys() {
        // The command line's own ids follow from its names; printing the manual page uses them all.
        // So do those of the actions, which the keymap's tests check.
        let is_help = ["command", "option-", "action-"]
            .iter()
            .any(|start| id.starts_with(start));
        if !is_help && !composed.contains(&id) && !code.contains(&format!("\"{id}\"")) {
            unused.push(id);
        }
    }
    assert!(unused.is_empty(), "{unused:#?}");
}

#[test]
fn tags_are_read_as_people_write_them() {
    let tag = |written| Locale::choose(Some(written), None).0.tag;
    assert_eq!(["de", "DE", "de-AT", "de_DE.UTF-8"].map(tag), ["de"; 4]);
    assert_eq!(["fr", "C", "", "../de"].map(tag), ["en"; 4]);
}

#[test]
fn a_message_that_is_parsed_by_itself_reads_as_in_the_whole_pack() {
    for tag in ["en", "de"] {
        let whole = Locale::new(tag, check::parse(&built_in_source(tag).unwrap()).unwrap());
        let piecemeal = built_in_pack(tag).unwrap();
        for id in messages(&built_in_source(tag).unwrap()).keys() {
            let pattern = |locale: &Locale| {
                format!("{:?}", locale.bundle(id).get_message(id).unwrap().value())
            };
            assert_eq!(pattern(&piecemeal), pattern(&whole));
        }
    }
}
