//! Pictuary: one file for each monster, whose ability and moves are built from blocks. It is checked
//! in its own words, and then turned into the trees of native files, whose spans point into it.

mod abilities;
mod effects;
mod files;
mod front_end;
mod lints;
mod model;
mod moves;
mod names;
mod native;
mod paths;
mod read;
mod read_block;
mod rule_docs;
mod sides;
mod standing;
mod vocabulary;
mod world;

use std::collections::{HashMap, HashSet};

use files::{Sort, ids};
pub(super) use front_end::Pictuary;
use model::{Ability, Monster, Move};
use native::Translator;
use serde_json::{Value, json};
use sides::{Loadout, Roster};
use tiltyard_syntax::diagnostic::{Diagnostic, Diagnostics, Rule};
use tiltyard_syntax::json::{self, Node, number};
use tiltyard_syntax::source::{FileId, Span};
use world::{WEATHER, World, add_entries};

use super::reader::Reader;
use super::{Files, Translation};
use crate::parts::{DataFile, EntryFile, Part};

/// The stat that `modifyStats` can change, and no monster lists.
const ACCURACY: (&str, f64) = ("accuracy", 100.0);

/// What the files hold, each with its id.
#[derive(Default)]
struct Cast {
    monsters: Vec<(String, Monster)>,
    moves: Vec<(String, Move)>,
    abilities: Vec<(String, Ability)>,
}

/// Findings in the native files go to `diagnostics`.
fn translate(Files { sources, prefix, parts, .. }: Files, diagnostics: &mut Diagnostics) -> Translation {
    let world = World::new(sources, format!("{prefix}(defaults)"), parts, diagnostics);
    let own: Vec<_> =
        parts.iter().filter(|(_, part)| matches!(part, Part::Entry)).map(|&(file, _)| file).collect();
    let (mut cast, mut findings, mut files) = (Cast::default(), Diagnostics::default(), Vec::new());
    for (id, &file) in ids(own.iter().map(|&file| &sources[file].name[prefix.len()..])).into_iter().zip(&own)
    {
        cast.read(&mut Reader::new(sources, &mut findings), &world, (&id, file), own.len() == 1);
        files.push(EntryFile { id, file, is_broken: findings.errors_in(file) > 0 });
    }
    lints::run(&cast, &world, &mut findings);

    let (data, loadouts) = cast.native(Translator::new(&world, &mut findings));
    let mut trees: HashMap<_, _> = parts.iter().map(|&(file, _)| file).zip(data).collect();
    let stems =
        parts.iter().filter_map(|(_, part)| if let Part::Team(stem) = part { Some(&**stem) } else { None });
    let roster = Roster::new(&loadouts, stems.collect(), world.level());
    for (file, part) in parts.iter().filter(|(_, part)| matches!(part, Part::Team(_) | Part::Tests)) {
        let mut tree = json::parse(sources, *file, diagnostics).root;
        if let Part::Tests = part {
            roster.suite(&mut tree)
        } else {
            roster.team(&mut tree)
        }
        trees.insert(*file, tree);
    }
    Translation { trees, findings, entry_files: files }
}

impl Cast {
    /// A file that `is_alone` was asked for, so it is taken for a monster if it is nothing else.
    fn read(&mut self, reader: &mut Reader, world: &World, (id, file): (&str, FileId), is_alone: bool) {
        let root = json::parse(reader.sources, file, reader.diagnostics).root;
        let is_sound = |reader: &Reader| reader.diagnostics.errors_in(file) == 0;
        macro_rules! read {
            ($list:ident, $what:literal, $read:ident) => {{
                let read =
                    super::bakemon::top_level(reader, &root, $what, |it| read::$read(it, world)).flatten();
                self.$list.extend(read.filter(|_| is_sound(reader)).map(|it| (id.to_string(), it)));
            }};
        }
        match Sort::of(&root) {
            None if !is_sound(reader) => {}
            None if !is_alone => {
                reader.diagnostics.push(Diagnostic::new(
                    Rule::StrayFile,
                    root.span.opening(),
                    "this is no monster, move or ability, so it is not read",
                ));
            }
            Some(Sort::Monster) | None => read!(monsters, "a monster", a_monster),
            Some(Sort::Move) => read!(moves, "a move", a_move),
            Some(Sort::Ability) => read!(abilities, "an ability", an_ability),
        }
    }

