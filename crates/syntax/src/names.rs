//! Matches names as people type them, whatever their letter case, spaces and punctuation.

/// The letters and digits of a name, in lower case.
pub fn letters(name: &str) -> impl Iterator<Item = char> {
    let lower = name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase);
    // Greek has two lower-case forms of one capital.
    lower.map(|letter| if letter == 'ς' { 'σ' } else { letter })
}

/// Whether two names have the same [`letters`]. One that has none is like only itself.
pub fn is_alike(one: &str, other: &str) -> bool {
    one == other || (letters(one).next().is_some() && letters(one).eq(letters(other)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_letters_and_digits_tell_names_apart() {
        assert!(is_alike("Mr. Mime 2", "mr_mime2") && is_alike("ΟΔΟΣ", "οδος") && is_alike("?", "?"));
        assert!(!is_alike("Mime 2", "Mime 3") && !is_alike("?", "!"));
    }
}
