//! Skills: their aim, strikes, conditions, gradients, restrictions and summons.

use tiltyard_syntax::diagnostic::{Diagnostic, Rule, quoted};

use super::statuses::within_stacks;
use super::{Context, cast};
use crate::dialect::hexarena::View;
use crate::dialect::hexarena::vocabulary::skill::*;
use crate::dialect::hexarena::vocabulary::{
    Aim, Book, application, condition, pattern, restriction, status, strip, summon,
};

pub fn check(cx: &mut Context) {
    for it in cx.entries(Book::Skills) {
        aim(cx, it);
        strikes(cx, it);
        [&APPLIES, &SELF_APPLIES].into_iter().for_each(|key| applications(cx, it.get(key)));
        if let Some(strips) = it.get(&STRIPS).given() {
            cx.need(strips, &strip::CATEGORIES, "a strip");
            cx.once(strips.list(&strip::CATEGORIES), Rule::RepeatedId, "this strip");
        }
        it.get(&REQUIRES).given().into_iter().for_each(|own| of_target(cx, it, own));
        it.get(&SELF_REQUIRES).given().into_iter().for_each(|own| of_caster(cx, it, own));
        it.get(&SELF_GRADIENT).given().into_iter().for_each(|own| gradient(cx, it, own));
        it.get(&SUMMONS).given().into_iter().for_each(|own| a_summon(cx, own));
        for key in restriction::BLOCK.keys.iter().filter(|key| it.get(&RESTRICT).get(key).given().is_some()) {
            cx.need(it.get(&RESTRICT), key, "a restriction, or nobody could carry the skill");
            cx.once(it.get(&RESTRICT).list(key), Rule::RepeatedId, "this list");
        }
    }
}

fn is_own(it: View) -> bool {
    it.word(&TARGET) == Some(Aim::Own)
}

fn aim(cx: &mut Context, it: View) {
    if !is_own(it) {
        if it.get(&ACCURACY).given().is_none() && [&POWER, &APPLIES].iter().any(|key| it.has(key)) {
            cx.say(
                Rule::IneffectiveSetting,
                it.identity(),
                "this skill has no `accuracy`, which is then 0, so it will seldom hit",
            );
        }
        return cx.need(it, &RANGE, "a skill that is aimed");
    }
    cx.refuse(it, &[&RANGE], "must be 0 in a skill whose target is `self`");
    let splashes = cx.find(Book::Patterns, it.text(&PATTERN)).is_some_and(|it| it.has(&pattern::SPLASH));
    for key in
        [&POWER, &APPLIES, &DRAINS].into_iter().filter(|key| it.has(key)).chain(splashes.then_some(&PATTERN))
    {
        cx.say(
            Rule::IneffectiveSetting,
            it.get(key),
            format!("{} does nothing in a skill whose target is `self`", quoted(key.name)),
        );
    }
}

fn strikes(cx: &mut Context, it: View) {
    if !it.has(&REPEAT_CHANCE) {
        return cx.refuse(it, &[&MAX_STRIKES], "needs a `repeat_chance`");
    }
    cx.need(it, &MAX_STRIKES, "a skill that repeats");
    let is_capped = it.has(&MAX_STRIKES) && it.int(&MAX_STRIKES) <= it.count(&STRIKES);
    cx.conflict(
        is_capped,
        it.get(&MAX_STRIKES),
        "`max_strikes` must be above `strikes`, or nothing can repeat",
    );
}

pub fn applications(cx: &mut Context, list: View) {
    for it in list.items() {
        cx.find(Book::Statuses, it.text(&application::STATUS))
            .into_iter()
            .for_each(|given| within_stacks(cx, it, &application::STACKS, given));
    }
}

