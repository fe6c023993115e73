//! Cuts a text into teams, members and lines. Knows no game.

use std::ops::Range;

use tiltyard_game::vocabulary::Key;
use tiltyard_game::vocabulary::keys::member;

use super::names::fold;

/// The labels of the lines that no game has a use for, folded.
const UNUSED: [&str; 15] = [
    "ivs",
    "dvs",
    "avs",
    "nature",
    "shiny",
    "happiness",
    "friendship",
    "gender",
    "pokeball",
    "ball",
    "hiddenpower",
    "teratype",
    "dynamaxlevel",
    "gigantamax",
    "language",
];
/// Labels of things that matter, and that the form writes in another way.
const MISPLACED: [&str; 5] = ["item", "helditem", "move", "moves", "species"];
/// Word processors turn `-` into the last three.
const MOVE_MARKS: [char; 5] = ['-', '~', '–', '—', '•'];
/// How many opening brackets are tried as the one before a species, whose own name may have some.
const MAX_BRACKETS: usize = 4;

/// A line of the form `Label: value` that gives a key of a member.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Field {
    Ability,
    Level,
    Points,
    Form,
    Slot,
    Attachment,
    List,
}

impl Field {
    pub const ALL: [Self; 7] =
        [Self::Ability, Self::Level, Self::Points, Self::Form, Self::Slot, Self::Attachment, Self::List];

    pub fn label(self) -> &'static str {
        match self {
            Self::Ability => "Ability",
            Self::Level => "Level",
            Self::Points => "EVs",
            Self::Form => "Form",
            Self::Slot => "Slot",
            Self::Attachment => "Attachment",
            Self::List => "List",
        }
    }

    pub fn key(self) -> &'static Key {
        match self {
            Self::Ability => &member::ABILITY,
            Self::Level => &member::LEVEL,
            Self::Points => &member::POINTS,
            Self::Form => &member::FORM,
            Self::Slot => &member::PLACE,
            Self::Attachment => &member::ATTACHMENT,
            Self::List => &member::LIST,
        }
    }

    fn labelled(folded: &str) -> Option<Self> {
        let own = Self::ALL.into_iter().find(|field| field.label().eq_ignore_ascii_case(folded));
        match folded {
            "trait" => Some(Self::Ability),
            "lv" | "lvl" => Some(Self::Level),
            _ => own,
        }
    }
}

#[derive(Clone, Debug)]
pub(super) enum Sort {
    /// With its name.
    Move(Range<usize>),
    /// With its value.
    Field(Field, Range<usize>),
    /// A nature, IVs or the like.
    Unused,
    /// With a label that the form does not have.
    Unknown(Range<usize>),
    Comment,
    Stray,
}

/// Every range here leaves out the blank space around it.
#[derive(Clone, Debug)]
pub(super) struct Line {
    pub range: Range<usize>,
    pub sort: Sort,
}

/// The lines of one member.
#[derive(Clone, Debug)]
pub(super) struct Block {
    pub head: Range<usize>,
    pub lines: Vec<Line>,
}

impl Block {
    pub fn range(&self) -> Range<usize> {
        self.head.start..self.lines.last().map_or(self.head.end, |line| line.range.end)
    }

    pub fn moves(&self) -> impl Iterator<Item = (&Line, Range<usize>)> {
        self.lines.iter().filter_map(|line| match &line.sort {
            Sort::Move(name) => Some((line, name.clone())),
            _ => None,
        })
    }
}

/// The lines of one team.
#[derive(Clone, Debug, Default)]
pub(super) struct Section {
    pub range: Range<usize>,
    /// The name in its heading, without the format and the folder.
    pub name: Option<Range<usize>>,
    /// What stands in square brackets in its heading; if nothing does, the place for that.
    pub format: Option<Range<usize>>,
    /// Lines above its first member.
    pub loose: Vec<Range<usize>>,
    pub blocks: Vec<Block>,
}

