use super::*;
use crate::{
    base::seeded,
    model::{
        Note, Origin, Passage,
        PassageState::{Changed, Gone, Unchanged},
        TextDigest,
    },
};
use proptest::prelude::*;
use std::ops::RangeInclusive;

fn noted(text: &str, lines: RangeInclusive<usize>) -> Passage {
    let written = &text[LineIndex::new(text).span(*lines.start(), *lines.end())];
    Passage::new(
        "SD.md".into(),
        Origin::new(TextDigest::of(text), &lines),
        written,
        0,
    )
}

fn follow(anchor: Anchor, old: &str, new: &str) -> TrackedNote {
    let mut tracked = TrackedNote::draft(Note::new(anchor, "why?"));
    Trails::new("SD.md", Arc::new(old.into()), Arc::new(new.into())).follow(&mut tracked);
    tracked
}

type Found = (PassageState, Option<RangeInclusive<usize>>);

fn found(tracked: &TrackedNote) -> Found {
    (tracked.note.passage.unwrap(), tracked.lines())
}

fn lines(old: &str, lines: RangeInclusive<usize>, new: &str) -> Found {
    found(&follow(Anchor::Lines(noted(old, lines)), old, new))
}

#[test]
fn the_second_of_two_equal_lines_stays_in_its_section() {
    let old = "## A\nNone.\n## B\nNone.\n";
    assert_eq!(
        lines(old, 4..=4, &format!("## New\nText.\n{old}")),
        (Unchanged, Some(6..=6))
    );
    assert_eq!(
        lines(old, 4..=4, "## B\nNone.\n## A\nNone.\n"),
        (Unchanged, Some(2..=2))
    );
    assert_eq!(lines(old, 4..=4, "## A\nNone.\n## B\n"), (Gone, None));
    assert_eq!(lines(old, 2..=2, "## B\nNone.\n"), (Gone, None));
}

#[test]
fn a_line_is_followed_through_a_new_word_a_rewriting_and_a_move() {
    let old = "## A\nFiles are kept for ever.\nOne row each.\n## B\nEnd.\n";
    assert_eq!(
        lines(old, 2..=2, &old.replace("ever.", "ever. Really.")),
        (Changed, Some(2..=2))
    );
    assert_eq!(
        lines(
            old,
            2..=2,
            &old.replace("Files are kept for ever.", "30日で削除")
        ),
        (Changed, Some(2..=2))
    );
    assert_eq!(
        lines(
            old,
            2..=2,
            "## A\nOne row each.\n## B\nEnd.\nFiles are kept for ever.\n"
        ),
        (Unchanged, Some(5..=5))
    );
    let one_rewritten = "## A\nFiles are deleted after 30 days.\n## B\nEnd.\n";
    assert_eq!(lines(old, 2..=2, one_rewritten), (Changed, Some(2..=2)));
    assert_eq!(lines(old, 3..=3, one_rewritten), (Gone, None));
}

#[test]
fn rewrapping_changes_no_passage() {
    let old = "one two three\nfour five\n\nsix\n";
    assert_eq!(
        lines(old, 2..=2, "one two\nthree four\nfive\n\nseven\n"),
        (Unchanged, Some(2..=3))
    );
    assert_eq!(
        lines(old, 2..=2, "one two three four five\n\nsix\n"),
        (Unchanged, Some(1..=1))
    );
    assert_eq!(
        lines(old, 2..=2, "zero one two three four five\n\nsix\n"),
        (Changed, Some(1..=1))
    );
}

#[test]
fn a_range_changes_with_anything_inside_it_and_is_gone_only_as_a_whole() {
    let old = "top\n- a\n- b\n\n- c\nend\n";
    assert_eq!(
        lines(old, 2..=5, &format!("new\n{old}")),
        (Unchanged, Some(3..=6))
    );
    assert_eq!(
        lines(old, 2..=3, &old.replace("- b", "- new\n- b")),
        (Changed, Some(2..=4))
    );
    assert_eq!(lines(old, 2..=5, "top\n- b\nend\n"), (Changed, Some(2..=2)));
    assert_eq!(lines(old, 2..=5, "top\nend\n"), (Gone, None));
}

#[test]
fn a_section_changes_with_its_subsections_and_outlives_a_new_title() {
    let old =
        "# T\n## A\nFiles are kept for ever.\n### Inner\n```\n# no heading\n```\n\n## B\nend\n";
    assert_eq!(Lookup::new(old.to_owned().into()).section_lines(2), 2..=7);
    let section = |new: &str| found(&follow(Anchor::Section(noted(old, 2..=7)), old, new));
    assert_eq!(
        section(&old.replace("end", "other")),
        (Unchanged, Some(2..=7))
    );
    assert_eq!(
        section(&old.replace("no heading", "still none")),
        (Changed, Some(2..=7))
    );
    assert_eq!(
        section(&old.replace("## A", "## Storage")),
        (Changed, Some(2..=7))
    );
    assert_eq!(section("# T\n## B\nend\n"), (Gone, None));
}

