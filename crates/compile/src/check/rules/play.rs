//! What is in play in a game: the entries that a battle can reach, what gives each, and what formulas test for.

use std::collections::{HashMap, HashSet};

use tiltyard_game::vocabulary::{
    EffectKind, Event, Holder, Kind, MoveTarget, OneMove, Role, Selector, Slot, StatusKind, effect,
};

use super::Context;
use super::reachability::{Place, all_places, brought_by, closure, entry, places};
use crate::ast::{Effect, Entry, MaybeExt, Move, Rules, Setup, Trigger};
use crate::check::{Meaning, Typed};

pub struct Play<'a> {
    setup: &'a Setup,
    pub rules: &'a Rules,
    pub reached: HashSet<Place>,
    /// What a battle can have without any effect: by a species, a team, the rules or a grant.
    pub had_from_start: HashSet<Place>,
    givers: HashMap<Place, Vec<Giver<'a>>>,
    effects: HashSet<EffectKind>,
    events: HashSet<Event>,
    /// The ids that formulas test for, each with the monster that is asked about, if there is one.
    tested: HashSet<(Kind, &'a str, Option<Role>)>,
    /// Whether an effect can be aimed at a monster on the bench.
    pub reaches_bench: bool,
}

/// An effect that applies a status, sets a field or uses a move.
#[derive(Clone, Copy)]
pub struct Giver<'a> {
    pub holder: Place,
    pub trigger: &'a Trigger,
    pub effect: &'a Effect,
    pub is_delayed: bool,
}

impl Giver<'_> {
    /// Whether it gives to the monster whose trigger it is in.
    pub fn is_on_owner(&self, setup: &Setup) -> bool {
        let is_aimed_at_user = || {
            self.holder.0 == Kind::Move && setup.moves[self.holder.1].target.value() == Some(MoveTarget::User)
        };
        match self.trigger.plain_role(self.trigger.target_of(self.effect)) {
            Some(Role::Owner) => true,
            role => role == Some(Role::Other) && is_aimed_at_user(),
        }
    }
}

impl<'a> Play<'a> {
    pub fn new(cx: &Context<'a>, rules: &'a Rules) -> Self {
        let (setup, roots) = (cx.setup, roots(cx, rules));
        let granted = setup.passives().flat_map(|passive| &passive.grants).flat_map(|grant| &grant.status);
        let mut play = Self {
            setup,
            rules,
            had_from_start: roots.iter().copied().chain(places(cx, Kind::Status, granted)).collect(),
            reached: closure(roots, |place| brought_by(cx, place)),
            givers: HashMap::new(),
            effects: HashSet::new(),
            events: HashSet::new(),
            tested: HashSet::new(),
            reaches_bench: false,
        };
        for (holder, trigger) in play.triggers().collect::<Vec<_>>() {
            play.events.extend(trigger.event.value());
            for (effect, is_delayed) in trigger.all_effects() {
                play.effects.insert(effect.kind.value);
                play.reaches_bench |= [&effect::TARGET, &effect::TO].into_iter().any(|key| {
                    matches!(effect.get(key).value(), Some(Selector::Party | Selector::LowestHpTeammate))
                });
                if let Some((kind, key)) = effect.kind.value.facts().brings
                    && let Some(at) = cx.symbols.find_name(kind, &effect.get(key))
                {
                    play.givers.entry((kind, at)).or_default().push(Giver {
                        holder,
                        trigger,
                        effect,
                        is_delayed,
                    });
                }
            }
        }
        for (formula, typed) in setup.formulas.iter().zip(cx.formulas) {
            for (node, (kind, id, _)) in typed.nodes().filter_map(|node| Some((node, node.tested_id()?))) {
                let role = node.children().iter().find_map(|child| match child.meaning {
                    Meaning::Monster(role) => Some(formula.place.plain_role(role)),
                    _ => None,
                });
                play.tested.extend([(kind, id, None), (kind, id, role)]);
            }
        }
        play
    }

    /// The entries in play, in the order of their files.
    pub fn entries(&self) -> impl Iterator<Item = (Place, &'a Entry, &'a [Trigger])> {
        all_places(self.setup)
            .filter(|place| self.reached.contains(place))
            .filter_map(|place| entry(self.setup, place).map(|(entry, triggers)| (place, entry, triggers)))
    }

    pub fn triggers(&self) -> impl Iterator<Item = (Place, &'a Trigger)> {
        self.entries().flat_map(|(place, _, triggers)| triggers.iter().map(move |trigger| (place, trigger)))
    }

