//! The entries of the books in their own words.

use serde_json::Value;
use tiltyard_game::vocabulary::{Kind, Word};
use tiltyard_syntax::diagnostic::quoted;
use tiltyard_words::{Language, say};

use super::{Books, REFERENCE, View, bar_to_carrying, stat_at};
use crate::dialect::Entries;
use crate::dialect::hexarena::vocabulary::*;

/// A share per mille, as people read it.
fn share(per_mille: i64) -> String {
    format!("{}%", per_mille as f64 / 10.0)
}

fn stacks(count: i64, status: &str) -> String {
    if count > 1 { format!("{status} ×{count}") } else { status.into() }
}

fn applications(language: Language, lead: &str, list: View) -> Option<String> {
    let each = list.items().map(|application| {
        let chance = Some(application.int(&application::CHANCE))
            .filter(|&per_mille| per_mille < 1000)
            .map(|per_mille| format!(" ({})", share(per_mille)));
        stacks(application.count(&application::STACKS), application.text(&application::STATUS))
            + &chance.unwrap_or_default()
    });
    Some(language.and(each)).filter(|list| !list.is_empty()).map(|all| format!("{lead} {all}"))
}

fn scaled(language: Language, object: View) -> String {
    let own = object.get(&skill::SCALING);
    let stat = own.text(&scaling::STAT);
    if own.word(&scaling::SOURCE) == Some(Source::Base) {
        say!(language, "dialect-base", stat)
    } else {
        stat.into()
    }
}

fn a_condition(language: Language, condition: View, who: &str) -> String {
    use condition::*;
    let tests = [
        condition
            .words(&STATUS)
            .map(|id| say!(language, "dialect-holds", status = stacks(condition.count(&MIN_STACKS), id))),
        condition.has(&BELOW_HEALTH).then(|| {
            say!(language, "dialect-has-at-most-health", share = share(condition.int(&BELOW_HEALTH)))
        }),
    ];
    let payments = [
        condition.has(&CONSUME).then(|| {
            if condition.has(&CONSUME_STACKS) {
                say!(
                    language,
                    "dialect-spends",
                    stacks = language.counted(condition.int(&CONSUME_STACKS) as usize, "stack")
                )
            } else {
                language.text("dialect-spends-the-stacks").into()
            }
        }),
        condition
            .has(&BONUS_POWER)
            .then(|| say!(language, "dialect-gains-power", power = condition.int(&BONUS_POWER))),
        condition
            .has(&STACK_POWER)
            .then(|| say!(language, "dialect-gains-power-for-each", power = condition.int(&STACK_POWER))),
        condition.has(&STACK_RESTORE).then(|| {
            say!(language, "dialect-restores-for-each", share = share(condition.int(&STACK_RESTORE)))
        }),
        condition
            .has(&ARC_POWER)
            .then(|| say!(language, "dialect-arcs-after-every-strike-at", power = condition.int(&ARC_POWER))),
        condition.has(&CHAINS).then(|| language.text("dialect-chains-through-neighbours").into()),
        applications(language, language.text("dialect-gives"), condition.get(&APPLIES)),
    ];
    say!(
        language,
        "dialect-if-it",
        who,
        tests = language.and(tests.into_iter().flatten()),
        deeds = language.and(payments.into_iter().flatten())
    )
}

fn a_summon(language: Language, summon: View) -> String {
    use summon::*;
    let stats = match (summon.int(&OF_CURRENT), summon.int(&OF_BASE)) {
        (0, 0) => language.text("dialect-stats-of-their-own").into(),
        (0, of_base) => say!(language, "dialect-of-the-caster-base-stats", share = share(of_base)),
        (of_current, _) => say!(language, "dialect-of-the-caster-stats", share = share(of_current)),
    };
    let ends = [
        summon.has(&LASTS).then(|| {
            say!(language, "dialect-after", turns = language.counted(summon.int(&LASTS) as usize, "turn"))
        }),
        summon.has(&BOUND).then(|| language.text("dialect-with-the-caster").into()),
    ];
    let ends = Some(ends.into_iter().flatten().collect::<Vec<_>>().join(language.text("dialect-or")))
        .filter(|ends| !ends.is_empty())
        .map(|ends| say!(language, "dialect-they-leave", when = ends));
    say!(
        language,
        "dialect-it-summons-with-who-know",
        summons = stacks(summon.int(&COUNT), summon.words(&NAME).unwrap_or(language.text("dialect-copies"))),
        stats,
        skills = language.and(summon.texts(&SKILLS)),
        ends = ends.unwrap_or_default()
    )
}

