//! `add`.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use tiltyard_author::index::Index;
use tiltyard_author::presets::{Combination, Given};
use tiltyard_author::templates::USUAL_BASE;
use tiltyard_author::{Draft, check_new_id, presets, templates};
use tiltyard_compile::catalog::{Catalog, title_case};
use tiltyard_compile::edit::{Edit, apply, read_typed};
use tiltyard_game::vocabulary::keys::{block_of, moves, species};
use tiltyard_game::vocabulary::{Kind, Shape};
use tiltyard_syntax::json::set_key;

use super::ask::{Asker, chart, pick_preset, preset_arguments};
use super::changes::edit_and_describe;
use super::complete::complete;
use super::{AuthoringError, Changes};
use crate::setup::Source;
use crate::{Context, Error, Job};

/// Adds a monster, move, status, ability, item, field, type, stat, team or priority list.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Add {
    /// The game.
    pub setup: Source,
    /// What to add.
    pub kind: Kind,
    /// What is known of it. The host is asked for the rest, or else it gets the defaults.
    pub entry: NewEntry,
}

/// What is known of a new entry. Values are texts, as they would be typed; a list has commas.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct NewEntry {
    /// Its id; for a team or a priority list, its name.
    pub id: Option<String>,
    /// Start from a copy of this entry.
    pub from: Option<String>,
    /// Add these ready-made behaviours.
    pub preset: Vec<String>,
    /// Values for the presets, as in `percent=10`. Several of one name go in order to the presets that take it.
    pub with: Vec<String>,
    /// Set any key of the entry, as in `baseStats.hp=90`.
    pub set: Vec<Edit>,
    /// Its name for players; by default, from its id.
    pub name: Option<String>,
    /// Words for players.
    pub description: Option<String>,
    /// A move's type, or a monster's types.
    #[serde(rename = "type")]
    pub element: Option<String>,
    /// A move's category.
    pub category: Option<String>,
    /// A move's power: a number or a formula.
    pub power: Option<String>,
    /// A move's accuracy; by default, it never misses.
    pub accuracy: Option<String>,
    /// A move's uses in a battle.
    pub pp: Option<String>,
    /// A move's cooldown.
    pub cooldown: Option<String>,
    /// What a monster can learn; by default, the moves of its types, and those without one.
    pub moves: Option<String>,
    /// The abilities that a monster may have.
    pub abilities: Option<String>,
    /// A team's species, each with its first ability and moves. A squad's characters may be ID@LEVEL.
    pub members: Vec<String>,
    /// What a character is made from, in a dialect that has archetypes; by default, the first.
    pub archetype: Option<String>,
    /// Where it comes from; by default, the first that may carry its kit.
    pub origin: Option<String>,
    /// Every monster's base value of a stat; by default, 50.
    pub base: Option<u32>,
    /// What a type's moves multiply their damage by, as in `moss=2,brine=0.5`.
    pub against: Vec<String>,
    /// The same for other types' moves against it.
    pub suffers: Vec<String>,
}

impl Job for Add {
    type Answer = Changes;

    fn run(&self, context: &Context) -> Result<Changes, Error> {
        let asker = Asker::new(context.host);
        edit_and_describe(&self.setup.snapshot()?, context.host, |draft| {
            self.entry.add_to(asker, draft, self.kind)
        })
    }
}

impl NewEntry {
    /// In the draft's own dialect.
    #[doc(hidden)]
    pub fn add_to(&self, asker: Asker, draft: &mut Draft, kind: Kind) -> Result<(), Error> {
        self.check_repeats(kind)?;
        if draft.0.dialect.is_native() || matches!(kind, Kind::List | Kind::Campaign) {
            self.add(asker, draft, kind)
        } else {
            self.add_foreign(asker, draft, kind)
        }
    }
    /// A copy of that entry.
    pub fn copy_of(id: &str) -> Self {
        Self { from: Some(id.into()), ..Self::default() }
    }

    /// Those that are given of the flags that not every dialect has a key for, each with its value.
    pub(super) fn other_flags(&self) -> Vec<(&'static str, String)> {
        let list = |values: &[String]| (!values.is_empty()).then(|| values.join(","));
        let flags = [
            ("preset", list(&self.preset)),
            ("with", list(&self.with)),
            ("category", self.category.clone()),
            ("pp", self.pp.clone()),
            ("moves", self.moves.clone()),
            ("abilities", self.abilities.clone()),
            ("base", self.base.map(|base| base.to_string())),
            ("against", list(&self.against)),
            ("suffers", list(&self.suffers)),
        ];
        flags.into_iter().filter_map(|(flag, typed)| Some((flag, typed?))).collect()
    }

