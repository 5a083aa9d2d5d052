//! Merges two later versions of a text, line by line.

use super::steps::Budget;
use similar::Algorithm;
use std::ops::Range;

/// Lines of the ancestor, with what one side has in their place.
struct Edit<'a> {
    side: usize,
    old: Range<usize>,
    new: &'a [&'a str],
}

/// Applies the changes of both `sides` to `ancestor`. Where they touch, the result has both versions
/// between Git's conflict markers.
pub fn merge(ancestor: &str, sides: [&str; 2]) -> String {
    let ancestor: Vec<&str> = ancestor.split_inclusive('\n').collect();
    let sides = sides.map(|side| side.split_inclusive('\n').collect::<Vec<_>>());
    let mut edits = Vec::new();
    for (side, lines) in sides.iter().enumerate() {
        for step in Budget::new().steps(Algorithm::Patience, &ancestor, lines) {
            if !step.is_same {
                let (old, new) = (step.old, &lines[step.new]);
                edits.push(Edit { side, old, new });
            }
        }
    }
    edits.sort_by_key(|edit| edit.old.start);

    let (mut merged, mut done, mut rest) = (String::new(), 0, &edits[..]);
    while let Some(first) = rest.first() {
        let (mut span, mut count) = (first.old.clone(), 0);
        while let Some(edit) = rest.get(count).filter(|edit| edit.old.start <= span.end) {
            span.end = span.end.max(edit.old.end);
            count += 1;
        }
        merged += &ancestor[done..span.start].concat();
        merged += &merge_touching(&ancestor, &span, &rest[..count]);
        (done, rest) = (span.end, &rest[count..]);
    }
    merged + &ancestor[done..].concat()
}

fn merge_touching(ancestor: &[&str], span: &Range<usize>, edits: &[Edit]) -> String {
    let [one, other] = [0, 1].map(|side| {
        let (mut text, mut done) = (String::new(), span.start);
        for edit in edits.iter().filter(|edit| edit.side == side) {
            text += &ancestor[done..edit.old.start].concat();
            text += &edit.new.concat();
            done = edit.old.end;
        }
        text + &ancestor[done..span.end].concat()
    });
    let before = ancestor[span.clone()].concat();
    if one == before || one == other {
        other
    } else if other == before {
        one
    } else {
        format!("<<<<<<<\n{one}=======\n{other}>>>>>>>\n")
    }
}

#[cfg(test)]
mod tests {
    use super::merge;

    #[test]
    fn changes_apart_are_both_applied_and_those_that_touch_conflict() {
        let merged = |one, other| merge("a\nb\nc\n", [one, other]);
        assert_eq!(merged("A\nb\nc\n", "a\nb\nc\nd\n"), "A\nb\nc\nd\n");
        assert_eq!(merged("a\nc\n", "a\nc\n"), "a\nc\n");
        assert_eq!(
            merged("a\nc\n", "a\nB\nc\n"),
            "a\n<<<<<<<\n=======\nB\n>>>>>>>\nc\n"
        );
    }
}
