//! `tiltyard add`.

use std::io::Write;

use serde_json::{Value, json};
use tiltyard_author::index::Index;
use tiltyard_author::presets::{self, Arguments as Given, Preset};
use tiltyard_author::templates::USUAL_BASE;
use tiltyard_author::{Draft, check_new_id, templates};
use tiltyard_compile::catalog::{Catalog, items, members, texts, title_case};
use tiltyard_compile::edit::{Edit, read_typed};
use tiltyard_game::vocabulary::keys::{block_of, category, moves, rules, species, status};
use tiltyard_game::vocabulary::{Kind, StatusKind, Word};
use tiltyard_project::files::Finder;
use tiltyard_study::Fault;
use tiltyard_syntax::diagnostic::{listed, quoted};
use tiltyard_syntax::json::{number, set_key};

use super::ask::Asker;
use super::edit::{chart, team};
use super::{Saving, SetupFolder, admit, kind_name};
use crate::cli::{Exit, Failure, list_item, notice};

#[derive(clap::Args)]
pub struct Arguments {
    /// monster, move, status, ability, item, field, type, stat, category, hit-type or team. In hexarena: skill, origin, species, squad or character
    #[arg(value_parser = kind_name)]
    kind: Option<String>,
    #[command(flatten)]
    order: Order,
    /// Take the default for whatever is not given
    #[arg(long, short)]
    yes: bool,
    #[command(flatten)]
    setup: SetupFolder,
    #[command(flatten)]
    saving: Saving,
}

/// What is known of the new entry.
#[derive(Default, clap::Args)]
pub struct Order {
    /// Its id; for a team, its name
    pub(super) id: Option<String>,
    /// Start from a copy of this entry
    #[arg(long, value_name = "ID")]
    pub from: Option<String>,
    /// Add these ready-made behaviours; `tiltyard show presets` lists them
    #[arg(long, value_name = "NAME,…", value_delimiter = ',', value_parser = list_item)]
    preset: Vec<String>,
    /// A value for a preset, as in `--with percent=10`
    #[arg(long, value_name = "NAME=VALUE")]
    with: Vec<String>,
    /// Set any key of the entry, as in `--set baseStats.hp=90`
    #[arg(long, value_name = "PATH=VALUE")]
    pub(super) set: Vec<Edit>,
    /// Its name for players [default: from its id]
    #[arg(long, help_heading = "Keys")]
    pub(super) name: Option<String>,
    /// Words for players
    #[arg(long, help_heading = "Keys", value_name = "TEXT")]
    pub(super) description: Option<String>,
    /// A move's type, or a monster's types
    #[arg(long = "type", visible_aliases = ["types", "element"], help_heading = "Keys", value_name = "ID,…")]
    pub(super) element: Option<String>,
    /// A move's category
    #[arg(long, help_heading = "Keys", value_name = "ID")]
    category: Option<String>,
    /// A move's power: a number or a formula
    #[arg(long, help_heading = "Keys")]
    pub(super) power: Option<String>,
    /// A move's accuracy [default: it never misses]
    #[arg(long, help_heading = "Keys", value_name = "PERCENT")]
    pub(super) accuracy: Option<String>,
    /// A move's uses in a battle
    #[arg(long, help_heading = "Keys", value_name = "N")]
    pp: Option<String>,
    /// A move's cooldown
    #[arg(long, help_heading = "Keys", value_name = "TURNS")]
    pub(super) cooldown: Option<String>,
    /// What a monster can learn [default: the moves of its types, and those without one]
    #[arg(long, help_heading = "Keys", value_name = "ID,…")]
    moves: Option<String>,
    /// The abilities that a monster may have
    #[arg(long, help_heading = "Keys", value_name = "ID,…")]
    abilities: Option<String>,
    /// A team's species, each with its first ability and moves. A squad's characters may be ID@LEVEL
    #[arg(long, help_heading = "Keys", value_name = "ID,…", value_delimiter = ',', value_parser = list_item)]
    pub(super) members: Vec<String>,
    /// What a hexarena character is made from [default: the first]
    #[arg(long, help_heading = "Keys", value_name = "ID")]
    pub(super) archetype: Option<String>,
    /// Where it comes from [default: the first that may carry its kit]
    #[arg(long, help_heading = "Keys", value_name = "ID")]
    pub(super) origin: Option<String>,
    /// Every monster's base value of a stat [default: 50]
    #[arg(long, help_heading = "Keys", value_name = "N")]
    base: Option<u32>,
    /// What a type's moves multiply their damage by, as in `moss=2,brine=0.5`
    #[arg(long, help_heading = "Keys", value_name = "TYPE=N,…", value_delimiter = ',')]
    against: Vec<String>,
    /// The same for other types' moves against it
    #[arg(long, help_heading = "Keys", value_name = "TYPE=N,…", value_delimiter = ',')]
    suffers: Vec<String>,
}

