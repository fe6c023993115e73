//! The entries of the books in their own words.

use serde_json::Value;
use tiltyard_game::vocabulary::{Kind, Word};
use tiltyard_syntax::diagnostic::{and, counted, listing, quoted};

use super::{REFERENCE, Shelf, View, bar_to_carrying, stat_at};
use crate::dialect::Entries;
use crate::dialect::hexarena::vocabulary::*;

/// A share per mille, as people read it.
fn share(per_mille: i64) -> String {
    format!("{}%", per_mille as f64 / 10.0)
}

fn stacks(count: i64, status: &str) -> String {
    if count > 1 { format!("{status} ×{count}") } else { status.into() }
}

fn applications(lead: &str, list: View) -> Option<String> {
    let each = list.items().map(|it| {
        let chance =
            Some(it.int(&application::CHANCE)).filter(|&it| it < 1000).map(|it| format!(" ({})", share(it)));
        stacks(it.count(&application::STACKS), it.text(&application::STATUS)) + &chance.unwrap_or_default()
    });
    Some(and(each)).filter(|it| !it.is_empty()).map(|all| format!("{lead} {all}"))
}

fn scaled(it: View) -> String {
    let own = it.get(&skill::SCALING);
    format!(
        "{}{}",
        if own.word(&scaling::SOURCE) == Some(Source::Base) { "base " } else { "" },
        own.text(&scaling::STAT)
    )
}

fn a_condition(it: View, who: &str) -> String {
    use condition::*;
    let tests = [
        it.words(&STATUS).map(|id| format!("holds {}", stacks(it.count(&MIN_STACKS), id))),
        it.has(&BELOW_HEALTH).then(|| format!("has at most {} health", share(it.int(&BELOW_HEALTH)))),
    ];
    let payments = [
        it.has(&CONSUME).then(|| {
            if it.has(&CONSUME_STACKS) {
                format!("spends {}", counted(it.int(&CONSUME_STACKS) as usize, "stack"))
            } else {
                "spends the stacks".into()
            }
        }),
        it.has(&BONUS_POWER).then(|| format!("gains {} power", it.int(&BONUS_POWER))),
        it.has(&STACK_POWER).then(|| format!("gains {} power for each", it.int(&STACK_POWER))),
        it.has(&STACK_RESTORE).then(|| format!("restores {} for each", share(it.int(&STACK_RESTORE)))),
        it.has(&ARC_POWER)
            .then(|| format!("arcs after every strike at {} power for each", it.int(&ARC_POWER))),
        it.has(&CHAINS).then(|| "chains through neighbours".into()),
        applications("gives", it.get(&APPLIES)),
    ];
    format!("if {who} {}, it {}", and(tests.into_iter().flatten()), and(payments.into_iter().flatten()))
}

fn a_summon(it: View) -> String {
    use summon::*;
    let stats = match (it.int(&OF_CURRENT), it.int(&OF_BASE)) {
        (0, 0) => "stats of their own".into(),
        (0, of_base) => format!("{} of the caster's base stats", share(of_base)),
        (of_current, _) => format!("{} of the caster's stats", share(of_current)),
    };
    let ends = [
        it.has(&LASTS).then(|| format!("after {}", counted(it.int(&LASTS) as usize, "turn"))),
        it.has(&BOUND).then(|| "with the caster".into()),
    ];
    let ends = Some(ends.into_iter().flatten().collect::<Vec<_>>().join(" or "))
        .filter(|it| !it.is_empty())
        .map(|it| format!("; they leave {it}"));
    format!(
        "it summons {} with {stats}, who know {}{}",
        stacks(it.int(&COUNT), it.words(&NAME).unwrap_or("copies")),
        and(it.texts(&SKILLS)),
        ends.unwrap_or_default()
    )
}

impl Entries for Shelf {
    fn list(&self, kind: Kind) -> Vec<Value> {
        Book::of(kind).into_iter().flat_map(|book| self.entries(book)).map(View::plain).collect()
    }

