//! The manual against the program.

use crate::support::{Project, files};
use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// By path from the repository's root.
fn pages() -> BTreeMap<String, String> {
    let mut pages = BTreeMap::from([(
        "README.md".to_owned(),
        include_str!("../../README.md").to_owned(),
    )]);
    for (name, bytes) in files(&Path::new(ROOT).join("docs")) {
        pages.insert(format!("docs/{name}"), String::from_utf8(bytes).unwrap());
    }
    pages
}

fn flags_in(text: &str) -> BTreeSet<&str> {
    let words = text.split(|c: char| !c.is_ascii_lowercase() && c != '-');
    words
        .filter(|word| {
            word.strip_prefix("--")
                .is_some_and(|name| name.starts_with(char::is_alphabetic))
        })
        .collect()
}

/// Each command's words, with its help.
fn commands(project: &Project, words: &[&str]) -> Vec<(String, String)> {
    let help = project
        .gatecard(&[words, &["--help"]].concat())
        .exits(0)
        .out;
    let listed = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    let mut found = vec![(words.join(" "), help.clone())];
    for name in listed.filter_map(|line| line.split_whitespace().next()) {
        found.extend(commands(project, &[words, &[name]].concat()));
    }
    found
}

#[test]
fn it_names_every_command_and_flag_and_no_other() {
    let (commands, pages) = (commands(&Project::bare(), &[]), pages());
    let (all_help, manual) = (
        String::from_iter(commands.iter().map(|(_, help)| &**help)),
        String::from_iter(pages.values().map(|page| &**page)),
    );
    for (command, _) in &commands {
        // Those below another may stand by their last word, on that one's page.
        let (page, command) = match command.rsplit_once(' ') {
            Some((_, last)) if !manual.contains(command) => (&manual, last),
            Some(_) => continue,
            None => (&pages["docs/commands.md"], &**command),
        };
        let is_named = [format!("`{command}"), format!("gatecard {command}")]
            .iter()
            .any(|spelling| page.contains(spelling));
        assert!(is_named, "{command}");
    }
    assert_eq!(
        Vec::from_iter(flags_in(&all_help).difference(&flags_in(&manual))),
        [&""; 0]
    );

    for line in manual.lines().filter(|line| line.starts_with("gatecard ")) {
        let flags = flags_in(line.split('#').next().unwrap());
        assert!(flags.is_subset(&flags_in(&all_help)), "{line}");
    }
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let anchor = |heading: &str| {
        heading
            .trim_start_matches(['#', ' '])
            .to_lowercase()
            .replace(' ', "-")
            .replace(|c: char| !c.is_alphanumeric() && c != '-', "")
    };
    for (path, page) in pages() {
        let prose = String::from_iter(page.split('`').step_by(2));
        for target in prose
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split(')').next())
            .filter(|it| !it.starts_with("http"))
        {
            let (file, heading) = target.split_once('#').unwrap_or((target, ""));
            let own = Path::new(ROOT).join(&path);
            let file = if file.is_empty() {
                own
            } else {
                own.with_file_name(file)
            };
            let text =
                std::fs::read_to_string(&file).unwrap_or_else(|_| panic!("{path}: {target}"));
            assert!(
                heading.is_empty()
                    || text
                        .lines()
                        .any(|line| line.starts_with('#') && anchor(line) == heading),
                "{path}: {target}"
            );
        }
    }
}
