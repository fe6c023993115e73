//! The bounds within which the game's manual keeps its numbers. A design may mean to pass them.

use tiltyard_syntax::diagnostic::{Diagnostic, Rule, quoted};

use super::Context;
use crate::dialect::hexarena::vocabulary::condition::{
    ARC_POWER, BONUS_POWER, CHAINS, CONSUME, CONSUME_STACKS, MIN_STACKS, STATUS,
};
use crate::dialect::hexarena::vocabulary::skill::{COOLDOWN, POWER, RANGE, REQUIRES, TARGET};
use crate::dialect::hexarena::vocabulary::{
    Aim, Book, Category, LEVEL_CAP, character, combat, learnt_trait, stage, status,
};
use crate::dialect::hexarena::{REFERENCE, View};

/// How far past the budget a trait may take a character, in percent.
const TRAIT_ALLOWANCE: i64 = 120;

pub fn check(cx: &mut Context) {
    cx.entries(Book::Cast).into_iter().for_each(|it| reach(cx, it));
    if !cx.has(&[Book::Combat, Book::Progression, Book::Modifiers]) {
        return;
    }
    let consumers: Vec<_> =
        cx.entries(Book::Skills).into_iter().filter(|it| it.get(&REQUIRES).has(&CONSUME)).collect();
    consumers.iter().for_each(|&it| detonate(cx, it));
    let mut conduits: Vec<_> = consumers.into_iter().filter(|it| it.get(&REQUIRES).has(&ARC_POWER)).collect();
    conduits.sort_by_key(|it| it.get(&REQUIRES).text(&STATUS));
    conduits
        .chunk_by(|one, other| one.get(&REQUIRES).text(&STATUS) == other.get(&REQUIRES).text(&STATUS))
        .for_each(|all| arcs(cx, all));
    cx.entries(Book::Cast).into_iter().for_each(|it| traits(cx, it));
    let cap = cx.shelf.book(Book::Combat).int(&combat::MAX_BLOCK_CHARGES);
    if let Some(block) =
        cx.find(Book::Statuses, "block").filter(|it| cap > 0 && it.int(&status::MAX_STACKS) > cap)
    {
        cx.say(
            Rule::BalanceBound,
            block.get(&status::MAX_STACKS),
            format!("`block` stacks past `max_block_charges`, which is {cap}"),
        );
    }
}

fn reach(cx: &mut Context, it: View) {
    let skills = it.list(&character::SKILLS).filter_map(|each| cx.find(Book::Skills, each.id()));
    if skills
        .filter(|it| matches!(it.word(&TARGET), Some(Aim::Enemy | Aim::All)))
        .map(|it| it.int(&RANGE))
        .max()
        == Some(1)
    {
        let finding = Diagnostic::new(
            Rule::ShortReach,
            it.identity().span,
            format!("no skill of {} reaches past the enemy's first rank", quoted(it.id())),
        );
        cx.report(finding.related(it.get(&character::SKILLS).place(), "its learnset is here"));
    }
}

fn detonate(cx: &mut Context, it: View) {
    let (shelf, own, defense) = (cx.shelf, it.get(&REQUIRES), REFERENCE[1]);
    let Some(spent) = cx.find(Book::Statuses, own.text(&STATUS)) else { return };
    let stacks = own.count(&MIN_STACKS);
    let each_turn = match spent.word(&status::CATEGORY) {
        Some(Category::Dot) => shelf.strike(spent.int(&status::TICK_POWER), defense) * stacks,
        _ => {
            shelf.strike(1000, shelf.defense_under(defense, [(spent, stacks)])) - shelf.strike(1000, defense)
        }
    };
    let (burst, plain, forgone) = (
        shelf.damage_of(it, own.int(&BONUS_POWER)),
        shelf.damage_of(it, 0),
        each_turn.saturating_mul(spent.int(&status::DURATION)),
    );
    // A status that lets no damage through has no price to hold the burst to.
    if forgone > 0 && burst > plain.saturating_add(forgone).saturating_mul(2) {
        let message = format!(
            "this detonate deals {burst}, more than twice what leaving {} alone is worth",
            quoted(spent.id())
        );
        let help = format!(
            "that is {plain} from the skill and {forgone} from the status, at attack {} and defence {defense}",
            REFERENCE[0]
        );
        cx.report(Diagnostic::new(Rule::BalanceBound, own.get(&BONUS_POWER).span, message).help(help));
    }
}

/// `all` spend one status. A drip spends a set number of stacks, and a nuke every one.
fn arcs(cx: &mut Context, all: &[View]) {
    let rate = |it: &View| it.get(&REQUIRES).int(&ARC_POWER);
    let (drips, nukes): (Vec<View>, Vec<View>) =
        all.iter().partition(|it| it.get(&REQUIRES).has(&CONSUME_STACKS));
    for it in all.iter().filter(|it| it.has(&POWER) && rate(it) > it.int(&POWER)) {
        cx.say(
            Rule::BalanceBound,
            it.get(&REQUIRES).get(&ARC_POWER),
            format!("one stack arcs for more than the strike's own power of {}", it.int(&POWER)),
        );
    }
    let (weakest, slowest) =
        (drips.iter().min_by_key(|it| rate(it)), drips.iter().max_by_key(|it| it.int(&COOLDOWN)));
    for nuke in nukes {
        let own = nuke.get(&REQUIRES);
        if own.has(&CHAINS) {
            cx.say(
                Rule::BalanceBound,
                own.get(&CHAINS),
                "a skill that spends every stack should not chain, or one cast is paid for the whole board",
            );
        }
        let faults = [
            (
                weakest.filter(|drip| rate(&nuke) > rate(drip)),
                own.get(&ARC_POWER),
                "pays more for a stack than",
            ),
            (
                slowest.filter(|drip| nuke.int(&COOLDOWN) <= drip.int(&COOLDOWN)),
                nuke.get(&COOLDOWN),
                "is ready again as soon as",
            ),
        ];
        for (drip, at, fault) in faults.into_iter().filter_map(|(drip, at, fault)| Some((drip?, at, fault))) {
            let finding = Diagnostic::new(
                Rule::BalanceBound,
                at.span,
                format!("this skill spends every stack at once, yet {fault} {}", quoted(drip.id())),
            );
            cx.report(finding.related(drip.identity().span, "that one spends them a few at a time"));
        }
    }
}

fn traits(cx: &mut Context, it: View) {
    let (shelf, cap) = (cx.shelf, LEVEL_CAP.into());
    for learnt in it.list(&character::PASSIVES) {
        let has_it = |each: &View| {
            !learnt.has(&learnt_trait::STAGES) || learnt.texts(&learnt_trait::STAGES).contains(&each.id())
        };
        let lawful = it
            .list(&character::STAGES)
            .filter(has_it)
            .filter(|each| shelf.spent(each.get(&stage::STATS), cap, None) <= shelf.budget());
        let worst = lawful
            .map(|each| {
                (shelf.spent(each.get(&stage::STATS), cap, cx.find(Book::Passives, learnt.id())), each.id())
            })
            .max();
        if let Some((spent, name)) = worst.filter(|(spent, _)| spent * 100 > shelf.budget() * TRAIT_ALLOWANCE)
        {
            let message = format!(
                "{} takes {} to {}% of the budget of effective health, past {TRAIT_ALLOWANCE}%",
                quoted(learnt.id()),
                quoted(name),
                spent * 100 / shelf.budget()
            );
            cx.say(Rule::BalanceBound, learnt.identity(), message);
        }
    }
}
