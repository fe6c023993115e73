//! Plays one round from each monster's orders, as the referee of a game by post would.

mod reading;

use reading::{Awaited, MonsterOrders, Substitution};
use tiltyard_battle::Seating;
use tiltyard_battle::engine::{
    Choice, Chooser, Expected, Lineup, Prompt, Refused, Side, State, Stream, UnitId,
};
use tiltyard_game::ir::Game;
use tiltyard_game::ir::script::{ScriptChoice, Tag};
use tiltyard_syntax::diagnostic::{Diagnostic, Rule, and, counted, quoted};
use tiltyard_syntax::source::{Setting, Span};

use crate::legal::{Actor, Illegal, why_unusable};
use crate::names::{title, unit_of};

pub struct Ordered<'g> {
    orders: Vec<MonsterOrders<'g>>,
    seating: Seating,
    passes_if_illegal: bool,
    /// The second parts of pairs that make no move, each for its monster's next action.
    carried: Vec<(UnitId, Setting<ScriptChoice>)>,
    /// The turn that began last, and what the monsters were then about to do.
    intentions: (u32, Vec<Intention>),
    /// Where it did other than the plain order.
    remarks: Vec<String>,
    /// Why the battle was stopped, if it was.
    pub refusal: Option<Diagnostic>,
}

/// A monster's move for an action, before any substitution that waits for another's order. So two substitutions
/// cannot wait for each other, and it does not matter who is asked first.
struct Intention {
    unit: UnitId,
    /// Its place among the monster's moves.
    known: usize,
    targets: Vec<UnitId>,
}