    fn describe(&self, kind: Kind, id: &str) -> Option<Vec<String>> {
        let it = self.find(Book::of(kind)?, id)?;
        let members = |key| {
            listing(
                "characters:",
                self.entries(Book::Cast).filter(|each| each.texts(key).contains(&id)).map(View::id),
            )
        };
        let lines = match kind {
            Kind::Move => self.a_skill(it),
            Kind::Ability => self.a_trait(it),
            Kind::Status => a_status(it),
            Kind::Species => self.a_character(it),
            Kind::Origin => vec![
                Some(format!("{}: {}", it.text(&origin::MEDIUM), it.text(&origin::TITLE))),
                members(&character::ORIGIN),
            ],
            Kind::Lineage => vec![members(&character::SPECIES).or(Some("no character is one".into()))],
            Kind::Archetype => vec![
                Some(self.at_the_cap(it.get(&archetype::STATS))),
                listing("its kit:", it.texts(&archetype::SKILLS)),
                listing("its traits:", it.list(&archetype::PASSIVES).map(View::id)),
                members(&character::ARCHETYPE),
            ],
            Kind::Bonus => it
                .list(&bonus::RUNGS)
                .map(|each| {
                    let grants = each
                        .list(&rung::GRANTS)
                        .map(|it| stacks(it.count(&bonus_grant::STACKS), it.text(&bonus_grant::STATUS)));
                    let who = if it.word(&bonus::SCOPE) == Some(Scope::Squad) {
                        "the squad holds"
                    } else {
                        "they hold"
                    };
                    Some(format!(
                        "where {} share one {}, {who} {}",
                        each.int(&rung::AT),
                        it.text(&bonus::AXIS),
                        and(grants)
                    ))
                })
                .collect(),
            _ => return None,
        };
        Some(lines.into_iter().flatten().collect())
    }
}

impl Shelf {
    /// A line for each damaging skill that is not as it was in the `old` books.
    pub fn damage_changes(&self, old: &Self) -> Vec<String> {
        let [attack, defense] = REFERENCE;
        let lines = self.entries(Book::Skills).filter_map(|skill| {
            let was = old.find(Book::Skills, skill.id());
            let (before, after) = (was.map(|was| old.damage_in_words(was)), self.damage_in_words(skill));
            let change = match before {
                _ if was.is_some_and(|was| was.plain() == skill.plain()) => return None,
                Some(before) if before != after => format!("dealt {before}, and now deals {after}"),
                _ if after == "0" => return None,
                Some(_) => format!("still deals {after}"),
                None => format!("deals {after}"),
            };
            Some(format!("{} {change}, at attack {attack} against defence {defense}", quoted(skill.id())))
        });
        lines.collect()
    }

    /// What a skill deals if every strike lands, and with the bonuses of its conditions.
    fn damage_in_words(&self, it: View) -> String {
        let bonus = [&skill::REQUIRES, &skill::SELF_REQUIRES]
            .into_iter()
            .map(|key| it.get(key).int(&condition::BONUS_POWER))
            .sum();
        let amplified = (bonus > 0).then(|| format!(" ({} amplified)", self.damage_of(it, bonus)));
        format!("{}{}", self.damage_of(it, 0), amplified.unwrap_or_default())
    }