/// What holds of both sides' conditions.
fn a_condition(cx: &mut Context, skill: View, it: View, pays: bool) {
    use condition::*;
    if !it.has(&STATUS) {
        cx.refuse(it, &[&MIN_STACKS, &CONSUME], "needs a `status`");
        cx.conflict(
            !it.has(&BELOW_HEALTH) && !it.has(&MIN_STACKS) && !it.has(&CONSUME),
            it,
            "this condition asks nothing; give it a `status` or `below_health`",
        );
    }
    if let Some(held) = cx.find(Book::Statuses, it.text(&STATUS)) {
        [&MIN_STACKS, &CONSUME_STACKS].into_iter().for_each(|key| within_stacks(cx, it, key, held));
        cx.conflict(
            it.has(&CONSUME) && held.has(&status::PERMANENT),
            it.get(&CONSUME),
            "a permanent status cannot be consumed",
        );
    }
    match (it.has(&CONSUME), pays) {
        (true, _) => {
            cx.conflict(!pays, it.get(&CONSUME), "this consumes the status, and pays nothing for it")
        }
        (false, true) => {
            cx.refuse(it, &[&CONSUME_STACKS, &ARC_POWER, &STACK_POWER, &STACK_RESTORE], "needs `consume`")
        }
        (false, false) => cx.say(Rule::IneffectiveSetting, it, "this condition pays nothing"),
    }
    if is_own(skill) {
        cx.refuse(
            it,
            &[&BONUS_POWER, &STACK_POWER],
            "has nothing to strike in a skill whose target is `self`",
        );
    }
}

fn of_target(cx: &mut Context, skill: View, it: View) {
    use condition::*;
    cx.refuse(it, &[&STACK_POWER, &STACK_RESTORE], "is paid only under `self_requires`");
    a_condition(
        cx,
        skill,
        it,
        [&BONUS_POWER, &ARC_POWER, &condition::APPLIES, &STACK_POWER, &STACK_RESTORE]
            .iter()
            .any(|key| it.has(key)),
    );
    if !it.has(&ARC_POWER) {
        cx.refuse(it, &[&CHAINS], "needs an `arc_power`");
    } else if !skill.has(&POWER) || is_own(skill) {
        cx.refuse(it, &[&ARC_POWER], "follows a strike, and this skill makes none");
    }
    applications(cx, it.get(&condition::APPLIES));
}

fn of_caster(cx: &mut Context, skill: View, it: View) {
    use condition::*;
    cx.refuse(it, &[&ARC_POWER, &CHAINS, &condition::APPLIES], "is paid only under `requires`");
    a_condition(
        cx,
        skill,
        it,
        [&BONUS_POWER, &STACK_POWER, &STACK_RESTORE, &ARC_POWER, &condition::APPLIES]
            .iter()
            .any(|key| it.has(key)),
    );
}

fn gradient(cx: &mut Context, skill: View, it: View) {
    if is_own(skill) {
        return cx.conflict(true, it, "a gradient has nothing to strike in a skill whose target is `self`");
    }
    cx.conflict(!skill.has(&POWER), it, "a gradient is a share of the skill's power, and it has none");
    cx.conflict(
        skill.get(&SELF_REQUIRES).has(&condition::BELOW_HEALTH),
        it,
        "`self_requires` already pays for the caster's low health",
    );
}

fn a_summon(cx: &mut Context, it: View) {
    use summon::*;
    match [&OF_CURRENT, &OF_BASE, &STATS].into_iter().filter(|key| it.has(key)).collect::<Vec<_>>()[..] {
        [] if !it.mentions("splits") => {
            cx.say(Rule::MissingKey, it, "a summon must have `share`, `share_of_base` or `stats`")
        }
        [first, ref rest @ ..] => cx.refuse(it, rest, &format!("cannot stand beside {}", quoted(first.name))),
        [] => {}
    }
    cx.need(it, &SKILLS, "a summon");
    cx.once(it.list(&SKILLS), Rule::RepeatedId, "this summon");
    cast::elements(cx, it.get(&summon::ELEMENT));
    for name in it.list(&SKILLS) {
        let Some(known) = cx.find(Book::Skills, name.as_text()) else { continue };
        if let Some(own) = known.get(&SUMMONS).given() {
            let finding = Diagnostic::new(
                Rule::CannotCarry,
                name.span,
                format!("a summon cannot carry {}, which summons", quoted(known.id())),
            );
            cx.report(finding.related(own.head, "it does so here"));
        } else if it.has(&summon::ELEMENT) {
            cast::carries(cx, ("this summon", it), name, known);
        }
    }
}