/// Where a slice of a text stands in it.
pub(super) fn within(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

/// The format, which may be empty, and the name.
fn heading(line: &str) -> Option<(&str, &str)> {
    let inside = line.strip_prefix("===")?.strip_suffix("===")?.trim_matches('=').trim();
    let (format, path) =
        inside.strip_prefix('[').and_then(|rest| rest.split_once(']')).unwrap_or((&inside[..0], inside));
    Some((format, path.rsplit('/').next()?.trim()))
}

/// `is_head` tells whether a line names a species, which decides only where no blank line does.
pub(super) fn sections(text: &str, is_head: &dyn Fn(&str) -> bool) -> Vec<Section> {
    let (mut sections, mut is_after_gap) = (Vec::<Section>::new(), true);
    let lines = text.split('\n').flat_map(|line| line.trim_end_matches('\r').split('\r'));
    for line in
        lines.map(|line| line.trim_matches(|letter: char| letter.is_whitespace() || letter == '\u{feff}'))
    {
        let range = within(text, line);
        // A rule between members, or an empty place for a move.
        if line.chars().all(|letter| letter == '=' || MOVE_MARKS.contains(&letter)) {
            is_after_gap = true;
            continue;
        }
        let (format, name) =
            heading(line).map(|(format, name)| (within(text, format), within(text, name))).unzip();
        let is_heading = name.is_some();
        if is_heading || sections.is_empty() {
            sections.push(Section { range: range.clone(), name, format, ..Section::default() });
        }
        let Some(section) = sections.last_mut() else { continue };
        section.range.end = range.end;
        if !is_heading {
            match (sort_of(text, line, is_after_gap, is_head), section.blocks.last_mut()) {
                (None, _) => section.blocks.push(Block { head: range, lines: Vec::new() }),
                (Some(sort), Some(block)) => block.lines.push(Line { range, sort }),
                (Some(Sort::Comment), None) => continue,
                (Some(_), None) => section.loose.push(range),
            }
        }
        is_after_gap = is_heading;
    }
    sections
}

/// `None` for the first line of a member.
fn sort_of(text: &str, line: &str, is_after_gap: bool, is_head: &dyn Fn(&str) -> bool) -> Option<Sort> {
    if let Some(name) = line.strip_prefix(MOVE_MARKS) {
        return Some(Sort::Move(within(text, name.trim_start())));
    }
    let labelled = line.split_once(':').map(|(label, value)| (label.trim_end(), value.trim_start()));
    if let Some((label, value)) = labelled {
        let folded = fold(label);
        if let Some(field) = Field::labelled(&folded) {
            return Some(Sort::Field(field, within(text, value)));
        } else if UNUSED.contains(&&*folded) {
            return Some(Sort::Unused);
        }
    }
    let is_nature = line.split_once(' ').is_some_and(|(_, rest)| rest.trim().eq_ignore_ascii_case("nature"));
    match labelled {
        _ if line.starts_with("//") || line.starts_with("# ") => Some(Sort::Comment),
        _ if is_head(line) => None,
        _ if is_nature => Some(Sort::Unused),
        _ if is_after_gap || line.contains(" @ ") => None,
        Some((label, _)) if MISPLACED.contains(&&*fold(label)) => Some(Sort::Stray),
        Some((label, _)) => Some(Sort::Unknown(within(text, label))),
        None if line.ends_with(')') => None,
        None => Some(Sort::Stray),
    }
}

/// The parts of `Nickname (Species) (M) @ Item`.
pub(super) struct Head<'t> {
    pub nickname: Option<&'t str>,
    pub species: &'t str,
    pub gender: Option<&'t str>,
    pub item: Option<&'t str>,
}

impl<'t> Head<'t> {
    pub fn of(line: &'t str, is_species: &dyn Fn(&str) -> bool) -> Self {
        let unspaced = || line.rsplit_once('@').filter(|(_, item)| !item.ends_with(')'));
        let (whole, item) = match line.rsplit_once(" @ ").or_else(unspaced) {
            Some((before, item)) => (before.trim_end(), Some(item.trim_start())),
            None => (line, None),
        };
        // The letter may be a part of the species' name.
        let before_gender = ["(M)", "(F)", "(m)", "(f)"].iter().find_map(|mark| whole.strip_suffix(mark));
        let before_gender =
            before_gender.filter(|before| is_species(before.trim_end()) || !is_species(whole));
        let rest = before_gender.map_or(whole, str::trim_end);
        let named = rest.strip_suffix(')').filter(|_| !is_species(rest)).and_then(|open| {
            let cuts = open.rmatch_indices('(').take(MAX_BRACKETS);
            let mut cuts = cuts.map(|(at, _)| (open[..at].trim_end(), open[at + 1..].trim()));
            cuts.clone().find(|(_, species)| is_species(species)).or(cuts.next())
        });
        Self {
            nickname: named.map(|(nickname, _)| nickname).filter(|nickname| !nickname.is_empty()),
            species: named.map_or(rest, |(_, species)| species),
            gender: before_gender.map(|before| &whole[before.len()..]),
            item: item.filter(|item| !item.is_empty()),
        }
    }
}
