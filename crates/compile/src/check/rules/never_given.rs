//! A test for, or the removal of, something that nothing in play gives.

use std::collections::HashSet;

use tiltyard_game::vocabulary::{
    EffectKind, Event, Function, Holder, Kind, MonsterField, MoveField, StatusKind, Type, TypePick, Variable,
    Word, effect,
};
use tiltyard_syntax::diagnostic::{Diagnostic, Rule, quoted};
use tiltyard_syntax::source::Span;

use super::play::Play;
use super::reachability::entry;
use super::{Context, Doc, Example};
use crate::ast::{Effect, Value};
use crate::check::{Meaning, Typed};

pub(super) const DOC: Doc = Doc {
    rule: Rule::NeverGiven,
    why: "The id exists, but no battle can have it: no effect in play applies the status or sets the field, no move in play has the flag, the type or the category, no monster has the type or the ability. The same goes for a shield, a counter, a charge or a critical hit that nothing gives. Often the entry that was to give it names another.",
    example: Some(Example {
        file: "Items.json",
        bad: r#"{"id": "charm", "triggers": [{"on": "modifyDamageTaken", "condition": "move.type == 'mud'", "effects": [{"type": "multiplyDamage", "value": 0.5}]}]}"#,
        good: r#"{"id": "charm", "triggers": [{"on": "modifyDamageTaken", "condition": "move.type == 'sun'", "effects": [{"type": "multiplyDamage", "value": 0.5}]}]}"#,
    }),
    fix: None,
};

pub(super) fn check<'a>(cx: &mut Context<'a>, play: &Play<'a>) {
    let given = Given::new(cx, play);
    let mut findings = Vec::new();
    for (event, holder, typed) in play.formulas(cx.formulas) {
        findings.extend(typed.nodes().filter_map(|node| given.in_formula(cx, play, node, event, holder)));
    }
    findings.extend(play.effects().filter_map(|of| given.in_effect(cx, play, of)));
    findings.into_iter().for_each(|finding| cx.report(finding));
}

/// What the entries in play have between them, besides their ids.
struct Given {
    /// The types, the categories and the flags of moves and strikes; the kinds and the flags of statuses; the groups of fields.
    traits: HashSet<(Kind, String)>,
    monster_types: HashSet<String>,
    /// The statuses whose counter can be above 0.
    counted: HashSet<usize>,
    /// Whether a move's type or category is a formula, which may give any.
    has_varying_moves: bool,
    has_charges: bool,
    has_crits: bool,
}

impl Given {
    fn new(cx: &Context, play: &Play) -> Self {
        let (setup, mut traits, mut counted) = (cx.setup, HashSet::new(), HashSet::new());
        for a_move in play.moves() {
            let flags = a_move.flags.iter().map(|flag| (Kind::Flag, flag));
            let named = a_move
                .element
                .iter()
                .map(|name| (Kind::Type, name))
                .chain(a_move.category.iter().map(|name| (Kind::Category, name)));
            traits.extend(named.chain(flags).map(|(kind, name)| (kind, name.value.clone())));
        }
        for &(kind, at) in &play.reached {
            if kind == Kind::Status {
                let status = &setup.statuses[at];
                traits.extend(status.kind.map(|kind| (Kind::StatusKind, kind.value.text().into())));
                traits.extend(status.flags.iter().map(|flag| (Kind::Status, flag.value.clone())));
                counted.extend(status.counter.map(|_| at));
            } else if kind == Kind::Field {
                traits.extend(setup.fields[at].group.iter().map(|group| (Kind::Group, group.value.clone())));
            }
        }
        let own_types = setup
            .species
            .iter()
            .map(|species| &species.types)
            .chain(setup.statuses.iter().map(|status| &status.types))
            .chain(play.rules.summons.iter().map(|summon| &summon.types));
        let mut monster_types: HashSet<_> = own_types.flatten().map(|name| name.value.clone()).collect();
        let mut takes_move_types = false;
        for of in play.effects() {
            for (kind, key) in [(Kind::Type, &effect::MOVE_TYPE), (Kind::Category, &effect::CATEGORY)] {
                traits.extend(of.get::<String>(key).map(|name| (kind, name.value)));
            }
            monster_types.extend(of.get::<String>(&effect::NEW_TYPE).map(|name| name.value));
            takes_move_types |= of.get::<TypePick>(&effect::NEW_TYPE).is_some();
            if of.kind.value == EffectKind::ChangeCounter || of.get::<Value>(&effect::COUNTER).is_some() {
                counted.extend(cx.symbols.find_name(Kind::Status, &of.get(&effect::STATUS)));
            }
        }
        monster_types.extend(
            traits
                .iter()
                .filter(|(kind, _)| takes_move_types && *kind == Kind::Type)
                .map(|(_, id)| id.clone()),
        );
        Self {
            traits,
            monster_types,
            counted,
            has_varying_moves: play
                .moves()
                .any(|a_move| a_move.recipe.is_some() || a_move.type_formula.is_some()),
            has_charges: play.moves().any(|a_move| a_move.charge.is_some()),
            has_crits: cx.crits_happen(),
        }
    }

    fn has(&self, kind: Kind, id: &str) -> bool {
        self.traits.contains(&(kind, id.into()))
    }