pub fn run(it: &Arguments, out: &mut dyn Write) -> Result<Exit, Failure> {
    let ((folder, before), asker) = (it.setup.open_with_ids()?, Asker::new(it.yes));
    let kind = super::change::kind_of(asker, &before, it.kind.as_deref())?;
    let mut draft = before.clone();
    if draft.require_native().is_ok() {
        it.order.add(asker, &mut draft, kind).map(drop)?
    } else {
        it.order.add_foreign(asker, &mut draft, kind)?
    }
    admit(&before, &draft)?;
    draft.describe_edit(&before).iter().for_each(|line| notice(line));
    it.saving.finish(&Finder::default().changes_between(&folder, &before.0, &draft.0), false, out)
}

impl Order {
    pub fn copy_of(id: &str) -> Self {
        Self { from: Some(id.into()), ..Self::default() }
    }

    /// The first that is given of the flags that only native entries have a key for.
    pub(super) fn native_flag(&self) -> Option<&'static str> {
        let flags = [
            ("preset", !self.preset.is_empty()),
            ("with", !self.with.is_empty()),
            ("category", self.category.is_some()),
            ("pp", self.pp.is_some()),
            ("moves", self.moves.is_some()),
            ("abilities", self.abilities.is_some()),
            ("base", self.base.is_some()),
            ("against", !self.against.is_empty()),
            ("suffers", !self.suffers.is_empty()),
        ];
        flags.into_iter().find(|it| it.1).map(|it| it.0)
    }

    pub(super) fn new_id(
        &self,
        asker: Asker,
        draft: &Draft,
        kind: Kind,
        noun: &str,
    ) -> Result<String, Failure> {
        let index = Index::new(&draft.0);
        let read_id =
            |id: &str| check_new_id(&index, kind, id).map(|()| id.to_string()).map_err(|why| why.to_string());
        self.id.as_ref().map_or_else(
            || {
                asker
                    .need("an ID")
                    .and_then(|()| asker.text(&format!("The id of the new {noun}:"), "", read_id))
            },
            |id| Ok(read_id(id)?),
        )
    }

    /// Gives the id.
    pub fn add(&self, asker: Asker, draft: &mut Draft, kind: Kind) -> Result<String, Failure> {
        let block =
            block_of(kind).ok_or_else(|| format!("a {} exists once an entry names it", kind.name()))?;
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
        let stray = |flag: &str| Failure::usage(format!("{} has no `--{flag}`", block.what));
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
        let element = if kind == Kind::Species { species::TYPES.name } else { moves::TYPE.name };
        let flags = [
            ("name", &self.name),
            ("description", &self.description),
            (element, &self.element),
            ("category", &self.category),
            ("power", &self.power),
            ("accuracy", &self.accuracy),
            ("pp", &self.pp),
            ("cooldown", &self.cooldown),
            ("moves", &self.moves),
            ("abilities", &self.abilities),
        ];
        for (name, typed) in flags.into_iter().filter_map(|(name, typed)| Some((name, typed.as_ref()?))) {
            set_key(&mut entry, name, read_typed(typed, &has(name).ok_or_else(|| stray(name))?.shape));
        }
        self.apply_presets(asker, &catalog, kind, &mut entry)?;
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
        match kind {
            Kind::Stat => self.give_bases(draft, &id)?,
            Kind::Type => self.fill_chart(asker, draft, &id)?,
            _ => {}
        }
        let path = draft.path_to(kind, &id);
        self.set
            .iter()
            .try_for_each(|edit| tiltyard_compile::edit::apply(&mut draft.0, &edit.under(&path)))
            .map_err(Fault::from)?;
        Ok(id)
    }

    fn apply_presets(
        &self,
        asker: Asker,
        catalog: &Catalog,
        kind: Kind,
        entry: &mut Value,
    ) -> Result<(), Failure> {
        let mut chosen: Vec<_> =
            self.preset.iter().map(|id| presets::behaviour(kind, id)).collect::<Result<_, _>>()?;
        if chosen.is_empty() && self.from.is_none() && self.power.is_none() && asker.is_live {
            chosen.extend(pick_preset(asker, catalog, kind)?);
        }
        let mut given: Vec<_> = self
            .with
            .iter()
            .map(|text| {
                text.split_once('=').ok_or_else(|| format!("`--with` takes NAME=VALUE, not {}", quoted(text)))
            })
            .collect::<Result<_, _>>()?;
        let known: Vec<_> = chosen.iter().flat_map(|it| it.with.keys()).map(String::as_str).collect();
        if let Some((name, _)) = given.iter().find(|(name, _)| !known.contains(name)) {
            return Err(format!("no preset here takes {}; they take: {}", quoted(name), listed(known)).into());
        }
        // These flags serve a preset too.
        given.extend(
            [("power", &self.power), ("accuracy", &self.accuracy)]
                .into_iter()
                .filter_map(|(name, typed)| Some((name, typed.as_deref()?))),
        );
        for preset in chosen {
            preset.apply(catalog, &arguments(asker, catalog, preset, &given)?, entry);
        }
        Ok(())
    }

    fn give_bases(&self, draft: &mut Draft, id: &str) -> Result<(), Failure> {
        Ok(draft.change_list(Kind::Species, |list| {
            for stats in list.iter_mut().filter_map(|it| it.get_mut(species::BASE_STATS.name)) {
                let copied = self.from.as_ref().map(|model| stats[model].clone());
                set_key(stats, id, self.base.map(Value::from).or(copied).unwrap_or(USUAL_BASE.into()));
            }
            Ok(())
        })?)
    }

    fn fill_chart(&self, asker: Asker, draft: &mut Draft, id: &str) -> Result<(), Failure> {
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
            self.against.iter().map(|it| (it, true)).chain(self.suffers.iter().map(|it| (it, false)))
        {
            let cell = text.rsplit_once('=').and_then(|(other, times)| {
                Some((other.trim(), times.trim().parse().ok().filter(|it: &f64| it.is_finite())?))
            });
            let (other, times) =
                cell.ok_or_else(|| format!("write TYPE=MULTIPLIER, not {}", quoted(text)))?;
            catalog.find(Kind::Type, other)?;
            cells.push(if attacks { (id, other, times) } else { (other, id, times) });
        }
        if cells.is_empty() && self.from.is_none() && asker.is_live && catalog.all(Kind::Type).len() > 1 {
            return chart(asker, draft, id);
        }
        Ok(draft.chart(&cells)?)
    }
}