impl Entries for Books {
    fn list(&self, kind: Kind) -> Vec<Value> {
        Book::of(kind).into_iter().flat_map(|book| self.entries(book)).map(View::plain).collect()
    }

    fn describe(&self, kind: Kind, id: &str, language: Language) -> Option<Vec<String>> {
        let entry = self.find(Book::of(kind)?, id)?;
        let members = |key| {
            language.listing(
                language.text("dialect-characters"),
                self.entries(Book::Cast).filter(|each| each.texts(key).contains(&id)).map(View::id),
            )
        };
        let lines = match kind {
            Kind::Move => self.a_skill(language, entry),
            Kind::Ability => self.a_trait(language, entry),
            Kind::Status => a_status(language, entry),
            Kind::Species => self.a_character(language, entry),
            Kind::Origin => vec![
                Some(format!("{}: {}", entry.text(&origin::MEDIUM), entry.text(&origin::TITLE))),
                members(&character::ORIGIN),
            ],
            Kind::Lineage => vec![
                members(&character::SPECIES).or(Some(language.text("dialect-no-character-is-one").into())),
            ],
            Kind::Archetype => vec![
                Some(self.at_the_cap(language, entry.get(&archetype::STATS))),
                language.listing(language.text("dialect-its-kit"), entry.texts(&archetype::SKILLS)),
                language.listing(
                    language.text("dialect-its-traits"),
                    entry.list(&archetype::PASSIVES).map(View::id),
                ),
                members(&character::ARCHETYPE),
            ],
            Kind::Bonus => entry
                .list(&bonus::RUNGS)
                .map(|each| {
                    let grants = each.list(&rung::GRANTS).map(|grant| {
                        stacks(grant.count(&bonus_grant::STACKS), grant.text(&bonus_grant::STATUS))
                    });
                    let who = if entry.word(&bonus::SCOPE) == Some(Scope::Squad) {
                        language.text("dialect-the-squad-holds")
                    } else {
                        language.text("dialect-they-hold")
                    };
                    Some(say!(
                        language,
                        "dialect-where-share-one",
                        count = each.int(&rung::AT),
                        axis = entry.text(&bonus::AXIS),
                        who,
                        statuses = language.and(grants)
                    ))
                })
                .collect(),
            _ => return None,
        };
        Some(lines.into_iter().flatten().collect())
    }
}

