//! What a game calls the things that a team names, and how a typed name is matched to one.

use std::collections::HashMap;

use tiltyard_game::vocabulary::{Kind, StatusKind};
use tiltyard_syntax::diagnostic::nearest;
use tiltyard_syntax::names::letters;
use unicode_normalization::UnicodeNormalization;

use super::lines::Field;
use crate::ast::{Entry, MaybeExt, Name, Ruleset, Setup};

/// The form's own labels for stats, each with what games call that stat, folded.
pub(super) const STAT_LABELS: [(&str, &[&str]); 7] = [
    ("HP", &["hp"]),
    ("Atk", &["atk", "attack"]),
    ("Def", &["def", "defense", "defence"]),
    ("SpA", &["spa", "spatk", "satk", "specialattack"]),
    ("SpD", &["spd", "spdef", "sdef", "specialdefense", "specialdefence"]),
    ("Spe", &["spe", "speed"]),
    ("Spc", &["spc", "special"]),
];

/// A name without its letter case, accents, spaces and punctuation. One that has nothing else stays as it is.
pub(super) fn fold(name: &str) -> String {
    let plain = name.nfkd().filter_map(|letter| match letter {
        '♀' => Some('f'),
        '♂' => Some('m'),
        // Unicode counts this apostrophe as a letter.
        'ʼ' => None,
        _ => Some(letter),
    });
    let folded: String = letters(&plain.collect::<String>()).collect();
    if folded.is_empty() { name.into() } else { folded }
}

#[derive(Debug)]
pub(super) struct Named {
    pub id: String,
    pub name: String,
}

#[derive(Debug, Default)]
pub(super) struct List {
    pub entries: Vec<Named>,
    by_folded: HashMap<String, Vec<usize>>,
    /// Each folded spelling, with its entry, in the order of the entries.
    spellings: Vec<(String, usize)>,
    /// Whether some could not be read, so that an unknown name proves nothing.
    pub is_incomplete: bool,
}

impl List {
    fn of<'e>(entries: impl Iterator<Item = &'e Entry>, is_incomplete: bool) -> Self {
        let mut list = Self { is_incomplete, ..Self::default() };
        for entry in entries.filter(|entry| entry.id.is_some()) {
            list.add(entry.id_text(), entry.display_name(), &[entry.display_name(), entry.id_text()]);
        }
        list
    }

    fn add(&mut self, id: &str, name: &str, spellings: &[&str]) {
        let at = self.entries.len();
        self.entries.push(Named { id: id.into(), name: name.into() });
        for folded in spellings.iter().map(|spelling| fold(spelling)) {
            let same = self.by_folded.entry(folded.clone()).or_default();
            if same.last() != Some(&at) {
                same.push(at);
                self.spellings.push((folded, at));
            }
        }
    }

    pub fn is_unused(&self) -> bool {
        self.entries.is_empty() && !self.is_incomplete
    }

    /// The entries that a name fits best. Those whose ids are among `own` come before all others.
    pub fn matches(&self, typed: &str, own: &[String]) -> Vec<&Named> {
        let folded = fold(typed);
        let mut found: Vec<_> =
            self.by_folded.get(&folded).into_iter().flatten().map(|&at| &self.entries[at]).collect();
        let preferences: [&dyn Fn(&Named) -> bool; 4] = [
            &|entry| own.contains(&entry.id),
            &|entry| entry.id == typed,
            &|entry| entry.name == typed,
            &|entry| fold(&entry.id) == folded,
        ];
        for is_preferred in preferences {
            if found.len() > 1 && found.iter().any(|entry| is_preferred(entry)) {
                found.retain(|entry| is_preferred(entry));
            }
        }
        // An id that is declared twice has been reported.
        found.dedup_by(|one, other| one.id == other.id);
        found
    }

    pub fn find(&self, typed: &str, own: &[String]) -> Option<&Named> {
        if let [only] = self.matches(typed, own)[..] { Some(only) } else { None }
    }

    pub fn has(&self, typed: &str) -> bool {
        self.by_folded.contains_key(&fold(typed))
    }

    /// The entry that a misspelt name was meant to be.
    pub fn nearest(&self, typed: &str, own: &[String]) -> Option<&Named> {
        let folded = fold(typed);
        let length = folded.chars().count();
        let alike =
            self.spellings.iter().filter(|(spelling, _)| spelling.chars().count().abs_diff(length) <= 2);
        let mut alike: Vec<_> = alike.map(|(spelling, at)| (&**spelling, &self.entries[*at])).collect();
        alike.sort_by_key(|(_, entry)| !own.contains(&entry.id));
        let near = nearest(&folded, alike.iter().map(|&(spelling, _)| spelling))?;
        alike.iter().find(|(spelling, _)| *spelling == near).map(|&(_, entry)| entry)
    }

    /// Its name for players, unless that would be read as another entry, or as more than a name.
    pub fn spelling<'a>(&'a self, id: &'a str, own: &[String]) -> &'a str {
        let is_readable = |name: &&str| {
            !name.contains(|letter: char| letter.is_control() || letter == '@')
                && self.find(name, own).is_some_and(|found| found.id == id)
        };
        let entry = self.matches(id, &[]).into_iter().find(|entry| entry.id == id);
        entry.map(|entry| entry.name.trim()).filter(is_readable).unwrap_or(id)
    }
}