pub fn pick_preset(asker: Asker, catalog: &Catalog, kind: Kind) -> Result<Option<&'static Preset>, Failure> {
    let usable: Vec<_> = presets::behaviours(kind).filter(|it| it.sample(catalog).is_some()).collect();
    if usable.is_empty() {
        return Ok(None);
    }
    let options =
        ["none".into()].into_iter().chain(usable.iter().map(|it| format!("{}: {}", it.id, it.help)));
    Ok(asker.select("Which ready-made behaviour?", options, 0)?.checked_sub(1).map(|at| usable[at]))
}

/// The value of each of a preset's parameters.
pub fn arguments(
    asker: Asker,
    catalog: &Catalog,
    preset: &Preset,
    given: &[(&str, &str)],
) -> Result<Given, Failure> {
    let values = preset.with.iter().map(|(name, parameter)| {
        let read =
            |typed: &str| presets::argument(catalog, name, parameter, typed).map_err(|why| why.to_string());
        let value = match (given.iter().find(|(own, _)| own == name), presets::kind_of(parameter)) {
            (Some((_, typed)), _) => read(typed)?,
            (None, None) => asker.text(&format!("{name}:"), &parameter.to_string(), read)?,
            (None, Some(kind)) => {
                let ids: Vec<_> = catalog.ids(kind).collect();
                asker.need(&format!(
                    "`--with {name}=ID` for the preset `{}`; the {} are: {}",
                    preset.id,
                    kind.plural(),
                    listed(ids.iter().copied())
                ))?;
                ids[asker.select(&format!("Which {}?", kind.name()), &ids, 0)?].into()
            }
        };
        Ok((name.clone(), value))
    });
    values.collect()
}

