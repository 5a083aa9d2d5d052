//! Two different snapshots never give the same page.

use super::{make_executable, prepared, printed, report};
use crate::support::Dice;
use std::{collections::HashMap, fs, os::unix::fs::symlink};

/// Pieces that look alike on a screen, or like gatecard's own stand-ins.
const LOOK_ALIKES: [&[&[u8]]; 6] = [
    &[
        b"\t",
        b"    ",
        "→   ".as_bytes(),
        "\u{a0}   ".as_bytes(),
        b"",
    ],
    &[
        b"\xE9",
        b"\\xE9",
        b"\xA3",
        "\u{FFFD}".as_bytes(),
        "\u{10FFE9}".as_bytes(),
    ],
    &[
        "\u{200B}".as_bytes(),
        b"<U+200B>",
        b"\0",
        b"\0\0\0\0",
        "<U+0000×4>".as_bytes(),
        b"",
    ],
    &[b" ", "·".as_bytes(), b"\t", b""],
    &[b"\n", b"\r\n", "␍\n".as_bytes(), b"\r", b"\n\n"],
    &[b"\n", b"\r\n", b""],
];

/// Spells a text of two lines with the chosen piece of each kind.
fn text(choices: &[usize; 9]) -> Vec<u8> {
    let piece = |kind: usize| LOOK_ALIKES[kind][choices[kind] % LOOK_ALIKES[kind].len()];
    let bytes = [
        piece(0),
        b"one",
        piece(1),
        piece(2),
        piece(3),
        piece(4),
        b"two",
        piece(5),
    ]
    .concat();
    let as_utf16 = |order: fn(u16) -> [u8; 2]| {
        let text = format!("\u{feff}{}", String::from_utf8_lossy(&bytes));
        text.encode_utf16().flat_map(order).collect()
    };
    match choices[6] % 8 {
        0 => ["\u{feff}".as_bytes(), &bytes].concat(),
        1 => as_utf16(u16::to_le_bytes),
        2 => as_utf16(u16::to_be_bytes),
        3 => [&bytes[..], &[0, 1, 2, 3, 4, 5, 6, 7]].concat(),
        _ => bytes,
    }
}

#[test]
fn two_different_snapshots_never_give_the_same_page() {
    let project = prepared(|project| project.write("files/a b", "    one\ntwo\n"));
    let (mut dice, mut choices) = (Dice::new(23), [0; 9]);
    let mut digests_by_page = HashMap::new();
    for _ in 0..Dice::rounds(250) {
        // Each snapshot differs from the one before in one respect, so near misses are the rule.
        choices[dice.below(choices.len())] = dice.below(120);
        let name = [
            "files/a b",
            "files/a b",
            "files/a    b",
            "files/a\tb",
            "files/a b ",
        ][choices[7] % 5];
        fs::remove_dir_all(project.path("files")).unwrap();
        project.write(name, text(&choices));
        match choices[8] % 8 {
            0 => make_executable(&project, name, true),
            1 => {
                fs::remove_file(project.path(name)).unwrap();
                let target = format!("to{}", ["\t", "    ", " "][choices[0] % 3]);
                symlink(target, project.path(name)).unwrap();
            }
            _ => {}
        }
        let (page, digest) = (
            printed(&project).out,
            report(&project, &[])["digest"].take(),
        );
        let earlier = digests_by_page.insert(page.clone(), digest.clone());
        assert!(
            earlier.is_none_or(|earlier| earlier == digest),
            "{choices:?}\n{page}"
        );
    }
    assert!(digests_by_page.len() > 100);
}
