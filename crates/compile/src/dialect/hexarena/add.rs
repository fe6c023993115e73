//! Makes a new entry for a book: a copy of another, or one from a few answers.

use serde_json::{Value, json};
use tiltyard_game::vocabulary::{Block, Kind, Shape, Word};
use tiltyard_syntax::json::{merged, set_key};

use super::front_end::FILES;
use super::vocabulary::{Book, Element, Medium, archetype, character, noun, restriction, skill};
use super::{Books, View};
use crate::catalog::{title_case, unknown};
use crate::dialect::{AddError, Addition, Designer, NewEntry};
use crate::edit::read_typed;

pub fn new_entry(
    books: &Books,
    kind: Kind,
    order: &NewEntry,
    designer: &dyn Designer,
) -> Result<Addition, AddError> {
    let build =
        order.from.as_ref().and_then(|id| books.find(Book::Builds, id)).filter(|_| kind == Kind::Team);
    let (book, block) = build
        .map(|_| Book::Builds)
        .or(Book::of(kind))
        .and_then(|book| Some((book, book.entry()?)))
        .ok_or(AddError::NoList { file: "book", kind })?;
    if let Some(flag) = order
        .other_flags
        .first()
        .map(|&(flag, _)| flag)
        .or((!order.members.is_empty() && book != Book::Squads).then_some("members"))
    {
        return Err(AddError::StrayFlag { entry: block.what, flag });
    }
    let (id, maker) = (designer.new_id(noun(kind))?, Maker { books, order, designer });
    let keys = match (&order.from, kind) {
        _ if let Some(model) = build => model.plain(),
        (Some(model), _) => maker.find(kind, model)?.plain(),
        (None, Kind::Move) => maker.a_skill()?,
        (None, Kind::Species) => maker.a_character(&id)?,
        (None, Kind::Origin) => {
            json!({ "medium": Medium::LIST.texts[designer.select("Its medium:", Medium::LIST.texts, 0)?] })
        }
        (None, Kind::Lineage | Kind::Team) => json!({}),
        _ => return Err(AddError::NeedsModel { noun: noun(kind) }),
    };
    let mut entry = maker.with_given_keys(block, &id, keys)?;
    if book == Book::Squads && (order.from.is_none() || !order.members.is_empty()) {
        entry["units"] = maker.formation()?;
    }
    Ok(Addition { file: &FILES[book.index()], id, entry })
}

struct Maker<'a> {
    books: &'a Books,
    order: &'a NewEntry,
    designer: &'a dyn Designer,
}