/// Gives it whatever else an entry of its kind needs.
fn complete(asker: Asker, catalog: &Catalog, kind: Kind, entry: &mut Value) -> Result<(), Failure> {
    let ids = |kind| catalog.ids(kind).collect::<Vec<_>>();
    let amount = |text: &str| {
        text.parse()
            .ok()
            .filter(|it: &f64| it.is_finite() && *it >= 0.0)
            .map(number)
            .ok_or_else(|| "give a number from 0".to_string())
    };
    match kind {
        Kind::Move => {
            if entry[moves::TYPE.name].is_null() && !ids(Kind::Type).is_empty() {
                let at = asker.select("Its type:", ["none"].into_iter().chain(ids(Kind::Type)), 0)?;
                set_key(entry, moves::TYPE.name, at.checked_sub(1).map(|at| ids(Kind::Type)[at]).into());
            }
            let (deals, is_harmless) =
                (|it: &Value| it[category::ATTACK.name].is_string(), entry[moves::POWER.name] == 0);
            if entry[moves::CATEGORY.name].is_null() {
                let usual =
                    catalog.all(Kind::Category).values().position(|it| deals(it) != is_harmless).unwrap_or(0);
                entry[moves::CATEGORY.name] =
                    ids(Kind::Category)[asker.select("Its category:", ids(Kind::Category), usual)?].into();
            }
            if is_harmless {
                set_key(entry, moves::POWER.name, Value::Null);
            } else if entry[moves::POWER.name].is_null()
                && deals(
                    catalog.get(Kind::Category, entry[moves::CATEGORY.name].as_str().unwrap_or_default()),
                )
            {
                entry[moves::POWER.name] =
                    asker.text("Its power:", &templates::usual_power(catalog).to_string(), amount)?;
            }
        }
        Kind::Status if entry[status::KIND.name].is_null() => {
            let options = StatusKind::ALL.iter().map(|it| format!("{}: {}", it.text(), it.help()));
            entry[status::KIND.name] = StatusKind::ALL
                [asker.select("Its kind:", options, StatusKind::Volatile.index())?]
            .text()
            .into();
        }
        Kind::Species => {
            let pick = |entry: &mut Value, key: &str, kind, usual: &[&str]| {
                if entry[key].is_null() {
                    let picked = asker.several(&format!("Its {key}:"), &ids(kind), usual)?;
                    set_key(entry, key, Some(picked).filter(|it| !it.is_empty()).into());
                }
                Ok::<_, Failure>(())
            };
            pick(entry, species::TYPES.name, Kind::Type, &[])?;
            let usual = templates::usual_stats(catalog).into();
            let bases = members(&usual).map(|(id, usual)| {
                Ok((
                    id,
                    asker.text(
                        &format!("Its base {}:", catalog.name(Kind::Stat, id)),
                        &usual.to_string(),
                        amount,
                    )?,
                ))
            });
            entry[species::BASE_STATS.name] = bases.collect::<Result<_, Failure>>()?;
            pick(entry, species::ABILITIES.name, Kind::Ability, &[])?;
            let suits = |it: &Value| {
                it[moves::TYPE.name]
                    .as_str()
                    .is_none_or(|own| texts(&entry[species::TYPES.name]).any(|id| id == own))
            };
            let learnable = catalog
                .all(Kind::Move)
                .iter()
                .filter(|(id, it)| suits(it) && catalog.rule(&[&rules::FALLBACK_MOVE]) != **id);
            let usual: Vec<_> = learnable.map(|(id, _)| &**id).collect();
            pick(entry, species::MOVES.name, Kind::Move, &usual)?;
            if entry[species::MOVES.name].is_null() {
                return Err(Failure::usage(
                    "a monster needs a move: give `--moves`, after `tiltyard add move` if there is none",
                ));
            }
        }
        Kind::Team if items(&entry["members"]).is_empty() => {
            asker.need("`--members`")?;
            team::build(asker, catalog, entry)?;
        }
        _ => {}
    }
    Ok(())
}
