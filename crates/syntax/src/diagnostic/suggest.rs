//! Finds the name that a misspelt one was meant to be.

use std::cell::OnceCell;
use std::collections::HashMap;

/// Longer names get no suggestion, which bounds the cost of a comparison.
const MAX_NAME_BYTES: usize = 64;
/// Up to this many names are simply all compared.
const SCAN_LIMIT: usize = 200;
/// Names kept for one shortened spelling, which bounds the cost of a lookup.
const BUCKET_LIMIT: usize = 8;

/// The nearest candidate, ignoring case: one edit away for short names, otherwise two.
pub fn nearest<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if typed.len() > MAX_NAME_BYTES {
        return None;
    }
    let typed = typed.to_lowercase();
    let limit = if typed.chars().count() <= 4 { 1 } else { 2 };
    names
        .into_iter()
        .filter(|name| name.len() <= MAX_NAME_BYTES)
        .map(|name| (strsim::osa_distance(&typed, &name.to_lowercase()), name))
        .filter(|&(distance, _)| distance <= limit)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, name)| name)
}

/// [`nearest`] for many lookups among many names, in time that does not grow with the names.
#[derive(Debug, Default)]
pub struct Speller<'a> {
    names: Vec<&'a str>,
    /// Two names one edit apart are equal once a letter is dropped from either or both.
    by_shortening: OnceCell<HashMap<String, Vec<usize>>>,
}

impl<'a> Speller<'a> {
    pub fn add(&mut self, name: &'a str) {
        self.names.push(name);
    }

    pub fn names(&self) -> &[&'a str] {
        &self.names
    }

    pub fn nearest(&self, typed: &str) -> Option<&'a str> {
        if self.names.len() <= SCAN_LIMIT {
            return nearest(typed, self.names.iter().copied());
        }
        let index = self.by_shortening.get_or_init(|| self.index());
        let near = shortenings(typed).into_iter().filter_map(|short| index.get(&short)).flatten();
        nearest(typed, near.map(|&at| self.names[at]))
    }

    fn index(&self) -> HashMap<String, Vec<usize>> {
        let mut index = HashMap::<_, Vec<_>>::new();
        for (at, name) in self.names.iter().enumerate() {
            for short in shortenings(name) {
                let bucket = index.entry(short).or_default();
                if bucket.len() < BUCKET_LIMIT {
                    bucket.push(at);
                }
            }
        }
        index
    }
}

/// The name in lower case, whole and with each letter dropped in turn.
fn shortenings(name: &str) -> Vec<String> {
    if name.len() > MAX_NAME_BYTES {
        return Vec::new();
    }
    let name = name.to_lowercase();
    let without = |(at, letter): (usize, char)| [&name[..at], &name[at + letter.len_utf8()..]].concat();
    std::iter::once(name.clone()).chain(name.char_indices().map(without)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_names_allow_one_edit_and_long_ones_two() {
        assert_eq!(nearest("fier", ["water", "fire"]), Some("fire"));
        assert_eq!(nearest("fyrr", ["water", "fire"]), None);
        assert_eq!(nearest("WATTTER", ["water", "fire"]), Some("water"));
    }

    #[test]
    fn the_index_finds_each_kind_of_slip() {
        let names: Vec<_> = (0..1000).map(|n| format!("strike_{n}")).collect();
        let mut speller = Speller::default();
        names.iter().for_each(|name| speller.add(name));
        for typed in ["strke_512", "striike_512", "stirke_512", "stroke_512", "STRIKE_512"] {
            assert_eq!(speller.nearest(typed), Some("strike_512"), "{typed}");
        }
    }
}
