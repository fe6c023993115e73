//! Plays one round from each monster's orders, as the referee of a game by post would.

use tiltyard_battle::engine::{Choice, Chooser, Expected, Prompt, Refused, Side, State, Stream, UnitId};
use tiltyard_battle::{Seating, TeamId};
use tiltyard_game::ir::script::{Orders, ScriptChoice, Tag};
use tiltyard_game::ir::suite::Assertion;
use tiltyard_game::vocabulary::MoveTarget;
use tiltyard_syntax::diagnostic::{Diagnostic, Rule, quoted};
use tiltyard_syntax::source::{Setting, Span};

use crate::Offers;
use crate::offers::are_same_parts;

pub struct Ordered<'s> {
    orders: &'s [Orders<Assertion>],
    seating: Seating,
    /// The second parts of pairs that make no move, each for its monster's next action.
    carried: Vec<(UnitId, Setting<ScriptChoice>)>,
    /// Where it did other than the plain order.
    pub remarks: Vec<String>,
    /// Why the battle was stopped, if it was.
    pub refusal: Option<Diagnostic>,
}

impl<'s> Ordered<'s> {
    /// `orders` is not empty.
    pub fn new(orders: &'s [Orders<Assertion>], seating: Seating) -> Self {
        Self { orders, seating, carried: Vec::new(), remarks: Vec::new(), refusal: None }
    }

    fn unit(&self, state: &State, tag: Tag) -> Option<UnitId> {
        state
            .members_and_summons(self.seating.side(TeamId::BOTH[tag.team]))
            .find(|&unit| state[unit].identity.place == tag.place)
    }

    fn refuse<T>(&mut self, span: Span, message: String, help: String) -> Result<T, Refused> {
        self.refusal = Some(Diagnostic::new(Rule::IllegalChoice, span, message).help(help));
        Err(Refused)
    }

    /// The orders of the monster that is to take this one's place.
    fn successor(&self, state: &State, unit: UnitId) -> Option<&'s Orders<Assertion>> {
        self.orders
            .iter()
            .find(|orders| orders.replaces.is_some_and(|tag| self.unit(state, tag.value) == Some(unit)))
    }

    fn order(
        &mut self,
        state: &State,
        actor: UnitId,
        orders: &Orders<Assertion>,
        offers: &Offers<Choice>,
    ) -> Option<Setting<ScriptChoice>> {
        let carried = self.carried.extract_if(.., |(unit, _)| *unit == actor).last().map(|(_, order)| order);
        let applies = |(test, then): &&(Setting<Assertion>, Setting<ScriptChoice>)| {
            let frame = test.value.tags.iter().map(|&tag| self.unit(state, tag)).collect();
            state.holds(&test.value.expr, &frame, &mut Expected)
                && offers.find(&self.aimed(state, &then.value)).is_some()
        };
        if let Some((_, then)) = orders.substitutions.iter().find(applies) {
            self.remarks.push(format!(
                "in action {}, {} substitutes {}",
                state.action(),
                orders.monster.value,
                then.value
            ));
            return Some(then.clone());
        }
        let order = carried.or_else(|| orders.does.get(state.action() as usize - 1).cloned())?;
        let ScriptChoice::Move { id, parts, target } = &order.value else { return Some(order) };
        let is_made =
            state[actor].moves.iter().any(|known| are_same_parts(parts, &state.game.part_ids(known.def)));
        let ([first, second], false) = (&parts[..], is_made || !id.is_empty()) else { return Some(order) };
        let alone = |id: &String| Setting {
            value: ScriptChoice::Move { id: id.clone(), parts: Vec::new(), target: target.clone() },
            ..order
        };
        self.remarks.push(format!(
            "{} and {} make no move of {}'s, so it uses one and then the other",
            quoted(first),
            quoted(second),
            orders.monster.value
        ));
        self.carried.push((actor, alone(second)));
        Some(alone(first))
    }

    /// A move at a monster that has fainted goes to the first that is left on that side.
    fn aimed(&self, state: &State, order: &ScriptChoice) -> ScriptChoice {
        let mut order = order.clone();
        if let ScriptChoice::Move { id, target: Some(tag), .. } = &mut order
            && let Some(unit) = Tag::parse(tag).and_then(|tag| self.unit(state, tag))
            && state[unit].is_fainted()
            && !state
                .game
                .moves
                .iter()
                .any(|def| state.game.texts[def.label.id] == **id && def.target == MoveTarget::FaintedAlly)
            && let Some(other) = state.active(state[unit].side).next()
        {
            *tag = self.seating.tag(&state[other]);
        }
        order
    }
}

impl Chooser for Ordered<'_> {
    fn act<'g>(
        &mut self,
        state: &State<'g>,
        prompt: &Prompt<'_, 'g>,
        _: &mut Stream,
    ) -> Result<Choice<'g>, Refused> {
        let (actor, offers) = (prompt.actor, Offers::of_prompt(state, prompt, self.seating));
        let (tag, action) = (self.seating.tag(&state[actor]), state.action());
        if let Some(successor) = self.successor(state, actor) {
            let message = format!("{} cannot take the place of {tag} now", successor.monster.value);
            let help = if state.is_trapped(actor) { format!("{tag} is trapped") } else { offers.help() };
            let switch = offers.find(&ScriptChoice::Switch(successor.monster.value.to_string()));
            return switch.map_or_else(|| self.refuse(successor.monster.span, message, help), Ok);
        }
        if prompt.moves.is_empty() {
            return Ok(Choice::PASS);
        }
        let Some(orders) =
            self.orders.iter().find(|orders| self.unit(state, orders.monster.value) == Some(actor))
        else {
            return self.refuse(
                self.orders[0].monster.span,
                format!("{tag} is on the field, and has no orders"),
                offers.help(),
            );
        };
        let Some(order) = self.order(state, actor, orders, &offers) else {
            return self.refuse(
                orders.monster.span,
                format!("{tag} has no order for action {action}"),
                offers.help(),
            );
        };
        offers.find(&self.aimed(state, &order.value)).map_or_else(
            || {
                self.refuse(
                    order.span,
                    format!("{} is not legal for {tag} in action {action}", quoted(&order.value.to_string())),
                    offers.help(),
                )
            },
            Ok,
        )
    }

    fn replace(
        &mut self,
        state: &State,
        side: Side,
        candidates: &[UnitId],
        _: &mut Stream,
    ) -> Result<UnitId, Refused> {
        let entrant = |orders: &Orders<Assertion>| {
            self.unit(state, orders.monster.value).filter(|unit| candidates.contains(unit))
        };
        let fallen =
            state.members(side).filter(|&unit| state[unit].is_fainted() && state[unit].slot.is_some());
        let named =
            fallen.filter_map(|unit| Some((state[unit].slot, entrant(self.successor(state, unit)?)?))).min();
        let any = || self.orders.iter().filter(|orders| orders.replaces.is_none()).find_map(entrant);
        let chosen =
            named.map(|(_, unit)| unit).or_else(any).or((candidates.len() == 1).then(|| candidates[0]));
        let message = format!("no order says who comes in for team {}", self.seating.team(side).letter());
        let help = format!(
            "give orders to one of {}",
            candidates.iter().map(|&unit| self.seating.tag(&state[unit])).collect::<Vec<_>>().join(", ")
        );
        chosen.map_or_else(|| self.refuse(self.orders[0].monster.span, message, help), Ok)
    }
}
