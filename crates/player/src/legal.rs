//! Holds a written choice to what is on offer, and says why if it is not there.

use tiltyard_battle::Seating;
use tiltyard_battle::engine::{Choice, Expected, Prompt, State, UnitId, WhyUnusable};
use tiltyard_game::ir::script::ScriptChoice;
use tiltyard_game::ir::{Move, MoveId};
use tiltyard_game::vocabulary::MoveTarget;
use tiltyard_syntax::diagnostic::{and, counted, listed, quoted};
use tiltyard_syntax::source::Span;

use crate::names::{self, Roster, title, unit_of};

/// A choice that is not on offer.
#[derive(Debug)]
pub struct Illegal {
    pub why: String,
    /// The place in the game's files that forbids it, if `why` cannot say it all.
    pub rule: Option<Span>,
    /// Lists the choices that are.
    pub help: String,
}

impl From<String> for Illegal {
    fn from(why: String) -> Self {
        Self { why, rule: None, help: String::new() }
    }
}

impl Illegal {
    fn among(self, choices: impl Iterator<Item = ScriptChoice>) -> Self {
        let names: Vec<_> = choices.map(|choice| choice.to_string()).collect();
        Self { help: format!("the legal choices are {}", listed(names.iter().map(String::as_str))), ..self }
    }
}

pub fn legal_choice<'g>(
    state: &State<'g>,
    prompt: &Prompt<'_, 'g>,
    seating: Seating,
    written: &ScriptChoice,
) -> Result<Choice<'g>, Illegal> {
    Actor { state, seating, unit: prompt.actor, prompt: Some(prompt) }.choice(written)
}

/// `candidates` is not empty.
pub fn legal_entrant(
    state: &State,
    candidates: &[UnitId],
    seating: Seating,
    written: &ScriptChoice,
) -> Result<UnitId, Illegal> {
    let team = seating.team(state[candidates[0]].side) as usize;
    let entrant = match written {
        ScriptChoice::Send(text) => find_unit(state, seating, text, Some(team)).and_then(|unit| {
            if candidates.contains(&unit) {
                Ok(unit)
            } else {
                Err(why_not_entering(state, seating, unit, team))
            }
        }),
        _ => Err("a monster must be sent in".into()),
    };
    let offers = candidates.iter().map(|&unit| ScriptChoice::Send(seating.tag(&state[unit])));
    entrant.map_err(|why| Illegal::from(why).among(offers))
}

/// With the move as its subject.
pub fn why_unusable(state: &State, why: WhyUnusable) -> String {
    let texts = &state.game.texts;
    match why {
        WhyUnusable::NoPp => "has no PP left".into(),
        WhyUnusable::NoneLeft => "is used up".into(),
        WhyUnusable::Cooldown(turns) => format!("is on cooldown for {}", counted(turns as usize, "turn")),
        WhyUnusable::Unmet(_) => "requires something that does not hold".into(),
        WhyUnusable::TooCostly { resource, cost, left } => {
            format!("costs {cost} {}, with only {left} left", &texts[resource.label.name])
        }
        WhyUnusable::Restricted(status) => format!("is blocked by {}", &texts[status.passive.label.name]),
        WhyUnusable::NoTarget => "has no target".into(),
        WhyUnusable::Blocked(field) => format!("is blocked by {}", &texts[field.passive.label.name]),
    }
}

fn find_unit(state: &State, seating: Seating, text: &str, team: Option<usize>) -> Result<UnitId, String> {
    let tag = Roster::of_state(state, seating).find(text, team)?;
    unit_of(state, seating, tag).ok_or_else(|| format!("there is no monster {tag}"))
}

fn why_not_entering(state: &State, seating: Seating, unit: UnitId, team: usize) -> String {
    let why = match &state[unit] {
        monster if seating.team(monster.side) as usize != team => "is on the other team",
        monster if monster.is_fainted() => "has fainted",
        monster if monster.is_active() => "is on the field already",
        _ => "is coming in for another",
    };
    format!("{} {why}", title(state, seating, unit))
}

/// A move that can be used, and whom it is aimed at.
pub(crate) struct Aimed<'g> {
    pub def: &'g Move,
    /// For a move whose target is chosen.
    pub target: Option<UnitId>,
    /// For one with `maxTargets`.
    pub named: Vec<UnitId>,
}

