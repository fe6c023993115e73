//! `tiltyard add`, in a hexarena game.

use serde_json::{Value, json};
use tiltyard_author::Draft;
use tiltyard_author::draft::set_key;
use tiltyard_compile::catalog::unknown;
use tiltyard_compile::dialect::hexarena::{Shelf, View};
use tiltyard_compile::edit::read_typed;
use tiltyard_game::vocabulary::hexarena::{
    Book, Element, Medium, archetype, character, noun, restriction, skill,
};
use tiltyard_game::vocabulary::{Kind, Word};
use tiltyard_study::teams::{find_species, first_loadout};
use tiltyard_study::{Fault, Version};
use tiltyard_syntax::diagnostic::quoted;
use tiltyard_syntax::json::merged;

use super::add::{Order, title_case};
use super::ask::Asker;
use crate::cli::Failure;

impl Order {
    pub(super) fn add_to_book(&self, asker: Asker, draft: &mut Draft, kind: Kind) -> Result<(), Failure> {
        let (shelf, what) = (Shelf::of(&draft.0.files), noun(kind));
        let build =
            self.from.as_ref().and_then(|id| shelf.find(Book::Builds, id)).filter(|_| kind == Kind::Team);
        let (book, block) = build
            .map(|_| Book::Builds)
            .or(Book::of(kind))
            .and_then(|book| Some((book, book.entry()?)))
            .ok_or_else(|| format!("no book lists {}", kind.plural()))?;
        let stray = |flag: &str| Failure::usage(format!("{} has no `--{flag}`", block.what));
        self.native_flag()
            .or((!self.members.is_empty() && kind != Kind::Team).then_some("members"))
            .map_or(Ok(()), |flag| Err(stray(flag)))?;
        let id = self.new_id(asker, draft, kind, what)?;
        let keys = match (&self.from, kind) {
            _ if let Some(model) = build => model.plain(),
            (Some(model), _) => find(&shelf, kind, model)?.plain(),
            (None, Kind::Move) => self.a_skill(asker)?,
            (None, Kind::Species) => self.a_character(asker, &shelf, &id)?,
            (None, Kind::Origin) => {
                json!({ "medium": Medium::LIST.texts[asker.select("Its medium:", Medium::LIST.texts, 0)?] })
            }
            (None, Kind::Lineage | Kind::Team) => json!({}),
            _ => return Err(format!("a new {what} starts as a copy; give `--from ID`").into()),
        };
        let has = |names: &[&str]| block.keys.iter().find(|key| names.contains(&key.name));
        let (mut entry, id_key) = (json!({}), block.keys[0].name);
        for (key, text) in [(id_key, id.clone())].into_iter().chain(
            has(&["name", "title"]).filter(|key| key.name != id_key).map(|key| (key.name, title_case(&id))),
        ) {
            entry[key] = text.into();
        }
        entry = merged(merged(entry.clone(), keys), entry);
        let flags = [
            (&["name", "title"][..], &self.name),
            (&["description", "flavour", "bio", "note", "role"], &self.description),
            (&["element"], &self.element),
            (&["power"], &self.power),
            (&["accuracy"], &self.accuracy),
            (&["cooldown"], &self.cooldown),
            (&["archetype"], &self.archetype),
            (&["origin"], &self.origin),
        ];
        for (names, typed) in flags.into_iter().filter_map(|(names, typed)| Some((names, typed.as_ref()?))) {
            let key = has(names).ok_or_else(|| stray(names[0]))?;
            let is_pair = key.name == character::ELEMENT.name && typed.contains(',');
            set_key(
                &mut entry,
                key.name,
                if is_pair {
                    typed.split(',').map(str::trim).collect()
                } else {
                    read_typed(typed, &key.shape)
                },
            );
        }
        if book == Book::Squads && (self.from.is_none() || !self.members.is_empty()) {
            entry["units"] = self.formation(asker, draft, &shelf)?;
        }
        draft.add_to_book(book, entry)?;
        let path = format!("{}.{id}", book.text());
        Ok(self
            .set
            .iter()
            .try_for_each(|edit| tiltyard_compile::edit::apply(&mut draft.0, &edit.under(&path)))
            .map_err(Fault::from)?)
    }

    fn a_skill(&self, asker: Asker) -> Result<Value, Failure> {
        let asker = |given: &Option<String>| Asker { is_live: asker.is_live && given.is_none() };
        let whole = |text: &str| text.parse::<u32>().map_err(|_| "give a whole number from 0".to_string());
        Ok(json!({
            "element": Element::LIST.texts[asker(&self.element).select("Its element:", Element::LIST.texts, 0)?],
            "target": "enemy", "range": 1, "pattern": "single",
            "power": asker(&self.power).text("Its power, per mille of attack:", "1000", whole)?,
            "accuracy": asker(&self.accuracy).text("Its accuracy, per mille:", "900", whole)?,
            "cooldown": asker(&self.cooldown).text("Its cooldown:", "1", whole)?,
        }))
    }

