//! What people read, in each language. The messages are the Fluent files under `messages/`.
//!
//! A *term* is a word whose English is in the vocabulary or in a preset's file. Only other languages have messages for
//! those, in `terms.ftl`.

mod messages;

use std::fmt::Display;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// The language of descriptions, of a battle's text and of the workbench.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Language {
    /// `en`.
    #[default]
    #[serde(rename = "en")]
    English,
    /// `vi`.
    #[serde(rename = "vi")]
    Vietnamese,
}

/// A message with its arguments, as in `say!(language, "battle-faints", monster = name)`. One that is given no value is
/// the variable of its name.
#[macro_export]
macro_rules! say {
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
    ($language:expr, $id:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $language.say($id, &[$((stringify!($name), &$crate::say!(@value $name $($value)?))),*])
    };
}

impl FromStr for Language {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let known = Self::ALL.into_iter().find(|language| language.code().eq_ignore_ascii_case(text));
        known.ok_or("a language is `en` or `vi`")
    }
}

#[doc(hidden)]
impl Language {
    pub const ALL: [Self; 2] = [Self::English, Self::Vietnamese];

    pub fn code(self) -> &'static str {
        ["en", "vi"][self as usize]
    }

    pub fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()]
    }

    /// A message that has no arguments.
    pub fn text(self, id: &'static str) -> &'static str {
        self.messages().text(id).unwrap_or(id)
    }

    pub fn say(self, id: &str, arguments: &[(&str, &dyn Display)]) -> String {
        self.say_if_known(id, arguments).unwrap_or_else(|| id.into())
    }

    pub fn say_if_known(self, id: &str, arguments: &[(&str, &dyn Display)]) -> Option<String> {
        self.messages().format(id, arguments)
    }

    /// The message `FAMILY-KEY`, if there is one. In a key, anything but a letter or a digit stands for a hyphen.
    pub fn known_term(self, family: &str, key: &str) -> Option<&'static str> {
        let key = key.replace(|letter: char| !letter.is_ascii_alphanumeric(), "-");
        self.messages().text(&format!("{family}-{key}"))
    }

    /// The same for a term whose key is its English.
    pub fn term<'a>(self, family: &str, english: &'a str) -> &'a str {
        self.known_term(family, english).unwrap_or(english)
    }

    /// As in "3 turns".
    pub fn counted(self, count: usize, noun: &str) -> String {
        self.say(&format!("count-{noun}"), &[("count", &count)])
    }

    /// As in "a, b and c".
    pub fn and(self, parts: impl IntoIterator<Item = impl Into<String>>) -> String {
        let mut parts: Vec<String> = parts.into_iter().map(Into::into).collect();
        match parts.pop() {
            Some(last) if !parts.is_empty() => say!(self, "list-and", others = parts.join(", "), last),
            last => last.unwrap_or_default(),
        }
    }

    /// The same under a lead, unless it is empty.
    pub fn listing(self, lead: &str, names: impl IntoIterator<Item = impl Into<String>>) -> Option<String> {
        Some(self.and(names)).filter(|list| !list.is_empty()).map(|list| format!("{lead} {list}"))
    }

    /// "Player 1" for 0.
    pub fn side(self, side: usize) -> String {
        say!(self, "side", number = side + 1)
    }
}

/// Without case and diacritics, so that `diep` is found in `phi diệp`. The stroke of `đ` is no combining mark.
pub fn folded(text: &str) -> String {
    text.to_lowercase().replace('đ', "d").nfd().filter(|&letter| !is_combining_mark(letter)).collect()
}