#[test]
fn an_origin_outside_its_text_and_an_emptied_file_are_no_fault() {
    let mut passage = noted("a\n", 1..=1);
    assert_eq!(
        found(&follow(Anchor::Lines(passage.clone()), "a\n", "")),
        (Gone, None)
    );
    passage.origin = Some(Origin::new(TextDigest::of("a\n"), &(7..=9)));
    assert!(
        follow(Anchor::Section(passage), "a\n", "b\n")
            .note
            .passage
            .is_some()
    );
}

#[test]
fn without_the_earlier_text_a_repeated_quote_is_not_guessed() {
    let passage = noted("x\nsame  line\n", 2..=2);
    assert_eq!(
        Lookup::new("same line\nsame line\n".to_owned().into()).line_by_quote(&passage),
        Some(2)
    );
    assert_eq!(
        Lookup::new("a\nb\nsame line\n".to_owned().into()).line_by_quote(&passage),
        Some(3)
    );
    assert_eq!(
        Lookup::new("same line\nb\nsame line\n".to_owned().into()).line_by_quote(&passage),
        None
    );
}

/// A title, and lines that each know which line of the first version they were.
type Part = (String, Vec<(String, Option<usize>)>);

fn render(parts: &[Part]) -> String {
    let mut text = String::new();
    for (title, lines) in parts {
        text += &format!("## {title}\n");
        for (line, _) in lines {
            text += &format!("{line}\n");
        }
    }
    text
}

/// A third of the lines are ones that every section may have.
fn first_version(kinds: &[Vec<usize>]) -> Vec<Part> {
    let mut parts = Vec::new();
    let mut number = 0;
    for (section, kinds) in kinds.iter().enumerate() {
        number += 1;
        let mut lines = Vec::new();
        for kind in kinds {
            number += 1;
            let line = match kind {
                0 => "- Status: open".to_owned(),
                1 => "None.".to_owned(),
                _ => format!("Requirement {number} is of kind {kind}."),
            };
            lines.push((line, Some(number)));
        }
        parts.push((format!("Part {section}"), lines));
    }
    parts
}

fn edit(parts: &mut Vec<Part>, step: usize, (kind, section, line): (usize, usize, usize)) {
    let at = section % parts.len();
    let other = line % parts.len();
    let lines = &mut parts[at].1;
    let line = line % (lines.len() + 1);
    match kind {
        0 => lines.insert(line, (format!("An addition, the {step}th."), None)),
        1 => lines.insert(line, ("None.".to_owned(), None)),
        2 if line < lines.len() => {
            lines.remove(line);
        }
        3 if line < lines.len() => lines[line].0 += " Really.",
        4 if line < lines.len() => lines[line..].rotate_left(1),
        5 => parts.insert(
            at,
            (
                "xyz".repeat(step + 1),
                vec![("- Status: open".to_owned(), None)],
            ),
        ),
        6 if parts.len() > 1 => {
            parts.remove(at);
        }
        7 => parts.swap(at, other),
        _ => {}
    }
}

fn title_above(text: &str, line: usize) -> &str {
    text.lines()
        .take(line)
        .filter(|line| line.starts_with("## "))
        .last()
        .unwrap_or_default()
}

proptest! {
    #![proptest_config(seeded::cases(2000))]

    #[test]
    fn through_random_edits_no_note_changes_its_section_or_vanishes(
        kinds in prop::collection::vec(prop::collection::vec(0..6_usize, 1..7), 1..6),
        edits in prop::collection::vec((0..8_usize, 0..99_usize, 0..99_usize), 1..9),
    ) {
        let first = first_version(&kinds);
        let mut parts = first.clone();
        for (step, change) in edits.into_iter().enumerate() {
            edit(&mut parts, step, change);
        }
        let (old, new) = (render(&first), render(&parts));
        for (written, number) in first.iter().flat_map(|(_, lines)| lines) {
            let number = number.unwrap();
            let tracked = follow(Anchor::Lines(noted(&old, number..=number)), &old, &new);
            let now = tracked.lines().map(|lines| *lines.start());
            match now {
                Some(line) => prop_assert_eq!(title_above(&new, line), title_above(&old, number)),
                None => prop_assert!(tracked.stands_after.is_some_and(|line| line <= new.lines().count())),
            }
            // A line that stands once and has not been touched is found exactly.
            if written.starts_with("Requirement") && let Some(at) = new.lines().position(|line| line == written) {
                prop_assert_eq!(found(&tracked), (Unchanged, Some(at + 1..=at + 1)));
            }
            if tracked.note.passage == Some(Unchanged) {
                prop_assert_eq!(new.lines().nth(now.unwrap() - 1), Some(&**written));
            }
        }
    }
}