    pub fn effects(&self) -> impl Iterator<Item = &'a Effect> {
        self.triggers().flat_map(|(_, trigger)| trigger.all_effects()).map(|(effect, _)| effect)
    }

    pub fn moves(&self) -> impl Iterator<Item = &'a Move> {
        let moves = self.setup.moves.iter().enumerate();
        moves.filter(|&(at, _)| self.reached.contains(&(Kind::Move, at))).map(|(_, a_move)| a_move)
    }

    /// The formulas of the rules, of the priority lists, and of the entries in play.
    pub fn formulas(&self, typed: &'a [Typed]) -> impl Iterator<Item = (Option<Event>, Holder, &'a Typed)> {
        let setup = self.setup;
        setup.formulas.iter().zip(typed).filter_map(move |(formula, typed)| {
            let (site, span) = (formula.place.site, formula.expr.span);
            let has = |kind| formula.entry.is_some_and(|at| self.reached.contains(&(kind, at)));
            let is_in_play = match site.holder {
                Holder::Game if matches!(formula.place.slot, Slot::Rule | Slot::Encounter) => true,
                Holder::Game => span.file == self.rules.span.file && formula.place.slot != Slot::Scenario,
                Holder::Move => has(Kind::Move),
                Holder::Ability => has(Kind::Ability),
                Holder::Item => has(Kind::Item),
                Holder::Status => has(Kind::Status),
                Holder::Field => has(Kind::Field),
            };
            is_in_play.then_some((site.event, site.holder, typed))
        })
    }

    pub fn givers(&self, place: Place) -> &[Giver<'a>] {
        self.givers.get(&place).map_or(&[], Vec::as_slice)
    }

    /// Whether a status or a field comes only from moves, as they are used.
    pub fn comes_only_from_moves(&self, place: Place) -> bool {
        !self.had_from_start.contains(&place)
            && self.givers(place).iter().all(|giver| giver.holder.0 == Kind::Move && !giver.is_delayed)
    }

    pub fn has_effect(&self, kinds: &[EffectKind]) -> bool {
        kinds.iter().any(|kind| self.effects.contains(kind))
    }

    pub fn hears(&self, events: &[Event]) -> bool {
        events.iter().any(|event| self.events.contains(event))
    }

    /// Whether a formula tests for the id: of that monster, or with `None` in any way.
    pub fn tests_for(&self, kind: Kind, id: &'a str, role: Option<Role>) -> bool {
        self.tested.contains(&(kind, id, role))
    }
}

fn roots(cx: &Context, rules: &Rules) -> Vec<Place> {
    let setup = cx.setup;
    let moves = setup
        .species
        .iter()
        .flat_map(|species| &species.moves)
        .chain(&rules.fallback_move)
        .chain(&rules.commands);
    let mut roots: Vec<_> = places(cx, Kind::Move, moves).collect();
    roots.extend(places(cx, Kind::Ability, setup.species.iter().flat_map(|species| &species.abilities)));
    roots.extend(places(cx, Kind::Field, setup.start_fields().flat_map(|start| &start.field)));
    let enemies = || setup.free_teams().flat_map(|team| &team.members);
    let rewards =
        setup.campaigns.iter().flat_map(|own| own.interludes()).flat_map(|own| own.rewards.iter().flatten());
    let consumables = setup.all_teams().flat_map(|team| &team.bag).chain(rewards).map(|(id, _)| id);
    roots.extend(places(cx, Kind::Move, enemies().flat_map(|member| &member.moves).chain(consumables)));
    roots.extend(places(cx, Kind::Ability, enemies().flat_map(|member| &member.ability)));
    roots.extend(places(cx, Kind::Item, enemies().flat_map(|member| &member.item)));
    roots.extend(places(cx, Kind::Status, setup.phases().flat_map(|phase| &phase.statuses)));
    let may_call_any = setup.effects().any(|of| of.get(&effect::PICK).value() == Some(OneMove::Any));
    roots.extend(all_places(setup).filter(|&(kind, at)| match kind {
        Kind::Move => may_call_any,
        Kind::Item => rules.held_items.value() == Some(true),
        Kind::Status => setup.statuses[at].kind.value() == Some(StatusKind::Attachment),
        Kind::Field => setup.fields[at].selectable.value() == Some(true),
        _ => false,
    }));
    roots
}
