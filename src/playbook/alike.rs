//! Finding the texts that are alike without comparing each with every other.
//!
//! Two that share half of their words share one among the rarer half of each. So only texts with
//! such a word in common are compared.

use super::words::{self, Words};
use std::collections::HashMap;

/// Pairs the position of each text with that of the first earlier text that is like it, the earlier one first.
pub fn pairs(texts: &[&Words]) -> Vec<(usize, usize)> {
    let mut counts: HashMap<&str, usize> = HashMap::new();
    let mut numbers: HashMap<&str, usize> = HashMap::new();
    for word in texts.iter().copied().flatten() {
        *counts.entry(word).or_default() += 1;
        let next = numbers.len();
        numbers.entry(word).or_insert(next);
    }
    // One bit a word. Each bit in which two differ is a word that only one of them has.
    let bits = |text: &&Words| {
        text.iter().fold(0_u128, |bits, word| {
            bits | 1 << (numbers[word.as_str()] % 128)
        })
    };
    let sketches: Vec<_> = texts.iter().map(bits).collect();

    let mut having: HashMap<&str, Vec<usize>> = HashMap::new();
    let mut pairs = Vec::new();
    for (later, text) in texts.iter().enumerate() {
        let is_alike = |earlier: &usize| {
            let fewest_differing = (sketches[*earlier] ^ sketches[later]).count_ones() as usize;
            3 * fewest_differing <= text.len() + texts[*earlier].len()
                && words::are_alike(texts[*earlier], text)
        };
        let mut rarest_first: Vec<_> = text.iter().map(String::as_str).collect();
        rarest_first.sort_by_key(|word| counts[word]);
        let mut first = later;
        for word in rarest_first.into_iter().take(text.len() / 2 + 1) {
            let others = having.entry(word).or_default();
            let mut earlier = others.iter().copied().take_while(|&other| other < first);
            first = earlier.find(is_alike).unwrap_or(first);
            others.push(later);
        }
        if first < later {
            pairs.push((first, later));
        }
    }
    pairs
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::{
        collection::{btree_set, vec},
        prelude::*,
    };

    proptest! {
        #![proptest_config(crate::base::seeded::cases(300))]

        #[test]
        fn it_finds_what_comparing_all_would(texts in vec(btree_set("[a-l]", 0..8), 0..30)) {
            let mut expected = Vec::new();
            for (later, text) in texts.iter().enumerate() {
                let first = texts[..later].iter().position(|earlier| words::are_alike(earlier, text));
                expected.extend(first.map(|earlier| (earlier, later)));
            }
            prop_assert_eq!(pairs(&texts.iter().collect::<Vec<_>>()), expected);
        }
    }
}
