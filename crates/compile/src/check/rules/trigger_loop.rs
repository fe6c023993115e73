//! Triggers that set one another off with nothing to stop them.

use std::collections::{HashMap, HashSet, VecDeque};

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use tiltyard_game::vocabulary::effect_facts::Causes;
use tiltyard_game::vocabulary::{
    Audience, EffectKind, Event, Holder, Kind, MovePick, Selector, Stacking, Word, effect,
};
use tiltyard_syntax::diagnostic::{Diagnostic, Rule, quoted};
use tiltyard_syntax::source::Span;

use super::{Context, Doc, Example};
use crate::ast::{Effect, Entry, Lasting, MaybeExt, Trigger, Value, WordOr};

pub(super) const DOC: Doc = Doc {
    rule: Rule::TriggerLoop,
    why: "An effect causes events, and those fire triggers, which may cause the first event again. The format cuts such a chain off silently, ten events or three moves deep, so the effect happens many times instead of once. Two monsters with the same entry count: thorns prick thorns. Any `limit`, `chance` or `condition` on the way is taken to stop it.",
    example: Some(Example {
        file: "Abilities.json",
        bad: r#"{"id": "knack", "triggers": [{"on": "damaged", "effects": [{"type": "damage", "target": "other", "amount": 5}]}]}"#,
        good: r#"{"id": "knack", "triggers": [{"on": "damaged", "condition": "hasFlag('contact')", "effects": [{"type": "damage", "target": "other", "amount": 5}]}]}"#,
    }),
    fix: None,
};

/// The most loops shown among triggers that all reach one another.
const MAX_LOOPS: usize = 20;
/// How many events deep the format lets a chain go.
const MAX_DEPTH: i32 = 10;
const HOLDERS: [Holder; 4] = [Holder::Ability, Holder::Item, Holder::Status, Holder::Field];

/// A trigger, or else a hub that leads to all the triggers of one event and kind of holder. Hubs
/// keep the number of edges linear.
type Graph<'a> = DiGraph<Option<(&'a Entry, &'a Trigger)>, Option<Span>>;

/// Whose event an effect causes.
#[derive(Clone, Copy, PartialEq)]
enum Whose {
    Owner,
    Anyone,
}

pub(super) fn check(cx: &mut Context) {
    let graph = build(cx);
    for component in kosaraju_scc(&graph) {
        let members: HashSet<_> = component.iter().copied().collect();
        let mut triggers: Vec<_> = component.into_iter().filter(|&node| graph[node].is_some()).collect();
        triggers.sort_unstable();
        let (mut shown, mut loops) = (HashSet::new(), 0);
        for start in triggers {
            if loops < MAX_LOOPS
                && !shown.contains(&start)
                && let Some(cycle) = shortest_cycle(&graph, &members, start)
            {
                shown.extend(cycle.iter().map(|&(node, _)| node));
                loops += 1;
                describe(&graph, &cycle).into_iter().for_each(|finding| cx.report(finding));
            }
        }
    }
}

fn build<'a>(cx: &Context<'a>) -> Graph<'a> {
    let mut graph = Graph::new();
    let (mut hubs, contested) = (HashMap::new(), contested_groups(cx));
    let mut hub = |graph: &mut Graph<'a>, event: Event, holder: Holder| {
        *hubs.entry((event, holder as u8)).or_insert_with(|| graph.add_node(None))
    };
    let moves = cx.setup.moves.iter().map(|a_move| (&a_move.entry, &a_move.triggers));
    for (entry, triggers) in
        moves.chain(cx.setup.passives().map(|passive| (&passive.entry, &passive.triggers)))
    {
        let mut own = HashMap::new();
        let mut own_hub =
            |graph: &mut Graph<'a>, event: Event| *own.entry(event).or_insert_with(|| graph.add_node(None));
        for trigger in triggers.iter().filter(|trigger| is_unguarded(cx, trigger)) {
            let Some(own_event) = trigger.event.value() else { continue };
            let node = graph.add_node(Some((entry, trigger)));
            for from in [own_hub(&mut graph, own_event), hub(&mut graph, own_event, trigger.holder)] {
                graph.add_edge(from, node, None);
            }
            for effect in trigger.effects.iter().take_while(|effect| !ends_holder(trigger, entry, effect)) {
                for (event, whose) in causes(cx, trigger, own_event, effect, &contested) {
                    // A monster has one ability and one item, and a move's triggers are for that move.
                    let is_alone = trigger.holder == Holder::Move
                        || (whose == Whose::Owner && HOLDERS[..2].contains(&trigger.holder));
                    let mut next = Vec::new();
                    if trigger.holder != Holder::Move || repeats_move(effect, entry) {
                        next.push(own_hub(&mut graph, event));
                    }
                    let others =
                        HOLDERS.into_iter().filter(|&holder| !(is_alone && holder == trigger.holder));
                    next.extend(others.map(|holder| hub(&mut graph, event, holder)));
                    next.into_iter().for_each(|to| _ = graph.add_edge(node, to, Some(effect.kind.span)));
                }
            }
        }
    }
    graph
}