    fn in_formula(
        &self,
        cx: &Context,
        play: &Play,
        node: &Typed,
        event: Option<Event>,
        holder: Holder,
    ) -> Option<Diagnostic> {
        let Some((kind, id, span)) = node.tested_id() else {
            return self
                .absent_state(play, node, holder)
                .map(|message| Diagnostic::new(Rule::NeverGiven, node.span, message));
        };
        let at = cx.symbols.find(kind, id)?;
        let function = if let Meaning::Call(function, _) = node.meaning { Some(function) } else { None };
        let of_move = |field| {
            !self.has_varying_moves
                && node
                    .children()
                    .iter()
                    .any(|child| matches!(child.meaning, Meaning::MoveField(read) if read == field))
        };
        let is_in_damage =
            matches!(event, Some(Event::ModifyDamageDealt | Event::ModifyDamageTaken | Event::TookCrit));
        let lead = match (kind, function) {
            (Kind::Status, Some(Function::StatusCounter))
                if play.reached.contains(&(kind, at)) && !self.counted.contains(&at) =>
            {
                "nothing in play gives a counter to the status"
            }
            (Kind::Status | Kind::Field | Kind::Ability | Kind::Item | Kind::Move, _) => {
                return out_of_play(cx, play, kind, id, span);
            }
            (Kind::Type, Some(Function::HasType | Function::TypeCount))
                if !self.monster_types.contains(id) =>
            {
                "no monster has the type"
            }
            (Kind::Type, None) if of_move(MoveField::Element) && !self.has(kind, id) => {
                "no move in play has the type"
            }
            (Kind::Category, None) if is_in_damage && !play.rules.categories[at].deals_damage() => {
                "this event comes only with damage, and there is none in the category"
            }
            (Kind::Category, None) if of_move(MoveField::Category) && !self.has(kind, id) => {
                "no move in play has the category"
            }
            (Kind::Flag, _) if !self.has(kind, id) => "no move in play has the flag",
            (Kind::StatusKind, _) if !self.has(kind, id) => "nothing in play applies a status of the kind",
            _ => return None,
        };
        Some(Diagnostic::new(Rule::NeverGiven, span, format!("{lead} {}", quoted(id))))
    }

    /// A test of something that is always 0 in this game. The rules' own formulas often keep such a test in reserve.
    fn absent_state(&self, play: &Play, node: &Typed, holder: Holder) -> Option<&'static str> {
        let subject = match node.children() {
            _ if holder == Holder::Game => return None,
            [one, other] if node.ty == Type::Truth && other.literal().is_some() && one.ty == Type::Number => {
                one
            }
            [] if node.ty == Type::Truth => node,
            _ => return None,
        };
        let (is_given, message) = match subject.meaning {
            Meaning::MonsterField(_, MonsterField::Shield) => {
                (play.has_effect(&[EffectKind::Shield]), "nothing in play gives a shield")
            }
            Meaning::MonsterField(_, MonsterField::Revives) => {
                (play.has_effect(&[EffectKind::Revive]), "nothing in play revives")
            }
            Meaning::MonsterField(_, MonsterField::ReviveBlocked) => {
                (play.has_effect(&[EffectKind::PreventRevive]), "nothing in play has a `preventRevive`")
            }
            Meaning::MonsterField(_, MonsterField::Charging) => (self.has_charges, "no move in play charges"),
            Meaning::Variable(Variable::IsCrit) => {
                (self.has_crits, "no hit can be critical, as the rules have no `critChance`")
            }
            Meaning::Variable(Variable::Counter) => {
                (!self.counted.is_empty(), "nothing in play gives a status a counter")
            }
            _ => return None,
        };
        (!is_given).then_some(message)
    }

    fn in_effect(&self, cx: &Context, play: &Play, of: &Effect) -> Option<Diagnostic> {
        let lacking = |span, lead: &str, id: &str| {
            Diagnostic::new(Rule::NeverGiven, span, format!("{lead} {}", quoted(id)))
        };
        let mut entries = [(Kind::Status, &effect::STATUS), (Kind::Field, &effect::FIELD)].into_iter();
        let entry = entries.find_map(|(kind, key)| {
            of.get::<String>(key).and_then(|name| out_of_play(cx, play, kind, &name.value, name.span))
        });
        let kind =
            of.get::<StatusKind>(&effect::KIND).filter(|kind| !self.has(Kind::StatusKind, kind.value.text()));
        let flag = of.get::<String>(&effect::FLAG).filter(|flag| !self.has(Kind::Status, &flag.value));
        let group = of.get::<String>(&effect::GROUP).filter(|group| !self.has(Kind::Group, &group.value));
        entry
            .or(kind.map(|kind| {
                lacking(kind.span, "nothing in play applies a status of the kind", kind.value.text())
            }))
            .or(flag.map(|flag| {
                lacking(flag.span, "nothing in play applies a status with the flag", &flag.value)
            }))
            .or(group
                .map(|group| lacking(group.span, "nothing in play sets a field of the group", &group.value)))
    }
}

fn out_of_play(cx: &Context, play: &Play, kind: Kind, id: &str, span: Span) -> Option<Diagnostic> {
    let place = Some((kind, cx.symbols.find(kind, id)?)).filter(|place| !play.reached.contains(place))?;
    let declared = entry(cx.setup, place)?.0.id.as_ref().map(|id| id.span);
    let message = format!("{} {}", super::unused_entry::why_unused(kind), quoted(id));
    Some(Diagnostic::new(Rule::NeverGiven, span, message).related(declared, "it is declared here"))
}