/// What one species can have.
#[derive(Debug, Default)]
pub(super) struct Options {
    pub moves: Vec<String>,
    pub abilities: Vec<String>,
    pub forms: List,
}

/// All that it takes of a game to read and print its teams as text.
#[derive(Debug, Default)]
pub struct Names {
    pub(super) species: List,
    /// By the name of each form, with its species' id.
    pub(super) forms: List,
    pub(super) moves: List,
    pub(super) abilities: List,
    /// Empty in a game without held items.
    pub(super) items: List,
    pub(super) attachments: List,
    /// Empty in a game without stat points.
    pub(super) stats: List,
    options: HashMap<String, Options>,
    no_options: Options,
    pub(super) rulesets: List,
    /// The priority lists.
    pub(super) lists: List,
    /// That of a member which gives none, in a team that is for no rule set of its own.
    pub(super) level: Option<i32>,
    /// The same by the team's rule set.
    pub(super) levels: HashMap<String, Option<i32>>,
    pub(super) has_board: bool,
    /// Whether a member that gives no ability or no moves has its species'.
    pub(super) fills_in_members: bool,
}

impl Names {
    pub(crate) fn new(setup: &Setup, fills_in_members: bool) -> Self {
        let (rules, lacks) = (setup.rules.as_ref(), |kind: Kind| setup.incomplete.contains(&kind));
        let has_items = rules.is_none_or(|rules| rules.held_items.value() != Some(false));
        let with_points = rules.filter(|rules| rules.points_total.value() > Some(0));
        let attachments =
            setup.statuses.iter().filter(|status| status.kind.value() == Some(StatusKind::Attachment));
        let rulesets = rules.into_iter().flat_map(|rules| &rules.rulesets);
        let level_under = |ruleset: Option<&Ruleset>| rules?.bounds(ruleset).level_default.value();
        let mut names = Self {
            species: List::of(setup.species.iter().map(|species| &species.entry), lacks(Kind::Species)),
            moves: List::of(setup.moves.iter().map(|own| &own.entry), lacks(Kind::Move)),
            abilities: List::of(setup.abilities.iter().map(|own| &own.entry), lacks(Kind::Ability)),
            items: List::of(
                setup.items.iter().filter(|_| has_items).map(|own| &own.entry),
                lacks(Kind::Item),
            ),
            attachments: List::of(attachments.map(|status| &status.passive.entry), lacks(Kind::Status)),
            stats: List::of(with_points.into_iter().flat_map(|rules| &rules.stats), lacks(Kind::Stat)),
            rulesets: List::of(rulesets.clone().map(|own| &own.entry), lacks(Kind::Ruleset)),
            level: level_under(setup.ruleset()),
            levels: rulesets.map(|own| (own.entry.id_text().into(), level_under(Some(own)))).collect(),
            has_board: rules.is_none_or(|rules| rules.board.is_some()),
            fills_in_members,
            ..Self::default()
        };
        setup.lists.iter().for_each(|list| names.lists.add(&list.stem, &list.stem, &[&list.stem]));
        let ids = |list: &[Name]| list.iter().map(|name| name.value.clone()).collect();
        for species in &setup.species {
            let (id, mut forms) = (species.entry.id_text(), List::default());
            for name in species.forms.iter().flat_map(|form| &form.name).map(|name| name.value.as_str()) {
                forms.add(name, name, &[name]);
                names.forms.add(id, name, &[name]);
            }
            let options = Options { moves: ids(&species.moves), abilities: ids(&species.abilities), forms };
            names.options.entry(id.into()).or_insert(options);
        }
        names
    }

    /// Those that an unknown label may be a misspelling of.
    pub(super) fn labels(&self) -> Vec<&'static str> {
        let is_used = |&field: &Field| field != Field::List || !self.lists.is_unused();
        Field::ALL.into_iter().filter(is_used).map(Field::label).collect()
    }

    pub(super) fn options(&self, species: &str) -> &Options {
        self.options.get(species).unwrap_or(&self.no_options)
    }

    /// A form's name stands for its species too.
    pub(super) fn is_species(&self, typed: &str) -> bool {
        self.species.has(typed) || self.forms.has(typed)
    }

    /// The one that a heading's format names: as a whole, or else after an edition, which is a word and a number.
    pub(super) fn ruleset(&self, format: &str) -> Option<&Named> {
        let after_edition = || {
            let from_number =
                &format[format.find(|letter: char| letter.is_ascii_digit()).filter(|&at| at > 0)?..];
            self.rulesets.find(from_number.trim_start_matches(|letter: char| letter.is_ascii_digit()), &[])
        };
        self.rulesets.find(format, &[]).or_else(after_edition)
    }

    /// By its own id or name, or by the form's label for it.
    pub(super) fn stat(&self, typed: &str) -> Option<&Named> {
        let by_label = || stat_spellings(typed)?.iter().find_map(|spelling| self.stats.find(spelling, &[]));
        self.stats.find(typed, &[]).or_else(by_label)
    }
}

/// `None` unless it is one of the form's own stats.
pub(super) fn stat_spellings(typed: &str) -> Option<&'static [&'static str]> {
    let folded = fold(typed);
    STAT_LABELS.iter().map(|&(_, spellings)| spellings).find(|spellings| spellings.contains(&&*folded))
}
