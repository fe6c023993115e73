//! What a description says, for the few blocks that can be read in two ways.

use crate::ast::Name;
use crate::dialect::pictuary::model::Test;

const OPPONENT: &str = "opponent opponents target targets foe foes enemy enemies";
const USER: &str = "user its it itself own";
const HP: &str = "hp health low weakened wounded below";
const STATUS: &str =
    "status statused afflicted ailing poisoned burned burning paralyzed frozen asleep sleeping confused";
/// The most words from a state to the monster that is in it, as in "the target is poisoned".
const REACH: usize = 2;

/// A description's words, in lower case.
pub struct Hints(Vec<String>);

fn is_among(word: &str, words: &str) -> bool {
    words.split(' ').any(|listed| listed == word)
}

impl Hints {
    pub fn of(description: &Option<Name>) -> Self {
        let text = description.as_ref().map_or(String::new(), |text| text.value.to_lowercase());
        let words = text.split(|letter: char| !letter.is_alphabetic()).filter(|word| word.len() > 1);
        Self(words.map(String::from).collect())
    }

    /// Whether it has one of these, which have spaces between them.
    pub fn has_any(&self, words: &str) -> bool {
        self.0.iter().any(|word| is_among(word, words))
    }

    /// Whether it speaks of damage that is taken, and not of damage that is dealt.
    pub fn is_about_damage_taken(&self) -> bool {
        self.has_any("take takes taken taking incoming receive receives received")
            && !self.has_any("deal deals dealt dealing")
    }

    /// Whether the HP or the status that a test is of is said to be the opponent's. `None` if it is not said whose.
    pub fn tests_opponent(&self, test: &Test) -> Option<bool> {
        let states = match test {
            Test::Afflicted | Test::Status(_) => STATUS,
            _ if test.is_about_monster() => HP,
            _ => return None,
        };
        let places = || (0..self.0.len()).filter(|&at| is_among(&self.0[at], states));
        let near =
            (1..=REACH).flat_map(|gap| places().flat_map(move |at| [at.checked_sub(gap), Some(at + gap)]));
        let subject = near
            .filter_map(|at| self.0.get(at?))
            .find(|word| is_among(word, OPPONENT) || is_among(word, USER))?;
        Some(is_among(subject, OPPONENT))
    }
}