    /// The flags that each give one key, by its name in native files.
    fn key_flags(&self, kind: Kind) -> impl Iterator<Item = (&'static str, &str)> {
        let flags = [
            ("name", &self.name),
            ("description", &self.description),
            (if kind == Kind::Species { species::TYPES.name } else { moves::TYPE.name }, &self.element),
            ("category", &self.category),
            ("power", &self.power),
            ("accuracy", &self.accuracy),
            ("pp", &self.pp),
            ("cooldown", &self.cooldown),
            ("moves", &self.moves),
            ("abilities", &self.abilities),
        ];
        flags.into_iter().filter_map(|(name, typed)| Some((name, typed.as_deref()?)))
    }

    /// Refuses a `--set` that replaces what a flag or an earlier one gave.
    fn check_repeats(&self, kind: Kind) -> Result<(), AuthoringError> {
        let others = [
            ("id", true),
            ("element", self.element.is_some()),
            ("members", !self.members.is_empty()),
            ("archetype", self.archetype.is_some()),
            ("origin", self.origin.is_some()),
        ];
        let others = others.into_iter().filter(|&(_, is_given)| is_given).map(|(name, _)| name);
        let mut given: Vec<&str> = self.key_flags(kind).map(|(name, _)| name).chain(others).collect();
        for edit in &self.set {
            if edit.replaces() && given.iter().any(|path| path.eq_ignore_ascii_case(&edit.path)) {
                return Err(AuthoringError::GivenTwice(edit.path.clone()));
            }
            given.push(&edit.path);
        }
        Ok(())
    }

    pub(super) fn new_id(
        &self,
        asker: Asker,
        draft: &Draft,
        kind: Kind,
        noun: &str,
    ) -> Result<String, Error> {
        let index = Index::new(&draft.0);
        let read_id =
            |id: &str| check_new_id(&index, kind, id).map(|()| id.to_string()).map_err(|why| why.to_string());
        self.id.as_ref().map_or_else(
            || {
                asker
                    .need("an ID")
                    .and_then(|()| asker.text(&format!("The id of the new {noun}:"), "", read_id))
            },
            |id| Ok(check_new_id(&index, kind, id).map(|()| id.clone())?),
        )
    }

    /// To a draft of native files.
    fn add(&self, asker: Asker, draft: &mut Draft, kind: Kind) -> Result<(), Error> {
        let no_block = if Kind::FOREIGN.contains(&kind) {
            AuthoringError::ForeignKind
        } else {
            AuthoringError::NotAnEntry
        };
        let block = block_of(kind).ok_or(no_block(kind))?;
        let (catalog, id) = (draft.catalog(), self.new_id(asker, draft, kind, kind.name())?);
        let has = |name: &str| block.keys.iter().find(|key| key.name == name);
        let own_flags = [
            ("members", !self.members.is_empty(), Kind::Team),
            ("archetype", self.archetype.is_some(), Kind::Archetype),
            ("origin", self.origin.is_some(), Kind::Origin),
            ("base", self.base.is_some(), Kind::Stat),
            ("against", !self.against.is_empty(), Kind::Type),
            ("suffers", !self.suffers.is_empty(), Kind::Type),
        ];
        let stray = |key| AuthoringError::NoSuchKey { entry: block.what, key };
        own_flags
            .into_iter()
            .find(|&(_, is_given, own)| is_given && own != kind)
            .map_or(Ok(()), |(flag, ..)| Err(stray(flag)))?;

        let mut entry =
            self.from.as_ref().map_or(Ok(json!({})), |model| catalog.find(kind, model).cloned())?;
        set_key(&mut entry, "id", has("id").map(|_| &*id).into());
        if has("name").is_some() {
            let usual = if kind == Kind::Team { id.clone() } else { title_case(&id) };
            set_key(
                &mut entry,
                "name",
                self.name
                    .clone()
                    .map_or_else(|| asker.text("Its name for players:", &usual, |text| Ok(text.into())), Ok)?
                    .into(),
            );
        }
        let mut typed = json!({});
        for (name, text) in self.key_flags(kind) {
            let shape = &has(name).ok_or_else(|| stray(name))?.shape;
            typed[name] = if matches!(shape, Shape::Text) { text.into() } else { read_typed(text, shape) };
        }
        let constants = self.apply_keys_and_presets(asker, &catalog, kind, typed, &mut entry)?;
        if !self.members.is_empty() {
            entry["members"] = self
                .members
                .iter()
                .map(|id| catalog.find(Kind::Species, id).map(|_| templates::first_member(&catalog, id)))
                .collect::<Result<_, _>>()?;
        }
        if self.from.is_none() {
            complete(asker, &catalog, kind, &mut entry)?;
        }
        draft.put(kind, &id, entry)?;
        draft.declare(constants)?;
        match kind {
            Kind::Stat => self.give_bases(draft, &id)?,
            Kind::Type => self.fill_chart(asker, draft, &id)?,
            _ => {}
        }
        let path = draft.path_to(kind, &id);
        Ok(self.set.iter().try_for_each(|edit| apply(&mut draft.0, &edit.under(&path)))?)
    }