/// The groups of which two fields are set in answer to a field being set. Each pushes the other out.
fn contested_groups<'a>(cx: &Context<'a>) -> HashSet<&'a str> {
    let answers = cx
        .setup
        .abilities
        .iter()
        .chain(&cx.setup.items)
        .chain(cx.setup.statuses.iter().map(|status| &status.passive));
    let answers = answers
        .flat_map(|passive| &passive.triggers)
        .filter(|trigger| trigger.event.value() == Some(Event::FieldSet) && is_unguarded(cx, trigger));
    let settings = answers
        .flat_map(|trigger| &trigger.effects)
        .filter(|effect| effect.kind.value == EffectKind::SetField);
    let mut firsts = HashMap::new();
    let groups = settings.filter_map(|effect| {
        let field = cx.field(&effect.get::<String>(&effect::FIELD)?.value)?;
        let (group, id) = (&*field.group.as_ref()?.value, field.passive.entry.id_text());
        (*firsts.entry(group).or_insert(id) != id).then_some(group)
    });
    groups.collect()
}

fn is_unguarded(cx: &Context, trigger: &Trigger) -> bool {
    // A field that listens to one side and acts on the other does not set itself off.
    let is_one_sided = trigger.audience.value() == Some(Audience::Opponents)
        && trigger.effects.iter().all(|effect| trigger.target_of(effect) != Selector::Owner);
    cx.is_unconditional(trigger) && !is_one_sided
}

/// Whether an effect takes away the entry that holds it, so that the rest cannot come round again.
fn ends_holder(trigger: &Trigger, entry: &Entry, effect: &Effect) -> bool {
    let names_it = |key| effect.get::<String>(key).is_none_or(|id| id.value == entry.id_text());
    match (effect.kind.value, trigger.holder) {
        (EffectKind::ConsumeItem, Holder::Item) => trigger.target_of(effect) == Selector::Owner,
        (EffectKind::RemoveStatus, Holder::Status) => {
            trigger.target_of(effect) == Selector::Owner && names_it(&effect::WHICH_STATUS)
        }
        (EffectKind::RemoveField, Holder::Field) => names_it(&effect::WHICH_FIELD),
        _ => false,
    }
}

fn repeats_move(effect: &Effect, entry: &Entry) -> bool {
    effect.get::<WordOr<MovePick>>(&effect::MOVE).is_some_and(|pick| {
        pick.value == WordOr::Word(MovePick::Same) || pick.value == WordOr::Id(entry.id_text().into())
    })
}

