//! Pictuary: one file for each monster, whose ability and moves are built from blocks. It is checked
//! in its own words, and then turned into the trees of native files, whose spans point into it.

mod abilities;
mod describe;
mod edit;
mod effects;
mod files;
mod findings;
mod front_end;
mod game_data;
mod lasting;
mod lints;
mod meaning;
mod model;
mod moves;
mod names;
mod native;
mod paths;
mod read;
mod read_block;
mod rule_docs;
mod slips;
mod tables;
mod teams;
mod units;
mod vocabulary;
mod wrapping;

use std::collections::{HashMap, HashSet};

use files::{Sort, ids};
pub(super) use front_end::Pictuary;
use game_data::{GameData, WEATHER, add_entries};
use model::{Ability, Monster, Move};
use native::Translator;
use serde_json::{Value, json};
use teams::{Loadout, Roster};
use tiltyard_syntax::diagnostic::Diagnostics;
use tiltyard_syntax::json::{self, Node, number};
use tiltyard_syntax::source::{FileId, Sources, Span};
use wrapping::Entry;

use super::reader::Reader;
use super::{Files, Translation};
use crate::parts::{DataFile, EntryFile, Part};

/// The stat that `modifyStats` can change, and no monster lists.
const ACCURACY: (&str, f64) = ("accuracy", 100.0);

/// What the files hold, each with its id.
#[derive(Default)]
struct Contents {
    monsters: Vec<(String, Monster)>,
    moves: Vec<(String, Move)>,
    abilities: Vec<(String, Ability)>,
}

/// A setup's own files, once they have been read.
struct Cast {
    game_data: GameData,
    contents: Contents,
    findings: Diagnostics,
    files: Vec<EntryFile>,
}

impl Cast {
    /// Findings in the native files go to `diagnostics`.
    fn read(
        sources: &mut Sources,
        prefix: &str,
        parts: &[(FileId, Part)],
        diagnostics: &mut Diagnostics,
    ) -> Self {
        let game_data = GameData::new(sources, format!("{prefix}(defaults)"), parts, diagnostics);
        let own: Vec<_> =
            parts.iter().filter(|(_, part)| matches!(part, Part::Entry)).map(|&(file, _)| file).collect();
        let (mut contents, mut findings, mut files) =
            (Contents::default(), Diagnostics::default(), Vec::new());
        for (id, &file) in
            ids(own.iter().map(|&file| &sources[file].name[prefix.len()..])).into_iter().zip(&own)
        {
            let offsets = match json::text_of(sources, file) {
                Ok(_) => contents.read(sources, &game_data, (&id, file), own.len() == 1, &mut findings),
                Err(refusal) => {
                    findings.push(*refusal);
                    Vec::new()
                }
            };
            files.push(EntryFile { id, file, offsets, is_broken: findings.errors_in(file) > 0 });
        }
        Self { game_data, contents, findings, files }
    }
}

/// Findings in the native files go to `diagnostics`.
fn translate(Files { sources, prefix, parts, .. }: Files, diagnostics: &mut Diagnostics) -> Translation {
    let Cast { game_data, contents, mut findings, files } = Cast::read(sources, prefix, parts, diagnostics);
    lints::run(&contents, &game_data, sources, &mut findings);

    let (data, loadouts) = contents.native(&mut Translator::new(&game_data, &mut findings));
    let mut trees: HashMap<_, _> = parts.iter().map(|&(file, _)| file).zip(data).collect();
    let stems = parts.iter().filter_map(|(_, part)| {
        if let Part::Team(stem) | Part::TeamText { stem, .. } = part { Some(&**stem) } else { None }
    });
    let roster = Roster::new(&loadouts, stems.collect(), game_data.level());
    for (file, part) in parts.iter().filter(|(_, part)| matches!(part, Part::Team(_) | Part::Tests)) {
        let mut tree = json::parse(sources, *file, diagnostics).root;
        roster.fill(part, &mut tree);
        trees.insert(*file, tree);
    }
    Translation { trees, findings, entry_files: files }
}