/// A monster that has a choice to make.
#[derive(Clone, Copy)]
pub(crate) struct Actor<'a, 'g> {
    pub state: &'a State<'g>,
    pub seating: Seating,
    pub unit: UnitId,
    /// `None` if it is not the one that is being asked.
    pub prompt: Option<&'a Prompt<'a, 'g>>,
}

impl<'g> Actor<'_, 'g> {
    pub fn title(&self) -> String {
        title(self.state, self.seating, self.unit)
    }

    /// Adds the legal choices.
    fn illegal(&self, why: Illegal) -> Illegal {
        let Self { state, seating, unit, prompt } = *self;
        let Some(prompt) = prompt else { return why };
        let (tag, mut offers) = (|unit| seating.tag(&state[unit]), Vec::new());
        for option in prompt.moves {
            offers.extend(state.aims(unit, option.def, &mut Vec::new()).map(|target| ScriptChoice::Move {
                id: state.game.texts[option.def.label.id].into(),
                parts: state.game.part_ids(option.def).into_iter().map(String::from).collect(),
                targets: target.map(tag).into_iter().collect(),
            }));
        }
        offers.extend(prompt.pass(state).map(|_| ScriptChoice::Pass));
        offers.extend(prompt.switches(state).map(|unit| ScriptChoice::Switch(tag(unit))));
        why.among(offers.into_iter())
    }

    pub fn choice(&self, written: &ScriptChoice) -> Result<Choice<'g>, Illegal> {
        let choice = match written {
            ScriptChoice::Move { id, parts, targets } => {
                self.aimed(id, parts, targets).and_then(|aimed| self.use_of(&aimed))
            }
            ScriptChoice::Switch(text) => self.entrant(text).map(Choice::switch_to).map_err(Illegal::from),
            ScriptChoice::Pass if let Some(pass) = self.prompt.and_then(|prompt| prompt.pass(self.state)) => {
                Ok(pass)
            }
            ScriptChoice::Pass => Err(format!("{} has a move to use", self.title()).into()),
            ScriptChoice::Send(_) => Err("no replacement is asked for".to_string().into()),
        };
        choice.map_err(|why| self.illegal(why))
    }

    fn use_of(&self, Aimed { def, target, named }: &Aimed<'g>) -> Result<Choice<'g>, Illegal> {
        let option = self.prompt.and_then(|prompt| prompt.moves.iter().find(|on| std::ptr::eq(on.def, *def)));
        let choice = option.and_then(|&option| Choice::use_move(option, *target).naming(self.state, named));
        choice.ok_or_else(|| "targets cannot be named among so many monsters".to_string().into())
    }

    fn entrant(&self, text: &str) -> Result<UnitId, String> {
        let Self { state, seating, unit, prompt } = *self;
        let (team, rules) = (seating.team(state[unit].side) as usize, &state.game.rules);
        let entrant = find_unit(state, seating, text, Some(team))?;
        if prompt.is_some_and(|prompt| prompt.switches(state).any(|offered| offered == entrant)) {
            return Ok(entrant);
        }
        let has_switch_phase = rules.scheduler.rounds().is_some_and(|rounds| rounds.has_switch_phase);
        Err(match state[unit].statuses.iter().find(|held| held.def.traps) {
            _ if !rules.switching => "the rules allow no switching".into(),
            Some(held) => {
                format!("{} is trapped by {}", self.title(), &state.game.texts[held.def.passive.label.name])
            }
            None if state.bench(state[unit].side).any(|benched| benched == entrant)
                && has_switch_phase
                && !state.is_switch_phase() =>
            {
                "a monster can switch only between two rounds".into()
            }
            None => why_not_entering(state, seating, entrant, team),
        })
    }

    pub fn aimed(&self, id: &str, parts: &[String], targets: &[String]) -> Result<Aimed<'g>, Illegal> {
        let def = self.usable(self.moves_named(id, parts)?)?;
        let mut options = Vec::new();
        self.state.list_target_options(self.unit, def, &mut options);
        if options.is_empty() {
            Ok(Aimed { def, target: None, named: self.named_targets(def, targets)? })
        } else {
            Ok(Aimed { def, target: Some(self.target(def, &options, targets)?), named: Vec::new() })
        }
    }

    /// Its own, and any that it is offered for want of those.
    fn moves(&self) -> impl Iterator<Item = &'g Move> + Clone {
        let known = || self.state[self.unit].moves.iter().map(|known| known.def);
        let offered = self.prompt.and_then(|prompt| prompt.moves.last()).map(|option| option.def);
        known().chain(offered.filter(|&def| !known().any(|own| std::ptr::eq(own, def))))
    }

    fn lacks(&self, text: &str) -> String {
        let game = self.state.game;
        let near = names::suggestion(game, text, self.moves().map(|def| def.label));
        match names::entries(game, text, game.moves.iter().map(|def| (def, def.label))).first() {
            Some(def) => format!("{} does not know {}{near}", self.title(), game.title(def)),
            None => format!("there is no move {}{near}", quoted(text)),
        }
    }

    fn parts(&self, parts: &[String]) -> Result<Vec<MoveId>, String> {
        let own = self.moves().filter(|def| def.parts.is_empty()).map(|def| (def.id, def.label));
        let find = |part: &String| names::entries(self.state.game, part, own.clone()).first().copied();
        parts.iter().map(|part| find(part).ok_or_else(|| self.lacks(part))).collect()
    }

    fn made_of(&self, parts: Vec<MoveId>) -> impl Iterator<Item = &'g Move> + Clone {
        self.moves().filter(move |def| def.parts[..] == parts[..] || def.parts.iter().rev().eq(&parts))
    }

    /// Whether it knows these moves, and they make no other.
    pub fn cannot_combine(&self, parts: &[String]) -> bool {
        self.parts(parts).is_ok_and(|parts| self.made_of(parts).next().is_none())
    }

    /// There is at least one.
    fn moves_named(&self, id: &str, parts: &[String]) -> Result<Vec<&'g Move>, Illegal> {
        let (game, parts) = (self.state.game, self.parts(parts)?);
        let made = self.made_of(parts.clone()).map(|def| (def, def.label));
        let is_unnamed = id.is_empty() && !parts.is_empty();
        let found =
            if is_unnamed { made.map(|(def, _)| def).collect() } else { names::entries(game, id, made) };
        if !found.is_empty() {
            return Ok(found);
        }
        let named = names::entries(game, id, game.moves.iter().map(|def| (def, def.label)));
        let pattern = named.into_iter().find(|def| def.recipe.is_some());
        let parts = and(parts.iter().map(|&part| game.title(&game.moves[part])));
        let why = match pattern {
            None if !is_unnamed && (parts.is_empty() || self.parts(&[id.into()]).is_err()) => self.lacks(id),
            None if !is_unnamed => format!("{} is not made of other moves", quoted(id)),
            None => format!("{} can make no move of {parts}", self.title()),
            Some(def) if parts.is_empty() => {
                format!("{} is made of other moves, which go under `of`", game.title(def))
            }
            Some(def) => format!("{} cannot make {} of {parts}", self.title(), game.title(def)),
        };
        Err(Illegal { rule: pattern.filter(|_| !parts.is_empty()).and_then(|def| def.span), ..why.into() })
    }

    fn why_unusable(&self, def: &Move) -> Option<WhyUnusable<'g>> {
        let known = self.state[self.unit].moves.iter().find(|known| std::ptr::eq(known.def, def))?;
        self.state.why_unusable(self.unit, known)
    }

    /// The one of these, which are not none, that it can use.
    fn usable(&self, moves: Vec<&'g Move>) -> Result<&'g Move, Illegal> {
        let (state, game) = (self.state, self.state.game);
        let is_usable = |def: &&Move| match self.prompt {
            Some(prompt) => prompt.moves.iter().any(|option| std::ptr::eq(option.def, *def)),
            None => self.why_unusable(def).is_none(),
        };
        let mut usable: Vec<_> = moves.iter().copied().filter(is_usable).collect();
        usable.dedup_by_key(|def| def.id);
        match (&usable[..], self.why_unusable(moves[0])) {
            (&[only], _) => Ok(only),
            ([], Some(why)) if !state.is_switch_phase() => Err(Illegal {
                rule: if let WhyUnusable::Unmet(def) = why { def.requires_span } else { None },
                ..format!("{} {}", game.title(moves[0]), why_unusable(state, why)).into()
            }),
            ([], _) if state.is_in_camp() => {
                Err(format!("{} cannot use {} between two encounters", self.title(), game.title(moves[0]))
                    .into())
            }
            ([], _) => Err("between two rounds a monster can only switch or stay".to_string().into()),
            _ => {
                let ids = listed(usable.iter().map(|def| &game.texts[def.label.id]));
                Err(format!("it could be any of {ids}; write the id under `move`").into())
            }
        }
    }

    /// It may be left out where there is one option, or one enemy among the options.
    fn target(&self, def: &Move, options: &[UnitId], targets: &[String]) -> Result<UnitId, String> {
        let (state, name) = (self.state, self.state.game.title(def));
        let enemies: Vec<_> =
            options.iter().copied().filter(|&unit| state[unit].side != state[self.unit].side).collect();
        match (targets, options, &enemies[..]) {
            ([], &[only], _) | ([], _, &[only]) => Ok(only),
            ([], ..) => {
                let titles = options.iter().map(|&unit| title(state, self.seating, unit));
                Err(format!("{name} needs a `target`, among {}", and(titles)))
            }
            ([text], ..) => self.among(def, options, text),
            _ => Err(format!("{name} takes one target")),
        }
    }

    /// They are ignored where there is nothing to choose.
    fn named_targets(&self, def: &Move, targets: &[String]) -> Result<Vec<UnitId>, String> {
        use MoveTarget::*;
        let (Some(most), All | AllEnemies | AllAllies | Team) = (def.max_targets, def.target) else {
            return Ok(Vec::new());
        };
        let (mut options, mut named) = (Vec::new(), Vec::new());
        self.state.list_targets(self.unit, def.target, None, &mut Expected, &mut options);
        for text in targets {
            let target = self.among(def, &options, text)?;
            if named.contains(&target) {
                return Err(format!("{} is named twice", title(self.state, self.seating, target)));
            }
            named.push(target);
        }
        if named.len() > most {
            return Err(format!("{} takes at most {}", self.state.game.title(def), counted(most, "target")));
        }
        Ok(named)
    }

    fn among(&self, def: &Move, options: &[UnitId], text: &str) -> Result<UnitId, String> {
        let target = find_unit(self.state, self.seating, text, None)?;
        let (unit, monster) = (&self.state[target], title(self.state, self.seating, target));
        Err(match def.target {
            _ if options.contains(&target) => return Ok(target),
            MoveTarget::FaintedAlly => format!("{} cannot revive {monster}", self.state.game.title(def)),
            _ if unit.is_fainted() => format!("{monster} has fainted"),
            _ if !unit.is_active() => format!("{monster} is on the bench"),
            _ => format!("{} cannot be aimed at {monster}", self.state.game.title(def)),
        })
    }

    /// The order with another target in place of one that has fainted: the first that is left on that side, or for a
    /// move with `maxTargets` none. `None` if nothing is to be changed.
    pub fn redirected(&self, order: &ScriptChoice) -> Option<ScriptChoice> {
        let (Self { state, seating, .. }, ScriptChoice::Move { id, parts, targets }) = (*self, order) else {
            return None;
        };
        let def =
            *self.moves_named(id, parts).ok()?.first().filter(|def| def.target != MoveTarget::FaintedAlly)?;
        let mut options = Vec::new();
        state.list_target_options(self.unit, def, &mut options);
        let fallen = |text: &String| {
            find_unit(state, seating, text, None).ok().filter(|&unit| state[unit].is_fainted())
        };
        let left = match &targets[..] {
            _ if options.is_empty() && def.max_targets.is_some() => {
                targets.iter().filter(|text| fallen(text).is_none()).cloned().collect()
            }
            [only] => {
                let side = state[fallen(only)?].side;
                vec![seating.tag(&state[options.into_iter().find(|&unit| state[unit].side == side)?])]
            }
            _ => return None,
        };
        (left != *targets).then(|| ScriptChoice::Move { id: id.clone(), parts: parts.clone(), targets: left })
    }
}