    fn a_skill(&self, it: View) -> Vec<Option<String>> {
        use skill::*;
        let of =
            |key, lead: &str, tail: &str| it.has(key).then(|| format!("{lead}{}{tail}", share(it.int(key))));
        let facts = [
            Some(format!("{} skill aimed at {}", it.text(&ELEMENT), it.text(&TARGET))),
            it.has(&RANGE).then(|| format!("range {}", it.int(&RANGE))),
            Some(format!("pattern {}", it.text(&PATTERN))),
            it.has(&RANGE).then(|| format!("{} accurate", share(it.int(&ACCURACY)))),
            it.has(&COOLDOWN).then(|| format!("cooldown {}", it.int(&COOLDOWN))),
        ];
        let strikes = it.has(&POWER).then(|| {
            let (count, [attack, defense]) = (counted(it.count(&STRIKES) as usize, "strike"), REFERENCE);
            format!(
                "{count} of power {}: {} damage at {} {attack} against defence {defense}",
                it.int(&POWER),
                self.damage_in_words(it),
                scaled(it)
            )
        });
        let (carriers, knowers): (Vec<_>, Vec<_>) = (
            self.entries(Book::Cast)
                .filter(|&each| bar_to_carrying(it, each).is_none())
                .map(View::id)
                .collect(),
            self.entries(Book::Cast)
                .filter(|each| each.list(&character::SKILLS).any(|own| own.id() == it.id()))
                .map(View::id)
                .collect(),
        );
        let strips = it.get(&STRIPS);
        vec![
            Some(facts.into_iter().flatten().collect::<Vec<_>>().join(", ")),
            strikes,
            of(
                &REPEAT_CHANCE,
                "it strikes again at ",
                &format!(", to {} strikes at most", it.int(&MAX_STRIKES)),
            ),
            of(&CRIT, "", " of its strikes are critical"),
            of(&PIERCE, "it pierces ", " of defence"),
            it.has(&UNBLOCKABLE).then(|| "it passes blocks and barriers".into()),
            of(&COST, "it costs ", " of the caster's full health"),
            of(&DRAINS, "it drains ", " of its damage"),
            of(&RESTORES, "it restores ", &format!(" of the caster's {}", scaled(it))),
            applications("it gives", it.get(&APPLIES)),
            applications("its caster gets", it.get(&SELF_APPLIES)),
            strips.given().map(|_| {
                format!(
                    "it strips {} of {}",
                    counted(strips.int(&strip::STACKS) as usize, "stack"),
                    strips.texts(&strip::CATEGORIES).join(" or ")
                )
            }),
            it.get(&REQUIRES).given().map(|own| a_condition(own, "the target")),
            it.get(&SELF_REQUIRES).given().map(|own| a_condition(own, "the caster")),
            it.get(&SELF_GRADIENT).given().map(|own| {
                format!(
                    "its power rises by up to {} as the caster's health falls",
                    share(own.int(&gradient::AT_EMPTY))
                )
            }),
            it.get(&SUMMONS).given().map(a_summon),
            listing("may be carried by", carriers).or(Some("no character may carry it".into())),
            listing("learnt by", knowers),
        ]
    }

    fn a_trait(&self, it: View) -> Vec<Option<String>> {
        use passive::*;
        let grants = it.list(&GRANTS).map(|each| {
            let pool = each.has(&grant::POWER).then(|| {
                format!(
                    ", a barrier of {} of its holder's {}",
                    share(each.int(&grant::POWER)),
                    each.text(&grant::SCALING)
                )
            });
            Some(format!(
                "it grants {}{}",
                stacks(each.count(&grant::STACKS), each.text(&grant::STATUS)),
                pool.unwrap_or_default()
            ))
        });
        let resists = it.list(&RESISTS).map(|each| {
            let by = each.int(&resistance::BY);
            Some(format!(
                "its holder gets {} {} {} often",
                each.text(&resistance::STATUS),
                share(by.abs()),
                if by > 0 { "less" } else { "more" }
            ))
        });
        let amplifies = it.list(&AMPLIFIES).map(|each| {
            let parts = [(&amplifier::CHANCE, "chance"), (&amplifier::EFFECT, "ticks")]
                .into_iter()
                .filter(|(key, _)| each.has(key));
            Some(format!(
                "of the {} that its holder gives, it raises {}",
                each.text(&amplifier::STATUS),
                and(parts.map(|(key, what)| format!("the {what} by {}", share(each.int(key)))))
            ))
        });
        let replies = it.get(&REPLIES);
        let rest = [
            applications("its holder's damaging skills also give", it.get(&APPLIES)),
            replies.has(&reply::POWER).then(|| {
                format!(
                    "it replies to a skill that hurts with power {}, off {}",
                    replies.int(&reply::POWER),
                    scaled(replies)
                )
            }),
            applications("whoever hurts its holder gets", replies.get(&reply::APPLIES)),
            it.has(&DRAINS).then(|| format!("it drains {} of the damage dealt", share(it.int(&DRAINS)))),
            it.has(&CONVERTS)
                .then(|| format!("{} of its holder's power meets no defence", share(it.int(&CONVERTS)))),
            it.get(&WHILE).given().map(|own| {
                format!("it works only at {} health or less", share(own.int(&gate::BELOW_HEALTH)))
            }),
            listing(
                "learnt by",
                self.entries(Book::Cast)
                    .filter(|each| each.list(&character::PASSIVES).any(|own| own.id() == it.id()))
                    .map(View::id),
            ),
        ];
        grants.chain(resists).chain(amplifies).chain(rest).collect()
    }