impl Contents {
    /// A file that `is_alone` was asked for, so it is taken for a monster if it is nothing else. Gives the first
    /// byte of each entry.
    fn read(
        &mut self,
        sources: &Sources,
        game_data: &GameData,
        (id, file): (&str, FileId),
        is_alone: bool,
        findings: &mut Diagnostics,
    ) -> Vec<usize> {
        let text = sources[file].text();
        let mut entries = wrapping::entries(id, text, file, findings);
        let is_json = findings.errors_in(file) == 0;
        if entries.is_empty() && is_json {
            let stray = wrapping::stray(text, file);
            if is_alone && stray.fix.is_none() {
                let node = json::parse_text(text, file, &mut Diagnostics::default()).root;
                entries.push(Entry { id: id.into(), sort: Sort::Monster, node });
            } else {
                findings.push(stray);
            }
        }
        let offsets: Vec<_> = entries.iter().map(|entry| entry.node.span.start as usize).collect();
        let is_only = entries.len() == 1;
        for mut entry in entries {
            // Of several monsters, those that a syntax error has not touched still fight.
            let is_intact = is_json || (!is_only && json::tree_of(&text[entry.node.span.range()]).is_some());
            let mut own = Diagnostics::default();
            slips::mend(&mut entry, text, &mut own);
            macro_rules! read {
                ($list:ident, $what:literal, $read:ident) => {{
                    let reader = &mut Reader::new(sources, &mut own);
                    let read = super::bakemon::top_level(reader, &entry.node, $what, |object| {
                        read::$read(object, game_data)
                    });
                    let read = read.flatten().filter(|_| is_intact && own.errors_in(file) == 0);
                    self.$list.extend(read.map(|read| (entry.id, read)));
                }};
            }
            match entry.sort {
                Sort::Monster => read!(monsters, "a monster", a_monster),
                Sort::Move => read!(moves, "a move", a_move),
                Sort::Ability => read!(abilities, "an ability", an_ability),
            }
            own.into_vec()
                .into_iter()
                .for_each(|finding| findings.push(slips::with_consequence(finding, text)));
        }
        offsets
    }

    /// The trees of the data files, in their order, and each monster's name and loadout.
    fn native(&self, translator: &mut Translator) -> ([Node; 8], Vec<(String, Loadout)>) {
        let (mut species, mut moves, mut abilities, mut loadouts) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for (id, monster) in &self.monsters {
            let own = Loadout {
                id: id.clone(),
                ability: files::part_ids(id, monster.ability.iter().map(|ability| &*ability.name.value))
                    .pop(),
                moves: files::part_ids(id, monster.moves.iter().map(|a_move| &*a_move.name.value)),
            };
            abilities.extend(
                own.ability.iter().zip(&monster.ability).map(|(id, ability)| translator.ability(id, ability)),
            );
            moves.extend(
                own.moves.iter().zip(&monster.moves).map(|(id, a_move)| translator.a_move(id, a_move)),
            );
            species.push(translator.species(monster, &own));
            loadouts.push((monster.name.value.clone(), own));
        }
        moves.extend(self.moves.iter().map(|(id, a_move)| translator.a_move(id, a_move)));
        abilities.extend(self.abilities.iter().map(|(id, ability)| translator.ability(id, ability)));

        let (game_data, nowhere): (_, Span) = (translator.game_data, translator.game_data.defaults.span);
        let list = |entries: Vec<Value>| translator.spans.tree(&entries.into(), nowhere);
        let unless_own = |section: &str, own: &dyn Fn(&str) -> bool| {
            let entries =
                game_data.defaults.member(section).into_iter().flat_map(|member| member.node.items());
            entries
                .filter(|entry| entry.text_of("id").is_some_and(|id| !own(id)))
                .cloned()
                .collect::<Vec<_>>()
        };
        let [rules, mut types, mut statuses, mut fields] = game_data.trees.clone();
        let (mut moves, known_types): (_, HashSet<_>) = (list(moves), game_data.types.iter().collect());
        add_entries(
            &mut moves,
            DataFile::Moves,
            unless_own("moves", &|id| self.moves.iter().any(|(own, _)| own == id)),
        );
        let new_types =
            translator.types.iter().filter(|id| !known_types.contains(id)).map(|id| json!({ "id": id }));
        add_entries(&mut types, DataFile::Types, list(new_types.collect()).items().into());
        let helpers = unless_own("helpers", &|id| {
            !translator.helpers.contains(id) || game_data.statuses.iter().any(|own| own == id)
        });
        add_entries(
            &mut statuses,
            DataFile::Statuses,
            [&helpers, list(translator.statuses.clone()).items()].concat(),
        );
        // A weather that is only asked about does nothing, but a study can still start with it.
        let weathers =
            translator.weathers.iter().filter(|&id| !game_data.fields.iter().any(|field| field.id == *id));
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
    fn species(&mut self, monster: &Monster, own: &Loadout) -> Value {
        let stats = monster.stats.iter().map(|(id, base)| (*id, base.value)).chain([ACCURACY]);
        let entry = json!({
            "id": own.id,
            "name": monster.name.value,
            "description": monster.description.as_ref().map(|text| &text.value),
            "tier": monster.tier.as_ref().map(|tier| tier.value.trim().to_lowercase()),
            "types": monster.types.iter().map(|id| self.element(id)).collect::<Value>(),
            "baseStats": stats.map(|(id, base)| (id, number(base))).collect::<Value>(),
            "statFactors": monster.factors,
            "abilities": Vec::from_iter(&own.ability),
            "moves": own.moves,
        });
        self.with_spans(monster.span, monster.name.span, entry)
    }
}