impl Books {
    /// A line for each damaging skill that is not as it was in the `old` books.
    pub fn damage_changes(&self, old: &Self) -> Vec<String> {
        let (language, [attack, defense]) = (Language::English, REFERENCE);
        let lines = self.entries(Book::Skills).filter_map(|skill| {
            let was = old.find(Book::Skills, skill.id());
            let (before, after) =
                (was.map(|was| old.damage_in_words(language, was)), self.damage_in_words(language, skill));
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
    fn damage_in_words(&self, language: Language, skill: View) -> String {
        let bonus = [&skill::REQUIRES, &skill::SELF_REQUIRES]
            .into_iter()
            .map(|key| skill.get(key).int(&condition::BONUS_POWER))
            .sum();
        let amplified =
            (bonus > 0).then(|| say!(language, "dialect-amplified", damage = self.damage_of(skill, bonus)));
        format!("{}{}", self.damage_of(skill, 0), amplified.unwrap_or_default())
    }

    fn a_skill(&self, language: Language, skill: View) -> Vec<Option<String>> {
        use skill::*;
        let of = |key, words: &dyn Fn(String) -> String| skill.has(key).then(|| words(share(skill.int(key))));
        let facts = [
            Some(say!(
                language,
                "dialect-skill-aimed-at",
                element = skill.text(&ELEMENT),
                target = language.term("side", skill.text(&TARGET))
            )),
            skill.has(&RANGE).then(|| say!(language, "dialect-range", range = skill.int(&RANGE))),
            Some(say!(language, "dialect-pattern", pattern = skill.text(&PATTERN))),
            skill
                .has(&RANGE)
                .then(|| say!(language, "dialect-accurate", share = share(skill.int(&ACCURACY)))),
            skill.has(&COOLDOWN).then(|| say!(language, "dialect-cooldown", turns = skill.int(&COOLDOWN))),
        ];
        let strikes = skill.has(&POWER).then(|| {
            let (count, [attack, defense]) =
                (language.counted(skill.count(&STRIKES) as usize, "strike"), REFERENCE);
            say!(
                language,
                "dialect-of-power-damage-at-against",
                strikes = count,
                power = skill.int(&POWER),
                damage = self.damage_in_words(language, skill),
                stat = scaled(language, skill),
                attack,
                defense
            )
        });
        let (carriers, knowers): (Vec<_>, Vec<_>) = (
            self.entries(Book::Cast)
                .filter(|&each| bar_to_carrying(skill, each).is_none())
                .map(View::id)
                .collect(),
            self.entries(Book::Cast)
                .filter(|each| each.list(&character::SKILLS).any(|own| own.id() == skill.id()))
                .map(View::id)
                .collect(),
        );
        let strips = skill.get(&STRIPS);
        vec![
            Some(facts.into_iter().flatten().collect::<Vec<_>>().join(", ")),
            strikes,
            of(&REPEAT_CHANCE, &|share| {
                say!(language, "dialect-it-strikes-again-at-to", most = skill.int(&MAX_STRIKES), share)
            }),
            of(&CRIT, &|share| say!(language, "dialect-of-its-strikes-are-critical", share)),
            of(&PIERCE, &|share| say!(language, "dialect-it-pierces-of-defence", share)),
            skill.has(&UNBLOCKABLE).then(|| language.text("dialect-it-passes-blocks-and-barriers").into()),
            of(&COST, &|share| say!(language, "dialect-it-costs-of-the-caster", share)),
            of(&DRAINS, &|share| say!(language, "dialect-it-drains-of-its-damage", share)),
            of(&RESTORES, &|share| {
                say!(language, "dialect-it-restores-of-the-caster", stat = scaled(language, skill), share)
            }),
            applications(language, language.text("dialect-it-gives"), skill.get(&APPLIES)),
            applications(language, language.text("dialect-its-caster-gets"), skill.get(&SELF_APPLIES)),
            strips.given().map(|_| {
                say!(
                    language,
                    "dialect-it-strips-of",
                    stacks = language.counted(strips.int(&strip::STACKS) as usize, "stack"),
                    categories = strips.texts(&strip::CATEGORIES).join(language.text("dialect-or"))
                )
            }),
            skill
                .get(&REQUIRES)
                .given()
                .map(|own| a_condition(language, own, language.text("dialect-the-target"))),
            skill
                .get(&SELF_REQUIRES)
                .given()
                .map(|own| a_condition(language, own, language.text("dialect-the-caster"))),
            skill.get(&SELF_GRADIENT).given().map(|own| {
                say!(language, "dialect-its-power-rises-by-up", share = share(own.int(&gradient::AT_EMPTY)))
            }),
            skill.get(&SUMMONS).given().map(|own| a_summon(language, own)),
            language
                .listing(language.text("dialect-may-be-carried-by"), carriers)
                .or(Some(language.text("dialect-no-character-may-carry-it").into())),
            language.listing(language.text("dialect-learnt-by"), knowers),
        ]
    }

    fn a_trait(&self, language: Language, passive: View) -> Vec<Option<String>> {
        use passive::*;
        let grants = passive.list(&GRANTS).map(|each| {
            let pool = each.has(&grant::POWER).then(|| {
                say!(
                    language,
                    "dialect-a-barrier-of-of-its",
                    share = share(each.int(&grant::POWER)),
                    stat = each.text(&grant::SCALING)
                )
            });
            Some(say!(
                language,
                "dialect-it-grants",
                status = stacks(each.count(&grant::STACKS), each.text(&grant::STATUS)),
                pool = pool.unwrap_or_default()
            ))
        });
        let resists = passive.list(&RESISTS).map(|each| {
            let by = each.int(&resistance::BY);
            Some(say!(
                language,
                "dialect-its-holder-gets-often",
                status = each.text(&resistance::STATUS),
                share = share(by.abs()),
                way = if by > 0 { language.text("dialect-less") } else { language.text("dialect-more") }
            ))
        });
        let amplifies = passive.list(&AMPLIFIES).map(|each| {
            let parts = [
                (&amplifier::CHANCE, language.text("dialect-chance")),
                (&amplifier::EFFECT, language.text("dialect-ticks")),
            ]
            .into_iter()
            .filter(|(key, _)| each.has(key));
            Some(say!(
                language,
                "dialect-of-the-that-its-holder",
                status = each.text(&amplifier::STATUS),
                parts = language.and(parts.map(|(key, what)| say!(
                    language,
                    "dialect-the-by",
                    what,
                    share = share(each.int(key))
                )))
            ))
        });
        let replies = passive.get(&REPLIES);
        let rest = [
            applications(
                language,
                language.text("dialect-its-holder-damaging-skills-also"),
                passive.get(&APPLIES),
            ),
            replies.has(&reply::POWER).then(|| {
                say!(
                    language,
                    "dialect-it-replies-to-a-skill",
                    power = replies.int(&reply::POWER),
                    stat = scaled(language, replies)
                )
            }),
            applications(
                language,
                language.text("dialect-whoever-hurts-its-holder-gets"),
                replies.get(&reply::APPLIES),
            ),
            passive.has(&DRAINS).then(|| {
                say!(language, "dialect-it-drains-of-the-damage", share = share(passive.int(&DRAINS)))
            }),
            passive.has(&CONVERTS).then(|| {
                say!(language, "dialect-of-its-holder-power-meets", share = share(passive.int(&CONVERTS)))
            }),
            passive.get(&WHILE).given().map(|own| {
                say!(language, "dialect-it-works-only-at-health", share = share(own.int(&gate::BELOW_HEALTH)))
            }),
            language.listing(
                language.text("dialect-learnt-by"),
                self.entries(Book::Cast)
                    .filter(|each| each.list(&character::PASSIVES).any(|own| own.id() == passive.id()))
                    .map(View::id),
            ),
        ];
        grants.chain(resists).chain(amplifies).chain(rest).collect()
    }

    /// A block of curves at level 60.
    fn at_the_cap(&self, language: Language, line: View) -> String {
        let stats: Vec<_> = curves::BLOCK
            .keys
            .iter()
            .map(|stat| format!("{} {}", stat.name, stat_at(line, stat, LEVEL_CAP.into())))
            .collect();
        say!(
            language,
            "dialect-at-level-it-spends",
            level = LEVEL_CAP,
            stats = stats.join(", "),
            budget = self.of_the_budget(language, line, None)
        )
    }

    fn of_the_budget(&self, language: Language, line: View, held: Option<View>) -> String {
        let spent = self.spent(line, LEVEL_CAP.into(), held);
        say!(
            language,
            "dialect-of-effective-health",
            spent,
            budget = self.budget(),
            share = share(spent.saturating_mul(1000) / self.budget().max(1))
        )
    }

    fn a_character(&self, language: Language, character: View) -> Vec<Option<String>> {
        use character::*;
        let sorts =
            language.listing(language.text("dialect-species"), character.texts(&SPECIES)).unwrap_or_default();
        let mut lines = vec![Some(say!(
            language,
            "dialect-from",
            elements = language.and(character.texts(&ELEMENT)),
            archetype = character.text(&ARCHETYPE),
            origin = character.text(&ORIGIN),
            species = sorts
        ))];
        for each in character.list(&STAGES) {
            let (line, after) = (
                each.get(&stage::STATS),
                each.words(&stage::AFTER)
                    .map(|parent| say!(language, "dialect-after-parent", parent))
                    .unwrap_or_default(),
            );
            lines.push(Some(say!(
                language,
                "dialect-from-level",
                form = each.id(),
                level = each.int(&stage::MIN_LEVEL),
                after,
                stats = self.at_the_cap(language, line)
            )));
            let own = character.list(&PASSIVES).filter(|own| {
                !own.has(&learnt_trait::STAGES) || own.texts(&learnt_trait::STAGES).contains(&each.id())
            });
            let traits = own.map(|own| {
                (own.id(), self.of_the_budget(language, line, self.find(Book::Passives, own.id())))
            });
            lines.extend(traits.filter(|(_, spent)| *spent != self.of_the_budget(language, line, None)).map(
                |(id, spent)| {
                    Some(say!(language, "dialect-with-spends", passive = id, form = each.id(), spent))
                },
            ));
        }
        for (lead, key) in
            [(language.text("dialect-skills"), &SKILLS), (language.text("dialect-traits"), &PASSIVES)]
        {
            let learnt = character.list(key).map(|own| {
                say!(
                    language,
                    "dialect-at",
                    name = own.id(),
                    level = own.count(&learnt_skill::AT_LEVEL),
                    forms = language
                        .listing(language.text("dialect-as"), own.texts(&learnt_skill::STAGES))
                        .unwrap_or_default()
                )
            });
            lines.push(language.listing(lead, learnt.collect::<Vec<_>>().iter().map(String::as_str)));
        }
        lines
    }
}

fn a_status(language: Language, status: View) -> Vec<Option<String>> {
    use status::*;
    let lasts = if status.has(&PERMANENT) {
        language.text("dialect-permanent").into()
    } else {
        say!(language, "dialect-lasts", turns = language.counted(status.int(&DURATION) as usize, "turn"))
    };
    let modifiers = status.list(&MODIFIERS).map(|each| {
        let by = each.int(&modifier::BY);
        format!(
            "{} {}{}",
            each.text(&modifier::TARGET),
            if by > 0 { "+" } else { "" },
            if each.word(&modifier::MODE) == Some(Mode::Flat) { by.to_string() } else { share(by) }
        )
    });
    let by_id = TIED_STATUSES.into_iter().zip([
        language.text("dialect-its-holder-loses-its-turn"),
        language.text("dialect-each-stack-cancels-a-strike"),
        language.text("dialect-enemies-must-aim-at-its"),
    ]);
    vec![
        Some(say!(
            language,
            "dialect-up-to",
            category = status.text(&CATEGORY).replace('_', " "),
            lasts,
            stacks = language.counted(status.int(&MAX_STACKS) as usize, "stack")
        )),
        by_id.into_iter().find(|(id, _)| *id == status.id()).map(|(_, line)| line.into()),
        status.has(&TICK_POWER).then(|| {
            say!(
                language,
                "dialect-each-stack-every-turn-at",
                verb = if status.text(&CATEGORY) == Category::Dot.text() {
                    language.text("dialect-hurts")
                } else {
                    language.text("dialect-heals")
                },
                power = status.int(&TICK_POWER)
            )
        }),
        status.has(&HEAL_SHARE).then(|| {
            say!(language, "dialect-each-stack-cuts-healing-by", share = share(-status.int(&HEAL_SHARE)))
        }),
        status
            .has(&POOL_POWER)
            .then(|| say!(language, "dialect-each-stack-is-a-barrier", power = status.int(&POOL_POWER))),
        Some(language.and(modifiers))
            .filter(|list| !list.is_empty())
            .map(|all| say!(language, "dialect-for-each-stack", changes = all)),
    ]
}