    /// The trees of the data files, in their order, and each monster's name and loadout.
    fn native(&self, mut translator: Translator) -> ([Node; 8], Vec<(String, Loadout)>) {
        let (mut species, mut moves, mut abilities, mut loadouts) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for (id, it) in &self.monsters {
            let own = Loadout {
                id: id.clone(),
                ability: files::part_ids(id, it.ability.iter().map(|it| &*it.name.value)).pop(),
                moves: files::part_ids(id, it.moves.iter().map(|it| &*it.name.value)),
            };
            abilities.extend(own.ability.iter().zip(&it.ability).map(|(id, it)| translator.ability(id, it)));
            moves.extend(own.moves.iter().zip(&it.moves).map(|(id, it)| translator.a_move(id, it)));
            species.push(translator.species(it, &own));
            loadouts.push((it.name.value.clone(), own));
        }
        moves.extend(self.moves.iter().map(|(id, it)| translator.a_move(id, it)));
        abilities.extend(self.abilities.iter().map(|(id, it)| translator.ability(id, it)));

        let (world, nowhere): (_, Span) = (translator.world, translator.world.defaults.span);
        let list = |entries: Vec<Value>| translator.marks.tree(&entries.into(), nowhere);
        let unless_own = |section: &str, own: &dyn Fn(&str) -> bool| {
            let entries = world.defaults.member(section).into_iter().flat_map(|it| it.node.items());
            entries.filter(|it| it.text_of("id").is_some_and(|id| !own(id))).cloned().collect::<Vec<_>>()
        };
        let [rules, mut types, mut statuses, mut fields] = world.trees.clone();
        let (mut moves, known_types): (_, HashSet<_>) = (list(moves), world.types.iter().collect());
        add_entries(
            &mut moves,
            DataFile::Moves,
            unless_own("moves", &|id| self.moves.iter().any(|(own, _)| own == id)),
        );
        let new_types =
            translator.types.iter().filter(|id| !known_types.contains(id)).map(|id| json!({ "id": id }));
        add_entries(&mut types, DataFile::Types, list(new_types.collect()).items().into());
        let helpers = unless_own("helpers", &|id| {
            !translator.helpers.contains(id) || world.statuses.iter().any(|own| own == id)
        });
        add_entries(
            &mut statuses,
            DataFile::Statuses,
            [&helpers, list(translator.statuses.clone()).items()].concat(),
        );
        // A weather that is only asked about does nothing, but a study can still start with it.
        let weathers = translator.weathers.iter().filter(|&id| !world.fields.iter().any(|it| it.id == *id));
        add_entries(
            &mut fields,
            DataFile::Fields,
            list(weathers.map(|id| json!({ "id": id, "group": WEATHER, "selectable": true })).collect())
                .items()
                .into(),
        );
        ([rules, types, list(species), moves, list(abilities), list(Vec::new()), statuses, fields], loadouts)
    }
}

impl Translator<'_> {
    fn species(&mut self, it: &Monster, own: &Loadout) -> Value {
        let stats = it.stats.iter().map(|(id, base)| (*id, base.value)).chain([ACCURACY]);
        let entry = json!({
            "id": own.id,
            "name": it.name.value,
            "description": it.description.as_ref().map(|it| &it.value),
            "tier": it.tier.as_ref().map(|it| it.value.trim().to_lowercase()),
            "types": it.types.iter().map(|id| self.element(id)).collect::<Value>(),
            "baseStats": stats.map(|(id, base)| (id, number(base))).collect::<Value>(),
            "statFactors": it.factors,
            "abilities": Vec::from_iter(&own.ability),
            "moves": own.moves,
        });
        self.marked(it.span, it.name.span, entry)
    }
}
