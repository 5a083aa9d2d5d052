//! AGDF's version numbers, as far as they are needed for ordering.

/// Major, minor and patch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version(pub [u64; 3]);

impl Version {
    /// Parses a version. A part that is missing or no number counts as 0, so any folder name can be ordered.
    pub fn parse(text: &str) -> Version {
        let mut numbers = [0; 3];
        for (number, part) in numbers.iter_mut().zip(text.split(['.', '+', '-'])) {
            *number = part.parse().unwrap_or(0);
        }
        Version(numbers)
    }
}

#[cfg(test)]
mod tests {
    use super::Version;

    #[test]
    fn versions_are_ordered_by_number() {
        assert!(Version::parse("0.9.0") < Version::parse("0.30.0"));
        assert_eq!(Version::parse("0.30.1-rc.2"), Version([0, 30, 1]));
        assert_eq!(Version::parse("1.2+build"), Version([1, 2, 0]));
        assert_eq!(Version::parse("latest"), Version([0, 0, 0]));
    }
}