impl<'g> Ordered<'g> {
    /// The game must have been compiled with orders. `lineups` are by team.
    pub fn new(
        game: &'g Game,
        lineups: &[Lineup<'g>; 2],
        seating: Seating,
        passes_if_illegal: bool,
    ) -> Result<Self, Box<Diagnostic>> {
        let (orders, actions) = (reading::read(game, lineups)?, game.rules.scheduler.rounds());
        let actions = actions.map_or(1, |rounds| rounds.actions as usize);
        let remarks = orders.iter().filter(|orders| orders.does.len() > actions).map(|orders| {
            format!(
                "a round has {}, so the rest of {}'s orders are not used",
                counted(actions, "action"),
                orders.monster
            )
        });
        Ok(Self {
            remarks: remarks.collect(),
            orders,
            seating,
            passes_if_illegal,
            carried: Vec::new(),
            intentions: (0, Vec::new()),
            refusal: None,
        })
    }

    /// Once the round is over, all that it did other than the plain orders.
    pub fn remarks(&self) -> impl Iterator<Item = String> {
        let idle = self.orders.iter().filter(|orders| !orders.has_acted && self.refusal.is_none());
        let idle = idle.map(|orders| format!("{} had no action, so its orders are not used", orders.monster));
        self.remarks.iter().cloned().chain(idle)
    }

    fn unit(&self, state: &State, tag: Tag) -> Option<UnitId> {
        unit_of(state, self.seating, tag)
    }

    fn remark(&mut self, actor: Actor, what: &str) {
        self.remarks.push(format!("in action {}, {} {what}", actor.state.action(), actor.title()));
    }

    fn refuse<T>(
        &mut self,
        span: Span,
        message: String,
        Illegal { rule, help, .. }: Illegal,
    ) -> Result<T, Refused> {
        let refusal = Diagnostic::new(Rule::IllegalChoice, span, message);
        self.refusal = Some(refusal.related(rule, "the rule is here").help(help));
        Err(Refused)
    }

    /// The place of a monster's own orders.
    fn own(&self, state: &State, unit: UnitId) -> Option<usize> {
        self.orders.iter().position(|orders| self.unit(state, orders.monster) == Some(unit))
    }

    /// The place of the orders of the monster that is to take this one's place.
    fn successor(&self, state: &State, unit: UnitId) -> Option<usize> {
        self.orders
            .iter()
            .position(|orders| orders.replaces.is_some_and(|tag| self.unit(state, tag) == Some(unit)))
    }

    fn holds(&self, actor: Actor, substitution: &Substitution) -> bool {
        let state = actor.state;
        let is_true = substitution.condition.is_none_or(|condition| {
            let frame = condition.tags.iter().map(|&tag| self.unit(state, tag)).collect();
            state.holds(&condition.expr, &frame, &mut Expected)
        });
        let is_ordered =
            |awaited| self.intentions.1.iter().any(|intention| self.fits(actor, awaited, intention));
        is_true && substitution.awaited.as_ref().is_none_or(is_ordered)
    }

    fn fits(&self, actor: Actor, awaited: &Awaited, Intention { unit, known, targets }: &Intention) -> bool {
        let state = actor.state;
        let Some(def) = state[*unit].moves.get(*known).map(|known| known.def) else { return false };
        let is_enemy = state[*unit].side != state[actor.unit].side;
        let is_awaited = |id| awaited.moves.contains(id);
        awaited.monster.map_or(is_enemy, |tag| self.unit(state, tag) == Some(*unit))
            && (awaited.moves.is_empty() || is_awaited(&def.id) || def.parts.iter().any(is_awaited))
            && awaited
                .target
                .is_none_or(|tag| self.unit(state, tag).is_some_and(|unit| targets.contains(&unit)))
            && awaited
                .condition
                .is_none_or(|test| state.holds(test, &state.plan_frame(*unit, def), &mut Expected))
    }

    /// The order that stands unless a substitution is made.
    fn plain_order(&self, actor: Actor, own: usize) -> Option<&Setting<ScriptChoice>> {
        let carried = self.carried.iter().find(|(unit, _)| *unit == actor.unit).map(|(_, order)| order);
        carried.or_else(|| self.orders[own].does.get((actor.state.action() as usize).checked_sub(1)?))
    }

    fn intention(&self, actor: Actor) -> Option<Intention> {
        let (state, unit) = (actor.state, actor.unit);
        let own = self.own(state, unit).filter(|_| self.successor(state, unit).is_none())?;
        let substitutions = self.orders[own].substitutions.iter();
        let made = substitutions.filter(|each| each.awaited.is_none() && self.holds(actor, each));
        let first_part = self.plain_order(actor, own).map(|order| match split(actor, &order.value) {
            Some([first, _]) => first,
            None => order.value.clone(),
        });
        let mut orders = made.map(|each| each.then.value.clone()).chain(first_part);
        let aimed = orders.find_map(|order| match actor.redirected(&order).unwrap_or(order) {
            ScriptChoice::Move { id, parts, targets } => actor.aimed(&id, &parts, &targets).ok().map(Some),
            _ => Some(None),
        })??;
        let mut targets = aimed.named;
        if aimed.def.max_targets != Some(targets.len()) {
            state.list_targets(unit, aimed.def.target, aimed.target, &mut Expected, &mut targets);
        }
        let known = state[unit].moves.iter().position(|known| std::ptr::eq(known.def, aimed.def))?;
        Some(Intention { unit, known, targets })
    }

    /// In an order, a pass is always legal.
    fn choice<'b>(&mut self, actor: Actor<'_, 'b>, order: &ScriptChoice) -> Result<Choice<'b>, Illegal> {
        let redirected = actor.redirected(order);
        let choice = match actor.choice(redirected.as_ref().unwrap_or(order)) {
            Err(_) if matches!(order, ScriptChoice::Pass) => Choice::WAIT,
            choice => choice?,
        };
        if let Some(order) = redirected {
            self.remark(actor, &format!("has a target that has fainted, so its order becomes `{order}`"));
        }
        Ok(choice)
    }

    fn substitute<'b>(&mut self, actor: Actor<'_, 'b>, own: usize) -> Option<Choice<'b>> {
        let holding = self.orders[own].substitutions.iter().filter(|each| self.holds(actor, each));
        for order in holding.map(|each| each.then.value.clone()).collect::<Vec<_>>() {
            match self.choice(actor, &order) {
                Ok(choice) => {
                    self.remark(actor, &format!("substitutes {order}"));
                    return Some(choice);
                }
                Err(Illegal { why, .. }) => self.remark(actor, &format!("cannot substitute {order}: {why}")),
            }
        }
        None
    }

    fn follow<'b>(&mut self, actor: Actor<'_, 'b>, own: usize) -> Result<Choice<'b>, Refused> {
        let (tag, action) = (self.orders[own].monster, actor.state.action());
        let order = self.plain_order(actor, own).cloned();
        self.carried.retain(|(unit, _)| *unit != actor.unit);
        if let Some(choice) = self.substitute(actor, own) {
            return Ok(choice);
        }
        let Some(mut order) = order else {
            let message = format!("{tag} has no order for action {action}");
            return self.refuse(self.orders[own].span, message, with_help(usable_moves(actor)));
        };
        if let Some([first, second]) = split(actor, &order.value) {
            self.remark(
                actor,
                &format!("cannot combine the parts of `{}`, so it uses one and then the other", order.value),
            );
            self.carried.push((actor.unit, Setting { value: second, ..order }));
            order.value = first;
        }
        match self.choice(actor, &order.value) {
            Ok(choice) => Ok(choice),
            Err(Illegal { why, .. }) if self.passes_if_illegal => {
                self.remark(actor, &format!("loses its action: {why}"));
                Ok(Choice::WAIT)
            }
            Err(illegal) => {
                let written = quoted(&order.value.to_string());
                let message = format!("{written} is not legal for {tag} in action {action}: {}", illegal.why);
                let help = format!(
                    "to rule it a lost action, write {{\"pass\": true}} in its place; {}",
                    usable_moves(actor)
                );
                self.refuse(order.span, message, Illegal { help, ..illegal })
            }
        }
    }
}

fn with_help(help: String) -> Illegal {
    Illegal { help, ..String::new().into() }
}

/// By name, and without each combo and target, of which there may be dozens.
fn usable_moves(actor: Actor) -> String {
    let offered = actor.prompt.into_iter().flat_map(|prompt| prompt.moves).map(|option| option.def);
    let (plain, derived): (Vec<_>, Vec<_>) = offered.partition(|def| def.parts.is_empty());
    let names = plain.into_iter().map(|def| actor.state.game.title(def).into_owned());
    let more = (!derived.is_empty()).then(|| counted(derived.len(), "derived move"));
    format!("the legal choices are {}", and(names.chain(more)))
}

/// The two moves of a pair that makes no other.
fn split(actor: Actor, order: &ScriptChoice) -> Option<[ScriptChoice; 2]> {
    let ScriptChoice::Move { id, parts, targets } = order else { return None };
    let ([first, second], true) = (&parts[..], id.is_empty() && actor.cannot_combine(parts)) else {
        return None;
    };
    Some([first, second].map(|id| ScriptChoice::Move {
        id: id.clone(),
        parts: Vec::new(),
        targets: targets.clone(),
    }))
}

impl Chooser for Ordered<'_> {
    fn act<'g>(
        &mut self,
        state: &State<'g>,
        prompt: &Prompt<'_, 'g>,
        _: &mut Stream,
    ) -> Result<Choice<'g>, Refused> {
        let actor = Actor { state, seating: self.seating, unit: prompt.actor, prompt: Some(prompt) };
        if !state.is_switch_phase() && self.intentions.0 != state.turn {
            let all =
                state.all_active().filter_map(|unit| self.intention(Actor { unit, prompt: None, ..actor }));
            self.intentions = (state.turn, all.collect());
        }
        if let Some(at) = self.successor(state, actor.unit) {
            let MonsterOrders { monster, span, .. } = self.orders[at];
            self.orders[at].replaces = None;
            return actor.choice(&ScriptChoice::Switch(monster.to_string())).or_else(|illegal| {
                let tag = self.seating.tag(&state[actor.unit]);
                let message = format!("{monster} cannot take the place of {tag}: {}", illegal.why);
                let help = format!("give {tag} orders of its own");
                self.refuse(span, message, Illegal { help, ..illegal })
            });
        }
        if state.is_switch_phase() {
            return Ok(Choice::PASS);
        }
        let own = self.own(state, actor.unit).inspect(|&own| self.orders[own].has_acted = true);
        if prompt.moves.is_empty() {
            let why = state[actor.unit].moves.iter().find_map(|known| {
                let why = why_unusable(state, state.why_unusable(actor.unit, known)?);
                Some(format!(" ({} {why})", state.game.title(known.def)))
            });
            self.remark(
                actor,
                &format!("can use no move{}, so its order is skipped", why.unwrap_or_default()),
            );
            return Ok(Choice::PASS);
        }
        let Some(own) = own else {
            let message = format!("{} is on the field, and has no orders", actor.title());
            return self.refuse(self.orders[0].span, message, with_help(usable_moves(actor)));
        };
        self.follow(actor, own)
    }

    fn replace(
        &mut self,
        state: &State,
        side: Side,
        candidates: &[UnitId],
        _: &mut Stream,
    ) -> Result<UnitId, Refused> {
        let entrant = |orders: &MonsterOrders| {
            self.unit(state, orders.monster).filter(|unit| candidates.contains(unit))
        };
        let fallen =
            state.members(side).filter(|&unit| state[unit].is_fainted() && state[unit].slot.is_some());
        let successors = fallen.filter_map(|unit| Some((state[unit].slot, self.successor(state, unit)?)));
        let named = successors.filter_map(|(slot, at)| Some((slot, at, entrant(&self.orders[at])?))).min();
        let any = || self.orders.iter().filter(|orders| orders.replaces.is_none()).find_map(entrant);
        let chosen =
            named.map(|(.., unit)| unit).or_else(any).or((candidates.len() == 1).then(|| candidates[0]));
        named.into_iter().for_each(|(_, at, _)| self.orders[at].replaces = None);
        chosen.map(Ok).unwrap_or_else(|| {
            let message = format!("no order says who comes in for team {}", self.seating.team(side).letter());
            let titles = candidates.iter().map(|&unit| title(state, self.seating, unit));
            let help = format!("give orders to one of {}", and(titles));
            self.refuse(self.orders[0].span, message, with_help(help))
        })
    }
}