    /// Gives the constants that the entry reads.
    fn apply_keys_and_presets(
        &self,
        asker: Asker,
        catalog: &Catalog,
        kind: Kind,
        mut typed: Value,
        entry: &mut Value,
    ) -> Result<Map<String, Value>, Error> {
        let mut chosen: Vec<_> =
            self.preset.iter().map(|id| presets::behaviour(kind, id)).collect::<Result<_, _>>()?;
        if chosen.is_empty() && self.from.is_none() && self.power.is_none() && asker.is_live() {
            chosen.extend(pick_preset(asker, catalog, kind)?);
        }
        let mut given = Vec::new();
        for text in &self.with {
            let (name, value) =
                text.split_once('=').ok_or_else(|| AuthoringError::UnreadableArgument(text.clone()))?;
            given.push(Given { name: name.trim(), value: value.trim() });
        }
        // A flag serves as the parameter of its name.
        for (name, value) in self
            .key_flags(kind)
            .filter(|&(name, _)| [moves::POWER.name, moves::ACCURACY.name].contains(&name))
        {
            if chosen.iter().any(|preset| preset.with.contains_key(name)) {
                given.push(Given { name, value });
                set_key(&mut typed, name, Value::Null);
            }
        }
        let mut behaviours = presets::share_out(&chosen, &given)?;
        for behaviour in &mut behaviours {
            behaviour.arguments = preset_arguments(asker, catalog, behaviour.preset, &behaviour.given)?;
        }
        let replaced: Vec<_> =
            self.set.iter().filter(|edit| edit.replaces()).map(|edit| &*edit.path).collect();
        let combination = Combination { catalog, typed: &typed, replaced: &replaced };
        combination.apply(&behaviours, &mut entry.clone())?.iter().for_each(|note| asker.host.note(note));
        let id = entry["id"].as_str().unwrap_or_default().to_string();
        let mut constants = presets::name_numbers(catalog, &id, &mut behaviours);
        combination.apply(&behaviours, entry)?;
        let written = entry.to_string();
        constants.retain(|name, _| written.contains(name));
        Ok(constants)
    }

    fn give_bases(&self, draft: &mut Draft, id: &str) -> Result<(), Error> {
        Ok(draft.change_list(Kind::Species, |list| {
            for stats in list.iter_mut().filter_map(|species| species.get_mut(species::BASE_STATS.name)) {
                let copied = self.from.as_ref().map(|model| stats[model].clone());
                set_key(stats, id, self.base.map(Value::from).or(copied).unwrap_or(USUAL_BASE.into()));
            }
            Ok(())
        })?)
    }

    fn fill_chart(&self, asker: Asker, draft: &mut Draft, id: &str) -> Result<(), Error> {
        let (catalog, mut cells) = (draft.catalog(), Vec::new());
        for (model, other) in
            self.from.iter().flat_map(|model| catalog.ids(Kind::Type).map(move |other| (model, other)))
        {
            let like = if other == id { model } else { other };
            cells.extend([
                (id, other, catalog.multiplier(model, like)),
                (other, id, catalog.multiplier(like, model)),
            ]);
        }
        draft.chart(&std::mem::take(&mut cells))?;
        for (text, attacks) in
            self.against.iter().map(|text| (text, true)).chain(self.suffers.iter().map(|text| (text, false)))
        {
            let cell = text.rsplit_once('=').and_then(|(other, times)| {
                Some((other.trim(), times.trim().parse().ok().filter(|times: &f64| times.is_finite())?))
            });
            let (other, times) = cell.ok_or_else(|| AuthoringError::UnreadableMultiplier(text.clone()))?;
            catalog.find(Kind::Type, other)?;
            let (attacker, defender) = if attacks { (id, other) } else { (other, id) };
            if cells.iter().any(|cell| (cell.0, cell.1) == (attacker, defender) && cell.2 != times) {
                return Err(AuthoringError::GivenTwice(format!("{attacker} against {defender}")).into());
            }
            cells.push((attacker, defender, times));
        }
        if cells.is_empty() && self.from.is_none() && asker.is_live() && catalog.all(Kind::Type).len() > 1 {
            return chart(asker, draft, id);
        }
        Ok(draft.chart(&cells)?)
    }
}
