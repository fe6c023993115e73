//! Fills in the monsters of teams and tests, which need only be named: each brings its ability and
//! its moves, and a move goes by its own name.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};

use serde_json::{Value, json};
use tiltyard_game::ir::script::slug;
use tiltyard_game::vocabulary::keys::{actor, choice, expectation, member, scenario, suite, team};
use tiltyard_game::vocabulary::{AnyTeam, Key, Kind, Word};
use tiltyard_syntax::json::{Member, Node, Value as Json};
use tiltyard_syntax::source::Span;

use crate::dialect::Reference;
use crate::parts::Part;

pub struct Loadout {
    pub id: String,
    pub ability: Option<String>,
    pub moves: Vec<String>,
}

pub struct Roster<'a> {
    /// By id, and in lower case by id and by name.
    monsters: HashMap<String, &'a Loadout>,
    saved_teams: HashSet<&'a str>,
    level: Value,
    /// The names that have been looked up in the file in hand.
    found: RefCell<Vec<Reference>>,
}

/// One value, or each of a list of them.
fn some<'n>(object: &'n mut Node, key: &Key) -> &'n mut [Node] {
    match object.member_mut(key.name) {
        Some(Node { value: Json::Array(items), .. }) => items,
        lone => lone.map(std::slice::from_mut).unwrap_or_default(),
    }
}

/// Makes a value the only one of an object.
fn wrap(node: &mut Node, key: &Key) {
    let member = Member { key: key.name.into(), key_span: node.span, node: node.clone() };
    node.value = Json::Object { members: [member].into(), damaged: false };
}

fn supply(object: &mut Node, key: &Key, value: Value) {
    let (span, is_absent) = (object.span.opening(), object.member(key.name).is_none());
    if let (Json::Object { members, .. }, true) = (&mut object.value, is_absent && !value.is_null()) {
        *members = std::mem::take(members)
            .into_iter()
            .chain([Member { key: key.name.into(), key_span: span, node: Node::of(&value, span) }])
            .collect();
    }
}

/// The id among `ids` that ends in that name, if only one does.
fn full_id<'i>(name: &str, ids: impl IntoIterator<Item = &'i String>) -> Option<Box<str>> {
    let ending = format!(".{}", slug(name));
    let found: HashSet<_> = ids.into_iter().filter(|id| id.ends_with(&ending)).collect();
    found.iter().next().filter(|_| found.len() == 1).map(|id| id.as_str().into())
}

impl<'a> Roster<'a> {
    /// Each monster comes with its name.
    pub fn new(monsters: &'a [(String, Loadout)], saved_teams: HashSet<&'a str>, level: Value) -> Self {
        let names = monsters.iter().rev().map(|(name, loadout)| (name.to_lowercase(), loadout));
        let ids = monsters
            .iter()
            .map(|(_, loadout)| (loadout.id.to_lowercase(), loadout))
            .chain(monsters.iter().map(|(_, loadout)| (loadout.id.clone(), loadout)));
        Self { monsters: names.chain(ids).collect(), saved_teams, level, found: RefCell::default() }
    }

    /// Fills in a file of tests or a team's. Gives each name in it that stands for an entry.
    pub fn fill(&self, part: &Part, tree: &mut Node) -> Vec<Reference> {
        if let Part::Tests = part {
            self.suite(tree)
        } else {
            self.team(tree)
        }
        self.found.take()
    }

    fn note(&self, kind: Kind, id: &str, name: Span, whole: Span) {
        self.found.borrow_mut().push(Reference {
            kind,
            id: id.into(),
            range: name.range(),
            whole: whole.range(),
        });
    }

