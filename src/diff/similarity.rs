//! How alike two lines are, in any script.

/// The pairs of neighbouring characters in a line, sorted.
pub struct Similarity(Vec<(char, char)>);

impl Similarity {
    pub fn of(line: &str) -> Similarity {
        // The blanks give a line of one character pairs too.
        let padded = format!(" {} ", line.trim());
        let mut pairs: Vec<_> = padded.chars().zip(padded.chars().skip(1)).collect();
        pairs.sort_unstable();
        pairs.dedup();
        Similarity(pairs)
    }

    /// The share of pairs that both have, from 0 to 1.
    pub fn to(&self, other: &Similarity) -> f64 {
        let is_shared = |pair: &&(char, char)| other.0.binary_search(pair).is_ok();
        let shared = self.0.iter().filter(is_shared).count();
        2.0 * shared as f64 / (self.0.len() + other.0.len()) as f64
    }
}