impl<'a> Maker<'a> {
    fn entries(&self, kind: Kind) -> impl Iterator<Item = View<'a>> {
        Book::of(kind).into_iter().flat_map(|book| self.books.entries(book))
    }

    fn find(&self, kind: Kind, id: &str) -> Result<View<'a>, AddError> {
        let found = self.entries(kind).find(|entry| entry.id() == id);
        Ok(found.ok_or_else(|| unknown(kind, id, self.entries(kind).map(View::id)))?)
    }

    /// The id and the name come first, and what the designer gave replaces what `keys` has.
    fn with_given_keys(&self, block: &'static Block, id: &str, keys: Value) -> Result<Value, AddError> {
        let has = |names: &[&str]| block.keys.iter().find(|key| names.contains(&key.name));
        let (id_key, order) = (block.keys[0].name, self.order);
        let mut head = json!({ id_key: id });
        if let Some(name) = has(&["name", "title"]).filter(|key| key.name != id_key) {
            head[name.name] = title_case(id).into();
        }
        let mut entry = merged(merged(head.clone(), keys), head);
        let flags = [
            (&["name", "title"][..], &order.name),
            (&["description", "flavour", "bio", "note", "role"], &order.description),
            (&["element"], &order.element),
            (&["power"], &order.power),
            (&["accuracy"], &order.accuracy),
            (&["cooldown"], &order.cooldown),
            (&["archetype"], &order.archetype),
            (&["origin"], &order.origin),
        ];
        for (names, typed) in flags.into_iter().filter_map(|(names, typed)| Some((names, typed.as_ref()?))) {
            let key = has(names)
                .filter(|key| key.name != id_key)
                .ok_or(AddError::StrayFlag { entry: block.what, flag: names[0] })?;
            let is_pair = key.name == character::ELEMENT.name && typed.contains(',');
            let value = if is_pair {
                typed.split(',').map(str::trim).collect()
            } else if matches!(key.shape, Shape::Text) {
                typed.as_str().into()
            } else {
                read_typed(typed, &key.shape)
            };
            set_key(&mut entry, key.name, value);
        }
        Ok(entry)
    }

    /// What was given is not asked for. It gets its default here, and is put in afterwards.
    fn a_skill(&self) -> Result<Value, AddError> {
        let Self { order, designer, .. } = self;
        let number = |given: &Option<String>, question, default| {
            if given.is_some() { Ok(default) } else { designer.whole_number(question, default) }
        };
        let element = if order.element.is_some() {
            0
        } else {
            designer.select("Its element:", Element::LIST.texts, 0)?
        };
        Ok(json!({
            "element": Element::LIST.texts[element],
            "target": "enemy", "range": 1, "pattern": "single",
            "power": number(&order.power, "Its power, per mille of attack:", 1000)?,
            "accuracy": number(&order.accuracy, "Its accuracy, per mille:", 900)?,
            "cooldown": number(&order.cooldown, "Its cooldown:", 1)?,
        }))
    }

    /// The entry that was given, or else one that is asked for. The default is the first that `suits`.
    fn pick(
        &self,
        kind: Kind,
        given: &Option<String>,
        suits: impl Fn(&str) -> bool,
    ) -> Result<View<'a>, AddError> {
        if let Some(id) = given {
            return self.find(kind, id);
        }
        let ids: Vec<_> = self.entries(kind).map(View::id).collect();
        let default = ids.iter().position(|id| suits(id)).unwrap_or(0);
        self.find(kind, ids[self.designer.select(&format!("Its {}:", noun(kind)), &ids, default)?])
    }

    /// One stage on the archetype's curves, with its kit, and the elements that the kit needs.
    fn a_character(&self, id: &str) -> Result<Value, AddError> {
        let model = self.pick(Kind::Archetype, &self.order.archetype, |_| true)?;
        let kit: Vec<_> = model
            .list(&archetype::SKILLS)
            .filter_map(|name| self.books.find(Book::Skills, name.as_text()))
            .collect();
        let origin = self.pick(Kind::Origin, &self.order.origin, |origin| {
            let mut allowed =
                kit.iter().map(|skill| skill.get(&skill::RESTRICT).texts(&restriction::ORIGINS));
            allowed.all(|origins| origins.is_empty() || origins.contains(&origin))
        })?;
        let needed: Vec<_> = Element::LIST.texts[1..]
            .iter()
            .filter(|&&element| kit.iter().any(|skill| skill.text(&skill::ELEMENT) == element))
            .collect();
        let letters = title_case(id.rsplit('.').next().unwrap_or(id))
            .replace(|letter: char| !matches!(letter, ' '..='~'), "");
        let stage = Some(letters.trim()).filter(|name| name.contains(char::is_alphabetic)).unwrap_or("First");
        Ok(json!({
            "origin": origin.id(), "archetype": model.id(),
            "element": match needed[..] { [] => json!(Element::Neutral.text()), [one] => json!(one), _ => json!(needed) },
            "stages": [{ "name": stage, "min_level": 1, "stats": model.get(&archetype::STATS).plain() }],
            "skills": kit.iter().map(|skill| json!({ "id": skill.id() })).collect::<Value>(),
            "passives": model.list(&archetype::PASSIVES).map(View::plain).collect::<Value>(),
        }))
    }

    /// Each with its first loadout, in its archetype's column or else the nearest with room, from the middle row out.
    fn formation(&self) -> Result<Value, AddError> {
        let Self { books, order, designer } = self;
        let members = if order.members.is_empty() {
            let shown = books.entries(Book::Cast).filter(|character| !character.has(&character::HIDDEN));
            designer.members("Who is in it?", &shown.map(View::id).collect::<Vec<_>>())?
        } else {
            order.members.clone()
        };
        let (game, mut taken, mut names, mut units) = (designer.game()?, Vec::new(), Vec::new(), Vec::new());
        for text in &members {
            let (name, level) =
                text.rsplit_once('@').map_or((&**text, None), |(name, level)| (name, Some(level)));
            let level = level
                .map(|level| level.parse().map_err(|_| AddError::NotALevel(level.into())))
                .transpose()?;
            let member = designer.first_loadout(name, level)?;
            let species = &game.species[member.species];
            let id = &game.texts[species.id];
            let model =
                books.find(Book::Archetypes, self.find(Kind::Species, id)?.text(&character::ARCHETYPE));
            let column = 2 - model.map_or(0, |model| model.int(&archetype::COLUMN));
            let free = (0..3_i64)
                .flat_map(|col| [1, 0, 2].map(|row| (col, row)))
                .filter(|slot| !taken.contains(slot));
            let (col, row) = free.min_by_key(|&(col, _)| (col - column).abs()).unwrap_or_default();
            let own = id.rsplit('.').next().unwrap_or(id);
            let earlier = names.iter().filter(|&&name| name == own).count();
            taken.push((col, row));
            names.push(own);
            let unit_id = if earlier == 0 { own.into() } else { format!("{own}_{}", earlier + 1) };
            let mut unit = json!({ "id": unit_id, "character": id, "level": member.level });
            let has_choice = species.furthest(member.level).count() > 1;
            set_key(&mut unit, "stage", has_choice.then(|| &game.texts[member.names.plain]).into());
            unit["slot"] = json!({ "col": col, "row": row });
            unit["skills"] = member.moves.iter().map(|&id| &game.texts[game.moves[id].label.id]).collect();
            unit["passives"] =
                member.ability.iter().map(|&id| &game.texts[game.abilities[id].label.id]).collect();
            units.push(unit);
        }
        Ok(units.into())
    }
}