    fn spell_out<'i>(&self, kind: Kind, node: &mut Node, ids: impl IntoIterator<Item = &'i String>) {
        if let Some(id) = node.text().and_then(|name| full_id(name, ids)) {
            self.note(kind, &id, node.span, node.span);
            node.value = Json::String(id);
        }
    }

    fn find(&self, node: &Node) -> Option<&'a Loadout> {
        let name = node.text()?;
        self.monsters.get(name).or_else(|| self.monsters.get(&name.to_lowercase())).copied()
    }

    /// `whole` is the member that the name stands in.
    fn species(&self, node: &mut Node, whole: Span) -> Option<&'a Loadout> {
        let loadout = self.find(node)?;
        self.note(Kind::Species, &loadout.id, node.span, whole);
        node.value = Json::String(loadout.id.as_str().into());
        Some(loadout)
    }

    /// A team file may also be a bare list.
    fn team(&self, node: &mut Node) {
        if let Json::Array(_) = node.value {
            wrap(node, &team::MEMBERS);
        }
        for member in some(node, &team::MEMBERS) {
            self.member(member, Vec::new());
            supply(member, &member::LEVEL, self.level.clone());
        }
    }

    /// `extra` are moves that it must know besides its own.
    fn member(&self, node: &mut Node, extra: Vec<String>) -> Option<&'a Loadout> {
        if node.text().is_some() {
            wrap(node, &member::SPECIES);
        }
        let whole = node.span;
        let own = self.species(node.member_mut(member::SPECIES.name)?, whole)?;
        some(node, &member::MOVES).iter_mut().for_each(|name| self.spell_out(Kind::Move, name, &own.moves));
        some(node, &member::ABILITY)
            .iter_mut()
            .for_each(|name| self.spell_out(Kind::Ability, name, &own.ability));
        supply(node, &member::ABILITY, json!(own.ability));
        supply(node, &member::MOVES, own.moves.iter().cloned().chain(extra).collect());
        Some(own)
    }

    fn suite(&self, node: &mut Node) {
        some(node, &suite::SCENARIOS).iter_mut().for_each(|scenario| self.scenario(scenario));
        for list in [&suite::EXPECTATIONS, &suite::GOLDENS] {
            for test in some(node, list) {
                some(test, &expectation::MONSTER)
                    .iter_mut()
                    .for_each(|name| _ = self.species(name, name.span));
                for side in some(test, &expectation::TEAMS) {
                    let is_team = side
                        .text()
                        .is_some_and(|name| self.saved_teams.contains(name) || AnyTeam::find(name).is_some());
                    if !is_team && self.find(side).is_some() {
                        side.value = Json::Array([side.clone()].into());
                    }
                    self.team(side);
                }
            }
        }
    }

    fn scenario(&self, node: &mut Node) {
        let mut known = Vec::new();
        for side in [&scenario::A, &scenario::B] {
            for actor in some(node, side) {
                let own = self
                    .find(actor.member(actor::SPECIES.name).map_or(actor, |species| &species.node))
                    .map_or(&[][..], |loadout| &loadout.moves);
                let mut extra = Vec::new();
                for step in some(actor, &actor::DOES) {
                    let Some(name) =
                        (if step.text().is_some() { Some(step) } else { step.member_mut(choice::MOVE.name) })
                    else {
                        continue;
                    };
                    self.spell_out(Kind::Move, name, own);
                    extra.extend(
                        name.text().map(String::from).filter(|id| !own.contains(id) && !extra.contains(id)),
                    );
                }
                for map in [&actor::PP, &actor::COOLDOWNS] {
                    if let Some(Node { value: Json::Object { members, .. }, .. }) = actor.member_mut(map.name)
                    {
                        for member in members {
                            if let Some(id) = full_id(&member.key, own) {
                                self.note(Kind::Move, &id, member.key_span, member.span());
                                member.key = id;
                            }
                        }
                    }
                }
                known.extend(self.member(actor, extra).into_iter().flat_map(|loadout| &loadout.moves));
            }
        }
        for list in [&scenario::HAPPENS, &scenario::NEVER] {
            let moves = some(node, list).iter_mut().filter_map(|choice| choice.member_mut(choice::MOVE.name));
            moves.for_each(|name| self.spell_out(Kind::Move, name, known.iter().copied()));
        }
    }
}
