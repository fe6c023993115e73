//! What the vocabulary expects at a place in a file, found by walking down from the top.

use tiltyard_compile::dialect::Dialect;
use tiltyard_compile::parts::{DataFile, Part};
use tiltyard_game::vocabulary::keys::{
    campaign, expectation, field, golden, lists, member, moves, priority_list, rules, species, stat, status,
    suite, team, trigger, types,
};
use tiltyard_game::vocabulary::{
    Block, EffectKind, Event, Holder, Key, Kind, Place, Shape, Site, Word, effect,
};
use tiltyard_syntax::json::{self, ValueType};

/// The text that an object has for a key.
pub type Siblings<'a> = &'a dyn Fn(&str) -> Option<String>;

#[derive(Clone, Copy, Debug)]
pub struct ExpectedShape {
    pub shape: &'static Shape,
    /// The nearest key above.
    pub key: Option<&'static Key>,
    pub site: Site,
    pub dialect: Dialect,
}

/// Whether an id is declared where it stands, or only used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Usage {
    Declares,
    Refers,
}

macro_rules! wrappers {
    ($($list:ident),*) => { [$(Shape::Block(&Block { what: "this file", keys: &[&lists::$list] })),*] };
}

static LIST_FILES: [Shape; 6] = wrappers!(SPECIES, MOVES, ABILITIES, ITEMS, STATUSES, FIELDS);
static OTHER_FILES: [Shape; 6] = [
    Shape::Block(&rules::BLOCK),
    Shape::Block(&types::BLOCK),
    Shape::Block(&team::BLOCK),
    Shape::Block(&suite::BLOCK),
    Shape::Block(&priority_list::BLOCK),
    Shape::Block(&campaign::BLOCK),
];

impl ExpectedShape {
    /// For a file whose whole value has that form.
    pub fn top(dialect: Dialect, part: &Part, text: &str, form: Option<ValueType>) -> Option<Self> {
        let (shape, holder) = match part {
            Part::Data(data) if let Some(list) = data.list().filter(|_| form == Some(ValueType::List)) => {
                (&list.shape, data.holder())
            }
            Part::Data(data @ (DataFile::Rules | DataFile::Types)) => {
                (&OTHER_FILES[*data as usize], Holder::Game)
            }
            Part::Data(data) => (&LIST_FILES[*data as usize - DataFile::Species as usize], data.holder()),
            Part::Team(_) | Part::TeamText { .. } => (&OTHER_FILES[2], Holder::Game),
            Part::Tests => (&OTHER_FILES[3], Holder::Game),
            Part::List(_) => (&OTHER_FILES[4], Holder::Game),
            Part::Campaign(_) => (&OTHER_FILES[5], Holder::Game),
            Part::Named(file) => (file.shape, Holder::Game),
            Part::Entry => (dialect.entry_files()?.shape_of(&json::rough_tree_of(text)), Holder::Game),
            Part::Absent(_) | Part::Question | Part::Script => return None,
        };
        Some(Self { shape, key: None, site: Site::of(holder), dialect })
    }

    pub fn fitted(self, form: Option<ValueType>) -> Self {
        let is_bare_stat = self.is_block(&stat::BLOCK) && form == Some(ValueType::Text);
        Self { shape: if is_bare_stat { &stat::ID.shape } else { self.shape.fitted(form) }, ..self }
    }

    pub(crate) fn is_block(&self, block: &Block) -> bool {
        matches!(self.shape, Shape::Block(own) if std::ptr::eq(*own, block))
    }

    pub fn is_under(&self, keys: &[&Key]) -> bool {
        self.key.is_some_and(|own| keys.iter().any(|key| std::ptr::eq(own, *key)))
    }

    /// Whether a text here is one AI or two, as `--ai` takes them.
    pub fn is_ai(&self) -> bool {
        self.is_under(&[&expectation::AI, &golden::AI])
    }

    /// Those that an object here may have.
    pub fn keys(&self, siblings: Siblings) -> Vec<&'static Key> {
        match self.shape {
            Shape::Block(block) => block
                .keys
                .iter()
                .copied()
                .filter(|key| !std::ptr::eq(*key, &trigger::FOR) || self.site.holder == Holder::Field)
                .collect(),
            Shape::Effect => {
                let kind = siblings(effect::TYPE.name).and_then(|text| EffectKind::find(&text));
                [&effect::TYPE]
                    .into_iter()
                    .chain(kind.map_or(&[][..], EffectKind::keys).iter().copied())
                    .collect()
            }
            Shape::Variants(variants) => variants.keys(siblings(variants.tag.name).as_deref()),
            _ => Vec::new(),
        }
    }

    pub fn member(&self, name: &str, siblings: Siblings) -> Option<Self> {
        if let Shape::Map(_, shape) = self.shape {
            return Some(Self { shape, ..*self });
        }
        let key = self.keys(siblings).into_iter().find(|key| key.name == name)?;
        let mut site = self.site;
        if self.is_block(&trigger::BLOCK) {
            (site.in_trigger, site.event) =
                (true, siblings(trigger::ON.name).and_then(|text| Event::find(&text)));
        }
        Some(Self { shape: &key.shape, key: Some(key), site, ..*self })
    }

    pub fn item(&self) -> Option<Self> {
        if let Shape::List(shape) = self.shape { Some(Self { shape, ..*self }) } else { None }
    }

    /// The kind of id that the keys of an object here are.
    pub fn key_ids(&self) -> Option<(Kind, Usage)> {
        match self.shape {
            &Shape::Map(Some(kind), _) => Some((kind, Usage::Refers)),
            Shape::Map(..) if self.is_under(&[&rules::CATEGORIES]) => Some((Kind::Category, Usage::Declares)),
            Shape::Map(..) if self.is_under(&[&rules::CONSTANTS]) => Some((Kind::Formula, Usage::Declares)),
            Shape::Map(..)
                if self.is_under(&[&species::BASE_STATS, &member::POINTS, &rules::STAT_FORMULAS]) =>
            {
                Some((Kind::Stat, Usage::Refers))
            }
            _ => None,
        }
    }

    /// The kind of id that a text here is, unless it is one of the shape's own words.
    pub fn id(&self) -> Option<(Kind, Usage)> {
        match *self.shape {
            Shape::Id(kind) => Some((kind, Usage::Declares)),
            Shape::Reference(kind) | Shape::WordOrReference(_, kind) => Some((kind, Usage::Refers)),
            Shape::Open(_) => {
                let mut references = self.dialect.id_keys().open_references.iter();
                references.find(|(key, _)| self.is_under(&[key])).map(|&(_, kind)| (kind, Usage::Refers))
            }
            Shape::Text if self.is_ai() => Some((Kind::List, Usage::Refers)),
            Shape::Text if self.is_under(&[&field::GROUP]) => Some((Kind::Group, Usage::Declares)),
            Shape::Text if self.is_under(&[&moves::FLAGS, &status::FLAGS]) => {
                Some((Kind::Flag, Usage::Declares))
            }
            _ => None,
        }
    }

    /// Where a formula here stands.
    pub fn place(&self) -> Option<Place> {
        if let Shape::Formula { slot, .. } | Shape::Switch(slot) = *self.shape {
            Some(Place { slot, site: self.site })
        } else {
            None
        }
    }
}