    /// A block of curves at level 60.
    fn at_the_cap(&self, line: View) -> String {
        let stats: Vec<_> = curves::BLOCK
            .keys
            .iter()
            .map(|stat| format!("{} {}", stat.name, stat_at(line, stat, LEVEL_CAP.into())))
            .collect();
        format!("at level {LEVEL_CAP}, {}; it spends {}", stats.join(", "), self.of_the_budget(line, None))
    }

    fn of_the_budget(&self, line: View, held: Option<View>) -> String {
        let spent = self.spent(line, LEVEL_CAP.into(), held);
        format!(
            "{spent} of {} effective health ({})",
            self.budget(),
            share(spent.saturating_mul(1000) / self.budget().max(1))
        )
    }

    fn a_character(&self, it: View) -> Vec<Option<String>> {
        use character::*;
        let sorts = listing("; species:", it.texts(&SPECIES)).unwrap_or_default();
        let mut lines = vec![Some(format!(
            "{} {} from {}{sorts}",
            and(it.texts(&ELEMENT)),
            it.text(&ARCHETYPE),
            it.text(&ORIGIN)
        ))];
        for each in it.list(&STAGES) {
            let (line, after) = (
                each.get(&stage::STATS),
                each.words(&stage::AFTER).map(|it| format!(", after {it}")).unwrap_or_default(),
            );
            lines.push(Some(format!(
                "{}, from level {}{after}: {}",
                each.id(),
                each.int(&stage::MIN_LEVEL),
                self.at_the_cap(line)
            )));
            let own = it.list(&PASSIVES).filter(|own| {
                !own.has(&learnt_trait::STAGES) || own.texts(&learnt_trait::STAGES).contains(&each.id())
            });
            let traits =
                own.map(|own| (own.id(), self.of_the_budget(line, self.find(Book::Passives, own.id()))));
            lines.extend(
                traits
                    .filter(|(_, spent)| *spent != self.of_the_budget(line, None))
                    .map(|(id, spent)| Some(format!("with {id}, {} spends {spent}", each.id()))),
            );
        }
        for (lead, key) in [("skills:", &SKILLS), ("traits:", &PASSIVES)] {
            let learnt = it.list(key).map(|own| {
                format!(
                    "{} at {}{}",
                    own.id(),
                    own.count(&learnt_skill::AT_LEVEL),
                    listing(" as", own.texts(&learnt_skill::STAGES)).unwrap_or_default()
                )
            });
            lines.push(listing(lead, learnt.collect::<Vec<_>>().iter().map(String::as_str)));
        }
        lines
    }
}

fn a_status(it: View) -> Vec<Option<String>> {
    use status::*;
    let lasts = if it.has(&PERMANENT) {
        "permanent".into()
    } else {
        format!("lasts {}", counted(it.int(&DURATION) as usize, "turn"))
    };
    let modifiers = it.list(&MODIFIERS).map(|each| {
        let by = each.int(&modifier::BY);
        format!(
            "{} {}{}",
            each.text(&modifier::TARGET),
            if by > 0 { "+" } else { "" },
            if each.word(&modifier::MODE) == Some(Mode::Flat) { by.to_string() } else { share(by) }
        )
    });
    let by_id = TIED_STATUSES.into_iter().zip([
        "its holder loses its turn",
        "each stack cancels a strike",
        "enemies must aim at its holder",
    ]);
    vec![
        Some(format!(
            "{}, {lasts}, up to {}",
            it.text(&CATEGORY).replace('_', " "),
            counted(it.int(&MAX_STACKS) as usize, "stack")
        )),
        by_id.into_iter().find(|(id, _)| *id == it.id()).map(|(_, line)| line.into()),
        it.has(&TICK_POWER).then(|| {
            format!(
                "each stack {} every turn at power {}",
                if it.text(&CATEGORY) == Category::Dot.text() { "hurts" } else { "heals" },
                it.int(&TICK_POWER)
            )
        }),
        it.has(&HEAL_SHARE).then(|| format!("each stack cuts healing by {}", share(-it.int(&HEAL_SHARE)))),
        it.has(&POOL_POWER).then(|| format!("each stack is a barrier of power {}", it.int(&POOL_POWER))),
        Some(and(modifiers)).filter(|it| !it.is_empty()).map(|all| format!("for each stack, {all}")),
    ]
}