/// The events that an effect causes at once, and can cause again and again. `own_event` is its trigger's event.
fn causes(
    cx: &Context,
    trigger: &Trigger,
    own_event: Event,
    effect: &Effect,
    contested: &HashSet<&str>,
) -> Vec<(Event, Whose)> {
    use Event::*;
    let selector = effect.get(&effect::ACTOR).value().unwrap_or(trigger.target_of(effect));
    let (own, target) =
        (Whose::Owner, if selector == Selector::Owner { Whose::Owner } else { Whose::Anyone });
    // Applying it again works only if something has removed it, or if it has time or stacks to gain.
    let renews = |lasting: &Lasting| {
        let is_timed = lasting.duration.is_some() || effect.get::<Value>(&effect::DURATION).is_some();
        match lasting.stacking.value() {
            Some(Stacking::Ignore) => false,
            Some(Stacking::Stack) => is_timed || lasting.max_stacks.value() >= Some(MAX_DEPTH),
            _ => is_timed,
        }
    };
    let mut events = Vec::new();
    let causes = effect.kind.value.facts().causes;
    match causes {
        _ if effect.get::<Value>(&effect::CHANCE).is_some() => {}
        Causes::Damage | Causes::Strike => {
            events.extend([(Damaged, target), (EnemyDamaged, Whose::Anyone)]);
            events.extend(cx.has_allies().then_some((AllyDamaged, Whose::Anyone)));
            events.extend((target != own).then_some((DealtDamage, own)));
            events.extend((own_event == Revived).then_some((Fainted, target)));
            if causes == Causes::Strike {
                events.extend([(ModifyDamageDealt, own), (ModifyDamageTaken, target)]);
            }
        }
        Causes::Healing => events.push((Healed, target)),
        Causes::Revival => events.extend((own_event == Fainted).then_some((Revived, target))),
        Causes::StatusApplied => {
            let status = cx
                .symbols
                .find_name(Kind::Status, &effect.get(&effect::STATUS))
                .map(|at| &cx.setup.statuses[at]);
            if own_event == StatusRemoved || status.is_some_and(|status| renews(&status.lasting)) {
                events.push((StatusApplied, target));
                events.extend((target != own).then_some((StatusInflicted, own)));
            }
        }
        Causes::StatusRemoved => {
            events.extend((own_event == StatusApplied).then_some((StatusRemoved, target)))
        }
        Causes::FieldSet => {
            let field = effect.get::<String>(&effect::FIELD).and_then(|id| cx.field(&id.value));
            let is_contested = field
                .and_then(|field| field.group.as_ref())
                .is_some_and(|group| contested.contains(&*group.value));
            events.extend(
                (own_event == FieldRemoved
                    || is_contested
                    || field.is_some_and(|field| renews(&field.lasting)))
                .then_some((FieldSet, Whose::Anyone)),
            );
        }
        Causes::FieldRemoved => {
            events.extend((own_event == FieldSet).then_some((FieldRemoved, Whose::Anyone)))
        }
        Causes::Move => {
            events.extend([BeforeMove, Hit, AfterMove, ModifyDamageDealt].map(|event| (event, target)));
            events.extend([Targeted, Attacked, EnemyUsedMove, Damaged].map(|event| (event, Whose::Anyone)));
        }
        Causes::Switch => events.extend([(SwitchOut, target), (SwitchIn, Whose::Anyone)]),
        Causes::Nothing => {}
    }
    events
}

/// The triggers of a shortest way from `start` back to it, each with the effect that leads on.
fn shortest_cycle(
    graph: &Graph,
    members: &HashSet<NodeIndex>,
    start: NodeIndex,
) -> Option<Vec<(NodeIndex, Span)>> {
    let mut came_from = HashMap::new();
    let mut waiting = VecDeque::from([start]);
    while !came_from.contains_key(&start) {
        let node = waiting.pop_front()?;
        for next in graph.neighbors(node).filter(|next| members.contains(next)) {
            came_from.entry(next).or_insert_with(|| {
                waiting.push_back(next);
                node
            });
        }
    }
    let (mut cycle, mut node) = (Vec::new(), start);
    loop {
        let before = came_from[&node];
        cycle.extend(graph[graph.find_edge(before, node)?].map(|effect| (before, effect)));
        node = before;
        if node == start {
            cycle.reverse();
            return Some(cycle);
        }
    }
}

fn describe(graph: &Graph, cycle: &[(NodeIndex, Span)]) -> Option<Diagnostic> {
    let steps: Vec<_> = cycle
        .iter()
        .map(|&(node, _)| graph[node].and_then(|(entry, trigger)| Some((entry, trigger.event?))))
        .collect::<Option<_>>()?;
    let names: Vec<_> = steps
        .iter()
        .chain(steps.first())
        .map(|(entry, event)| format!("{} on `{}`", quoted(entry.id_text()), event.value.text()))
        .collect();
    let message =
        if steps.len() == 1 { "this trigger sets itself off" } else { "these triggers set one another off" };
    let mut finding = Diagnostic::new(
        Rule::TriggerLoop,
        steps.first()?.1.span,
        format!("{message}: {}", names.join(" → ")),
    );
    for (&(_, effect), (_, next)) in cycle.iter().zip(steps.iter().cycle().skip(1)) {
        finding = finding.related(effect, format!("this causes `{}`", next.value.text()));
    }
    Some(finding.help("give one of them a `limit`, a `chance` or a `condition`"))
}