    /// One stage on the archetype's curves, with its kit, and the elements that the kit needs.
    fn a_character(&self, asker: Asker, shelf: &Shelf, id: &str) -> Result<Value, Failure> {
        let pick = |kind, given: &Option<String>, usual: &dyn Fn(&str) -> bool| {
            let ids: Vec<_> =
                Book::of(kind).into_iter().flat_map(|book| shelf.entries(book)).map(View::id).collect();
            let ask = || {
                asker.select(
                    &format!("Its {}:", noun(kind)),
                    &ids,
                    ids.iter().position(|id| usual(id)).unwrap_or(0),
                )
            };
            find(shelf, kind, given.as_deref().map_or_else(|| ask().map(|at| ids[at]), Ok)?)
        };
        let model = pick(Kind::Archetype, &self.archetype, &|_| true)?;
        let kit: Vec<_> = model
            .list(&archetype::SKILLS)
            .filter_map(|name| shelf.find(Book::Skills, name.as_text()))
            .collect();
        let allowed = |it: &View| {
            it.get(&skill::RESTRICT)
                .texts(&restriction::ORIGINS)
                .into_iter()
                .map(String::from)
                .collect::<Vec<_>>()
        };
        let origin = pick(Kind::Origin, &self.origin, &|id| {
            kit.iter().map(allowed).all(|ids| ids.is_empty() || ids.iter().any(|it| it == id))
        })?;
        let needed: Vec<_> = Element::LIST.texts[1..]
            .iter()
            .filter(|&&element| kit.iter().any(|it| it.text(&skill::ELEMENT) == element))
            .collect();
        let letters =
            title_case(id.rsplit('.').next().unwrap_or(id)).replace(|it: char| !matches!(it, ' '..='~'), "");
        let stage = Some(letters.trim()).filter(|it| it.contains(char::is_alphabetic)).unwrap_or("First");
        Ok(json!({
            "origin": origin.id(), "archetype": model.id(),
            "element": match needed[..] { [] => json!(Element::Neutral.text()), [one] => json!(one), _ => json!(needed) },
            "stages": [{ "name": stage, "min_level": 1, "stats": model.get(&archetype::STATS).plain() }],
            "skills": kit.iter().map(|it| json!({ "id": it.id() })).collect::<Value>(),
            "passives": model.list(&archetype::PASSIVES).map(View::plain).collect::<Value>(),
        }))
    }

    /// Each with its first loadout, in its archetype's column or else the nearest with room, from the middle row out.
    fn formation(&self, asker: Asker, draft: &Draft, shelf: &Shelf) -> Result<Value, Failure> {
        let listed: Vec<_> =
            shelf.entries(Book::Cast).filter(|it| !it.has(&character::HIDDEN)).map(View::id).collect();
        let members = if self.members.is_empty() {
            asker.need("`--members`").and_then(|()| asker.several("Who is in it?", &listed, &[]))?
        } else {
            self.members.clone()
        };
        let (version, mut taken, mut names) = (Version::new(draft.0.clone(), &[])?, Vec::new(), Vec::new());
        let game = version.game()?;
        let units = members.iter().map(|text| {
            let (name, level) = text.rsplit_once('@').map_or((&**text, None), |(name, level)| (name, Some(level)));
            let level = level.map(|it| it.parse().map_err(|_| format!("{} is no level", quoted(it)))).transpose()?;
            let it = first_loadout(game, find_species(game, name)?, level);
            let (species, id) = (&game.species[it.species], &game.texts[game.species[it.species].id]);
            let model = shelf.find(Book::Archetypes, find(shelf, Kind::Species, id)?.text(&character::ARCHETYPE));
            let column = 2 - model.map_or(0, |it| it.int(&archetype::COLUMN));
            let free = (0..3_i64).flat_map(|col| [1, 0, 2].map(|row| (col, row))).filter(|slot| !taken.contains(slot));
            let (col, row) = free.min_by_key(|&(col, _)| (col - column).abs()).unwrap_or_default();
            let own = id.rsplit('.').next().unwrap_or(id);
            let earlier = names.iter().filter(|&&it| it == own).count();
            taken.push((col, row));
            names.push(own);
            let mut unit = json!({ "id": if earlier == 0 { own.into() } else { format!("{own}_{}", earlier + 1) }, "character": id, "level": it.level });
            set_key(&mut unit, "stage", (species.furthest(it.level).count() > 1).then(|| &game.texts[it.names.plain]).into());
            Ok::<_, Failure>(merged(unit, json!({
                "slot": { "col": col, "row": row },
                "skills": it.moves.iter().map(|&id| &game.texts[game.moves[id].label.id]).collect::<Value>(),
                "passives": it.ability.iter().map(|&id| &game.texts[game.abilities[id].label.id]).collect::<Value>(),
            })))
        });
        units.collect()
    }
}

fn find<'s>(shelf: &'s Shelf, kind: Kind, id: &str) -> Result<View<'s>, Failure> {
    let entries = || Book::of(kind).into_iter().flat_map(|book| shelf.entries(book));
    Ok(entries().find(|it| it.id() == id).ok_or_else(|| unknown(kind, id, entries().map(View::id)))?)
}
