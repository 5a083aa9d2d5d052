//! Outside text inside a command that is suggested to a person.

/// Quotes `text` as one word for sh, bash, zsh and fish.
///
/// Only what is known to be inert stays bare: `shell_words::quote` leaves `!`, `{`, `~` and `^` to
/// the shell.
pub fn shell_word(text: &str) -> String {
    let is_inert = |c: char| c.is_ascii_alphanumeric() || "_-./:@+".contains(c);
    if !text.is_empty() && text.chars().all(is_inert) {
        return text.to_owned();
    }
    let mut word = String::from("'");
    for c in text.chars() {
        // fish reads a backslash even between single quotes.
        if matches!(c, '\'' | '\\') {
            word.extend(['\'', '\\', c, '\'']);
        } else {
            word.push(c);
        }
    }
    word + "'"
}
